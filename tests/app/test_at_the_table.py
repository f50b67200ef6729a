"""The app's pages, in a browser, against a real server."""

import json
import re

import pytest
import yaml
from app.hands import LAPTOP, PHONE, Keys, Mouse, Touch, play, window
from app.served import Served, state_of, story_of
from browser import drag, middle_of, pinch_open
from command_line import skirmish
from playwright.sync_api import expect

expect.set_options(timeout=30_000)
NOT_RUNNING = ("ERR_CONNECTION", "ERR_EMPTY_RESPONSE", "401")


def replayed(served, name):
    return skirmish("replay", served.folder / "games" / name / "game.yaml", "--no-logs", "--json").json


@pytest.fixture
def hands(browser, served):
    """It is Ann's turn."""
    with window(browser, served) as context:
        hands = Mouse(context, served, served.begin())
        with hands.step():
            hands.press("6")
        yield hands


@pytest.mark.parametrize(("kind", "size"), [(Mouse, LAPTOP), (Touch, PHONE), (Keys, LAPTOP), (Keys, PHONE)])
def test_a_whole_game_is_played_and_gives_its_report_and_roster(browser, served, kind, size):
    with window(browser, served, size, touch=kind is Touch) as context:
        hands = kind(context, served, served.begin(variant="doubled"))
        assert play(hands) >= {"initiative", "move", "shot", "attack", "wound", "orders"}
        page = hands.page
        assert page.inner_text("section.acting h2").startswith("Victory goes to raiders")
        assert page.evaluate("document.documentElement.scrollWidth") <= size["width"]
        with page.expect_download() as download:
            page.get_by_role("link", name="Save the roster").press("Enter")
        assert "Ann" in yaml.safe_load(download.value.path().read_text("utf-8"))["sides"]["raiders"]["members"]
        with context.expect_page() as report:
            page.get_by_role("link", name="Open the report").press("Enter")
        expect(report.value.locator(".answer")).to_contain_text("Victory goes to raiders")
    assert replayed(served, hands.name)["outcome"] == "raiders"


def test_a_game_is_begun_from_the_first_page_and_is_found_there_again(browser, served):
    with window(browser, served) as context:
        page = context.new_page()
        page.goto(served.address)
        page.locator("#own button", has_text="The yard").click()
        page.get_by_label("Variant").select_option("doubled")
        expect(page.get_by_label("guard 4")).to_be_visible()
        page.get_by_label("Bo", exact=True).uncheck()
        page.get_by_role("button", name="Begin the fight").click()
        expect(page.locator("section.acting h2")).to_have_text("raiders: throw a d6 for initiative")
        page.keyboard.press("Enter")
        expect(page.locator(".order li:has(.seated) b")).to_have_text(["Ann"])
        page.locator(".home").click()
        page.locator("#games a", has_text="The yard (doubled)").first.click()
        expect(page.locator(".board .token")).to_have_count(6)


def test_a_killed_server_loses_nothing_even_in_mid_throw(browser, tmp_path):
    served = Served(tmp_path)
    try:
        with window(browser, served, may_say=NOT_RUNNING) as context:
            hands = Mouse(context, served, served.begin())
            while (hands.screen["question"] or {}).get("purpose") != "wound":
                assert play(hands, 1)
            before, watching = hands.screen, context.new_page()
            watching.goto(f"{served.origin}/watch/{before['screens']['raiders']}")
            served.kill()
            expect(hands.page.locator("body > .offline")).to_contain_text("not running")
            served.start()
            context.new_page().goto(served.address)
            hands.page.bring_to_front()
            expect(hands.page.locator("body > .offline")).to_be_hidden()
            assert hands.screen | {"aliases": {}} == before | {"aliases": {}}
            play(hands)
            expect(watching.locator(".next")).to_have_text("The fight is over")
    finally:
        served.kill()
    assert replayed(served, hands.name)["outcome"] == "raiders"


def test_two_tabs_keep_in_step_and_one_that_is_behind_does_nothing(hands):
    other = Mouse(hands.page.context, hands.served, hands.name)
    other.page.route("**/news*", lambda route: route.fulfill(json={"revision": 2, "watched": 0, "odds": None}))
    with hands.step():
        hands.end_turn()
    other.end_turn()
    expect(other.page.locator(".toast")).to_contain_text("that was not done")
    assert (hands.screen["revision"], other.page.inner_text("section.acting h2")) == (3, "Bo")
    other.page.unroute("**/news*")
    with hands.step():
        other.press("Undo")
    assert hands.page.inner_text("section.acting h2") == "Ann"


