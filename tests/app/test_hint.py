"""The hint on the game master's page."""

import pytest
from app.hands import Mouse, window
from app.served import AtTheDesk
from browser import middle_of
from playwright.sync_api import expect

RACE = """
map:
  grid: |
    a.......
    ........
    ...g....
    .......b
  legend: {a: west, b: east, g: goal}
sides:
  red: {members: {<b>Ann: {at: west, readiness: 1, orders: [hold]}}}
  blue: {members: {Bob: {at: east, readiness: 1, orders: [hold]}}}
end: {rounds: 1, objectives: [{side: red, reach: goal}]}
script: [{round: 1, initiative: {red: 6, blue: 1}}]
"""
ANN = "<b>Ann"
GAME = {"scenario": "folder/race.yaml", "table": [ANN], "dice": "none", "from_script": True}


@pytest.fixture
def hands(browser, served):
    (served.folder / "race.yaml").write_text(RACE)
    with window(browser, served) as context:
        yield Mouse(context, served, served.begin(**GAME))


def test_it_marks_the_winning_move_and_a_click_takes_it_and_the_players_learn_nothing(hands, served):
    page, watch = hands.page, f"/watch/{hands.screen['screens']['red']}"
    theirs = [served.request(path, token=False).text for path in (watch, f"{watch}/screen?whole")]
    hands.press("Hint")
    best = page.locator(".hint .choice").first
    expect(best).to_have_text("1Move to D3100%", timeout=60_000)
    assert (page.locator(".hint h3").first.inner_text(), page.text_content(".hint-number")) == ("Best", "1")
    assert [served.request(path, token=False).text for path in (watch, f"{watch}/screen?whole&hint")] == theirs
    assert served.request(f"/api/games/{hands.name}/news?hint", token=False).status == 401
    with hands.step():
        best.click()
    assert "red" in hands.screen["outcome"]

    with hands.step():
        page.keyboard.press("Control+z")
    assert (page.locator(".hint").is_hidden(), page.locator(".hint-number").count()) == (True, 0)
    page.keyboard.press("h")
    expect(best).to_be_visible(timeout=60_000)
    with hands.step():
        page.mouse.click(*middle_of(page.locator(".hinted")))
    assert "red" in hands.screen["outcome"]


class Reckoning:
    """In place of the process, it keeps what it is working on."""

    working_on = None

    def of(self, request, about, may_wait=False):
        if not may_wait:
            self.working_on = "hint" if "advise" in request else "odds"

    def drop(self):
        self.working_on = None


def test_it_comes_before_the_odds_until_the_game_moves_on(tmp_path):
    table = AtTheDesk(tmp_path, dice="none")
    desk = table.desk
    desk.odds = reckoning = Reckoning()
    desk.news(table.name, True, True)
    assert "hint" not in desk.news(table.name, True)
    assert reckoning.working_on == "hint"
    table.do("act", verb="hold")
    assert reckoning.working_on is None
    desk.news(table.name, True)
    assert reckoning.working_on == "odds"


def test_the_report_judges_the_tables_choices_and_not_the_game_masters(tmp_path):
    (tmp_path / "race.yaml").write_text(RACE)
    table = AtTheDesk(tmp_path, **GAME)
    table.do("act", verb="hold")
    table.do("act", verb="surrender")
    table.restart()
    page = table.desk.report(table.name, None)
    assert ("weighs 1 choice " in page, "Bob chose" in page) == (True, False)
    assert "&lt;b&gt;Ann chose to end the turn" in page
    assert "It was better to move to D3: 100%" in page


def test_its_number_takes_a_line_and_does_nothing_with_no_hint_open(hands):
    page = hands.page
    page.keyboard.press("1")
    page.keyboard.press("h")
    expect(page.locator(".hint .choice").first).to_have_text("1Move to D3100%", timeout=60_000)
    assert not hands.screen["outcome"]
    with hands.step():
        page.keyboard.press("1")
    assert "red" in hands.screen["outcome"]


def test_long_names_leave_every_sides_odds_in_view_on_a_phone(browser, served):
    names = RACE.replace("red", "the royal marine commandos").replace("blue", "the fortress garrison")
    (served.folder / "race.yaml").write_text(names)
    with window(browser, served, {"width": 360, "height": 700}) as context:
        page = Mouse(context, served, served.begin(**GAME)).page
        page.keyboard.press("o")
        garrison = page.locator(".odds li", has_text="garrison")
        expect(garrison).to_be_visible(timeout=60_000)
        name, room = garrison.bounding_box(), page.locator(".odds .figures").bounding_box()
        assert name["x"] + name["width"] <= room["x"] + room["width"]


def test_a_choice_keeps_its_number_when_the_hint_ranks_it_again(hands):
    page, looks = hands.page, []

    def reversed_after_the_first(route):
        news = route.fetch().json()
        if (hint := news.get("hint")) and hint.get("choices"):
            looks.append(hint)
            order = looks[0]["choices"][:: 1 if len(looks) == 1 else -1]
            news["hint"] = looks[0] | {"runs": len(looks), "sharpening": len(looks) == 1, "choices": order}
        route.fulfill(json=news)

    page.route("**/news*", reversed_after_the_first)
    page.keyboard.press("h")
    expect(page.locator(".hint .choice").last).to_have_text("1Move to D3100%", timeout=60_000)
    page.unroute_all(behavior="ignoreErrors")
    with hands.step():
        page.keyboard.press("1")
    assert "red" in hands.screen["outcome"]
