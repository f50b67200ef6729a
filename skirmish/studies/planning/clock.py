"""The wins that come from lasting until time is up."""

from math import floor

import numpy as np
from numpy.typing import NDArray

from skirmish.batch.measures import Measure
from skirmish.prepare import Prepared
from skirmish.prepare.objectives import is_only_a_time
from skirmish.studies.planning.aims import Scores
from skirmish.studies.planning.choices import objectives_of

ENDING = Measure("objective"), Measure("rounds"), Measure("seconds")


def time_ran_out(prepared: Prepared, side: str, ending: Scores) -> NDArray[np.bool_]:
    """Whether each fight lasted until an objective of the side's fell due. `ending` has a row for each of ENDING."""
    by_objective, rounds, seconds = ending
    due = np.zeros(len(rounds), np.bool_)
    for each in objectives_of(prepared, side):
        if (when := each.when) and is_only_a_time(when):
            due |= (rounds >= (when.round or 0)) & (seconds >= floor(max(when.seconds or 0, when.after or 0)))
        elif each.until is not None:
            due |= rounds >= each.until
        elif each.after is not None:
            due |= seconds >= floor(each.after)
        elif each.hold is not None:
            due |= rounds >= prepared.spec.end.rounds
    return np.asarray(due & (by_objective > 0))
