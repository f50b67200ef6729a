"""Light, indirect fire, vehicles and lulls."""

import pytest
from forced_dice import BLUE_FIRST, MISS, RED_FIRST, objection, play, refusal, replay

from skirmish import events as ev
from skirmish.scenario.values import is_time, parse_wait

SHOOT = f"who: Ann, attack: Bob, {MISS}"
STILL = {"Ann": "orders: [hold]", "Bob": "orders: [hold]"}


@pytest.mark.parametrize(
    ("darkness", "light", "dm"),
    [
        (False, "east: dusk", -1),
        (False, "east: pitch black", -4),
        (True, "east: lit", 0),
        (True, "west: lit", -2),
        (True, "east: dim", -1),
    ],
)
def test_a_shot_goes_by_the_light_that_the_target_is_in(darkness, light, dm):
    assert sum(replay(RED_FIRST, SHOOT, darkness=darkness, map=f"light: {{{light}}}").dms().values()) == dm


@pytest.mark.parametrize(("light", "metres"), [("dusk", 100), ("night", 30), ("pitch black", 8)])
def test_sight_goes_by_the_better_lit_of_the_two(light, metres):
    parts = {"map": f"light: {{west: pitch black, east: {light}}}"}
    assert replay(RED_FIRST, SHOOT, positions=f"east: [{metres}, 0]", **parts).one(ev.Attacked)
    assert "cannot see" in objection(RED_FIRST, SHOOT, positions=f"east: [{metres + 1}, 0]", **parts)


OBSERVER = {"Ann": "weapons: [mortar], hidden: true", "positions": "east: {at: [100, 0], cover: 2}"}


def shelled(call, strays, blasts=""):
    """Four shells, of which the last three fall far to the north."""
    throws = f"Ann: {{scatter: [{strays}, 12, 10, 12, 10, 12, 10]}}" + f", Bob: {{blast: {blasts}}}" * bool(blasts)
    steps = RED_FIRST, f"who: Ann, call_fire: east, dice: {call}", "round: 4", f"end: round, throws: {{{throws}}}"
    return replay(*steps, **OBSERVER)


@pytest.mark.parametrize(
    ("call", "strays", "point"),
    [([3, 4], "3, 10", (130, 0)), ([4, 4], "3, 10", (115, 0)), ([3, 4], "6, 5", (100, 15)), ([3, 4], "9, 6", (82, 0))],
)
def test_shells_come_after_their_delay_and_stray_by_the_clock(call, strays, point):
    fight = shelled(call, strays)
    first = fight.all(ev.ShellFell)[0]
    assert (first.round, (first.at.x, first.at.y), len(fight.all(ev.ShellFell))) == (4, point, 4)
    assert fight.all(ev.CaughtInBlast) == fight.all(ev.Revealed) == []


@pytest.mark.parametrize(("dice", "hit"), [([4, 5], True), ([4, 4], False)])
def test_cover_counts_against_a_shell_that_falls_near(dice, hit):
    assert shelled([3, 4], "3, 4", dice).one(ev.CaughtInBlast).hit == hit


def test_a_call_takes_sight_of_the_spot_and_uses_up_ammunition():
    call = "who: Ann, call_fire: east"
    assert "cannot see" in objection(RED_FIRST, call, darkness=True, **OBSERVER)
    assert "nothing left" in objection(RED_FIRST, call, "round: 2", call, **OBSERVER)
    assert "takes `call_fire`" in objection(RED_FIRST, "who: Ann, throw: east, with: mortar", **OBSERVER)


@pytest.mark.parametrize(("metres", "calls"), [(43, 1), (42, 0)])
def test_fire_is_not_called_where_it_could_reach_a_friend(metres, calls):
    fight = play(
        Ann="weapons: [gun, mortar], doctrine: stand fast",
        Bob="orders: [hold]",
        positions=f"east: [{metres}, 0]",
        end="rounds: 2",
    )
    assert len(fight.all(ev.CalledFire)) == calls


def test_friends_keep_out_from_under_their_own_shells_and_the_enemy_know_nothing_of_them():
    people = {
        "Ann": "weapons: [mortar], orders: [call_fire]",
        "Cal": "orders: [{move: east}]",
        "Bob": "orders: [evade]",
    }
    fight = play(**people, positions="east: [60, 0], wood: [150, 0]", end="rounds: 4")
    assert 0 < max(each.through[-1].x for each in fight.all(ev.Moved, who="Cal")) <= 20
    assert fight.all(ev.Moved, who="Bob") == []


