"""Compile the engine with mypyc. setup.py uses this.

Where there is no C compiler, pip is asked for zig, which is one. If that fails too, the engine is interpreted.

With gcc the engine is compiled twice. The first build counts its branches over about 30,000 actions of each bundled
scenario, and the second is laid out by those counts. Other compilers build once, and so does gcc if that fails, unless
SKIRMISH_GUIDED_BUILD=1 makes it an error. The fights are the same either way.

The extensions are stamped with a digest of their sources, and are used only while it matches.

To compile in an environment of your own, which has the build requirements in pyproject.toml, run
`python setup.py build_ext --inplace`. Add `--force` if the sources have not changed.
"""

import os
import platform
import runpy
import shutil
import subprocess
import sys
import sysconfig
import tempfile
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from importlib.util import find_spec
from pathlib import Path

from setuptools import Distribution, Extension
from setuptools.command.build_ext import build_ext
from setuptools.errors import CCompilerError, ExecError, PlatformError

ENGINE = Path("skirmish/engine")
STAMPING = runpy.run_path(str(ENGINE / "__init__.py"))
GROUP = "skirmish.engine.compiled"
# survey.py is the interface that maps implement, in plain Python.
SOURCES = sorted(path for path in ENGINE.rglob("[!.]*.py") if path.name not in ("__init__.py", "survey.py"))
# One library holds all of the code, and each module is a stub that loads it.
EXTENSIONS = [f"{GROUP}__mypyc", *(".".join(path.with_suffix("").parts) for path in SOURCES)]
# The package's front door is read as empty: it leads to libraries that mypy need not check.
MYPY = ["--config-file=", "--strict", "--shadow-file", os.path.join("skirmish", "__init__.py"), "skirmish/py.typed"]
# Fused multiply-adds round differently from Python, and the dice rely on signed numbers that wrap.
SAME_FIGHTS = ["-ffp-contract=off", "-fwrapv"]
FLAGS = [
    *SAME_FIGHTS,
    # Warnings about generated code take a third of the time, and a new one would fail the build.
    "-w",
    "-Wno-all",
    # mypyc's error handling makes small functions look too big to inline.
    "--param=max-inline-insns-auto=120",
    "--param=inline-unit-growth=60",
]
# Left to itself, zig builds for this very processor, and the wheel might crash on another.
ZIG_FLAGS = [
    *SAME_FIGHTS,
    "-shared",
    "-s",
    "-w",
    "-O2",
    "-fno-strict-aliasing",
    "-fvisibility=hidden",
    "-mcpu=baseline",
]
ZIG = "ziglang>=0.17,<0.18"
ZIG_SYSTEMS, ZIG_MACHINES = ("linux", "darwin", "win32"), ("x86_64", "amd64", "aarch64", "arm64")
COUNTING = ["-fprofile-generate", "--param=inline-unit-growth=0", "-fno-tree-loop-optimize", "-fno-tree-pre"]
# Without partial training, gcc takes much of the busiest code for code that never runs, and builds it small and slow.
GUIDED = ["-fprofile-use", "-fprofile-partial-training", "-Wno-missing-profile"]
REHEARSAL = """
import skirmish
from skirmish.play.player import Player
from skirmish.scenario.bundled import names

assert skirmish.COMPILED
for name in names():
    player, run, actions = Player(skirmish.load(name)._prepared), 0, 0
    while actions < 30_000:
        actions += max(1, player.play(2026, run, 1).fights[0, 3])
        run += 1
"""
UNWANTED = ("GCOV_", "SKIRMISH_", "PYTHONSAFEPATH")
NO_COMPILER = (CCompilerError, ExecError, PlatformError, OSError)


def tell(news):
    """go.py passes on the lines that begin like this."""
    print(f"Compiling the engine: {news}.", file=sys.stderr, flush=True)


def compiler_to_fetch():
    """The requirement for zig, if it is needed and can be had. It is no help without Python's headers."""
    if os.environ.get("SKIRMISH_FETCH_COMPILER") == "0" or not Path(sysconfig.get_path("include"), "Python.h").exists():
        return []
    if sys.platform not in ZIG_SYSTEMS or platform.machine().lower() not in ZIG_MACHINES:
        return []
    with tempfile.TemporaryDirectory() as folder:
        probe = Probe(Distribution({"ext_modules": [Extension("probe", [])]}))
        probe.build_temp = probe.build_lib = folder
        probe.ensure_finalized()
        probe.run()
    return [] if probe.works else [ZIG]


class Probe(build_ext):
    """Builds nothing, but finds whether the system's compiler works."""

    def build_extensions(self):
        self.works = self.compiler_takes([])

    def compiler_takes(self, flags):
        probe = Path(self.build_temp, "probe.c")
        probe.parent.mkdir(parents=True, exist_ok=True)
        probe.write_text("#include <Python.h>\n")
        try:
            self.compiler.compile([str(probe)], output_dir=self.build_temp, extra_postargs=flags)
        except NO_COMPILER:
            return False
        return True


