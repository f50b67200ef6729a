"""When a cause is lost, for `surrender` and `withdraw` as needed. These are tactics, and need no rules of morale."""

from typing import Final

from mypy_extensions import i64

from skirmish.engine.rules import knowledge, routing, targets, vehicles
from skirmish.engine.rules.sight import outlook
from skirmish.engine.scratch.outlook import CLOSE, UNSEEN, Outlook
from skirmish.engine.scratch.paths import DEAREST
from skirmish.engine.state.course import Course, Heading
from skirmish.engine.state.fight import Fight
from skirmish.engine.state.memory import FAIR_SHOT, WORST_OF_IT
from skirmish.engine.state.person import Person
from skirmish.engine.tactics import (
    company,
    courses,
    exposure,
    first_aid,
    prospects,
    rooms,
    sorties,
    stakes,
    teamwork,
    threats,
    unarmed,
    weapons,
)
from skirmish.engine.vocabulary import BEST_2D6, NOWHERE

BEATEN: Final = "with the fight lost"
CALLED_OFF: Final = "calling off the attack"
OUTRANGED: Final = "with no way to hit back"
OVERWHELMING: Final[i64] = 4
"""Enemies who are fit."""
RIDDLED: Final[i64] = 3
"""Wounds that have had no first aid."""
UNANSWERED: Final[i64] = 3
"""Rounds in which none of their side has made an attack that could hit."""
EARSHOT: Final[i64] = 3000
"""Centimetres within which they can give themselves up."""
GETTING_NOWHERE: Final[i64] = 12
"""Rounds with no fair attack, after which a side is beaten at two to one. It takes fewer at worse odds."""
STALLED: Final[i64] = 24
"""Rounds with no enemy put out of the fight, after which the fewer call off their attack.

Half as many will do if they have had no fair attack either, and are being hit.
"""
LOST_CAUSE: Final[i64] = 2000
"""Thousandths of a hit for each of their side, on the way to the enemy."""


def reason(fight: Fight, person: Person) -> str:
    """Empty if there is none. Nobody attacks and gives up in one breath."""
    if person.memory.attacked_in == fight.round:
        return ""
    if unarmed.is_helpless(fight, person):
        return "with nothing to fight with"
    if is_finished(fight, person) and outlook(fight, person).nearest != NOWHERE and faces_enough(fight, person):
        return "too badly hurt to fight"
    if not is_desperate(fight, person):
        return ""
    needs, is_last = targets.best_needs(fight, person), threats.own_strength(fight, person) <= 1
    if needs <= FAIR_SHOT:
        return ""
    if is_last and is_past_fighting(fight, person, needs):
        return "too badly hurt to fight"
    if is_cornered(fight, person, needs) or is_at_their_mercy(fight, person, needs):
        return "badly hurt and cornered"
    return "alone and hurt, against too many" if is_last and is_overwhelmed(fight, person, needs) else ""


def is_finished(fight: Fight, person: Person) -> bool:
    """Riddled, and so is anyone else of their side who is still fighting. With the enemy close, anyone at hand."""
    if person.untreated < RIDDLED or not is_free_to_give_up(fight, person):
        return False
    within = prospects.AT_HAND if outlook(fight, person).gap2 <= CLOSE * CLOSE else i64(DEAREST)
    for friend in fight.people:
        is_fit = friend.camp is person.camp and friend.can_fight() and friend.untreated < RIDDLED
        if is_fit and fight.ground.gap(person.spot, friend.spot) <= within:
            return False
    return True


def enough_to_yield_to(person: Person) -> i64:
    """How many fit enemies, for someone who is finished."""
    return 1 if person.untreated > RIDDLED else 2


def faces_enough(fight: Fight, person: Person) -> bool:
    return threats.total_weight(threats.take_in(fight, person)) >= enough_to_yield_to(person) * threats.FIT


def is_desperate(fight: Fight, person: Person) -> bool:
    """Under attack, with two wounds or one that first aid has twice failed to help."""
    if person.untreated == 0 or not person.is_set_upon(fight.round) or outlook(fight, person).nearest == NOWHERE:
        return False
    is_bad = person.untreated > 1 or person.memory.failed_aid >= first_aid.MOST_TRIES >> 1
    return is_bad and is_free_to_give_up(fight, person)


