import pytest
from forced_dice import MISS, objection, play, replay

from skirmish import events as ev

GRADED = {"rules": "surprise: {system: graded}"}
AMBUSH = {**GRADED, "surprise": "by: red"}
WALL = "east: {at: [20, 0], cover: 2}"
ROUND_1 = "round: 1, initiative: {Ann: 10, Bob: 9}"
SURPRISED, SLOWED, READY = (f"surprise: {{Ann: 10, Bob: {die}}}" for die in (9, 10, 20))
CAUTIOUS = "alertness: cautious"


def check(ann="", bob="", dice=(10, 10), **parts):
    """The ambush's difficulty, and Bob's total and result."""
    fight = replay(f"surprise: {{red: {dice[0]}, Bob: {dice[1]}}}", Ann=ann, Bob=bob, **AMBUSH | parts)
    checked = fight.one(ev.AmbushChecked)
    return fight.one(ev.AmbushLaid).difficulty, checked.throw.total, checked.result


def test_a_check_is_attribute_times_skill_plus_a_d20_and_the_usual_scores_are_3_and_2():
    assert check()[:2] == (16, 16)
    assert check("graded: {agility: 4, stealth: 5}", "graded: {perception: 2, awareness: 7}")[:2] == (30, 24)


def test_with_no_skill_a_check_is_half_the_die_rounded_down():
    assert check("graded: {stealth: 0}", "graded: {awareness: 0}", (11, 19))[:2] == (5, 9)


def test_each_point_of_conditions_or_of_the_scenarios_dms_is_worth_3():
    assert check("conditions: {drunk: -3}", "conditions: {keen: 1}", surprise="by: red, dm: {red: 2, blue: -2}")[
        :2
    ] == (13, 13)


@pytest.mark.parametrize(("level", "skill"), [("familiarity", 4), ("expertise", 7), (2, 5), (5, 10)])
def test_a_conflict_skill_stands_for_a_graded_one(level, skill):
    assert check(f"skills: {{stealth: {level}}}", f"skills: {{observation: {level}}}")[:2] == (10 + 3 * skill,) * 2


def test_a_sneak_is_as_good_as_its_clumsiest():
    assert check("graded: {stealth: 9}", Cal="graded: {agility: 1}")[0] == 12


def test_by_tactics_the_leader_checks_intelligence_times_tactics():
    leader = "leader: true, graded: {intelligence: 4}, skills: {tactics: familiarity}"
    assert check(Cal=leader, surprise="by: red, method: tactics")[0] == 26
    assert check(surprise="by: red, method: tactics")[0] == 5


def test_a_natural_1_makes_the_difficulty_0():
    assert check("graded: {stealth: 9}", dice=(1, 4)) == (0, 10, "ready")


def test_a_target_uses_the_better_of_awareness_and_tactics():
    assert check(bob="graded: {tactics: 5}")[1] == 25


@pytest.mark.parametrize(("alertness", "total"), [("alert", 19), ("unready", 9), ("relaxed", 3)])
def test_an_unready_targets_total_is_halved_and_a_relaxed_ones_divided_by_five(alertness, total):
    assert check(bob=f"alertness: {alertness}", dice=(10, 13))[1] == total


@pytest.mark.parametrize(("die", "result"), [(9, "surprised"), (10, "slowed"), (19, "slowed"), (20, "ready")])
def test_the_margin_gives_one_of_three_results(die, result):
    assert check(dice=(10, die))[2] == result


def test_a_target_who_throws_a_natural_1_is_surprised():
    assert check(bob="graded: {awareness: 20}", dice=(2, 1))[2] == "surprised"


def test_initiative_is_agility_times_4_and_a_d20_thrown_once_with_readiness_and_leadership():
    parts = {"Ann": "graded: {agility: 5}, skills: {leadership: 1}, conditions: {drunk: -3}", "Dee": "arrives: 2"}
    fight = replay(ROUND_1, "round: 2, initiative: {Dee: 20}", **parts, **GRADED)
    assert [fight.initiative(who) for who in ("Ann", "Bob", "Dee")] == [[33, 33], [23, 23], [34]]


def test_the_surprised_have_no_action_and_no_cover_in_round_1_and_then_halved_initiative():
    shot = f"who: Ann, attack: Bob, {MISS}"
    fight = replay(SURPRISED, ROUND_1, shot, "round: 2", shot, "who: Bob, attack: Ann", positions=WALL, **AMBUSH)
    assert [each.throw.dm for each in fight.all(ev.Attacked, who="Ann")] == [0, -2]
    assert fight.initiative("Bob")[1] == (12 + 9) // 2 + 2
    assert "no actions in this round (surprised)" in objection(SURPRISED, ROUND_1, "who: Bob, attack: Ann", **AMBUSH)


def test_the_slowed_act_and_keep_their_cover_at_halved_initiative():
    steps = SLOWED, ROUND_1, f"who: Ann, attack: Bob, {MISS}", "who: Bob, attack: Ann"
    fight = replay(*steps, positions=WALL, **AMBUSH)
    assert (fight.initiative("Bob"), fight.dms(who="Ann")) == ([12], {"cover": -2})


def test_the_ready_are_not_slowed():
    assert replay(READY, ROUND_1, **AMBUSH).initiative("Bob") == [23]


def test_the_slowed_may_spend_a_whole_round_to_throw_initiative_again():
    steps = SLOWED, ROUND_1, "who: Bob, do: recover, dice: 17"
    fight = replay(*steps, "round: 2", **AMBUSH)
    assert (fight.one(ev.Recovered).die, fight.initiative("Bob")) == (17, [12, 31])
    assert "none is left" in objection(*steps, "who: Bob, attack: Ann", **AMBUSH)
    assert "whole round" in objection(SLOWED, ROUND_1, "who: Bob, watch: enemy", "who: Bob, do: recover", **AMBUSH)
    assert "only when slowed" in objection(READY, ROUND_1, "who: Bob, do: recover", **AMBUSH)


