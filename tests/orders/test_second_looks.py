"""Choices that are plainly worse than another within reach."""

from orders.drill import deeds, stops
from orders.fights import fight, stories, told

from skirmish import events as ev

HARMLESS = "{firearms: -9, melee: -9, brawling: -9, archery: -9}"
NO_AID = "rules: {throws: {first_aid: 10}}"

FIELD = f"""
map:
  positions: {{hedge: {{at: [0, 0], cover: 1}}, wall: {{at: [25, 0], cover: 1}}, barn: {{at: [40, 0], cover: 1}}}}
sides:
  red: {{members: {{Ann: {{at: hedge, readiness: 1, weapons: [pistol], skills: {{firearms: 1}}}}}}}}
  blue:
    skills: {HARMLESS}
    members: {{Bob: {{at: barn, readiness: 3, weapons: [rifle], armour: [plate carrier], orders: [attack]}}}}
end: {{rounds: 4}}
"""


def test_a_marksman_keeps_a_shot_that_an_ordinary_fighter_would_walk_to_better():
    meadow = FIELD.replace("[0, 0], cover: 1", "[0, 0], cover: 0")
    assert told(stories(fight(meadow, Bob__orders=["hold"])), ev.Moved, "Ann")
    assert not told(stories(fight(meadow, Bob__orders=["hold"], Ann__skills={"firearms": 5})), ev.Moved, "Ann")


def test_a_spare_action_goes_on_first_aid_however_often_it_has_failed():
    wounded = {"Ann__wounds": ["torso"], "Ann__readiness": 2, "Ann__weapons": ["rifle"], "Bob__count": 9}
    text = FIELD.replace("wall: {at: [25, 0], cover: 1}, ", "") + NO_AID
    played = stories(fight(text, end__rounds=8, Bob__orders=["hold"], **wounded), 20)
    assert max(len(deeds(story, "Ann", ev.GaveFirstAid)) for story in played) > 4


def test_a_friend_is_bandaged_with_an_action_that_the_shot_leaves():
    cy = {"at": "hedge", "wounds": ["torso"], "orders": ["hold"]}
    prepared = fight(FIELD, Ann__readiness=2, Ann__weapons=["rifle"], sides__red__members__Cy=cy, end__rounds=1)
    assert all(deeds(story, "Ann", ev.GaveFirstAid) for story in stories(prepared) if len(deeds(story, "Bob")) > 0)


def test_a_wounded_gunner_pins_the_enemy_sooner_than_bandage_under_fire():
    gunner = {"Ann__wounds": ["torso"], "Ann__weapons": ["assault rifle"], "Ann__skills": {"firearms": 0}}
    for story in stories(fight(FIELD + NO_AID, **gunner)):
        shot_at = deeds(story, "Bob", ev.Attacked)[0].round
        assert not [aid for aid in deeds(story, "Ann", ev.GaveFirstAid) if aid.round > shot_at]


def test_a_poor_throw_is_worth_making_at_a_bunch():
    thrower = {"Ann__wounds": ["torso"], "Ann__weapons": ["rifle", "grenade"], "Ann__at": "wall", "end__rounds": 1}
    text = FIELD.replace("[40, 0]", "[45, 0]")
    assert not told(stories(fight(text, **thrower)), ev.Threw)
    assert len(told(stories(fight(text, Bob__count=3, **thrower)), ev.Threw)) == 10


PASSAGE = """
weapons: {dud: {attack: fire, harm: fragment, rating: 1, range: 50, skill: throwing, blast: BLAST, fuse: 1, dm: -20}}
map:
  scale: 2
  grid: |
    ##########################
    ..........................
    ##########################
sides:
  red:
    readiness: 1
    orders: [evade]
    members: {Ann: {at: N2}, Cy: {at: M2}}
  blue:
    skills: {throwing: 20}
    members: {Bob: {at: A2, readiness: 3, weapons: [dud], orders: [{throw: M2}]}}
rules: {blast: {timed: 99}}
end: {rounds: 1}
"""


def test_someone_who_could_not_get_clear_of_a_grenade_runs_only_if_it_is_at_their_feet():
    prepared = fight(PASSAGE.replace("BLAST", "18"), Ann__at="P2")
    in_time = [story for story in stories(prepared) if any(isinstance(each, ev.Exploded) for each in story)]
    assert {move.who for move in told(in_time, ev.Moved)} == {"Cy"}


