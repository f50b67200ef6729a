"""Overwatch: one attack, held for the first enemy to come out, until the watcher's next turn."""

from typing import Final

from mypy_extensions import i64

from skirmish.engine.rules import attacks
from skirmish.engine.rules.graded import caught_out
from skirmish.engine.rules.presence import stand_down
from skirmish.engine.rules.sight import sees
from skirmish.engine.state.fight import Fight
from skirmish.engine.state.person import Person
from skirmish.engine.terrain.ground import Place
from skirmish.events import OverwatchSet

SLOWEST: Final[i64] = -(1 << 40)
"""An initiative that every watcher beats."""


def set_on(fight: Fight, person: Person, place: Place | None) -> None:
    stand_down(fight, person)
    person.on_overwatch = True
    person.watched_place = place
    fight.watchers += 1
    if fight.logging:
        fight.tell_action(OverwatchSet(person.name, "" if place is None else place.name, not person.arm.weapon.fires))


def covers(fight: Fight, watcher: Person, enemy: Person) -> bool:
    place = watcher.watched_place
    return (
        watcher.camp.opposes(enemy.camp)
        and (place is None or place.holds[enemy.spot])
        and fight.ground.gap2(watcher.spot, enemy.spot) <= watcher.arm.weapon.longest2
        and sees(fight, fight.ground.lines(watcher.spot), enemy.spot)
        and watcher.arm.is_loaded()
        and watcher.surprised_in != fight.round
        # Coming out of cover surprises nobody who is waiting for it, but an enemy who was hidden can.
        and not (enemy.opening_hidden and caught_out(fight, watcher, enemy))
    )


def interrupt(fight: Fight, enemy: Person, quicker_than: i64) -> None:
    """Watchers who cover an enemy fire, quickest first, until the enemy is down."""
    while fight.watchers > 0 and enemy.in_action():
        first: Person | None = None
        for watcher in fight.people:
            if not watcher.on_overwatch or (first is not None and watcher.precedence < first.precedence):
                continue
            doubled = watcher.initiative * fight.rules.overwatch_factor
            if doubled > quicker_than and covers(fight, watcher, enemy):
                first = watcher
        if first is None:
            return
        stand_down(fight, first)
        # Against another watcher, it is one doubled figure against the other.
        interrupt(fight, first, first.initiative * fight.rules.overwatch_factor)
        if first.in_action() and enemy.in_action():
            fight.actions += 1
            attacks.attack(fight, first, enemy, first.arm, True)
            on_showing(fight, first)


def before_attack(fight: Fight, attacker: Person) -> None:
    """Overwatch comes ahead of any ordinary attack. Against a hidden attacker, its doubled initiative must win."""
    if fight.watchers > 0:
        interrupt(fight, attacker, attacker.initiative if attacker.hidden else SLOWEST)


def on_showing(fight: Fight, person: Person) -> None:
    """Someone has stepped onto a spot, or attacked from one."""
    if fight.watchers > 0 and not person.hidden:
        interrupt(fight, person, SLOWEST)
