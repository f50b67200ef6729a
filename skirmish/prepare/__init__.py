"""From a validated scenario to the engine's tables, with every name looked up. Internal."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import accumulate

from skirmish.engine.dice import Dice, key_of
from skirmish.engine.tables.settings import centimetres
from skirmish.engine.tables.setup import Setup
from skirmish.engine.terrain.ground import Ground
from skirmish.errors import Fault
from skirmish.ground import Battlefield, survey
from skirmish.prepare.cast import Cast
from skirmish.prepare.names import Names, TooManyFaults
from skirmish.prepare.script import check_script
from skirmish.prepare.tables import build_setup
from skirmish.scenario import limits
from skirmish.scenario.document import Document
from skirmish.scenario.model.scenario import Spec
from skirmish.scenario.resolve import Edition, resolve
from skirmish.scenario.validation import all_of

__all__ = ["Cast", "Prepared", "Tables", "prepare", "prepare_again"]


@dataclass(frozen=True)
class Tables:
    """One edition of a scenario, ready to fight."""

    edition: Edition
    battlefield: Battlefield
    names: Names
    setup: Setup

    @cached_property
    def formats(self) -> list[int]:
        """Whose house rules each step of the script is played under."""
        spec = self.edition.spec
        return list(accumulate(spec.script, lambda before, step: step.format or before, initial=spec.plays_as))[1:]


@dataclass(frozen=True)
class Prepared:
    document: Document
    editions: tuple[Tables, ...]
    cast: Cast

    @property
    def spec(self) -> Spec:
        return self.editions[0].edition.spec

    @property
    def battlefield(self) -> Battlefield:
        return self.editions[0].battlefield

    @property
    def battlefields(self) -> list[Battlefield]:
        return [tables.battlefield for tables in self.editions]

    def edition_of(self, seed: int, run: int) -> int:
        """Which edition a fight draws."""
        dice = Dice()
        dice.rekey(seed, run, 0)
        return dice.weighted(key_of("\nedition"), [tables.edition.weight for tables in self.editions])


def prepare(document: Document, surveyed: Sequence[Battlefield] = ()) -> Prepared:
    """Raises BadInput with every problem at once. Any of `surveyed` that is of its map saves working that out."""
    return prepare_editions(document, resolve(document).editions, {}, surveyed)


def prepare_again(prepared: Prepared, document: Document) -> Prepared:
    """A scenario that is on the same ground, whose cached rows it keeps."""
    grounds = {_ground_key(each.edition.spec): (each.battlefield, each.setup.ground) for each in prepared.editions}
    return prepare_editions(document, resolve(document).editions, grounds)


def prepare_editions(
    document: Document,
    resolved: Iterable[Edition],
    grounds: dict[str, tuple[Battlefield, Ground]],
    surveyed: Sequence[Battlefield] = (),
) -> Prepared:
    """`grounds` keeps each map that is surveyed, for the next call."""
    faults: list[Fault] = []
    written: dict[tuple[str, str], int] = {}
    editions: list[Tables] = []
    resolved = tuple(resolved)
    surveys = len({_ground_key(edition.spec) for edition in resolved}) if len(resolved) > 1 else 1
    for edition in resolved:
        try:
            battlefield, ground = _ground_of(edition.spec, document, grounds, surveyed)
        except* Fault as group:
            faults += [fault for fault in group.exceptions if isinstance(fault, Fault)]
        else:
            if surveys * len(battlefield.names) > limits.ALL_SPOTS:
                cause = f"This map is too large for it, or the rules of movement and reach, to fall in {surveys} ways."
                faults.append(Fault(("map",), cause, f"The limit is {limits.ALL_SPOTS:,} squares or waypoints in all."))
                break
            names = Names(edition.spec, battlefield, faults)
            try:
                editions.append(Tables(edition, battlefield, names, build_setup(edition, ground, names, written)))
                check_script(edition.spec, names)
            except TooManyFaults:
                break
    if len({tuple(tables.names.weapons) for tables in editions}) > 1:
        faults.append(Fault(("weapons",), "Every choice must define the same weapons.", "Choose among their values."))
    if faults:
        raise all_of(map(document.problem, faults))
    cast = Cast.of([each.setup for each in editions], tuple(written), editions[0].edition.spec.history)
    return Prepared(document, tuple(editions), cast)


def _ground_key(spec: Spec) -> str:
    return repr((spec.map, spec.rules.movement, spec.rules.fire.reach, spec.rules.suppression.area, spec.plays_as))


def _ground_of(
    spec: Spec, document: Document, known: dict[str, tuple[Battlefield, Ground]], surveyed: Sequence[Battlefield]
) -> tuple[Battlefield, Ground]:
    """Editions on the same ground share it, and so share its cached rows."""
    movement, reach, area = spec.rules.movement, spec.rules.fire.reach, spec.rules.suppression.area
    key = _ground_key(spec)
    if key not in known:
        battlefield = survey(
            spec.map,
            list(spec.sides),
            movement.waypoints,
            movement.metres,
            document.attachments,
            spec.plays_as,
            surveyed,
        )
        known[key] = battlefield, Ground(battlefield, *map(centimetres, (reach, area)))
    return known[key]
