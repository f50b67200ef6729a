"""Whether anything is still happening. No rule or tactic has to say so.

A round is quiet if it leaves the fight as it found it, and nothing in it could have gone another way. After two such
rounds `flow.py` plays a copy on, and calls a stalemate only if every round of that is quiet too.
"""

from typing import Final

from mypy_extensions import i64

from skirmish.engine.dice import mix, wrap
from skirmish.engine.rules import lulls
from skirmish.engine.state.fight import Fight
from skirmish.engine.state.person import Person
from skirmish.engine.tables.kit import Cloud
from skirmish.engine.vocabulary import NOTHING

UNKNOWN: Final = 0
QUIET_ROUNDS: Final = 2
LOOK_AHEAD: Final = 60
"""Rounds. It is longer than any tactic waits of its own accord."""


def goings_on(fight: Fight) -> i64:
    """A count that goes up in nearly every round of a live fight, and so spares the fingerprint."""
    return fight.quiet.chances + fight.moves + len(fight.casualties)


def fingerprint(fight: Fight) -> i64:
    things = mix(((goings_on(fight) << 20 | len(fight.items)) << 1 | i64(fight.fighting)) << 1 | i64(fight.waiting))
    for cloud in fight.clouds:
        things = mix(things ^ cloud.spot) if will_clear(fight, cloud) else things
    things = mix(things ^ (fight.around.alarm_at << 32) ^ (len(fight.around.locked) << 16 | sum(fight.around.stands)))
    for round in fight.opened_in:
        things = mix(things ^ round)
    for person in fight.people:
        things = wrap(things + of_person(person))
    return things


def of_person(person: Person) -> i64:
    arm = person.arm
    where = ((person.load + 1) << 10 | person.camp.index << 2 | person.awareness) << 3 | person.presence
    how = ((person.untreated << 8 | person.readiness) << 1 | i64(person.hidden)) << 1 | i64(person.broken)
    rounds = i64(0)
    for each in person.arms:
        rounds += each.rounds if each.counted() else i64(0)
    kit = (rounds << 12 | arm.weapon.index) << 1 | i64(person.fighting)
    return mix(mix(person.key + (where << 20 | how)) ^ kit)


def will_clear(fight: Fight, cloud: Cloud) -> bool:
    return cloud.until < fight.setup.round_limit


def is_quiet(fight: Fight) -> bool:
    """Asked once, as each round ends."""
    quiet = fight.quiet
    if goings_on(fight) != quiet.goings_on:
        quiet.goings_on, quiet.things, quiet.rounds = goings_on(fight), UNKNOWN, 0
        return False
    things = fingerprint(fight)
    waits = fight.directions.open_ended or fight.round < fight.setup.last_timer or len(fight.fuses) > 0
    waits = waits or lulls.next_time(fight) != NOTHING
    same = quiet.things == things or quiet.things == UNKNOWN
    quiet.things, quiet.rounds = things, quiet.rounds + 1 if same and not waits else i64(0)
    return quiet.rounds >= QUIET_ROUNDS and fight.round >= quiet.ends_in


def last_round_to_try(fight: Fight) -> i64:
    last = fight.round + fight.setup.longest_lull
    for cloud in fight.clouds:
        last = max(last, cloud.until if will_clear(fight, cloud) else i64(0))
    return last + LOOK_AHEAD
