"""The ready-made doctrines do what they are for, with ordinary good sense."""

import pytest
from forced_dice import BLUE_FIRST, MISS, play, refusal
from orders.drill import deeds, stops
from orders.fights import fight, shares, stories, told
from orders.yard import yard

from skirmish import events as ev

OPEN = "." * 24


def corner(**changes):
    """Ann is behind a wall, 6 m from the nearest square with a shot at Bob. Cal is out in Bob's view."""
    cal = {"sides__red__members__Cal": {"at": "F1", "orders": ["hold"]}}
    return yard(OPEN, OPEN, *["..##" + "." * 20] * 3, **{"Ann__at": "B5", "Bob__at": "W1", **cal, **changes})


def keeping_within(metres):
    return [{"advance": None, "within": metres}, "attack"]


@pytest.mark.parametrize(("metres", "steps"), [(5, []), (7, ["B2"])])
def test_an_advance_within_so_many_metres_goes_for_a_shot_only_if_it_is_that_near(metres, steps):
    for story in stories(corner(Ann__orders=keeping_within(metres)), 5):
        assert stops(story) == steps
        assert bool(deeds(story, kind=ev.Attacked)) == bool(steps)


@pytest.mark.parametrize(("metres", "gets_there"), [(10, False), (12, True)])
def test_the_distance_is_from_the_post_and_not_from_each_stop(metres, gets_there):
    # The shot that she wants is from H3, 12 m on.
    pistol = {"Ann__weapons": ["pistol"], "Ann__skills": {"firearms": -1}, "Bob__at": "M3", "end__rounds": 8}
    orders = [{"advance": None, "within": metres, "needs": 8}, "attack"]
    for story in stories(yard(Ann__orders=orders, **pistol), 5):
        moves = deeds(story, kind=ev.Moved)
        assert max(move.through[-1].x for move in moves) - moves[0].through[0].x <= metres
        assert ("H3" in stops(story)) == gets_there


@pytest.mark.parametrize(("orders", "searches"), [(keeping_within(30), False), (["advance"], True)], ids=str)
def test_those_who_keep_to_a_post_do_not_search_for_the_enemy(orders, searches):
    rows = [OPEN, *["......#" + "." * 17] * 4]
    played = stories(yard(*rows, Ann__at="B5", Ann__orders=orders, Bob__at="K5", Bob__orders=["hold"]), 3)
    assert bool(told(played, ev.Moved, "Ann")) == searches


def test_the_log_gives_the_distance_with_the_order():
    moves = told(stories(corner(Ann__orders=keeping_within(7.5)), 3), ev.Moved, "Ann")
    assert {move.order for move in moves} == {"advance (within 7.5 m), to get a shot"}


def test_within_on_another_verb_is_refused_with_a_remedy():
    message = refusal(Ann="orders: [{attack: nearest, within: 10}]")
    assert "`within` goes with `advance`, and not with `attack`." in message
    assert "if: {enemy within: 10}" in message


@pytest.mark.parametrize(("metres", "answers"), [(3, False), (4, True)])
def test_a_shot_at_a_friend_is_answered_from_a_square_at_the_very_limit(metres, answers):
    played = play(
        BLUE_FIRST,
        f"who: Bob, attack: Cal, {MISS}",
        map=r'scale: 2, grid: "............\n.###########\n.###########"',
        Ann=f"at: A3, orders: [{{advance: as needed, within: {metres}}}, attack]",
        Cal="at: C1, orders: [hold]",
        Bob="at: L1, orders: [hold]",
        end="rounds: 1",
    )
    assert [shot.at.name for shot in played.all(ev.Attacked, who="Ann")] == (["A1"] if answers else [])


def test_a_batch_keeps_to_the_distance_too():
    near, far = (corner(Ann__orders=keeping_within(metres), Ann__skills={"firearms": 6}) for metres in (5, 7))
    assert shares(near, 40) == [0, 0, 1]
    assert shares(far, 40)[0] > 0.5


