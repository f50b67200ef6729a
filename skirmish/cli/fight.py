"""`run` and `replay`: one fight, told and logged."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from skirmish.cli.options import (
    File,
    FromStep,
    Json,
    Out,
    Overwrite,
    Report,
    Seed,
    Settings,
    Variant,
    at_home,
    open_scenario,
    step_count,
    whole,
)
from skirmish.cli.playing import progress_bar
from skirmish.cli.terminal import complain, say, say_heading, say_json, say_table, say_wrapped
from skirmish.errors import BadInput, Disagreement, Problem
from skirmish.output.files import refuse_to_replace, write_text
from skirmish.output.text import listed, spans
from skirmish.scenario.text import with_ending

if TYPE_CHECKING:
    from skirmish.api import Fight, Scenario
    from skirmish.events import Event

MOST_LISTED = 15
"""More wounds than this would push the outcome off the screen, and are left to casualties.csv."""

Explain = Annotated[bool, typer.Option("--explain", help="Show every die, modifier and order, and each idle turn.")]
NoLogs = Annotated[bool, typer.Option("--no-logs", help="Write no folder of results.")]
SaveScript = Annotated[
    Path | None,
    typer.Option(
        "--save-script", metavar="FILE", callback=at_home, help="Save the fight as a script, to edit and replay."
    ),
]
SaveRoster = Annotated[
    Path | None,
    typer.Option("--save-roster", metavar="FILE", callback=at_home, help="Save the survivors, for the next scenario."),
]


def run_command(
    file: File,
    seed: Seed = None,
    run: Annotated[
        int,
        typer.Option("--run", metavar="K", parser=whole("--run"), help="Play fight K, from 0, of a batch."),
    ] = 0,
    explain: Explain = False,
    from_step: FromStep = None,
    settings: Settings = None,
    variant: Variant = None,
    out: Out = None,
    overwrite: Overwrite = False,
    no_logs: NoLogs = False,
    save_script: SaveScript = None,
    save_roster: SaveRoster = None,
    report: Report = False,
    as_json: Json = False,
) -> None:
    """Play one fight and tell it."""
    keeping = Keeping(file, out, overwrite, no_logs, save_script, save_roster, report)
    if run and seed is None:
        raise BadInput(Problem(f"--run {run} needs a seed.", "Add the --seed of the batch that it is from."))
    scenario = open_scenario(file, settings, variant)
    fight = scenario.run(seed, run, from_step=step_count(from_step))
    _present(fight, scenario, keeping, explain, as_json)


def replay_command(
    file: File,
    explain: Explain = False,
    seed: Annotated[
        int | None,
        typer.Option("--seed", metavar="S", parser=whole("--seed"), help="For the dice that the script leaves out."),
    ] = None,
    settings: Settings = None,
    variant: Variant = None,
    out: Out = None,
    overwrite: Overwrite = False,
    no_logs: NoLogs = False,
    save_script: SaveScript = None,
    save_roster: SaveRoster = None,
    report: Report = False,
    as_json: Json = False,
) -> None:
    """Play a written fight, and check it against the rules."""
    keeping = Keeping(file, out, overwrite, no_logs, save_script, save_roster, report)
    scenario = open_scenario(file, settings, variant)
    try:
        fight = scenario.replay(seed)
    except Disagreement as disagreement:
        if as_json:
            say_json({"agrees": False, "problems": [vars(problem) for problem in disagreement.problems]})
        else:
            _introduce(scenario, scenario.title)
            _tell(disagreement.events, explain)
            say("", "The replay stops here, because the script and the rules disagree.")
        raise
    _present(fight, scenario, keeping, explain, as_json)


@dataclass(frozen=True)
class Keeping:
    """What to keep of a fight, and where."""

    scenario: str
    out: Path | None
    overwrite: bool
    no_logs: bool
    script: Path | None
    roster: Path | None
    report: bool

    def __post_init__(self) -> None:
        if self.no_logs and (self.out or self.report):
            cause = f"{'--out' if self.out else '--report'} asks for logs, and --no-logs for none."
            raise BadInput(Problem(cause, "Leave one of them out."))
        if self.script and self.script == self.roster:
            raise BadInput(Problem("The script and the roster cannot share a file.", "Give each its own name."))
        if self.roster and self.roster.resolve() == with_ending(Path(self.scenario)).resolve():
            cause = "The roster would replace the scenario itself."
            raise BadInput(Problem(cause, "Give the roster a name of its own.", str(self.roster)))
        for path in (self.script, self.roster):
            if path and not self.overwrite:
                refuse_to_replace(path)
        if self.report and self.out:
            from skirmish.output.folder import REPORT, refuse_to_replace_page

            refuse_to_replace_page(self.out / REPORT)

    def keep(self, fight: "Fight") -> dict[str, Path]:
        from skirmish.output.fight import save_fight

        kept = {}
        if not self.no_logs:
            chances = fight._store_quick_chances if self.out and not self.report else None
            try:
                kept["Logs"] = save_fight(fight._record, self.out, self.overwrite, add=chances)
            except BadInput as error:
                if self.out or self.report:
                    raise
                # Nobody asked for the logs, so a read-only folder should not cost them the story.
                complain(f"No logs were kept. {error}")
        if self.script:
            fight.as_script().save(self.script, overwrite=self.overwrite)
            kept["Script"] = self.script
        if self.roster:
            write_text(self.roster, fight.as_roster())
            kept["Roster"] = self.roster
        if self.report:
            from skirmish.api.reports import write_report

            with progress_bar() as progress:
                kept["Report"] = write_report(kept["Logs"], progress=progress)
        return kept


def _introduce(scenario: "Scenario", heading: str) -> None:
    from skirmish.output.alterations import alterations

    say_heading(heading, alterations(scenario._document))


def _present(fight: "Fight", scenario: "Scenario", keeping: Keeping, explain: bool, as_json: bool) -> None:
    from skirmish.output.aftermath import fates, length

    kept, summary = keeping.keep(fight), fight.summary()
    if as_json:
        return say_json(summary)
    dice = f"seed {fight.seed}" + (f", run {fight.run}" if fight.run else "")
    _introduce(scenario, scenario.title if summary["replayed"] else f"{scenario.title} ({dice})")
    if scenario.description.strip():
        say_wrapped(" ".join(scenario.description.split()))
    _tell(fight.events, explain)
    if fight.outcome is None:
        say("", "The script ends here, with the fight undecided. Add --from-step end to `run` or `batch` to go on.")
    say(f"{length(summary)}.")
    if 0 < len(wounds := fight.casualties()) <= MOST_LISTED:
        say("", "Casualties")
        columns = ("round", "victim", "location", "effect", "attacker", "weapon")
        say_table(columns, ([wound[column] for column in columns] for wound in wounds), ">", indent=2)
    say("", "At the end")
    say_table((), fates(summary), indent=2)
    say()
    if summary["replayed"]:
        say("Every step agrees with the rules.")
        _say_left_out(fight.left_out)
    else:
        say(f"To see this fight again, add --seed {fight.seed}" + (f" --run {fight.run}." if fight.run else "."))
    for what, path in kept.items():
        say(f"{what}: {path}")


def _say_left_out(left_out: dict[str, list[int]]) -> None:
    from skirmish.output.story.phrases import names

    by_rounds: dict[tuple[int, ...], list[str]] = {}
    for name, rounds in left_out.items():
        by_rounds.setdefault(tuple(rounds), []).append(name)
    if by_rounds:
        say("", "These could have acted, and the script leaves them out. If that is meant, add `idle` to the round.")
    for when, people in by_rounds.items():
        say_wrapped(f"{names(people)}: round{'s' * (len(when) > 1)} {listed(spans(when, ' to '))}.", 2, hang=2)


def _tell(events: Sequence["Event"], explain: bool) -> None:
    from skirmish.output.story import as_text, story

    for indent, text in as_text(story(events, explain), explain):
        say_wrapped(text, indent, hang=2)
