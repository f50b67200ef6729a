"""Which enemy is most worth attacking, as far as anyone looking at them can tell."""

from typing import Final

from mypy_extensions import i64

from skirmish.engine.rules import knowledge
from skirmish.engine.rules.sight import sees
from skirmish.engine.scratch.outlook import UNSEEN, Outlook
from skirmish.engine.state.fight import Fight
from skirmish.engine.state.person import Person
from skirmish.engine.tables.kit import Weapon
from skirmish.engine.tactics import escorting, threats, unarmed, yielding
from skirmish.engine.tactics.threats import POINT_BLANK
from skirmish.engine.vocabulary import BEST_2D6

RANK: Final[i64] = 1_000_000
"""Between those at arm's length, others who can fight, the harmless and the broken. It outweighs all else."""
FIT: Final[i64] = 100
AUTOMATIC: Final[i64] = 150
DECISIVE: Final[i64] = 200
"""For someone on whom an objective turns."""
AT_A_FRIEND: Final[i64] = 150
CHARGING: Final[i64] = 80
NO_THREAT_YET: Final[i64] = 30
"""For someone with a hand weapon who is upon a friend, coming on within four moves of one, and neither."""
FAR_OFF: Final[i64] = 75
WOUNDED: Final[i64] = 22
"""Out of 100: for each point that range takes off a gunman's shot, and for a wound that hinders them."""
STILL_DEADLY: Final[i64] = 75
"""And for a wounded gunner, whose bursts suppress as well as ever. At point-blank range, a wound counts half."""
SPENT: Final[i64] = 10
"""And for anyone else who has been hurt again and again, and has left off fighting."""
MARKSMAN: Final[i64] = 20
MOST_HITS: Final[i64] = 3
"""What is added, out of 100, for each of the first few hits that they have scored."""
PINNED: Final[i64] = 20
STIRRING: Final[i64] = 60
"""Out of 100: for someone who is down and will stay down for the next round, and for someone who is about to get up."""
BURST: Final[i64] = 120
SHARE_OF_A_VOLLEY: Final[i64] = 40
"""What it is worth to suppress someone, in thousandths of a hit."""
DOUBLE_SIX: Final[i64] = 28
CROWD: Final[i64] = 40


def is_a_crowd(fight: Fight, person: Person, seen: Outlook) -> bool:
    """Among so many, all fighting and none at arm's length, people simply take the best shot."""
    standing: i64 = 0
    for foe in person.camp.foes:
        if fight.camps[foe].memory.mixed:
            return False
        standing += fight.camps[foe].standing
    return standing > CROWD and len(fight.setup.wards) == 0 and seen.gap2 > fight.ground.reach2


def can_wait(fight: Fight, person: Person, enemy: Person) -> bool:
    """Someone who has broken while others attack. Or one who is hurt or pinned, if a move might find such another."""
    memory = enemy.camp.memory
    if memory.threatened_in < fight.round - 1 or enemy.broken:
        return enemy.broken and memory.threatened_in >= fight.round - 1
    if (enemy.untreated == 0 and enemy.readiness > 0) or fight.turn.moved:
        return False
    is_done_for = threats.is_spent(enemy) and threats.is_left_to_others(fight, person, enemy.spot)
    if fight.turn.costs_a_shot(person.arm) and not is_done_for:
        return False
    other = fight.people[memory.threatened_by]
    is_fit = other is not enemy and other.can_fight() and other.untreated == 0 and other.readiness > 0
    if not is_fit or person.memory.advanced_in == fight.round or not person.order_list.shifts:
        return False
    return not sees(fight, fight.ground.lines(person.spot), other.spot) and knowledge.in_sight_of(
        fight, person.camp, other
    )


def may_give_up(fight: Fight, person: Person, enemy: Person) -> bool:
    """They have broken close to anyone of this camp, or are pinned and helpless. To give up takes an action."""
    if enemy.broken:
        return gap2_to(fight, person, enemy) <= fight.rules.surrender_reach2
    if not enemy.order_list.gives_up or enemy.profile.readiness == 0:
        return False
    fit = person.camp.standing - person.camp.untreated
    if yielding.is_finished(fight, enemy) and fit >= yielding.enough_to_yield_to(enemy):
        # They wait, unless that enemy has just had the chance and not taken it, or other fire denies them the chance.
        is_denied = enemy.was_suppressed and person.camp.memory.threatened_in < fight.round - 2
        has_refused = enemy.memory.fought_on_in >= fight.round - 1
        return not (is_denied or has_refused) and knowledge.in_sight_of(fight, enemy.camp, person)
    return enemy.suppressed and unarmed.is_helpless(fight, enemy)


