"""Putting the engine's set-up together."""

from collections import Counter
from collections.abc import Iterator, Mapping
from typing import Any

from pydantic import BaseModel

from skirmish.engine.tables.kit import EVERYONE, NO_CAMP, Cloud, Item, Mine
from skirmish.engine.tables.settings import Settings, centimetres
from skirmish.engine.tables.setup import Group, Role, Setup, SideSetup
from skirmish.engine.terrain.ground import Ground
from skirmish.engine.vocabulary import NOTHING
from skirmish.prepare import sides
from skirmish.prepare.conditions import Conditions
from skirmish.prepare.names import FALL, RULED, Names, items_of, people_of
from skirmish.prepare.orders import Orders
from skirmish.prepare.people import Profiles, readiness_of
from skirmish.prepare.scenery import scenery_of
from skirmish.prepare.weapons import Armoury, new_arm
from skirmish.scenario.model.people import Member
from skirmish.scenario.model.scenario import Spec
from skirmish.scenario.resolve import Draw, Edition
from skirmish.scenario.spelling import find, quoted
from skirmish.scenario.values import parse_dice


def build_setup(edition: Edition, ground: Ground, names: Names, order_numbers: dict[tuple[str, str], int]) -> Setup:
    spec = edition.spec
    armoury = Armoury(spec, names, ground.reach2)
    conditions = Conditions(names, spec.rules.round.seconds)
    orders = Orders(spec, names, conditions, order_numbers)
    items = list(_items(spec, armoury))
    orders.pointless = _pointless_verbs(edition, armoury, items)
    camps = sides.alliances(spec, names)
    groups, roles = _people(edition, Profiles(spec, armoury, orders, camps))
    side_setups = list(sides.side_setups(spec, camps, conditions))
    ambush = sides.ambush(spec, conditions)
    objectives = [
        sides.objective(spec, objective, conditions, ("end", "objectives", index))
        for index, objective in enumerate(spec.end.objectives)
    ]
    scenery = scenery_of(spec, conditions)
    _check_history(spec, names)
    return Setup(
        rules=Settings(dict(_by_path(spec.rules, ""))),
        ground=ground,
        roles=roles,
        groups=groups,
        sides=side_setups,
        units=[names.unit(*unit) for unit in names.units],
        camps=[" + ".join(camp) for camp in camps],
        weapons=armoury.weapons,
        unarmed=armoury.weapons[names.weapons["unarmed"]],
        fall=armoury.weapons[names.weapons[FALL]],
        ruled_wound=armoury.weapons[names.weapons[RULED]],
        skill_names=[name.replace("_", " ").capitalize() for name in armoury.skills],
        ambush=ambush,
        objectives=objectives,
        items=items,
        mines=list(_mines(spec, armoury, side_setups)),
        smoke=list(_smoke(spec, names)),
        scenery=scenery,
        timers=list(conditions.timers.values()),
        round_limit=spec.end.rounds,
        last_timer=conditions.last_timer,
        longest_lull=conditions.longest_lull,
        written_orders=len(order_numbers),
        drawn=edition.drawn,
    )


def _by_path(section: BaseModel, prefix: str) -> Iterator[tuple[str, Any]]:
    for name in type(section).model_fields:
        value = getattr(section, name)
        if isinstance(value, BaseModel):
            yield from _by_path(value, f"{prefix}{name}.")
        else:
            yield prefix + name, value


def draws_of(edition: Edition, name: str, member: Member) -> tuple[Draw, ...]:
    return edition.draws.get(name) or (Draw(1, {}, member),)


def _people(edition: Edition, profiles: Profiles) -> tuple[list[Group], list[Role]]:
    names = profiles.names
    units = {unit: index for index, unit in enumerate(names.units)}
    groups: list[Group] = []
    roles: list[Role] = []
    halves = {person: half for side in edition.spec.sides.values() for person, half in _halves(side.members).items()}
    added = edition.spec.added
    for side_name, name, member in edition.spec.members():
        side, people = names.sides[side_name], people_of(name, member)
        dice, faces, plus = parse_dice(member.count) if isinstance(member.count, str) else (0, 0, len(people))
        groups.append(Group(len(groups), name, dice, faces, plus, name in added))
        draws = draws_of(edition, name, member)
        choices = [profiles.of(name, draw.member, side_name, draw.drawn) for draw in draws]
        weights = [draw.weight for draw in draws]
        for number, person in enumerate(people, 1):
            role = Role(
                name=person,
                side=side,
                team=units[side, member.team],
                group=groups[-1],
                number=number,
                half=halves[person],
                profiles=choices,
                weights=weights,
            )
            roles.append(role)
    return groups, roles


