"""Rosters in CSV files and spreadsheets, as people save and type them."""

import io
import zipfile
from pathlib import Path

import openpyxl
import pytest

from skirmish.errors import BadInput
from skirmish.scenario import limits
from skirmish.scenario.document import parse_document
from skirmish.scenario.resolve import resolve
from skirmish.scenario.sheets import read_sheet
from skirmish.scenario.tree import origin_of, plain

SAVED = Path(__file__).parent / "sheets"
CLEAN = 'Name,Readiness,Weapons\nJosé,2,"rifle, knife"\nBob,1,club\n'
PEOPLE = {"José": {"readiness": "2", "weapons": ["rifle", "knife"]}, "Bob": {"readiness": "1", "weapons": ["club"]}}
TWO_SIDES = "Name,Side,Weapons\nAnn,red,rifle\nBob,blue,club\n"


@pytest.fixture
def sides(tmp_path):
    def read(content, suffix=".csv"):
        path = tmp_path / f"upload{suffix}"
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return {name: plain(side["members"]) for name, side in read_sheet(path, "party")["sides"].items()}

    return read


def refusal(action, *arguments):
    with pytest.raises(BadInput) as caught:
        action(*arguments)
    return str(caught.value)


def workbook(*tabs, change=lambda book: None):
    book = openpyxl.Workbook()
    for number, rows in enumerate(tabs):
        sheet = book.create_sheet(f"Tab {number + 1}")
        for row in rows:
            sheet.append(row)
    change(book)
    book.save(saved := io.BytesIO())
    return saved.getvalue()


def ods_with(old, new):
    with zipfile.ZipFile(SAVED / "party.ods") as source, zipfile.ZipFile(saved := io.BytesIO(), "w") as copy:
        for part in source.namelist():
            copy.writestr(part, source.read(part).replace(old, new), zipfile.ZIP_DEFLATED)
    return saved.getvalue()


@pytest.mark.parametrize("suffix", [".csv", ".xls", ".ods"])
def test_a_sheet_gives_what_the_same_yaml_does(suffix, spec):
    written = """
        sides:
          red:
            members:
              Ann:
                {readiness: 2, weapons: [rifle, knife], leader: true,
                 skills: {firearms: expertise, first aid: 1, stealth: -1}}
              José: {readiness: 1, weapons: pistol}
          blue: {members: {guard: {count: 4, readiness: 0, weapons: club, skills: {stealth: 2}}}}
    """
    included = resolve(parse_document(f"include: party{suffix}", folder=SAVED)).spec
    assert included.model_dump() == spec(written).model_dump()


@pytest.mark.parametrize(
    "content",
    [
        CLEAN.encode("utf-8-sig"),
        CLEAN.encode("cp1252"),
        CLEAN.replace("\n", "\r"),
        "Name\tReadiness\tWeapons\r\nJosé\t2\trifle, knife\r\nBob\t1\tclub\r\n".encode("utf-16"),
        "Our party, week 3, with kit\nName;Readiness;Weapons\nJosé;2,0;rifle, knife\nBob;1;club\n",
        "sep=;\nName;Readiness;Weapons\nJosé;2;rifle, knife\nBob;1;club\n",
        "Characters,,,,\n,,,,\n,NAME ,,readiness (0-3),Weapon\n,José,,2.0,rifle and knife\n,,,,\n,Bob,,1,club\n",
        "Character,Readiness,Weapon 1,Weapon 2,Notes\nJosé,2,rifle,knife,tall\nBob,1,club,-,\n,,,,a stray note\n",
        ',Name,Player,Age,Size,Readiness,Weapons\n1,José,Al,30,M,2,"rifle\nknife"\n2,Bob,Di,41,L,1,club\n',
        'Name, Readiness, Weapons\nJosé\xa0, 2, "[rifle, knife]"\nName,Readiness,Weapons\nBob, 1, club\nTotal,3,\n',
        f"```csv\n{CLEAN}# Cy is away,1,club\n```\n",
    ],
)
def test_a_file_as_people_save_it_reads_as_a_clean_one(content, sides):
    assert sides(content) == {"roster": PEOPLE}


