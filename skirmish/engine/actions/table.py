"""Carrying out a choice. Each kind of action can be taken once in a turn; only moving may repeat.

In a surprise round every kind may.
"""

from mypy_extensions import i64

from skirmish.engine.rules import attacks, blasts, command, equipping, initiative, movement, overwatch, watching
from skirmish.engine.state.fight import Fight
from skirmish.engine.state.person import Person
from skirmish.engine.vocabulary import Act, Fact, Presence
from skirmish.events import Delayed


def is_attack(act: i64) -> bool:
    return Act.ATTACK <= act <= Act.OVERWATCH


def is_equip(act: i64) -> bool:
    return Act.RELOAD <= act <= Act.CLOSE


def kind_of(act: i64) -> i64:
    """The `Fact` that an act makes true for the rest of the turn, or 0 for one that may repeat."""
    if is_attack(act):
        return Fact.ATTACKED
    if is_equip(act):
        return Fact.EQUIPPED
    if act == Act.WATCH or act == Act.SEARCH:
        return Fact.WATCHED
    return Fact.GAVE_ORDERS if act == Act.GIVE_ORDERS else 0


def perform(fight: Fight, person: Person, free: bool) -> None:
    """Do what `fight.choice` says. A move follows `fight.trail`. A `free` action is the referee's gift."""
    act = fight.choice.act
    fight.turn.acted = True
    if act == Act.DELAY:
        delay(fight, person)
        return
    if not free:
        spend(fight, act)
    if is_attack(act):
        make_attack(fight, person)
        return
    fight.actions += 1
    if act == Act.MOVE:
        fight.turn.moved = True
        movement.move(fight, person, fight.choice.target)
    elif is_equip(act):
        equip(fight, person)
    else:
        do_other(fight, person)


def spend(fight: Fight, act: i64) -> None:
    fight.turn.taken += 1
    if not fight.surprise_round:
        fight.turn.used |= kind_of(act)


def make_attack(fight: Fight, person: Person) -> None:
    choice = fight.choice
    if choice.act == Act.OVERWATCH:
        fight.actions += 1
        overwatch.set_on(fight, person, choice.place)
        return
    overwatch.before_attack(fight, person)
    if not person.in_action() or (choice.act == Act.ATTACK and not fight.people[choice.target].in_action()):
        return
    fight.actions += 1
    if choice.act == Act.ATTACK:
        attacks.attack(fight, person, fight.people[choice.target], choice.arm, False)
    elif choice.act == Act.SUPPRESS:
        attacks.suppress(fight, person, choice.target, choice.arm)
    else:
        blasts.throw(fight, person, choice.target, choice.arm)
    overwatch.on_showing(fight, person)


def equip(fight: Fight, person: Person) -> None:
    choice = fight.choice
    if choice.act == Act.RELOAD:
        equipping.reload(fight, person, choice.arm)
    elif choice.act == Act.READY:
        equipping.change_weapon(fight, person, choice.arm)
    elif choice.act == Act.PICK_UP:
        equipping.pick_up(fight, person, choice.target)
    elif choice.act == Act.TREAT:
        equipping.give_first_aid(fight, person, fight.people[choice.target])
    else:
        equipping.use_door(fight, person, choice.target, choice.act == Act.OPEN)


def do_other(fight: Fight, person: Person) -> None:
    act = fight.choice.act
    if act == Act.GIVE_ORDERS:
        command.give_orders(fight, person)
    elif act == Act.WATCH:
        watching.watch(fight, person)
    elif act == Act.SEARCH:
        watching.search(fight, person)
    elif act == Act.RECOVER:
        initiative.recover(fight, person)
    elif act == Act.SURRENDER:
        movement.leave(fight, person, Presence.SURRENDERED)
    else:
        movement.leave(fight, person, Presence.FLED if act == Act.FLEE else Presence.WITHDREW)


def can_delay(fight: Fight, person: Person) -> bool:
    return not person.delayed and not fight.turn.acted


def can_recover(fight: Fight, person: Person) -> bool:
    return person.slowed and fight.turn.taken == 0


def delay(fight: Fight, person: Person) -> None:
    """Put the whole turn off to the end of the round."""
    person.delayed = True
    person.rank = fight.turns
    fight.agenda[fight.turns] = person.index
    fight.turns += 1
    fight.turn.allowance = 0
    if fight.logging:
        fight.tell(Delayed(person.name, fight.choice.order))
