import pytest
from forced_dice import BLUE_FIRST, KILL, MISS, RED_FIRST, objection, play, replay

from skirmish import events as ev

WATCH = "who: Ann, overwatch: everywhere"
SHOT = f"who: Ann, attack: Bob, {MISS}"
BACK = f"who: Bob, attack: Ann, {MISS}"
MISSES = "throws: {Ann: {attack: [1, 1]}}"
KILLS = "throws: {Ann: {attack: [6, 6], wound: [1, 1]}}"
HIDDEN = "hidden: true"
HOUSE = {
    "Bob": "at: hall",
    "positions": "hall: [23, 3], yard: [23, -3]",
    "map": "paths: [{between: [hall, east], metres: 3}, {between: [east, yard], metres: 3}], lines: [[west, east]]",
}
ROOMS = {"map": 'grid: "W..#E..\\n...+...\\n...#...", legend: {W: west, E: east}', "Ann": "at: A2"}


@pytest.mark.parametrize(
    ("parts", "doorway", "to"),
    [(HOUSE, "east", "east"), (HOUSE, "east", "yard"), (ROOMS, "D2", "D2"), (ROOMS, "D2", "C3")],
)
def test_overwatch_on_a_doorway_fires_on_whoever_stops_in_it_or_runs_through(parts, doorway, to):
    fight = replay(RED_FIRST, f"who: Ann, overwatch: {doorway}", f"who: Bob, move: {to}, {MISSES}", **parts)
    shot = fight.one(ev.Attacked)
    assert (shot.overwatch, shot.target_at.name, fight.people["Bob"].at) == (True, doorway, to)


def test_someone_shot_down_by_overwatch_gets_no_further():
    fight = replay(RED_FIRST, WATCH, f"who: Bob, move: yard, {KILLS}", **HOUSE)
    assert (fight.people["Bob"].at, fight.one(ev.Moved).through[-1].name, fight.outcome) == ("east", "east", "red")


def test_overwatch_fires_once_at_the_first_enemy_to_come_out():
    steps = RED_FIRST, WATCH, f"who: Bob, move: east, {MISSES}", "who: Dee, move: east"
    assert replay(*steps, Dee="at: hall", **HOUSE).one(ev.Attacked).target == "Bob"


def test_overwatch_ignores_allies_and_other_places():
    steps = RED_FIRST, "who: Ann, overwatch: west", "who: Cal, move: west", "who: Bob, toward: west", BACK
    assert replay(*steps, Cal="at: rear", positions="rear: [-5, 0]").actors(ev.Attacked) == ["Bob"]


def test_overwatch_comes_ahead_of_an_ordinary_attack_however_quick_the_attacker():
    fight = replay(BLUE_FIRST, WATCH, "round: 2", f"who: Bob, attack: Ann, {KILLS}")
    assert (fight.actors(ev.Attacked), fight.actions, fight.outcome) == (["Ann"], 2, "red")


def test_overwatch_lasts_until_the_watchers_next_turn():
    assert replay(RED_FIRST, WATCH, "round: 2", BACK).actors(ev.Attacked) == ["Bob"]


def test_moving_ends_overwatch():
    assert replay(RED_FIRST, WATCH, "who: Ann, toward: east", BACK).actors(ev.Attacked) == ["Bob"]


@pytest.mark.parametrize(("blue", "order"), [(3, ["Ann", "Bob"]), (4, ["Bob", "Ann"])])
def test_against_a_hidden_attacker_the_watchers_doubled_initiative_must_be_higher(blue, order):
    steps = f"round: 1, initiative: {{red: 1, blue: {blue}}}", WATCH, "round: 2", f"{BACK}, {MISSES}"
    assert replay(*steps, Bob=HIDDEN).actors(ev.Attacked) == order


@pytest.mark.parametrize(("dice", "order"), [("Ann: 5, Dee: 4", ["Ann", "Dee"]), ("Ann: 4, Dee: 5", ["Dee", "Ann"])])
def test_between_two_watchers_the_doubled_figures_decide(dice, order):
    steps = sorted([WATCH, "who: Dee, overwatch: everywhere"], key=lambda step: order[0] not in step)
    move = "who: Bob, toward: west, throws: {Ann: {attack: [1, 1]}, Dee: {attack: [1, 1]}}"
    first = f"round: 1, initiative: {{{dice}, Bob: 1}}"
    assert replay(first, *steps, move, Dee="", rules="initiative: {die: per_person}").actors(ev.Attacked) == order


