"""Reasons not to go to a spot, however well it scores."""

from typing import Final

from mypy_extensions import i64

from skirmish.engine.rules import routing
from skirmish.engine.rules.sight import within_reach
from skirmish.engine.scratch.outlook import CLOSE
from skirmish.engine.state.fight import Fight
from skirmish.engine.state.person import Person
from skirmish.engine.tactics import (
    company,
    courses,
    detours,
    exposure,
    posts,
    prospects,
    queueing,
    refuges,
    spacing,
    teamwork,
    threats,
)
from skirmish.engine.tactics.worth import FAIR_HARM

WOUNDED: Final[i64] = 4
"""Moves that the wounded will go, if they have a shot where they are."""


def rule_out(fight: Fight, person: Person, spot: i64) -> bool:
    """What goes for anyone, of a spot that the search has reached."""
    if fight.scratch.paths.walked[spot] > posts.longest_walk(fight.scratch.picture):
        return True
    if not courses.can_stop_at(fight, person, spot) or queueing.is_spoken_for(fight, person, spot):
        return True
    was_blocked = person.memory.blocked_in >= fight.round - 1
    if refuges.is_a_shuffle(fight, person, spot) or (was_blocked and not courses.is_clear_to(fight, person, spot)):
        return True
    # The last is the slowest to work out.
    is_unwise = (
        (fight.scratch.picture.harms[person.spot] > 0 and courses.crosses_mines(fight, person, spot))
        or refuges.is_no_refuge(fight, person, spot)
        or is_a_walk_away(fight, person, spot)
        or spoils_a_fair_shot(fight, person, spot)
        or is_in_among_them(fight, person, spot)
        or courses.is_up_to_a_grenade(fight, person, spot)
        or runs_past(fight, person, spot)
        or crosses_their_front(fight, person, spot)
    )
    fight.scratch.picture.is_choosy = fight.scratch.picture.is_choosy or is_unwise
    return is_unwise


def will_do(fight: Fight, person: Person, spot: i64) -> bool:
    """For those who do not weigh a move round by round."""
    picture = fight.scratch.picture
    # Nobody who is storming a position stops in the open before it for a long shot.
    is_half_way = picture.committed and not picture.outgunned and fight.ground.shelter[spot] == 0
    if is_half_way and picture.harms[spot] <= min(prospects.LONG_SHOT, exposure.danger_at(fight, spot) >> 1):
        return False
    # A melee is left only for an enemy who matters much more.
    is_free_to_choose = not picture.has_gun and not prospects.has_an_aim(picture)
    if is_free_to_choose and picture.harms[spot] < 3 * picture.harms[person.spot]:
        return False
    if rule_out(fight, person, spot) or would_be_surrounded(fight, person, spot) or is_beyond_them(fight, person, spot):
        return False
    if is_a_lone_dash(fight, person, spot):
        return False
    if is_not_worth_the_walk(fight, person, spot) or detours.is_too_far(fight, person, spot):
        picture.is_choosy = True
        return False
    return True


def is_beyond_all_reason(fight: Fight, person: Person, spot: i64) -> bool:
    """Even for someone who has found no other spot that will do."""
    is_in_a_crowd = is_in_among_them(fight, person, spot) or would_be_surrounded(fight, person, spot)
    return is_in_a_crowd or detours.is_too_far(fight, person, spot)


def is_a_lone_dash(fight: Fight, person: Person, spot: i64) -> bool:
    """With a gun, to stand spent in the open before greater numbers, far from friends who are staying to fire."""
    picture, danger = fight.scratch.picture, exposure.danger_at(fight, spot)
    if not picture.has_gun or prospects.has_an_aim(picture) or danger <= max(company.FORLORN, 3 * picture.harms[spot]):
        return False
    if fight.scratch.paths.walked[spot] <= (fight.turn.left() - 1) * routing.stride(fight, person):
        return False
    is_alone = spacing.nearest_friend(fight, person, spot) > prospects.AT_HAND and teamwork.has_friends_fighting(
        fight, person
    )
    is_the_fewer = picture.able() > threats.own_strength(fight, person) and prospects.weariness(fight, person) == 0
    return is_alone and is_the_fewer and exposure.cover_at(fight, spot) == 0


