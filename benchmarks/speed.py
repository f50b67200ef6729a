"""Every figure in docs/speed.md, beside its yardstick and its target, in one run.

    python benchmarks/speed.py [MEASURE ...] [MAP_FILE ...]

Each figure is the median of trials that take turns with their yardstick's, so that a busy machine slows both alike.
Mesa, battlesim, MAgent2 (the `bench` extra) and a C compiler are used if they are there. A map file is a virtual
tabletop's export, on which nine a side are timed.
"""

import importlib.util
import os
import shutil
import subprocess
import sys
import tempfile
import time
from collections import Counter, defaultdict
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from pathlib import Path
from statistics import mean, median

import big_map
import every_map

import skirmish
from skirmish.play.player import Player
from skirmish.scenario import bundled
from skirmish.scenario.document import document_from_data

YARDSTICKS = Path(__file__).parent / "yardsticks"
TRIALS = 5
SQUAD = {"sergeant": 1, "gunner": 1, "veteran": 3, "rifleman": 4}
DUEL = """
rules: {wounds: {KIA: {head: 0, torso: 0, limbs: 0}, INC: {head: 50, torso: 50, limbs: 50}}}
templates: {duellist: {readiness: 2, weapons: [rifle], ammunition: 50, skills: {firearms: 3}, orders: [attack]}}
sides: {red: {members: {Ann: {like: duellist}}}, blue: {members: {Bob: {like: duellist}}}}
"""
DUELS = "party: red\nfights: [duel.yaml, {scenario: duel.yaml, days: 20}, {scenario: duel.yaml, days: 20}]"
SKIRMISH = [sys.executable, "-m", "skirmish"]
# A child's peak starts at its parent's, which may be large by then, so a small process stands between them.
PEAK_OF_A_COMMAND = """
import resource, subprocess, sys
subprocess.run(sys.argv[1:], stdout=subprocess.DEVNULL, check=True)
print(resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss)
"""


def by_turns(trials=TRIALS, **measures):
    results = [{name: measure() for name, measure in measures.items()} for _ in range(trials)]
    return {name: median(result[name] for result in results) for name in measures}


def show(what, figure, target=None, met=None):
    verdict = "" if target is None else f"target {target}: {'met' if met else 'MISSED'}"
    print(f"  {what:52}{figure:>14}   {verdict}".rstrip(), flush=True)


def yardstick(command, figure="actions/s"):
    printed = subprocess.check_output(command, text=True, stderr=subprocess.DEVNULL)
    return float(dict(pair.split("=") for pair in printed.split())[figure])


def plain_simpy():
    return yardstick([sys.executable, YARDSTICKS / "baseline_simpy.py", "60"])


def squads_of(a_side):
    counts = {name: round(count * a_side / 9) for name, count in SQUAD.items()}
    counts["rifleman"] += a_side - sum(counts.values())
    return {f"{side} {name}.count": count for side in ("west", "east") for name, count in counts.items()}


def squads(a_side=9):
    return skirmish.load("squads", None if a_side == 9 else squads_of(a_side))


def batch_rate(scenario, runs):
    """Actions a second in a whole batch, tallies and all."""
    start = time.process_time()
    actions = scenario.batch(runs=runs, seed=1, workers=1)["actions"]
    return actions / (time.process_time() - start)


def seconds(command):
    with tempfile.TemporaryDirectory() as folder:
        start = time.perf_counter()
        subprocess.run(command, check=True, capture_output=True, cwd=folder)
        return time.perf_counter() - start


def one_core():
    """Actions a second on squads.yaml, one core"""
    scenario, runs = squads(), 10_000
    per_fight = scenario.batch(runs=runs, seed=1, workers=1)["actions"] / runs
    measures = {"Skirmish": lambda: batch_rate(scenario, runs), "plain SimPy": plain_simpy}
    with tempfile.TemporaryDirectory() as folder:
        if importlib.util.find_spec("mesa"):
            measures["Mesa"] = lambda: yardstick([sys.executable, YARDSTICKS / "baseline_mesa.py", "50"])
        if compiler := shutil.which("cc"):
            subprocess.check_call([compiler, "-O3", "-o", Path(folder, "limit"), YARDSTICKS / "limit.c"])
            measures["tuned C"] = lambda: yardstick([Path(folder, "limit"), "50000"])
        rates = by_turns(9, **measures)
    ours = rates.pop("Skirmish")
    show("Skirmish, actions a second", f"{ours:,.0f}")
    for name, rate in rates.items():
        target = (150, ours / rate >= 150) if name == "plain SimPy" else ()
        show(f"times {name}, at {rate:,.0f} a second", f"{ours / rate:.3g}", *target)
    show(f"fights a second, of {per_fight:.0f} actions each", f"{ours / per_fight:,.0f}")
    events = (event for run in range(200) for event in scenario.run(1, run).events)
    mix = Counter(type(event).__name__ for event in events if isinstance(event, skirmish.events.Action))
    print("  mix of actions:", ", ".join(f"{name} {count / mix.total():.1%}" for name, count in mix.most_common()))


