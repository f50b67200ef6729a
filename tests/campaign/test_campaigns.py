"""What carries over, and the command that plays it."""

import json
from pathlib import Path

import pytest
from command_line import skirmish as command

import skirmish

GUN = "weapons: {gun: {attack: fire, harm: bullet, rating: 2, range: 100}}\n"
QUIET = "Bob: {orders: [hold], armour: none}"
SURE = "Bob: {readiness: 3, weapons: [gun], skills: {firearms: 9, leadership: 9}, orders: [{attack: Ann}]}"
NO_LUCK = "KIA: {head: 0, torso: 0, limbs: 0}"
ALWAYS = {
    "WIA": f"{{{NO_LUCK}, INC: {{head: 0, torso: 0, limbs: 0}}}}",
    "INC": f"{{{NO_LUCK}, INC: {{head: 100, torso: 100, limbs: 100}}, chart: exact}}",
    "KIA": "{KIA: {head: 100, torso: 100, limbs: 100}, INC: {head: 0, torso: 0, limbs: 0}, chart: exact}",
}


def fight(name, red="Ann: {orders: [hold]}", blue=QUIET, wounds="{}", rounds=1, rules=""):
    sides = f"sides:\n  red: {{members: {{{red}}}}}\n  blue: {{members: {{{blue}}}}}\n"
    Path(f"{name}.yaml").write_text(f"{GUN}{sides}rules: {{wounds: {wounds}, {rules}}}\nend: {rounds}\n", "utf-8")


def campaign(*fights, more=""):
    Path("war.yaml").write_text("party: red\nfights:\n" + "".join(f"  - {each}\n" for each in fights) + more, "utf-8")
    return "war.yaml"


def played(*fights, seed=1):
    return skirmish.load_campaign(campaign(*fights)).run(seed).summary()


pytestmark = pytest.mark.usefixtures("empty_folder")


def test_the_dead_stay_dead_and_a_party_with_nobody_left_loses_at_once():
    fight("a", blue=SURE, wounds=ALWAYS["KIA"])
    fight("b")
    odds = skirmish.load_campaign(campaign("a.yaml", "{scenario: b.yaml, days: 99}")).batch(runs=20, seed=1)
    assert [each["count"] for each in odds["combatants"]["Ann"]["dies_in"]] == [20, 0]
    second = odds["fights"][1]
    assert (odds["killer"], second["party"]["nobody_fit"]["count"], second["outcomes"]["blue"]["count"]) == (1, 20, 20)
    assert odds["fights"][0]["combatants"]["Ann"]["dies"]["count"] == odds["all_die"]["count"] == 20


@pytest.mark.parametrize(
    ("effect", "days", "status"),
    [
        ("WIA", 0, "WIA"), ("WIA", 13, "WIA"), ("WIA", 14, "unhurt"),
        ("INC", 13, None), ("INC", 14, "WIA"), ("INC", 28, "unhurt"),
    ],
)  # fmt: skip
def test_without_care_each_step_of_healing_takes_two_weeks(effect, days, status):
    fight("a", blue=SURE, wounds=ALWAYS[effect])
    fight("b")
    second = played("a.yaml", f"{{scenario: b.yaml, days: {days}}}")["fights"][1]
    assert second["combatants"].get("Ann", {}).get("status") == status


def test_someone_who_misses_a_fight_heals_meanwhile_and_a_newcomer_joins_fresh():
    fight("a", "Ann: {orders: [hold]}, Cal: {orders: [hold]}", SURE, ALWAYS["WIA"])
    fight("b", "cal: {orders: [hold]}, Eli: {orders: [hold]}")
    fight("c", "Ann: {orders: [hold]}")
    run = played("a.yaml", "{scenario: b.yaml, days: 1 week}", "{scenario: c.yaml, days: 4}")
    assert list(run["combatants"]) == ["Ann", "Cal", "Eli"]
    assert run["fights"][2]["party"]["before"]["Ann"]["healed_in"] == 3


def test_rounds_that_are_spent_stay_spent_until_a_resupply_even_for_a_gun_that_is_left_at_home():
    ann = "Ann: {weapons: [gun], ammunition: 5, skills: {firearms: -9}, orders: [attack]}"
    fight("a", ann, rounds=3)
    fight("b", "Ann: {weapons: [knife], orders: [hold]}")
    fights = "a.yaml", "b.yaml", "a.yaml", "a.yaml", "{scenario: a.yaml, resupply: true}"
    assert [each["combatants"]["Ann"]["shots"] for each in played(*fights)["fights"]] == [3, 0, 2, 0, 3]
    odds = skirmish.load_campaign("war.yaml").batch(runs=5, seed=1)
    assert [each["party"]["empty"]["median"] for each in odds["fights"]] == [0, 0, 0, 1, 0]


