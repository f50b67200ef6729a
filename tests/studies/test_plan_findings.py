"""What is told of plans, with the search's part played by plans that are given."""

import re

import pytest
from command_line import skirmish as command
from plan_cases import FLANK, RIVER, STAND_OFF
from small_fights import scenario, written

from skirmish.app import planner
from skirmish.report.plan_map import plan_map
from skirmish.studies.planning import findings
from skirmish.studies.planning.choices import Choices
from skirmish.studies.planning.contest import Contest
from skirmish.studies.planning.figures import described
from skirmish.studies.planning.shortlist import without_repeats
from skirmish.studies.planning.tasks import Part, changed, really_differ
from skirmish.studies.planning.units import units_of
from skirmish.studies.planning.writing import as_text, waits_for_the_enemy

HIDE, KNOLL, SHED = ({"post": place} for place in ("cellar", "knoll", "shed"))


def choices_of(text, side="red", start_in=()):
    prepared = scenario(text)._prepared
    return Choices(prepared, units_of(prepared, [side], (), ()), start_in)


def ordered(choices, parts):
    """The same for everyone."""
    found = {kind: choices.part(kind, value) for kind, value in parts.items()}
    assert all(found.values())
    return changed(choices.as_written, range(len(choices.units)), found)


def with_objective(text, objective):
    return re.sub(r"end: {rounds: \d+}", f"end: {{rounds: 30, objectives: [{objective}]}}", text)


@pytest.fixture
def told(monkeypatch):
    """The study whose searches find these plans, and in turn these replies."""

    def study(text, *plans, enemy=(), fights=3000, seed=1, **asked):
        replies = iter(enemy)

        def searched(contest, arena, *_):
            return [ordered(arena.choices, parts) for parts in (plans if arena.aim.side == "red" else [next(replies)])]

        monkeypatch.setattr(Contest, "_searched", searched)
        return scenario(text).plan("red", fights=fights, seed=seed, workers=1, **asked)

    return study


@pytest.mark.parametrize(
    "objective", ["when: round 8", "when: {after: 1 minute}", "hold: cellar, until: 8", "protect: Ann, until: 8"]
)
def test_wins_that_come_from_the_clock_are_said_to(told, objective):
    text = with_objective(STAND_OFF, f"{{side: red, {objective}}}").replace(
        "firearms: 1}", "firearms: -2}, doctrine: default"
    )
    study = told(text, HIDE)
    best = study["plans"][0]
    assert best["clock"]["value"] == pytest.approx(best["wins"]["value"], abs=0.05)
    assert "It wins by running out the clock" in study.answer
    assert "--replies 1" in study["notes"][-1]


def test_wins_by_shooting_or_by_getting_somewhere_are_not_the_clocks(told):
    study = told(with_objective(FLANK, "{side: red, when: round 29}, {side: red, reach: shed}"), SHED)
    assert study["plans"][0]["wins"]["value"] > 0.5 > study["plans"][0]["clock"]["high"]
    assert "clock" not in study.answer


def test_to_go_somewhere_and_hold_is_to_wait_unless_it_is_the_objective():
    def waits(text, parts):
        choices = choices_of(text)
        return waits_for_the_enemy(ordered(choices, parts), choices)

    assert waits(FLANK, SHED | {"doctrine": "hold"})
    assert waits(FLANK.replace("at: hedge,", "at: hedge, doctrine: hold,"), SHED)
    assert waits(with_objective(FLANK, "{side: red, when: round 20}"), SHED)
    assert not waits(FLANK, SHED | {"doctrine": "assault"})
    assert not waits(with_objective(FLANK, "{side: red, reach: shed}"), SHED | {"doctrine": "hold"})


def test_a_reply_that_was_found_for_one_row_is_tried_on_all(told):
    text = with_objective(FLANK, "{side: blue, when: round 20}").replace("paths: [", "paths: [[wall, keep], ")
    text = text.replace("    wall: {at", "    keep: [35, 0]\n    wall: {at")
    study = told(text, KNOLL, enemy=[{}, {"post": "keep"}], replies=1)
    reply = study["written"]["reply"]
    assert "keep" in reply["text"]
    assert reply["set"] == study["plans"][0]["reply"]["set"]
    assert reply["change"]["high"] < 0
    assert "as written" in study.answer.partition("best reply")[2]
    assert "No reply that was found" not in study.answer


