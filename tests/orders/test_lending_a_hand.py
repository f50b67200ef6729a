"""Nobody leaves a friend to go in alone, or sits out a fight that they could help in."""

from orders.drill import deeds, stops
from orders.fights import fight, stories, told

from skirmish import events as ev

HARMLESS = "{firearms: -9, melee: -9, brawling: -9, archery: -9}"
NO_AID = "rules: {throws: {first_aid: 14}}"


def reasons(played, who):
    return {deed.order.rpartition(", ")[2] for deed in told(played, ev.Action, who)}


BUNKER = f"""
map:
  positions: {{hedge: {{at: [0, 0], cover: 1}}, bunker: {{at: [45, 0], cover: 2}}}}
sides:
  red:
    at: hedge
    members:
      Ann: {{readiness: 2, weapons: [pistol], skills: {{firearms: 2}}}}
      Cy: {{count: 2, readiness: 2, weapons: [pistol], skills: {{firearms: 1}}}}
  blue:
    skills: {HARMLESS}
    members: {{Bob: {{at: bunker, count: 2, readiness: 2, weapons: [rifle], orders: [attack]}}}}
end: {{rounds: 24}}
"""


def test_mates_who_would_have_waited_go_in_with_one_who_goes():
    played = stories(fight(BUNKER))
    assert "going in with the others" in reasons(played, "Cy")
    for story in played:
        first = [moves[0].round for who in ("Ann", "Cy") if (moves := told([story], ev.Moved, who))]
        assert len(first) != 1
        assert max(first, default=0) - min(first, default=0) <= 1


CART = f"""
map:
  positions: {{meadow: [-4, 0], cart: {{at: [0, 0], cover: 1}}, rocks: {{at: [14, 0], cover: 2}}}}
  paths: [[meadow, cart]]
  lines: [[cart, rocks]]
sides:
  red:
    members:
      Ann: {{at: cart, count: 3, readiness: 2, weapons: [pistol], skills: {{firearms: 1}}, orders: [attack]}}
      Cy: {{at: cart, readiness: 2, weapons: [pistol]}}
  blue:
    skills: {HARMLESS}
    members: {{Bob: {{at: rocks, count: 9, readiness: 2, weapons: [revolver], orders: [attack]}}}}
end: {{rounds: 8}}
"""


def test_someone_who_can_only_help_to_pin_the_enemy_stays_with_their_friends():
    assert not told(stories(fight(CART)), ev.Moved, "Cy")


def test_and_comes_to_them_after_sitting_out_a_few_rounds():
    played = stories(fight(CART, Cy__at="meadow"))
    assert all(stops(story, "Cy") == ["cart"] for story in played)
    assert "to stand by the others" in reasons(played, "Cy")
    assert not told(stories(fight(CART + NO_AID, Cy__at="meadow", Cy__wounds=["torso"])), ev.Moved, "Cy")


ROAD = f"""
map:
  positions: {{rear: [-70, 0], front: [0, 0], far: [90, 0]}}
  paths: [[rear, front], [front, far]]
sides:
  red:
    weapons: [sword]
    members: {{Ann: {{at: front, orders: [attack]}}, Cy: {{at: rear, readiness: 2}}}}
  blue:
    skills: {HARMLESS}
    members: {{Bob: {{at: far, count: 5, readiness: 1, weapons: [sword], orders: [charge]}}}}
end: {{rounds: 3}}
"""


def test_nobody_waits_for_an_enemy_who_is_making_for_a_friend():
    assert all(stops(story, "Cy") for story in stories(fight(ROAD)))


PASSAGE = f"""
map:
  scale: 2
  grid: |
    ..........
    ####.#####
    ####.#####
    ####.#####
sides:
  red:
    skills: {HARMLESS}
    members:
      Ann: {{at: E2, weapons: [sword], orders: [attack]}}
      Cy: {{at: E1, readiness: 2, weapons: [sword, crossbow], skills: {{archery: 1, firearms: 1, melee: 1}}}}
  blue:
    skills: {HARMLESS}
    members: {{Bob: {{at: E3, weapons: [sword], orders: [attack]}}}}
end: {{rounds: 6}}
"""


def test_someone_who_is_shut_out_of_a_melee_goes_back_to_their_bow():
    for story in stories(fight(PASSAGE)):
        assert "crossbow" in [shot.weapon for shot in deeds(story, "Cy", ev.Attacked)]


def test_a_leader_who_is_shut_out_of_it_gives_orders():
    leader = {"Cy__weapons": ["sword"], "Cy__skills": {"leadership": 1}, "Ann__readiness": 1}
    for story in stories(fight(PASSAGE, Bob__readiness=1, **leader)):
        assert len(deeds(story, "Cy", ev.GaveOrders)) >= 4


YARD = f"""
map:
  scale: 2
  grid: |
    ............
    ....#.......
    ....#.......
    ............
sides:
  red:
    members:
      Ann: {{at: D3, readiness: 2, weapons: [rifle], skills: {{firearms: 1}}}}
      Cy: {{at: L4, orders: [hold], armour: [plate carrier]}}
  blue:
    skills: {HARMLESS}
    members:
      Bob: {{at: A1, wounds: [torso], weapons: [rifle], orders: [hold]}}
      Di: {{at: H2, readiness: 3, weapons: [rifle], skills: {{firearms: -2}}, orders: [{{attack: Cy}}]}}
end: {{rounds: 1}}
"""


def test_a_step_is_taken_to_shoot_at_the_enemy_who_is_firing_and_not_at_the_wounded():
    assert {shot.target for shot in told(stories(fight(YARD)), ev.Attacked, "Ann")} == {"Di"}


def test_whoever_has_scored_hits_is_shot_at_first():
    text = """
weapons: {darts: {attack: fire, harm: blunt, rating: 1, range: 50}}
map: {positions: {west: [0, 0], east: [30, 0]}}
sides:
  red:
    members:
      Ann: {at: west, weapons: [rifle], readiness: 1, orders: [{attack: dangerous}], arrives: 2}
      Cy: {at: west, count: 6, orders: [hold]}
  blue:
    weapons: [darts]
    readiness: 3
    orders: [{attack: Cy}]
    members: {Bob: {at: east, skills: {firearms: 9}}, Di: {at: east, skills: {firearms: -9}}}
end: {rounds: 2}
"""
    assert {shot.target for shot in told(stories(fight(text)), ev.Attacked, "Ann")} == {"Bob"}


def test_the_idle_fetch_a_gun_from_a_few_moves_away():
    text = f"""
map:
  positions:
    store: {{at: [-25, 0], items: {{rifle: {{}}}}}}
    wall: {{at: [0, 0], cover: 2}}
    ridge: {{at: [80, 0], cover: 2}}
  paths: [[store, wall]]
  lines: [[wall, ridge]]
sides:
  red:
    at: wall
    readiness: 2
    members:
      Ann: {{count: 2, weapons: [rifle], skills: {{firearms: 1}}, orders: [attack]}}
      Cy: {{weapons: [sword]}}
  blue:
    skills: {HARMLESS}
    members: {{Bob: {{at: ridge, count: 6, weapons: [rifle], orders: [attack]}}}}
end: {{rounds: 14}}
"""
    assert all(deeds(story, "Cy", ev.PickedUp) for story in stories(fight(text)))
