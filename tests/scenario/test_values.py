import pytest

from skirmish.scenario import values
from skirmish.scenario.values import Refusal


@pytest.mark.parametrize(
    ("parse", "text", "expected"),
    [
        (values.parse_whole, "+2", 2),
        (values.parse_whole, "10+", 10),
        (values.parse_whole, "010", 10),
        (values.parse_whole, "\u22123", -3),
        (values.parse_whole, "\u2013 3", -3),
        (values.parse_whole, 3.0, 3),
        (values.parse_whole, str(2**64 - 1), 2**64 - 1),
        (values.parse_metres, "30 m", 30),
        (values.parse_metres, "35 yd", 32.004),
        (values.parse_metres, "6 FT.", 1.8288),
        (values.parse_metres, "2,5 meters", 2.5),
        (values.parse_metres, "1.125", 1.125),
        (values.parse_seconds, "1:30", 90),
        (values.parse_seconds, "2 min", 120),
        (values.parse_percent, "25%", 25),
        (values.parse_percent, "12,5 %", 12.5),
        (values.parse_percent, "1 in 4", 25),
        (values.parse_percent, "A Third", 100 / 3),
        (values.parse_percent, "1/3", 100 / 3),
        (values.parse_flag, "Yes", True),
        (values.parse_flag, False, False),
        (values.parse_dice, "2D6 + 1", (2, 6, 1)),
        (values.parse_dice, "d3\u22121", (1, 3, -1)),
        (values.parse_name, " Bre\u0301court ", "Br\u00e9court"),
    ],
)
def test_values_are_read_as_gamers_write_them(parse, text, expected):
    assert parse(text) == expected


@pytest.mark.parametrize(
    ("parse", "text", "cause"),
    [
        (values.parse_whole, "2,5", "not a whole number"),
        (values.parse_whole, "1.000", "could be 1 or 1000"),
        (values.parse_whole, True, "not a whole number"),
        (values.parse_whole, "9" * 5000, "not a whole number"),
        (values.parse_metres, "1,250", "could be 1.25 or 1250"),
        (values.parse_metres, "3 parsecs", "not a distance"),
        (values.parse_metres, float("nan"), "not a distance"),
        (values.parse_metres, "1e30", "out of range"),
        (values.parse_percent, "150%", "out of range"),
        (values.parse_percent, "1/0", "not a percentage"),
        (values.parse_dice, "0d6", "cannot be thrown"),
        (values.parse_name, "\x1b[2Jx", "control character"),
        (values.parse_name, "a\u202eb", "control character"),
        (values.parse_name, "a" * 500, "too long"),
    ],
)
def test_a_doubtful_value_is_refused_with_its_cause(parse, text, cause):
    with pytest.raises(Refusal, match=cause) as caught:
        parse(text)
    assert str(caught.value).isprintable()
