import errno
import json
from pathlib import Path

import pytest
from small_fights import TWO_A_SIDE, files_of, scenario, stop_after

import skirmish
from skirmish import BadInput
from skirmish.batch import chunks, fingerprints

QUESTIONS = {
    "batch": lambda fight, **options: fight.batch(runs=800, **options),
    "precision": lambda fight, **options: fight.batch(precision="4%", rows="csv", **options),
    "compare": lambda fight, **options: fight.compare(runs=400, **options),
    "sweep": lambda fight, **options: fight.sweep({"guard.count": "1..3"}, runs=200, **options),
    "solve": lambda fight, **options: fight.solve({"raider.count": "1..6"}, "50%", runs=150, **options),
    "turning points": lambda fight, **options: fight.run(1).turning_points(runs=50, **options),
}
ask = QUESTIONS["batch"]


@pytest.fixture
def played(monkeypatch):
    """The size of each chunk that is really played."""
    sizes, play = [], chunks.Bench.play
    monkeypatch.setattr(chunks.Bench, "play", lambda bench, chunk: sizes.append(chunk.count) or play(bench, chunk))
    return sizes


@pytest.fixture
def unfinished(tmp_path):
    with pytest.raises(KeyboardInterrupt):
        ask(scenario(TWO_A_SIDE), seed=7, out=tmp_path / "out", progress=stop_after(300))
    return tmp_path / "out"


@pytest.mark.parametrize("question", QUESTIONS)
def test_a_resumed_job_plays_only_what_is_left_and_ends_with_the_same_bytes(tmp_path, played, question):
    fight, ask = scenario(TWO_A_SIDE), QUESTIONS[question]
    whole = ask(fight, seed=7, out=tmp_path / "whole", workers=1)
    needed = sum(played)
    with pytest.raises(KeyboardInterrupt):
        ask(fight, seed=7, out=tmp_path / "broken", workers=1, progress=stop_after(300))
    assert needed < sum(played) < 2 * needed
    assert ask(fight, out=tmp_path / "broken", workers=1, resume=True).data == whole.data
    assert sum(played) == 2 * needed
    assert files_of(tmp_path / "broken") == files_of(tmp_path / "whole")
    assert not (tmp_path / "broken" / "chunks").exists()


def test_a_full_disk_is_a_message_and_can_be_resumed(tmp_path, monkeypatch):
    write, room = Path.write_bytes, iter(range(3))

    def write_while_there_is_room(path, content):
        if path.parent.name == "chunks" and next(room, None) is None:
            write(path, content[:100])
            raise OSError(errno.ENOSPC, "No space left on device")
        write(path, content)

    with monkeypatch.context() as patch:
        patch.setattr(Path, "write_bytes", write_while_there_is_room)
        with pytest.raises(BadInput, match="no space left"):
            ask(scenario(TWO_A_SIDE), seed=7, out=tmp_path)
    assert len(list(tmp_path.glob("chunks/*npz*"))) == 3
    assert ask(scenario(TWO_A_SIDE), out=tmp_path, resume=True).data == ask(scenario(TWO_A_SIDE), seed=7).data


def test_damaged_chunks_are_played_again(unfinished):
    cut, empty, flipped, *_ = unfinished.glob("chunks/*.npz")
    cut.write_bytes(cut.read_bytes()[:500])
    empty.write_bytes(b"")
    flipped.write_bytes(flipped.read_bytes()[:190] + b"\xff" * 8 + flipped.read_bytes()[198:])
    assert ask(scenario(TWO_A_SIDE), out=unfinished, resume=True).data == ask(scenario(TWO_A_SIDE), seed=7).data


@pytest.mark.parametrize(
    ("changes", "options", "cause"),
    [
        ({"guard.count": 3}, {}, "the scenario has changed"),
        ({}, {"seed": 8}, "begun with seed 7"),
        ({}, {"rows": "csv"}, "begun with rows parquet"),
        ({}, {"tactics": {"red": print}}, "written in Python"),
    ],
)
def test_resuming_something_else_is_refused_and_loses_nothing(unfinished, changes, options, cause):
    before = files_of(unfinished)
    with pytest.raises(BadInput, match=cause):
        ask(scenario(TWO_A_SIDE, changes), out=unfinished, resume=True, **options)
    assert files_of(unfinished) == before


def test_resuming_on_another_engine_is_refused(unfinished, monkeypatch):
    monkeypatch.setattr(fingerprints, "of_engine", lambda: "9.9.9")
    with pytest.raises(BadInput, match="the engine has changed"):
        ask(scenario(TWO_A_SIDE), out=unfinished, resume=True)


def test_results_are_never_silently_replaced(unfinished, played):
    fight = scenario(TWO_A_SIDE)
    with pytest.raises(BadInput, match="--resume to finish"):
        ask(fight, out=unfinished)
    with pytest.raises(BadInput, match="unfinished"):
        skirmish.read_results(unfinished)
    finished = ask(fight, out=unfinished, resume=True)
    with pytest.raises(BadInput, match="--overwrite"):
        ask(fight, out=unfinished)
    played.clear()
    assert (ask(fight, out=unfinished, resume=True).data, played) == (finished.data, [])
    fight.compare(runs=50, out=unfinished, overwrite=True)
    assert sorted(files_of(unfinished)) == ["manifest.json", "map.json", "scenario.yaml", "summary.json"]


def test_results_in_a_newer_format_are_refused(tmp_path):
    batch = scenario(TWO_A_SIDE).batch(runs=10, out=tmp_path, rows="none")
    (tmp_path / "summary.json").write_text(json.dumps(batch.data | {"format": 99}))
    with pytest.raises(BadInput, match="format 99"):
        skirmish.read_results(tmp_path)
