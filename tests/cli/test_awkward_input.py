import json
from pathlib import Path

import pytest
from command_line import skirmish

DUEL = "sides: {red: {members: {Ann: {weapons: rifle}}}, blue: {members: {Bob: {weapons: rifle}}}}\n"
VETERANS = """
weapons: {Old Musket: {attack: fire, harm: bullet, rating: 2, range: 35 yd, magazine: 1}}
sides:
  "=red":
    members:
      No: {weapons: [old-musket, knife], skills: {firearms: 9}, team: 010, readiness: 3}
      "@Zoë, #1": {count: 2, wounds: left leg}
      1:30: {arrives: 50}
  blue: {members: {Bob: {readiness: 0}}}
"""


@pytest.fixture(autouse=True)
def _duel(empty_folder):
    Path("duel.yaml").write_text(DUEL)


def refusal(*arguments):
    done = skirmish(*arguments)
    assert done.status == 2
    return done.err


def study(text):
    Path("study.yaml").write_text(text, "utf-8")
    return "study", "study.yaml", "--workers", 1


def test_a_campaign_keeps_its_names_as_they_were_written_from_fight_to_fight():
    Path("first.yaml").write_text(VETERANS, "utf-8")
    Path("next.yaml").write_text(
        "sides: {'=red': {include: {file: roster.yaml, side: '=red'}}, blue: {members: {Cal: {readiness: 0}}}}"
    )
    for file in "first.yaml", "next.yaml", "next.yaml":
        fight = skirmish("run", file, "--seed", 1, "--save-roster", "roster.yaml", "--overwrite", "--json").json
    assert set(fight["combatants"]) == {"No", "@Zoë, #1 1", "@Zoë, #1 2", "1:30", "Cal"}
    assert all(text in Path("roster.yaml").read_text("utf-8") for text in ("'010'", "Old Musket:", "left leg"))


def test_an_error_in_a_bundled_scenario_gives_its_name_and_not_where_it_is_installed():
    assert all(line.startswith("squads, line ") for line in refusal("run", "squads", "--set", "map=").splitlines()[:3])


def test_a_list_with_no_brackets_is_told_to_have_them():
    assert "square brackets: [rifle, knife]" in refusal("check", "duel.yaml", "--set", "Ann.weapons=rifle, knife")


def test_a_control_character_in_an_option_is_not_blamed_on_a_file():
    message = refusal("check", "duel.yaml", "--set", "title=\x1b[2J")
    assert message == "--set: There is a control character here, U+001B. Take it out.\n"


def test_a_tilde_that_names_no_user_is_part_of_the_folders_name():
    assert "not a folder of results" in refusal("report", "~no such user")


def test_a_study_cannot_have_an_unrelated_file_repeated_in_an_error():
    Path("private.json").write_text('{"title": ["sesame"], "sesame": 1}')
    assert "sesame" not in refusal(*study("scenario: private.json\nquestion: batch"))


@pytest.mark.parametrize(
    "keys", ["set: {map.file: %s}", "set: {map: '{file: %s}'}", "vary: {map.file: %s}", "vary: {map: [{file: %s}]}"]
)
def test_a_study_cannot_reach_a_map_that_a_scenario_could_not(keys):
    Path("private.uvtt").write_text('{"resolution": {"map_size": {"x": 4, "y": 4}}}')
    Path("sent").mkdir()
    Path("sent/duel.yaml").write_text(DUEL)
    message = refusal(*study(f"scenario: sent/duel.yaml\nquestion: sensitivity\n{keys % '../private.uvtt'}"))
    assert "study.yaml, line 3: There is no map '../private.uvtt'" in message


def test_a_study_counts_in_thousands_as_the_command_line_does():
    assert skirmish(*study("Scenario: duel\nQuestion: Batch\nRuns: 4\nSeed: 1.5k\nSet:"), "--json").json["seed"] == 1500


def test_a_skill_can_be_thrown_like_any_other_number():
    thrown = "Ann.skills.firearms=1d2+6"
    story = skirmish("run", "duel.yaml", "--set", thrown, "--seed", 1).out
    assert "firearms is 7." in story or "firearms is 8." in story


