"""Slips that people make around a folder of results, none of which may cost them a file or tell them a falsehood."""

import shutil

import pytest
from command_line import skirmish as run
from small_fights import TWO_A_SIDE, scenario, stop_after, written

import skirmish

BATCH = "batch", "fight.yaml", "--runs", 20, "--seed", 1, "--workers", 1, "--rows", "csv"


def command(*arguments):
    done = run(*arguments)
    assert done.status == 0, done.err
    return done


def refusal(*arguments):
    done = run(*arguments)
    assert done.status == 2
    return done.err


@pytest.fixture
def results(empty_folder):
    written(empty_folder, TWO_A_SIDE)
    command(*BATCH, "--out", "kept")
    return empty_folder / "kept"


@pytest.mark.parametrize("named", ["fight.yaml", "fight"])
def test_a_roster_never_replaces_the_scenario_that_was_played(empty_folder, named):
    file = written(empty_folder, TWO_A_SIDE)
    refused = refusal("run", named, "--no-logs", "--overwrite", "--save-roster", file)
    assert "would replace the scenario" in refused
    assert file.read_text() == TWO_A_SIDE


def test_a_note_among_unfinished_results_outlives_them(results):
    with pytest.raises(KeyboardInterrupt):
        scenario(TWO_A_SIDE).batch(runs=2000, seed=2, workers=1, out=results, overwrite=True, progress=stop_after(100))
    (results / "skirmish-unfinished" / "note.txt").write_text("mine")
    command(*BATCH, "--out", "kept", "--overwrite")
    assert [file.read_text() for file in results.rglob("note.txt")] == ["mine"]
    assert skirmish.read_results(results)["runs"] == 20


@pytest.mark.parametrize("more", [(), ("--overwrite",)])
def test_asking_for_markdown_leaves_a_page_of_ones_own(results, more):
    (results / "report.html").write_text("mine")
    assert "is your own" in command("report", "kept", "--markdown", "told.md", *more).err
    assert (results / "report.html").read_text() == "mine"
    assert (results.parent / "told.md").exists()


def test_a_summary_from_a_variant_on_the_same_seed_is_refused_and_one_with_other_line_ends_is_not(results):
    summary = results / "summary.json"
    summary.write_bytes(summary.read_bytes().replace(b"\n", b"\r\n"))
    command("report", "kept")
    command(*BATCH, "--variant", "drilled", "--out", "other")
    shutil.copy(results.parent / "other" / "summary.json", summary)
    assert "damaged" in refusal("report", "kept")


@pytest.mark.parametrize("pattern", ["fights.csv", "scenario.yaml", "logs/*/events.jsonl"])
def test_resuming_does_not_call_results_whole_if_a_file_has_been_cut_short(results, pattern):
    command(*BATCH, "--out", "kept", "--resume")
    file = next(results.glob(pattern))
    file.write_bytes(file.read_bytes()[:100])
    refused = refusal(*BATCH, "--out", "kept", "--resume")
    assert file.name in refused
    assert "cut short" in refused
