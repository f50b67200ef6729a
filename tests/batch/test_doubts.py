"""A batch says when its odds are not to be trusted, and what came of an ambush."""

import shlex
from collections import Counter
from statistics import median_low

import pytest
from command_line import skirmish as command
from pyarrow.parquet import read_table
from small_fights import ONE_SHOT, scenario, written

from skirmish import events
from skirmish.batch import tally
from skirmish.batch.results import read_examples

WALLED = """
map:
  grid: |
    ......#HH
    ......#HH
  legend: {H: <b>cell</b>}
sides:
  red:
    members:
      Ann: {at: A1, weapons: [rifle], orders: [attack, reload]}
      raider: {count: 2, at: <b>cell</b>, weapons: [rifle], orders: [attack]}
      Cal: {at: A2, arrives: {down: raider}}
  blue:
    members:
      Bob: {at: F1, readiness: 2, weapons: [rifle], skills: {firearms: 2}, orders: [attack, reload]}
variants:
  alone: {raider.count: 0, Cal.count: 0}
"""
AMBUSH = """
sides:
  red: {members: {Ann: {weapons: [rifle], orders: [attack]}}}
  blue: {members: {Bob: {weapons: [rifle], orders: [{watch: , if: {chance: 50%}}]}}}
surprise: {by: red, when: {chance: 15%}}
end: {rounds: 5}
"""
MELEE = """
sides:
  red: {members: {guard: {count: 6, readiness: 2, weapons: [rifle], orders: [attack, reload]}}}
  blue: {members: {raider: {count: 6, readiness: 2, weapons: [rifle], orders: [attack, reload]}}}
"""


def shown_by(out):
    (line,) = [line for line in out.splitlines() if line.startswith("To see why: ")]
    return command(*[word for word in shlex.split(line)[4:] if word != "--explain"], "--json").json


def test_the_doubt_counts_the_undecided_fights_and_names_who_was_left():
    fight = scenario(WALLED)
    batch, fights = fight.batch(runs=60, seed=1), [fight.run(1, run) for run in range(60)]
    doubt, draws = batch["doubt"], [each for each in fights if each.outcome == "draw"]
    assert 6 <= doubt["undecided"]["count"] == len(draws) < 60
    assert doubt["run"] == next(each.run for each in draws if each.reason == doubt["reason"])
    assert {(row["name"], row["place"], row["share"]) for row in batch.tables["stuck"]} == {
        ("raider 1", "<b>cell</b>", 1),
        ("raider 2", "<b>cell</b>", 1),
        ("Cal", None, 1),
        ("Bob", "F1", 1),
    }
    assert str(batch) == f"{batch.doubt} {batch.answer}"


def test_decided_fights_bring_no_doubt():
    batch = scenario(WALLED).variant("alone").batch(runs=60, seed=1)
    assert (batch["doubt"], batch.doubt, str(batch), batch["ambush"]) == (None, "", batch.answer, None)


def test_the_round_limit_is_told_from_a_stalemate():
    assert "ran into the round limit." in scenario(ONE_SHOT).batch(runs=50, seed=1).doubt
    assert (
        "100% ground to a halt"
        in scenario(MELEE, {"guard.orders": "hold", "raider.orders": "hold"}).batch(runs=5).doubt
    )


def test_the_terminal_leads_with_it_and_gives_a_command_that_shows_one(tmp_path):
    out = command("batch", written(tmp_path, WALLED), "--runs", 60, "--seed", 1).out
    assert out.index("with doubt") < out.index("raider (2 of them)") < out.index("never arrived") < out.index("Of 60")
    assert shown_by(out)["outcome"] == "draw"


@pytest.mark.parametrize(
    ("question", "named"),
    [
        (("compare", "--base", "alone", "--variant", "base"), "in 'base'"),
        (("sweep", "--variant", "alone", "--vary", "raider.count=0,1"), "with number of raider: 1"),
    ],
)
def test_a_study_leads_with_the_cells_that_suffer(tmp_path, question, named):
    out = command(question[0], written(tmp_path, WALLED), *question[1:], "--runs", 60, "--seed", 1).out
    assert out.split("\n\n")[1].splitlines()[0].endswith(f"% {named}.")
    assert shown_by(out)["outcome"] == "draw"


def test_the_report_leads_with_it_and_keeps_the_fight(tmp_path):
    batch = scenario(WALLED).batch(runs=60, seed=1, out=tmp_path)
    kept = read_examples(tmp_path)[-1]
    assert (kept.label, kept.run, kept.logs.summary["outcome"]) == ("Undecided", batch["doubt"]["run"], "draw")
    page = batch.report().read_text("utf-8")
    assert page.index(batch.doubt) < page.index(batch.answer) < page.index("at &lt;b&gt;cell&lt;/b&gt;")
    assert "<b>cell" not in page