def is_free_to_give_up(fight: Fight, person: Person) -> bool:
    """No help is coming, and no objective turns on them any longer."""
    aim = person.order_list.aim
    return person.camp.awaited == 0 and (aim is None or vehicles.has_gone(fight, aim.place.spots[0]))


def is_free_to_leave(fight: Fight, person: Person) -> bool:
    """With an objective, anyone's, the ground itself is at stake."""
    return is_free_to_give_up(fight, person) and len(fight.setup.objectives) == 0


def has_lost_half(person: Person) -> bool:
    return person.side.lost >= person.camp.standing


def reason_to_leave(fight: Fight, person: Person, seen: Outlook) -> str:
    """Empty if there is none."""
    if is_beaten(fight, person, seen):
        return BEATEN
    if has_stalled(fight, person, seen):
        return CALLED_OFF
    return OUTRANGED if is_outranged(fight, person, seen) else ""


def is_beaten(fight: Fight, person: Person, seen: Outlook) -> bool:
    """Half of their side are gone, and the rest have long had no fair attack on twice their number, or are leaving."""
    quiet = fight.round - person.camp.memory.fair_in
    if not has_lost_half(person) or quiet < UNANSWERED or seen.gap2 <= threats.POINT_BLANK * threats.POINT_BLANK:
        return False
    is_free = person.camp.awaited == 0 and stakes.is_nothing_to_stay_for(fight, person)
    if not is_free or targets.best_needs(fight, person) <= FAIR_SHOT:
        return False
    if any([each.camp is person.camp and each.memory.leaving == BEATEN for each in fight.people]):
        return True
    odds = threats.total_weight(threats.take_in(fight, person)) // (threats.FIT * threats.own_strength(fight, person))
    return seen.gap2 > CLOSE * CLOSE and odds >= 2 and quiet * (odds - 1) >= GETTING_NOWHERE


def has_stalled(fight: Fight, person: Person, seen: Outlook) -> bool:
    """They are the fewer, and their attack has long put nobody out of the fight. Defenders are content with that."""
    camp = person.camp
    rounds = fight.round - camp.memory.gained_in
    if not fight.fighting or rounds < STALLED >> 1 or seen.gap2 <= CLOSE * CLOSE:
        return False
    if camp.memory.resolved_in >= fight.round - 1:
        return False
    is_one_sided = fight.round >= camp.memory.fair_in + (STALLED >> 1) and person.side.lost + camp.untreated > 0
    if rounds < STALLED and not (is_one_sided and teamwork.has_a_friend_under_fire(fight, person)):
        return False
    if camp.standing >= knowledge.known_enemies(camp) or not is_free_to_leave(fight, person):
        return False
    if rooms.is_raided(fight, camp) or threats.are_coming(threats.take_in(fight, person)):
        return False
    return not company.is_anyone_going_in(fight, person)


def is_outranged(fight: Fight, person: Person, seen: Outlook) -> bool:
    """Their side is being hit from some way off, cannot hit back, and could never get across."""
    camp = person.camp
    has_hope = fight.round <= max(i64(0), camp.memory.threatened_in) + UNANSWERED
    is_losing = is_outshot(fight, person)
    if has_hope and not is_losing and not is_a_sitting_duck(fight, person, seen):
        return False
    if not prospects.AT_HAND * prospects.AT_HAND < seen.gap2 < UNSEEN or not is_free_to_leave(fight, person):
        return False
    is_stranded = seen.cover == 0 and seen.gap2 > prospects.CLOSE_QUARTERS * prospects.CLOSE_QUARTERS
    if not (is_stranded or person.memory.has_no_way_out(fight.round)):
        return False
    if person.side.lost + camp.untreated == 0 and teamwork.has_a_gun_on_their_side(fight, person):
        return False
    if targets.best_needs(fight, person) <= (FAIR_SHOT if is_losing else BEST_2D6):
        return False
    is_shot_at = person.is_set_upon(fight.round) or teamwork.has_a_friend_under_fire(fight, person)
    if not is_shot_at or courses.under_way(person, Heading.DETOUR) is not None:
        return False
    threats.take_in(fight, person)
    course, pace = courses.under_way(person, Heading.FIGHT), fight.turn.allowance * routing.stride(fight, person)
    if course is None:
        hits = exposure.gunfire_at(fight, person.spot) * threats.nearest_threat(fight, person.spot) // pace
    else:
        hits = courses.fire_at_a_run(fight, person, course)
    has_held_back = course is None and person.memory.held_back_for >= UNANSWERED
    return has_held_back or hits > LOST_CAUSE * threats.own_strength(fight, person)


