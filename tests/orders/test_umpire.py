"""The umpire calls each folly, and lets pass the sensible thing that is most like it."""

from dataclasses import replace

import pytest
from orders.drill import drill, log

from benchmarks.sense import targets
from benchmarks.sense.umpire import KINDS, faults_in_log, habits
from skirmish import events

FIELD = 'map: {grid: "' + "\\n".join(["." * 12] * 5) + '"}, blue.at: "B2:B4", red.at: K3'
MINED = FIELD + ', map.mines: [{at: "E2:G4"}]'
GANG = "Ann.team: gang, Bob.team: gang, sides.blue.members.Cy: {team: gang}"
YUL = "sides.red.members.Yul: {readiness: 2}"
CROWD = "sides.blue.members.Cy: {count: 2}"
DOGGED = "Ann.doctrine: default, Ann.orders: [attack, hold], end.rounds: 20"


def called(prepared, fight):
    return {kind for kind, who, _ in faults_in_log(prepared, fight) if who in ("Ann", "blue")}


# Each has the orders that are stupid, and then a change that makes them less so.
ORDERED = {
    "stalls": ("Ann.doctrine: default", "Ann.doctrine: hold"),
    "keeps up hopeless fire": (DOGGED + ", Xan.orders: [{hold: , until: round 20}]", "Ann.doctrine: hold"),
    "paces": ("Ann.orders: [{move: [store, yard], loop: true}]", "Ann.orders: [{move: [store, yard]}]"),
    "walks past an enemy": (
        FIELD + ", Ann.at: A2, red.at: C3, Ann.orders: [{move: L2}]",
        "red.at: C5",
    ),
    "ignores an enemy at arm's length": ("Xan.at: yard", "Ann.orders: [{move: store}]"),
    "stands in the open beside cover": (
        "wall.at: [5, 5], Ann.doctrine: hold, Xan.orders: [{attack: Ann, until: round 6}]",
        "wall.cover: 0",
    ),
    "jams": (
        FIELD + ", red.at: E3, Ann.doctrine: brawl, Ann.orders: [{hold: , until: round 6}]",
        "red.at: L3",
    ),
    "sits out the fight": (
        "Ann.doctrine: default, Xan.orders: [{attack: Bob}, {hold: , until: round 12}], end.rounds: 12",
        "Ann.doctrine: hold",
    ),
    "leads from far away": (
        GANG + ", blue.doctrine: default, Ann.leader: true, Xan.at: store, "
        "Ann.orders: [{move: lane}, {hold: , until: round 9}]",
        "Ann.leader: false",
    ),
    "goes in alone": (
        f"{GANG}, {YUL}, blue.doctrine: default, red.at: lane, "
        "map.lines: [[gate, lane]], lane.at: [42, 0], Ann.orders: [{move: gate to lane 1/3}, hold]",
        "blue.orders: [{move: gate}, hold], Bob.readiness: 2, Cy.readiness: 2",
    ),
}


@pytest.mark.parametrize("kind", ORDERED)
def test_stupid_orders_are_called(kind):
    stupid, mended = ORDERED[kind]
    for setting, expected in ((stupid, True), (f"{stupid}, {mended}", False)):
        prepared = drill(setting)
        assert (kind in called(prepared, log(prepared))) == expected


def at(name):
    return events.Spot(name, name, 0, 0)


def throw(needs):
    return events.Throw((1, 1), 6, (), 12 - needs, 10)


def attack(weapon, needs=10, how="fire", target="Xan"):
    return events.Attacked("Ann", target, weapon, how, at("yard"), at("gate"), throw(needs), False, False, False)


def move(*spots, toward=None):
    return events.Moved("Ann", [at(each) for each in spots], at(toward or spots[-1]))


def breaks(who):
    return events.MoraleTested(who, "losses", throw(10), False)


def blast(square):
    return [move("B3", square, toward="J3"), events.Exploded("mine", "Ann", at(square), 1, True)]


def rounds(count, *happenings, xan=3):
    ready = [events.Readied(who, readiness, (), 0, ()) for who, readiness in (("Ann", 2), ("Xan", xan))]
    return [events.RoundBegan(False), *ready, *happenings] * count + [events.RoundBegan(False)]


