"""A log as what to draw: frames for the viewer, one for each line of the story, or the moment that a game is at."""

import re
from collections import Counter, defaultdict
from collections.abc import Sequence
from typing import Any

from skirmish import events as ev
from skirmish.output.glimpses import UNSEEN, Appeared, DoorSeen, Heard, Vanished
from skirmish.output.standing import Standing, follow
from skirmish.output.story import Line
from skirmish.output.story.happenings import people_in

Json = dict[str, Any]
_NUMBERED = re.compile(r"(.+) (\d+|[A-Z]{1,2})")


def frames_of_events(events: Sequence[ev.Event], lines: Sequence[Line]) -> list[int]:
    """The frame in which each event takes effect. One that the story leaves out goes with the one before it."""
    told = {index: frame for frame, line in enumerate(lines) for index in line.events}
    latest: dict[str, int] = defaultdict(int)
    frames: list[int] = []
    begun = False
    for index, event in enumerate(events):
        people = () if isinstance(event, ev.Drawn) else people_in(event)
        frame = max([told.get(index, frames[-1] if frames else 0), *(latest[who] for who in people)])
        begun = begun or isinstance(event, ev.RoundBegan)
        if not begun and isinstance(event, ev.Entered | Appeared) and not any(latest[who] for who in people):
            frame = 0
        latest |= dict.fromkeys(people, frame)
        frames.append(frame)
    return frames


