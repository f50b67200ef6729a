"""How good the plans from `skirmish plan` are, beside what else the same number of fights would buy.

    python -m benchmarks.plans [--fights N] [--seeds K] [--first-seed S] [--workers W] [CASE ...]

It needs the `bench` extra. The rivals choose among the same orders, by the same score, and spend every fight on
choosing, while `plan` spends three in ten of its own on pruning and reporting. Whatever each picks is then judged on
the same fresh dice. The figures are counts and not timings, so they are the same on any machine.
"""

import argparse
from collections import defaultdict
from functools import partial
from math import sqrt
from random import Random
from statistics import mean, stdev

import numpy as np
import optuna

import skirmish
from benchmarks.sense.fights import meeting
from benchmarks.sense.fights.sites import site_of
from skirmish.batch.chunks import Matchup
from skirmish.batch.intervals import Z
from skirmish.batch.job import Job
from skirmish.batch.options import Options
from skirmish.batch.runner import Runner
from skirmish.studies.planning.aims import SEARCHING, read_aim
from skirmish.studies.planning.arena import Arena, play_changes
from skirmish.studies.planning.choices import Choices
from skirmish.studies.planning.proposals import Proposals
from skirmish.studies.planning.tasks import AS_WRITTEN
from skirmish.studies.planning.units import units_of
from skirmish.studies.planning.writing import as_changes

JUDGING, CONFIRMING = 1000, 10_000
"""Among so many contests, the judging dice alone will put some rival ahead. Such a one is judged again, on others."""
FIRST_SEED = 127
"""The search was tuned on seeds below it. Tune on those, so that these stay a fair test."""
MOST_TEAMS, FINALISTS, PLAY_OFF = 3, 5, 0.2


def four_a_side(kind):
    """Equal sides with no orders, on one of the sense benchmark's maps."""
    site = site_of(kind, 1, 0)
    soldier = {"count": 4, "readiness": 2, "weapons": ["rifle"], "skills": {"firearms": "familiarity"}}
    starts = meeting(Random(kind), site).spare
    sides = {side: {"members": {f"{side} soldier": soldier | {"at": at}}} for side, at in starts.items()}
    return skirmish.Scenario(site.prepare({"map": site.map, "sides": sides}).document)


CASES = {
    "squads": (partial(skirmish.load, "squads"), "west"),
    "section-attack": (partial(skirmish.load, "section-attack", variant="veteran defenders"), "section"),
    "patrol-ambush": (partial(skirmish.load, "patrol-ambush"), "patrol"),
    "ok-corral": (partial(skirmish.load, "ok-corral"), "Cowboys"),
    "pub-brawl": (partial(skirmish.load, "pub-brawl"), "army"),
    "house-clearing": (partial(skirmish.load, "house-clearing"), "gunmen"),
    "field": (partial(four_a_side, "field"), "red"),
    "coaching-inn": (partial(skirmish.load, "coaching-inn"), "guards"),
    "building": (partial(four_a_side, "vtt"), "red"),
}
"""House-clearing and the field are grids, and the last two are map files."""


def drawn(choices, pick):
    """Up to three tasks, and who has which. Each part is as likely to be left out as put in."""

    def task(team):
        kinds = [kind for kind, parts in choices.parts.items() if parts and pick(f"{team} has {kind}", 2)]
        return AS_WRITTEN.with_parts({k: choices.parts[k][pick(f"{team} {k}", len(choices.parts[k]))] for k in kinds})

    tasks = [task(team) for team in range(1 + pick("teams", MOST_TEAMS))]
    return tuple(tasks[pick(f"unit {unit}", MOST_TEAMS) % len(tasks)] for unit in range(len(choices.units)))


