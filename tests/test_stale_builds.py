"""An old extension never shadows an edited source. The extensions here are junk, so importing one fails."""

import runpy
import shutil
from importlib.machinery import EXTENSION_SUFFIXES

import pytest
from command_line import TOP, python

REPORT = "import skirmish.engine as e; print(e.STATE, e.COMPILED); from skirmish.engine.rules import toy; print(toy.X)"


@pytest.fixture
def engine(tmp_path):
    folder = tmp_path / "skirmish" / "engine"
    (folder / "rules").mkdir(parents=True)
    (folder.parent / "__init__.py").touch()
    (folder / "rules" / "__init__.py").touch()
    (folder / "rules" / "toy.py").write_bytes(b"X = 'source'\n")
    (folder / "rules" / f"toy{EXTENSION_SUFFIXES[0]}").write_text("junk")
    shutil.copy(TOP / "skirmish/engine/__init__.py", folder)
    (folder / "built_from.txt").write_text(runpy.run_path(str(folder / "__init__.py"))["stamp"]())
    return folder


def imported(engine, interpreted=""):
    return python("-P", "-c", REPORT, PYTHONPATH=str(engine.parent.parent), SKIRMISH_INTERPRETED=interpreted)


def test_a_current_extension_is_the_one_imported(engine):
    done = imported(engine)
    assert done.out.split() == ["compiled", "True"]
    assert "ImportError" in done.err


def test_an_edit_runs_the_source_and_says_so(engine):
    (engine / "rules" / "toy.py").write_text("X = 'edited'\n")
    done = imported(engine)
    assert done.out.split() == ["stale", "False", "edited"]
    assert "WARNING" in done.err


def test_an_extension_with_no_stamp_is_not_trusted(engine):
    (engine / "built_from.txt").unlink()
    assert imported(engine).out.split() == ["stale", "False", "source"]


def test_windows_line_ends_are_no_edit(engine):
    (engine / "rules" / "toy.py").write_bytes(b"X = 'source'\r\n")
    assert imported(engine).out.split() == ["compiled", "True"]


def test_the_sources_can_be_asked_for(engine):
    done = imported(engine, interpreted="1")
    assert (done.out.split(), done.err) == (["switched", "off", "False", "source"], "")
