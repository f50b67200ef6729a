"""Nothing that is hidden from a side reaches its screen."""

import json
from copy import deepcopy
from dataclasses import replace
from random import Random

import pytest
from app.served import AtTheDesk, state_of, story_of
from drivers.random_scenarios import Builder

from skirmish import BadInput
from skirmish import events as ev
from skirmish.app import players
from skirmish.play.situation import Situation

SECRET = "Zed"
NOT_DEEDS = ev.Sighting | ev.Noticed | ev.TookCommand
RESTLESS = [{"move": ["crypt", "vault"], "loop": True}]


def with_a_crypt(seed):
    """A random scenario with two more places, which nobody outside them can see or reach."""
    random = Random(seed)
    while not (builder := Builder(random)).map:
        pass
    data = {"format": 2} | builder.scenario()
    ground = data["map"]
    if "grid" in ground:
        width = ground["grid"].index("\n")
        ground["grid"] += "\n" + "#" * width + "\n" + "CCCTVV".ljust(width, "V")
        ground["legend"] |= {"C": "crypt", "V": "vault", "T": {"terrain": "door", "name": "trap"}}
    else:
        places = list(ground["positions"])
        every = [[one, other] for index, one in enumerate(places) for other in places[:index]]
        ground["positions"] |= {"crypt": [0, 900], "vault": [8, 900]}
        for kind in "paths", "lines":
            ground[kind] = [*ground.get(kind, every), ["crypt", "vault"]]
    # Those in the crypt would otherwise steady their friends outside, which can be seen.
    data["rules"]["morale"] = {"enabled": False}
    # Nor must they have guards to shout to, which can be heard.
    for member in data["sides"]["blue"]["members"].values():
        member.pop("unaware", None), member.pop("asleep", None)
    data["sides"]["blue"]["members"][SECRET] = {"at": "crypt", "readiness": 1, "team": "below", "orders": ["hold"]}
    return data


def begun(folder, data):
    folder.mkdir(exist_ok=True)
    (folder / "random.yaml").write_text(json.dumps(data), "utf-8")
    table = AtTheDesk(folder, scenario="folder/random.yaml", table=[], dice="none")
    return table, table.screen["camps"]["red"]


def in_the_open(game):
    """What befalls those outside the crypt. If that differs between two games, more than hidden things do."""
    outside = (event for event in game.events if SECRET not in repr(event) and "below" not in repr(event))
    deeds = [replace(each, seconds=0) for each in outside if not isinstance(each, NOT_DEEDS)]
    return deeds, [turn["who"] for turn in Situation(game).turns() if SECRET not in turn["who"]]


def replies(table, camp, rounds):
    """What the side is sent whenever someone outside the crypt is to act. Within it, no step may change that."""
    sent = []
    while table.asked and table.game.question.round <= rounds:
        before, round, hidden = table.for_players(camp), table.screen["round"], SECRET in table.asked["who"]
        assert SECRET not in json.dumps(before)
        sent += [] if hidden else [before]
        logged = len(table.game.events)
        table.do("step")
        # A step also passes over whoever can do nothing, and they may be in plain sight.
        passed = any(isinstance(each, ev.Idled) and SECRET not in each.who for each in table.game.events[logged:])
        if hidden and not passed and table.asked and SECRET in table.asked["who"] and table.screen["round"] == round:
            assert table.for_players(camp) == before
    return sent


def twins_agree(folder, seed):
    """None if the two fights come apart in the open."""
    one = with_a_crypt(seed)
    other = deepcopy(one)
    busy = {"count": 3, "at": "vault", "readiness": 3, "weapons": ["rifle"], "orders": RESTLESS, "team": "below"}
    other["sides"]["blue"]["members"][f"{SECRET} the second"] = busy
    other["map"]["mines"] = [*other["map"].get("mines", []), {"at": "crypt", "laid_by": "blue"}]
    other["description"] = f"{SECRET} waits below."
    tables = [begun(folder / name, data) for name, data in (("one", one), ("other", other))]
    first, second = (replies(table, camp, 2) for table, camp in tables)
    if in_the_open(tables[0][0].game) != in_the_open(tables[1][0].game) or not all(table.asked for table, _ in tables):
        return None
    return first == second


