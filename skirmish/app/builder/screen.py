"""All that the builder's page shows of a file."""

import re
from collections.abc import Iterator
from typing import Any

from skirmish.app.builder.draft import Draft
from skirmish.app.builder.forms import fight_of, sides_of, words_of
from skirmish.app.builder.plan import plan_of, tokens_of
from skirmish.app.builder.sketch import Sketch, keys_in
from skirmish.app.scripts import digest
from skirmish.errors import Problem
from skirmish.scenario.model.base import fields
from skirmish.scenario.model.map import Map
from skirmish.scenario.model.people import Side
from skirmish.scenario.model.scenario import Spec
from skirmish.scenario.spelling import quoted
from skirmish.scenario.text import LINE_END
from skirmish.scenario.tree import origin_of

Json = dict[str, Any]
Subject = tuple[str, str]
"""A kind of thing, and its name."""


def builders_screen(draft: Draft, sketch: Sketch) -> Json:
    """A text that is not YAML has no forms."""
    subjects = sorted(_subjects(sketch))
    problems = [*((each, True) for each in sketch.problems), *((each, False) for each in sketch.warnings)]
    screen = {
        "seen": digest(sketch.text),
        "file": sketch.file.name,
        "text": re.sub(LINE_END, "\n", sketch.text),
        "undo": len(draft.earlier),
        "redo": len(draft.later),
        "ready": sketch.scenario is not None,
        "stamp": stamp_of(sketch),
        "problems": [_told(problem, sketch, subjects) | {"grave": grave} for problem, grave in problems],
        "plan": plan_of(sketch),
        "tokens": tokens_of(sketch),
    }
    if not sketch.is_yaml or not isinstance(sketch.tree, dict | None):
        return screen
    return screen | {"sides": sides_of(sketch), "fight": fight_of(sketch), "words": words_of(sketch)}


def stamp_of(sketch: Sketch) -> str:
    """It changes with whatever could change the odds."""
    if not sketch.document:
        return ""
    tree = {
        key: value for key, value in sketch.document.tree.items() if key not in ("title", "description", "variants")
    }
    return digest(repr((tree, [hash(content) for content in sketch.document.attachments.values()])))


def _subjects(sketch: Sketch) -> Iterator[tuple[int, Subject]]:
    """Each thing that the file has, by the line on which it starts."""

    def lines(keys: Json, kind: str) -> Iterator[tuple[int, Subject]]:
        return ((origin.line or 0, (kind, str(key))) for key in keys if (origin := origin_of(key)))

    top = keys_in(sketch.tree, Spec)
    ground, sides = keys_in(top.get("map"), Map), keys_in(top.get("sides"), fields(Spec)["sides"])
    yield from lines(top, "")
    yield from lines(ground, "")
    yield from lines(sides, "side")
    for key in "areas", "positions":
        yield from lines(keys_in(ground.get(key)), "place")
    for name, side in sides.items():
        keys = keys_in(side, Side)
        yield from ((line, ("side", str(name))) for line, (_, key) in lines(keys, "") if key != "members")
        yield from lines(keys_in(keys.get("members"), fields(Side)["members"]), "member")


def _told(problem: Problem, sketch: Sketch, subjects: list[tuple[int, Subject]]) -> Json:
    """It is about whatever it names, and whatever its line is part of."""
    line = problem.line if problem.file == sketch.file.name else None
    above = [each for each in subjects if line and each[0] <= line]
    on_its_line = [subject for start, subject in above if start == above[-1][0]]
    members = (("member", name) for side in sketch.sides for name in sketch.members(side))
    places = (("place", name) for name in (sketch.field.place_names if sketch.field else ()))
    named = [(kind, name) for kind, name in (*members, *places) if _names(problem.cause, name)]
    finest = [each for each in on_its_line if each[0] == "member"] or on_its_line
    about = [*([each for each in finest if each in named] or finest), *named]
    words = f"{problem.cause} {problem.remedy}".strip() if problem.file == sketch.file.name else str(problem)
    words = words.removeprefix(str(sketch.file.parent / "_")[:-1])
    return {"words": words, "line": line, "about": [each for each in dict.fromkeys(about) if each[0]]}


def _names(cause: str, name: str) -> bool:
    return bool(re.search(rf"{re.escape(quoted(name)[:-1])}( \d+)?'", cause))
