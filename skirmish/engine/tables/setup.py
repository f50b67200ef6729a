"""Everything about a fight that never changes while it is played."""

from typing import Final

from librt.vecs import vec
from mypy_extensions import i64

from skirmish.engine.dice import key_of
from skirmish.engine.tables.kit import Arm, Cloud, Item, Mine, Weapon
from skirmish.engine.tables.orders import Condition, Goal, Objective, OrderList, Party, Test
from skirmish.engine.tables.past import Past
from skirmish.engine.tables.scenery import Scenery
from skirmish.engine.tables.settings import Settings
from skirmish.engine.terrain.ground import Ground, Place
from skirmish.engine.vocabulary import NOTHING, Awareness, Light, Skill


class Scores:
    """What graded surprise asks of a person."""

    def __init__(
        self, *, agility: i64, perception: i64, intelligence: i64, awareness: i64, stealth: i64, tactics: i64
    ) -> None:
        self.agility: Final = agility
        self.perception: Final = perception
        self.intelligence: Final = intelligence
        self.awareness: Final = awareness
        self.stealth: Final = stealth
        self.tactics: Final = tactics


class Profile:
    """A person's numbers. `skills` holds a DM for each skill, and `armour` a rating for each location."""

    def __init__(
        self, *, readiness: i64, green: bool, skills: list[int], conditions: dict[str, int],
        arms: list[Arm], armour: list[int], alertness: i64, scores: Scores, leader: bool, hidden: bool,
        past: Past, pinned: bool, start: Place, exit: Place | None, arrives: Condition | None,
        order_list: OrderList, written: tuple[str, ...], drawn: dict[str, str], awareness: i64, beat: list[Place],
        captive: bool, carries: tuple[str, ...],
    ) -> None:  # fmt: skip
        self.readiness: Final = readiness
        self.green: Final = green
        """Known to have no experience of combat or trauma."""
        self.skills: Final = vec[i64](skills)
        self.leadership: Final[i64] = skills[Skill.LEADERSHIP]
        self.has_esprit: Final[bool] = skills[Skill.ESPRIT] > 0
        self.conditions: Final = conditions
        self.conditions_dm: Final[i64] = sum(conditions.values())
        self.drunk: Final[bool] = "drunk" in [name.casefold() for name in conditions]
        self.arms: Final = arms
        self.armour: Final = vec[i64](armour)
        self.alertness: Final = alertness
        self.scores: Final = scores
        self.leader: Final = leader
        self.hidden: Final = hidden
        self.awareness: Final = awareness
        self.beat: Final = beat
        """The round that they walk while they are unaware."""
        self.captive: Final = captive
        self.carries: Final = carries
        self.past: Final = past
        self.pinned: Final = pinned
        self.start: Final = start
        self.exit: Final = exit
        self.arrives: Final = arrives
        self.order_list: Final = order_list
        self.written: Final = written
        self.drawn: Final = drawn
        self.seasoned: Profile | None = None
        """For the green: the same person, once they have gained experience."""


class Group:
    """A member of a side, of whom there are `dice` d `sides` + `plus`."""

    def __init__(self, index: i64, name: str, dice: i64, sides: i64, plus: i64, added: bool) -> None:
        self.index: Final = index
        self.name: Final = name
        self.key: Final = key_of(name)
        self.dice: Final = dice
        self.sides: Final = sides
        self.plus: Final = plus
        self.added: Final = added
        """It is in no fight until the referee brings it in."""


class Role:
    """One person's place in the scenario, and the profiles that they may draw."""

    def __init__(
        self, *, name: str, side: i64, team: i64, group: Group, number: i64, half: i64, profiles: list[Profile],
        weights: list[int],
    ) -> None:  # fmt: skip
        self.name: Final = name
        self.key: Final = key_of(name)
        self.side: Final = side
        self.team: Final = team
        """An index into the set-up's units: the side's own, for someone in no team."""
        self.group: Final = group
        self.number: Final = number
        self.half: Final = half
        self.profiles: Final = profiles
        self.weights: Final = weights


class SideSetup:
    """A side. Its people are the unit with the same index."""

    def __init__(
        self, name: str, camp: i64, surprise_dm: i64, joins: i64, joins_when: Condition | None, care: i64, help: i64
    ) -> None:
        self.name: Final = name
        self.key: Final = side_key(name)
        self.camp: Final = camp
        self.surprise_dm: Final = surprise_dm
        self.joins: Final = joins
        self.joins_when: Final = joins_when
        self.care: Final = care
        self.help: Final = help
        """Seconds from the end of the fight until that care comes."""