@pytest.mark.parametrize("first", range(0, 40, 10))
def test_the_replies_are_the_same_whoever_is_hidden_and_whatever_they_do(tmp_path_factory, first):
    found = {seed: twins_agree(tmp_path_factory.mktemp("twins"), seed) for seed in range(first, first + 10)}
    assert [seed for seed, agree in found.items() if agree is False] == []
    assert sum(agree is True for agree in found.values()) >= 4


def test_a_leak_would_be_noticed(tmp_path_factory, monkeypatch):
    honest = players.PlayersScreen._made
    monkeypatch.setattr(players.PlayersScreen, "_made", lambda *given: honest(*given) | {"n": len(given[1].people())})
    assert False in {twins_agree(tmp_path_factory.mktemp("twins"), seed) for seed in range(4)}


@pytest.mark.parametrize("seed", range(100, 120))
def test_no_ruling_on_what_is_hidden_changes_a_reply(tmp_path, seed):
    data = with_a_crypt(seed)
    (table, camp), random, made = begun(tmp_path, data), Random(seed), 0
    for number in range(12):
        hidden = [
            {"note": f"{SECRET} stirs."},
            {"who": SECRET, "put": random.choice(["crypt", "vault"])},
            {"who": SECRET, "kit": {"weapons": ["machine gun"]}},
            {"who": SECRET, "heal": True},
            {"who": SECRET, "wound": {"location": "torso", "effect": "WIA"}},
            {"add": f"{SECRET} {number}", "side": "blue", "as": {"at": "vault", "readiness": 2, "team": "below"}},
            {random.choice(["open", "close"]): "trap"},
        ]
        before = table.for_players(camp)
        try:
            table.rule(**random.choice(hidden))
        except BadInput:
            continue
        made += 1
        assert table.for_players(camp) == before
        if table.asked:
            table.do("turn")
    assert made


@pytest.fixture
def table(tmp_path):
    return AtTheDesk(tmp_path, dice="none")


def test_an_enemy_shows_once_seen_under_a_name_that_does_not_count_the_rest(table):
    assert "guard" not in json.dumps(table.for_players("raiders"))
    table.rule(who="guard 2", put="E2", note="he was behind the barrel")
    screen = table.for_players("raiders")["screen"]
    assert [person["name"] for person in screen["people"]] == ["Ann", "Bo", "guard A"]
    assert state_of(screen, "guard A")["place"] == "E2"
    assert not any(word in json.dumps(screen) for word in ("guard 1", "guard 2", "barrel", "pistol"))
    assert table.desk.screen(table.name)["aliases"] == {"raiders": {"guard 2": "guard A"}}


def test_an_enemy_who_goes_out_of_sight_is_marked_where_last_seen(table):
    table.rule(who="guard 2", put="E2")
    table.rule(who="guard 2", put="I7")
    screen = table.for_players("raiders")["screen"]
    assert state_of(screen, "guard A")["lastSeen"]
    assert "crypt" not in json.dumps(screen)
    assert [turn["who"] for turn in screen["turns"]] == ["Ann", "Bo"]


def test_undo_takes_back_what_the_players_were_shown(table):
    before = table.for_players("raiders")
    table.rule(who="guard 2", put="E2")
    assert story_of(table.for_players("raiders")["screen"]) != story_of(before["screen"])
    table.do("undo")
    assert table.for_players("raiders") == before


def test_a_report_for_one_side_has_nothing_hidden_either(table):
    table.rule(add=SECRET, side="guards", note="the butler did it", **{"as": {"at": "crypt", "readiness": 1}})
    table.do("on")
    whole, theirs = (table.desk.report(table.name, side) for side in (None, "raiders"))
    assert [(word in whole, word in theirs) for word in (SECRET, "butler", "guard 2")] == [(True, False)] * 3
    assert "Ann" in theirs


def test_a_room_is_unexplored_until_they_have_seen_into_it_and_stays_known(table):
    def explored():
        shown = table.for_players("raiders")
        return {shown["page"]["ground"]["for_script"]["spots"][n][0] for n in shown["screen"]["explored"]}

    assert ("B3" in explored(), "J4" in explored()) == (True, False)
    table.rule(who="Ann", put="G4")
    table.rule(open="door at H4")
    table.rule(close="door at H4")
    assert ("J4" in explored(), "I7" in explored()) == (True, False)
    table.do("undo", steps=2)
    assert "J4" not in explored()


def test_a_report_for_one_side_is_of_the_tables_game_while_another_line_is_tried(table):
    table.do("try")
    table.rule(who="guard 2", put="E2")
    assert "guard A" not in table.desk.report(table.name, "raiders")
