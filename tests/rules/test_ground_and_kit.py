import pytest
from forced_dice import BLUE_FIRST, DISABLE, KILL, MISS, RED_FIRST, objection, play, replay

from skirmish import events as ev

SHOT = f"who: Ann, attack: Bob, {MISS}"
BACK = f"who: Bob, attack: Ann, {MISS}"
ON = "who: Ann, toward: east"
HOLD = "orders: [hold]"
ROOM = 'grid: "W..#...\\n...D..E\\n...#...", legend: {W: west, E: east, D: {terrain: door, name: door}}'


def test_a_shot_needs_a_line_of_fire():
    assert "no line of fire from 'west' to 'east'" in objection(RED_FIRST, SHOT, map="lines: []")


def test_sight_is_mutual_and_cover_is_not():
    fight = replay(RED_FIRST, SHOT, BACK, positions="east: {at: [20, 0], cover: 3}", map="lines: [[east, west]]")
    assert (fight.dms(who="Ann"), fight.dms(who="Bob")) == ({"cover": -3}, {})


def test_cover_can_differ_by_the_direction_of_the_shot():
    fight = replay(
        RED_FIRST, SHOT, f"who: Cal, attack: Bob, {MISS}", Cal="at: flank",
        positions="east: {at: [20, 0], cover: 3}, flank: [20, 20]",
        map="lines: [[west, east], {between: [flank, east], cover: {east: 1}}]",
    )  # fmt: skip
    assert (fight.dms(who="Ann"), fight.dms(who="Cal")) == ({"cover": -3}, {"cover": -1})


def test_people_on_one_spot_have_no_cover_from_each_other():
    assert replay(RED_FIRST, SHOT, Ann="at: east", positions="east: {at: [20, 0], cover: 3}").dms() == {}


@pytest.mark.parametrize(("metres", "dm"), [(10, 0), (10.1, -1), (20, -1), (20.1, -2), (40, -2), (41, -3), (80, -3)])
def test_each_doubling_of_the_range_costs_1(metres, dm):
    fight = replay(RED_FIRST, SHOT, Ann="weapons: [pistol]", positions=f"east: [{metres}, 0]")
    assert fight.one(ev.Attacked).throw.dm == dm


def test_beyond_eight_times_the_range_a_target_is_out_of_reach():
    assert "the reach of 'pistol' is 80 m" in objection(
        RED_FIRST, SHOT, Ann="weapons: [pistol]", positions="east: [81, 0]"
    )


@pytest.mark.parametrize("weapons", ["[]", "[knife]"])
def test_brawl_and_melee_reach_2_m_and_ignore_cover(weapons):
    ann = f"weapons: {weapons}"
    assert replay(RED_FIRST, SHOT, Ann=ann, positions="east: {at: [2, 0], cover: 3}").dms() == {}
    assert "is 2.1 m away" in objection(RED_FIRST, SHOT, Ann=ann, positions="east: [2.1, 0]")


@pytest.mark.parametrize(
    ("ann", "metres"),
    [("", 10), ("wounds: left arm", 10), ("wounds: right leg", 5), ("wounds: left leg, treated: true", 5)],
)
def test_a_move_covers_10_m_or_half_that_with_a_leg_wound(ann, metres):
    assert replay(RED_FIRST, ON, Ann=ann).one(ev.Moved).through[-1].x == metres


def test_a_leg_wound_taken_in_the_fight_halves_a_move_at_once():
    steps = BLUE_FIRST, "who: Bob, attack: Ann, dice: [6, 6], wound: [5, 4]", ON
    assert replay(*steps).one(ev.Moved).through[-1].x == 5


@pytest.mark.parametrize("ann", ["", "wounds: left leg"])
def test_a_path_with_moves_takes_exactly_that_many(ann):
    fight = replay(RED_FIRST, ON, ON, "round: 2", ON, Ann=ann, map="paths: [{between: [west, east], moves: 3}]")
    moves = [(each.crossing, each.through[-1].name) for each in fight.all(ev.Moved)]
    assert moves == [((1, 3), "west"), ((2, 3), "west"), (None, "east")]


