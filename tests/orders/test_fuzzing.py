"""Any order, however odd, is played or clearly refused. Set FUZZ_EXAMPLES for a longer run."""

import os
from typing import get_args

from hypothesis import given, settings
from hypothesis import strategies as st

from skirmish import BadInput, Scenario
from skirmish.scenario.document import document_from_data
from skirmish.scenario.model.base import fields
from skirmish.scenario.model.orders import Condition, Verb

NAMES = ["Ann", "Bob", "red", "blue", "barn", "me", "my team", "rifle", "grenade", "assault", "as needed", "nearest"]
tests = st.sampled_from(list(fields(Condition)))
values = st.sampled_from([None, *NAMES, "true", "no", "0", "2", "-1", "1d2", "25%", "30 m", "not wounded", "round 2"])
conditions = st.recursive(
    tests | values,
    lambda inner: st.lists(inner, max_size=2) | st.dictionaries(tests, inner, max_size=1),
    max_leaves=2,
)
orders = st.builds(
    lambda verb, target, when: {verb: target} | when,
    st.sampled_from(get_args(Verb)),
    st.none() | st.sampled_from(NAMES) | st.lists(values, max_size=2),
    st.dictionaries(st.sampled_from(["if", "unless", "once", "until", "with", "needs"]), conditions, max_size=1),
)


@settings(max_examples=int(os.environ.get("FUZZ_EXAMPLES", 60)), derandomize=True, deadline=None, database=None)
@given(orders)
def test_any_order_is_played_or_refused(order):
    data = {
        "map": {"positions": {"red": [0, 0], "blue": [15, 0], "barn": [5, 5]}},
        "sides": {
            "red": {"members": {"Ann": {"weapons": ["rifle", "grenade"], "orders": order}}},
            "blue": {"members": {"Bob": {"weapons": "pistol", "orders": "attack"}}},
        },
        "end": 2,
    }
    try:
        scenario = Scenario(document_from_data(data))
    except BadInput as error:
        problems = error.problems
    else:
        assert scenario.run(1).outcome in ("red", "blue", "draw")
        return
    assert problems
    assert all(problem.file and str(problem).isprintable() for problem in problems)
