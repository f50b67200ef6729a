"""Playing, undoing, branching and saving, through the functions that the page calls."""

import json
import shutil
from random import Random

import pytest
import yaml
from app.served import RAIDERS, YARD, AtTheDesk, state_of, story_of
from command_line import skirmish
from drivers.games import any_ruling, check_same_story, legal_answer
from drivers.random_scenarios import Builder

from skirmish import BadInput, load
from skirmish.app import saved
from skirmish.app.table import Stale
from skirmish.scenario import bundled

ORDER = [("Ann", 3), ("Bo", 2), ("guard", 1), ("guard", 1)]


def apart_from(screen, *keys):
    return {key: part for key, part in json.loads(json.dumps(screen)).items() if key not in keys}


@pytest.fixture
def table(tmp_path):
    """It is Ann's turn, and the table throws."""
    table = AtTheDesk(tmp_path)
    assert (table.asked["who"], table.asked["purpose"]) == ("raiders", "initiative")
    table.do("throw", dice=6)
    assert (table.asked["kind"], table.asked["who"]) == ("action", "Ann")
    return table


def test_it_says_who_is_acting_with_what_left_and_why(table):
    assert [(turn["who"][:5], turn["actions"]) for turn in table.screen["turns"]] == ORDER
    assert table.screen["turn"] == {"who": "Ann", "actions": 3, "left": 3, "why": "Readiness 3."}
    table.rule(who="Bo", wound={"location": "torso", "effect": "WIA"})
    while table.screen["round"] == "Round 1" or table.screen["turn"]["who"] != "Bo":
        table.do("throw") if table.asked["kind"] == "dice" else table.do("act", verb="hold")
    assert table.screen["turn"] == {"who": "Bo", "actions": 1, "left": 1, "why": "Readiness 2, wounded -1."}


def test_a_shot_needs_what_was_shown_and_the_table_throws_it(table):
    assert "no line of fire" in table.asked["no_attack"]["guard 1"]
    table.rule(who="guard 1", put="E2")
    shot = next(each for each in table.asked["choices"] if each["target"] == "guard 1" and "weapon" not in each)
    table.do("act", verb="attack", target="guard 1")
    assert (table.asked["who"], table.asked["purpose"], table.asked["needs"]) == ("Ann", "attack", shot["needs"])
    assert "misses" in story_of(table.do("throw", dice=shot["needs"] - 1))[-1]
    table.do("undo")
    assert table.do("throw", dice=shot["needs"])["question"]["purpose"] == "wound"
    assert state_of(table.do("throw", dice=[1, 1]), "guard 1")["status"] == "KIA"


def test_a_run_goes_on_for_several_moves_and_stops_on_seeing_an_enemy(table):
    table.do("go", to="O2", all_the_way=True)
    assert (table.asked["who"], table.asked["left"]) in {("Ann", 1), ("Ann", 2)}
    assert any(each["verb"] == "attack" and "guard" in each["target"] for each in table.asked["choices"])


def test_those_who_follow_orders_go_an_action_a_turn_or_all_at_once_and_can_be_taken_over(table):
    table.do("act", verb="hold")
    first, second = (turn["who"] for turn in table.screen["turns"][2:])
    assert table.do("act", verb="hold")["question"]["who"] == first
    assert table.do("turn")["question"]["who"] == second
    table.do("undo")
    assert state_of(table.do("act", verb="move", target="O4"), first)["place"] == "O4"
    table.do("undo")
    assert (table.do("on")["question"]["who"], table.screen["round"]) == ("Ann", "Round 2")
    table.do("seat", table=["guard 2"], dice="none")
    assert table.do("on")["question"]["who"] == "guard 2"


def test_a_command_for_an_earlier_screen_is_not_carried_out_again(table):
    command = {"do": "act", "verb": "hold", "revision": table.screen["revision"]}
    after = table.desk.carry_out(table.name, command)
    with pytest.raises(Stale):
        table.desk.carry_out(table.name, command)
    assert table.desk.screen(table.name) == after


def test_two_apps_on_one_folder_keep_in_step(table):
    first = table.desk
    table.restart()
    table.do("act", verb="hold")
    with pytest.raises(Stale):
        first.carry_out(table.name, {"do": "act", "verb": "hold", "revision": table.screen["revision"] - 1})
    assert first.screen(table.name)["question"]["who"] == "Bo"


