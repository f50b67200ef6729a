from pathlib import Path

import jsonschema
import pytest
import yaml

from skirmish.scenario import bundled
from skirmish.scenario.document import read_document
from skirmish.scenario.model.base import Section
from skirmish.scenario.resolve import resolve
from skirmish.scenario.schema import json_schema

EDITOR = jsonschema.Draft7Validator(json_schema())
FILES = [Path(__file__).with_name("everything.yaml"), *map(bundled.find, bundled.names())]


def test_the_schema_is_a_json_schema():
    jsonschema.Draft7Validator.check_schema(EDITOR.schema)


@pytest.mark.parametrize("file", FILES, ids=lambda file: file.stem)
def test_an_editor_accepts_what_skirmish_does(file):
    assert resolve(read_document(file)).editions
    EDITOR.validate(yaml.safe_load(file.read_text(encoding="utf-8")))


@pytest.mark.parametrize(
    "keys", ["readiness: 7", "readiness: high", "wepons: rifle", "orders: [atack]", "alertness: {one_of: [sleepy]}"]
)
def test_an_editor_marks_a_slip(keys):
    assert not EDITOR.is_valid(yaml.safe_load(f"sides: {{red: {{members: {{Ann: {{{keys}}}}}}}}}"))


def descendants(model):
    return [found for child in model.__subclasses__() for found in (child, *descendants(child))]


def test_every_key_has_a_description():
    sections = [model for model in descendants(Section) if model.__module__.startswith("skirmish.scenario")]
    keys = [(model.__name__, name, field) for model in sections for name, field in model.model_fields.items()]
    assert [(model, name) for model, name, field in keys if not field.description] == []
