"""Whether a spot that looks safer really is. Each is one that the search has reached."""

from mypy_extensions import i64

from skirmish.engine.rules import routing
from skirmish.engine.rules.sight import sees
from skirmish.engine.state.fight import Fight
from skirmish.engine.state.person import Person
from skirmish.engine.tactics import courses, detours, exposure, prospects, spacing, threats, worth
from skirmish.engine.vocabulary import Fact


def is_a_safe_way(fight: Fight, person: Person, spot: i64) -> bool:
    """It leads neither toward an enemy nor, for long, through worse fire."""
    picture, paths, danger = fight.scratch.picture, fight.scratch.paths, exposure.danger_at(fight, person.spot)
    if paths.walked[spot] > routing.stride(fight, person) and detours.worst_on_the_way(fight, spot) > 2 * danger > 0:
        return False
    is_a_dash = picture.moving == 0 and not detours.outlasts_the_turn(fight, person, spot)
    widest = spacing.STAND_OFF + spacing.FEW_STEPS if is_a_dash else prospects.CLOSE_QUARTERS
    for index in range(picture.size):
        threat = picture.threats[index]
        berth, step = min(widest, 2 * fight.ground.gap(person.spot, threat.spot) // 3), spot
        while step != paths.start and threat.hits_back:
            if fight.ground.gap(step, threat.spot) < berth and (step == spot or sees(fight, threat.lines, step)):
                return False
            step = paths.before[step]
    return True


def is_no_refuge(fight: Fight, person: Person, spot: i64) -> bool:
    """It has no better a shot, and is less safe than it looks."""
    picture = fight.scratch.picture
    if not picture.has_gun or picture.harms[spot] > picture.harms[person.spot]:
        return False
    is_toward_them = spacing.is_into_their_arms(fight, person, spot) or not is_a_safe_way(fight, person, spot)
    return (
        (is_toward_them and not evens_it_up(fight, person, spot))
        or is_a_retreat(fight, person, spot)
        or opens_a_door(fight, spot)
        or is_dodging_again(fight, person, spot)
        or wastes_a_shot(fight, person, spot)
    )


def evens_it_up(fight: Fight, person: Person, spot: i64) -> bool:
    """From the open to cover, against one gunman who has cover. That is worth having, however near to them."""
    picture = fight.scratch.picture
    if picture.enemies > 1 or not picture.faces_guns or picture.size > 1:
        return False
    has_cover = i64(picture.threats[0].lines.own_cover[person.spot]) > 0
    return has_cover and exposure.cover_at(fight, person.spot) == 0 and exposure.cover_at(fight, spot) > 0


def is_a_retreat(fight: Fight, person: Person, spot: i64) -> bool:
    """Unhurt, and well behind friends who stay to fight."""
    if fight.ground.square == 0 or person.untreated > 0 or person.camp.standing == 1:
        return False
    back = threats.nearest_threat(fight, spot) - threats.nearest_threat(fight, person.spot)
    return 2 * back > 3 * fight.rules.move and spacing.nearest_friend(fight, person, spot) > fight.rules.move


def opens_a_door(fight: Fight, spot: i64) -> bool:
    """On the way there. Nobody can tell that it is any safer on the other side."""
    paths = fight.scratch.paths
    while spot != paths.start:
        if courses.is_shut(fight, paths.hop_to(fight.ground, spot)):
            return True
        spot = paths.before[spot]
    return False


def is_dodging_again(fight: Fight, person: Person, spot: i64) -> bool:
    """The enemy have just stepped round their last cover. A second move is worth making only if it costs no shot."""
    if not courses.just_took_cover(fight, person) or spot == fight.scratch.picture.old_goal:
        return False
    return fight.turn.costs_a_shot(person.arm) or fight.scratch.paths.walked[spot] > routing.stride(fight, person)


def is_a_shuffle(fight: Fight, person: Person, spot: i64) -> bool:
    """To open ground for no better a shot. It is safer only until the enemy take a step, so it is worth one at most."""
    picture, harm = fight.scratch.picture, fight.scratch.picture.harms[person.spot]
    if picture.harms[spot] > harm or not picture.has_gun or not picture.faces_guns:
        return False
    gap = threats.nearest_threat(fight, person.spot)
    is_open = exposure.cover_at(fight, spot) == 0 or (
        fight.ground.square > 0 and exposure.is_exposed_to_most(fight, spot)
    )
    if not is_open:
        return False
    if gap < spacing.STAND_OFF:
        return picture.harms[spot] < harm and fight.scratch.paths.walked[spot] > routing.stride(fight, person)
    if exposure.cover_at(fight, person.spot) > 0 and not exposure.is_exposed_to_most(fight, person.spot):
        return True
    is_poor = picture.harms[spot] <= prospects.LONG_SHOT and gap > prospects.AT_HAND
    is_poor = is_poor or 2 * exposure.danger_at(fight, spot) > exposure.danger_at(fight, person.spot)
    return (
        is_poor
        or spacing.closes(fight, person.spot, spot)
        or fight.scratch.paths.walked[spot] > routing.stride(fight, person)
    )


def wastes_a_shot(fight: Fight, person: Person, spot: i64) -> bool:
    """A fair one, in a fight that is on the move. With one action, only one that they have just come forward for."""
    picture, turn, memory = fight.scratch.picture, fight.turn, person.memory
    if turn.has_used(Fact.ATTACKED) or person.arm.must_reload() or picture.harms[person.spot] < worth.FAIR_HARM:
        return False
    if turn.allowance == 1:
        return memory.attacked_in < memory.closed_in == fight.round - 1 and person.untreated == 0
    walk, stride = fight.scratch.paths.walked[spot], routing.stride(fight, person)
    return picture.is_fluid and (turn.left() - 1) * stride < walk <= turn.left() * stride
