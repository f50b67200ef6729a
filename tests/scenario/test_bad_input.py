import subprocess
import sys
from pathlib import Path

import pytest

import skirmish
from skirmish.errors import BadInput, Fault, did_you_mean
from skirmish.scenario import limits
from skirmish.scenario.document import read_document
from skirmish.scenario.model.base import Section
from skirmish.scenario.paths import locate
from skirmish.scenario.reader import parse_yaml
from skirmish.scenario.validation import validate
from skirmish.scenario.values import Whole

SIDES = "\nsides: {red: {members: {Ann: }}}"


def test_every_problem_is_reported_once_with_its_line(problems):
    assert problems("""
        rules: {wounds: {chart: d666}}
        sides:
          red:
            readiness: 7
            members:
              Ann: {wepons: [rifle]}
              Bob:
                orders:
                  - atack
                  - {supress: barn}
                armour: {head: 5}
          blue:
            members: {Ann: }
    """) == [
        "fight.yaml, line 1: chart: 'd666' is not one of the choices. Did you mean 'd66'?",
        "fight.yaml, line 4: readiness: 7 is out of range. It must be from 0 to 3.",
        "fight.yaml, line 6: 'wepons' is not a key here. Did you mean 'weapons'?",
        "fight.yaml, line 9: orders: 'atack' is not one of the choices. Did you mean 'attack'?",
        "fight.yaml, line 10: supress: 'supress' is not an order. Did you mean 'suppress'?",
        "fight.yaml, line 11: head: 5 is out of range. It must be from 0 to 3.",
        "fight.yaml, line 13: 'Ann' is also a member of 'red', on line 6. Everyone needs a name of their own.",
    ]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "This is empty"),
        ("- a", "not a scenario"),
        ("title: x", "'sides' is missing"),
        ("sdes: {}", "Did you mean 'sides'"),
        ("sides:\n  red: [a\nend: 3", "line 2: This cannot be read as YAML"),
        ("title: a: b", "put quotes round"),
        ("title: !!python/object/apply:print [x]" + SIDES, "tags are not allowed"),
        ("title: &a [*a]", "refers to nothing"),
        ("title: a\n---\ntitle: b", "second document"),
        ("format: 3\nnovelty: 1" + SIDES, "Install a newer Skirmish"),
        ("sides: {draw: {members: a}}", "reserved"),
        ("variants: {base: {}}" + SIDES, "reserved"),
        ("sides: {red: {members: }}", "has no members"),
        ("sides: {red: {members: {a: {count: 2}, a 2: }}}", "one of the group"),
        ('sides: {red: {members: {"a\\e[2J": }}}', "control character"),
        ("sides: {red: {members: {a: {readiness:2}}}}", "space after the colon"),
        ("sides: {red: {members: {a: {skills: {firearms:2}}}}}", "space after the colon"),
        ("sides: {red: {members: {a: {orders: [attack:b]}}}}", "space after the colon"),
        ("sides: {red: {members: {a: {orders: attack b}}}}", "with a colon: `attack: b`"),
        ("sides: {red: {members: {a: {orders: advance within 6 m}}}}", "as `{advance: , within: 6 m}`"),
        ("sides: {red: {members: {a: {orders: attack b needs 9 if hidden}}}}", "`{attack: b, needs: 9, if: hidden}`"),
        ("sides: {red: {members: {a: {orders: assault}}}}", "write `doctrine: assault`"),
        ("sides: {red: {members: {a: readiness = 2}}}", "a plain colon"),
        ("sides:\n red:\n  members: Ann, Bob", "square brackets: [Ann, Bob]"),
        ("map:\n positions:\n  barn: (3, 4)" + SIDES, "square brackets: [3, 4]"),
        ("sides:\n r\u00e9d:\n  members:\n   Gard\u00e9 #1: {weapons: rifle}", "line 4: The # after 'Gard\u00e9'"),
        ("sides:\n red:\n  members:\n  * Ann", "a dash and a space"),
        ('title: "Big" raid' + SIDES, "quotes round all"),
        ("sides: {red: {members: {a: {conditions: {drunk: - 3}}}}}", "no space after it"),
        ("sides: {red: {members: {a: {count: 1d3-2}}}}", "can come to -1 people"),
        ("sides: {red: {members: {a: {orders: {attack: b, move: c}}}}}", "2 verbs"),
        ("sides: {red: {members: {a: {arrives: {chance: 0.5}}}}}", "fraction or a percentage"),
        ("sides: {red: {members: {a: {arrives: {chance: 0.50}}}}}", "fraction or a percentage"),
        ("rules: {morale: {losses: 0.5}}" + SIDES, "fraction or a percentage"),
        ("rules: {wounds: {KIA: {head: 90}}}" + SIDES, "more than 100%"),
        ("rules: {wounds: {share: {head: 0, torso: 0, limbs: 0}}}" + SIDES, "Every share is 0"),
        ("rules: {surprise: {graded: {slowed: 0}}}" + SIDES, "from 1 to 100"),
        ("end: {objectives: {side: red, reach: a, hold: b}}" + SIDES, "2 aims"),
        ("script: [{round: 1}, {who: Ann, attack: b, move: c}]" + SIDES, "step 2: This step has 2 jobs"),
        ("script: [{attack: b}]" + SIDES, "does not say who"),
    ],
)
def test_bad_input_names_its_cause(problems, text, cause):
    (problem,) = problems(text)
    assert cause in problem
    assert problem.isprintable()


