"""Scenarios are built through the page, as a game master would, and the saved file is what the command line runs."""

import re
from contextlib import contextmanager

import pytest
from app.hands import LAPTOP, PHONE, cell, window
from app.served import YARD
from browser import drag, middle_of
from command_line import skirmish
from plan_cases import FLANK
from playwright.sync_api import expect
from resvg_py import svg_to_bytes

from skirmish import load
from skirmish.scenario import bundled

ON_SCREEN = """([x, y]) => {
    const frame = document.querySelector('[data-layer=ground] clipPath rect');
    const [left, top, wide, high] = ['x', 'y', 'width', 'height'].map((side) => Number(frame.getAttribute(side)));
    const ground = frame.closest('[data-layer]');
    const point = new DOMPoint(left + x * wide, top + y * high).matrixTransform(ground.getScreenCTM());
    return [point.x, point.y];
}"""
MIDDLE = """(part) => {
    const { x, y, width, height } = document.querySelector(part).getBoundingClientRect();
    return [x + width / 2, y + height / 2];
}"""


class Builder:
    def __init__(self, context, served):
        self.page, self.served = context.new_page(), served
        self.page.set_default_timeout(30_000)
        self.page.goto(served.address)

    def start(self, name, size, kind="My own map", file=None):
        """`size` is in squares, across and down."""
        self.page.get_by_role("button", name="Build a new fight").click()
        self.page.get_by_label("Name", exact=True).fill(name)
        self.page.get_by_label(kind).check()
        if file:
            self.page.get_by_label("file", exact=False).and_(self.page.locator("[type=file]")).set_input_files(file)
        for label, squares in zip(("Squares across", "Squares down"), size, strict=True):
            if self.page.get_by_label(label).is_visible():
                self.page.get_by_label(label).fill(str(squares))
        self.press("Start building")
        self.opened(f"{name}.yaml", size)

    def edit(self, name, text, size=(16, 8)):
        (self.served.folder / name).write_text(text, "utf-8")
        self.page.goto(f"{self.served.origin}/build?token={self.served.token}&id=folder/{name}")
        self.opened(name, size)

    def opened(self, name, size):
        self.file, self.size = self.served.folder / name, size
        self.page.wait_for_selector("body[data-revision]")

    @property
    def spec(self):
        return load(self.file)._prepared.spec

    @contextmanager
    def saving(self):
        revision = self.page.get_attribute("body", "data-revision")
        yield
        self.page.wait_for_selector(f"body:not([data-revision='{revision}'], [aria-busy])")

    def within(self):
        return self.page.locator("dialog") if self.page.locator("dialog").count() else self.page

    def press(self, words):
        self.within().get_by_role("button", name=words).first.click()

    def tab(self, words):
        self.page.locator(".tabs").get_by_role("button", name=words).click()

    def do(self, *buttons):
        for words in buttons:
            with self.saving():
                self.press(words)

    def pick(self, label, words, nth=0):
        with self.saving():
            self.within().get_by_label(label, exact=True).nth(nth).select_option(label=words)

    def type(self, label, words):
        with self.saving():
            self.within().get_by_label(label, exact=True).first.fill(words)
            self.page.keyboard.press("Enter")

    def point(self, x, y):
        return self.page.evaluate(ON_SCREEN, [x / self.size[0], y / self.size[1]])

    def square(self, name):
        return self.point(*(n + 0.5 for n in cell(name)))

    def token(self, who):
        """In one go, since the tokens are drawn again whenever the odds sharpen."""
        return self.page.evaluate(MIDDLE, f".board .token[data-name='{who}'] .shape")

    def click(self, *points):
        for point in points:
            self.page.mouse.click(*point)

    def drag(self, start, end):
        with self.saving():
            drag(self.page, start, end)

    def name_a_place(self, name, first, last):
        drag(self.page, self.square(first), self.square(last))
        self.name(name)

    def name(self, words):
        with self.saving():
            self.page.locator("dialog input").fill(words)
            self.page.keyboard.press("Enter")
        expect(self.page.locator("dialog")).to_have_count(0)


@pytest.fixture
def builder(browser, served):
    with window(browser, served) as context:
        yield Builder(context, served)