def test_pointing_shows_where_they_can_move_and_what_a_shot_needs(hands):
    page = hands.page
    page.mouse.move(*hands.square("D4"))
    expect(page.locator(".tip")).to_contain_text("Ann can move here")
    page.mouse.move(*middle_of(hands.token("guard 1")))
    expect(page.locator(".tip")).to_contain_text("No attack: there is no line of fire")
    drag(page, middle_of(hands.token("guard 1")), hands.square("G2"))
    with hands.step():
        hands.press("Put guard 1 here")
    shot = next(each for each in hands.screen["question"]["choices"] if each["target"] == "guard 1")
    page.mouse.move(*middle_of(hands.token("guard 1")))
    expect(page.locator(".tip")).to_contain_text(f"needs {shot['needs']}+ · {shot['chance']:.0%}")


def test_every_kind_of_action_that_is_legal_is_on_the_page(hands):
    hands.page.get_by_text("Other actions").click()
    offered = " ".join(hands.page.locator("section.acting button:visible").all_inner_texts()).lower()
    words = {"hold": "end the turn", "ready": "weapon away", "delay": "wait until", "give_orders": "give orders"}
    verbs = {each["verb"] for each in hands.screen["question"]["choices"]}
    assert len(verbs) > 6
    assert [verb for verb in verbs if words.get(verb, verb) not in offered] == []
    hands.press("Throw grenade")
    with hands.step():
        hands.page.mouse.click(*hands.square("G6"))
    assert hands.screen["question"]["action"] == {"verb": "throw", "target": "G6", "weapon": "grenade"}


@pytest.mark.parametrize(("typed", "dice"), [("3 4", "3+4"), ("3,4", "3+4"), (" 3 + 4 ", "3+4"), ("2", "1+1")])
def test_dice_are_taken_as_people_type_them(hands, typed, dice):
    hands.page.get_by_text("Other actions").click()
    with hands.step():
        hands.press("Attack Bo")
    for wrong in "13", "three":
        hands.page.keyboard.type(wrong + "\n")
        expect(hands.page.locator(".toast")).to_contain_text(wrong)
        hands.page.wait_for_selector("body:not([aria-busy])")
    with hands.step():
        hands.page.keyboard.type(typed + "\n")
    assert any(line["dice"].startswith(dice) for line in hands.screen["story"]["lines"] if "at Bo" in line["text"])


def test_rulings_are_made_undone_and_redone(hands):
    page = hands.page

    def rule(who, *buttons, **fields):
        hands.choose(who) if who else hands.press("Referee")
        with hands.step():
            for words in buttons:
                hands.press(words)
            for label, value in fields.items():
                field = page.locator(f"dialog [name={label}]").first
                listed = field.evaluate("field => field.tagName") == "SELECT"
                (field.select_option if listed else field.fill)(value)
            if fields:
                page.locator("dialog .primary").click()
        return hands.screen

    assert state_of(rule("Bo", "Wound…", effect="INC", note="a falling tile"), "Bo")["presence"] == "down"
    assert state_of(rule("Bo", "Heal"), "Bo")["status"] == "unhurt"
    assert rule("Ann", "Kit…", weapons="rifle")["sheets"]["Ann"]["hand"]["name"] == "rifle"
    assert "falls" in " ".join(story_of(rule("guard 1", "Fall…", fall="4", dice="6 6")))
    assert state_of(rule("guard 2", "Surrenders"), "guard 2")["presence"] == "surrendered"
    assert any(rule("", "Open")["moment"]["field"]["doors"].values())
    assert "will pass when this round ends" in " ".join(story_of(rule("", "Let time pass…", minutes="20")))
    added = rule("", "Add someone…", add="<u>Eve</u>", at="crypt", weapons="pistol")
    assert page.locator(".order b", has_text="<u>Eve</u>").count() == 1
    assert page.locator("u").count() == 0
    for key, people in ("Control+z", 4), ("Control+y", 5):
        with hands.step():
            page.keyboard.press(key)
        assert page.locator(".board .token").count() == people
    assert story_of(hands.screen) == story_of(added)
    assert replayed(hands.served, hands.name)["combatants"]["<u>Eve</u>"]["side"] == "guards"


