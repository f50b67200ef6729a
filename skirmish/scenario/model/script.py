"""A written fight, step by step."""

from typing import Literal

from pydantic import Field

from skirmish.scenario.model.base import Section
from skirmish.scenario.values import Flag, Metres, Name, Text, Whole

Faces = tuple[Whole, ...]
"""The dice of one throw, in order. One die needs no brackets."""

Spot = Literal["head", "torso", "right_arm", "left_arm", "right_leg", "left_leg"]
Purpose = Literal[
    "count", "surprise", "initiative", "attack", "wound", "watch", "first_aid", "breakfall", "morale", "stealth",
    "awareness", "blast", "stray", "scatter", "experience",
]  # fmt: skip


class Expect(Section):
    """What the step should come to."""

    actions: Whole | None = None
    """The person's allowance for the round."""
    dm: Whole | None = None
    total: Whole | None = None
    hit: Flag | None = None
    """Whether the throw succeeds."""
    location: Spot | None = None
    effect: Literal["KIA", "INC", "WIA", "stopped"] | None = None
    at: Name | None = None
    """Where the person ends up."""
    found: tuple[Name, ...] | None = None
    """The items or people that a watch finds."""
    free_actions: Whole | None = None
    surprised: dict[Name, Literal["surprised", "slowed", "ready"]] = {}
    """The results of graded surprise."""
    initiative: dict[Name, Whole] = {}
    readiness: dict[Name, Whole] = {}
    """Current Readiness."""
    suppressed: tuple[Name, ...] | None = None
    """Everyone who has been suppressed so far this round."""
    outcome: Name | None = None


class ChosenWound(Section):
    location: Spot
    effect: Literal["KIA", "INC", "WIA"]


class Step(Section):
    """One of: `surprise`, `round`, `end`, or `who` with one action."""

    surprise: dict[Name, Faces] | None = None
    """Throw surprise, with the die of each side, or under graded surprise of each person who checks."""
    round: Whole | None = None
    """Begin this round."""
    initiative: dict[Name, Faces] = {}
    """Initiative dice, by side, or by person when each throws their own."""
    count: dict[Name, Whole] = {}
    """The size of each group that comes in now."""
    boost: tuple[Name, ...] = ()
    """Those who double their initiative this round."""
    end: Literal["round", "stalemate"] | None = None
    """Finish the round. `stalemate` also ends the fight."""

    who: Name | None = None
    """A person, or each member of a group."""
    attack: Name | None = None
    suppress: Name | None = None
    throw: Name | None = None
    overwatch: Name | None = None
    """A place, or `everywhere`."""
    move: Name | None = None
    """A place that this move reaches."""
    toward: Name | None = None
    """A place to make one move toward."""
    watch: Literal["search", "enemy"] | None = None
    ready: Name | None = None
    """Change to this weapon."""
    pick_up: Name | None = None
    treat: Name | None = None
    open: Name | None = None
    close: Name | None = None
    do: Literal["reload", "give_orders", "delay", "recover", "surrender", "leave", "flee"] | None = None
    """An action that needs no object. `reload: true` and the like mean the same."""
    fall: Metres | None = None
    """A ruling that they fall this far. It takes no action."""
    surface: Literal["hard", "ordinary", "soft"] = "ordinary"

    with_: Name | None = Field(None, alias="with")
    """Any weapon that they have, at no cost."""
    dice: Faces = ()
    """The dice of the action. For a group, those of each member in turn."""
    wound: Faces | ChosenWound = ()
    """The dice for the wound chart, or a ruling of what the wound is."""
    throws: dict[Name, dict[Purpose, Faces]] = {}
    """Dice for anything else that happens up to the end of this step, by who throws them and what for."""
    dm: Whole = 0
    """A ruling: the referee's DM."""
    waive: tuple[Name, ...] = ()
    """A ruling: modifiers that do not count, such as `wound`, `cover` or a condition."""
    extra_action: Flag = False
    """A ruling: this action is free, whatever their Readiness and whatever they have done."""
    note: Text = ""
    """The referee's words, for the log."""
    expect: Expect = Expect()
