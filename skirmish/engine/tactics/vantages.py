"""Choosing a spot to fire from."""

from typing import Final

from librt.vecs import vec
from mypy_extensions import i64

from skirmish.engine.fight import Fight
from skirmish.engine.ground import Ground
from skirmish.engine.kit import Weapon
from skirmish.engine.person import Person
from skirmish.engine.rows import Lines, Vantage
from skirmish.engine.rules import attacks, routing
from skirmish.engine.rules.presence import is_free
from skirmish.engine.rules.sight import sees
from skirmish.engine.survey import NO_ROUTE
from skirmish.engine.words import NOWHERE

WORTH_OF_COVER: Final[i64] = 1200
WORTH_OF_DM: Final[i64] = 800
"""Centimetres that someone will walk for each point."""


def firing_position(fight: Fight, person: Person, weapon: Weapon, needs: i64, lead: i64) -> i64:
    """The spot with the best balance of walk, cover and shot, which is how a flank gets found."""
    ground, lines = fight.ground, fight.ground.lines(lead)
    worst_dm = fight.rules.attack_needs - needs - attacks.own_dm(fight, person, weapon)
    if ground.square > 0 or fight.obscured:
        return weigh_positions(fight, person, weapon, worst_dm, lines).spot
    # Where nothing fills a spot or blocks a line, the answer holds for every fight.
    known = lines.vantages[person.spot] if len(lines.vantages) > 0 else None
    last: Vantage | None = None
    while known is not None:
        if known.suits(weapon, fight.rules.range_dm, worst_dm):
            return known.spot
        last, known = known, known.next
    known = weigh_positions(fight, person, weapon, worst_dm, lines)
    if not known.by_lot:
        keep(ground, lines, person.spot, last, known)
    return known.spot


def keep(ground: Ground, lines: Lines, origin: i64, last: Vantage | None, vantage: Vantage) -> None:
    if len(lines.vantages) == 0:
        ground.make_room(8 * ground.size)
        lines.vantages = vec[Vantage | None]([None] * ground.size)
    ground.make_room(100)
    if last is None:
        lines.vantages[origin] = vantage
    else:
        last.next = vantage


def weigh_positions(fight: Fight, person: Person, weapon: Weapon, worst_dm: i64, lines: Lines) -> Vantage:
    ground, lead = fight.ground, lines.origin
    costs = ground.routes_from(person.spot).costs
    by_lot = False
    chosen: i64 = NOWHERE
    least: i64 = NO_ROUTE
    for end in ground.ends_of(lines):
        spot = i64(end)
        dm, cost = -i64(lines.own_cover[spot]), i64(costs[spot])
        score = cost - WORTH_OF_COVER * i64(lines.cover[spot]) - WORTH_OF_DM * dm
        if score > least or dm < worst_dm or cost == NO_ROUTE:
            continue
        gap2 = ground.gap2(spot, lead)
        ranged = attacks.range_dm(fight, weapon, gap2)
        score -= WORTH_OF_DM * ranged
        if gap2 > weapon.longest2 or dm + ranged < worst_dm or score > least or not sees(fight, lines, spot):
            continue
        if spot == person.spot or is_free(fight, spot):
            by_lot = score == least
            if score < least or routing.wins_lot(fight, person, spot, chosen):
                chosen, least = spot, score
    return Vantage(weapon, fight.rules.range_dm, worst_dm, chosen, by_lot)
