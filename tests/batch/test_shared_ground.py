"""A worker keeps its ground from one scenario to the next, which may belong to another job."""

import json
from dataclasses import replace

from small_fights import TWO_A_SIDE, scenario

import skirmish
from skirmish.batch.chunks import prepare_beside


def test_a_map_file_of_the_same_name_is_not_taken_for_the_same_map():
    inn = skirmish.load("coaching-inn")._prepared
    ((name, content),) = inn.document.attachments.items()
    unwalled = json.dumps(json.loads(content) | {"line_of_sight": []}).encode()
    assert prepare_beside(inn, inn.document.changed({"footpad.count": 2})).battlefield is inn.battlefield
    assert prepare_beside(inn, replace(inn.document, attachments={name: unwalled})).battlefield is not inn.battlefield


def test_with_no_map_other_sides_get_their_own_places():
    other = scenario(TWO_A_SIDE.replace("blue:", "green:"))._document
    assert prepare_beside(scenario(TWO_A_SIDE)._prepared, other).battlefield.place("green")
