import pytest
from forced_dice import BLUE_FIRST, GRAZE, KILL, MISS, RED_FIRST, objection, play, replay

from skirmish import events as ev

SHOOT = "who: Ann, attack: Bob, "
BURST = "weapons: [machine gun]"
LEADER = "skills: {leadership: familiarity}"
ESPRIT = "skills: {esprit_de_corps: familiarity}"


@pytest.mark.parametrize(("dice", "hit"), [([5, 4], False), ([5, 5], True)])
def test_an_attack_needs_10(dice, hit):
    attack = replay(RED_FIRST, SHOOT + f"dice: {dice}").one(ev.Attacked)
    assert (attack.throw.dice, attack.throw.total, attack.throw.needs, attack.hit) == (tuple(dice), sum(dice), 10, hit)


def test_no_throw_hits_or_misses_automatically():
    assert replay(RED_FIRST, SHOOT + "dice: [1, 1]", Ann="skills: {firearms: 8}").one(ev.Attacked).hit
    assert not replay(RED_FIRST, SHOOT + "dice: [6, 6]", Ann="skills: {firearms: -3}").one(ev.Attacked).hit


@pytest.mark.parametrize(
    ("level", "rules", "dm"),
    [("familiarity", "", 1), ("expertise", "", 3), (2, "", 2), ("expertise", "throws: {expertise: 2}", 2)],
)
def test_a_skill_is_worth_its_level(level, rules, dm):
    assert replay(RED_FIRST, SHOOT + MISS, Ann=f"skills: {{firearms: {level}}}", rules=rules).dms() == {"Firearms": dm}


def test_conditions_apply_to_tasks_and_never_to_initiative():
    fight = replay(RED_FIRST, SHOOT + MISS, "who: Ann, watch: enemy", Ann="conditions: {drunk: -3, keen: 1}")
    assert fight.dms() == fight.dms(ev.Watched) == {"drunk": -3, "keen": 1}
    assert fight.initiative("Ann") == [8]


@pytest.mark.parametrize(
    ("weapon", "dms"),
    [
        ("unarmed", {"Brawling": 1, "Strength": 5}),
        ("knuckleduster", {"Brawling": 1, "Strength": 5, "knuckleduster": 1}),
        ("knife", {"Melee": 2, "Strength": 5}),
        ("gun", {"Firearms": 3}),
        ("bow", {"Archery": 4}),
    ],
)
def test_each_kind_of_attack_adds_its_own_skills(weapon, dms):
    skills = "skills: {brawling: 1, melee: 2, firearms: 3, archery: 4, strength: 5}"
    ann = f"at: east, weapons: [gun, knife, bow, knuckleduster], {skills}"
    assert replay(RED_FIRST, SHOOT + f"with: {weapon}, {MISS}", Ann=ann).dms() == dms


@pytest.mark.parametrize(("dice", "found"), [([3, 3], ()), ([3, 4], ("key",)), ([5, 4], ("key", "map"))])
def test_one_search_finds_every_item_whose_find_it_reaches(dice, found):
    items = "items: {west: {key: {find: 8}, map: {find: 10}}, east: {coin: {find: 2}}}"
    fight = replay(RED_FIRST, f"who: Ann, watch: search, dice: {dice}", Ann="skills: {observation: 1}", map=items)
    assert fight.one(ev.Searched).found == found


@pytest.mark.parametrize(
    ("parts", "readiness"),
    [
        ("background: underclass", 1),
        ("background: hard_waged", 1),
        ("background: waged", 0),
        ("background: salaried, training: physician", 1),
        ("background: upper, training: combat, experience: trauma", 2),
        ("background: underclass, training: combat, experience: combat", 3),
    ],
)
def test_readiness_is_a_point_each_for_background_training_and_experience(parts, readiness):
    assert replay(RED_FIRST, Ann=f"readiness: {{{parts}}}").readiness("Ann") == [readiness]


@pytest.mark.parametrize("deed", ["attack: Bob", "do: give_orders", "treat: Cal"])
@pytest.mark.parametrize(("die", "gained"), [(5, False), (6, True)])
def test_a_novice_who_acted_usefully_gains_experience_on_a_6(deed, die, gained):
    fight = replay(
        RED_FIRST,
        f"who: Ann, {deed}, " + (MISS if deed == "attack: Bob" else ""),
        f"who: Bob, do: surrender, throws: {{Ann: {{experience: {die}}}}}",
        Ann=f"readiness: {{training: combat}}, {LEADER}",
        Cal="wounds: head",
    )
    assert (fight.one(ev.ExperienceThrown).die, fight.people["Ann"].gained) == (die, gained)


def test_the_idle_the_experienced_and_the_dead_do_not_throw_for_experience():
    novice = "readiness: {training: combat}"
    steps = BLUE_FIRST, f"who: Bob, attack: Ann, {MISS}", SHOOT + KILL
    assert not replay(*steps, Ann="readiness: {experience: true}", Bob=novice, Cal=novice).all(ev.ExperienceThrown)