def test_the_first_to_run_from_a_grenade_leaves_room_for_a_friend():
    played = stories(fight(PASSAGE.replace("BLAST", "5"), Cy__orders=["hold"], end__rounds=2))
    assert {tuple(stops(story)) for story in played} == {("Q2",)}


ROAD = """
map:
  positions: {copse: {at: [0, 0], cover: 1}, yard: [150, 0]}
sides:
  red: {members: {Ann: {count: 2, at: copse, readiness: 1, weapons: [revolver], skills: {firearms: -1}}}}
  blue: {members: {Bob: {count: 2, at: yard, readiness: 1, weapons: [sword]}}}
end: {rounds: 13}
"""


def test_nobody_leaves_cover_to_meet_swords_that_are_coming_anyway():
    assert not told(stories(fight(ROAD)), ev.Moved, "Ann")
    assert not told(stories(fight(ROAD + "surprise: {by: red}", Ann__skills={"stealth": 6})), ev.Moved, "Ann")


def test_a_musketeer_with_a_sword_joins_a_friends_melee():
    ditch = f"""
map:
  positions: {{track: [0, 0], ditch: {{at: [9, 0], cover: 2}}}}
sides:
  red:
    members:
      Ann: {{at: track, readiness: 1, weapons: [musket, sword], skills: {{melee: 1}}}}
      Cy: {{at: ditch, readiness: 3, skills: {HARMLESS}, orders: [attack]}}
  blue: {{skills: {HARMLESS}, members: {{Bob: {{count: 4, at: ditch, weapons: [knife], orders: [attack]}}}}}}
end: {{rounds: 5}}
"""
    for story in stories(fight(ditch)):
        assert "sword" in {attack.weapon for attack in deeds(story, "Ann", ev.Attacked)}


CORNER = f"""
map:
  scale: 2
  grid: |
    ..........
    .#########
    .#########
    .#########
sides:
  red: {{members: {{Ann: {{at: A4, readiness: 1, weapons: [pistol], skills: {{firearms: 1}}}}}}}}
  blue:
    skills: {HARMLESS}
    members: {{Bob: {{count: 3, at: "G1:I1", readiness: 2, weapons: [rifle], orders: [hold]}}}}
end: {{rounds: 4}}
"""


def test_a_leader_steps_out_and_fires_sooner_than_give_orders_and_step_out():
    cy = {"at": "J1", "readiness": 2, "weapons": ["rifle"], "skills": {"firearms": -9}, "orders": ["attack"]}
    leader = {"Ann__readiness": 2, "Ann__leader": True, "Ann__skills": {"firearms": 3, "leadership": 1}}
    for story in stories(fight(CORNER, sides__red__members__Cy=cy, Bob__count=1, Bob__at="F1", **leader)):
        first = deeds(story, "Ann", ev.Moved)[0]
        assert deeds(story, "Ann", ev.Attacked)[0].round == first.round


def test_a_limper_leaves_open_ground_for_cover_even_toward_greater_numbers():
    track = f"""
map:
  positions: {{cart: {{at: [0, 0], cover: 1}}, ditch: {{at: [35, 0], cover: 2}}, track: [42, 13]}}
sides:
  red: {{members: {{Ann: {{at: track, readiness: 2, wounds: [left leg], weapons: [rifle], skills: {{firearms: 1}}}}}}}}
  blue: {{skills: {HARMLESS}, members: {{Bob: {{count: 4, at: cart, weapons: [rifle], orders: [attack]}}}}}}
rules: {{throws: {{first_aid: 10}}}}
end: {{rounds: 8}}
"""
    assert all("ditch" in stops(story) for story in stories(fight(track), 20))


def test_a_spearman_who_is_shot_at_from_a_dash_away_does_not_stand_and_wait():
    barn = FIELD.replace("cover: 1}, barn", "cover: 2}, barn")
    spear = {"Ann__at": "wall", "Ann__readiness": 3, "Ann__weapons": ["spear"], "Bob__count": 2, "end__rounds": 2}
    assert all(deeds(story, "Ann", ev.Attacked) for story in stories(fight(barn, **spear)))


