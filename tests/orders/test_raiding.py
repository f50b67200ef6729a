"""What raiders with no orders do about guards, locks and prizes."""

import pytest
from small_fights import scenario

import skirmish
from skirmish import events as ev

HOUSE = """
light: night
map:
  grid: |
    ................
    ....#########...
    ....#...#...#...
    ....D...V...#...
    ....#...#...#...
    ....#########...
    ................
  legend: {D: {terrain: door, name: front door}, V: {terrain: door, name: vault door}}
  areas: {lane: A1:B7, hall: F3:H5, vault: K3:L5}
  items: {vault: {plans: {}}}
  locks: {vault door: locked}
sides:
  raiders:
    at: lane
    readiness: 2
    weapons: [pistol, knife]
    members:
      thug: {count: 3, skills: {melee: 3, stealth: 3}}
      Finch: {skills: {lockpicking: 3, stealth: 3}}
  house:
    weapons: [pistol]
    members:
      sleeper: {count: 2, at: F3:G3, asleep: true}
end: {objectives: [{side: raiders, fetch: plans, to: lane}]}
"""
SENTRIES = {
    f"sides.house.members.{name}": {"at": at, "unaware": True, "alertness": "relaxed"}
    for name, at in (("Al", "H5"), ("Bo", "F4"))
}


def fights(changes=None):
    house = scenario(HOUSE, changes)
    return [house.run(seed) for seed in range(12)]


def kinds(fight, kind):
    return [each for each in fight.events if isinstance(each, kind)]


def test_they_leave_sleepers_alone_and_the_lock_to_whoever_can_pick_it():
    for fight in fights():
        assert (fight.outcome, kinds(fight, ev.Attacked | ev.Roused)) == ("raiders", [])
        assert {(each.who, each.by_force) for each in kinds(fight, ev.WorkedOnLock)} == {("Finch", False)}


def test_with_no_locksmith_they_force_it():
    assert all(kinds(fight, ev.WorkedOnLock)[0].by_force for fight in fights({"Finch.skills": {}}))


def test_guards_in_the_way_are_knifed_and_nobody_waits_for_ever():
    played = fights(SENTRIES)
    assert {kinds(fight, ev.Attacked)[0].weapon for fight in played} == {"knife"}
    assert "draw" not in [fight.outcome for fight in played]


def test_they_take_the_key_from_the_guard():
    changes = SENTRIES | {
        "rules.noise.quiet": 1,
        "map.locks": {"vault door": {"key": "key", "pick": "never", "force": "never"}},
    }
    changes["sides.house.members.Al"] = changes["sides.house.members.Al"] | {"carries": "key"}
    quiet = [fight for fight in fights(changes) if not kinds(fight, ev.RaisedAlarm)]
    assert quiet
    assert all([each.item for each in kinds(fight, ev.PickedUp)] == ["key", "plans"] for fight in quiet)


def test_a_captive_is_freed_and_not_left_behind():
    changes = {
        "sides.raiders.members.Mara": {"at": "vault", "captive": True, "readiness": 1},
        "end.objectives.0.fetch": "Mara",
    }
    for fight in fights(changes):
        assert (fight.outcome, len(kinds(fight, ev.Freed))) == ("raiders", 1)


def test_someone_who_is_wanted_alive_is_knocked_out_and_carried():
    changes = {
        "sides.house.members.Boss": {"at": "vault", "asleep": True},
        "end.objectives.0.fetch": "Boss",
        "thug.skills.brawling": 4,
    }
    for fight in fights(changes):
        assert kinds(fight, ev.Attacked)[0].weapon == "unarmed"
        assert fight.people["Boss"].status != "INC" or kinds(fight, ev.Lifted)[0].load == "Boss"


@pytest.mark.parametrize(
    "changes",
    [{"sleeper.asleep": False}, {"sides.house.members.Al": {"at": "P7", "unaware": True}, "light": "day"}],
    ids=str,
)
def test_once_they_are_found_out_they_fight_and_still_go_for_it(changes):
    played = fights(changes | {"raiders.weapons": ["submachine gun"], "thug.skills": {"firearms": 3}})
    assert sum(fight.outcome == "raiders" for fight in played) >= 9


