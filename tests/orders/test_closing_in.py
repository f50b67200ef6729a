"""Someone with a shot moves only a little way alone, and crosses open ground only with their team."""

import pytest
from orders.drill import deeds, stops
from orders.fights import fight, stories, told
from orders.yard import HARMLESS, yard

from skirmish import events as ev

WALLS = f"""
map: {{positions: {{wall: {{at: [0, 0], cover: 2}}, rocks: {{at: [24, 0], cover: 2}}}}}}
sides:
  red: {{members: {{Ann: {{count: 6, at: wall, readiness: 2, weapons: [pistol], skills: {{firearms: 2}}}}}}}}
  blue:
    skills: {HARMLESS}
    members: {{Bob: {{count: 3, at: rocks, readiness: 3, weapons: [pistol], orders: [attack]}}}}
end: {{rounds: 4}}
"""


def setting_out(story, who):
    """The round of each one's first move."""
    return {move.who: move.round for move in reversed(told([story], ev.Moved, who))}


def unhurt(played):
    found = [story for story in played if ev.Hit not in map(type, story)]
    assert found
    return found


def test_twice_their_number_with_only_long_shots_close_in_together():
    for story in unhurt(stories(fight(WALLS), 20)):
        rounds = setting_out(story, "Ann")
        assert len(rounds) == 6
        assert max(rounds.values()) - min(rounds.values()) <= 1


def test_equal_numbers_keep_their_cover():
    assert not told(unhurt(stories(fight(WALLS, Ann__count=3), 20)), ev.Moved)


def test_a_gunner_stays_to_cover_those_who_close_in():
    gunner = {"at": "wall", "readiness": 2, "weapons": ["machine gun"]}
    for story in unhurt(stories(fight(WALLS, sides__red__members__Gus=gunner), 30)):
        assert setting_out(story, "Ann")
        assert not stops(story, "Gus")


def test_nobody_crosses_the_enemys_front_to_cover_that_is_behind_them():
    text = f"""
map:
  positions: {{track: [0, 0], rocks: {{at: [20, 4], cover: 2}}, barn: {{at: [42, 0], cover: 3}}}}
  paths: [[track, barn]]
  lines: [[track, rocks], [barn, rocks]]
sides:
  red: {{members: {{Ann: {{at: track, readiness: 2, weapons: [rifle], skills: {{firearms: 2}}}}}}}}
  blue: {{skills: {HARMLESS}, members: {{Bob: {{count: 3, at: rocks, weapons: [rifle], orders: [attack]}}}}}}
end: {{rounds: 2}}
"""
    assert not told(unhurt(stories(fight(text))), ev.Moved, "Ann")


def test_ambushers_with_a_fair_shot_do_not_spend_their_free_actions_walking_to_cover():
    rows = ["." * 24, "." * 24, "." * 24, "." * 24, "...._..." + "." * 16]
    played = stories(
        yard(*rows, Ann__at="B1", Bob__count=3, Bob__at="W1:W3", surprise={"by": "red"}, end__rounds=1), 20
    )
    assert [shot for shot in told(played, ev.Attacked, "Ann") if shot.round == 0]
    assert not [move for move in told(played, ev.Moved, "Ann") if move.round == 0]


CORNER = ["#" * 14, "#.############", "#............#", "#............#", "#............#", "#" * 14]


@pytest.mark.parametrize(("guns", "ducks"), [(3, True), (1, False)])
def test_someone_alone_before_several_guns_fires_and_steps_out_of_sight(guns, ducks):
    changes = {"Ann__at": "B3", "Ann__skills": {}, "Bob__count": guns, "Bob__at": "M3:M5", "end__rounds": 1}
    for story in unhurt(stories(yard(*CORNER, **changes))):
        assert isinstance(deeds(story)[0], ev.Attacked)
        assert (stops(story) == ["B2"]) == ducks


def test_and_then_waits_for_them_and_does_not_step_back_out():
    changes = {"Ann__at": "B3", "Ann__skills": {}, "Bob__count": 3, "Bob__at": "M3:M5", "end__rounds": 3}
    for story in unhurt(stories(yard(*CORNER, **changes))):
        assert stops(story) == ["B2"]
        assert deeds(story, "Ann", ev.OverwatchSet)