def is_outshot(fight: Fight, person: Person) -> bool:
    """They are getting much the worst of it, with nowhere to go, and none of their side has lately had a fair shot."""
    memory = person.memory
    is_caught = memory.has_no_way_out(fight.round) and memory.fire_drawn(fight.round) >= 2 * WORST_OF_IT
    return is_caught and memory.poor_shots > UNANSWERED and fight.round > person.camp.memory.fair_in + UNANSWERED


def is_a_sitting_duck(fight: Fight, person: Person, seen: Outlook) -> bool:
    """In the open, with half of their side gone, and none of the rest has a gun."""
    return has_lost_half(person) and seen.cover == 0 and not teamwork.has_a_gun_on_their_side(fight, person)


def is_certain_death(fight: Fight, person: Person, course: Course) -> bool:
    """After the longest lull, their side cannot hit the enemy, and the only way to a shot is far past hope."""
    if not person.order_list.withdraws or not is_free_to_leave(fight, person):
        return False
    if prospects.weariness(fight, person) < prospects.MOST_IMPATIENCE or not fight.scratch.picture.has_gun:
        return False
    if person.camp.memory.threatened_in >= fight.lull_began + UNANSWERED:
        return False
    return courses.fire_at_a_run(fight, person, course) > sorties.PAST_HOPE * person.camp.standing


def is_past_fighting(fight: Fight, person: Person, needs: i64) -> bool:
    """Of the last of a side: an enemy is close by, and they can hardly hit back, or not at all."""
    failures = person.memory.failed_aid
    is_close = outlook(fight, person).gap2 <= threats.POINT_BLANK * threats.POINT_BLANK
    if not is_close or not BEST_2D6 <= needs < targets.NO_SHOT or weapons.could_pin(fight, person):
        return False
    if needs > BEST_2D6:
        return failures >= first_aid.MOST_TRIES >> 1
    threats.take_in(fight, person)
    is_spent = person.untreated > 2 or (person.untreated == 2 and failures >= first_aid.MOST_TRIES)
    return is_spent and threats.weight_near(fight, person.spot, CLOSE) >= threats.FIT


def is_cornered(fight: Fight, person: Person, needs: i64) -> bool:
    """Riddled, or twice wounded with only the longest of shots, they have two fit enemies near, and no friend."""
    if person.untreated < 2 or (needs < BEST_2D6 and person.untreated < RIDDLED):
        return False
    for friend in fight.people:
        is_friend = friend.camp is person.camp and friend is not person and friend.can_fight()
        if is_friend and friend.untreated < 2 and fight.ground.gap(person.spot, friend.spot) <= prospects.AT_HAND:
            return False
    threats.take_in(fight, person)
    return (
        outlook(fight, person).gap2 <= CLOSE * CLOSE
        and threats.weight_near(fight, person.spot, CLOSE) >= 2 * threats.FIT
    )


def is_at_their_mercy(fight: Fight, person: Person, needs: i64) -> bool:
    """They are being shot to pieces from close by, have found nowhere to go, and their side is much the weaker."""
    is_near = outlook(fight, person).gap2 <= EARSHOT * EARSHOT
    if needs < BEST_2D6 or not is_near or not person.memory.has_no_way_out(fight.round):
        return False
    if person.untreated < RIDDLED and person.memory.failed_aid < 2:
        return False
    hurt = min(person.camp.untreated, threats.own_strength(fight, person))
    own = (threats.own_strength(fight, person) - hurt) * threats.FIT + hurt * threats.WOUNDED
    return threats.total_weight(threats.take_in(fight, person)) >= 2 * own


def is_overwhelmed(fight: Fight, person: Person, needs: i64) -> bool:
    """Of the last of a side that has lost others. Half as many enemies will do, if they cannot hit any."""
    threats.take_in(fight, person)
    enough = OVERWHELMING >> i64(needs > BEST_2D6 and person.untreated > 1)
    is_near = outlook(fight, person).gap2 <= EARSHOT * EARSHOT or not weapons.could_pin(fight, person)
    return is_near and person.side.lost > 0 and threats.total_weight(fight.scratch.picture) >= enough * threats.FIT
