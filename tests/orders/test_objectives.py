"""What people with no orders do about an objective or a route."""

import pytest
from orders.drill import stops
from orders.fights import fight, shares, stories, told
from small_fights import scenario

from skirmish import events as ev

VALLEY = """
map:
  positions: {camp: [0, 0], ford: [30, 0], pass: [60, 0], hut: [64, 0], wood: [0, 30], farm: [0, 90]}
  paths: [[camp, ford], [ford, pass], [pass, hut], [camp, wood], [wood, farm]]
  lines: [[pass, hut]]
sides:
  red: {at: camp, readiness: 2, weapons: [rifle], members: {Ann: {}, Cal: {}}}
  blue: {members: {Bob: {at: farm, readiness: 1, weapons: [rifle], orders: [hold]}}}
end: {rounds: 20}
"""


def red_is_to(**objective):
    return {"end__objectives": [{"side": "red", **objective}]}


def places(played, who):
    return {move.through[-1].name for move in told(played, ev.Moved, who)}


@pytest.mark.parametrize(
    "objective",
    [{"reach": "pass"}, {"escape": "pass"}, {"hold": "pass", "until": 9}, {"hold": "pass", "until": "round 9"}],
    ids=str,
)
def test_they_make_for_the_objective_and_win_by_it(objective):
    valley = fight(VALLEY, **red_is_to(**objective))
    assert shares(valley, 20)[0] == 1
    assert not told(stories(valley), ev.Attacked)


def test_only_those_whom_it_names_make_for_it():
    played = stories(fight(VALLEY, **red_is_to(reach="pass", who="Ann")))
    assert "pass" in places(played, "Ann") - places(played, "Cal")


@pytest.mark.parametrize("own", [{"red__doctrine": "default"}, {"red__orders": ["watch"]}], ids=str)
def test_anyone_with_orders_or_a_doctrine_does_only_as_they_say(own):
    assert "pass" not in places(stories(fight(VALLEY, **red_is_to(reach="pass"), **own, end__rounds=5)), "")


@pytest.mark.parametrize(("start", "stays"), [("hut", True), ("farm", False)])
def test_an_enemy_who_starts_beside_it_guards_it(start, stays):
    valley = VALLEY.replace("at: farm", f"at: {start}").replace(", orders: [hold]", "")
    played = stories(fight(valley, **red_is_to(reach="pass"), red__orders=["hold"], end__rounds=12))
    assert (places(played, "Bob") <= {"hut", "pass"}) == stays


def test_someone_with_a_route_and_no_orders_walks_it():
    for story in stories(fight(VALLEY, red__route=["ford", "hut"]), 3):
        assert [stop for stop in stops(story) if stop in ("ford", "hut")][:2] == ["ford", "hut"]


def test_an_enemy_beside_a_place_that_is_held_goes_in_after_the_holders():
    valley = VALLEY.replace("at: farm", "at: hut").replace(", orders: [hold]", "").replace("[[pass, hut]]", "[]")
    played = stories(fight(valley, **red_is_to(hold="pass"), red__at="pass", red__orders=["hold"]))
    assert "pass" in places(played, "Bob")


ALTAR = """
map:
  grid: |
    ..................
    ..|...............
    .A|...............
    ..|...............
    ..................
  legend: {A: porch}
  areas: {altar: D2:D4}
sides:
  red: {members: {Ann: {at: D3, readiness: 2, weapons: [pistol]}}}
  blue: {members: {Bob: {at: R3, readiness: 1, weapons: [rifle], skills: {firearms: -2}, orders: [attack]}}}
end: {rounds: 4, objectives: [{side: red, hold: altar}]}
"""


def test_nobody_steps_off_the_place_that_they_hold_for_the_sake_of_cover():
    assert places(stories(fight(ALTAR)), "Ann") <= {"D2", "D3", "D4"}
    assert places(stories(fight(ALTAR, end__objectives=[], red__doctrine="hold")), "Ann") - {"D2", "D3", "D4"}


def test_someone_who_rushes_out_from_the_place_that_they_hold_does_not_turn_back_half_way():
    bob = {"Bob__at": "I3", "Bob__skills": {"firearms": -5}}
    knife = fight(ALTAR, Ann__weapons=["knife"], **bob, rules__movement__metres=4, end__rounds=20)
    for story in stories(knife, 5):
        columns = [stop[0] for stop in stops([event for event in story if event.round <= 4])]
        assert columns
        assert columns == sorted(columns)


def test_those_who_stand_fast_never_leave_their_square_and_still_fight():
    played = stories(fight(ALTAR, end__objectives=[], red__doctrine="stand fast", Ann__weapons=["rifle"]))
    assert places(played, "Ann") == set()
    assert told(played, ev.Attacked, "Ann")


