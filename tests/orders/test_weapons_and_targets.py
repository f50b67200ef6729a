"""What people with no orders fight with, and whom they fight."""

from orders.fights import fight, shares, stories, told

from skirmish import events as ev


def test_people_with_loaded_revolvers_shoot_in_the_dark():
    car_park = fight("""
darkness: true
map: {positions: {van: {at: [0, 0], cover: 2}, car: {at: [0, 6], cover: 2}}}
sides:
  robbers: {members: {robber: {count: 2, at: van, readiness: 2, weapons: [revolver], skills: {firearms: 1}}}}
  police: {members: {officer: {count: 3, at: car, readiness: 2, weapons: [revolver], skills: {firearms: 1}}}}
""")
    assert {attack.weapon for attack in told(stories(car_park), ev.Attacked)} == {"revolver"}


def test_crossbowmen_in_a_melee_draw_their_swords_and_do_not_reload():
    square = stories(
        fight("""
map: {positions: {square: [0, 0]}}
sides:
  watch: {members: {bowman: {count: 3, at: square, readiness: 2, weapons: [crossbow, sword], skills: {firearms: 1}}}}
  raiders: {members: {spearman: {count: 3, at: square, readiness: 2, weapons: [spear]}}}
""")
    )
    assert "sword" in {attack.weapon for attack in told(square, ev.Attacked, "bowman")}
    assert not told(square, ev.Reloaded)


BOW_ON_THE_GROUND = """
map: {positions: {camp: {at: [0, 0], items: {bow: {}}}, wood: [60, 0]}}
sides:
  red: {members: {Ann: {at: camp, weapons: [sword], orders: [pick up]}}}
  blue: {members: {Bob: {at: wood, weapons: [axe], orders: [hold]}}}
end: {rounds: 2}
"""


def test_a_sword_is_not_given_up_for_a_bow_with_the_enemy_near():
    assert told(stories(fight(BOW_ON_THE_GROUND), 1), ev.PickedUp)
    assert not told(stories(fight(BOW_ON_THE_GROUND, Bob__at="camp")), ev.PickedUp)


def test_a_shot_that_cannot_hit_is_fired_only_with_enough_guns_to_suppress():
    text = """
map: {positions: {road: [0, 0], wall: {at: [30, 0], cover: 3}}}
sides:
  red:
    at: road
    orders: [{attack: dangerous}]
    members: {Ann: {weapons: [rifle]}, guard: {count: 2, weapons: [sword]}}
  blue: {members: {Bob: {at: wall, weapons: [rifle], orders: [hold]}}}
end: {rounds: 1}
"""
    assert not told(stories(fight(text), 1), ev.Attacked)
    assert len(told(stories(fight(text, guard__weapons=["rifle"]), 1), ev.Attacked)) == 3


def test_fire_shifts_from_those_who_are_pinned_to_the_one_who_is_shooting():
    church = fight("""
weapons: {rattle: {attack: fire, harm: bullet, rating: 1, range: 200, automatic: true, dm: -20}}
map: {positions: {ditch: [0, 0], wall: {at: [40, 0], cover: 1}, church: {at: [60, 20], cover: 3}}}
sides:
  patrol:
    members: {gunner: {count: 2, at: ditch, readiness: 3, weapons: [rattle], orders: [{attack: dangerous}]}}
  partisans:
    orders: [hold]
    members: {sniper: {at: church, readiness: 2, weapons: [rifle]}, partisan: {at: wall, weapons: [rifle]}}
end: {rounds: 1}
""")
    assert [attack.target for attack in told(stories(church, 1), ev.Attacked)] == ["partisan", "sniper"]


def test_a_gunman_is_shot_before_an_easier_target_with_a_knife_who_is_still_far_off():
    text = """
map: {positions: {door: [0, 0], crates: {at: [9, 0], cover: 1}, kitchen: [0, 16]}}
sides:
  police: {members: {Ann: {at: door, weapons: [rifle], skills: {firearms: 2}, orders: [{attack: dangerous}]}}}
  gang: {orders: [hold], members: {thug: {at: crates, weapons: [pistol]}, cook: {at: kitchen, weapons: [knife]}}}
end: {rounds: 1}
"""
    assert told(stories(fight(text), 1), ev.Attacked)[0].target == "thug"
    assert told(stories(fight(text, cook__weapons=["pistol"]), 1), ev.Attacked)[0].target == "cook"


def test_nobody_bandages_a_friend_at_swords_point():
    text = """
map: {positions: {bridge: [0, 0], bank: [30, 0]}}
sides:
  red: {at: bridge, members: {Ann: {orders: [treat]}, Cal: {wounds: [torso], orders: [hold]}}}
  blue: {members: {Bob: {at: bank, weapons: [axe], orders: [hold]}}}
end: {rounds: 1}
"""
    assert told(stories(fight(text), 1), ev.GaveFirstAid)
    assert not told(stories(fight(text, Bob__at="bridge"), 1), ev.GaveFirstAid)


