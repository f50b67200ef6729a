"""A study written as YAML, to be kept and run again."""

import re
from collections.abc import Container, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Annotated, Any, Literal

from pydantic import AfterValidator

from skirmish.batch.options import MOST_RUNS, parse_precision
from skirmish.errors import BadInput, Problem, concerning
from skirmish.output.files import check_version
from skirmish.scenario.document import Document, read_document
from skirmish.scenario.model.base import Section, fields
from skirmish.scenario.reader import read_yaml
from skirmish.scenario.shapes import entry, find, opened, refused
from skirmish.scenario.text import is_file, with_ending
from skirmish.scenario.tree import Origin, scalar
from skirmish.scenario.validation import validate
from skirmish.scenario.values import Between, Flag, Name, Refusal, Seed, Text, Whole

FORMAT = 1
Question = Literal["batch", "compare", "sweep", "sensitivity", "solve", "plan", "turning-points", "what-if"]

KEYS: dict[str, tuple[str, ...]] = {
    "batch": ("from_step",),
    "compare": ("from_step", "measure", "variants", "base"),
    "sweep": ("from_step", "measure", "vary", "cells"),
    "sensitivity": ("from_step", "measure", "vary", "sobol", "samples"),
    "solve": ("from_step", "measure", "vary", "target"),
    "plan": ("side", "fights", "measure", "limits", "fixed", "start_in", "replies"),
    "turning-points": ("run", "measure", "all_steps"),
    "what-if": ("run", "measure", "from_step", "round", "step", "dice", "wound", "instead", "change"),
}
"""What each question takes, besides what they all do."""
_BY_PATH = ("set", "vary", "change")


def _precision(text: str) -> str:
    try:
        parse_precision(text)
    except BadInput as error:
        raise Refusal(error.problems[0].cause, error.problems[0].remedy) from None
    return text


class StudyFile(Section):
    format: Annotated[Whole, Between(1, FORMAT)] = FORMAT
    description: Text = ""
    scenario: Text
    question: Question
    variant: Name | None = None
    set: dict[str, Any] = {}
    runs: Annotated[Whole, Between(1, MOST_RUNS)] | None = None
    precision: Annotated[Text, AfterValidator(_precision)] | None = None
    seed: Seed | None = None

    from_step: Literal["end"] | Whole | None = None
    measure: Text | None = None
    variants: dict[Name, dict[str, Any]] | tuple[Name, ...] | None = None
    base: Name | None = None
    vary: dict[str, Any] | None = None
    cells: Whole | None = None
    sobol: Flag | None = None
    samples: Whole | None = None
    target: Text | None = None
    side: Name | None = None
    fights: Whole | None = None
    limits: tuple[Text, ...] | None = None
    fixed: tuple[Name, ...] | None = None
    start_in: tuple[Name, ...] | None = None
    replies: Whole | None = None
    run: Seed | None = None
    all_steps: Flag | None = None
    round: Whole | None = None
    step: Whole | None = None
    dice: tuple[Whole, ...] | None = None
    wound: Any = None
    instead: dict[str, Any] | None = None
    change: dict[str, Any] | None = None

    _tree: Any = None

    def arguments(self) -> dict[str, Any]:
        return {key: getattr(self, key) for key in KEYS[self.question] if getattr(self, key) is not None}

    def document(self, folder: Path) -> Document:
        """Its scenario, from the study's folder if it is there, with the `variant` and `set` worked in."""
        document = scenario_beside(folder, scalar(self.scenario, self.origin("scenario")))
        with concerning("variant"):
            document = document.variant(self.variant or "base")
        return document.overridden(self.set)

    def origin(self, key: str) -> Origin | None:
        """The line of a key, or if it is left out, of the question that needs it."""
        return find(self._tree, StudyFile, (key if entry(self._tree, key) else "question",))

    @contextmanager
    def explaining(self, given: Container[str]) -> Iterator[None]:
        """Give a fault that is found only in asking the question its line here, and speak of keys, not options.

        `given` are the arguments that came from elsewhere, for which no line is to blame.
        """
        try:
            yield
        except BadInput as error:
            if not error._argument:
                raise
            key = error._argument
            origin = Origin(f"--{key}") if key in given else self.origin(key) or Origin("")
            raise BadInput(
                *(p if p.line else Problem(_as_keys(p.cause), _as_keys(p.remedy), *origin) for p in error.problems)
            ) from None


def scenario_beside(folder: Path, name: str) -> Document:
    """From the folder if it is there. `name` knows the line that it was written on."""
    beside = with_ending(folder / name.replace("\\", "/"))
    try:
        return read_document(beside if is_file(beside) else str(name))
    except BadInput as error:
        if is_file(beside) or is_file(with_ending(Path(name))):
            raise
        raise refused(name, error.problems[0].cause, error.problems[0].remedy) from None


def _as_keys(text: str) -> str:
    def as_key(option: re.Match[str]) -> str:
        key = option[1].replace("-", "_")
        if key not in fields(StudyFile):
            return option[0]
        return f"`{key}: {option[2].replace('PATH=VALUE', '{PATH: VALUE}')}`" if option[2] else f"`{key}`"

    return re.sub(r"--([a-z][a-z-]+)(?: (\d+|[A-Z]\b|PATH=VALUE))?", as_key, text)


def read_study_file(path: Path) -> StudyFile:
    path = with_ending(path)
    tree = read_yaml(path)
    if not isinstance(tree, dict) or entry(tree, "sides"):
        raise BadInput(Problem("This is not a study.", "A study needs `scenario:` and `question:`.", str(path)))
    if (version := entry(tree, "format")) and str(version[1]).isdecimal():
        check_version(int(version[1][:9]), FORMAT, path)
    study = validate(StudyFile, tree)
    # As they were written, paths and values still know their lines.
    written, kinds = opened(tree, StudyFile)[0], fields(StudyFile)
    study = study.model_copy(update={key: opened(written[key], kinds[key])[0] for key in _BY_PATH if written.get(key)})
    study._tree = tree
    own = KEYS[study.question]
    for key in sorted({key for keys in KEYS.values() for key in keys if key not in own}):
        if getattr(study, key) is not None:
            raise refused(study.origin(key), f"`{key}` is not for {study.question}.", f"It takes: {', '.join(own)}.")
    if study.question in ("sweep", "solve") and not study.vary:
        remedy = "Add it, with a line under it such as `guard.count: 2..6`."
        raise refused(study.origin("vary"), f"{study.question} needs `vary`.", remedy)
    if study.question == "plan" and study.side is None:
        raise refused(study.origin("side"), "plan needs `side`.", "Add it, with the name of the side to plan for.")
    if study.runs and study.precision:
        raise refused(study.origin("precision"), "`runs` and `precision` cannot be used together.", "Leave one out.")
    return study
