"""Lines of fire as they stand now. Closed doors block them; smoke and darkness only hide what lies along them."""

from mypy_extensions import i64

from skirmish.engine.fight import SHUT, Fight
from skirmish.engine.ground import Ground, Lines
from skirmish.engine.kit import Cloud
from skirmish.engine.survey import NO_LINE


def has_line(fight: Fight, lines: Lines, there: i64) -> bool:
    return i64(lines.cover[there]) != NO_LINE and not (fight.obscured and door_blocks(fight, lines, there, SHUT))


def sees(fight: Fight, lines: Lines, there: i64) -> bool:
    return i64(lines.cover[there]) != NO_LINE and not (fight.obscured and is_obscured(fight, lines, there, SHUT))


def saw_as_round_began(fight: Fight, lines: Lines, there: i64) -> bool:
    return i64(lines.cover[there]) != NO_LINE and not (fight.obscured and is_obscured(fight, lines, there, fight.round))


def within_reach(fight: Fight, here: i64, there: i64) -> bool:
    ground = fight.ground
    return ground.gap2(here, there) <= ground.reach2 and has_line(fight, ground.lines(here), there)


def door_blocks(fight: Fight, lines: Lines, there: i64, as_of_round: i64) -> bool:
    if len(lines.doors) > 0:
        for door in lines.door_sets[i64(lines.doors[there])]:
            if fight.opened_in[door] >= as_of_round:
                return True
    return False


def is_obscured(fight: Fight, lines: Lines, there: i64, as_of_round: i64) -> bool:
    if door_blocks(fight, lines, there, as_of_round):
        return True
    gap2 = fight.ground.gap2(lines.origin, there)
    if gap2 <= fight.ground.reach2:
        return False
    if fight.setup.dark and gap2 > fight.rules.dark_sight2:
        return True
    for cloud in fight.clouds:
        # The ends go in a fixed order, so that rounding cannot make sight one-way.
        if crosses(fight.ground, min(lines.origin, there), max(lines.origin, there), cloud):
            return True
    return False


def crosses(ground: Ground, a: i64, b: i64, cloud: Cloud) -> bool:
    across, down = float(ground.x[b] - ground.x[a]), float(ground.y[b] - ground.y[a])
    to_x, to_y = float(ground.x[cloud.spot] - ground.x[a]), float(ground.y[cloud.spot] - ground.y[a])
    along = max(0.0, min(1.0, (to_x * across + to_y * down) / (across * across + down * down)))
    off_x, off_y = to_x - along * across, to_y - along * down
    return off_x * off_x + off_y * off_y <= float(cloud.radius * cloud.radius)