def test_ambushers_with_no_gun_rush_out_once_the_ambush_is_sprung():
    road = fight("""
map: {positions: {trees: {at: [0, 15], cover: 1, concealment: 3}, bend: [0, 0], east: [30, 0]}}
sides:
  bandits: {members: {cutthroat: {count: 2, at: trees, readiness: 2, weapons: [axe], doctrine: ambush}}}
  escort: {members: {guard: {at: east, weapons: [sword], alertness: relaxed, orders: [{move: bend}]}}}
surprise: {by: bandits, when: {at: {who: escort, place: bend}}}
""")
    assert all(told([story], ev.Attacked, "cutthroat") for story in stories(road))


def most_tries_at_first_aid(ground, readiness, rounds):
    lane = fight(f"""
map: {ground}
sides:
  red:
    members:
      Ann: {{at: gate, readiness: {readiness}, wounds: [torso], weapons: [pistol], skills: {{firearms: 1}}}}
  blue: {{members: {{Bob: {{at: wall, orders: [hold]}}}}}}
rules: {{throws: {{first_aid: 10}}}}
end: {{rounds: {rounds}}}
""")
    return max(len(told([story], ev.GaveFirstAid)) for story in stories(lane, 20))


def test_an_attacker_does_not_try_first_aid_for_ever():
    ground = "{positions: {gate: [0, 0], wall: {at: [40, 0], cover: 2}}, lines: []}"
    assert most_tries_at_first_aid(ground, readiness=2, rounds=10) in (4, 5)


def test_first_aid_goes_on_when_there_is_nothing_better_to_do():
    ground = "{positions: {gate: [0, 0], wall: {at: [400, 0], cover: 2}}, paths: []}"
    assert most_tries_at_first_aid(ground, readiness=1, rounds=8) == 8


def test_explain_says_why_someone_with_a_gun_backs_away_from_a_knife():
    yard = fight("""
map: {positions: {well: [0, 0], gate: [6, 0]}}
rules: {movement: {breaking_away: false}}
sides:
  red: {members: {Ann: {at: well, readiness: 3, weapons: [rifle], skills: {firearms: 1}}}}
  blue: {members: {Bob: {at: well, weapons: [knife], orders: [hold]}}}
end: {rounds: 1}
""")
    assert {move.order.split(", ")[-1] for move in told(stories(yard), ev.Moved)} == {"to keep their distance"}


def test_someone_with_a_knife_follows_their_grenade_in_once_it_has_gone_off():
    yard = fight("""
weapons: {squib: {attack: fire, harm: blunt, rating: 1, range: 15, skill: throwing, blast: 3, fuse: 1}}
map: {positions: {gate: [0, 0], yard: [9, 0]}}
sides:
  red: {members: {Ann: {at: gate, readiness: 2, weapons: [knife, squib], skills: {melee: 2, throwing: 5}}}}
  blue: {members: {Bob: {at: yard, readiness: 1, weapons: [musket], orders: [hold]}}}
end: {rounds: 3}
""")
    for story in stories(yard):
        assert told([story], ev.Threw)[0].round == 1
        assert told([story], ev.WentDown) or told([story], ev.Moved, "Ann")


CORNERED = """
map: {positions: {hall: [0, 0]}}
sides:
  red: {members: {Ann: {at: hall, weapons: [pistol], skills: {firearms: -1}, wounds: [torso]}}}
  blue: {members: {Bob: {at: hall, weapons: [club], orders: [hold]}}}
end: {rounds: 1}
"""


def test_someone_too_hurt_to_shoot_hits_out_at_an_enemy_who_is_upon_them_before_seeing_to_the_wound():
    assert [attack.weapon for attack in told(stories(fight(CORNERED), 1), ev.Attacked)] == ["unarmed"]


def test_someone_who_picks_up_a_gun_on_the_way_to_a_melee_stops_to_use_it():
    played = stories(
        fight("""
map:
  positions: {camp: [0, 0], cart: {at: [25, 0], items: {rifle: {}}}, wood: [60, 0]}
  paths: [[camp, cart], [cart, wood]]
  lines: [[camp, wood], [cart, wood]]
sides:
  red: {members: {Ann: {at: camp, readiness: 2, weapons: [knife]}}}
  blue: {members: {Bob: {at: wood, weapons: [club], orders: [hold]}}}
end: {rounds: 5}
""")
    )
    assert {attack.weapon for attack in told(played, ev.Attacked)} == {"rifle"}
    assert max(move.through[-1].x for move in told(played, ev.Moved)) == 25


ROUT = """
rules: {morale: true}
map:
  positions: {yard: [0, 0], lane: [20, 0], hill: [90, 0], gate: [0, 30], barn: [5, 60]}
  paths: [[yard, lane], [lane, hill], [yard, gate], [gate, barn]]
  lines: [[yard, lane], [gate, barn]]
sides:
  red:
    weapons: [rifle]
    members:
      Ann: {at: yard, readiness: 2, skills: {firearms: 4}, orders: [{attack: dangerous, needs: 12}]}
      Cy: {count: 9, at: gate, orders: [hold]}
  blue:
    members:
      Bob: {count: 4, at: lane, exit: hill, weapons: [club], orders: [hold]}
      Di: {at: barn, readiness: 3, weapons: [rifle], skills: {firearms: -2}, orders: [attack]}
end: {rounds: 20}
"""


