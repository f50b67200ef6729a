"""Grids as people type and paste them, from the scenario's text to its squares."""

import pytest
from ground.terrain_kit import field

from skirmish.errors import BadInput, Fault
from skirmish.prepare import prepare
from skirmish.scenario.document import parse_document

SIDES = "sides: {red: {members: {Ann: {at: B2}}}, blue: {members: {Bob: {at: B2}}}}\n"
RAGGED = "map:\n  grid: |\n     ###\n    #..#\n    ####\n"
OLD_SCRIPT = "script: [{round: 1}]\n"


def squares(text):
    document = parse_document(text + SIDES, "fight.yaml")
    names = prepare(document).battlefield.names
    assert prepare(parse_document(document.to_yaml())).battlefield.names == names
    return names


def heights(**keys):
    return [level["metres"] for level in field(**keys).drawing()["heights"]]


@pytest.mark.parametrize(
    "text",
    [
        RAGGED,
        RAGGED.replace("|", "|-  # the hut"),
        RAGGED.replace(" |", ""),
        RAGGED.replace("    #..#", "# the only room\n    #..#"),
        RAGGED + "   # That is the hut.\n  # ------\n#\n\n#####\n",
        RAGGED.replace("grid: |", "grid:\n   one_of:\n   - |"),
        "map:\n\tgrid: |\n\t\t ###\n\t\t#..#\n\t\t####\n",
        "format: 2\n" + OLD_SCRIPT + RAGGED,
    ],
)
def test_no_row_is_lost_when_the_first_is_indented_further(text):
    assert squares(text) == ["A1", "B2", "C2"]


def test_a_row_that_begins_with_wall_and_a_word_is_not_a_comment():
    assert squares("map:\n  legend: {a: x, b: y, c: z}\n  grid: |\n     ####\n    #abc.\n")[1:] == [
        "B2",
        "C2",
        "D2",
        "E2",
    ]


@pytest.mark.parametrize(("rows", "line"), [("    ####\n    #..#\n  ####\n", 5), ("####\n#..#\n", 3)])
def test_a_row_that_is_not_indented_is_named(rows, line):
    with pytest.raises(BadInput, match=f"fight.yaml, line {line}: This looks like a row of the grid"):
        squares("map:\n  grid: |\n" + rows)


def test_the_lines_after_a_grid_keep_their_numbers():
    with pytest.raises(BadInput, match="line 6: "):
        squares(RAGGED + "  scale: wide\n")


def test_a_script_of_format_1_keeps_the_rows_that_it_was_played_on():
    assert squares(OLD_SCRIPT + "map:\n  grid: |\n     ###\n     #.#\n    #..#\n") == ["B2"]


@pytest.mark.parametrize("indent", ["  ", "\t"])
@pytest.mark.parametrize("mark", "\t,;")
@pytest.mark.parametrize("rows", [["|#|#|#", "#|||#", "#|#|#|"], ["|#|#|#", "#| |.|#", "#|#|#"]])
def test_each_cell_of_a_sheet_is_a_square(indent, mark, rows):
    grid = "".join(f"{indent * 2}{row.replace('|', mark)}\n" for row in rows)
    assert squares(f"map:\n{indent}grid: |\n{grid}") == ["A1", "B2", "C2", "D3"]


def test_empty_rows_and_columns_of_a_sheet_are_squares_except_in_format_1():
    assert squares("map:\n  grid: |\n    \t\t\n    \t.\t#\n    \t\t\n") == [
        "A1",
        "B1",
        "C1",
        "A2",
        "B2",
        "A3",
        "B3",
        "C3",
    ]
    assert field(grid="\t.\t#\n\t#\t.", format=1).names == ["A1", "B2"]


def test_a_cell_with_several_characters_is_named():
    with pytest.raises(Fault, match="B2 holds 'door'"):
        field(grid="#\t#\n#\tdoor")


def test_a_comma_in_the_legend_is_a_square():
    assert field(grid=".,.\n,..", legend={",": "wall"}).names == ["A1", "C1", "B2", "C2"]


@pytest.mark.parametrize(
    ("grid", "meaning", "metres"),
    [
        (".5.", "open", []),
        (".5.", "low wall", []),
        (".5.", "cell", []),
        (".5.", {"terrain": "trees", "height": 2}, [2]),
        (".5.", {"cover": 1}, [5]),
        ("45.", "hilltop", [4, 5]),
        ("45.", "open", [4]),
    ],
)
def test_a_digit_that_the_legend_makes_a_marker_is_level(grid, meaning, metres):
    assert heights(grid=grid, legend={"5": meaning}) == metres


def test_a_digit_is_always_a_height_in_format_1():
    assert heights(grid=".5.", legend={"5": "open"}, format=1) == [5]
