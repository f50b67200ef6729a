"""Whole fights from a few lines of YAML."""

from orders.drill import log

from skirmish.play.player import Player
from skirmish.prepare import prepare
from skirmish.scenario.document import parse_document


def fight(text, **changes):
    return prepare(parse_document(text).changed({path.replace("__", "."): value for path, value in changes.items()}))


def stories(prepared, count=10):
    return [log(prepared, seed) for seed in range(count)]


def told(stories, kind, who=""):
    """Events of a kind from all of the stories, by those whose names begin so."""
    return [each for story in stories for each in story if isinstance(each, kind) and each.who.startswith(who)]


def shares(prepared, runs):
    """Of wins for each side, and then of draws."""
    outcomes = Player(prepared).play(1, 0, runs).fights[:, 0]
    return [(outcomes == each).mean() for each in range(3)]
