"""A whole scenario."""

from typing import Annotated, Any, Literal, Self

from pydantic import AfterValidator, Field, model_validator

from skirmish.scenario import limits
from skirmish.scenario.model.base import Section
from skirmish.scenario.model.kit import Armour, Weapon
from skirmish.scenario.model.map import LightWord, Map
from skirmish.scenario.model.orders import Condition, Order, Who
from skirmish.scenario.model.people import Member, Side
from skirmish.scenario.model.rules import Rules
from skirmish.scenario.model.script import Step
from skirmish.scenario.spelling import fold
from skirmish.scenario.tree import overlaid, plain, respelt, without
from skirmish.scenario.values import (
    DM,
    Between,
    Flag,
    Headcount,
    Name,
    Refusal,
    Rounds,
    Seed,
    Text,
    Timer,
    Whole,
    is_time,
)

FORMAT = 2
_OTHER_AIMS = {
    word: remedy
    for words, remedy in {
        (
            "capture",
            "take",
            "seize",
        ): "For a place, use `hold`. For a person or a thing, `fetch` with `to`.",
        ("rescue", "steal"): "Use `fetch`, and say with `to` where they must be brought.",
        ("defend", "guard"): "For a place, use `hold`. For a person, use `protect`.",
        ("kill", "defeat"): "Use `when: {down: NAME}`. A side that beats all of its enemies wins without an objective.",
    }.items()
    for word in words
}


class Surprise(Section):
    by: Name
    """The side that ambushes, or `chance`."""
    method: Literal["sneak", "tactics"] = "sneak"
    """Whether they creep up, by Stealth, or lie in wait, by their leader's Tactics."""
    dm: dict[Name, DM] = {}
    """DMs by side."""
    when: Condition | None = None
    """The ambushers lie hidden, and hold their fire, until this holds."""

    @classmethod
    def spelt_out(cls, written: Any) -> Any:
        return {"by": written} if isinstance(written, str) else written


class Objective(Section):
    """A way for a side to win: one of `reach`, `hold`, `escape`, `fetch`, `protect` or `when`."""

    side: Name
    """The side that wins by it."""
    reach: Name | None = None
    """Get to this place."""
    hold: Name | None = None
    """Have someone at this place, and no enemy, when round `until` ends."""
    escape: Name | None = None
    """Leave the field by this place."""
    fetch: Name | Annotated[tuple[Name, ...], Field(min_length=1)] | None = None
    """Bring this thing, or these people alive, to the place `to`."""
    to: Name | None = None
    """Where it must be brought."""
    protect: Who | None = None
    """The side loses if any of them is down or taken, and wins if none is when round `until` ends."""
    when: Condition | None = None
    """The side wins when this holds."""
    who: Who | None = None
    """Who must reach or escape, if not anyone on the side."""
    count: Headcount | Literal["all"] = 1
    """How many of them. With `escape`, `all` is everyone who is still on their feet."""
    until: Rounds | None = None
    """The round at whose end it is judged. A time, such as `1 hour`, is taken as `after`."""
    after: Timer | None = None
    """It is judged as each round ends, once this long has passed."""

    @property
    def number(self) -> int:
        """0 for all."""
        return 0 if self.count == "all" else self.count

    @property
    def wanted(self) -> tuple[str, ...]:
        return (self.fetch,) if isinstance(self.fetch, str) else self.fetch or ()

    @classmethod
    def spelt_out(cls, written: Any) -> Any:
        for key in written if isinstance(written, dict) else ():
            if remedy := _OTHER_AIMS.get(fold(str(key))):
                raise Refusal("This is not an aim that an objective can have.", remedy, (key,))
        if isinstance(written, dict) and is_time(written.get("until")) and "after" not in written:
            return overlaid(without(written, "until"), {"after": written["until"]})
        if isinstance(written, dict) and isinstance(until := written.get("until"), str):
            word, _, number = until.partition(" ")
            return overlaid(written, {"until": respelt(until, number)}) if fold(word) == "round" else written
        return written

    @model_validator(mode="after")
    def _one_kind(self) -> Self:
        kinds = [
            kind for kind in ("reach", "hold", "escape", "fetch", "protect", "when") if getattr(self, kind) is not None
        ]
        if not kinds:
            raise Refusal("This objective has no aim.", "Give it one of reach, hold, escape, fetch, protect or when.")
        if len(kinds) > 1:
            raise Refusal(f"This objective has {len(kinds)} aims: {' and '.join(kinds)}.", "Write one for each.")
        if self.fetch is not None and self.to is None:
            raise Refusal("This does not say where to bring it.", "Add a place, such as `to: gate`.")
        if self.fetch is None and self.to is not None:
            raise Refusal("`to` goes only with `fetch`.", "Take it out.", ("to",))
        if self.count == "all" and self.escape is None and self.fetch is None:
            raise Refusal("`all` goes only with `escape` or `fetch`.", "Give a number.", ("count",))
        if self.until is not None and self.after is not None:
            raise Refusal("This objective has both a round and a time.", "Keep one of them.", ("after",))
        return self