def test_another_line_leaves_the_tables_alone_until_it_is_adopted(table):
    script, seen = (table.folder / "game.yaml").read_text("utf-8"), table.for_players("raiders")
    line = table.do("try")["line"]
    table.rule(who="Bo", wound={"location": "head", "effect": "KIA"})
    assert ((table.folder / "game.yaml").read_text("utf-8"), table.for_players("raiders")) == (script, seen)
    assert state_of(table.do("show", line="game.yaml"), "Bo")["status"] == "unhurt"
    assert state_of(table.do("adopt", line=line), "Bo")["status"] == "KIA"
    assert state_of(table.for_players("raiders")["screen"], "Bo")["status"] == "KIA"
    assert (table.folder / line).read_text("utf-8") == script
    table.do("drop", line=line)
    assert not (table.folder / line).exists()


def test_what_is_taken_back_and_played_otherwise_is_kept(table):
    table.do("act", verb="move", target="D4")
    far = story_of(table.do("act", verb="move", target="D7"))
    table.do("undo", steps=2)
    _, kept = table.do("act", verb="hold")["lines"]
    assert story_of(table.do("show", line=kept["file"])) == far


def test_an_edited_script_is_carried_on_from(table):
    table.do("act", verb="move", target="D4")
    script = table.folder / "game.yaml"
    script.write_text(script.read_text("utf-8").replace("D4", "E2") + "# my own words\n", "utf-8")
    assert state_of(table.desk.screen(table.name), "Ann")["place"] == "E2"
    assert "my own words" in (table.folder / "start-1.yaml").read_text("utf-8")


def test_a_script_that_is_edited_wrongly_is_named_and_left_as_it_is(table):
    table.do("act", verb="move", target="D4")
    script = table.folder / "game.yaml"
    good = script.read_text("utf-8")
    script.write_text(bad := good.replace("D4", "Z99"), "utf-8")
    with pytest.raises(BadInput, match=r"game\.yaml.*Z99"):
        table.restart()
    assert script.read_text("utf-8") == bad
    script.write_text(good, "utf-8")
    assert state_of(table.restart(), "Ann")["place"] == "D4"


@pytest.mark.parametrize(("fails", "place"), [("write_json", "gate"), ("write_text", "D4")])
def test_a_write_that_is_cut_short_leaves_the_step_wholly_done_or_not_at_all(table, monkeypatch, fails, place):
    def cut_short(*_, **__):
        raise KeyboardInterrupt

    with monkeypatch.context() as patch:
        patch.setattr(saved, fails, cut_short)
        with pytest.raises(KeyboardInterrupt):
            table.do("act", verb="move", target="D4")
    assert place in state_of(table.restart(), "Ann")["place"]
    assert load(table.folder / "game.yaml").replay().people == table.game.people()


def test_a_finished_game_gives_its_report_and_a_roster_for_the_next(table, tmp_path):
    table.rule(who="Bo", wound={"location": "left leg", "effect": "WIA"})
    assert table.rule(who="guards", out="surrendered")["outcome"].startswith("Victory goes to raiders")
    assert "Victory goes to raiders" in table.desk.report(table.name, None)
    roster = yaml.safe_load(table.desk.roster(table.name))
    assert roster["sides"]["raiders"]["members"]["Bo"]["wounds"] == ["left leg"]
    assert skirmish("replay", table.folder / "game.yaml", "--no-logs", "--json").json["outcome"] == "raiders"


def test_a_game_can_begin_where_a_script_ends_and_be_taken_back_through_it(tmp_path):
    table = AtTheDesk(tmp_path, scenario="bundled/pub-brawl", table=[], from_script=True)
    assert state_of(table.screen, "Ginger")["status"] == "INC"
    assert state_of(table.do("undo", steps=99), "Ginger")["status"] == "unhurt"


def test_a_game_keeps_its_scenario_and_variant_when_the_file_is_gone(tmp_path):
    table = AtTheDesk(tmp_path, variant="doubled", dice="none")
    (tmp_path / "yard.yaml").unlink()
    assert sum(turn["who"] not in RAIDERS for turn in table.restart()["turns"]) == 4


@pytest.mark.parametrize("name", [name for name in bundled.names() if name != "platoon-action"])
def test_a_bundled_fight_that_is_left_to_its_orders_is_the_fight_of_its_seed(tmp_path, name):
    table = AtTheDesk(tmp_path, scenario=f"bundled/{name}", table=[], dice="none")
    while table.asked:
        table.do("on")
    assert table.game.events == load(name).run(1).events


