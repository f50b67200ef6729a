"""Compile the engine with mypyc where there is a C compiler, and ship the scenarios. pyproject.toml has the rest."""

import os
import runpy
import shutil
import sys
from pathlib import Path

from setuptools import Extension, find_packages, setup
from setuptools.command.build_ext import build_ext
from setuptools.errors import CCompilerError, ExecError, PlatformError

ENGINE = Path("skirmish/engine")
STAMPING = runpy.run_path(str(ENGINE / "__init__.py"))
GROUP = "skirmish.engine.compiled"
# survey.py is the interface that maps implement, in plain Python.
SOURCES = sorted(path for path in ENGINE.rglob("[!.]*.py") if path.name not in ("__init__.py", "survey.py"))
MODULES = [".".join(path.with_suffix("").parts) for path in SOURCES]
# The package's front door is read as empty: it leads to libraries that a build does not have.
MYPY = ["--config-file=", "--strict", "--shadow-file", os.path.join("skirmish", "__init__.py"), "skirmish/py.typed"]
FLAGS = [
    # Fused multiply-adds round differently from Python, and a seed must give the same fight everywhere.
    "-ffp-contract=off",
    # mypyc's error handling makes small functions look too big to inline.
    "--param=max-inline-insns-auto=120",
    "--param=inline-unit-growth=60",
    f"-include{ENGINE / 'hints.h'}",
]
NO_COMPILER = (CCompilerError, ExecError, PlatformError, OSError)


class BuildEngine(build_ext):
    """Builds all of the engine's extensions or none, and stamps them with the sources that they came from."""

    def run(self):
        stamp = STAMPING["stamp"]()
        folder = ENGINE if self.inplace else Path(self.build_lib, ENGINE)
        self.compiled = False
        super().run()
        if self.compiled:
            (folder / STAMPING["STAMP"]).write_text(stamp)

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

        flags = [
            flag for flag in FLAGS if self.compiler.compiler_type != "msvc" and self.compiler_takes([flag, "-Werror"])
        ]
        generated = mypycify([*MYPY, *map(str, SOURCES)], opt_level="3", debug_level="0", group_name=GROUP)
        by_name = {ext.name: ext for ext in generated}
        try:
            for ext in self.extensions:
                made = by_name[ext.name]
                ext.sources, ext.include_dirs, ext.depends = made.sources, made.include_dirs, made.depends
                ext.extra_compile_args = made.extra_compile_args + flags
                self.build_extension(ext)
        except NO_COMPILER as error:
            print(error, file=sys.stderr)
            return False
        return True

    def compiler_takes(self, flags):
        probe = Path(self.build_temp, "probe.c")
        probe.parent.mkdir(parents=True, exist_ok=True)
        probe.write_text("#include <Python.h>\n")
        try:
            self.compiler.compile([str(probe)], output_dir=self.build_temp, extra_postargs=flags)
        except NO_COMPILER:
            return False
        return True


def data_files(folder):
    built = (".py", ".pyc", ".so", ".pyd")
    files = (path for path in Path(folder).rglob("[!.]*") if path.is_file() and path.suffix not in built)
    return [path.relative_to(folder).as_posix() for path in files if path.name != STAMPING["STAMP"]]


setup(
    packages=[*find_packages(include=["skirmish", "skirmish.*"]), "skirmish.scenarios"],
    package_dir={"skirmish.scenarios": "scenarios"},
    package_data={"skirmish": data_files("skirmish"), "skirmish.scenarios": data_files("scenarios")},
    include_package_data=False,
    # Their C is generated only when they are built, not each time that pip asks a question.
    ext_modules=[Extension(name, [], optional=True) for name in [f"{GROUP}__mypyc", *MODULES]],
    cmdclass={"build_ext": BuildEngine},
)