def test_the_bundled_raid_is_mostly_silent_and_daylight_spoils_it():
    raid = skirmish.load("night-raid")
    alarms = [
        sum(bool(kinds(each.run(seed), ev.RaisedAlarm)) for seed in range(30))
        for each in (raid, raid.change({"light": "day"}))
    ]
    assert 2 * alarms[0] < min(15, alarms[1])


CAPTIVES = {"sides.raiders.members.hostage": {"count": 3, "at": "vault", "captive": True, "weapons": []}}


@pytest.mark.parametrize(
    "objective", [{"fetch": "hostage", "to": "lane"}, {"escape": "lane", "who": "hostage", "count": 2}]
)
def test_they_free_every_captive_and_bring_them_out(objective):
    for fight in fights(CAPTIVES | {"end.objectives": [{"side": "raiders", **objective}]}):
        assert (fight.outcome, fight.events[-1].reason) == ("raiders", "an objective decided it")
        assert len(kinds(fight, ev.Freed)) == 3


def test_friends_who_fill_the_way_out_do_not_keep_the_prize_from_it():
    door = {"map.areas.step": "A4", "end.objectives": [{"side": "raiders", "fetch": "plans", "to": "step"}]}
    porter = {"sides.raiders.members.porter": {"at": "step", "orders": ["hold"]}}
    assert {fight.outcome for fight in fights(door | porter)} == {"raiders"}


SNATCH = """
map: {positions: {van: [0, 0], porch: [15, 0]}}
sides:
  police: {at: van, members: {officer: {count: 3, readiness: 2, weapons: [pistol], skills: {brawling: 2}}}}
  gang: {at: porch, members: {Boss: {readiness: 1, weapons: [knife]}}}
end: {objectives: [{side: police, fetch: Boss, to: van}]}
"""


def test_nobody_shoots_at_someone_who_is_wanted_alive():
    blows = [each for seed in range(10) for each in kinds(scenario(SNATCH).run(seed), ev.Attacked)]
    assert {each.how for each in blows if each.target == "Boss"} == {"brawl"}


def test_to_kill_them_is_to_lose_unless_there_is_another_way_to_win():
    def outcome(changes):
        game = scenario(SNATCH, {"sides.gang.members.thug": {}} | changes).game(1, players=["officer 1"])
        game.rule({"who": "Boss", "wound": {"location": "head", "effect": "KIA"}})
        return [each.outcome for each in game.events if isinstance(each, ev.Ended)]

    assert outcome({}) == ["gang"]
    either = [{"side": "police", "fetch": "Boss", "to": "van"}, {"side": "police", "when": {"round": 50}}]
    assert outcome({"end.objectives": either}) == []


def test_captives_are_let_out_when_no_enemy_is_left():
    held = {"sides.police.members.Mara": {"at": "porch", "captive": True}, "end.objectives": []}
    fight = scenario(SNATCH, held | {"Boss.readiness": 0}).run(1)
    assert [each.who for each in kinds(fight, ev.Released)] == ["Mara"]
    assert "Mara is set free." in fight.story()


PICK_UP = """
map:
  positions: {wreck: [0, 0], hut: {at: [50, 0], cover: 3}, truck: [70, 0], ridge: {at: [50, 300], cover: 3}}
  vehicles: {truck: {arrives: 20}}
sides:
  team: {at: wreck, members: {trooper: {count: 2, readiness: 2}, Driver: {at: truck, readiness: 2}}}
  militia: {at: ridge, members: {scout: {orders: [hold]}}}
end: {objectives: [{side: team, escape: truck}]}
"""


def test_they_wait_for_a_vehicle_in_cover_and_its_driver_does_not_escape_for_them():
    fight = scenario(PICK_UP).run(1)
    early = [each for each in kinds(fight, ev.Moved) if each.who == "trooper 1" and each.round < 20]
    assert (early[-1].through[-1].name, early[-1].round < 10) == ("hut", True)
    assert [each.who[:7] for each in kinds(fight, ev.Escaped)] == ["trooper"]


def test_a_position_is_not_reached_while_an_enemy_holds_it():
    reach = {"end": {"rounds": 5, "objectives": [{"side": "police", "reach": "porch"}]}}
    idle = {"officer.orders": [{"move": "porch"}, "hold"], "Boss.orders": ["hold"]}
    fight = scenario(SNATCH, reach | idle).run(1)
    assert "porch" in {each.through[-1].name for each in kinds(fight, ev.Moved)}
    assert fight.outcome == "draw"


