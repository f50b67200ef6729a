"""Throwing surprise, and Conflict's opposed system."""

from mypy_extensions import i64

from skirmish.engine.rules import graded
from skirmish.engine.rules.command import leader_of
from skirmish.engine.rules.knowledge import reveal
from skirmish.engine.rules.throws import add_conditions, add_skill, throw_die
from skirmish.engine.state.camp import Side
from skirmish.engine.state.fight import Fight
from skirmish.engine.state.person import Person
from skirmish.engine.tables.orders import Test
from skirmish.engine.tables.setup import Ambush
from skirmish.engine.vocabulary import NOBODY, NOTHING, Alertness, Purpose, Skill
from skirmish.events import SurpriseSettled, SurpriseThrown


def is_held(fight: Fight) -> bool:
    """Surprise has no trigger, and waits only because the sides have not met."""
    ambush = fight.setup.ambush
    return fight.waiting and ambush is not None and not ambush.written_trigger


def spring(fight: Fight) -> None:
    fight.waiting = False
    fight.sprung = True


def note_step(fight: Fight, person: Person) -> None:
    """An ambush that waits for the enemy to be at a place counts those who run through it, or it could be outrun."""
    ambush = fight.setup.ambush
    assert ambush is not None
    trigger, party, place = ambush.trigger, ambush.trigger.party, ambush.trigger.place
    if trigger.test != Test.AT or not trigger.wanted or party is None or place is None or fight.format_1:
        return
    is_awaited = party.holds[person.index] and person.side.index != ambush.side
    if is_awaited and place.holds[person.spot] and person.index not in fight.in_the_trap:
        fight.in_the_trap = (*fight.in_the_trap, person.index)
        if len(fight.in_the_trap) >= trigger.value:
            spring(fight)


def throw(fight: Fight, ambush: Ambush) -> i64:
    """The side that wins `fight.free_actions`, if any does."""
    fight.stress = True
    winner: i64 = NOTHING
    if ambush.side != NOTHING and fight.sides[ambush.side].standing == 0:
        return winner
    if not fight.rules.graded:
        winner = throw_opposed(fight, ambush)
    elif ambush.side == NOTHING or not graded.spring_ambush(fight, fight.sides[ambush.side], ambush.by_tactics):
        # Against people who are all cautious there is no ambush check, and the hidden stay hidden.
        return winner
    if ambush.side != NOTHING and winner != NOTHING:
        fight.ambush_turned = fight.sides[winner].camp != fight.sides[ambush.side].camp
    for person in fight.people:
        if person.in_action() and person.side.index == ambush.side:
            reveal(fight, person, "spotted" if fight.ambush_turned else "ambush", NOBODY)
    return winner


def throw_opposed(fight: Fight, ambush: Ambush) -> i64:
    sides = [side for side in fight.sides if takes_part(fight, ambush, side)]
    totals = [throw_for(fight, ambush, side) for side in sides]
    winner: i64 = NOTHING
    fight.free_actions = 0
    for side, total in zip(sides, totals):  # noqa: B905
        against = [totals[index] for index in range(len(sides)) if sides[index].camp != side.camp]
        margin: i64 = total - max(against) if against else 0
        tied = margin == fight.free_actions and winner != NOTHING
        if margin > fight.free_actions or (tied and lot_of(fight, side) > lot_of(fight, fight.sides[winner])):
            winner, fight.free_actions = side.index, margin
    if fight.logging:
        name = "" if winner == NOTHING else fight.sides[winner].name
        fight.tell(SurpriseSettled(name, fight.free_actions))
    return winner


def lot_of(fight: Fight, side: Side) -> i64:
    """Allies who win by the same margin draw lots for the free actions."""
    return fight.dice.lot(side.key, Purpose.TURN, 0)


def takes_part(fight: Fight, ambush: Ambush, side: Side) -> bool:
    if side.standing == 0 or fight.camps[side.camp].neutral:
        return False
    return ambush.side == NOTHING or ambush.side == side.index or side.camp != fight.sides[ambush.side].camp


def throw_for(fight: Fight, ambush: Ambush, side: Side) -> int:
    """One die for the side. Ambushers count their worst total, or their leader's; others count their best."""
    if ambush.side != side.index:
        skill: i64 = Skill.OBSERVATION
        person = extreme(fight, side, skill, 1)
    elif ambush.by_tactics and leader_of(fight, side.index) != NOBODY:
        skill = Skill.TACTICS
        person = fight.people[leader_of(fight, side.index)]
    else:
        skill = Skill.STEALTH
        person = extreme(fight, side, skill, -1)
    dm = add_up(fight, person, skill)
    face = throw_die(fight, side.key, Purpose.SURPRISE, 0, 6)
    if fight.logging:
        fight.tell(SurpriseThrown(side.name, person.name, fight.scratch.task.record_die(face, 6)))
    return face + dm


def extreme(fight: Fight, side: Side, skill: i64, sign: i64) -> Person:
    chosen: i64 = NOBODY
    furthest: i64 = 0
    for member in fight.setup.units[side.index].members:
        if fight.people[member].in_action():
            dm = sign * add_up(fight, fight.people[member], skill)
            if chosen == NOBODY or dm > furthest:
                chosen, furthest = member, dm
    return fight.people[chosen]


def add_up(fight: Fight, person: Person, skill: i64) -> i64:
    task = fight.begin_sum()
    task.add("Readiness", person.profile.readiness)
    alertness = person.profile.alertness
    if skill != Skill.OBSERVATION or alertness == Alertness.CAUTIOUS or not fight.rules.scouts_only:
        add_skill(fight, person, skill)
    add_conditions(task, person, 1)
    if skill == Skill.OBSERVATION:
        task.add(Alertness.NAMES[alertness], fight.rules.alertness_dm[alertness])
    task.add("scenario", person.side.setup.surprise_dm)
    return task.dm
