"""Nobody keeps up what is getting nowhere, or throws a sound position away."""

import pytest
from forced_dice import BLUE_FIRST, GRAZE, MISS, RED_FIRST, play
from orders.drill import deeds, stops
from orders.fights import fight, stories, told
from orders.yard import HARMLESS, yard

from skirmish import events as ev

RATTLE = "rattle: {attack: fire, harm: bullet, rating: 1, range: 100, automatic: true}"
RIDDLING = RED_FIRST, "who: Ann, hold: true", f"who: Bob, attack: Ann, {GRAZE}", f"who: Dee, attack: Ann, {GRAZE}"
RIDDLED = {"Ann": "readiness: 1, wounds: [head], doctrine: hold", "rules": "throws: {first_aid: 20}"}
SHOOTER = "orders: [{attack: dangerous}]"


def test_covering_fire_lifts_so_that_the_last_enemy_can_surrender():
    gunner = "weapons: [rattle], orders: [{suppress: west}]"
    played = play(*RIDDLING, weapons=RATTLE, Bob=SHOOTER, Dee=SHOOTER, Fay=gunner, end="rounds: 6", **RIDDLED)
    assert played.people["Ann"].presence == "surrendered"


def test_nobody_holds_fire_for_ever_for_an_enemy_whom_a_friend_keeps_pinned():
    gunner = "weapons: [rattle], skills: {firearms: -9}, orders: [attack]"
    played = play(*RIDDLING, weapons=RATTLE, Bob=SHOOTER, Dee=SHOOTER, Fay=gunner, end="rounds: 9", **RIDDLED)
    assert [shot for shot in played.all(ev.Attacked) if shot.round > 1 and shot.who != "Fay"]


def test_nor_for_one_who_goes_on_shooting_under_other_orders():
    ann = "wounds: [head], skills: {firearms: -9}, orders: [attack], doctrine: hold"
    played = play(*RIDDLING, Bob=SHOOTER, Dee=SHOOTER, end="rounds: 3", **RIDDLED | {"Ann": ann})
    assert played.all(ev.Attacked, who="Ann")
    assert {shot.round for shot in played.all(ev.Attacked) if shot.target == "Ann"} > {1}


def test_nor_for_one_who_never_has_an_action():
    parts = RIDDLED | {"Ann": "readiness: 0, wounds: [head], doctrine: hold"}
    played = play(BLUE_FIRST, *RIDDLING[2:], Bob=SHOOTER, Dee=SHOOTER, end="rounds: 2", **parts)
    assert 2 in {shot.round for shot in played.all(ev.Attacked)}


@pytest.mark.parametrize(("wounds", "presence"), [("[head, torso, left arm]", "surrendered"), ("[head]", "in action")])
def test_someone_with_four_wounds_gives_up_even_to_one_enemy(wounds, presence):
    ann = f"readiness: 2, wounds: {wounds}, doctrine: hold, skills: {{firearms: 9}}, weapons: [rattle]"
    parts = {"Ann": ann, "Bob": "readiness: 3, orders: [hold]"}
    played = play(BLUE_FIRST, RIDDLING[2], weapons=RATTLE, end="rounds: 1", rules="throws: {first_aid: 20}", **parts)
    assert played.people["Ann"].presence == presence


@pytest.mark.parametrize(("wounds", "presence"), [("[head, torso, left arm]", "surrendered"), ("[]", "in action")])
def test_the_riddled_give_up_together_if_none_of_their_side_is_any_better(wounds, presence):
    ann = "readiness: 3, wounds: [head, torso, left arm], doctrine: hold"
    parts = {"Ann": ann, "Cal": f"wounds: {wounds}, orders: [hold]", "blue": "orders: [hold]", "Dee": ""}
    assert play(RED_FIRST, end="rounds: 1", **parts).people["Ann"].presence == presence


@pytest.mark.parametrize(("wounds", "throws"), [([], True), (["head", "torso"], False)])
def test_no_grenade_goes_on_the_twice_wounded_who_could_as_well_be_shot(wounds, throws):
    pair = {"Bob__count": 2, "Bob__at": "J3:J4", "Bob__wounds": wounds, "Bob__orders": ["hold"]}
    ann = {"Ann__weapons": ["rifle", "grenade"], "Ann__skills": {"firearms": 1, "throwing": 2}}
    assert bool(told(stories(yard(end__rounds=1, **ann, **pair)), ev.Threw)) == throws


def test_someone_with_one_action_stops_to_bandage_after_four_blows_that_need_a_double_six():
    brawl = {"Ann__weapons": ["knife"], "Ann__readiness": 1, "Ann__wounds": ["torso"], "Bob__weapons": ["knife"]}
    armour = {"head": 3, "torso": 3, "limbs": 3}
    played = stories(yard(Bob__at="C3", Bob__armour=armour, end__rounds=5, **brawl))
    whole = {tuple(type(each) for each in deeds(story)) for story in played if story[-1].round == 5}
    assert whole == {(ev.Attacked,) * 4 + (ev.GaveFirstAid,)}


def test_a_swordsman_who_is_hurt_again_and_again_comes_after_a_fit_gunman():
    blue = {
        "Bob": {"at": "C3", "weapons": ["sword"], "wounds": ["torso", "head"], "orders": ["hold"]},
        "Dan": {"at": "K3", "weapons": ["rifle"], "orders": ["hold"]},
    }
    played = stories(yard(blue__members=blue, Ann__orders=[{"attack": "dangerous"}], end__rounds=1))
    assert {shot.target for shot in told(played, ev.Attacked, "Ann")} == {"Dan"}


