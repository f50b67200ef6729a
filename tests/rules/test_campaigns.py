import yaml
from forced_dice import DISABLE, GRAZE, KILL, LAME, MISS, RED_FIRST, replay

from skirmish import events as ev
from skirmish.play import Simulation
from skirmish.play.roster import as_roster
from skirmish.prepare import prepare
from skirmish.scenario.document import parse_document


def members(fight):
    sides = yaml.safe_load(as_roster(fight.record))["sides"].values()
    return {name: member for side in sides for name, member in side["members"].items()}


def test_a_roster_keeps_the_fit_and_the_free_and_lists_the_rest_in_a_comment():
    fight = replay(
        RED_FIRST, f"who: Ann, attack: Bob, {KILL}", f"who: Cal, attack: Dee, {DISABLE}", "who: Eli, do: flee",
        "who: Fay, do: surrender", Cal="", Eli="", Dee="", Fay="",
    )  # fmt: skip
    assert list(members(fight)) == ["Ann", "Cal", "Eli"]
    assert "#   Bob: KIA\n#   Dee: INC\n#   Fay: prisoner\n" in as_roster(fight.record)


def test_the_next_scenario_includes_the_survivors_with_their_wounds_kit_and_experience(tmp_path):
    fight = replay(
        "round: 1, initiative: {red: 1, blue: 6}",
        f"who: Bob, attack: Ann, {LAME}",
        f"who: Dee, attack: Cal 2, {GRAZE}",
        "who: Cal 1, treat: Cal 2, dice: [6, 6]",
        f"who: Ann, attack: Bob, {MISS}",
        "round: 2",
        "who: Bob, do: surrender",
        "who: Dee, do: surrender, throws: {Ann: {experience: 6}}",
        Ann="readiness: {training: combat}, ammunition: 9, skills: {firearms: expertise}, armour: [helmet]",
        Cal="count: 2",
        Dee="",
    )
    (tmp_path / "survivors.yaml").write_text(as_roster(fight.record), "utf-8")
    text = "include: survivors.yaml\nsides: {raiders: {members: {Zed: {readiness: 1}}}}"
    prepared = prepare(parse_document(text, folder=tmp_path))
    entered = {each.who: each for each in Simulation(prepared, 1).finish().events if isinstance(each, ev.Entered)}
    assert (entered["Ann"].readiness, entered["Ann"].wounds, entered["Ann"].weapons) == (2, ("right leg",), ("gun",))
    red = prepared.spec.sides["red"].members
    assert (red["Ann"].ammunition, red["Ann"].skills, red["Ann"].armour) == (
        {"gun": 8},
        {"firearms": "expertise"},
        ("helmet",),
    )
    assert [(red[who].wounds, red[who].treated) for who in red] == [
        (("right_leg",), False),
        ((), False),
        (("torso",), True),
    ]


def test_experience_raises_a_readiness_that_was_given_as_a_number():
    steps = RED_FIRST, "who: Ann, attack: Bob, " + KILL + ", throws: {Ann: {experience: 6}}"
    ann = members(replay(*steps, Ann="readiness: 1, experience: false"))["Ann"]
    assert (ann["readiness"], ann["experience"]) == (2, True)


def test_what_was_picked_up_is_kept_and_what_was_thrown_is_gone():
    steps = RED_FIRST, "who: Ann, pick_up: rifle", "who: Ann, throw: east"
    fight = replay(*steps, Ann="weapons: [knife, grenade]", map="items: {west: {rifle: {ammunition: 3}}}")
    assert (members(fight)["Ann"]["weapons"], members(fight)["Ann"]["ammunition"]) == (["rifle", "knife"], {"rifle": 3})
