"""Sides and their members."""

from typing import Literal

from skirmish.scenario.model.base import Section
from skirmish.scenario.model.kit import Armour
from skirmish.scenario.model.orders import Condition, Order
from skirmish.scenario.values import Dice, Flag, Name, Whole


class GradedScores(Section):
    """Attributes and skills for graded surprise."""

    agility: Whole | None = None
    perception: Whole | None = None
    intelligence: Whole | None = None
    awareness: Whole | None = None
    stealth: Whole | None = None
    tactics: Whole | None = None


class Member(Section):
    at: Name | None = None
    """Where they start. Needed when there is a map."""
    count: Whole | Dice | None = None
    """Makes this a group, of people called `name 1`, `name 2` and so on."""
    readiness: Whole | None = None
    """0 to 3. Left out, it comes from background, training and experience, or is 1 if none of those is given.

    Those three may also be written inside it: `readiness: {background: underclass, training: combat}`.
    """
    background: Literal["underclass", "hard_waged", "waged", "salaried", "upper"] | None = None
    """`underclass` gives a point of Readiness, and so does `hard_waged`: waged, with the referee's word."""
    training: Literal["combat", "physician", "none"] | None = None
    """Either kind gives a point of Readiness."""
    experience: Flag | None = None
    """Of combat or trauma (either word means true). It gives a point of Readiness."""
    skills: dict[Name, Literal["familiarity", "expertise"] | Whole] = {}
    conditions: dict[Name, Whole] = {}
    """DMs to tasks and surprise, such as `drunk: -3`."""
    weapons: tuple[Name, ...] = ()
    """The first is in hand."""
    ammunition: Whole | dict[Name, Whole] | None = None
    """Rounds carried, loaded ones included: for each firearm, or by weapon. Left out: no end of rounds, one grenade."""
    armour: Armour | tuple[Name, ...] = Armour()
    """Ratings, or pieces from the catalogue."""
    alertness: Literal["cautious", "alert", "unready", "relaxed"] = "alert"
    graded: GradedScores = GradedScores()
    team: Name | None = None
    leader: Flag = False
    """Leads their team, and their side unless it has a better leader."""
    hidden: Flag = False
    wounds: tuple[Literal["head", "torso", "right_arm", "left_arm", "right_leg", "left_leg"], ...] = ()
    """Wounds (WIA) that they start with."""
    treated: Flag = False
    """Those wounds have had first aid."""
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


class Joins(Section):
    side: Name
    when: Condition


class Side(Section):
    """Any member key written on a side is a default, which has been handed to the members by now."""

    members: dict[Name, Member]
    allies: tuple[Name, ...] = ()
    """Sides that fight beside this one, and share what they know."""
    neutral: Flag = False
    """Bystanders, hostile to nobody."""
    joins: Joins | None = None
    """When bystanders take a side."""
