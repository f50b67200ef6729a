"""Grenades, mines and smoke. All of these are house rules, apart from the fragment column."""

from mypy_extensions import i64

from skirmish.engine.rules import attacks, suppression, wounds
from skirmish.engine.rules.knowledge import all_look_around
from skirmish.engine.rules.sight import cover_left, has_line
from skirmish.engine.rules.throws import begin_task, throw_task
from skirmish.engine.scratch.task import Task
from skirmish.engine.state.fight import Fight
from skirmish.engine.state.person import Person
from skirmish.engine.tables.kit import Arm, Cloud, Fuse, Mine, Noise, Weapon
from skirmish.engine.vocabulary import NOBODY, NOWHERE, Purpose
from skirmish.events import CaughtInBlast, Exploded, MinesFound, SmokeCleared, SmokeRose, Threw


def begin_throw(fight: Fight, person: Person, weapon: Weapon, spot: i64) -> Task:
    task = begin_task(fight, person, weapon.skill)
    task.add("range", attacks.range_dm(fight, weapon, fight.ground.gap2(person.spot, spot)))
    return task


def throw(fight: Fight, person: Person, spot: i64, arm: Arm) -> None:
    weapon, needs = arm.weapon, fight.rules.throw_needs
    attacks.open_fire(fight, person, arm)
    task = begin_throw(fight, person, weapon, spot)
    margin = throw_task(fight, person, Purpose.ATTACK, person.attacks, needs) - needs
    landed = spot if margin >= 0 else scatter(fight, person, spot)
    is_short = weapon.fuse == 1 and weapon.blast > 0 and not fight.format_1
    timed = is_short and margin >= fight.rules.well_timed
    if fight.logging:
        describe = fight.ground.describe
        at = None if landed == NOWHERE else describe(landed)
        fight.tell_action(
            Threw(person.name, weapon.name, fight.where(person), describe(spot), at, task.record(needs), timed)
        )
    suppression.fire_on(fight, person, spot, False)
    if landed == NOWHERE:
        return
    if weapon.fuse == 0 or timed:
        explode(fight, weapon, landed, person, False)
    else:
        rounds = weapon.fuse + i64(is_short and comes_late(fight, weapon, landed))
        fight.fuses.append(Fuse(weapon, landed, person.index, fight.round + rounds - 1))


def comes_late(fight: Fight, weapon: Weapon, landed: i64) -> bool:
    """Someone in its reach has had their turn. Unless they get another, only the slower side can ever run."""
    for rank in range(fight.cursor + i64(fight.turn.left() == 0)):
        person = fight.people[fight.agenda[rank]]
        if person.rank == rank and person.in_action() and in_blast(fight, weapon, landed, person.spot):
            return True
    return False


def scatter(fight: Fight, person: Person, aimed_at: i64) -> i64:
    """One of the other spots near the aim and in line with it, or NOWHERE if there is none."""
    lines = fight.ground.lines(aimed_at)
    near: list[int] = []
    for spot in range(fight.ground.size):
        if 0 < fight.ground.gap2(aimed_at, spot) <= fight.rules.scatter2 and has_line(fight, lines, spot):
            near.append(spot)
    return near[fight.dice.throw(person.key, Purpose.SCATTER, person.attacks, len(near)) - 1] if near else NOWHERE


def in_blast(fight: Fight, weapon: Weapon, centre: i64, spot: i64) -> bool:
    return (
        weapon.blast > 0
        and fight.ground.gap2(centre, spot) <= weapon.blast * weapon.blast
        and has_line(fight, fight.ground.lines(centre), spot)
    )


def in_danger(fight: Fight, spot: i64) -> bool:
    return blasts_due(fight, spot) > 0


def blasts_due(fight: Fight, spot: i64) -> i64:
    """How many live grenades would reach a spot, and shells that whoever is acting knows of."""
    count: i64 = 0
    for fuse in fight.fuses:
        if fuse.weapon.indirect:
            known = fight.due() != NOBODY and fight.people[fight.due()].camp is fight.people[fuse.thrower].camp
            count += i64(known and is_danger_close(fight, fuse.weapon, fuse.spot, spot))
        else:
            count += i64(in_blast(fight, fuse.weapon, fuse.spot, spot))
    return count


def is_danger_close(fight: Fight, weapon: Weapon, mark: i64, spot: i64) -> bool:
    reach = weapon.scatter + weapon.blast
    return weapon.blast > 0 and fight.ground.gap2(mark, spot) <= reach * reach


