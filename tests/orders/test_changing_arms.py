"""Which weapon to draw, keep or pick up."""

from forced_dice import MISS, RED_FIRST, play
from orders.drill import deeds, stops
from orders.fights import fight, stories, told
from orders.yard import yard

from skirmish import events as ev
from skirmish.play import Simulation


def test_an_automatic_is_picked_up_to_pin_an_enemy_who_is_too_hard_to_hit():
    far = """
map:
  positions: {ditch: {at: [0, 0], cover: 2, items: {assault rifle: {}}}, wall: {at: [150, 0], cover: 2}}
  paths: []
  lines: [[ditch, wall]]
sides:
  red: {members: {Ann: {at: ditch, readiness: 2, weapons: [rifle], skills: {firearms: -2}}}}
  blue: {members: {Bob: {at: wall, weapons: [rifle], skills: {firearms: -9}, orders: [attack]}}}
end: {rounds: 4}
"""
    for story in stories(fight(far)):
        assert "assault rifle" in {shot.weapon for shot in deeds(story, "Ann", ev.Attacked)}


def test_the_longer_gun_is_drawn_before_the_enemy_are_found():
    apart = yard(*["." * 11 + "#" + "." * 12] * 5, Ann__weapons=["pistol", "carbine"], end__rounds=2)
    assert len(told(stories(apart), ev.ChangedWeapon, "Ann")) == 10


def with_her_knife_out(prepared, seed):
    """And her crossbow unloaded."""
    simulation = Simulation(prepared, seed)
    ann = next(each for each in simulation._fight.people if each.name == "Ann")
    while len(ann.arms) == 0:
        simulation.env.step()
    ann.arm.loaded, ann.arm = 0, ann.arms[1]
    return simulation.finish().events


def test_a_crossbowman_does_not_wait_with_a_knife_for_an_enemy_who_is_a_long_walk_round_a_wall():
    cy = {"at": "H3", "weapons": ["rifle"], "skills": {"firearms": -9}, "readiness": 3, "orders": ["attack"]}
    armed = {"Ann__weapons": ["crossbow", "knife"], "Ann__at": "A1", "sides__red__members__Cy": cy}
    walled = yard("." * 16, "#" * 15 + ".", "." * 16, Bob__at="C3", **armed)
    for seed in range(5):
        story = with_her_knife_out(walled, seed)
        assert stops(story)
        assert not [deed for deed in deeds(story) if deed.order.endswith(("the enemy", "to close"))]


def test_someone_who_is_keeping_their_knife_out_does_not_stop_for_a_shot():
    armed = {"Ann__weapons": ["crossbow", "knife"], "Ann__skills": {"firearms": 2}}
    facing = yard(Bob__at="I3", Bob__weapons=["knife"], Bob__orders=["hold"], end__rounds=6, **armed)
    for seed in range(5):
        assert deeds(with_her_knife_out(facing, seed), "Ann", ev.Attacked)


def test_pistols_close_in_and_shoot_in_the_dark_sooner_than_draw_knives():
    cy = {"at": "H3", "readiness": 2, "armour": ["plate carrier"], "skills": {"brawling": -9}, "orders": ["attack"]}
    armed = {"Ann__weapons": ["pistol", "knife"], "Ann__skills": {}, "Ann__at": "C3", "sides__red__members__Cy": cy}
    played = stories(yard(Bob__at="I3", Bob__weapons=["sword"], darkness=True, **armed))
    assert {attack.weapon for attack in told(played, ev.Attacked, "Ann")} == {"pistol"}


def test_a_swordsman_who_is_kept_waiting_takes_up_a_gun_that_lies_by_them():
    passage = """
map:
  positions: {nook: {at: [0, 0], cover: 2, items: {musket: {}}}, hall: {at: [17, 0], cover: 2}}
sides:
  red:
    at: nook
    members:
      Ann: {readiness: 2, weapons: [sword], skills: {melee: 1, firearms: 1}}
      Cy: {count: 2, weapons: [rifle], skills: {firearms: -9}, orders: [attack]}
  blue: {members: {Bob: {count: 6, at: hall, weapons: [rifle], skills: {firearms: -9}, orders: [attack]}}}
end: {rounds: 4}
"""
    assert all(deeds(story, "Ann", ev.PickedUp) for story in stories(fight(passage)))


def test_a_good_shot_reloads_a_pistol_in_a_melee_sooner_than_draw_a_knife():
    armed = {"Ann__weapons": ["derringer", "knife"], "Ann__readiness": 1, "Ann__skills": {"firearms": 3}}
    derringer = {"attack": "fire", "harm": "bullet", "rating": 1, "range": 10, "magazine": 3}
    mob = {"Bob__at": "A2:C4", "Bob__count": 8, "Bob__weapons": ["sword"]}
    played = stories(yard(weapons__derringer=derringer, end__rounds=6, **armed, **mob))
    assert len(told(played, ev.Reloaded, "Ann")) == 10
    assert not told(played, ev.ChangedWeapon, "Ann")


def test_of_two_muskets_the_loaded_one_is_drawn_for_overwatch():
    steps = RED_FIRST, f"who: Ann, attack: Bob, {MISS}", "who: Ann, ready: club", "end: round"
    ann = "weapons: [musket, musket, club], orders: [overwatch]"
    played = play(*steps, Ann=ann, Bob="orders: [hold]", end="rounds: 2")
    assert played.all(ev.OverwatchSet, who="Ann")
    assert played.all(ev.Reloaded) == []
