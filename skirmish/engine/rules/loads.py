"""Carrying the fallen, and leading prisoners. They go wherever their bearer goes."""

from skirmish.engine.state.fight import Fight
from skirmish.engine.state.person import Person
from skirmish.engine.vocabulary import NOBODY, NOTHING, Presence
from skirmish.events import Borne, Lifted, PutDown


def is_laden(fight: Fight, person: Person) -> bool:
    """A prisoner who can walk is no burden."""
    return person.load != NOBODY and fight.people[person.load].presence == Presence.DOWN


def is_carried_off(fight: Fight, person: Person) -> bool:
    return person.bearer != NOBODY and not fight.people[person.bearer].in_action()


def is_with_friends(fight: Fight, person: Person) -> bool:
    return person.bearer != NOBODY and fight.people[person.bearer].camp is person.camp


def can_be_lifted(person: Person) -> bool:
    return person.bearer == NOBODY and (person.presence == Presence.DOWN or person.presence == Presence.SURRENDERED)


def lift(fight: Fight, bearer: Person, load: Person) -> None:
    bearer.load, load.bearer, load.spot = load.index, bearer.index, bearer.spot
    weight_changed(fight, bearer)
    if fight.logging:
        fight.tell_action(Lifted(bearer.name, load.name, load.presence != Presence.DOWN))
    tell_where(fight, bearer, False)


def put_down(fight: Fight, bearer: Person) -> None:
    if fight.logging:
        fight.tell_action(PutDown(bearer.name, fight.name_of(bearer.load), not is_laden(fight, bearer)))
    let_go(fight, bearer)


def let_go(fight: Fight, bearer: Person) -> None:
    fight.people[bearer.load].bearer = NOBODY
    bearer.load = NOBODY
    weight_changed(fight, bearer)


def release(fight: Fight, load: Person) -> None:
    """For someone who is freed, or whom the referee moves or heals."""
    if load.bearer != NOBODY:
        let_go(fight, fight.people[load.bearer])


def weight_changed(fight: Fight, bearer: Person) -> None:
    bearer.kept.dm_wounds = NOTHING
    bearer.memory.lost_their_way()
    fight.aim_changed()


def tell_where(fight: Fight, bearer: Person, off: bool) -> None:
    if fight.logging and bearer.load != NOBODY:
        fight.tell(Borne(fight.name_of(bearer.load), bearer.name, fight.where(bearer), off))
