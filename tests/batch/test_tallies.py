"""A batch's figures, against the same fights played one by one on SimPy and counted from their logs."""

import csv
from collections import Counter

import pytest
from pyarrow.parquet import read_table
from small_fights import ONE_SHOT, TWO_A_SIDE, near, scenario

import skirmish
from skirmish import events
from skirmish.batch.results import read_examples

RUNS, SEED = 120, 3
RAID = """
rules: {morale: true}
map:
  positions:
    hut: {at: [0, 0], cover: 1}
    lane: {at: [8, 0]}
    wood: {at: [30, 5]}
sides:
  red:
    members:
      guard: {count: 3, at: hut, readiness: 2, weapons: [rifle], skills: {firearms: 2}}
      cook: {at: hut, training: combat, weapons: [pistol], orders: [attack, surrender, hold]}
  blue:
    members:
      raider: {count: 1d3, at: lane, readiness: 2, weapons: [rifle], skills: {firearms: 2}}
      scout: {count: 2, at: wood, readiness: 1, weapons: [rifle], arrives: 2}
end: {rounds: 7}
history:
  winner: red
  figures:
    - {measure: killed, side: blue, value: 1}
    - {measure: shots, value: 500}
    - {measure: fled, value: 0}
"""


@pytest.fixture(scope="module")
def batch(tmp_path_factory):
    return scenario(RAID).batch(runs=RUNS, seed=SEED, out=tmp_path_factory.mktemp("raid"))


@pytest.fixture(scope="module")
def fights():
    raid = scenario(RAID)
    return [raid.run(SEED, run) for run in range(RUNS)]


def on_side(fight, side, wanted):
    return sum(wanted(fate) for fate in fight.people.values() if fate.side == side)


def counts(shares):
    return Counter({name: share["count"] for name, share in shares.items()})


def losses(fight, side):
    return on_side(fight, side, lambda fate: fate.status in ("INC", "KIA"))


def test_outcomes_draws_actions_and_length_are_those_of_the_fights(batch, fights):
    assert counts(batch["outcomes"]) == Counter(fight.outcome for fight in fights)
    assert counts(batch["draws"]) == Counter(fight.reason for fight in fights if fight.outcome == "draw") != Counter()
    assert batch["actions"] == sum(fight.actions for fight in fights)
    assert dict(batch["rounds"]["counts"]) == Counter(fight.rounds for fight in fights)
    assert dict(batch["seconds"]["counts"]) == Counter(int(fight.seconds + 0.5) for fight in fights)


def test_a_person_has_shares_of_the_fights_that_they_were_in(batch, fights):
    for name, fates in batch["combatants"].items():
        assert counts(fates) == Counter(fight.people[name].status for fight in fights if name in fight.people)
        assert sum(fate["share"] for fate in fates.values()) == pytest.approx(1)
    assert near(batch["people"]["raider 3"]["fights"] / RUNS, 1 / 3, RUNS)


@pytest.mark.parametrize(
    ("figure", "wanted"),
    [
        ("killed", lambda fate: fate.status == "KIA"),
        ("wounded", lambda fate: fate.status in ("WIA", "INC")),
        ("losses", lambda fate: fate.status in ("INC", "KIA")),
        ("casualties", lambda fate: fate.status != "unhurt"),
        ("captured", lambda fate: fate.presence == "surrendered"),
        ("fled", lambda fate: fate.presence == "fled"),
        ("shots", lambda fate: fate.shots),
        ("gained", lambda fate: fate.gained),
    ],
)
def test_each_figure_of_a_side_has_the_spread_of_the_fights(batch, fights, figure, wanted):
    for side in ("red", "blue"):
        assert dict(batch["sides"][side][figure]["counts"]) == Counter(on_side(f, side, wanted) for f in fights)
    assert any(side[figure]["mean"]["value"] for side in batch["sides"].values())


def test_wounds_and_falls_are_those_of_the_logs(batch, fights):
    wounds = [wound for fight in fights for wound in fight.casualties()]
    for by in ("location", "weapon"):
        found = {(key, effect): n for key, row in batch["wounds"][f"by_{by}"].items() for effect, n in row.items()}
        assert Counter(found) == Counter((wound[by], wound["effect"]) for wound in wounds)
    downs = [event.at for fight in fights for event in fight.events if isinstance(event, events.WentDown)]
    assert {(f["spot"], f["x"], f["y"]): f["count"] for f in batch["falls"]} == Counter(
        (s.name, s.x, s.y) for s in downs
    )


def test_the_falls_of_each_side_add_up_to_its_losses(batch):
    assert all(sum(fall["sides"].values()) == fall["count"] for fall in batch["falls"])
    assert {side: sum(fall["sides"].get(side, 0) for fall in batch["falls"]) for side in batch["sides"]} == {
        side: sum(lost * fights for lost, fights in figures["losses"]["counts"])
        for side, figures in batch["sides"].items()
    }


def test_strength_by_round_follows_arrivals_and_departures(batch, fights):
    def in_action(fight, side, number):
        so_far = [event for event in fight.events if event.round <= number]
        entered = {event.who for event in so_far if isinstance(event, events.Entered) and event.side == side}
        return len(entered - {e.who for e in so_far if isinstance(e, events.WentDown | events.Left | events.Escaped)})

    for side, means in batch["strength"]["sides"].items():
        assert means == pytest.approx([sum(in_action(f, side, n) for f in fights) / RUNS for n in range(8)])


