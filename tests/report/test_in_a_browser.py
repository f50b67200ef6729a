"""Every report is opened as its reader would open it, and what it shows is checked against the stored logs."""

import csv
import json
from itertools import combinations
from math import dist
from xml.etree import ElementTree

import pytest
from browser import opened

import skirmish
from skirmish.ground.picture import as_png

TOKENS = """article => Object.fromEntries([...article.querySelectorAll('.board .token')].map(token => {
    const box = token.querySelector('.shape').getBoundingClientRect();
    const [x, y] = [box.x + box.width / 2, box.y + box.height / 2];
    return [token.dataset.name, {...token.dataset, x, y, size: box.width}];
}))"""
ROWS = "rows => rows.map(row => [...row.children].map(cell => cell.textContent.trim()))"


def stored(folder, name="summary.json"):
    return json.loads((folder / name).read_text("utf-8"))


def events(folder):
    return [json.loads(line) for line in (folder / "events.jsonl").read_text("utf-8").splitlines()[1:]]


def tokens(page):
    return page.locator(".fight:visible").evaluate(TOKENS)


def line_now(page):
    return int(page.locator(".fight:visible [aria-current]").get_attribute("data-frame"))


def point(spot):
    return f"{spot['x']:g} {spot['y']:g}"


def places(log):
    """Where the log leaves each person."""
    at = {}
    for event in log:
        if event["event"] in ("Entered", "Moved"):
            at[event["who"]] = point(event["at"] if event["event"] == "Entered" else event["through"][-1])
    return at


def test_each_kind_of_report_opens_cleanly_says_how_it_was_made_and_fits_a_phone(browser, results, kind):
    manifest = stored(results(kind), "manifest.json")
    with opened(browser, results(kind) / "report.html", width=360) as page:
        assert page.locator("h1").text_content() == manifest["title"]
        assert page.locator("figure svg").count() > 0
        assert page.evaluate("document.documentElement.scrollWidth") <= 360
        made = page.locator("section").last.text_content()
        assert f"Seed{manifest['seed']}VersionSkirmish {manifest['version']}" in made
        assert all(rule["meaning"] in made for rule in manifest["house_rules"] + manifest["estimates"])
        if manifest["kind"] != "fight":
            assert page.locator(".answer").text_content() == stored(results(kind))["answer"]
            assert f"Played{manifest['runs']} fights" in made


def test_an_error_in_a_page_would_be_noticed(browser, tmp_path):
    (tmp_path / "broken.html").write_text("<script>nonesuch()</script>")
    with pytest.raises(AssertionError), opened(browser, tmp_path / "broken.html") as page:
        page.title()


def test_stepping_through_the_brawl_shows_each_move_and_wound_of_its_log_in_turn(browser, results):
    log, expected, status = events(results("brawl")), [], {}
    for number, event in enumerate(log, 1):
        if event["event"] == "Hit":
            status[event["victim"]] = event["effect"]
        if event["event"] in ("Entered", "Moved", "Hit"):
            expected.append({who: (at, status.get(who, "unhurt")) for who, at in places(log[:number]).items()})
    with opened(browser, results("brawl") / "report.html") as page:
        seen = []
        for number in range(page.locator(".story > li").count()):
            assert line_now(page) == number
            seen.append({name: (token["at"], token["status"]) for name, token in tokens(page).items()})
            page.keyboard.press("ArrowRight")
    # People who come in together do so in one step.
    expected = [moment for moment in expected if len(moment) in (2, 7)]
    assert [moment for moment, before in zip(seen, [None, *seen], strict=False) if moment != before] == expected
    assert (seen[-1]["Merkava"], seen[-1]["Ginger"]) == (("10 8", "WIA"), ("0 0", "INC"))


def test_tokens_lie_as_their_positions_do_and_a_crowd_does_not_overlap(browser, results):
    with opened(browser, results("brawl") / "report.html") as page:
        page.locator(".scrubber").press("End")
        shown = tokens(page)
    across, down = (shown["Merkava"][axis] - shown["Ginger"][axis] for axis in "xy")
    assert across / down == pytest.approx(10 / 8, rel=0.02)
    for one, other in combinations(shown.values(), 2):
        assert dist((one["x"], one["y"]), (other["x"], other["y"])) >= one["size"]


