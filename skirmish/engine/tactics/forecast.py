"""What would come of going to a spot, or of staying: the hits given less those taken, round by round.

A move costs only the shots for which it leaves no action, and fire counts where each turn ends. Each round counts for
less than the one before, since by then the enemy may have moved, or they themselves been hit. Worths are in thousandths
of a hit.
"""

from typing import Final

from mypy_extensions import i64

from skirmish.engine.scratch.outlook import CLOSE
from skirmish.engine.state.fight import Fight
from skirmish.engine.state.person import Person
from skirmish.engine.tactics import courses, exposure, prospects, threats, worth
from skirmish.engine.vocabulary import Fact

WHOLE: Final[i64] = 1000
PINNING: Final[i64] = 120
"""What a burst is worth beyond its hits."""
BOTHER: Final[i64] = 12
"""What a move costs, even if it loses no shot."""
STOPPED: Final[i64] = 25
"""Of 100 hits that they expect, how many would end their part in the fight."""
MOST_STOPPED: Final[i64] = 250


def actions_for_a_shot(person: Person) -> i64:
    return 2 if person.arm.weapon.magazine == 1 else 1


def shot_from(fight: Fight, person: Person, spot: i64) -> i64:
    harm = fight.scratch.picture.harms[spot]
    return harm + PINNING if harm > 0 and person.arm.weapon.automatic else harm


def allow_for_friends(fight: Fight, person: Person) -> None:
    """For someone who moves alone. The enemy fire at whoever is easiest to hit, so only what friends face is shared."""
    picture, occupied, worst, exposed = fight.scratch.picture, person.camp.occupied, i64(0), i64(1)
    for slot in range(occupied.size):
        spot = occupied.spots[slot]
        friends, danger = occupied.count[spot] - i64(spot == person.spot), exposure.danger_at(fight, spot)
        if friends > 0 and danger > 0:
            worst, exposed = max(worst, danger), exposed + friends
    picture.shared, picture.unshared = worst, prospects.CAUTION >> picture.impatience
    picture.share = max(prospects.LEAST_CAUTION, prospects.CAUTION // exposed) >> picture.impatience


def fire_at(fight: Fight, spot: i64) -> i64:
    picture, danger = fight.scratch.picture, exposure.danger_at(fight, spot)
    shared = min(danger, picture.shared)
    return (shared * picture.share + (danger - shared) * picture.unshared) // 100


def lasting(fight: Fight, fire: i64) -> i64:
    """What a round counts for against the one before, in which they drew this fire."""
    rounds = fight.scratch.picture.rounds
    return (WHOLE - min(MOST_STOPPED, fire * STOPPED // 100)) * (rounds - 1) // rounds


def from_then_on(fight: Fight, person: Person, spot: i64) -> i64:
    """Of every round at a spot, once they are there."""
    harm, fire = fight.scratch.picture.harms[spot], fire_at(fight, spot)
    shot = shot_from(fight, person, spot) >> i64(fight.turn.allowance < actions_for_a_shot(person))
    # The longest of shots leaves the fighting to others.
    is_idle = 0 < 2 * harm <= prospects.LONG_SHOT and person.camp.standing > 1 and not person.arm.weapon.automatic
    shot -= worth.IDLE if is_idle or worth.is_a_poor_trade(fight, harm, exposure.danger_at(fight, spot)) else i64(0)
    return (shot - fire) * WHOLE // (WHOLE - lasting(fight, fire))


def of_going(fight: Fight, person: Person, spot: i64) -> i64:
    """To one that the search has reached, which may be their own."""
    halts = fight.scratch.picture.halts
    to_go = moves_to(fight, person, spot)
    left, here, total, weight = fight.turn.left(), person.spot, -to_go * BOTHER, WHOLE
    takes = i64(2) if person.arm.must_reload() else i64(1)
    can_attack, made = not fight.turn.has_used(Fact.ATTACKED), i64(0)
    while True:
        shot = shot_from(fight, person, here) if can_attack and left >= takes else i64(0)
        spare = left - takes
        if can_attack and to_go <= spare:
            shot, moves = max(shot, shot_from(fight, person, spot)), to_go
        elif shot > 0 and spare > 0 and not (to_go <= left and is_worth_a_dash(fight, shot, halts[made + spare], spot)):
            moves = spare
        else:
            shot, moves = 0, min(to_go, left)
        made, to_go = made + moves, to_go - moves
        here = halts[made]
        fire = fire_at(fight, here)
        total, weight = total + (shot - fire) * weight // WHOLE, weight * lasting(fight, fire) // WHOLE
        if to_go == 0:
            return total + from_then_on(fight, person, spot) * weight // WHOLE
        takes = actions_for_a_shot(person) if shot > 0 else takes
        left, can_attack = fight.turn.allowance, True


def is_worth_a_dash(fight: Fight, shot: i64, short_of_it: i64, spot: i64) -> bool:
    """Whether to give up a shot, so as not to stop short of a spot. At close quarters most shots come first."""
    is_to_safety = 2 * exposure.danger_at(fight, spot) <= exposure.danger_at(fight, short_of_it)
    if (
        shot >= (worth.FAIR_HARM if is_to_safety else prospects.LONG_SHOT)
        and threats.nearest_threat(fight, short_of_it) <= CLOSE
    ):
        return False
    return exposure.danger_at(fight, short_of_it) - exposure.danger_at(fight, spot) > shot


def moves_to(fight: Fight, person: Person, spot: i64) -> i64:
    """One that the search has reached."""
    return courses.list_halts(fight, person, fight.scratch.paths.hops_to(fight.ground, spot), 0)
