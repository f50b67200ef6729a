"""A JSON Schema of scenarios as people write them, with short forms, templates, dice and choices, for editors.

pydantic's own schema would describe only the long forms. No key is required, since an include may supply it.
"""

import json
from typing import Annotated, Any, Literal, get_args, get_origin

from pydantic import BaseModel, BeforeValidator

from skirmish.scenario import values
from skirmish.scenario.model.base import Section, branches, fields, is_section, item_kind, union_members
from skirmish.scenario.model.orders import Condition, Losses, Order, Verb
from skirmish.scenario.model.people import READINESS_PARTS, SKILLS, Member, Side
from skirmish.scenario.model.scenario import FORMAT, Spec
from skirmish.scenario.model.script import Deed, Step
from skirmish.scenario.resolve import NEVER_RANDOM
from skirmish.scenario.spelling import AMERICAN

Schema = dict[str, Any]

_TEXT: Schema = {"type": ["string", "number", "boolean"]}
_NUMBER_AS_TEXT = r"^\s*[-+\u2212\u2013]?\s*[dD.,]?\d"
_SKILL = "`familiarity`, `expertise`, or a DM such as +2."
_LIKE = "The template, or list of templates, whose keys this starts from."


def json_schema() -> Schema:
    maker = _Maker()
    return {
        "$schema": "http://json-schema.org/draft-07/schema#",
        "title": f"Skirmish scenario, format {FORMAT}",
        **maker.keys(Spec, chance=True),
        "definitions": maker.definitions,
    }


def _pattern(word: str) -> str:
    """Any letter case, gap or spelling of a key or keyword."""
    spellings = [word, *(american for american, british in AMERICAN.items() if british == word)]
    letters = [
        "".join(
            "[-_ ]?" if char == "_" else f"[{char.lower()}{char.upper()}]" if char.isalpha() else char for char in each
        )
        for each in spellings
    ]
    return "|".join(letters)


def _keywords(words: Any) -> list[Schema]:
    return [
        {"enum": list(words)},
        {"type": "string", "pattern": f"^({'|'.join(_pattern(str(word)) for word in words)})$"},
    ]


def _described(schema: Schema, description: str | None) -> Schema:
    return {"description": description or "", "allOf": [schema]} if description else schema


