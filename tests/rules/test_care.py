"""Dying, first aid for the dying, and what becomes of each wound after the fight."""

import pytest
from forced_dice import DISABLE, GRAZE, KILL, RED_FIRST, objection, play, refusal, replay, scenario

from skirmish import events as ev
from skirmish import load
from skirmish.output.aftermath import fates
from skirmish.output.fight import summary
from skirmish.output.story import story_text
from skirmish.output.viewpoint import Viewpoint
from skirmish.prepare import prepare
from skirmish.prepare.warnings import warnings

ONE_ROUND = "rounds: 1"


def shot(wound, throws="", care="physician", life=None, **parts):
    """Ann hits Bob, and with Dee still standing the fight is then drawn."""
    dying = f", throws: {{Bob: {{dying: {life}}}}}" if life else ""
    steps = RED_FIRST, f"who: Ann, attack: Bob, {wound}{dying}", f"end: round, throws: {{{throws}}}"
    return replay(*steps, **{"blue": f"care: {care}", "Dee": "", "end": ONE_ROUND} | parts)


def thrown(fight):
    return [(each.state, each.care, each.mends) for each in fight.all(ev.RecoveryThrown)]


@pytest.mark.parametrize(
    ("die", "minutes"), [(1, 0), (57, 0), (58, 1), (68, 10), (69, 13), (91, 60), (92, 80), (100, 240)]
)
def test_a_d100_says_how_long_the_dying_last(die, minutes):
    fight = shot(KILL, life=die, care="none")
    assert (fight.one(ev.MortalWound).minutes, fight.people["Bob"].status) == (minutes, "KIA")
    assert fight.people["Bob"].dies
    assert ("and killed (KIA)" in story_text(fight.events)) == (minutes == 0)


def test_without_care_nothing_is_thrown_and_only_the_kia_die():
    fight = replay(RED_FIRST, f"who: Ann, attack: Bob, {KILL}", f"who: Cal, attack: Dee, {DISABLE}", Cal="", Dee="")
    assert fight.all(ev.MortalWound | ev.CareBegan | ev.RecoveryThrown) == []
    assert [who for who, fate in fight.people.items() if fate.dies] == ["Bob"]
    assert "dies" not in summary(fight.record)["combatants"]["Bob"]


def test_a_physician_who_comes_in_time_can_save_the_dying_at_the_cost_of_a_point_of_health():
    fight = shot(KILL, "Dee: {tending: [1, 1]}, Bob: {recovery: [3, 4], healing: [1, 8]}", life=80)
    assert thrown(fight) == [("KIA", "physician", True)]
    mending = fight.one(ev.Recovering)
    assert (mending.fit_in, mending.healed_in, mending.saved) == (7, 21, True)
    assert (fight.people["Bob"].status, fight.people["Bob"].dies) == ("KIA", False)
    assert ("blue", "saved from dying, fit to fight in 7 days and healed in 21", "Bob") in fates(summary(fight.record))
    assert shot(KILL, "Bob: {recovery: [3, 3]}", life=80).one(ev.Died).cause == "care failed"


def test_first_aid_from_a_friend_gives_the_physician_time_to_come():
    assert shot(KILL, "Dee: {tending: [3, 4]}", life=60).one(ev.Died).cause == "too late"
    assert not shot(KILL, "Dee: {tending: [4, 4]}, Bob: {recovery: [6, 6]}", life=60).people["Bob"].dies
    late = shot(KILL, "Dee: {tending: [4, 4]}", life=60, blue="care: physician, help: 5 hours")
    assert late.one(ev.Died).cause == "too late"


def test_first_aid_alone_never_saves_the_dying():
    assert shot(KILL, "Dee: {tending: [6, 6]}", "first aid", life=100).one(ev.Died).cause == "no physician"


def test_a_neglected_wound_worsens_a_step_at_a_time():
    fight = shot(GRAZE, "Bob: {recovery: [1, 2, 3, 3]}", "none")
    assert thrown(fight) == [("WIA", "none", False), ("INC", "none", False)]
    assert (fight.people["Bob"].status, fight.people["Bob"].dies, fight.all(ev.Tended)) == ("WIA", True, [])
    laid_up = shot(GRAZE, "Bob: {recovery: [1, 2, 3, 4], healing: [3, 3]}", "none").people["Bob"]
    assert (laid_up.dies, laid_up.fit_in, laid_up.healed_in) == (False, 9, 18)
    mended = shot(GRAZE, "Bob: {recovery: [2, 2], healing: 8}", "none").people["Bob"]
    assert (mended.fit_in, mended.healed_in) == (0, 14)


