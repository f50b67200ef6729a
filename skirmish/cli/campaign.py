"""`campaign`: the odds across several fights, or the story of one run."""

from functools import wraps
from typing import TYPE_CHECKING, Annotated, Any

import typer

from skirmish.cli.asking import plays
from skirmish.cli.fight import Explain
from skirmish.cli.options import file_at_home, whole
from skirmish.cli.playing import Playing
from skirmish.cli.terminal import complain, say, say_heading, say_json, say_wrapped
from skirmish.errors import BadInput, Problem

if TYPE_CHECKING:
    from skirmish.api.campaign import Campaign
    from skirmish.batch.results import Result

CampaignFile = Annotated[
    str,
    typer.Argument(metavar="FILE", callback=file_at_home, help="A campaign file, or the name of a bundled campaign."),
]
Run = Annotated[
    int | None,
    typer.Option("--run", metavar="K", parser=whole("--run"), help="Tell run K, from 0, as one story, with no odds."),
]
_OF_MANY = "runs", "precision", "scheduler", "resume"


def open_campaign(file: str, settings: list[str] | None, variant: str | None, warn: bool = True) -> "Campaign":
    from skirmish.api.campaign import load_campaign
    from skirmish.campaign.warnings import between_fights
    from skirmish.scenario.document import parse_setting

    opened = load_campaign(file, dict(map(parse_setting, settings or ())), variant=variant)
    for problem in between_fights(opened._stages) if warn else ():
        complain(f"Warning: {problem}")
    return opened


def campaign(playing: Playing, run: Run = None, explain: Explain = False) -> "Result":
    """Take one party through several fights, and give the odds that each sees the end."""
    if explain:
        raise BadInput(Problem("--explain is for the story of one run.", "Add --run K, or leave it out."))
    return open_campaign(playing.file, playing.settings, playing.variant).batch(**playing.options())


_give_odds = plays(file=CampaignFile)(campaign)


@wraps(_give_odds)
def campaign_command(**given: Any) -> None:
    if given["run"] is None:
        return _give_odds(**given)
    run, explain = given.pop("run"), given.pop("explain")
    if needless := next((name for name in _OF_MANY if given[name]), None):
        raise BadInput(Problem(f"--run tells one run, and --{needless} is for many.", "Leave one out."))
    _tell_run(Playing(**given), run, explain)


def _tell_run(playing: Playing, run: int, explain: bool) -> None:
    from skirmish.campaign.odds import altered
    from skirmish.output.folder import REPORT

    if run and playing.seed is None:
        raise BadInput(Problem(f"--run {run} needs a seed.", "Add the --seed of the odds that it is from."))
    opened = open_campaign(playing.file, playing.settings, playing.variant)
    played = opened.run(playing.seed, run)
    kept = playing.out or playing.report
    folders = played.save(playing.out, overwrite=playing.overwrite, report=playing.report) if kept else []
    if playing.as_json:
        return say_json(played.summary())
    say_heading(f"{opened.title} (seed {played.seed}, run {run})", altered(opened._stages))
    if opened.description.strip():
        say_wrapped(" ".join(opened.description.split()))
    for indent, text in played._run.rows(explain):
        say_wrapped(text, indent, hang=2)
    say("", f"To see this run again, add --seed {played.seed} --run {run}.")
    for folder in folders:
        say(f"Report: {folder / REPORT}" if playing.report else f"Logs: {folder}")
