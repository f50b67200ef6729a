"""The rows that a ground keeps, and throws away when there are too many."""

import skirmish
from skirmish.play.player import Player


def played(room):
    prepared = skirmish.load("coaching-inn")._prepared
    ground = prepared.editions[0].setup.ground
    ground.room = room
    rows = Player(prepared).play(1, 0, 5)
    kept = sum(row is not None for kind in (ground.views, ground.outward, ground.inward) for row in kind)
    return (rows.fights.tolist(), rows.people.tolist()), kept


def test_fights_are_the_same_with_room_for_only_a_few_rows():
    (fights, many), (same, few) = played(10**9), played(10_000)
    assert fights == same
    assert 0 < few < many / 4
