from math import comb

import numpy as np
import pytest
from scipy import stats
from small_fights import HITS, ONE_SHOT, TWO_A_SIDE, holds, near, scenario

from skirmish import BadInput
from skirmish.batch.intervals import Spread, share
from skirmish.batch.options import parse_precision
from skirmish.batch.trials import Difference
from skirmish.batch.wording import amount, chance, percent

SEEDS = 200
"""Of which 190 should cover, with a standard error of 3.1."""


def about_95_in_100(covered):
    return 180 <= sum(covered) <= 199


@pytest.mark.parametrize(("count", "runs"), [(0, 20), (1, 1), (7, 20), (512, 1000), (1000, 1000)])
def test_a_share_has_the_wilson_interval(count, runs):
    expected = stats.binomtest(count, runs).proportion_ci(method="wilson")
    assert (share(count, runs)["low"], share(count, runs)["high"]) == pytest.approx(tuple(expected), abs=1e-9)


@pytest.mark.parametrize(("up", "down"), [(0.02, 0), (0.11, 0), (0.1, 0.05), (0.3, 0.3)])
def test_a_paired_difference_covers_summed_over_every_result_of_100_fights(up, down):
    covered = sum(
        comb(100, ups) * comb(100 - ups, downs) * up**ups * down**downs * (1 - up - down) ** (100 - ups - downs)
        for ups in range(60)
        for downs in range(min(60, 101 - ups) if down else 1)
        if holds(Spread({1: ups, -1: downs, 0: 100 - ups - downs}).estimate(), up - down)
    )
    assert 0.94 <= covered <= (0.975 if up > 0.05 else 1)


def difference_of(scores, others):
    difference = Difference(of_chances=False)
    difference.add(np.array(scores), np.array(others))
    return difference.estimate()


@pytest.mark.parametrize("rate", [0.005, 0.02, 0.05, 0.2])
def test_a_difference_that_is_rare_and_large_is_covered_summed_over_every_result_of_100_fights(rate):
    rounds = [2, 6, 10, 14, 18] * 20
    covered = sum(
        stats.binom.pmf(upset, 100, rate)
        for upset in range(60)
        if holds(difference_of([each + 12 * (run < upset) for run, each in enumerate(rounds)], rounds), 12 * rate)
    )
    assert 0.94 <= covered <= (0.98 if rate > 0.1 else 1.001)


@pytest.mark.parametrize(("scores", "others"), [([3, 5, 9, 20], [3, 5, 9, 4]), ([3, 9], [3, 9]), ([4, 4], [4, 4])])
def test_an_interval_in_seconds_is_six_times_that_in_rounds(scores, others):
    longer = [6 * each for each in scores], [6 * each for each in others]
    assert difference_of(*longer)["high"] == pytest.approx(6 * difference_of(scores, others)["high"])
    assert Spread(longer[0]).count_estimate()["high"] == pytest.approx(6 * Spread(scores).count_estimate()["high"])


def test_a_precision_holds_a_mean_within_its_share():
    fight = scenario(TWO_A_SIDE)
    for seed in range(5):
        study = fight.compare(measure="seconds", precision="10%", seed=seed)
        effect = study["effects"]["drilled"]
        assert effect["high"] - effect["value"] <= 0.1 * study["levels"]["base"]["value"]


def test_intervals_hold_one_in_six_on_about_95_seeds_in_100():
    fight = scenario(ONE_SHOT)
    batches = [fight.batch(runs=200, seed=seed) for seed in range(SEEDS)]
    assert about_95_in_100(holds(batch["outcomes"]["red"], 1 / 6) for batch in batches)
    assert about_95_in_100(holds(batch["sides"]["blue"]["losses"]["mean"], 1 / 6) for batch in batches)


def test_they_still_do_when_the_precision_chooses_the_runs(monkeypatch):
    monkeypatch.setattr("skirmish.batch.job.PARTS", 1)
    fight = scenario(ONE_SHOT)
    shares = [fight.batch(precision="5%", seed=seed)["outcomes"]["red"] for seed in range(SEEDS)]
    assert about_95_in_100(holds(found, 1 / 6) for found in shares)
    assert max(found["high"] - found["low"] for found in shares) <= 0.1


