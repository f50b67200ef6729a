"""An edit changes its own value in the text, and nothing else."""

import re
from difflib import ndiff
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import skirmish
from skirmish import BadInput
from skirmish.scenario import bundled
from skirmish.scenario.editing import Written
from skirmish.scenario.reader import parse_yaml
from skirmish.scenario.splice import rewritten
from skirmish.scenario.tree import plain

FILES = [*sorted(bundled.folder().glob("*.yaml")), *sorted(Path(skirmish.__file__).with_name("data").glob("*.yaml"))]
WORDS = st.sampled_from(
    ["7", "-1", "true", "a: b", "#1", "it's", "Zoë", "[x]", "null", "x, y", "two\nlines\n", "C4:F9"]
)
VALUES = st.recursive(WORDS, lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.sampled_from("kmn"), inner))


def read(text):
    return plain(parse_yaml(text, "file"))


def locations(value, at=()):
    for key, part in value.items() if isinstance(value, dict) else enumerate(value) if isinstance(value, list) else ():
        yield (*at, key)
        yield from locations(part, (*at, key))


def parent_of(data, location):
    for key in location[:-1]:
        data = data[key]
    return data


def lines_of(tree, location):
    """The first line of a value's entry, and the first of whatever follows it. Found by the reader, not the splicer."""

    def line(at):
        parent = parent_of(tree, at)
        own = next(key for key in parent if key == at[-1]) if isinstance(parent, dict) else parent[at[-1]]
        return own.origin.line

    every = list(locations(tree))
    later = (at for at in every[every.index(location) :] if at[: len(location)] != location)
    return line(location), next(map(line, later), 10**6)


def differing(before, after):
    """What is left of each without the start and the end that they share."""
    start = next(
        (n for n, (a, b) in enumerate(zip(before, after, strict=False)) if a != b), min(map(len, (before, after)))
    )
    end = 0
    while end < min(len(before), len(after)) - start and before[-1 - end] == after[-1 - end]:
        end += 1
    return start, before[start : len(before) - end], after[start : len(after) - end]


@pytest.mark.parametrize("file", FILES, ids=lambda file: file.stem)
@settings(max_examples=60, deadline=None)
@given(data=st.data())
def test_any_edit_changes_only_its_own_value(file, data):
    text = file.read_text("utf-8")
    wanted = read(text)
    location = data.draw(st.sampled_from(list(locations(wanted))))
    parent, key, edit = parent_of(wanted, location), location[-1], data.draw(st.sampled_from(["set", "remove", "add"]))
    old = parent[key]
    if edit == "set":
        parent[key] = data.draw(VALUES)
    elif edit == "remove" and len(parent) > 1 and (isinstance(parent, dict) or parent.count(old) == 1):
        del parent[key]
    elif isinstance(parent, list):
        parent.insert(key + 1, [data.draw(VALUES), "new"])
        edit = "add"
    else:
        items = list(parent.items())
        items.insert(list(parent).index(key) + 1, ("new", data.draw(VALUES)))
        parent.clear()
        parent.update(items)
        edit = "add"
    after = rewritten(text, "file", wanted)
    assert read(after) == wanted

    first, following = lines_of(parse_yaml(text, "file"), location)
    lines, new_lines = text.split("\n"), after.split("\n")
    above, below = lines[: first - 1], lines[max(first, following - (following > first + 1)) :]
    if edit == "remove" and above and above[-1].endswith(","):
        # A bracket that ran on to the next line may now close on this one.
        above = above[:-1]
    assert new_lines[: len(above)] == above
    assert new_lines[len(new_lines) - len(below) :] == below
    if edit == "add":
        assert differing(text, after)[1] == ""
        assert rewritten(after, "file", read(text)) == text
    elif edit == "set" and isinstance(old, str) and "\n" not in old and old in lines[first - 1]:
        assert differing(text, after)[1].strip("\"' ") in old or "#" in lines[first - 1]
        assert re.findall(r"\s# .*", after) == re.findall(r"\s# .*", text)


@pytest.mark.parametrize("file", FILES, ids=lambda file: file.stem)
def test_every_word_of_every_file_can_be_changed_by_itself(file):
    text = file.read_text("utf-8")
    data = read(text)
    for location in list(locations(data))[::3]:
        parent, key = parent_of(data, location), location[-1]
        if isinstance(old := parent[key], str) and old in text and "\n" not in old:
            parent[key] = "\N{SNOWMAN}"
            _, out, into = differing(text, rewritten(text, "file", data))
            assert into == "\N{SNOWMAN}"
            assert out in (old, f'"{old}"', f"'{old}'") or out.startswith(">")
            parent[key] = old