def is_a_walk_away(fight: Fight, person: Person, spot: i64) -> bool:
    """From all of the enemy, for a shot that is still long or, if they have none, for the longest of shots."""
    picture = fight.scratch.picture
    own = picture.harms[person.spot]
    if not picture.has_gun or not own < picture.harms[spot] <= prospects.LONG_SHOT >> i64(own == 0):
        return False
    away = threats.nearest_threat(fight, spot) - threats.nearest_threat(fight, person.spot)
    return away > fight.rules.move and prospects.weariness(fight, person) == 0


def spoils_a_fair_shot(fight: Fight, person: Person, spot: i64) -> bool:
    """For the longest of shots, in an even exchange of fire. They would only have to come back."""
    picture = fight.scratch.picture
    own = picture.harms[person.spot]
    if own < FAIR_HARM or not 0 < picture.harms[spot] <= prospects.LONG_SHOT >> 1 or not picture.faces_guns:
        return False
    return picture.has_gun and person.untreated == 0 and exposure.danger_at(fight, person.spot) < 2 * own


def is_a_long_flight(fight: Fight, person: Person, spot: i64) -> bool:
    """For no better a shot, and more than this turn will finish. That is only for getting off open ground."""
    picture = fight.scratch.picture
    if not 0 < picture.harms[spot] <= picture.harms[person.spot] or spot == picture.old_goal:
        return False
    walk, stride = fight.scratch.paths.walked[spot], routing.stride(fight, person)
    # A move seldom uses all of its length.
    if walk <= stride + (min(i64(2), fight.turn.left()) - 1) * (stride - (fight.ground.square >> 1)):
        return False
    if exposure.cover_at(fight, person.spot) != 0 or detours.worst_on_the_way(fight, spot) > 2 * exposure.danger_at(
        fight, person.spot
    ):
        return True
    is_clear = threats.nearest_threat(fight, person.spot) > CLOSE and not spacing.closes(fight, person.spot, spot)
    return walk > detours.reach_of_cover(fight, person) or (fight.ground.square > 0 and not is_clear)


def runs_past(fight: Fight, person: Person, spot: i64) -> bool:
    """Whether the way there leads on from a square beside an enemy. Only the longest lull drives a gunman to that."""
    if not spacing.can_keep_clear(fight) or prospects.weariness(fight, person) > prospects.MOST_IMPATIENCE:
        return False
    paths = fight.scratch.paths
    while spot != paths.start:
        spot = paths.before[spot]
        if spacing.is_guarded(fight, spot):
            # The wounded may have no other way out of a crowd.
            return person.untreated == 0 or not company.is_into_a_crowd(fight, person.spot)
    return False


def crosses_their_front(fight: Fight, person: Person, spot: i64) -> bool:
    """With a shot already, to pass within a few steps of several enemies on the way to somewhere farther from them."""
    if not spacing.can_keep_clear(fight) or fight.scratch.picture.harms[person.spot] == 0:
        return False
    paths = fight.scratch.paths
    least = (
        max(threats.FIT, exposure.weight_at_hand(fight, person.spot), exposure.weight_at_hand(fight, spot))
        + threats.FIT
    )
    while spot != paths.start:
        spot = paths.before[spot]
        if exposure.weight_at_hand(fight, spot) >= least:
            return True
    return False


def runs_the_gauntlet(fight: Fight, person: Person, spot: i64) -> bool:
    """Over more than this turn, through much worse fire than at either end. A long shot is worth less of that."""
    picture = fight.scratch.picture
    if not picture.has_gun or prospects.weariness(fight, person) > 0:
        return False
    if fight.ground.square == 0 or not detours.outlasts_the_turn(fight, person, spot):
        return False
    ends = max(exposure.danger_at(fight, spot), exposure.danger_at(fight, person.spot), 2 * picture.harms[spot])
    return (
        2 * detours.worst_on_the_way(fight, spot) > (3 if picture.harms[spot] <= prospects.LONG_SHOT + 10 else 5) * ends
    )


def is_beyond_the_wounded(fight: Fight, person: Person, spot: i64) -> bool:
    """A long walk for a better shot. Only a lull drives them to it."""
    if person.untreated == 0 or fight.scratch.paths.walked[spot] <= WOUNDED * routing.stride(fight, person):
        return False
    picture = fight.scratch.picture
    is_off_open_ground = exposure.cover_at(fight, person.spot) == 0 and exposure.cover_at(fight, spot) > 0
    if is_off_open_ground and fight.scratch.paths.walked[spot] <= detours.reach_of_cover(fight, person):
        return False
    return picture.harms[spot] > picture.harms[person.spot] and prospects.weariness(fight, person) == 0


