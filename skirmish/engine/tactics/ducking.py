"""Getting out of sight: to bandage a wound, or from more guns than they can face."""

from typing import Final

from mypy_extensions import i64

from skirmish.engine.rules import melee, routing, targets
from skirmish.engine.rules.sight import outlook, sees
from skirmish.engine.scratch.outlook import CLOSE, Outlook
from skirmish.engine.state.course import Heading, Motive
from skirmish.engine.state.fight import Fight
from skirmish.engine.state.memory import FAIR_SHOT
from skirmish.engine.state.person import Person
from skirmish.engine.tables.orders import Order
from skirmish.engine.tactics import (
    courses,
    exposure,
    first_aid,
    forecast,
    prospects,
    refuges,
    sheltering,
    spacing,
    stakes,
    teamwork,
    threats,
    weapons,
)
from skirmish.engine.terrain.survey import NO_LINE
from skirmish.engine.vocabulary import BEST_2D6, NOWHERE, Fact

BANDAGING: Final = "to see to their wounds"
OUT_OF_THE_FIRE: Final = "to get out of the line of fire"
FROM_THE_OPEN: Final[i64] = 2
"""Moves that someone in the open, with no more than the longest of shots, will go to get out of sight."""


def before_first_aid(fight: Fight, person: Person, order: Order) -> bool:
    """Nobody who may take cover gives up their attack to bandage themselves under fire, with shelter at hand."""
    if order.party is not None or order.for_the_dying or not person.order_list.takes_cover:
        return False
    seen = outlook(fight, person)
    if not could_use_it(fight, person, seen) or (seen.cover >= prospects.DUG_IN and seen.gap2 > CLOSE * CLOSE):
        return False
    if weapons.moves_to_a_blow(fight, person) > 0:
        return False
    can_do_both = fight.turn.left() > 1 or fight.turn.has_used(Fact.ATTACKED)
    if can_do_both and targets.best_needs(fight, person) <= BEST_2D6 and not is_riddled(fight, person, seen):
        return False
    threats.take_in(fight, person)
    if duck(fight, person, seen):
        return True
    # After one try in the open, any cover will do.
    goes = person.memory.failed_aid > 0 and seen.cover == 0 and sheltering.keep_down(fight, person)
    return goes and lie_low(fight, person)


def is_outgunned(fight: Fight, person: Person, seen: Outlook) -> bool:
    """They face several guns with no friend to share the fire, and will take three hits for each that they give."""
    picture, danger = fight.scratch.picture, exposure.gunfire_at(fight, person.spot)
    if not picture.has_gun or seen.gap2 <= fight.ground.reach2 or fight.surprise_round or picture.impatience > 1:
        return False
    if (
        picture.enemies - picture.pinned < 2
        or danger <= teamwork.HEAVY_FIRE
        or first_aid.has_just_ducked(fight, person)
    ):
        return False
    forecast.allow_for_friends(fight, person)
    is_losing = danger > 3 * prospects.harm_at(fight, person.spot) and not weapons.could_pin(fight, person)
    return is_losing and 2 * picture.shared < danger


def when_outgunned(fight: Fight, person: Person) -> bool:
    """They get out of sight in this turn, and make the enemy come to them. A shot that is fair, or free, goes first."""
    worth_firing = BEST_2D6 if fight.turn.left() > 1 else FAIR_SHOT
    fires_first = not fight.turn.has_used(Fact.ATTACKED) and targets.best_needs(fight, person) <= worth_firing
    if fires_first or person.memory.closed_in == fight.round:
        return False
    return hide_within(fight, person, fight.turn.left())


def hide_within(fight: Fight, person: Person, moves: i64) -> bool:
    spot = nearest_safe_spot(fight, person, moves * routing.stride(fight, person))
    return sheltering.go_to(fight, person, spot, Motive.HIDING) and lie_low(fight, person)


def could_use_it(fight: Fight, person: Person, seen: Outlook) -> bool:
    """They are wounded and under fire, are free to go, have not just come up for a shot, and first aid may work."""
    if person.untreated == 0 or not person.is_set_upon(fight.round) or seen.nearest == NOWHERE:
        return False
    has_closed = person.memory.closed_in == fight.round and not fight.turn.has_used(Fact.ATTACKED)
    if has_closed or courses.came_for_a_shot(fight, person):
        return False
    is_free = fight.ground.square > 0 and fight.turn.has_used(Fact.ATTACKED) and not melee.is_engaged(fight, person)
    if seen.gap2 <= fight.ground.reach2 and not is_free:
        return False
    is_going = courses.under_way(person, Heading.DETOUR) is not None
    would_lose_a_burst = fight.turn.costs_a_shot(person.arm) and not is_going and weapons.could_pin(fight, person)
    if would_lose_a_burst or first_aid.has_just_ducked(fight, person):
        return False
    has_hope = not first_aid.gives_up(fight, person) or is_riddled(fight, person, seen)
    return has_hope and first_aid.could_succeed(fight, person)


