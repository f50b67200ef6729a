"""`plan`."""

from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from skirmish.cli.asking import plays
from skirmish.cli.options import whole
from skirmish.cli.playing import Playing
from skirmish.cli.terminal import say, say_wrapped
from skirmish.output.text import listed

if TYPE_CHECKING:
    from skirmish.batch.results import Result
    from skirmish.scenario.document import Document


def _option(name: str, metavar: str, meaning: str, number: bool = False) -> Any:
    return typer.Option(name, metavar=metavar, help=meaning, parser=whole(name) if number else None)


@plays("runs", "precision")
def plan_command(
    playing: Playing,
    side: Annotated[str | None, _option("--side", "SIDE", "Whose orders to search for.")] = None,
    fights: Annotated[int | None, _option("--fights", "N", "About how many to play in all.", True)] = None,
    measure: Annotated[
        str | None, _option("--measure", "TEXT", "Such as 'losses of red' or 'Ann survives'. Left out, a win.")
    ] = None,
    limits: Annotated[
        list[str] | None, _option("--limit", "TEXT", "Such as 'nobody on red dies at least 90%'. May be repeated.")
    ] = None,
    fixed: Annotated[
        list[str] | None, _option("--fixed", "WHO", "Leave these people as they are. May be repeated.")
    ] = None,
    start_in: Annotated[
        list[str] | None, _option("--start-in", "PLACE", "Also try starting anywhere here. May be repeated.")
    ] = None,
    replies: Annotated[int | None, _option("--replies", "N", "Let the enemy answer, for N turns.", True)] = None,
    save: Annotated[
        str | None, _option("--save", "FILE", "Write the plans as variants, in a new file or the scenario's own.")
    ] = None,
) -> "Result":
    """Search for a side's best orders."""
    from skirmish.studies.planning.saving import check_place

    scenario, file = playing.scenario(), None if save is None else Path(save).expanduser()
    if file:
        check_place(scenario._document, file)
    asked: dict[str, Any] = {"limits": limits or (), "fixed": fixed or (), "start_in": start_in or ()}
    study = scenario.plan(side, fights=fights, measure=measure, replies=replies or 0, **asked, **playing.options())  # type: ignore[arg-type]
    if file:
        playing.afterwards.append(partial(_save, scenario._document, study, file, playing.as_json))
    return study


def _save(document: "Document", study: "Result", file: Path, quietly: bool) -> None:
    from skirmish.studies.planning.saving import save_plans, worked_in

    nothing = f"There was no clearly better plan to add to {file}" + (
        "." if file.exists() else ", which has only the scenario."
    )
    names = [f"'{name}'" for name in save_plans(document, [plan for plan in study["plans"] if plan["better"]], file)]
    if not quietly:
        say("", f"Saved in {file} as {listed(names)}." if names else nothing)
        if note := worked_in(document, file, bool(names)):
            say_wrapped(note)
