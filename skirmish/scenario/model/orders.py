"""Orders and the conditions that they wait on. `Who` names a person, group, team or side."""

from typing import Any, ClassVar, Literal, Self, get_args

from pydantic import Field, model_validator

from skirmish.errors import did_you_mean
from skirmish.scenario.model.base import Section, branches, fields, spellings, with_keys
from skirmish.scenario.spelling import fold, keyword, quoted
from skirmish.scenario.tree import is_choice, overlaid, respelt, without
from skirmish.scenario.values import (
    DM,
    Ammunition,
    Distance,
    Flag,
    Headcount,
    Name,
    Percent,
    Refusal,
    Rounds,
    Seconds,
    Timer,
    is_dice,
    is_time,
    is_whole,
    refuse_bare_fraction,
    says,
)

Who = Name
ME = "me"
"""In a condition, the person whose order it is. Also `my team` and `my side`."""


class Losses(Section):
    """Written `losses: 3`, `losses: 1/3`, `losses: 25%`, `losses: a third`, or `{of: red, at_least: 1/3}`."""

    of: Who = "my side"
    """Whose losses count."""
    people: Headcount | None = None
    """At least this many are lost."""
    share: Percent | None = None
    """At least this share is lost."""

    @classmethod
    def spelt_out(cls, written: Any) -> Any:
        if isinstance(written, str | int | float):
            written = {"at_least": written}
        if not isinstance(written, dict):
            return written
        written = with_keys(written, {"atleast": "at_least"})
        amount = written.get("at_least")
        if amount is None or is_choice(amount):
            return written
        if "people" in written or "share" in written:
            raise Refusal("The losses are given twice.", "Keep `at_least` alone.", ("at_least",))
        counted = is_dice(amount) or str(amount).lstrip("+-").rstrip("+").replace(".", "").replace(",", "").isdecimal()
        return overlaid(without(written, "at_least"), {"people" if counted else "share": amount})

    @model_validator(mode="after")
    def _one_amount(self) -> Self:
        if (self.people is None) == (self.share is None):
            raise Refusal("This needs one number or share of people.", "Write `at_least: 3` or `at_least: 1/3`.")
        return self


class Presence(Section):
    """Written `at: barn` for oneself, or in full."""

    place: Name
    """Where they must be."""
    who: Who = ME
    """A person, group, team or side."""
    count: Headcount = 1
    """How many of them must be there."""

    @classmethod
    def spelt_out(cls, written: Any) -> Any:
        return {"place": written} if isinstance(written, str | int) else written


