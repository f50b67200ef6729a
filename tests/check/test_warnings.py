"""What `check` warns of is so when the fight is played, and its remedy works when it is followed."""

import json
import re

import pytest
import yaml
from command_line import skirmish as command
from forced_dice import scenario

import skirmish
from skirmish import events
from skirmish import events as ev

HUT = "........\\n........\\n######..\\n#....#..\\n######.."
YARD = "AAB.....\\nAAB....."
DOOR = "..#..\\n..+..\\n..#.."
STILL = {"Ann": "orders: [attack]", "Bob": "orders: [attack]"}
WOOD = {"positions": "wood: [0, 200]"}
BLIND = {"map": "lines: []"}
RIVER = {"positions": "isle: [9, 9]", "map": "paths: [[west, east]]"}


def built(**parts):
    return skirmish.Scenario(scenario(**parts))


def only(fight, words):
    (found,) = [warning for warning in fight.warnings() if words in warning.cause]
    return found


def typed(warning):
    """What its remedy gives to be typed, read as YAML."""
    return [yaml.safe_load(text) for text in re.findall("`(.+?)`", warning.remedy)]


def with_orders(fight, warning, orders):
    """Follow a remedy that says where to put an order."""
    order, who = typed(warning)[0], re.search("`orders` of '(.+?)'", warning.remedy)[1]
    return fight.change({f"{who}.orders": [order, *orders] if " first " in warning.remedy else [*orders, order]})


def yard(**parts):
    ground = f'grid: "{YARD}", legend: {{A: pen, B: gate}}, areas: {{front: "B1:C2"}}'
    return built(**{"map": ground, "Bob": "at: H1"} | parts)


@pytest.mark.parametrize(
    ("parts", "words"),
    [
        ({"Ann": "at: pen, count: 5"}, "'pen' has room for 4, and 5 start there ('Ann')"),
        ({"Ann": "at: pen, count: 1d6"}, "'pen' has room for 4, and up to 6 start there"),
        ({"Ann": "at: pen, count: 3", "Cal": "at: pen, count: 2"}, "and 5 start there ('Ann', 'Cal')"),
        ({"Ann": "at: pen, count: 4", "Cal": "at: front, count: 3"}, "'pen' and 'front' have room for 6, and 7"),
        ({"Ann": "at: pen", "Cal": "at: gate, count: 3, arrives: 2"}, "'gate' has room for 2, and 3"),
        ({"Ann": "at: {one_of: [pen, gate]}, count: 6"}, "'gate' has room for 2, and 3"),
        ({"Ann": "at: A1, count: 16"}, "have room for 16, and 17"),
    ],
    ids=str,
)
def test_a_starting_place_that_is_too_small(parts, words):
    assert only(yard(**parts), "room for").cause.count(words) == 1


@pytest.mark.parametrize(
    "parts",
    [
        {"Ann": "at: pen, count: 4", "Cal": "at: front, count: 2"},
        {"Ann": "at: front, count: 3", "Cal": "at: pen, count: 3"},
        {"Ann": "at: pen, count: 4", "Cal": "at: pen, count: 4, arrives: 3"},
        {"Ann": "at: A1, count: 6"},
        {"Ann": "at: {one_of: [pen, front]}, count: 5"},
    ],
    ids=str,
)
def test_a_place_with_room_or_a_square_to_gather_round_is_no_slip(parts):
    assert yard(**parts).warnings() == []


def test_a_full_hut_is_mended_by_the_size_that_is_asked_for():
    fight = yard(Ann="at: pen, count: 6")
    assert "at least 6 squares" in only(fight, "room for").remedy
    assert fight.change({"Ann.at": "A1:C2"}).warnings() == []


