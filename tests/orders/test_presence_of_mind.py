"""Small lapses that nobody who kept their head would make."""

from itertools import pairwise

from orders.drill import deeds, stops
from orders.fights import fight, stories, told

from skirmish import events as ev

HARMLESS = "{firearms: -9, melee: -9, brawling: -9, archery: -9}"
NO_AID = {"rules__throws__first_aid": 20}
CORNER = ["." * 16, "." + "#" * 15, "." + "#" * 15, "." + "#" * 15]

BARE = f"""
weapons:
  dud: {{attack: fire, harm: fragment, rating: 1, range: 50, skill: throwing, blast: 5, fuse: 1, dm: -20}}
sides: {{red: {{}}, blue: {{skills: {HARMLESS}}}}}
rules: {{blast: {{timed: 99}}}}
"""


def played(ground, red, blue, rounds, **changes):
    parts = {"map": ground, "sides__red__members": red, "sides__blue__members": blue, "end__rounds": rounds}
    return stories(fight(BARE, **parts, **changes))


def grid(*rows):
    return {"scale": 2, "grid": "\n".join(rows)}


def places(**spots):
    """Each is x, y and cover."""
    return {"positions": {name: {"at": [x, y], "cover": cover} for name, (x, y, cover) in spots.items()}}


def in_a_row(**spots):
    return places(**spots) | {"paths": [list(pair) for pair in pairwise(spots)]}


def armed(at, *weapons, firearms=None, **more):
    return (
        {"at": at, "weapons": list(weapons)} | ({} if firearms is None else {"skills": {"firearms": firearms}}) | more
    )


def riflemen(at, count=1, order="attack", **more):
    return armed(at, "rifle", count=count, orders=[order], **more)


def thrower(at, order, **more):
    return armed(at, "dud", "rifle", readiness=3, skills={"throwing": 20, "firearms": -9}, orders=[order], **more)


def kinds(story):
    return [type(each) for each in deeds(story)]


def bandaging_walks(all_stories):
    return [move for move in told(all_stories, ev.Moved, "Ann") if move.order.endswith("to bandage a friend")]


def test_someone_wounded_who_has_dropped_the_drill_for_overwatch_does_not_walk_out_in_the_same_turn():
    ann = armed("A3", "pistol", firearms=0, readiness=2, doctrine="fire and movement", wounds=["torso"])
    blue = {"Bob": riflemen("D1:F1", 3, "suppress"), "Dan": riflemen("J1", order="hold")}
    for story in played(grid(*CORNER), {"Ann": ann}, blue, 4, **NO_AID):
        watches = {each.round for each in deeds(story, "Ann", ev.OverwatchSet)}
        assert watches
        assert not watches & {move.round for move in deeds(story, "Ann", ev.Moved)}


def test_in_an_assault_someone_in_the_open_who_has_fired_closes_with_a_spare_action():
    ann = armed("field", "rifle", firearms=3, readiness=2, doctrine="assault")
    for story in played(
        places(field=(0, 0, 0), lane=(25, 0, 0)), {"Ann": ann}, {"Bob": riflemen("lane", 4, "hold")}, 1
    ):
        assert kinds(story) == [ev.Attacked, ev.Moved]
        assert deeds(story)[1].toward.name == "lane"


def test_in_an_assault_the_wounded_who_cannot_hit_pull_back():
    ground = places(field=(0, 0, 0), gully=(-8, 0, 3), wall=(20, 0, 2))
    ann = armed("field", "pistol", readiness=2, doctrine="assault", wounds=["torso"])
    for story in played(ground, {"Ann": ann}, {"Bob": riflemen("wall", 3, readiness=3)}, 3, **NO_AID):
        assert stops(story) == ["gully"]


def test_in_an_assault_two_with_rifles_do_not_walk_in_among_three():
    pair = armed("field", "rifle", firearms=1, count=2, readiness=2, doctrine="assault")
    all_stories = played(places(field=(0, 0, 0), bunker=(12, 0, 3)), {"Ann": pair}, {"Bob": riflemen("bunker", 3)}, 2)
    still_three = [story for story in all_stories if not told([story], ev.WentDown)]
    assert still_three
    assert "bunker" not in {move.through[-1].name for move in told(still_three, ev.Moved, "Ann")}


def dodging(ground, at, mark, ann=None, **changes):
    red = {"Ann": {"at": at, "readiness": 1, "orders": ["evade"]} | (ann or {})}
    return played(ground, red, {"Bob": thrower("A1", {"throw": mark})}, 2, **changes)


def test_nobody_runs_toward_a_grenade_for_a_corner_when_the_other_way_is_clear():
    for story in dodging(grid("." * 14, "######.#######"), "H1", "F1", weapons__dud__blast=6):
        assert stops(story)
        assert all(spot.name[0] >= "H" for move in deeds(story, "Ann", ev.Moved) for spot in move.through)


def test_nobody_stops_round_a_corner_right_beside_a_grenade():
    within_five_metres = {"I1", "J1", "L1", "M1", "K2", "L2", "M2", "J3", "K3", "L3"}
    for story in dodging(grid("." * 14, "....##..##....", "." * 14), "K2", "K1", {"readiness": 2}):
        assert stops(story)[-1] not in within_five_metres