PRESSING = "Ann.doctrine: default, Ann.weapons: [rifle], rifle.magazine: 30"
SHOT_AT = replace(attack("blanks", target="Ann"), who="Xan")
HURT = f"{PRESSING}, Ann.wounds: [torso]"
IDLE, AID = events.Idled("Ann", ""), events.GaveFirstAid("Ann", "Ann", throw(10), False)
AT_BOB, ORDERS = replace(SHOT_AT, target="Bob"), events.GaveOrders("Ann", ("Bob",))
GRENADE = events.Threw("Xan", "grenade", at("K3"), at("B3"), at("B3"), throw(7))
BANG = events.Exploded("grenade", "Xan", at("B3"), 10, False)
THERE = move("yard", "wall")
SWAP = [events.ChangedWeapon("Ann", "knife"), events.ChangedWeapon("Ann", "rifle")]

# For what the rules or tactics may never allow: a setting, a stupid log, and a sensible one.
WRITTEN = {
    "settles for long shots": (PRESSING, rounds(15, attack("rifle", 12)), rounds(15, attack("rifle", 11))),
    "never closes on the pinned": (PRESSING, rounds(6, attack("rifle", 11), xan=0), rounds(6, attack("rifle", 11))),
    "passes through an enemy": (FIELD, [move("J3", "K3", "L3")], [move("J3", "K2", "L3")]),
    "treads on mine after mine": (MINED, blast("E2") + blast("E3") + blast("E4"), blast("E2") + blast("E3")),
    "punches with a loaded gun": (
        "Ann.weapons: [musket], Xan.at: yard",
        [attack("unarmed", how="brawl")],
        [attack("musket"), attack("unarmed", how="brawl")],
    ),
    "reloads in a melee": (
        "Ann.weapons: [crossbow, sword]",
        [move("yard", "gate"), events.Reloaded("Ann", "crossbow")],
        [events.Reloaded("Ann", "crossbow")],
    ),
    "uses the worse weapon": ("Ann.weapons: [pistol, rifle]", [attack("pistol", 12)] * 3, [attack("rifle")] * 3),
    "trades shots at arm's length": (
        f"{PRESSING}, {YUL}",
        [move("yard", "gate"), *rounds(3, attack("rifle"))],
        [move("yard", "gate"), *rounds(3, attack("rifle"), xan=0)],
    ),
    "keeps changing weapons": ("Ann.weapons: [rifle, knife]", SWAP * 2, [*SWAP, attack("rifle"), *SWAP]),
    "attacks the broken first": (
        f"{PRESSING}, {YUL}",
        [breaks("Xan"), attack("rifle")],
        [breaks("Xan"), breaks("Yul"), attack("rifle")],
    ),
    "takes command while broken": (
        "",
        [breaks("Ann"), events.TookCommand("Ann", "blue", "Bob")],
        [breaks("Bob"), events.TookCommand("Ann", "blue", "Bob")],
    ),
    "flees on the spot": (
        FIELD + ", Ann.at: C3",
        [breaks("Ann"), events.Left("Ann", at("C3"), "fled")],
        [breaks("Ann"), move("C3", "C2"), events.Left("Ann", at("C2"), "fled")],
    ),
    "surrenders to the weaker": (
        CROWD,
        [events.Left("Ann", at("yard"), "surrendered")],
        [*(events.WentDown(who, at("yard"), "INC") for who in ("Bob", "Cy 1", "Cy 2")),
         events.Left("Ann", at("yard"), "surrendered")],
    ),
    "takes it lying down": (HURT, rounds(3, SHOT_AT, AID), rounds(3, SHOT_AT, AID, attack("rifle", 11))),
    "waits in the open": (PRESSING, rounds(2, SHOT_AT, IDLE), rounds(2, AT_BOB, IDLE)),
    "crawls on under fire": (HURT, rounds(3, SHOT_AT, THERE), rounds(3, SHOT_AT, AID, THERE)),
    "ignores a grenade": (
        f"{FIELD}, Ann.at: B3, Xan.weapons: [grenade]",
        [*rounds(1, GRENADE, IDLE), BANG],
        [*rounds(1, GRENADE, move("B3", "F3")), BANG],
    ),
    "looks on": (f"{PRESSING}, Bob.at: store", rounds(4, AT_BOB, IDLE), rounds(4, AT_BOB, attack("rifle"))),
    "goes the long way round": (
        "",
        [AT_BOB, move("yard", "gate"), move("gate", "wall")],
        [AT_BOB, move("yard", "gate"), attack("blanks"), move("gate", "wall")],
    ),
    "neglects a wound": (HURT, rounds(4, attack("rifle")), rounds(4, attack("rifle"), AID)),
    "gives orders for a blow": (
        PRESSING,
        rounds(1, ORDERS, move("yard", "gate")),
        rounds(1, move("yard", "gate"), attack("rifle")),
    ),
    "fires to no purpose": (
        PRESSING,
        rounds(2, attack("rifle", 13)),
        rounds(2, attack("rifle", 13), events.Suppressed(("Xan",), "Ann", "shooters", at("gate"), 3)),
    ),
    "plinks with a move to spare": (PRESSING, rounds(4, attack("rifle", 12)), rounds(4, attack("rifle", 11))),
}  # fmt: skip


