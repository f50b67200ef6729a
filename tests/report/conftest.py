"""Reports of each kind, each made when it is first wanted."""

from functools import cache
from pathlib import Path

import pytest
from browser import launched
from command_line import skirmish

HERE = Path(__file__).parent
DUEL = """
title: A duel
weapons: {rifle: {attack: fire, harm: bullet, rating: 3, range: 100, dm: 5}}
sides:
  red: {members: {Ann: {readiness: 2, weapons: [rifle]}}}
  blue: {members: {guard: {count: 2, readiness: 1, weapons: [rifle]}}}
end: {rounds: 3}
variants:
  steadier: {Ann.readiness: 3}
history:
  winner: red
  figures: [{measure: killed, side: blue, value: 2}]
"""
FEW = ("--runs", 60, "--seed", 1, "--workers", 1)
COMMANDS = {
    "brawl": ("replay", "pub-brawl"),
    "ambush": ("run", HERE / "ambush.yaml", "--seed", 1),
    "back room": ("replay", HERE / "back-room.yaml"),
    "inn": ("run", "coaching-inn", "--seed", 1, "--set", "end.rounds=1"),
    "batch": ("batch", "{duel}", *FEW),
    "awkward": ("batch", HERE / "awkward.yaml", *FEW),
    "ford": ("batch", HERE / "ford.yaml", *FEW),
    "compare": ("compare", "{duel}", *FEW),
    "sweep": ("sweep", "{duel}", "--vary", "guard.count=1..3", "--vary", "Ann.readiness=1,2", *FEW),
    "long": ("sweep", "{duel}", "--vary", "end.rounds=1..32", *FEW),
    "curve": ("sweep", "{duel}", "--vary", "Ann.weapons=rifle,pistol", "--measure", "Ann survives", *FEW),
    "hypercube": ("sweep", "{duel}", "--vary", "guard.count=1..3", "--vary", "Ann.readiness=0..3", "--cells", 4, *FEW),
    "sensitivity": ("sensitivity", "{duel}", "--vary", "guard.count=1,3", *FEW),
    "sobol": (
        "sensitivity", "{duel}", "--vary", "guard.count=1..2", "--vary", "Ann.readiness=1..2", "--sobol",
        "--samples", 8, *FEW,
    ),
    "solve": ("solve", "{duel}", "--vary", "guard.count=1..4", *FEW),
    "turning-points": ("turning-points", "{duel}", *FEW),
    "what-if": ("what-if", "pub-brawl", "--step", 3, "--dice", "1,1", "--set", "end.rounds=5", *FEW),
}  # fmt: skip


def pytest_generate_tests(metafunc):
    if "kind" in metafunc.fixturenames:
        metafunc.parametrize("kind", COMMANDS)


@pytest.fixture(autouse=True)
def _few_continuations(monkeypatch):
    monkeypatch.setattr("skirmish.studies.chances.FEWEST_RUNS", 40)
    monkeypatch.setattr("skirmish.studies.chances.MOST_RUNS", 40)


@pytest.fixture(scope="session")
def duel(tmp_path_factory):
    file = tmp_path_factory.mktemp("duel") / "duel.yaml"
    file.write_text(DUEL, "utf-8")
    return file


@pytest.fixture(scope="session")
def results(tmp_path_factory, duel):
    """Gives the folder of a kind of results, with its report. Copy it before changing it."""

    @cache
    def folder_of(kind):
        folder = tmp_path_factory.mktemp(kind)
        done = skirmish(*(duel if word == "{duel}" else word for word in COMMANDS[kind]), "--out", folder, "--report")
        assert done.status == 0, done.err
        return folder

    return folder_of


@pytest.fixture(scope="module")
def browser():
    with launched() as running:
        yield running
