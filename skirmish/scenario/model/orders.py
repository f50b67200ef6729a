"""Orders and the conditions that they wait on. `Who` names a person, group, team or side."""

from typing import Literal

from pydantic import Field

from skirmish.scenario.model.base import Section
from skirmish.scenario.values import Flag, Metres, Name, Percent, Seconds, Whole

Who = Name
ME = "me"
"""In a condition, the person whose order it is. Also `my team` and `my side`."""


class Losses(Section):
    """Written `losses: 3`, `losses: 1/3`, `losses: 25%`, `losses: a third`, or `{of: red, at_least: 1/3}`."""

    of: Who = "my side"
    people: Whole | None = None
    share: Percent | None = None


class Presence(Section):
    """Written `at: barn` for oneself, or in full."""

    place: Name
    who: Who = ME
    count: Whole = 1
    """How many of them must be there."""


class Condition(Section):
    """Every test that is given must hold. A bare word, such as `wounded`, is that test of oneself; a list is `all`."""

    round: Whole | None = None
    """This round or a later one."""
    seconds: Seconds | None = None
    """At least this long has passed."""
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
    at: Presence | None = None
    enemy_seen: Flag | None = None
    """Someone on this side can see an enemy."""
    enemy_in_sight: Flag | None = None
    """This person can see an enemy."""
    enemy_within: Metres | None = None
    """The side can see an enemy who is this near."""
    enemy_at: Name | None = None
    """The side last saw an enemy at this place."""
    ammunition: Whole | None = None
    """No more than this many rounds are left for the weapon in hand."""
    shot: Whole | None = None
    """This person has an attack that needs no more than this on the dice."""
    in_cover: Flag | None = None
    """In cover from the nearest enemy in sight, or with none in sight, anywhere that gives cover."""
    hidden: Flag | None = None
    under_fire: Flag | None = None
    """Attacked in this round or the last."""
    fighting: Flag | None = None
    """Anyone has attacked yet."""
    my_bound: Flag | None = None
    """It is this person's round to move, when the halves of a team move by turns."""
    actions: Whole | None = None
    """At least this many actions are left this turn."""
    all: tuple["Condition", ...] = ()
    any: tuple["Condition", ...] = ()
    not_: "Condition | None" = Field(None, alias="not")


Verb = Literal[
    "attack", "suppress", "throw", "overwatch",
    "move", "advance", "charge", "take_cover", "evade", "withdraw",
    "watch", "search", "pick_up", "reload", "treat", "open", "close",
    "give_orders", "boost", "recover", "delay", "surrender", "hold", "doctrine",
]  # fmt: skip


class Order(Section):
    """Written as a verb alone (`attack`), or as `{verb: object, ...}`, such as `{suppress: barn, if: enemy_seen}`."""

    verb: Verb
    objects: tuple[Name, ...] = ()
    """Whom, where or what. Only `move` takes more than one: a route. `move: cover` is `take_cover`."""
    with_: Name | None = Field(None, alias="with")
    """The weapon to use."""
    needs: Whole | None = None
    """For `attack`, `advance` and `take_cover`: only a shot that needs no more than this on the dice will do."""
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
