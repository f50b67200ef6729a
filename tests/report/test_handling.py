"""The viewer in the hand: by mouse, by touch and on a phone."""

from contextlib import contextmanager

import pytest
from browser import drag, middle_of, opened, pinch_open
from command_line import skirmish
from small_fights import THREE_SHOTS, written

GROUND = "[data-layer=ground]"


def line_now(page):
    return int(page.locator("[aria-current]").get_attribute("data-frame"))


def map_is_on_screen(page):
    box = page.locator(".board").bounding_box()
    return box["y"] > -2 and box["y"] + box["height"] < page.viewport_size["height"] + 2


@contextmanager
def on_a_phone(browser, file):
    size = {"width": 375, "height": 667}
    context = browser.new_context(viewport=size, has_touch=True, is_mobile=True, reduced_motion="reduce")
    page = context.new_page()
    page.goto(file.as_uri())
    yield page
    context.close()


def test_a_zoomed_map_stays_where_it_is_dragged(browser, results):
    with opened(browser, results("inn") / "report.html") as page:
        page.locator(".story > li", has_text="Round 1").click()
        page.keyboard.press("ArrowRight")
        for _ in range(3):
            page.locator("[data-command=closer]").click()
        before, (x, y) = page.locator(GROUND).get_attribute("transform"), middle_of(page.locator(".board"))
        page.mouse.move(x - 200, y + 90)
        page.mouse.down()
        page.mouse.move(x + 250, y - 90, steps=4)
        held = page.locator(GROUND).get_attribute("transform")
        page.mouse.up()
        assert before != held == page.locator(GROUND).get_attribute("transform")
        drag(page, (x + 250, y - 90), (x, y))
        assert page.locator(GROUND).get_attribute("transform") != held


def test_a_pinch_zooms(browser, results):
    with on_a_phone(browser, results("inn") / "report.html") as page:
        page.locator(".board").scroll_into_view_if_needed()
        width = page.locator(GROUND).bounding_box()["width"]
        pinch_open(page, page.locator(".board"))
        assert page.locator(GROUND).bounding_box()["width"] > 1.5 * width


def test_a_click_on_a_token_counts_though_the_map_is_redrawn_under_it(browser, results):
    with opened(browser, results("brawl") / "report.html", apart=True) as page:
        page.clock.install()
        page.clock.pause_at(page.evaluate("Date.now() / 1000 + 60"))
        page.get_by_label("Play", exact=True).click()
        page.mouse.move(*middle_of(page.locator(".board .token[data-name=Merkava] .shape")))
        page.mouse.down()
        page.clock.run_for(1200)
        page.mouse.up()
        assert "Merkava" in page.locator(".card h4").inner_text()


@pytest.mark.parametrize(
    "control",
    ["[data-command=closer]", "[data-command=forward]", ".views button:last-child", ".roster button", ".jump"],
)
def test_the_keys_go_on_stepping_after_a_click(browser, results, control):
    with opened(browser, results("brawl") / "report.html") as page:
        page.locator(control).first.click()
        view, line = page.locator(".views [aria-pressed=true]").inner_text(), line_now(page)
        page.keyboard.press("ArrowRight")
        assert (page.locator(".views [aria-pressed=true]").inner_text(), line_now(page)) == (view, line + 1)
        page.keyboard.press("Space")
        assert page.get_by_label("Pause").is_visible()


@pytest.mark.parametrize("link", [".jump", ".turns .turn", ".roster button"])
def test_on_a_phone_a_jump_or_a_card_brings_the_map_into_view(browser, results, link):
    with on_a_phone(browser, results("brawl") / "report.html") as page:
        page.locator(link).last.evaluate("link => link.scrollIntoView()")
        assert not map_is_on_screen(page)
        page.locator(link).last.tap()
        assert map_is_on_screen(page)


def test_a_turning_point_is_lettered_on_the_line_that_decided_it(browser, tmp_path):
    done = skirmish("replay", written(tmp_path, THREE_SHOTS), "--out", tmp_path / "out", "--report")
    assert done.status == 0, done.err
    with opened(browser, tmp_path / "out" / "report.html") as page:
        lettered = page.locator(".story > li:has(.turn:text-is('A'))")
        assert "Bob is hit in the head" in lettered.inner_text()
        assert int(lettered.get_attribute("data-frame")) < page.locator(".story > li").count() - 1


def test_a_card_says_that_someone_has_broken_and_which_order_they_last_obeyed(browser, tmp_path):
    (tmp_path / "rout.yaml").write_text(
        """
        map: {positions: {west: [0, 0], east: [20, 0], far: [400, 0]}}
        rules: {morale: {losses: 10%, needs: 20}}
        weapons: {gun: {attack: fire, harm: bullet, rating: 2, range: 100, dm: 12}}
        sides:
          red: {at: west, members: {Ann: {readiness: 3, weapons: [gun], orders: [attack]}}}
          blue: {at: east, members: {guard: {count: 6, readiness: 1, orders: [hold]}}}
        end: {rounds: 30}
        """,
        "utf-8",
    )
    done = skirmish("run", tmp_path / "rout.yaml", "--seed", 1, "--out", tmp_path / "out", "--report")
    assert done.status == 0, done.err
    with opened(browser, tmp_path / "out" / "report.html") as page:
        page.locator(".story > li .told", has_text=" break at ").first.click()
        page.locator(".roster button[title*=broken]").first.click()
        assert "broken" in page.locator(".card dd").first.inner_text()
        page.locator(".roster button[title^='Ann:']").click()
        assert "Last obeyed\nattack" in page.locator(".card").inner_text()


def test_a_report_for_one_side_opens_and_names_nobody_whom_they_never_saw(browser, results, tmp_path):
    folder = results("back room")
    done = skirmish("report", folder, "--side", "CALLERS", "--out", tmp_path / "theirs.html")
    assert done.status == 0, done.err
    with opened(browser, tmp_path / "theirs.html") as page:
        assert page.locator(".views").count() == 0
    assert "Did you mean" in skirmish("report", folder, "--side", "caller").err
    assert "Leave out --charts" in skirmish("report", folder, "--side", "callers", "--charts", tmp_path / "charts").err
