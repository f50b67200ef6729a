"""Nothing of the user's is lost from a folder of results, and two sets of results are never mixed."""

import errno
import subprocess
from pathlib import Path

import pytest
from command_line import skirmish
from small_fights import TWO_A_SIDE, files_of, python, scenario, stop_after, written

from skirmish import BadInput, read_results
from skirmish.output import lock
from skirmish.output.folder import read_manifest
from skirmish.output.replacing import unchanged

OUT = Path("out")
WRITERS = {
    "fight": lambda seed, **options: scenario(TWO_A_SIDE).run(seed).save(OUT, **options),
    "batch": lambda seed, **options: scenario(TWO_A_SIDE).batch(runs=200, seed=seed, out=OUT, rows="csv", **options),
    "study": lambda seed, **options: scenario(TWO_A_SIDE).compare(runs=100, seed=seed, out=OUT, **options),
}
fight, batch, study = WRITERS.values()


@pytest.fixture(autouse=True)
def _no_waiting(empty_folder, monkeypatch):
    monkeypatch.setattr(lock, "PATIENCE", 0)
    written(empty_folder, TWO_A_SIDE)


def mine(*names):
    for name in names:
        (OUT / name).parent.mkdir(parents=True, exist_ok=True)
        (OUT / name).write_bytes(b"mine")
    return dict.fromkeys(names, b"mine")


def alone(write, seed):
    """The files that it writes in a folder of its own."""
    write(seed)
    return files_of(OUT.rename(f"alone-{seed}"))


@pytest.mark.parametrize("second", WRITERS)
def test_overwriting_leaves_just_the_new_results_and_the_users_own_files(second):
    expected = alone(WRITERS[second], 2)
    run = batch(1)["typical"]["run"]
    own = mine("report.html", "report-for-red.html", "logs/notes.txt", f"logs/run-{run}/notes.txt", "chunks/a.npz")
    WRITERS[second](2, overwrite=True)
    assert files_of(OUT) == expected | own


def test_a_campaign_is_replaced_like_any_other_results():
    expected = alone(fight, 2)
    war = written(Path(), "title: The war\nparty: red\nfights: [fight.yaml, fight.yaml]", "war.yaml")
    for seed in 1, 2:
        assert skirmish("campaign", war, "--runs", 9, "--seed", seed, "--out", OUT, "--overwrite").status == 0
    assert (read_manifest(OUT).title, read_results(OUT)["seed"]) == ("The war", 2)
    own = mine("fights/1/notes.txt")
    fight(2, overwrite=True)
    assert files_of(OUT) == expected | own


def test_overwriting_removes_the_reports_of_the_old_results():
    expected = alone(fight, 2)
    fight(1)
    assert [skirmish("report", OUT, *side).status for side in ((), ("--side", "red"))] == [0, 0]
    fight(2, overwrite=True)
    assert files_of(OUT) == expected


def test_a_fight_that_the_user_put_among_the_logs_is_kept():
    batch(1)
    own = mine("logs/run-999/events.jsonl")
    with pytest.raises(BadInput, match=r"logs/run-999/events\.jsonl"):
        batch(2, overwrite=True)
    fight(2, overwrite=True)
    assert files_of(OUT).items() >= own.items()


@pytest.mark.parametrize("overwrite", [(), ("--overwrite",)])
@pytest.mark.parametrize(
    ("command", "name"),
    [("run --report", "report.html"), ("batch --report", "report.html"), ("run", "chances.json"), ("batch", "logs")],
)
def test_a_users_own_file_stops_the_job_before_it_starts(command, name, overwrite):
    own = mine(name)
    done = skirmish(*command.split(), "fight.yaml", "--out", OUT, *overwrite)
    assert (done.status, name in done.err, files_of(OUT)) == (2, True, own)


@pytest.mark.parametrize(("name", "side"), [("report.html", ()), ("report-for-red.html", ("--side", "red"))])
def test_report_replaces_its_own_page_and_the_users_only_when_asked(name, side):
    fight(1)
    mine(name)
    assert (skirmish("report", OUT, *side).status, (OUT / name).read_bytes()) == (2, b"mine")
    assert [skirmish("report", OUT, *side, *more).status for more in (["--overwrite"], [])] == [0, 0]


def test_a_report_from_python_keeps_the_users_page():
    results = study(1)
    mine("report.html")
    with pytest.raises(BadInput, match="did not write"):
        results.report()


