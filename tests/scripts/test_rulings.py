import pytest
from forced_dice import MISS, RED_FIRST, objection, replay

from skirmish import events as ev

SHOOT = "who: Ann, attack: Bob, "


def test_a_dm_counts_for_one_throw_and_is_marked_in_the_log():
    fight = replay(RED_FIRST, SHOOT + f"{MISS}, dm: 2, note: from behind", "who: Ann, watch: enemy")
    assert (fight.dms(), fight.dms(ev.Watched)) == ({"referee": 2}, {})
    assert (fight.one(ev.Ruled).who, fight.one(ev.Ruled).ruling) == ("Ann", "from behind; DM +2")


@pytest.mark.parametrize("name", ["wound", "Cover", "hung over", "hung_over", "firearms", "range"])
def test_any_modifier_can_be_waived_for_one_throw_and_stays_in_the_log(name):
    ann = "wounds: head, conditions: {hung_over: -1}, skills: {firearms: -1}, weapons: [pistol]"
    steps = RED_FIRST, SHOOT + f"{MISS}, waive: [{name}]", "round: 2", SHOOT + MISS
    first, second = replay(*steps, Ann=ann, positions="east: {at: [20, 0], cover: 1}").all(ev.Attacked)
    (waived,) = (each for each in first.throw.modifiers if each.waived)
    assert (first.throw.dm, second.throw.dm) == (-6 - waived.value, -6)


def test_a_ruling_on_a_move_does_not_touch_the_watcher_who_fires():
    steps = (
        RED_FIRST,
        "who: Ann, overwatch: everywhere",
        f"who: Bob, attack: Ann, {MISS}, dm: 3, throws: {{Ann: {{attack: [1, 1]}}}}",
    )
    fight = replay(*steps)
    assert (fight.dms(who="Ann"), fight.dms(who="Bob")) == ({}, {"referee": 3})


def test_an_extra_action_ignores_readiness_and_kind_but_not_reach():
    extra = SHOOT + f"{MISS}, extra_action: true"
    fight = replay(RED_FIRST, extra, SHOOT + MISS, extra, Ann="readiness: 1")
    assert (fight.actions, [each.ruling for each in fight.all(ev.Ruled)]) == (3, ["an extra action"] * 2)
    assert "no line of fire" in objection(RED_FIRST, extra, map="lines: []")


def test_a_chosen_wound_takes_the_place_of_the_chart():
    fight = replay(
        RED_FIRST, SHOOT + "dice: [6, 6], wound: {location: left leg, effect: KIA}", Bob="armour: {limbs: 3}"
    )
    hit = fight.one(ev.Hit)
    assert (hit.dice, hit.location, hit.effect, fight.outcome) == ((), "left leg", "KIA", "red")
    assert fight.one(ev.Ruled).ruling == "any wound is KIA in the left leg"


@pytest.mark.parametrize(
    ("step", "why"),
    [
        (
            SHOOT + f"{MISS}, waive: [wuond]",
            "it waives 'wuond', and the throw has no such modifier. Its modifiers are: wound.",
        ),
        (SHOOT + f"{MISS}, waive: [cover]", "it waives 'cover'"),
        ("who: Ann, suppress: east, dm: 2", "with `dm`, and none is made"),
        ("who: Ann, toward: east, waive: [wound]", "with `waive`, and none is made"),
        (SHOOT + f"{MISS}, wound: {{location: head, effect: KIA}}", "it chooses a wound, and nobody is hit"),
    ],
)
def test_a_ruling_that_changes_nothing_does_not_pass_silently(step, why):
    assert why in objection(RED_FIRST, step, Ann="wounds: head")


def test_a_groups_waiver_need_apply_to_only_one_of_them():
    fight = replay(RED_FIRST, "who: red, watch: enemy, waive: [wound]", Cal="wounds: head")
    assert [each.throw.dm for each in fight.all(ev.Watched)] == [0, 0]


def test_a_fall_can_be_ruled_out_of_turn():
    fight = replay(RED_FIRST, "who: Ann, watch: enemy", "who: Bob, fall: 3, dice: [1, 1], wound: [3, 1]", SHOOT + MISS)
    assert (fight.people["Bob"].status, fight.actors()) == ("WIA", ["Ann", "Ann"])


def test_a_note_on_a_round_is_logged():
    assert replay(f"{RED_FIRST}, note: it starts to rain").one(ev.Ruled).ruling == "it starts to rain"
