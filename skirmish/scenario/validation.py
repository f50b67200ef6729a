"""From a tree to a model, with every fault in plain words and on its own line."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any, Literal, TypeVar, get_args, get_origin

from pydantic import BaseModel, ValidationError
from pydantic_core import ErrorDetails

from skirmish.errors import BadInput, Location, Problem, did_you_mean
from skirmish.scenario import limits
from skirmish.scenario.model.base import branches, is_section
from skirmish.scenario.model.orders import Order
from skirmish.scenario.model.people import Member, Side
from skirmish.scenario.shapes import entry, find, keys_of, kind_under, opened, path_text
from skirmish.scenario.spelling import keyword, printable, quoted
from skirmish.scenario.tree import Origin, is_choice
from skirmish.scenario.values import Refusal, WrongShape

Model = TypeVar("Model", bound=BaseModel)

_EXTRA = re.compile(r"\b(within|needs|with|if|unless|once|until) ")
_SHAPES = {
    "model_type": "keys and their values",
    "dict_type": "names, each with a colon and its value",
    "tuple_type": "a list in square brackets",
    "list_type": "a list in square brackets",
    "string_type": "text",
}


def validate(model: type[Model], tree: Any, within: Location = ()) -> Model:
    """The model, or BadInput. `within` is where the tree lies in its file, for the messages."""
    try:
        return model.model_validate(tree)
    except ValidationError as error:
        details = error.errors(include_url=False)[: limits.PROBLEMS * 4]
    findings = _likeliest([_follow(detail, model, tree) for detail in details])
    suggested = {(finding.location[:-1], _words(finding)[1]) for finding in findings}
    problems = []
    for finding in findings:
        location = finding.location
        if finding.detail["type"] == "missing" and (location[:-1], f"Did you mean '{location[-1]}'?") in suggested:
            continue
        problems.append(_problem(finding, find(tree, model, location), within + location))
    raise all_of(problems)


def all_of(problems: Iterable[Problem]) -> BadInput:
    """Each problem once, in the order of the file."""
    more = Problem("There are more problems than these.", "Mend these first.")
    ordered = sorted(dict.fromkeys(problems), key=lambda each: (each.cause == more.cause, each.file, each.line or 0))
    if len(ordered) > limits.PROBLEMS:
        ordered[limits.PROBLEMS :] = [more]
    return BadInput(*ordered)


@dataclass
class _Finding:
    detail: ErrorDetails
    location: Location
    kind: Any
    parent: Any
    forks: list[tuple[Location, str | int]]
    """Each union on the way, and the branch that pydantic was trying."""

    @property
    def error(self) -> object:
        return self.detail.get("ctx", {}).get("error")


def _follow(detail: ErrorDetails, kind: Any, node: Any) -> _Finding:
    """Take pydantic's names for the branches of unions out of an error's location."""
    finding = _Finding(detail, (), kind, Any, [])
    keys = list(detail["loc"])
    while keys and keys != ["[key]"]:
        if len(branches(finding.kind)) > 1:
            finding.forks.append((finding.location, keys.pop(0)))
            if not keys:
                break
        node, finding.parent = opened(node, finding.kind)
        key = keys.pop(0)
        node = step[1] if (step := entry(node, key)) else None
        finding.location += (key,)
        finding.kind = kind_under(finding.parent, key)
    if isinstance(finding.error, Refusal):
        finding.location += finding.error.at
    return finding


def _likeliest(findings: list[_Finding]) -> list[_Finding]:
    """Of each union, keep the faults of the one branch that has the shape of what was written."""
    chosen: dict[Location, tuple[bool, str | int]] = {}
    for finding in findings:
        misshapen = finding.detail["type"] in _SHAPES or isinstance(finding.error, WrongShape)
        for location, branch in finding.forks:
            fits = not (misshapen and finding.location == location)
            if location not in chosen or fits > chosen[location][0]:
                chosen[location] = fits, branch
    return [finding for finding in findings if all(chosen[at][1] == branch for at, branch in finding.forks)]


def _homes_of(key: str, parent: Any) -> list[str]:
    """The sections one level down that have such a key."""
    inner = keys_of(parent).items() if is_section(parent) else ()
    return [name for name, kind in inner if any(is_section(b) and keyword(key, keys_of(b)) for b in branches(kind))]


def _words(finding: _Finding) -> tuple[str, str]:
    detail, error = finding.detail, finding.error
    written, kind = detail["input"], detail["type"]
    if (is_choice(written) and kind != "extra_forbidden") or finding.location[-1:] == ("one_of",):
        return "This cannot be left to chance.", "Give it one value."
    if written is None and finding.location and re.search(r"\D:\S", str(finding.location[-1])):
        return f"{quoted(finding.location[-1])} has no value.", "Put a space after the colon."
    if isinstance(error, Refusal):
        return error.cause, error.remedy
    if error is not None:
        return str(error), ""
    if kind == "extra_forbidden":
        key = str(finding.location[-1])
        known = list(keys_of(finding.parent)) if is_section(finding.parent) else []
        remedy = did_you_mean(key, [word for word in known if finding.parent is not Order or word != "objects"])
        if homes := _homes_of(key, finding.parent):
            remedy = f"It goes under {' or '.join(f'`{home}`' for home in homes)}."
        elif finding.parent is Side and not remedy.startswith("Did"):
            remedy = f"People go under `members`. {remedy}"
        elif finding.parent is Member and written is None and not remedy.startswith("Did"):
            remedy = "A list needs square brackets, as in `weapons: [rifle, knife]`."
        return f"{quoted(key)} is not a key here.", remedy
    if kind == "missing" and isinstance(finding.location[-1], str):
        return f"{quoted(finding.location[-1])} is missing.", "Add it."
    if kind == "missing" or (kind == "too_long" and isinstance(written, list | tuple)):
        wanted = len(get_args(finding.parent if kind == "missing" else branches(finding.kind)[0]))
        commas = "Write a fraction with a point, as 2.5: a comma separates items." if kind == "too_long" else ""
        return f"This needs {wanted} items, not {len(written)}.", commas
    if kind == "literal_error":
        words = [str(word) for part in branches(finding.kind) if get_origin(part) is Literal for word in get_args(part)]
        remedy = did_you_mean(str(written)[:100], words) if words else f"Choose {detail['ctx']['expected']}."
        if finding.parent is Order:
            remedy = _as_an_order(printable(str(written)[:80]), words, remedy)
        return f"{quoted(written)} is not one of the choices.", _punctuation(written) or remedy
    if kind in _SHAPES:
        return f"This needs {_SHAPES[kind]}, not {quoted(written)}.", _punctuation(written)
    return f"{quoted(written)} will not do.", f"{detail['msg']}."


def _as_an_order(text: str, verbs: list[str], guess: str) -> str:
    """The remedy for an order that is written as a phrase, or is the name of a doctrine."""
    verb, _, rest = text.partition(" ")
    if not keyword(verb, verbs) or not rest:
        return guess if guess.startswith("Did") else f"If it is a doctrine, write `doctrine: {text}`. {guess}"
    target, *extras = (part.strip() for part in _EXTRA.split(rest))
    if not extras:
        return f"Write it with a colon: `{verb}: {rest}`."
    pairs = "".join(f", {key}: {value}" for key, value in zip(extras[::2], extras[1::2], strict=True))
    return f"Write it as `{{{verb}: {target}{pairs}}}`."


def _punctuation(written: object) -> str:
    """The remedy for text that was meant as a key and its value, or as a list."""
    text = written if isinstance(written, str) else ""
    if ":" in text:
        return "Put a space after the colon."
    if "=" in text or "\uff1a" in text:
        return "Put a plain colon and a space between a key and its value."
    return f"A list needs square brackets: [{printable(text.strip('()')[:60])}]." if "," in text else ""


def _problem(finding: _Finding, origin: Origin | None, location: Location) -> Problem:
    cause, remedy = _words(finding)
    origin = origin or Origin("")
    about_a_key = finding.detail["type"] in ("extra_forbidden", "missing")
    named = location[:-1] if about_a_key else location
    in_a_step = location[:1] == ("script",) and len(location) > 1 and isinstance(location[1], int)
    if origin.line or in_a_step:
        # The line says the rest, and a side's default is then one problem however many members take it.
        words = [key for key in named if isinstance(key, str) and key not in ("verb", "objects")]
        label = "" if finding.detail["type"] == "extra_forbidden" else path_text(tuple(words[-1:]))
    else:
        label = path_text(named)
    if in_a_step:
        label = f"step {int(location[1]) + 1}" + (f", {label}" if label not in ("", "script") else "")
    return Problem(f"{label}: {cause}" if label else cause, remedy, *origin)
