"""A campaign's fights, ready to play, with the party found in each."""

from dataclasses import dataclass, replace

from skirmish.batch import fingerprints
from skirmish.batch.chunks import prepare_beside
from skirmish.campaign.file import Itinerary, Leg
from skirmish.engine.sequence.party import Party
from skirmish.engine.tables.setup import Role
from skirmish.engine.vocabulary import NOBODY, Out
from skirmish.errors import BadInput, Fault, Problem, did_you_mean
from skirmish.prepare import Prepared
from skirmish.scenario.shapes import refused
from skirmish.scenario.spelling import find, fold, quoted
from skirmish.scenario.validation import all_of


@dataclass(frozen=True)
class Stage:
    number: int
    """From 1."""
    leg: Leg
    prepared: Prepared
    side: int
    places: list[int]
    """Where each of the party comes among its people, or NOBODY."""

    @property
    def title(self) -> str:
        return self.leg.title or self.prepared.spec.title or self.prepared.document.name

    def role(self, member: int) -> Role | None:
        place = self.places[member]
        return None if place == NOBODY else self.prepared.editions[0].setup.roles[place]

    def seed(self, seed: int) -> int:
        """The first fight is that of a batch with the campaign's seed. Each of the others has dice of its own."""
        return seed if self.number == 1 else int(fingerprints.digest([seed, self.number])[:15], 16)

    def summon(self, party: Party) -> None:
        """The days before it pass, under its own rules."""
        party.rest(self.leg.days, self.leg.resupply, self.prepared.editions[0].setup.rules.care)
        party.turn_to(self.places)


class Stages:
    """Raises BadInput with the problems of every fight at once."""

    def __init__(self, itinerary: Itinerary) -> None:
        self.itinerary = itinerary
        fights = _prepared(itinerary)
        known: dict[str, str] = {}
        owns = [_own(prepared, side) for prepared, side in fights]
        for leg, own in zip(itinerary.legs, owns, strict=True):
            if known and not known.keys() & own.keys():
                cause = (
                    f"Nobody on {quoted(itinerary.party)} in this fight was in an earlier one, so nothing carries over."
                )
                remedy = (
                    f"People are known by name: give them the same ones, such as {quoted(next(iter(known.values())))}."
                )
                raise refused(leg.origin, cause, remedy)
            known |= {key: name for key, (name, _) in own.items() if key not in known}
        self.names = list(known.values())
        """Everyone who is ever of the party."""
        self.all = [
            Stage(number, leg, _with_deaths(prepared, side), side, [own.get(key, ("", NOBODY))[1] for key in known])
            for number, (leg, (prepared, side), own) in enumerate(zip(itinerary.legs, fights, owns, strict=True), 1)
        ]
        self.living = [
            member for member in range(len(known)) if self.first_role(member).profiles[0].past.out != Out.DEAD
        ]
        """Those who are not dead before it begins."""

    def first_role(self, member: int) -> Role:
        return next(role for stage in self.all if (role := stage.role(member)))


def _prepared(itinerary: Itinerary) -> list[tuple[Prepared, int]]:
    fights: list[tuple[Prepared, int]] = []
    problems: list[Problem] = []
    for leg in itinerary.legs:
        try:
            prepared = prepare_beside(fights[-1][0] if fights else None, leg.document)
            fights.append((prepared, _side_of(itinerary.party, leg, prepared)))
        except BadInput as error:
            problems += error.problems
    if problems:
        raise all_of(problems)
    return fights


def _side_of(party: str, leg: Leg, prepared: Prepared) -> int:
    spec, file = prepared.spec, quoted(leg.document.name)
    if (name := find(party, {side: side for side in spec.sides})) is None:
        raise refused(
            leg.origin, f"{file} has no side {quoted(party)} to be the party.", did_you_mean(party, spec.sides)
        )
    if spec.sides[name].neutral:
        raise refused(leg.origin, f"In {file}, the party {quoted(name)} is neutral.", "Name a side that fights.")
    for group, member in spec.sides[name].members.items():
        if isinstance(member.count, str):
            cause = f"The count of {quoted(group)} is dice, but a party has the same people from fight to fight."
            fault = Fault(("sides", name, "members", group, "count"), cause, "Give it as a number.")
            raise BadInput(leg.document.problem(fault))
    return prepared.cast.sides.index(name)


def _own(prepared: Prepared, side: int) -> dict[str, tuple[str, int]]:
    """The name and place of each of the side's people, by their name however it is spelt."""
    roles = enumerate(prepared.editions[0].setup.roles)
    return {fold(role.name): (role.name, at) for at, role in roles if role.side == side and not role.group.added}


def _with_deaths(prepared: Prepared, side: int) -> Prepared:
    """The party's results have `dies`, with care or without."""
    cared = tuple(has or number == side for number, has in enumerate(prepared.cast.cared))
    return replace(prepared, cast=replace(prepared.cast, cared=cared))
