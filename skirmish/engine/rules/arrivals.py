"""Who is on the field: the muster, reinforcements, and bystanders who join in."""

from mypy_extensions import i64

from skirmish.engine.rules import (
    blasts,
    carrying,
    command,
    conditions,
    knowledge,
    placing,
    presence,
    sight,
    vehicles,
    wounds,
)
from skirmish.engine.state.fight import Fight
from skirmish.engine.state.person import Person
from skirmish.engine.tables.setup import Group
from skirmish.engine.vocabulary import NOTHING, Awareness, Effect, Harmed, Location, Out, Presence, Purpose
from skirmish.events import Counted, Drawn, Entered, Joined


def muster(fight: Fight) -> None:
    setup = fight.setup
    ambush = setup.ambush
    if fight.logging and setup.drawn:
        fight.tell(Drawn("", setup.drawn))
    for cloud in fight.clouds:
        blasts.tell_smoke(fight, cloud)
    for person in fight.people:
        if person.presence == Presence.AWAITED:
            draw_profile(fight, person)
            if person.past().out == Out.NOT or (person.past().out == Out.PRISONER and person.profile.captive):
                person.camp.awaited += 1
            else:
                person.presence = Presence.ABSENT
    coming = [each for each in fight.people if each.presence == Presence.AWAITED and each.profile.arrives is None]
    coming = counted_in(fight, coming)
    spots = placing.spots_for(fight, coming)
    if ambush is not None:
        fight.waiting = ambush.written_trigger or not (fight.format_1 or start_in_sight(fight, coming, spots))
    for index, person in enumerate(coming):
        bring_in(fight, person, spots[index])
        person.memory.began_at = person.spot
    knowledge.all_look_around(fight)
    command.appoint_leaders(fight)


def draw_profile(fight: Fight, person: Person) -> None:
    weights = person.role.weights
    if len(weights) > 1:
        past = person.past()
        person.draw(past.drew if past.draws == len(weights) else fight.dice.weighted(person.key, weights))


def arrive(fight: Fight) -> None:
    """As a round starts, bring in everyone whose condition now holds."""
    if len(fight.around.stands) > 0:
        vehicles.come_and_go(fight)
    for side in fight.sides:
        when = side.setup.joins_when
        if when is not None and fight.camps[side.camp].neutral and conditions.holds_for_side(fight, side.index, when):
            join(fight, side.index)
    if not anyone_awaited(fight):
        return
    # All are asked before any comes, so that order in the file does not matter.
    coming = [person for person in fight.people if is_due(fight, person)]
    if coming:
        coming = counted_in(fight, coming)
        for index, spot in enumerate(placing.spots_for(fight, coming)):
            bring_in(fight, coming[index], spot)
        knowledge.all_look_around(fight)


def start_in_sight(fight: Fight, people: list[Person], spots: list[int]) -> bool:
    """Whether any ambusher starts in sight of an enemy. In a chance meeting, whether anyone does."""
    ambushers = fight.setup.ambushers
    for index, person in enumerate(people):
        if (ambushers == NOTHING or person.side.index == ambushers) and not person.profile.captive:
            lines = fight.ground.lines(spots[index])
            for other, enemy in enumerate(people):
                if enemy.camp.opposes(person.camp) and sight.sees(fight, lines, spots[other]):
                    return True
    return False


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
        faces = fight.dice.throw_many(group.key, Purpose.COUNT, group.dice, group.sides)
        fight.sizes[group.index] = max(0, sum(faces) + group.plus)
        if fight.logging:
            fight.tell(Counted(group.name, tuple(faces), fight.sizes[group.index]))
    return fight.sizes[group.index]


def counted_in(fight: Fight, due: list[Person]) -> list[Person]:
    """Those whom their group's count reaches. The rest are not in this fight."""
    for person in due:
        person.camp.awaited -= 1
        if person.role.number > size_of(fight, person.role.group):
            person.presence = Presence.ABSENT
            fight.thinned = True
    return [person for person in due if person.presence != Presence.ABSENT]


def bring_in(fight: Fight, person: Person, spot: i64) -> None:
    profile = person.profile
    person.presence = Presence.SURRENDERED if profile.captive else Presence.IN_ACTION
    person.captive, person.carried = profile.captive, profile.carries
    person.awareness = Awareness.AWARE if profile.captive else profile.awareness
    person.entered = fight.round
    person.readiness = profile.readiness
    person.hidden = (profile.hidden or fight.lies_in_wait(person)) and not profile.captive
    person.suppressed = profile.pinned
    person.take_arms(profile.arms, fight.setup.weapons)
    past = person.past()
    if len(past.arms) > 0:
        carrying.count_rounds(person, past)
    for location in past.wounds:
        person.status = Effect.WIA
        person.harmed = Harmed.NOT if past.healed_in > 0 else Harmed.BLEEDING
        wounds.bear(person, location)
    if past.treated:
        person.untreated = 0
    if profile.captive:
        person.spot, fight.thinned = spot, True
    else:
        person.side.strength += 1
        presence.count_in(person, 1)
        presence.stand(fight, person, spot)
    person.camp.memory.mixed = person.camp.memory.mixed or len(profile.arms) == 0
    fight.newcomers = True
    if fight.logging:
        tell_entry(fight, person)


def tell_entry(fight: Fight, person: Person) -> None:
    profile, team = person.profile, person.role.team
    if profile.drawn:
        fight.tell(Drawn(person.name, profile.drawn))
    fight.tell(
        Entered(
            who=person.name,
            side=person.side.name,
            team="" if team == person.side.index else fight.setup.units[team].name,
            at=fight.where(person),
            readiness=profile.readiness,
            weapons=tuple([arm.weapon.name for arm in person.arms if arm.rounds > 0 or not arm.weapon.grenade]),
            orders=profile.written,
            hidden=person.hidden,
            wounds=tuple([Location.NAMES[location] for location in person.past().wounds]),
            pinned=profile.pinned,
            reinforcement=profile.arrives is not None or person.role.group.added,
            state="captive" if person.captive else Awareness.NAMES[person.awareness],
            carries=person.carried,
        )
    )


def join(fight: Fight, index: i64) -> None:
    side = fight.sides[index]
    host = fight.sides[side.setup.joins]
    side.camp = host.camp
    for member in fight.setup.units[index].members:
        presence.change_camp(fight, fight.people[member], fight.camps[host.camp])
    if fight.logging:
        fight.tell(Joined(side.name, host.name))
    knowledge.all_look_around(fight)
