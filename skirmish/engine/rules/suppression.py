"""One automatic weapon, or three different shooters in a round, suppress every enemy in the area fired on."""

from typing import Final

from mypy_extensions import i64

from skirmish.engine.fight import Fight
from skirmish.engine.ground import Lines
from skirmish.engine.person import Person
from skirmish.engine.rules.sight import has_line
from skirmish.engine.words import NOBODY
from skirmish.events import Suppressed

BY_SHOOTERS: Final = -2
BY_BLAST: Final = -3


def in_area(fight: Fight, lines: Lines, aimed_at: i64, spot: i64) -> bool:
    """The spot fired at, and any near it to which the shooter has a line of fire."""
    area = fight.rules.area
    return spot == aimed_at or (fight.ground.gap2(aimed_at, spot) <= area * area and has_line(fight, lines, spot))


def fire_on(fight: Fight, shooter: Person, aimed_at: i64, automatic: bool) -> None:
    """Count a shot against everyone in its area. Neither hits nor cover matter."""
    lines = fight.ground.lines(shooter.spot)
    newly: list[str] | None = [] if fight.logging else None
    for index in range(fight.fighting_camps):
        camp = fight.camps[index]
        if not shooter.camp.opposes(camp):
            continue
        for slot in range(camp.occupied.size):
            spot = camp.occupied.spots[slot]
            each = camp.first_at[spot] if in_area(fight, lines, aimed_at, spot) else NOBODY
            while each != NOBODY:
                person = fight.people[each]
                come_under_attack(fight, person)
                if not person.suppressed and (automatic or count_shooter(person, shooter) >= fight.rules.shooters):
                    suppress(fight, person, shooter.index if automatic else BY_SHOOTERS)
                    if newly is not None:
                        newly.append(person.name)
                each = person.next_here
    if newly:
        cause = "burst" if automatic else "shooters"
        at = fight.ground.describe(aimed_at)
        fight.tell(Suppressed(tuple(sorted(newly)), shooter.name, cause, at, int(fight.rules.area) / 100))


def count_shooter(person: Person, shooter: Person) -> i64:
    """How many different shooters have fired on them this round, with this one."""
    count = person.shooter_count
    for index in range(count):
        if person.shooters[index] == shooter.index:
            return count
    if count < len(person.shooters):
        person.shooters[count] = shooter.index
        person.shooter_count = count + 1
    return count + 1


def suppress(fight: Fight, person: Person, by: i64) -> None:
    """`by` is whoever fired a burst, or BY_SHOOTERS or BY_BLAST."""
    person.suppressed = True
    person.suppressed_by = by
    # Who knows what they would do if the fire lifted?
    if person.profile.readiness > 0 and not person.had_spare_actions:
        fight.stirred = True


def come_under_attack(fight: Fight, person: Person) -> None:
    if person.attacked_in < fight.round - 1:
        fight.stirred = True
    person.attacked_in = fight.round
    person.fighting = True
