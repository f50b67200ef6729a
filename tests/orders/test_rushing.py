"""A side goes in together, keeps to the pace of its slowest, and knows when to wait and when to leave."""

from orders.drill import deeds, log, stops
from orders.fights import fight, stories, told
from orders.yard import HARMLESS

from skirmish import events as ev
from skirmish.play import Simulation

FIELD = f"""
weapons: {{darts: {{attack: fire, harm: fragment, rating: 1, range: 200}}}}
map:
  positions: {{hedge: {{at: [0, 0], cover: 1}}, bunker: {{at: [60, 0], cover: 2}}}}
sides:
  red:
    at: hedge
    weapons: [sword]
    members: {{Ann: {{readiness: 2}}}}
  blue:
    skills: {HARMLESS}
    members: {{Bob: {{at: bunker, count: 2, readiness: 2, weapons: [rifle], orders: [attack]}}}}
end: {{rounds: 4}}
"""


def field(metres, *, hedge=1, bunker=2, places=None, friends=None, **changes):
    """`hedge` and `bunker` are the cover at each end."""
    ends = {"hedge": {"at": [0, 0], "cover": hedge}, "bunker": {"at": [metres, 0], "cover": bunker}}
    members = {f"sides__red__members__{name}": each for name, each in (friends or {}).items()}
    return fight(FIELD, map__positions=ends | (places or {}), **members, **changes)


def rounds_of(story, kind, who="Ann"):
    return [each.round for each in told([story], kind, who)]


def come_by(story, last_round, who="Ann"):
    """Metres toward the bunker."""
    return [0, *(move.through[-1].x for move in deeds(story, who, ev.Moved) if move.round <= last_round)][-1]


def lead(story, last_round):
    return come_by(story, last_round) - come_by(story, last_round, "Cy 1")


def test_someone_whose_friend_has_had_their_turn_waits_and_both_go_in_the_next_round():
    # Di, on the hill, tells the others who is in the bunker.
    yard = field(
        30,
        hedge=2,
        places={"gate": [10, 0], "hill": [0, 90]},
        friends={"Cy": {"readiness": 2}, "Di": {"at": "hill", "weapons": [], "orders": ["hold"]}},
        map__paths=[["hedge", "gate"], ["gate", "bunker"]],
        map__lines=[["gate", "bunker"], ["hill", "bunker"]],
        Ann__readiness=3,
        Ann__skills={"melee": 2},
        Bob__count=4,
    )
    for story in stories(yard, 5):
        assert deeds(story, "Cy")[0].order.endswith("ready to go in with the others")
        assert rounds_of(story, ev.Moved)[0] == rounds_of(story, ev.Moved, "Cy")[0] == 2


def test_someone_who_would_call_it_rash_goes_when_a_mate_is_out_ahead():
    pair = {"Cy": {"readiness": 3}}
    played = stories(field(40, bunker=1, friends=pair, Ann__readiness=3, Bob__count=4, Bob__weapons=["pistol"]))
    for story in played:
        assert rounds_of(story, ev.Moved)[0] == rounds_of(story, ev.Moved, "Cy")[0]


def test_someone_with_a_nearer_enemy_of_their_own_goes_with_the_mate_who_is_going_in():
    dan = {"at": "mill", "count": 2, "readiness": 2, "weapons": ["rifle"], "orders": ["attack"]}
    two_ways = field(
        50,
        bunker=0,
        places={"ditch": {"at": [0, 6], "cover": 1}, "mill": [0, 56]},
        friends={"Cy": {"at": "ditch", "readiness": 1}},
        sides__blue__members__Dan=dan,
        Ann__readiness=3,
        Ann__skills={"melee": 2},
        Bob__count=1,
    )
    for story in stories(two_ways, 5):
        assert {move.toward.name for move in told([story], ev.Moved) if move.round == 1} == {"bunker"}


def wounding_ann_once_she_is_out(prepared, seed):
    simulation = Simulation(prepared, seed)

    def referee(env):
        while "bunker" not in str(simulation.people()["Ann"].at):
            yield env.timeout(0.01)
        simulation.rule({"who": "Ann", "wound": {"location": "torso", "effect": "WIA"}})

    simulation.env.process(referee(simulation.env))
    return simulation.finish().events


def test_nobody_follows_a_mate_who_has_been_wounded_on_the_way_in():
    pistols = field(
        60,
        hedge=2,
        bunker=1,
        friends={"Cy": {"count": 2, "readiness": 1}},
        sides__red__weapons=["pistol"],
        Ann__skills={"firearms": 2},
        Bob__count=1,
        end__rounds=2,
    )
    for seed in range(5):
        assert told([log(pistols, seed)], ev.Moved, "Cy")
        assert not told([wounding_ann_once_she_is_out(pistols, seed)], ev.Moved, "Cy")


def test_a_quick_swordsman_keeps_within_a_move_of_slow_friends_until_the_last_stretch():
    crossing = field(100, friends={"Cy": {"count": 3, "readiness": 1}}, Ann__readiness=3, end__rounds=6)
    for story in stories(crossing, 5):
        assert [lead(story, each) for each in range(1, 6)] == [10] * 5
        assert come_by(story, 6) - come_by(story, 5) == 30


