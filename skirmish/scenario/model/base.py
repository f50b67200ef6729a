"""What every section of a scenario has in common: forgiving keys and keywords, and short forms.

A section with a short form overrides `spelt_out`, rather than adding a validator of its own, so that paths, dice and
line numbers can see through it. A check raises `Refusal`. A section that is a default is made with
`model_construct()`, since calling it would build its validator at import.
"""

import ast
import inspect
import sys
from functools import cache
from itertools import pairwise
from types import NoneType, UnionType
from typing import Annotated, Any, ClassVar, Literal, Union, get_args, get_origin

from pydantic import BaseModel, ConfigDict, model_validator

from skirmish.scenario.spelling import fold, keyword, quoted
from skirmish.scenario.tree import Keys, origin_of, respelt
from skirmish.scenario.values import Refusal


class Section(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True, populate_by_name=True, defer_build=True)

    synonyms: ClassVar[dict[str, str]] = {}
    """Other words for its keys."""

    @classmethod
    def spelt_out(cls, written: Any) -> Any:
        """The long form of what was written, whose keys are already put right.

        It must leave the long form, and anything that it does not know, as it is. A set of keys is a copy, which it
        may change; what lies under the keys is not.
        """
        if isinstance(written, list | tuple) and is_pair(cls):
            return {next(iter(fields(cls))): written}
        return written

    @classmethod
    def opened(cls, written: Any) -> Any:
        """What was written, with this section's own keys. What lies under them is untouched."""
        if written is None:
            written = {}
        return cls.spelt_out(with_keys(written, spellings(cls)) if isinstance(written, dict) else written)

    @model_validator(mode="before")
    @classmethod
    def _forgive(cls, written: Any) -> Any:
        if isinstance(written, cls):
            return written
        written = cls.opened(written)
        if not isinstance(written, dict):
            return written
        kinds = fields(cls)
        return {
            key: _forgiven(value, kinds[key]) if key in kinds else value
            for key, value in written.items()
            if value is not None or key not in kinds
        }

    @classmethod
    def __pydantic_init_subclass__(cls, **kwargs: Any) -> None:
        # pydantic's `use_attribute_docstrings` parses the module again for each class, which slows every start.
        for name, text in _docstrings(cls.__module__).get(cls.__name__, {}).items():
            if name in cls.model_fields:
                cls.model_fields[name].description = text


@cache
def _docstrings(module: str) -> dict[str, dict[str, str]]:
    try:
        source = ast.parse(inspect.getsource(sys.modules[module]))
    except (OSError, TypeError, KeyError):
        return {}
    return {
        section.name: {
            field.target.id: inspect.cleandoc(str(after.value.value))
            for field, after in pairwise(section.body)
            if isinstance(field, ast.AnnAssign) and isinstance(field.target, ast.Name)
            if isinstance(after, ast.Expr) and isinstance(after.value, ast.Constant)
        }
        for section in source.body
        if isinstance(section, ast.ClassDef)
    }


@cache
def fields(model: type[BaseModel]) -> dict[str, Any]:
    """Each key of a section, as it is written, and its type."""
    return {field.alias or name: field.annotation for name, field in model.model_fields.items()}


@cache
def spellings(model: type[BaseModel]) -> dict[str, str]:
    synonyms = model.synonyms if issubclass(model, Section) else {}
    return {fold(word): key for word, key in synonyms.items()} | {fold(key): key for key in fields(model)}


def with_keys(written: dict[Any, Any], known: dict[str, str]) -> dict[Any, Any]:
    """A copy, with each key whose folded form is known spelt as it should be."""
    result = Keys(origin_of(written))
    for key, value in written.items():
        proper = known.get(fold(key), key)
        if proper in result:
            first = origin_of(next(other for other in result if other == proper))
            here = origin_of(key)
            lines = f", on lines {first.line} and {here.line}" if first and here and first.line else ""
            raise Refusal(f"{quoted(proper)} is given twice{lines}.", "Keep one of them.", (proper,))
        result[key if key == proper else respelt(key, proper)] = value
    return result


def is_section(kind: Any) -> bool:
    return isinstance(kind, type) and get_origin(kind) is None and issubclass(kind, BaseModel)


def union_members(kind: Any) -> list[Any]:
    """Those other than None. Any other type has none."""
    return (
        [member for member in get_args(kind) if member is not NoneType]
        if get_origin(kind) in (Union, UnionType)
        else []
    )


@cache
def branches(kind: Any) -> list[Any]:
    """The types that a value may have, without None and without annotations."""
    if get_origin(kind) is Annotated:
        return branches(get_args(kind)[0])
    return [branch for member in union_members(kind) for branch in branches(member)] or [kind]


def branch_for(value: Any, kind: Any) -> Any:
    """The branch of a type that suits the shape of a value."""
    options = branches(kind)
    if len(options) == 1:
        return options[0]
    keyed = [option for option in options if is_section(option) or get_origin(option) is dict]
    lists = [option for option in options if get_origin(option) in (tuple, list)]
    single = [option for option in options if option not in keyed and option not in lists]
    if isinstance(value, dict | BaseModel):
        return (keyed + lists + single)[0]
    return (lists + keyed + single if isinstance(value, list | tuple) else single + lists + keyed)[0]


def item_kind(kind: Any) -> Any:
    """The type of the items of a list of any length, or None for any other type."""
    origin, arguments = get_origin(kind), get_args(kind)
    return arguments[0] if origin is list or (origin is tuple and arguments[-1:] == (...,)) else None


def shaped(value: Any, kind: Any) -> Any:
    """One item as a list of one, and a list of names as a set of keys, where the type wants that."""
    if (item := item_kind(kind)) is not None:
        if not isinstance(value, list | tuple):
            return [] if value is None else [value]
        lone_pair = is_pair(item) and value and all(isinstance(part, str | int | float) for part in value)
        return [value] if lone_pair else value
    if get_origin(kind) is dict and not isinstance(value, dict):
        if isinstance(value, str) and "," in value:
            return value  # `Ann, Bob` is not one name.
        named = Keys(origin_of(value))
        for entry in value if isinstance(value, list | tuple) else [] if value is None else [value]:
            if isinstance(entry, str) and is_section(branches(get_args(kind)[1])[0]):
                entry = {entry: None}
            if not isinstance(entry, dict) or named.keys() & entry.keys():
                return value
            named.update(entry)
        return named
    return value


def is_pair(kind: Any) -> bool:
    """Whether it is written `[a, b]`, as a coordinate or a path is."""
    options = branches(kind)
    if len(options) != 1:
        return False
    first = next(iter(fields(options[0]).values()), None) if is_section(options[0]) else options[0]
    return get_origin(first) is tuple and item_kind(first) is None


def _forgiven(value: Any, kind: Any) -> Any:
    if kind is str or kind is int or kind is float or kind is bool:
        return value
    if isinstance(value, str):
        for option in branches(kind):
            words = get_args(option) if get_origin(option) is Literal else ()
            if word := keyword(value, (word for word in words if isinstance(word, str))):
                return word
    kind = branch_for(value, kind)
    value = shaped(value, kind)
    if isinstance(value, list | tuple) and (item := item_kind(kind)) is not None:
        return [_forgiven(part, item) for part in value]
    if isinstance(value, dict) and get_origin(kind) is dict:
        key_kind, value_kind = get_args(kind)
        forgiven = {_forgiven(key, key_kind): _forgiven(part, value_kind) for key, part in value.items()}
        return forgiven if len(forgiven) == len(value) else value
    return value
