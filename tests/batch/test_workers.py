import json
import multiprocessing
import os
import shutil
import signal
import subprocess
import sys
import threading
import time
from contextlib import suppress

import pytest
from small_fights import ONE_SHOT, TWO_A_SIDE, files_of, output_of, python, scenario, written

import skirmish
from skirmish.batch import chunks, runner

on_posix = pytest.mark.skipif(os.name != "posix", reason="it uses process groups and resource limits")

UNGUARDED = """
import skirmish
print("top")
idle = lambda view: skirmish.Decision("hold")
print(skirmish.load("fight.yaml").batch(runs=200, seed=1, workers=2, tactics={"Ann": idle})["actions"])
"""


FORKING = "-m", "skirmish"
AFRESH = "-c", "import skirmish.batch.runner as r, skirmish.cli as cli; r.safe_to_fork = lambda _: False; cli.main()"
"""The command, starting its workers as it does where it cannot fork."""


def test_the_bytes_are_the_same_on_any_workers_and_any_hash_seed(empty_folder):
    fight = written(empty_folder, TWO_A_SIDE)
    printed = {skirmish.load(fight).batch(runs=600, seed=5, workers=1, out="1").answer}
    for workers, program in ("2", AFRESH), ("3", FORKING):
        command = "batch", fight, "--runs", 600, "--seed", 5, "--workers", workers, "--out", workers, "--json"
        printed.add(json.loads(output_of(python(*program, *command, env={"PYTHONHASHSEED": workers})))["answer"])
        assert files_of(empty_folder / workers) == files_of(empty_folder / "1")
    assert len(printed) == 1


def test_the_size_of_the_chunks_changes_nothing(tmp_path, monkeypatch):
    monkeypatch.setattr("skirmish.batch.row_files.GROUP", 70)
    for parts in (1, 7):
        monkeypatch.setattr("skirmish.batch.job.PARTS", parts)
        scenario(TWO_A_SIDE).batch(runs=400, seed=5, out=tmp_path / str(parts))
    assert files_of(tmp_path / "1") == files_of(tmp_path / "7")


FORKABLE = """
import faulthandler, dataclasses, skirmish.cli
try:
    skirmish.cli.main(["batch", "fight.yaml", "--runs", "9", "--out", "out", "--json"])
except SystemExit:
    from skirmish.batch import chunks, pools
plain = chunks.Matchup.of(skirmish.load("fight.yaml")._prepared)
safe = lambda matchup: pools.safe_to_fork(chunks.Chunk(matchup, "fast", 1, 0, 1, chunks.Wants()))
print(safe(plain), safe(dataclasses.replace(plain, tactics={"Ann": print})))
faulthandler.dump_traceback_later(1000)  # This starts a thread that Python does not count.
print(safe(plain))
"""


def test_a_command_forks_its_workers_but_never_beside_a_thread_in_c_or_for_a_tactic_in_python(empty_folder):
    written(empty_folder, ONE_SHOT)
    assert output_of(python("-c", FORKABLE)).split()[-3:] == [str(sys.platform == "linux"), "False", "False"]


@on_posix
def test_workers_that_grow_and_have_no_pgrep_to_stop_them_say_nothing(empty_folder):
    wary = "import loky.process_executor as e; e._MEMORY_LEAK_CHECK_DELAY, e._MAX_MEMORY_LEAK_SIZE = 0, -1e12"
    command = "batch", written(empty_folder, ONE_SHOT), "--runs", 800, "--workers", 2
    alone = {"PATH": "", "OPENBLAS_NUM_THREADS": "1"}
    process = python("-c", f"{wary}; import skirmish.cli as cli; cli.main()", *command, env=alone)
    assert (process.communicate(timeout=120)[1], process.returncode) == ("", 0)


@pytest.mark.parametrize("source", ["script.py", "-"], ids=["a script with no main guard", "no file, as in a notebook"])
def test_workers_start_without_running_the_caller_again_and_obey_its_tactics(empty_folder, source):
    written(empty_folder, ONE_SHOT)
    written(empty_folder, UNGUARDED, "script.py")
    assert output_of(python(source, stdin=subprocess.PIPE), UNGUARDED).split() == ["top", "0"]


