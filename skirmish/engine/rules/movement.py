"""Making a move that has been laid out, and leaving the field."""

from mypy_extensions import i64

from skirmish.engine.rules import (
    blasts,
    equipping,
    falls,
    knowledge,
    loads,
    melee,
    overwatch,
    presence,
    routing,
    surprise,
    watching,
)
from skirmish.engine.state.fight import Fight
from skirmish.engine.state.person import Person
from skirmish.engine.terrain.rows import Hop
from skirmish.engine.terrain.survey import NO_DOOR
from skirmish.engine.vocabulary import NOWHERE, Presence
from skirmish.events import DoorOpened, Left, Moved


def move(fight: Fight, person: Person, destination: i64) -> None:
    """Walk the planned trail. Overwatch and mines are met at every step, so running through is no safer."""
    trail, start = fight.choice.trail, person.spot
    fight.moves += 1
    fight.around.strolls += i64(not person.is_aware())
    presence.stand_down(fight, person)
    event: Moved | None = None
    if fight.logging:
        event = Moved(person.name, [fight.where(person)], fight.ground.describe(destination))
        event.breaks_away = melee.is_engaged(fight, person)
        fight.tell_action(event)
    if trail.plain and not fight.waiting and fight.watchers == 0 and len(fight.mines) == 0:
        # Nothing can happen on the way.
        person.crossing = NOWHERE
        step_to(fight, person, trail.end, trail.hops[trail.size - 2].to if trail.size > 1 else person.spot)
        if event is not None:
            event.through += [fight.ground.describe(trail.hops[index].to) for index in range(trail.size)]
    elif is_across(person, trail.hops[0]):
        for index in range(trail.size):
            if event is not None:
                event.through.append(fight.ground.describe(trail.hops[index].to))
            if not take_hop(fight, person, trail.hops[index]):
                break
    else:
        if event is not None:
            event.crossing = (person.crossed, trail.hops[0].moves)
        return
    if person.in_action():
        loads.tell_where(fight, person, False)
        knowledge.look_around(fight, person, len(person.camp.people_at(person.spot)) == 1)
        knowledge.follow_with_eyes(fight, person, start, trail)
        knowledge.forget_those_gone(fight, person.camp, person.spot)
        watching.after_moving(fight, person)


def is_across(person: Person, hop: Hop) -> bool:
    """Count a move along a path that takes several. They stay at its start until the last."""
    person.crossed = person.crossed + 1 if person.crossing == hop.to else i64(1)
    if person.crossed < hop.moves:
        person.crossing = hop.to
        return False
    person.crossing = NOWHERE
    return True


def take_hop(fight: Fight, person: Person, hop: Hop) -> bool:
    """False if the move ends here."""
    if hop.door != NO_DOOR and not equipping.is_open(fight, hop.door):
        if fight.logging:
            fight.tell(DoorOpened(person.name, fight.ground.survey.doors[hop.door].name))
        equipping.swing_door(fight, hop.door, True)
    alone = presence.is_free(fight, hop.to)
    step_to(fight, person, hop.to, person.spot)
    if fight.waiting:
        surprise.note_step(fight, person)
    if hop.fall > 0:
        falls.fall(fight, person, hop.fall, hop.surface)
    shaken = len(fight.mines) > 0 and person.in_action() and blasts.tread(fight, person)
    overwatch.on_showing(fight, person)
    return person.in_action() and not (shaken and alone)


def step_to(fight: Fight, person: Person, spot: i64, before: i64) -> None:
    person.came_from = before if routing.is_barred(fight, person, spot) else NOWHERE
    if person.hidden:
        person.overlooked = ()
    person.memory.moved()
    presence.lift(fight, person)
    presence.stand(fight, person, spot)
    fight.aim_changed()


def leave(fight: Fight, person: Person, how: i64) -> None:
    """Withdraw, flee or surrender."""
    if fight.logging:
        fight.tell_action(Left(person.name, fight.where(person), Presence.NAMES[how]))
    presence.take_out(fight, person, how)