class Condition(Section):
    """Every test that is given must hold. A bare word, such as `wounded`, is that test of oneself; a list is `all`."""

    round: Rounds | None = None
    """This round or a later one."""
    seconds: Seconds | None = None
    """At least this long has passed."""
    after: Timer | None = None
    """This long has passed, as in `1 hour`. A fight that has died down passes the time in a lull."""
    alarm: Flag | None = None
    """Guards have raised the alarm."""
    after_alarm: Timer | None = None
    """This long has passed since they did. It too can pass in a lull."""
    arrived: Name | None = None
    """This vehicle is there."""
    has: Name | None = None
    """Someone on this side carries this thing."""
    chance: Percent | None = None
    """Thrown afresh each round."""
    wounded: Who | None = None
    """Any of them is wounded."""
    suppressed: Name | None = None
    """At least half of them, or of the enemies at that place, are suppressed. Also written `pinned`."""
    down: Who | None = None
    """All of them are out of the fight."""
    treated: Who | None = None
    """All of them who are wounded and alive have had first aid, and there is at least one."""
    losses: Losses | None = None
    """So many are out of the fight: `3`, `1/3`, `25%`, or `{of: red, at_least: half}`."""
    at: Presence | None = None
    """This person is at this place, or `{place: barn, who: red, count: 2}`."""
    near: Name | None = None
    """This person is within 10 m of this place."""
    enemy_seen: Flag | None = None
    """Someone on this side can see an enemy."""
    enemy_in_sight: Flag | None = None
    """This person can see an enemy."""
    enemy_within: Distance | None = None
    """The side can see an enemy who is this near."""
    enemy_at: Name | None = None
    """The side last saw an enemy at this place."""
    ammunition: Ammunition | None = None
    """No more than this many rounds are left for the weapon in hand."""
    shot: DM | None = None
    """This person has an attack that needs no more than this on the dice."""
    in_cover: Flag | None = None
    """In cover from the nearest enemy in sight, or with none in sight, anywhere that gives cover."""
    hidden: Flag | None = None
    """This person is hidden."""
    under_fire: Flag | None = None
    """Attacked in this round or the last."""
    fighting: Flag | None = None
    """Anyone has attacked yet."""
    outnumbering: Flag | None = None
    """This person's side can see an enemy, and has at least two people for each enemy that it knows of."""
    enemy_pinned: Rounds | None = None
    """This person's side can see an enemy, and has left each whom it sees with no action for this many turns."""
    closing_in: Flag | None = None
    """This person is on their way to a spot that an advance or a charge has chosen."""
    lull: Rounds | None = None
    """The fighting has gone on for this many rounds with nobody hurt."""
    my_bound: Flag | None = None
    """It is this person's round to move, when the halves of a team move by turns."""
    moved: Flag | None = None
    """This person has already moved in this turn."""
    attacked: Flag | None = None
    """This person has already used this turn's attack."""
    on_guard: Flag | None = None
    """This person expects a fight: they are cautious, or it has begun, or they are alert and no ambush is waiting."""
    has_gun: Flag | None = None
    """This person carries something that shoots, and has ammunition for it."""
    actions: DM | None = None
    """At least this many actions are left this turn."""
    all: tuple["Condition", ...] = ()
    """Every one of these holds."""
    any: tuple["Condition", ...] = ()
    """At least one of these holds."""
    not_: "Condition | None" = Field(None, alias="not")
    """This does not hold."""

    synonyms: ClassVar[dict[str, str]] = {"pinned": "suppressed", "ammo": "ammunition"}

    @classmethod
    def spelt_out(cls, written: Any) -> Any:
        if isinstance(written, list | tuple):
            return {"all": written}
        if isinstance(written, str | int):
            return cls._from_words(written)
        if not isinstance(written, dict):
            return written
        written = with_keys(written, {"when": "when"})
        if "when" in written:
            inner, written = written["when"], without(written, "when")
            if not written and not is_choice(inner):
                return cls.opened(inner)
            written = _also(written, inner)
        for test in _OF_SOMEONE:
            if says(written.get(test), True):
                written[test] = respelt(written[test], ME)
            elif says(written.get(test), False):
                written = _also(without(written, test), {"not": {test: respelt(written[test], ME)}})
        if isinstance(tests := written.get("any"), dict) and not is_choice(tests):
            written["any"] = [{test: value} for test, value in tests.items()]
        refuse_bare_fraction(written, "chance")
        return written

    @classmethod
    def _from_words(cls, written: str | int) -> dict[str, Any]:
        first, _, rest = str(written).strip().partition(" ")
        if is_whole(written) or is_dice(written):
            return {"round": written}
        if is_time(written):
            return {"after": written}
        if rest and fold(first) in ("not", "round"):
            if fold(rest).startswith("not"):
                raise Refusal(f"{quoted(written)} says `not` twice.", "Take both out.")
            return {fold(first): respelt(written, rest)}
        flags = [key for key, kind in fields(cls).items() if branches(kind) == [bool]]
        test = spellings(cls).get(fold(written))
        if test in _OF_SOMEONE:
            return {test: respelt(written, ME)}
        if test in flags:
            return {test: respelt(written, "true")}
        if test:
            raise Refusal(f"{quoted(written)} needs a value.", f"Write it as {{{test}: ...}}.")
        raise Refusal(f"{quoted(written)} is not a condition.", did_you_mean(str(written), [*_OF_SOMEONE, *flags]))


