"""The builder's edits, with no HTTP: what each does to the file, and that nothing is lost."""

import json
import shutil
from random import Random

import pytest
from app.served import YARD

from skirmish import BadInput, load
from skirmish.app.builder.people import types
from skirmish.app.builder.workshop import Workshop
from skirmish.app.odds import Odds
from skirmish.app.shelf import Missing, Shelf
from skirmish.app.table import Stale
from skirmish.scenario import bundled

MAP = next(bundled.folder().glob("*.*vtt"))


class Bench:
    def __init__(self, folder, text=None, key="folder/yard.yaml"):
        self.shop, self.folder = Workshop(Shelf(folder), Odds()), folder
        (folder / "yard.yaml").write_bytes((YARD.read_text("utf-8") if text is None else text).encode())
        self.open(key)

    def open(self, key):
        self.key, self.file = key, self.folder / key.removeprefix("folder/")
        self.screen = self.shop.screen(key)

    def do(self, do, **more):
        self.screen = json.loads(
            json.dumps(self.shop.carry_out(self.key, {"do": do, "seen": self.screen["seen"], **more}))
        )
        return self.screen

    def put(self, *where, value):
        return self.do("put", changes=[[list(where), value]])

    @property
    def text(self):
        return self.file.read_bytes().decode()

    @property
    def spec(self):
        return load(self.file)._prepared.spec

    def members(self, side):
        return self.spec.sides[side].members

    def problems(self):
        return [(each["about"], each["grave"]) for each in self.screen["problems"]]


@pytest.fixture
def bench(tmp_path):
    return Bench(tmp_path)


def test_every_edit_can_be_undone_to_the_byte_and_redone(tmp_path):
    bench = Bench(tmp_path, f"# Mine.\n{YARD.read_text('utf-8')}".replace("\n", "\r\n"))
    texts = [bench.text]
    for do, more in [
        ("add", {"side": "guards", "type": "thug"}),
        ("paint", {"squares": ["E2", "E3"], "terrain": "hedge"}),
        ("rename", {"kind": "member", "name": "guard", "to": "sentry"}),
        ("text", {"text": "# Only this.\ntitle: x\n"}),
    ]:
        bench.do(do, **more)
        texts.append(bench.text)
    assert len(set(texts)) == 5
    assert all(text.count("\n") == text.count("\r\n") for text in texts)
    assert [(bench.do("undo"), bench.text)[1] for _ in range(4)] == texts[-2::-1]
    assert [(bench.do("redo"), bench.text)[1] for _ in range(4)] == texts[1:]


@pytest.mark.parametrize("edit", [{"do": "undo"}, {"do": "text", "text": "x: y"}, {"do": "side", "name": "third"}])
def test_a_file_that_another_editor_has_changed_is_never_overwritten(bench, edit):
    bench.put("darkness", value=True)
    theirs = bench.text + "# theirs\n"
    bench.file.write_text(theirs, "utf-8")
    assert bench.shop.news(bench.key, {})["seen"] != bench.screen["seen"]
    bench.shop._odds.stop()
    with pytest.raises(Stale):
        bench.do(**edit)
    bench.open(bench.key)
    bench.do("undo")
    assert bench.text == theirs


@pytest.mark.parametrize(
    ("old", "new", "about", "has_map"),
    [
        ("at: store", "at: stoer", [["member", "guard"]], True),
        ("readiness: 3", "readiness: 9", [["member", "Ann"]], True),
        ("  legend:", "  areas: {loft: Z99}\n  legend:", [["place", "loft"]], True),
        ("title:", "include: nothing.yaml\ntitle:", [], True),
        ("#......+...-...#", "#......?...-...#", [], False),
        ("[shotgun]", "[shotgun", [], False),
    ],
)
def test_a_broken_scenario_opens_with_its_problem_on_what_it_concerns(tmp_path, old, new, about, has_map):
    text = YARD.read_text("utf-8").replace(old, new)
    screen = json.loads(json.dumps(Bench(tmp_path, text).screen))
    assert (screen["ready"], screen["text"], bool(screen["plan"])) == (False, text, has_map)
    assert screen["problems"][0]["about"] == about
    assert screen["problems"][0]["line"]


@pytest.mark.parametrize("text", ["", "# nothing\n", "- a list\n", "sides:\n", "sides: 3\nmap: [1]\n", "words"])
def test_any_text_opens(tmp_path, text):
    assert Bench(tmp_path, text).screen["problems"][0]["grave"]


def test_a_warning_is_on_the_people_and_the_place(bench):
    bench.put("sides", "guards", "members", "guard", "count", value=5)
    assert ([["member", "guard"], ["place", "store"]], False) in bench.problems()


