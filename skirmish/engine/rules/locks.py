"""Locked and barred doors. One that has been opened in any way is an ordinary door from then on."""

from mypy_extensions import i64

from skirmish.engine.rules.throws import begin_task
from skirmish.engine.scratch.task import Task
from skirmish.engine.state.fight import Fight
from skirmish.engine.state.person import Person
from skirmish.engine.tables.scenery import Lock
from skirmish.engine.terrain.rows import Hop
from skirmish.engine.terrain.survey import NO_DOOR
from skirmish.engine.vocabulary import NO_HOPE, Skill


def lock_on(fight: Fight, door: i64) -> Lock | None:
    if door in fight.around.locked:
        for lock in fight.setup.scenery.locks:
            if lock.door == door:
                return lock
    return None


def keeps_out(fight: Fight, person: Person, spot: i64, door: i64) -> bool:
    """Whether it is locked against someone at a spot. A key, or the bar on their own side, costs them nothing."""
    lock = lock_on(fight, door)
    if lock is None:
        return False
    inside = lock.inside
    return lock.key not in person.carried and not (inside is not None and inside.holds[spot])


def stops(fight: Fight, person: Person, spot: i64, hop: Hop) -> bool:
    return hop.door != NO_DOOR and len(fight.around.locked) > 0 and keeps_out(fight, person, spot, hop.door)


def unlock(fight: Fight, door: i64) -> None:
    if door in fight.around.locked:
        fight.around.locked = tuple([each for each in fight.around.locked if each != door])
        fight.sight_changed()


def needs(fight: Fight, door: i64, by_force: bool) -> i64:
    lock = lock_on(fight, door)
    return NO_HOPE if lock is None else lock.force if by_force else lock.pick


def begin(fight: Fight, person: Person, by_force: bool) -> Task:
    return begin_task(fight, person, Skill.STRENGTH if by_force else Skill.LOCKPICKING)


def can_pick(person: Person) -> bool:
    return person.profile.skills[Skill.LOCKPICKING] > 0
