import pytest
from forced_dice import refusal, scenario

from skirmish.errors import BadInput
from skirmish.prepare import prepare
from skirmish.prepare.warnings import warnings
from skirmish.scenario.document import parse_document

ERRORS = [
    ({"rules": "surprise: {spotting_range: 0}"}, "spotting_range: 0 is out of range. It must be above 0"),
    ({"rules": "surprise: {spotting_range: far}"}, "spotting_range: 'far' is not a distance"),
    ({"rules": "surprise: {spotting_again: 0}"}, "spotting_again: 0 is out of range. It must be from 1 to 100"),
    ({"rules": "surprise: {observation: scoutng}"}, "'scoutng' is not one of the choices. Did you mean 'scouting'?"),
    ({"rules": "surprise: {cautious_pace: 150}"}, "cautious_pace: 150 is out of range. It must be from 0 to 100"),
    ({"rules": "surprise: {cautious_pace: slow}"}, "cautious_pace: 'slow' is not a percentage"),
    ({"rules": "morale: {winning: lots}"}, "winning: 'lots' is not a whole number"),
    ({"Ann": "at: wets"}, "no place called 'wets'. Did you mean 'west'?"),
    ({"Ann": "at: null"}, "'Ann' has nowhere to start"),
    ({"Ann": "weapons: [rifel]"}, "no weapon called 'rifel'. Did you mean 'rifle'?"),
    ({"Ann": "weapons: [fall]"}, "no weapon called 'fall'"),
    ({"Ann": "armour: [helmit]"}, "Did you mean 'helmet'?"),
    ({"Ann": "ammunition: {gnu: 3}"}, "no weapon called 'gnu'"),
    ({"Ann": "exit: door"}, "no place called 'door'"),
    ({"Ann": "doctrine: asault"}, "Did you mean 'assault'?"),
    ({"Ann": "orders: [move]"}, "does not say where to move"),
    ({"Ann": "orders: [{attack: Bobb}]"}, "Did you mean 'Bob'?"),
    ({"Ann": "orders: [{pick_up: cake}]"}, "no item or weapon called 'cake'"),
    ({"Ann": "orders: [{open: hatch}]"}, "no door called 'hatch'"),
    ({"Ann": "orders: [{watch: east}]"}, "`watch` cannot take 'east'"),
    ({"Ann": "orders: [{hold: , if: {suppressed: eats}}]"}, "Did you mean 'east'?"),
    ({"Ann": "team: {one_of: [a, b]}"}, "A team cannot be left to chance"),
    ({"Ann": "arrives: in_cover"}, "`in_cover` is a test of one person, for orders only"),
    ({"Ann": "arrives: wounded"}, "does not say whom it is about"),
    ({"red": "allies: [blue]"}, "Nobody has an enemy to fight"),
    ({"red": "allies: [crowd]", "Hal": ""}, "Neutral bystanders have no allies"),
    ({"red": "joins: {side: blue, when: fighting}"}, "Only bystanders can join in"),
    ({"surprise": "by: crowd", "Hal": ""}, "'crowd' is neutral"),
    ({"surprise": "by: red, dm: {bleu: 1}"}, "Did you mean 'blue'?"),
    ({"end": "objectives: [{side: red, protect: Zed}]"}, "no person, group, team or side called 'Zed'"),
    ({"map": "mines: [{at: east, weapon: rifle}]"}, "'rifle' does not explode"),
    ({"weapons": "bomb: {attack: melee, harm: fragment, rating: 1, blast: 3}"}, "blast or smoke is thrown"),
    ({"history": "winner: mauve"}, "no side called 'mauve'"),
]


@pytest.mark.parametrize(("parts", "message"), ERRORS, ids=[message for _, message in ERRORS])
def test_a_scenario_that_cannot_be_played_says_why(parts, message):
    assert message in refusal(**parts)


def test_a_misspelt_ally_is_one_error_and_causes_no_other():
    assert len(refusal(blue="allies: [mauve]").splitlines()) == 1