class BuildEngine(Probe):
    """Builds all of the engine's extensions or none, and stamps them with the sources that they came from."""

    def run(self):
        self.stamp = STAMPING["stamp"]()
        folder = ENGINE if self.inplace else Path(self.build_lib, ENGINE)
        self.compiled = False
        super().run()
        if self.compiled:
            (folder / STAMPING["STAMP"]).write_text(self.stamp)

    def build_extensions(self):
        outputs = {ext.name: Path(self.get_ext_fullpath(ext.name)) for ext in self.extensions}
        for old in [*outputs.values(), Path(self.build_lib, ENGINE, STAMPING["STAMP"])]:
            old.unlink(missing_ok=True)
        if STAMPING["built"]() == "compiled" and not self.force:
            # The checkout already holds a build of these sources.
            for name, output in outputs.items():
                output.parent.mkdir(parents=True, exist_ok=True)
                shutil.copy2(self.get_ext_filename(name), output)
        elif not self.compile_engine():
            for output in outputs.values():
                output.unlink(missing_ok=True)
            print("WARNING: no working C compiler, so the engine will be interpreted.", file=sys.stderr)
            return
        self.compiled = True

    def compile_engine(self):
        zig = None
        if not self.compiler_takes([]) and not (zig := find_spec("ziglang")):
            return False
        from mypyc.build import mypycify

        is_gcc = not zig and self.takes_quietly(GUIDED)
        steps = 4 if is_gcc else 2
        tell(f"step 1 of {steps}, writing it in C")
        generated = mypycify([*MYPY, *map(str, SOURCES)], opt_level="3", debug_level="0", group_name=GROUP)
        by_name = {ext.name: ext for ext in generated}
        for ext in self.extensions:
            made = by_name[ext.name]
            ext.sources, ext.include_dirs, ext.depends = made.sources, made.include_dirs, made.depends
            ext.extra_compile_args = made.extra_compile_args
        try:
            if zig:
                tell("step 2 of 2, building it with zig")
                with ThreadPoolExecutor(os.cpu_count()) as pool:
                    list(pool.map(partial(self.build_with_zig, Path(zig.origin).with_name("zig")), self.extensions))
            else:
                tell(f"step 2 of {steps}, building it")
                self.build_with_own_compiler(is_gcc)
        except NO_COMPILER as error:
            print(error, file=sys.stderr)
            return False
        return True

    def build_with_own_compiler(self, is_gcc):
        library, *stubs = self.extensions
        flags = [*library.extra_compile_args, *(flag for flag in FLAGS if self.takes_quietly([flag]))]
        with ThreadPoolExecutor() as pool:
            # The rehearsal needs the stubs, which are built meanwhile.
            counting = pool.submit(lambda: is_gcc and self.build_counting(library, flags))
            for stub in stubs:
                self.build_extension(stub)
        if counting.result() and self.rehearse():
            tell("step 4 of 4, building it again for speed")
            self.build_library(library, flags, GUIDED)
        elif os.environ.get("SKIRMISH_GUIDED_BUILD") == "1":
            sys.exit("The build could not be guided by a rehearsal, and SKIRMISH_GUIDED_BUILD asks for that.")
        else:
            self.build_library(library, flags, [])

    def build_with_zig(self, zig, ext):
        """In one command, since on Windows setuptools can drive no compiler of this kind."""
        output = Path(self.get_ext_fullpath(ext.name))
        output.parent.mkdir(parents=True, exist_ok=True)
        for_python = {
            "win32": [Path(sys.base_prefix, "libs", f"python{sysconfig.get_config_var('py_version_nodot')}.lib")],
            "darwin": ["-undefined", "dynamic_lookup"],
        }.get(sys.platform, ["-fPIC"])
        includes = [f"-I{folder}" for folder in (*ext.include_dirs, *self.include_dirs)]
        cache = dict.fromkeys(("ZIG_GLOBAL_CACHE_DIR", "ZIG_LOCAL_CACHE_DIR"), os.path.abspath(self.build_temp))
        # On Windows it leaves other files beside the one that it makes.
        made = Path(self.build_temp, f"{ext.name}{output.suffix}")
        command = [zig, "cc", *ZIG_FLAGS, *includes, *ext.sources, *for_python, "-o", made]
        if subprocess.call(command, env=os.environ | cache):
            raise ExecError(f"zig could not build {ext.name}.")
        shutil.move(made, output)

    def build_counting(self, library, flags):
        """A build that counts its branches. False if that cannot be made."""
        try:
            self.build_library(library, flags, COUNTING)
        except NO_COMPILER:
            return False
        return True

    def build_library(self, library, flags, profiling):
        Path(self.get_ext_fullpath(library.name)).unlink(missing_ok=True)
        library.extra_compile_args, library.extra_link_args = [*flags, *profiling], profiling
        self.build_extension(library)

    def rehearse(self):
        """Play the bundled scenarios on the counting build, so that gcc can lay out the next by its counts."""
        tell("step 3 of 4, trying it on some fights")
        for counts in Path(self.build_temp).rglob("*.gcda"):
            counts.unlink()
        environment = {name: value for name, value in os.environ.items() if not name.startswith(UNWANTED)}
        try:
            with tempfile.TemporaryDirectory() as folder:
                for part in ("skirmish", "scenarios"):
                    shutil.copytree(part, Path(folder, part), ignore=shutil.ignore_patterns(".*", "*.so", "*.pyd"))
                for name in EXTENSIONS:
                    shutil.copy(self.get_ext_fullpath(name), Path(folder, self.get_ext_filename(name)))
                Path(folder, ENGINE, STAMPING["STAMP"]).write_text(self.stamp)
                subprocess.check_call([sys.executable, "-c", REHEARSAL], cwd=folder, env=environment)
        except (OSError, subprocess.CalledProcessError) as error:
            print(f"WARNING: the rehearsal failed, so batches will be somewhat slower: {error}", file=sys.stderr)
            return False
        return any(Path(self.build_temp).rglob("*.gcda"))

    def takes_quietly(self, flags):
        return self.compiler.compiler_type != "msvc" and self.compiler_takes([*flags, "-Werror"])