@pytest.mark.parametrize(("shooters", "pulls_back"), [(("Bob",), False), (("Bob", "Dee"), True)])
def test_the_wounded_give_up_even_a_fair_shot_to_get_out_of_very_heavy_fire(shooters, pulls_back):
    corner = 'scale: 2, grid: "............\\n.###########\\n.###########"'
    sharp = {
        "Bob": "at: L1, skills: {firearms: 3}, orders: [hold]",
        "Dee": "at: K1, skills: {firearms: 3}, orders: [hold]",
    }
    steps = [f"who: {who}, attack: Ann, {MISS}" for who in shooters]
    ann = "at: B1, wounds: [torso], skills: {firearms: 2}, orders: [pull back]"
    played = play(BLUE_FIRST, *steps, Ann=ann, map=corner, end="rounds: 1", **sharp)
    assert bool(played.all(ev.Moved, who="Ann")) == pulls_back


def test_whoever_has_felled_the_one_in_a_doorway_does_not_step_in_among_the_rest():
    rows = ["#######", "#.....#", "#.....#", "###.###", "###.###", "###.###"]
    spears = {"weapons": ["spear"], "orders": ["overwatch"]}
    blue = {"V": {"at": "D3", "weapons": ["spear"], "orders": ["hold"]}, "W": {"at": "B2:E2", "count": 4, **spears}}
    friends = {"count": 2, "at": "D5:D6", "weapons": ["sword"]}
    ann = {"Ann__at": "D4", "Ann__readiness": 3, "Ann__weapons": ["sword"], "Ann__skills": {"melee": 6}}
    played = stories(yard(*rows, blue__members=blue, sides__red__members__Cy=friends, end__rounds=1, **ann), 40)
    felled = [story for story in played if told([story], ev.WentDown, "V")]
    assert felled
    assert not [stop for story in felled for stop in stops(story)]


def test_on_large_squares_too_nobody_walks_up_alone_to_four_blades():
    blades = {"Bob__count": 4, "Bob__at": "D2:E3", "Bob__weapons": ["axe"], "Bob__orders": ["overwatch"]}
    ann = {"Ann__at": "B3", "Ann__readiness": 1, "Ann__weapons": ["club"]}
    assert not told(stories(yard(map__scale=5, end__rounds=2, **blades, **ann)), ev.Moved, "Ann")


def test_an_archer_does_not_cross_in_front_of_five_blades_for_a_better_shot():
    rows = ["###..####"] * 2 + ["##....###"] + ["........."] * 4 + ["###..####"] * 4
    blades = {"Bob__count": 5, "Bob__at": "B4:C5", "Bob__weapons": ["axe"], "Bob__orders": ["hold"]}
    ann = {"Ann__at": "D2", "Ann__readiness": 3, "Ann__weapons": ["bow"], "Ann__skills": {"archery": 1}}
    assert not told(stories(yard(*rows, map__scale=1.5, end__rounds=3, **ann, **blades), 2), ev.Moved, "Ann")


def test_nobody_waits_in_the_open_a_few_steps_from_shelter():
    farm = fight(f"""
map:
  positions: {{barn: {{at: [0, 0], cover: 2}}, gate: [13, 0], wall: {{at: [30, 0], cover: 2}}, loft: [0, 30]}}
  paths: [[barn, gate], [gate, wall]]
  lines: [[gate, wall], [loft, wall]]
sides:
  red:
    members:
      Ann: {{at: barn, readiness: 2, weapons: [crossbow], skills: {{firearms: 1}}}}
      Cy: {{at: loft, weapons: [], orders: [hold]}}
  blue:
    skills: {HARMLESS}
    members: {{Bob: {{count: 2, at: wall, weapons: [musket], orders: [overwatch]}}}}
end: {{rounds: 3}}
""")
    assert not [stop for story in stories(farm) for stop in stops(story)[-1:] if stop == "barn to gate 1/3"]


def test_whoever_has_thrown_a_grenade_ahead_waits_for_it_and_does_not_run_back():
    field = fight(f"""
map:
  positions: {{rocks: {{at: [0, 0], cover: 2}}, bunker: {{at: [70, 0], cover: 3}}}}
sides:
  red: {{members: {{Ann: {{at: rocks, readiness: 2, weapons: [rifle, grenade]}}}}}}
  blue:
    skills: {HARMLESS}
    members: {{Bob: {{at: bunker, readiness: 1, weapons: [rifle], orders: [attack]}}}}
end: {{rounds: 20}}
""")
    played = stories(field)
    assert told(played, ev.Threw, "Ann")
    assert not [move for move in told(played, ev.Moved, "Ann") if move.toward.name == "rocks"]


def test_nobody_attacks_and_gives_up_in_one_turn():
    orders = "orders: [attack, {surrender: as needed}]"
    parts = {"Ann": f"readiness: 3, wounds: [head, torso, left arm], skills: {{firearms: 4}}, {orders}", "Dee": ""}
    played = play(RED_FIRST, f"who: Ann, attack: Bob, {MISS}", blue="orders: [hold]", end="rounds: 1", **parts)
    assert played.people["Ann"].presence == "in action"