def test_experience_is_gained_once_and_raises_readiness_from_then_on():
    ann = "Ann: {training: combat, weapons: [gun], skills: {firearms: -9}, orders: [attack]}"
    fight("a", ann, rules="readiness: {experience: 1}")
    story = skirmish.load_campaign(campaign("a.yaml", "a.yaml", "a.yaml")).run(1).story()
    assert [line.partition("Readiness ")[2][0] for line in story.splitlines() if "Ann (red)" in line] == ["1", "2", "2"]
    assert story.count("Ann gains experience") == 1


def test_what_is_left_to_chance_about_a_person_is_drawn_once():
    fight("a", "Ann: {weapons: {one_of: [[knife], [club], [sword]]}, orders: [hold]}")
    war = skirmish.load_campaign(campaign("a.yaml", "a.yaml", "a.yaml"))
    drawn = [{line for line in war.run(1, run).story().splitlines() if "Ann (red)" in line} for run in range(8)]
    assert {len(each) for each in drawn} == {1}
    assert len(set().union(*drawn)) > 1


def test_the_first_fight_is_the_batch_of_its_scenario_and_a_repeat_of_it_has_other_dice():
    changes = {"lawmen.care": "physician"}
    Path("war.yaml").write_text("party: lawmen\nfights: [ok-corral, {scenario: ok-corral, days: 99, resupply: yes}]")
    first, second = skirmish.load_campaign("war.yaml", changes).batch(runs=30, seed=4)["fights"]
    alone = skirmish.load("ok-corral", changes).batch(runs=30, seed=4).data
    assert {key: first[key] for key in alone} == alone
    assert second["seed"] != first["seed"]


def test_any_workers_and_either_engine_give_the_same_bytes_and_each_run_is_the_one_that_was_counted():
    asked = "campaign", "long-way-home", "--seed", 3, "--json"
    one = command(*asked, "--runs", 60, "--workers", 1)
    assert command(*asked, "--runs", 60, "--workers", 2).out == one.out
    assert command(*asked, "--runs", 60, "--workers", 1, "--engine", "simpy").out == one.out
    war = skirmish.load_campaign("long-way-home")
    runs = [war.run(3, run).summary()["combatants"] for run in range(60)]
    for name, person in one.json["combatants"].items():
        assert [each["count"] for each in person["dies_in"]] == [
            sum(r[name]["dies_in"] == n for r in runs) for n in (1, 2, 3)
        ]
    worst = command(*asked, "--run", one.json["worst"]["run"]).json["combatants"]
    assert sum(each["dies"] for each in worst.values()) == one.json["worst"]["deaths"] > 0


def test_the_folder_of_results_has_a_campaign_that_gives_them_again_and_a_report():
    asked = "--runs", 20, "--seed", 5, "--json"
    first = command("campaign", "long-way-home", "--set", "patrol.care=none", "--out", "kept", "--report", *asked)
    assert first.json == command("campaign", "kept/campaign.yaml", *asked).json == skirmish.read_results("kept").data
    page = Path("kept/report.html").read_text("utf-8")
    assert all(words in page for words in ("<h1>The long way home</h1>", "Who sees the end", "care: none", "20 runs"))
    assert len(skirmish.read_results("kept").tables["deaths"]) == 18
    assert command("campaign", "long-way-home", "--out", "kept", *asked).status == 2
    assert command("campaign", "long-way-home", "--out", "kept", "--overwrite", *asked).status == 0


def test_results_are_resumed_only_if_no_fight_has_changed():
    fight("a")
    fight("b", blue=SURE)
    war = campaign("a.yaml", "b.yaml")

    def stop(done, wanted):
        if done:
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        skirmish.load_campaign(war).batch(runs=200, seed=1, out="kept", progress=stop)
    with pytest.raises(skirmish.BadInput, match="has changed"):
        skirmish.load_campaign(war, {"Bob.skills.firearms": 1}).batch(runs=200, out="kept", resume=True)
    resumed = skirmish.load_campaign(war).batch(runs=200, out="kept", resume=True)
    assert json.dumps(resumed.data) == json.dumps(skirmish.load_campaign(war).batch(runs=200, seed=1).data)


def test_one_run_keeps_the_logs_of_each_fight():
    assert command("campaign", "long-way-home", "--seed", 1, "--run", 2, "--out", "one").status == 0
    assert command("report", "one/fight-3").status == 0
    page = Path("one/fight-3/report.html").read_text("utf-8")
    assert ("The bridge" in page, "skirmish run" in page) == (True, False)