TRUCK = "vehicles: {east: {arrives: 2, leaves: 3, headlights: west}}"


def test_a_vehicle_gives_cover_and_light_only_while_it_is_there():
    steps = [
        step
        for number in (1, 2, 3)
        for step in (f"round: {number}, initiative: {{red: 6, blue: 1}}", SHOOT, f"who: Bob, attack: Ann, {MISS}")
    ]
    fight = replay(*steps, Bob="arrives: 1", map=TRUCK, darkness=True, rules="initiative: {throw: every_round}")
    assert [each.throw.dm for each in fight.all(ev.Attacked, who="Ann")] == [-2, -4, -2]
    assert [each.throw.dm for each in fight.all(ev.Attacked, who="Bob")] == [-2, 0, -2]
    assert [(each.round, each.comes) for each in fight.all(ev.Drove)] == [(2, True), (3, False)]


def test_those_who_start_in_it_come_with_it():
    assert replay("round: 2", map=TRUCK).one(ev.Entered, who="Bob").round == 2


@pytest.mark.parametrize(
    "way", [{"end": "objectives: [{side: red, escape: van}]"}, {"Ann": "exit: van, orders: [withdraw]"}], ids=str
)
def test_people_wait_for_it_and_leave_by_it(way):
    fight = play(
        **{"Bob": "orders: [hold]", "positions": "van: [-10, 0]", "map": "lines: [], vehicles: {van: {arrives: 5}}"}
        | way
    )
    assert [each.round for each in fight.all(ev.Escaped | ev.Left)] == [5]


@pytest.mark.parametrize(
    ("parts", "words"),
    [
        ({"map": "vehicles: {van: {}}"}, "has no place on the map"),
        ({"map": "vehicles: {east: {arrives: {losses: 1}}}"}, "does not say which side"),
        ({"Bob": "arrives: 2 days"}, "The most is 24 hours"),
        ({"Bob": "arrives: {after: '5'}"}, "could be minutes, hours or days"),
    ],
)
def test_slips_are_named(parts, words):
    assert words in refusal(**parts)


def test_an_hours_wait_takes_twenty_rounds_and_is_no_draw():
    fight = play(**STILL, Cal="arrives: 1 hour")
    entry = fight.one(ev.Entered, who="Cal")
    assert (entry.round, int(entry.seconds), fight.outcome) == (22, 3600, "red")


def test_a_fight_that_never_dies_down_has_its_lull_in_place_of_the_round_limit():
    pacing = "orders: [{move: [gate, west], loop: true}]"
    fight = play(
        Ann=pacing,
        Bob="orders: [hold]",
        Cal="arrives: 1 hour, orders: [hold]",
        positions="gate: [5, 0]",
        end="rounds: 5",
    )
    assert (fight.one(ev.Lull).round, fight.one(ev.Entered, who="Cal").round, fight.rounds) == (5, 6, 10)


def test_a_place_can_be_held_for_a_time():
    fight = play(**STILL, end="objectives: [{side: red, hold: west, until: 2 hours}]")
    assert (fight.outcome, fight.events[-1].seconds // 60) == ("red", 120)


def test_there_is_no_lull_unless_a_time_is_awaited():
    assert play(**STILL, Cal="arrives: {seconds: 3600}").all(ev.Lull) == []


@pytest.mark.parametrize(("wait", "alive"), [("5 minutes", True), ("2 hours", False)])
def test_the_referee_can_call_a_lull_and_the_dying_do_not_wait_for_it(wait, alive):
    hit = "who: Bob, attack: Cal, dice: [6, 6], wound: [1, 1], throws: {Cal: {dying: 80}}"
    steps = BLUE_FIRST, hit, f"wait: {wait}", "round: 2", "who: Ann, treat: Cal"
    parts = {"Cal": "", "red": "care: first aid"}
    assert (
        replay(*steps, **parts).one(ev.Lull)
        if alive
        else "no wound that first aid can help" in objection(*steps, **parts)
    )


@pytest.mark.parametrize("written", ["1 hour 30 minutes", "1 hour and 30 min", "1 h, 30 mins"])
def test_a_time_may_be_in_two_units(written):
    assert (is_time(written), parse_wait(written)) == (True, 5400)