def scene(events: Sequence[ev.Event], lines: Sequence[Line]) -> Json:
    """A frame holds only what differs from the one before. People are numbered by their place in `people`."""
    due: dict[int, list[ev.Event]] = defaultdict(list)
    for event, frame in zip(events, frames_of_events(events, lines), strict=True):
        due[frame].append(event)
    stage = Stage()
    frames = [stage.frame(due[number]) for number in range(len(lines))]
    for line, changes in zip(lines, frames, strict=True):
        changes["who"] = stage.numbers_of(line.who)
    return {"people": stage.people, "frames": [{key: part for key, part in each.items() if part} for each in frames]}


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
    """Where everyone is and how they are, by the whole log or by a side's own."""

    def __init__(self) -> None:
        self.states: dict[str, Json] = {}
        self.field: Json = {"smoke": [], "beaten": [], "heard": [], "doors": {}}
        self._standing: dict[str, Standing] = {}
        self._sheets: dict[str, Json] = {}
        self._number: dict[str, int] = {}
        self._frame: Json = {}

    def copy(self) -> "Stage":
        other = Stage()
        other.states = {who: state.copy() for who, state in self.states.items()}
        other._standing = {who: Standing(**vars(each)) for who, each in self._standing.items()}
        other.field, other._sheets, other._number = self.field.copy(), self._sheets.copy(), self._number.copy()
        return other

    @property
    def people(self) -> list[Json]:
        """Of someone on another side, a side's own log has only the name."""
        marks: dict[str, str] = {}
        for side in dict.fromkeys(each.side for each in self._standing.values()):
            marks |= initials([who for who, each in self._standing.items() if each.side == side])
        stems = Counter(map(_stem, self._standing))
        return [
            {"name": who, "mark": marks[who], "side": each.side, "group": _stem(who) if stems[_stem(who)] > 1 else who}
            | self._sheets.get(who, {})
            for who, each in self._standing.items()
        ]

    def numbers_of(self, people: Sequence[str]) -> list[int]:
        return sorted(self._number[who] for who in people if who in self._number)

    def frame(self, events: Sequence[ev.Event]) -> Json:
        """Take in some events, and return what they change and the marks that they make."""
        self._frame = {"people": {}, "field": {}, "marks": []}
        for event in events:
            if not isinstance(event, ev.Sighting | ev.Noticed):
                self._change_people(event)
                self._change_field(event)
                self._frame["marks"] += self._marks(event)
        return self._frame

    def _set(self, who: str, **values: Any) -> None:
        state = self.states.setdefault(who, {})
        number = self._number.setdefault(who, len(self._number))
        if changed := {key: value for key, value in values.items() if state.get(key) != value}:
            state |= changed
            self._frame["people"].setdefault(number, {}).update(changed)

    def _change_people(self, event: ev.Event) -> None:
        if who := follow(self._standing, event):
            now = self._standing[who]
            self._set(who, at=_point(now.at), place=now.at.label, status=now.status, presence=now.presence)
            if now.state or "unaware" in self.states[who]:
                self._set(who, unaware=now.state * (now.presence == "in action"))
            if now.presence != "in action":
                self._set(who, suppressed=False, hidden=False)
        match event:
            case ev.Entered():
                self._sheets[who] = {"team": event.team, "readiness": event.readiness, "orders": event.orders}
                wounds = [f"{location}, from before" for location in event.wounds]
                self._set(who, wounds=wounds, weapons=event.weapons, hidden=event.hidden, suppressed=event.pinned)
            case Appeared():
                self._set(who, lastSeen=False, lost=False, suppressed=False, wounds=self.states[who].get("wounds", []))
            case Vanished():
                self._set(event.who, lastSeen=True, lost=event.at is None)
                if event.at:
                    self._set(event.who, at=_point(event.at), place=event.at.label)
            case ev.Readied():
                parts = [[part.name, part.value] for part in event.readiness_parts]
                self._set(event.who, readiness=event.readiness, parts=parts)
                self._set(event.who, suppressed=any(name == "suppressed" for name, _ in parts))
            case ev.Hit() if who:
                wound = f"{event.location} ({event.effect}), round {event.round}"
                self._set(who, wounds=[*self.states[who]["wounds"], wound])
            case ev.Healed():
                self._set(who, wounds=[], **({"fate": ""} if "fate" in self.states[who] else {}))
            case ev.MortalWound():
                self._set(event.who, fate="dying (KIA)" if event.minutes else "")
            case ev.Died():
                self._set(event.who, fate="died of wounds")
            case ev.Recovering() if event.saved:
                self._set(event.who, fate="saved from dying")
            case ev.MoraleTested() if not event.held:
                self._set(event.who, broken=True)
            case ev.Rallied() | ev.Placed(returns=True):
                self._set(event.who, broken=False)
            case ev.Rearmed():
                self._set(event.who, weapons=event.weapons)
            case ev.Suppressed():
                for each in event.who:
                    self._set(each, suppressed=self.states[each]["presence"] == "in action")
            case ev.Revealed():
                self._set(event.who, hidden=False)
        if isinstance(event, ev.Action) and event.who in self.states and event.order not in ("", "overwatch"):
            self._set(event.who, order=event.order)

    def _change_field(self, event: ev.Event) -> None:
        field = self.field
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
            case ev.UsedDoor() | ev.DoorOpened() | ev.DoorSwung() | DoorSeen():
                changed = {"doors": field["doors"] | {event.door: getattr(event, "open", True)}}
            case Heard():
                changed = {"heard": list(map(_point, event.places))}
            case _:
                return
        field |= changed
        self._frame["field"] |= changed

    def _marks(self, event: ev.Event) -> list[Json]:
        match event:
            case ev.Moved() if len(event.through) > 1:
                mark: Json = {"kind": "move", "through": list(map(_point, event.through))}
            case ev.Attacked() if event.target != UNSEEN:
                mark = {"kind": "hit" if event.hit else "miss", "target": self._number.get(event.target)}
                mark |= {"from": _point(event.at), "to": _point(event.target_at)}
            case ev.FiredOn():
                mark = {"kind": "fire", "from": _point(event.at), "to": _point(event.target_at)}
            case ev.Threw():
                mark = {"kind": "throw", "from": _point(event.at), "to": _point(event.landed or event.target_at)}
            case ev.Exploded() | ev.ShellFell():
                return [{"kind": "blast"} | _area(event)]
            case ev.Hit():
                return [{"kind": "wound", "who": self._number[event.victim], "effect": event.effect}]
            case _:
                return []
        return [mark | {"who": self._number.get(event.who)}]


def _stem(name: str) -> str:
    return found[1] if (found := _NUMBERED.fullmatch(name)) else name


def _point(spot: ev.Spot) -> list[float]:
    return [spot.x, spot.y]


def _area(event: ev.Suppressed | ev.SmokeRose | ev.Exploded | ev.ShellFell) -> Json:
    return {"at": _point(event.at), "radius": event.radius}
