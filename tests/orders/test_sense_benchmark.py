"""A small share of the sense benchmark, against the limits in benchmarks/sense/targets.py, and its own workings."""

import json
from random import Random

import pytest

from benchmarks.sense import advantages, draws, follies, variants
from benchmarks.sense.__main__ import main
from benchmarks.sense.fights import generate, vtt
from benchmarks.sense.fights.sites import KINDS
from benchmarks.sense.run import Run
from skirmish import COMPILED, events
from skirmish.engine.terrain.survey import NO_ROUTE
from skirmish.play import Simulation
from skirmish.prepare import prepare
from skirmish.scenario.document import read_document

compiled_only = pytest.mark.skipif(not COMPILED, reason="Thousands of fights are too slow in plain Python.")


@compiled_only
@pytest.mark.parametrize(("part", "count"), [(follies, 200), (draws, 2)])
def test_the_tactics_meet_their_targets(part, count):
    assert part.report(Run(count)) == []


@compiled_only
def test_advantages_help_and_rewritings_change_nothing():
    cases = [case for number in range(len(KINDS)) for case in advantages.play(Run(len(KINDS)), number)]
    # Leadership is worth so little that some fights go against it, as docs/sense.md says.
    assert [case for case in cases if case.bad and (case.change != "leadership" or case.last.mean < -10)] == []


@pytest.mark.parametrize("number", range(len(KINDS)))
def test_a_written_fight_is_the_one_that_was_played_and_its_people_can_meet(number, tmp_path):
    fight = generate(2, number)
    fight.site.write(fight.scenario, tmp_path / "fight.yaml")
    again = generate(2, number)
    played = Simulation(again.site.prepare(again.scenario), again.seed).finish()
    assert Simulation(prepare(read_document(tmp_path / "fight.yaml")), fight.seed).finish().events == played.events
    ground = played.battlefield
    starts = [ground.place(event.at.name)[0] for event in played.events if isinstance(event, events.Entered)]
    assert max(list(ground.costs_from(start))[other] for start in starts for other in starts) < NO_ROUTE


def test_a_named_map_file_is_fought_on_and_left_as_it_was(tmp_path):
    file, content = tmp_path / "inn.dd2vtt", json.dumps(vtt.building(Random(1)) | {"image": "inn.png"})
    file.write_text(content)
    main(["follies", str(file), "--only", str(len(KINDS)), "--write", str(tmp_path)])
    assert "inn" in prepare(read_document(tmp_path / f"fight-{len(KINDS)}.yaml")).spec.map.file
    assert file.read_text() == content


def test_a_missed_target_fails_the_command(monkeypatch, capsys):
    for faults, status in (([], 0), ([("jams", "Ann", 4)], 1)):
        monkeypatch.setattr(follies, "faults_in", lambda record, faults=faults: faults)
        assert main(["follies", "--count", "1"]) == status
    assert "Ann, round 4" in capsys.readouterr().out


def test_sides_that_never_fight_miss_the_target_for_draws(monkeypatch):
    def truce(rng, site, meeting=draws.meeting):
        fight = meeting(rng, site)
        for side in fight.scenario["sides"].values():
            side["orders"] = ["hold"]
        return fight

    monkeypatch.setattr(draws, "meeting", truce)
    monkeypatch.setattr(draws, "KINDS", ["open"])
    assert draws.report(Run(1)) == ["open against default", "open against hold"]


@compiled_only
def test_a_handicap_is_caught_as_an_advantage_or_as_a_rewriting(monkeypatch):
    def give_up(members, spare):
        for member in members.values():
            member["orders"] = ["surrender"]

    monkeypatch.setitem(variants.ADVANTAGES, "giving up", give_up)
    handicapped = variants.with_advantage(generate(1, 2), "red", "giving up")
    monkeypatch.setattr(advantages, "rewritten", lambda scenario: {"same": scenario, "changed": handicapped})
    bad = {case.change for case in advantages.play(Run(1), 2) if case.bad}
    assert bad & {"giving up", "same", "changed"} == {"giving up", "changed"}
