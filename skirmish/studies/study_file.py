"""A study written as YAML, to be kept and run again."""

from pathlib import Path
from typing import Any, Literal

from skirmish.errors import BadInput, Problem
from skirmish.output.files import check_version
from skirmish.scenario.model.base import Section
from skirmish.scenario.reader import read_yaml
from skirmish.scenario.shapes import entry, find, opened, refused
from skirmish.scenario.validation import validate
from skirmish.scenario.values import Flag, Name, Text, Whole

FORMAT = 1
Question = Literal["batch", "compare", "sweep", "sensitivity", "solve", "turning-points", "what-if"]

KEYS: dict[str, tuple[str, ...]] = {
    "batch": ("from_step",),
    "compare": ("from_step", "measure", "variants", "base"),
    "sweep": ("from_step", "measure", "vary", "cells"),
    "sensitivity": ("from_step", "measure", "vary", "sobol", "samples"),
    "solve": ("from_step", "measure", "vary", "target"),
    "turning-points": ("run", "measure", "all_steps"),
    "what-if": ("run", "measure", "from_step", "round", "step", "dice", "wound", "instead", "change"),
}
"""What each question takes, besides what they all do."""
NEEDED = {"sweep": ("vary",), "solve": ("vary",)}


class StudyFile(Section):
    format: Whole = FORMAT
    description: Text = ""
    scenario: Text
    question: Question
    variant: Name | None = None
    set: dict[str, Any] = {}
    runs: Whole | None = None
    precision: Text | None = None
    seed: Whole | None = None

    from_step: Literal["end"] | Whole | None = None
    measure: Text | None = None
    variants: dict[Name, dict[str, Any]] | tuple[Name, ...] | None = None
    base: Name | None = None
    vary: dict[str, Any] | None = None
    cells: Whole | None = None
    sobol: Flag | None = None
    samples: Whole | None = None
    target: Text | None = None
    run: Whole | None = None
    all_steps: Flag | None = None
    round: Whole | None = None
    step: Whole | None = None
    dice: tuple[Whole, ...] | None = None
    wound: Any = None
    instead: dict[str, Any] | None = None
    change: dict[str, Any] | None = None

    def arguments(self) -> dict[str, Any]:
        return {key: getattr(self, key) for key in KEYS[self.question] if getattr(self, key) is not None}


def read_study_file(path: Path) -> StudyFile:
    tree = read_yaml(path)
    if not isinstance(tree, dict) or "sides" in tree:
        raise BadInput(Problem("This is not a study.", "A study needs `scenario:` and `question:`.", str(path)))
    if (version := entry(tree, "format")) and str(version[1]).isdecimal():
        check_version(int(version[1][:9]), FORMAT, path)
    study = validate(StudyFile, tree)
    own = KEYS[study.question]
    for key in sorted({key for keys in KEYS.values() for key in keys if key not in own}):
        if getattr(study, key) is not None:
            cause = f"`{key}` is not for {study.question}."
            raise refused(find(tree, StudyFile, (key,)), cause, f"It takes: {', '.join(own)}.")
    for key in NEEDED.get(study.question, ()):
        if getattr(study, key) is None:
            raise refused(find(tree, StudyFile, ("question",)), f"{study.question} needs `{key}`.", "Add it.")
    # As they were written, these paths still know their lines.
    written = opened(tree, StudyFile)[0]
    return study.model_copy(update={"vary": written["vary"]}) if isinstance(written.get("vary"), dict) else study
