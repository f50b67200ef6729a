"""What the wounded do, and what is done about them."""

from orders.drill import deeds, stops
from orders.fights import fight, stories, told
from orders.yard import HARMLESS, yard

from skirmish import events as ev


def test_a_wounded_gunner_is_shot_at_before_an_unhurt_rifleman():
    enemy = {
        "Bob": {"at": "J2", "readiness": 2, "weapons": ["rifle"], "orders": ["hold"]},
        "Dan": {"at": "J4", "readiness": 2, "weapons": ["machine gun"], "wounds": ["torso"], "orders": ["hold"]},
    }
    played = stories(yard(blue__members=enemy, Ann__orders=[{"attack": "dangerous"}], end__rounds=1))
    assert {shot.target for shot in told(played, ev.Attacked, "Ann")} == {"Dan"}


def test_in_a_knife_fight_the_wounded_strike_first_and_bandage_only_once_that_has_failed():
    hurt = {"Ann__weapons": ["knife"], "Ann__wounds": ["torso"], "Ann__readiness": 3, "Ann__at": "V3"}
    played = stories(yard(Bob__weapons=["knife"], **hurt))
    assert told(played, ev.GaveFirstAid, "Ann")
    for story in played:
        blows = [blow.round for blow in deeds(story, "Ann", ev.Attacked)]
        assert all(aid.round > 1 and aid.round in blows for aid in deeds(story, "Ann", ev.GaveFirstAid))


def test_whoever_sets_out_to_bandage_a_wound_does_not_turn_back():
    lane = f"""
map:
  positions: {{dip: [-28, 0], bend: [-26, 0], lane: [0, 0], ridge: {{at: [160, 0], cover: 2}}}}
  paths: [[dip, bend], [bend, lane]]
  lines: [[lane, ridge], [bend, ridge]]
sides:
  red: {{members: {{Ann: {{at: lane, readiness: 1, weapons: [rifle], wounds: [torso]}}}}}}
  blue:
    skills: {HARMLESS}
    members: {{Bob: {{at: ridge, readiness: 3, weapons: [rifle], orders: [{{attack: , until: {{round: 2}}}}]}}}}
end: {{rounds: 5}}
"""
    for story in stories(fight(lane)):
        assert "dip" in stops(story)


def test_someone_twice_wounded_steps_out_of_sight_to_bandage_though_they_have_a_fair_shot():
    hurt = {"Ann__wounds": ["torso", "head"], "Ann__readiness": 3, "Ann__skills": {"firearms": 2}, "Ann__at": "C2"}
    rows = ["." * 24, "." * 24, "..." + "#" * 21, "." * 24]
    played = stories(yard(*rows, Bob__at="W2", Bob__readiness=3, end__rounds=1, **hurt))
    ducks = [story for story in played if told([story], ev.Attacked)[0].who == "Bob"]
    assert ducks
    assert all(deeds(story, "Ann", ev.Moved)[-1].order.endswith("to see to their wounds") for story in ducks)


def test_the_last_who_is_too_hurt_to_hit_gives_up_once_first_aid_has_failed():
    hurt = {"Ann__wounds": ["torso"], "Ann__readiness": 1, "Ann__skills": {"firearms": -1}, "Ann__at": "B2"}
    cell = yard("#####", "#...#", "#####", Bob__at="D2", rules__throws__first_aid=10, end__rounds=8, **hurt)
    failed = [
        story
        for story in stories(cell)
        if not any(aid.throw.total >= 10 for aid in deeds(story, "Ann", ev.GaveFirstAid))
    ]
    assert failed
    for story in failed:
        assert deeds(story, "Ann", ev.Left)[0].order.endswith("too badly hurt to fight")
        assert len(deeds(story, "Ann", ev.GaveFirstAid)) == 2


def test_a_wounded_gunman_at_hand_is_shot_at_before_a_fit_one_far_off():
    enemy = {
        "Bob": {"at": "K3", "readiness": 2, "weapons": ["shotgun"], "orders": ["hold"]},
        "Dan": {"at": "B5", "readiness": 2, "weapons": ["shotgun"], "wounds": ["torso"], "orders": ["hold"]},
    }
    shooter = {"Ann__weapons": ["revolver"], "Ann__skills": {}, "Ann__orders": [{"attack": "dangerous"}]}
    played = stories(yard(blue__members=enemy, end__rounds=1, **shooter))
    assert {shot.target for shot in told(played, ev.Attacked, "Ann")} == {"Dan"}


def test_the_wounded_do_not_walk_into_a_crowd_for_a_shot():
    hedge = f"""
map:
  positions: {{track: [0, 0], hedge: {{at: [9, 0], cover: 1}}}}
sides:
  red:
    at: track
    members:
      Ann: {{readiness: 2, weapons: [rifle], wounds: [torso]}}
      Cy: {{count: 5, weapons: [rifle], skills: {HARMLESS}, orders: [attack]}}
  blue: {{skills: {HARMLESS}, members: {{Bob: {{count: 5, at: hedge, weapons: [rifle], orders: [hold]}}}}}}
rules: {{throws: {{first_aid: 12}}}}
end: {{rounds: 4}}
"""
    assert not [story for story in stories(fight(hedge)) if "hedge" in stops(story)]
