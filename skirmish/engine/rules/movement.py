"""Making a move that has been laid out, and leaving the field."""

from mypy_extensions import i64

from skirmish.engine.rules import blasts, equipping, falls, knowledge, overwatch, presence, routing, watching
from skirmish.engine.state.fight import Fight
from skirmish.engine.state.person import Person
from skirmish.engine.terrain.rows import Hop
from skirmish.engine.terrain.survey import NO_DOOR
from skirmish.engine.vocabulary import NOBODY, NOWHERE, Presence
from skirmish.events import DoorOpened, Left, Moved


def move(fight: Fight, person: Person, destination: i64) -> None:
    """Walk the planned trail. Overwatch and mines are met at every step, so running through is no safer."""
    trail = fight.trail
    fight.stirred = True
    presence.stand_down(fight, person)
    event: Moved | None = None
    if fight.logging:
        event = Moved(person.name, [fight.where(person)], fight.ground.describe(destination))
        fight.tell_action(event)
    if trail.plain and fight.watchers == 0 and len(fight.mines) == 0:
        # Nothing can happen on the way.
        person.crossing = NOWHERE
        step_to(fight, person, trail.end, trail.steps[trail.size - 2].to if trail.size > 1 else person.spot)
        if event is not None:
            event.through += [fight.ground.describe(trail.steps[index].to) for index in range(trail.size)]
    elif is_across(person, trail.steps[0]):
        for index in range(trail.size):
            if event is not None:
                event.through.append(fight.ground.describe(trail.steps[index].to))
            if not take_step(fight, person, trail.steps[index]):
                break
    else:
        if event is not None:
            event.crossing = (person.crossed, trail.steps[0].moves)
        return
    if person.in_action():
        knowledge.look_around(fight, person, person.next_here == NOBODY)
        knowledge.forget_those_gone(fight, person.camp, person.spot)
        watching.after_moving(fight, person)


def is_across(person: Person, step: Hop) -> bool:
    """Count a move along a path that takes several. They stay at its start until the last."""
    person.crossed = person.crossed + 1 if person.crossing == step.to else i64(1)
    if person.crossed < step.moves:
        person.crossing = step.to
        return False
    person.crossing = NOWHERE
    return True


def take_step(fight: Fight, person: Person, step: Hop) -> bool:
    """False if the move ends here."""
    if step.door != NO_DOOR and not equipping.is_open(fight, step.door):
        if fight.logging:
            fight.tell(DoorOpened(person.name, fight.ground.survey.doors[step.door].name))
        equipping.swing_door(fight, step.door, True)
    alone = presence.is_free(fight, step.to)
    step_to(fight, person, step.to, person.spot)
    if step.fall > 0:
        falls.fall(fight, person, step.fall, step.surface)
    shaken = len(fight.mines) > 0 and person.in_action() and blasts.tread(fight, person)
    overwatch.on_showing(fight, person)
    return person.in_action() and not (shaken and alone)


def step_to(fight: Fight, person: Person, spot: i64, before: i64) -> None:
    person.came_from = before if routing.is_barred(fight, person, spot) else NOWHERE
    if person.hidden:
        person.overlooked = ()
    person.just_arrived = True
    presence.lift(fight, person)
    presence.stand(fight, person, spot)
    fight.changes += 1


def leave(fight: Fight, person: Person, how: i64) -> None:
    """Withdraw, flee or surrender."""
    if fight.logging:
        fight.tell_action(Left(person.name, fight.where(person), Presence.NAMES[how]))
    presence.take_out(fight, person, how)
