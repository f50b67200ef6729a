"""People take the shot or the blow that is to be had, and do not undo what they have just done."""

from forced_dice import BLUE_FIRST, MISS, play
from orders.drill import deeds, stops
from orders.fights import fight, stories
from orders.yard import yard

from skirmish import events as ev

OPEN = "." * 24


def needs(attack):
    return attack.throw.needs - attack.throw.dm


def test_someone_who_stands_fast_puts_up_the_bayonet_and_loads_for_an_archer_out_of_its_reach():
    played = play(
        BLUE_FIRST,
        f"who: Bob, attack: Ann, {MISS}",
        "who: Bob, ready: bayonet",
        positions="east: [3, 0]",
        Ann="weapons: [bow], skills: {archery: -9}, orders: [attack]",
        Bob="weapons: [musket, bayonet], skills: {firearms: 1}, doctrine: stand fast",
        end="rounds: 3",
    )
    later = [each for each in deeds(played.events, "Bob") if each.round > 1][:3]
    assert [type(each) for each in later] == [ev.ChangedWeapon, ev.Reloaded, ev.Attacked]
    assert later[-1].weapon == "musket"


def test_an_assault_takes_a_step_for_a_better_shot_before_a_poor_one_at_an_enemy_close_by():
    ann = {"Ann__at": "C3", "Ann__doctrine": "assault", "Ann__skills": {"firearms": 0}}
    for story in stories(yard(OPEN, OPEN, "...|" + "." * 20, OPEN, OPEN, Bob__at="E3", **ann), 5):
        step, shot = deeds(story)[:2]
        assert isinstance(step, ev.Moved)
        assert (shot.round, needs(shot)) == (1, 10)


def test_those_in_ambush_with_one_action_fire_their_volley_before_moving_to_cover():
    ann = {"Ann__at": "B3:B4", "Ann__count": 2, "Ann__readiness": 1, "Ann__doctrine": "ambush"}
    for story in stories(yard(OPEN, "..|" + "." * 21, OPEN, OPEN, OPEN, Bob__at="M3", Bob__orders=["hold"], **ann), 5):
        assert all(isinstance(deeds(story, who)[0], ev.Attacked) for who in ("Ann 1", "Ann 2"))


def test_a_badly_hurt_enemy_who_is_striking_at_arms_length_is_attacked_before_a_far_one():
    played = play(
        BLUE_FIRST,
        f"who: Dee, attack: Ann, {MISS}",
        Ann="skills: {firearms: 1}, orders: [{attack: dangerous}]",
        Bob="skills: {firearms: -9}, orders: [attack]",
        Dee="at: west, readiness: 3, weapons: [sword], wounds: [torso, left leg], orders: [attack]",
        end="rounds: 1",
    )
    assert played.one(ev.Attacked, who="Ann").target == "Dee"


DUEL = """
map:
  positions: {road: [0, 0], wall: {at: [-10, 4], cover: 3}, field: [10, 0]}
sides:
  red: {members: {Ann: {at: road, readiness: 1, weapons: [revolver], skills: {firearms: 0}}}}
  blue: {members: {Bob: {at: field, readiness: 2, weapons: [pistol], skills: {firearms: 0}, orders: [hold]}}}
end: {rounds: 3}
"""


def test_nobody_steps_back_from_a_fair_shot_to_the_longest_of_shots_in_an_even_exchange():
    for story in stories(fight(DUEL), 5):
        assert not stops(story)
        assert needs(deeds(story, kind=ev.Attacked)[0]) == 10
