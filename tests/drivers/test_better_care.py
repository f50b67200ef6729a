"""Fight by fight and person by person, on random scenarios."""

import re
from itertools import pairwise
from random import Random

import numpy as np
import pytest
from drivers.random_scenarios import Builder

from skirmish.batch.figures import Figures
from skirmish.engine import COMPILED
from skirmish.play.player import Player
from skirmish.prepare import prepare
from skirmish.scenario.document import document_from_data

WORST_FIRST = (
    ("none", "3 days"), ("first aid", "3 days"), ("first aid", "2 hours"), ("physician", "2 hours"), ("physician", "0"),
)  # fmt: skip


@pytest.mark.parametrize("numbers", [range(first, first + (20 if COMPILED else 5)) for first in (0, 100, 200)])
def test_better_or_sooner_care_kills_nobody_who_would_have_lived_and_changes_nothing_in_the_fight(numbers):
    saved = 0
    for number in numbers:
        data, played = Builder(Random(number)).scenario(), []
        for care, wait in WORST_FIRST:
            data["sides"]["red"] |= {"care": care, "help": wait}
            prepared = prepare(document_from_data(data))
            rows = Player(prepared).play(number, 0, 60 if COMPILED else 20)
            played.append((rows, Figures(rows, prepared.cast).dies))
        for (rows, dies), (better_rows, better_dies) in pairwise(played):
            assert np.array_equal(rows.fights, better_rows.fights), number
            assert np.array_equal(rows.wounds, better_rows.wounds), number
            assert not (better_dies & ~dies).any(), number
            saved += (dies & ~better_dies).sum()
    assert saved > 0


def test_having_care_at_all_changes_no_fight_in_which_nobody_is_told_to_treat_or_carry_anyone():
    scenarios = (Builder(Random(number)).scenario() for number in range(40 if COMPILED else 10))
    # The dying are carried, and the dead are not.
    for data in (each for each in scenarios if not re.search("'(treat|medic|carry)'", repr(each))):
        played = []
        for care in None, "physician":
            for side in data["sides"].values():
                side["care"] = care
            played.append(Player(prepare(document_from_data(data))).play(1, 0, 20))
        assert np.array_equal(played[0].fights, played[1].fights)
        assert np.array_equal(played[0].wounds, played[1].wounds)