def test_an_enemy_who_is_not_where_they_were_seen_is_supposed_to_be_just_round_the_corner():
    rows = ["#" * 12, "#..........#", "##########.#", "######.....#", "######.#####", "######.#####", "#" * 12]
    runner = {"Bob__at": "K2", "Bob__readiness": 3, "Bob__orders": [{"move": "G6"}]}
    played = unhurt(stories(yard(*rows, Ann__at="B2", Ann__skills={"firearms": -1}, end__rounds=3, **runner)))
    round_the_corner = [
        move for move in told(played, ev.Moved, "Ann") if "K3" in [spot.name for spot in move.through[1:]]
    ]
    assert round_the_corner
    assert {move.order.split(", ")[1] for move in round_the_corner} == {"to find the enemy"}


def test_a_crowd_runs_from_a_grenade_in_more_than_one_direction():
    text = """
weapons:
  bomb: {attack: fire, harm: fragment, rating: 1, range: 50, skill: throwing, blast: 6, fuse: 1, dm: 20}
map:
  positions: {wall: [0, 0], north: [-10, 30], south: [-10, -30], west: [-30, 0], shed: {at: [40, 0], cover: 2}}
  paths: [[wall, north], [wall, south], [wall, west]]
  lines: [[wall, shed], [north, shed], [south, shed], [west, shed]]
sides:
  red: {members: {Ann: {count: 9, at: wall, readiness: 1, weapons: [rifle], orders: [evade]}}}
  blue: {members: {Bob: {at: shed, readiness: 3, weapons: [bomb], orders: [{throw: wall}]}}}
end: {rounds: 2}
"""
    runs = [moves for story in stories(fight(text)) if (moves := told([story], ev.Moved, "Ann"))]
    assert runs
    for moves in runs:
        first = {move.who: move.through[-1].name for move in reversed(moves)}
        assert len(first) == 9
        assert max(map(list(first.values()).count, first.values())) <= 5


def test_those_who_are_not_needed_against_a_wounded_enemy_go_for_his_friend_with_a_gun():
    blue = {
        "Bob": {"at": "F3", "readiness": 1, "wounds": ["torso"], "weapons": ["knife"], "orders": ["attack"]},
        "Dan": {"at": "L3", "readiness": 2, "weapons": ["pistol"], "orders": ["attack"]},
    }
    red = {f"Ann{at}": {"at": at, "readiness": 2, "weapons": ["club"]} for at in ("E2", "E3", "E4", "F2")}
    played = stories(yard(blue__members=blue, red__members=red, end__rounds=3), 30)
    still_up = [story for story in played if not told([story], ev.WentDown, "Bob")]
    assert still_up
    assert all("Dan" in {blow.target for blow in told([story], ev.Attacked, "Ann")} for story in still_up)


def test_a_wounded_crossbowman_bandages_himself_sooner_than_load_for_the_longest_of_shots():
    hurt = {"Ann__weapons": ["crossbow"], "Ann__skills": {}, "Ann__wounds": ["torso"], "Ann__readiness": 3}
    for story in stories(yard(Bob__at="E3", end__rounds=3, **hurt)):
        tries = deeds(story, "Ann", ev.GaveFirstAid)
        assert [each.round for each in tries] == ([1] if tries[0].treated else [1, 2])
        # With the enemy so close, two tries are enough.
        assert deeds(story, "Ann", ev.Reloaded)[0].round == len(tries) + 1


def test_a_guard_whose_overwatch_fells_an_intruder_waits_in_case_there_are_more():
    rows = ["." * 9, ".#######.", ".#.....#.", ".#.....#.", ".###+###.", "." * 9]
    intruder = {"at": "E6", "readiness": 1, "orders": [{"move": "E4"}]}
    blue = {"Bob": intruder, "Dan": {"at": "A1", "readiness": 1, "orders": [{"advance": None, "if": {"round": 9}}]}}
    guard = {"Ann__at": "C3", "Ann__skills": {"firearms": 9}, "Ann__readiness": 1}
    guard["Ann__orders"] = [{"overwatch": None, "unless": "fighting"}, {"doctrine": "default"}]
    played = stories(yard(*rows, blue__members=blue, end__rounds=2, **guard), 30)
    felled = [story for story in played if [each for each in told([story], ev.WentDown, "Bob") if each.round == 1]]
    felled = [story for story in felled if deeds(story, "Ann", ev.Attacked)[0].overwatch]
    assert felled
    assert not told(felled, ev.Moved, "Ann")