@pytest.mark.parametrize(
    ("headings", "cells", "keys"),
    [
        ("Qty,Armor,Ammo", "1d6,helmet / flak jacket,30", "count: 1d6, armour: [helmet, flak jacket], ammunition: 30"),
        ("Leader,Hidden,Pinned,Treated", "x,TRUE,1.0,n/a", "leader: yes, hidden: yes, pinned: yes"),
        ("Skills", '"Firearms (expert); stealth +1, melee=-2"', "skills: {firearms: expertise, stealth: 1, melee: -2}"),
        ("First Aid,Skill: Sling,Whip", "+2,1,expertise", "skills: {first aid: 2, sling: 1, whip: expertise}"),
        ("Expertise,Familiarity", "melee,stealth", "skills: {melee: expertise, stealth: familiarity}"),
        ("Head armour,Armor (torso)", "1,2", "armour: {head: 1, torso: 2}"),
        ("Armour", '"head 1, torso: 2"', "armour: {head: 1, torso: 2}"),
        ("Ammo", '"rifle 2d6, grenade x2"', "ammunition: {rifle: 2d6, grenade: 2}"),
        ("Weapon 2,Ammo 1,Weapon 1", "knife,16,rifle", "weapons: [rifle, knife], ammunition: {rifle: 16}"),
        ("Weapons,Team,Training", "none,none,none", "weapons: none, training: none"),
        ("Wounds,Conditions", '"left leg, head",drunk -3', "wounds: [left leg, head], conditions: {drunk: -3}"),
        ("Orders,Arrives,Agility", "hold,round: 3,2", "orders: [hold], arrives: 3, graded: {agility: 2}"),
        ("Kind,Squad,Health", "NPC,Squad 1,12", "team: Squad 1"),
    ],
)
def test_cells_mean_what_the_keys_do(headings, cells, keys, files, member):
    document = files({"a.yaml": "sides: {red: {include: a.csv}}", "a.csv": f"Name,{headings}\nAnn,{cells}"})
    assert resolve(document).spec.sides["red"].members["Ann"].model_dump() == member(keys).model_dump()


def test_a_side_or_team_takes_its_commonest_spelling(sides):
    found = sides("Name,Side,Team\nAnn,RED,a.\nBob,red,A\nCy,red,A\nDi,red.,\nEd,,\n")
    team = {"team": "A"}
    assert found == {"red": {"Ann": team, "Bob": team, "Cy": team, "Di": {}}, "roster": {"Ed": {}}}


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("Name,Side,Readyness\nAnn,red,2", "line 1: The heading 'Readyness' is not known. Did you mean 'readiness'?"),
        ("Name,Sdie,Weapons\nAnn,red,club", "line 1: The heading 'Sdie' is not known. Did you mean 'side'?"),
        ("Name,Side,Weapon carried\nAnn,red,zapper", "Did you mean 'weapons'?"),
        ("Name,Side,Gear\nAnn,red,rifle", "line 1: The heading 'Gear' is not known, but seems to be about weapons."),
        ("Name,Side,Grenades\nAnn,red,2", "seems to be about weapons."),
        ("Name,Side,Armr\nAnn,red,mail", "Did you mean 'armour'?"),
        ("Name,Side,Alert\nAnn,red,relaxed", "Did you mean 'alertness'?"),
        ("Name,Count,Qty\nAnn,1,2", "line 1: The columns 'Count' and 'Qty' both give the count."),
        ("Name,Weapons\nAnn,rifle,knife", "line 2: 'knife' has no heading above it."),
        ("Name,Weapons\nAnn,rifle\n,club", "line 3: This row has no name."),
        ("Name,Weapons\nAnn,rifle\nann,club", "line 3: 'ann' is given twice, on lines 2 and 3."),
        ("Name,Weapons\nAnn,rifle\n\nPrinted in May", "line 4: 'Printed in May' stands alone"),
        ("Name,Weapons\nAnn,rifle\nName,Armour\nBob,helmet", "line 3: A second table starts here."),
        ('Name,Weapons\nAnn,"rifle\nBob,club', "line 2: A cell starts with a quotation mark"),
        ("Name,Skills\nAnn,firearms", "line 2: skills: 'firearms' needs a name and a value."),
        ("Name,Skills\nAnn,Stealth-1", "line 2: skills: 'Stealth-1' could be plus or minus."),
        ("Name,Skills,Melee\nAnn,Melee 1,2", "line 2: skills: 'melee' is given twice."),
        ("Name,Armour,Head\nAnn,helmet,2", "line 2: Two columns give armour in ways"),
        ("Name,Weapons\nAnn,[rifle", "line 2: weapons: This cannot be read as YAML"),
        ("Name,Weapons\n#REF!,rifle", "line 2: A formula here gives #REF!."),
        ("Name,Weapons\n", "line 1: There is nobody under these headings."),
        ("", "This is not a roster."),
        (b"Name,Side\n\xc8\xe2\xe0\xed,red", "Save it as UTF-8."),
        pytest.param("Name\n" + "Ann\n" * (limits.PEOPLE + 1), "There are too many rows.", id="rows"),
        pytest.param("Name\nAnn" + "," * limits.SHEET_CELLS, "too large for a roster", id="cells"),
    ],
)
def test_what_is_wrong_or_doubtful_is_named(content, message, sides):
    said = refusal(sides, content)
    assert said.startswith("party")
    assert message in said


def test_the_remedy_for_a_doubtful_heading_works(sides):
    assert sides("Name,Side,# Weapon damage\nAnn,red,2d6") == {"red": {"Ann": {}}}