@pytest.mark.parametrize(
    ("blue", "tending", "care", "dm"),
    [
        ("care: first aid", "[1, 1]", "first aid", 1),
        ("care: first aid, help: 2 hours", "[1, 1]", "none", 0),
        ("care: first aid, help: 2 hours", "[6, 6]", "first aid", 1),
        ("care: physician, help: 2 hours", "[1, 1]", "none", 0),
        ("care: physician, help: 6 hours", "[6, 6]", "physician", 3),
        ("care: physician, help: 7 hours", "[6, 6]", "first aid", 1),
    ],
)
def test_an_inc_has_the_care_that_comes_before_it_turns(blue, tending, care, dm):
    throw = shot(DISABLE, f"Dee: {{tending: {tending}}}, Bob: {{recovery: [6, 6]}}", blue=blue).one(ev.RecoveryThrown)
    assert (throw.care, throw.throw.dm, throw.throw.needs) == (care, dm, 7)


def test_one_of_their_own_who_is_a_physician_is_there_at_once_if_the_side_has_that_care():
    parts = {"Dee": "skills: {physician: familiarity}", "life": 58}
    saved = shot(KILL, "Dee: {tending: [1, 1]}, Bob: {recovery: [6, 6]}", blue="care: physician, help: 9 days", **parts)
    assert (saved.one(ev.CareBegan).wait, saved.people["Bob"].dies) == (0, False)
    assert shot(KILL, care="first aid", **parts).people["Bob"].dies


def test_those_who_are_left_on_a_lost_field_get_no_first_aid_and_wait_longer():
    steps = RED_FIRST, f"who: Ann, attack: Bob, {DISABLE}", "who: Dee, do: flee, throws: {Bob: {recovery: [6, 6]}}"
    fight = replay(*steps, blue="care: physician", Dee="skills: {physician: expertise}")
    assert (fight.one(ev.CareBegan).wait_if_left, fight.all(ev.Tended)) == (9000, [])
    assert thrown(fight) == [("INC", "none", True)]


def test_the_most_skilled_tend_the_worst_hurt_and_each_has_time_for_only_so_many():
    steps = RED_FIRST, f"who: Ann, attack: Bob, {DISABLE}", "end: round"
    parts = {"blue": "care: first aid", "Dee": "skills: {first aid: 3}", "Fay": "wounds: [head]", "end": ONE_ROUND}
    for patients, pairs in (
        (2, [("Dee", "Bob"), ("Dee", "Fay")]),
        (1, [("Dee", "Bob"), ("Fay", "Fay")]),
        (0, []),
    ):
        fight = replay(*steps, rules=f"care: {{patients: {patients}}}", **parts)
        assert [(each.who, each.patient) for each in fight.all(ev.Tended)] == pairs


def test_blunt_wounds_mend_more_easily():
    fight = shot(DISABLE, "Bob: {recovery: [2, 2]}", "none", Ann="at: east, weapons: [club]")
    assert (fight.dms(ev.RecoveryThrown), fight.people["Bob"].dies) == ({"blunt wounds": 3}, False)


def test_wounds_that_are_on_the_mend_are_not_thrown_for_again_but_fresh_ones_are():
    steps, parts = (RED_FIRST, "end: round"), {"blue": "care: none", "end": ONE_ROUND}
    mending = replay(*steps, Bob="wounds: [head], healed_in: 5", **parts)
    assert (thrown(mending), mending.people["Bob"].healed_in) == ([], 5)
    assert thrown(replay(*steps, Bob="wounds: [head]", **parts))[0][0] == "WIA"


def test_a_ruling_on_the_last_blow_does_not_reach_the_first_aid_after_it():
    step = f"who: Ann, attack: Bob, {KILL}, dm: 5"
    assert replay(RED_FIRST, step, red="care: first aid", Ann="wounds: [head]").dms(ev.Tended) == {"wound": -2}


