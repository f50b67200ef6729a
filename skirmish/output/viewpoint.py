"""A fight's log as one camp knows it. Whatever is shown to a side is made from this, and from nothing else.

The engine logs who and what each camp can see. An event gets through only if it is listed here, and only as far as it
was seen. The others' numbers would tell how many there are, so `guard 4` is `guard A` if he is the first to be seen.
"""

import re
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from copy import copy
from dataclasses import replace
from typing import Any

from skirmish import events as ev
from skirmish.ground.squares import column_name
from skirmish.output.glimpses import NO_THROW, NOWHERE_KNOWN, UNSEEN, Appeared, DoorSeen, Heard, Vanished
from skirmish.output.standing import Standing, follow

_NUMBERED = re.compile(r"(.+) \d+")
_NOT_WRITTEN = ("script", "player", "referee", "overwatch", "broken")
"""A written order can name someone who is hidden, so none is shown."""
_SIGHT = ev.Sighting | ev.Noticed
_OWN_ONLY = (
    ev.Drawn | ev.TookCommand | ev.AmbushChecked | ev.MinesFound | ev.ExperienceThrown | ev.Searched | ev.Boosted
    | ev.CalledFire | ev.Recovered | ev.MortalWound | ev.RecoveryThrown | ev.Recovering | ev.Died | ev.RanOut
)  # fmt: skip
_PLAIN_TO_SEE = (
    ev.WentDown | ev.Dropped | ev.Reloaded | ev.ChangedWeapon | ev.PickedUp | ev.Left | ev.TakenOut | ev.Escaped
    | ev.Healed | ev.Rallied | ev.FiredOn | ev.Threw | ev.CaughtInBlast | ev.Overcome | ev.WorkedOnLock
    | ev.RaisedAlarm | ev.Released
)  # fmt: skip
_DEEDS = (
    _PLAIN_TO_SEE | ev.UsedDoor | ev.DoorOpened | ev.OverwatchSet | ev.GaveFirstAid | ev.GaveOrders | ev.Rearmed
    | ev.Fell | ev.Revealed | ev.Lifted | ev.PutDown | ev.Freed
)  # fmt: skip
"""Only these bring someone into view ahead of the step's end. If others did, the order would tell who leads."""