def test_from_a_map_file_to_a_balanced_fight_and_its_report(builder):
    page = builder.page
    builder.start("inn", (18, 13), file=next(bundled.folder().glob("*.uvtt")))
    builder.do("+ police officer", "+ police officer", "+ sergeant")
    builder.press("Add to opposition")
    with builder.saving():
        drag(page, middle_of(page.get_by_role("button", name="+ gunman")), builder.square("M9"))
    drag(page, builder.token("police officer 1"), builder.square("H12"))
    builder.do("All 2 start round H12")
    builder.drag(builder.token("sergeant"), builder.square("G12"))

    builder.tab("Map")
    builder.press("Name a place")
    builder.name_a_place("office", "L8", "O10")
    builder.press("Cover 2")
    builder.drag(builder.square("F5"), builder.square("J5"))
    builder.press("Done")
    builder.click(builder.point(7.5, 10))
    builder.do("A window")

    builder.click(builder.token("gunman"))
    builder.type("Name", "robber")
    builder.pick("Doctrine", "Hold their ground")
    builder.pick("Add to weapons", "shotgun")
    builder.pick("Add a skill", "stealth")
    builder.do("Add an order")
    builder.pick("Order", "Surrender")
    builder.pick("Condition", "… are wounded")
    builder.tab("The fight")
    builder.pick("Who has surprise", "players")
    builder.do("Add an objective")

    builder.press("Balance it")
    expect(page.locator(".study")).to_have_attribute("data-runs", re.compile(r"\d{3}"), timeout=60_000)
    builder.do("Use 3 \N{MULTIPLICATION SIGN} robber")
    page.wait_for_selector("body[data-odds=settled]", timeout=120_000)

    spec = builder.spec
    robber = spec.sides["opposition"].members["robber"]
    assert (robber.count, robber.at, robber.doctrine, robber.weapons[-1]) == (3, "M9", "hold", "shotgun")
    assert (robber.orders[0].verb, robber.orders[0].once.wounded, robber.skills["stealth"]) == (
        "surrender",
        "me",
        "familiarity",
    )
    assert (spec.map.areas["office"].squares, spec.map.patches[0].squares) == (("L8:O10",), ("F5:J5",))
    assert (spec.map.portals["1"].terrain, spec.surprise.by, spec.end.objectives[0].reach) == (
        "window",
        "players",
        "office",
    )

    runs = int(re.search(r"From ([\d,]+) fights", page.inner_text(".answers"))[1].replace(",", ""))
    batch = skirmish("batch", builder.file, "--runs", runs, "--seed", 1, "--workers", 1, "--json").json
    sent = builder.served.json("/api/draft/news?id=folder/inn.yaml", {})["odds"]["cells"][0]
    assert sent["outcomes"]["players"]["share"] == batch["outcomes"]["players"]["share"]
    assert sent["killed"]["sergeant"]["share"] == batch["combatants"]["sergeant"]["KIA"]["share"]
    assert page.locator(".share-names li").first.inner_text().split() == [
        sent["outcomes"]["players"]["words"],
        "players",
    ]
    assert page.locator(".board .fall").count() > 0

    builder.press("Save a report")
    with page.context.expect_page() as report:
        page.get_by_role("link", name="Open the report").click(timeout=180_000)
    expect(report.value.locator(".answer").first).to_have_text(batch["answer"])
    page.keyboard.press("Escape")
    with page.context.expect_page() as typical:
        page.get_by_role("link", name="Watch a typical fight").click()
    expect(typical.value.locator(".story")).to_contain_text("obber", timeout=60_000)
    builder.press("Play at the table")
    builder.press("Begin the fight")
    expect(page.locator(".order")).to_contain_text("robber 3")


