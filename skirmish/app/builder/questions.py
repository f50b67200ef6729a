"""What can be asked of a scenario as it is built: its odds, a range of one value, its variants, or a plan."""

import subprocess
import sys
from pathlib import Path
from typing import Annotated, Any, Literal

from pydantic import Field

from skirmish.app.builder.people import find_member
from skirmish.app.builder.sketch import SEED, Sketch
from skirmish.app.commands import Name, Request
from skirmish.app.reckoner import MOST_RUNS
from skirmish.errors import BadInput, Problem

Json = dict[str, Any]
MOST_CELLS, MOST_SEARCHED = 24, 400_000
Names = Annotated[list[Name], Field(max_length=100)]
LONGEST_REPORT = 600
"""Seconds."""


class Search(Request):
    """As `Scenario.plan` takes it."""

    side: Name
    fights: Annotated[int, Field(le=MOST_SEARCHED)]
    measure: Name
    limits: Names = []
    fixed: Names = []
    start_in: Names = []
    replies: Annotated[int, Field(ge=0, le=1)] = 0
    seed: Annotated[int, Field(ge=0, le=1_000_000)] = SEED

    def options(self) -> list[str]:
        lists = ("limit", self.limits), ("fixed", self.fixed), ("start-in", self.start_in)
        single = (f"--{key}={getattr(self, key)}" for key in ("side", "fights", "measure", "replies"))
        return [*single, *(f"--{option}={each}" for option, given in lists for each in given)]


class Question(Request):
    kind: Literal["batch", "sweep", "compare", "plan"] = "batch"
    plan: Search | None = None
    member: Name = ""
    key: Literal["count", "readiness", "weapons", "armour"] = "count"
    values: Annotated[list[Annotated[int, Field(ge=0, le=500)] | Name], Field(max_length=MOST_CELLS)] = []
    runs: Annotated[int, Field(ge=1, le=MOST_RUNS)] = MOST_RUNS
    """For a report."""

    @property
    def seed(self) -> int:
        return self.plan.seed if self.plan else SEED

    def cells(self, sketch: Sketch) -> list[Json]:
        if self.kind == "sweep" and self.values:
            return [{"changes": {self._path(sketch): value}} for value in self.values]
        variants = list(sketch.document.variants) if self.kind == "compare" and sketch.document else []
        return [{"variant": str(name)} for name in ("base", *variants[: MOST_CELLS - 1])]

    def _path(self, sketch: Sketch) -> str:
        return ".".join(map(str, (*find_member(sketch, self.member)[0], self.key)))

    def write_report(self, sketch: Sketch, out: Path) -> None:
        """By the command line, so that the app is not held up and the folder is one of ordinary results."""
        varied = [f"--vary={self._path(sketch)}={','.join(map(str, self.values))}"] if self.kind == "sweep" else []
        options = [
            *(self.plan.options() if self.plan else [f"--runs={self.runs}"]),
            f"--seed={self.seed}",
            f"--out={out}",
            "--report",
            *varied,
        ]
        command = [sys.executable, "-P", "-X", "utf8", "-m", "skirmish", self.kind, *options, "--", sketch.file.name]
        try:
            done = subprocess.run(
                command, cwd=sketch.file.parent, capture_output=True, encoding="utf-8", timeout=LONGEST_REPORT
            )
        except subprocess.TimeoutExpired:
            cause = f"The report took over {LONGEST_REPORT // 60} minutes, and was stopped."
            raise BadInput(Problem(cause, f"`skirmish {self.kind}` has no such limit.")) from None
        if done.returncode:
            raise BadInput(Problem(done.stderr.strip() or "The report was stopped."))
