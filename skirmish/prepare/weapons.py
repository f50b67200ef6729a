"""The engine's weapons, and the ammunition that comes with them."""

from collections.abc import Iterator

from skirmish.engine.tables.kit import ENDLESS, Arm, Weapon
from skirmish.engine.tables.settings import centimetres
from skirmish.engine.vocabulary import NOTHING, Attack, Harm, Skill
from skirmish.errors import Location
from skirmish.prepare.charts import REGIONS, engine_chart, has_own_shares
from skirmish.prepare.names import NO_WEAPONS, Names
from skirmish.scenario import catalogue
from skirmish.scenario.model import kit
from skirmish.scenario.model.people import Member
from skirmish.scenario.model.scenario import Spec
from skirmish.scenario.spelling import find

USUAL_SKILL = {"brawl": "brawling", "melee": "melee", "fire": "firearms"}
FARTHEST = 10**9
"""Centimetres: beyond any map, and small enough to square."""


class Armoury:
    def __init__(self, spec: Spec, names: Names, reach2: int) -> None:
        self.names = names
        written = dict.fromkeys(NO_WEAPONS, kit.Weapon(attack="brawl", harm="blunt", rating=1)) | catalogue.weapons(
            spec
        )
        self.skills = list(dict.fromkeys([*Skill.NAMES, *(each.skill for each in written.values() if each.skill)]))
        usual_chart = engine_chart(spec.rules.wounds)
        self.weapons: list[Weapon] = []
        for index, (name, each) in enumerate(written.items()):
            reach = max(1, centimetres(each.range))
            longest = min(FARTHEST, reach * 2**spec.rules.fire.doublings, centimetres(each.longest or FARTHEST))
            weapon = Weapon(
                index=index,
                name=name,
                attack=Attack.NAMES.index(each.attack),
                harm=Harm.NAMES.index(each.harm),
                rating=each.rating,
                range=reach,
                longest2=longest**2 if each.attack == "fire" else reach2,
                dm=each.dm,
                skill=self.skills.index(each.skill or USUAL_SKILL[each.attack]),
                automatic=each.automatic and each.attack == "fire",
                burst=spec.rules.fire.burst,
                magazine=each.magazine or 0,
                blast=centimetres(each.blast),
                smoke=centimetres(each.smoke),
                lasts=each.lasts,
                fuse=each.fuse,
                indirect=each.indirect,
                shells=each.shells,
                scatter=centimetres(each.scatter) if each.indirect else 0,
                noise=centimetres(_noise_of(each, spec)),
                chart=engine_chart(spec.rules.wounds, each) if has_own_shares(each) else usual_chart,
            )
            self.weapons.append(weapon)
            if weapon.grenade and not weapon.fires:
                names.refuse(("weapons", name), "A weapon with blast or smoke is thrown.", "Give it `attack: fire`.")

            if weapon.indirect and not weapon.grenade:
                names.refuse(("weapons", name), "Indirect fire is of shells.", "Give it a `blast`, or `smoke`.")

    def named(self, name: str, location: Location) -> Weapon:
        index = self.names.weapon(name, location)
        return self.weapons[self.names.weapons["unarmed"] if index == NOTHING else index]

    def arms_of(self, member: Member, location: Location) -> Iterator[Arm]:
        carried = [self.named(name, (*location, "weapons", index)) for index, name in enumerate(member.weapons)]
        rounds: dict[int, int] = {}
        if isinstance(member.ammunition, dict):
            for name, count in member.ammunition.items():
                rounds[self.named(name, (*location, "ammunition", name)).index] = count
        elif member.ammunition is not None:
            rounds = {weapon.index: member.ammunition for weapon in carried if not weapon.grenade}
        for weapon in carried:
            yield new_arm(weapon, rounds.get(weapon.index))


def _noise_of(weapon: kit.Weapon, spec: Spec) -> float:
    is_loud = weapon.attack == "fire" and weapon.harm in ("bullet", "fragment")
    usual = spec.rules.noise.shot if is_loud else spec.rules.noise.quiet
    return usual if weapon.noise is None else weapon.noise


def new_arm(weapon: Weapon, rounds: int | None) -> Arm:
    if not weapon.fires:
        return Arm(weapon, ENDLESS)
    return Arm(weapon, rounds if rounds is not None else 1 if weapon.grenade else ENDLESS)


def armour_ratings(worn: kit.Armour | tuple[str, ...], spec: Spec, names: Names, where: Location) -> list[int]:
    """The best in each location, of whatever is worn."""
    known = catalogue.armour(spec)
    pieces = [worn] if isinstance(worn, kit.Armour) else []
    for index, name in enumerate(() if isinstance(worn, kit.Armour) else worn):
        if (piece := find(name, known)) is None:
            names.unknown((*where, "armour", index), "armour", name, known)
        else:
            pieces.append(piece)
    return [max((getattr(piece, region) for piece in pieces), default=0) for region in REGIONS]
