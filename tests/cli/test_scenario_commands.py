import json
from pathlib import Path

import pytest
from command_line import python, skirmish

from skirmish import __version__, engine
from skirmish.cli.options import whole
from skirmish.errors import BadInput
from skirmish.scenario import bundled

pytestmark = pytest.mark.usefixtures("empty_folder")
PAIR = "sides:\n  red: {members: {Ann: {readiness: %s}}}\n  blue: {members: {Bob: {weapons: [%s]}}}\n"


def test_the_starter_is_clean_plays_and_links_to_its_schema():
    assert skirmish("new", "my fights/first").status == 0
    file = Path("my fights/first.yaml")
    assert skirmish("check", file, "--json").json == {"ok": True, "errors": [], "warnings": []}
    assert skirmish("run", file, "--seed", 1, "--json").json["actions"] > 0
    link = file.read_text("utf-8").splitlines()[0].partition("$schema=")[2]
    assert json.loads(file.with_name(link).read_text("utf-8")) == skirmish("schema").json


def test_new_never_overwrites():
    Path("mine.yaml").write_text("precious")
    assert skirmish("new", "mine.yaml").status == 2
    assert Path("mine.yaml").read_text() == "precious"


@pytest.mark.parametrize("name", bundled.names())
def test_a_copy_of_a_bundled_scenario_stands_alone(name):
    assert skirmish("new", "copy.yaml", "--from", name).status == 0
    assert skirmish("check", "copy.yaml").status == 0


def test_list_shows_every_bundled_scenario():
    assert list(skirmish("list", "--json").json["scenarios"]) == bundled.names()
    assert "The pub brawl (has a script)" in skirmish("list").out


def test_check_reports_every_error_with_its_line():
    Path("bad.yaml").write_text(PAIR % (9, "rifle") + "titel: x\n")
    done = skirmish("check", "bad.yaml", "--json")
    assert done.status == 2
    assert sorted(error["line"] for error in json.loads(done.out)["errors"]) == [2, 4]
    assert "Did you mean 'title'?" in done.err


def test_check_warns_of_a_likely_slip_and_still_passes():
    Path("slip.yaml").write_text(PAIR % (0, "rifle"))
    done = skirmish("check", "slip.yaml")
    assert (done.status, done.out.startswith("Warning"), "Ann" in done.out) == (0, True, True)


def test_check_tries_each_variant():
    Path("v.yaml").write_text(PAIR % (1, "rifle") + "variants: {armed: {Ann.weapons: [rifel]}}\n")
    done = skirmish("check", "v.yaml")
    assert (done.status, "In the variant 'armed'" in done.err) == (2, True)


def test_check_warns_of_a_script_that_does_not_replay():
    warnings = skirmish("check", "pub-brawl", "--set", "Merkava.readiness=1", "--json").json["warnings"]
    assert any("does not replay" in warning["cause"] for warning in warnings)


def test_the_version_says_whether_the_engine_is_compiled():
    assert python("-m", "skirmish", "--version", SKIRMISH_INTERPRETED="1").out.split() == [
        "skirmish", __version__, "(interpreted", "engine)",
    ]  # fmt: skip


def test_an_interpreted_installation_says_so_once(monkeypatch, empty_folder):
    monkeypatch.setattr(engine, "STATE", "absent")
    monkeypatch.setenv("XDG_CACHE_HOME", str(empty_folder))
    first, second = skirmish("odds"), skirmish("odds")
    assert ("batches will be slow" in first.err, second.err, first.out) == (True, "", second.out)


@pytest.mark.parametrize("written", ["100000", "100,000", "100_000", "100 000", "100K", "1e5", " +100000 "])
def test_a_count_is_read_as_people_write_it(written):
    assert whole("--runs")(written) == 100_000


@pytest.mark.parametrize("written", ["", "1,5", "1.000", "-1", "ten", "9" * 5000, "1e99"])
def test_a_doubtful_count_is_refused(written):
    with pytest.raises(BadInput):
        whole("--runs")(written)
