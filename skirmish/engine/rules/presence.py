"""Coming onto the field, standing on it, and going out of action."""

from mypy_extensions import i64

from skirmish.engine.rules import loads
from skirmish.engine.rules.command import is_leader
from skirmish.engine.state.camp import Camp
from skirmish.engine.state.fight import Fight
from skirmish.engine.state.person import Person
from skirmish.engine.tables.kit import EVERYONE, Item
from skirmish.engine.vocabulary import NOBODY, NOWHERE, Presence
from skirmish.events import Dropped


def stand(fight: Fight, person: Person, spot: i64) -> None:
    person.spot = spot
    if person.load != NOBODY:
        fight.people[person.load].spot = spot
    person.camp.put(person.index, spot)
    fight.people_changed(person.camp)


def lift(fight: Fight, person: Person) -> None:
    person.camp.lift(person.index, person.spot)
    fight.people_changed(person.camp)


def is_free(fight: Fight, spot: i64) -> bool:
    """Whether there is room to stop. Only squares ever fill."""
    if fight.ground.square > 0:
        for index in range(len(fight.camps)):
            if fight.camps[index].holds(spot):
                return False
    return True


def count_in(person: Person, change: i64) -> None:
    camp = person.camp
    camp.standing += change
    person.side.standing += change
    if person.hidden:
        camp.hidden += change
    if not person.is_aware():
        camp.unaware += change
    if person.untreated > 0:
        camp.untreated += change


def change_camp(fight: Fight, person: Person, camp: Camp) -> None:
    if person.in_action():
        lift(fight, person)
        count_in(person, -1)
        person.camp = camp
        count_in(person, 1)
        stand(fight, person, person.spot)
        return
    if person.presence == Presence.AWAITED:
        person.camp.awaited -= 1
        camp.awaited += 1
    person.camp = camp


def stand_down(fight: Fight, person: Person) -> None:
    """End any overwatch."""
    if person.on_overwatch:
        person.on_overwatch = False
        fight.watchers -= 1


def is_loss(presence: i64) -> bool:
    return presence == Presence.DOWN or presence == Presence.FLED or presence == Presence.SURRENDERED


def take_out(fight: Fight, person: Person, presence: i64) -> None:
    lift(fight, person)
    count_in(person, -1)
    stand_down(fight, person)
    person.presence = presence
    person.left = fight.round
    fight.thinned = True
    fight.aim_changed()
    for camp in fight.camps:
        if camp.last_seen[person.index] != NOWHERE and camp.opposes(person.camp):
            camp.memory.met(fight.round, camp.last_seen[person.index])
        camp.note(person.index, NOWHERE)
        if is_loss(presence) and camp.opposes(person.camp):
            camp.memory.gained_in = fight.round
    if is_leader(fight, person):
        fight.leader_lost = True
    if is_loss(presence):
        person.side.lost += 1
    stays = presence == Presence.DOWN or presence == Presence.SURRENDERED
    if person.load != NOBODY:
        loads.tell_where(fight, person, not stays)
        if stays:
            loads.let_go(fight, person)
    if stays and person.arm is not person.fists:
        drop_weapon(fight, person)
    if stays and len(person.carried) > 0:
        drop_things(fight, person)


def drop_things(fight: Fight, person: Person) -> None:
    for name in person.carried:
        fight.items.append(Item(name, person.spot, 0, EVERYONE, None))
        if fight.logging:
            fight.tell(Dropped(person.name, name, fight.where(person), True))
    person.carried = ()


def drop_weapon(fight: Fight, person: Person) -> None:
    name = person.arm.weapon.name
    fight.items.append(Item(name, person.spot, 0, EVERYONE, person.arm.copy(fight.setup.weapons), person.index))
    if fight.logging:
        fight.tell(Dropped(person.name, name, fight.where(person)))
