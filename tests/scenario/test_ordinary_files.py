"""Files as editors save them and as web pages paste them."""

import pytest

from skirmish.scenario import catalogue
from skirmish.scenario.resolve import resolve

CLEAN = """\
title: "Br\u00e9court: the guns"
sides:
  rouge:
    members:
      Zo\u00eb O\u2019Neil:
        conditions: {drunk: -3}
        orders:
          - move: ditch
            if: under_fire
          - attack
"""
SAVED = {
    "a byte-order mark": CLEAN.encode("utf-8-sig"),
    "UTF-16": CLEAN.encode("utf-16"),
    "UTF-16 with no mark": CLEAN.encode("utf-16-be"),
    "UTF-32": CLEAN.encode("utf-32"),
    "Windows Western": CLEAN.encode("cp1252"),
    "Windows line ends": CLEAN.replace("\n", "\r\n") + "\x1a",
    "old Mac line ends": CLEAN.replace("\n", "\r"),
    "tabs": CLEAN.replace("  ", "\t"),
    "tabs after colons": CLEAN.replace("conditions: ", "conditions:\t").replace("- attack", "-\tattack"),
    "no-break spaces": CLEAN.replace(" ", "\xa0"),
    "zero-width spaces": CLEAN.replace("sides", "\u200bsides"),
    "dashes": CLEAN.replace("-", "\u2013"),
    "curly quotes": CLEAN.replace('"B', "\u201cB").replace('s"', "s\u201d"),
    "accents apart": CLEAN.replace("\u00eb", "e\u0308"),
    "capitals": CLEAN.replace("members", "MEMBERS").replace("under_fire", "Under Fire"),
    "a Markdown fence": f"```yaml\n{CLEAN}```\n",
    "document marks": f"---\n{CLEAN}---\n",
}


@pytest.mark.parametrize("way", SAVED)
def test_an_ordinary_file_gives_the_same_scenario(files, way):
    assert resolve(files({"b\u00e2timent.yaml": SAVED[way]})) == resolve(files({"clean.yaml": CLEAN}))


def test_tabs_whose_width_matters_are_refused(problems):
    assert "line 4: Tabs and spaces" in problems("sides:\n  red:\n    members:\n\tblue:\n")[0]


def test_one_stray_tab_is_read_at_the_only_width_that_fits(spec):
    read = spec("sides:\n  red:\n    members:\n      Ann:\n        at: a\n\tteam: b\n        exit: c")
    assert read.sides["red"].members["Ann"].team == "b"


def test_prose_keeps_its_own_dashes_and_quotes(spec):
    read = spec("title: He said, \u201cgo\u201d\ndescription: |\n  \u2013 \u201cNo\u201d\nsides: {a: {members: b}}")
    assert (read.title, read.description) == ("He said, \u201cgo\u201d", "\u2013 \u201cNo\u201d\n")


def test_yaml_does_not_retype_names(spec):
    read = spec("""
        map: {positions: {1:30: {at: [0, 0]}, 010: {at: [5, 0]}}}
        sides: {on: {members: {No: {at: 010}, 1e3: {at: 1:30}}}}
    """)
    assert list(read.map.positions) == ["1:30", "010"]
    assert {name: member.at for name, member in read.sides["on"].members.items()} == {"No": "010", "1e3": "1:30"}


def test_a_duplicate_key_is_an_error_with_both_lines(problems):
    (problem,) = problems("sides:\n  red:\n    members:\n      guard:\n      cook:\n      guard:\n")
    assert "'guard' is given twice, on lines 4 and 6" in problem


def test_a_key_spelt_twice_is_an_error_with_both_lines(problems):
    (problem,) = problems("sides:\n  red:\n    members: a\n    armour: helmet\n    Armor: helmet\n")
    assert "'armour' is given twice, on lines 4 and 5" in problem


def test_merge_keys_still_load(spec):
    side = spec("sides: {red: {members: {a: &a {readiness: 2, team: x}, b: {<<: *a, team: y}}}}").sides["red"]
    assert (side.members["b"].readiness, side.members["b"].team) == (2, "y")


def test_a_decimal_comma_in_braces_is_one_number(spec):
    read = spec("title: \u00e9\u00e9\nrules: {movement: {metres: 7,5 m, waypoints: 2,5}}\nsides: {a: {members: b}}")
    assert (read.rules.movement.metres, read.rules.movement.waypoints) == (7.5, 2.5)


def test_a_pair_needs_no_space(spec):
    read = spec("""
        map: {positions: {a: {at: [0,5]}}}
        sides: {a: {members: b}}
        script: [{who: b, attack: c, dice: [6,4, 3,2]}]
    """)
    assert (read.map.positions["a"].at, read.script[0].dice) == ((0, 5), (6, 4, 3, 2))


@pytest.mark.parametrize("at", ["[2,5, 3]", "[2,5,3]", "[{one_of: [2,5, 3,5]}, 0]"])
def test_a_decimal_comma_in_a_list_is_never_two_numbers(problems, at):
    assert "with a point" in problems(f"map: {{positions: {{a: {{at: {at}}}}}}}\nsides: {{a: {{members: b}}}}")[0]


def test_a_comment_may_still_start_with_a_digit_after_a_number_or_a_gap(spec):
    read = spec("title: Raid  #2 of 3\nend: 5 #10 was too long\nsides: {a: {members: ['Guard #1']}}")
    assert (read.title, read.end.rounds, list(read.sides["a"].members)) == ("Raid", 5, ["Guard #1"])


def test_none_is_an_empty_list_that_replaces_the_sides_own(spec):
    side = "sides: {a: {weapons: rifle, armour: helmet, members: {b: {%s}}}}"
    assert spec(side % "weapons: None, armor: none, wounds: none") == spec(side % "weapons: [], armour: [], wounds: []")


def test_a_scenarios_own_weapon_replaces_the_catalogues_in_any_spelling(document):
    own = document("weapons: {Sawed-Off Shotgun: {attack: fire, harm: blunt, rating: 1}}\nsides: {a: {members: b}}")
    found = catalogue.weapons(resolve(own.changed({"sawn-off shotgun.dm": 3})).spec)
    assert found["sawn-off shotgun"] == found["Sawed-Off Shotgun"]
    assert (found["sawn-off shotgun"].harm, found["sawn-off shotgun"].dm) == ("blunt", 3)


def test_a_name_from_another_file_is_the_same_in_any_case_but_a_symbol_is_not(files):
    document = files({
        "fight.yaml": "include: old.yaml\nsides: {RED: {members: {ann: {at: loft}}}}\nmap: {legend: {a: attic}}",
        "old.yaml": "sides: {red: {members: {Ann: {readiness: 3}}}}\nmap: {legend: {A: arch}}",
    })  # fmt: skip
    assert document.data["sides"] == {"red": {"members": {"Ann": {"readiness": "3", "at": "loft"}}}}
    assert list(document.data["map"]["legend"]) == ["A", "a"]
