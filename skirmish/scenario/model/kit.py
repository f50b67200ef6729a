"""Weapons and armour."""

from typing import Annotated, Any, Literal

from pydantic import AfterValidator

from skirmish.scenario import limits
from skirmish.scenario.model.base import Section
from skirmish.scenario.model.rules import Shares, Wounds
from skirmish.scenario.spelling import snake_case
from skirmish.scenario.tree import overlaid
from skirmish.scenario.values import (
    DM,
    Between,
    Distance,
    Flag,
    Length,
    Level,
    Name,
    Percent,
    Rounds,
    Whole,
)

BodyPart = Literal["head", "torso", "right_arm", "left_arm", "right_leg", "left_leg"]
SkillName = Annotated[Name, AfterValidator(snake_case)]


class Weapon(Section):
    attack: Literal["brawl", "melee", "fire"]
    """How it is used. Anything thrown is `fire`, with `skill: throwing`."""
    harm: Literal["blunt", "blade", "bullet", "fragment"]
    """What kind of wound it gives."""
    rating: Annotated[Whole, Between(1, 4)]
    """1 to 4. Armour of a lower rating does nothing against it."""
    range: Length = 10
    """How far it fires with no range DM."""
    longest: Length | None = None
    """The farthest that it can be fired or thrown, if less than the range rule allows."""
    dm: DM = 0
    """Its own DM to attacks, or to hits within its blast."""
    skill: SkillName | None = None
    """The skill that it uses in place of the usual one."""
    automatic: Flag = False
    """It fires bursts, and suppresses on its own."""
    magazine: Annotated[Whole, Between(1, limits.AMMUNITION)] | None = None
    """The rounds that it holds. Without one it never reloads."""
    blast: Distance = 0
    """The radius of its explosion. Such a weapon is used by the `throw` order, or as a mine."""
    smoke: Distance = 0
    """The radius of the smoke that it makes."""
    lasts: Rounds = 5
    """The rounds that its smoke lasts."""
    fuse: Annotated[Whole, Between(0, 100)] = 0
    """0 goes off at once, 1 as this round ends, 2 as the next one ends."""
    indirect: Flag = False
    """It is off the map, and whoever has it calls its fire. Its `fuse` is the rounds that the shells take to come."""
    shells: Annotated[Whole, Between(1, 100)] = 1
    """How many come down for each call."""
    scatter: Distance = 20
    """How far from the mark they may fall."""
    noise: Distance | None = None
    """How far guards hear it, if not as usual for its kind."""
    share: Shares | None = None
    """Where its wounds fall, if not as usual."""
    legs: Percent = 50
    """How much of the limbs' share falls on the legs."""

    @classmethod
    def spelt_out(cls, written: Any) -> Any:
        if isinstance(written, dict) and "share" in written:
            return overlaid(written, {"share": Wounds.model_fields["share"].default.under(written["share"])})
        return written


class Armour(Section):
    """Ratings from 0 to 3."""

    head: Level = 0
    """The rating of what covers the head."""
    torso: Level = 0
    """The rating of what covers the torso."""
    limbs: Level = 0
    """The rating of what covers the arms and legs."""