def test_a_way_past_a_grenade_that_was_refused_is_not_taken_on_a_second_look():
    twice = {"weapons": ["rifle"], "orders": ["evade", "evade"]}
    all_stories = dodging(grid("." * 16), "P1", "M1", twice, weapons__dud__blast=9, weapons__dud__fuse=2)
    assert told(all_stories, ev.Threw)
    assert not told(all_stories, ev.Moved, "Ann")


def test_a_pistol_is_changed_for_a_carbine_before_stepping_out_for_a_long_shot():
    red = {"Ann": armed("A3", "pistol", "carbine", firearms=1, readiness=1), "Cy": {"at": "B1", "orders": ["hold"]}}
    for story in played(grid(*CORNER), red, {"Bob": riflemen("P1", order="hold")}, 3):
        assert kinds(story) == [ev.ChangedWeapon, ev.Moved, ev.Attacked]


def round_the_corner(ann, bob):
    return played(grid(*CORNER), {"Ann": ann, "Cy": {"at": "J1", "orders": ["hold"]}}, {"Bob": bob}, 3)


def test_an_axe_is_not_put_away_for_a_bow_with_an_axeman_round_the_corner():
    ann = armed("A4", "axe", "bow", readiness=2, doctrine="hold", skills={"melee": 1, "archery": 1})
    for story in round_the_corner(ann, armed("D1", "axe", orders=["hold"])):
        assert ev.ChangedWeapon not in kinds(story)
        assert deeds(story, "Ann", ev.OverwatchSet)[0].by_hand


def test_no_overwatch_is_set_by_someone_who_could_not_hit_at_point_blank_range():
    def watches(firearms):
        ann = armed("A4", "rifle", firearms=firearms, orders=[{"overwatch": "as needed"}])
        return told(round_the_corner(ann, riflemen("F1", order="hold")), ev.OverwatchSet, "Ann")

    assert watches(0)
    assert not watches(-9)


def test_a_third_crossbowman_in_cover_leaves_a_twice_wounded_enemy_to_two_nearer_friends():
    ground = grid("____" + "." * 12, "____" + "." * 12, "..." + "#" * 13, "." * 16)
    red = {
        "Ann": armed("B1", "crossbow", firearms=1, readiness=1),
        "Cy": armed("H1:H2", "crossbow", firearms=-9, count=2, readiness=3, orders=[{"attack": "Bob"}]),
        "Eve": {"at": "J4", "armour": ["plate carrier"], "orders": ["hold"]},
    }
    blue = {
        "Bob": armed("K1", "sword", wounds=["torso", "left arm"], orders=["hold"]),
        "Dan": armed("P4", "stone", readiness=3, skills={"throwing": 0}, orders=["attack"]),
    }
    after_the_rest = [story for story in played(ground, red, blue, 1) if told([story], ev.Action)[-1].who == "Ann"]
    assert after_the_rest
    assert all(kinds(story) == [ev.Moved] for story in after_the_rest)


def test_someone_riddled_with_enemies_close_by_gives_up_though_a_friend_fights_on_far_off():
    def gives_up(friend_at):
        ann = armed("yard", "rifle", readiness=2, wounds=["torso", "left arm", "right leg"])
        red = {"Ann": ann, "Cy": riflemen("rear", firearms=-9)}
        blue = {"Bob": armed("gate", "submachine gun", count=2, readiness=3, orders=["hold"])}
        ground = places(yard=(0, 0, 0), gate=(5, 0, 0), rear=(friend_at, 0, 0))
        return [each.how for each in told(played(ground, red, blue, 3, **NO_AID), ev.Left, "Ann")].count("surrendered")

    assert gives_up(-10) == 0
    assert gives_up(-60) == 10


def test_two_with_automatic_weapons_go_in_among_a_crowd_whom_they_keep_pinned():
    pair = armed("hedge", "assault rifle", firearms=-2, count=2, readiness=2)
    crowd = riflemen("bunker", 6, readiness=1)
    for story in played(places(hedge=(0, 0, 2), bunker=(25, 0, 3)), {"Ann": pair}, {"Bob": crowd}, 6):
        assert "bunker" in stops(story, "Ann 1") + stops(story, "Ann 2")


def test_someone_with_one_action_and_no_enemy_in_sight_steps_over_to_bandage_a_friend():
    red = {
        "Ann": armed("B3", "rifle", firearms=-9, readiness=1, orders=[{"advance": "as needed"}, "treat"]),
        "Cy": {"at": "D3", "wounds": ["torso"], "orders": ["hold"]},
        "Eve": riflemen("A1", firearms=-9),
    }
    ground = grid("." * 12, "." + "#" * 11, "....########", "....########")
    for story in played(ground, red, {"Bob": riflemen("G1:L1", 6)}, 2):
        assert bandaging_walks([story])
        assert kinds(story) == [ev.Moved, ev.GaveFirstAid]