def test_waypoints_are_evenly_spaced_and_one_can_turn_back_at_them():
    fight = replay(RED_FIRST, ON, "who: Ann, move: west", positions="east: [12, 0]")
    assert [[spot.x for spot in each.through] for each in fight.all(ev.Moved)] == [[0, 4, 8], [8, 4, 0]]


def test_a_waypoint_has_no_cover_and_sees_what_its_nearer_end_sees():
    parts = {
        "positions": "west: {at: [0, 0], cover: 2}, barn: {at: [0, 20], cover: 2}",
        "map": "paths: [[west, barn]], lines: [[barn, east]]",
    }
    assert replay(RED_FIRST, "who: Ann, toward: barn", BACK, **parts).dms() == {}
    assert "no line of fire" in objection(RED_FIRST, "who: Ann, toward: barn", BACK, Ann="wounds: left leg", **parts)


def test_nobody_walks_where_there_is_no_path():
    assert "no way from 'west' to 'east'" in objection(RED_FIRST, ON, map="paths: []")


def test_a_shut_door_blocks_fire_until_it_is_opened():
    parts = {"map": ROOM, "Ann": "at: C2, readiness: 3"}
    assert "no line of fire" in objection(RED_FIRST, SHOT, **parts)
    fight = replay(RED_FIRST, "who: Ann, open: door", SHOT, "round: 2", "who: Ann, close: door", **parts)
    assert [each.open for each in fight.all(ev.UsedDoor)] == [True, False]


def test_a_door_is_opened_in_passing_and_cannot_be_shut_on_someone():
    steps, parts = (RED_FIRST, "who: Ann, move: D2"), {"map": ROOM, "Bob": "at: E2"}
    assert replay(*steps, **parts).one(ev.DoorOpened).door == "door"
    assert "someone is standing in door" in objection(*steps, "who: Bob, close: door", **parts)


def test_a_group_spreads_over_squares_even_from_a_sealed_start():
    fight = replay(RED_FIRST, Ann="count: 3", map='grid: "W#...E", legend: {W: west, E: east}')
    assert [each.at.name for each in fight.all(ev.Entered)] == ["A1", "C1", "D1", "F1"]


@pytest.mark.parametrize(("weapon", "rounds"), [("rifle", 1), ("machine gun", 5), ("knife", 0)])
def test_a_single_shot_uses_one_round_and_a_burst_five(weapon, rounds):
    assert replay(RED_FIRST, SHOT, Ann=f"at: east, weapons: [{weapon}]").people["Ann"].shots == rounds


def test_an_empty_weapon_must_be_reloaded():
    steps, ann = (RED_FIRST, SHOT, "round: 2"), "weapons: [musket]"
    assert "musket needs reloading" in objection(*steps, SHOT, Ann=ann)
    assert replay(*steps, "who: Ann, do: reload", SHOT, Ann=ann).one(ev.Reloaded).weapon == "musket"
    assert "as full as it can be" in objection(RED_FIRST, "who: Ann, do: reload", Ann=ann)


@pytest.mark.parametrize(("readiness", "rounds"), [(1, [1, 3]), (2, [1, 2, 3, 4])])
def test_attack_reloads_first_when_it_must_as_an_equip_action(readiness, rounds):
    ann = f"weapons: [musket], readiness: {readiness}, orders: [attack]"
    fight = play(Ann=ann, Bob=f"{HOLD}, count: 9", end="rounds: 4")
    assert [each.round for each in fight.all(ev.Attacked)] == rounds


def test_ammunition_runs_out_and_the_last_rounds_go_as_a_short_burst():
    steps, ann = (RED_FIRST, SHOT, "round: 2", SHOT, "round: 3"), "weapons: [machine gun], ammunition: 7"
    fight = replay(*steps, Ann=ann)
    assert (fight.people["Ann"].shots, fight.suppressed()) == (7, ["Bob", "Bob"])
    assert "machine gun has nothing left" in objection(*steps, SHOT, Ann=ann)


def test_an_attack_with_no_target_goes_for_the_best_total_dm():
    fight = play(
        Ann="weapons: [pistol], orders: [attack]", Bob=f"at: wall, {HOLD}", Dee=HOLD, Fay=f"at: far, {HOLD}",
        positions="wall: {at: [5, 0], cover: 2}, far: [30, 0]", end="rounds: 1",
    )  # fmt: skip
    assert fight.one(ev.Attacked).target == "Dee"