def test_walls_are_traced_over_a_picture(builder, tmp_path):
    picture = tmp_path / "hall.png"
    picture.write_bytes(bytes(svg_to_bytes('<svg xmlns="http://www.w3.org/2000/svg" width="100" height="60"/>')))
    builder.start("hall", (10, 6), file=picture)
    builder.press("Wall")
    for corners in [(2.1, 1), (6, 0.9)], [(6, 4)]:
        with builder.saving():
            builder.click(*(builder.point(*corner) for corner in corners))
    builder.press("Door")
    builder.drag(builder.point(6, 2), builder.point(6, 3))
    assert builder.page.locator(".board image").get_attribute("href").startswith("/api/draft/picture")
    builder.press("Rub out")
    with builder.saving():
        builder.click(builder.point(4, 1))
    builder.tab("People")
    builder.do("+ thug")
    builder.press("Add to opposition")
    builder.do("+ thug")
    ground = builder.spec.map
    assert ground.size == (10, 6)
    assert [(wall.terrain, wall.along) for wall in ground.walls] == [
        ("wall", ((6, 1), (6, 4))),
        ("door", ((6, 2), (6, 3))),
    ]


def test_a_grid_is_drawn_and_pointing_shows_the_field_of_fire(builder):
    builder.start("hut", (7, 5), "A blank grid")
    builder.press("Wall")
    builder.page.get_by_label("Paint as").last.select_option(label="Outline of a box")
    builder.drag(builder.square("B2"), builder.square("E4"))
    builder.press("Window")
    builder.page.locator(".board").focus()
    builder.page.mouse.move(*builder.square("D3"))
    with builder.saving():
        builder.page.keyboard.press("ArrowRight")
        builder.page.keyboard.press("Enter")
    assert "\n    .......\n    .####..\n    .#..=..\n    .####..\n" in builder.file.read_text("utf-8")
    builder.press("Done")
    builder.page.mouse.move(*builder.square("C3"))
    dead = builder.page.locator(".hints .dead")
    expect(dead).to_have_attribute("d", re.compile("z"))
    assert 20 < dead.get_attribute("d").count("z") < 32
    with builder.saving():
        builder.page.keyboard.press("Control+z")
    assert "=" not in builder.file.read_text("utf-8")


def test_positions_and_their_paths_are_drawn(builder):
    builder.start("field", (1, 1), "Named positions")

    def position(name):
        across = ["west", "barn", "east"].index(name)
        return middle_of(builder.page.locator("[data-layer=ground] circle").nth(across))

    builder.press("Position")
    builder.click(builder.point(0.5, 0.25))
    builder.name("barn")
    builder.press("Path")
    for end in "west", "east":
        builder.drag(position("barn"), position(end))
    builder.press("Done")
    builder.click(position("barn"))
    builder.pick("Cover", "2: good")
    builder.type("Name", "mill")
    text = builder.file.read_text("utf-8")
    assert "  paths:\n    - [mill, west]\n    - [mill, east]\n" in text
    assert re.search(r"mill: {at: \[20, -\d+\], cover: 2}", text)


def test_what_the_forms_cannot_say_is_shown_as_text_and_kept(builder):
    odd = "{attack: Ann, with: pistol, needs: 9}  # only a good shot"
    text = YARD.read_text("utf-8").replace(
        "      guard: {count: 2, at: store, readiness: 1, weapons: [pistol], doctrine: hold}",
        f"      guard:\n        at: {{one_of: [store, crypt]}}\n        weapons: [pistol]\n"
        f"        orders:\n          - {odd}",
    )
    builder.edit("odd.yaml", text)
    builder.click(builder.token("guard"))
    expect(builder.page.locator(".forms .written")).to_have_count(2)
    builder.do("Add an order")
    builder.pick("When", "while")
    builder.pick("Condition", "an enemy is seen within")
    builder.press("Draw a route")
    with builder.saving():
        builder.click(builder.square("J2"))
    added = "\n          - {withdraw: null, if: {enemy within: 10}}\n        route: [J2]"
    assert builder.file.read_text("utf-8") == text.replace(odd, odd + added)