def test_a_ruling_that_is_refused_says_why_and_keeps_what_was_typed(hands):
    hands.press("Referee")
    hands.press("Add someone…")
    hands.page.fill("[name=add]", "Eve")
    hands.page.fill("[name=at]", "stor")
    hands.press("Make it so")
    expect(hands.page.locator("dialog .problems")).to_contain_text("Did you mean 'store'?")
    assert hands.page.input_value("[name=add]") == "Eve"


def test_a_ruling_on_an_action_goes_into_its_throw(hands):
    for words in "Other actions", "rule on their next action":
        hands.page.get_by_text(words).click()
    usual = next(each for each in hands.screen["question"]["choices"] if each["target"] == "Bo")["needs"]
    hands.page.get_by_label("(DM) to the throw").fill("-3")
    with hands.step():
        hands.press("Attack Bo")
    assert hands.screen["question"]["needs"] == usual + 3


def test_the_players_screen_follows_the_table_and_not_a_line_that_is_tried(hands):
    hands.press("Players\N{RIGHT SINGLE QUOTATION MARK} screen")
    with hands.page.context.expect_page() as opened:
        hands.page.get_by_role("link", name="Open the screen for raiders").click()
    theirs = opened.value
    expect(theirs.locator(".next")).to_have_text("Next: Ann")
    assert "guard" not in theirs.content()
    hands.press("Close")
    hands.press("Game")
    with hands.step():
        hands.press("Try another line")
    drag(hands.page, middle_of(hands.token("guard 2")), hands.square("G2"))
    with hands.step():
        hands.press("Put guard 2 here")
    assert "guard" not in hands.served.request(f"/watch/{hands.screen['screens']['raiders']}/screen").text
    with hands.step():
        hands.press("Make this the table")
    expect(theirs.locator(".board .token[data-name='guard A']")).to_be_visible()


def test_the_odds_show_follow_the_game_and_can_be_hidden(hands):
    page, shares = hands.page, hands.page.locator(".share-names")
    hands.press("Show the odds")
    expect(shares).to_contain_text(re.compile(r"\d% raiders"))
    expect(page.locator(".order [data-name=Ann] .dying")).to_contain_text("%")
    hands.choose("Ann")
    with hands.step():
        hands.press("Remove")
    hands.choose("Bo")
    hands.press("Kit…")
    page.locator("dialog [name=weapons]").first.select_option("")
    with hands.step():
        hands.press("Make it so")
    page.wait_for_selector("body[data-odds=current]")
    odds = hands.served.json(f"/api/games/{hands.name}/news?odds=1")["odds"]["cells"][0]["outcomes"]
    assert odds["raiders"]["share"] < odds["guards"]["share"]
    page.keyboard.press("o")
    expect(shares).to_have_count(0)


def test_on_a_phone_a_pinch_zooms_and_the_panels_take_turns(browser, served):
    with window(browser, served, PHONE, touch=True) as context:
        hands = Touch(context, served, served.begin(dice="none"))
        before = hands.square("F4")[0] - hands.square("E4")[0]
        pinch_open(hands.page, hands.page.locator(".board"))
        assert hands.square("F4")[0] - hands.square("E4")[0] == pytest.approx(3 * before, rel=0.05)
        for tab, panel in ("Turns", ".order"), ("Story", ".story"), ("Act", "section.acting"):
            hands.page.locator(".tabs button", has_text=tab).tap()
            assert hands.page.locator(panel).is_visible()
        assert hands.screen["revision"] == 1


def test_a_map_of_positions_is_played_by_dragging_and_by_name(browser, served):
    with window(browser, served) as context:
        name = served.begin(scenario="bundled/squads", table=["west gunner"], dice="none")
        hands = Mouse(context, served, name)
        with hands.step():
            hands.press("On to the table")
        move = next(each for each in hands.screen["question"]["choices"] if each["verb"] == "move")
        hands.page.keyboard.press("m")
        with hands.step():
            hands.page.keyboard.type(move["target"].upper() + "\n")
        spots = json.loads(hands.page.text_content("#given"))["ground"]["spots"]
        assert [move["ends"], *state_of(hands.screen, "west gunner")["at"]] in [each[:3] for each in spots]
        drag(hands.page, middle_of(hands.token("east gunner")), middle_of(hands.token("west gunner")))
        with hands.step():
            hands.press("Put east gunner here")
        assert state_of(hands.screen, "east gunner")["at"] == state_of(hands.screen, "west gunner")["at"]
