"""Orders, conditions and objectives, with every name looked up."""

from typing import Final

from librt.vecs import vec
from mypy_extensions import i64

from skirmish.engine.terrain.ground import Place
from skirmish.engine.vocabulary import NOTHING

ANY_SHOT: Final = 1_000_000
"""The `needs` of an order that takes any shot, however hopeless."""
BUCKETS: Final = 64
"""An order list keeps its shortlists in a hash table of this size, by the facts that change most often."""


class Party:
    """A person, group, team or side."""

    def __init__(self, name: str, members: list[int], cast_size: int, side: i64) -> None:
        self.name: Final = name
        self.members: Final = vec[i64](members)
        self.side: Final = side
        """The side that it is the whole of, if any."""
        self.holds: Final = vec[bool]([False] * cast_size)
        for member in members:
            self.holds[member] = True


class Test:
    ALL: Final = 0
    ANY: Final = 1
    SHOT: Final = 2
    IN_COVER: Final = 3
    ENEMY_IN_SIGHT: Final = 4
    ENEMY_WITHIN: Final = 5
    ENEMY_SEEN: Final = 6
    ENEMY_AT: Final = 7
    ROUND: Final = 8
    MILLISECONDS: Final = 9
    CHANCE: Final = 10
    WOUNDED: Final = 11
    SUPPRESSED: Final = 12
    PLACE_SUPPRESSED: Final = 13
    DOWN: Final = 14
    TREATED: Final = 15
    LOSSES: Final = 16
    SHARE_LOST: Final = 17
    AT: Final = 18
    AMMUNITION: Final = 19
    HIDDEN: Final = 20
    UNDER_FIRE: Final = 21
    FIGHTING: Final = 22
    MY_BOUND: Final = 23
    ACTIONS: Final = 24
    MOVED: Final = 25
    ATTACKED: Final = 26
    ON_GUARD: Final = 27
    HAS_GUN: Final = 28
    LULL: Final = 29
    OUTNUMBERING: Final = 30
    CLOSING_IN: Final = 31
    ENEMY_PINNED: Final = 32
    AFTER: Final = 33
    AFTER_ALARM: Final = 34
    ARRIVED: Final = 35
    HAS: Final = 36


class Condition:
    """With no `party`, a test of people is a test of oneself."""

    def __init__(
        self, test: i64, value: i64 = 0, *, party: Party | None = None, place: Place | None = None,
        parts: "list[Condition] | None" = None, key: i64 = 0, wanted: bool = True, in_order: bool = False,
        thing: str = "",
    ) -> None:  # fmt: skip
        self.test: Final = test
        self.value: Final = value
        self.party: Final = party
        self.place: Final = place
        self.parts: Final = vec[Condition](parts or [])
        self.thing: Final = thing
        self.key: Final = key
        """Who throws for a chance."""
        self.wanted: Final = wanted
        """False turns a single test round."""
        self.in_order: Final = in_order
        """It is part of an order, and so goes by what the side knows. A trigger is the referee's, who knows all."""

    def is_always(self) -> bool:
        return self.test == Test.ALL and len(self.parts) == 0


class Verb:
    """The attacks come first, ending with OVERWATCH."""

    ATTACK: Final = 0
    SUPPRESS: Final = 1
    THROW: Final = 2
    CALL_FIRE: Final = 3
    OVERWATCH: Final = 4
    MOVE: Final = 5
    ADVANCE: Final = 6
    CHARGE: Final = 7
    TAKE_COVER: Final = 8
    EVADE: Final = 9
    WITHDRAW: Final = 10
    WATCH: Final = 11
    SEARCH: Final = 12
    PICK_UP: Final = 13
    RELOAD: Final = 14
    TREAT: Final = 15
    OPEN: Final = 16
    CLOSE: Final = 17
    GIVE_ORDERS: Final = 18
    BOOST: Final = 19
    RECOVER: Final = 20
    DELAY: Final = 21
    SURRENDER: Final = 22
    HOLD: Final = 23
    MAKE_WAY: Final = 24
    SNEAK: Final = 25
    CARRY: Final = 26
    FREE: Final = 27
    PULL_BACK: Final = 28
    NAMES: Final = (
        "attack", "suppress", "throw", "call_fire", "overwatch", "move", "advance", "charge", "take_cover", "evade",
        "withdraw", "watch", "search", "pick_up", "reload", "treat", "open", "close", "give_orders", "boost", "recover",
        "delay", "surrender", "hold", "make_way", "sneak", "carry", "free", "pull_back",
    )  # fmt: skip


class Prefer:
    """Which target an attack goes for."""

    BEST: Final = 0
    NEAREST: Final = 1
    LEADER: Final = 2
    GUNNER: Final = 3
    DANGEROUS: Final = 4
    NAMES: Final = ("best", "nearest", "leader", "gunner", "dangerous")


