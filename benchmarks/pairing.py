"""How many fewer runs a comparison needs on the same dice than on separate dice.

    python benchmarks/pairing.py [RUNS]

For an interval of a given width, the runs needed are in proportion to the variance of the difference. On separate
dice that is the sum of the two variances; on the same dice it is measured fight by fight. These are counts and not
timings, so they are the same on any machine.
"""

import sys

import skirmish

CHANGES = {
    "small: torso KIA 40% to 44%, exact chart": ({"rules.wounds.chart": "exact"}, {"rules.wounds.KIA.torso": 44}),
    "small: one gunner's skill +1": ({}, {"west gunner.skills.firearms": 3}),
    "middling: one more rifleman": ({}, {"west rifleman.count": 5}),
    "large: three veterans to one": ({}, {"west veteran.count": 1}),
}


def measure(base, change, runs):
    """The difference in wins, and the variance of one fight's difference on separate dice and on the same dice."""
    study = skirmish.load("squads", base).compare({"changed": change}, runs=runs, seed=1)
    effect = study["effects"]["changed"]
    separate = sum(level["value"] * (1 - level["value"]) for level in study["levels"].values())
    return effect["value"], separate, effect["changed"] / runs - effect["value"] ** 2


def main(runs=10_000):
    print(f"squads, {runs:,} fights of each; runs needed for one point either way\n")
    print(f"{'change':42}{'points':>8}{'separate':>10}{'paired':>9}{'saving':>9}")
    for name, (base, change) in CHANGES.items():
        effect, separate, paired = measure(base, change, runs)
        needed = [round(variance * (1.96 / 0.01) ** 2, -1) for variance in (separate, paired)]
        saving = f"{separate / paired:.1f}x" if paired else "none differ"
        print(f"{name:42}{100 * effect:+8.1f}{needed[0]:10,.0f}{needed[1]:9,.0f}{saving:>9}")


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