def test_those_who_die_of_wounds_gain_no_experience():
    def gains(recovery):
        step = f"who: Ann, attack: Bob, {KILL}, throws: {{Ann: {{recovery: {recovery}}}}}"
        return replay(RED_FIRST, step, red="care: none", Ann="wounds: [head], experience: no").all(ev.ExperienceThrown)

    assert (len(gains("[6, 6]")), gains("[1, 1, 1, 1]")) == (1, [])


def test_first_aid_in_the_fight_keeps_the_dying_alive_but_is_no_use_to_the_dead():
    def steps(life):
        return (
            RED_FIRST,
            f"who: Ann, attack: Bob, {KILL}, throws: {{Bob: {{dying: {life}}}}}",
            "who: Dee, treat: Bob, dice: [4, 4]",
        )

    parts = {"blue": "care: physician", "Dee": "", "end": ONE_ROUND}
    fight = replay(*steps(58), "end: round, throws: {Bob: {recovery: [6, 6]}}", **parts)
    assert (fight.people["Bob"].dies, fight.all(ev.Tended)) == (False, [])
    assert "no wound that first aid can help" in objection(*steps(57), **parts)
    assert "no wound that first aid can help" in objection(
        *steps(58)[:1], f"who: Ann, attack: Bob, {KILL}", steps(58)[2], Dee=""
    )


def test_the_dying_do_not_outlast_their_minutes_while_the_fight_goes_on():
    steps = RED_FIRST, f"who: Ann, attack: Bob, {KILL}, throws: {{Bob: {{dying: 58}}}}"
    parts = {"blue": "care: physician", "Dee": ""}
    assert replay(*steps, "round: 10", "who: Dee, treat: Bob, dice: [6, 6]", **parts).one(ev.GaveFirstAid).treated
    assert "no wound that first aid can help" in objection(*steps, "round: 11", "who: Dee, treat: Bob", **parts)


@pytest.mark.parametrize(
    ("cover", "life", "orders", "goes"),
    [
        (3, 90, "doctrine: medic", True),
        (3, 90, "doctrine: default", False),
        (3, 90, "orders: [{treat: dying}]", True),
        (0, 90, "orders: [{treat: dying}]", False),
        (3, 5, "orders: [{treat: dying}]", False),
    ],
)
def test_a_medic_goes_to_the_dying_when_it_is_safe_enough(cover, life, orders, goes):
    fight = play(
        RED_FIRST,
        f"who: Ann, attack: Bob, {KILL}, dm: 9, throws: {{Bob: {{dying: {life}}}}}",
        positions=f"ditch: {{at: [20, 8], cover: {cover}}}, wall: {{at: [20, 12], cover: 3}}",
        Ann="orders: [hold]",
        Bob="at: ditch",
        Dee=f"at: wall, skills: {{first aid: 9, firearms: 3}}, {orders}",
        blue="care: physician",
        end="rounds: 2",
    )
    assert [each.patient for each in fight.all(ev.GaveFirstAid)] == ["Bob"] * goes


def test_a_medic_leaves_the_dying_who_have_been_carried_off_the_field():
    fight = play(
        RED_FIRST,
        f"who: Ann, attack: Bob, {KILL}, dm: 9, throws: {{Bob: {{dying: 90}}}}",
        "who: Fay, carry: Bob",
        "who: Fay, do: leave",
        positions="east: {at: [20, 0], cover: 3}",
        Ann="orders: [hold]",
        Dee="skills: {first aid: 9}, orders: [{treat: dying}]",
        Fay="",
        blue="care: physician",
        end="rounds: 2",
    )
    assert (fight.people["Fay"].presence, fight.all(ev.GaveFirstAid)) == ("withdrew", [])


def test_wounds_add_up_only_under_the_house_rule_and_old_ones_count():
    steps = RED_FIRST, f"who: Ann, attack: Bob, {GRAZE}", f"who: Cal, attack: Bob, {GRAZE}"
    parts = {"Cal": "", "Bob": "wounds: [head], treated: true"}
    for limit, status in (0, "WIA"), (4, "WIA"), (3, "INC"):
        fight = replay(*steps, rules=f"wounds: {{add_up: {limit}}}", **parts)
        assert fight.people["Bob"].status == status
    assert (fight.one(ev.Overcome).wounds, fight.outcome) == (3, "red")
    assert [hit.effect for hit in fight.all(ev.Hit)] == ["WIA", "WIA"]