def test_recorded_figures_are_placed_in_the_spread(batch, fights):
    killed, shots, fled = batch["history"]["figures"]
    dead = Counter(min(2, on_side(fight, "blue", lambda fate: fate.status == "KIA")) for fight in fights)
    assert [killed[way]["count"] for way in ("below", "equal", "above")] == [dead[0], dead[1], dead[2]]
    assert (killed["within"], shots["within"], shots["below"]["share"]) == (True, False, 1)
    gone = [sum(fate.presence in ("fled", "withdrew") for fate in fight.people.values()) for fight in fights]
    assert dict(fled["counts"]) == Counter(gone)
    assert batch["history"]["chance"] == batch["outcomes"]["red"]


def test_an_order_that_never_fired_is_known(batch):
    fired = {order["order"]: order["fired"] for order in batch["orders"]}
    assert fired["attack"] > 0
    assert fired["hold"] == 0


def test_the_best_fight_is_a_win_at_the_least_cost_and_the_typical_one_has_the_usual_winner(batch, fights):
    for side, best in batch["best"].items():
        wins = [fight for fight in fights if fight.outcome == side]
        assert fights[best["run"]] in wins
        assert losses(fights[best["run"]], side) == min(losses(fight, side) for fight in wins)
    typical = fights[batch["typical"]["run"]]
    assert typical.outcome == counts(batch["outcomes"]).most_common(1)[0][0]
    lengths = sorted(fight.rounds for fight in fights if fight.outcome == typical.outcome)
    assert abs(typical.rounds - lengths[len(lengths) // 2]) <= 1


def test_the_folder_has_a_row_for_each_fight_and_wound_and_the_logs_of_its_examples(batch, fights):
    rows = read_table(batch.folder / "fights.parquet").to_pylist()
    assert [(row["run"], row["outcome"], row["actions"], row["blue losses"]) for row in rows] == [
        (fight.run, fight.outcome, fight.actions, losses(fight, "blue")) for fight in fights
    ]
    logged = [{"run": fight.run} | wound for fight in fights for wound in fight.casualties()]
    assert read_table(batch.folder / "casualties.parquet", columns=list(logged[0])).to_pylist() == logged
    examples = read_examples(batch.folder)
    assert [example.label for example in examples] == ["Typical", "Best for red", "Best for blue", "Undecided"]
    assert all(example.logs.events == fights[example.run].events for example in examples)
    assert skirmish.read_results(batch.folder).data == batch.data
    assert skirmish.load(batch.folder / "scenario.yaml").batch(runs=RUNS, seed=SEED)["people"] == batch["people"]


def test_every_table_is_flat_rows_with_the_same_columns(batch):
    for table in filter(None, batch.tables.values()):
        assert len({tuple(row) for row in table}) == 1
        assert all(isinstance(cell, str | int | float | None) for row in table for cell in row.values())


def test_both_engines_give_the_same_batch(batch):
    assert scenario(RAID).batch(runs=RUNS, seed=SEED, engine="simpy").data == batch.data


def test_fight_37_is_the_same_alone_as_after_others_have_spent_their_ammunition(tmp_path):
    fight = scenario(TWO_A_SIDE)
    fight.batch(runs=40, seed=1, out=tmp_path)
    row, alone = read_table(tmp_path / "fights.parquet").to_pylist()[37], fight.run(1, 37)
    assert (row["outcome"], row["rounds"], row["actions"]) == (alone.outcome, alone.rounds, alone.actions)
    assert row["red shots"] == on_side(alone, "red", lambda fate: fate.shots) > 0


def test_the_shares_of_three_hostile_sides_add_up_to_one():
    sides = "".join(f"\n  {side}: {{members: {{{side}s: {{count: 2, weapons: [rifle]}}}}}}" for side in "abc")
    outcomes = scenario(f"sides:{sides}").batch(runs=300, seed=1)["outcomes"]
    assert list(outcomes) == ["a", "b", "c", "draw"]
    assert sum(share["count"] for share in outcomes.values()) == 300
    assert all(outcomes[side]["count"] > 50 for side in "abc")


def test_names_stay_text_in_a_spreadsheet(tmp_path):
    scenario(ONE_SHOT.replace("Bob:", "'=Zo\u00eb, \"B\"':").replace("blue:", "+blue:")).batch(
        runs=50, seed=1, out=tmp_path, rows="csv"
    )
    with (tmp_path / "casualties.csv").open(encoding="utf-8-sig", newline="") as file:
        assert {(row["victim"], row["side"]) for row in csv.DictReader(file)} == {('\'=Zo\u00eb, "B"', "'+blue")}
    assert "'+blue killed" in (tmp_path / "fights.csv").read_text("utf-8-sig")


def test_a_batch_with_no_wounds_still_has_its_table_of_them(tmp_path):
    scenario(ONE_SHOT, {"Ann.orders": ["hold"]}).batch(runs=5, seed=1, out=tmp_path)
    table = read_table(tmp_path / "casualties.parquet")
    assert (len(table), table.column_names[:2]) == (0, ["run", "round"])
