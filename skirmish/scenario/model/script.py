"""A written fight, step by step."""

from functools import cached_property
from typing import Annotated, Any, ClassVar, Literal, Self, get_args

from pydantic import AfterValidator, Field, model_validator

from skirmish.scenario import limits
from skirmish.scenario.model.base import Section
from skirmish.scenario.model.kit import Armour, BodyPart
from skirmish.scenario.model.map import Surface
from skirmish.scenario.model.people import Member
from skirmish.scenario.spelling import fold, keyword, quoted
from skirmish.scenario.tree import overlaid, plain, without
from skirmish.scenario.values import (
    DM,
    Ammunition,
    Between,
    Distance,
    Flag,
    Name,
    Refusal,
    Rounds,
    Seed,
    Text,
    Timer,
    Whole,
    parse_flag,
    says,
)

Faces = tuple[Annotated[Whole, Between(0, limits.WEIGHT)], ...]
"""The dice of one throw, in order. One die needs no brackets."""

Purpose = Literal[
    "count", "surprise", "initiative", "attack", "wound", "watch", "first_aid", "breakfall", "morale", "stealth",
    "awareness", "blast", "stray", "scatter", "experience", "dying", "tending", "recovery", "healing", "lock",
]  # fmt: skip
Deed = Literal["reload", "give_orders", "delay", "recover", "surrender", "leave", "flee", "hold", "put_down"]
STAGES = ("surprise", "round", "end", "turn")
"""Steps that move the fight on to some moment."""
ACTION_KEYS = (
    "attack", "suppress", "throw", "overwatch", "move", "toward", "watch", "ready", "pick_up", "treat", "open", "close",
    "call_fire", "pick_lock", "force", "carry", "free", "do",
)  # fmt: skip
RULINGS_ON_PEOPLE = ("fall", "heal", "rally", "put", "out", "kit", "reveal", "interrupt", "rouse")
"""And `wound`, in a step with no action."""
WAYS_OUT = {"remove": "removed", "removed": "removed", "surrendered": "surrendered", "fled": "fled"}
"""Keys that people try, and the `out` that they mean."""
OF_THE_REFEREE = ("add", "open", "close", "wait")
"""Rulings that have no `who`."""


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


NOTHING_EXPECTED = Expect.model_construct()
"""Shared, since pydantic would copy a default for each of many thousand steps."""


class ChosenWound(Section):
    location: BodyPart
    """Where the wound falls."""
    effect: Literal["KIA", "INC", "WIA"]
    """What the wound does."""


class Kit(Section):
    """What is left out stays as it is."""

    weapons: tuple[Name, ...] | None = None
    """All that they carry. The first is in hand."""
    ammunition: Ammunition | dict[Name, Ammunition] | None = None
    """Rounds carried, loaded ones included: for each firearm, or by weapon."""
    armour: Armour | tuple[Name, ...] | None = None
    """Ratings, or pieces from the catalogue."""

    synonyms: ClassVar[dict[str, str]] = {"weapon": "weapons", "ammo": "ammunition"}

    @classmethod
    def spelt_out(cls, written: Any) -> Any:
        return Member.spelt_out(written)


