"""Which enemy is most worth attacking, as far as anyone looking at them can tell."""

from typing import Final

from mypy_extensions import i64

from skirmish.engine.scratch.outlook import Outlook
from skirmish.engine.state.fight import Fight
from skirmish.engine.state.person import Person
from skirmish.engine.tables.kit import Weapon
from skirmish.engine.vocabulary import BEST_2D6

RANK: Final[i64] = 1_000_000
"""Between those at arm's length, others who can fight, the harmless and the broken. It outweighs all else."""
FIT: Final[i64] = 100
AUTOMATIC: Final[i64] = 150
NO_THREAT_YET: Final[i64] = 30
"""What a hit is worth on someone with a hand weapon who is more than a move away."""
PINNED: Final[i64] = 20
STIRRING: Final[i64] = 60
"""Out of 100: for someone who is down and will stay down for the next round, and for someone who is about to get up."""
BURST: Final[i64] = 120
SHARE_OF_A_VOLLEY: Final[i64] = 40
"""What it is worth to suppress someone, in thousandths of a hit."""
CROWD: Final[i64] = 40


def is_a_crowd(fight: Fight, person: Person, seen: Outlook) -> bool:
    """Among so many, all fighting and none at arm's length, people simply take the best shot."""
    standing: i64 = 0
    for foe in person.camp.foes:
        if fight.camps[foe].memory.mixed:
            return False
        standing += fight.camps[foe].standing
    return standing > CROWD and seen.gap2 > fight.ground.reach2


def can_wait(fight: Fight, person: Person, enemy: Person) -> bool:
    """Someone who has broken, while others of their camp are still attacking."""
    return enemy.broken and enemy.camp.memory.threatened_in >= fight.round - 1


def worth_of_pinning(fight: Fight, person: Person, weapon: Weapon) -> i64:
    """Nothing, unless this weapon could suppress, alone or with those of friends."""
    if not weapon.fires or weapon.automatic:
        return BURST if weapon.fires else i64(0)
    camp, guns = person.camp, i64(1)
    for slot in range(camp.occupied.size):
        for each in camp.people_at(camp.occupied.spots[slot]):
            friend = fight.people[each]
            guns += 1 if friend is not person and friend.arm.weapon.fires and not friend.broken else 0
            if guns >= fight.rules.shooters:
                return SHARE_OF_A_VOLLEY
    return 0


def worth_of_attacking(fight: Fight, enemy: Person, gap2: i64, needs: i64, pinning: i64) -> i64:
    at_hand, weapon = gap2 <= fight.ground.reach2, enemy.arm.weapon
    if enemy.broken:
        return -RANK
    if enemy.memory.running or (len(enemy.arms) == 0 and not at_hand):
        return 0
    gain = fight.scratch.picture.chances[max(i64(0), needs)] if needs <= BEST_2D6 else i64(0)
    if not enemy.suppressed:
        # Fire that has failed to stop someone is worth less the next time.
        gain += pinning >> 1 if enemy.was_suppressed and enemy.readiness > 0 else pinning
    near = gap2 <= fight.rules.move * fight.rules.move
    menace = AUTOMATIC if weapon.automatic else FIT if weapon.fires or near else NO_THREAT_YET
    if enemy.readiness == 0:
        menace = menace * (PINNED if enemy.suppressed or enemy.wounded else STIRRING) // 100
    presses = at_hand and needs <= BEST_2D6 and (enemy.readiness > 0 or not enemy.suppressed)
    return (2 * RANK if presses else RANK) + gain * menace
