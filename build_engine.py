"""Compile the engine with mypyc, where there is a C compiler. setup.py uses this.

With gcc the engine is compiled twice. The first build counts its branches over about 30,000 actions of each bundled
scenario, and the second is laid out by those counts. Other compilers build once, and so does gcc if that fails, unless
SKIRMISH_GUIDED_BUILD=1 makes it an error. The fights are the same either way.

The extensions are stamped with a digest of their sources, and are used only while it matches.

To compile in an environment of your own, which has the build requirements in pyproject.toml, run
`python setup.py build_ext --inplace`. Add `--force` if the sources have not changed.
"""

import os
import re
import runpy
import shutil
import subprocess
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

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
FLAGS = [
    # Warnings about generated code take a third of the time, and a new one would fail the build.
    "-w",
    "-Wno-all",
    # Fused multiply-adds round differently from Python, and a seed must give the same fight everywhere.
    "-ffp-contract=off",
    # mypyc's error handling makes small functions look too big to inline.
    "--param=max-inline-insns-auto=120",
    "--param=inline-unit-growth=60",
]
COUNTING = ["-fprofile-generate", "--param=inline-unit-growth=0", "-fno-tree-loop-optimize", "-fno-tree-pre"]
GUIDED = ["-fprofile-use", "-Wno-missing-profile"]
# Exceptions are rare, and asking after one changes nothing that the engine has read from memory.
EXCEPTIONS = {"PyErr_SetNone": "cold", "PyErr_SetString": "cold", "PyErr_Occurred": "cold, pure"}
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


class BuildEngine(build_ext):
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
        if not self.compiler_takes([]):
            return False
        from mypyc.build import mypycify

        generated = mypycify([*MYPY, *map(str, SOURCES)], opt_level="3", debug_level="0", group_name=GROUP)
        by_name = {ext.name: ext for ext in generated}
        for ext in self.extensions:
            made = by_name[ext.name]
            ext.sources, ext.include_dirs, ext.depends = made.sources, made.include_dirs, made.depends
            ext.extra_compile_args = made.extra_compile_args
        library, *stubs = self.extensions
        flags = [*library.extra_compile_args, *(flag for flag in FLAGS if self.takes_quietly([flag]))]
        is_gcc = self.takes_quietly(GUIDED)
        try:
            with ThreadPoolExecutor() as pool:
                # The rehearsal needs the stubs, which are built meanwhile.
                counting = pool.submit(lambda: is_gcc and self.build_counting(library, flags))
                for stub in stubs:
                    self.build_extension(stub)
            if counting.result() and self.rehearse():
                self.build_library(library, [*flags, self.hints(library)], GUIDED)
            elif os.environ.get("SKIRMISH_GUIDED_BUILD") == "1":
                sys.exit("The build could not be guided by a rehearsal, and SKIRMISH_GUIDED_BUILD asks for that.")
            else:
                self.build_library(library, flags, [])
        except NO_COMPILER as error:
            print(error, file=sys.stderr)
            return False
        return True

    def build_counting(self, library, flags):
        """A build that counts its branches. False if that cannot be made."""
        try:
            self.build_library(library, [*flags, self.hints(library)], COUNTING)
        except NO_COMPILER:
            return False
        return True

    def build_library(self, library, flags, profiling):
        Path(self.get_ext_fullpath(library.name)).unlink(missing_ok=True)
        library.extra_compile_args, library.extra_link_args = [*flags, *profiling], profiling
        self.build_extension(library)

    def hints(self, library):
        """Most of the C only imports modules or is called from Python, and is not worth the compiler's time."""
        declared = Path(library.sources[0]).with_name("__native_internal_compiled.h").resolve()
        plumbing = re.findall(r"\b(CPyPy_\w+|CPyExec_\w+|CPyInit\w+|CPyDef_\w+___top_level__)\(", declared.read_text())
        hints = dict.fromkeys(plumbing, 'optimize("O0"), no_profile_instrument_function') | EXCEPTIONS
        lines = [f"__typeof__({name}) {name} __attribute__(({hint}));" for name, hint in hints.items()]
        header = Path(self.build_temp, "hints.h")
        header.write_text("\n".join([f'#include "{declared.as_posix()}"', *lines]), encoding="utf-8")
        return f"-include{header}"

    def rehearse(self):
        """Play the bundled scenarios on the counting build, so that gcc can lay out the next by its counts."""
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

    def compiler_takes(self, flags):
        probe = Path(self.build_temp, "probe.c")
        probe.parent.mkdir(parents=True, exist_ok=True)
        probe.write_text("#include <Python.h>\n")
        try:
            self.compiler.compile([str(probe)], output_dir=self.build_temp, extra_postargs=flags)
        except NO_COMPILER:
            return False
        return True
