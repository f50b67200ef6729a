"""When a fight has died down and something is awaited by the clock, the time passes with no rounds played."""

from typing import Final

from mypy_extensions import i64

from skirmish.engine.rules import blasts, readiness
from skirmish.engine.state.fight import Fight
from skirmish.engine.tables.orders import Test
from skirmish.engine.vocabulary import NOTHING
from skirmish.events import Lull

LONGEST: Final[i64] = 3 * 86_400
"""Seconds, of all of a fight's lulls together."""


def next_time(fight: Fight) -> i64:
    """The next second that anything waits for, or NOTHING."""
    soonest, alarm_at = NOTHING, fight.around.alarm_at
    for timer in fight.setup.timers:
        if timer.test == Test.AFTER or alarm_at != NOTHING:
            time = timer.value if timer.test == Test.AFTER else alarm_at + timer.value
            if time > fight.clock() and (soonest == NOTHING or time < soonest):
                soonest = time
    return soonest


def pass_time(fight: Fight) -> None:
    """As a round ends. The referee may call for a lull, and one also comes in place of the round limit."""
    around, stirs = fight.around, count_stirs(fight)
    if stirs != around.stirs or len(fight.fuses) > 0:
        around.stirs, around.stirred_in = stirs, fight.round
    until = next_time(fight)
    is_still = fight.round >= min(around.stirred_in + fight.rules.lull_after, fight.last_round())
    if around.wait > 0:
        until, around.wait = fight.clock() + around.wait, 0
    elif until == NOTHING or not is_still:
        return
    rounds = max(i64(0), rounds_until(fight, until) - fight.rounds_past - 1)
    rounds = min(rounds, max(i64(0), rounds_until(fight, LONGEST) - around.rounds_skipped))
    around.skipped_in = fight.round
    if rounds == 0:
        return
    around.stirred_in = fight.round
    if fight.logging:
        fight.tell(Lull(float(rounds) * fight.rules.round_seconds))
    blasts.thin_smoke(fight, fight.round + rounds)
    for person in fight.people:
        readiness.spend_penalties(person)
    around.rounds_skipped += rounds
    fight.rounds_past += rounds


def rounds_until(fight: Fight, second: i64) -> i64:
    return i64(float(second) / fight.rules.round_seconds + 0.999_999)


def count_stirs(fight: Fight) -> i64:
    """Moves, wounds and arrivals. Guards who walk their round do not count."""
    stirs = fight.moves - fight.around.strolls + len(fight.casualties)
    for side in fight.sides:
        stirs += side.strength
    return stirs