def test_only_a_plan_that_is_clearly_better_is_called_the_best(told):
    answers = set()
    for seed in range(8):
        study = told(FLANK.replace("[0, -10], cover: 2", "[0, -10], cover: 1"), SHED, fights=1000, seed=seed)
        best = study["plans"][0]
        assert bool(best["set"]) == (best["gain"]["value"] > 0)
        assert study.answer.startswith("The best plan" if best["gain"]["low"] > 0 else "Nothing clearly better")
        assert findings.ranking(study.data).rows[0][0] == ("plan 1" if best["better"] else "as written")
        answers.add((bool(best["set"]), best["better"]))
    assert answers >= {(False, False), (True, False)}


def test_a_plan_that_is_too_close_to_call_is_not_saved(told, empty_folder):
    text = FLANK.replace("[0, -10], cover: 2", "[0, -10], cover: 1")
    studies = (told(text, SHED, fights=1000, seed=seed) for seed in range(8))
    seed = next(each["seed"] for each in studies if each["plans"][0]["set"] and not each["plans"][0]["better"])
    asked = "--side", "red", "--fights", 1000, "--seed", seed, "--workers", 1, "--save", "fight.yaml"
    assert "no clearly better plan to add" in command("plan", file := written(empty_folder, text), *asked).out
    assert file.read_text("utf-8") == text


def test_neighbouring_squares_are_one_place():
    choices = choices_of(RIVER, start_in=["E2", "D3", "G2", "crates"])

    def differ(one, other):
        plans = (ordered(choices, {"start": place}) for place in (one, other))
        return really_differ(*plans, choices.sizes)

    assert not differ("E2", "D3")
    assert differ("E2", "G2"), "The river is between them."
    area = ordered(choices, {"post": "crates"})
    assert not really_differ(area, changed(area, [0], {"post": choices.part("start", "I6")}), choices.sizes)
    assert really_differ(area, ordered(choices, {"post": "camp"}), choices.sizes)


def test_plans_that_play_out_alike_are_one(told):
    exposed = FLANK.replace("at: hedge,", "at: hedge, orders: [hold],")
    study = told(exposed, {"doctrine": "hold"}, {"doctrine": "ambush"}, KNOLL | {"doctrine": "hold"})
    assert ["knoll" in plan["text"] for plan in study["plans"]] == [True, False]


def test_each_place_to_start_in_is_told_of_though_no_plan_uses_it(told):
    study = told(RIVER, {}, start_in=["camp", "bank", "far end", "J1"], fights=1500)
    field = scenario(RIVER)._prepared.battlefield
    assert [site["place"] for site in study["sites"]] == ["camp", "bank", "far end", "J1"]
    for site in study["sites"]:
        assert field.numbers[site["site"]] in field.place(site["place"])
        assert site["set"] == {"Ann.at": site["site"]}
        assert f"from {site['site']}" in study.answer
    assert findings.sites(study.data).title.endswith("Who starts there: Ann")


def test_the_best_site_in_an_area_is_found(told):
    walled = RIVER.replace("areas: {", "areas: {row: A6:F6, pit: {squares: C6, cover: 3}, ")
    study = told(walled.replace("at: L2,", "at: L2, readiness: 3, skills: {firearms: 2},"), {}, start_in="row")
    assert study["sites"][0]["site"] == "C6"


def test_each_worth_says_how_many_fights_it_rests_on(told):
    study = told(FLANK, KNOLL | {"wait": "round 2"})
    plan = study["plans"][0]
    wait = plan["orders"][0]
    assert findings.worth(study.data, plan).rows[0][2] == wait["runs"] < study["runs"]
    at_once = scenario(FLANK, {"scout.orders": [{"move": "knoll"}], "scout.doctrine": "default"})
    assert at_once.compare({"plan": plan["set"]}, runs=wait["runs"], seed=1)["effects"]["plan"] == wait["worth"]