def test_the_controls_play_pause_step_and_scrub(browser, results):
    with opened(browser, results("brawl") / "report.html", apart=True) as page:
        page.clock.install()
        page.clock.pause_at(page.evaluate("Date.now() / 1000 + 60"))
        page.get_by_label("Play", exact=True).click()
        page.clock.run_for(2500)
        page.get_by_label("Pause").click()
        page.clock.run_for(5000)
        assert line_now(page) == 3
        page.get_by_label("Step back").click()
        assert line_now(page) == 2
        page.keyboard.press("Shift+ArrowRight")
        assert page.locator("[aria-current]").inner_text() == "Surprise round"
        last, box = page.locator(".story > li").count() - 1, page.locator(".scrubber").bounding_box()
        page.mouse.click(box["x"] + box["width"] - 1, box["y"] + box["height"] - 2)
        assert line_now(page) == last
        page.keyboard.press("Home")
        page.keyboard.press("Space")
        page.clock.run_for(100_000)
        assert line_now(page) == last
        assert page.get_by_label("Play", exact=True).is_visible()


def test_a_line_opens_to_its_dice_and_a_person_to_their_state(browser, results):
    with opened(browser, results("brawl") / "report.html") as page:
        line = page.locator(".story > li", has_text="with the door")
        assert not line.locator("p").first.is_visible()
        line.locator("summary").click()
        assert "door +1" in line.inner_text()
        assert page.locator("[data-layer=marks] .miss").count() == 1
        page.locator(".story > li", has_text="Round 4").click()
        page.locator(".board .token[data-name=Merkava]").click()
        card = page.locator(".card").inner_text()
        assert "1 this round (2, suppressed \N{MINUS SIGN}1)" in card
        assert "torso (WIA), round 0" in card
        merkava = next(event for event in events(results("brawl")) if event.get("who") == "Merkava")
        assert all(order in card for order in merkava["orders"])
        page.keyboard.press("Escape")
        assert not page.locator(".card").is_visible()


def test_the_casualties_and_the_chances_are_those_that_were_stored(browser, results):
    wounds = list(csv.DictReader((results("brawl") / "casualties.csv").read_text("utf-8-sig").splitlines()))
    chances = stored(results("brawl"), "chances.json")
    with opened(browser, results("brawl") / "report.html") as page:
        assert page.locator(".casualties tbody tr").evaluate_all(ROWS) == [
            [
                w["round"],
                f"{w['victim']} {w['side']}",
                f"{w['effect']} {w['location']}",
                f"{w['attacker']} {w['weapon']}",
            ]
            for w in wounds
        ]
        shown = page.locator(".clock span").last.text_content().removeprefix("win for army: ").strip("<>%")
        assert float(shown) == pytest.approx(100 * chances["steps"][0]["level"]["value"], abs=5)
        assert page.locator(".timeline .turn").count() == len(chances["turning_points"])
        page.locator(".jump").last.click()
        assert "Ginger is hit in the head" in page.locator("[aria-current]").inner_text()


def test_a_side_is_not_shown_an_enemy_that_it_has_not_found(browser, results):
    log = events(results("ambush"))
    assert any(event["event"] == "Revealed" for event in log)
    with opened(browser, results("ambush") / "report.html") as page:
        assert page.locator(".board .token[data-name=Lurker] title").text_content() == "Lurker (holdouts)"
        page.locator(".views button", has_text="raiders").click()
        assert set(tokens(page)) == {f"raider {number}" for number in range(1, 8)}
        assert "Lurker" not in page.locator(".story > li:nth-child(-n+3)").all_inner_texts()[-1]
        page.locator(".story > li", has_text="fires at Lurker").first.click()
        assert "Lurker" in tokens(page)
        page.locator(".scrubber").press("Home")
        page.locator(".views button", has_text="holdouts").click()
        assert set(tokens(page)) == {"Lurker"}


def test_a_side_is_shown_a_door_and_smoke_only_once_it_can_see_them(browser, results):
    with opened(browser, results("back room") / "report.html") as page:

        def seen_by(side):
            page.locator(".views button", has_text=side).click()
            return page.locator("[data-door]").get_attribute("data-open"), page.locator(".board .smoke").count()

        page.locator(".story > li", has_text="Round 2").click()
        assert (seen_by("hosts"), seen_by("callers")) == (("true", 1), ("false", 0))
        assert "Smoke" not in "".join(page.locator(".story > li").all_inner_texts()[: line_now(page) + 1])
        page.locator(".scrubber").press("End")
        assert seen_by("callers") == ("true", 1)


