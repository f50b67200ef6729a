"""Indirect fire: shells from off the map, called onto a spot by someone who can see it. All house rules."""

from typing import Final

from mypy_extensions import i64

from skirmish.engine.rules import blasts
from skirmish.engine.rules.sight import has_line
from skirmish.engine.rules.throws import begin_task, throw_die, throw_task
from skirmish.engine.scratch.task import Task
from skirmish.engine.state.fight import Fight
from skirmish.engine.state.person import Person
from skirmish.engine.tables.kit import Arm, Cloud, Fuse, Weapon
from skirmish.engine.vocabulary import Purpose
from skirmish.events import CalledFire, ShellFell, Spot

CLOCK: Final = (0, 500, 866, 1000, 866, 500, 0, -500, -866, -1000, -866, -500)
"""The sine of each hour of a clock face, in thousandths."""
TENTHS: Final[i64] = 10


def begin_call(fight: Fight, person: Person, weapon: Weapon) -> Task:
    return begin_task(fight, person, weapon.skill)


def call(fight: Fight, person: Person, spot: i64, arm: Arm) -> None:
    """It is the turn's attack, but makes no noise and gives nobody away."""
    weapon, needs = arm.weapon, fight.rules.call_needs
    arm.fill(arm.rounds - 1)
    person.attacks += 1
    person.useful = True
    task = begin_call(fight, person, weapon)
    well = throw_task(fight, person, Purpose.ATTACK, person.attacks, needs) >= needs
    scatter = weapon.scatter * fight.rules.close_scatter // 100 if well else weapon.scatter
    lands_in = fight.round + max(i64(0), weapon.fuse - 1)
    for _ in range(weapon.shells):
        fight.fuses.append(Fuse(weapon, spot, person.index, lands_in, scatter))
    fight.aim_changed()
    if fight.logging:
        mark = fight.ground.describe(spot)
        fight.tell_action(CalledFire(person.name, weapon.name, mark, task.record(needs), well, lands_in))


def land(fight: Fight, shell: Fuse) -> None:
    """A d12 gives the way that it strays, as on a clock with 12 to the north, and a d10 how far, in tenths."""
    ground, weapon, caller = fight.ground, shell.weapon, fight.people[shell.thrower]
    hour = throw_die(fight, caller.key, Purpose.SCATTER, -caller.next_throw(), 12)
    tenths = throw_die(fight, caller.key, Purpose.SCATTER, -caller.next_throw(), TENTHS)
    off = shell.scatter * tenths // TENTHS
    x = ground.x[shell.spot] + off * i64(CLOCK[hour % 12]) // 1000
    y = ground.y[shell.spot] - off * i64(CLOCK[(hour + 3) % 12]) // 1000
    centre = shell.spot
    for spot in range(ground.size):
        if gap2_to(fight, spot, x, y) < gap2_to(fight, centre, x, y):
            centre = spot
    if fight.logging:
        near = ground.describe(centre)
        at, mark = Spot(near.name, near.label, int(x) / 100, int(y) / 100), ground.describe(shell.spot)
        fight.tell(ShellFell(weapon.name, caller.name, at, int(weapon.blast) / 100, mark, (int(hour), int(tenths))))
    if weapon.smoke > 0 and gap2_to(fight, centre, x, y) <= weapon.smoke * weapon.smoke:
        blasts.make_smoke(fight, Cloud(centre, weapon.smoke, fight.round + weapon.lasts))
    if weapon.blast > 0:
        fight.break_out()
        fight.aim_changed()
        near_it = [
            each
            for each in fight.people
            if each.in_action() and gap2_to(fight, each.spot, x, y) <= weapon.blast * weapon.blast
        ]
        caught = [each for each in near_it if has_line(fight, ground.lines(centre), each.spot)]
        blasts.blow_up(fight, weapon, centre, caught, caller, False)


def gap2_to(fight: Fight, spot: i64, x: i64, y: i64) -> i64:
    across, down = fight.ground.x[spot] - x, fight.ground.y[spot] - y
    return across * across + down * down