def test_someone_walled_off_is_named_and_either_remedy_frees_them():
    fight = built(map=f'grid: "{HUT}"', Ann="at: H1", Cal="at: B4", Bob="at: A1")
    (warning,) = fight.warnings()
    assert warning.cause.startswith("'Cal' at B4 is walled off")
    assert fight.change({"Cal.at": typed(warning)[0]["at"]}).warnings() == []
    start, end = re.search(r"join (\w+) to (\w+)", warning.remedy).groups()
    assert (start[0], start[1], end[1]) == (end[0], "4", "2")
    rows = [list(row) for row in HUT.split("\\n")]
    rows[2]["ABCDE".index(start[0])] = "+"
    assert fight.change({"map.grid": "\n".join(map("".join, rows))}).warnings() == []


def test_a_marksman_across_water_is_not_walled_off():
    assert built(map='grid: "..@."', Ann="at: B1", Cal="at: D1", Bob="at: A1").warnings() == []


def test_sides_that_cannot_meet_on_positions_are_given_a_path():
    fight = built(map="paths: [], lines: []")
    assert fight.change({"map.paths": [typed(only(fight, "'red' can never meet"))[1]]}).warnings() == []


def test_sides_that_cannot_meet_on_a_map_file_are_given_a_start_or_a_door(tmp_path):
    def wall(*ys):
        return [{"x": 2, "y": y} for y in ys]

    def loaded(walls, portals, changes=None):
        size = {"map_origin": {"x": 0, "y": 0}, "map_size": {"x": 4, "y": 1}, "pixels_per_grid": 10}
        (tmp_path / "m.dd2vtt").write_text(json.dumps({"resolution": size, "line_of_sight": walls, "portals": portals}))
        sides = "{red: {members: {Ann: {at: A1}}}, blue: {members: {Bob: {at: D1}}}}"
        (tmp_path / "m.yaml").write_text(f"map: {{file: m.dd2vtt}}\nsides: {sides}")
        return skirmish.load(tmp_path / "m.yaml", changes)

    warning = only(loaded([wall(0, 1)], []), "'red' can never meet")
    assert "draw a door between B1 and C1" in warning.remedy
    assert loaded([wall(0, 1)], [], {"Ann.at": typed(warning)[0]["at"]}).warnings() == []
    assert loaded([], [{"bounds": wall(0, 1), "closed": True}]).warnings() == []


@pytest.mark.parametrize(
    "parts",
    [
        {"Ann": "route: [isle], doctrine: assault"},
        {"Ann": "exit: isle"},
        {"Ann": "orders: [{search: isle}, attack]"},
        {"end": "objectives: [{side: red, reach: isle}]"},
        {"end": "objectives: [{side: red, escape: isle}]"},
        {"end": "objectives: [{side: red, hold: isle}]"},
        {"Cal": "arrives: {at: {who: Bob, place: isle}}"},
        {"Cal": "arrives: {enemy at: isle}"},
    ],
    ids=str,
)
def test_a_place_that_cannot_be_walked_to_is_given_a_path(parts):
    fight = built(**RIVER, **parts)
    path = typed(only(fight, "has no way to get to 'isle'"))[1]
    assert fight.change({"map.paths": [["west", "east"], path]}).warnings() == []


def test_a_route_cannot_climb_back_up_a_drop():
    ground = "paths: [{between: [west, east], fall: 3}]"
    assert only(built(map=ground, Ann="orders: [{move: [east, west]}, attack]"), "to 'west' from 'east'")


@pytest.mark.parametrize(
    "aim",
    ["reach: west", "escape: west", "when: round 1", "when: {not: {down: Ann}}", "when: {at: {who: Bob, place: east}}"],
)
def test_an_objective_that_is_met_at_the_start(aim):
    fight = built(**STILL, end=f"objectives: [{{side: red, {aim}}}]")
    assert only(fight, "is met before anyone acts")
    assert (fight.run(1).outcome, fight.run(1).actions) == ("red", 0)


def test_someone_who_starts_on_the_way_out_is_named():
    fight = built(**WOOD, Cal="at: wood", end="objectives: [{side: red, escape: wood, count: 2}]")
    assert only(fight, "'Cal' starts at 'wood', and so escapes")