def test_a_job_that_fails_leaves_the_old_results_just_as_they_were():
    def refuse(done, wanted):
        raise BadInput

    batch(1)
    before = files_of(OUT)
    with pytest.raises(BadInput):
        study(2, overwrite=True, progress=refuse)
    assert files_of(OUT) == before


@pytest.mark.parametrize("earlier", [True, False])
def test_a_fight_that_fills_the_disk_leaves_the_folder_as_it_was(monkeypatch, earlier):
    def fill_the_disk(path, *_):
        raise OSError(errno.ENOSPC, "No space left on device")

    mine("notes.txt")
    if earlier:
        batch(1)
    before = files_of(OUT)
    monkeypatch.setattr("skirmish.output.fight.write_csv", fill_the_disk)
    assert skirmish("run", "fight.yaml", "--out", OUT, "--overwrite").status == 2
    assert files_of(OUT) == before


def test_old_results_can_be_read_until_their_replacement_is_resumed_and_whole():
    expected, old = alone(batch, 2), batch(1).data
    with pytest.raises(KeyboardInterrupt):
        batch(2, overwrite=True, progress=stop_after(100))
    assert read_results(OUT).data == old == batch(1, resume=True).data
    with pytest.raises(BadInput, match="--resume to finish"):
        batch(2)
    batch(None, resume=True)
    assert files_of(OUT) == expected


def test_the_advice_on_stopping_a_replacement_works(monkeypatch):
    batch(1)
    command = "batch", "fight.yaml", "--runs", 70, "--out", OUT
    with monkeypatch.context() as patch:
        patch.setattr("skirmish.batch.runner.Runner._advance", lambda *_: stop_after(0)(0, 0))
        assert "--resume in place of --overwrite" in skirmish(*command, "--overwrite").err
    assert skirmish(*command, "--resume", "--json").json["runs"] == read_results(OUT)["runs"] == 70


@pytest.mark.parametrize("step", ["unlink", "replace"])
@pytest.mark.parametrize("name", ["map.json", "summary.json", "manifest.json"])
def test_a_replacement_held_up_by_an_open_file_is_finished_by_the_next_reader(monkeypatch, step, name):
    expected, usual = alone(study, 2), getattr(Path, step)

    def unless_open(*paths, **options):
        if OUT / name in paths:
            raise PermissionError(errno.EACCES, "Permission denied", str(OUT / name))
        return usual(*paths, **options)

    fight(1)
    with monkeypatch.context() as patch:
        patch.setattr(Path, step, unless_open)
        with pytest.raises(BadInput, match="Close any program"):
            study(2, overwrite=True)
    assert read_results(OUT)["seed"] == 2
    assert files_of(OUT) == expected


def test_a_folder_with_a_job_in_it_refuses_every_other_command():
    expected, told = alone(batch, 1), []

    def meanwhile(done, wanted):
        commands = ("run", "--overwrite"), ("batch", "--overwrite"), ("batch", "--resume"), ("compare",)
        if not told:
            told.extend(skirmish(*command, "fight.yaml", "--out", OUT) for command in commands)
            told.append(skirmish("report", OUT))

    batch(1, progress=meanwhile)
    assert [(done.status, "still running" in done.err) for done in told] == [(2, True)] * 5
    assert files_of(OUT) == expected


def test_the_lock_of_a_killed_process_is_let_go():
    OUT.mkdir()
    holder = "import pathlib, skirmish.output.lock as lock\nwith lock.locked(pathlib.Path('out')): input('held\\n')"
    with python("-c", holder, stdin=subprocess.PIPE) as process:
        assert process.stdout.readline() == "held\n"
        with pytest.raises(BadInput, match="still running"):
            fight(1)
        process.kill()
    fight(1)
    assert lock.LOCK not in files_of(OUT)


def test_a_reader_is_told_if_the_results_change_under_it():
    fight(1)
    with pytest.raises(BadInput, match="replaced while"), unchanged(OUT):
        fight(2, overwrite=True)


def test_overwriting_removes_nothing_outside_the_folder():
    diary = written(Path.cwd(), "mine", "diary")
    manifest = fight(1) / "manifest.json"
    named = f'"files": ["../diary", "..", ".", "{diary.as_posix()}", '
    manifest.write_text(manifest.read_text("utf-8").replace('"files": [', named), "utf-8")
    fight(2, overwrite=True)
    assert diary.read_text() == "mine"


def test_someone_elses_manifest_is_not_replaced():
    own = mine("manifest.json")
    with pytest.raises(BadInput, match="choose another folder"):
        fight(1, overwrite=True)
    assert files_of(OUT) == own