GAUNTLET = """
map:
  scale: 2
  grid: |
    ......................
    .........|............
    .........|............
    ......................
    ......................
    ......................
    ..................|...
    ..................|...
  areas: {gate: N2}
sides:
  red: {members: {Ann: {at: I2, readiness: 1, weapons: [rifle], skills: {firearms: 1}}}}
  blue: {members: {Bob: {count: 2, at: T7:T8, weapons: [rifle], skills: {firearms: -9}, orders: [attack]}}}
end: {rounds: 20, objectives: [{side: red, reach: gate}]}
"""


@pytest.mark.parametrize(
    ("changes", "goes"),
    [({}, False), ({"Ann__readiness": 2}, True), ({"Ann__weapons": ["knife"]}, True), ({"end__rounds": 5}, True)],
    ids=["too far for one turn", "one turn's dash", "nothing to shoot with", "time is short"],
)
def test_they_run_for_an_objective_under_known_guns_only_with_good_reason(changes, goes):
    for story in stories(fight(GAUNTLET, **changes)):
        assert any(move.round <= 2 and move.toward.name == "N2" for move in told([story], ev.Moved)) == goes


def test_a_win_that_is_one_step_away_comes_before_an_enemy_at_arms_length():
    beside = fight(
        GAUNTLET, Ann__at="M2", Bob__count=1, Bob__at="L2", Bob__weapons=["knife"], Bob__skills={"melee": -9}
    )
    assert {story[-1].round for story in stories(beside, 5)} == {1}


def test_someone_who_has_reached_it_stays_while_the_others_come():
    changes = {"Ann__at": "N2", "Ann__weapons": ["axe"], "Bob__at": "R2:R3", "end__rounds": 9}
    members = {"sides__red__members__Cal": {"at": "A8", "readiness": 0}, **red_is_to(reach="gate", count=2)}
    assert not told(stories(fight(GAUNTLET, **changes, **members), 3), ev.Moved, "Ann")


def test_an_escort_goes_ahead_of_whoever_must_get_out():
    valley = fight(VALLEY, Ann__weapons=[], Ann__readiness=3, **red_is_to(escape="pass", who="Ann"))
    for story in stories(valley, 5):
        at = {"Ann": 0, "Cal": 0}
        for move in told([story], ev.Moved):
            at[move.who] = move.through[-1].x
            assert at["Ann"] <= at["Cal"] or at["Ann"] > 30
        assert story[-1].outcome == "red"


SAFE_HOUSE = """
map:
  grid: |
    ..........
    ..........
    .###......
    ..........
sides:
  marshals:
    members:
      Witness: {at: E2}
      Cole: {at: E1, weapons: [pistol], skills: {firearms: -9}}
  killers: {members: {hitman: {at: J1, readiness: 2, weapons: [pistol], skills: {firearms: -1}}}}
end: {rounds: 3, objectives: [{side: marshals, protect: Witness}]}
"""


def test_someone_who_is_protected_gets_out_of_sight_away_from_the_enemy():
    for story in stories(fight(SAFE_HOUSE, hitman__orders=["hold"]), 5):
        assert stops(story, "Witness")[-1] in ("A4", "B4", "C4", "A3")


def test_the_enemy_go_for_whoever_is_protected():
    played = stories(fight(SAFE_HOUSE, marshals__orders=["hold"], end__rounds=1))
    assert {shot.target for shot in told(played, ev.Attacked, "hitman")} == {"Witness"}


WATCHED_BRIDGE = """
map:
  positions: {wood: [0, 0], wall: {at: [30, 0], cover: 1}, tollhouse: {at: [60, 0], cover: 2}, road: [90, 0]}
  paths: [[wood, wall], [wall, tollhouse], [tollhouse, road]]
  lines: [[wall, tollhouse]]
sides:
  couriers: {members: {Marta: {at: wood, weapons: [pistol], orders: [{suppress: wood}]}}}
  police: {members: {constable: {count: 3, at: tollhouse, weapons: [rifle]}}}
end: {objectives: [{side: police, when: round 9}]}
"""


def test_a_side_that_wins_by_the_clock_is_not_drawn_out():
    fight = scenario(WATCHED_BRIDGE).run(1)
    assert (fight.outcome, {each.at for each in fight.people.values()}) == ("police", {"wood", "tollhouse"})


def test_the_doctrine_objective_plays_to_it_once_the_written_orders_are_done():
    changes = {"Marta.orders": [{"hold": None, "until": "round 3"}], "Marta.doctrine": "objective"}
    fight = scenario(WATCHED_BRIDGE, changes | {"end.objectives.0": {"side": "couriers", "reach": "wall"}}).run(1)
    first = next(each for each in fight.events if isinstance(each, ev.Moved) and each.who == "Marta")
    assert (first.round, first.order) == (3, "objective: move wall")