def battlesim():
    """Fights a second, nine against nine, one core"""
    if not importlib.util.find_spec("battlesim"):
        return show("battlesim is not installed", "")
    scenario, runs = squads(), 10_000

    def rate():
        start = time.perf_counter()
        scenario.batch(runs=runs, seed=1, workers=1)
        return runs / (time.perf_counter() - start)

    command = [sys.executable, YARDSTICKS / "baseline_battlesim.py"]
    rates = by_turns(3, ours=rate, theirs=lambda: yardstick(command, "fights/s"))
    ratio = rates["ours"] / rates["theirs"]
    show(f"{rates['ours']:,.0f}, times battlesim's {rates['theirs']:,.0f}", f"{ratio:.2f}", "above 1", ratio > 1)


def magent2():
    """Actions a second, nine against nine, one core"""
    if not importlib.util.find_spec("magent2"):
        return show("MAgent2 is not installed", "")
    os.environ["OMP_NUM_THREADS"] = "1"
    command = [sys.executable, YARDSTICKS / "baseline_magent2.py"]
    rates = by_turns(3, ours=partial(batch_rate, squads(), 5000), theirs=partial(yardstick, command))
    show(f"{rates['ours']:,.0f}, times MAgent2's {rates['theirs']:,.0f}", f"{rates['ours'] / rates['theirs']:.2f}")


