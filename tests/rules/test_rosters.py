import yaml
from forced_dice import DISABLE, GRAZE, KILL, LAME, MISS, RED_FIRST, Played, replay

from skirmish import events as ev
from skirmish.play import Simulation
from skirmish.play.roster import as_roster
from skirmish.prepare import prepare
from skirmish.scenario.document import parse_document


def members(fight):
    sides = yaml.safe_load(as_roster(fight.record))["sides"].values()
    return {name: member for side in sides for name, member in side["members"].items()}


def next_fight(fight, folder, others="{raiders: {members: {Zed: {readiness: 1}}}}"):
    (folder / "survivors.yaml").write_text(as_roster(fight.record), "utf-8")
    return prepare(parse_document(f"include: survivors.yaml\nsides: {others}", folder=folder))


def test_a_roster_keeps_everyone_who_lives_and_those_who_cannot_fight_sit_the_next_one_out(tmp_path):
    fight = replay(
        RED_FIRST, f"who: Ann, attack: Bob, {KILL}", f"who: Cal, attack: Dee, {DISABLE}", "who: Eli, do: flee",
        "who: Fay, do: surrender", Cal="", Eli="", Dee="skills: {stealth: 2}", Fay="",
    )  # fmt: skip
    outs = {"Ann": None, "Cal": None, "Eli": None, "Dee": "INC", "Fay": "prisoner"}
    assert {name: member.get("out") for name, member in members(fight).items()} == outs
    assert (members(fight)["Dee"]["skills"], members(fight)["Dee"]["weapons"]) == ({"stealth": 2}, ["gun"])
    assert "# The dead:\n#   Bob\n" in as_roster(fight.record)
    later = Played(Simulation(next_fight(fight, tmp_path), 1).finish())
    assert set(later.people) == {"Ann", "Cal", "Eli", "Zed"}
    assert members(later)["Dee"] == members(fight)["Dee"]


def test_a_prisoner_whose_side_wins_is_set_free():
    fight = replay(RED_FIRST, "who: Cal, do: surrender", f"who: Ann, attack: Bob, {KILL}", Cal="")
    assert (fight.people["Cal"].presence, members(fight)["Cal"].get("out")) == ("surrendered", None)


def test_a_roster_has_what_care_settled():
    dice = "throws: {Bob: {dying: 100, recovery: [6, 6], healing: [2, 3]}}"
    bob = members(replay(RED_FIRST, f"who: Ann, attack: Bob, {KILL}, {dice}", blue="care: physician"))["Bob"]
    assert [bob[key] for key in ("out", "fit_in", "healed_in", "health_lost")] == ["INC", 8, 17, 1]


def test_a_weapon_that_was_taken_from_the_fallen_is_on_one_sheet_only():
    steps = RED_FIRST, f"who: Ann, attack: Bob, {DISABLE}", "who: Ann, pick_up: pistol"
    kept = members(replay(*steps, Ann="at: east", Bob="weapons: [pistol, knife]", Dee=""))
    assert (kept["Ann"]["weapons"], kept["Bob"]["weapons"]) == (["pistol", "gun"], ["knife"])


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
    prepared = next_fight(fight, tmp_path)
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