def test_what_came_of_the_ambush_is_that_of_the_logs(tmp_path):
    def fate(fight):
        kinds = set(map(type, fight.events))
        return (
            "found out"
            if events.AmbushBlown in kinds
            else "sprung"
            if events.SurpriseSettled in kinds
            else "never sprung"
        )

    fight = scenario(AMBUSH)
    batch, fates = fight.batch(runs=100, seed=1, out=tmp_path / "out"), [fate(fight.run(1, run)) for run in range(100)]
    assert {name: share["count"] for name, share in batch["ambush"].items()} == dict(Counter(fates))
    assert read_table(tmp_path / "out" / "fights.parquet")["ambush"].to_pylist() == fates
    assert "found out first" in command("batch", written(tmp_path, AMBUSH), "--runs", 20).out
    assert "found out first" in batch._repr_html_()


def test_an_ambush_is_counted_as_turned_when_the_enemy_won_the_surprise(tmp_path):
    fight = scenario(AMBUSH)
    batch = fight.batch(runs=100, seed=1, out=tmp_path)
    winners = [
        [each.side for each in fight.run(1, run).events if isinstance(each, events.SurpriseSettled)]
        for run in range(100)
    ]
    assert {tuple(each) for each in winners} == {(), ("",), ("red",), ("blue",)}
    turned = [each == ["blue"] for each in winners]
    assert batch["ambush_turned"]["count"] == sum(turned)
    assert read_table(tmp_path / "fights.parquet")["ambush turned"].to_pylist() == turned


def test_a_turned_ambush_has_a_row_only_if_there_was_one(tmp_path):
    def shown(text):
        out = command("batch", written(tmp_path, text), "--runs", 100, "--seed", 1).out
        return out, scenario(text).batch(runs=100, seed=1)._repr_html_()

    row = "sprung, but the enemy won the surprise"
    assert all(row in each for each in shown(AMBUSH))
    assert all("never sprung" in each and row not in each for each in shown(AMBUSH.replace("15%", "0%")))


def test_a_batch_says_how_often_nobody_attacks(tmp_path):
    fight = scenario(AMBUSH)
    batch = fight.batch(runs=100, seed=1)
    quiet = sum(events.Attacked not in map(type, fight.run(1, run).events) for run in range(100))
    assert 10 <= batch["no_attack"]["count"] == quiet < 100
    sentence = f"Nobody attacks at all in {quiet}% of them."
    assert batch.answer.endswith(sentence)
    assert sentence in " ".join(command("batch", written(tmp_path, AMBUSH), "--runs", 100, "--seed", 1).out.split())


def test_a_comparison_names_only_the_variant_in_which_nobody_attacks():
    truce = {"guard.orders": "hold", "raider.orders": "hold"}
    answer = scenario(MELEE).compare({"truce": truce}, runs=20, seed=1).answer
    assert answer.endswith("Nobody attacks at all in 100% of the fights of 'truce'.")
    assert answer.count("Nobody attacks") == 1


def test_an_ordinary_fight_has_no_word_of_nobody_attacking():
    batch = scenario(MELEE).batch(runs=20, seed=1)
    assert (batch["no_attack"]["count"], batch["ambush_turned"]) == (0, None)
    assert "Nobody attacks" not in str(batch)


def test_surprise_that_is_always_thrown_at_the_start_is_not_remarked_on():
    assert scenario(MELEE, {"surprise": {"by": "red"}}).batch(runs=20, seed=1)["ambush"] is None


@pytest.mark.parametrize("seed", range(3))
def test_the_typical_fight_has_the_median_losses_of_each_side(tmp_path, seed):
    typical = scenario(MELEE, {"end.rounds": 3}).batch(runs=1000, seed=seed, out=tmp_path)["typical"]
    rows = read_table(tmp_path / "fights.parquet").to_pylist()
    alike = [row for row in rows if row["outcome"] == typical["outcome"]]
    for side, lost in typical["losses_by_side"].items():
        assert lost == rows[typical["run"]][f"{side} losses"] == median_low(row[f"{side} losses"] for row in alike)


def test_none_of_it_depends_on_how_the_fights_are_divided(tmp_path, monkeypatch):
    monkeypatch.setattr(tally, "SAMPLE", 130)
    fight = scenario(WALLED, {"surprise": {"by": "red", "when": {"chance": "20%"}}})
    whole = fight.batch(runs=400, seed=1, workers=1)
    assert whole["doubt"]["stuck"]
    assert fight.batch(runs=400, seed=1, workers=1, out=tmp_path).data == whole.data