def test_the_hidden_cannot_be_attacked_but_their_place_can_be_suppressed():
    assert "Bob is hidden" in objection(RED_FIRST, SHOT, Bob=HIDDEN)
    assert replay(RED_FIRST, "who: Ann, suppress: east", Ann="weapons: [machine gun]", Bob=HIDDEN).suppressed() == [
        "Bob"
    ]


@pytest.mark.parametrize(("dice", "found"), [([5, 4], ()), ([5, 5], ("Bob",))])
def test_spotting_is_observation_against_8_and_stealth_and_concealment_and_not_cover(dice, found):
    fight = replay(
        RED_FIRST, f"who: Ann, watch: enemy, dice: {dice}", Ann="skills: {observation: 1}",
        Bob=f"{HIDDEN}, skills: {{stealth: 1}}", positions="east: {at: [20, 0], concealment: 2, cover: 3}",
    )  # fmt: skip
    assert fight.one(ev.Watched).found == tuple(fight.actors(ev.Revealed, cause="spotted", by="Ann")) == found


def test_concealment_is_no_cover():
    assert replay(RED_FIRST, SHOT, positions="east: {at: [20, 0], concealment: 3}").dms() == {}


def test_nobody_is_spotted_without_a_line():
    assert not replay(RED_FIRST, "who: Ann, watch: enemy, dice: [6, 6]", Bob=HIDDEN, map="lines: []").all(ev.Revealed)


def test_firing_gives_someone_away():
    assert replay(BLUE_FIRST, BACK, SHOT, Bob=HIDDEN).one(ev.Revealed).cause == "attacked"


def test_nobody_stays_hidden_from_someone_who_walks_up_to_them():
    fight = replay(RED_FIRST, "who: Ann, toward: east", "who: Ann, move: east", Bob=HIDDEN)
    assert (fight.one(ev.Revealed).cause, fight.one(ev.Revealed).seconds) == (
        "stumbled on",
        fight.all(ev.Moved)[1].seconds,
    )


@pytest.mark.parametrize(("dice", "noticed"), [([4, 4], False), ([4, 5], True)])
def test_a_hidden_person_who_stops_in_the_open_gives_the_sharpest_enemy_a_glance(dice, noticed):
    step = f"who: Ann, toward: east, throws: {{Bob: {{watch: {dice}}}}}"
    fight = replay(RED_FIRST, step, Ann=HIDDEN, Bob="alertness: unready", Dee="alertness: relaxed")
    assert (fight.one(ev.Glanced).noticed, len(fight.all(ev.Revealed))) == (noticed, noticed)


def test_there_is_no_glance_at_someone_who_stops_in_concealment():
    fight = replay(RED_FIRST, "who: Ann, move: bush", Ann=HIDDEN, positions="bush: {at: [8, 0], concealment: 1}")
    assert not fight.all(ev.Glanced)


def known(fight, who):
    return [(each.in_sight, each.at and each.at.name) for each in fight.all(ev.Sighting, who=who)]


def test_a_side_knows_whom_any_of_its_people_or_allies_can_see():
    parts = {"Gus": "at: hill", "green": "allies: [red]", "positions": "hill: [0, 9]", "map": "lines: [[hill, east]]"}
    fight = replay("round: 1", **parts)
    assert fight.one(ev.Sighting, who="Bob").sides == ("red", "green")
    assert known(fight, "Ann") == []


def test_a_side_remembers_where_an_enemy_was_last_seen_until_it_finds_them_gone():
    steps = BLUE_FIRST, "who: Bob, move: hall", "who: Bob, move: cellar", "who: Ann, move: east", "who: Ann, move: hall"
    paths = [{"between": way, "moves": 1} for way in (["west", "east"], ["east", "hall"], ["hall", "cellar"])]
    parts = {"positions": "hall: [30, 9], cellar: [30, 18]", "map": f"paths: {paths}, lines: [[west, east]]"}
    assert known(replay(*steps, **parts), "Bob") == [(True, "east"), (False, "hall"), (False, None)]