@pytest.mark.parametrize(("enemy", "steps"), [("attack", ["B2"]), ("hold", [])])
def test_a_holder_with_no_shot_steps_out_only_to_help_a_friend_under_fire(enemy, steps):
    for story in stories(corner(Ann__doctrine="hold", Bob__orders=[enemy]), 5):
        assert stops(story) == steps
        assert bool(deeds(story, kind=ev.Attacked)) == bool(steps)


@pytest.mark.parametrize(("enemy", "goes_in"), [("attack", True), ("hold", False)])
def test_a_holder_with_no_gun_and_nowhere_to_hide_goes_in_when_fired_on(enemy, goes_in):
    for story in stories(yard(Ann__doctrine="hold", Ann__weapons=["axe"], Bob__at="L3", Bob__orders=[enemy]), 5):
        assert bool(deeds(story, kind=ev.Attacked)) == goes_in


def test_a_holder_goes_back_to_the_post_once_the_grenade_has_gone_off():
    rows = ["....#......."] * 2 + ["." * 12] + ["....#......."] * 2
    ann = {"Ann__at": "D3", "Ann__doctrine": "hold", "Ann__skills": {"firearms": -1}}
    bob = {"Bob__at": "L3", "Bob__weapons": ["dud"], "Bob__skills": {"throwing": 29}, "Bob__orders": ["throw"]}
    for story in stories(yard(*rows, weapons__dud__blast=5, weapons__dud__fuse=2, **ann, **bob), 5):
        away, back = deeds(story, kind=ev.Moved)
        assert away.order == "hold: evade"
        assert back.through[-1].name == "D3"
        assert back.order.endswith("back to their post")


@pytest.mark.parametrize(("skill", "first"), [(1, ev.GaveFirstAid), (4, ev.Attacked)])
def test_an_assault_stops_to_bandage_only_a_wound_that_leaves_no_fair_shot(skill, first):
    ann = {"Ann__readiness": 1, "Ann__wounds": ["torso"], "Ann__skills": {"firearms": skill}}
    assert {type(deeds(story)[0]) for story in stories(yard(Ann__doctrine="assault", **ann), 5)} == {first}


@pytest.mark.parametrize("weapon", ["musket", "crossbow"])
def test_reloading_after_every_shot_does_not_keep_an_assault_from_closing(weapon):
    ann = {"Ann__doctrine": "assault", "Ann__weapons": [weapon], "Ann__skills": {"firearms": 0}}
    for story in stories(yard(**ann), 5):
        first, *_, last = deeds(story, kind=ev.Attacked)
        assert last.at.x >= first.at.x + 10


def test_an_assault_does_not_back_away_to_a_safer_place():
    rows = [OPEN, OPEN, "....#" + "." * 19, OPEN, OPEN]
    played = stories(yard(*rows, Ann__at="H3", Ann__readiness=3, Ann__doctrine="assault", Bob__at="S2"), 5)
    assert told(played, ev.Attacked, "Ann")
    assert not [move for move in told(played, ev.Moved, "Ann") if move.through[-1].x < move.through[0].x]


def test_an_assault_with_a_route_does_not_go_to_and_fro():
    rows = ["....|" + "." * 19] * 2 + [OPEN] * 3
    ann = {"Ann__at": "B2", "Ann__doctrine": "assault", "Ann__route": ["L1"], "Ann__skills": {"firearms": -1}}
    for story in stories(yard(*rows, Bob__at="S5", end__rounds=6, **ann), 5):
        columns = [stop[0] for stop in stops(story)]
        assert columns
        assert columns == sorted(columns)


def test_those_with_no_gun_have_no_fire_to_give_and_fight_as_by_default():
    def moves(doctrine):
        axes = {"Ann__count": 2, "Ann__at": "B2:B3", "Ann__weapons": ["axe"], "Ann__doctrine": doctrine}
        played = stories(yard(Bob__at="L3", **axes), 5)
        return [(move.round, move.who, move.through[-1].name) for move in told(played, ev.Moved, "Ann")]

    assert moves("fire and movement") == moves("default") != []


