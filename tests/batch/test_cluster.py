"""A real Dask scheduler and two workers, each a process of its own on the loopback address."""

import json
import subprocess
import sys
import time
from importlib.util import find_spec

import pytest
from small_fights import TWO_A_SIDE, files_of, python, scenario

from skirmish import BadInput
from skirmish.batch import fingerprints, worker

needs_dask = pytest.mark.skipif(not find_spec("distributed"), reason="the dask extra is not installed")


@pytest.fixture(scope="module")
def cluster(tmp_path_factory):
    processes, note = [], tmp_path_factory.mktemp("scheduler") / "scheduler.json"

    def start(role, *arguments):
        local = "--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0"
        quiet = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
        processes.append(python("-m", "dask", role, *arguments, *local, cwd=tmp_path_factory.mktemp(role), **quiet))

    try:
        start("scheduler", "--port", 0, "--scheduler-file", note)
        while not note.exists() or not note.read_text().rstrip().endswith("}"):
            assert processes[0].poll() is None
            time.sleep(0.1)
        address = json.loads(note.read_text())["address"]
        for _ in range(2):
            start("worker", address, "--nthreads", 1, "--no-nanny")
        from distributed import Client

        with Client(address, set_as_default=False) as client:
            client.wait_for_workers(2, timeout=120)
        yield address, processes[1:]
    finally:
        for process in processes:
            process.kill()
            process.wait()


@needs_dask
def test_a_worker_of_another_version_is_refused_before_anything_is_written(cluster, tmp_path, monkeypatch):
    monkeypatch.setattr(fingerprints, "of_engine", lambda: "0.0.1")
    with pytest.raises(BadInput, match=r"The worker at .* this machine has 0\.0\.1"):
        scenario(TWO_A_SIDE).batch(runs=100, scheduler=cluster[0], out=tmp_path / "out")
    assert not (tmp_path / "out").exists()


@needs_dask
def test_a_cluster_that_loses_a_worker_part_way_gives_the_same_bytes_as_one_process(cluster, tmp_path):
    (address, workers), fight = cluster, scenario(TWO_A_SIDE)

    def kill_one(done, wanted):
        if done >= wanted / 4:
            workers[0].kill()

    fight.batch(runs=4000, seed=2, workers=1, out=tmp_path / "here")
    fight.batch(runs=4000, seed=2, scheduler=address, out=tmp_path / "there", progress=kill_one)
    assert (workers[0].wait(10) != 0, workers[1].poll()) == (True, None)
    assert files_of(tmp_path / "there") == files_of(tmp_path / "here")
    assert fight.compare(runs=300, seed=2, scheduler=address).data == fight.compare(runs=300, seed=2).data
    here, there = (fight.plan("blue", fights=1000, seed=2, **at) for at in ({"workers": 1}, {"scheduler": address}))
    assert here.data == there.data


@needs_dask
def test_no_code_is_sent_to_a_worker(cluster, monkeypatch):
    monkeypatch.setattr("cloudpickle.dumps", lambda sent, **_: pytest.fail(f"{sent} was sent as code"))
    assert scenario(TWO_A_SIDE).batch(runs=100, seed=1, scheduler=cluster[0])["runs"] == 100


@needs_dask
def test_a_job_whose_last_worker_dies_stops_and_can_be_resumed(cluster, tmp_path, monkeypatch):
    (address, workers), fight = cluster, scenario(TWO_A_SIDE)

    def kill_all(done, wanted):
        if done:
            monkeypatch.setattr("skirmish.batch.cluster.WORKER_SECONDS", 0)
            for each in workers:
                each.kill()

    with pytest.raises(BadInput, match="no workers left"):
        fight.batch(runs=1600, seed=2, scheduler=address, out=tmp_path, progress=kill_all)
    assert fight.batch(runs=1600, out=tmp_path, resume=True).data == fight.batch(runs=1600, seed=2).data


def test_a_worker_with_another_python_does_not_unpack_a_tactic():
    with pytest.raises(BadInput, match="same Python everywhere"):
        worker.play_packed(b"", fingerprints.of_engine(), "3.0")


def test_a_worker_that_joins_later_checks_its_own_version():
    with pytest.raises(BadInput, match="same version everywhere"):
        worker.play_packed(b"", "0.0.1")


def test_without_dask_the_message_names_the_extra(monkeypatch):
    monkeypatch.setitem(sys.modules, "distributed", None)
    with pytest.raises(BadInput, match=r"skirmish-sim\[dask\]"):
        scenario(TWO_A_SIDE).batch(scheduler="unused")
