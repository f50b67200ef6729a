"""Who is on the field: the muster, reinforcements, and bystanders who join in."""

from mypy_extensions import i64

from skirmish.engine.fight import Fight
from skirmish.engine.ground import Place
from skirmish.engine.person import Person
from skirmish.engine.rules import blasts, command, conditions, knowledge, presence, wounds
from skirmish.engine.setup import Group
from skirmish.engine.survey import NO_ROUTE
from skirmish.engine.words import NOTHING, NOWHERE, Effect, Location, Presence, Purpose
from skirmish.events import Counted, Drawn, Entered, Joined


def muster(fight: Fight) -> None:
    setup = fight.setup
    ambush = setup.ambush
    fight.waiting = ambush is not None and ambush.trigger is not None
    if fight.logging and setup.drawn:
        fight.tell(Drawn("", setup.drawn))
    for cloud in fight.clouds:
        blasts.tell_smoke(fight, cloud)
    for person in fight.people:
        if len(person.role.weights) > 1:
            person.draw(fight.dice.weighted(person.key, person.role.weights))
        person.camp.awaited += 1
        if person.profile.arrives is None:
            bring_in(fight, person)
    knowledge.all_look_around(fight)
    command.appoint_leaders(fight)
    fight.stirred = False


def arrive(fight: Fight) -> None:
    """As a round starts, bring in everyone whose condition now holds."""
    for side in fight.sides:
        when = side.banner.joins_when
        if when is not None and fight.camps[side.camp].neutral and conditions.holds_for_side(fight, side.index, when):
            join(fight, side.index)
    if not anyone_awaited(fight):
        return
    # All are asked before any comes, so that order in the file does not matter.
    coming = [person for person in fight.people if is_due(fight, person)]
    for person in coming:
        bring_in(fight, person)
    if coming:
        knowledge.all_look_around(fight)


def anyone_awaited(fight: Fight) -> bool:
    for index in range(len(fight.camps)):
        if fight.camps[index].awaited > 0:
            return True
    return False


def is_due(fight: Fight, person: Person) -> bool:
    arrives = person.profile.arrives
    return person.presence == Presence.AWAITED and (arrives is None or conditions.holds(fight, person, arrives))


def size_of(fight: Fight, group: Group) -> i64:
    """A group's count is thrown when the first of it comes in."""
    if fight.sizes[group.index] == NOTHING:
        if group.dice == 0:
            return group.plus
        faces = [int(fight.dice.die(group.key, Purpose.COUNT, nth, group.sides)) for nth in range(group.dice)]
        fight.sizes[group.index] = max(0, sum(faces) + group.plus)
        if fight.logging:
            fight.tell(Counted(group.name, tuple(faces), fight.sizes[group.index]))
    return fight.sizes[group.index]


def room_at(fight: Fight, place: Place) -> i64:
    """A free spot in the place, or else the nearest to it: on foot, or failing that in a straight line."""
    for spot in place.spots:
        if presence.is_free(fight, spot):
            return spot
    costs = fight.ground.routes_from(place.spots[0]).costs
    nearest: i64 = NOWHERE
    least: i64 = NO_ROUTE
    for spot in range(fight.ground.size):
        if i64(costs[spot]) < least and presence.is_free(fight, spot):
            nearest, least = spot, i64(costs[spot])
    return nearest_free(fight, place.spots[0]) if nearest == NOWHERE else nearest


def nearest_free(fight: Fight, full: i64) -> i64:
    nearest = full
    for spot in range(fight.ground.size):
        nearer = nearest == full or fight.ground.gap2(full, spot) < fight.ground.gap2(full, nearest)
        if nearer and presence.is_free(fight, spot):
            nearest = spot
    return nearest


def bring_in(fight: Fight, person: Person) -> None:
    profile = person.profile
    person.camp.awaited -= 1
    if person.role.number > size_of(fight, person.role.group):
        person.presence = Presence.ABSENT
        fight.thinned = True
        return
    person.presence = Presence.IN_ACTION
    person.entered = fight.round
    person.readiness = profile.readiness
    person.hidden = profile.hidden or fight.lies_in_wait(person)
    person.suppressed = profile.pinned
    person.take_arms(profile.arms, fight.setup.weapons)
    for location in profile.wounds:
        person.status = Effect.WIA
        wounds.bear(person, location)
    if profile.treated:
        person.untreated = 0
    person.side.strength += 1
    presence.count_in(person, 1)
    presence.stand(fight, person, room_at(fight, profile.start))
    fight.newcomers = True
    fight.stirred = True
    if fight.logging:
        tell_entry(fight, person)


def tell_entry(fight: Fight, person: Person) -> None:
    profile, team = person.profile, person.role.team
    if profile.drawn:
        fight.tell(Drawn(person.name, profile.drawn))
    fight.tell(
        Entered(
            who=person.name,
            side=person.side.banner.name,
            team="" if team == person.side.index else fight.setup.units[team].name,
            at=fight.where(person),
            readiness=profile.readiness,
            weapons=tuple([arm.weapon.name for arm in profile.arms]),
            orders=profile.written,
            hidden=person.hidden,
            wounds=tuple([Location.NAMES[location] for location in profile.wounds]),
            pinned=profile.pinned,
            reinforcement=profile.arrives is not None,
        )
    )


def join(fight: Fight, index: i64) -> None:
    side = fight.sides[index]
    host = fight.sides[side.banner.joins]
    side.camp = host.camp
    for member in fight.setup.units[index].members:
        presence.change_camp(fight, fight.people[member], fight.camps[host.camp])
    fight.stirred = True
    if fight.logging:
        fight.tell(Joined(side.banner.name, host.banner.name))
    knowledge.all_look_around(fight)
