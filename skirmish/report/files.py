"""Writing a folder's report, its Markdown and its charts."""

from pathlib import Path

from jinja2 import UndefinedError

from skirmish.errors import BadInput, Problem
from skirmish.output.files import file_stem, reading, write_text
from skirmish.output.folder import page_for
from skirmish.report.contents import Report, read_report
from skirmish.report.markdown import as_markdown
from skirmish.report.page import as_page


def open_report(folder: Path, side: str | None = None) -> Report:
    with reading(folder):
        report = read_report(folder)
        return report if side is None else report.for_side(side)


def name_for(report: Report) -> str:
    """Of one side's page, so that it never replaces the referee's."""
    return page_for(file_stem(report.camp))


def write_page(report: Report, folder: Path, file: Path) -> Path:
    with reading(folder):
        try:
            page = as_page(report)
        except UndefinedError as error:
            raise ValueError from error
    write_text(file, page)
    return file


def write_markdown(report: Report, file: Path) -> Path:
    if not report.fights:
        raise BadInput(Problem("These results keep no fight to tell.", "Leave out --markdown."))
    write_text(file, as_markdown(report))
    return file


def write_charts(report: Report, folder: Path) -> Path:
    if not report.charts:
        raise BadInput(Problem("These results have no charts.", "Add --chances for the chance of winning."))
    for name, chart in report.charts.items():
        for ending in "svg", "png":
            chart.save(folder / f"{name}.{ending}")
    return folder
