"""A side whose name is that of an alliance."""

import pytest

from skirmish.errors import BadInput
from skirmish.prepare import prepare

CLASH = "sides:\n  a: {allies: [b], members: [A]}\n  b: {members: [B]}\n  a + b: {members: [C]}\n"


def test_its_wins_are_kept_apart_from_those_of_the_allies(document):
    cast = prepare(document(CLASH)).cast
    assert (cast.outcomes, cast.outcome_of) == (("b + a", "a + b", "draw"), (0, 0, 1))


def test_it_is_refused_when_no_name_is_left_for_them(document):
    with pytest.raises(BadInput, match=r"line 2: These allies are called 'a \+ b'.*Rename"):
        prepare(document(CLASH + "  b + a: {members: [D]}\n"))


def test_a_script_of_format_1_keeps_the_name_that_it_expects(document):
    assert prepare(document(CLASH + "script: [{round: 1}]")).cast.outcomes == ("a + b", "a + b", "draw")
