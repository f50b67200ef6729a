"""`report`: a folder of results as one page."""

from pathlib import Path
from typing import Annotated

import typer

from skirmish.cli.options import Json, Overwrite, at_home
from skirmish.cli.playing import progress_bar
from skirmish.cli.terminal import complain, say, say_json
from skirmish.errors import BadInput, Problem
from skirmish.output.files import refuse_to_replace


def report_command(
    folder: Annotated[Path, typer.Argument(metavar="DIR", callback=at_home, help="A folder of results.")],
    out: Annotated[
        Path | None, typer.Option("--out", metavar="FILE", callback=at_home, help="In place of DIR/report.html.")
    ] = None,
    markdown: Annotated[
        Path | None,
        typer.Option("--markdown", metavar="FILE", callback=at_home, help="Also write the fight as Markdown."),
    ] = None,
    charts: Annotated[
        Path | None,
        typer.Option("--charts", metavar="DIR", callback=at_home, help="Also save each chart, as SVG and PNG."),
    ] = None,
    chances: Annotated[
        bool, typer.Option("--chances", help="First work out and store the chance of winning through each fight.")
    ] = False,
    side: Annotated[
        str | None, typer.Option("--side", metavar="SIDE", help="Tell only what this side knew, for its players.")
    ] = None,
    overwrite: Overwrite = False,
    as_json: Json = False,
) -> None:
    """Write stored results as one page, with a replay viewer."""
    from skirmish.output.folder import MANIFEST, REPORT, is_own_page, refuse_to_replace_page
    from skirmish.output.replacing import settle, unchanged
    from skirmish.report import files

    settle(folder)
    if not (folder / MANIFEST).is_file():
        remedy = "Name a folder that `run`, `batch` or a study wrote, or add --report to one of those commands."
        raise BadInput(Problem("This is not a folder of results.", remedy, str(folder)))
    if out and out == markdown:
        raise BadInput(Problem("The page and the Markdown cannot share a file.", "Give each its own name."))
    if side and charts:
        raise BadInput(Problem("A side's report has no charts, since they would tell the odds.", "Leave out --charts."))
    for path in (out, markdown, charts) if not overwrite else ():
        if path and not (path.is_dir() and not any(path.iterdir())):
            refuse_to_replace(path)
    if chances:
        from skirmish.api.reports import add_chances

        with progress_bar() as progress:
            changed = add_chances(folder, progress)
        for run in changed:
            complain(f"Run {run} no longer plays as it was logged, so the report goes without its chances.")
    with unchanged(folder):
        report, written = files.open_report(folder, side), {}
        page = out or folder / (files.name_for(report) if side else REPORT)
        # Whoever asks for Markdown or charts has not asked for their own page to go.
        is_spared = bool(markdown or charts) and not out and page.exists() and not is_own_page(page)
        if not overwrite and not is_spared:
            refuse_to_replace_page(page, "Move it, name another file with --out, or add --overwrite.")
        if markdown:
            written["Markdown"] = files.write_markdown(report, markdown)
        if charts:
            written["Charts"] = files.write_charts(report, charts)
        if is_spared:
            complain(f"No page was written, since {page} is your own. For one, name a file with --out.")
        else:
            written["Report"] = files.write_page(report, folder, page)
    if as_json:
        return say_json({what.lower(): path.as_posix() for what, path in written.items()})
    say(*(f"{what}: {path}" for what, path in written.items()))