class Order:
    """One line of a priority list. What a verb has no use for is left as it starts."""

    def __init__(self, verb: i64, text: str, guard: Condition, once: Condition | None, until: Condition | None) -> None:
        self.verb: Final = verb
        self.text: Final = text
        self.guard: Final = guard
        self.guarded: Final[bool] = not guard.is_always()
        self.once: Final = once
        self.until: Final = until
        self.gated: Final[bool] = once is not None or until is not None
        self.index: i64 = 0
        self.written: i64 = NOTHING
        """Its number among the orders that the user wrote."""
        self.route = vec[Place]()
        self.place: Place | None = None
        self.party: Party | None = None
        self.prefer: i64 = Prefer.BEST
        self.weapon: i64 = NOTHING
        self.door: i64 = NOTHING
        self.item = ""
        self.needs: i64 = ANY_SHOT
        self.keeps_post = False
        self.within: i64 = 0
        """It keeps them to their post, and to so many centimetres from it."""
        self.loop = False
        self.own_route = False
        """The route is the member's `route`, which several orders may share."""
        self.to_objective = False
        """The route is the place of an objective, so the way and the moment are left to them."""
        self.if_needed = False
        self.for_the_dying = False


class Option:
    """An order, with what is left to ask of its `if` and `unless` in some situation, and the option after it."""

    def __init__(self, order: Order, guard: Condition, next: "Option | None") -> None:
        self.verb: Final = order.verb
        self.order: Final = order
        self.guard: Final = guard
        self.sure: Final[bool] = guard.is_always() and not order.gated
        self.next: Final = next


class Shortlist:
    """The orders that could apply in one situation."""

    def __init__(self, situation: i64, first: Option | None) -> None:
        self.situation: Final = situation
        self.first: Final = first
        self.next: Shortlist | None = None
        """In its bucket. The usual situations are met first, and so come first."""


class Prize:
    """What an objective is to fetch: a thing by its name, or else people."""

    def __init__(self, thing: str, people: list[int], count: i64, to: Place) -> None:
        self.thing: Final = thing
        self.people: Final = people
        self.count: Final = count
        """How many of the people. If 0, all who are in the fight."""
        self.to: Final = to


class Aim:
    """The place of an objective, for those who play to it. `party` is None if anyone of the side will do."""

    def __init__(self, place: Place, party: Party | None, holds: bool, prize: Prize | None = None) -> None:
        self.place: Final = place
        self.party: Final = party
        self.holds: Final = holds
        """It counts only when the time is up."""
        self.prize: Final = prize

    def is_for(self, person: i64) -> bool:
        party = self.party
        return party is None or party.holds[person]


class OrderList:
    """A priority list, which any number of people may share. `commands` says whether they can give orders."""

    def __init__(self, orders: list[Order], commands: bool, aim: Aim | None = None) -> None:
        self.shortlists: Final = vec[Shortlist | None]([None] * BUCKETS)
        self.latches: Final[bool] = any(order.gated for order in orders)
        self.routed: Final[bool] = any(len(order.route) > 0 for order in orders)
        self.boosts: Final[bool] = any(order.verb == Verb.BOOST for order in orders)
        self.picks_up: Final[bool] = any(order.verb == Verb.PICK_UP and not order.item for order in orders)
        self.takes_cover: Final[bool] = any(order.verb in (Verb.TAKE_COVER, Verb.PULL_BACK) for order in orders)
        self.pulls_back: Final[bool] = any(order.verb == Verb.PULL_BACK for order in orders)
        self.attacks: Final[bool] = any(order.verb == Verb.ATTACK for order in orders)
        self.treats: Final[bool] = any(order.verb == Verb.TREAT for order in orders)
        self.sneaks: Final[bool] = any(order.verb == Verb.SNEAK for order in orders)
        self.gives_up: Final[bool] = any(order.verb == Verb.SURRENDER and order.if_needed for order in orders)
        self.withdraws: Final[bool] = any(order.verb == Verb.WITHDRAW and order.if_needed for order in orders)
        free = [order for order in orders if not order.guarded and not order.keeps_post]
        self.seeks: Final[bool] = self.routed or any(order.verb in (Verb.ADVANCE, Verb.CHARGE) for order in free)
        """They will not simply stay where they are."""
        self.shifts: Final[bool] = any(order.verb == Verb.ADVANCE and order.if_needed for order in free)
        """They choose where to fight from, whatever happens."""
        self.aim: Final = aim
        self.commands: Final = commands
        self.orders: Final = vec[Order](orders)
        for index, order in enumerate(orders):
            order.index = index

    def wants_alive(self, person: i64) -> bool:
        aim = self.aim
        prize = None if aim is None else aim.prize
        return prize is not None and person in prize.people


class Goal:
    WHEN: Final = 0
    HOLD: Final = 1
    ESCAPE: Final = 2
    PROTECT: Final = 3
    FETCH: Final = 4


class Objective:
    def __init__(
        self, goal: i64, text: str, side: i64, party: Party, place: Place | None, count: i64, until: i64,
        condition: Condition | None, after: i64, prize: Prize | None,
    ) -> None:  # fmt: skip
        self.goal: Final = goal
        self.text: Final = text
        self.side: Final = side
        self.party: Final = party
        self.place: Final = place
        self.to_hold: Final = place if goal == Goal.HOLD else None
        self.count: Final = count
        """If 0, all who are left."""
        self.until: Final = until
        self.condition: Final = condition
        self.after: Final = after
        """In place of the round `until`: the second from which it is judged, or NOTHING."""
        self.prize: Final = prize
