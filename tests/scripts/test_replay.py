import pytest
from command_line import skirmish
from forced_dice import BLUE_FIRST, GRAZE, KILL, MISS, RED_FIRST, Played, objection, refusal, replay, scenario

from skirmish import events as ev
from skirmish.errors import Disagreement
from skirmish.play import Simulation
from skirmish.prepare import prepare
from skirmish.scenario.document import parse_document, read_document

SHOOT = "who: Ann, attack: Bob, "
BACK = f"who: Bob, attack: Ann, {MISS}"
TIED = "round: 1, initiative: {red: 3, blue: 3}"
GANG = {"Ann": "count: 3"}


def test_the_worked_example_gives_every_outcome_that_is_printed():
    fight = Played(Simulation.of_script(prepare(read_document("pub-brawl"))).finish())
    assert [(each.round, each.who, each.throw.total) for each in fight.all(ev.Attacked)] == [
        (0, "Ginger", 6), (0, "Ginger", 10), (1, "Merkava", 11), (2, "Merkava", 10),
    ]  # fmt: skip
    assert [(each.victim, each.location, each.effect) for each in fight.all(ev.Hit)] == [
        ("Merkava", "torso", "WIA"), ("Ginger", "right leg", "WIA"), ("Ginger", "head", "INC"),
    ]  # fmt: skip
    assert (fight.readiness("Merkava"), fight.one(ev.Searched).throw.dm) == ([1, 2, 2, 1], -2)


def test_a_replay_stops_where_the_script_does_and_anyone_it_leaves_out_does_nothing():
    fight = replay(RED_FIRST, BACK)
    assert (fight.outcome, fight.reason, fight.actions) == (None, "the script ends here", 1)
    assert fight.one(ev.Idled, who="Ann").reason == "not in the script"


def test_a_silent_script_is_no_stalemate_unless_it_says_so():
    assert replay(RED_FIRST, "round: 9").outcome is None
    assert replay(RED_FIRST, "end: stalemate").outcome == "draw"


def test_a_script_may_begin_with_an_action():
    assert replay(SHOOT + KILL).outcome == "red"


def test_dice_that_are_left_out_come_from_the_seed():
    def dice(seed):
        fight = Played(Simulation.of_script(prepared, seed).finish())
        return [each.throw.dice for each in fight.all(ev.Watched)]

    prepared = prepare(scenario(*[step for n in range(1, 6) for step in (f"round: {n}", "who: Ann, watch: enemy")]))
    assert dice(1) == dice(1) != dice(2)


def test_steps_must_be_in_initiative_order():
    assert "Ann has initiative 8, so goes before Bob, who has 3" in objection(RED_FIRST, BACK, SHOOT + MISS)


def test_free_actions_must_be_in_order_of_readiness():
    steps = "surprise: {red: 6, blue: 1}", SHOOT + MISS, "who: Cal, watch: enemy"
    assert "Cal has Readiness 3, so goes before Ann" in objection(*steps, Cal="readiness: 3", surprise="by: red")


@pytest.mark.parametrize("steps", [(SHOOT + MISS, BACK), (BACK, SHOOT + MISS)])
def test_ties_go_in_any_order(steps):
    assert replay(TIED, *steps).actors() == [step[5:8] for step in steps]


def test_the_people_of_a_group_go_in_any_order():
    steps = "round: 1, initiative: {Ann: [1, 6, 3], Bob: 1}", *(f"who: Ann {n}, watch: enemy" for n in (1, 3, 2))
    assert replay(*steps, rules="initiative: {die: per_person}", **GANG).actors() == ["Ann 1", "Ann 3", "Ann 2"]


def test_a_person_takes_all_of_their_actions_together():
    assert "Ann's turn in round 1 is over" in objection(TIED, SHOOT + MISS, BACK, "who: Ann, watch: enemy")


def test_a_groups_step_deals_its_dice_among_its_people_in_order():
    for seed in range(4):
        step = "who: Ann, attack: Bob, dice: [1, 2, 6, 6, 5, 6], wound: [3, 1, 5, 4]"
        fight = replay(f"{RED_FIRST}, seed: {seed}", step, **GANG)
        assert [(each.who, each.throw.total) for each in fight.all(ev.Attacked)] == [
            ("Ann 1", 3),
            ("Ann 2", 12),
            ("Ann 3", 11),
        ]
        assert fight.people["Bob"].wounds == ("torso", "right leg")


