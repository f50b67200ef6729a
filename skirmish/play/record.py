"""One fight, as it stands when it is over or its script has run out."""

from dataclasses import dataclass

from skirmish.engine.sequence.ledger import WOUND_COLUMNS
from skirmish.engine.state.fight import Fight
from skirmish.engine.state.person import Person
from skirmish.engine.vocabulary import NOWHERE, Effect, Location, Presence
from skirmish.events import Event
from skirmish.ground import Battlefield
from skirmish.play.openings import Start, Stretch
from skirmish.prepare import Prepared


@dataclass(frozen=True)
class Fate:
    side: str
    status: str
    """`unhurt`, `WIA`, `INC` or `KIA`."""
    presence: str
    """`in action`, `awaited`, `down`, `fled`, `surrendered`, `withdrew` or `escaped`."""
    at: str
    wounds: tuple[str, ...]
    """The location of each, with any that they brought with them."""
    shots: int
    gained: bool
    """Whether they gained experience."""


@dataclass(frozen=True)
class Record:
    prepared: Prepared
    edition: int
    fight: Fight
    seed: int
    run: int
    start: Start
    stretches: tuple[Stretch, ...]
    scripted_events: int
    """How many of the events came from a script."""
    replayed: bool
    outcome: str | None
    reason: str
    rounds: int
    actions: int
    seconds: float
    people: dict[str, Fate]

    @property
    def battlefield(self) -> Battlefield:
        return self.prepared.editions[self.edition].battlefield

    @property
    def events(self) -> list[Event]:
        return self.fight.events


def fates(fight: Fight) -> dict[str, Fate]:
    wounds = [[Location.NAMES[location] for location in person.profile.wounds] for person in fight.people]
    victim, location = WOUND_COLUMNS.index("victim"), WOUND_COLUMNS.index("location")
    for row in range(0, len(fight.casualties), len(WOUND_COLUMNS)):
        wounds[fight.casualties[row + victim]].append(Location.NAMES[fight.casualties[row + location]])
    return {
        person.name: _fate(fight, person, tuple(wounds[person.index]))
        for person in fight.people
        if person.listed_as() != Presence.ABSENT
    }


def _fate(fight: Fight, person: Person, wounds: tuple[str, ...]) -> Fate:
    return Fate(
        side=person.side.setup.name,
        status=Effect.NAMES[person.status],
        presence=Presence.NAMES[person.presence],
        at="" if person.spot == NOWHERE else fight.where(person).name,
        wounds=wounds,
        shots=person.shots,
        gained=person.gained,
    )