def test_a_change_is_made_in_each_fight_that_has_it_and_a_fights_own_comes_last():
    fight("a", blue="Dee: {orders: [hold], count: 1}")
    fight("b")
    more = "set: {Dee.count: 2, end.rounds: 4}"
    war = skirmish.load_campaign(campaign("a.yaml", "b.yaml", "{scenario: a.yaml, set: {Dee.count: 3}}", more=more))
    assert [len(each["combatants"]) for each in war.run(1).summary()["fights"]] == [3, 2, 4]


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("party: red\nfights: [a.yaml, c.yaml]", "line 2: There is no file"),
        ("party: rde\nfights:\n - a.yaml", "line 3: 'a' has no side 'rde' to be the party. Did you mean 'red'?"),
        ("party: red\nfights: []", "has 0 fights"),
        ("fights: [a.yaml]", "'party' is missing"),
        ("party: red\nfights:\n - a.yaml\n - {scenario: a.yaml, dyas: 3}", "Did you mean 'days'?"),
        ("party: red\nfights:\n - a.yaml\n - {scenario: a.yaml, days: 1.5}", "line 4"),
        ("party: red\nfights:\n - {scenario: a.yaml, days: 3}", "nothing comes before the first"),
        ("party: red\nfights:\n - {scenario: a.yaml, variant: wet}", "line 3: 'a.yaml' has no variant 'wet'"),
        ("party: red\nfights: [a.yaml]\nset: {Anne.readiness: 2}", "line 3: The path 'Anne.readiness' names nothing"),
        ("party: red\nfights:\n - a.yaml\n - b.yaml", "line 4: Nobody on 'red' in this fight was in an earlier one"),
        ("party: red\nfights: [a.yaml]\nset: {Ann.count: 1d3}", "a party has the same people"),
        ("party: red\nfights: [war.yaml]", "This is a campaign, and not a scenario"),
        ("format: 2\nparty: red\nfights: [a.yaml]", "Upgrade Skirmish"),
    ],
)
@pytest.mark.parametrize("verb", ["check", "campaign"])
def test_a_bad_campaign_is_refused_with_its_line(text, words, verb):
    fight("a")
    fight("b", "Zoe: {}")
    Path("war.yaml").write_text(text, "utf-8")
    done = command(verb, "war.yaml")
    assert (done.status, words in done.err, "war.yaml" in done.err) == (2, True, True), done.err


def test_a_scenario_and_a_campaign_are_each_sent_to_the_right_command():
    assert "skirmish batch" in command("campaign", "squads").err
    assert "skirmish campaign" in command("batch", "long-way-home").err


def test_a_sheet_that_is_lost_or_a_wound_that_is_ignored_brings_a_warning():
    fight("a", "Ann: {weapons: [gun]}")
    fight("b", "Ann: {wounds: [head]}")
    done = command("campaign", campaign("a.yaml", "b.yaml"), "--runs", 1)
    assert ("has no weapons in fight 2" in done.err, "is ignored" in done.err, done.status) == (True, True, 0)


def test_the_librarys_campaign_can_be_copied_and_has_no_warnings():
    assert command("new", "mine", "--from", "long-way-home").status == 0
    assert command("check", "mine/campaign.yaml").out.endswith("no errors, no warnings.\n")


def test_a_campaign_of_format_1_still_opens():
    war = skirmish.load_campaign(Path(__file__).parents[1] / "formats" / "1" / "campaign.yaml")
    fights = war.run(1).summary()["fights"]
    assert [(each["title"], each["days"], each["resupply"]) for each in fights] == [
        ("The O.K. Corral, 1881", 0, False),
        ("The return match", 14, True),
    ]


def test_a_name_that_may_be_misspelt_brings_a_warning():
    fight("a", "Ann: {}, Lena: {}, man 1: {}")
    fight("b", "Ann: {}, Lina: {}, man 2: {}, Ruth: {}")
    warned = command("campaign", campaign("a.yaml", "b.yaml"), "--runs", 1).err
    assert (warned.count("is new in fight"), "'Lina' is new in fight 2, and 'Lena' is not" in warned) == (1, True)


def test_a_prisoner_can_be_rescued_in_a_later_fight():
    fight("a", "Ann: {orders: [surrender]}, Cy: {orders: [hold]}")
    fight("b", "Ann: {captive: true}, Cy: {orders: [{free: Ann}, hold]}", rounds=4)
    first, second = played("a.yaml", "b.yaml")["fights"]
    assert (first["party"]["after"]["Ann"]["out"], second["party"]["after"]["Ann"]["out"]) == ("prisoner", None)


def test_the_results_of_one_run_are_never_mixed_with_earlier_ones():
    fight("a")
    assert command("campaign", campaign("a.yaml", "a.yaml"), "--run", 0, "--out", "out").status == 0
    again = "campaign", campaign("a.yaml"), "--run", 0, "--out", "out"
    assert ("--overwrite" in command(*again).err, Path("out/fight-2").exists()) == (True, True)
    assert (command(*again, "--overwrite").status, [each.name for each in Path("out").iterdir()]) == (0, ["fight-1"])
