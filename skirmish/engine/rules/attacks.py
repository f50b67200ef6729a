"""Brawl, melee and fire."""

from mypy_extensions import i64

from skirmish.engine.rules import noise, suppression, wounds
from skirmish.engine.rules.graded import has_no_defence
from skirmish.engine.rules.knowledge import give_away
from skirmish.engine.rules.sight import cover_against, has_line, light_at
from skirmish.engine.rules.throws import add_skill, begin_task, throw_die, throw_task
from skirmish.engine.scratch.outlook import CLOSE
from skirmish.engine.scratch.task import Task
from skirmish.engine.state.fight import Fight
from skirmish.engine.state.memory import FAIR_SHOT
from skirmish.engine.state.person import Person
from skirmish.engine.tables.kit import Arm, Weapon
from skirmish.engine.vocabulary import BEST_2D6, NOBODY, NOTHING, Attack, Purpose, Skill
from skirmish.events import Attacked, FiredOn, RanOut, Strayed


def begin_attack(fight: Fight, person: Person, weapon: Weapon) -> Task:
    """The DMs that are the same whatever the target."""
    task = begin_task(fight, person, weapon.skill)
    task.add(weapon.name, weapon.dm)
    if not weapon.fires:
        add_skill(fight, person, Skill.STRENGTH)
    elif fight.setup.dark:
        task.add("darkness", fight.setup.dark_dm)
    return task


def own_dm(fight: Fight, person: Person, weapon: Weapon) -> i64:
    """Their sum, without their names. Only a ruling, a wound or its treatment changes it."""
    if fight.directions.ruling.who == person.index:
        return begin_attack(fight, person, weapon).dm
    kept = person.kept
    if kept.dm_wounds != person.untreated:
        kept.dm_wounds, kept.dm_with, kept.earlier_dm_with = person.untreated, NOTHING, NOTHING
    if kept.earlier_dm_with == weapon.index:
        return kept.earlier_dm
    if kept.dm_with != weapon.index:
        kept.earlier_dm, kept.earlier_dm_with = kept.dm, kept.dm_with
        kept.dm, kept.dm_with = begin_attack(fight, person, weapon).dm, weapon.index
    return kept.dm


def range_dm(fight: Fight, weapon: Weapon, gap2: i64) -> i64:
    """Nothing up to the weapon's range, and a step worse for each doubling of it. It includes `near_dm`."""
    dm: i64 = 0
    if weapon.fires:
        dm, limit2 = near_dm(fight, weapon, gap2), weapon.range2
        while gap2 > limit2:
            limit2 *= 4
            dm += fight.rules.range_dm
    return dm


def near_dm(fight: Fight, weapon: Weapon, gap2: i64) -> i64:
    """Darkness does not hinder a shot from a few steps away, so there its DM is given back."""
    if fight.setup.dark and weapon.fires and not weapon.grenade and not fight.format_1:
        return -fight.setup.dark_dm if is_near(fight, gap2) else i64(0)
    return 0


def is_near(fight: Fight, gap2: i64) -> bool:
    return gap2 <= max(fight.rules.dark_near2, fight.ground.reach2)


def light_dm(fight: Fight, weapon: Weapon, gap2: i64, spot: i64) -> i64:
    """For a target who is in a better or a worse light than most."""
    if not fight.setup.patchy or not weapon.fires or weapon.grenade or is_near(fight, gap2):
        return 0
    return fight.rules.light_dm[light_at(fight, spot)] - fight.setup.dark_dm


def is_unawares(fight: Fight, target: Person, gap2: i64) -> bool:
    """They suspect nothing, and are close enough to make sure of."""
    return not target.is_aware() and gap2 <= max(fight.rules.unawares_range2, fight.ground.reach2)


def cover_dm(weapon: Weapon, cover: i64) -> i64:
    """Brawl and melee ignore cover."""
    return -cover if weapon.fires else i64(0)


def usable_cover(fight: Fight, target: Person, attacker: Person, cover: i64) -> i64:
    """The surprised cannot use theirs."""
    return i64(0) if fight.rules.graded and has_no_defence(fight, target, attacker) else cover


def can_aim(fight: Fight, person: Person, weapon: Weapon, spot: i64) -> bool:
    """Smoke and darkness do not stop anyone from firing at a spot."""
    in_range = fight.ground.gap2(person.spot, spot) <= weapon.longest2
    return in_range and has_line(fight, fight.ground.lines(person.spot), spot)


def open_fire(fight: Fight, person: Person, arm: Arm) -> None:
    """What every attack does, aimed or not: it uses ammunition, and starts the fight."""
    spent = min(arm.loaded, arm.weapon.uses)
    arm.loaded -= spent
    arm.rounds -= spent
    person.shots += spent
    person.attacks += 1
    person.useful = True
    person.fighting = True
    if arm.counted() or not fight.fighting:
        fight.aim_changed()
    person.memory.attacked(fight.round)
    fight.break_out()
    fight.last_shot_in = fight.round
    give_away(fight, person)
    if fight.setup.guarded and not arm.weapon.grenade:
        noise.make(
            fight, "a shot" if arm.weapon.noise > fight.rules.quiet_noise else "a scuffle", person, arm.weapon.noise
        )