def test_the_wounded_who_stand_fast_and_cannot_hit_bandage_themselves_with_the_enemy_close_by():
    ann = {"Ann__doctrine": "stand fast", "Ann__wounds": ["torso", "head"], "Ann__skills": {"firearms": -3}}
    for story in stories(yard(Bob__at="E3", end__rounds=1, **ann), 5):
        assert {type(each) for each in deeds(story)} == {ev.GaveFirstAid}


FARM = """
map:
  scale: 3
  legend: {H: house}
  grid: |
    ..............................
    ......................###=###.
    ......................#HHHHH#.
    ......................=HHHHH+.
    ......................#HHHHH#.
    ......................=HHHHH=.
    ......................###+###.
    ..............................
sides:
  red: {members: {Ann: {count: 6, at: "A2:A7", readiness: 2, weapons: [rifle], skills: {firearms: 1}}}}
  blue: {members: {Bob: {count: 4, at: house, readiness: 2, weapons: [rifle], doctrine: hold}}}
end: {rounds: 4}
"""


def test_those_who_hold_a_house_do_not_climb_out_of_it():
    played = stories(fight(FARM, Ann__orders=["attack"]))
    squares = {move.through[-1].name for move in told(played, ev.Moved, "Bob")}
    assert squares
    assert squares <= {f"{column}{row}" for column in ("W", "X", "Y", "Z", "AA", "AB", "AC") for row in range(2, 8)}


def test_fire_on_a_house_is_laid_on_whoever_is_at_its_window():
    gunner = {"Ann__count": 1, "Ann__at": "A4", "Ann__weapons": ["machine gun"], "Ann__orders": [{"suppress": "house"}]}
    played = stories(fight(FARM, **gunner, Bob__count=1, Bob__at="W4", Bob__orders=["hold"]), 3)
    assert {burst.target_at.name for burst in told(played, ev.FiredOn, "Ann")} == {"W4"}


def test_an_assault_closes_in_though_a_rifle_would_do_as_well_from_afar():
    afar = yard("." * 30, Ann__at="A1", Bob__at="AD1", Ann__doctrine="assault")
    for story in stories(afar, 3):
        assert deeds(story, kind=ev.Moved)


def test_the_extras_of_an_order_may_be_written_under_its_verb():
    nested, plain = corner(Ann__orders=[{"advance": {"within": 7}}, "attack"]), corner(Ann__orders=keeping_within(7))
    assert (
        [stops(story) for story in stories(nested, 3)] == [stops(story) for story in stories(plain, 3)] == [["B2"]] * 3
    )


def test_an_assault_with_guns_does_not_run_on_to_arms_length_of_a_club():
    runner = {"Ann__at": "A1", "Ann__doctrine": "assault", "Ann__readiness": 3, "Ann__weapons": ["pistol"]}
    runner["Ann__skills"] = {"firearms": -1}
    clubman = {"Bob__at": "Q1", "Bob__weapons": ["club"]}
    for story in stories(yard("." * 22, **runner, **clubman, end__rounds=1), 3):
        assert stops(story)
        assert "P1" not in stops(story)


@pytest.mark.parametrize(("lost", "goes"), [(1, True), (0, False)])
def test_holders_go_farther_to_help_once_a_third_of_their_side_is_lost(lost, goes):
    rows = [OPEN, *["." + "#" * 23] * 11]
    friends = {"sides__red__members__Cal": {"at": "F1", "orders": ["hold"]}}
    friends["sides__red__members__Dan"] = {"at": "G1", "readiness": 2, "orders": ["surrender" if lost else "hold"]}
    for story in stories(yard(*rows, Ann__at="A11", Ann__doctrine="hold", Bob__at="W1", **friends, end__rounds=6), 3):
        assert bool(deeds(story, kind=ev.Attacked)) == goes
