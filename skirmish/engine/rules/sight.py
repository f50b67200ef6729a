"""Lines of fire as they stand now. Closed doors block them; smoke and darkness only hide what lies along them."""

from librt.vecs import vec
from mypy_extensions import i64

from skirmish.engine.scratch.outlook import CLOSE, UNSEEN, Outlook, Sighted
from skirmish.engine.state.camp import Camp
from skirmish.engine.state.fight import SHUT, Fight
from skirmish.engine.state.person import Person
from skirmish.engine.tables.kit import Cloud
from skirmish.engine.terrain.ground import Ground
from skirmish.engine.terrain.rows import Lines
from skirmish.engine.terrain.survey import NO_LINE
from skirmish.engine.vocabulary import NOTHING, NOWHERE, Fact


def has_line(fight: Fight, lines: Lines, there: i64) -> bool:
    return i64(lines.cover[there]) != NO_LINE and not (fight.obscured and door_blocks(fight, lines, there, SHUT))


def sees(fight: Fight, lines: Lines, there: i64) -> bool:
    return i64(lines.cover[there]) != NO_LINE and not (fight.obscured and is_obscured(fight, lines, there, SHUT))


def saw_as_round_began(fight: Fight, lines: Lines, there: i64) -> bool:
    return i64(lines.cover[there]) != NO_LINE and not (fight.obscured and is_obscured(fight, lines, there, fight.round))


def within_reach(fight: Fight, here: i64, there: i64) -> bool:
    ground = fight.ground
    return ground.gap2(here, there) <= ground.reach2 and has_line(fight, ground.lines(here), there)


def outlook(fight: Fight, person: Person) -> Outlook:
    own, shared = person.kept, person.camp.kept
    if not own.outlook.is_current(person.spot, shared.sight_version):
        own.outlook = shared.outlook_for(person.spot)
        if not own.outlook.is_current(person.spot, shared.sight_version):
            look_out(fight, person.camp, person.spot, own.outlook)
    return own.outlook


def look_out(fight: Fight, own: Camp, here: i64, seen: Outlook) -> None:
    seen.spot, seen.sight_version, seen.size, seen.weighed = here, own.kept.sight_version, 0, NOTHING
    seen.alike = not fight.rules.graded
    lines = fight.ground.lines(here)
    nearest, least, cover, closest = NOWHERE, UNSEEN, i64(0), UNSEEN
    for foe in own.foes:
        camp = fight.camps[foe]
        seen.alike = seen.alike and camp.hidden == 0 and camp.unaware == 0
        for slot in range(camp.occupied.size):
            there = camp.occupied.spots[slot]
            gap2 = fight.ground.gap2_from(lines, there)
            closest = min(closest, gap2)
            if not sees(fight, lines, there):
                continue
            sighted = seen.add()
            sighted.spot, sighted.camp, sighted.cover = there, foe, cover_against(fight, lines, there, gap2)
            sighted.count, sighted.gap2 = camp.occupied.count[there], gap2
            if camp.hidden > 0 and not shows_anyone(fight, camp, there):
                sighted.gap2 = UNSEEN
            elif gap2 < least or (gap2 == least and i64(lines.own_cover[there]) < cover):
                nearest, least, cover = there, gap2, i64(lines.own_cover[there])
    seen.nearest, seen.gap2, seen.cover = nearest, least, cover_left(fight, here, cover)
    seen.facts = 0 if nearest == NOWHERE else Fact.IN_SIGHT
    seen.facts += (
        Fact.IN_COVER if cover_left(fight, here, fight.ground.shelter[here] if nearest == NOWHERE else cover) > 0 else 0
    )
    seen.facts += Fact.ENEMY_CLOSE if closest <= max(CLOSE * CLOSE, fight.ground.reach2) else 0


def people_in(fight: Fight, sighted: Sighted) -> vec[i64]:
    return fight.camps[sighted.camp].people_at(sighted.spot)


def shows_anyone(fight: Fight, camp: Camp, spot: i64) -> bool:
    """Whether any of a camp's people on a spot is not hidden."""
    if camp.hidden == 0:
        return camp.holds(spot)
    for each in camp.people_at(spot):
        if not fight.people[each].hidden:
            return True
    return False


def door_blocks(fight: Fight, lines: Lines, there: i64, as_of_round: i64) -> bool:
    if len(lines.doors) > 0:
        for door in lines.door_sets[i64(lines.doors[there])]:
            if fight.opened_in[door] >= as_of_round:
                return True
    return False


def is_obscured(fight: Fight, lines: Lines, there: i64, as_of_round: i64) -> bool:
    if door_blocks(fight, lines, there, as_of_round):
        return True
    gap2 = fight.ground.gap2_from(lines, there)
    if gap2 <= fight.ground.reach2:
        return False
    if (fight.setup.dark or fight.setup.patchy) and is_too_dark(fight, lines.origin, there, gap2):
        return True
    for cloud in fight.clouds:
        # The ends go in a fixed order, so that rounding cannot make sight one-way.
        if crosses(fight.ground, min(lines.origin, there), max(lines.origin, there), cloud):
            return True
    return False


def light_at(fight: Fight, spot: i64) -> i64:
    own = fight.around.light[spot] if fight.setup.patchy else NOTHING
    return fight.setup.scenery.light if own == NOTHING else own


def is_too_dark(fight: Fight, here: i64, there: i64, gap2: i64) -> bool:
    """Sight is mutual, so it goes by the better lit of the two."""
    return gap2 > max(fight.rules.sight2[light_at(fight, here)], fight.rules.sight2[light_at(fight, there)])


def cover_against(fight: Fight, lines: Lines, spot: i64, gap2: i64) -> i64:
    """Of a target at `spot`, against a shot from where the lines start."""
    return i64(0) if stands_over(fight, gap2) else cover_left(fight, spot, i64(lines.cover[spot]))


def stands_over(fight: Fight, gap2: i64) -> bool:
    """Nobody shares a square, so arm's length counts as the same spot."""
    return gap2 <= fight.ground.reach2 and fight.ground.square > 0 and not fight.format_1


def cover_left(fight: Fight, spot: i64, cover: i64) -> i64:
    """Where a vehicle is not, there is none."""
    return i64(0) if fight.around.is_vacant(spot) else cover


def crosses(ground: Ground, a: i64, b: i64, cloud: Cloud) -> bool:
    across, down = float(ground.x[b] - ground.x[a]), float(ground.y[b] - ground.y[a])
    to_x, to_y = float(ground.x[cloud.spot] - ground.x[a]), float(ground.y[cloud.spot] - ground.y[a])
    along = max(0.0, min(1.0, (to_x * across + to_y * down) / (across * across + down * down)))
    off_x, off_y = to_x - along * across, to_y - along * down
    return off_x * off_x + off_y * off_y <= float(cloud.radius * cloud.radius)
