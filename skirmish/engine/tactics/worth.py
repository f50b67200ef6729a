"""What it is worth to stand at a spot: the hits given from there, less those that are taken."""

from typing import Final

from mypy_extensions import i64

from skirmish.engine.rules import targets
from skirmish.engine.state.fight import Fight
from skirmish.engine.state.person import Person
from skirmish.engine.tactics import exposure, prospects
from skirmish.engine.tactics.prospects import CAUTION

FAIR_HARM: Final[i64] = 160
IDLE: Final[i64] = 120
"""What it costs in each round to leave the fighting to their friends, in thousandths of a hit."""
MOST_RESTLESS: Final[i64] = 3


def worth_at(fight: Fight, spot: i64, harm: i64) -> i64:
    """Of standing there for the rounds ahead, in centimetres of safe walking."""
    idle = IDLE if is_a_poor_trade(fight, harm, exposure.danger_at(fight, spot)) else i64(0)
    in_a_round = harm - idle - fire_at(fight, spot, harm)
    return in_a_round * fight.scratch.picture.horizon * fight.rules.move // exposure.WORTH_OF_A_MOVE


def fire_at(fight: Fight, spot: i64, harm: i64) -> i64:
    """What a round of it counts for, in thousandths of a hit."""
    picture = fight.scratch.picture
    danger = exposure.danger_at(fight, spot)
    # Fire that none of their friends is facing is not shared, unless they all go in together.
    extra = i64(0) if picture.committed else max(i64(0), danger - picture.worst_danger)
    unshared = extra * min(picture.caution, max(i64(0), CAUTION - picture.caution))
    fire = (danger * picture.caution + unshared) // 100
    # Whoever fights hand to hand must stand where the enemy is, and cannot be choosy.
    return fire if picture.has_gun or harm <= 0 else fire >> 2


def is_a_poor_trade(fight: Fight, harm: i64, danger: i64) -> bool:
    """The longest of shots, into heavy fire, do no more for their friends than idling would."""
    picture = fight.scratch.picture
    return 0 < 2 * harm <= prospects.LONG_SHOT and picture.has_gun and is_out_of_proportion(fight, harm, danger)


def is_out_of_proportion(fight: Fight, harm: i64, danger: i64) -> bool:
    return danger * fight.scratch.picture.caution >= 300 * harm > 0


def worst_danger(fight: Fight, person: Person) -> i64:
    """That any of their side is in. The few who are most exposed draw all of the fire, so their own is left out."""
    occupied, worst = person.camp.occupied, i64(0)
    are_few = 2 * occupied.count[person.spot] < person.camp.standing
    for slot in range(occupied.size):
        if not are_few or occupied.spots[slot] != person.spot:
            worst = max(worst, exposure.danger_at(fight, occupied.spots[slot]))
    return worst


def cost_of_idling(fight: Fight, person: Person) -> i64:
    """Nobody leaves a friend to take fire alone that they could share."""
    spared = max(i64(0), fight.scratch.picture.worst_danger - exposure.danger_at(fight, person.spot))
    is_a_mark = fight.scratch.picture.faces_guns and exposure.cover_at(fight, person.spot) == 0
    return (
        IDLE * (1 + restlessness(person) + i64(is_a_mark and targets.has_gun(person)))
        + spared * fight.scratch.picture.caution // 100
    )


def restlessness(person: Person) -> i64:
    """It grows while someone with a gun leaves the fighting to their friends."""
    return min(MOST_RESTLESS, person.memory.held_back_for) if targets.has_gun(person) else i64(0)
