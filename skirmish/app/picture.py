"""The map and the story as they stand, from a log that grows and is sometimes taken back."""

from collections.abc import Sequence
from typing import Any

from skirmish import events as ev
from skirmish.ground.battlefield import Battlefield
from skirmish.output.story import Line, latest
from skirmish.report.ground import backdrop, with_doors_shut
from skirmish.report.scenes import Stage

Json = dict[str, Any]
MOST_LINES = 80
MOST_MARKS = 24


class Picture:
    """Games that share a past share its events, so the last one that was read tells whether a log carries on."""

    def __init__(self) -> None:
        self._start()

    def _start(self) -> None:
        self._stage, self._marks = Stage(), list[tuple[int, Json]]()
        self._read = 0
        self._last: ev.Event | None = None

    def of(self, log: Sequence[ev.Event], pending: Sequence[ev.Event], fresh: int, whole: bool) -> Json:
        """`pending` are of a step that waits for dice. Events from `fresh` on are shown as what has just happened."""
        if not carries_on(log, self._read, self._last):
            self._start()
        self._marks += _take_in(self._stage, log[self._read :], self._read)
        self._read, self._last = len(log), log[-1] if log else None
        stage, events = self._stage.copy(), [*log, *pending]
        marks = [*self._marks[-2 * MOST_MARKS :], *_take_in(stage, pending, len(log))]
        now = events[-1].round if events else 0
        earlier = [mark for place, mark in marks if place < fresh and events[place].round == now]
        lines, is_whole = latest(events, None if whole else MOST_LINES)
        moment = {
            "states": list(stage.states.values()),
            "field": stage.field,
            "marks": [mark for place, mark in marks if place >= fresh][-MOST_MARKS:],
            "earlier": earlier[-MOST_MARKS:],
        }
        story = {"lines": [_told(line, fresh) for line in lines], "whole": is_whole}
        heading = next((line.text for line in reversed(lines) if line.kind == "heading"), f"Round {now}" * bool(now))
        return {"people": stage.people, "moment": moment, "story": story, "round": heading or "At the start"}


def carries_on(log: Sequence[ev.Event], read: int, last: ev.Event | None) -> bool:
    return not read or (read <= len(log) and log[read - 1] is last)


def _take_in(stage: Stage, events: Sequence[ev.Event], first: int) -> list[tuple[int, Json]]:
    return [(place, mark) for place, event in enumerate(events, first) for mark in stage.frame([event])["marks"]]


def _told(line: Line, fresh: int) -> Json:
    told = {"kind": line.kind, "text": line.text, "dice": line.dice, "why": line.explanation}
    return told | {"fresh": line.events[-1] >= fresh}


def ground_of(field: Battlefield, for_players: bool) -> Json:
    """What a page needs once."""
    drawing = field.drawing()
    ground = backdrop(with_doors_shut(drawing) if for_players else drawing)
    spots = [[name, field.x[n] / 100, field.y[n] / 100, field.label(n)] for n, name in enumerate(field.names)]
    doors = [{"name": door["name"], "line": door["line"]} for door in drawing["doors"]]
    areas = {name: [field.names[spot] for spot in spots] for name, spots in field.places.items()}
    ground["for_script"] |= {"spots": spots, "doors": doors, "places": areas}
    return ground