def is_no_great_gain(fight: Fight, person: Person, spot: i64) -> bool:
    """Over two turns' walk under fire, for what is still a long shot. That is only to get off open ground."""
    picture, dash = fight.scratch.picture, 2 * fight.turn.allowance * routing.stride(fight, person)
    if not picture.has_gun or picture.harms[spot] > prospects.LONG_SHOT or fight.scratch.paths.walked[spot] <= dash:
        return False
    if prospects.impatience(fight, person) > 0 or detours.worst_on_the_way(fight, spot) <= 2 * picture.harms[spot]:
        return False
    return exposure.cover_at(fight, person.spot) != 0 or 2 * exposure.danger_at(fight, spot) > exposure.danger_at(
        fight, person.spot
    )


def undoes_a_move(fight: Fight, person: Person, spot: i64) -> bool:
    """Under orders to close, back the way that they have come in this turn, for no better a shot."""
    picture = fight.scratch.picture
    if not fight.turn.moved or not prospects.has_an_aim(picture) or picture.harms[spot] > picture.harms[person.spot]:
        return False
    gap = threats.nearest_threat(fight, person.spot)
    return gap > spacing.STAND_OFF and threats.nearest_threat(fight, spot) > gap + spacing.FEW_STEPS


def would_be_surrounded(fight: Fight, person: Person, spot: i64) -> bool:
    """With no gun: in a crowd, with few friends beside them, while others hold it off or shoot. A lull ends that."""
    picture = fight.scratch.picture
    if picture.has_gun or fight.ground.square == 0 or picture.impatience > 0:
        return False
    is_a_crowd = picture.enemies >= person.camp.standing - 1 and company.is_into_a_crowd(fight, spot)
    if not is_a_crowd:
        return False
    has_the_range = not picture.faces_guns and teamwork.has_a_gun_on_their_side(fight, person)
    if not has_the_range and not teamwork.has_a_friend_in_a_melee(fight, person):
        return False
    occupied, friends = person.camp.occupied, i64(0)
    for slot in range(occupied.size):
        friends += i64(occupied.spots[slot] != person.spot and within_reach(fight, spot, occupied.spots[slot]))
    blades = spacing.blades_beside(fight, spot)
    return friends == 0 or blades >= max(company.CROWD, friends + 2)


def is_beyond_them(fight: Fight, person: Person, spot: i64) -> bool:
    """With no gun, the way to one that the search has reached leads through a crowd of blades. Or past one, if they
    are the fewer.
    """
    picture, paths = fight.scratch.picture, fight.scratch.paths
    if picture.has_gun or fight.ground.square == 0 or picture.impatience > 0:
        return False
    is_the_fewer = picture.enemies > person.camp.standing and company.is_into_a_crowd(fight, spot)
    least, step = i64(1) if is_the_fewer else company.CROWD, paths.before[spot]
    while step != paths.start:
        if spacing.blades_beside(fight, step) >= least and not person.camp.holds(step):
            return True
        step = paths.before[step]
    return False


def is_in_among_them(fight: Fight, person: Person, spot: i64) -> bool:
    """With a gun. On a grid only those who press home go there. Only a lull sends the wounded, or any among blades."""
    picture, weariness = fight.scratch.picture, prospects.weariness(fight, person)
    if not picture.has_gun:
        return False
    is_free = fight.ground.square > 0 and not picture.presses_home
    has_a_choice = is_free and not prospects.has_an_aim(picture)
    blades = spacing.blades_beside(fight, spot) - spacing.blades_beside(fight, person.spot)
    if weariness == 0 and blades >= 2:
        return True
    if blades > 0 and is_free and spacing.is_toward_a_blade(fight, person, spot, spacing.FEW_STEPS):
        return True
    is_unfit = person.untreated > 0 and weariness < prospects.MOST_IMPATIENCE
    if not is_unfit and not has_a_choice:
        return False
    is_nearer = threats.nearest_threat(fight, spot) < threats.nearest_threat(fight, person.spot) - fight.ground.square
    return is_nearer and company.is_into_a_crowd(fight, spot)


def is_not_worth_the_walk(fight: Fight, person: Person, spot: i64) -> bool:
    has_a_shot = fight.scratch.picture.harms[person.spot] > 0
    return (
        (has_a_shot and (is_beyond_the_wounded(fight, person, spot) or is_no_great_gain(fight, person, spot)))
        or undoes_a_move(fight, person, spot)
        or runs_the_gauntlet(fight, person, spot)
        or is_a_long_flight(fight, person, spot)
    )
