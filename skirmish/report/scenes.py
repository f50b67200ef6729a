"""A fight's log as frames for the viewer: one for each line of its story, with what changes and what to draw."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from typing import Any

from skirmish import events as ev
from skirmish.engine.vocabulary import Effect
from skirmish.ground.battlefield import Drawing
from skirmish.output.fight import Logs
from skirmish.output.story import Line
from skirmish.output.story.happenings import people_in
from skirmish.report.fog import Fog

Json = dict[str, Any]
_NUMBERED = re.compile(r"(.+) (\d+)")


def frames_of_events(events: Sequence[ev.Event], lines: Sequence[Line]) -> list[int]:
    """The frame in which each event takes effect. One that the story leaves out goes with the one before it."""
    told = {index: frame for frame, line in enumerate(lines) for index in line.events}
    latest: dict[str, int] = defaultdict(int)
    frames: list[int] = []
    for index, event in enumerate(events):
        people = people_in(event)
        frame = max([told.get(index, frames[-1] if frames else 0), *(latest[who] for who in people)])
        if isinstance(event, ev.Entered) and not event.reinforcement:
            frame = 0
        latest |= dict.fromkeys(people, frame)
        frames.append(frame)
    return frames


def scene(logs: Logs, lines: Sequence[Line], drawing: Drawing) -> Json:
    """A frame holds only what differs from the one before. People are numbered by their place in `people`."""
    due: dict[int, list[ev.Event]] = defaultdict(list)
    for event, frame in zip(logs.events, frames_of_events(logs.events, lines), strict=True):
        due[frame].append(event)
    stage = Stage(logs, drawing)
    frames = [stage.frame(line, logs.events[line.event].seconds, due[number]) for number, line in enumerate(lines)]
    return {"people": stage.people, "camps": stage.camps, "frames": frames}


def initials(names: Sequence[str]) -> dict[str, str]:
    """A mark of a few letters for each name, such as `M` and `g3`, and never the same one twice."""
    parts = {name: (found[1], found[2]) if (found := _NUMBERED.fullmatch(name)) else (name, "") for name in names}
    stems: dict[str, str] = {}
    for stem in dict.fromkeys(stem for stem, _ in parts.values()):
        # In `Cpl. Merkava` it is not the rank that tells people apart.
        words = [word for word in re.findall(r"\w+\.?", stem) if not word.endswith(".")] or [stem or "?"]
        first = words[0][0]
        choices = [first + words[-1][0] * (len(words) > 1), *(first + letter for letter in "".join(words)[1:])]
        if any(number for other, number in parts.values() if other == stem):
            choices.insert(0, first)
        stems[stem] = next((mark for mark in choices if mark not in stems.values()), f"{first}{len(stems)}.")
    return {name: stems[stem] + number for name, (stem, number) in parts.items()}


class Stage:
    """Where everyone is, how they are, and who knows it."""

    def __init__(self, logs: Logs, drawing: Drawing) -> None:
        entered = [event for event in logs.events if isinstance(event, ev.Entered)]
        self._camp_of: dict[str, str | None] = dict(logs.summary["sides"])
        self.camps = [camp for camp in dict.fromkeys(self._camp_of.values()) if camp]
        marks: dict[str, str] = {}
        for side in self._camp_of:
            marks |= initials([event.who for event in entered if event.side == side])
        stems = Counter(_stem(event.who) for event in entered)
        self.people: list[Json] = [
            {"name": event.who, "mark": marks[event.who], "side": event.side, "team": event.team}
            | {"group": _stem(event.who) if stems[_stem(event.who)] > 1 else event.who}
            | {"readiness": event.readiness, "weapons": event.weapons, "orders": event.orders}
            for event in entered
        ]
        self._number = {event.who: number for number, event in enumerate(entered)}
        self._states: dict[str, Json] = {event.who: {"known": {}} for event in entered}
        self._field: Json = {"smoke": [], "beaten": [], "doors": {}}
        self._fog = Fog(drawing, self.camps)
        self._frame: Json = {}

    def frame(self, line: Line, seconds: float, events: Sequence[ev.Event]) -> Json:
        frame: Json = {"people": {}, "field": {}, "marks": []}
        self._frame = frame
        about = {*line.who, *(event.target for event in events if isinstance(event, ev.Attacked))} & self._number.keys()
        aware = set(self._aware_of(about))
        for event in events:
            self._change_people(event)
            self._change_field(event)
            frame["marks"] += self._marks(event)
        aware |= set(self._aware_of(about))
        noticed = frame["noticed"] = {camp: news for camp in self.camps if (news := self._noticed_by(camp, events))}
        smoke = any(isinstance(event, ev.SmokeRose | ev.SmokeCleared) for event in events)
        aware |= {camp for camp in noticed if smoke and "smoke" in noticed[camp]}
        public = not (about or smoke) or any(isinstance(event, ev.Exploded | ev.FiredOn) for event in events)
        frame["unseen"] = [] if public else [camp for camp in self.camps if camp not in aware]
        frame["who"] = sorted(self._number[who] for who in line.who if who in self._number)
        return {"seconds": round(seconds, 1)} | {key: part for key, part in frame.items() if part}

    def _noticed_by(self, camp: str, events: Sequence[ev.Event]) -> Json:
        """Unless the doors or smoke have just changed, only those who have moved can see anything new."""
        changed = self._frame["field"].keys() & {"doors", "smoke"}
        eyes = [
            state["at"]
            for who, state in self._states.items()
            if state.get("camp") == camp and state["presence"] == "in action"
            if changed or self._frame["people"].get(self._number[who], {}).keys() & {"at", "camp"}
        ]
        used = (event for event in events if isinstance(event, ev.UsedDoor | ev.DoorOpened))
        own = {event.door for event in used if self._states[event.who]["camp"] == camp}
        return self._fog.look(camp, eyes, self._field, own)

    def _aware_of(self, people: set[str]) -> Iterator[str]:
        for state in (self._states[who] for who in people if "at" in self._states[who]):
            for camp in self.camps:
                if state.get("camp") in (camp, None) or state["known"].get(camp) is True:
                    yield camp

    def _set(self, who: str, **values: Any) -> None:
        state = self._states[who]
        if changed := {key: value for key, value in values.items() if state.get(key) != value}:
            state |= changed
            self._frame["people"].setdefault(self._number[who], {}).update(changed)

    def _change_people(self, event: ev.Event) -> None:
        match event:
            case ev.Entered():
                wounds = [f"{location}, from before" for location in event.wounds]
                self._set(event.who, presence="in action", status="WIA" if wounds else "unhurt", wounds=wounds)
                self._set(event.who, camp=self._camp_of[event.side], hidden=event.hidden, suppressed=event.pinned)
                self._set(event.who, at=_point(event.at), place=event.at.label)
            case ev.Joined():
                self._camp_of[event.side] = self._camp_of[event.joins]
                for person in self.people:
                    if person["side"] == event.side:
                        self._set(person["name"], camp=self._camp_of[event.side])
            case ev.Readied():
                parts = [[part.name, part.value] for part in event.readiness_parts]
                self._set(event.who, readiness=event.readiness, parts=parts)
                self._set(event.who, suppressed=any(name == "suppressed" for name, _ in parts))
            case ev.Moved():
                self._set(event.who, at=_point(event.through[-1]), place=event.through[-1].label)
            case ev.Hit() if event.effect != "stopped":
                state, when = self._states[event.victim], f"round {event.round}"
                worst = max(state["status"], event.effect, key=Effect.NAMES.index)
                wounds = [*state["wounds"], f"{event.location} ({event.effect}), {when}"]
                self._set(event.victim, status=worst, wounds=wounds)
            case ev.WentDown():
                self._set(event.who, presence="down", status=event.effect, suppressed=False, hidden=False)
            case ev.Healed():
                self._set(event.who, status="unhurt", wounds=[])
            case ev.Placed():
                self._set(event.who, at=_point(event.at), place=event.at.label)
                self._set(event.who, presence="in action" if event.returns else self._states[event.who]["presence"])
            case ev.Left() | ev.TakenOut():
                self._set(event.who, presence=event.how, suppressed=False)
            case ev.Escaped():
                self._set(event.who, presence="escaped", suppressed=False)
            case ev.Suppressed():
                for who in event.who:
                    self._set(who, suppressed=self._states[who]["presence"] == "in action")
            case ev.Revealed():
                self._set(event.who, hidden=False)
            case ev.Sighting() if "at" in self._states.get(event.who, {}):
                self._sight(event)
        if isinstance(event, ev.Action):
            self._set(event.who, order=event.order)

    def _sight(self, event: ev.Sighting) -> None:
        """`known` has True for each camp that sees someone, or else the point where it last did."""
        state, camp = self._states[event.who], next(filter(None, map(self._camp_of.get, event.sides)))
        # The rules forget whoever is out of the fight, but those who saw them fall still know where they lie.
        if state["presence"] in ("down", "surrendered") and state["known"].get(camp) is True:
            return
        self._set(event.who, known=state["known"] | {camp: event.in_sight or (event.at and _point(event.at))})

    def _change_field(self, event: ev.Event) -> None:
        field = self._field
        match event:
            case ev.RoundBegan() if field["beaten"]:
                changed: Json = {"beaten": []}
            case ev.Suppressed() if _area(event) not in field["beaten"]:
                changed = {"beaten": [*field["beaten"], _area(event)]}
            case ev.SmokeRose():
                changed = {"smoke": [*field["smoke"], _area(event)]}
            case ev.SmokeCleared():
                clouds = list(field["smoke"])
                if here := [cloud for cloud in clouds if cloud["at"] == _point(event.at)]:
                    clouds.remove(here[0])
                changed = {"smoke": clouds}
            case ev.UsedDoor() | ev.DoorOpened() | ev.DoorSwung():
                changed = {"doors": field["doors"] | {event.door: getattr(event, "open", True)}}
            case _:
                return
        field |= changed
        self._frame["field"] |= changed

    def _marks(self, event: ev.Event) -> list[Json]:
        match event:
            case ev.Moved() if len(event.through) > 1:
                mark: Json = {"kind": "move", "through": list(map(_point, event.through))}
            case ev.Attacked():
                mark = {"kind": "hit" if event.hit else "miss", "target": self._number[event.target]}
                mark |= {"from": _point(event.at), "to": _point(event.target_at)}
            case ev.FiredOn():
                mark = {"kind": "fire", "from": _point(event.at), "to": _point(event.target_at)}
            case ev.Threw():
                mark = {"kind": "throw", "from": _point(event.at), "to": _point(event.landed or event.target_at)}
            case ev.Exploded():
                return [{"kind": "blast"} | _area(event)]
            case ev.Hit():
                return [{"kind": "wound", "who": self._number[event.victim], "effect": event.effect}]
            case _:
                return []
        return [mark | {"who": self._number[event.who]}]


def _stem(name: str) -> str:
    return found[1] if (found := _NUMBERED.fullmatch(name)) else name


def _point(spot: ev.Spot) -> list[float]:
    return [spot.x, spot.y]


def _area(event: ev.Suppressed | ev.SmokeRose | ev.Exploded) -> Json:
    return {"at": _point(event.at), "radius": event.radius}