@pytest.mark.parametrize("name", bundled.names())
def test_a_copy_of_each_bundled_scenario_opens_whole_and_plays_the_same(bench, name):
    bench.open(bench.shop.cupboard.copy_of(f"bundled/{name}"))
    assert bench.text == bundled.find(name).read_text("utf-8")
    assert bench.screen["ready"]
    assert {token["member"] for token in bench.screen["tokens"]} == {name for _, name, _ in bench.spec.members()}
    first = bench.screen["sides"][0]["members"][0]["name"]
    bench.do("rename", kind="member", name=first, to="Zoë O'Neil")
    bench.do("rename", kind="side", name=bench.screen["sides"][-1]["name"], to="the others")
    for place, known in list(bench.screen["plan"]["places"].items())[:3]:
        if known["written"]:
            bench.do("rename", kind="place", name=place, to=f"old {place}")
    assert [each["words"] for each in bench.screen["problems"] if each["grave"]] == []
    for variant in (renamed := load(bench.file)).variants:
        renamed.variant(variant)


def test_types_are_added_by_a_click_or_at_a_square(bench):
    for _ in range(3):
        bench.do("add", side="guards", type="thug")
    bench.do("add", side="guards", type="thug", at="E2")
    bench.do("add", side="guards", type="bystander", at="E3")
    guards = bench.members("guards")
    assert [(guards[name].count, guards[name].at) for name in ("thug", "thug B")] == [(3, "store"), (None, "E2")]
    assert bench.spec.sides["bystanders"].neutral
    with pytest.raises(BadInput, match="Nobody can stand at 'A1'"):
        bench.do("add", side="guards", type="thug", at="A1")


def test_one_of_a_group_can_be_placed_apart(bench):
    bench.do("place", name="guard", at="E2", only_one=True)
    guards = bench.members("guards")
    assert [(name, each.count, each.at) for name, each in guards.items()] == [
        ("guard", None, "store"),
        ("guard B", None, "E2"),
    ]
    assert guards["guard B"].doctrine == "hold"


@pytest.mark.parametrize("ground", [{}, {"size": [12, 8], "scale": "1 m"}, {"file": MAP.name}])
def test_a_new_scenario_is_ready_once_each_side_has_someone(bench, ground):
    assert bench.shop.take_map("", MAP.name, MAP.read_bytes()) == {"file": MAP.name}
    bench.open(bench.shop.create({"title": "Yard: again?", **ground})["id"])
    assert (bench.screen["ready"], bool(bench.screen["plan"])) == (False, True)
    bench.do("add", side="players", type="soldier")
    bench.do("add", side="opposition", type="gunman")
    assert (bench.screen["ready"], bench.problems(), bench.spec.title) == (True, [], "Yard: again?")
    assert len({tuple(token["at"]) for token in bench.screen["tokens"]}) == 2


def test_painting_a_grid_changes_its_squares_and_keeps_cover_in_patches(bench):
    bench.do("paint", squares=["E2", "F2"], terrain="low_wall")
    bench.do("paint", squares=["B5:C6"], cover=2)
    bench.do("paint", squares=["C5", "C6", "D5"], cover=1)
    assert "    #aa.--.#.......#\n" in bench.text
    assert [(each.squares, each.cover) for each in bench.spec.map.patches] == [(("B5:B6",), 2), (("C5:D5", "C6"), 1)]
    bench.do("paint", squares=["E2:F2", "B5:C6"])
    bench.do("paint", squares=["D5"])
    assert bench.text == YARD.read_text("utf-8")


def test_a_place_is_drawn_enlarged_and_cut_back(bench):
    bench.do("mark", name="well", squares=["E2", "F2"])
    bench.put("map", "areas", "well", "cover", value="1")
    bench.do("mark", name="WELL", squares=["E3", "F3"])
    bench.do("unmark", name="well", squares=["E2", "E3"])
    assert [(area.squares, area.cover) for area in bench.spec.map.areas.values()] == [(("F2:F3",), 1)]
    with pytest.raises(BadInput, match="cannot be the name"):
        bench.do("mark", name="B2", squares=["E3"])


def test_a_position_takes_its_paths_and_lines_with_it(bench):
    bench.open(bench.shop.cupboard.copy_of("bundled/sentry"))
    bench.do("remove", kind="place", name="treeline")
    assert len(bench.screen["plan"]["paths"]) == 3
    assert "# bare gravel" in bench.text