def is_sprung_only_by_being_walked_into(ambush):
    logs = (ambush.run(seed).events for seed in range(5))
    befores = [
        log[: types.index(ev.SurpriseThrown)] for log in logs if ev.SurpriseThrown in (types := [*map(type, log)])
    ]
    return all(any(isinstance(each, ev.Moved) and each.through[-1].name == "west" for each in log) for log in befores)


DEAD = [
    ("{at: {who: Bob, place: wood}}", STILL | WOOD, "no order takes 'Bob' to 'wood'"),
    ("{enemy at: wood}", STILL | WOOD, "no order takes the enemy to 'wood'"),
    ("{at: {who: Bob, place: wood}}", STILL | WOOD | {"Bob": "orders: [{move: west}, attack]"}, "no order takes"),
    ("{at: {who: Bob, place: isle}}", RIVER, "has no way to get to 'isle'"),
    ("{at: {who: Bob, place: east, count: 2}}", {}, "it takes 2 of 'Bob', which has 1"),
    ("{losses: {of: blue, at least: 3}}", {}, "it takes 3 of 'blue', which has 1"),
    ("round 9", {}, "it waits for round 9"),
    ("{seconds: 90}", {}, "it waits for 90 seconds"),
    ("[fighting, round 9]", STILL | BLIND, "nobody attacks"),
    ("{any: [round 9, {wounded: Bob}]}", STILL | BLIND, "it waits for round 9"),
]


@pytest.mark.parametrize(("when", "parts", "words"), DEAD, ids=[f"{when} {words}" for when, _, words in DEAD])
def test_a_trigger_that_cannot_fire_does_not(when, parts, words):
    ambush = built(**parts, surprise=f"by: red, when: {when}", end="rounds: 8")
    assert words in only(ambush, "will never be sprung").cause
    assert is_sprung_only_by_being_walked_into(ambush)
    helped = built(**parts, Cal=f"arrives: {when}, orders: [attack]", end="rounds: 8")
    assert words in only(helped, "arrive").cause
    assert helped.batch(runs=20, seed=1)["sides"]["red"]["people"]["counts"] == [[1, 20]]
    aimed = built(**parts, end=f"rounds: 8, objectives: [{{side: red, when: {when}}}]")
    assert words in only(aimed, "will never be met").cause
    assert "an objective decided it" not in aimed.batch(runs=20, seed=1)["wins"]["red"]


@pytest.mark.parametrize(
    ("parts", "words"),
    [
        ({"surprise": "by: red, when: fighting"}, "the ambushers hold their fire"),
        ({"surprise": "by: red, when: round 8", "end": "rounds: 8"}, "the fight ends with round 8"),
        ({"surprise": "by: red, when: {at: {who: Ann, place: east}}", "Ann": "orders: [advance, attack]"}, "no order"),
        ({"surprise": "by: red, when: enemy seen", **STILL, **BLIND}, "no order brings anyone into sight"),
        (
            {"surprise": "by: red, when: {enemy at: east}", **STILL, **BLIND},
            "nobody of 'red' will have 'east' in sight",
        ),
    ],
    ids=str,
)
def test_an_ambush_that_waits_on_itself_is_never_sprung(parts, words):
    fight = built(**parts)
    assert words in only(fight, "will never be sprung").cause
    assert is_sprung_only_by_being_walked_into(fight)


