"""Conditions, with their names looked up."""

from collections.abc import Iterator
from dataclasses import dataclass
from math import ceil

from skirmish.engine.dice import key_of
from skirmish.engine.tables.orders import Condition, Party, Test
from skirmish.engine.tables.settings import centimetres, millionths
from skirmish.engine.vocabulary import NOTHING
from skirmish.errors import Location
from skirmish.prepare.names import Names
from skirmish.scenario.model import orders
from skirmish.scenario.spelling import fold

FLAGS = {
    "hidden": Test.HIDDEN,
    "fighting": Test.FIGHTING,
    "my_bound": Test.MY_BOUND,
    "moved": Test.MOVED,
    "attacked": Test.ATTACKED,
    "on_guard": Test.ON_GUARD,
    "has_gun": Test.HAS_GUN,
    "under_fire": Test.UNDER_FIRE,
    "in_cover": Test.IN_COVER,
    "enemy_in_sight": Test.ENEMY_IN_SIGHT,
    "closing_in": Test.CLOSING_IN,
    "enemy_seen": Test.ENEMY_SEEN,
    "outnumbering": Test.OUTNUMBERING,
}
NUMBERS = {
    "round": Test.ROUND,
    "actions": Test.ACTIONS,
    "ammunition": Test.AMMUNITION,
    "shot": Test.SHOT,
    "lull": Test.LULL,
    "enemy_pinned": Test.ENEMY_PINNED,
}
OF_PEOPLE = {"wounded": Test.WOUNDED, "down": Test.DOWN, "treated": Test.TREATED}
PERSONAL = (
    "hidden",
    "my_bound",
    "moved",
    "attacked",
    "on_guard",
    "has_gun",
    "closing_in",
    "outnumbering",
    "enemy_pinned",
    "under_fire",
    "in_cover",
    "enemy_in_sight",
    "enemy_within",
    "near",
    "actions",
    "ammunition",
    "shot",
)


OF_A_SIDE = ("enemy_seen", "enemy_at", "has")


@dataclass(frozen=True)
class Viewpoint:
    """Whose condition it is. A trigger belongs to a side, and has no `me`. A vehicle's has no side either."""

    side: int
    team: str | None
    owner: str
    personal: bool


def joined(test: int, parts: list[Condition]) -> Condition:
    flat = [each for part in parts for each in (part.parts if part.test == test else [part])]
    return flat[0] if len(flat) == 1 else Condition(test, parts=flat)


def negated(condition: Condition) -> Condition:
    """`not all` is `any not`, so only single tests are ever turned round."""
    if condition.test in (Test.ALL, Test.ANY):
        return joined(Test.ANY if condition.test == Test.ALL else Test.ALL, [negated(each) for each in condition.parts])
    party, place, key = condition.party, condition.place, condition.key
    wanted, in_order = not condition.wanted, condition.in_order
    return Condition(
        condition.test,
        condition.value,
        party=party,
        place=place,
        key=key,
        wanted=wanted,
        in_order=in_order,
        thing=condition.thing,
    )