def test_paired_intervals_hold_the_exact_difference_with_precision_too(monkeypatch):
    monkeypatch.setattr("skirmish.batch.job.PARTS", 1)
    fight = scenario(ONE_SHOT)
    effects = [fight.compare(["steady"], precision="5%", seed=seed)["effects"]["steady"] for seed in range(SEEDS)]
    assert about_95_in_100(holds(effect, HITS[1] - HITS[0]) for effect in effects)
    assert max(effect["high"] - effect["low"] for effect in effects) <= 0.1


def test_a_precision_gives_the_same_as_its_number_of_runs_and_needs_fewer_for_a_rare_result():
    even, rare = (scenario(ONE_SHOT, {"pistol.dm": dm}) for dm in (3, -2))
    batch = rare.batch(precision=0.01, seed=4)
    assert batch.data == rare.batch(runs=batch["runs"], seed=4).data
    assert batch["runs"] < even.batch(precision=0.01, seed=4)["runs"] / 2


def test_neighbouring_seeds_share_no_runs(tmp_path):
    from pyarrow.parquet import read_table

    wins = []
    for seed in (1, 2):
        scenario(ONE_SHOT, {"pistol.dm": 3}).batch(runs=2000, seed=seed, out=tmp_path / str(seed))
        wins.append(read_table(tmp_path / str(seed) / "fights.parquet")["outcome"].to_pylist())
    agreeing = HITS[3] ** 2 + (1 - HITS[3]) ** 2
    for one, other in (wins, (wins[0][1:], wins[1][:-1]), (wins[0][:-1], wins[1][1:])):
        assert near(sum(map(str.__eq__, one, other)) / len(one), agreeing, len(one))


def test_no_wins_in_twenty_fights_has_an_upper_bound_and_no_idle_decimals():
    batch = scenario(ONE_SHOT).batch(runs=20, seed=1)
    assert batch["outcomes"]["blue"]["high"] == pytest.approx(0.161, abs=0.001)
    assert "0% (0 to 17) go to blue" in batch.answer


def test_digits_grow_with_the_runs_and_the_rare_is_never_shown_as_impossible():
    assert [chance(share(runs // 6, runs), runs) for runs in (600, 60_000, 6_000_000)] == [
        "17% (13 to 20)",
        "16.7% (16.3 to 17.0)",
        "16.67% (16.63 to 16.70)",
    ]
    assert (percent(0.001, 1000), percent(0.999, 1000)) == ("<1%", ">99%")
    assert amount({"value": 3.14159, "low": 3.1102, "high": 3.1729}) == "3.14 (3.11 to 3.18)"
    assert amount({"value": -4.2, "low": -7.95, "high": -0.45}, sign="+") == "-4.2 (-8.0 to -0.4)"


def test_a_precision_needs_its_per_cent_sign():
    assert [parse_precision(given) for given in ("0.5%", "0,5 %", "\u00b10.5%", 0.005)] == [0.005] * 4
    for unclear in ("0.5", 0.5, "0%", "fine", float("nan")):
        with pytest.raises(BadInput, match=r"such as 0\.5%"):
            parse_precision(unclear)


def test_an_exact_nothing_has_no_idle_decimals():
    assert amount({"value": 0.0, "low": 0.0, "high": 0.00052}) == "0 (0 to 0.0006)"
    assert amount({"value": 0.0, "low": 0.0, "high": 0.0093}) == "0 (0 to 0.01)"
    assert [chance(share(count, 10_000), 10_000) for count in (0, 10_000)] == ["0% (0 to 0.1)", "100% (99.9 to 100)"]


def test_a_difference_that_is_clear_of_zero_is_never_shown_as_reaching_it():
    assert amount({"value": -4.0, "low": -7.97, "high": -0.03}, sign="+") == "-4.00 (-7.97 to -0.03)"
