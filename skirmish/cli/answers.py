"""A study, as the terminal shows it."""

from collections.abc import Callable

from skirmish.batch.findings import STUCK_TITLE, stuck_rows
from skirmish.batch.intervals import Json
from skirmish.batch.wording import BRACKETS, change, level, verdict, winning
from skirmish.campaign import findings as campaign
from skirmish.cli.batch_answer import tell_batch
from skirmish.cli.playing import Playing
from skirmish.cli.terminal import say, say_heading, say_table, say_wrapped
from skirmish.output.alterations import Altered
from skirmish.output.text import counted
from skirmish.studies import findings
from skirmish.studies.factors import shown_value
from skirmish.studies.findings import Rows, label
from skirmish.studies.planning import findings as planned

MOST_STEPS = 40
"""A longer fight is shown round by round."""


def tell(data: Json, altered: Altered, playing: Playing) -> None:
    kind = data["kind"]
    played = counted(data["runs"], "run" if kind == "campaign" else "fight")
    each = "" if kind in ("batch", "campaign") else " each"
    start = f", from step {data['from_step']}" if data.get("from_step") else ""
    say_heading(f"{data['title']} (seed {data['seed']}, {played}{each}{start})", altered)
    say()
    if data.get("doubt"):
        _doubted(data, playing)
    say_wrapped(planned.headline(data) if kind == "plan" else data["answer"])
    say(BRACKETS)
    if kind == "batch":
        tell_batch(data, playing)
    elif kind == "campaign":
        _campaign(data, playing)
    else:
        say()
        _TELLERS[kind](data)
    if kind == "compare":
        _changed_runs(data, playing)
    if kind == "plan":
        _plans(data, playing)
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


def _say_rows(rows: Rows, titled: bool = True) -> None:
    if titled:
        say(rows.title)
    # Figures with brackets line up best by their first digits.
    say_table(rows.header, rows.rows, indent=2)


def _compared(data: Json) -> None:
    if differs := findings.what_differs(data):
        _say_rows(differs)
        say()
    _say_rows(findings.variant_ranking(data))
    say()
    _say_rows(findings.losses(data))
    for name in findings.ranked_variants(data):
        if name != data["base"]:
            rows = [(winning(o), *verdict(d, {"chance": True})) for o, d in data["differences"][name].items()]
            rows += [(f"losses of {side}", *verdict(d, {"chance": False})) for side, d in data["losses"][name].items()]
            say("", f"'{label(data, name)}' against '{label(data, data['base'])}'")
            say_table((), rows, indent=2)


def _changed_runs(data: Json, playing: Playing) -> None:
    changed = {name: run for name, run in data["changed_run"].items() if run is not None}
    for name, run in changed.items():
        say("", f"'{label(data, name)}' changes the winner of run {run}.")
        for variant in (data["base"], name) if playing.of_scenario else ():
            say(f"  {playing.command(data['seed'], run, data['from_step'], *_variant(variant))}")


def _plans(data: Json, playing: Playing) -> None:
    for plan in data["plans"]:
        if plan["set"]:
            say("", planned.title_of(plan))
            say_wrapped(plan["text"], indent=2)
            _say_rows(planned.worth(data, plan), titled=False)
    for name, reply in planned.replies(data):
        say("", f"{planned.REPLY} {name}")
        say_wrapped(reply["text"], indent=2)
    if data["sites"]:
        say()
        _say_rows(planned.sites(data))
    say()
    say_wrapped(planned.method(data))
    if data["plans"][0]["set"]:
        say_wrapped(planned.worth_note(data))
        if playing.of_scenario and not playing.report and not playing.afterwards:
            say_wrapped("Add --report for the plans on the map and a fight to watch, or --save FILE to keep them.")


def _campaign(data: Json, playing: Playing) -> None:
    for rows in campaign.ends, campaign.tolls, campaign.where_they_die, campaign.arrivals:
        say()
        _say_rows(rows(data))
    say("", "Runs worth reading")
    undecided = [("Undecided", f"run {data['doubt']['run']}", "")] if data["doubt"] else []
    say_table((), [*campaign.examples(data), *undecided], indent=2)
    say(f"To read one: {playing.command(data['seed'], data['typical']['run'], verb='campaign')}")


def _indices(data: Json) -> None:
    _say_rows(findings.indices(data), titled=False)
    say()
    say_wrapped(findings.SOBOL_NOTE)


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
    "sweep": lambda data: _say_rows(findings.cell_ranking(data)),
    "sensitivity": lambda data: _say_rows(findings.effects(data), titled=False),
    "sobol": _indices,
    "solve": lambda data: _say_rows(findings.values_tried(data), titled=False),
    "plan": lambda data: _say_rows(planned.ranking(data), titled=False),
    "turning-points": _turned,
}