class _Maker:
    def __init__(self) -> None:
        self.definitions: dict[str, Schema] = {}
        self.names: dict[object, str] = {}

    def value(self, kind: Any, chance: bool, extras: tuple[Any, ...] = ()) -> Schema:
        """A reference to everything that may be written for a type: its forms, nothing, or a choice among them."""
        section = is_section(kind)
        forms = [] if section else self.forms(kind, chance, extras)
        key = (kind if section else json.dumps(forms), chance)
        if key not in self.names:
            self.names[key] = name = f"{kind.__name__ if section else 'Value'}{len(self.names)}"
            forms = self.section_forms(kind, chance, name) if section else forms
            choice = [self.choice({"$ref": f"#/definitions/{name}"})] if chance else []
            self.definitions[name] = {"anyOf": [*forms, {"type": "null"}, *choice]}
        return {"$ref": f"#/definitions/{self.names[key]}"}

    @staticmethod
    def choice(option: Schema) -> Schema:
        properties = {
            "one_of": {"description": "One of these, drawn by lot.", "type": "array", "items": option},
            "weights": {"description": "How likely each is, if they are not even.", "type": "array"},
        }
        return {"type": "object", "properties": properties, "required": ["one_of"], "additionalProperties": False}

    def forms(self, kind: Any, chance: bool, extras: tuple[Any, ...] = ()) -> list[Schema]:
        origin, arguments = get_origin(kind), get_args(kind)
        if origin is Annotated:
            return self.forms(arguments[0], chance, (*arguments[1:], *extras))
        if members := union_members(kind):
            return [form for member in members for form in self.forms(member, chance, extras)]
        if origin is Literal:
            return _keywords(arguments)
        if is_section(kind):
            return [self.value(kind, chance)]
        if (item := item_kind(kind)) is not None:
            return [{"type": "array", "items": self.value(item, chance)}, *self.forms(item, chance)]
        if origin is tuple:
            items = [self.value(part, chance) for part in arguments]
            return [{"type": "array", "items": items, "minItems": len(items), "maxItems": len(items)}]
        if origin is dict:
            named = {"type": "object", "additionalProperties": self.value(arguments[1], chance)}
            bare = [{"type": "string"}] if is_section(branches(arguments[1])[0]) else []
            return [named, *bare, {"type": "array", "items": {"anyOf": [named, *bare]}}]
        return _single_forms(kind, extras)

    def section_forms(self, model: type[BaseModel], chance: bool, name: str) -> list[Schema]:
        forms = [self.keys(model, chance, f"/definitions/{name}/anyOf/0")]
        if model is Order:
            return [*forms, *_keywords(get_args(Verb))]
        if model is Condition:
            words = [
                key for key, kind in fields(model).items() if branches(kind) in ([bool], [str]) and key != "enemy_at"
            ]
            return [*forms, {"enum": words}, _TEXT, {"type": "array", "items": self.value(Condition, chance)}]
        if issubclass(model, Section):
            # Whether a word or a list can stand for a section is up to its `spelt_out`, so ask it.
            if isinstance(model.spelt_out("word"), dict):
                forms.append(_TEXT)
            if isinstance(long_form := model.spelt_out(["a", "b"]), dict):
                forms += self.forms(fields(model)[next(iter(long_form))], chance)
        return forms

    def keys(self, model: type[BaseModel], chance: bool, pointer: str = "") -> Schema:
        properties = self.properties(model, chance)
        properties |= self.written_only(model, chance, properties)
        synonyms = getattr(Member if model is Side else model, "synonyms", {})
        spellings = {key: key for key in properties} | synonyms
        return {
            "type": "object",
            "properties": properties,
            "patternProperties": {
                f"^(?!{key}$)({_pattern(word)})$": {"$ref": f"#{pointer}/properties/{key}"}
                for word, key in spellings.items()
            },
            "additionalProperties": False,
        }

    def properties(self, model: type[BaseModel], chance: bool) -> Schema:
        properties = {}
        for name, field in model.model_fields.items():
            random = chance and not (model is Spec and name in NEVER_RANDOM)
            schema = _described(self.value(field.annotation, random, tuple(field.metadata)), field.description)
            default = {"default": field.default} if isinstance(field.default, str | int | float) else {}
            properties[field.alias or name] = schema | default
        return properties

    def written_only(self, model: type[BaseModel], chance: bool, own: Schema) -> Schema:
        """The keys and forms that are gone by the time that a model is made."""
        names, flag = self.value(tuple[str, ...], chance), self.value(bool, False)

        def also(key: str, *forms: Schema) -> Schema:
            return {key: {"description": own[key].get("description", ""), "anyOf": [own[key], *forms]}}

        if model is Spec:
            return {
                "templates": _described(self.value(dict[str, Member], chance), "Members' keys by name, for `like`."),
                "include": _described(self.value(tuple[str, ...], False), "Files to start from. This one wins."),
                "shared": _described(flag, "Scenarios in other folders may include this file."),
            }
        if model is Side:
            keys = {"file": _described(_TEXT, "The roster."), "side": _described(_TEXT, "Which of its sides to take.")}
            roster = {"type": ["string", "object"], "properties": keys}
            rosters = {"anyOf": [roster, {"type": "array", "items": roster}]}
            defaults = self.properties(Member, chance)
            defaults |= self.written_only(Member, chance, defaults)
            return defaults | {"include": _described(rosters, "A roster, or `{file: ..., side: ...}`, or a list.")}
        if model is Member:
            own |= also("experience", *_keywords(["combat", "trauma", "none"]))
            parts = {
                "type": "object",
                "properties": {part: own[part] for part in READINESS_PARTS},
                "patternProperties": {f"^({_pattern(part)})$": own[part] for part in READINESS_PARTS},
            }
            level = self.value(get_args(fields(Member)["skills"])[1], chance)
            skills = {
                "type": "object",
                "properties": dict.fromkeys(SKILLS, _described(level, _SKILL)),
                "additionalProperties": level,
            }
            readiness = also("readiness", parts | {"additionalProperties": False})
            unhurt = also("wounds", *_keywords(["none"]))
            return readiness | unhurt | also("skills", skills) | {"like": _described(names, _LIKE)}
        if model is Order:
            return {verb: _described(names, f"An order to {verb.replace('_', ' ')}.") for verb in get_args(Verb)}
        if model is Condition:
            return {"when": _described(self.value(Condition, chance), "The condition itself.")}
        if model is Losses:
            return {"at_least": _described(self.value(str, chance), "A number of people, or a share such as 1/3.")}
        if model is Step:
            deeds = {deed: _described(flag, f"The same as `do: {deed}`.") for deed in get_args(Deed)}
            return deeds | also("surprise", {"type": "boolean"})
        return {}


def _single_forms(kind: Any, extras: tuple[Any, ...]) -> list[Schema]:
    if kind is bool:
        return [{"type": "boolean"}, {"enum": [0, 1]}, _keywords(["yes", "no", "on", "off", "y", "n"])[1]]
    if kind not in (int, float):
        readers = [extra.func for extra in extras if isinstance(extra, BeforeValidator)]
        return [
            {"type": "string", "pattern": r"[dD]\s*\d"} if values.dice_text in readers else _TEXT if kind is str else {}
        ]
    number: Schema = {"type": "integer" if kind is int else "number"}
    text: Schema = {"type": "string", "pattern": _NUMBER_AS_TEXT}
    for extra in extras:
        if isinstance(extra, BeforeValidator) and extra.func is values.parse_percent:
            number, text = number | {"minimum": 0, "maximum": 100}, {"type": "string"}
        if isinstance(extra, values.Between):
            number |= {"exclusiveMinimum" if extra.above else "minimum": extra.low, "maximum": extra.high}
    return [number, text]
