"""Tasks: 2d6 plus DMs."""

from mypy_extensions import i64

from skirmish.engine.scratch.task import Task
from skirmish.engine.state.fight import Fight
from skirmish.engine.state.person import Person
from skirmish.engine.vocabulary import NOTHING


def begin_task(fight: Fight, person: Person, skill: i64) -> Task:
    """The DMs that every task has: any ruling, the skill, conditions and wounds."""
    task = fight.task
    if fight.ruling.who == person.index:
        task.rule(fight.ruling)
    else:
        task.begin(fight.logging)
    if skill != NOTHING:
        add_skill(fight, person, skill)
    add_conditions(task, person, 1)
    wounds = person.untreated if fight.rules.wounds_stack else min(person.untreated, i64(1))
    task.add("wound", fight.rules.wound_dm * wounds)
    return task


def add_skill(fight: Fight, person: Person, skill: i64) -> None:
    if fight.task.named:
        fight.task.add(fight.setup.skill_names[skill], person.profile.skills[skill])
    else:
        fight.task.dm += person.profile.skills[skill]


def add_conditions(task: Task, person: Person, worth: i64) -> None:
    if task.named:
        name_conditions(task, person, worth)
    else:
        task.dm += person.profile.conditions_dm * worth


def name_conditions(task: Task, person: Person, worth: i64) -> None:
    for name, dm in person.profile.conditions.items():
        task.add(name, dm * worth)
