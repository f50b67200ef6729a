"""Everything that a search may tell one side's people to do, taken from the scenario with no help from the user."""

from collections.abc import Iterator, Sequence

from skirmish.errors import BadInput
from skirmish.prepare import Prepared, prepare_again
from skirmish.prepare.objectives import SOURCE
from skirmish.scenario.model.people import count_range
from skirmish.scenario.model.scenario import Objective
from skirmish.scenario.spelling import find, fold
from skirmish.studies.planning.places import (
    in_words,
    neighbours,
    on_every_map,
    places_to_go,
    places_to_start,
    starts_of,
    there_from_the_start,
)
from skirmish.studies.planning.tasks import AS_WRITTEN, Part, Plan
from skirmish.studies.planning.units import Unit, has_automatic

DOCTRINES = {
    "default": "fight as they see fit",
    "objective": "play to the objective",
    "hold": "hold their ground",
    "assault": "assault",
    "fire and movement": "advance by fire and movement",
    "ambush": "lie in ambush",
    "brawl": "fight hand to hand",
    "break contact": "break contact",
}
PREFERENCES = {"gunner": "machine gunners", "leader": "leaders", "nearest": "the nearest enemy"}
MOST_TARGETS = 6
FAIR_SHOT = 10
WORN_DOWN = "a third", "half"
STAND_GUARD = "guard the enemy's objective if they start near it"
"""What the doctrine `objective` comes to, for a side that has none."""


def once_lost(side: str, share: str) -> object:
    return {"losses": {"of": side, "at least": share}}


def enemies_of(prepared: Prepared, side: str) -> list[str]:
    camps = dict(zip(prepared.cast.sides, prepared.cast.outcome_of, strict=True))
    return [other for other, camp in camps.items() if camp not in (None, camps[side])]


def objectives_of(prepared: Prepared, side: str) -> list[Objective]:
    """Its own and its allies'."""
    camps = dict(zip(prepared.cast.sides, prepared.cast.outcome_of, strict=True))
    return [each for each in prepared.spec.end.objectives if find(each.side, camps) == camps[side]]