@pytest.mark.parametrize("kind", WRITTEN)
def test_stupid_events_are_called(kind):
    setting, stupid, sensible = WRITTEN[kind]
    prepared = drill(setting)
    muster = [event for event in log(prepared) if isinstance(event, events.Entered)]
    assert kind in called(prepared, muster + stupid)
    assert kind not in called(prepared, muster + sensible)


@pytest.mark.parametrize(("goal", "barred"), [("K3", True), ("J3", False)])
def test_leaving_by_an_exit_that_an_enemy_stands_on_is_passing_through_them(goal, barred):
    prepared = drill(FIELD)
    muster = [event for event in log(prepared) if isinstance(event, events.Entered)]
    run = events.Moved("Ann", [at("I3"), at("J3")], at(goal), order="withdraw")
    fight = [*muster, run, events.Left("Ann", at("J3"), "withdrew")]
    assert ("passes through an enemy" in called(prepared, fight)) == barred


def advance(*spots, toward=None, why="to get a shot", round=1):
    return replace(move(*spots, toward=toward), order=f"default: advance as needed, {why}", round=round)


def backs_away(*spots, round):
    return advance(*spots, why="to keep their distance", round=round)


# A log that shows the habit once, and one that does not.
HABITS = {
    "ends a turn at arm's length": ([advance("H3", "I3", "J3")], [advance("G3", "H3", "I3")]),
    "runs past an enemy": ([advance("I3", "J2", "K1")], [advance("I3", "I2", "J1", "K1")]),
    "goes back to a spot just left": (
        [advance("B2", "C2"), advance("C2", "B2", round=4)],
        [advance("B2", "C2"), advance("C2", "B2", round=5)],
    ),
    "backs away round after round": (
        [backs_away("J3", "H3", round=1), backs_away("H3", "F3", round=2)],
        [backs_away("J3", "H3", round=1), backs_away("H3", "F3", round=3)],
    ),
    "is shot at, halted in the open": ([advance("B2", "C2", toward="F2"), SHOT_AT], [advance("B2", "C2"), SHOT_AT]),
    "shoots at the broken": ([breaks("Xan"), attack("blanks")], [breaks("Xan"), breaks("Yul"), attack("blanks")]),
}


@pytest.mark.parametrize("kind", HABITS)
def test_habits_are_counted(kind):
    prepared = drill(f"{FIELD}, {YUL}, Yul.at: A5")
    muster = [event for event in log(prepared) if isinstance(event, events.Entered)]
    counts = [habits.habits_in(prepared, muster + rounds(1, *happenings))[kind] for happenings in HABITS[kind]]
    assert counts == [1, 0]


def test_every_kind_is_shown_to_fire_and_has_a_limit():
    assert sorted(KINDS) == sorted(ORDERED | WRITTEN) == sorted(targets.FOLLIES)
    assert sorted(habits.KINDS) == sorted(HABITS) == sorted(targets.HABITS)