def test_an_order_that_changes_none_of_the_fresh_fights_is_taken_out(told):
    study = told(FLANK, KNOLL | {"retreat": "wounded", "doctrine": "hold"})
    assert [order["text"] for order in study["plans"][0]["orders"]] == ["go to knoll"]
    assert study["plans"][0]["set"] == {"scout.orders": [{"move": "knoll"}], "scout.doctrine": "default"}


def test_a_limit_is_kept_for_sure_or_is_a_close_call_or_is_missed_before_all_else(told):
    wins = round(100 * told(FLANK, KNOLL)["plans"][0]["wins"]["value"])
    answers = [told(FLANK, KNOLL, limits=f"win for red at least {each}%").answer for each in (10, wins - 1, 99.9)]
    assert "It keeps to your limit" in answers[0]
    assert "too close to call whether it keeps to your limit" in answers[1]
    assert answers[2].startswith("No plan was found that keeps to your limit")


def test_where_less_is_wanted_a_change_is_called_better(told):
    study = told(FLANK, KNOLL, measure="losses of red")
    assert re.fullmatch(r"-.* better", findings.ranking(study.data).rows[0][2])
    assert findings.worth(study.data, study["plans"][0]).rows[0][-1] == "better"


def test_a_plan_that_gives_up_wins_says_how_many_there_were(told):
    text = with_objective(STAND_OFF, "{side: blue, when: round 8}")
    answer = told(text, HIDE, measure="Ann survives").answer
    assert re.search(r"it won none of its fights, against \d+% as written", answer)


def test_a_side_with_no_objective_is_never_told_to_play_to_it():
    for objective in "{side: blue, when: round 8}", "{side: blue, reach: hedge}":
        text = with_objective(FLANK, objective)
        red, blue = (choices_of(text, side) for side in ("red", "blue"))
        plans = [ordered(red, {"doctrine": part.value}) for part in red.parts["doctrine"]] + [ordered(red, SHED)]
        assert not any("play to the objective" in as_text(plan, red) for plan in plans)
        assert Part("play to the objective") in blue.parts["doctrine"]


@pytest.mark.parametrize(
    ("keys", "instead"),
    [
        ("", "play to the objective, as they do with no orders"),
        ("doctrine: hold,", "hold their ground"),
        ("orders: [hold],", "follow their written orders"),
    ],
)
def test_fighting_as_they_see_fit_says_what_it_replaces(keys, instead):
    text = with_objective(FLANK[FLANK.index("map:") :], "{side: red, when: round 8}")
    choices = choices_of(text.replace("at: hedge,", f"at: hedge, {keys}"))
    told = as_text(ordered(choices, {"doctrine": "default"}), choices)
    assert told == f"Everyone: fight as they see fit rather than {instead}."


def test_a_plans_map_is_cropped_and_names_its_squares_clear_of_the_marks():
    choices = choices_of(RIVER, start_in=["B5"])
    plan = described(ordered(choices, {"start": "B5", "post": "crates"}), choices, {})
    svg = plan_map("plan", "Plan", choices.prepared.battlefield.drawing(), plan).svg
    found = re.findall(r'<text x="([\d.]+)" y="([\d.]+)"[^>]*paint-order[^>]*>([^<]+)', svg)
    names = {words: (float(x), float(y) - 4.5) for x, y, words in found}
    assert {"B5", "crates", "bank"} <= names.keys()
    assert "far end" not in names
    head = re.search(r'd="M3 0[^>]*translate\(([\d.]+) ([\d.]+)', svg).groups()
    for x, y in [head, *re.findall(r'<circle cx="([\d.]+)" cy="([\d.]+)" r="8"', svg)[:2]]:
        assert all(abs(float(x) - a) > 4 * len(words) or abs(float(y) - b) > 12 for words, (a, b) in names.items())


