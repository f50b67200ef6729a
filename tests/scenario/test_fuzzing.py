"""Whatever is written, the answer is a scenario or a clear refusal. Set FUZZ_EXAMPLES for a longer run."""

import os
from contextlib import suppress
from copy import deepcopy
from pathlib import Path

from hypothesis import given, settings
from hypothesis import strategies as st

from skirmish.errors import BadInput, Fault
from skirmish.scenario import values
from skirmish.scenario.document import document_from_data, parse_document
from skirmish.scenario.reader import parse_yaml
from skirmish.scenario.resolve import resolve
from skirmish.scenario.tree import plain
from skirmish.scenario.writer import to_yaml

seeded = settings(max_examples=int(os.environ.get("FUZZ_EXAMPLES", 50)), derandomize=True, deadline=None, database=None)
TEXT = Path(__file__).with_name("everything.yaml").read_text(encoding="utf-8")
DATA = plain(parse_yaml(TEXT, "everything.yaml"))


def locations(node, at=()):
    for key, value in node.items() if isinstance(node, dict) else enumerate(node) if isinstance(node, list) else ():
        yield (*at, key)
        yield from locations(value, (*at, key))


LOCATIONS = list(locations(DATA))
WORDS = sorted({key for at in LOCATIONS for key in at if isinstance(key, str)} | {"include", "verb", "at_least", "not"})
words = st.sampled_from([*WORDS, "0", "-1", "1d2", "true", "false", "soldier", "1/3", "cover", "", "\x1b"])
junk = st.recursive(
    st.none() | words,
    lambda inner: (
        st.lists(inner, max_size=3)
        | st.dictionaries(words, inner, max_size=3)
        | st.fixed_dictionaries({"one_of": st.lists(inner, max_size=2)})
    ),
    max_leaves=5,
)


def loads_or_is_refused(load):
    try:
        document = load()
        resolved = resolve(document)
    except BadInput as error:
        problems = error.problems
    else:
        assert resolve(parse_document(document.to_yaml())).spec.model_dump() == resolved.spec.model_dump()
        assert all(document.problem(Fault(at, "Wrong.")).file for at in LOCATIONS[::20])
        return
    assert problems
    assert all(problem.file and str(problem).isprintable() for problem in problems)


@seeded
@given(st.sampled_from(LOCATIONS), junk)
def test_any_value_anywhere_loads_or_is_refused(location, value):
    node = data = deepcopy(DATA)
    for key in location[:-1]:
        node = node[key]
    node[location[-1]] = value
    loads_or_is_refused(lambda: document_from_data(data))


@seeded
@given(st.integers(0, len(TEXT)), st.integers(0, 9), st.text("[]{}:,-&*!|>#'\"\t\n ?<1d\u201c\u201d\u2013", max_size=4))
def test_any_slip_of_the_keyboard_loads_or_is_refused(at, cut, typed):
    loads_or_is_refused(lambda: parse_document(TEXT[:at] + typed + TEXT[at + cut :]))


@seeded
@given(st.sampled_from(LOCATIONS), st.integers(0, 3), st.lists(words, max_size=2), junk)
def test_any_path_changes_a_value_or_is_refused(location, skipped, more, value):
    path = ".".join(map(str, [*location[skipped:], *more]))
    loads_or_is_refused(lambda: parse_document(TEXT).changed({path: value}))


@seeded
@given(st.text("0123456789+-.,/:% dDeEmftin\u2212\u0663\u00b2\u00bd", max_size=8))
def test_any_number_that_is_read_reads_back_the_same(text):
    for parse in (values.parse_whole, values.parse_metres, values.parse_seconds, values.parse_percent):
        number = None
        with suppress(values.Refusal):
            number = parse(text)
        assert number is None or parse(number) == number


@seeded
@given(st.integers(1, 100), st.integers(1, 1000), st.integers(-99, 99), st.sampled_from("dD"))
def test_dice_read_as_they_are_written(count, sides, plus, letter):
    assert values.parse_dice(f"{count}{letter}{sides}{plus:+}") == (count, sides, plus)


texts = st.text("a01,.:-#~<'\"{[| \n\t\xa0\u200b\u2013\u201c\u201d\u2018\u2019", max_size=8) | st.sampled_from(
    ["null", "No", "<<"]
)


@seeded
@given(st.dictionaries(texts.map(str.strip), texts | st.lists(texts, max_size=3), max_size=3))
def test_any_text_survives_being_written_and_read(tree):
    assert parse_yaml(to_yaml(tree), "copy.yaml") == tree