def test_a_roster_brings_armour_however_its_wearer_spelt_it():
    Path("first.yaml").write_text(
        "armour: {Buff Coat: {torso: 1}}\n"
        "sides: {red: {members: {Ann: {armour: buff-coat}}}, blue: {members: {Bob: {count: 0}}}}"
    )
    Path("next.yaml").write_text("include: roster.yaml\nsides: {blue: {members: Cal}}")
    assert skirmish("run", "first.yaml", "--save-roster", "roster.yaml").status == 0
    assert skirmish("check", "next.yaml").status == 0


def test_a_study_given_as_a_scenario_is_sent_to_its_own_command():
    assert "`skirmish study`" in refusal("check", study("scenario: duel\nquestion: batch")[1])


def test_a_mistyped_die_in_a_what_if_is_blamed_on_its_option():
    message = refusal("what-if", "duel.yaml", "--seed", 1, "--step", 2, "--dice", "7,6")
    assert message.startswith("--dice: Step 2 has a 7 on a d6.")


def test_a_newer_study_is_refused_in_any_letter_case():
    assert "Upgrade Skirmish" in refusal(*study("Format: 2\nScenario: duel\nQuestion: Batch"))


def test_a_study_written_on_windows_finds_its_scenario_and_reads_its_units():
    text = "scenario: .\\duel.yaml\nquestion: sweep\nprecision: 25 Percent\nvary: {rifle.range: 10..11 yards}"
    assert len(skirmish(*study(text), "--json").json["cells"]) == 2


def test_a_summary_of_the_wrong_shape_is_called_damaged():
    summary = skirmish("run", "duel.yaml", "--seed", 1, "--out", "fight", "--json").json
    Path("fight/summary.json").write_text(json.dumps(summary | {"combatants": 7}))
    assert "damaged" in refusal("report", "fight")


@pytest.mark.parametrize(
    "way", ["Run \u2013seed 7 \u2014no-logs", "run --Seed 7 --no_logs", "run \u2013-seed=7 --no-logs"]
)
def test_options_may_be_pasted_from_a_web_page_or_typed_in_any_case(way):
    assert skirmish(*way.split(), "duel.yaml", "--json").json["seed"] == 7
    assert not Path("results").exists()


def test_a_pasted_minus_sign_makes_a_dm():
    assert skirmish("odds", "\u20132", "--json").json["throw"] == "2d6-2"


def test_a_tilde_is_the_home_folder_in_every_path(empty_folder, monkeypatch):
    for variable in ("HOME", "USERPROFILE"):
        monkeypatch.setenv(variable, str(empty_folder))
    for command in (
        "run ~/duel.yaml --seed 1 --no-logs --save-script ~/script.yaml --save-roster ~/roster.yaml",
        "map ~/script.yaml --out ~/map.svg",
        "odds --scenario ~/duel.yaml",
        "new ~/new.yaml",
    ):
        assert skirmish(*command.split()).status == 0
    assert all(Path(name).is_file() for name in ("roster.yaml", "map.svg", "new.yaml"))


def test_a_misspelt_skill_is_not_quietly_ignored_by_a_batch():
    done = skirmish("batch", "duel.yaml", "--runs", 1, "--set", "red.skills={firearm: 2}", "--json")
    assert done.json["runs"] == 1
    assert "uses the skill 'firearm'. Did you mean 'firearms'?" in done.err


def test_a_variant_written_as_nested_keys_says_what_it_drops():
    variants = "variants:\n drilled:\n  Ann: {readiness: 2}\n"
    variants += " repeats: {Bob: {Weapon: rifle}}\n says more: {Ann: {team: a, count: 2}}"
    Path("duel.yaml").write_text(DUEL.replace("Bob: {", "Bob: {team: b, ") + variants)
    cause = "The variant 'drilled' replaces all of 'Ann', and so drops: weapons."
    (warning,) = skirmish("check", "duel.yaml", "--json").json["warnings"]
    assert (warning["cause"], warning["line"]) == (cause, 4)
    (note,) = skirmish("compare", "duel.yaml", "--runs", 1, "--json").json["notes"]
    assert note.startswith(cause)