def test_holding_until_the_last_round_is_a_win_by_the_clock(told):
    text = with_objective(STAND_OFF, "{side: red, hold: cellar}").replace("rounds: 30", "rounds: 8")
    best = told(text.replace("firearms: 1}", "firearms: -2}, doctrine: default"), HIDE)["plans"][0]
    assert best["clock"]["value"] == pytest.approx(best["wins"]["value"], abs=0.05)
    assert best["clock"]["value"] > 0.5


def test_a_search_for_a_reply_that_found_none_says_so(told):
    assert "No reply that was found" in told(FLANK, KNOLL, enemy=[{}, {}], replies=1).answer


def test_wins_that_a_limit_costs_are_said_to_be_its_price(told):
    text = with_objective(STAND_OFF, "{side: blue, when: round 8}")
    assert "A looser limit" in told(text, HIDE, limits="Ann survives at least 95%").answer
    assert "A looser limit" not in told(FLANK, KNOLL, limits="win for red at least 10%").answer


def test_an_order_that_someone_has_already_is_left_out():
    choices = choices_of("""
map: {positions: {yard: [0, 0], gate: [20, 0]}}
sides: {red: {members: {Ann: {at: yard, doctrine: hold}}}, blue: {members: {Bob: {at: gate}}}}
""")
    assert without_repeats(ordered(choices, {"doctrine": "hold"}), choices) == choices.as_written
    assert without_repeats(assault := ordered(choices, {"doctrine": "assault"}), choices) == assault


def test_a_wait_and_the_halves_of_a_group_are_told_in_full():
    choices = choices_of(FLANK)
    plan = changed(ordered(choices, KNOLL), [0], {"wait": choices.part("wait", "round 3")})
    first, second = as_text(plan, choices).split(". ")
    assert re.fullmatch(
        r"1 of the 2 called scout: fight from where they are until round 3, then go to knoll, and .*", first
    )
    assert re.match(r".* B \(\d split off from \w+\): go to knoll", second)


def test_a_reply_that_would_only_help_the_plan_is_not_called_the_best(told, monkeypatch):
    def blunder(contest, plans, _):
        reply = ordered(contest.enemy, {"doctrine": "brawl"})
        return {plan: described(reply, contest.enemy, {}) for plan in plans}

    monkeypatch.setattr(Contest, "_worst_replies", blunder)
    text = FLANK.replace("paths: [", "paths: [[wall, hedge], ").replace("brawl: [attack, charge]", "brawl: [charge]")
    written = told(text, KNOLL, replies=1)["written"]
    assert (written["reply"]["set"], written["reply"]["level"]) == ({}, written["level"])


def test_the_app_is_given_a_doubt_apart_from_the_notes():
    asked = {"side": "red", "fights": 1000, "measure": None, "limits": [], "fixed": [], "start_in": [], "replies": 0}
    news = []
    apart = "map: {positions: {a: [0, 0], b: [90, 0]}, paths: [], lines: []}\n"
    sides = "sides: {red: {members: {Ann: {at: a}}}, blue: {members: {Bob: {at: b}}}}"
    planner.search(scenario(apart + sides)._prepared, {"plan": asked, "seed": 1}, news.append, lambda: None)
    assert news[-1]["doubt"].startswith("Treat these odds with doubt")
    assert not any("doubt" in note for note in news[-1]["notes"])


def test_running_away_is_no_second_choice_to_a_plan_that_keeps_the_limit_and_wins(told):
    text = FLANK.replace("at: hedge,", "at: hedge, exit: hedge,").replace("{firearms: 2}", "{firearms: 3}")
    run, losses = {"doctrine": "break contact"}, told(text, KNOLL)
    between = (losses["plans"][0]["losses"]["value"] + losses["written"]["losses"]["value"]) / 2
    limit = f"losses of red at most {between:.2f}"
    assert "break contact" in told(text, run, limits=limit)["plans"][0]["text"]
    assert [plan["text"] for plan in told(text, KNOLL, run, limits=limit)["plans"]] == [losses["plans"][0]["text"]]
