"""The danger and the harm of every spot at once, for a search that will want most of them.

The answers are those of `exposure.danger_at` and `prospects.harm_at`, worked out once for each zone of like spots.
"""

from librt.vecs import append, vec
from mypy_extensions import i32, i64

from skirmish.engine.dice import mix
from skirmish.engine.scratch.outlook import CLOSE
from skirmish.engine.scratch.picture import Means, Threat
from skirmish.engine.state.fight import Fight
from skirmish.engine.state.person import Person
from skirmish.engine.tables.kit import Weapon
from skirmish.engine.tactics import exposure, prospects, threats
from skirmish.engine.terrain.rows import Lines, Rings, Zone, Zoning


def rings_of(fight: Fight, weapon: Weapon) -> Rings:
    rings = fight.scratch.picture.rings[weapon.index]
    if rings is None:
        edges = ring_edges(fight, weapon)
        rings = fight.scratch.picture.rings[weapon.index] = fight.ground.rings.setdefault(edges, Rings(edges))
    return rings


def ring_edges(fight: Fight, weapon: Weapon) -> tuple[int, ...]:
    rules, reach2 = fight.rules, int(fight.ground.reach2)
    edges: set[int] = {reach2, weapon.longest2, weapon.blast * weapon.blast or reach2}
    band = int(weapon.range2)
    while weapon.fires and band < weapon.longest2:
        edges.add(band)
        band *= 4
    if not weapon.fires:
        edges.add(exposure.rush(fight) ** 2)
    if weapon.automatic:
        edges.add(min(CLOSE * CLOSE, weapon.longest2))
    farthest = max(edges)
    if fight.setup.dark:
        sight2 = int(rules.sight2[fight.setup.scenery.light])
        edges |= {rules.dark_near2, sight2}
        farthest = farthest if fight.setup.patchy else min(farthest, max(reach2, sight2))
    elif fight.setup.patchy:
        edges.add(rules.dark_near2)
    return tuple(sorted([edge for edge in edges if edge <= farthest]))


def zones_of(fight: Fight, lines: Lines, weapon: Weapon) -> vec[Zone]:
    rings = rings_of(fight, weapon)
    for zoning in lines.zonings:
        if zoning.rings is rings:
            return zoning.zones
    zones = draw_zones(fight, lines, rings.edges)
    lines.zonings = append(lines.zonings, Zoning(rings, zones))
    return zones


def draw_zones(fight: Fight, lines: Lines, edges: vec[i64]) -> vec[Zone]:
    ground = fight.ground
    zones: dict[int, Zone] = {}
    zone: Zone | None = None
    last: i64 = 0
    for end in ground.ends_of(lines):
        spot, ring = i64(end), i64(0)
        gap2 = ground.gap2_from(lines, spot)
        if gap2 > edges[len(edges) - 1]:
            continue
        while gap2 > edges[ring]:
            ring += 1
        cover, own_cover = i64(lines.cover[spot]), i64(lines.own_cover[spot])
        doors = i64(lines.doors[spot]) if len(lines.doors) > 0 else i64(0)
        # Someone who stands at a door can open it, so their spot is like no other.
        kind = (
            -1 - spot if doors > 0 and ground.at_a_door[spot] else ((doors << 8 | ring) << 8 | cover) << 8 | own_cover
        )
        if zone is None or kind != last:
            zone, last = zones.get(kind), kind
            if zone is None:
                zone = zones[kind] = Zone(spot, gap2, cover, own_cover, doors > 0)
        zone.spots = append(zone.spots, end)
    ground.cached_bytes += 6 * len(lines.ends) + 200 * len(zones)
    return vec[Zone](zones.values())