def test_a_side_learns_nothing_of_the_enemys_care():
    fight = shot(KILL, "Bob: {recovery: [6, 6]}", life=90)
    camps = {"red": "red", "blue": "blue"}
    kinds = {camp: set(map(type, Viewpoint(camps, camp).read(fight.events).events)) for camp in camps}
    of_care = {ev.MortalWound, ev.CareBegan, ev.Tended, ev.RecoveryThrown, ev.Recovering}
    assert (kinds["red"] & of_care, kinds["blue"] & of_care) == (set(), of_care)


def test_to_protect_someone_who_is_already_dead_is_to_fail():
    fight = play(Cal="out: dead", end="objectives: [{side: red, protect: Cal, until: 3}]")
    assert (fight.outcome, fight.rounds) == ("blue", 0)


@pytest.mark.parametrize(
    ("parts", "words"),
    [
        ({"blue": "care: physician, help: '30'"}, "could be minutes, hours or days"),
        ({"blue": "care: surgeon"}, "physician"),
        ({"rules": "care: {first_aid: 4}"}, "more than the 3 of `physician`"),
        ({"rules": "care: {dead_at_once: 90}"}, "`dead_in_ten_minutes`"),
    ],
)
def test_care_that_makes_no_sense_is_refused(parts, words):
    assert words in refusal(**parts)


@pytest.mark.parametrize(
    ("parts", "words"),
    [
        ({"Bob": "ammunition: 0"}, "'Bob' starts with no rounds for 'gun'"),
        ({"blue": "help: 2 hours"}, "and no `care`"),
        ({"Bob": "orders: [{treat: dying}, attack]"}, "the KIA are dead at once"),
        ({"Bob": "fit_in: 3"}, "is not out"),
    ],
)
def test_check_warns(parts, words):
    (warning,) = warnings(prepare(scenario(**parts)))
    assert words in warning.cause


def test_a_batch_counts_deaths_and_hits_as_the_logs_have_them_and_measures_use_them():
    corral = load("ok-corral", {"wounds.add_up": 2, "history.figures": [{"measure": "hits", "value": 9}]})
    odds, fights = corral.batch(runs=40, seed=1), [corral.run(1, run) for run in range(40)]
    deaths = sum(fate.dies for fight in fights for fate in fight.people.values() if fate.side == "Cowboys")
    hits = [wound["side"] for fight in fights for wound in fight.casualties()]
    cowboys = {name: round(40 * figure["mean"]["value"]) for name, figure in odds["sides"]["Cowboys"].items()}
    assert (cowboys["deaths"], cowboys["hits"]) == (deaths, hits.count("Cowboys"))
    assert cowboys["deaths"] + cowboys["recovered"] == cowboys["casualties"]
    assert cowboys["deaths"] != cowboys["killed"]
    assert odds["history"]["figures"][0]["mean"]["value"] == len(hits) / 40
    assert sum(fall["count"] for fall in odds["falls"]) == sum(
        isinstance(e, ev.WentDown) for f in fights for e in f.events
    )
    lives = sum(not fight.people["Tom McLaury"].dies for fight in fights)
    for measure, total in (
        ("deaths of Cowboys", deaths),
        ("hits on Cowboys", cowboys["hits"]),
        ("Tom McLaury survives", lives),
    ):
        study = corral.compare({"neglect": {"Cowboys.care": "none"}}, measure=measure, runs=40, seed=1)
        assert study["levels"]["base"]["value"] == total / 40


def test_care_does_not_put_off_a_stalemate():
    parts = {"Ann": "orders: [hold]", "Bob": "orders: [hold], wounds: [head]", "end": "rounds: 9"}
    assert play(blue="care: physician", **parts).rounds == play(**parts).rounds < 9


@pytest.mark.parametrize(
    ("aim", "lost"), [("{side: red, when: {down: Bob}}", True), ("{side: blue, protect: Bob}", False)]
)
def test_a_side_with_someone_standing_loses_the_field_only_to_an_enemy_who_has_won_it(aim, lost):
    steps = RED_FIRST, f"who: Ann, attack: Bob, {DISABLE}"
    fight = replay(*steps, blue="care: physician", Dee="", end=f"objectives: [{aim}]")
    assert (fight.record.outcome, bool(fight.all(ev.Tended))) == ("red", not lost)