def test_equal_targets_are_drawn_by_lot_and_fired_on_even_when_they_cannot_be_hit():
    ann = "skills: {firearms: -5}, ammunition: 40, orders: [attack]"
    fight = play(Ann=ann, Bob=HOLD, Dee=f"at: north, {HOLD}", positions="north: [0, 30]")
    assert 8 < len(fight.all(ev.Attacked, target="Bob")) < 32 < len(fight.all(ev.Attacked))


def test_changing_weapon_puts_it_in_hand():
    fight = replay(RED_FIRST, "who: Ann, ready: pistol", SHOT, Ann="weapons: [gun, pistol]")
    assert fight.one(ev.ChangedWeapon).weapon == fight.one(ev.Attacked).weapon == "pistol"


def test_an_item_must_be_found_and_in_reach_before_it_is_picked_up():
    parts = {"map": "items: {west: {rifle: {find: 8}}, east: {key: {}}}", "Ann": "weapons: [], readiness: 3"}
    take = "who: Ann, pick_up: rifle"
    assert "has not found the rifle" in objection(RED_FIRST, take, **parts)
    assert "out of Ann's reach" in objection(RED_FIRST, "who: Ann, pick_up: key", **parts)
    fight = replay(RED_FIRST, "who: Ann, watch: search, dice: [4, 4]", take, SHOT, **parts)
    assert fight.one(ev.PickedUp).item == fight.one(ev.Attacked).weapon == "rifle"


@pytest.mark.parametrize("fate", [f"who: Ann, attack: Bob, {DISABLE}", "who: Bob, do: surrender"])
def test_the_fallen_and_prisoners_drop_their_weapon_as_it_is(fate):
    steps = BLUE_FIRST, BACK, fate, "round: 2", "who: Dee, pick_up: musket"
    parts = {"Bob": "weapons: [musket]", "Dee": ""}
    assert replay(*steps, **parts).one(ev.Dropped).at.name == "east"
    assert "musket needs reloading" in objection(*steps, "who: Dee, attack: Ann", **parts)


def test_first_aid_needs_a_living_patient_within_reach_and_gets_nobody_up():
    treat = "who: Dee, treat: Bob, dice: [6, 6]"
    assert "no wound that first aid" in objection(RED_FIRST, f"who: Ann, attack: Bob, {KILL}", treat, Dee="")
    steps = RED_FIRST, f"who: Ann, attack: Bob, {DISABLE}", treat
    assert "out of Dee's reach" in objection(*steps, Dee="at: west")
    assert replay(*steps, Dee="").people["Bob"].presence == "down"


def test_what_two_sides_have_found_is_still_hidden_from_a_third():
    searches = [f"who: {who}, watch: search, dice: [6, 6]" for who in ("Ann", "Bob")]
    steps = "round: 1, initiative: {red: 6, blue: 4, green: 1}", *searches, "who: Gus, pick_up: key"
    parts = {"Ann": "at: east", "Gus": "", "map": "items: {east: {key: {find: 8}}}"}
    assert "Gus has not found the key" in objection(*steps, **parts)


@pytest.mark.parametrize(("skills", "picked_up"), [("{}", ["Ann"]), ("{brawling: expertise}", [])])
def test_nobody_picks_up_a_weapon_that_is_worse_than_their_fists(skills, picked_up):
    ann = f"weapons: [], skills: {skills}, orders: [pick_up]"
    assert play(Ann=ann, Bob="orders: [hold]", map="items: {west: {club: {}}}").actors(ev.PickedUp) == picked_up


@pytest.mark.parametrize(("at", "format", "dms"), [("A1", 2, {"cover": -2}), ("B1", 2, {}), ("B1", 1, {"cover": -2})])
def test_on_a_grid_there_is_no_cover_from_a_shot_at_arms_length(at, format, dms):
    ditch = 'scale: 2, grid: "W.E", legend: {W: west, E: east}, areas: {ditch: {squares: C1, cover: 2}}'
    fight = replay(RED_FIRST, f"who: Ann, attack: Bob, {MISS}", Ann=f"at: {at}", map=ditch, format=format)
    assert fight.dms(ev.Attacked) == dms
