"""A hit throws once on a chart, for both location and effect."""

from librt.vecs import extend
from mypy_extensions import i32, i64

from skirmish.engine.rules import dying, knowledge
from skirmish.engine.rules.presence import take_out
from skirmish.engine.state.fight import Fight
from skirmish.engine.state.person import Person
from skirmish.engine.tables.kit import Band, Weapon
from skirmish.engine.vocabulary import NOTHING, Effect, Harm, Harmed, Location, Presence, Purpose
from skirmish.events import Hit, Overcome, WentDown


def result(harm: i64, rating: i64, band: Band, face: i64, armour: i64) -> i64:
    """The effect of one face of the chart against this much armour. UNHURT means that it was stopped."""
    if armour >= rating:
        as_fragment = harm == Harm.FRAGMENT or harm == Harm.BLUNT
        if face - band.first >= (band.fragments_pass if as_fragment else band.bullets_pass):
            return Effect.UNHURT
    if band.effect == Effect.KIA and harm == Harm.BLUNT:
        return Effect.INC
    return band.effect


def hit(
    fight: Fight, victim: Person, attacker: i64, weapon: Weapon, thrower: Person, nth: i64, fells: bool = False
) -> None:
    """One that `fells` is at least INC, unless armour stops it."""
    ruling = fight.directions.ruling
    if ruling.who == thrower.index and ruling.effect != NOTHING:
        if fight.logging:
            tell_hit(fight, victim, attacker, weapon, (), ruling.location, ruling.effect, False)
        wound(fight, victim, attacker, weapon, ruling.location, ruling.effect)
        return
    chart = weapon.chart
    two_dice = chart.faces == 36
    if two_dice:
        first, second = fight.dice.throw_two(thrower.key, Purpose.WOUND, nth)
    else:
        first, second = fight.dice.throw(thrower.key, Purpose.WOUND, 2 * nth, chart.faces), i64(0)
    face = 6 * (first - 1) + second if two_dice else first
    band = chart.band(face)
    effect = result(weapon.harm, weapon.rating, band, face, victim.armour_at(band.location))
    felled = fells and effect == Effect.WIA
    if felled:
        effect = Effect.INC
    if fight.logging:
        dice: tuple[int, ...] = (int(first), int(second))[: 2 if two_dice else 1]
        knocked_out = effect == Effect.INC and band.effect == Effect.KIA
        tell_hit(fight, victim, attacker, weapon, dice, band.location, effect, knocked_out, felled)
    if effect != Effect.UNHURT:
        wound(fight, victim, attacker, weapon, band.location, effect)


def hit_unaimed(fight: Fight, victim: Person, attacker: i64, weapon: Weapon) -> None:
    """For a blast or a fall the victim throws, on dice numbered below 0 to keep them apart from their own attacks'."""
    hit(fight, victim, attacker, weapon, victim, -victim.next_throw())


def wound(fight: Fight, victim: Person, attacker: i64, weapon: Weapon, location: i64, effect: i64) -> None:
    enter(fight, victim, attacker, weapon, location, effect)
    if fight.rules.simultaneous:
        fight.pending.append((victim.index, location, effect))
    else:
        take_effect(fight, victim, location, effect)


def enter(fight: Fight, victim: Person, attacker: i64, weapon: Weapon, location: i64, effect: i64) -> None:
    """Among the casualties."""
    row = fight.scratch.wound_row
    row[0], row[1], row[2], row[3] = i32(fight.round), i32(fight.milliseconds()), i32(victim.index), i32(attacker)
    row[4], row[5], row[6], row[7] = i32(weapon.index), i32(location), i32(effect), i32(victim.spot)
    fight.casualties = extend(fight.casualties, row)
    fight.lull_began = fight.round
    bruises = weapon.harm == Harm.BLUNT and weapon is not fight.setup.ruled_wound
    victim.harmed = max(victim.harmed, i64(Harmed.BRUISED) if bruises else i64(Harmed.BLEEDING))
    if fight.setup.has_care and effect == Effect.KIA and victim.side.setup.care != NOTHING:
        dying.throw_for_life(fight, victim)


def take_effect(fight: Fight, victim: Person, location: i64, effect: i64) -> None:
    if 0 < fight.rules.wounds_add_up <= victim.wounds + 1 and max(effect, victim.status) == Effect.WIA:
        effect = Effect.INC
        if fight.logging:
            fight.tell(Overcome(victim.name, victim.wounds + 1))
    worse = effect > victim.status
    if worse:
        victim.status = effect
    victim.wounded = True
    if victim.untreated == 0 and victim.in_action():
        victim.camp.untreated += 1
        victim.memory.was_first_hurt()
    bear(victim, location)
    fight.aim_changed()
    for camp in fight.camps:
        if camp.opposes(victim.camp) and knowledge.in_sight_of(fight, camp, victim):
            camp.memory.seen_hurt_in[victim.index] = fight.round
    if effect != Effect.WIA and worse:
        if fight.logging:
            fight.tell(WentDown(victim.name, fight.where(victim), Effect.NAMES[effect]))
        if victim.in_action():
            take_out(fight, victim, Presence.DOWN)


def bear(person: Person, location: i64) -> None:
    """What lasts of any wound: the DM until it is treated, and a limp."""
    person.wounds += 1
    person.untreated += 1
    if location == Location.RIGHT_LEG or location == Location.LEFT_LEG:
        person.lame = True


def settle_pending(fight: Fight) -> None:
    if len(fight.pending) > 0:
        for victim, location, effect in fight.pending:
            take_effect(fight, fight.people[victim], location, effect)
        fight.pending = []


def tell_hit(
    fight: Fight, victim: Person, attacker: i64, weapon: Weapon, dice: tuple[int, ...], location: i64, effect: i64,
    knocked_out: bool, felled: bool = False,
) -> None:  # fmt: skip
    fight.tell(
        Hit(
            victim=victim.name,
            side=victim.side.name,
            attacker=fight.name_of(attacker),
            weapon=weapon.name,
            at=fight.where(victim),
            chart=weapon.chart.name,
            dice=dice,
            location=Location.NAMES[location],
            effect="stopped" if effect == Effect.UNHURT else Effect.NAMES[effect],
            knocked_out=knocked_out,
            felled=felled,
        )
    )