def test_a_tactic_that_cannot_travel_says_why_and_leaves_no_workers():
    lock = threading.Lock()
    with pytest.raises(skirmish.BadInput, match="workers=1"):
        scenario(ONE_SHOT).batch(runs=200, workers=2, tactics={"Ann": lambda view: lock})
    assert not multiprocessing.active_children()


def test_a_small_job_starts_no_workers_and_builds_its_tables_once(monkeypatch):
    built = []
    player = chunks.Player
    monkeypatch.setattr(chunks, "Player", lambda *args, **keys: built.append(1) or player(*args, **keys))
    monkeypatch.setattr(runner, "LocalPool", lambda *_: pytest.fail("a pool was started"))
    monkeypatch.setattr(runner, "perf_counter", lambda: 0.0)
    scenario(ONE_SHOT).batch(runs=1000, seed=1)
    assert len(built) == 1


def test_a_long_job_moves_to_workers_and_keeps_only_a_few_chunks_in_flight(monkeypatch):
    expected, in_flight, most = scenario(ONE_SHOT).batch(runs=1600, seed=1).data, [], []

    class CountingPool:
        def __init__(self, size, bench, forked):
            self.size, self.bench = size, chunks.Bench()

        def submit(self, chunk):
            in_flight.append(chunk)
            most.append(len(in_flight))
            return lambda: self.bench.play(in_flight.pop(0))

        def close(self):
            assert not in_flight

    monkeypatch.setattr(runner, "LocalPool", CountingPool)
    monkeypatch.setattr(runner, "cores", lambda: 2)
    monkeypatch.setattr(runner, "perf_counter", iter(range(100)).__next__)
    assert scenario(ONE_SHOT).batch(runs=1600, seed=1).data == expected
    assert (len(most), max(most)) == (15, 2 * runner.AHEAD + 1)


def living(group):
    rows = subprocess.run(["ps", "-A", "-o", "pgid=,stat="], capture_output=True, text=True, check=True).stdout
    return [row for row in map(str.split, rows.splitlines()) if int(row[0]) == group and row[1][0] != "Z"]


def wait_until(condition):
    for _ in range(2400):
        if condition():
            return
        time.sleep(0.05)
    pytest.fail("it never happened")


@on_posix
@pytest.mark.skipif(not shutil.which("ps"), reason="it lists processes with ps")
@pytest.mark.parametrize(("how", "program"), [("Ctrl-C", FORKING), ("Ctrl-C", AFRESH), ("kill", FORKING)])
def test_stopping_a_batch_leaves_no_orphans_and_no_half_written_results(empty_folder, how, program):
    command = "batch", written(empty_folder, TWO_A_SIDE), "--runs", "1e9", "--workers", 2, "--out", "out"

    def as_from_a_terminal():
        signal.signal(signal.SIGINT, signal.SIG_DFL)

    process = python(*program, *command, start_new_session=True, preexec_fn=as_from_a_terminal)
    try:
        wait_until(lambda: any((empty_folder / "out").glob("chunks/*.npz")))
        assert len(living(process.pid)) >= 3
        os.killpg(process.pid, signal.SIGINT) if how == "Ctrl-C" else process.kill()
        _, errors = process.communicate(timeout=120)
        wait_until(lambda: not living(process.pid))
    finally:
        with suppress(ProcessLookupError, PermissionError):
            os.killpg(process.pid, signal.SIGKILL)
    if how == "Ctrl-C":
        assert errors == "Stopped. Give the same command with --resume to carry on.\n"
        # Python ends by the signal if it landed inside an `exec`, even once caught. A shell shows either as 130.
        assert process.returncode in (130, -signal.SIGINT)
    assert not [name for name in ("summary.json", "fights.parquet") if (empty_folder / "out" / name).exists()]


@on_posix
@pytest.mark.skipif(not skirmish.COMPILED, reason="a million fights need the compiled engine")
def test_a_hundred_times_the_fights_take_the_same_memory(empty_folder):
    written(empty_folder, ONE_SHOT)
    script = """
import resource, skirmish
for runs in (10_000, 1_000_000):
    fight = skirmish.load("fight.yaml")
    fight.batch(runs=runs, seed=1, workers=1, out=f"out-{runs}")
    fight.compare(["steady"], runs=runs // 4, seed=1, workers=1)
    print(resource.getrusage(resource.RUSAGE_SELF).ru_maxrss)
"""
    few, many = map(int, output_of(python("-c", script)).split())
    assert many < 1.1 * few