def best_of(arena, plans, fights):
    played = arena.play(plans, arena.new_dice(fights // len(plans)))
    return max(played, key=lambda plan: arena.aim.score(played[plan]))


def by_trials(arena, fights, ask):
    """`ask` gives a plan, and what to tell its score to. The best few then play off against the written orders."""
    dice, scores = arena.new_dice(round(sqrt(fights) / 2)), {}
    for _ in range(int(fights * (1 - PLAY_OFF)) // len(dice)):
        plan, tell = ask()
        if plan not in scores:
            scores[plan] = arena.aim.score(arena.play([plan], dice)[plan], SEARCHING)
        tell(scores[plan])
    finalists = [*sorted(scores, key=scores.get)[-FINALISTS:], arena.choices.as_written]
    return best_of(arena, finalists, fights - arena.spent)


def best_doctrine(arena, fights, seed):
    return best_of(arena, [arena.choices.as_written, *Proposals(arena.choices, seed, False).doctrines()], fights)


def random_search(arena, fights, seed):
    dice = Random(seed)
    return by_trials(arena, fights, lambda: (drawn(arena.choices, lambda _, ways: dice.randrange(ways)), float))


def with_optuna(arena, fights, seed):
    study = optuna.create_study(direction="maximize", sampler=optuna.samplers.TPESampler(seed=seed))

    def ask():
        trial = study.ask()
        plan = drawn(arena.choices, lambda name, ways: trial.suggest_categorical(name, range(ways)))
        return plan, partial(study.tell, trial)

    return by_trials(arena, fights, ask)


RIVALS = {"doctrine": best_doctrine, "random": random_search, "Optuna": with_optuna}


def contest(case, fights, seed, workers):
    """Whether each method's pick won each of the judging fights, and then the confirming ones if any are needed."""
    load, side = CASES[case]
    scenario = load()
    prepared = scenario._prepared
    matchup, aim = Matchup.of(prepared), read_aim(prepared.cast, side, None, ())
    choices = Choices(prepared, units_of(prepared, [side], (), ()))
    picks = {"written": {}, "plan": scenario.plan(side, fights=fights, seed=seed, workers=workers)["plans"][0]["set"]}
    job = Job(Options(workers=workers), seed, Runner(workers, None, None, None))
    job.runner.bench.set_up(matchup, prepared)
    for name, rival in RIVALS.items():
        picks[name] = as_changes(rival(Arena(job, matchup, choices, aim, name), fights, seed), choices)

    def judged(names, runs, dice):
        arms = [(picks[name], range(runs)) for name in names]
        scores = play_changes(job, matchup, arms, (aim.measure,), job.other_seed(dice))
        return {name: each[0] for name, each in zip(names, scores, strict=True)}

    wins = judged(picks, JUDGING, "judging")
    ahead = [name for name in wins if beats_the_plan(wins, name)]
    again = judged(["plan", *ahead], CONFIRMING, "confirming") if ahead else {}
    job.runner.close()
    return wins, again


def beats_the_plan(wins, name):
    lead = wins["plan"] - wins[name]
    return lead.mean() + Z * np.std(lead) / sqrt(len(lead)) < 0


def row(wins):
    return "  ".join(
        f"{name} {100 * won.mean():5.1f}{' *'[int(beats_the_plan(wins, name))]}" for name, won in wins.items()
    )


def main():
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("cases", nargs="*", default=list(CASES))
    for option, usual in ("--fights", 10_000), ("--seeds", 3), ("--first-seed", FIRST_SEED), ("--workers", 1):
        parser.add_argument(option, type=int, default=usual)
    asked = parser.parse_args()
    optuna.logging.set_verbosity(optuna.logging.ERROR)
    leads = defaultdict(list)
    print("Wins in 100. A star marks a rival that clearly beat `plan`.")
    for seed in range(asked.first_seed, asked.first_seed + asked.seeds):
        for case in asked.cases:
            wins, again = contest(case, asked.fights, seed, asked.workers)
            for name, won in wins.items():
                leads[name].append(100 * float((wins["plan"] - won).mean()))
            print(f"{case:15} seed {seed}  {row(wins)}", flush=True)
            if again:
                print(f"  On {CONFIRMING:,} other fights: {row(again)}", flush=True)
    for name in ("written", *RIVALS):
        lead = leads[name]
        error = f", with a standard error of {stdev(lead) / sqrt(len(lead)):.1f}" if len(lead) > 1 else ""
        print(f"`plan` leads {name} by {mean(lead):+.1f} points on average{error}. Its worst is {min(lead):+.1f}.")


if __name__ == "__main__":
    main()
