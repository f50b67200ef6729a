"""The built-in weapons, armour and doctrines, under whatever a scenario adds."""

from functools import cache
from pathlib import Path

from skirmish.scenario.model.kit import Armour, Weapon
from skirmish.scenario.model.orders import Order
from skirmish.scenario.model.scenario import Spec
from skirmish.scenario.reader import read_yaml
from skirmish.scenario.tree import Keys
from skirmish.scenario.validation import validate

_DATA = Path(__file__).parent.parent / "data"


@cache
def written() -> Keys:
    """The catalogue's `weapons` and `armour`, as a tree."""
    return Keys(None, read_yaml(_DATA / "catalogue.yaml"))


@cache
def written_doctrines() -> Keys:
    return Keys(None, read_yaml(_DATA / "doctrines.yaml"))


@cache
def _built_in() -> Spec:
    return validate(Spec, {**written(), "sides": {}})


@cache
def _doctrines() -> dict[str, tuple[Order, ...]]:
    return validate(Spec, {"doctrines": written_doctrines(), "sides": {}}).doctrines


def weapons(spec: Spec | None = None) -> dict[str, Weapon]:
    return _built_in().weapons | (spec.weapons if spec else {})


def armour(spec: Spec | None = None) -> dict[str, Armour]:
    return _built_in().armour | (spec.armour if spec else {})


def doctrines(spec: Spec | None = None) -> dict[str, tuple[Order, ...]]:
    return _doctrines() | (spec.doctrines if spec else {})