def _halves(members: Mapping[str, Member]) -> dict[str, int]:
    """Each team is dealt into two halves by what its people are, so that their names and order give no edge."""
    dealt: Counter[str | None] = Counter()
    halves = {}
    for name, member in sorted(members.items(), key=lambda item: (-readiness_of(item[1]), repr(item[1]))):
        for person in people_of(name, member):
            halves[person] = dealt[member.team] % 2
            dealt[member.team] += 1
    return halves


def _pointless_verbs(edition: Edition, armoury: Armoury, items: list[Item]) -> set[str]:
    spec = edition.spec
    carried = {
        find(weapon, armoury.names.weapons)
        for side in spec.sides.values()
        for name, member in side.members.items()
        for draw in draws_of(edition, name, member)
        for weapon in draw.member.weapons
    } | {item.arm.weapon.index for item in items if item.arm}
    given = (name for step in spec.script if step.kit for name in step.kit.weapons or ())
    carried |= {find(name, armoury.names.weapons) for name in given}
    bombs = [armoury.weapons[index] for index in carried if index is not None and armoury.weapons[index].grenade]
    grenades, shells = (any(each.indirect == indirect for each in bombs) for indirect in (False, True))
    graded = spec.rules.surprise.system == "graded"
    members = [draw.member for _, name, member in spec.members() for draw in draws_of(edition, name, member)]
    needed = {
        "throw": grenades,
        "call_fire": shells,
        "evade": bool(bombs),
        "boost": graded,
        "recover": graded,
        "watch": spec.surprise is not None or any(member.hidden for member in members),
        "sneak": any(member.unaware or member.asleep for member in members),
    }
    return {verb for verb, used in needed.items() if not used}


def _items(spec: Spec, armoury: Armoury) -> Iterator[Item]:
    for place, name, item, location in items_of(spec):
        spot = armoury.names.place(place, location[:3]).spots[0]
        weapon = find(name, armoury.names.weapons)
        arm = None if weapon is None else new_arm(armoury.weapons[weapon], item.ammunition)
        known_to = EVERYONE if item.find is None else NO_CAMP
        yield Item(arm.weapon.name if arm else armoury.names.thing(name, location), spot, item.find or 0, known_to, arm)


def _mines(spec: Spec, armoury: Armoury, side_setups: list[SideSetup]) -> Iterator[Mine]:
    names = armoury.names
    for index, mine in enumerate(spec.map.mines if spec.map else ()):
        location = ("map", "mines", index)
        weapon = armoury.named(mine.weapon, (*location, "weapon"))
        if not weapon.grenade and find(mine.weapon, names.weapons) is not None:
            names.refuse((*location, "weapon"), f"{quoted(mine.weapon)} does not explode.", "Give it a `blast`.")
        camp = NOTHING if mine.laid_by is None else side_setups[names.side(mine.laid_by, (*location, "laid_by"))].camp
        for spot in names.place(mine.at, (*location, "at")).spots:
            yield Mine(spot, weapon, camp, index)


def _smoke(spec: Spec, names: Names) -> Iterator[Cloud]:
    for index, smoke in enumerate(spec.map.smoke if spec.map else ()):
        spot = names.place(smoke.at, ("map", "smoke", index, "at")).spots[0]
        yield Cloud(spot, centimetres(smoke.radius), smoke.rounds or spec.end.rounds)


def _check_history(spec: Spec, names: Names) -> None:
    if spec.history is not None:
        if spec.history.winner not in (None, "draw"):
            names.side(str(spec.history.winner), ("history", "winner"))
        for index, figure in enumerate(spec.history.figures):
            if figure.side is not None:
                names.side(figure.side, ("history", "figures", index, "side"))