class End(Section):
    rounds: Annotated[Whole, Between(1, limits.ROUNDS)] = 100
    """The fight is a draw after this many."""
    objectives: tuple[Objective, ...] = ()
    """Ways to win, besides being the last side standing."""

    @classmethod
    def spelt_out(cls, written: Any) -> Any:
        return {"rounds": written} if isinstance(written, str | int) else written


class Figure(Section):
    """Something that was recorded of a real fight."""

    measure: Literal[
        "killed", "wounded", "deaths", "recovered", "casualties", "hits", "captured", "fled", "shots", "seconds"
    ]
    """`killed` is KIA, and `wounded` WIA and INC. `deaths` and `recovered` are the same people after their care."""
    side: Name | None = None
    """Left out, all sides together."""
    value: Annotated[Whole, Between(0, 10**9)]
    """What was recorded."""
    about: Flag = False
    """The record is only approximate."""


class History(Section):
    source: Text = ""
    """Where the record comes from."""
    winner: Name | None = None
    """The side that won."""
    figures: tuple[Figure, ...] = ()
    """The recorded figures, to set beside the simulated ones."""


class Spec(Section):
    """A scenario with its includes, templates and side defaults worked in, and nothing left to chance but `count`."""

    format: Whole = 1
    """The version of the scenario format. A script keeps the house rules of the format that it was written in."""
    title: Text = ""
    """A line to head logs and reports."""
    description: Text = ""
    """What the fight is about."""
    seed: Seed | None = None
    """The seed of whatever dice the script leaves out."""
    run: Seed = 0
    """Which fight of that seed the script is."""
    rules: Rules = Rules.model_construct()
    """Differences from the usual rules."""
    darkness: Flag = False
    """The fight is in the dark. It is the same as `light: night`, and comes before any other `light`."""
    light: LightWord = "day"
    """The light, wherever the map does not give another."""
    weapons: dict[Name, Weapon] = {}
    """Added to the catalogue, or in place of its entries."""
    armour: dict[Name, Armour] = {}
    """Pieces of armour, added to the catalogue or in place of its entries."""
    doctrines: dict[Name, tuple[Order, ...]] = {}
    """Lists of orders by name, added to the ready-made ones or in place of them."""
    map: Map | None = None
    """The ground. Without one, the sides start 20 m apart in the open."""
    sides: dict[Name, Side]
    """Who fights, by the name of their side."""
    surprise: Surprise | None = None
    """An ambush, or a chance meeting."""
    end: End = End.model_construct()
    """When the fight stops, and who has won."""
    history: History | None = None
    """What was recorded of the real fight."""
    variants: dict[Name, Annotated[dict[Text, Any], AfterValidator(plain)]] = {}
    """Named changes to compare, each as `{path: value}`."""
    script: tuple[Step, ...] = ()
    """A written fight, step by step."""

    @property
    def plays_as(self) -> int:
        """The format whose map reading and house rules it begins with. Only a script holds it to an earlier one."""
        return self.format if self.script else FORMAT

    @property
    def usual_light(self) -> str:
        return "night" if self.darkness else self.light

    @property
    def added(self) -> list[str]:
        """The members whom the script's rulings bring in, in that order."""
        return [step.add for step in self.script if step.add is not None]

    def members(self) -> list[tuple[str, str, Member]]:
        """Each with its side and name. Those who are added come last, so that adding one renumbers nobody."""
        place = {name: index for index, name in enumerate(self.added)}
        members = [(side, name, member) for side, each in self.sides.items() for name, member in each.members.items()]
        return sorted(members, key=lambda each: place.get(each[1], -1))
