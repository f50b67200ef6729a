"""Where a search goes next: toward the nearest ground that the side has not seen."""

from typing import Final

from librt.vecs import append, vec
from mypy_extensions import i64

from skirmish.engine.rules import routing
from skirmish.engine.rules.presence import is_free
from skirmish.engine.rules.sight import sees
from skirmish.engine.scratch.paths import DEAREST
from skirmish.engine.state.course import Course, Heading
from skirmish.engine.state.fight import Fight
from skirmish.engine.state.person import Person
from skirmish.engine.tactics import courses, rooms, stakes
from skirmish.engine.terrain.rows import Hop
from skirmish.engine.vocabulary import NOBODY, NOWHERE

SWEEPS: Final[i64] = 4
"""A search gives up after going over all that it can reach so many times."""
CLOSER_LOOK: Final[i64] = 1000
"""Where people may be hiding, a second sweep comes within this many centimetres, and later ones to arm's length."""
FRESH_TRACE: Final[i64] = 8
"""Rounds for which a search keeps near to where an enemy slipped out of sight."""
ROOMS_FIRST: Final[i64] = 2500
"""How much farther they will go to look into a room than round a corner outside."""
TAKEN: Final[i64] = 1200
"""Ground within this many centimetres of another party's aim counts as twice that much farther off."""


def next_leg(fight: Fight, guide: Person, stops_at_doors: bool) -> Course | None:
    """One move. It takes in as many nooks as it can, turning away from each as soon as it has been seen into."""
    hops, here, left = vec[Hop](), guide.spot, routing.stride(fight, guide)
    last = guide.memory.course
    aim = NOWHERE if last is None else last.aim
    look_from(fight, guide, here)
    going = True
    while going:
        aim = next_aim(fight, guide, here, aim)
        if aim == NOWHERE and len(hops) == 0 and guide.memory.sweeps + 1 < SWEEPS:
            guide.memory.sweeps, guide.memory.sweep_began = (
                guide.memory.sweeps + 1,
                max(fight.round, guide.memory.sweep_began) + 1,
            )
            look_from(fight, guide, here)
            continue
        if aim == NOWHERE:
            break
        for hop in fight.scratch.paths.hops_to(fight.ground, aim):
            stops = stops_at_doors and courses.is_shut(fight, hop) and is_free(fight, here)
            if len(hops) > 0 and (hop.length > left or hop.moves > 0 or stops or hop.to == guide.spot):
                going = False
                break
            hops, here, left = append(hops, hop), hop.to, left - hop.length
            # What is behind a shut door may stop them, and the rest of the move would then count as searched.
            going = hop.moves == 0 and not courses.is_shut(fight, hop)
            if not going or is_seen_from(fight, guide, aim, here):
                break
        look_from(fight, guide, here)
    if len(hops) == 0:
        return None
    leg = Course(Heading.SEARCH, guide.spot, hops, fight.round, len(guide.camp.minefields))
    leg.aim = aim
    return leg


def range2(fight: Fight, guide: Person) -> i64:
    if guide.memory.sweeps == 0 or not fight.setup.hiding:
        return DEAREST * DEAREST
    return max(fight.ground.reach2, CLOSER_LOOK * CLOSER_LOOK if guide.memory.sweeps == 1 else i64(0))


def is_seen_from(fight: Fight, guide: Person, aim: i64, here: i64) -> bool:
    return fight.ground.gap2(aim, here) <= range2(fight, guide) and sees(fight, fight.ground.lines(aim), here)


def look_from(fight: Fight, guide: Person, here: i64) -> None:
    ground, looked = fight.ground, guide.camp.memory.looked
    lines, farthest2, now = ground.lines(here), range2(fight, guide), max(fight.round, guide.memory.sweep_began)
    guide.camp.memory.searched = True
    looked[here] = max(looked[here], now)
    for end in ground.ends_of(lines):
        spot = i64(end)
        if looked[spot] < now and ground.gap2_from(lines, spot) <= farthest2 and sees(fight, lines, spot):
            looked[spot] = now


def next_aim(fight: Fight, guide: Person, here: i64, old_aim: i64) -> i64:
    paths, looked = fight.scratch.paths, guide.camp.memory.looked
    trace = trace_near(fight, guide)
    taken = other_aims(fight, guide) if trace == NOWHERE else vec[i64]()
    rooms_first = trace == NOWHERE or not rooms.is_outdoors(fight.ground, trace)
    chosen, least = NOWHERE, DEAREST
    courses.begin(fight, guide, here)
    spot = paths.next()
    while spot != NOWHERE and paths.cost[spot] < least:
        if looked[spot] < guide.memory.sweep_began:
            score = paths.cost[spot] + (i64(0) if trace == NOWHERE else 2 * fight.ground.gap(trace, spot))
            score += ROOMS_FIRST if rooms_first and rooms.is_outdoors(fight.ground, spot) else i64(0)
            for aim in taken:
                score += 2 * TAKEN if spot != old_aim and fight.ground.gap2(aim, spot) <= TAKEN * TAKEN else i64(0)
            if score < least:
                chosen, least = spot, score
        courses.spread(fight, guide, spot)
        spot = paths.next()
    return chosen


def trace_near(fight: Fight, guide: Person) -> i64:
    """The nearest spot from which an enemy has lately slipped away, where one was last met, or where they are bound."""
    camp, ground = guide.camp, fight.ground
    nearest: i64 = NOWHERE
    if fight.round < camp.memory.contact_in + FRESH_TRACE:
        for spot in camp.memory.gone:
            if spot != NOWHERE and (
                nearest == NOWHERE or ground.gap2(guide.spot, spot) < ground.gap2(guide.spot, nearest)
            ):
                nearest = spot
        nearest = camp.memory.contact_at if nearest == NOWHERE else nearest
    return stakes.place_to_deny(fight, guide) if nearest == NOWHERE else nearest


def other_aims(fight: Fight, guide: Person) -> vec[i64]:
    aims = vec[i64]()
    for friend in fight.people:
        leg = friend.memory.course
        if leg is None or leg.aim == NOWHERE or friend.camp is not guide.camp or friend is guide:
            continue
        if friend.memory.guide == NOBODY and friend.can_fight() and leg.round >= fight.round - 1:
            aims = append(aims, leg.aim)
    return aims
