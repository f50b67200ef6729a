from typing import get_args

import pytest
from command_line import skirmish
from orders.drill import SQUARE, deeds, drill, log, stops, times_fired

from skirmish import BadInput, events
from skirmish.scenario.model.orders import Verb

DOOR = 'map: {grid: "A.#...\\n..D..X\\n..#...", legend: {A: yard, X: gate, D: {terrain: %s, name: hatch}}}'
GRADED = "rules.surprise.system: graded"
SLOWED = "surprise: {by: red}, Xan.graded: {agility: 9, stealth: 9}"

# The order, what else it needs, the event that shows it, and what that event must say.
VERBS = {
    "attack": ("attack", "", events.Attacked, {"target": "Xan", "weapon": "blanks"}),
    "suppress": ("{suppress: gate}", "", events.FiredOn, {"target_at": "gate"}),
    "throw": ("{throw: gate}", "Ann.weapons: [grenade]", events.Threw, {"target_at": "gate"}),
    "call_fire": (
        "{call fire: gate}",
        "Ann.weapons: [mortar], mortar.scatter: 0, mortar.blast: 1",
        events.CalledFire,
        {"target_at": "gate"},
    ),
    "sneak": ("sneak", "Xan.asleep: true", events.Moved, {"toward": "gate"}),
    "carry": ("{carry: Bob}", "Bob.captive: true", events.Lifted, {"load": "Bob"}),
    "free": ("free", "Bob.captive: true", events.Freed, {"prisoner": "Bob"}),
    "overwatch": ("{overwatch: gate}", "", events.OverwatchSet, {"place": "gate"}),
    "move": ("{move: store}", "", events.Moved, {"toward": "store"}),
    "advance": ("advance", "Ann.weapons: [rifle], Xan.weapons: [rifle]", events.Moved, {"toward": "wall"}),
    "charge": ("charge", "Ann.weapons: [rifle]", events.Moved, {"toward": "gate"}),
    "take_cover": ("take cover", "", events.Moved, {"toward": "wall"}),
    "evade": (
        "evade",
        "Xan.weapons: [grenade], Xan.skills.throwing: 9, Xan.orders: [{throw: yard}], grenade.fuse: 2",
        events.Moved,
        {"toward": "wall"},
    ),
    "make_way": (
        "make way",
        'map: {grid: "...#.\\nB.AX.\\n...#.", legend: {A: yard, B: store, X: gate}}, Ann.weapons: [club], '
        "Ann.wounds: [torso], Bob.at: store, Bob.weapons: [club], Bob.orders: [advance], Xan.orders: [attack]",
        events.Moved,
        {"order": "make way"},
    ),
    "pull_back": (
        "pull back",
        "Ann.wounds: [torso], Xan.weapons: [rifle], Xan.skills.firearms: -9, Xan.orders: [attack]",
        events.Moved,
        {"order": "pull back, to see to their wounds"},
    ),
    "withdraw": ("{withdraw: yard}", "", events.Left, {"how": "withdrew"}),
    "watch": ("watch", "Xan.hidden: true, Ann.skills.observation: 9", events.Watched, {"found": ("Xan",)}),
    "search": ("search", "Ann.at: store", events.Searched, {"found": ("map case",)}),
    "pick_up": ("{pick up: club}", "Ann.at: store", events.PickedUp, {"item": "club"}),
    "reload": ("reload, attack", "", events.Reloaded, {"weapon": "blanks"}),
    "treat": ("treat", "Bob.wounds: [torso]", events.GaveFirstAid, {"patient": "Bob"}),
    "open": ("{open: hatch}", DOOR % "door" + ", Ann.at: B2", events.UsedDoor, {"door": "hatch", "open": True}),
    "close": ("{close: hatch}", DOOR % "open door" + ", Ann.at: B2", events.UsedDoor, {"open": False}),
    "give_orders": ("give orders", "Ann.skills.leadership: 1", events.GaveOrders, {"to": ("Bob",)}),
    "boost": ("boost", f"{GRADED}, Ann.skills.tactics: 1", events.Boosted, {"free": False}),
    "recover": ("recover", f"{GRADED}, {SLOWED}", events.Recovered, {}),
    "delay": ("delay", "", events.Delayed, {}),
    "surrender": ("surrender", "", events.Left, {"how": "surrendered"}),
    "doctrine": ("{doctrine: brawl}", "", events.Moved, {"order": "brawl: charge, to get at the enemy"}),
}


def test_every_verb_has_a_test():
    assert {*VERBS, "hold"} == set(get_args(Verb))


