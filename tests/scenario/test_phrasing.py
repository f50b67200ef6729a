"""Paths and values in words."""

import pytest

from skirmish.output.origins import _settings
from skirmish.scenario import bundled
from skirmish.scenario.document import parse_document, read_document
from skirmish.scenario.model.rules import Rules
from skirmish.scenario.phrasing import change_in_words, path_in_words

YARD = parse_document("""
map: {positions: {barn: {at: [0, 0]}}}
templates:
  assault team: {orders: [reload, {move: [barn]}, {doctrine: assault, once: {round: 2}}]}
  guard: {readiness: 1}
sides:
  players: {at: barn, members: {Ann: {like: assault team, weapons: [rifle]}, Cpl. Boss: {}}}
  garrison: {at: barn, members: {guard: {like: guard, count: 3}}}
end: {objectives: [{side: players, hold: barn, until: 3}]}
""")


@pytest.mark.parametrize(
    ("path", "words"),
    [
        ("guard.count", "number of guard"),
        ("sides.players.members.Ann.readiness", "Ann's Readiness"),
        ("players.at", "players' starting place"),
        ("Cpl. Boss.skills.first_aid", "Cpl. Boss's first aid skill"),
        ("Ann.armour.head", "Ann's head armour"),
        ("Ann.weapons.0", "Ann's 1st weapon"),
        ("templates.guard.readiness", "guard template's Readiness"),
        ("templates.assault team.orders.2.doctrine", "doctrine in assault team's 3rd order"),
        ("Ann.orders.1.move", "route in Ann's 2nd order"),
        ("Ann.orders.2.once.round", "Ann's 3rd order (once round)"),
        ("weapons.rifle.dm", "rifle's DM"),
        ("barn.cover", "cover at barn"),
        ("end.rounds", "round limit"),
        ("end.objectives.0.until", "the 1st objective (until)"),
        ("rules.wounds.KIA.torso", "wounds to the torso that kill"),
        ("darkness", "darkness"),
    ],
)
def test_a_path_is_said_in_words(path, words):
    assert path_in_words(YARD, path) == words


@pytest.mark.parametrize(
    ("path", "value", "words"),
    [
        ("Ann.readiness", 3, "Ann's Readiness: 3"),
        ("Ann.weapons", "[rifle, knife]", "Ann's weapons: rifle, knife"),
        ("Ann.weapons", [], "Ann's weapons: none"),
        ("Ann.weapons", "[unclosed", "Ann's weapons: [unclosed"),
        ("Ann.ammunition", None, "Ann's ammunition: not set"),
        ("Ann.orders.0", "", "Ann's 1st order: left out"),
        ("Ann.orders", [{"move": ["a", "b"]}, "attack"], "Ann's orders: move (a, b), then attack"),
        ("darkness", True, "darkness: yes"),
        ("rules.round.results", "at_once", "when wounds take effect: at once"),
    ],
)
def test_a_change_is_said_in_words(path, value, words):
    assert change_in_words(YARD, path, value) == words


@pytest.mark.parametrize("path", ["", ".", "nobody.count", "count", "Ann.orders.9", "a." * 500])
def test_a_path_that_names_nothing_is_given_back(path):
    assert (path_in_words(YARD, path), change_in_words(YARD, path, 1)) == (path, f"{path}: 1")


def test_an_order_that_has_been_changed_is_named_as_before():
    path = "templates.assault team.orders.2.doctrine"
    assert path_in_words(YARD.changed({path: "hold"}), path) == "doctrine in assault team's 3rd order"


def test_no_two_rules_share_a_name():
    names = [path_in_words(YARD, setting.path) for setting in _settings(Rules(), Rules())]
    assert len(set(names)) == len(names)
    assert [name for name in names if "." in name or "_" in name] == []


@pytest.mark.parametrize("name", bundled.names())
def test_no_bundled_variant_is_left_as_a_path(name):
    document = read_document(name)
    paths = [path for changes in document.variants.values() for path in changes if "." in path]
    assert [path for path in paths if path_in_words(document, path) == path] == []