def test_each_of_a_group_takes_all_of_its_steps_in_turn():
    fight = replay(RED_FIRST, "who: Ann, toward: east", "who: Ann, suppress: east", Ann="count: 2")
    assert fight.actors() == ["Ann 1", "Ann 1", "Ann 2", "Ann 2"]


def test_a_groups_step_passes_over_those_who_are_down_or_have_no_action():
    steps = BLUE_FIRST, f"who: Bob, attack: Ann 1, {KILL}", f"who: Dee, attack: Ann 2, {GRAZE}", "round: 2"
    fight = replay(*steps, "who: Ann, watch: enemy", Ann="count: 3, readiness: 1", Dee="")
    assert fight.actors(round=2) == ["Ann 3"]


def test_a_groups_step_that_nobody_can_take_disagrees():
    assert "nobody in Ann has an action left" in objection(
        RED_FIRST, "who: Ann, watch: enemy", Ann="count: 2, readiness: 0"
    )


def test_a_group_stops_firing_once_its_target_is_down():
    fight = replay(RED_FIRST, SHOOT + KILL, Dee="", **GANG)
    assert fight.actors() == ["Ann 1"]


def test_a_team_or_a_side_can_take_a_step():
    assert replay(RED_FIRST, "who: red, watch: enemy", Cal="readiness: 3").actors() == ["Cal", "Ann"]


def test_a_group_can_delay():
    fight = replay(
        RED_FIRST, "who: Ann, do: delay", BACK.replace("Ann", "Ann 1"), "who: Ann, watch: enemy", Ann="count: 2"
    )
    assert fight.actors() == ["Bob", "Ann 1", "Ann 2"]


