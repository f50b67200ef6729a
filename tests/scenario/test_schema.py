from pathlib import Path

import jsonschema
import pytest
import yaml

from skirmish.scenario import bundled
from skirmish.scenario.document import read_document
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


@pytest.mark.parametrize("keys", ["Wounds: None", "armor: none", "Readiness: {Background: Hard Waged}", "count: 2D6"])
def test_an_editor_leaves_an_ordinary_spelling_unmarked(keys):
    assert EDITOR.is_valid(yaml.safe_load(f"sides: {{red: {{members: {{Ann: {{{keys}}}}}}}}}"))


def offered(node):
    """Each key that an editor would complete, with its schema."""
    if isinstance(node, dict):
        yield from node.get("properties", {}).items()
    for part in node.values() if isinstance(node, dict) else node if isinstance(node, list) else ():
        yield from offered(part)


def test_every_key_has_a_description():
    keys = list(offered(EDITOR.schema))
    assert {"sides", "firearms", "enemy_within"} <= {key for key, _ in keys}
    assert [key for key, schema in keys if not schema.get("description")] == []
