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
    (folder / "tables").mkdir()
    (folder / "tables" / "__init__.py").touch()
    (folder / "tables" / "settings.py").touch()
    (folder / "built_from.txt").write_text(runpy.run_path(str(folder / "__init__.py"))["stamp"]())
    return folder


def imported(engine, interpreted=""):
    return python("-P", "-c", REPORT, PYTHONPATH=str(engine.parent.parent), SKIRMISH_INTERPRETED=interpreted)


def test_a_current_extension_is_the_one_imported(engine):
    done = imported(engine)
    assert done.out.split() == ["compiled", "True"]
    assert "ImportError" in done.err


def test_extensions_that_cannot_be_loaded_give_way_to_the_sources_with_the_reason(engine):
    (engine / "tables" / f"settings{EXTENSION_SUFFIXES[0]}").write_text("junk")
    done = imported(engine)
    assert done.out.split() == ["unloadable", "False", "source"]
    assert ("cannot be loaded" in done.err, "Traceback" in done.err) == (True, False)


def test_a_build_that_finishes_meanwhile_is_not_mixed_with_the_sources(engine):
    extension = engine / "rules" / f"toy{EXTENSION_SUFFIXES[0]}"
    extension.unlink()
    program = REPORT.replace("; from", f"; open({str(extension)!r}, 'w').close(); from")
    assert python("-P", "-c", program, PYTHONPATH=str(engine.parent.parent), SKIRMISH_INTERPRETED="").out.split() == [
        "absent",
        "False",
        "source",
    ]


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
