"""Who gets which square, when starting places are short of room."""

from itertools import permutations

import pytest

from skirmish import events as ev
from skirmish.play import Simulation
from skirmish.prepare import prepare
from skirmish.scenario.document import document_from_data


def starts(members, seed=0):
    sides = {"red": {"members": dict(members)}, "blue": {"members": {"Bob": {"at": "H3"}}}}
    data = {"format": 2, "map": {"grid": "........\n" * 3}, "sides": sides, "script": [{"round": 1}, {"round": 2}]}
    fight = Simulation.of_script(prepare(document_from_data(data)), seed).finish()
    return {event.who: event.at.name for event in fight.events if isinstance(event, ev.Entered)}


def in_every_order(**members):
    first, *others = map(starts, permutations(members.items()))
    assert others == [first] * len(others)
    assert len(set(first.values())) == len(first)
    return first


@pytest.mark.parametrize("more", [{}, {"arrives": "round 2"}])
def test_those_who_spill_out_of_a_place_take_no_square_from_those_who_belong_there(more):
    placed = in_every_order(guard={"count": 4, "at": "A1", **more}, sentry={"count": 2, "at": "B1:B2", **more})
    assert {placed["sentry 1"], placed["sentry 2"]} == {"B1", "B2"}
    assert (placed["guard 1"], placed["guard 2"]) == ("A1", "A2")


def test_whoever_has_the_smaller_place_chooses_first():
    placed = in_every_order(guard={"count": 3, "at": "A1:C1"}, Ann={"at": "B1"})
    assert (placed["Ann"], {placed["guard 1"], placed["guard 2"]}) == ("B1", {"A1", "C1"})


def test_an_automatic_weapon_has_first_claim_on_a_shared_place():
    gunner = {"at": "A1", "weapons": ["machine gun"]}
    assert in_every_order(Ann={"at": "A1"}, Cal={"at": "A1"}, gunner=gunner)["gunner"] == "A1"


def test_equal_claims_are_settled_by_lot():
    members = {"Ann": {"at": "A1"}, "Cal": {"at": "A1"}}
    assert {starts(members, seed)["Ann"] == "A1" for seed in range(10)} == {True, False}