def test_a_party_is_kept_with_its_own_kit_and_brought_into_another_fight(bench):
    bench.put("weapons", "ray gun", value={"attack": "fire", "harm": "bullet", "rating": 4})
    bench.put("sides", "raiders", "members", "Bo", "weapons", value=["ray gun"])
    files = [bench.shop.keep_party(bench.key, "raiders", "The A team")["file"] for _ in range(2)]
    assert files == ["parties/The-A-team.yaml", "parties/The-A-team-2.yaml"]
    assert not any("parties" in key for key in bench.shop.shelf.files())
    bench.open(bench.shop.create({"title": "Next", "size": [9, 9]})["id"])
    for side in "players", "opposition":
        bench.do("bring", side=side, roster=bench.shop.cupboard.parties()["parties"][0]["roster"])
    assert (list(bench.members("opposition")), bench.members("players")["Bo"].weapons) == (
        ["Ann B", "Bo B"],
        ("ray gun",),
    )


def test_a_sheet_brings_its_people_to_their_sides(bench):
    sheet = "Name;Side;Readiness;Weapons\r\nZoë;Raiders;2;rifle, knife\r\nRex;wolves;1;\r\n".encode("cp1252")
    bench.do("bring", side="guards", roster=bench.shop.cupboard.read_roster(r"C:\mine\party.CSV", sheet))
    assert (bench.members("raiders")["Zoë"].weapons, list(bench.members("wolves"))) == (("rifle", "knife"), ["Rex"])


def test_someone_from_an_included_file_is_changed_and_left_out_without_touching_it(tmp_path):
    (tmp_path / "more.csv").write_text("Name,Readiness\nCy,2\nDi,1\n", "utf-8")
    bench = Bench(tmp_path, YARD.read_text("utf-8").replace("    at: gate\n", "    at: gate\n    include: more.csv\n"))
    bench.put("sides", "raiders", "members", "Cy", "weapons", value=["rifle"])
    bench.do("remove", kind="member", name="Di")
    raiders = bench.members("raiders")
    assert (raiders["Cy"].readiness, raiders["Cy"].weapons, raiders["Di"].count) == (2, ("rifle",), 0)
    with pytest.raises(BadInput, match="comes from an included file"):
        bench.do("rename", kind="member", name="Cy", to="Cyril")


def test_an_upload_is_a_map_beside_the_scenario_and_replaces_nothing(bench):
    other = MAP.read_bytes() + b" "
    names = [
        bench.shop.take_map(bench.key, "../../inn.dd2vtt", content)["file"]
        for content in (MAP.read_bytes(), other, other)
    ]
    assert names == ["inn.dd2vtt", "inn-2.dd2vtt", "inn-2.dd2vtt"]
    for name, content in ("run.py", b"print()"), ("inn.png", b"not a picture"), ("x.uvtt", b"{}"):
        with pytest.raises(BadInput):
            bench.shop.take_map(bench.key, name, content)
    assert sorted(file.name for file in bench.folder.iterdir()) == ["inn-2.dd2vtt", "inn.dd2vtt", "yard.yaml"]


def test_only_the_folders_own_scenarios_can_be_changed_and_they_reach_nothing_outside(tmp_path):
    (tmp_path / "inner").mkdir()
    shutil.copy(YARD, tmp_path / "outside.yaml")
    (tmp_path / "inner" / "link.yaml").symlink_to(tmp_path / "outside.yaml")
    bench = Bench(tmp_path / "inner")
    for key in "bundled/squads", "folder/../outside.yaml", "folder/link.yaml", str(tmp_path / "outside.yaml"):
        with pytest.raises(Missing):
            bench.open(key)
    bench.open("folder/yard.yaml")
    for name in "../outside.yaml", str(tmp_path / "outside.yaml"):
        assert not bench.put("include", value=name)["ready"]


def test_a_partys_weapon_and_this_fights_of_the_same_name_both_stay_as_they_are(bench):
    feeble = {"attack": "fire", "harm": "bullet", "rating": "1"}
    cy = {"weapons": ["pistol"], "ammunition": {"pistol": "3"}}
    said = bench.do(
        "bring", side="raiders", roster={"weapons": {"pistol": feeble}, "sides": {"a": {"members": {"Cy": cy}}}}
    )
    assert said["said"] == ["This fight has another 'pistol', so theirs is called 'pistol B'."]
    cy = bench.members("raiders")["Cy"]
    assert (list(bench.spec.weapons), cy.weapons, cy.ammunition) == (["pistol B"], ("pistol B",), {"pistol B": 3})


def test_a_slip_in_a_sheet_is_told_by_its_row(bench):
    with pytest.raises(BadInput, match=r"crew\.csv, line 3"):
        bench.shop.cupboard.read_roster("crew.csv", b"Name,Readiness,Count\nCy,2,1d3\nDi,7,1\n")


