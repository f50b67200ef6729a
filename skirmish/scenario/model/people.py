"""Sides and their members."""

from typing import Annotated, Any, ClassVar, Literal

from pydantic import BeforeValidator

from skirmish.engine import vocabulary
from skirmish.errors import did_you_mean
from skirmish.scenario import limits
from skirmish.scenario.model.base import Section, fields, shaped, with_keys
from skirmish.scenario.model.kit import Armour, BodyPart, SkillName
from skirmish.scenario.model.orders import Condition, Order
from skirmish.scenario.model.rules import Score
from skirmish.scenario.spelling import fold, keyword, quoted, snake_case
from skirmish.scenario.tree import Items, is_choice, origin_of, overlaid, respelt, without
from skirmish.scenario.values import (
    DM,
    Ammunition,
    Between,
    Days,
    Dice,
    Flag,
    Level,
    Name,
    Refusal,
    Wait,
    Whole,
    is_dice,
    is_whole,
    parse_dice,
    parse_whole,
)

SKILLS = vocabulary.Skill.NAMES
"""Those that the rules use. A weapon may name another."""
READINESS_PARTS = ("background", "training", "experience")
_EXPERIENCE = {"combat": "true", "trauma": "true", "none": "false"}


def _skill_name(name: object) -> str:
    return keyword(name, SKILLS) or snake_case(str(name))


def _skill(value: Any) -> Any:
    if level := keyword(value, ("familiarity", "expertise")):
        return level
    if not is_whole(value):
        raise Refusal(f"{quoted(value)} is not a level of skill.", "Write familiarity, expertise or a DM such as +2.")
    return Between(-limits.DM, limits.DM).check(parse_whole(value))


def count_range(count: int | str | None) -> tuple[int, int]:
    """The fewest and the most people that a member's `count` can come to."""
    if not isinstance(count, str):
        return (1, 1) if count is None else (count, count)
    dice, sides, plus = parse_dice(count)
    return dice + plus, dice * sides + plus


def _count(value: Any) -> Any:
    count = value if is_dice(value) else parse_whole(value)
    fewest, most = count_range(count)
    if fewest < 0 or most > limits.PEOPLE:
        cause = f"{quoted(value)} can come to {fewest if fewest < 0 else most:,} people."
        raise Refusal(cause, f"A group has from 0 to {limits.PEOPLE:,}.")
    return count


Skill = Annotated[Literal["familiarity", "expertise"] | Whole, BeforeValidator(_skill)]
Count = Annotated[Whole | Dice, BeforeValidator(_count)]


class GradedScores(Section):
    """Attributes and skills for graded surprise."""

    agility: Score | None = None
    """Sets initiative, and helps in sneaking."""
    perception: Score | None = None
    """Helps in noticing an ambush."""
    intelligence: Score | None = None
    """Helps in laying an ambush."""
    awareness: Score | None = None
    """The skill of noticing an ambush."""
    stealth: Score | None = None
    """The skill of sneaking."""
    tactics: Score | None = None
    """The skill of laying an ambush."""