def all_may_give_up(fight: Fight, person: Person, spot: i64) -> bool:
    """Of the enemy who are seen on a spot. Covering fire would leave them no action to do it with."""
    if person.camp.reported.count[spot] == 0 or not knowledge.overlooks(fight, person.camp, spot):
        return False
    is_anyone = False
    for foe in person.camp.foes:
        for each in fight.camps[foe].people_at(spot):
            if not may_give_up(fight, person, fight.people[each]):
                return False
            is_anyone = True
    return is_anyone


def would_rake_a_friend(fight: Fight, person: Person, weapon: Weapon, spot: i64, needs: i64) -> bool:
    is_wild = threats.is_a_wild_burst(weapon, fight.ground.gap2(person.spot, spot), needs)
    return is_wild and threats.is_upon_a_friend(fight, person, spot)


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


def worth_of_attacking(fight: Fight, person: Person, enemy: Person, gap2: i64, needs: i64, pinning: i64) -> i64:
    at_hand = gap2 <= fight.ground.reach2
    if enemy.broken or person.order_list.wants_alive(enemy.index):
        return -RANK
    is_decisive = escorting.matters_more(fight, person, enemy, enemy.spot)
    if not is_decisive and (enemy.memory.running or (len(enemy.arms) == 0 and not at_hand)):
        return 0
    gain = fight.scratch.picture.chances[max(i64(0), needs)] if needs <= BEST_2D6 else i64(0)
    gain = DOUBLE_SIX if needs == BEST_2D6 and not is_decisive else gain
    if not enemy.suppressed:
        # Fire that has failed to stop someone is worth less the next time.
        gain += pinning >> 1 if enemy.was_suppressed and enemy.readiness > 0 else pinning
    if gap2 > enemy.arm.weapon.range2 and enemy.arm.weapon.fires:
        gap2 = gap2_to(fight, person, enemy)
    menace = of_a_gun(fight, enemy.arm.weapon, gap2) if enemy.arm.weapon.fires else of_a_blade(fight, person, enemy)
    is_fighting = enemy.memory.attacked_in >= fight.round - 1
    if threats.is_spent(enemy):
        menace = menace * (WOUNDED if is_fighting else SPENT) // 100
    elif enemy.untreated > 0:
        is_upon_them = gap2 <= fight.rules.move * fight.rules.move and not enemy.arm.weapon.fires
        share = STILL_DEADLY if enemy.arm.weapon.automatic else WOUNDED << i64(gap2 <= POINT_BLANK * POINT_BLANK)
        menace = FIT if is_upon_them else menace * share // 100
    menace += menace * min(enemy.memory.hits, MOST_HITS) * MARKSMAN // 100
    if not enemy.is_aware():
        menace = menace * PINNED // 100
    elif enemy.readiness == 0:
        menace = menace * (PINNED if enemy.suppressed or enemy.wounded else STIRRING) // 100
    # Nobody turns their back on an enemy at arm's length, for a poor shot at another.
    menace = max(menace, FIT - SPENT * i64(threats.is_spent(enemy))) if at_hand and enemy.is_aware() else menace
    menace = max(menace, DECISIVE) if is_decisive else menace
    is_striking = is_fighting and not enemy.arm.weapon.fires
    is_able = (enemy.readiness > 0 or not enemy.suppressed) and (is_striking or not threats.is_spent(enemy))
    presses = at_hand and needs <= BEST_2D6 and is_able
    can_harm = needs <= BEST_2D6 or (pinning == BURST and enemy.untreated == 0)
    return (2 * RANK if presses else RANK if can_harm else RANK >> 1) + gain * menace


def of_a_gun(fight: Fight, weapon: Weapon, gap2: i64) -> i64:
    menace, limit2 = AUTOMATIC if weapon.automatic else FIT, weapon.range2
    while gap2 > limit2 and menace > NO_THREAT_YET:
        menace, limit2 = menace * FAR_OFF // 100, limit2 * 4
    return menace


def of_a_blade(fight: Fight, person: Person, enemy: Person) -> i64:
    """By how near they are to anyone of this camp."""
    gap2, move = gap2_to(fight, person, enemy), fight.rules.move
    if gap2 <= move * move:
        return AT_A_FRIEND if gap2 <= fight.ground.reach2 else FIT
    is_coming = enemy.memory.set_off_in >= fight.round - 1 and gap2 <= 16 * move * move
    return CHARGING if is_coming else NO_THREAT_YET


def gap2_to(fight: Fight, person: Person, enemy: Person) -> i64:
    """From the nearest of this camp."""
    occupied, gap2 = person.camp.occupied, UNSEEN
    for slot in range(occupied.size):
        gap2 = min(gap2, fight.ground.gap2(occupied.spots[slot], enemy.spot))
    return gap2