def test_doors_open_suppression_shows_and_the_fight_ends_as_logged(browser, results):
    folder = results("ambush")
    with opened(browser, folder / "report.html") as page:
        assert page.locator("[data-door]").get_attribute("data-open") == "false"
        page.locator(".story > li", has_text="suppress").first.click()
        page.keyboard.press("ArrowRight")
        page.keyboard.press("ArrowLeft")
        assert page.locator(".board .beaten").count() > 0
        page.locator(".scrubber").press("End")
        assert page.locator("[data-door]").get_attribute("data-open") == "true"
        shown = tokens(page)
    assert {name: token["at"] for name, token in shown.items()} == places(events(folder))
    assert {name: token["status"] for name, token in shown.items()} == {
        name: fate["status"] for name, fate in stored(folder)["combatants"].items()
    }


def test_a_batch_shows_its_figures_and_opens_each_fight_that_it_kept(browser, results):
    folder = results("batch")
    batch, examples = stored(folder), stored(folder, "manifest.json")["details"]["examples"]
    with opened(browser, folder / "report.html") as page:
        rows = page.locator("[data-chart=outcomes] tbody tr").evaluate_all(ROWS)
        assert [int(row[1]) for row in rows] == [outcome["count"] for outcome in batch["outcomes"].values()]
        assert "recorded: 2" in page.locator("[data-chart=history-1]").text_content()
        assert page.locator("[data-chart=falls] circle").count() >= len(batch["falls"])
        for example in examples:
            page.locator(".fights button", has_text=example["label"]).click()
            assert page.locator(".fight:visible .command").first.text_content() == example["command"]
            page.locator(".fight:visible .scrubber").press("End")
            fates = stored(folder / "logs" / f"run-{example['run']}")["combatants"]
            assert {name: token["status"] for name, token in tokens(page).items()} == {
                name: fate["status"] for name, fate in fates.items()
            }


def test_a_sweep_has_every_cell_in_its_heat_map(browser, results):
    cells = stored(results("sweep"))["cells"]
    with opened(browser, results("sweep") / "report.html") as page:
        texts = page.locator("[data-chart=heat-map] text").all_text_contents()
    shown = [float(text.strip("<>%")) for text in texts if text.endswith("%")]
    assert shown == pytest.approx([100 * cell["level"]["value"] for cell in cells], abs=1)


def test_a_chart_is_saved_as_svg_and_as_png(browser, results):
    saved = {}
    with opened(browser, results("compare") / "report.html") as page:
        for form in "svg", "png":
            with page.expect_download() as download:
                page.locator(f"[data-chart=differences] [data-save={form}]").click()
            saved[download.value.suggested_filename] = download.value.path().read_bytes()
    assert "steadier" in "".join(ElementTree.fromstring(saved["differences.svg"]).itertext())
    assert saved["differences.png"].startswith(b"\x89PNG")


def test_awkward_names_stay_text(browser, results):
    with opened(browser, results("awkward") / "report.html") as page:
        assert set(tokens(page)) == set(stored(results("awkward"))["combatants"])
        page.locator(".fight:visible .roster button").first.click()
        assert "</script><u>Ann" in page.locator(".fight:visible .card").inner_text()
        assert "_$x^2$" in page.locator("[data-chart=strength] text").all_text_contents()
        assert page.locator("u, img, a[href^=javascript]").count() == 0
        assert page.locator("script").count() == 2


def test_in_print_the_whole_story_shows_and_the_controls_do_not(browser, results):
    with opened(browser, results("ambush") / "report.html", apart=True) as page:
        page.emulate_media(media="print")
        assert page.locator(".story").evaluate("story => story.scrollHeight <= story.clientHeight + 1")
        assert not page.locator(".transport").is_visible()


def test_a_batchs_page_holds_the_maps_picture_once_and_shows_it_everywhere(browser, duel, tmp_path):
    (tmp_path / "yard.png").write_bytes(as_png('<svg xmlns="http://www.w3.org/2000/svg" width="6" height="4"/>'))
    ground = {"map": {"file": str(tmp_path / "yard.png"), "size": [6, 4]}, "red.at": "A1", "blue.at": "F4"}
    file = skirmish.load(duel, ground).batch(runs=20, seed=1, out=tmp_path / "out").report()
    assert file.read_text("utf-8").count("data:image/png") == 1
    with opened(browser, file) as page:
        shown = page.locator("image").evaluate_all("images => images.map(image => image.getAttribute('href'))")
    assert shown == [stored(tmp_path / "out", "map.json")["image"]["uri"]] * 2
