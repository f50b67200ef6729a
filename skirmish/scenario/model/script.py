"""A written fight, step by step."""

from typing import Annotated, Any, Literal, Self, get_args

from pydantic import Field, model_validator

from skirmish.scenario import limits
from skirmish.scenario.model.base import Section
from skirmish.scenario.model.kit import BodyPart
from skirmish.scenario.model.map import Surface
from skirmish.scenario.spelling import keyword, quoted
from skirmish.scenario.tree import overlaid, without
from skirmish.scenario.values import (
    DM,
    Between,
    Distance,
    Flag,
    Name,
    Refusal,
    Rounds,
    Seed,
    Text,
    Whole,
    parse_flag,
    says,
)

Faces = tuple[Annotated[Whole, Between(0, limits.WEIGHT)], ...]
"""The dice of one throw, in order. One die needs no brackets."""

Purpose = Literal[
    "count", "surprise", "initiative", "attack", "wound", "watch", "first_aid", "breakfall", "morale", "stealth",
    "awareness", "blast", "stray", "scatter", "experience",
]  # fmt: skip
Deed = Literal["reload", "give_orders", "delay", "recover", "surrender", "leave", "flee"]
ACTIONS = (
    "attack", "suppress", "throw", "overwatch", "move", "toward", "watch", "ready", "pick_up", "treat", "open", "close",
    "do", "fall",
)  # fmt: skip


class Expect(Section):
    """What the step should come to."""

    actions: Whole | None = None
    """The person's allowance for the round."""
    dm: Whole | None = None
    """The sum of the DMs to the throw."""
    total: Whole | None = None
    """The dice and the DMs together."""
    hit: Flag | None = None
    """Whether the throw succeeds."""
    location: BodyPart | None = None
    """Where the wound falls."""
    effect: Literal["KIA", "INC", "WIA", "stopped"] | None = None
    """What the wound does."""
    at: Name | None = None
    """Where the person ends up."""
    found: tuple[Name, ...] | None = None
    """The items or people that a watch finds."""
    free_actions: Whole | None = None
    """The free actions that surprise gives."""
    surprised: dict[Name, Literal["surprised", "slowed", "ready"]] = {}
    """The results of graded surprise."""
    initiative: dict[Name, Whole] = {}
    """Initiative totals, by person or group."""
    readiness: dict[Name, Whole] = {}
    """Current Readiness."""
    suppressed: tuple[Name, ...] | None = None
    """Everyone who has been suppressed so far this round."""
    outcome: Name | None = None
    """The side that has won, or `draw`."""


class ChosenWound(Section):
    location: BodyPart
    """Where the wound falls."""
    effect: Literal["KIA", "INC", "WIA"]
    """What the wound does."""


class Step(Section):
    """One of: `surprise`, `round`, `end`, or `who` with one action."""

    surprise: dict[Name, Faces] | None = None
    """Throw surprise, with the die of each side, or under graded surprise of each person who checks."""
    round: Rounds | None = None
    """Begin this round."""
    initiative: dict[Name, Faces] = {}
    """Initiative dice, by side, or by person when each throws their own."""
    count: dict[Name, Annotated[Whole, Between(0, limits.PEOPLE)]] = {}
    """The size of each group that comes in now."""
    boost: tuple[Name, ...] = ()
    """Those who double their initiative this round."""
    end: Literal["round", "stalemate"] | None = None
    """Finish the round. `stalemate` also ends the fight."""

    who: Name | None = None
    """A person, or each member of a group."""
    attack: Name | None = None
    """The person to attack."""
    suppress: Name | None = None
    """The place to fire on."""
    throw: Name | None = None
    """The place to throw at."""
    overwatch: Name | None = None
    """A place, or `everywhere`."""
    move: Name | None = None
    """A place that this move reaches."""
    toward: Name | None = None
    """A place to make one move toward."""
    watch: Literal["search", "enemy"] | None = None
    """Search this place, or look for the enemy."""
    ready: Name | None = None
    """Change to this weapon."""
    pick_up: Name | None = None
    """The item to pick up."""
    treat: Name | None = None
    """The person to give first aid to."""
    open: Name | None = None
    """The door to open."""
    close: Name | None = None
    """The door to close."""
    do: Deed | None = None
    """An action that needs no object. `reload: true` and the like mean the same."""
    fall: Distance | None = None
    """A ruling that they fall this far. It takes no action."""
    surface: Surface = "ordinary"
    """What the fall ends on."""

    with_: Name | None = Field(None, alias="with")
    """Any weapon that they have, at no cost."""
    via: tuple[Name, ...] = ()
    """Each square or waypoint of a move that does not take the shortest way, in order."""
    dice: Faces = ()
    """The dice of the action. For a group, those of each member in turn."""
    wound: Faces | ChosenWound = ()
    """The dice for the wound chart, or a ruling of what the wound is."""
    throws: dict[Name, dict[Purpose, Faces]] = {}
    """Dice for anything else that happens up to the end of this step, by who throws them and what for."""
    dm: DM = 0
    """A ruling: the referee's DM."""
    waive: tuple[Name, ...] = ()
    """A ruling: modifiers that do not count, such as `wound`, `cover` or a condition."""
    extra_action: Flag = False
    """A ruling: this action is free, whatever their Readiness and whatever they have done."""
    note: Text = ""
    """The referee's words, for the log."""
    seed: Seed | None = None
    """From this step on, dice that are left out come from this seed."""
    run: Seed = 0
    """Which fight of that seed."""
    format: Annotated[Whole, Between(1, 2)] | None = None
    """From this step on, the house rules are those of this format."""
    expect: Expect = Expect.model_construct()
    """What the step should come to."""

    @classmethod
    def spelt_out(cls, written: Any) -> Any:
        if not isinstance(written, dict):
            return written
        for key in [key for key in written if keyword(key, get_args(Deed))]:
            if "do" in written:
                raise Refusal("This step has two actions.", "Write a step for each.", (key,))
            if written[key] is not None and not parse_flag(written[key]):
                raise Refusal(f"{quoted(key)} can only be true.", "Take the step out.", (key,))
            written = overlaid(without(written, key), {"do": key})
        for key, meaning in (("surprise", {}), ("overwatch", "everywhere")):
            if key in written and (written[key] is None or says(written[key], True)):
                written[key] = meaning
        return written

    @model_validator(mode="after")
    def _one_job(self) -> Self:
        jobs = [job for job in ("surprise", "round", "end", *ACTIONS) if getattr(self, job) is not None]
        if len(jobs) > 1:
            raise Refusal(f"This step has {len(jobs)} jobs: {' and '.join(jobs)}.", "Write a step for each.")
        if not jobs:
            remedy = f"Give it surprise, round or end, or else who and one of: {', '.join(ACTIONS)}."
            raise Refusal("This step does nothing.", remedy)
        if jobs[0] in ACTIONS and self.who is None:
            raise Refusal("This step does not say who acts.", "Add `who`.")
        if jobs[0] not in ACTIONS and self.who is not None:
            raise Refusal(f"`{jobs[0]}` is not a person's action.", "Take out `who`.", ("who",))
        return self