def test_nobody_goes_up_to_the_enemy_to_bandage_a_friend():
    red = {
        "Ann": armed("B2", "rifle", firearms=3, readiness=3),
        "Cy": {"at": "E2", "wounds": ["torso"], "orders": ["hold"]},
    }
    assert not bandaging_walks(played(grid(*["." * 12] * 3), red, {"Bob": riflemen("I1:I3", 3)}, 1))


def test_someone_with_only_the_longest_of_shots_does_not_let_the_enemy_come_while_a_friend_is_attacked():
    ground = places(copse=(0, 0, 2), lane=(10, 0, 0), farm=(35, 1, 0), road=(50, 0, 0), hill=(110, 0, 0))
    red = {"Ann": armed("copse", "pistol", firearms=1, readiness=2), "Cy": {"at": "farm", "orders": ["hold"]}}
    blue = {
        "Bob": armed("road", "sword", readiness=3, orders=[{"attack": "Cy"}]),
        "Dan": armed("hill", "sword", count=2, orders=["charge"]),
    }
    assert all(stops(story) for story in played(ground, red, blue, 2))


def test_someone_with_one_action_joins_friends_who_are_firing_from_the_open_a_step_ahead():
    ground = in_a_row(wall=(0, 0, 2), field=(5, 0, 0), ridge=(60, 0, 1))
    ground["lines"] = ground["paths"]
    red = {"Ann": armed("wall", "rifle", firearms=1, readiness=1), "Cy": riflemen("field", 2, firearms=0, readiness=2)}
    assert all(stops(story) == ["field"] for story in played(ground, red, {"Bob": riflemen("ridge", 3)}, 2))


def test_nobody_waits_for_ever_for_grenades_to_stop_landing_where_they_were_going():
    ground = places(lane=(0, 0, 0), wall=(35, 0, 2), ditch=(25, 20, 1), barn=(55, 0, 1))
    bob = thrower("barn", {"throw": "wall", "once": "round 3"}, count=2, ammunition={"dud": 20}, weapons=["dud"])
    ann = armed("lane", "pistol", firearms=0, readiness=1)
    all_stories = played(ground, {"Ann": ann}, {"Bob": bob}, 9, weapons__dud__fuse=3)
    waits = [sum("grenade" in each.reason for each in deeds(story, "Ann", ev.Idled)) for story in all_stories]
    assert 0 < max(waits) <= 3


def test_someone_who_has_made_way_goes_back_in_when_the_friend_who_took_over_falls():
    ann = armed("D2", "club", readiness=2, wounds=["torso"], orders=["make_way", "charge", "attack"])
    red = {"Ann": ann | {"skills": {"melee": -1}}, "Cy": armed("C2", "club", readiness=2, skills={"melee": 2})}
    blue = {
        "Bob": armed("E2", "club", readiness=3, armour=["plate carrier"], orders=["hold"]),
        "Dan": armed("F2", "sniper rifle", firearms=20, readiness=3, orders=[{"attack": "Cy", "once": "round 3"}]),
    }
    all_stories = played(grid("...#..", "......", "...#.."), red, blue, 4, **NO_AID)
    fallen = [story for story in all_stories if [each.round for each in deeds(story, "Cy", ev.WentDown)] == [3]]
    relieved = [story for story in fallen if stops(story) and deeds(story, "Ann", ev.Moved)[0].round == 2]
    assert relieved
    assert all(len(stops(story)) > 1 for story in relieved)


def test_a_holder_with_a_sword_who_is_already_outdoors_strikes_an_enemy_a_few_steps_off():
    hut = grid("..........", ".####.....", ".#..#.....", ".#../.....", ".####.....", "..........")
    orders = [{"move": "F4", "once": "round 2", "until": "round 3"}, {"doctrine": "hold"}]
    ann = armed("D4", "sword", readiness=1, skills={"melee": 1}, orders=orders)
    for story in played(hut, {"Ann": ann}, {"Bob": armed("I4", "pistol", readiness=3, orders=["attack"])}, 4):
        assert ev.Attacked in kinds(story)


def test_someone_with_a_good_shot_who_is_winning_does_not_run_two_moves_for_a_better_spot():
    ground = places(lane=(0, 0, 0), wall=(-5, 12, 2), yard=(20, 0, 0))
    ann = armed("lane", "rifle", firearms=3, readiness=3)
    for story in played(ground, {"Ann": ann}, {"Bob": riflemen("yard", 2, armour=["plate carrier"])}, 1):
        assert kinds(story)[0] == ev.Attacked
        assert not stops(story)


def test_nobody_with_their_attack_spent_walks_up_to_one_of_several_enemies():
    ground = places(lane=(0, 0, 1), wall=(8, 0, 3), barn=(40, 8, 0))
    blue = {"Bob": riflemen("wall", order="hold"), "Dan": riflemen("barn", 2, "hold")}
    all_stories = played(ground, {"Ann": armed("lane", "shotgun", firearms=2, readiness=2)}, blue, 1)
    missed = [story for story in all_stories if not any(isinstance(each, ev.Hit) for each in story)]
    assert missed
    assert all(kinds(story)[0] == ev.Attacked and not stops(story) for story in missed)