class Step(Section):
    """A moment such as `round`, a person's action, or a ruling of the referee's."""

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
    idle: tuple[Name, ...] = ()
    """Those who choose to do nothing in this round, and so have not been left out."""
    end: Literal["round", "stalemate", "turns", "grenade", "waiting"] | None = None
    """Finish the round, or a part of it. `stalemate` also ends the fight."""
    turn: Name | None = None
    """Go on to this person's turn."""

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
    """The door to open. With no `who`, the referee does it."""
    close: Name | None = None
    """The door to close. With no `who`, the referee does it."""
    call_fire: Name | None = None
    """The place to call indirect fire on."""
    pick_lock: Name | None = None
    """The door whose lock to pick."""
    force: Name | None = None
    """The door to force."""
    carry: Name | None = None
    """One of the fallen to carry, or a prisoner to lead."""
    free: Name | None = None
    """The friend to set free."""
    do: Deed | None = None
    """An action that needs no object. `reload: true` and the like mean the same."""
    fall: Distance | None = None
    """A ruling that they fall this far. It takes no action."""
    surface: Surface = "ordinary"
    """What the fall ends on."""
    at_once: Flag = False
    """A fall takes no time, spares nobody whose turn is over, and does not wait for a round to begin."""
    heal: Flag = False
    """A ruling that they have no wounds. If they are down, they get up."""
    rally: Flag = False
    """A ruling that someone who has broken, or surrendered, fights again."""
    put: Name | None = None
    """A ruling that they are at this place, and in the fight unless they are down or a prisoner."""
    out: Literal["surrendered", "fled", "removed"] | None = None
    """A ruling that they are out of the fight. Someone who is `removed` is no loss to their side."""
    kit: Kit | None = None
    """A ruling on what they carry and wear."""
    reveal: Flag = False
    """A ruling that they are no longer hidden."""
    interrupt: Flag = False
    """A ruling that they lose the rest of their turn, or if it is not their turn, their next."""
    rouse: Flag = False
    """A ruling that they are no longer unaware or asleep."""
    wait: Timer | None = None
    """A ruling that this long passes before the next round."""
    add: Name | None = None
    """A ruling that a new person or group of this name comes in."""
    side: Name | None = None
    """The side that they are added to."""
    as_: Annotated[dict[Text, Any], AfterValidator(plain)] = Field({}, alias="as")
    """Their keys, as for any member."""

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
    expect: Expect = Field(default_factory=lambda: NOTHING_EXPECTED)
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
        for key in written:
            if way := WAYS_OUT.get(fold(key)):
                raise Refusal(f"{quoted(key)} is not a key of a step.", f"Write `out: {way}`.", (key,))
        if isinstance(wound := written.get("wound"), str) and keyword(
            wound, (*get_args(BodyPart), "KIA", "INC", "WIA")
        ):
            remedy = "Write both, as in {location: left arm, effect: WIA}."
            raise Refusal("A wound that the referee chooses has a location and an effect.", remedy, ("wound",))
        for key, meaning in (("surprise", {}), ("overwatch", "everywhere")):
            if key in written and (written[key] is None or says(written[key], True)):
                written[key] = meaning
        return written

    def _jobs(self) -> list[str]:
        given = [key for key in _JOBS if key in self.model_fields_set]
        jobs = [key for key in given if getattr(self, key) is not None and getattr(self, key) is not False]
        if isinstance(self.wound, ChosenWound) and not any(job in (*ACTION_KEYS, "fall") for job in jobs):
            jobs.append("wound")
        return jobs or ["note"] * bool(self.note)

    @cached_property
    def job(self) -> str:
        """The key that says what it does."""
        return self._jobs()[0]

    @property
    def is_action(self) -> bool:
        return self.who is not None and self.job in ACTION_KEYS

    @property
    def is_ruling(self) -> bool:
        """It is no action, and the fight stays at the moment that it has reached."""
        return not self.is_action and self.job not in STAGES

    @property
    def ends_turns(self) -> bool:
        """The actions before it and those after it are in different rounds."""
        return self.job in ("surprise", "round", "end")

    @property
    def action(self) -> tuple[str, str]:
        """The name of its action, or `toward`, and what that is done to."""
        value = str(getattr(self, self.job))
        if self.job == "watch":
            return "search" if value == "search" else "watch", ""
        return (value, "") if self.job == "do" else (self.job, value)

    @model_validator(mode="after")
    def _one_job(self) -> Self:
        jobs = self._jobs()
        if len(jobs) > 1:
            raise Refusal(f"This step has {len(jobs)} jobs: {' and '.join(jobs)}.", "Write a step for each.")
        if not jobs:
            keys = ", ".join((*ACTION_KEYS, *RULINGS_ON_PEOPLE, "wound"))
            remedy = f"Give it {', '.join(STAGES)}, add, wait or note, or else who and one of: {keys}."
            raise Refusal("This step does nothing.", remedy)
        if self.who is None and jobs[0] not in (*STAGES, *OF_THE_REFEREE, "note"):
            cause = "who acts" if jobs[0] in ACTION_KEYS else "whom it is about"
            raise Refusal(f"This step does not say {cause}.", "Add `who`.")
        if self.who is not None and jobs[0] in (*STAGES, "add", "wait"):
            raise Refusal(f"`{jobs[0]}` is not a person's action.", "Take out `who`.", ("who",))
        if self.add is None and (self.side is not None or self.as_):
            raise Refusal("`side` and `as` belong with `add`.", "Take them out.", ("as" if self.as_ else "side",))
        if self.add is not None and self.side is None:
            raise Refusal(f"This step does not say which side {quoted(self.add)} is on.", "Add `side`.")
        return self


_JOBS = (*STAGES, *ACTION_KEYS, *RULINGS_ON_PEOPLE, "add", "wait")
