"""What the referee can do to a fight, whatever the rules and the dice would have done."""

from librt.vecs import vec
from mypy_extensions import i64

from skirmish.engine.rules import arrivals, equipping, knowledge, loads, placing, presence, wounds
from skirmish.engine.state.fight import Fight
from skirmish.engine.state.person import Person
from skirmish.engine.tables.kit import Arm
from skirmish.engine.terrain.ground import Place
from skirmish.engine.vocabulary import NOBODY, NOTHING, NOWHERE, Effect, Harmed, Presence, Stage
from skirmish.events import DoorSwung, Healed, Placed, Rallied, Rearmed, TakenOut


def wound(fight: Fight, victim: Person, location: i64, effect: i64) -> None:
    """At once, even under simultaneous results."""
    weapon = fight.setup.ruled_wound
    if fight.logging:
        wounds.tell_hit(fight, victim, NOBODY, weapon, (), location, effect, False)
    wounds.enter(fight, victim, NOBODY, weapon, location, effect)
    wounds.take_effect(fight, victim, location, effect)


def heal(fight: Fight, person: Person) -> None:
    """Of every wound. Someone who is down gets up, with the weapon that they dropped unless it has been taken."""
    if person.in_action() and person.untreated > 0:
        person.camp.untreated -= 1
    person.status, person.untreated, person.lame, person.wounded = Effect.UNHURT, 0, False, False
    person.wounds, person.harmed, person.dies_at = 0, Harmed.NOT, NOTHING
    person.healed_after = len(fight.casualties) // len(fight.scratch.wound_row)
    fight.pending = [each for each in fight.pending if each[0] != person.index]
    fight.aim_changed()
    if fight.logging:
        fight.tell(Healed(person.name))
    if person.presence == Presence.DOWN:
        bring_back(fight, person, Place("", [person.spot], fight.ground.size))


def rally(fight: Fight, person: Person) -> None:
    """Someone who has broken, or given up, fights again."""
    person.broken = False
    fight.people_changed(person.camp)
    fight.aim_changed()
    if fight.logging:
        fight.tell(Rallied(person.name))
    if person.presence == Presence.SURRENDERED:
        bring_back(fight, person, Place("", [person.spot], fight.ground.size))


def put(fight: Fight, person: Person, place: Place) -> None:
    """No mine or overwatch is set off. Someone who has yet to come, or has left the field, is in action there."""
    if person.entered < 0:
        person.camp.awaited -= i64(person.presence == Presence.AWAITED)
        bring_in(fight, person, place)
    elif person.in_action():
        presence.lift(fight, person)
        stand(fight, person, place)
    elif person.presence == Presence.DOWN or person.presence == Presence.SURRENDERED:
        loads.release(fight, person)
        person.spot = place.spots[0]
        tell_place(fight, person, False)
    else:
        bring_back(fight, person, place)


def add(fight: Fight, person: Person) -> None:
    """Someone who is not in the scenario's own sides."""
    if person.role.number <= arrivals.size_of(fight, person.role.group):
        arrivals.draw_profile(fight, person)
        person.camp = fight.camps[person.side.camp]
        bring_in(fight, person, person.profile.start)


def bring_in(fight: Fight, person: Person, place: Place) -> None:
    """Their first turn is in the next round to begin."""
    arrivals.bring_in(fight, person, room_at(fight, place))
    knowledge.all_look_around(fight)


def bring_back(fight: Fight, person: Person, place: Place) -> None:
    loads.release(fight, person)
    if person.captive:
        person.side.strength += 1
    elif presence.is_loss(person.presence):
        person.side.lost -= 1
        person.side.lost_when_tested = min(person.side.lost_when_tested, person.side.lost)
    dropped = person.presence == Presence.DOWN or person.presence == Presence.SURRENDERED
    lost = dropped and not person.captive and person.arm is not person.fists and not take_back_weapon(fight, person)
    person.captive = False
    person.presence, person.left, person.broken = Presence.IN_ACTION, -1, False
    presence.count_in(person, 1)
    # Their side may have nobody else to lead it.
    fight.leader_lost = True
    stand(fight, person, place, True)
    if lost:
        rearm(fight, person, [arm for arm in person.arms if arm is not person.arm])


def take_back_weapon(fight: Fight, person: Person) -> bool:
    for index, item in enumerate(fight.items):
        if item.dropped_by == person.index:
            del fight.items[index]
            return True
    return False


def room_at(fight: Fight, place: Place) -> i64:
    spot = placing.room_in(fight, place, set())
    return placing.room_near(fight, place, set()) if spot == NOWHERE else spot


def stand(fight: Fight, person: Person, place: Place, returns: bool = False) -> None:
    person.crossing, person.came_from, person.overlooked = NOWHERE, NOWHERE, ()
    person.memory.lost_their_way()
    presence.stand_down(fight, person)
    presence.stand(fight, person, room_at(fight, place))
    tell_place(fight, person, returns)
    loads.tell_where(fight, person, False)
    knowledge.all_look_around(fight)


def tell_place(fight: Fight, person: Person, returns: bool) -> None:
    if fight.logging:
        fight.tell(Placed(person.name, fight.where(person), returns))


def take_out(fight: Fight, person: Person, how: i64) -> None:
    """Someone who has yet to come never does."""
    if person.presence == Presence.AWAITED:
        person.presence, fight.thinned = Presence.ABSENT, True
        person.camp.awaited -= 1
        return
    if fight.logging:
        fight.tell(TakenOut(person.name, fight.where(person), Presence.NAMES[how]))
    presence.take_out(fight, person, how)


def rearm(fight: Fight, person: Person, arms: list[Arm]) -> None:
    """They carry these and no others, with the first that is not a grenade in hand."""
    in_hand = [arm for arm in arms if not arm.weapon.grenade]
    person.arms = vec[Arm](arms)
    equipping.take_in_hand(fight, person, in_hand[0] if in_hand else person.fists)
    person.camp.memory.mixed = person.camp.memory.mixed or not arms
    if fight.logging:
        fight.tell(Rearmed(person.name, tuple([arm.weapon.name for arm in arms]), person.arm.weapon.name))


def give_armour(person: Person, ratings: list[int]) -> None:
    person.given_armour = vec[i64](ratings)


def swing_door(fight: Fight, door: i64, open: bool) -> None:
    if fight.logging:
        fight.tell(DoorSwung(fight.ground.survey.doors[door].name, open))
    equipping.swing_door(fight, door, open)


def interrupt(fight: Fight, person: Person) -> None:
    """They lose any overwatch, and the rest of the turn that they are taking or else the whole of their next."""
    presence.stand_down(fight, person)
    person.loses_turn = True
    if fight.stage == Stage.TURNS and fight.due() == person.index and fight.turn.begun:
        cut_turn_short(fight, person)


def cut_turn_short(fight: Fight, person: Person) -> None:
    person.loses_turn, person.interrupted_in = False, fight.round
    fight.turn.allowance = min(fight.turn.allowance, fight.turn.taken)
