import pickle
import re

import networkx as nx
import pytest
from command_line import TOP, python

import skirmish


def test_importing_the_package_loads_nothing_heavy():
    code = "import sys, skirmish; print({'simpy', 'networkx', 'pydantic', 'numpy'} & set(sys.modules))"
    assert python("-c", code).out.strip() == "set()"


def test_every_public_name_is_there_and_no_other():
    assert all(hasattr(skirmish, name) for name in skirmish.__all__)
    assert not hasattr(skirmish, "Document")


def test_a_change_makes_a_new_scenario_and_leaves_the_old():
    squads = skirmish.load("squads")
    fewer = squads.change({"west rifleman.count": 1})
    assert (len(squads.run(1).people), len(fewer.run(1).people)) == (18, 15)


def test_a_scenario_can_be_sent_to_another_process_or_saved(tmp_path):
    squads = skirmish.load("squads", {"east.readiness": 1})
    squads.save(tmp_path / "s.yaml")
    copies = pickle.loads(pickle.dumps(squads)), skirmish.load(tmp_path / "s.yaml")
    assert [copy.run(2).events for copy in copies] == [squads.run(2).events] * 2
    with pytest.raises(skirmish.BadInput, match="already exists"):
        squads.save(tmp_path / "s.yaml")


def test_an_observer_process_sees_the_fight_unfold_and_changes_nothing():
    squads, standing = skirmish.load("squads"), []
    simulation = squads.simulation(seed=1)

    def observer():
        while True:
            yield simulation.env.timeout(6)
            standing.append(sum(fate.presence == "in action" for fate in simulation.people().values()))

    simulation.env.process(observer())
    while not simulation.done.triggered:
        simulation.env.step()
    assert standing == sorted(standing, reverse=True)
    assert standing[0] > standing[-1]
    assert skirmish.Fight(simulation).events == squads.run(seed=1).events


def test_the_map_is_a_pair_of_networkx_graphs():
    brawl = skirmish.load("pub-brawl")
    assert nx.has_path(brawl.paths, "washroom", "behind the bar")
    assert [brawl.lines[shooter]["behind the bar"]["cover"] for shooter in ("tables", "bar")] == [3, 1]


@pytest.mark.parametrize("arguments", [{"seed": -1}, {"seed": 1.5}, {"seed": "1"}, {"run": -1}, {"from_step": "x"}])
def test_a_bad_number_is_bad_input(arguments):
    with pytest.raises(skirmish.BadInput):
        skirmish.load("pub-brawl").run(**arguments)


def test_a_disagreement_carries_the_fight_so_far():
    with pytest.raises(skirmish.Disagreement) as caught:
        skirmish.load("pub-brawl", {"Merkava.readiness": 1}).replay()
    assert any(isinstance(event, skirmish.events.Entered) for event in caught.value.events)


def listed_under(heading, page="python"):
    """The names in the first column of the first table under a heading of the manual."""
    section = (TOP / f"docs/{page}.md").read_text("utf-8").partition(f"# {heading}\n")[2]
    rows = re.search(r"^\|---.*\n((?:\|.*\n)+)", section, re.MULTILINE)[1].splitlines()
    return {name for row in rows for name in re.findall(r"`(\w+)[`(]", row.split("|")[1])}


def members(thing):
    return {name for name in dir(thing) if not name.startswith("_")}


def test_the_manual_lists_just_what_is_public():
    brawl = skirmish.load("pub-brawl")
    assert listed_under("What is public") == set(skirmish.__all__)
    assert listed_under("Scenario") == members(brawl)
    assert listed_under("Fight") == members(brawl.replay())
    game = brawl.game(1, players=["Merkava"])
    assert listed_under("Game", "games") == members(game)
    assert listed_under("Question", "games") == members(game.question)
    assert listed_under("View") == members(skirmish.View)
    assert listed_under("Batch and Study") == members(skirmish.Batch({})) == members(skirmish.Study({})) - {"kind"}
    assert listed_under("Simulation") == members(brawl.simulation()) - {"battlefield", "finish", "of_script"}


def test_the_folder_of_one_fight_is_not_mistaken_for_an_unfinished_batch():
    with pytest.raises(skirmish.BadInput, match="logs of one fight"):
        skirmish.read_results(TOP / "results/pub-brawl-example")