def side_key(name: str) -> i64:
    """A side's dice are its own, even when a person has the same name."""
    return key_of("side\n" + name)


class Ambush:
    """`side` is NOTHING for a chance meeting."""

    def __init__(self, side: i64, by_tactics: bool, trigger: Condition | None) -> None:
        self.side: Final = side
        self.by_tactics: Final = by_tactics
        self.written_trigger: Final[bool] = trigger is not None
        self.trigger: Final = Condition(Test.ENEMY_SEEN) if trigger is None else trigger
        """With none written, sides that start out of each other's sight keep their surprise until they meet."""
        self.on_contact: Final[bool] = self.trigger.test == Test.ENEMY_SEEN and self.trigger.wanted


def is_a_few(party: Party, side: Party) -> bool:
    """If most of a side are protected, they must still do the fighting."""
    return 2 * len(party.members) <= len(side.members)


def wards_of(objectives: list[Objective], units: list[Party]) -> list[int]:
    parties = [
        each.party for each in objectives if each.goal == Goal.PROTECT and is_a_few(each.party, units[each.side])
    ]
    return [member for party in parties for member in party.members]


class Setup:
    def __init__(
        self, *, rules: Settings, ground: Ground, roles: list[Role], groups: list[Group], sides: list[SideSetup],
        units: list[Party], camps: list[str], weapons: list[Weapon], unarmed: Weapon, fall: Weapon,
        skill_names: list[str], ambush: Ambush | None, objectives: list[Objective], items: list[Item],
        mines: list[Mine], smoke: list[Cloud], scenery: Scenery, round_limit: i64, last_timer: i64,
        written_orders: i64, drawn: dict[str, str], longest_lull: i64, ruled_wound: Weapon, timers: list[Condition],
    ) -> None:  # fmt: skip
        self.rules: Final = rules
        self.ground: Final = ground
        self.roles: Final = roles
        self.groups: Final = groups
        self.sides: Final = sides
        self.has_care: Final[bool] = any([side.care != NOTHING for side in sides])
        self.units: Final = units
        """The sides, and then the teams."""
        self.camps: Final = camps
        """The name of each alliance. Bystanders have the index after the last, which as an outcome is a draw."""
        self.weapons: Final = weapons
        self.unarmed: Final = unarmed
        self.fall: Final = fall
        self.ruled_wound: Final = ruled_wound
        """What the logs give as the weapon when the referee wounds someone."""
        self.skill_names: Final = vec[str](skill_names)
        self.ambush: Final = ambush
        self.objectives: Final = vec[Objective](objectives)
        self.items: Final = items
        self.mines: Final = mines
        self.mined: Final = Place("", [mine.spot for mine in mines], ground.size).holds
        self.smoke: Final = smoke
        self.scenery: Final = scenery
        self.dark: Final[bool] = scenery.light != Light.DAY
        self.dark_dm: Final[i64] = rules.light_dm[scenery.light]
        """Those two are of the light that most of the map has."""
        self.patchy: Final = scenery.patchy
        unwary = [role.side for role in roles for each in role.profiles if each.awareness != Awareness.AWARE]
        self.guarded: Final[bool] = len(unwary) > 0
        self.has_guards: Final = vec[bool]([side in unwary for side in range(len(sides))])
        """Whether anyone begins unaware or asleep: in the fight, and on each side."""
        self.timers: Final = timers
        """The times that a lull can pass on to."""
        self.round_limit: Final = round_limit
        self.last_timer: Final = last_timer
        """The last round in which the mere passing of time can change anything."""
        self.longest_lull: Final = longest_lull
        """That any condition waits for."""
        self.written_orders: Final = written_orders
        self.drawn: Final = drawn
        self.hiding: Final[bool] = (ambush is not None and ambush.side != NOTHING and not ambush.on_contact) or any(
            [profile.hidden for role in roles for profile in role.profiles]
        )
        """It is a fight in which there may be someone in plain sight to be found by looking harder."""
        self.wards: Final = vec[i64](wards_of(objectives, units))
        """Those whose loss is their side's defeat, if they are few."""
        self.ambushers: Final[i64] = NOTHING if ambush is None else ambush.side
