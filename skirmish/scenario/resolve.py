"""From a document to validated scenarios: one edition for each way that its dice and choices can fall."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from itertools import islice
from typing import Any

from skirmish.errors import BadInput, Fault, Location, Problem
from skirmish.scenario import limits
from skirmish.scenario.chance import Lottery, Way, is_random, whole_weights
from skirmish.scenario.document import Document
from skirmish.scenario.model.base import fields
from skirmish.scenario.model.people import Member
from skirmish.scenario.model.scenario import Spec
from skirmish.scenario.roll_call import faults_in_names, faults_in_numbers, most_people
from skirmish.scenario.shapes import opened, refused
from skirmish.scenario.templates import Templates, inherit
from skirmish.scenario.tree import Keys, origin_of, overlaid, size, without
from skirmish.scenario.validation import all_of, validate

NEVER_RANDOM = ("script", "variants", "title", "description", "history", "format", "seed", "run")


@dataclass(frozen=True)
class Draw:
    """One way that a member can turn out. Each person of a group draws separately."""

    weight: int
    drawn: dict[str, str]
    member: Member


@dataclass(frozen=True)
class Edition:
    """One way that everything outside the members can turn out. It is drawn once a fight."""

    weight: int
    drawn: dict[str, str]
    spec: Spec
    draws: dict[str, tuple[Draw, ...]]


@dataclass(frozen=True)
class Resolved:
    editions: tuple[Edition, ...]

    @property
    def spec(self) -> Spec:
        return self.editions[0].spec


def resolve(document: Document) -> Resolved:
    """Raises BadInput with every problem at once."""
    return _Resolver(document).resolved()


def _not_of_the_edition(location: Location) -> bool:
    in_a_member = len(location) == 4 and location[0] == "sides" and location[2] == "members"
    return in_a_member or (len(location) == 1 and location[0] in NEVER_RANDOM)


_EDITIONS = Lottery(limits.EDITIONS, "Use fewer, or move some into members, who draw separately.", _not_of_the_edition)
_DRAWS = Lottery(limits.DRAWS, "Use fewer in this member, or move some to the side.")


@dataclass
class _Undrawn:
    """A member's ways. Validating them is slow, so it waits until every limit has been met."""

    location: Location
    defaults: Keys
    ways: list[Way]
    homes: list[dict[str, tuple[Draw, ...]]]
    """The draws of each edition that has this member."""

    def draw(self) -> None:
        draws = tuple(
            Draw(weight, way.drawn, validate(Member, _handed(self.defaults, way.node), self.location))
            for way, weight in zip(self.ways, whole_weights(self.ways, self.location[-1]), strict=True)
        )
        for home in self.homes:
            home[str(self.location[-1])] = draws


def _handed(defaults: Keys, member: Any) -> Any:
    member, _ = opened(member, Member)
    return inherit(defaults, member) if isinstance(member, dict) else member


