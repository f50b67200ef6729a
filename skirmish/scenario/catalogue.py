"""The built-in weapons, armour and doctrines, under whatever a scenario adds."""

from functools import cache
from pathlib import Path
from typing import TypeVar

from skirmish.scenario.model.kit import Armour, Weapon
from skirmish.scenario.model.orders import Order
from skirmish.scenario.model.scenario import Spec
from skirmish.scenario.reader import read_yaml
from skirmish.scenario.spelling import fold
from skirmish.scenario.tree import Keys, overlaid
from skirmish.scenario.validation import validate

T = TypeVar("T")
_DATA = Path(__file__).parent.parent / "data"


@cache
def written() -> Keys:
    """The catalogue's `weapons` and `armour`, as a tree."""
    return Keys(None, read_yaml(_DATA / "catalogue.yaml"))


@cache
def written_doctrines() -> Keys:
    return Keys(None, read_yaml(_DATA / "doctrines.yaml"))


@cache
def _kit() -> Spec:
    return validate(Spec, {**written(), "sides": {}})


@cache
def _doctrines() -> dict[str, tuple[Order, ...]]:
    return validate(Spec, {"doctrines": written_doctrines(), "sides": {}}).doctrines


def built_in(section: str | int, own: object = None) -> Keys:
    """What the catalogue holds for a section of a scenario, as a tree, under the scenario's own entries if given."""
    usual = written_doctrines() if section == "doctrines" else written().get(section, {})
    if not isinstance(own, dict):
        return Keys(None, usual)
    replaced = set(map(fold, own)) if usual else ()
    return overlaid({name: entry for name, entry in usual.items() if name in own or fold(name) not in replaced}, own)


def _with_own(usual: dict[str, T], own: dict[str, T]) -> dict[str, T]:
    """A scenario's `Rifle` takes the place of the catalogue's `rifle`, for those who spell it either way."""
    by_folded = {fold(name): entry for name, entry in own.items()}
    return {name: by_folded.get(fold(name), entry) for name, entry in usual.items()} | own


def weapons(spec: Spec | None = None) -> dict[str, Weapon]:
    return _with_own(_kit().weapons, spec.weapons if spec else {})


def armour(spec: Spec | None = None) -> dict[str, Armour]:
    return _with_own(_kit().armour, spec.armour if spec else {})


def doctrines(spec: Spec | None = None) -> dict[str, tuple[Order, ...]]:
    return _with_own(_doctrines(), spec.doctrines if spec else {})
