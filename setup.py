"""Ship the scenarios and the compiled engine. pyproject.toml has the rest."""

import runpy
from pathlib import Path

from setuptools import Extension, find_packages, setup

BUILDING = runpy.run_path("build_engine.py")
STAMP = BUILDING["STAMPING"]["STAMP"]


def data_files(folder):
    built = (".py", ".pyc", ".so", ".pyd")
    files = (path for path in Path(folder).rglob("[!.]*") if path.is_file() and path.suffix not in built)
    return [path.relative_to(folder).as_posix() for path in files if path.name != STAMP]


setup(
    packages=[*find_packages(include=["skirmish", "skirmish.*"]), "skirmish.scenarios"],
    package_dir={"skirmish.scenarios": "scenarios"},
    package_data={"skirmish": data_files("skirmish"), "skirmish.scenarios": data_files("scenarios")},
    include_package_data=False,
    # Their C is generated only when they are built, not each time that pip asks a question.
    ext_modules=[Extension(name, [], optional=True) for name in BUILDING["EXTENSIONS"]],
    # setuptools gives these to pip as further build requirements.
    setup_requires=BUILDING["compiler_to_fetch"](),
    cmdclass={"build_ext": BUILDING["BuildEngine"]},
)