def test_if_anyone_is_surprised_every_ambusher_has_an_action_in_round_1():
    shot, parts = f"who: Ann, attack: Bob, {MISS}", {"Ann": "readiness: 0", **AMBUSH}
    assert replay(SURPRISED, ROUND_1, shot, **parts).actions == 1
    assert "no actions" in objection(SLOWED, ROUND_1, shot, **parts)
    assert "no actions" in objection(SURPRISED, ROUND_1, "round: 2", shot, **parts)


def test_the_cautious_make_no_ambush_check():
    fight = replay("surprise: {Ann: 10, Dee: 2}", ROUND_1, Bob=CAUTIOUS, Dee="", **AMBUSH)
    assert (fight.actors(ev.AmbushChecked), fight.initiative("Bob")) == (["Dee"], [23])


def test_someone_who_is_already_fighting_is_cautious():
    steps = "round: 1, initiative: {Ann: 1, Bob: 9, Dee: 1}", "who: Bob, suppress: east", "surprise: {Ann: 10, Dee: 2}"
    fight = replay(*steps, Dee="", **GRADED, surprise="by: red, when: fighting", Ann="graded: {stealth: 30}")
    assert fight.actors(ev.AmbushChecked) == ["Dee"]


def stalk(stealth, awareness, ann=10, number=1):
    dice = f"initiative: {{Ann: {ann}, Bob: 9}}, " if number == 1 else ""
    return f"round: {number}, {dice}throws: {{Ann: {{stealth: {stealth}}}, Bob: {{awareness: {awareness}}}}}"


STALKER = {"Ann": "hidden: true", "Bob": CAUTIOUS, "positions": WALL, **GRADED}


def test_a_hidden_enemy_checks_against_the_cautious_each_round_and_is_known_on_losing():
    fight = replay(stalk(10, 10), stalk(10, 11, number=2), "round: 3", **STALKER)
    checks = [(each.stealth.total, each.awareness.total, each.noticed) for each in fight.all(ev.StealthChecked)]
    assert checks == [(16, 16, False), (16, 17, True)]
    assert (fight.one(ev.Revealed).round, fight.one(ev.Revealed).by) == (2, "Bob")


def test_a_natural_1_fails_a_stealth_check():
    parts = STALKER | {"Ann": "hidden: true, graded: {stealth: 20}"}
    assert replay(stalk(1, 2), **parts).one(ev.StealthChecked).noticed


def test_a_hidden_enemy_with_the_higher_initiative_surprises_the_cautious_for_a_round():
    steps = stalk(10, 2), f"who: Ann, attack: Bob, {MISS}"
    assert replay(*steps, **STALKER).dms() == {}
    assert "Ann has surprised Bob for this round" in objection(*steps, "who: Bob, attack: Ann", **STALKER)
    assert replay(*steps, "round: 2", steps[1], "who: Bob, attack: Ann", **STALKER).dms(who="Ann") == {"cover": -2}


@pytest.mark.parametrize("ann", [8, 9])
def test_a_hidden_enemy_who_is_no_quicker_surprises_nobody(ann):
    assert replay(stalk(10, 2, ann), f"who: Ann, attack: Bob, {MISS}", **STALKER).dms() == {"cover": -2}


def test_a_quicker_enemy_who_was_out_of_sight_as_the_round_began_surprises_the_cautious():
    parts = {"Ann": "at: rear", "Bob": CAUTIOUS, "positions": f"rear: [-4, 0], {WALL}", "map": "lines: [[west, east]]"}
    steps = ROUND_1, "who: Ann, move: west", f"who: Ann, attack: Bob, {MISS}"
    assert replay(*steps, **parts, **GRADED).dms() == {}
    assert "has surprised Bob" in objection(*steps, "who: Bob, attack: Ann", **parts, **GRADED)


TACTICIAN = "graded: {tactics: 1}"
BOOST = f"{ROUND_1}, boost: [Ann]"


def test_someone_with_tactics_may_spend_an_action_to_double_their_initiative_for_the_round():
    steps = BOOST, "who: Ann, watch: enemy"
    fight = replay(*steps, "round: 2", Ann=TACTICIAN, **GRADED)
    assert (fight.initiative("Ann"), fight.one(ev.Boosted).free) == ([48, 24], False)
    assert "none is left" in objection(*steps, "who: Ann, attack: Bob", Ann=TACTICIAN, **GRADED)
    assert "needs graded surprise, Tactics" in objection(BOOST, **GRADED)


def test_a_boost_is_free_when_every_defender_is_surprised():
    fight = replay(SURPRISED, BOOST, "who: Ann, watch: enemy", "who: Ann, attack: Bob", Ann=TACTICIAN, **AMBUSH)
    assert fight.one(ev.Boosted).free
    steps = "surprise: {Ann: 10, Bob: 2, Dee: 12}", BOOST
    assert not replay(*steps, Ann=TACTICIAN, Dee="", **AMBUSH).one(ev.Boosted).free


def test_a_free_boost_is_taken_without_an_order():
    assert play(SURPRISED, Ann=TACTICIAN, end="rounds: 1", **AMBUSH).one(ev.Boosted).free


def test_a_chance_meeting_has_no_ambush_and_is_left_to_initiative():
    fight = replay(ROUND_1, surprise="by: chance", **GRADED)
    assert (fight.all(ev.AmbushLaid | ev.AmbushChecked), fight.initiative("Bob")) == ([], [23])