def test_a_quick_gunman_with_no_shot_to_follow_does_not_run_far_ahead_of_slow_friends():
    march = field(
        150,
        hedge=0,
        bunker=0,
        friends={"Cy": {"count": 2, "readiness": 1}},
        sides__red__weapons=["pistol"],
        Ann__skills={"firearms": 2},
        Bob__count=4,
        Bob__weapons=["pistol"],
    )
    for story in stories(march, 5):
        assert come_by(story, 4) >= 40
        assert max(lead(story, each) for each in range(1, 5)) <= 15


def test_with_no_guns_to_face_a_swordsman_waits_for_friends_who_are_a_long_way_behind():
    road = field(
        35,
        hedge=0,
        bunker=0,
        places={"rear": [-60, 0]},
        friends={"Cy": {"at": "rear", "count": 2, "readiness": 1}},
        map__paths=[["rear", "hedge"], ["hedge", "bunker"]],
        Ann__readiness=3,
        Bob__count=5,
        Bob__weapons=["sword"],
        Bob__orders=["hold"],
        end__rounds=14,
    )
    for story in stories(road, 5):
        assert rounds_of(story, ev.Attacked, "Cy")[0] <= rounds_of(story, ev.Attacked)[0] + 1


def test_a_swordsman_under_fire_whose_turn_would_reach_a_crowd_of_archers_does_not_turn_back():
    archers = {"Bob__count": 3, "Bob__weapons": ["bow"], "Bob__skills": {"archery": -9}}
    meadow = field(20, hedge=0, bunker=0, places={"tree": {"at": [-10, 0], "cover": 2}}, end__rounds=1, **archers)
    assert {come_by(story, 1) for story in stories(meadow)} == {20}


def test_the_outnumbered_in_shelter_bear_a_lull_six_rounds_longer():
    # Against five, three are outnumbered by enough and four are not.
    def sets_out_in(others):
        reserve = {"at": "rear", "count": others, "readiness": 0, "weapons": [], "orders": ["hold"]}
        stalled = field(
            150,
            hedge=2,
            places={"rear": [-400, 0]},
            friends={"Cy": reserve},
            map__paths=[["hedge", "bunker"]],
            map__lines=[["hedge", "bunker"]],
            Ann__weapons=["rifle"],
            Bob__count=5,
            end__rounds=30,
        )
        return [rounds_of(story, ev.Moved)[0] for story in stories(stalled, 5)]

    assert sets_out_in(2) == [each + 6 for each in sets_out_in(3)]


def test_two_wounded_enemies_count_as_one_and_are_not_held_out_against():
    def goes_out(wounds):
        swords = field(
            30, hedge=2, bunker=0, Ann__readiness=3, Bob__weapons=["sword"], Bob__wounds=wounds, end__rounds=2
        )
        return {bool(stops(story)) for story in stories(swords)}

    assert goes_out([]) == {False}
    assert goes_out(["torso"]) == {True}


def test_an_attack_is_not_called_off_while_a_friend_is_still_going_in():
    def is_called_off(orders):
        stalled = field(
            60,
            hedge=2,
            places={"road": [700, 0]},
            friends={"Cy": {"at": "road", "readiness": 2, "orders": [orders]}},
            map__paths=[["road", "bunker"]],
            map__lines=[["hedge", "bunker"], ["road", "bunker"]],
            Ann__weapons=["rifle"],
            Ann__skills={"firearms": -9},
            Bob__count=3,
            Bob__orders=[{"attack": "Ann"}],
            end__rounds=28,
        )
        return {bool(deeds(story, kind=ev.Left)) for story in stories(stalled, 3)}

    assert is_called_off("hold") == {True}
    assert is_called_off("charge") == {False}


def is_ann_wounded(story):
    return any(isinstance(hit, ev.Hit) and hit.victim == "Ann" and hit.effect != "stopped" for hit in story)


def test_someone_in_the_open_with_only_poor_shots_against_much_better_ones_leaves_the_field():
    # Nobody leaves until their side has someone hurt, as Cy is. Bob must be able to hit, so Ann has a suit.
    outshot = field(
        100,
        hedge=0,
        bunker=3,
        places={"rear": [-200, 0]},
        friends={"Cy": {"at": "rear", "readiness": 0, "wounds": ["torso"], "weapons": [], "orders": ["hold"]}},
        map__paths=[],
        map__lines=[["hedge", "bunker"]],
        Ann__weapons=["rifle"],
        Ann__skills={"firearms": 1},
        Ann__readiness=1,
        Ann__armour=["bomb suit"],
        Bob__count=1,
        Bob__weapons=["darts"],
        Bob__skills={"firearms": 2},
        end__rounds=4,
    )
    unhurt = [story for story in stories(outshot, 20) if not is_ann_wounded(story)]
    assert unhurt
    for story in unhurt:
        assert deeds(story, kind=ev.Attacked)
        assert deeds(story)[-1].order.endswith("with no way to hit back")


def test_someone_with_no_shot_moves_up_behind_a_friend_who_is_fighting_without_sitting_it_out():
    lane = field(
        30,
        hedge=2,
        bunker=3,
        places={"corner": [0, 4], "lane": [0, 20]},
        friends={"Cy": {"at": "lane", "readiness": 2, "weapons": ["pistol"]}},
        map__paths=[["lane", "corner"], ["corner", "hedge"]],
        map__lines=[["hedge", "bunker"]],
        Ann__weapons=["rifle"],
        Ann__skills={"firearms": -9},
        Ann__orders=["attack"],
        Bob__count=3,
        end__rounds=2,
    )
    for story in stories(lane, 5):
        assert "corner" in stops(story, "Cy")
        assert deeds(story, "Cy", ev.Moved)[0].order.endswith("to stand by the others")
