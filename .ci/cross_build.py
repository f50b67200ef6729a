"""For `windows`, which runs it under Wine: write the engine in C, and zig's arguments for each extension."""

import os
import runpy
from importlib.machinery import EXTENSION_SUFFIXES
from pathlib import Path

from mypyc.build import mypycify

build = runpy.run_path("build_engine.py")
lines = []
for ext in mypycify([*build["MYPY"], *map(str, build["SOURCES"])], group_name=build["GROUP"]):
    includes = [f"-I{os.path.relpath(folder)}" for folder in ext.include_dirs]
    output = ext.name.replace(".", "/") + EXTENSION_SUFFIXES[0]
    lines.append(" ".join([*build["ZIG_FLAGS"], *includes, *ext.sources, "-o", output]).replace("\\", "/"))
Path("build/zig.txt").write_text("\n".join(lines) + "\n", newline="\n")
Path("build/built_from.txt").write_text(build["STAMPING"]["stamp"]())