_OF_SOMEONE = ("wounded", "suppressed", "down", "treated")


def _also(condition: dict[str, Any], test: Any) -> dict[str, Any]:
    others = condition.get("all") or []
    return overlaid(condition, {"all": [*(others if isinstance(others, list | tuple) else [others]), test]})


Verb = Literal[
    "attack", "suppress", "throw", "call_fire", "overwatch",
    "move", "advance", "charge", "take_cover", "evade", "withdraw", "make_way", "pull_back", "sneak",
    "watch", "search", "pick_up", "reload", "treat", "open", "close", "carry", "free",
    "give_orders", "boost", "recover", "delay", "surrender", "hold", "doctrine",
]  # fmt: skip


class Order(Section):
    """Written as a verb alone (`attack`), or as `{verb: object, ...}`, such as `{suppress: barn, if: enemy_seen}`."""

    verb: Verb
    """What to do."""
    objects: tuple[Name, ...] = ()
    """Whom, where or what. Only `move` takes more than one: a route. `move: cover` is `take_cover`."""
    with_: Name | None = Field(None, alias="with")
    """The weapon to use."""
    needs: DM | None = None
    """For `attack`, `advance` and `take_cover`: only a shot that needs no more than this on the dice will do."""
    within: Distance | None = None
    """For `advance`: go no farther than this from the post that they hold, and do not search."""
    loop: Flag = False
    """Start the route again at its end."""
    if_: Condition | None = Field(None, alias="if")
    """Only while this holds. Also written `when`."""
    unless: Condition | None = None
    """Not while this holds."""
    once: Condition | None = None
    """From the first time that this holds."""
    until: Condition | None = None
    """Never again after this has held."""

    synonyms: ClassVar[dict[str, str]] = {"when": "if"}

    @classmethod
    def spelt_out(cls, written: Any) -> Any:
        if isinstance(written, str):
            return {"verb": written}
        if not isinstance(written, dict):
            return written
        if "verb" not in written:
            verb = _only_verb(written)
            target = written[verb]
            if isinstance(target, dict) and target and all(keyword(key, fields(cls)) for key in target):
                # As in `{advance: {within: 6}}`.
                written, target = overlaid(written, target), None
            objects = {} if target is None or says(target, True) else {"objects": target}
            written = overlaid({"verb": verb, **objects}, without(written, verb))
        if fold(written["verb"]) == "move" and written.get("objects") in ("cover", ["cover"], "Cover", "COVER"):
            return overlaid(without(written, "objects"), {"verb": respelt(written["verb"], "take_cover")})
        return written

    @model_validator(mode="after")
    def _objects_suit_the_verb(self) -> Self:
        if len(self.objects) > 1 and self.verb != "move":
            raise Refusal(f"`{self.verb}` takes one name, not a list.", "Write an order for each.", ("objects",))
        if self.verb == "doctrine" and not self.objects:
            raise Refusal("This does not say which doctrine.", "Write it as `doctrine: assault`.")
        if self.within is not None and self.verb != "advance":
            remedy = "Take it out. To wait until an enemy is near, write `if: {enemy within: 10}`."
            raise Refusal(f"`within` goes with `advance`, and not with `{self.verb}`.", remedy, ("within",))
        return self


def _only_verb(order: dict[str, Any]) -> str:
    verbs = [key for key in order if keyword(key, get_args(Verb))]
    if len(verbs) > 1:
        cause = f"This order has {len(verbs)} verbs: {' and '.join(map(quoted, verbs))}."
        raise Refusal(cause, "Write each as an order of its own, in a list.", (verbs[1],))
    if verbs:
        return verbs[0]
    for key in order:
        if key not in fields(Order):
            raise Refusal(f"{quoted(key)} is not an order.", did_you_mean(str(key), get_args(Verb)), (key,))
    raise Refusal(
        "This order does not say what to do.", "Write it as `{attack: , if: ...}` or `{move: barn, if: ...}`."
    )
