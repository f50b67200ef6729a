"""The squares that a side has had in sight at some time, from its own log."""

from collections import defaultdict

from skirmish import events as ev
from skirmish.app.picture import carries_on
from skirmish.ground.battlefield import Battlefield
from skirmish.output.glimpses import DoorSeen
from skirmish.output.viewpoint import Viewpoint


class Explored:
    def __init__(self, field: Battlefield) -> None:
        self._field = field
        self._views: dict[str, dict[frozenset[str], set[int]]] = {}
        """What can be seen from a square, by the doors that must be open."""
        self._start()

    def _start(self) -> None:
        self._spots, self._open, self._standing = set[int](), set[str](), dict[str, str]()
        self._read = 0
        self._last: ev.Event | None = None

    def by(self, view: Viewpoint) -> set[int]:
        if not carries_on(view.events, self._read, self._last):
            self._start()
        for event in view.events[self._read :]:
            if isinstance(event, ev.Entered | ev.Placed | ev.Moved) and view.is_own(event.who):
                self._standing[event.who] = (event.through[-1] if isinstance(event, ev.Moved) else event.at).name
                self._look_from(self._standing[event.who])
            elif isinstance(event, ev.WentDown | ev.Left | ev.TakenOut | ev.Escaped):
                self._standing.pop(event.who, None)
            elif isinstance(event, DoorSeen | ev.UsedDoor | ev.DoorOpened):
                (self._open.add if getattr(event, "open", True) else self._open.discard)(event.door)
                # A door that is opened in passing is looked through from where the move ends.
                for name in () if isinstance(event, ev.DoorOpened) else self._standing.values():
                    self._look_from(name)
        self._read, self._last = len(view.events), view.events[-1] if view.events else None
        return self._spots

    def _look_from(self, name: str) -> None:
        if name not in self._views:
            origin = self._field.numbers[name]
            view = self._views[name] = defaultdict(set, {frozenset[str](): {origin}})
            for spot, _, _, doors in self._field.targets(origin):
                view[frozenset(door.name for door in doors)].add(spot)
        self._spots.update(*(spots for doors, spots in self._views[name].items() if doors <= self._open))
