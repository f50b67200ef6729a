"""go.py and the choice of a compiler. Nothing is installed: pip is a stand-in that says what pip would."""

import os
import subprocess
import sys
from importlib.util import find_spec, module_from_spec, spec_from_file_location

import pytest
from command_line import TOP, python

from skirmish import engine
from skirmish.app.odds import Odds


@pytest.fixture
def go(tmp_path):
    spec = spec_from_file_location("go", TOP / "go.py")
    spec.loader.exec_module(go := module_from_spec(spec))
    go.VENV, go.INSTALLED, go.BUILT, go.LOG = tmp_path, tmp_path / "installed", tmp_path / "built", tmp_path / "log"
    go.works = lambda command: True
    return go


@pytest.mark.parametrize(
    ("arguments", "order"),
    [([], ["replay", "compiled"]), (["app"], ["app", "compiled"]), (["batch", "squads"], ["compiled", "batch"])],
)
def test_only_what_plays_many_fights_waits_for_the_engine(go, monkeypatch, arguments, order):
    happened = []

    class Compiling:
        def __init__(self, command, **_):
            assert command[-1] == go.COMPILE

        def poll(self):
            return None

        def wait(self):
            happened.append("compiled")

    monkeypatch.setattr(subprocess, "Popen", Compiling)
    go.install = lambda *_, **__: None
    go.skirmish = lambda arguments, **_: happened.append(arguments[0]) or 7
    assert (go.main(arguments), happened) == (7, order)


def test_libraries_are_installed_once_and_an_extra_is_remembered(go, monkeypatch):
    asked = []
    monkeypatch.setattr(subprocess, "call", lambda command, **_: asked.append(" ".join(map(str, command))))
    for extras in [], [], ["dask"], [], ["test"]:
        go.install(extras, insist=False)
    assert [("simpy" in each, "distributed" in each, "pytest" in each) for each in asked] == [
        (True, False, False), (True, True, False), (True, True, True),
    ]  # fmt: skip


def test_progress_is_passed_on_and_a_zig_that_cannot_be_had_is_done_without(go, capsys):
    stand_in = """
import os
if os.environ.get("SKIRMISH_FETCH_COMPILER") != "0":
    raise SystemExit("No matching distribution found for ziglang")
print("  running build_ext\\n  Compiling the engine: step 1 of 2.")
"""
    go.PIP = [sys.executable, "-c", stand_in]
    assert go.compile_engine() == 0
    assert capsys.readouterr().err.splitlines()[1] == "Compiling the engine: step 1 of 2."
    assert go.BUILT.read_text() == go.fingerprint()


@pytest.mark.skipif(os.name != "posix" or not find_spec("setuptools"), reason="it names the compiler with CC")
@pytest.mark.parametrize(
    ("compiler", "fetch", "wanted"), [("true", "", False), ("false", "", True), ("false", "0", False)]
)
def test_zig_is_asked_for_only_where_there_is_no_compiler(monkeypatch, compiler, fetch, wanted):
    monkeypatch.chdir(TOP)
    ask = "import runpy; print(runpy.run_path('build_engine.py')['compiler_to_fetch']())"
    done = python("-c", ask, CC=compiler, SKIRMISH_FETCH_COMPILER=fetch)
    assert (done.status, "ziglang" in done.out) == (0, wanted), done.err


def test_the_apps_odds_move_to_the_compiled_engine_when_it_is_ready(monkeypatch):
    monkeypatch.setattr("skirmish.app.odds._COMMAND", (sys.executable, "-c", "import sys; sys.stdin.read()"))
    monkeypatch.setattr(engine, "BEING_COMPILED", True)
    monkeypatch.setattr(engine, "COMPILED", False)
    odds, processes = Odds(), []
    for state in "absent", "stale", "compiled", "compiled":
        monkeypatch.setattr(engine, "built", lambda state=state: state)
        odds.start()
        processes.append(odds._process)
    odds.stop()
    assert processes[0] is processes[1] is not processes[2] is processes[3]