def test_a_workbook_keeps_its_rows_types_and_merged_cells(tmp_path):
    def merge(book):
        for cells in ("B3:B4", "C3:C4", "D3:E3", "F3:F4", "B5:B6"):
            book["Tab 2"].merge_cells(cells)

    rows = [
        ["The party"],
        [],
        [None, "Side", "Name", "Skills", None, "Leader"],
        [None, None, None, "Melee", "Stealth"],
        [None, "red", "Ann", 2.0, None, True],
        [None, None, 7, None, -1],
        [None, None, None, None, None, False],
    ]
    (tmp_path / "a.xlsx").write_bytes(workbook([["Name", "Price"], ["rope", 3]], rows, change=merge))
    members = read_sheet(tmp_path / "a.xlsx", "party")["sides"]["red"]["members"]
    assert members == {"Ann": {"skills": {"melee": "2"}, "leader": "true"}, "7": {"skills": {"stealth": "-1"}}}
    assert origin_of(members["7"]["skills"]["stealth"]) == ("party", 6)


def test_of_two_rosters_in_a_workbook_one_must_be_hidden(sides):
    tabs = [["Name", "Side"], ["Ann", "red"]], [["Name", "Side"], ["Bob", "blue"]]
    assert "'Tab 1' and 'Tab 2' both look like rosters" in refusal(sides, workbook(*tabs), ".xlsx")
    hidden = workbook(*tabs, change=lambda book: setattr(book["Tab 1"], "sheet_state", "hidden"))
    assert sides(hidden, ".xlsx") == {"blue": {"Bob": {}}}


@pytest.mark.parametrize(
    ("suffix", "make"),
    [
        (".xlsx", lambda: workbook([["Name"]], change=lambda book: book["Tab 1"].cell(1_000_000, 90, "far"))),
        (".ods", lambda: ods_with(b"<table:table-row>", b'<table:table-row table:number-rows-repeated="200000">')),
        (".ods", lambda: ods_with(b"Bored", b"z" * limits.SHEET_BYTES)),
        (".ods", lambda: ods_with(b"Bored", b'<text:s text:c="2000000000"/>')),
    ],
)
def test_a_small_file_that_unpacks_to_a_huge_one_is_refused(suffix, make, sides):
    assert refusal(sides, make(), suffix).startswith("party: This is too large for a roster.")


@pytest.mark.parametrize("suffix", [".xls", ".ods"])
@pytest.mark.parametrize("kept", [0, 600, 1200])
def test_a_damaged_workbook_is_refused(suffix, kept, sides):
    assert refusal(sides, (SAVED / f"party{suffix}").read_bytes()[:kept], suffix).startswith("party: This is damaged")


@pytest.mark.parametrize(
    ("include", "sheet", "names"),
    [
        ("a.csv", CLEAN, ["José", "Bob"]),
        ("{file: a.csv, side: green}", CLEAN, ["José", "Bob"]),
        ("a.csv", TWO_SIDES, ["Ann"]),
        ("{file: a.csv, side: Blue}", TWO_SIDES, ["Bob"]),
    ],
)
def test_a_side_includes_a_sheet(include, sheet, names, files):
    document = files({"a.yaml": f"sides: {{red: {{include: {include}}}}}", "a.csv": sheet})
    assert list(resolve(document).spec.sides["red"].members) == names


def test_a_scenario_changes_a_sheets_people_and_is_stored_without_it(files):
    scenario = """
        include: a.csv
        templates: {old hand: {readiness: 3}}
        sides: {red: {members: {ann: {team: scouts}}}}
    """
    document = files({"a.yaml": scenario, "a.csv": "Name,Side,Like\nAnn,Red,old hand\nNo,blue,\n"})
    spec = resolve(document).spec
    ann = spec.sides["Red"].members["Ann"]
    assert (ann.readiness, ann.team) == (3, "scouts")
    assert "a.csv" not in document.to_yaml()
    assert resolve(parse_document(document.to_yaml())).spec == spec


@pytest.mark.parametrize(
    ("sheet", "message"),
    [
        (CLEAN, "a.csv, line 2: Nobody in this roster has a side."),
        (f"{TWO_SIDES}Cy,,club", "a.csv, line 4: This row has no side, though others have."),
        ("Title\nName,Side,Readiness\nAnn,red,1\n\nBob,blue,7", "a.csv, line 5: readiness: 7 is out of range."),
    ],
)
def test_errors_in_an_included_sheet_name_its_row(sheet, message, files):
    assert message in refusal(lambda: resolve(files({"a.yaml": "include: a.csv", "a.csv": sheet})))


def test_a_sheet_in_another_folder_is_refused_whether_or_not_it_is_there(files):
    scenario = {"fight/a.yaml": "include: ../a.csv"}
    missing = refusal(files, scenario)
    assert "is not in the scenario's folder" in missing
    assert refusal(files, scenario | {"a.csv": f"shared: true\n{TWO_SIDES}"}) == missing


@pytest.mark.parametrize(
    "content", ["name,url,username,password,note\nsecret,secret,secret,secret,", 'secret,"secret', "secret\x01"]
)
def test_nothing_is_repeated_from_a_file_that_is_no_roster(content, sides):
    assert refusal(sides, content) == refusal(sides, "")


def test_damage_that_makes_the_library_panic_is_refused(sides):
    content = bytearray((SAVED / "party.xls").read_bytes())
    content[1642] = 2
    assert refusal(sides, bytes(content), ".xls").startswith("party: This is damaged")