@pytest.mark.parametrize(
    ("steps", "why"),
    [
        (
            [RED_FIRST, "who: Ann, move: east"],
            "one move of 10 m takes Ann only as far as 'west to east 2/4', not to 'east'",
        ),
        ([RED_FIRST, "who: Ann, move: west"], "Ann is at 'west' already"),
        ([RED_FIRST, SHOOT + "with: rifle"], "Ann has no rifle"),
        ([RED_FIRST, "who: Ann, attack: Ann"], "both attacker and target"),
        ([RED_FIRST, "who: Ann, pick_up: cake"], "no cake is lying anywhere"),
        ([RED_FIRST, "who: Ann, ready: gun"], "gun is in Ann's hand already"),
        ([RED_FIRST, SHOOT + KILL, "round: 2"], "the fight ended in round 1, as no enemy is left in action"),
        ([RED_FIRST, "round: 2", "round: 2"], "round 2 has begun already"),
        (["surprise: {red: 1, blue: 2}"], "no surprise to throw"),
        ([RED_FIRST, "round: 2, initiative: {red: 1, blue: 2}"], "initiative die (1) would be left over"),
        (["round: 1, initiative: {Ann: 3}"], "Each side throws one die"),
        ([RED_FIRST, SHOOT + "dice: [1, 1], wound: [3, 1]"], "wound dice (3, 1) would be left over"),
        ([RED_FIRST, SHOOT + "dice: [6, 6], wound: [3, 1, 4, 4]"], "wound dice (4, 4) would be left over"),
        ([RED_FIRST, "who: Ann, watch: enemy, throws: {Bob: {morale: [1, 2]}}"], "morale dice (1, 2) would be left"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_the_first_step_that_disagrees_is_named_and_so_is_why(steps, why):
    assert why in objection(*steps)


def test_someone_who_has_yet_to_arrive_cannot_act():
    assert "Cal has not arrived" in objection(RED_FIRST, "who: Cal, watch: enemy", Cal="arrives: 2")


@pytest.mark.parametrize(
    ("steps", "message"),
    [
        ([RED_FIRST, SHOOT + "dice: [7, 1]"], "Step 2 has a 7 on a d6"),
        ([RED_FIRST, SHOOT + "dice: [6, 6], wound: [0, 1]"], "Step 2 has a 0 on a d6"),
        ([RED_FIRST, SHOOT + "dice: [6, 6], wound: 31"], "Step 2 has a 31 on a d6"),
        ([RED_FIRST, SHOOT + "dice: [6, 6], wound: 3"], "Step 2 is a die short"),
        ([RED_FIRST, SHOOT + "dice: [1, 2, 3]"], "Step 2 has 1 more die than it throws"),
        ([RED_FIRST, SHOOT + "dice: 5"], "Step 2 is a die short"),
        ([RED_FIRST, "who: Ann, suppress: east, dice: [1, 2]"], "Step 2 has 2 more dice than it throws"),
        (["round: 1, initiative: {red: 7, blue: 1}"], "Step 1 has a 7 on a d6"),
        ([SHOOT + "initiative: {red: 1}"], "Step 1 gives initiative, but does not begin a round"),
        (["round: 1, wound: [3, 1]"], "Step 1 has `wound`, which belongs with an action"),
        (["round: 1, dm: 2"], "Step 1 has `dm`, which belongs with an action"),
        (["round: 1, count: {Ann: 2}"], "Step 1 gives Ann a count of 2"),
        ([RED_FIRST, "who: Anne, attack: Bob"], "Did you mean 'Ann'?"),
        ([RED_FIRST, SHOOT + "expect: {outcome: rde}"], "no side called 'rde'"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_mistyped_step_is_bad_input(steps, message):
    assert message in refusal(*steps)


@pytest.mark.parametrize(
    ("right", "wrong", "why"),
    [
        ("actions: 2", "actions: 1", "actions to be 1, and the rules give 2"),
        ("dm: 1", "dm: 0", "dm to be 0, and the rules give 1 (dice 6 and 6, Firearms +1)"),
        ("total: 13", "total: 12", "total to be 12, and the rules give 13"),
        ("hit: true", "hit: false", "hit to be false, and the rules give true"),
        ("location: torso", "location: left leg", "location to be left leg, and the rules give torso"),
        ("effect: WIA", "effect: KIA", "effect to be KIA, and the rules give WIA"),
        ("at: west", "at: east", "at to be east, and the rules give west"),
        ("initiative: {Ann: 8}", "initiative: {Bob: 8}", "the initiative of Bob to be 8, and the rules give 3"),
        ("readiness: {blue: 2}", "readiness: {blue: 1}", "the Readiness of Bob to be 1, and the rules give 2"),
        ("suppressed: [Bob]", "suppressed: []", "suppressed to be none, and the rules give Bob"),
        ("", "outcome: red", "the outcome to be red, and the rules give undecided"),
        ("", "found: [key]", "found to be key, and the rules give none"),
        ("", "free_actions: 1", "free actions to be 1, and the rules give none"),
    ],
)
def test_each_expectation_is_checked(right, wrong, why):
    ann = "weapons: [machine gun], skills: {firearms: 1}"
    assert replay(RED_FIRST, SHOOT + GRAZE + f", expect: {{{right}}}", Ann=ann).actions == 1
    assert why in objection(RED_FIRST, SHOOT + GRAZE + f", expect: {{{wrong}}}", Ann=ann)


def test_the_results_of_graded_surprise_can_be_expected():
    step, parts = (
        "surprise: {red: 10, Bob: 12}, expect: {surprised: {Bob: %s}}",
        {"rules": "surprise: graded", "surprise": "by: red"},
    )
    assert replay(step % "slowed", **parts).one(ev.AmbushChecked)
    assert "to be ready, and the rules give slowed" in objection(step % "ready", **parts)


def test_any_of_the_allies_who_won_can_be_the_expected_outcome():
    step = SHOOT + KILL + ", expect: {outcome: green}"
    assert replay(step, Gus="", green="allies: [red]").outcome == "red + green"


TEXT = """sides:
  red: {members: {Ann: {weapons: [rifle]}}}
  blue: {members: {Bob: {weapons: [rifle]}}}
script:
  - {round: 1, initiative: {red: 6, blue: 1}}
  - {who: Ann, attack: Bob, dice: [%s, 4], expect: {hit: false}}
"""


def test_a_disagreement_has_the_line_of_its_step_and_the_log_so_far():
    with pytest.raises(Disagreement) as raised:
        Simulation.of_script(prepare(parse_document(TEXT % 6))).finish()
    assert raised.value.problems[0].line == 6
    assert any(isinstance(each, ev.Attacked) for each in raised.value.events)


@pytest.mark.parametrize(("die", "status"), [(5, 0), (6, 1), (7, 2)])
def test_replay_exits_with_1_for_a_disagreement_and_2_for_bad_input(die, status, empty_folder):
    (empty_folder / "fight.yaml").write_text(TEXT % die, "utf-8")
    done = skirmish("replay", "fight.yaml")
    assert (done.status, "Step 2" in done.err) == (status, status > 0)
