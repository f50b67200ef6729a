"""Weapons and armour."""

from typing import Literal

from skirmish.scenario.model.base import Section
from skirmish.scenario.model.rules import Regions
from skirmish.scenario.values import Flag, Metres, Name, Whole


class Weapon(Section):
    attack: Literal["brawl", "melee", "fire"]
    """How it is used. Anything thrown is `fire`, with `skill: throwing`."""
    harm: Literal["blunt", "blade", "bullet", "fragment"]
    """What kind of wound it gives."""
    rating: Whole
    """1 to 4. Armour of a lower rating does nothing against it."""
    range: Metres = 10
    """How far it fires with no range DM."""
    longest: Metres | None = None
    """The farthest that it can be fired or thrown, if less than the range rule allows."""
    dm: Whole = 0
    """Its own DM to attacks, or to hits within its blast."""
    skill: Name | None = None
    """The skill that it uses in place of the usual one."""
    automatic: Flag = False
    """It fires bursts, and suppresses on its own."""
    magazine: Whole | None = None
    """The rounds that it holds. Without one it never reloads."""
    blast: Metres = 0
    """The radius of its explosion. Such a weapon is used by the `throw` order, or as a mine."""
    smoke: Metres = 0
    """The radius of the smoke that it makes."""
    lasts: Whole = 5
    """The rounds that its smoke lasts."""
    fuse: Whole = 0
    """0 goes off at once, 1 as this round ends, 2 as the next one ends."""
    share: Regions | None = None
    """Where its wounds fall, if not as usual."""


class Armour(Section):
    """Ratings from 0 to 3."""

    head: Whole = 0
    torso: Whole = 0
    limbs: Whole = 0