def workers():
    """Two workers against one, for the whole command"""

    def timed(runs, workers, copies=1):
        command = [*SKIRMISH, "batch", "squads", "--runs", str(runs), "--seed", "1", "--json", "--workers", workers]
        with ThreadPoolExecutor(copies) as pool:
            return max(pool.map(seconds, [command] * copies))

    runs = 30_000
    times = by_turns(
        3, one=partial(timed, runs, "1"), two=partial(timed, runs, "2"), apart=partial(timed, runs // 2, "1", 2)
    )
    ratio = times["one"] / times["two"]
    show(f"{runs:,} fights: {times['two']:.1f} s against {times['one']:.1f} s", f"{ratio:.2f}", 1.8, ratio >= 1.8)
    show("two separate commands, with half of them each", f"{times['one'] / times['apart']:.2f}")


def game():
    """A game of platoon-action in which everyone is a player, in milliseconds"""
    scenario = skirmish.load("platoon-action")
    sides = {fate.side for fate in scenario.run(1).people.values()}
    for table_dice in (False, True):
        game, times = scenario.game(1, players=sides, table_dice=table_dice), defaultdict(list)

        def timed(name, work, times=times):
            start = time.perf_counter()
            work()
            times[name].append(1000 * (time.perf_counter() - start))

        while game.question:
            if game.question.kind == "action":
                timed("listing the choices", lambda game=game: game.question.choices)
            timed("a step", partial(game.answer, None))
            timed("a copy", game.copy)
        for _ in times["a step"]:
            timed("an undo", lambda game=game: (game.undo(), game.question))
        for name, taken in times.items():
            what = f"{name}{', with table dice' * table_dice}: mean, and slowest"
            show(what, f"{mean(taken):.2f}, {max(taken):.0f}")


def app():
    """The app in Chromium, in milliseconds"""
    if not (importlib.util.find_spec("playwright") and shutil.which("chromium")):
        return show("this needs Chromium and the `test` extra", "")
    import at_the_table

    steps = sorted(at_the_table.steps("platoon-action", 200))
    show("a step of platoon-action: median", f"{median(steps):.0f}", "about 100", median(steps) <= 110)
    show("19 in 20 are within, and the slowest", f"{steps[189]:.0f}, {steps[-1]:.0f}")
    opening, later = at_the_table.odds("squads", 30)
    show("first odds for squads, from opening the game", f"{opening:.0f}", "about 1,000", opening <= 1100)
    show("and from a step: median, and slowest", f"{median(later):.0f}, {max(later):.0f}")
    for name in "coaching-inn", "squads", "platoon-action":
        shown, odds = map(median, zip(*at_the_table.edits(name, 9), strict=True))
        show(f"an edit to {name}, and its first odds", f"{shown:.0f}, {odds:.0f}", "about 1,000", odds <= 1100)


def long_scripts():
    """Microseconds an action, to load a saved fight and replay it"""
    watchers = {"count": 10, "readiness": 1, "orders": [{"watch": None, "if": {"chance": "99%"}}]}
    for rounds in (125, 1300):
        sides = {side: {"members": {f"{side} watcher": watchers}} for side in ("red", "blue")}
        fight = skirmish.Scenario(document_from_data({"format": 2, "sides": sides, "end": rounds})).run(1)
        with tempfile.TemporaryDirectory() as folder:
            fight.as_script().save(Path(folder, "long.yaml"))
            start = time.perf_counter()
            script = skirmish.load(Path(folder, "long.yaml"))
            loaded = time.perf_counter()
            script.replay()
        figures = (1e6 * taken / fight.actions for taken in (loaded - start, time.perf_counter() - loaded))
        show(f"{fight.actions:,} actions", " and ".join(f"{figure:.0f}" for figure in figures))


def logged():
    """Fully logged fights on SimPy"""
    scenario = squads()

    def rate():
        start = time.perf_counter()
        return sum(scenario.run(1, run).actions for run in range(60)) / (time.perf_counter() - start)

    rates = by_turns(ours=rate, plain=plain_simpy)
    ratio = rates["ours"] / rates["plain"]
    show(f"{rates['ours']:,.0f} actions a second, times plain SimPy", f"{ratio:.2f}", 1, ratio >= 1)


def start_up():
    """skirmish replay pub-brawl, whole process"""
    times = by_turns(
        11,
        ours=lambda: seconds([*SKIRMISH, "replay", "pub-brawl"]),
        bare=lambda: seconds([sys.executable, "-c", "import simpy, networkx, yaml"]),
    )
    ratio = times["ours"] / times["bare"]
    show(
        f"{times['ours']:.2f} s, times the bare imports' {times['bare']:.2f} s", f"{ratio:.2f}", "4 at most", ratio <= 4
    )


def big_sides():
    """Time per action with more people on the same farm"""
    players = {size: Player(squads(size)._prepared) for size in (9, 90, 900)}

    def cost(size, runs):
        start = time.process_time()
        actions = players[size].play(1, 0, runs).fights[:, 3].sum()
        return (time.process_time() - start) / actions

    costs = by_turns(few=partial(cost, 9, 3000), many=partial(cost, 90, 200), most=partial(cost, 900, 5))
    ratio = costs["many"] / costs["few"]
    show("90 a side, times 9 a side", f"{ratio:.2f}", "3 at most", ratio <= 3)
    show("900 a side, times 9 a side", f"{costs['most'] / costs['few']:.2f}")


def show_cold(name, scenario, runs, trials=3):
    figures = [(*every_map.batch(scenario, runs), plain_simpy()) for _ in range(trials)]
    rate, megabytes, taken, plain = map(median, zip(*figures, strict=True))
    what = f"{name}, {runs:,} fights: {taken:.1f} s, {megabytes:.0f} MB"
    show(what, f"{rate:,.0f}, {rate / plain:.3g} times plain SimPy")


def towns():
    """Actions a second on large grids, from cold"""
    for name, runs in ("town100", 1000), ("town200", 100):
        show_cold(name, (every_map.TOWNS / f"{name}.yaml").resolve(), runs)


def scenarios():
    """Actions a second on each bundled scenario, from cold"""
    for name in bundled.names():
        # About half a million actions, or the shortest would time little but imports.
        per_fight = skirmish.load(name).batch(runs=20, seed=1, workers=1)["actions"] / 20
        show_cold(name, name, int(round(500_000 / per_fight, -2)))


def map_files(files):
    print("Actions a second with nine a side, from cold")
    for file in files:
        with tempfile.TemporaryDirectory() as folder:
            show_cold(file.name, every_map.nine_a_side(file, folder), 1000)


def reports():
    """Seconds for a whole batch, and how many more with --report"""
    crowd = [f"--set={path}={count}" for path, count in squads_of(90).items()]
    town = (every_map.TOWNS / "town200.yaml").resolve()
    for name, batch in ("180 people", ["squads", *crowd, "--runs", 100]), ("town200", [town, "--runs", 20]):
        command = partial(every_map.command, "batch", *batch)
        times = by_turns(3, bare=command, reported=partial(command, "--report"))
        show(f"{name}, {batch[-1]} fights", f"{times['bare']:.1f}, {times['reported'] - times['bare']:.1f}")


def picture():
    """A sweep of 12 cells, with a picture of 40 MB in the map file and with none"""
    with tempfile.TemporaryDirectory() as folder:
        sweep = partial(every_map.command, "sweep", "--vary", "red rifleman.count=1..12", "--runs", 200)
        heavy, light = (partial(sweep, every_map.with_a_picture(megabytes, folder)) for megabytes in (40, 0))
        times = by_turns(3, heavy=heavy, light=light)
    show(f"{times['heavy']:.1f} s against {times['light']:.1f} s", f"{times['heavy'] / times['light']:.2f}")


def memory():
    """Peak memory of a one-process batch that keeps a row for each fight and wound"""

    def peak(runs):
        with tempfile.TemporaryDirectory() as folder:
            command = [*SKIRMISH, "batch", "squads", "--runs", str(runs), "--workers", "1", "--out", folder, "--json"]
            size = int(subprocess.check_output([sys.executable, "-c", PEAK_OF_A_COMMAND, *command]))
        return size / (2**20 if sys.platform == "darwin" else 2**10)

    if not importlib.util.find_spec("resource"):
        return show("not measured on this system", "")
    few, many = peak(10_000), peak(100_000)
    growth = many / few - 1
    show(f"100,000 runs ({many:.0f} MB) over 10,000 ({few:.0f} MB)", f"{growth:+.1%}", "10% at most", growth <= 0.1)


def drawn_map():
    """A drawn map of 60 by 60 squares, with 40 a side"""
    figures = big_map.measure()
    first, later = figures.pop("ready, s")
    show("ready the first time, s", f"{first:.1f}", "under 10", first < 10)
    show("ready again, s", f"{later:.1f}", "about 1", later < 1.5)
    for name, (_, value) in figures.items():
        show(name, f"{value:.1f}", *(("under 1,000", value < 1000) if "MB" in name else ()))


def campaign():
    """A campaign against batches of its fights, on one core"""
    with tempfile.TemporaryDirectory() as folder:
        # The shortest of fights, in which carrying the party counts for most. Nobody dies, so each is fought.
        (duel := Path(folder, "duel.yaml")).write_text(DUEL)
        (duels := Path(folder, "duels.yaml")).write_text(DUELS)
        home = bundled.folder() / "long-way-home"
        for name, file, fights, runs in (
            ("long-way-home", home, [home / f"{each}.yaml" for each in ("ford", "farm", "bridge")], 5000),
            ("three duels", duels, [duel] * 3, 100_000),
        ):
            together, apart = [skirmish.load_campaign(file)], list(map(skirmish.load, fights))
            times = by_turns(together=partial(timed, together, runs), apart=partial(timed, apart, runs))
            ratio = times["together"] / times["apart"]
            show(f"{name}, times as long", f"{ratio:.2f}", "2 or less", ratio <= 2)


def timed(subjects, runs):
    start = time.process_time()
    for subject in subjects:
        subject.batch(runs=runs, seed=1, workers=1)
    return time.process_time() - start


MEASURES = {
    each.__name__: each
    for each in (
        one_core,
        battlesim,
        magent2,
        workers,
        logged,
        game,
        app,
        long_scripts,
        start_up,
        big_sides,
        drawn_map,
        scenarios,
        towns,
        reports,
        picture,
        memory,
        campaign,
    )
}

if __name__ == "__main__":
    files = [Path(each) for each in sys.argv[1:] if each not in MEASURES]
    if unknown := [str(file) for file in files if not file.is_file()]:
        sys.exit(f"There is no measure or file called {', '.join(unknown)}. Choose from: {', '.join(MEASURES)}.")
    if not skirmish.COMPILED:
        sys.exit("The engine is not compiled. Run `python go.py setup` first.")
    for name in filter(MEASURES.__contains__, sys.argv[1:] or MEASURES):
        print(f"{MEASURES[name].__doc__} ({name})")
        MEASURES[name]()
    if files:
        map_files(files)