class Conditions:
    def __init__(self, names: Names, round_seconds: float) -> None:
        self.names = names
        self.round_seconds = round_seconds
        self.last_timer = self.longest_lull = 0
        self.timers: dict[tuple[int, int], Condition] = {}
        self.view_mattered = False
        """Something has been built that might differ from another viewpoint."""
        self._for_anyone: dict[int, tuple[orders.Condition, Condition]] = {}

    def build(self, written: orders.Condition, view: Viewpoint, location: Location) -> Condition:
        """Most of a doctrine's conditions are the same for everyone who follows it, and are built once."""
        if view.personal and id(written) in self._for_anyone:
            return self._for_anyone[id(written)][1]
        mattered, self.view_mattered = self.view_mattered, False
        built = self._build(written, view, location)
        if view.personal and not self.view_mattered and not self.names.faults:
            self._for_anyone[id(written)] = written, built
        self.view_mattered |= mattered
        return built

    def _build(self, written: orders.Condition, view: Viewpoint, location: Location) -> Condition:
        for name in PERSONAL:
            if not view.personal and getattr(written, name) is not None:
                remedy = "Use a test that names people or places, such as `at: {who: patrol, place: bend}`."
                self.names.refuse((*location, name), f"`{name}` is a test of one person, for orders only.", remedy)
        for name in OF_A_SIDE:
            if view.side == NOTHING and getattr(written, name) is not None:
                remedy = "Use a test that names people or places, such as `at: {who: raiders, place: gate}`."
                self.names.refuse((*location, name), f"`{name}` is a test of one side, and a vehicle has none.", remedy)
        return joined(Test.ALL, list(self._tests(written, view, location)))

    def _tests(self, written: orders.Condition, view: Viewpoint, location: Location) -> Iterator[Condition]:
        """The quickest first, since one that fails spares the rest."""
        for name, test in FLAGS.items():
            if (flag := getattr(written, name)) is not None:
                yield Condition(test) if flag else negated(Condition(test))
        for name, test in NUMBERS.items():
            if (number := getattr(written, name)) is not None:
                yield Condition(test, number)
        self.last_timer = max(self.last_timer, written.round or 0)
        self.longest_lull = max(self.longest_lull, written.lull or 0, written.enemy_pinned or 0)
        if written.seconds is not None:
            self.last_timer = max(self.last_timer, ceil(written.seconds / self.round_seconds) + 1)
            yield Condition(Test.MILLISECONDS, round(written.seconds * 1000))
        for test, seconds in ((Test.AFTER, written.after), (Test.AFTER_ALARM, written.after_alarm)):
            if seconds is not None:
                yield self.timer(test, seconds)
        if written.alarm is not None:
            yield Condition(Test.AFTER_ALARM, wanted=written.alarm)
        if written.arrived is not None:
            vehicle = self.names.index("vehicle", written.arrived, self.names.vehicles, (*location, "arrived"))
            yield Condition(Test.ARRIVED, vehicle)
        if written.has is not None:
            yield Condition(Test.HAS, thing=self.names.thing(written.has, (*location, "has")))
        if written.chance is not None:
            self.view_mattered = True
            key = key_of(f"{view.owner}\nchance {written.chance}")
            yield Condition(Test.CHANCE, millionths(written.chance), key=key)
        if written.enemy_within is not None:
            yield Condition(Test.ENEMY_WITHIN, centimetres(written.enemy_within))
        if written.near is not None:
            yield Condition(Test.AT, 1, place=self.names.around(written.near, (*location, "near")), in_order=True)
        if written.enemy_at is not None:
            yield Condition(Test.ENEMY_AT, place=self.names.place(written.enemy_at, (*location, "enemy_at")))
        yield from self._of_people(written, view, location)
        for index, part in enumerate(written.all):
            yield self.build(part, view, (*location, "all", index))
        if written.any:
            parts = [self.build(part, view, (*location, "any", index)) for index, part in enumerate(written.any)]
            yield joined(Test.ANY, parts)
        if written.not_ is not None:
            yield negated(self.build(written.not_, view, (*location, "not")))

    def timer(self, test: int, seconds: float) -> Condition:
        return self.timers.setdefault((test, ceil(seconds)), Condition(test, ceil(seconds)))

    def _of_people(self, written: orders.Condition, view: Viewpoint, location: Location) -> Iterator[Condition]:
        for name, test in OF_PEOPLE.items():
            if (who := getattr(written, name)) is not None:
                yield Condition(test, party=self.who(who, view, (*location, name)), in_order=view.personal)
        if (who := written.suppressed) is not None:
            self.view_mattered = True
            place = None if self.names.find_party(who, view.side) else self.names.find_place(who)
            if place is not None:
                yield Condition(Test.PLACE_SUPPRESSED, place=place)
            else:
                places = self.names.battlefield.place_names
                yield Condition(Test.SUPPRESSED, party=self.who(who, view, (*location, "suppressed"), places))
        if (losses := written.losses) is not None:
            party = self.who(losses.of, view, (*location, "losses", "of"))
            if losses.share is None:
                yield Condition(Test.LOSSES, losses.people or 0, party=party)
            else:
                yield Condition(Test.SHARE_LOST, millionths(losses.share), party=party)
        if (at := written.at) is not None:
            party = self.who(at.who, view, (*location, "at", "who"))
            place = self.names.place(at.place, (*location, "at", "place"))
            yield Condition(Test.AT, at.count, party=party, place=place, in_order=view.personal)

    def who(self, name: str, view: Viewpoint, location: Location, places: tuple[str, ...] = ()) -> Party | None:
        """None stands for the person whose order it is."""
        self.view_mattered = True
        if view.side == NOTHING and fold(name) in (fold("my side"), fold("my team")):
            self.names.refuse(
                location,
                "This does not say which side it is about.",
                "Name it, as in `losses: {of: red, at_least: 2}`.",
            )
            return None
        if fold(name) == fold("my side"):
            return self.names.unit(view.side, None)
        if fold(name) == fold("my team"):
            return self.names.unit(view.side, view.team)
        if fold(name) == orders.ME:
            if not view.personal:
                remedy = "Name them, as in `down: Ann` or `at: {who: patrol, place: bend}`."
                self.names.refuse(location, "This does not say whom it is about.", remedy)
            return None
        if places and self.names.find_party(name, view.side) is None:
            self.names.unknown(
                location, "person, group, team, side or place", name, [*self.names.party_names(), *places]
            )
            return None
        return self.names.party(name, location, view.side)