@pytest.mark.parametrize("verb", VERBS)
def test_a_verb_shows_in_the_log_and_fires_as_often_in_a_batch(verb):
    orders, setting, kind, expected = VERBS[verb]
    prepared = drill(f"Ann.orders: [{orders}], {setting}")
    fight = log(prepared)
    first = deeds(fight, kind=kind)[0]
    assert {key: getattr(getattr(first, key), "name", getattr(first, key)) for key in expected} == expected
    text = "brawl" if verb == "doctrine" else verb.replace("_", " ")
    told = [each for each in deeds(fight, kind=events.Action | events.Delayed) if each.order.startswith(text)]
    assert first in told
    assert times_fired(prepared)[0] == len(told)


def test_hold_ends_the_turn_before_the_orders_below_it():
    prepared = drill("Ann.orders: [{hold: , until: round 3}, attack]")
    fight = log(prepared)
    assert deeds(fight)[0].round == 3
    assert deeds(fight, kind=events.Idled)[0].reason == "order: hold until round 3"
    assert times_fired(prepared)[0] == 2


@pytest.mark.parametrize(
    ("choice", "target"), [("best", "Zed"), ("nearest", "Xan"), ("leader", "Yul"), ("gunner", "Wes"), ("Yul", "Yul")]
)
def test_an_attack_goes_for_the_target_that_its_order_prefers(choice, target):
    positions = "{yard: [0, 0], gate: {at: [9, 0], cover: 1}, far: {at: [20, 0], cover: 1}, open: [30, 0]}"
    others = "Yul: {at: far, leader: true}, Wes: {at: far, weapons: [rattle]}, Zed: {at: open}"
    fight = log(
        drill(f"map: {{positions: {positions}}}, red.members: {{Xan: {{}}, {others}}}, Ann.orders: [attack: {choice}]")
    )
    assert {attack.target for attack in deeds(fight)} == {target}


def test_needs_passes_over_a_poor_shot():
    cover = "gate.cover: 2, Ann.weapons: [rifle], Ann.orders: [{attack: , needs: %d}]"
    assert not deeds(log(drill(cover % 11)))
    assert deeds(log(drill(cover % 12)))


def test_with_draws_the_weapon_first():
    first, second, *_ = deeds(log(drill("Ann.weapons: [blanks, rattle], Ann.orders: [{attack: , with: rattle}]")))
    assert (type(first), second.weapon) == (events.ChangedWeapon, "rattle")


def test_a_route_is_walked_once_unless_it_loops():
    route = "Ann.readiness: 1, Ann.orders: [{move: [store, yard], loop: %s}]"
    assert stops(log(drill(route % "false"))) == ["store", "yard"]
    assert stops(log(drill(route % "true"))) == ["store", "yard"] * 3


def test_explain_names_the_order_behind_each_action(empty_folder):
    orders = "readiness: 2, orders: [{suppress: gate, once: round 2}], doctrine: hold,"
    (empty_folder / "drill.yaml").write_text(SQUARE.replace("readiness: 2,", orders).replace("[blanks]", "[rattle]"))
    plain, explained = (
        skirmish("run", "drill.yaml", "--seed", 1, "--no-logs", *more).out for more in ([], ["--explain"])
    )
    for order in ("suppress gate once round 2", "hold: attack dangerous"):
        assert order in explained
        assert order not in plain


def test_a_batch_lists_the_orders_that_never_fired(empty_folder):
    orders = "readiness: 2, orders: [{surrender: , if: wounded}, {suppress: gate}],"
    (empty_folder / "drill.yaml").write_text(SQUARE.replace("readiness: 2,", orders))
    told = skirmish("batch", "drill.yaml", "--runs", 5, "--seed", 1, "--workers", 1).out
    assert "surrender if wounded" in told
    assert "suppress gate" not in told


@pytest.mark.parametrize(("esprit", "needed"), [(0, True), (1, False)])
def test_a_last_action_goes_on_orders_only_for_someone_who_would_have_no_action_without(esprit, needed):
    leader = "Ann.readiness: 1, Ann.skills.leadership: 1, Ann.orders: [{give orders: as needed}]"
    comrades = f"Bob.count: 2, Bob.readiness: 0, Bob.skills.esprit de corps: {esprit}"
    fight = log(drill(f"{leader}, {comrades}"))
    assert bool(deeds(fight, kind=events.GaveOrders)) == needed


def test_one_doctrine_means_each_followers_own_side():
    doctrine = "doctrines: {quit: [{surrender: , if: {losses: 1}}]}\n"
    followers = "Ann.orders: [], Ann.doctrine: quit, Xan.orders: [], Xan.doctrine: quit"
    fight = log(drill(f"{followers}, Bob.orders: [surrender]", SQUARE + doctrine))
    assert [event.who for event in fight if isinstance(event, events.Left)] == ["Bob", "Ann"]


def test_a_misspelt_doctrine_is_reported_for_everyone_who_has_it():
    with pytest.raises(BadInput) as refusal:
        drill("Ann.orders: [], Ann.doctrine: asault, Xan.orders: [], Xan.doctrine: asault")
    assert len(refusal.value.problems) == 2
