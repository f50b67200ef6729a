"""Stepping over to bandage a friend, which goes much better than their doing it themselves."""

from mypy_extensions import i64

from skirmish.engine.rules import routing
from skirmish.engine.rules.sight import outlook, sees
from skirmish.engine.state.course import Heading
from skirmish.engine.state.fight import Fight
from skirmish.engine.state.person import Person
from skirmish.engine.tables.orders import Order
from skirmish.engine.tactics import courses, exposure, first_aid, forecast, prospects, sheltering, spacing, threats
from skirmish.engine.vocabulary import NOBODY, NOWHERE, Act, Fact


def goes_to_a_friend(fight: Fight, person: Person, order: Order) -> bool:
    """With actions that they have no other use for, to a spot that is as safe and has as good a shot."""
    memory, turn = person.memory, fight.turn
    is_free = turn.has_used(Fact.ATTACKED) or memory.is_kept_out(fight.round)
    has_time = turn.left() > 1 or (turn.taken == 0 and outlook(fight, person).nearest == NOWHERE)
    if not is_free or not has_time or memory.advanced_in != fight.round or person.untreated > 0:
        return False
    if order.party is not None or order.for_the_dying or courses.under_way(person, Heading.FIGHT) is not None:
        return False
    if not first_aid.is_free_to_treat(fight, person) or first_aid.patient_at_hand(fight, person) != NOBODY:
        return False
    if not has_a_patient_near(fight, person):
        return False
    threats.take_in(fight, person)
    prospects.list_means(fight, person, outlook(fight, person), prospects.NO_AIM)
    if not sheltering.go_to(fight, person, bedside(fight, person)) or fight.choice.act != Act.MOVE:
        return False
    memory.held_back_in = fight.round
    return fight.because("to bandage a friend")


def has_a_patient_near(fight: Fight, person: Person) -> bool:
    return is_beside_a_patient(fight, person, person.spot, routing.stride(fight, person) ** 2)


def is_beside_a_patient(fight: Fight, person: Person, spot: i64, gap2: i64) -> bool:
    """One who is staying where they are, with no enemy upon them."""
    for friend in fight.people:
        is_hurt = friend.camp is person.camp and friend.untreated > 0 and friend.can_fight()
        if (
            is_hurt
            and fight.ground.gap2(spot, friend.spot) <= gap2
            and sees(fight, fight.ground.lines(spot), friend.spot)
        ):
            is_still = friend.memory.set_off_in < fight.round - 1 or friend.memory.failed_aid > 0
            if is_still and not first_aid.is_pressed(fight, person, friend.spot):
                return True
    return False


def bedside(fight: Fight, person: Person) -> i64:
    """The nearest within a move, or NOWHERE."""
    paths, stride = fight.scratch.paths, routing.stride(fight, person)
    danger, harm = exposure.danger_at(fight, person.spot), prospects.harm_at(fight, person.spot)
    spacing.mark_guarded(fight, person)
    courses.begin(fight, person, person.spot)
    spot = paths.next()
    while spot != NOWHERE:
        if paths.walked[spot] <= stride and exposure.danger_at(fight, spot) <= danger + (danger >> 2):
            is_there = spot != person.spot and is_beside_a_patient(fight, person, spot, fight.ground.reach2)
            is_there = (
                is_there and not spacing.closes(fight, person.spot, spot) and exposure.weight_at_hand(fight, spot) == 0
            )
            if is_there and prospects.harm_at(fight, spot) >= harm and courses.can_stop_at(fight, person, spot):
                return spot if forecast.moves_to(fight, person, spot) == 1 else NOWHERE
            courses.spread(fight, person, spot)
        spot = paths.next()
    return NOWHERE