@pytest.mark.parametrize(
    ("parts", "words"),
    [
        ({"Cal": "arrives: {down: red}"}, "it waits on 'Cal'"),
        ({"Cal": "arrives: {losses: 2}"}, "it waits on 'Cal'"),
        ({"Cal": "arrives: {down: blue}"}, "the fight is over once all of 'blue' are down"),
        ({"Ann": "arrives: enemy seen"}, "has nobody on the field"),
        ({"Hal": "", "crowd": "joins: {side: red, when: enemy seen}"}, "bystanders have no enemies"),
        ({"Hal": "", "crowd": "joins: {side: red, when: round 101}"}, "'crowd' will never join in"),
    ],
    ids=str,
)
def test_help_that_never_comes(parts, words):
    fight = built(**parts)
    assert only(fight, words)
    came = (event for run in range(10) for event in fight.run(1, run).events)
    assert not any(isinstance(event, events.Joined) or getattr(event, "reinforcement", False) for event in came)


def test_the_order_that_is_offered_brings_them_to_the_ambush():
    fight = built(**STILL, **BLIND, positions="bend: [30, 0]", surprise="by: red, when: {at: {who: Bob, place: bend}}")
    mended = with_orders(fight, only(fight, "never be sprung"), ["attack"])
    assert mended.warnings() == []
    assert mended.batch(runs=10, seed=1)["ambush"]["sprung"]["count"] == 10


def test_those_who_hold_behind_a_shut_door_are_sent_through_it():
    parts = {"Ann": "at: A2, orders: [attack]", "Bob": "at: E2, orders: [attack]"}
    fight = built(**parts, map=f'grid: "{DOOR}"', surprise="by: red, when: enemy seen")
    mended = with_orders(fight, only(fight, "never be sprung"), ["attack"])
    assert mended.warnings() == []
    assert mended.batch(runs=10, seed=1)["ambush"]["sprung"]["count"] > 0


@pytest.mark.parametrize(
    "parts",
    [
        {"surprise": "by: red, when: enemy seen", "Ann": "orders: [attack, advance]", "Bob": "orders: [hold]", **BLIND},
        {"surprise": "by: red", "Bob": "orders: [hold]", **BLIND},
        {"surprise": "by: red, when: {any: [round 200, round 2]}"},
        {"surprise": "by: red, when: fighting", "Gus": ""},
        {
            "surprise": "by: red, when: {at: {who: Bob, place: ford}}",
            "positions": "ford: [20, 100], town: [20, 200]",
            "map": "paths: [[west, east], [east, ford], [ford, town]]",
            "Bob": "orders: [{move: town}, attack]",
        },
        {"Cal": "arrives: {down: Ann}"},
        {"Hal": "", "crowd": "joins: {side: red, when: {enemy at: east}}"},
        {"Cal": "arrives: {losses: 1}", "Eli": "arrives: {losses: 2}"},
        {"Cal": "arrives: 9", "end": "rounds: {one_of: [8, 12]}"},
        {"end": "objectives: [{side: red, when: {down: blue}}, {side: blue, hold: east, until: 5}]"},
        {"end": "objectives: [{side: red, when: {chance: 90%}}]"},
        {"Ann": "orders: [{move: east}]", "end": "objectives: [{side: red, reach: east}]"},
        {"Ann": "orders: [hold]"},
        {"Ann": "weapons: [grenade], orders: [attack]"},
        {"Ann": "weapons: [gun, knife, grenade], orders: [throw, attack]"},
        {
            "Ann": "weapons: [gun, smoke grenade], orders: [attack]",
            "Cal": "weapons: [gun, smoke grenade], orders: [{throw: smoke grenade}, attack]",
        },
    ],
    ids=str,
)
def test_what_can_happen_gets_no_warning(parts):
    assert built(**parts).warnings() == []