def test_the_wounded_do_not_spend_their_turn_running_up_to_several_enemies():
    text = f"""
map: {{positions: {{meadow: [11, 0], rocks: {{at: [0, 0], cover: 2}}}}}}
sides:
  red:
    members:
      Ann: {{at: meadow, readiness: 2, weapons: [crossbow], skills: {{firearms: 3}}, wounds: [torso]}}
      Cal: {{count: 3, at: meadow, readiness: 1, weapons: [crossbow], orders: [hold]}}
  blue:
    skills: {HARMLESS}
    members:
      Bob: {{at: rocks, readiness: 1, weapons: [crossbow], orders: [hold]}}
      Dan: {{count: 2, at: rocks, readiness: 1, weapons: [crossbow], wounds: [torso], orders: [hold]}}
end: {{rounds: 1}}
"""
    assert not told(stories(fight(text)), ev.Moved, "Ann")


def test_a_gunman_indoors_does_not_run_round_the_house_to_get_at_several_swordsmen():
    rows = ["." * 14, "##..#=##+####.", ".#..#.......#.", ".#..#.......#.", ".#..#.......#.", ".#..=.......#."]
    rows += ["##..#########.", *["." * 14] * 6]
    swords = {"Bob__count": 3, "Bob__at": "D8:F8", "Bob__weapons": ["sword"], "Bob__orders": ["hold"]}
    lookout = {"at": "N13", "weapons": [], "orders": ["hold"]}
    played = stories(yard(*rows, Ann__at="G4", sides__red__members__Cal=lookout, end__rounds=2, **swords))
    assert not [stop for story in played for stop in stops(story) if stop[1:] == "1"]


def test_nobody_steps_out_alone_before_many_idle_guns_even_with_an_action_to_shoot():
    guns = {"Bob__count": 6, "Bob__at": "L3:M5", "Bob__orders": ["overwatch"]}
    lookout = {"at": "B3", "weapons": [], "readiness": 3, "orders": [{"move": "C1"}]}
    rows = ["#..###########", *CORNER[1:]]
    played = stories(yard(*rows, Ann__at="B1", Ann__readiness=3, sides__red__members__Cal=lookout, **guns), 20)
    waits = [each for each in told(played, ev.OverwatchSet, "Ann") if "not walking into it" in each.order]
    assert waits


def test_a_gunman_does_not_squeeze_past_friends_into_a_room_full_of_the_enemy():
    rows = ["#" * 7] * 3 + ["##....#"] * 3 + ["###.###"] * 3 + ["#.....#", "#" * 7]
    red = {"sides__red__members__Cal": {"count": 3, "at": "D6:D8", "weapons": ["rifle"], "orders": ["attack"]}}
    room = {"Bob__count": 6, "Bob__at": "E4:F6", "Bob__skills": {"firearms": -2}, "map__scale": 1.5}
    for story in unhurt(
        stories(yard(*rows, Ann__at="D9", Ann__weapons=["machine gun"], end__rounds=2, **red, **room), 60)
    ):
        assert not [stop for stop in stops(story) if stop[1] in "23456"]


def test_those_with_one_action_do_not_leave_cover_to_be_pinned_on_a_path():
    slow = {"Ann__count": 8, "Ann__readiness": 1, "Ann__weapons": ["carbine"], "Ann__skills": {}, "end__rounds": 2}
    for gap in range(30, 100, 10):
        played = stories(fight(WALLS, map__positions__rocks__at=[gap, 0], **slow))
        assert not told(unhurt(played), ev.Moved, "Ann")


def test_a_burst_goes_at_someone_who_could_be_hit_sooner_than_to_pin_the_wounded():
    hurt = {"wounds": ["torso"], "weapons": ["pistol"], "orders": ["hold"]}
    blue = {"Bob": {"at": "E3", "readiness": 0, **hurt}, "Dan": {"at": "X3", "readiness": 1, **hurt}}
    gunner = {"weapons": ["submachine gun"], "skills": {"firearms": -2}}
    red = {
        "Cal": {"at": "B1", "readiness": 3, "orders": [{"suppress": "E3"}], **gunner},
        "Ann": {"at": "B3", "readiness": 1, "orders": [{"attack": "dangerous"}], **gunner},
    }
    played = unhurt(stories(yard(blue__members=blue, red__members=red, end__rounds=1), 30))
    assert {shot.target for shot in told(played, ev.Attacked, "Ann")} == {"Bob"}
