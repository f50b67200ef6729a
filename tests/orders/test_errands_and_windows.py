"""Patrols walk on, defenders take the windows, the unarmed keep up and keep safe, and nobody misses the van."""

from orders.drill import deeds, stops
from orders.fights import told
from orders.test_guards_and_rescues import NOBODY_FALLS, armed, house, places, played, riflemen

from skirmish import events as ev


def test_a_patrol_that_meets_a_mine_and_no_enemy_walks_on_after_three_quiet_rounds():
    road = places(camp=(0, 0, 0), ford=(10, 0, 0), bend=(20, 0, 0), mill=(40, 0, 0), barn=(-200, 0, 0))
    road |= {"paths": [["camp", "ford"], ["ford", "bend"], ["bend", "mill"], ["camp", "barn"]]}
    road |= {"lines": [["camp", "ford"]], "mines": [{"at": "ford", "laid_by": "blue"}]}
    red = {"Ann": armed("camp", "rifle", count=2, readiness=2, doctrine="patrol", route=["mill"])}
    for story in played(road, red, {"Bob": riflemen("barn", order="hold")}, 12, **NOBODY_FALLS):
        (blast,) = [each for each in story if isinstance(each, ev.Exploded)]
        onward = [move for move in told([story], ev.Moved) if move.round > blast.round and move.order == "patrol: move"]
        assert onward
        assert onward[0].round >= blast.round + 3
        assert onward[-1].through[-1].name == "mill"


def test_a_defender_indoors_with_no_cover_goes_to_a_window_on_seeing_distant_guns():
    cottage = house("#######", "#.....#", "+.....=", "#.....#", "#######")
    red = {"Ann": armed("E6", "rifle", readiness=2, doctrine="hold")}
    for story in played(cottage, red, {"Bob": riflemen("X8", 2, readiness=1)}, 2, **NOBODY_FALLS):
        assert stops(story) == ["H6"]
        assert deeds(story, kind=ev.Moved)[0].order.endswith("to fire from cover")


def test_someone_unarmed_keeps_up_with_armed_friends_who_are_searching():
    ground = {"scale": 2, "grid": "\n".join(["." * 26, "." * 26, "#" * 25 + ".", "." * 26])}
    red = {"Ann": armed("A1", readiness=2), "Cy": armed("B1:B2", "rifle", count=2, readiness=2)}
    for story in played(ground, red, {"Bob": riflemen("A4", order="hold")}, 8):
        assert any(move.order.endswith("keeping up with the others") for move in deeds(story, kind=ev.Moved))


def test_a_rescuer_leaves_the_fight_in_time_for_a_van_that_is_due_to_leave():
    def sets_out_in(leaves):
        ground = places(van=(0, 0, 2), cell=(-20, 0, 0), hill=(50, 0, 3))
        ground |= {"paths": [["van", "cell"]], "vehicles": {"van": {"leaves": f"round {leaves}"}}}
        red = {
            "Ann": armed("van", "rifle", firearms=0, readiness=2),
            "Cy": riflemen("van", firearms=2),
            "Mara": armed("cell", captive=True),
        }
        blue = {"Bob": riflemen("hill", 3, readiness=2, armour=["plate carrier"])}
        rescue = [{"side": "red", "fetch": "Mara", "to": "van"}]
        fights = played(ground, red, blue, 30, end__objectives=rescue, **NOBODY_FALLS)
        moves = [move for story in fights for move in deeds(story, kind=ev.Moved)[:1]]
        assert len(moves) == len(fights)
        return {move.round for move in moves}

    assert sets_out_in(7) == {1}
    assert min(sets_out_in(15)) > 2


def test_someone_who_came_unarmed_with_armed_friends_does_not_walk_into_fire_for_a_gun():
    def fetches(*lines):
        ground = places(wall=(0, 0, 3), yard=(0, 4, 0), barn=(0, -20, 2), gate=(40, 0, 2))
        ground["positions"]["yard"]["items"] = {"rifle": {}}
        ground |= {"paths": [["wall", "yard"]], "lines": [["wall", "yard"], ["barn", "gate"], ["wall", "gate"], *lines]}
        red = {"Ann": armed("wall", readiness=3), "Cy": riflemen("barn")}
        blue = {"Bob": riflemen("gate", 3, {"attack": "Cy"}, readiness=2)}
        return {"yard" in stops(story) for story in played(ground, red, blue, 3, **NOBODY_FALLS)}

    assert fetches() == {True}
    assert fetches(["yard", "gate"]) == {False}


def test_a_spearman_who_is_shot_at_through_a_blocked_doorway_steps_aside_though_it_is_nearer_to_the_gun():
    ground = {"scale": 2, "grid": ".......\n.......\n###/###\n#.....#\n###.###\n#######"}
    red = {"Ann": armed("D5", "spear", readiness=1), "Cy": armed("D3", "spear", readiness=1, orders=["hold"])}
    blue = {"Bob": armed("D2", "revolver", readiness=3, orders=[{"attack": "Ann"}])}
    for story in played(ground, red, blue, 3, **NOBODY_FALLS):
        assert [move.order.rpartition(", ")[2] for move in deeds(story, kind=ev.Moved)] == ["to a safer place"]
