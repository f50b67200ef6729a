"""Limits that only the whole command meets. Those of the reader alone are in scenario/test_bad_input.py."""

import json
from pathlib import Path

import pytest
from command_line import python, skirmish

from skirmish.scenario import limits

SIDES = "\nsides: {red: {members: {Ann: }}, blue: {members: {Bob: }}}\n"
CAPPED = """
import json, resource, sys
from command_line import skirmish
resource.setrlimit(resource.RLIMIT_CPU, (40, 40))
if sys.platform == "linux":
    resource.setrlimit(resource.RLIMIT_DATA, (1_000_000_000, 1_000_000_000))
for arguments in json.loads(sys.argv[1]):
    done = skirmish(*arguments)
    print(json.dumps([done.status, done.err]))
"""


def keys(count, entry):
    return "{" + ", ".join(entry.format(n=n, next=n + 1) for n in range(count)) + "}"


def red(members):
    return f"sides: {{red: {{members: {members}}}}}"


def grid(side):
    return "map:\n grid: |\n" + f"  {'.' * side}\n" * side


TOO_MUCH = {
    "too many includes": "include: 0.yaml",
    f"limit is {limits.TEMPLATE_DEPTH}": "templates: " + keys(30, "t{n}: {{like: t{next}}}")[:-1] + ", t30: }" + SIDES,
    "51 sides": "sides: " + keys(51, "s{n}: {{members: m{n}}}"),
    "is too long": red("x" * 121),
    "501 variants": "variants: " + keys(501, "v{n}: {{Ann.readiness: 2}}") + SIDES,
    "501 changes": "variants: {v: " + keys(501, "Ann.conditions.c{n}: 1") + "}" + SIDES,
    "more than 20,000 ways": red(keys(5, "m{n}: {{ammunition: 1d1000, graded: {{agility: 1d5}}}}")),
    "too many people and draws": "rules: {fire: {burst: 1d250}}\nsides: {red: {count: 2000, members: [a, b]}}",
    "fall in 250 ways": grid(50) + "rules: {fire: {reach: 1d250}}" + SIDES,
    "201 by 201 squares": grid(201) + SIDES,
    "40,000 waypoints": "map: {positions: {red: [0, 0], blue: [1000 km, 0]}, paths: [red, blue]}" + SIDES,
    "limit is 100 MB": "map: {file: huge.uvtt}" + SIDES,
    "more problems than these": red(keys(300, "m{n}: {{at: nowhere {n}}}")),
}  # fmt: skip


def test_each_limit_gives_status_2_under_a_cap_on_memory_and_time(empty_folder):
    pytest.importorskip("resource")
    for depth in range(limits.INCLUDE_DEPTH + 1):
        Path(f"{depth}.yaml").write_text(f"include: {depth + 1}.yaml")
    with Path("huge.uvtt").open("wb") as file:
        file.truncate(limits.MAP_FILE_BYTES + 1)
    Path("small.yaml").write_text(SIDES)
    commands = {
        "81,000,000 cells": ["sweep", "small.yaml", "--vary", "rifle.range=1..9000", "--vary", "end.rounds=1..9000"],
        "--runs cannot be": ["batch", "small.yaml", "--runs", "1e12"],
    }
    for number, (cause, text) in enumerate(TOO_MUCH.items()):
        Path(f"case {number}.yaml").write_text(text)
        commands[cause] = ["check", f"case {number}.yaml"]
    program = f"import sys; sys.path.append({str(Path(__file__).parents[1])!r})" + CAPPED
    done = python("-c", program, json.dumps(list(commands.values())), OPENBLAS_NUM_THREADS="1")
    assert done.status == 0, done.err
    for cause, line in zip(commands, done.out.splitlines(), strict=True):
        status, message = json.loads(line)
        assert (status, cause in message) == (2, True), (cause, message)


GUN = "weapons: {gun: {attack: fire, harm: bullet, rating: 1, %s}}\nrules: {fire: {doublings: 20}}\n"


@pytest.mark.parametrize(
    ("text", "ann", "people"),
    [
        ("", "count: 0", 1),
        ("", "count: 3, ammunition: 1d100, weapons: rifle, readiness: 1d3", 4),
        (GUN % "range: 1000 km", "weapons: gun", 2),
        (GUN % "range: 0.0001", "weapons: gun", 2),
        (GUN % "range: 1000 km, blast: 1000 km, smoke: 1000 km", "weapons: gun, orders: {throw: blue}", 2),
        ("map: {positions: {red: [0, 0], blue: [0, 0]}}", "", 2),
        ("map: {positions: {red: [0, 0], blue: [1000 km, 0]}, paths: {between: [red, blue], metres: 1 cm}}", "", 2),
        ("rules: {movement: {metres: 0.1, waypoints: 0.1}, round: {seconds: 0.00001}}", "", 2),
    ],
)  # fmt: skip
def test_values_at_the_edge_of_what_is_allowed_are_played(empty_folder, text, ann, people):
    sides = f"\nend: 3\nsides: {{red: {{members: {{Ann: {{{ann}}}}}}}, blue: {{members: Bob}}}}"
    Path("edge.yaml").write_text(text + sides)
    assert len(skirmish("run", "edge.yaml", "--seed", 1, "--json").json["combatants"]) == people


def test_the_largest_seed_and_run_are_saved_and_replayed_and_one_more_is_refused(empty_folder):
    Path("small.yaml").write_text(SIDES + "end: 1")
    most = limits.SEED
    assert skirmish("run", "small.yaml", "--seed", most, "--run", most, "--save-script", "saved.yaml").status == 0
    assert skirmish("replay", "saved.yaml", "--set", f"seed={most}", "--set", f"run={most}").status == 0
    refused = skirmish("replay", "saved.yaml", "--set", f"seed={most + 1}")
    assert (refused.status, "out of range" in refused.err) == (2, True)


def test_running_out_of_memory_gives_a_remedy_and_no_traceback(monkeypatch):
    def too_big(*_, **__):
        raise MemoryError

    monkeypatch.setattr("skirmish.api.Scenario.run", too_big)
    done = skirmish("run", "sentry", "--no-logs")
    assert (done.status, "Use fewer people or rounds" in done.err) == (2, True)