def is_riddled(fight: Fight, person: Person, seen: Outlook) -> bool:
    """Twice wounded, in the open, and with an action left after their attack."""
    return person.untreated > 1 and seen.cover == 0 and fight.turn.has_used(Fact.ATTACKED)


def duck(fight: Fight, person: Person, seen: Outlook) -> bool:
    """A walk of more than this turn is only for getting off open ground, and is of two moves at most."""
    moves: i64 = 1
    if targets.best_needs(fight, person) >= BEST_2D6:
        is_in_the_open = seen.cover == 0 and seen.gap2 > CLOSE * CLOSE
        moves = max(fight.turn.left(), FROM_THE_OPEN) if is_in_the_open else fight.turn.left()
    return hide_within(fight, person, moves)


def lie_low(fight: Fight, person: Person) -> bool:
    """Always true. They are making a move out of sight, and will there begin on any wound afresh."""
    memory = person.memory
    memory.held_back_in, memory.ducked_in, memory.failed_aid = fight.round, fight.round, 0
    return fight.because(BANDAGING if person.untreated > 0 else OUT_OF_THE_FIRE)


def finishes(fight: Fight, person: Person) -> bool:
    """The way out of sight that they have begun."""
    course = courses.under_way(person, Heading.DETOUR)
    return course is not None and courses.follow(fight, person, course) and lie_low(fight, person)


def carries_on(fight: Fight, person: Person, seen: Outlook) -> bool:
    """Whoever has set out to hide does not turn back half-way, while the place is still safe."""
    course = courses.under_way(person, Heading.DETOUR)
    if course is None or course.motive != Motive.HIDING or fight.round > course.round + FROM_THE_OPEN + 1:
        return False
    if seen.gap2 <= CLOSE * CLOSE or exposure.danger_at(fight, course.end) > 0:
        return False
    return courses.can_stop_at(fight, person, course.end) and finishes(fight, person)


def nearest_safe_spot(fight: Fight, person: Person, farthest: i64) -> i64:
    """By a way that keeps clear of the enemy."""
    paths, berth = fight.scratch.paths, min(spacing.STAND_OFF, threats.nearest_threat(fight, person.spot))
    spacing.mark_guarded(fight, person)
    courses.begin(fight, person, person.spot)
    spot = paths.next()
    while spot != NOWHERE:
        is_near = paths.walked[spot] <= farthest and not spacing.is_guarded(fight, spot)
        if is_near and (spot == person.spot or fight.ground.square == 0 or is_quick(fight, person, spot)):
            gap = threats.nearest_threat(fight, spot)
            if gap >= berth and is_safe(fight, person, spot):
                break
            if 2 * gap >= berth:
                courses.spread(fight, person, spot)
        spot = paths.next()
    return NOWHERE if spot == person.spot else spot


def is_safe(fight: Fight, person: Person, spot: i64) -> bool:
    is_hidden = exposure.danger_at(fight, spot) == 0 and not sheltering.is_in_their_sights(fight, spot)
    if not is_hidden and not is_dug_in(fight, person, spot):
        return False
    if fight.ground.shelter[spot] == 0 and spacing.closes(fight, person.spot, spot):
        return False
    # Once they have attacked, even a moment's shelter costs them nothing.
    if not fight.turn.has_used(Fact.ATTACKED) and is_a_step_from_view(fight, spot):
        return False
    is_free = courses.can_stop_at(fight, person, spot) and not stakes.gives_up_ground(fight, person, spot)
    return is_free and refuges.is_a_safe_way(fight, person, spot)


def is_dug_in(fight: Fight, person: Person, spot: i64) -> bool:
    """For someone in the open, on a map of positions, a good one will do."""
    is_in_the_open = fight.ground.square == 0 and fight.ground.shelter[person.spot] == 0
    return is_in_the_open and prospects.DUG_IN <= exposure.cover_at(fight, spot) != NO_LINE


def is_quick(fight: Fight, person: Person, spot: i64) -> bool:
    """The last step there needs no climbing, or is through a window at their elbow."""
    paths = fight.scratch.paths
    return paths.hop_to(fight.ground, spot).moves <= i64(paths.before[spot] == person.spot)


def is_a_step_from_view(fight: Fight, spot: i64) -> bool:
    """An enemy close by would only lean round the corner."""
    picture, lines = fight.scratch.picture, fight.ground.lines(spot)
    for index in range(picture.size if fight.ground.square > 0 else i64(0)):
        threat = picture.threats[index]
        if threat.seen and threat.hits_back and fight.ground.gap(spot, threat.spot) <= prospects.AT_HAND:
            for hop in fight.ground.junction(threat.spot).hops:
                if hop.moves == 0 and sees(fight, lines, hop.to) and i64(lines.own_cover[hop.to]) == 0:
                    return True
    return False
