"""Files that an earlier Skirmish wrote must keep opening. Never write these again: add a folder for each new format."""

from pathlib import Path

import pytest

import skirmish
from skirmish.report.files import open_report, write_page

each_format = pytest.mark.parametrize(
    "kept", sorted(Path(__file__).parent.glob("format-*")), ids=lambda path: path.name
)


@each_format
@pytest.mark.parametrize("kind", ["fight", "batch", "study"])
def test_stored_results_still_make_a_report_and_their_scenario_still_loads(kept, kind, tmp_path):
    page = write_page(open_report(kept / kind), kept / kind, tmp_path / "report.html")
    assert "A duel" in page.read_text("utf-8")
    assert set(skirmish.load(kept / kind / "scenario.yaml").run(1).people) == {"Ann", "Bob"}


@each_format
def test_stored_results_still_give_their_tables(kept):
    batch, study = (skirmish.read_results(kept / kind) for kind in ("batch", "study"))
    assert sum(row["count"] for row in batch.tables["outcomes"]) == 20
    assert [row["variant"] for row in study.tables["variants"]] == ["base", "veteran"]


@each_format
def test_a_stored_study_file_is_still_answered(kept):
    assert skirmish.run_study(kept / "question.yaml")["runs"] == 20