def test_the_last_rounds_are_kept_for_a_fair_shot_and_the_story_says_when_they_are_gone():
    def fight(cover):
        ground = {"map.positions.porch": {"at": [15, 0], "cover": cover}, "end": {"rounds": 4}}
        police = {
            "officer.ammunition": 1,
            "officer.skills": {},
            "officer.doctrine": "stand fast",
            "Boss.orders": ["hold"],
        }
        return scenario(SNATCH, ground | police).run(2)

    assert kinds(fight(3), ev.Attacked) == []
    assert "out of ammunition for the pistol" in fight(0).story()


def test_a_batch_says_how_often_the_alarm_was_raised():
    house = scenario(HOUSE, SENTRIES)
    raised = sum(bool(kinds(house.run(5, run), ev.RaisedAlarm)) for run in range(30))
    assert 0 < raised == house.batch(runs=30, seed=5, workers=1)["alarm"]["count"]
    assert scenario(SNATCH).batch(runs=2, seed=5, workers=1)["alarm"] is None
    measured = house.sweep({"Finch.readiness": [2]}, measure="the alarm", runs=30, seed=5, workers=1)
    assert "the alarm is raised" in str(measured)


def test_those_who_wait_in_a_narrow_way_let_the_one_who_is_needed_by():
    raid = skirmish.load("night-raid")
    assert raid.batch(runs=60, seed=1, workers=1)["outcomes"]["draw"]["count"] == 0
    assert any("to let a friend by" in each.order for seed in range(10) for each in kinds(raid.run(seed), ev.Moved))


def test_a_friend_and_an_enemy_can_be_fetched_together():
    both = {"sides.police.members.Mara": {"at": "porch", "captive": True}, "end.objectives.0.fetch": ["Boss", "Mara"]}
    guarded = {"sides.gang.members.lookout": {"arrives": 90}, "Boss.readiness": 0}
    fight = scenario(SNATCH, both | guarded).run(1)
    assert fight.events[-1].objective == "police to bring Boss and Mara to van"
    assert (fight.people["Boss"].at, fight.people["Mara"].at) == ("van", "van")
    with pytest.raises(skirmish.BadInput, match="no thing or person called 'Mary'"):
        scenario(SNATCH, both | {"end.objectives.0.fetch": ["Boss", "Mary"]})


def test_all_who_are_left_can_be_wanted_to_escape():
    fight = scenario(PICK_UP, {"end.objectives.0.count": "all", "sides.team.members.slow": {"arrives": 15}}).run(1)
    assert (fight.outcome, len(kinds(fight, ev.Escaped))) == ("team", 3)


CUSTOMS_HOUSE = """
light: night
map:
  grid: |
    &&&.......................
    &&&....######=######......
    &&.....#OOOO#hhh#BB#......
    &&..^..#OOOOShhh+BB=......
    &...^..#OOOO#hhh#BB#......
    &...^..###=###F#####......
    &...^.....................
    &&..........-----....%%...
    &&&.......................
    ::::::::::::::::::::::::::
  legend:
    O: office
    h: hall
    B: bunkroom
    S: {terrain: door, name: office door}
    F: {terrain: door, name: front door}
  areas: {wood: A1:B5, porch: O7, corner: V7, back: V1}
  light: {porch: lit}
  locks: {office door: locked}
  items: {office: {ledger: {find: 7}}}
sides:
  crew:
    at: wood
    readiness: 2
    weapons: [knife, pistol]
    members:
      Vera: {readiness: 3, skills: {stealth: familiarity}}
      Moth: {skills: {stealth: expertise, melee: expertise, lockpicking: expertise}}
      Ox: {}
      Doc: {}
  customs:
    weapons: [rifle]
    readiness: 1
    members:
      sleeper: {count: 2, at: bunkroom, asleep: true}
end:
  objectives:
    - {side: crew, fetch: ledger, to: wood}
"""


def test_nobody_waits_at_the_window_that_a_friend_must_climb_out_of():
    house = scenario(CUSTOMS_HOUSE)
    for seed in range(12):
        fight = house.run(seed)
        assert (fight.outcome, [each for each in kinds(fight, ev.WorkedOnLock) if each.by_force]) == ("crew", [])