def any_command(table, random):
    game, lines = table.game, [line["file"] for line in table.screen["lines"]]
    if random.random() < 0.3 or not game.question:
        return random.choice(
            [
                *({"do": "rule", "step": json.loads(json.dumps(any_ruling(game, random)))} for _ in range(5)),
                {"do": random.choice(["undo", "undo", "redo"]), "steps": random.choice([1, 1, 3])},
                {"do": random.choice(["try", "turn", "on"])},
                {"do": random.choice(["show", "adopt", "drop"]), "line": random.choice(lines)},
                {"do": "seat", "table": list(game.people())[::2], "dice": random.choice(["all", "table", "none"])},
            ]
        )
    answer = legal_answer(game.question, random)
    if game.question.kind == "dice":
        return {"do": "throw", "dice": answer}
    if answer is None:
        return {"do": "step"}
    if answer.verb == "move" and random.random() < 0.5:
        return {"do": "go", "to": answer.target, "all_the_way": True}
    ruling = random.choice([{}, {}, {}, {"extra_action": True}, {"dm": 2}])
    return {"do": "act", "verb": answer.verb, "target": answer.target, "weapon": answer.weapon, "ruling": ruling}


@pytest.mark.parametrize("seed", range(12))
def test_whatever_is_done_in_a_random_scenario_is_on_disk_and_can_be_undone(tmp_path, seed):
    random = Random(seed)
    (tmp_path / "random.yaml").write_text(json.dumps({"format": 2} | Builder(random).scenario()), "utf-8")
    table, done = AtTheDesk(tmp_path, scenario="folder/random.yaml", table=[], dice="all"), 0
    for _ in range(50):
        before, command = table.screen, any_command(table, random)
        try:
            table.do(**command)
        except BadInput:
            assert command["do"] in ("rule", "adopt", "drop") or command.get("ruling") or not table.asked
            assert table.desk.screen(table.name) == before
            continue
        done += 1
        if command["do"] in ("act", "go", "throw", "step", "rule") and random.random() < 0.3:
            after, changing = table.screen, ("revision", "redo", "lines")
            assert apart_from(table.do("undo"), *changing) == apart_from(before, *changing)
            assert apart_from(table.do("redo"), *changing) == apart_from(after, *changing)
        if random.random() < 0.1:
            assert apart_from(table.screen) == apart_from(table.restart())
    script = shutil.copy(table.folder / table.screen["line"], tmp_path / "kept.yaml")
    if table.game.events:
        check_same_story(load(script).replay().events, table.game.events)
    assert done > 10


def own_scenario(folder, changes, **request):
    load(YARD, changes).save(folder / "changed.yaml")
    return AtTheDesk(folder, scenario="folder/changed.yaml", dice="none", **request)


def test_the_rest_of_a_fight_can_be_left_to_the_orders_in_one_step(tmp_path):
    table = AtTheDesk(tmp_path)
    assert table.do("finish")["outcome"]
    assert table.do("undo")["question"]


def test_those_whose_number_is_left_to_dice_can_be_brought_in(tmp_path):
    table = own_scenario(tmp_path, {"sides.guards.members.rabble": {"count": "1d3", "at": "store", "arrives": 5}})
    assert table.screen["awaited"] == ["rabble 1", "rabble 2", "rabble 3"]
    assert state_of(table.rule(who="rabble 3", put="E2"), "rabble 3")["place"] == "E2"
    assert table.do("finish")["outcome"]
    assert load(table.folder / "game.yaml").replay().outcome == table.game.outcome


def test_the_screen_says_how_the_fight_is_won_and_what_lies_about(tmp_path):
    aim = [{"side": "raiders", "reach": "store", "count": 2}, {"side": "guards", "when": {"down": "Ann"}}]
    ledger = {"D2": {"ledger": {"find": 8}}}
    table = own_scenario(tmp_path, {"end.objectives": aim, "map.items": ledger, "rules.blast.timed": 99})
    assert table.screen["aims"][:2] == ["A win for raiders: 2 of them to reach store.", "A win for guards: Ann down."]
    assert table.screen["things"] == [{"kind": "item", "name": "ledger", "find": 8, "at": "D2"}]
    table.do("act", verb="throw", target="E6", weapon="grenade", ruling={"dm": 20})
    assert {"kind": "fuse", "name": "grenade", "round": 1, "blast": 6, "at": "E6"} in table.screen["things"]


def test_first_aid_shows_on_the_patients_sheet(tmp_path):
    table = AtTheDesk(tmp_path, dice="none")
    assert not table.rule(who="Bo", wound={"location": "torso", "effect": "WIA"})["sheets"]["Bo"]["treated"]
    assert table.do("act", verb="treat", target="Bo", ruling={"dm": 20})["sheets"]["Bo"]["treated"]


def test_the_players_are_told_their_own_objective_and_not_the_enemys(tmp_path):
    aims = [{"side": "raiders", "reach": "store"}, {"side": "guards", "escape": "gate"}]
    table = own_scenario(tmp_path, {"end.objectives": aims})
    assert table.for_players("raiders")["screen"]["aims"] == ["A win for raiders: any of them to reach store."]
