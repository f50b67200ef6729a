"""Tasks, which are 2d6 plus DMs, and the other throws that could go either way."""

from mypy_extensions import i64

from skirmish.engine.rules.loads import is_laden
from skirmish.engine.scratch.task import Task
from skirmish.engine.state.fight import Fight
from skirmish.engine.state.person import Person
from skirmish.engine.vocabulary import BEST_2D6, MILLION, NOTHING, Purpose


def begin_task(fight: Fight, person: Person, skill: i64) -> Task:
    """The DMs that every task has: any ruling, the skill, conditions, wounds and a load."""
    task = fight.scratch.task
    if fight.directions.ruling.who == person.index:
        task.begin_ruled(fight.directions.ruling.dm, fight.directions.ruling.waived)
    else:
        task.begin(fight.logging)
    if skill != NOTHING:
        add_skill(fight, person, skill)
    add_conditions(task, person, 1)
    wounds = person.untreated if fight.rules.wounds_stack else min(person.untreated, i64(1))
    task.add("wound", fight.rules.wound_dm * wounds)
    task.add_if(is_laden(fight, person), "carrying", fight.rules.load_dm)
    return task


def throw_task(fight: Fight, person: Person, purpose: i64, nth: i64, needs: i64) -> i64:
    """The total of the task that has been added up."""
    task = fight.scratch.task
    task.needs = needs
    fight.quiet.chances += i64(BEST_2D6 + task.dm >= needs)
    task.first, task.second = fight.dice.throw_two(person.key, purpose, nth)
    return task.first + task.second + task.dm


def throw_die(fight: Fight, key: i64, purpose: i64, nth: i64, sides: i64) -> i64:
    fight.quiet.chances += 1
    return fight.dice.throw(key, purpose, nth, sides)


def comes_up(fight: Fight, key: i64, millionths: i64) -> bool:
    """A chance that is drawn once a round."""
    fight.quiet.chances += i64(millionths > 0)
    fight.dice.left_out += 1
    return fight.dice.lot(key, Purpose.CHANCE, 0) % MILLION < millionths


def add_skill(fight: Fight, person: Person, skill: i64) -> None:
    if fight.scratch.task.named:
        fight.scratch.task.add(fight.setup.skill_names[skill], person.profile.skills[skill])
    else:
        fight.scratch.task.dm += person.profile.skills[skill]


def add_conditions(task: Task, person: Person, worth: i64) -> None:
    if task.named:
        name_conditions(task, person, worth)
    else:
        task.dm += person.profile.conditions_dm * worth


def name_conditions(task: Task, person: Person, worth: i64) -> None:
    for name, dm in person.profile.conditions.items():
        task.add(name, dm * worth)