def test_a_better_gun_is_not_worth_the_only_shot_at_an_enemy_close_by():
    text = FIELD.replace("wall: {at: [25, 0], cover: 1}", "wall: {at: [36, 0], cover: 1, items: {assault rifle: {}}}")
    near = {"Ann__at": "wall", "Ann__weapons": ["rifle"], "Ann__skills": {"firearms": 0}, "end__rounds": 2}
    assert not told(stories(fight(text, **near)), ev.PickedUp)
    assert told(stories(fight(text, Ann__readiness=2, **near)), ev.PickedUp)


def test_one_action_is_not_spent_on_stepping_alone_before_idle_guns():
    heard = {"Bob__orders": [{"suppress": "A1", "until": "round 2"}], "Bob__at": "I1:J1", "Bob__count": 2}
    heard |= {"end__rounds": 4, "Bob__readiness": 3, "Bob__skills": {"leadership": 3}}
    for story in stories(fight(CORNER, **heard)):
        assert stops(story) == ["A2"]
        assert any(deed.order.endswith("not walking into it") for deed in deeds(story))
    assert all(
        len(stops(story)) > 0 and stops(story)[0] != "A2"
        for story in stories(fight(CORNER, **heard | {"Bob__count": 1}))
    )


def test_cover_is_not_left_for_a_hiding_place_that_the_turn_would_not_reach():
    shed = f"""
map:
  positions: {{bunker: {{at: [0, 0], cover: 3}}, lane: [52, 0], shed: {{at: [36, -15], cover: 1}}}}
  paths: [[bunker, shed], [lane, shed]]
  lines: [[lane, shed], [bunker, shed]]
sides:
  red: {{members: {{Ann: {{at: shed, readiness: 1, weapons: [rifle], orders: [{{take_cover: as needed}}]}}}}}}
  blue: {{skills: {HARMLESS}, members: {{Bob: {{count: 2, at: bunker, weapons: [rifle], orders: [attack]}}}}}}
end: {{rounds: 2}}
"""
    assert not told(stories(fight(shed)), ev.Moved)
    assert all(len(stops(story)) == 2 for story in stories(fight(shed, Ann__readiness=2)))


def test_a_much_better_gun_at_their_feet_is_picked_up():
    text = FIELD.replace("[0, 0], cover: 1}", "[0, 0], cover: 1, items: {carbine: {}}}")
    expert = {"Ann__skills": {"firearms": 2}, "Ann__readiness": 2, "Bob__count": 3}
    assert all(deeds(story, "Ann", ev.PickedUp) for story in stories(fight(text, **expert)))


HOUSE = f"""
map:
  scale: 2
  grid: |
    ............
    .#######....
    .#.....#....
    .#.....+....
    .#.....#....
    .#######....
    ............
sides:
  red: {{members: {{Ann: {{at: C4, readiness: 2, weapons: [sword]}}}}}}
  blue: {{skills: {HARMLESS}, members: {{Bob: {{at: A1, weapons: [club]}}}}}}
end: {{rounds: 2}}
"""


def test_a_sword_waits_beside_the_door():
    assert all(stops(story) and stops(story)[-1][0] == "G" for story in stories(fight(HOUSE)))


def test_a_searcher_joins_the_nearest_party_whoever_comes_first_in_the_file():
    grid = "\n".join(["." * 44, "#" * 21 + "+" + "#" * 22, "." * 44])

    def searched(members):
        sides = {"red": {"weapons": ["pistol"], "members": dict(members)}, "blue": {"members": {"Bob": lurker}}}
        played = stories(fight(CORNER, map__grid=grid, sides=sides, end__rounds=2), 20)
        return [[stops(story, who) for who in ("Ann", "Cy", "Di")] for story in played]

    lurker = {"at": "A3", "orders": ["hold"]}
    members = [
        (who, {"at": at, "readiness": 1 if who == "Cy" else 3})
        for who, at in (("Ann", "B1"), ("Cy", "Q1"), ("Di", "AI1"))
    ]
    assert searched(members) == searched(reversed(members))


def test_the_better_fighter_is_bandaged_first():
    hurt = {"at": "hedge", "wounds": ["torso"], "weapons": ["rifle"], "orders": ["hold"]}
    for better in "Cy", "Di":
        friends = {
            f"sides__red__members__{who}": hurt | {"skills": {"firearms": 3 * (who == better)}} for who in ("Cy", "Di")
        }
        aid = told(stories(fight(FIELD, Ann__orders=["treat"], end__rounds=1, **friends)), ev.GaveFirstAid)
        assert {each.patient for each in aid} == {better}
