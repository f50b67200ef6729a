"""`batch`, and a command for each study."""

import re
from typing import TYPE_CHECKING, Annotated, Any

import typer

from skirmish.cli.asking import plays
from skirmish.cli.options import FromStep, file_at_home, step_count, whole
from skirmish.cli.playing import Playing
from skirmish.errors import BadInput, Problem

if TYPE_CHECKING:
    from skirmish.api import Fight
    from skirmish.batch.results import Result


def _number(option: str, metavar: str, meaning: str) -> Any:
    return typer.Option(option, metavar=metavar, parser=whole(option), help=meaning)


Measure = Annotated[
    str | None,
    typer.Option(
        "--measure",
        metavar="TEXT",
        help="'win for red', 'losses of red', 'Ann survives', 'nobody on red dies', 'deaths of red', "
        "'hits on red', 'draw', 'rounds' or 'seconds'. Left out, a win for the first side.",
    ),
]
Vary = Annotated[
    list[str] | None,
    typer.Option("--vary", metavar="PATH=VALUES", help="Such as rifleman.count=2..6, or a,b, or '10..50 step 10'."),
]
Run = Annotated[int | None, _number("--run", "K", "Study fight K of the --seed, and not the script.")]


@plays()
def batch_command(
    playing: Playing,
    from_step: FromStep = None,
    rows: Annotated[
        str, typer.Option("--rows", metavar="parquet|csv|none", help="How --out keeps each fight and each wound.")
    ] = "parquet",
) -> "Result":
    """Play many fights (10,000 unless told), and give the odds."""
    return playing.scenario().batch(rows=rows, from_step=step_count(from_step), **playing.options())


@plays("variant")
def compare_command(
    playing: Playing,
    variants: Annotated[
        list[str] | None,
        typer.Option("--variant", metavar="NAME|PATH=VALUE", help="Compare only this. May be repeated."),
    ] = None,
    base: Annotated[
        str | None, typer.Option("--base", metavar="NAME", help="The variant to measure the others against.")
    ] = None,
    measure: Measure = None,
    from_step: FromStep = None,
) -> "Result":
    """Play the base and each variant on the same dice."""
    start = step_count(from_step)
    return playing.scenario().compare(
        variants or None, base=base, measure=measure, from_step=start, **playing.options()
    )


@plays()
def sweep_command(
    playing: Playing,
    vary: Vary = None,
    cells: Annotated[int | None, _number("--cells", "N", "Sample this many cells, as a Latin hypercube.")] = None,
    measure: Measure = None,
    from_step: FromStep = None,
) -> "Result":
    """Give the odds for every combination of some values."""
    start = step_count(from_step)
    return playing.scenario().sweep(_paths(vary), cells=cells, measure=measure, from_step=start, **playing.options())


@plays()
def sensitivity_command(
    playing: Playing,
    vary: Vary = None,
    measure: Measure = None,
    sobol: Annotated[bool, typer.Option("--sobol", help="Vary all at once, and give Sobol indices.")] = False,
    samples: Annotated[int | None, _number("--samples", "N", "For --sobol: 64 unless told.")] = None,
    from_step: FromStep = None,
) -> "Result":
    """Rank changes by what they are worth: the usual ones, or each --vary."""
    return playing.scenario().sensitivity(
        _paths(vary),
        measure=measure,
        sobol=sobol,
        samples=samples,
        from_step=step_count(from_step),
        **playing.options(),
    )


@plays()
def solve_command(
    playing: Playing,
    vary: Vary = None,
    target: Annotated[
        str | None, typer.Option("--target", metavar="P%", help="What the measure should be. 50% unless told.")
    ] = None,
    measure: Measure = None,
    from_step: FromStep = None,
) -> "Result":
    """Find the value that gives the odds you want."""
    start, wanted = step_count(from_step), target or "50%"
    return playing.scenario().solve(_paths(vary), wanted, measure=measure, from_step=start, **playing.options())


@plays()
def turning_points_command(
    playing: Playing,
    run: Run = None,
    measure: Measure = None,
    all_steps: Annotated[
        bool, typer.Option("--all-steps", help="Take every step singly, even in a long fight.")
    ] = False,
) -> "Result":
    """Find where a fight was won: a script, or any run."""
    return _fight(playing, run).turning_points(measure=measure, all_steps=all_steps, **playing.options())


@plays()
def what_if_command(
    playing: Playing,
    run: Run = None,
    step: Annotated[int | None, _number("--step", "N", "The step that goes differently, counted from 1.")] = None,
    dice: Annotated[str | None, typer.Option("--dice", metavar="6,6", help="Other dice for its action.")] = None,
    wound: Annotated[str | None, typer.Option("--wound", metavar="1,1", help="Other dice for its wound.")] = None,
    instead: Annotated[
        str | None, typer.Option("--instead", metavar="STEP", help="Another step in its place, such as 'move: barn'.")
    ] = None,
    from_step: FromStep = None,
    round_: Annotated[int | None, _number("--round", "R", "Branch as this round begins.")] = None,
    change: Annotated[
        list[str] | None, typer.Option("--change", metavar="PATH=VALUE", help="A value that changes at that moment.")
    ] = None,
    measure: Measure = None,
) -> "Result":
    """Give the odds had one throw, choice or value been different."""
    return _fight(playing, run).what_if(
        step=step,
        dice=_faces("--dice", dice),
        wound=wound if wound and ":" in wound else _faces("--wound", wound),
        instead=instead,
        from_step=None if from_step is None else step_count(from_step),
        round=round_,
        change=_paths(change, "--change"),
        measure=measure,
        **playing.options(),
    )


@plays(
    "settings",
    "variant",
    file=Annotated[str, typer.Argument(metavar="FILE", callback=file_at_home, help="A study file.")],
)
def study_command(playing: Playing) -> "Result":
    """Answer the question in a study file."""
    from skirmish.api.studies import run_study

    return run_study(playing.file, **playing.options())


def _fight(playing: Playing, run: int | None) -> "Fight":
    from skirmish.api.studies import fight_to_study

    return fight_to_study(playing.scenario(), playing.seed, run)


def _faces(option: str, written: str | None) -> list[int] | None:
    return (
        None if written is None else list(map(whole(option, 1, 1_000_000), re.split(r"[\s,+]+", written.strip("[] "))))
    )


def _paths(settings: list[str] | None, option: str = "--vary") -> dict[str, str]:
    from skirmish.scenario.document import parse_setting

    try:
        pairs = list(map(parse_setting, settings or ()))
    except BadInput as error:
        raise BadInput(Problem(error.problems[0].cause, error.problems[0].remedy, option)) from None
    if len(dict(pairs)) < len(pairs):
        raise BadInput(Problem("A path is given twice.", "Give each once.", option))
    return dict(pairs)
