"""One fight, as far as it has got."""

from dataclasses import dataclass

from skirmish.engine.rules.dying import is_dead
from skirmish.engine.sequence.ledger import WOUND_COLUMNS
from skirmish.engine.state.fight import Fight
from skirmish.engine.state.person import Person
from skirmish.engine.vocabulary import NOTHING, NOWHERE, Effect, Location, Presence
from skirmish.events import Event
from skirmish.ground import Battlefield
from skirmish.play.journal import Entry, Moment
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
    dies: bool = False
    """Without care, that is the KIA. With it, it is not settled until the fight is over."""
    fit_in: int = 0
    healed_in: int = 0
    """With care: the days until they can fight, and until their wounds are gone."""


@dataclass(frozen=True)
class Record:
    prepared: Prepared
    edition: int
    fight: Fight
    seed: int
    run: int
    start: Start
    stretches: tuple[Stretch, ...]
    replayed: bool
    outcome: str | None
    reason: str
    rounds: int
    actions: int
    seconds: float
    people: dict[str, Fate]
    began: Moment
    """Where any script left off."""
    journal: tuple[Entry, ...]
    left_out: dict[str, list[int]]
    """In a replay: those who could have acted and are not in the script, with the rounds."""
    in_campaign: bool = False
    """Its party came from earlier fights, so its scenario and seed alone would not give it again."""

    @property
    def battlefield(self) -> Battlefield:
        return self.prepared.editions[self.edition].battlefield

    @property
    def events(self) -> list[Event]:
        return self.fight.log.events


def fates(fight: Fight) -> dict[str, Fate]:
    brought = [person.past().wounds if person.healed_after == NOTHING else () for person in fight.people]
    wounds = [[Location.NAMES[location] for location in each] for each in brought]
    victim, location = WOUND_COLUMNS.index("victim"), WOUND_COLUMNS.index("location")
    for number, row in enumerate(range(0, len(fight.casualties), len(WOUND_COLUMNS))):
        person = fight.people[int(fight.casualties[row + victim])]
        if number >= person.healed_after:
            wounds[person.index].append(Location.NAMES[fight.casualties[row + location]])
    return {
        person.name: _fate(fight, person, tuple(wounds[person.index]))
        for person in fight.people
        if person.listed_as() != Presence.ABSENT
    }


def _fate(fight: Fight, person: Person, wounds: tuple[str, ...]) -> Fate:
    return Fate(
        side=person.side.name,
        status=Effect.NAMES[person.status],
        presence=Presence.NAMES[person.presence],
        at="" if person.spot == NOWHERE else fight.where(person).name,
        wounds=wounds,
        shots=person.shots,
        gained=person.gained,
        dies=is_dead(fight, person),
        fit_in=person.fit_in,
        healed_in=max(0, person.healed_in),
    )
