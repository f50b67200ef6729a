"""A study, as the terminal shows it."""

from collections.abc import Callable

from skirmish.batch.findings import STUCK_TITLE, stuck_rows
from skirmish.batch.intervals import Json
from skirmish.batch.wording import amount, chance, change, level, verdict, winning
from skirmish.cli.batch_answer import tell_batch
from skirmish.cli.playing import Playing
from skirmish.cli.terminal import say, say_table, say_wrapped
from skirmish.output.text import counted
from skirmish.studies.factors import shown_value

MOST_STEPS = 40
"""A longer fight is shown round by round."""


def tell(data: Json, playing: Playing) -> None:
    kind = data["kind"]
    each = "" if kind == "batch" else " each"
    start = f", from step {data['from_step']}" if data.get("from_step") else ""
    say(f"{data['title']} (seed {data['seed']}, {counted(data['runs'], 'fight')}{each}{start})", "")
    if data.get("doubt"):
        _doubted(data, playing)
    say_wrapped(data["answer"])
    say("Brackets hold 95% intervals.")
    if kind == "batch":
        tell_batch(data, playing)
    else:
        say()
        _TELLERS[kind](data)
    if kind == "compare":
        _changed_runs(data, playing)
    for note in data.get("notes", ()):
        say()
        say_wrapped(note)


def _doubted(data: Json, playing: Playing) -> None:
    doubt = data["doubt"]
    say_wrapped(doubt["text"])
    if doubt.get("stuck"):
        say(STUCK_TITLE)
        say_table((), stuck_rows(doubt), "<<<>", indent=2)
    if playing.of_scenario and doubt["run"] is not None:
        say(f"To see why: {playing.command(data['seed'], doubt['run'], data['from_step'], *_worst(data), '--explain')}")
    say()


def _worst(data: Json) -> list[str]:
    """The options that give the variant or cell with the most undecided fights."""
    if data["kind"] == "compare":
        return _variant(list(data["variants"])[data["doubt"]["worst"]])
    changes = data["cells"][data["doubt"]["worst"]]["set"] if data["kind"] == "sweep" else {}
    return [word for path, value in changes.items() for word in ("--set", f"{path}={shown_value(value)}")]


def _variant(name: str) -> list[str]:
    return [] if name == "base" else ["--set" if "=" in name else "--variant", name]


def _compared(data: Json) -> None:
    runs, variants = data["runs"], data["variants"]
    if "moment" in data:
        changes = [(f"{path} becomes {shown_value(value)}.",) for path, value in data["change"].items()]
        say(f"Step {data['from_step']}")
        say_table((), [*data["moment"].items(), *(("what if", *change) for change in changes)], indent=2)
        say()
    outcomes = list(dict.fromkeys(name for batch in variants.values() for name in batch["outcomes"]))
    rows = [
        (name, *(chance(batch["outcomes"][o], runs) if o in batch["outcomes"] else "" for o in outcomes))
        for name, batch in variants.items()
    ]
    say_table(("", *map(winning, outcomes)), rows, indent=2)
    for name, differences in data["differences"].items():
        rows = [
            (winning(outcome), *verdict(difference, {"chance": True})) for outcome, difference in differences.items()
        ]
        rows += [(f"losses of {side}", *verdict(d, {"chance": False})) for side, d in data["losses"][name].items()]
        say("", f"'{name}' against '{data['base']}'")
        say_table((), rows, indent=2)


def _changed_runs(data: Json, playing: Playing) -> None:
    changed = {name: run for name, run in data["changed_run"].items() if run is not None}
    for name, run in changed.items():
        say("", f"'{name}' changes the winner of run {run}.")
        for variant in (data["base"], name) if playing.of_scenario else ():
            say(f"  {playing.command(data['seed'], run, data['from_step'], *_variant(variant))}")


def _swept(data: Json) -> None:
    measure, runs, cells = data["measure"], data["runs"], data["cells"]
    outcomes = list(dict.fromkeys(name for cell in cells for name in cell["outcomes"]))
    headings = list(map(winning, outcomes))
    extra = measure["name"] not in headings
    rows = [
        (
            *map(shown_value, cell["set"].values()),
            *([level(cell["level"], measure, runs)] if extra else []),
            *(chance(cell["outcomes"][name], runs) if name in cell["outcomes"] else "" for name in outcomes),
        )
        for cell in cells
    ]
    say_table((*data["factors"], *[measure["name"]] * extra, *headings), rows, ">" * len(data["factors"]), indent=2)


def _ranked(data: Json) -> None:
    rows = [(each["name"], *verdict(each["effect"], data["measure"])) for each in data["changes"]]
    say_table(("change", data["measure"]["name"], ""), rows, indent=2)


def _indices(data: Json) -> None:
    rows = [(each["name"], *(amount(each[i], 100, unit="%") for i in ("first", "total"))) for each in data["indices"]]
    say_table(("factor", "by itself", "with others"), rows, indent=2)


def _solved(data: Json) -> None:
    def levels(key: str, runs: int) -> dict[str, str]:
        return {shown_value(p["set"][data["path"]]): level(p["level"], data["measure"], runs) for p in data[key]}

    search, fresh = levels("search", data["search_runs"]), levels("confirmation", data["runs"])
    rows = [(value, found, fresh.get(value, "")) for value, found in search.items()]
    say_table((data["path"], data["measure"]["name"], "on fresh dice"), rows, ">", indent=2)


def _turned(data: Json) -> None:
    steps, measure, runs = data["steps"], data["measure"], data["runs"]
    whole = len(steps) <= MOST_STEPS
    if whole:
        rows = [(step["step"], level(step["level"], measure, runs), step["text"]) for step in steps]
    else:
        ends = {step["round"]: step for step in steps[1:]}
        rows = [(0, level(steps[0]["level"], measure, runs), steps[0]["text"])]
        rows += [(s["step"], level(s["level"], measure, runs), f"Round {n} is over.") for n, s in ends.items()]
    say_table(("step", measure["name"], ""), rows, ">", indent=2)
    if data["turning_points"]:
        say("", "Turning points")
        turns = (step for number in data["turning_points"] for step in steps if step["step"] == number)
        say_table((), ((step["step"], change(step["swing"], measure), step["text"]) for step in turns), ">", indent=2)


_TELLERS: dict[str, Callable[[Json], None]] = {
    "compare": _compared,
    "what-if": _compared,
    "sweep": _swept,
    "sensitivity": _ranked,
    "sobol": _indices,
    "solve": _solved,
    "turning-points": _turned,
}