def add_up(fight: Fight, person: Person, target: Person, weapon: Weapon) -> Task:
    task = fight.scratch.task
    if fight.logging or fight.directions.ruling.who == person.index:
        begin_attack(fight, person, weapon)
    else:
        task.resume(own_dm(fight, person, weapon))
    lines = fight.ground.lines(person.spot)
    gap2 = fight.ground.gap2_from(lines, target.spot)
    near = near_dm(fight, weapon, gap2)
    task.add("near enough to see", near)
    task.add("range", range_dm(fight, weapon, gap2) - near)
    cover = cover_against(fight, lines, target.spot, gap2)
    task.add("cover", cover_dm(weapon, usable_cover(fight, target, person, cover)))
    if fight.setup.patchy:
        task.add("the target's light", light_dm(fight, weapon, gap2, target.spot))
    if is_unawares(fight, target, gap2):
        task.add("unawares", fight.rules.unawares_dm)
    return task


def attack(fight: Fight, person: Person, target: Person, arm: Arm, overwatch: bool) -> None:
    weapon, needs, spot = arm.weapon, fight.rules.attack_needs, target.spot
    open_fire(fight, person, arm)
    task = add_up(fight, person, target, weapon)
    hit = throw_task(fight, person, Purpose.ATTACK, person.attacks, needs) >= needs
    person.memory.hits += i64(hit)
    person.camp.memory.met(fight.round, spot)
    # From farther off, a burst that only pins is doing its job.
    if not weapon.automatic or fight.ground.gap2(person.spot, spot) <= CLOSE * CLOSE:
        person.memory.aimed(needs - task.dm)
    if BEST_2D6 + task.dm >= needs:
        chance = fight.scratch.picture.chances[max(i64(0), needs - task.dm)]
        person.camp.memory.threatened(person.index, fight.round)
        person.camp.memory.fair_in = fight.round if needs - task.dm <= FAIR_SHOT else person.camp.memory.fair_in
        person.memory.hit_back(chance)
        target.memory.drew_fire(fight.round, chance)
    if fight.logging:
        event = Attacked(
            who=person.name,
            target=target.name,
            weapon=weapon.name,
            how=Attack.NAMES[weapon.attack],
            at=fight.where(person),
            target_at=fight.where(target),
            throw=task.record(needs),
            hit=hit,
            burst=weapon.automatic,
            overwatch=overwatch,
            order="overwatch" if overwatch else fight.choice.order,
        )
        fight.tell(event)
    suppression.come_under_attack(fight, target)
    if hit:
        fells = fight.rules.fells and is_unawares(fight, target, fight.ground.gap2(person.spot, spot))
        wounds.hit(fight, target, person.index, weapon, person, person.attacks, fells)
    if weapon.fires:
        suppression.fire_on(fight, person, spot, weapon.automatic)
        if not hit and fight.camps[fight.fighting_camps].standing > 0:
            stray(fight, person, weapon, spot)
    tell_if_empty(fight, person, arm)


def suppress(fight: Fight, person: Person, spot: i64, arm: Arm) -> None:
    """An attack on a spot. It counts as a shot, and throws no dice."""
    open_fire(fight, person, arm)
    if fight.logging:
        fight.tell_action(FiredOn(person.name, arm.weapon.name, fight.where(person), fight.ground.describe(spot)))
    suppression.fire_on(fight, person, spot, arm.weapon.automatic)
    tell_if_empty(fight, person, arm)


def tell_if_empty(fight: Fight, person: Person, arm: Arm) -> None:
    """Of a gun or a bow. A knife that is thrown is plainly gone."""
    if fight.logging and arm.rounds == 0 and arm.weapon.skill != Skill.THROWING:
        fight.tell(RanOut(person.name, arm.weapon.name))


def stray(fight: Fight, shooter: Person, weapon: Weapon, aimed_at: i64) -> None:
    """A miss may hit a bystander in the area fired on."""
    lines = fight.ground.lines(shooter.spot)
    victim: i64 = NOBODY
    highest: i64 = -1
    for person in fight.people:
        if person.in_action() and person.camp.neutral and suppression.in_area(fight, lines, aimed_at, person.spot):
            suppression.come_under_attack(fight, person)
            lot = fight.dice.lot(shooter.key, Purpose.STRAY, person.key)
            if lot > highest:
                victim, highest = person.index, lot
    if victim == NOBODY:
        return
    face = throw_die(fight, shooter.key, Purpose.STRAY, shooter.attacks, 100)
    struck = face <= fight.rules.stray_at_most
    if fight.logging:
        fight.tell(Strayed(shooter.name, face, fight.rules.stray_at_most, fight.name_of(victim) if struck else ""))
    if struck:
        wounds.hit(fight, fight.people[victim], shooter.index, weapon, shooter, shooter.attacks)