def take_a_fuse(fight: Fight) -> Fuse | None:
    """One whose time has come, if there is one."""
    for index, fuse in enumerate(fight.fuses):
        if fuse.round <= fight.round:
            return fight.fuses.pop(index)
    return None


def tread(fight: Fight, person: Person) -> bool:
    """Set off any mine on the spot that someone has stepped onto."""
    for index, mine in enumerate(fight.mines):
        if mine.spot == person.spot and mine.laid_by != person.camp.index:
            del fight.mines[index]
            fight.stress = True
            fight.fighting = True
            explode(fight, mine.weapon, mine.spot, person, True)
            find_minefield(fight, person, mine)
            return True
    return False


def find_minefield(fight: Fight, person: Person, mine: Mine) -> None:
    """One mine gives away the rest of its field."""
    left = [each.spot for each in fight.mines if each.field == mine.field]
    if left and mine.field not in person.camp.minefields:
        person.camp.minefields = (*person.camp.minefields, mine.field)
        if fight.logging:
            fight.tell(MinesFound(person.name, tuple([fight.ground.describe(spot) for spot in left])))


def explode(fight: Fight, weapon: Weapon, centre: i64, by: Person, mine: bool) -> None:
    """Friend and foe alike are suppressed, and may be hit. Whoever steps on a mine always is."""
    if weapon.smoke > 0:
        make_smoke(fight, Cloud(centre, weapon.smoke, fight.round + weapon.lasts))
    if weapon.blast == 0:
        return
    if fight.logging:
        fight.tell(Exploded(weapon.name, by.name, fight.ground.describe(centre), int(weapon.blast) / 100, mine))
    caught = [person for person in fight.people if person.in_action() and in_blast(fight, weapon, centre, person.spot)]
    blow_up(fight, weapon, centre, caught, by, mine)


def blow_up(fight: Fight, weapon: Weapon, centre: i64, caught: list[Person], by: Person, mine: bool) -> None:
    if fight.setup.guarded:
        fight.around.noises.append(Noise("a blast", centre, weapon.noise, NOBODY))
    for person in caught:
        suppression.come_under_attack(fight, person)
        if (mine and person is by) or is_struck(fight, weapon, centre, person):
            wounds.hit_unaimed(fight, person, NOBODY if mine else by.index, weapon)
    before = suppression.pinned(fight)
    for person in caught:
        if person.in_action() and not person.suppressed:
            suppression.suppress(person, suppression.BY_BLAST)
    if fight.logging:
        suppression.tell_suppressed(fight, before, by, "blast", centre, weapon.blast)


def is_struck(fight: Fight, weapon: Weapon, centre: i64, person: Person) -> bool:
    task = fight.begin_sum()
    task.add(weapon.name, weapon.dm)
    # A shell may fall on any side of them, so the best cover that they have counts.
    ground = fight.ground
    cover = ground.shelter[person.spot] if weapon.indirect else i64(ground.lines(centre).cover[person.spot])
    task.add("cover", -cover_left(fight, person.spot, cover))
    hit = (
        throw_task(fight, person, Purpose.BLAST, person.next_throw(), fight.rules.blast_needs)
        >= fight.rules.blast_needs
    )
    if fight.logging:
        fight.tell(CaughtInBlast(person.name, task.record(fight.rules.blast_needs), hit))
    return hit


def make_smoke(fight: Fight, cloud: Cloud) -> None:
    fight.clouds.append(cloud)
    fight.obscured = True
    fight.sight_changed()
    tell_smoke(fight, cloud)


def tell_smoke(fight: Fight, cloud: Cloud) -> None:
    if fight.logging:
        until = int(cloud.until) if cloud.until < fight.setup.round_limit else None
        fight.tell(SmokeRose(fight.ground.describe(cloud.spot), int(cloud.radius) / 100, until))


def thin_smoke(fight: Fight, round: i64) -> None:
    """As it will be when that round ends. A lull may stretch a fight past its limit, but not its lasting smoke."""
    last = min(round, fight.setup.round_limit - 1) if len(fight.setup.timers) > 0 else round
    cleared = [cloud for cloud in fight.clouds if cloud.until <= last]
    for cloud in cleared:
        fight.clouds.remove(cloud)
        if fight.logging:
            fight.tell(SmokeCleared(fight.ground.describe(cloud.spot)))
    if cleared:
        all_look_around(fight)
