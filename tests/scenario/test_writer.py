import pytest
import yaml

from skirmish.scenario.reader import parse_yaml
from skirmish.scenario.writer import in_flow, to_yaml

NAMES = "1e3 1E-3 1.10 1.0e3 2. .5 -.5 +1 -0 007 089 0o17 0x1F 1_000 1:30 0.1234567890123456789 2026-01-02 No ~ .inf"


@pytest.mark.parametrize("name", NAMES.split())
def test_a_name_that_any_reader_would_retype_is_quoted(name):
    assert in_flow(name) == f"'{name}'"
    text = to_yaml({name: [name]})
    assert yaml.safe_load(text) == parse_yaml(text, "saved") == {name: [name]}


def test_numbers_and_words_are_left_bare():
    assert in_flow(["0", "-12", "2.5", "1.0", "true", "2d6", "e3", "Ann"]) == "[0, -12, 2.5, 1.0, true, 2d6, e3, Ann]"