def test_orders_never_go_for_an_enemy_whom_the_side_does_not_know():
    fight = play(Ann="weapons: [gun, grenade], orders: [attack, suppress, throw]", Bob=f"{HIDDEN}, orders: [hold]")
    assert (fight.actions, fight.outcome) == (0, "draw")


def test_in_the_dark_sight_is_30_m_and_shots_and_spotting_are_at_minus_2():
    fight = replay(RED_FIRST, SHOT, "who: Ann, watch: enemy", darkness=True, positions="east: [30, 0]")
    assert fight.dms() == fight.dms(ev.Watched) == {"darkness": -2}
    assert "for smoke or darkness" in objection(RED_FIRST, SHOT, darkness=True, positions="east: [31, 0]")


@pytest.mark.parametrize("dm", [-2, -4])
def test_the_darkness_dm_is_given_back_to_a_shot_from_5_m_or_less(dm):
    dark = {"darkness": True, "rules": f"darkness: {{dm: {dm}}}"}
    near = {"darkness": dm, "near enough to see": -dm}
    assert replay(RED_FIRST, SHOT, positions="east: [5, 0]", **dark).dms() == near
    assert replay(RED_FIRST, SHOT, positions="east: [6, 0]", **dark).dms() == {"darkness": dm}


def test_how_near_is_near_enough_to_see_is_a_setting_that_always_takes_in_arms_length():
    dark = {"darkness": True, "rules": "darkness: {near: 0}"}
    assert replay(RED_FIRST, SHOT, positions="east: [3, 0]", **dark).dms() == {"darkness": -2}
    assert replay(RED_FIRST, SHOT, Ann="at: east", **dark).dms() == {"darkness": -2, "near enough to see": 2}


def test_being_near_gives_a_shot_nothing_by_day():
    assert replay(RED_FIRST, SHOT, Ann="at: east").dms() == {}


def test_darkness_does_not_hinder_a_brawl():
    assert replay(RED_FIRST, SHOT, Ann="at: east, weapons: []", darkness=True).dms() == {}


def test_a_shot_in_the_dark_tells_the_enemy_where_it_came_from():
    fight = replay(RED_FIRST, "who: Ann, suppress: east", darkness=True, positions="east: [60, 0]")
    assert known(fight, "Ann") == [(False, "west")]


def test_smoke_hides_what_lies_beyond_it_until_it_clears_and_stops_no_bullets():
    parts = {"map": "smoke: [{at: pond, radius: 3, rounds: 2}]", "positions": "pond: [10, 3]"}
    assert "for smoke or darkness" in objection(RED_FIRST, "round: 2", BACK, **parts)
    fight = replay(RED_FIRST, "who: Ann, suppress: east", "round: 3", BACK, Ann="weapons: [machine gun]", **parts)
    assert (fight.suppressed(), fight.one(ev.SmokeRose).until, fight.one(ev.SmokeCleared).round) == (["Bob"], 2, 2)


def test_smoke_beside_the_line_hides_nothing_and_nor_does_any_at_arms_length():
    assert replay(RED_FIRST, SHOT, map="smoke: [{at: pond, radius: 3}]", positions="pond: [10, 3.1]").actions == 1
    assert replay(RED_FIRST, f"who: Ann, attack: Bob, {KILL}", Ann="at: east", map="smoke: [east]").outcome == "red"


def test_whoever_runs_past_a_doorway_is_known_to_be_beyond_it():
    fight = replay(BLUE_FIRST, "who: Bob, move: yard", **HOUSE)
    assert known(fight, "Bob") == [(False, "yard")]


def test_overwatch_lasts_while_a_turn_is_put_off():
    steps = RED_FIRST, WATCH, "round: 2", "who: Ann, delay: true"
    fight = replay(*steps, f"who: Bob, move: east, {MISSES}", **HOUSE)
    assert fight.one(ev.Attacked).who == "Ann"
