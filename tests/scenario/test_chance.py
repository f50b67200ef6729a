import icepool
import pytest

from skirmish.scenario.resolve import resolve


def draws(document, keys, top=""):
    (edition,) = resolve(document(f"{top}\nsides: {{red: {{members: {{Ann: {{{keys}}}, Bob: }}}}}}")).editions
    assert list(edition.draws) == ["Ann"]
    assert edition.spec.sides["red"].members["Ann"] == edition.draws["Ann"][0].member
    return edition.draws["Ann"]


def test_dice_have_their_exact_weights(document):
    weights = {draw.member.ammunition: draw.weight for draw in draws(document, "ammunition: 3D6+1")}
    assert weights == dict((3 @ icepool.d6 + 1).items())


def test_choices_within_choices_multiply(document):
    found = draws(document, "count: 1d6, readiness: {one_of: [0, 1d2], weights: [1, 3]}, team: {one_of: [a, b]}")
    assert [(draw.weight, draw.member.readiness, draw.member.team) for draw in found] == [
        (2, 0, "a"), (2, 0, "b"), (3, 1, "a"), (3, 1, "b"), (3, 2, "a"), (3, 2, "b"),
    ]  # fmt: skip
    assert {draw.member.count for draw in found} == {"1d6"}
    assert found[-1].drawn == {"sides.red.members.Ann.readiness": "2", "sides.red.members.Ann.team": "b"}


def test_chance_reaches_into_short_forms(document):
    found = draws(document, "arrives: 1d2, orders: {move: {one_of: [cover, barn]}}")
    assert [(draw.member.arrives.round, draw.member.orders[0].verb) for draw in found] == [
        (1, "take_cover"), (1, "move"), (2, "take_cover"), (2, "move"),
    ]  # fmt: skip


def test_a_template_can_be_drawn(document):
    found = draws(document, "like: {one_of: [raw, old]}", "templates: {raw: {readiness: 0}, old: {readiness: 3}}")
    assert [(*draw.drawn.values(), draw.member.readiness) for draw in found] == [("raw", 0), ("old", 3)]


def test_a_side_draws_together_once_a_fight(document):
    editions = resolve(document("sides: {red: {readiness: 1d2, members: [a, b]}}")).editions
    assert [[member.readiness for member in each.spec.sides["red"].members.values()] for each in editions] == [
        [1, 1], [2, 2],
    ]  # fmt: skip
    assert [edition.draws for edition in editions] == [{}, {}]


def test_dice_take_units(document):
    editions = resolve(document("rules: {fire: {reach: 1d2 yd}}\nsides: {red: {members: a}}")).editions
    assert [edition.spec.rules.fire.reach for edition in editions] == [0.9144, 1.8288]


def test_a_chart_or_a_name_is_not_dice(document):
    (edition,) = resolve(document("rules: {wounds: {chart: d100}}\nsides: {red: {members: {a: {at: D4}}}}")).editions
    assert (edition.spec.sides["red"].members["a"].at, edition.draws) == ("D4", {})


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("sides: {red: {members: {a: {readiness: 1d4}}}}", "4 is out of range"),
        ("sides: {red: {members: {a: {count: {one_of: [1, 2]}}}}}", "Write dice"),
        ("sides: {red: {members: {one_of: [a, b]}}}", "same sides and members"),
        ("sides: {red: {members: {a: {team: {one_of: [a, b], weights: [1]}}}}}", "list of 2 numbers"),
        ("title: {one_of: [a, b]}\nsides: {red: {members: a}}", "cannot be left to chance"),
    ],
)
def test_every_way_that_chance_can_fall_must_be_sound(problems, text, cause):
    (problem,) = problems(text)
    assert cause in problem