def test_doctrines_that_set_each_other_off_are_an_error_naming_the_person_and_the_order():
    message = refusal(Ann="doctrine: a", doctrines="a: [{doctrine: b, if: wounded}], b: [{doctrine: a}]")
    assert "The orders of 'Ann' go round in a loop, from 'a' to 'b' to 'a'" in message
    assert "`doctrine: a`" in message


def test_doctrines_that_multiply_are_refused_before_they_are_written_out():
    doctrines = ", ".join(f"d{n}: [{{doctrine: d{n + 1}}}, {{doctrine: d{n + 1}}}]" for n in range(40))
    assert "more than 500 orders" in refusal(Ann="doctrine: d0", doctrines=f"{doctrines}, d40: [attack]")


def test_every_error_is_reported_at_once_with_its_line():
    text = """sides:
      red:
        members:
          Ann: {weapons: [rifel]}
          Cal:
            orders:
              - attack
              - {move: nowhere}
      blue: {members: {Bob: {doctrine: dither}}}
    """
    with pytest.raises(BadInput) as raised:
        prepare(parse_document(text, "fight.yaml"))
    assert [(each.file, each.line) for each in raised.value.problems] == [("fight.yaml", line) for line in (4, 8, 9)]


WARNINGS = [
    ({"Ann": "readiness: 0"}, "'Ann' has Readiness 0 and nobody to give them orders"),
    ({"Ann": "readiness: 0, skills: {esprit_de_corps: 1}"}, "'Ann' has Readiness 0"),
    ({"Ann": "skills: {firearm: 1}"}, "Did you mean 'firearms'?"),
    ({"Ann": "orders: [give_orders]", "Cal": ""}, "cannot give orders without Leadership"),
    ({"Ann": "orders: [hold, attack]"}, "will never follow the orders after it"),
    ({"Ann": "orders: [{move: east}]", "map": "paths: []"}, "'Ann' has no way to get to 'east'"),
    ({"Ann": "exit: east", "map": "paths: []"}, "'Ann' has no way to get to 'east'"),
    ({"positions": "isle: [9, 9]", "map": "paths: [[west, east]]"}, "Nobody can reach 'isle'"),
    ({"map": "paths: [], lines: []"}, "'red' can never meet an enemy"),
    ({"Cal": "arrives: 9", "end": "rounds: 8"}, "'Cal' arrives after the last round"),
    ({"Cal": "arrives: {down: Dee}", "Dee": "arrives: {down: Cal}"}, "'Cal' can never arrive"),
    ({"red": "readiness: 3"}, "so the side's changes nothing"),
    ({"Ann": "ammunition: {rifle: 3}"}, "ammunition for 'rifle', and does not carry one"),
    ({"Ann": "orders: [{attack: , with: rifle}]"}, "has no 'rifle', and there is none to pick up"),
    ({"end": "rounds: 5, objectives: [{side: red, hold: west, until: 6}]"}, "is judged after the last round"),
]


@pytest.mark.parametrize(("parts", "message"), WARNINGS, ids=[message for _, message in WARNINGS])
def test_a_likely_slip_gets_a_warning(parts, message):
    assert message in "\n".join(map(str, warnings(prepare(scenario(**parts)))))


@pytest.mark.parametrize(
    "parts",
    [
        {},
        {"Ann": "readiness: 0, orders: [hold]"},
        {"Ann": "readiness: 0", "Cal": "skills: {leadership: 1}"},
        {"Ann": "readiness: 0, count: 2, skills: {esprit_de_corps: 1}"},
        {"Ann": "readiness: 0", "surprise": "by: red"},
        {"Hal": "readiness: 0"},
        {"Ann": "skills: {archery: 1}, orders: [{hold: , if: wounded}, attack]"},
        {"Ann": "weapons: [], orders: [{attack: , with: rifle}]", "Bob": "weapons: [rifle]"},
        {"map": "paths: []"},
        {"Cal": "arrives: {down: Dee}", "Dee": "arrives: {down: Bob}"},
    ],
    ids=str,
)
def test_what_may_well_be_meant_gets_none(parts):
    assert warnings(prepare(scenario(**parts))) == []