@pytest.mark.parametrize(
    ("weapons", "orders", "words"),
    [
        (["gun"], ["watch"], "has no order to attack, so will never use 'gun'"),
        (["gun", "smoke grenade"], ["throw", "attack"], "carries 'smoke grenade'"),
        (["gun", "grenade"], ["attack"], "carries 'grenade'"),
        (["gun", "knife"], [{"attack": None, "with": "knife"}], "carries 'gun'"),
        (["grenade", "gun"], ["throw"], "carries 'gun'"),
    ],
    ids=str,
)
def test_a_weapon_that_no_order_uses_is_given_one(weapons, orders, words):
    def used(fight):
        logged = (event for run in range(5) for event in fight.run(1, run).events)
        return {getattr(event, "weapon", "") for event in logged if getattr(event, "who", "") == "Ann"}

    fight = built(Ann="skills: {throwing: 3}", Bob="orders: [hold]", end="rounds: 3")
    fight = fight.change({"Ann.weapons": weapons, "Ann.orders": orders})
    warning, weapon = only(fight, words), words.split("'")[1]
    mended = with_orders(fight, warning, orders)
    assert mended.warnings() == []
    assert weapon in used(mended) - used(fight)


def test_someone_with_no_orders_keeps_their_doctrine_when_given_one():
    fight = built(Ann="weapons: [gun, smoke grenade]", doctrines="default: [attack]")
    orders, doctrine = typed(only(fight, "smoke grenade"))
    assert fight.change({f"Ann.{key}": value for key, value in (orders | doctrine).items()}).warnings() == []


def test_check_names_the_variant_and_its_line_and_repeats_nothing(tmp_path):
    (tmp_path / "raid.yaml").write_text(
        "sides:\n"
        "  red: {members: {Ann: {weapons: [rifle], orders: [watch]}}}\n"
        "  blue: {members: {Bob: {}}}\n"
        "variants:\n"
        "  dark: {darkness: true}\n"
        "  in and out: {end.objectives: [{side: red, escape: red}]}\n"
    )
    base, variant = command("check", tmp_path / "raid.yaml", "--json").json["warnings"]
    assert (base["line"], variant["line"]) == (2, 6)
    assert variant["cause"].startswith("In the variant 'in and out': This objective is met")


def test_a_route_that_nothing_follows_is_walked_once_the_remedy_is_taken():
    fight = built(positions="wood: [0, 8]", Ann="route: [wood], orders: [attack]", Bob="orders: [attack: Cal]", Cal="")
    order = typed(only(fight, "has a route"))[0]
    mended = fight.change({"Ann.orders": [order, "attack"]})
    moved = [
        any(isinstance(e, events.Moved) and e.who == "Ann" for e in each.run(1).events) for each in (fight, mended)
    ]
    assert (moved, mended.warnings()) == ([False, True], [])


@pytest.mark.parametrize("name", ["Locked", "locked door", "the barred gate"])
def test_a_door_that_is_named_locked_is_said_not_to_be(name):
    inn = skirmish.load("coaching-inn").change({"map.portals.1": name})
    assert inn.change({"map.locks": typed(only(inn, "anyone can open it"))[0]["locks"]}).warnings() == []


def test_someone_walled_off_by_a_portal_that_was_made_a_wall_is_told_of_it():
    inn = skirmish.load("coaching-inn")
    sealed = inn.change({f"map.portals.{number}": "wall" for number in range(1, 9)})
    assert "write `door` for any of `map.portals`" in " ".join(warning.remedy for warning in sealed.warnings())


@pytest.mark.parametrize(
    ("person", "remedy"),
    [
        ("at: K5", "That square is off the map"),
        ("at: A1, weapons: [sten]", "add your own under `weapons`"),
        ("at: A1, armour: [chain mail]", "add your own under `armour`"),
    ],
)
def test_a_square_or_kit_that_is_not_there_has_a_remedy_of_its_own(person, remedy):
    with pytest.raises(skirmish.BadInput, match=remedy):
        yard(Ann=person).run(1)


def test_an_ambush_with_nothing_to_hide_it_is_warned_of():
    fight = built(Ann="doctrine: ambush")
    assert typed(only(fight, "nothing hides them"))[0] == {"hidden": True}
    for mended in ({"Ann.hidden": True}, {"surprise": {"by": "red"}}, {"Ann.doctrine": "hold"}):
        assert not [each for each in fight.change(mended).warnings() if "nothing hides" in each.cause]