def weigh_danger(fight: Fight, person: Person) -> None:
    """After `prospects.list_means`. The last answers stand while the picture is the same."""
    picture = fight.scratch.picture
    own = (person.camp.kept.sight_version << 1 | i64(picture.has_gun)) << 1 | i64(picture.committed)
    things = threats.fingerprint(picture) ^ mix(own)
    picture.all_weighed = True
    if things != picture.weighed_for:
        picture.weighed_for, dangers = things, picture.dangers
        for spot in range(len(dangers)):
            dangers[spot] = 0
        for index in range(picture.size):
            add_danger(fight, picture.threats[index], dangers)
        for spot in range(len(dangers) if fight.setup.patchy else i64(0)):
            if dangers[spot] > 0:
                dangers[spot] = exposure.in_its_light(fight, spot, dangers[spot])


def add_danger(fight: Fight, threat: Threat, dangers: vec[i64]) -> None:
    for zone in zones_of(fight, threat.lines, threat.weapon):
        if not zone.behind_doors or is_uneven(fight) or exposure.is_open_to(fight, threat.lines, zone.first):
            danger = threat.weight * exposure.danger_from(fight, threat, zone.gap2, zone.cover)
            for spot in in_sight(fight, threat.lines, zone) if is_uneven(fight) else zone.spots:
                dangers[i64(spot)] += danger


def is_uneven(fight: Fight) -> bool:
    """Smoke or patches of light make some spots of a zone unlike the rest."""
    return len(fight.clouds) > 0 or fight.setup.patchy


def in_sight(fight: Fight, lines: Lines, zone: Zone) -> vec[i32]:
    spots = vec[i32]()
    for spot in zone.spots:
        if exposure.is_open_to(fight, lines, i64(spot)):
            spots = append(spots, spot)
    return spots


def harm_fingerprint(fight: Fight, person: Person) -> i64:
    """Of all that `prospects.harm_to` goes by. Order counts, since the firing spots are listed as they are found."""
    picture = fight.scratch.picture
    things = mix((person.camp.kept.sight_version << 1 | i64(picture.presses_home)) << 1 | i64(picture.enemies > 0))
    for index in range(picture.size):
        threat = picture.threats[index]
        kind = ((threat.worth << 1 | i64(threat.too_many)) << 1 | i64(threat.hits_back)) << 1 | i64(threat.weapon.fires)
        things = mix(things ^ (((threat.spot << 12 | kind) << 1 | i64(threat.is_tied_up)) << 7 | threat.urgency))
    for way in range(picture.ways):
        means = picture.means[way]
        things = mix(mix(mix(things ^ (means.weapon.index << 8 | means.liking)) ^ means.least_dm) ^ means.good_dm)
        things = mix(things ^ means.edge)
    return things


def weigh_harm(fight: Fight, person: Person) -> None:
    """The last answers stand for a friend with the same enemies and the same means."""
    picture, things = fight.scratch.picture, harm_fingerprint(fight, person)
    picture.harms_weighed = True
    if things == picture.harms_for:
        return
    picture.harms_for = things
    harms, firing_spots = picture.harms, picture.firing_spots
    for index in range(picture.firing_count):
        harms[firing_spots[index]] = 0
    picture.firing_count = 0
    for index in range(picture.size):
        for way in range(picture.ways):
            add_harm(fight, picture.threats[index], picture.means[way])


def add_harm(fight: Fight, threat: Threat, means: Means) -> None:
    picture = fight.scratch.picture
    harms, firing_spots, count = picture.harms, picture.firing_spots, picture.firing_count
    for zone in zones_of(fight, threat.lines, means.weapon):
        if not zone.behind_doors or is_uneven(fight) or exposure.is_open_to(fight, threat.lines, zone.first):
            harm = prospects.harm_to(fight, threat, means, zone.gap2, zone.own_cover)
            if harm == 0:
                continue
            for each in in_sight(fight, threat.lines, zone) if is_uneven(fight) else zone.spots:
                spot = i64(each)
                before = harms[spot]
                if before == 0:
                    firing_spots[count] = spot
                    count += 1
                if harm > before:
                    harms[spot] = harm
    picture.firing_count = count