def test_the_text_is_edited_with_its_problems_on_their_lines_and_another_editor_is_noticed(builder):
    page, text = builder.page, YARD.read_text("utf-8")
    builder.edit("typed.yaml", text.replace("[shotgun]", "[shotgun"))
    expect(page.locator(".ruled .grave")).to_contain_text("closing ]")
    with builder.saving():
        page.locator("textarea").fill(text.replace("carbine", "carbnie"))
    expect(page.locator(".ruled .grave b")).to_have_text(str(text[: text.index("carbine")].count("\n") + 1))
    expect(page.locator(".token[data-name=Ann] .warning")).to_have_count(1)

    with builder.saving():
        builder.file.write_text(text.replace("The yard", "<u>Theirs</u>"), "utf-8")
    assert page.title() == "<u>Theirs</u>"
    page.route("**/news*", lambda route: None)
    builder.file.write_text(text, "utf-8")
    page.locator("textarea").fill("title: mine")
    expect(page.locator(".clash")).to_be_visible()
    assert (page.locator("textarea").input_value(), builder.file.read_text("utf-8")) == ("title: mine", text)
    builder.press("Show the file as it is now")
    expect(page.locator("textarea")).to_have_value(text)


def test_the_odds_say_what_the_last_edit_changed_and_variants_are_ranked(builder):
    page = builder.page
    builder.edit("ranked.yaml", YARD.read_text("utf-8"))
    expect(page.locator(".answers")).to_contain_text(re.compile(r"From ([3-9]\d\d|\d,\d+) fights"), timeout=60_000)
    builder.click(builder.token("guard 1"))
    builder.pick("Readiness", "3: three actions")
    expect(page.locator(".change")).to_contain_text(re.compile(r"▼ Your last change took raiders from"), timeout=60_000)
    builder.tab("The fight")
    builder.press("Add a variant")
    page.locator("dialog input").fill("feeble")
    for name, words in ("whose", "guard"), ("what", "Readiness"), ("to", "0"):
        page.locator(f"dialog [name={name}]").select_option(label=words)
    builder.do("Add the change")
    builder.press("Compare variants")
    expect(page.locator(".study")).to_have_attribute("data-runs", re.compile(r"\d{3}"), timeout=60_000)
    assert page.locator(".results li > span:first-child").all_inner_texts() == ["feeble", "As it is", "doubled"]


def test_typing_in_the_next_field_survives_the_saving_of_the_last(builder):
    builder.edit("quick.yaml", YARD.read_text("utf-8"))
    builder.tab("The fight")
    builder.page.get_by_label("Name", exact=True).fill("Quick")
    with builder.saving():
        builder.page.keyboard.press("Tab")
        builder.page.keyboard.type("one ")
    builder.page.keyboard.type("two")
    with builder.saving():
        builder.page.keyboard.press("Tab")
    assert (builder.spec.title, builder.spec.description) == ("Quick", "one two")


@pytest.mark.parametrize("size", [LAPTOP, PHONE], ids=["laptop", "phone"])
def test_a_sheet_is_imported_kept_as_a_party_and_used_again(browser, served, tmp_path, size):
    (tmp_path / "crew.csv").write_text("Name,Readiness,Weapons\n<b>Cy</b>,2,rifle\nDi,1,knife\n", "utf-8")
    with window(browser, served, size) as context:
        builder, name = Builder(context, served), f"crew{size['width']}"
        builder.start(name, (9, 9), "A blank grid")
        builder.tab("People")
        builder.page.locator(".forms [type=file]").set_input_files(tmp_path / "crew.csv")
        builder.page.wait_for_selector("dialog")
        builder.do("Add them")
        builder.press("Orders and more for players")
        builder.press("Keep as a party")
        builder.page.locator("dialog input").fill(name)
        builder.page.keyboard.press("Enter")
        expect(builder.page.locator("dialog")).to_contain_text(f"parties/{name}.yaml")
        builder.page.keyboard.press("Escape")
        builder.page.wait_for_selector("dialog", state="detached")
        builder.press("Everyone")
        builder.press("Add to opposition")
        builder.press("A party that I kept")
        builder.page.locator("dialog").get_by_role("button", name=name).click()
        builder.do("Add them")
        assert [list(side.members) for side in builder.spec.sides.values()] == [
            ["<b>Cy</b>", "Di"],
            ["<b>Cy</b> B", "Di B"],
        ]
        assert builder.page.evaluate("document.documentElement.scrollWidth") <= size["width"]


