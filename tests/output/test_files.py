import csv
import json

import pytest

from skirmish.errors import BadInput
from skirmish.output.files import atomic, read_json, write_csv, write_text
from skirmish.output.folder import Manifest, claim_folder, read_manifest, write_manifest
from skirmish.output.origins import changed_rules, estimates, house_rules
from skirmish.output.scenarios import map_files
from skirmish.scenario.document import read_document
from skirmish.scenario.resolve import resolve


def spec_with(changes):
    return resolve(read_document("pub-brawl").changed(changes)).spec


def paths(settings):
    return {setting.path.removeprefix("rules.") for setting in settings}


def results_in(folder, *files):
    manifest = Manifest.of("fight", read_document("pub-brawl"), spec_with({}), 7, 1, files, note="kept")
    write_manifest(folder, manifest)
    return manifest


def test_a_write_that_fails_leaves_the_old_file_and_no_litter(tmp_path):
    def fill_the_disk():
        with atomic(tmp_path / "log") as draft:
            draft.write_text("half")
            raise OSError(28, "No space left on device")

    write_text(tmp_path / "log", "old")
    with pytest.raises(BadInput, match="no space left"):
        fill_the_disk()
    assert [(file.name, file.read_text()) for file in tmp_path.iterdir()] == [("log", "old")]


def test_names_stay_text_in_a_spreadsheet_and_numbers_stay_numbers(tmp_path):
    write_csv(tmp_path / "t.csv", ["x"], [["=1+1"], [" @SUM(A1)"], ["-2"], [-2], ['Zoë, "Z"'], ["a\r=b"]])
    with open(tmp_path / "t.csv", encoding="utf-8-sig", newline="") as file:
        assert [row[0] for row in csv.reader(file)] == ["x", "'=1+1", "' @SUM(A1)", "'-2", "-2", 'Zoë, "Z"', "a\\r=b"]


@pytest.mark.parametrize(
    ("content", "cause"), [('{"format": 2}', "Upgrade"), ('{"form', "damaged"), ("[]", "damaged"), ("{}", "damaged")]
)
def test_a_newer_or_damaged_file_is_refused(tmp_path, content, cause):
    (tmp_path / "f.json").write_text(content)
    with pytest.raises(BadInput, match=cause):
        read_json(tmp_path / "f.json", 1)


def test_a_manifest_reads_back_the_same(tmp_path):
    assert results_in(tmp_path, "log") == read_manifest(tmp_path)


def test_the_default_folder_is_always_new_and_under_results(empty_folder):
    folders = [claim_folder(None, "../a b", []).as_posix() for _ in range(2)]
    assert folders == ["results/a-b", "results/a-b-2"]


def test_a_users_own_file_is_never_replaced(tmp_path):
    write_text(tmp_path / "scenario.yaml", "mine")
    with pytest.raises(BadInput, match=r"scenario\.yaml"):
        claim_folder(tmp_path, "", ["scenario.yaml"], overwrite=True)


def test_a_map_from_elsewhere_is_stored_inside_the_folder():
    document = read_document("pub-brawl")
    document.attachments.update({"maps\\a.uvtt": b"", "../b.uvtt": b"", "/c.uvtt": b"", "C:\\d.uvtt": b""})
    assert list(map_files(document)) == ["maps/a.uvtt", "b.uvtt", "c.uvtt", "d.uvtt"]


def test_four_wound_figures_are_estimates_until_the_scenario_gives_its_own():
    usual = {"wounds.KIA.torso", "wounds.KIA.limbs", "wounds.INC.head", "wounds.INC.limbs"}
    assert paths(estimates(spec_with({}).rules)) == usual
    own = spec_with({"rules.wounds.KIA.torso": 30}).rules
    assert paths(estimates(own)) == usual - {"wounds.KIA.torso"}
    assert [(s.path, s.value, s.usual) for s in changed_rules(own)] == [("rules.wounds.KIA.torso", 30, 40)]


def test_house_rules_are_listed_only_when_in_force():
    usual = paths(house_rules(spec_with({})))
    assert {"round.seconds", "surprise.alertness.relaxed"} <= usual
    assert not {"throws.attack", "wounds.chart", "morale.needs", "wounds.share.head"} & usual
    other = paths(house_rules(spec_with({"rules.wounds.chart": "exact", "rules.morale": True})))
    assert {"wounds.chart", "morale.needs"} <= other


def test_a_manifest_is_plain_json_with_a_format(tmp_path):
    results_in(tmp_path)
    assert json.loads((tmp_path / "manifest.json").read_text())["format"] == 1
