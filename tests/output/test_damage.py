"""Stored results that are cut short, lack a key or are mixed up are called damaged as they are read."""

import json
import shutil
from contextlib import suppress
from pathlib import Path

import pytest
from command_line import TOP, skirmish
from small_fights import TWO_A_SIDE, scenario, written

from skirmish import BadInput, load, load_campaign, read_results
from skirmish.output.fight import read_logs
from skirmish.output.shapes import SUMMARY_SHAPES

pytestmark = pytest.mark.usefixtures("empty_folder")
COUNTS = {"guard.count": "1..2", "raider.count": "1..2"}
QUESTIONS = {
    "batch": lambda fight, **options: fight.batch(runs=20, rows="none", **options),
    "campaign": lambda fight, **options: campaign_of(fight).batch(runs=20, **options),
    "compare": lambda fight, **options: fight.compare(runs=20, **options),
    "sweep": lambda fight, **options: fight.sweep({"guard.count": "1..2"}, runs=20, **options),
    "sensitivity": lambda fight, **options: fight.sensitivity(COUNTS, runs=10, **options),
    "sobol": lambda fight, **options: fight.sensitivity(COUNTS, sobol=True, samples=16, runs=5, **options),
    "solve": lambda fight, **options: fight.solve({"raider.count": "1..3"}, "50%", runs=30, **options),
    "turning-points": lambda fight, **options: fight.run(1).turning_points(runs=10, **options),
    "what-if": lambda fight, **options: fight.run(1).what_if(round=1, change={"pistol.dm": 1}, runs=10, **options),
    "plan": lambda fight, **options: fight.plan("blue", fights=1000, **options),
    "advice": lambda fight, **options: fight.game(1, players=["red"]).advice(runs=20, **options),
}
ADDED_LATER = {"doubt", "ambush", "alarm", "wanted", "labels", "altered", "ranking"}


def campaign_of(fight):
    fight.save("fight.yaml")
    return load_campaign(written(Path(), "party: red\nfights: [fight.yaml]", "war.yaml"))


def lacking_one_key(data):
    """Each key in turn is taken out for a moment. Of a list, the first item will do."""
    if isinstance(data, list) and data:
        yield from lacking_one_key(data[0])
    for key in list(data) if isinstance(data, dict) else ():
        yield from lacking_one_key(data[key])
        value = data.pop(key)
        yield data, key
        data[key] = value


@pytest.mark.parametrize("kind", QUESTIONS)
def test_a_summary_that_lacks_any_key_is_damaged_or_still_works(kind):
    data = json.loads(json.dumps(QUESTIONS[kind](scenario(TWO_A_SIDE), seed=1, workers=1, out="out").data))
    assert (read_results("out").data, data["kind"]) == (data, kind)
    for holder, key in lacking_one_key(data):
        Path("out/summary.json").write_text(json.dumps(data))
        with suppress(BadInput):
            results = read_results("out")
            assert holder is not data or key in ADDED_LATER
            assert str(results)
            assert results.tables


def test_every_kind_of_summary_is_tried():
    assert QUESTIONS.keys() == SUMMARY_SHAPES.keys()


@pytest.mark.parametrize("file", ["summary.json", "map.json", "chances.json"])
def test_a_fights_file_that_lacks_a_key_is_named_as_damaged(file):
    assert skirmish("replay", "pub-brawl", "--out", "out", "--report").status == 0
    data = json.loads(Path("out", file).read_text("utf-8"))
    for key in data.keys() - {"left_out"}:
        Path("out", file).write_text(json.dumps({name: data[name] for name in data if name != key}))
        assert f"{file}: This is damaged" in skirmish("report", "out").err, key


def test_a_manifest_that_does_not_say_whether_it_is_finished_is_damaged():
    manifest = scenario(TWO_A_SIDE).compare(runs=9, out="out").folder / "manifest.json"
    manifest.write_text(manifest.read_text().replace('"finished"', '"lost"'))
    with pytest.raises(BadInput, match="damaged"):
        read_results("out")


def cut_at_each_line(folder):
    lines = (folder / "events.jsonl").read_bytes().splitlines(keepends=True)
    for kept in range(len(lines)):
        (folder / "events.jsonl").write_bytes(b"".join(lines[:kept]))
        with pytest.raises(BadInput, match="damaged"):
            read_logs(folder)


def test_a_log_cut_at_the_end_of_any_line_is_damaged():
    cut_at_each_line(scenario(TWO_A_SIDE).run(1).save())
    cut_at_each_line(load("pub-brawl").replay().save())
    cut_at_each_line(Path(shutil.copytree(TOP / "tests/formats/1/fight", "older")))


def test_a_batch_with_a_cut_log_has_no_report():
    run = scenario(TWO_A_SIDE).batch(runs=20, seed=1, out="out")["typical"]["run"]
    log = Path(f"out/logs/run-{run}/events.jsonl")
    log.write_bytes(b"".join(log.read_bytes().splitlines(keepends=True)[:-1]))
    done = skirmish("report", "out")
    assert (done.status, "events.jsonl: This log is damaged" in done.err) == (2, True)


@pytest.mark.parametrize(
    "write", [lambda fight, n: fight.run(n).save(str(n)), lambda fight, n: fight.batch(runs=9, seed=n, out=str(n))]
)
def test_a_summary_from_other_results_is_damage(write):
    for seed in 1, 2:
        write(scenario(TWO_A_SIDE), seed)
    shutil.copy("2/summary.json", "1")
    assert "disagree" in skirmish("report", "1").err