def test_wounds_lower_readiness_once_and_only_in_the_next_round():
    fight = replay(RED_FIRST, SHOOT + GRAZE, f"who: Cal, attack: Bob, {GRAZE}", "round: 3", Cal="")
    assert fight.readiness("Bob") == [2, 1, 2]
    assert ev.Modifier("wounded", -1) in fight.one(ev.Readied, who="Bob", round=2).readiness_parts


def test_suppression_counts_once_and_adds_to_a_wound():
    steps = RED_FIRST, SHOOT + GRAZE, "who: Cal, suppress: east", "round: 3"
    assert replay(*steps, Ann=BURST, Cal=BURST, Bob="readiness: 3").readiness("Bob") == [3, 1, 3]


def test_readiness_is_never_below_0():
    assert replay(RED_FIRST, SHOOT + GRAZE, "round: 2", Ann=BURST, Bob="readiness: 1").readiness("Bob") == [1, 0]


def test_a_penalty_leaves_this_rounds_actions_alone():
    steps = RED_FIRST, SHOOT + GRAZE, f"who: Bob, attack: Ann, {MISS}"
    assert replay(*steps, Ann=BURST, Bob="readiness: 1").actors() == ["Ann", "Bob"]


def test_under_next_turn_a_penalty_falls_on_the_victims_next_turn_and_is_then_spent():
    parts = {"Ann": BURST, "Bob": "readiness: 1", "rules": "readiness: {penalties: next_turn}"}
    steps = RED_FIRST, "who: Ann, suppress: east"
    assert "no actions in this round (Readiness 1 down to 0, suppressed by Ann)" in objection(
        *steps, "who: Bob, attack: Ann", **parts
    )
    assert replay(*steps, "round: 2", "who: Bob, attack: Ann", **parts).actors() == ["Ann", "Bob"]


def test_under_next_turn_a_penalty_after_ones_turn_falls_in_the_next_round():
    parts = {"Ann": BURST, "Bob": "readiness: 1", "rules": "readiness: {penalties: next_turn}"}
    assert "no actions" in objection(
        BLUE_FIRST, "who: Ann, suppress: east", "round: 2", "who: Bob, attack: Ann", **parts
    )


def test_orders_raise_every_other_ally_within_30_m_in_the_next_round_and_may_pass_3():
    fight = replay(
        RED_FIRST, "who: Ann, do: give_orders", "round: 3",
        Ann=LEADER, Cal="at: near, readiness: 3", Eli="at: far", positions="near: [0, 30], far: [0, 30.5]",
    )  # fmt: skip
    assert fight.one(ev.GaveOrders).to == ("Cal",)
    assert [fight.readiness(who) for who in ("Ann", "Cal", "Eli", "Bob")] == [[2, 2, 2], [3, 4, 3], [2] * 3, [2] * 3]


def test_orders_do_not_stack():
    steps = RED_FIRST, "who: Ann, do: give_orders", "who: Cal, do: give_orders", "round: 2"
    assert replay(*steps, Ann=LEADER, Cal=LEADER, Eli="").readiness("Eli") == [2, 3]


def test_giving_orders_takes_leadership_or_an_expertise_in_presence():
    steps = RED_FIRST, "who: Ann, do: give_orders"
    assert replay(*steps, Ann="skills: {presence: expertise}", Cal="").one(ev.GaveOrders)
    assert "neither Leadership nor" in objection(*steps, Ann="skills: {presence: familiarity}", Cal="")


def test_orders_must_reach_someone():
    assert "no ally is near enough" in objection(RED_FIRST, "who: Ann, do: give_orders", Ann=LEADER)


def test_esprit_de_corps_is_worth_1_while_a_comrade_is_in_action_within_30_m():
    fight = replay(
        BLUE_FIRST, f"who: Bob, attack: Cal, {KILL}", "round: 2",
        Ann=ESPRIT, Cal=ESPRIT, Eli=f"at: far, {ESPRIT}", Bob=ESPRIT, Dee="", positions="far: [0, 31]",
    )  # fmt: skip
    assert [fight.readiness(who) for who in ("Ann", "Eli", "Bob")] == [[3, 2], [2, 2], [2, 2]]


def test_someone_can_start_wounded_or_pinned():
    fight = replay(RED_FIRST, SHOOT + MISS, "round: 2", Ann="wounds: [left leg]", Bob="pinned: true")
    assert (fight.dms(), fight.people["Ann"].status, fight.readiness("Ann")) == ({"wound": -2}, "WIA", [2, 2])
    assert fight.readiness("Bob") == [1, 2]
    assert (fight.one(ev.Entered, who="Ann").wounds, fight.one(ev.Entered, who="Bob").pinned) == (("left leg",), True)


def test_a_starting_wound_that_was_treated_has_no_dm():
    assert replay(RED_FIRST, SHOOT + MISS, Ann="wounds: head, treated: true").dms() == {}


def test_someone_who_does_nothing_is_told_why():
    fight = play(Ann=f"{BURST}, orders: [suppress]", Bob="readiness: 1, orders: [watch]", end="rounds: 2")
    assert fight.one(ev.Idled, who="Bob").reason == "Readiness 1 down to 0, suppressed by Ann"