class _Resolver:
    def __init__(self, document: Document) -> None:
        self.document = document
        self.problems: list[Problem] = []
        self.values = self.draws = 0
        self.known: dict[str, tuple[Any, _Undrawn | None]] = {}
        self.undrawn: list[_Undrawn] = []

    @contextmanager
    def noting(self) -> Iterator[None]:
        try:
            yield
        except BadInput as error:
            self.problems += error.problems

    def note(self, faults: Iterator[Fault]) -> None:
        self.problems += map(self.document.problem, islice(faults, limits.PROBLEMS + 1))

    def resolved(self) -> Resolved:
        tree = self.document.tree
        templates = Templates(self.document.written)
        for name in templates.written:
            with self.noting():
                location = ("templates", name)
                validate(Member, _DRAWS.ways(templates.named(name, ()), Member, location)[0].node, location)
        editions: list[Edition] = []
        with self.noting():
            ways = _EDITIONS.ways(tree, Spec, ())
            self.spend(ways[0].node, len(ways))
            for way, weight in zip(ways, whole_weights(ways, tree), strict=True):
                if edition := self.edition(way, weight):
                    editions.append(edition)
                    if len(editions) == 1:
                        self.check_tables(edition.spec, len(ways))
                if len(set(self.problems)) > limits.PROBLEMS:
                    break
            for member in self.undrawn:
                with self.noting():
                    member.draw()
        if editions:
            self.note(faults_in_numbers(editions[0].spec))
            self.note(_differences(editions))
        if self.problems:
            source = self.document.source
            raise all_of(each if each.file else Problem(each.cause, each.remedy, source) for each in self.problems)
        return Resolved(tuple(editions))

    def edition(self, way: Way, weight: int) -> Edition | None:
        tree = Keys(origin_of(way.node), way.node)
        draws: dict[str, tuple[Draw, ...]] = {}
        if isinstance(sides := tree.get("sides"), dict):
            self.note(faults_in_names(sides, self.document.variants))
            tree["sides"] = overlaid(sides, {name: self.side(name, side, draws) for name, side in sides.items()})
        with self.noting():
            return Edition(weight, way.drawn, validate(Spec, tree), draws)
        return None

    def check_tables(self, spec: Spec, editions: int) -> None:
        if editions > 1 and editions * (most_people(spec) + self.draws) > limits.ALL_PEOPLE:
            cause = f"There are too many people and draws for a set-up that can fall in {editions} ways."
            remedy = f"The limit is {limits.ALL_PEOPLE:,} in all. Use fewer dice and choices outside the members."
            raise refused(self.document.tree, cause, remedy)

    def spend(self, node: Any, times: int) -> None:
        self.values += size(node, limits.ALL_VALUES) * times
        if self.values > limits.ALL_VALUES:
            cause = "This scenario is too large, once its defaults, dice and choices are written out."
            raise refused(self.document.tree, cause, f"The limit is {limits.ALL_VALUES:,} values.")

    def side(self, name: str, side: Any, draws: dict[str, tuple[Draw, ...]]) -> Any:
        """The side with its defaults handed to its members, each of whom is at their first draw."""
        if not isinstance(side, dict):
            return side
        defaults = Keys(origin_of(side), {key: value for key, value in side.items() if key in fields(Member)})
        side = without(side, *defaults)
        try:
            if defaults:
                validate(Member, defaults, ("sides", name))
        except BadInput as error:
            self.problems += error.problems
            defaults = Keys()
        if isinstance(members := side.get("members"), dict):
            self.spend(defaults, len(members))
            side["members"] = handed = Keys(origin_of(members))
            for key, member in members.items():
                handed[key], undrawn = self.member(member, defaults, ("sides", name, "members", key))
                if undrawn:
                    undrawn.homes.append(draws)
        return side

    def member(self, member: Any, defaults: Keys, location: Location) -> tuple[Any, _Undrawn | None]:
        if isinstance(member, dict) and not is_random(member):
            return _handed(defaults, member), None
        key = repr((location, member, defaults))
        if key not in self.known:
            self.known[key] = None, None
            ways: list[Way] = []
            with self.noting():
                ways = _DRAWS.ways(member, Member, location)
            self.draws += len(ways) if len(ways) > 1 else 0
            if self.draws > limits.ALL_DRAWS:
                cause = f"The dice and choices of all members can fall in more than {limits.ALL_DRAWS:,} ways."
                raise refused(location[-1], cause, "Use fewer, or make people who are alike a group with `count`.")
            if ways:
                first = _handed(defaults, ways[0].node)
                self.spend(first, len(ways))
                if ways[0].drawn:
                    self.undrawn.append(_Undrawn(location, defaults, ways, []))
                self.known[key] = first, self.undrawn[-1] if ways[0].drawn else None
        return self.known[key]


def _differences(editions: list[Edition]) -> Iterator[Fault]:
    """Results are kept by person, so chance may change anything but who there is."""
    first = editions[0].spec.sides
    for edition in editions:
        sides = edition.spec.sides
        if [(name, list(side.members)) for name, side in sides.items()] != [
            (name, list(side.members)) for name, side in first.items()
        ]:
            remedy = "Give those who may be absent a count such as 1d2-1."
            yield Fault(("sides",), "Every choice must have the same sides and members.", remedy)
            return
        for side_name, side in sides.items():
            for name, member in side.members.items():
                counts = {member.count, *(draw.member.count for draw in edition.draws.get(name, ()))}
                if counts != {first[side_name].members[name].count}:
                    location = ("sides", side_name, "members", name, "count")
                    yield Fault(location, "`count` cannot be chosen with `one_of`.", "Write dice, such as 1d3+1.")