class Member(Section):
    at: Name | None = None
    """Where they start. Needed when there is a map."""
    count: Count | None = None
    """Makes this a group, of people called `name 1`, `name 2` and so on."""
    readiness: Level | None = None
    """0 to 3. Left out, it comes from background, training and experience, or is 1 if none of those is given.

    Those three may also be written inside it: `readiness: {background: underclass, training: combat}`.
    """
    background: Literal["underclass", "hard_waged", "waged", "salaried", "upper"] | None = None
    """`underclass` gives a point of Readiness, and so does `hard_waged`: waged, with the referee's word."""
    training: Literal["combat", "physician", "none"] | None = None
    """Either kind gives a point of Readiness."""
    experience: Flag | None = None
    """Of combat or trauma (either word means true). It gives a point of Readiness."""
    skills: dict[SkillName, Skill] = {}
    """Each is `familiarity`, `expertise` or a DM, such as `firearms: expertise`."""
    conditions: dict[Name, DM] = {}
    """DMs to tasks and surprise, such as `drunk: -3`."""
    weapons: tuple[Name, ...] = ()
    """The first is in hand."""
    ammunition: Ammunition | dict[Name, Ammunition] | None = None
    """Rounds carried, loaded ones included: for each firearm, or by weapon. Left out: no end of rounds, one grenade."""
    armour: Armour | tuple[Name, ...] = Armour.model_construct()
    """Ratings, or pieces from the catalogue."""
    alertness: Literal["cautious", "alert", "unready", "relaxed"] = "alert"
    """How ready they are for an ambush."""
    graded: GradedScores = GradedScores.model_construct()
    """Attributes and skills for graded surprise."""
    team: Name | None = None
    """The name of the team that they belong to."""
    leader: Flag = False
    """Leads their team, and their side unless it has a better leader."""
    hidden: Flag = False
    """They start unseen by the enemy."""
    unaware: Flag = False
    """They know nothing until they see or hear something, and meanwhile only walk their `route`, round and round."""
    asleep: Flag = False
    """They are unaware, and see nothing."""
    captive: Flag = False
    """They start as a prisoner, until a friend frees them."""
    carries: tuple[Name, ...] = ()
    """Things that are not weapons, such as a key."""
    wounds: tuple[BodyPart, ...] = ()
    """Wounds (WIA) that they start with."""
    treated: Flag = False
    """Those wounds have had first aid."""
    healed_in: Days = 0
    """Days until those wounds are gone. Wounds that have this are on the mend, and do not worsen."""
    out: Literal["INC", "prisoner", "dead"] | None = None
    """They take no part in the fight, and this is why."""
    fit_in: Days = 0
    """Days until someone who is out as INC can fight again."""
    health_lost: Score = 0
    """[C] Points of Health lost for good, by being saved from dying. It is only kept for their sheet."""
    pinned: Flag = False
    """They start suppressed."""
    arrives: Condition | None = None
    """They come at the start of the first round in which this holds. Also `arrives: 3` and `{when: ...}`."""
    route: tuple[Name, ...] = ()
    """The places that a bare `move` order goes through."""
    exit: Name | None = None
    """Where they leave the field when they withdraw or flee."""
    orders: tuple[Order, ...] | None = None
    """A priority list."""
    doctrine: Name | None = None
    """A ready-made list, followed after `orders`."""

    synonyms: ClassVar[dict[str, str]] = {"weapon": "weapons", "ammo": "ammunition", "suppressed": "pinned"}

    @classmethod
    def spelt_out(cls, written: Any) -> Any:
        if not isinstance(written, dict):
            return written
        if isinstance(parts := written.get("readiness"), dict) and not is_choice(parts):
            parts = with_keys(parts, {part: part for part in READINESS_PARTS})
            for part in parts:
                if part not in READINESS_PARTS:
                    remedy = did_you_mean(str(part), READINESS_PARTS)
                    raise Refusal(f"{quoted(part)} is no part of Readiness.", remedy, ("readiness", part))
                if part in written:
                    raise Refusal(f"{quoted(part)} is given twice.", "Keep one of them.", (part,))
            written = overlaid(without(written, "readiness"), parts)
        if isinstance(experience := written.get("experience"), str) and fold(experience) in _EXPERIENCE:
            written["experience"] = respelt(experience, _EXPERIENCE[fold(experience)])
        for key in ("weapons", "armour", "wounds"):
            if isinstance(word := written.get(key), str) and fold(word) == "none":
                written[key] = Items(origin_of(word))
        if "skills" in written:
            skills = shaped(written["skills"], fields(cls)["skills"])
            if isinstance(skills, dict) and not is_choice(skills):
                written["skills"] = with_keys(skills, {fold(name): _skill_name(name) for name in skills})
        return written


class Joins(Section):
    side: Name
    """The side that they join."""
    when: Condition
    """What brings them in."""


class Side(Section):
    """Any member key written on a side is a default, which has been handed to the members by now."""

    members: dict[Name, Member]
    """Its people and groups, by name."""
    allies: tuple[Name, ...] = ()
    """Sides that fight beside this one, and share what they know."""
    neutral: Flag = False
    """Bystanders, hostile to nobody."""
    joins: Joins | None = None
    """When bystanders take a side."""
    care: Literal["none", "first aid", "physician"] | None = None
    """The best that its wounded get after the fight. Left out, KIA is death and no wound worsens."""
    help: Wait | None = None
    """How long after the fight that care comes, such as `20 minutes` or `2 days`."""
