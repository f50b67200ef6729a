"""What one move of the enemy's would do to a square: to its cover, and to its shot.

Elsewhere they are taken to stay where they are. That is near enough, but for shelter under their noses and for
narrow lines of fire.
"""

from typing import Final

from mypy_extensions import i64

from skirmish.engine.state.fight import Fight
from skirmish.engine.tactics import exposure, threats

NEARBY: Final[i64] = 1300
"""Centimetres of walking from which one move gives a gunman a clear shot."""
ROUNDS: Final[i64] = 3
"""For which that counts against a spot."""


def fire_after_a_move(fight: Fight, spot: i64) -> i64:
    """What gunmen nearby would add to the danger there by stepping round, in thousandths of a hit."""
    picture, fire = fight.scratch.picture, i64(0)
    for index in range(picture.size if fight.ground.square > 0 else i64(0)):
        threat = picture.threats[index]
        is_free = threat.weapon.fires and threat.hits_back and not threat.is_tied_up
        if not is_free or fight.ground.gap(spot, threat.spot) > NEARBY:
            continue
        more = exposure.chance(fight, threat.weapon, threat.edge) - exposure.chance_from(fight, threat, spot)
        if more > 0 and i64(fight.ground.routes_from(threat.spot).costs[spot]) <= NEARBY:
            # With one action, it would cost them a shot.
            fire += more * threat.weight * (2 if threat.is_quick else 1)
    return fire // (4 * threats.FIT)


def is_fleeting(fight: Fight, spot: i64) -> bool:
    """Each enemy who could be shot at from there would be out of sight after most steps that they might take."""
    picture = fight.scratch.picture
    for index in range(picture.size):
        threat = picture.threats[index]
        if exposure.is_open_to(fight, threat.lines, spot):
            kept: i64 = 0
            for hop in fight.ground.junction(threat.spot).hops:
                kept += 1 if exposure.is_open_to(fight, fight.ground.lines(hop.to), spot) else -1
            if kept > 0:
                return False
    return True
