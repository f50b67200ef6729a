import pytest

from skirmish.errors import BadInput
from skirmish.scenario.document import parse_document, parse_setting
from skirmish.scenario.resolve import resolve
from skirmish.scenario.roll_call import idle_defaults

FIGHT = parse_document("""\
templates:
  scout: {graded: {agility: 5}, readiness: 2}
map:
  positions: {barn: {at: [0, 0]}, gate: {at: [9, 0]}}
  paths: [[barn, gate]]
sides:
  red:
    skills: {firearms: 2}
    members:
      Cpl. Merkava: {like: scout, armour: [helmet, flak jacket], orders: [attack, {move: gate}]}
      rifleman: {count: 3}
  blue:
    members: {gate: {readiness: 1}}
variants:
  more: {rifleman.count: 5, rules.wounds.chart: d100}
  broken: {rifleman.cont: 5}
""")
CORPORAL = ("sides", "red", "members", "Cpl. Merkava")


def after(changes):
    return resolve(FIGHT.changed(changes)).spec


@pytest.mark.parametrize(
    ("path", "location"),
    [
        ("sides.red.members.rifleman.count", ("sides", "red", "members", "rifleman", "count")),
        ("red.rifleman.count", ("sides", "red", "members", "rifleman", "count")),
        ("red.readiness", ("sides", "red", "readiness")),
        ("Cpl. Merkava.Armor.head", (*CORPORAL, "armour", "head")),
        ("cpl. merkava.skills.First Aid", (*CORPORAL, "skills", "first_aid")),
        ("Cpl. Merkava.orders[1].move", (*CORPORAL, "orders", 1, "objects")),
        ("rules.wounds.kia.torso", ("rules", "wounds", "KIA", "torso")),
        ("wounds.chart", ("rules", "wounds", "chart")),
        ("rifle.dm", ("weapons", "rifle", "dm")),
        ("gate.cover", ("map", "positions", "gate", "cover")),
        ("map.paths.0.metres", ("map", "paths", 0, "metres")),
        ("surprise.dm.red", ("surprise", "dm", "red")),
    ],
)
def test_a_path_names_one_value(path, location):
    assert FIGHT.locate(path) == location


@pytest.mark.parametrize(
    ("path", "advice"),
    [
        ("gate.at", "sides.blue.members.gate.at, map.positions.gate.at"),
        ("riflman.count", "Did you mean 'rifleman'"),
        ("sides.red.members.Cpl. Merkva.count", "Did you mean 'Cpl. Merkava'"),
        ("rifleman.skills.firarms", "Did you mean 'firearms'"),
        ("rules.wounds.chart.x", "nothing under it"),
        ("count", "rifleman.count"),
        ("", "names nothing"),
    ],
)
def test_an_unknown_or_ambiguous_path_lists_the_candidates(path, advice):
    with pytest.raises(BadInput, match=advice):
        FIGHT.changed({path: 1})


def test_a_change_keeps_the_rest_of_what_was_inherited():
    changes = {"skills.melee": 1, "graded.stealth": 4, "armour.limbs": 3}
    read = after({f"Cpl. Merkava.{path}": value for path, value in changes.items()} | {"rifle.dm": "+1"})
    corporal = read.sides["red"].members["Cpl. Merkava"]
    assert corporal.skills == {"firearms": 2, "melee": 1}
    assert (corporal.graded.agility, corporal.graded.stealth) == (5, 4)
    assert corporal.armour.model_dump() == {"head": 2, "torso": 1, "limbs": 3}
    assert (read.weapons["rifle"].dm, read.weapons["rifle"].range) == (1, 100)


def test_values_may_be_text_or_data():
    assert after({"rifleman.weapons": "[club, knife]"}) == after({"rifleman.weapons": ("club", "knife")})
    assert after(dict([parse_setting("title = a: b=c")])).title == "a: b=c"


def test_a_template_can_vary():
    assert after({"scout.readiness": 3}).sides["red"].members["Cpl. Merkava"].readiness == 3


def test_people_can_be_added_and_taken_out():
    read = after({"sides.red.members.Di": {"readiness": 3}, "sides.red.members.rifleman": None})
    assert list(read.sides["red"].members) == ["Cpl. Merkava", "Di"]


def test_a_bad_value_names_its_option():
    with pytest.raises(BadInput, match=r"--set red\.readiness=9: .*out of range"):
        after({"red.readiness": 9})


def test_a_default_that_nobody_takes_is_noticed():
    changed = FIGHT.changed({"red.readiness": 3, "blue.readiness": 3})
    assert [fault.location for fault in idle_defaults(changed.tree)] == [("sides", "blue", "readiness")]


def test_a_variant_changes_a_copy():
    assert resolve(FIGHT.variant("more")).spec.sides["red"].members["rifleman"].count == 5
    assert resolve(FIGHT).spec.sides["red"].members["rifleman"].count == 3
    with pytest.raises(BadInput, match=r"line 16: .*Did you mean 'count'"):
        FIGHT.variant("broken")
