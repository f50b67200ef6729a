"""`map`: the ground as a picture or a graph, and what one place can fire on."""

from collections import Counter
from collections.abc import Callable
from io import BytesIO
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Final

import typer

from skirmish.cli.options import File, Json, Overwrite, Settings, Variant, at_home, open_scenario
from skirmish.cli.terminal import say, say_json, say_table
from skirmish.errors import BadInput, Problem, did_you_mean
from skirmish.output.files import refuse_to_replace, write_bytes
from skirmish.output.text import counted

if TYPE_CHECKING:
    from skirmish.events import Entered
    from skirmish.ground import Battlefield
    from skirmish.ground.picture import FieldOfFire

FORMATS: Final = (".svg", ".png", ".graphml")
MOST_SPOTS_FOR_ALL_LINES: Final = 700


def map_command(
    file: File,
    origin: Annotated[
        str | None, typer.Option("--from", metavar="PLACE", help="Show what a place, square or person can fire on.")
    ] = None,
    out: Annotated[
        list[Path] | None,
        typer.Option("--out", metavar="FILE", help="A .svg, .png or .graphml file to write. May be repeated."),
    ] = None,
    lines: Annotated[bool, typer.Option("--lines", help="Put lines of fire in the GraphML, not paths.")] = False,
    settings: Settings = None,
    variant: Variant = None,
    overwrite: Overwrite = False,
    as_json: Json = False,
) -> None:
    """Draw a scenario's map, or export it as a graph. FILE may also be a .dd2vtt, .df2vtt or .uvtt map alone."""
    from skirmish.cli.bare_maps import how_to_go_on, read_bare_map
    from skirmish.ground.picture import Point, as_png, field_of_fire, picture
    from skirmish.scenario.text import is_map_file

    out = [at_home(path) or path for path in out or ()]
    for path in out:
        if path.suffix.lower() not in FORMATS:
            raise BadInput(
                Problem("A map cannot be written in this form.", "End the name in .svg, .png or .graphml.", str(path))
            )
        if not overwrite:
            refuse_to_replace(path)
    if lines and not any(path.suffix.lower() == ".graphml" for path in out):
        raise BadInput(Problem("--lines is for GraphML.", "Add --out lines.graphml, or draw them with --from PLACE."))

    people: list[Entered] = []
    if not (bare := is_map_file(Path(file))):
        scenario = open_scenario(file, settings, variant)
        title, (field, people) = scenario.title, scenario._opening(0)
    elif settings or variant:
        remedy = "Leave them out, and this command prints a scenario to start from."
        raise BadInput(Problem("--set and --variant change a scenario, and this is only a map.", remedy, file))
    else:
        title, field = Path(file).name, read_bare_map(Path(file))
    spot = None if origin is None else _spot(field, people, origin)
    fire = None if spot is None else field_of_fire(field, spot)
    starts: dict[str, list[Point]] = {}
    for person in people:
        starts.setdefault(person.side, []).append((person.at.x, person.at.y))
    svg = picture(field.drawing(), title, starts, fire, square_names=bare)
    makers: dict[str, Callable[[], bytes]] = {
        ".svg": svg.encode,
        ".png": lambda: as_png(svg),
        ".graphml": lambda: _graphml(field, lines, spot),
    }
    # The usual file is drawn afresh each time, so that one can keep it open while editing the map.
    files = {path: makers[path.suffix.lower()]() for path in out or [Path("results", f"{Path(file).stem}-map.svg")]}
    for path, content in files.items():
        write_bytes(path, content)

    if as_json:
        return say_json(
            {
                "files": [path.as_posix() for path in files],
                "spots": len(field.names),
                "places": {name: [field.names[at] for at in spots] for name, spots in field.places.items()},
                "starts": {person.who: person.at.name for person in people},
                "from": None if spot is None else field.names[spot],
                "targets": [vars(target) for target in fire.targets] if fire else [],
            }
        )
    say(f"{title}: {_size(field)}.")
    if fire:
        _tell(field, fire)
    say(*(f"Wrote {path.as_posix()}" for path in files))
    if bare:
        say(*how_to_go_on(Path(file), field))


def _spot(field: "Battlefield", people: list["Entered"], name: str) -> int:
    standing = {person.who.casefold(): person.at.name for person in people}
    if spots := field.place(name) or field.place(standing.get(name.casefold(), "")):
        return spots[0]
    remedy = did_you_mean(name, [*field.place_names, *(person.who for person in people)])
    square = f" A square, such as {field.names[0]}, must be one that can be stood in." if field.square else ""
    raise BadInput(Problem(f"There is no place or person called '{name}' to fire from.", remedy + square))


def _graphml(field: "Battlefield", lines: bool, origin: int | None) -> bytes:
    import networkx as nx

    from skirmish.ground.graphs import lines_of, paths_of

    if lines and origin is None and len(field.names) > MOST_SPOTS_FOR_ALL_LINES:
        cause = f"With {len(field.names):,} spots, this map has too many lines of fire to write them all."
        raise BadInput(Problem(cause, "Add --from PLACE for those of one place."))
    written = BytesIO()
    nx.write_graphml(lines_of(field, origin) if lines else paths_of(field), written)
    return written.getvalue()


def _size(field: "Battlefield") -> str:
    spots, places = len(field.names), len(field.places)
    if not field.square:
        return f"{counted(places, 'position')} and {counted(spots - places, 'waypoint')}"
    doors = counted(len(field.doors), "door")
    return f"{counted(spots, 'square')} to stand in, {counted(places, 'named place')} and {doors}"


def _tell(field: "Battlefield", fire: "FieldOfFire") -> None:
    """Each named place in sight, with its cover: on a grid, how many of its squares have each."""
    targets = {target.name: target for target in fire.targets}
    rows = []
    for name, spots in sorted(field.places.items()):
        if seen := [targets[field.names[spot]] for spot in spots if field.names[spot] in targets]:
            covers = Counter(target.cover for target in seen)
            cover = str(min(covers)) if len(covers) == 1 else f"{min(covers)} to {max(covers)}"
            notes = [f"{len(seen)} of {len(spots)} squares"] if len(spots) > 1 else []
            notes += ["once a door is open"] if all(target.behind_a_door for target in seen) else []
            rows.append((name, f"{min(target.metres for target in seen):.0f} m", cover, ", ".join(notes)))
    kind = "square" if field.square else "spot"
    say(f"From {fire.name} there are lines of fire to {counted(len(targets), f'other {kind}')}.")
    if rows:
        say_table(("Place", "Range", "Cover", ""), rows, "<>", indent=2)
