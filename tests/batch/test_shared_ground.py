"""A worker keeps its ground from one scenario to the next, which may belong to another job."""

import json
import pickle
from base64 import b64encode
from dataclasses import replace

import pytest
from small_fights import TWO_A_SIDE, scenario, written

import skirmish
from skirmish.batch.chunks import Bench, Chunk, Matchup, Wants, prepare_beside
from skirmish.batch.pools import packed


def test_a_map_file_of_the_same_name_is_not_taken_for_the_same_map():
    inn = skirmish.load("coaching-inn")._prepared
    ((name, content),) = inn.document.attachments.items()
    unwalled = json.dumps(json.loads(content) | {"line_of_sight": []}).encode()
    assert prepare_beside(inn, inn.document.changed({"footpad.count": 2})).battlefield is inn.battlefield
    assert prepare_beside(inn, replace(inn.document, attachments={name: unwalled})).battlefield is not inn.battlefield


@pytest.mark.parametrize("file", ["yard.png", "yard.uvtt"])
def test_a_chunk_goes_without_the_picture_and_plays_the_same_on_the_same_ground(tmp_path, file):
    picture = b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR" + bytes(500_000)
    export = {"resolution": {"map_size": {"x": 6, "y": 4}}, "image": b64encode(picture).decode()}
    (tmp_path / file).write_bytes(picture if file.endswith("png") else json.dumps(export).encode())
    ground = f"map: {{file: {file}{', size: [6, 4]' * file.endswith('png')}}}"
    text = TWO_A_SIDE.replace("red:", "red:\n    at: A1").replace("blue:", "blue:\n    at: F4") + ground
    prepared = skirmish.load(written(tmp_path, text), {"guard.count": 1})._prepared
    chunk = Chunk(Matchup.of(prepared), "fast", 1, 0, 20, Wants(rows=True))
    assert len(packed(chunk)) < 10_000
    sent = pickle.loads(packed(chunk))
    assert repr(Bench().play(sent)) == repr(Bench().play(chunk))
    assert prepare_beside(prepared, sent.matchup.document).battlefield is prepared.battlefield


def test_with_no_map_other_sides_get_their_own_places():
    other = scenario(TWO_A_SIDE.replace("blue:", "green:"))._document
    assert prepare_beside(scenario(TWO_A_SIDE)._prepared, other).battlefield.place("green")
