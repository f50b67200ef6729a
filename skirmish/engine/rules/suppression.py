"""One automatic weapon, or three different shooters in a round, suppress every enemy in the area fired on."""

from typing import Final

from mypy_extensions import i64

from skirmish.engine.rules.sight import has_line
from skirmish.engine.state.fight import Fight
from skirmish.engine.state.person import Person
from skirmish.engine.terrain.rows import Lines
from skirmish.events import Suppressed

BY_SHOOTERS: Final[i64] = -2
BY_BLAST: Final[i64] = -3


def in_area(fight: Fight, lines: Lines, aimed_at: i64, spot: i64) -> bool:
    """The spot fired at, and any near it to which the shooter has a line of fire."""
    return spot == aimed_at or (
        fight.ground.gap2(aimed_at, spot) <= fight.ground.area2 and has_line(fight, lines, spot)
    )


def fire_on(fight: Fight, shooter: Person, aimed_at: i64, automatic: bool) -> None:
    """A shot counts against every enemy in the area fired on. Neither hits nor cover matter."""
    before = pinned(fight) if fight.logging else None
    lines = fight.ground.lines(shooter.spot)
    for foe in shooter.camp.foes:
        camp = fight.camps[foe]
        for slot in range(camp.occupied.size):
            if in_area(fight, lines, aimed_at, camp.occupied.spots[slot]):
                for each in camp.people_at(camp.occupied.spots[slot]):
                    count_shot(fight, fight.people[each], shooter, automatic)
    if before is not None:
        tell_suppressed(fight, before, shooter, "burst" if automatic else "shooters", aimed_at, fight.rules.area)


def count_shot(fight: Fight, person: Person, shooter: Person, automatic: bool) -> None:
    """A burst suppresses at once. Single shots do when enough different shooters have fired in the round."""
    come_under_attack(fight, person)
    if person.suppressed:
        if fight.rules.penalties_next_turn:
            # Their turn may yet spend the last suppression, and this shot then counts toward the next.
            count_shooter(person, shooter)
    elif automatic:
        suppress(person, shooter.index)
    elif count_shooter(person, shooter) >= fight.rules.shooters:
        suppress(person, BY_SHOOTERS)


def pinned(fight: Fight) -> list[bool]:
    return [person.suppressed for person in fight.people]


def tell_suppressed(fight: Fight, before: list[bool], by: Person, cause: str, centre: i64, radius: i64) -> None:
    newly = [person.name for person in fight.people if person.suppressed and not before[person.index]]
    if newly:
        fight.tell(Suppressed(tuple(newly), by.name, cause, fight.ground.describe(centre), int(radius) / 100))


def count_shooter(person: Person, shooter: Person) -> i64:
    """How many different shooters have fired on them this round, with this one."""
    count = person.shooter_count
    if shooter.attacks > 1:  # or they cannot be on the list
        for index in range(count):
            if person.shooters[index] == shooter.index:
                return count
    if count < len(person.shooters):
        person.shooters[count] = shooter.index
        person.shooter_count = count + 1
    return count + 1


def suppress(person: Person, by: i64) -> None:
    """`by` is whoever fired a burst, or BY_SHOOTERS or BY_BLAST."""
    person.suppressed = True
    person.suppressed_by = by


def come_under_attack(fight: Fight, person: Person) -> None:
    person.set_upon_in = fight.round
    person.fighting = True