class Choices:
    def __init__(self, prepared: Prepared, units: Sequence[Unit], start_in: Sequence[str] = ()) -> None:
        self.prepared, self.units = prepared, units
        self.sizes = [unit.size for unit in units]
        self.as_written: Plan = (AS_WRITTEN,) * len(units)
        self.sides = list(dict.fromkeys(unit.side for unit in units))
        self.enemies = enemies_of(prepared, self.sides[0])
        own, held = (
            on_every_map(prepared, (place for places in starts_of(prepared, sides).values() for place in places))
            for sides in (self.sides, self.enemies)
        )
        self._held = there_from_the_start(prepared, held)
        aims = (each.reach or each.hold or each.escape for each in prepared.spec.end.objectives)
        routes = (unit.member.route[-1] for unit in units if unit.member.route)
        self.goals = on_every_map(prepared, [*filter(None, aims), *routes])
        places = places_to_go(prepared, own or prepared.battlefield.names[:1], held, self.goals)
        names, objectives = prepared.editions[0].names, prepared.spec.end.objectives
        parties = [party for each in objectives if each.who and (party := names.find_party(each.who))]
        self.runners = [
            place for place, unit in enumerate(units) if any(each.holds[names.groups[unit.name][0]] for each in parties)
        ]
        """The units that an objective names as those who must get there."""
        self.sites = places_to_start(prepared, start_in, held)
        """The places to start from, in each that the user named."""
        starts = list(dict.fromkeys(place for each in self.sites.values() for place in each))
        self.objectives = objectives_of(prepared, self.sides[0])
        near = neighbours(prepared.battlefield, [*starts, *places])
        self.parts: dict[str, list[Part]] = {
            "start": [Part(f"start at {self._said(place)}", place, near[place]) for place in starts],
            "team": [Part("form a team of their own")]
            if len(units) > 1 and all(u.may_leave_team for u in units)
            else [],
            "wait": [Part(f"fight from where they are until {words}", signal) for words, signal in self._signals()],
            "via": [Part(f"go by way of {self._said(place)}", place, near[place]) for place in places],
            "post": [Part(f"go to {self._said(place)}", place, near[place]) for place in places],
            "pace": [Part("stop to fight on the way")],
            "fire": list(self._fire()),
            "doctrine": list(self._doctrines()),
            "retreat": [
                Part("pull back once anyone is lost", {"losses": 1}),
                Part("pull back once a third are lost", {"losses": "a third"}),
                Part("pull back once half are lost", {"losses": "half"}),
                Part("pull back when wounded", "wounded"),
            ],
        }
        """By the field of a task that they fill."""

    def part(self, kind: str, value: object) -> Part | None:
        return next((part for part in self.parts[kind] if part.value == value), None)

    def kept(self, unit: Unit) -> Part | None:
        """The doctrine that they follow as written, if that is all they do."""
        if unit.orders:
            return None
        part = self.part("doctrine", unit.doctrine)
        return self.part("doctrine", "default") if unit.doctrine == SOURCE and not part else part

    def _said(self, place: str) -> str:
        return in_words(self.prepared.battlefield, place)

    def _signals(self) -> Iterator[tuple[str, object]]:
        """What they may wait for, in words and as a condition."""
        for number in (2, 3, 5, 8, 12, 20):
            if number < self.prepared.spec.end.rounds:
                yield f"round {number}", f"round {number}"
        yield "the fighting starts", "fighting"
        yield "there is a lull", {"lull": 3}
        for side in self.enemies[:2]:
            yield f"half of {side} are pinned", {"pinned": side}
            for share in WORN_DOWN:
                yield f"{share} of {side} are lost", once_lost(side, share)
        if len(self._held) > 1:
            for place in self._held[:MOST_TARGETS]:
                yield f"{self._said(place)} is pinned", {"pinned": place}

    def _fire(self) -> Iterator[Part]:
        names = self.prepared.editions[0].names
        yield Part("suppress the enemy", "suppress")
        yield Part("take every shot, however poor", {"attack": "dangerous"})
        yield Part("keep overwatch while no enemy is in sight", {"overwatch": None, "unless": "enemy in sight"})
        for place in self._held[:MOST_TARGETS]:
            yield Part(f"suppress {self._said(place)}", {"suppress": place})
        members = [(name, member) for side, name, member in self.prepared.spec.members() if side in self.enemies]
        guns = any(has_automatic(member, self.prepared.spec) for _, member in members)
        for word, whom in PREFERENCES.items():
            # A name would take the word's place.
            if (guns or word != "gunner") and not names.find_party(word) and not names.find_place(word):
                yield Part(f"go for {whom} first", {"attack": word, "needs": FAIR_SHOT})
        few_first = sorted(members, key=lambda each: (count_range(each[1].count)[1], -(each[1].readiness or 0)))
        for name, _ in few_first[:MOST_TARGETS] if len(members) > 1 else ():
            yield Part(f"go for {name} first", {"attack": name, "needs": FAIR_SHOT})

    def _doctrines(self) -> Iterator[Part]:
        own = self.prepared.spec.doctrines
        for name in dict.fromkeys([*DOCTRINES, *own]):
            if name == SOURCE and not self.objectives:
                if any(each.reach or each.hold or each.escape for each in self.prepared.spec.end.objectives):
                    yield Part(STAND_GUARD, name)
            elif find(name, own) is None:
                if name != "ambush" or self._can_hide():
                    yield Part(DOCTRINES[name], name)
            elif self._can_follow(name):
                yield Part(f"follow the doctrine '{name}'", name)

    def _can_hide(self) -> bool:
        spec = self.prepared.spec
        is_theirs = spec.surprise is not None and fold(spec.surprise.by) in map(fold, self.sides)
        return is_theirs or any(each.hidden for side, _, each in spec.members() if side in self.sides)

    def _can_follow(self, doctrine: str) -> bool:
        """One that nobody uses has never had its names checked."""
        try:
            prepare_again(self.prepared, self.prepared.document.changed({f"{self.units[0].path}.doctrine": doctrine}))
        except BadInput:
            return False
        return True
