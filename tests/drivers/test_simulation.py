import networkx as nx
import pytest
import simpy
from drivers.invariants import check_log, check_players, rebuilt
from forced_dice import scenario

from skirmish import events as ev
from skirmish.errors import BadInput
from skirmish.output.log import read_events, write_events
from skirmish.play import Simulation, Start
from skirmish.play.decisions import Decision
from skirmish.play.player import Player
from skirmish.prepare import prepare
from skirmish.scenario.document import read_document


@pytest.fixture(scope="module")
def squads():
    return prepare(read_document("squads"))


def test_an_observer_process_can_watch_while_the_environment_is_stepped(squads):
    simulation, looks = Simulation(squads, 1), []

    def observer():
        while True:
            down = {name for name, fate in simulation.people().items() if fate.presence == "down"}
            looks.append((simulation.env.now, down))
            yield simulation.env.timeout(1)

    simulation.env.process(observer())
    while not simulation.done.triggered:
        simulation.env.step()
    record = simulation.finish()
    assert record.events == Simulation(squads, 1).finish().events
    assert len(looks) == int(record.seconds) + 1
    for now, down in looks:
        assert down == {each.who for each in record.events if isinstance(each, ev.WentDown) and each.seconds < now}


def test_each_combatant_is_a_process_and_the_map_is_a_graph(squads):
    simulation = Simulation(squads, 1)
    assert [isinstance(simulation.processes[name], simpy.Process) for name in squads.cast.people] == [True] * 18
    assert nx.has_path(simulation.paths, "west lane", "east lane")
    assert simulation.lines.has_edge("west wall", "east wall")


def test_the_stored_log_is_enough_to_rebuild_the_final_state(squads, tmp_path):
    record = Simulation(squads, 2).finish()
    write_events(tmp_path / "events.jsonl", record.events)
    people = rebuilt(read_events(tmp_path / "events.jsonl"))
    assert people == {name: [fate.status, fate.presence, fate.at, fate.wounds] for name, fate in record.people.items()}
    check_log(record)


@pytest.mark.parametrize(("name", "steps"), [("squads", 0), ("pub-brawl", 0), ("pub-brawl", 9), ("pub-brawl", 14)])
def test_both_drivers_give_the_same_rows(name, steps):
    check_players(prepare(read_document(name)), 5, 10, 4, start=Start(steps))


def test_nothing_leaks_from_one_fight_to_the_next():
    spent = "ammunition: 1, wounds: head, weapons: [gun, knife], skills: {firearms: 4}"
    prepared = prepare(scenario(Ann=spent, Bob=spent))
    batch, alone = Player(prepared).play(1, 0, 40), Player(prepared).play(1, 37, 1)
    assert (batch.fights[37].tolist(), batch.people[37].tolist()) == (
        alone.fights[0].tolist(),
        alone.people[0].tolist(),
    )


def test_neighbouring_seeds_share_no_fights(squads):
    first, second = ({each.tobytes() for each in Player(squads).play(seed, 0, 10).people} for seed in (1, 2))
    assert len(first | second) == 20


def test_a_change_to_one_person_leaves_everyone_elses_dice_alone():
    def dice(**parts):
        fight = scenario(Ann="orders: [watch]", Bob="orders: [watch]", end="rounds: 2", **parts)
        log = Simulation(prepare(fight), 1).finish().events
        return [each.throw.dice for each in log if isinstance(each, ev.Watched) and each.who == "Bob"]

    assert dice() == dice(Cal="count: 3, readiness: 3, orders: [watch]", Dee="orders: [watch]") != []


def test_a_python_tactic_plays_on_both_drivers():
    def rush(view):
        attack = Decision("attack", view.enemies[0].name)
        return attack if view.can(attack) else Decision("move", "east") if view.me.at != "east" else Decision("hold")

    prepared = prepare(scenario(Ann="weapons: [knife]", Bob="orders: [hold]"))
    check_players(prepared, 1, 0, 3, tactics={"Ann": rush})
    record = Simulation(prepared, 1, tactics={"Ann": rush}).finish()
    assert (record.outcome, {each.order for each in record.events if isinstance(each, ev.Action)}) == (
        "red",
        {"tactic"},
    )


def test_what_a_tactic_sees_does_not_depend_on_what_its_side_does_not_know():
    def views(**parts):
        seen = []

        def tactic(view):
            seen.append((view.round, view.me, view.allies, view.enemies, view.can(Decision("attack", "Dee"))))
            return Decision("hold")

        ground = {"positions": "hall: [30, 9], cellar: [40, 9]", "map": "lines: [[west, east]]", "end": "rounds: 3"}
        Simulation(prepare(scenario(Bob="orders: [hold]", **ground, **parts)), 1, tactics={"red": tactic}).finish()
        return seen

    unseen = views(Dee="at: hall, orders: [{move: cellar}]")
    assert unseen == views(Dee="hidden: true, wounds: head, orders: [hold]") == views(Dee="arrives: 9")
    assert [enemy.name for enemy in unseen[-1][3]] == ["Bob"]
    assert unseen != views(Dee="orders: [hold]")


def test_a_tactic_that_breaks_the_rules_is_told_why():
    hidden = prepare(scenario(Bob="hidden: true, orders: [hold]"))
    with pytest.raises(BadInput, match=r"the tactic of Ann chose .* but Bob is hidden"):
        Simulation(hidden, 1, tactics={"Ann": lambda view: Decision("attack", "Bob")}).finish()