def edited(text, location, value):
    written = Written(parse_yaml(text, "file"))
    written.put(location, value)
    return rewritten(text, "file", written.data)


ANN = "sides", "red", "members", "Ann"


@pytest.mark.parametrize(
    ("before", "location", "value", "after"),
    [
        (
            "surprise: red  # at dawn\n",
            ("surprise", "when"),
            "round 2",
            "surprise: {by: red, when: round 2}  # at dawn\n",
        ),
        ("end: 20\n", ("end", "rounds"), 30, "end: {rounds: 30}\n"),
        ("Title: x\r\nend: 3\r\n", ("title",), "y", "Title: y\r\nend: 3\r\n"),
        ("title: x\r\nend: 3", ("darkness",), True, "title: x\r\nend: 3\r\ndarkness: true"),
        ("title: \u201cx\u201d\nend:\xa03\n", ("title",), "y", "title: y\nend:\xa03\n"),
        (
            "sides:\n\tred:\n\t\tmembers:\n\t\t\tAnn:\n\t\t\t\tArmor: helmet\n",
            (*ANN, "skills", "melee"),
            2,
            "sides:\n\tred:\n\t\tmembers:\n\t\t\tAnn:\n\t\t\t\tArmor: helmet\n\t\t\t\tskills: {melee: 2}\n",
        ),
        (
            "sides: {red: {members: {Ann: {Armor: helmet}}}}",
            (*ANN, "armour"),
            None,
            "sides: {red: {members: {Ann: {}}}}",
        ),
        ("sides: {red: {members: [Ann, Bo]}}", (*ANN, "at"), "x", "sides: {red: {members: {Ann: {at: x}, Bo: null}}}"),
        (
            "sides:\n  red:\n    members: {}  # none yet\n",
            ANN,
            {"at": "A1"},
            "sides:\n  red:\n    members:  # none yet\n      Ann: {at: A1}\n",
        ),
        (
            "map:\n    grid: |  # the hut\n        ###\n        #.#\n\n    # below\n    scale: 1\n",
            ("map", "grid"),
            "###\n#+#\n",
            "map:\n    grid: |  # the hut\n        ###\n        #+#\n\n    # below\n    scale: 1\n",
        ),
        (
            "map:\n  grid: |\n    ###\n    #.#\nend: 3\n",
            ("map", "scale"),
            1,
            "map:\n  grid: |\n    ###\n    #.#\n  scale: 1\nend: 3\n",
        ),
        ("# nothing yet\n", ("title",), "x", "# nothing yet\n\ntitle: x\n"),
    ],
)
def test_files_keep_the_way_that_they_are_written(before, location, value, after):
    assert edited(before, location, value) == after


def test_a_key_that_is_taken_from_the_end_of_a_line_leaves_the_line_break():
    assert rewritten("a: {b: 1, c: 2,\n    d: 3}\n", "file", {"a": {"b": "1", "d": "3"}}) == "a: {b: 1,\n    d: 3}\n"


def test_a_change_to_what_an_alias_repeats_reaches_nobody_else():
    text = (
        "sides:\n  red:\n    members:\n      Ann: &hero {readiness: 2, at: x}\n      Bo: {<<: *hero}\n      Cy: *hero\n"
    )
    members = read(edited(text, (*ANN, "readiness"), 3))["sides"]["red"]["members"]
    assert [each["readiness"] for each in members.values()] == ["3", "2", "2"]
    changed = edited(text, ("sides", "red", "members", "Bo", "at"), "y")
    assert [line for line in ndiff(text.splitlines(), changed.splitlines()) if line[0] == "+"] == [
        "+       Bo: {<<: *hero, at: y}"
    ]
    with pytest.raises(BadInput, match="Edit the text"):
        edited(text, ANN, None)


def test_an_item_that_is_moved_takes_its_comment_with_it():
    text = "include:\n  - a  # first\n  - b  # second\n  - c\n"
    assert edited(text, ("include",), ["b", "a", "c"]) == "include:\n  - b  # second\n  - a  # first\n  - c\n"
