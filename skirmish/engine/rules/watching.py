"""Observation: searching a position, and spotting the hidden."""

from mypy_extensions import i64

from skirmish.engine.fight import Fight
from skirmish.engine.kit import Item
from skirmish.engine.person import Person
from skirmish.engine.rules.knowledge import reveal
from skirmish.engine.rules.sight import sees, within_reach
from skirmish.engine.rules.throws import begin_task
from skirmish.engine.task import Task
from skirmish.engine.words import BEST_2D6, Purpose, Skill
from skirmish.events import Glanced, Searched, Watched


def knows_of(person: Person, item: Item) -> bool:
    return item.known_to & (1 << person.camp.index) != 0


def unfound_here(fight: Fight, person: Person) -> list[Item]:
    return [item for item in fight.items if not knows_of(person, item) and within_reach(fight, person.spot, item.spot)]


def search(fight: Fight, person: Person) -> None:
    """One throw finds every item whose `find` it reaches."""
    task = begin_task(fight, person, Skill.OBSERVATION)
    total = task.throw_2d6(fight.dice, person.key, Purpose.WATCH, person.next_throw())
    found: list[str] = []
    for item in unfound_here(fight, person):
        fight.stirred = fight.stirred or BEST_2D6 + task.dm >= item.find
        if total >= item.find:
            item.known_to |= 1 << person.camp.index
            found.append(item.name)
    if fight.logging:
        fight.tell_action(Searched(person.name, fight.where(person), task.record(None), tuple(found)))


def begin_spotting(fight: Fight, person: Person) -> Task:
    task = begin_task(fight, person, Skill.OBSERVATION)
    if fight.setup.dark:
        task.add("darkness", fight.rules.dark_dm)
    return task


def spotting_needs(fight: Fight, hider: Person) -> i64:
    return fight.rules.spotting_needs + hider.profile.skills[Skill.STEALTH] + fight.ground.concealment[hider.spot]


def hidden_enemies(fight: Fight, person: Person) -> list[Person]:
    """Those whom they would see, if they were not hidden."""
    lines = fight.ground.lines(person.spot)
    return [
        other
        for other in fight.people
        if other.hidden and other.in_action() and other.camp.opposes(person.camp) and sees(fight, lines, other.spot)
    ]


def watch(fight: Fight, person: Person) -> None:
    """One throw spots every hidden enemy in sight whose difficulty it reaches."""
    task = begin_spotting(fight, person)
    total = task.throw_2d6(fight.dice, person.key, Purpose.WATCH, person.next_throw())
    found: list[Person] = []
    for hider in hidden_enemies(fight, person):
        needs = spotting_needs(fight, hider)
        fight.stirred = fight.stirred or BEST_2D6 + task.dm >= needs
        if total >= needs:
            found.append(hider)
    if fight.logging:
        fight.tell_action(Watched(person.name, task.record(None), tuple([hider.name for hider in found])))
    for hider in found:
        reveal(fight, hider, "spotted", person.index)


def after_moving(fight: Fight, mover: Person) -> None:
    """Nobody stays hidden from someone who walks up to them, and the open is a poor place to hide."""
    ground = fight.ground
    for foe in mover.camp.foes:
        if fight.camps[foe].hidden > 0:
            for hider in hidden_enemies(fight, mover):
                if ground.gap2(mover.spot, hider.spot) <= ground.reach2:
                    reveal(fight, hider, "stumbled on", mover.index)
    if mover.hidden and ground.concealment[mover.spot] == 0 and ground.shelter[mover.spot] == 0:
        glance(fight, mover)


def glance(fight: Fight, hider: Person) -> None:
    """The sharpest enemy in sight gets a free throw, with their alertness."""
    lines = fight.ground.lines(hider.spot)
    sharpest: Person | None = None
    best: i64 = 0
    for enemy in fight.people:
        if enemy.in_action() and enemy.camp.opposes(hider.camp) and sees(fight, lines, enemy.spot):
            dm = begin_glance(fight, enemy).dm
            if sharpest is None or dm > best:
                sharpest, best = enemy, dm
    if sharpest is None:
        return
    task, needs = begin_glance(fight, sharpest), spotting_needs(fight, hider)
    noticed = task.throw_2d6(fight.dice, sharpest.key, Purpose.WATCH, sharpest.next_throw()) >= needs
    if fight.logging:
        fight.tell(Glanced(sharpest.name, hider.name, task.record(needs), noticed))
    if noticed:
        reveal(fight, hider, "spotted", sharpest.index)


def begin_glance(fight: Fight, person: Person) -> Task:
    task = begin_spotting(fight, person)
    task.add("alertness", fight.rules.alertness_dm[person.profile.alertness])
    return task
