#!/usr/bin/env python3
"""Set Skirmish up in .venv, beside this file, and use it. Nothing outside this folder is installed or changed.

python go.py              replay the pub brawl
python go.py app          run a fight at the table, in your browser
python go.py test         run the tests; anything after `test` goes to pytest
python go.py setup        only install, and compile the engine if it has changed; `setup lint` adds the linters
python go.py COMMAND ...  any skirmish command, such as: python go.py batch squads
"""

import hashlib
import os
import runpy
import shutil
import subprocess
import sys
import venv
from pathlib import Path

TOP = Path(__file__).resolve().parent
VENV = TOP / ".venv"
PYTHON = VENV / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
INSTALLED = VENV / "skirmish-installed.txt"


def main(arguments):
    if sys.version_info < (3, 11):  # noqa: UP036 - any Python may run this file
        sys.exit(f"Skirmish needs Python 3.11 or later, and this is {sys.version.split()[0]}.")
    command = arguments[:1]
    if command == ["setup"]:
        set_up(arguments[1:], insist=True)
        return 0
    if command == ["test"]:
        set_up(["test"])
        return subprocess.call([PYTHON, "-m", "pytest", "-rs", *(arguments[1:] or ["-n", "auto"])], cwd=TOP)
    set_up([])
    return subprocess.call([PYTHON, "-m", "skirmish", *(arguments or ["replay", "pub-brawl"])])


def set_up(extras, insist=False):
    """Install, unless nothing has changed. `insist` tries again to compile an engine that is interpreted."""
    if not works([PYTHON, "-m", "pip", "--version"] if not INSTALLED.exists() else [PYTHON, "-c", ""]):
        make_venv()
    wanted = fingerprint()
    found, *present = INSTALLED.read_text().splitlines() if INSTALLED.exists() else [""]
    if found == wanted and set(extras) <= set(present) and (not insist or compiled()):
        return
    extras = sorted({*extras, *present})
    print("Setting up in .venv and compiling the engine. This takes a few minutes, once.", file=sys.stderr)
    project = f".[{','.join(extras)}]" if extras else "."
    pip = [PYTHON, "-m", "pip", "install", "--quiet", "--disable-pip-version-check", "--editable", project]
    if subprocess.call(pip, cwd=TOP, stdout=sys.stderr):
        sys.exit("The installation failed; pip's reason is above. It needs to reach the internet.")
    # pip leaves the sources of an editable install to be compiled, perhaps at every start.
    works([PYTHON, "-m", "compileall", "-q", "skirmish"])
    INSTALLED.write_text("\n".join([wanted, *extras]))
    if insist and not compiled():
        print("No working C compiler was found, so the engine is interpreted.", file=sys.stderr)


def make_venv():
    if VENV.exists() and not (VENV / "pyvenv.cfg").exists():
        sys.exit(f"{VENV} is in the way, and is not a virtual environment. Move it, and try again.")
    try:
        venv.create(VENV, with_pip=True, clear=True, symlinks=os.name != "nt")
    except (OSError, subprocess.CalledProcessError, SystemExit) as error:
        shutil.rmtree(VENV, ignore_errors=True)
        sys.exit(f"{VENV} could not be made ({error}). On Debian or Ubuntu, first: apt install python3-venv")


def fingerprint():
    """Changes with anything that calls for installing again, such as an edit to the engine or a move of this folder."""
    engine = runpy.run_path(str(TOP / "skirmish/engine/__init__.py"))["digest"]()
    build = b"".join((TOP / name).read_bytes() for name in ("pyproject.toml", "setup.py", "build_engine.py"))
    return hashlib.sha256(engine.encode() + build + os.fsencode(TOP)).hexdigest()


def compiled():
    return works([PYTHON, "-c", "import skirmish.engine as engine; raise SystemExit(engine.built() != 'compiled')"])


def works(command):
    try:
        return subprocess.run(command, capture_output=True, cwd=TOP).returncode == 0
    except OSError:
        return False


if __name__ == "__main__":
    try:
        sys.exit(main(sys.argv[1:]))
    except KeyboardInterrupt:
        sys.exit(130)
