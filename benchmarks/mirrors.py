"""How much a searched plan gains over `default`, in fights whose two sides and halves of the map are mirror images.

    python -m benchmarks.mirrors [--fights N] [--seeds K] [--workers W] [CASE ...]

It prints each best plan. An order that keeps coming up is one that the doctrines have yet to learn.
"""

import argparse
from statistics import mean

import skirmish
from skirmish.ground.squares import square_name
from skirmish.scenario.document import document_from_data

HALVES = {
    "field": """
..............
..|......%%...
..|...........
......&&......
......&&...|..
...........|..
..%%..........
........--....
..............
""",
    "street": """
.####=##..##=#
.#.....#..#...
.#.....=..#...
.###+###..##+#
..............
.....%%....-..
..............
.##=#+##..###=
.#.....#..+...
""",
    "halls": """
############
#....#......
#....+...%..
#....#......
###.#####.##
#.....#.....
#..%..=..--.
#...........
############
""",
}
RIFLES = {"weapons": ["rifle"], "skills": {"firearms": 1}}
PISTOLS = {"weapons": ["pistol", "knife"], "skills": {"firearms": 1}}
SWORDS = {"weapons": ["sword"], "skills": {"melee": 1}}


def mirrored(half, kit, metres):
    """A leader and four others, who start in a column at each end."""
    rows = [row + row[::-1] for row in HALVES[half].split()]
    sides = {}
    for side, column in ("west", 1), ("east", len(rows[0]) - 2):
        leader = {"readiness": 3, "skills": kit["skills"] | {"leadership": 1}}
        members = {f"{side} leader": leader, f"{side} fighter": {"count": 4, "readiness": 2}}
        ends = [square_name(row, column + step * (1 if side == "west" else -1)) for row, step in ((5, 0), (6, 2))]
        sides[side] = kit | {"at": ":".join(ends), "members": members}
    return skirmish.Scenario(document_from_data({"map": {"grid": "\n".join(rows), "scale": metres}, "sides": sides}))


CASES = {
    "squads": lambda: skirmish.load("squads"),
    "rifles in a field": lambda: mirrored("field", RIFLES, 4),
    "rifles in a street": lambda: mirrored("street", RIFLES, 2),
    "pistols in a street": lambda: mirrored("street", PISTOLS, 2),
    "pistols indoors": lambda: mirrored("halls", PISTOLS, 2),
    "swords indoors": lambda: mirrored("halls", SWORDS, 2),
}


def main():
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("cases", nargs="*", default=list(CASES))
    for option, usual in ("--fights", 10_000), ("--seeds", 1), ("--workers", 1):
        parser.add_argument(option, type=int, default=usual)
    asked = parser.parse_args()
    gains = []
    for case in asked.cases:
        scenario = CASES[case]()
        for seed in range(1, asked.seeds + 1):
            best = scenario.plan("west", fights=asked.fights, seed=seed, workers=asked.workers)["plans"][0]
            # Both on the same fresh dice, and more of them than the search reports on.
            written, planned = (
                each.batch(runs=2000, seed=seed + 1000, workers=asked.workers)["outcomes"]["west"]["share"]
                for each in (scenario, scenario.change(best["set"]))
            )
            gains.append(100 * (planned - written))
            print(f"{case:20} {100 * written:4.0f}% to {100 * planned:3.0f}%  {best['text']}", flush=True)
    print(f"A plan gains {mean(gains):.1f} points on average.")


if __name__ == "__main__":
    main()