def test_a_plan_is_found_drawn_watched_and_given_as_orders(builder):
    page = builder.page
    builder.edit("flank.yaml", FLANK, (1, 1))
    builder.press("Find the best plan")
    expect(page.get_by_label("Plan for")).to_be_focused()
    page.locator(".forms").get_by_role("button", name="Find the best plan").press("Enter")
    expect(page.locator(".plan").first).to_contain_text("Plan 1", timeout=120_000)
    expect(page.locator(".forms :focus")).to_have_count(1)
    assert page.locator(".board .planned").count() > 0
    builder.press("Ask again")
    with page.expect_request(lambda request: '"seed":2' in (request.post_data or "")):
        page.locator(".forms").get_by_role("button", name="Find the best plan").click()
    expect(page.locator(".plan").first).to_contain_text("Plan 1", timeout=120_000)
    with page.context.expect_page() as fight:
        page.get_by_role("link", name="Watch", exact=True).first.click()
    expect(fight.value.locator(".story")).to_contain_text("Round 1")
    expect(fight.value.locator("body")).to_contain_text(re.compile("seed 2", re.IGNORECASE))
    fight.value.close()
    builder.do("Keep as a variant")
    planned = load(builder.file, variant="plan 1").batch(runs=300, seed=2, workers=1)["outcomes"]
    assert planned != load(builder.file).batch(runs=300, seed=2, workers=1)["outcomes"]
    builder.do("Give these orders")
    assert load(builder.file).batch(runs=300, seed=2, workers=1)["outcomes"] == planned
    expect(page.locator(".plan")).to_have_count(0)
    expect(page.locator(".forms :focus")).to_have_count(1)


def test_a_rescue_by_night_is_set_up_with_no_typing(builder):
    sides = "sides: {friends: {at: lane, members: {Ann: {}, Mara: {at: cell}}}, jailers: {at: hut, members: {Bob: {}}}}"
    builder.edit(
        "rescue.yaml", f"map: {{positions: {{lane: [0, 0], cell: [30, 0], hut: [30, 20]}}}}\n{sides}\n", (1, 1)
    )
    for who, state in (("Mara", "Held captive"), ("Bob", "Asleep")):
        builder.click(builder.token(who))
        for folded in builder.page.locator(".forms details:not([open]) > summary").all()[::-1]:
            folded.click()
        with builder.saving():
            builder.page.get_by_label(state).check()
    builder.tab("The fight")
    builder.pick("The light", "night")
    builder.do("Add an objective")
    builder.pick("Aim", "by bringing")
    builder.pick("Where to", "lane")
    spec = builder.spec
    assert (spec.light, spec.sides["jailers"].members["Bob"].asleep) == ("night", True)
    assert "to bring Mara to lane" in load(builder.file).run(1).story()


def test_locks_light_things_and_vehicles_are_laid_on_the_map(builder):
    grid = "grid: |\n    ...#...\n    ...D...\n    ...#...\n  legend: {D: {terrain: door, name: gate}}"
    sides = "sides: {red: {at: van, members: {Ann: {}}}, blue: {at: vault, members: {Bob: {}}}}"
    builder.edit("laid.yaml", f"map:\n  {grid}\n  areas: {{van: A1:A2, vault: G1:G3}}\n{sides}\n", (7, 3))
    builder.click(builder.token("Bob"))
    builder.page.get_by_text("More about them").click()
    builder.type("Carries", "iron key, purse")
    builder.tab("Map")
    builder.pick("Lock a door", "gate")
    builder.type("Key of gate", "iron key")
    builder.press("van")
    builder.pick("Light", "dim")
    builder.type("Add a thing", "rope")
    builder.type("Add a thing", "lamp")
    with builder.saving():
        builder.page.get_by_label("It is a vehicle").check()
    builder.type("It leaves at", "2 minutes")
    ground = builder.spec.map
    assert (ground.locks["gate"].key, ground.light, list(ground.items["van"])) == (
        "iron key",
        {"van": "dim"},
        ["rope", "lamp"],
    )
    assert (ground.vehicles["van"].leaves.after, list(builder.spec.sides["blue"].members["Bob"].carries)) == (
        120,
        ["iron key", "purse"],
    )
    builder.do("Take away rope", "Take away lamp")
    builder.pick("Light", "as everywhere")
    builder.press("The map")
    builder.do("Unlock gate")
    assert builder.spec.map.model_fields_set == {"grid", "legend", "areas", "vehicles"}
