"""Nothing that a game master would call stupid: first over many fights, and then case by case."""

import pytest
from orders.arenas import DOCTRINES, ENEMIES, MAPS, arena, scenario
from orders.drill import deeds, drill, log, stops

from benchmarks.sense.umpire import faults_in
from skirmish import COMPILED, events
from skirmish.play import Simulation
from skirmish.play.player import Player
from skirmish.prepare import prepare
from skirmish.scenario.document import document_from_data

FIGHTS = 4 if COMPILED else 1
RIFLE = "Ann.weapons: [rifle], Ann.skills.firearms: 1, Ann.orders: [], Ann.doctrine: "
# The umpire's other kinds have their limits in the sense benchmark.
RARE = ("paces", "ignores an enemy at arm's length", "walks past an enemy", "stands in the open beside cover", "jams")


def grid(*rows):
    return 'map: {grid: "' + "\\n".join(rows) + '", legend: {A: yard, X: gate}}'


@pytest.mark.parametrize("doctrine", DOCTRINES)
def test_the_umpire_finds_fault_with_a_doctrine_in_one_fight_at_most(doctrine):
    pairs = [(ground, enemy) for ground in MAPS for enemy in ENEMIES] * FIGHTS
    found = {
        (ground, enemy, seed): faults_in(Simulation(arena(doctrine, ground, enemy), seed).finish())
        for seed, (ground, enemy) in enumerate(pairs)
    }
    faulty = {fight: faults for fight, faults in found.items() if any(fault[0] in RARE for fault in faults)}
    assert len(faulty) <= 1, faulty


@pytest.mark.parametrize("doctrine", ["default", "assault", "fire and movement", "patrol", "brawl"])
def test_doctrines_that_press_on_finish_the_fight(doctrine):
    players = [Player(arena(doctrine, ground, enemy)) for ground in MAPS for enemy in ENEMIES]
    outcomes = [each for seed, player in enumerate(players) for each in player.play(seed, 0, 3 * FIGHTS).fights[:, 0]]
    assert outcomes.count(2) <= len(outcomes) / 10


@pytest.mark.parametrize("doctrine", [each for each in DOCTRINES if each != "bystander"])
def test_where_an_unseen_enemy_is_makes_no_difference_until_they_are_found(doctrine):
    def before_contact(where):
        data = scenario(doctrine, "house", "dug in")
        data["sides"]["red"] |= {"at": where, "doctrine": None, "orders": ["hold"]}
        fight = log(prepare(document_from_data(data)))
        found = next((n for n, event in enumerate(fight) if isinstance(event, events.Sighting)), len(fight))
        # The last is the move that ends where the enemy comes into sight.
        return [each for each in fight[:found] if isinstance(each, events.Action | events.Idled)][:-1]

    one, other = before_contact("R3:S3"), before_contact("R7:S7")
    shared = min(len(one), len(other))
    assert shared > 0
    assert one[:shared] == other[:shared]


@pytest.mark.parametrize("doctrine", ["default", "assault", "brawl"])
def test_an_advance_takes_the_covered_way_past_a_gun_and_the_short_way_to_a_club(doctrine):
    field = grid(
        "....................",
        "....##############..",
        "A..................X",
        "A...................",
    )
    setting = f"{field}, Ann.weapons: [knife], Ann.orders: [], Ann.doctrine: {doctrine}, Xan.skills.leadership: 9"

    def rows_walked(weapon):
        fight = log(drill(f"{setting}, Xan.weapons: [{weapon}]"))
        return {
            spot.name[1:] for move in deeds(fight, kind=events.Moved) for spot in move.through if spot.name[0] == "K"
        }

    assert rows_walked("rifle") == {"1"}
    assert rows_walked("club") <= {"3", "4"}


def test_the_wounded_do_not_leave_cover_for_a_shot_that_they_cannot_improve():
    fight = log(drill(f"{RIFLE} default, Ann.at: wall, Ann.wounds: [torso], Ann.skills.first aid: -9"))
    assert deeds(fight, kind=events.Attacked)
    assert not stops(fight)


@pytest.mark.parametrize(("readiness", "steps_back"), [(1, False), (2, True)])
def test_where_it_costs_no_attack_a_gunman_steps_back_from_a_knife_with_an_action_to_spare(readiness, steps_back):
    setting = f"Ann.readiness: {readiness}, Xan.at: yard, Xan.weapons: [knife], rules.movement.breaking_away: false"
    fight = log(drill(f"{RIFLE} default, {setting}"))
    assert bool(stops(fight)) == steps_back
    assert deeds(fight, kind=events.Attacked)[0].round == 1


def test_someone_holding_in_the_open_with_no_shot_gets_under_cover():
    setting = f"{RIFLE} hold, Ann.wounds: [torso], gate.cover: 3, Xan.orders: [{{attack: Ann}}]"
    assert stops(log(drill(setting))) == ["wall"]


def test_someone_holding_a_house_goes_to_the_window_when_the_fight_starts():
    house = grid("#####......", "#A..#......", "#...=.....X", "#####......")
    fight = log(drill(f"{house}, {RIFLE} hold, Bob.at: G1, Xan.orders: [attack]"))
    assert len(stops(fight)) == 1
    assert deeds(fight, kind=events.Attacked)[0].throw.needs == 10


def test_a_crowd_gathers_round_an_enemy_instead_of_queueing():
    room = grid("AA#....", "AA/..X.", "AA#....")
    fight = log(drill(f"{room}, Bob.count: 5, Bob.orders: [], Bob.doctrine: brawl, Bob.skills.brawling: -20"))
    assert all(deeds(fight, f"Bob {number}", events.Attacked) for number in range(1, 6))


def test_a_patrol_keeps_together():
    fight = log(drill("blue.orders: [], blue.doctrine: patrol, blue.route: [gate], Xan.arrives: 6"))
    assert len(stops(fight)) == 3
    assert stops(fight) == stops(fight, "Bob")


def test_a_change_of_doctrine_does_not_start_the_route_again():
    orders = "Ann.route: [store, yard, gate], Ann.orders: [{doctrine: assault, once: round 4}], Ann.doctrine: patrol"
    assert stops(log(drill(f"{orders}, Xan.arrives: 6"))).count("store") == 1


def test_covering_fire_lifts_when_friends_go_in():
    fight = log(drill("Ann.orders: [{suppress: gate}], Bob.orders: [{move: gate}]"))
    assert [shot.round for shot in deeds(fight)] == [1, 2, 3]


def test_a_fist_is_tried_when_a_shot_at_arms_length_cannot_hit():
    assert deeds(log(drill("Ann.orders: [attack], Xan.at: yard")))[0].weapon == "unarmed"


def test_a_second_gun_is_drawn_before_any_punch_is_thrown():
    fight = log(drill("Ann.weapons: [blanks, pistol], Ann.ammunition: {blanks: 0}, Ann.orders: [attack], Xan.at: yard"))
    assert deeds(fight, kind=events.Attacked)[0].weapon == "pistol"


def test_a_swordsman_draws_his_sword_at_arms_length():
    fight = log(drill("Ann.weapons: [blanks, sword], Ann.orders: [attack], Xan.at: yard"))
    assert deeds(fight, kind=events.Attacked)[0].weapon == "sword"
