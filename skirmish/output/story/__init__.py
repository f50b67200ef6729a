"""A fight in plain English, made from its events alone, as lines that a terminal or a page can lay out."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from itertools import groupby, pairwise
from typing import Literal

from skirmish import events as ev
from skirmish.output.story.actions import tell_actions
from skirmish.output.story.care import is_dying
from skirmish.output.story.dice import in_brief, in_full
from skirmish.output.story.folding import folds
from skirmish.output.story.happenings import people_in, tell_happenings
from skirmish.output.story.phrases import sentence
from skirmish.output.text import inert

Kind = Literal["heading", "action", "wound", "ruling", "note", "outcome"]


@dataclass(frozen=True)
class Line:
    kind: Kind
    text: str
    round: int
    who: tuple[str, ...] = ()
    events: tuple[int, ...] = ()
    """Where the events that it tells are in the log."""
    dice: str = ""
    """Its throw in brief, if it tells just one."""
    explanation: tuple[str, ...] = ()
    """Every die and modifier by name, and the order behind it."""

    @property
    def event(self) -> int:
        """The first event that it tells."""
        return self.events[0]


def story(events: Sequence[ev.Event], explain: bool = False) -> list[Line]:
    """The fight in brief, with like actions told together; or with `explain`, each action and each idle turn."""
    lines = [_line(events, indexes) for indexes in folds(events, explain)]
    if lines and lines[0].kind != "heading":
        lines.insert(0, Line("heading", "At the start", 0, events=(0,)))
    return _without_empty_rounds(lines)


def latest(events: Sequence[ev.Event], most: int | None) -> tuple[list[Line], bool]:
    """The end of a fight that is still going on, a turn at a time, and whether that is all of it.

    Lost turns are told, and nothing is told together with what may yet come.
    """
    lines: list[Line] = []
    end = len(events)
    for first in reversed(range(len(events))):
        if first and not _begins_a_turn(events, first):
            continue
        turn = events[first:end]
        idle = [[index] for index, each in enumerate(turn) if _came_to_nothing(each)]
        told = sorted([*folds(turn, False), *idle], key=lambda indexes: indexes[0])
        lines[:0] = (_line(events, [first + index for index in indexes]) for indexes in told)
        end = first
        if most is not None and len(lines) >= most:
            break
    return lines, end == 0


def _came_to_nothing(event: ev.Event) -> bool:
    return isinstance(event, ev.Idled | ev.Delayed) or (isinstance(event, ev.ExperienceThrown) and not event.gained)


def _begins_a_turn(events: Sequence[ev.Event], place: int) -> bool:
    if not isinstance(event := events[place], ev.Action) or event.order == "overwatch":
        return isinstance(event, ev.RoundBegan)
    earlier = (events[index] for index in reversed(range(place)))
    before = next((each for each in earlier if isinstance(each, ev.Action | ev.RoundBegan)), None)
    return not isinstance(before, ev.Action) or before.who != event.who


def as_text(lines: Iterable[Line], explain: bool = False) -> list[tuple[int, str]]:
    """Each line of a story as plain text, with its indent."""
    rows: list[tuple[int, str]] = []
    for line in lines:
        if line.kind in ("heading", "outcome"):
            rows += [(0, ""), (0, line.text)]
            continue
        text = f"{line.text}  [{line.dice}]" if line.dice and not explain else line.text
        rows.append((2, f"* {text}" if line.kind == "wound" else text))
        rows += [(6, why) for why in line.explanation if explain]
    return rows


def story_text(events: Sequence[ev.Event], explain: bool = False) -> str:
    rows = as_text(story(events, explain), explain)
    return "\n".join(" " * indent + inert(text) for indent, text in rows).strip()


def _line(log: Sequence[ev.Event], indexes: list[int]) -> Line:
    events = [log[index] for index in indexes]
    first = events[0]
    if isinstance(first, ev.RoundBegan):
        title = f"Round {first.round}"
        if first.surprise:
            title = f"{title}: surprise" if first.round else "Surprise round"
        return Line("heading", title, first.round, events=tuple(indexes))
    actions = [event for event in events if isinstance(event, ev.Action)]
    text = tell_actions(events) if actions else tell_happenings(events, is_dying(log, indexes[0]))
    who = tuple(dict.fromkeys(person for event in events for person in people_in(event)))
    dice = in_brief(first) if len(actions or events) == 1 else ""
    return Line(_kind(first), sentence(text), first.round, who, tuple(indexes), dice, _explanation(events))


def _kind(event: ev.Event) -> Kind:
    match event:
        case ev.Action():
            return "action"
        case ev.Hit() if event.effect != "stopped":
            return "wound"
        case ev.Overcome() | ev.Died():
            return "wound"
        case ev.Ruled():
            return "ruling"
        case ev.Ended():
            return "outcome"
    return "note"


def _explanation(events: list[ev.Event]) -> tuple[str, ...]:
    """What the events share is said once, and the rest person by person."""
    last_moves = {event.who: event for event in events if isinstance(event, ev.Moved)}
    events = [event for event in events if not isinstance(event, ev.Moved) or event is last_moves[event.who]]
    each = [in_full(event) for event in events]
    alike = (event for event in events if type(event) is type(events[0]))
    named = len(set(map(people_in, alike))) > 1 and not isinstance(events[0], ev.SurpriseThrown)
    shared = set(each[0]).intersection(*each)
    lines = (
        f"{', '.join(people_in(event))}. {why}" if named and why not in shared else why
        for event, whys in zip(events, each, strict=True)
        for why in whys
    )
    return tuple(dict.fromkeys(lines))


def _without_empty_rounds(lines: list[Line]) -> list[Line]:
    """A run of rounds with nothing to tell becomes one heading."""
    kinds = [*(line.kind for line in lines), "the log stops"]
    empty = [kind == "heading" and after in ("heading", "outcome") for kind, after in pairwise(kinds)]
    kept: list[Line] = []
    for is_empty, pairs in groupby(zip(empty, lines, strict=True), key=lambda pair: pair[0]):
        run = [line for _, line in pairs]
        if not is_empty:
            kept += run
            continue
        first, last = run[0], run[-1]
        kept.append(replace(first, text=f"Rounds {first.round} to {last.round}") if len(run) > 1 else first)
        kept.append(Line("note", "Nothing of note happens.", last.round, events=last.events))
    return kept