def test_a_fair_shot_is_not_spent_on_the_broken_while_their_friends_are_still_shooting():
    def shots_at_the_broken(story):
        broken, last_shot_in = set(), -2
        for event in story:
            if isinstance(event, ev.MoraleTested) and not event.held:
                broken.add(event.who)
            elif isinstance(event, ev.Attacked) and event.who == "Di":
                last_shot_in = event.round
            elif isinstance(event, ev.Attacked) and event.target in broken:
                yield "under fire" if event.round <= last_shot_in + 1 else "in peace"

    assert {each for story in stories(fight(ROUT), 40) for each in shots_at_the_broken(story)} == {"in peace"}


def test_those_who_must_reload_after_every_shot_close_the_range_first():
    moor = fight("""
map: {positions: {shed: [0, 0], copse: {at: [150, 0], cover: 1}}}
sides:
  watch: {members: {bowman: {count: 4, at: shed, readiness: 2, weapons: [crossbow], skills: {firearms: 1}}}}
  outlaws: {members: {Cy: {at: copse, weapons: [musket], skills: {firearms: 2}, doctrine: stand fast}}}
""")
    assert shares(moor, 400)[2] < 0.01


YARD = """
map: {positions: {gate: [0, 0], shed: [14, 0]}}
sides:
  red: {members: {Ann: {at: gate, readiness: 2, weapons: [rifle, grenade], skills: {firearms: 1}}}}
  blue: {members: {Bob: {at: shed, weapons: [rifle], orders: [hold]}}}
end: {rounds: 1}
"""


def test_a_grenade_is_not_spent_on_one_enemy_who_could_be_shot():
    assert not told(stories(fight(YARD)), ev.Threw)
    assert told(stories(fight(YARD, Bob__count=2)), ev.Threw)


def test_a_leader_keeps_the_actions_that_it_takes_to_load_and_fire():
    members = {"Ann": {"leader": True, "skills": {"leadership": 1}}, "Cy": {"weapons": ["rifle"], "readiness": 2}}
    kit = {"at": "gate", "readiness": 2, "weapons": ["musket"]}
    harmless = {
        "Bob__orders": ["attack"],
        "Bob__skills": {"firearms": -2},
        "Bob__at": "far",
        "map__positions__far": [30, 0],
    }
    volleys = fight(YARD, sides__red=kit | {"members": members}, Bob__count=2, **harmless, end__rounds=4)
    played = stories(volleys)
    assert told(played, ev.Attacked, "Ann")
    assert not told(played, ev.GaveOrders, "Ann")


def test_on_big_squares_nobody_bandages_themselves_at_arms_length_from_an_enemy():
    melee = fight("""
map: {scale: 5, grid: "...\\n...\\n..."}
sides:
  red: {members: {Ann: {at: A1, readiness: 3, wounds: [torso], weapons: [sword]}}}
  blue: {members: {Bob: {at: B2, weapons: [sword], orders: [hold]}}}
end: {rounds: 1}
""")
    played = stories(melee)
    assert told(played, ev.Attacked, "Ann")
    assert not told(played, ev.GaveFirstAid)


def test_a_gun_that_would_reach_the_enemy_is_fetched_only_in_their_sight_and_in_one_turn():
    cellar = """
map:
  positions: {gate: [0, 0], cellar: [-5, 0], hill: [200, 0]}
  paths: [[gate, cellar], [gate, hill]]
  lines: [[gate, hill]]
  items: {cellar: [rifle]}
sides:
  red: {members: {Ann: {at: gate, readiness: 2, weapons: [pistol], orders: [pick up]}}}
  blue: {members: {Bob: {at: hill, orders: [hold]}}}
end: {rounds: 1}
"""
    in_sight = {"map__lines": [["gate", "hill"], ["cellar", "hill"]]}
    assert len(told(stories(fight(cellar, **in_sight)), ev.PickedUp)) == 10
    assert not told(stories(fight(cellar)), ev.Moved)
    assert not told(stories(fight(cellar, **in_sight, rules__readiness__calm=1, Ann__readiness=1)), ev.Moved)


def test_archers_at_arms_length_take_to_their_axes():
    kit = {"at": "gate", "readiness": 2, "weapons": ["bow", "axe"], "skills": {"archery": 1, "melee": 1}}
    played = stories(fight(YARD, red__members__Ann=kit, Bob__at="gate", Bob__weapons=["bow"]))
    assert {blow.weapon for blow in told(played, ev.Attacked, "Ann")} == {"axe"}


def test_a_good_shot_with_an_action_to_spare_reloads_in_a_melee_rather_than_draw_a_knife():
    kit = {"at": "gate", "readiness": 2, "weapons": ["pistol", "knife"], "skills": {"firearms": 2, "melee": -1}}
    tough = {"Bob__at": "gate", "Bob__weapons": ["club"], "Bob__count": 30, "end__rounds": 20}
    played = stories(fight(YARD, red__members__Ann=kit, **tough), 3)
    assert told(played, ev.Reloaded, "Ann")
    assert not told(played, ev.ChangedWeapon, "Ann")
