import pickle

import pytest

from skirmish.errors import BadInput
from skirmish.scenario import limits
from skirmish.scenario.document import parse_document
from skirmish.scenario.resolve import resolve

SIDES = "\nsides: {red: {members: {Ann: }}}"
ROSTER = """
    title: Survivors
    weapons: {pike: {attack: melee, harm: blade, rating: 2}}
    sides:
      red: {readiness: 2, members: {Ann: {weapons: pike}, Cy: }}
      blue: {members: {Bob: }}
"""


def test_templates_stack_and_their_skills_merge(spec):
    ann = (
        spec("""
        templates:
          soldier: {readiness: 1, weapons: rifle, skills: {firearms: 1, melee: 1}}
          veteran: {like: soldier, readiness: 2, skills: {Firearms: 3}}
          medic: {skills: {first aid: 3}}
        sides: {red: {readiness: 0, members: {Ann: {like: [veteran, medic], weapons: pistol}}}}
    """)
        .sides["red"]
        .members["Ann"]
    )
    assert (ann.readiness, ann.weapons, ann.skills) == (2, ("pistol",), {"firearms": 3, "melee": 1, "first_aid": 3})


def test_a_side_can_be_like_a_template(spec):
    read = spec("templates: {mob: {readiness: 0}}\nsides: {red: {like: mob, members: [a, b]}}")
    assert [member.readiness for member in read.sides["red"].members.values()] == [0, 0]


def test_faults_in_templates_are_found(problems):
    assert "Did you mean 'mob'" in problems("templates: {mob: }\nsides: {red: {like: mobb, members: a}}")[0]
    assert "line 1: readiness: 9" in problems("templates: {unused: {readiness: 9}}" + SIDES)[0]


def test_includes_merge_deeply_and_the_including_file_wins(files):
    document = files({
        "fight.yaml": "include: parts/house.yaml\nrules: {Wounds: {dm: -1}}\nsides: {red: {members: {Ann: {team: a}}}}",
        "parts/house.yaml": "include: roster.yml\nrules: {wounds: {dm: -3, chart: d100}}",
        "parts/roster.yml": ROSTER,
    })  # fmt: skip
    read = resolve(document).spec
    ann = read.sides["red"].members["Ann"]
    assert (read.rules.wounds.dm, read.rules.wounds.chart, read.title) == (-1, "d100", "")
    assert (ann.team, ann.weapons, ann.readiness) == ("a", ("pike",), 2)
    assert resolve(parse_document(document.to_yaml())).spec == read


def test_a_side_takes_one_side_of_a_roster_with_its_kit(files):
    fight = "sides: {home: {include: {file: roster.yaml, side: red}, team: a, members: {Cy: {team: b}}}}"
    read = resolve(files({"fight.yaml": fight, "roster.yaml": ROSTER})).spec
    assert (list(read.sides), list(read.weapons)) == (["home"], ["pike"])
    assert {name: member.team for name, member in read.sides["home"].members.items()} == {"Ann": "a", "Cy": "b"}


def test_two_rosters_on_a_side_keep_their_own_defaults(files):
    other = "sides: {militia: {readiness: 0, members: Di}}"
    document = files({"fight.yaml": "sides: {red: {include: [a.yaml, b.yaml]}}", "a.yaml": ROSTER, "b.yaml": other})
    members = resolve(document).spec.sides["red"].members
    assert {name: member.readiness for name, member in members.items()} == {"Ann": 2, "Cy": 2, "Di": 0}


def test_a_file_in_another_folder_must_say_that_it_is_shared(files):
    fight = {"fights/a.yaml": "include: ../roster.yaml"}
    with pytest.raises(BadInput) as absent:
        files(fight)
    with pytest.raises(BadInput, match="shared: true") as present:
        files(fight | {"roster.yaml": ROSTER})
    assert str(absent.value) == str(present.value)
    assert "blue" in resolve(files(fight | {"roster.yaml": ROSTER + "    shared: true"})).spec.sides


def test_a_link_does_not_lead_out_of_the_folder(files, tmp_path):
    files({"roster.yaml": ROSTER, "fights/a.yaml": ""})
    try:
        (tmp_path / "fights/link.yaml").symlink_to(tmp_path / "roster.yaml")
    except OSError:
        pytest.skip("This account cannot make links.")
    with pytest.raises(BadInput, match="not in the scenario's folder"):
        files({"fights/a.yaml": "include: link.yaml"})


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("a.txt", "title: PRIVATE"),
        ("a.yaml", "PRIVATE: 1"),
        ("a.yaml", "PRIVATE"),
        ("a.yaml", "PRIVATE: 1\nPRIVATE: 2"),
    ],
)
def test_nothing_of_an_unrelated_file_is_repeated(files, name, content):
    with pytest.raises(BadInput) as caught:
        files({"fight.yaml": f"include: {name}" + SIDES, name: content})
    assert "PRIVATE" not in str(caught.value)


def test_includes_go_only_so_deep(files):
    with pytest.raises(BadInput, match="too many includes"):
        files({f"{n}.yaml": f"include: {n + 1}.yaml" for n in range(limits.INCLUDE_DEPTH + 2)})


def test_a_map_file_travels_with_its_document(files, tmp_path):
    document = files({"fight.yaml": "map: {file: maps/inn.dd2vtt}" + SIDES, "maps/inn.dd2vtt": b"{}"})
    (tmp_path / "maps/inn.dd2vtt").unlink()
    assert pickle.loads(pickle.dumps(document)).changed({"Ann.team": "a"}).attachments == {"maps/inn.dd2vtt": b"{}"}
    copy = files({"kept/scenario.yaml": document.to_yaml(), "kept/inn.dd2vtt": b"{}"})
    assert copy.attachments == document.attachments


@pytest.mark.parametrize(("name", "cause"), [("notes.txt", "wrong kind"), ("../inn.uvtt", "There is no map")])
def test_a_map_is_a_map_file_in_the_folder(files, name, cause):
    with pytest.raises(BadInput, match=cause):
        files({"a/fight.yaml": f"map: {{file: {name}}}" + SIDES, f"a/{name}": "{}"})