def test_painting_keeps_names_heights_and_the_spacing_of_a_grid(tmp_path):
    text = "map:\n  grid: |\n    . . H 2\n    . & . .\n  legend: {H: hut}\n"
    text += "sides: {a: {members: {Ann: {at: A1}}}, b: {members: {Bo: {at: hut}}}}\n"
    bench = Bench(tmp_path, text)
    bench.do("paint", squares=["B1:D1"], terrain="trees")
    assert ("    . & H 2\n" in bench.text, bench.spec.map.patches[0].squares) == (True, ("C1:D1",))
    bench.do("paint", squares=["B2"], cover=3)
    bench.do("paint", squares=["B1:D1", "B2"])
    assert bench.text == text
    assert bench.do("paint", squares=["C1"])["said"][0].startswith("Nothing is painted")


def test_what_the_side_gives_can_be_cleared_for_one_member(bench):
    bench.put("sides", "raiders", "exit", value="gate")
    bench.put("sides", "raiders", "members", "Bo", "exit", value=None)
    assert [member.exit for member in bench.members("raiders").values()] == ["gate", None]


def test_leaving_a_group_that_is_named_elsewhere_is_remarked_on(bench):
    assert "leave 'guard B' out" in bench.do("place", name="guard", at="E2", only_one=True)["said"][0]


def test_renaming_leaves_other_things_of_that_name_alone_and_breaks_no_include(tmp_path):
    (tmp_path / "more.yaml").write_text("end: {objectives: [{side: raiders, reach: well}]}", "utf-8")
    bench = Bench(tmp_path)
    bench.do("mark", name="well", squares=["E2"])
    bench.do("mark", name="Bo", squares=["E3"])
    bench.put("sides", "guards", "members", "guard", "orders", value=[{"move": "Bo", "if": {"down": "Bo"}}])
    bench.do("rename", kind="place", name="Bo", to="pond")
    (order,) = bench.members("guards")["guard"].orders
    assert (order.objects, order.if_.down) == (("pond",), "Bo")
    bench.put("include", value="more.yaml")
    for name, words in ("Ann", "in use"), ("spring", "no place called 'well'"):
        with pytest.raises(BadInput, match=words):
            bench.do("rename", kind="place", name="well", to=name)


def random_edit(random, screen):
    sides = screen["sides"]
    side = random.choice(sides)["name"] if sides else "nobody"
    names = [member["name"] for each in sides for member in each["members"]] or ["nobody"]
    name, place = random.choice(names), random.choice([*(screen["plan"] or {}).get("places", ()), "C3", "nowhere"])
    squares = [f"{random.choice('ABCDEFG')}{random.randint(1, 7)}" for _ in range(4)]
    key = random.choice(["count", "readiness", "weapons", "armour", "skills", "at", "orders", "route", "like"])
    value = random.choice([None, 2, "rifle", ["knife"], {"melee": 1}, {"one_of": [1, 2]}, [{"move": place}], "1d3", []])
    elsewhere = random.choice(
        [["map", "walls"], ["end", "objectives"], ["surprise"], ["sides", side, key], ["variants"]]
    )
    kind, called = random.choice([("member", name), ("side", side), ("place", place)])
    return random.choice(
        [
            {"do": "add", "side": side, "type": random.choice(list(types())), "at": random.choice([None, place])},
            {"do": "place", "name": name, "at": place, "only_one": random.random() < 0.5},
            {"do": "paint", "squares": squares, **random.choice([{}, {"terrain": "wall"}, {"cover": 2}])},
            {"do": random.choice(["mark", "unmark"]), "name": place, "squares": squares},
            {"do": "rename", "kind": kind, "name": called, "to": random.choice(["a: b", "No", "#1", "x.y", name])},
            {"do": "remove", "kind": kind, "name": called},
            {"do": "resize", "across": 9, "down": 9},
            {"do": "lay", "size": [8, 8]},
            {"do": "put", "changes": [[["sides", side, "members", name, key], value]]},
            {"do": "put", "changes": [[elsewhere, value]]},
        ]
    )  # fmt: skip


@pytest.mark.parametrize("seed", range(11))
def test_no_run_of_edits_ends_in_a_traceback_and_all_can_be_undone(bench, seed):
    random = Random(seed)
    bench.open(bench.shop.cupboard.copy_of(f"bundled/{sorted(bundled.names())[seed % len(bundled.names())]}"))
    first, done = bench.text, 0
    for _ in range(25):
        before = bench.text
        try:
            bench.do(**random_edit(random, bench.screen))
        except BadInput:
            assert bench.text == before
        done += bench.text != before
    assert bench.screen["undo"] == done > 3
    for _ in range(done):
        bench.do("undo")
    assert bench.text == first