def test_a_missing_file_suggests_its_neighbour(files, tmp_path):
    files({"ambush.yaml": SIDES})
    with pytest.raises(BadInput, match=r"Did you mean '.*ambush\.yaml'"):
        read_document(tmp_path / "ambsh.yaml")


def test_the_nearest_of_thousands_of_names_is_found():
    assert did_you_mean("Rifelman 3210", [f"rifleman {n}" for n in range(5000)]) == "Did you mean 'rifleman 3210'?"


def test_a_variant_full_of_slips_is_searched_only_as_far_as_can_be_reported(document, monkeypatch):
    searches = []
    monkeypatch.setattr("skirmish.scenario.document.locate", lambda *given: searches.append(1) or locate(*given))
    with pytest.raises(BadInput, match="more problems than these"):
        document("variants:\n v:\n" + "".join(f"  Nan{n}.count: 2\n" for n in range(200)) + SIDES).variant("v")
    assert len(searches) == limits.PROBLEMS + 1


def test_a_fault_is_traced_to_where_its_value_was_written(files):
    document = files({
        "fight.yaml": """
            include: kit.yaml
            sides:
              red:
                at: barn
                members:
                  Ann:
                    like: scout
                    orders:
                      - attack
                      - suppress: barn
                        when:
                          down: Bob
        """,
        "kit.yaml": "templates:\n  scout:\n    weapons:\n      - rifle\n      - knife\n",
    }).changed({"Ann.team": "a"})  # fmt: skip

    def where(*keys):
        problem = document.problem(Fault(("sides", "red", "members", "Ann", *keys), "Wrong."))
        return Path(problem.file).name, problem.line

    assert where("at") == ("fight.yaml", 4)
    assert where("exit") == ("fight.yaml", 6)
    assert where("orders", 1, "objects", 0) == ("fight.yaml", 10)
    assert where("orders", 1, "if_", "down") == ("fight.yaml", 12)
    assert where("weapons", 1) == ("kit.yaml", 5)
    assert where("team") == ("--set Ann.team=a", None)


def test_any_model_can_be_validated_with_line_numbers():
    class Study(Section):
        runs: Whole

    with pytest.raises(BadInput, match=r"study\.yaml, line 2: runs: 'many' is not a whole number"):
        validate(Study, parse_yaml("\nRuns: many", "study.yaml"))


def doubling(line):
    return "".join(line.format(this=n + 1, last=n) for n in range(18))


TOO_MUCH = {
    "too large": lambda: "#" * (limits.FILE_BYTES + 1),
    "nested too deeply": lambda: "title: " + "[" * 100_000,
    "too many values": lambda: "a0: &a0 [x]\n" + doubling("a{this}: &a{this} [*a{last}, *a{last}, *a{last}]\n"),
    "like itself": lambda: "templates: {a: {like: b}, b: {like: a}}" + SIDES,
    "including itself": lambda: "include: including itself.yaml",
    "10,000 people": lambda: "sides: {red: {count: 5000, members: [a, b]}}",
    "from 1 to 10,000": lambda: "end: {rounds: 1000000000000}" + SIDES,
    "5,001 positions": lambda: (
        "map:\n positions:\n" + "".join(f"  p{n}: {{at: [0, 0]}}\n" for n in range(5001)) + SIDES
    ),
    "scenario is too large": lambda: (
        f"rules: {{fire: {{reach: 1d250}}}}\nsides: {{red: {{members: {list(range(5000))}}}}}"
    ),
    "more than 256 ways": lambda: "rules: {fire: {burst: 1d100, reach: 1d100}}" + SIDES,
    "more than 5,000 ways": lambda: "sides: {red: {members: {a: {ammunition: 100d1000}}}}",
}


def test_each_limit_refuses_under_a_cap_on_memory_and_time(tmp_path):
    pytest.importorskip("resource")
    for cause, text in TOO_MUCH.items():
        (tmp_path / f"{cause}.yaml").write_text(text())
    program = """
import resource, sys
resource.setrlimit(resource.RLIMIT_CPU, (30, 30))
if sys.platform == "linux":
    resource.setrlimit(resource.RLIMIT_DATA, (500_000_000, 500_000_000))
from skirmish.errors import BadInput
from skirmish.scenario.document import read_document
from skirmish.scenario.resolve import resolve
for file in sys.argv[1:]:
    try:
        resolve(read_document(file))
    except BadInput as error:
        print(error.problems[0].cause, error.problems[0].remedy)
"""
    command = [sys.executable, "-c", program, *(tmp_path / f"{cause}.yaml" for cause in TOO_MUCH)]
    result = subprocess.run(command, capture_output=True, text=True, check=True, cwd=Path(skirmish.__file__).parents[1])
    for cause, message in zip(TOO_MUCH, result.stdout.splitlines(), strict=True):
        assert cause in message


@pytest.mark.parametrize(("key", "home"), [("objectives", "end"), ("grid", "map")])
def test_a_key_that_belongs_one_level_down_is_told_where(problems, key, home):
    assert problems(f"{key}: []{SIDES}") == [f"fight.yaml, line 1: '{key}' is not a key here. It goes under `{home}`."]


@pytest.mark.parametrize(("word", "aim"), [("capture", "`hold`"), ("Rescue", "`fetch`"), ("kill", "`when: {down")])
def test_an_everyday_word_for_an_objective_is_told_which_aim_to_use(problems, word, aim):
    [problem] = problems(f"end: {{objectives: [{{side: red, {word}: barn}}]}}{SIDES}")
    assert aim in problem
    assert "escape" not in problem
