"""People who know nothing until they see or hear something, and the alarm that they then raise. All house rules."""

from typing import Final

from mypy_extensions import i64

from skirmish.engine.dice import mix, wrap
from skirmish.engine.rules import knowledge, noise, watching
from skirmish.engine.rules.loads import is_carried_off
from skirmish.engine.rules.sight import cover_left, light_at, outlook, sees
from skirmish.engine.rules.throws import throw_task
from skirmish.engine.state.camp import Camp
from skirmish.engine.state.fight import Fight
from skirmish.engine.state.person import Person
from skirmish.engine.tables.kit import Noise
from skirmish.engine.vocabulary import NOBODY, NOTHING, NOWHERE, Awareness, Light, Presence, Purpose, Skill
from skirmish.events import Glanced, RaisedAlarm, Roused

PLAIN: Final[i64] = -1_000_000
"""What a look needs when it cannot fail."""


def keep_watch(fight: Fight) -> None:
    """After anything has happened: who has been attacked, who has heard it, and who sees something."""
    for person in fight.people:
        if person.in_action() and person.set_upon_in == fight.round:
            rouse(fight, person, "attacked", "")
    noises, fight.around.noises = fight.around.noises, []
    for each in noises:
        sound(fight, each)
    for person in fight.people:
        if person.in_action() and person.awareness == Awareness.UNAWARE:
            look_about(fight, person)
    for camp in fight.camps:
        if 0 < camp.unaware == camp.standing and camp.reported.size > 0:
            forget(fight, camp)


def rouse(fight: Fight, person: Person, cause: str, by: str) -> None:
    person.vigil.alarmed = True
    if person.is_aware():
        return
    asleep = person.awareness == Awareness.ASLEEP
    if asleep:
        person.vigil.up_after = fight.round + fight.rules.waking
        # Their side may have nobody else to lead it.
        fight.leader_lost = True
    person.awareness = Awareness.AWARE
    person.camp.unaware -= 1
    person.memory.lost_their_way()
    fight.stress = True
    fight.sight_changed()
    if fight.logging:
        fight.tell(Roused(person.name, cause, by, asleep))
    knowledge.look_around(fight, person, True)


def sound(fight: Fight, heard: Noise) -> None:
    for person in fight.people:
        if person.in_action() and person.index != heard.maker and noise.hears(fight, person, heard.spot, heard.carries):
            rouse(fight, person, "heard", heard.what)
            if heard.maker != NOBODY:
                learn_of(fight, person.camp, fight.people[heard.maker], heard.spot)


def learn_of(fight: Fight, camp: Camp, enemy: Person, spot: i64) -> None:
    if enemy.in_action() and not enemy.hidden and enemy.camp is not camp and enemy.spot == spot:
        camp.note(enemy.index, spot)
        fight.aim_changed()


def forget(fight: Fight, camp: Camp) -> None:
    """What was known only to those who have been silenced."""
    for enemy in fight.people:
        camp.note(enemy.index, NOWHERE)
    fight.aim_changed()


def look_about(fight: Fight, guard: Person) -> None:
    """A throw at whatever is easiest to see, when anything has moved: one a round, unless the chance is better."""
    easiest: Person | None = None
    least, sights, vigil = i64(0), mix(guard.spot + 1), guard.vigil
    for figure in fight.people:
        if is_in_view(fight, guard, figure):
            needs = look_needs(fight, guard, figure)
            sights = wrap(sights + mix(figure.key ^ figure.spot ^ (needs << 32)))
            if easiest is None or needs < least or (needs == least and figure.key < easiest.key):
                easiest, least = figure, needs
    if easiest is None or sights == vigil.looked_at or (vigil.looked_in == fight.round and least >= vigil.look_needed):
        return
    vigil.looked_at, vigil.looked_in, vigil.look_needed = sights, fight.round, least
    if least != PLAIN and not notices(fight, guard, easiest):
        return
    if easiest.in_action():
        knowledge.reveal(fight, easiest, "spotted", guard.index)
    rouse(fight, guard, "saw" if easiest.in_action() else "found", easiest.name)


def is_in_view(fight: Fight, guard: Person, figure: Person) -> bool:
    """An enemy, or a fallen friend. Here sight goes by the light that they are in, and so may be one way."""
    if figure.in_action():
        if not figure.camp.opposes(guard.camp):
            return False
    elif figure.presence != Presence.DOWN or figure.camp is not guard.camp or is_carried_off(fight, figure):
        return False
    near_enough = fight.ground.gap2(guard.spot, figure.spot) <= sight2_into(fight, figure.spot)
    return near_enough and sees(fight, fight.ground.lines(guard.spot), figure.spot)


def sight2_into(fight: Fight, spot: i64) -> i64:
    return max(fight.rules.sight2[light_at(fight, spot)], fight.ground.reach2)


def is_plain_to_see(fight: Fight, figure: Person, spot: i64) -> bool:
    """In full light, with nothing to hide behind, and no skill at it."""
    ground = fight.ground
    creeps = figure.in_action() and (figure.hidden or figure.profile.skills[Skill.STEALTH] > 0)
    screened = ground.concealment[spot] > 0 or cover_left(fight, spot, ground.shelter[spot]) > 0
    return not creeps and not screened and light_at(fight, spot) == Light.DAY


def look_needs(fight: Fight, guard: Person, figure: Person) -> i64:
    """On the dice."""
    at_hand = fight.ground.gap2(guard.spot, figure.spot) <= fight.ground.reach2
    stumbles = at_hand and (not figure.in_action() or (fight.due() == guard.index and fight.turn.moved))
    if stumbles or is_plain_to_see(fight, figure, figure.spot):
        return PLAIN
    return watching.spotting_needs(fight, guard, figure) - watching.begin_spotting(fight, guard, True).dm


def notices(fight: Fight, guard: Person, figure: Person) -> bool:
    needs = watching.spotting_needs(fight, guard, figure)
    task = watching.begin_spotting(fight, guard, True)
    noticed = throw_task(fight, guard, Purpose.WATCH, guard.next_throw(), needs) >= needs
    if fight.logging:
        fight.tell(Glanced(guard.name, figure.name, task.record(needs), noticed))
    return noticed


def raise_alarm(fight: Fight, person: Person) -> None:
    """As their turn begins, and at no cost: if nobody has yet, or if it would rouse a friend."""
    if not fight.setup.has_guards[person.side.index] or not person.is_aware():
        return
    first = fight.around.alarm_at == NOTHING
    if first and not person.vigil.alarmed and outlook(fight, person).nearest == NOWHERE:
        return
    if first or would_rouse(fight, person):
        if first:
            fight.around.alarm_at = fight.clock()
        if fight.logging:
            fight.tell(RaisedAlarm(person.name, fight.where(person), first))
        sound(fight, Noise("the alarm", person.spot, fight.rules.shout, person.index))


def would_rouse(fight: Fight, person: Person) -> bool:
    if person.camp.unaware > 0:
        for friend in fight.people:
            is_unaware = friend.camp is person.camp and friend.in_action() and not friend.is_aware()
            if is_unaware and noise.hears(fight, friend, person.spot, fight.rules.shout):
                return True
    return False


def meet_surprise(fight: Fight) -> None:
    """Once surprise has been thrown, those who are awake know of any enemy whom they can see."""
    for guard in fight.people:
        if guard.in_action() and guard.awareness == Awareness.UNAWARE:
            for enemy in fight.people:
                if enemy.in_action() and not enemy.hidden and is_in_view(fight, guard, enemy):
                    rouse(fight, guard, "saw", enemy.name)