class Viewpoint:
    def __init__(self, camp_of: Mapping[str, str | None], camp: str) -> None:
        self._camp_of, self._camp = dict(camp_of), camp
        self.events: list[ev.Event] = []
        self.sources: list[int] = []
        """Where in the whole log each of them came from."""
        self.picture: dict[str, Standing] = {}
        """How everyone stood when they were last in view, by the name that the camp has for them."""
        self.names: dict[str, str] = {}
        """What the camp calls each of the others whom it has seen."""
        self._read, self._source, self._round, self._beat = 0, 0, 0, 0
        self._heading: ev.RoundBegan | None = None
        self._has_surprise = False
        self._truth: dict[str, Standing] = {}
        self._sighted: set[str] = set()
        self._noticed: set[str] = set()
        self._hidden: set[str] = set()
        self._in_view: set[str] = set()
        self._heard: dict[str, ev.Spot] = {}
        self._pinned: set[str] = set()
        self._lettered: Counter[str] = Counter()
        self._doors: dict[str, bool] = {}
        self._doors_noticed: dict[str, bool] = {}
        self._clouds: dict[str, ev.SmokeRose] = {}

    def read(self, log: Sequence[ev.Event]) -> "Viewpoint":
        """Carries on from where it last stopped, which must have been between two steps of the same fight."""
        first, looked = self._read, False
        for end in range(first + 1, len(log) + 1):
            # What another camp sees must not end a step, or it would show in the order of what is told.
            looked = looked or (isinstance(last := log[end - 1], _SIGHT) and self._is_for_us(last))
            if end == len(log) or _begins_a_step(log[end], looked):
                self._read_step(log, range(first, end))
                first, looked = end, False
        self._read = len(log)
        return self

    def is_own(self, who: str) -> bool:
        return who in self._truth and self._is_ours(self._truth[who].side)

    def sees(self, who: str) -> bool:
        return self.is_own(who) or who in self._in_view

    def _is_ours(self, side: str) -> bool:
        return self._camp_of.get(side) == self._camp

    def _read_step(self, log: Sequence[ev.Event], places: range) -> None:
        """What can be seen is logged after the step, and so is read first."""
        sights = [event for place in places if isinstance(event := log[place], _SIGHT) and self._is_for_us(event)]
        self._look_ahead(sights)
        for event in (log[place] for place in places):
            if isinstance(event, ev.Entered) and event.hidden:
                self._hidden.add(event.who)
            elif isinstance(event, ev.Revealed):
                self._hidden.discard(event.who)
        before = len(self.events)
        for self._source in places:
            event = log[self._source]
            self._round = event.round
            if moves := isinstance(event, ev.Moved | ev.Placed | ev.Entered):
                # Whoever comes into view by moving is first seen where they stop, and anyone else as they were.
                follow(self._truth, event)
            for known in self._as_known(event):
                self._tell(known)
            if not moves:
                follow(self._truth, event)
        self._settle(sights)
        self._beat += len(self.events) > before

    def _is_for_us(self, event: ev.Sighting | ev.Noticed) -> bool:
        return any(map(self._is_ours, event.sides))

    def _look_ahead(self, sights: list[ev.Sighting | ev.Noticed]) -> None:
        self._doors_noticed = {}
        for event in sights:
            if isinstance(event, ev.Sighting):
                (self._sighted.add if event.in_sight else self._sighted.discard)(event.who)
            elif event.kind == "person":
                (self._noticed.add if event.seen else self._noticed.discard)(event.name)
            elif event.kind == "open door":
                self._doors_noticed[event.name] = event.seen

    def _settle(self, sights: list[ev.Sighting | ev.Noticed]) -> None:
        """Bring the camp's picture up to what it can see once the step is over."""
        for door, is_open in self._doors_noticed.items():
            if self._doors.get(door, False) != is_open:
                self._doors[door] = is_open
                self._tell(DoorSeen(door, is_open))
        for event in sights:
            if isinstance(event, ev.Noticed) and event.kind == "smoke":
                cloud = self._clouds[event.name]
                self._tell(cloud if event.seen else ev.SmokeCleared(cloud.at))
        in_sight = self._sighted | self._noticed
        for who in sorted(in_sight - self._in_view, key=self._by_place):
            self._see(who)
        gone = sorted(self._in_view - in_sight, key=self.names.__getitem__)
        lost: dict[str, ev.Spot | None] = {who: self.picture[self.names[who]].at for who in gone}
        reported = {each.who: each.at for each in sights if isinstance(each, ev.Sighting) and each.who not in in_sight}
        heard = self._heard.copy()
        for who, at in (lost | reported).items():
            self._lose(who, at)
        if Counter(each.name for each in heard.values()) != Counter(each.name for each in self._heard.values()):
            self._tell_what_is_heard()

    def _by_place(self, who: str) -> tuple[float, float, int, str]:
        at = self._truth[who].at
        return at.y, at.x, len(who), who

    def _lose(self, who: str, at: ev.Spot | None) -> None:
        self._in_view.discard(who)
        self._pinned.discard(who)
        if who not in self.names:
            self._heard.pop(who, None)
            self._heard |= {who: at} if at else {}
        # Those who saw someone fall still know where they lie.
        elif not self.is_own(who) and self.picture[self.names[who]].presence == "in action":
            self._tell(Vanished(self.names[who], at))

    def _tell_what_is_heard(self) -> None:
        self._tell(Heard(tuple(sorted(self._heard.values(), key=lambda spot: spot.name))))

    def _see(self, who: str) -> bool:
        """Whether they are in view, as they are from now on if they will be when the step is over."""
        if not self.sees(who) and self._stays_in_view(who):
            self._appear(who, self._truth[who].at)
        return self.sees(who)

    def _stays_in_view(self, who: str) -> bool:
        return who in self._truth and (who in self._sighted or who in self._noticed)

    def _appear(self, who: str, at: ev.Spot) -> None:
        truth = replace(self._truth[who], at=at)
        if who not in self.names:
            self.names[who] = self._new_name(who)
        self._in_view.add(who)
        if truth.presence == "in action" or truth != self.picture.get(self.names[who]):
            self._tell(Appeared(self.names[who], truth.side, at, truth.status, truth.presence, truth.state))
        if self._heard.pop(who, None):
            self._tell_what_is_heard()

    def _new_name(self, who: str) -> str:
        if not (found := _NUMBERED.fullmatch(who)):
            return who
        self._lettered[found[1]] += 1
        name = f"{found[1]} {column_name(self._lettered[found[1]] - 1)}"
        return self._new_name(who) if name in self._truth else name

    def _name(self, who: str) -> str:
        return self.names.get(who, who) if self._see(who) else UNSEEN

    def _tell(self, event: ev.Event) -> None:
        """The clock would tell how many others had had their turns, so it only counts what the camp has seen."""
        if heading := self._heading:
            self._heading = None
            self._tell(heading)
        event = copy(event)
        event.round, event.seconds = self._round, self._beat
        follow(self.picture, event)
        self.events.append(event)
        self.sources.append(self._source)

    def _as_known(self, event: ev.Event) -> Iterator[ev.Event]:
        match event:
            case ev.Entered() if self.is_own(event.who):
                yield replace(event, orders=())
            case ev.RoundBegan():
                yield from self._round_began(event)
            case ev.InitiativeThrown() if self._is_ours(event.who) or self.is_own(event.who):
                yield event
            case ev.SurpriseSettled() | ev.AmbushLaid() | ev.AmbushBlown() if self._is_ours(event.side):
                self._has_surprise = not isinstance(event, ev.AmbushBlown)
                yield event
            case ev.CareBegan() if self._is_ours(event.side):
                yield event
            case ev.Joined():
                yield from self._joined(event)
            case ev.SmokeRose():
                self._clouds[event.at.name] = event
            case ev.Drove() | ev.Lull():
                yield event
            case ev.ShellFell():
                ours = self.is_own(event.by)
                yield event if ours else replace(event, by=UNSEEN, mark=event.at, dice=())
            case ev.Borne():
                if self.sees(event.by) and self._see(event.who):
                    yield replace(event, who=self._name(event.who), by=self._name(event.by))
            case ev.RaisedAlarm() if event.first and not self._see(event.who):
                yield replace(event, who=UNSEEN, at=NOWHERE_KNOWN)
            case ev.Exploded():
                yield replace(event, by=self._name(event.by))
            case ev.Ended():
                yield self._ended(event)
            case ev.Attacked():
                yield from self._attacked(event)
            case ev.Hit() if self._see(event.victim):
                by = event.attacker and self._name(event.attacker)
                yield replace(event, victim=self._name(event.victim), attacker=by, weapon=event.weapon * (by != UNSEEN))
            case ev.Suppressed() if pinned := [who for who in event.who if self._see(who)]:
                self._pinned.update(pinned)
                yield replace(event, who=tuple(map(self._name, pinned)), by=event.by and self._name(event.by))
            case ev.Strayed() if event.victim and self._see(event.victim):
                yield replace(event, who=self._name(event.who), victim=self._name(event.victim))
            case _ if isinstance(who := getattr(event, "who", None), str) and who in self._truth:
                yield from self._of_our_own(event) if self.is_own(who) else self._of_another(event, who)

    def _round_began(self, event: ev.RoundBegan) -> Iterator[ev.Event]:
        """Another camp's surprise round passes for an ordinary one, and before round 1 for nothing unless it shows."""
        ours, self._has_surprise, self._heading = self._has_surprise, False, None
        if event.round == 0 and not ours:
            self._heading = event
        else:
            yield replace(event, surprise=event.surprise and ours)

    def _joined(self, event: ev.Joined) -> Iterator[ev.Event]:
        if self._is_ours(event.joins):
            for who, truth in self._truth.items():
                if truth.side == event.side and who not in self._in_view:
                    self._appear(who, truth.at)
            yield event
        self._camp_of[event.side] = self._camp_of[event.joins]

    def _ended(self, event: ev.Ended) -> ev.Ended:
        if event.outcome in (self._camp, "draw"):
            return event
        met = {self._truth[who].side for who in self.names}
        winners = [side for side, camp in self._camp_of.items() if camp == event.outcome and side in met]
        return ev.Ended(" + ".join(winners) or "the enemy", event.reason, "")

    def _attacked(self, event: ev.Attacked) -> Iterator[ev.Event]:
        if self.is_own(event.who):
            if not self.is_own(event.target) and not self._stays_in_view(event.target):
                # Overwatch can catch someone who is in view neither before their move nor after it.
                self._glimpse(event.target, event.target_at)
            yield self._without_order(event, target=self._name(event.target))
            return
        if self.is_own(event.target) and not event.overwatch and event.who not in self._hidden:
            # Sight is mutual, though the only one who had it may not live to the end of the step.
            self._glimpse(event.who, event.at)
        who, target = self._name(event.who), self._name(event.target)
        thrown = tuple(replace(part, value=0) for part in event.throw.modifiers if part.name.casefold() == "throwing")
        if who != UNSEEN:
            aim = event.at if target == UNSEEN else event.target_at
            throw = replace(NO_THROW, modifiers=thrown)
            yield replace(event, who=who, target=target, target_at=aim, throw=throw, order="")
        elif target != UNSEEN:
            weapon = "gun" if event.how == "fire" else event.weapon
            yield replace(event, who=who, target=target, weapon=weapon, throw=NO_THROW, order="", overwatch=False)

    def _glimpse(self, who: str, at: ev.Spot) -> None:
        if who not in self._in_view or self.picture[self.names[who]].at != at:
            self._appear(who, at)

    def _without_order(self, event: Any, **changes: Any) -> ev.Event:
        if isinstance(event, ev.Action) and event.order not in _NOT_WRITTEN:
            changes["order"] = ""
        if getattr(event, "who", "") in self.names:
            changes["who"] = self.names[event.who]
        known: ev.Event = replace(event, **changes)
        return known

    def _of_our_own(self, event: ev.Event) -> Iterator[ev.Event]:
        match event:
            case ev.Watched():
                yield self._without_order(event, found=tuple(map(self._name, event.found)))
            case ev.Glanced() if event.noticed:
                yield self._without_order(event, hider=self._name(event.hider))
            case ev.Revealed():
                yield self._without_order(event, by=self._name(event.by) if self._see(event.by) else "")
            case ev.MoraleTested():
                # Its modifiers tell how the whole of the enemy stands.
                yield self._without_order(event, throw=NO_THROW)
            case ev.Roused():
                yield self._without_order(
                    event, by=event.by if event.cause == "heard" else event.by and self._name(event.by)
                )
            case ev.Lifted() | ev.PutDown():
                yield self._without_order(event, load=self._name(event.load))
            case ev.Freed():
                yield self._without_order(event, prisoner=self._name(event.prisoner))
            case ev.GaveFirstAid() | ev.Tended():
                yield self._without_order(event, patient=self._name(event.patient))
            case ev.GaveOrders():
                yield self._without_order(event, to=tuple(map(self._name, event.to)))
            case ev.UsedDoor() | ev.DoorOpened():
                self._doors[event.door] = getattr(event, "open", True)
                yield self._without_order(event)
            case ev.Moved() | ev.Placed() | ev.Readied() | ev.OverwatchSet() | ev.Rearmed() | ev.Fell():
                yield self._without_order(event)
            case _ if isinstance(event, _OWN_ONLY | _PLAIN_TO_SEE):
                yield self._without_order(event)

    def _of_another(self, event: ev.Event, who: str) -> Iterator[ev.Event]:
        if isinstance(event, ev.Moved | ev.Placed):
            # Of someone who was not seen at both ends, the way that they went is not known.
            if who not in self._in_view or not self._stays_in_view(who):
                self._see(who)
                return
        elif not (self._see(who) if isinstance(event, _DEEDS) else self.sees(who)):
            return
        if (changes := self._as_it_looks(event, who)) is not None:
            changes |= {"order": ""} if isinstance(event, ev.Action) else {}
            changes |= {"throw": NO_THROW} if hasattr(event, "throw") else {}
            yield self._without_order(event, **changes)

    def _as_it_looks(self, event: ev.Event, who: str) -> dict[str, Any] | None:
        """What to change in the event of someone in view, or None if there is nothing to see."""
        match event:
            case ev.Moved() if len(event.through) > 1:
                return {"toward": event.through[-1], "crossing": None}
            case ev.Readied() if who in self._pinned:
                parts = tuple(replace(part, value=0) for part in event.readiness_parts if part.name == "suppressed")
                self._pinned -= set() if parts else {who}
                return {"readiness": 0, "readiness_parts": parts, "initiative": 0, "initiative_parts": ()}
            case ev.UsedDoor() | ev.DoorOpened() if self._doors_noticed.get(event.door) == getattr(event, "open", True):
                self._doors[event.door] = self._doors_noticed[event.door]
                return {}
            case ev.OverwatchSet():
                return {"place": ""}
            case ev.GaveFirstAid() if self._see(event.patient):
                return {"patient": self._name(event.patient)}
            case ev.GaveOrders() if hearers := [self._name(each) for each in event.to if self._see(each)]:
                return {"to": tuple(hearers)}
            case ev.Roused():
                return {"cause": "ruling", "by": ""}
            case ev.Lifted() | ev.PutDown():
                return {"load": self._name(event.load)}
            case ev.Freed():
                return {"prisoner": self._name(event.prisoner)}
            case ev.Rearmed():
                return {"weapons": (event.in_hand,)}
            case ev.Fell():
                return {"breakfall": NO_THROW, "wound_parts": ()}
            case ev.Revealed() if event.cause == "ambush":
                return {}
            case ev.MoraleTested() if not event.held:
                return {}
        return {} if isinstance(event, _PLAIN_TO_SEE | ev.Placed) else None


def _begins_a_step(event: ev.Event, looked: bool) -> bool:
    if isinstance(event, _SIGHT):
        return False
    chosen = isinstance(event, ev.Action) and event.order != "overwatch"
    return chosen or isinstance(event, ev.RoundBegan | ev.Ruled) or looked
