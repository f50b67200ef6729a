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
PIP = [PYTHON, "-m", "pip", "install", "--disable-pip-version-check"]
INSTALLED, BUILT = VENV / "skirmish-installed.txt", VENV / "skirmish-built.txt"
LOG = VENV / "skirmish-compiling.log"
# These are quick enough on the engine's sources, so they do not wait for it to be compiled.
AT_ONCE = {"app", "replay", "run", "new", "list", "check", "map", "odds", "chart", "schema", "--help", "-h"}
COMPILE, NEWS = "--compile-engine", "Compiling the engine:"


def main(arguments):
    if sys.version_info < (3, 11):  # noqa: UP036 - any Python may run this file
        sys.exit(f"Skirmish needs Python 3.11 or later, and this is {sys.version.split()[0]}.")
    command, *rest = arguments = arguments or ["replay", "pub-brawl"]
    if command == COMPILE:
        return compile_engine()
    install(rest if command == "setup" else ["test"] if command == "test" else [], insist=command == "setup")
    wanted = read(BUILT) != fingerprint() or (command == "setup" and not compiled())
    compiling = subprocess.Popen([PYTHON, __file__, COMPILE], stdin=subprocess.DEVNULL) if wanted else None
    if compiling and command.lower() in AT_ONCE:
        status = skirmish(arguments, SKIRMISH_COMPILING="1")
        if compiling.poll() is None:
            say("The engine is still compiling, for fast batches. Ctrl-C leaves that until next time.")
        compiling.wait()
        return status
    if compiling and compiling.wait():
        return 1
    if command == "test":
        return subprocess.call([PYTHON, "-m", "pytest", "-rs", *(rest or ["-n", "auto"])], cwd=TOP)
    return 0 if command == "setup" else skirmish(arguments)


def skirmish(arguments, **variables):
    """From this folder, since pip installs the package itself only once it is compiled."""
    path = os.pathsep.join(filter(None, [str(TOP), os.environ.get("PYTHONPATH")]))
    return subprocess.call([PYTHON, "-m", "skirmish", *arguments], env=os.environ | {"PYTHONPATH": path} | variables)


def install(extras, insist):
    """The libraries that Skirmish needs, unless they are there already. `insist` mends any that were changed."""
    import tomllib

    if not works([PYTHON, "-m", "pip", "--version"] if not INSTALLED.exists() else [PYTHON, "-c", ""]):
        make_venv()
    project = tomllib.loads(read(TOP / "pyproject.toml"))["project"]
    offered = project["optional-dependencies"]
    if unknown := [extra for extra in extras if extra not in offered]:
        sys.exit(f"There is no extra called '{unknown[0]}'. Choose from: {', '.join(offered)}.")
    present = read(INSTALLED).splitlines()
    extras = [extra for extra in offered if extra in (*extras, *present)]
    libraries = [*project["dependencies"], *(library for extra in extras for library in offered[extra])]
    if present != [*extras, *libraries]:
        say("Installing the libraries that Skirmish needs, in .venv. This takes about a minute, once.")
    elif not insist or compiled():
        return
    if subprocess.call([*PIP, "--quiet", *libraries], cwd=TOP, stdout=sys.stderr):
        sys.exit("The installation failed; pip's reason is above. It needs to reach the internet.")
    INSTALLED.write_text("\n".join([*extras, *libraries]))


def compile_engine():
    """Install the package itself, which compiles it. This is run in .venv."""
    from filelock import FileLock, Timeout

    lock = FileLock(VENV / "skirmish-compiling.lock")
    try:
        lock.acquire(blocking=False)
    except Timeout:
        say("Another command is already compiling the engine.")
        lock.acquire()
        if read(BUILT) == fingerprint():
            return 0
    say(f"{NEWS} getting the tools. It takes a few minutes in all, once.")
    built_from = fingerprint()
    with LOG.open("w", buffering=1, encoding="utf-8") as log:
        # There may be no zig for this system, and then the engine is better interpreted than missing.
        if not install_package(log) and not (
            "ziglang" in read(LOG) and install_package(log, SKIRMISH_FETCH_COMPILER="0")
        ):
            sys.exit(f"The installation failed; pip's reason is in {LOG}. It needs to reach the internet.")
    # pip leaves the sources of an editable install to be compiled, perhaps at every start.
    works([PYTHON, "-m", "compileall", "-q", "skirmish"])
    BUILT.write_text(built_from)
    say("The engine is compiled." if compiled() else f"The engine could not be compiled. The reason is in {LOG}.")
    return 0


def install_package(log, **variables):
    """Says how far it has got, and returns whether it worked."""
    command = [*PIP, "--verbose", "--no-deps", "--editable", "."]
    output = {"stdout": subprocess.PIPE, "stderr": subprocess.STDOUT, "text": True, "errors": "replace"}
    with subprocess.Popen(command, cwd=TOP, env=os.environ | variables, **output) as pip:
        for line in pip.stdout:
            log.write(line)
            if line.strip().startswith(NEWS):
                say(line.strip())
    return pip.returncode == 0


def say(news):
    print(news, file=sys.stderr, flush=True)


def read(file):
    return file.read_text("utf-8") if file.exists() else ""


def make_venv():
    if VENV.exists() and not (VENV / "pyvenv.cfg").exists():
        sys.exit(f"{VENV} is in the way, and is not a virtual environment. Move it, and try again.")
    try:
        venv.create(VENV, with_pip=True, clear=True, symlinks=os.name != "nt")
    except (OSError, subprocess.CalledProcessError, SystemExit) as error:
        shutil.rmtree(VENV, ignore_errors=True)
        sys.exit(f"{VENV} could not be made ({error}). On Debian or Ubuntu, first: apt install python3-venv")


def fingerprint():
    """Changes with anything that calls for compiling again, such as an edit to the engine or a move of this folder."""
    engine = runpy.run_path(str(TOP / "skirmish/engine/__init__.py"))["digest"]()
    build = b"".join((TOP / name).read_bytes() for name in ("pyproject.toml", "setup.py", "build_engine.py"))
    return hashlib.sha256(engine.encode() + build + os.fsencode(TOP)).hexdigest()


def compiled():
    check = "import os; os.environ.pop('SKIRMISH_INTERPRETED', 0); import skirmish; assert skirmish.COMPILED"
    return works([PYTHON, "-c", check])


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
