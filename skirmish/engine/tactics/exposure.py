"""The fire that someone would draw at any spot, and their cover from it. `threats.take_in` must have been called.

Chances are in thousandths, and are those of an ordinary fighter, until an enemy has shown themselves to be better.
"""

from typing import Final

from mypy_extensions import i64

from skirmish.engine.rules.attacks import range_dm
from skirmish.engine.rules.sight import is_obscured, light_at, sees
from skirmish.engine.scratch.picture import Threat
from skirmish.engine.state.fight import SHUT, Fight
from skirmish.engine.tables.kit import Weapon
from skirmish.engine.tactics.threats import FIT, POINT_BLANK
from skirmish.engine.terrain.rows import Lines
from skirmish.engine.terrain.survey import NO_DOOR, NO_LINE

ARMS_LENGTH: Final[i64] = 250
TOO_CLOSE: Final[i64] = 150
"""What someone with a gun adds to the danger for an enemy at arm's length, or half of it if they have one too."""
WORTH_OF_A_MOVE: Final[i64] = 140
"""The time that a move takes is worth this many thousandths of a hit."""


def rush(fight: Fight) -> i64:
    """Centimetres from which one move brings a hand weapon to arm's length."""
    return fight.rules.move + ARMS_LENGTH


def ordinary_dm(fight: Fight, weapon: Weapon) -> i64:
    return 1 + weapon.dm + (fight.setup.dark_dm if weapon.fires else i64(0))


def chance(fight: Fight, weapon: Weapon, dm: i64) -> i64:
    dm += ordinary_dm(fight, weapon)
    return fight.scratch.picture.chances[max(i64(0), min(i64(15), fight.rules.attack_needs - dm))]


def is_open_to(fight: Fight, lines: Lines, spot: i64) -> bool:
    """Whether someone at a spot would be in sight, once they had opened any door that they stood at."""
    if i64(lines.cover[spot]) == NO_LINE:
        return False
    if not fight.obscured:
        return True
    if len(lines.doors) > 0:
        for door in lines.door_sets[i64(lines.doors[spot])]:
            if fight.opened_in[door] == SHUT and not stands_at(fight, spot, door):
                return False
    return not is_obscured(fight, lines, spot, SHUT + 1)


def stands_at(fight: Fight, spot: i64, door: i64) -> bool:
    if fight.ground.at_a_door[spot] and door not in fight.around.locked:
        for hop in fight.ground.junction(spot).hops:
            if hop.door == door:
                return True
    return False


def door_between(fight: Fight, spot: i64) -> i64:
    """A shut door at a spot, with a known enemy to be seen through it."""
    picture = fight.scratch.picture
    for index in range(picture.size):
        lines = picture.threats[index].lines
        if len(lines.doors) > 0 and is_open_to(fight, lines, spot):
            for door in lines.door_sets[i64(lines.doors[spot])]:
                if fight.opened_in[door] == SHUT:
                    return door
    return NO_DOOR


def danger_at(fight: Fight, spot: i64) -> i64:
    """The hits in a round, if every enemy who could attacked someone there."""
    picture = fight.scratch.picture
    if picture.all_weighed:
        return picture.dangers[spot] // FIT
    if picture.weighed_in[spot] != picture.number:
        picture.weighed_in[spot], picture.danger[spot] = picture.number, add_up_danger(fight, spot, False) // FIT
    return picture.danger[spot]


def add_up_danger(fight: Fight, spot: i64, guns_only: bool) -> i64:
    picture, danger = fight.scratch.picture, i64(0)
    for index in range(picture.size):
        threat = picture.threats[index]
        if (threat.weapon.fires or not guns_only) and is_open_to(fight, threat.lines, spot):
            gap2 = fight.ground.gap2_from(threat.lines, spot)
            danger += threat.weight * danger_from(fight, threat, gap2, i64(threat.lines.cover[spot]))
    return in_its_light(fight, spot, danger) if fight.setup.patchy else danger


def in_its_light(fight: Fight, spot: i64, danger: i64) -> i64:
    """Near enough, each point of a DM makes a hit half as likely again."""
    dm = fight.rules.light_dm[light_at(fight, spot)] - fight.setup.dark_dm
    return danger * (2 + dm) // 2 if dm >= 0 else danger * 2 // (2 - dm)


def gunfire_at(fight: Fight, spot: i64) -> i64:
    """The part of the danger that is not from hand weapons."""
    return add_up_danger(fight, spot, True) // FIT


def chance_from(fight: Fight, threat: Threat, spot: i64) -> i64:
    if not is_open_to(fight, threat.lines, spot):
        return 0
    return danger_from(fight, threat, fight.ground.gap2_from(threat.lines, spot), i64(threat.lines.cover[spot]))


def danger_from(fight: Fight, threat: Threat, gap2: i64, cover: i64) -> i64:
    weapon = threat.weapon
    if gap2 <= fight.ground.reach2:
        picture = fight.scratch.picture
        minds = picture.has_gun and not (picture.committed and weapon.fires)
        cramped = i64(0) if not minds else TOO_CLOSE >> 1 if weapon.fires else TOO_CLOSE
        return chance(fight, weapon, range_dm(fight, weapon, 0) + threat.edge) + cramped
    if not weapon.fires:
        is_in_reach = gap2 <= rush(fight) * rush(fight)
        return chance(fight, weapon, threat.edge) >> (3 if threat.is_tied_up else 1) if is_in_reach else i64(0)
    if gap2 > weapon.longest2:
        return 0
    shot = chance(fight, weapon, range_dm(fight, weapon, gap2) - cover + threat.edge)
    return shot // 3 if threat.is_tied_up else shot


def cover_at(fight: Fight, spot: i64) -> i64:
    """Against the nearest known enemy who can see a spot, or NO_LINE if none can."""
    picture = fight.scratch.picture
    cover: i64 = NO_LINE
    least: i64 = 0
    for index in range(picture.size):
        lines = picture.threats[index].lines
        if sees(fight, lines, spot):
            gap2 = fight.ground.gap2_from(lines, spot)
            if cover == NO_LINE or gap2 < least or (gap2 == least and i64(lines.cover[spot]) < cover):
                cover, least = i64(lines.cover[spot]), gap2
    return cover


def is_exposed_to_most(fight: Fight, spot: i64) -> bool:
    """Of the fire that can reach a spot, most meets no cover, whatever there is against the nearest enemy."""
    picture, exposed = fight.scratch.picture, i64(0)
    for index in range(picture.size):
        threat = picture.threats[index]
        if threat.weapon.fires and sees(fight, threat.lines, spot):
            exposed += threat.weight if i64(threat.lines.cover[spot]) == 0 else -threat.weight
    return exposed > 0


def weight_at_hand(fight: Fight, spot: i64) -> i64:
    """Of the enemy who are at point-blank range, with no wall between."""
    picture, weight = fight.scratch.picture, i64(0)
    for index in range(picture.size):
        threat = picture.threats[index]
        is_near = fight.ground.gap(spot, threat.spot) <= POINT_BLANK
        weight += threat.weight if is_near and is_open_to(fight, threat.lines, spot) else i64(0)
    return weight
