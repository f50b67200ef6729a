"""`odds` and `chart`: exact answers that need no fight."""

from dataclasses import replace
from fractions import Fraction
from typing import TYPE_CHECKING, Annotated, Any, TypeVar

import typer

from skirmish.cli.options import Json, Settings, file_at_home
from skirmish.cli.terminal import say, say_json, say_table, say_wrapped
from skirmish.cli.throws import Throw, looks_like_dice, read_throw
from skirmish.errors import BadInput, Problem, did_you_mean
from skirmish.output.text import listed, percent

if TYPE_CHECKING:
    from skirmish.scenario.model.kit import Armour
    from skirmish.scenario.model.scenario import Spec

T = TypeVar("T")
Source = Annotated[
    str | None,
    typer.Option(
        "--scenario", metavar="FILE", callback=file_at_home, help="Use this scenario's rules, weapons and armour."
    ),
]


def odds_command(
    what: Annotated[
        str | None, typer.Argument(metavar="THROW|WEAPON", help="Dice such as 2d6+1 or d66, or a weapon such as rifle.")
    ] = None,
    armour: Annotated[
        list[str] | None,
        typer.Argument(metavar="ARMOUR", help="Such as helmet, or torso=2."),
    ] = None,
    needs: Annotated[
        str | None, typer.Option("--needs", metavar="N", help="What the throw needs, if not what an attack does.")
    ] = None,
    dm: Annotated[
        str | None, typer.Option("--dm", metavar="N", help="The total DM. With a weapon, gives the odds of an attack.")
    ] = None,
    catalogue: Annotated[bool, typer.Option("--catalogue", help="List the weapons and armour.")] = False,
    source: Source = None,
    settings: Settings = None,
    as_json: Json = False,
) -> None:
    """Give the exact odds of a throw, or of a weapon against armour.

    \b
    skirmish odds                        an attack at each DM
    skirmish odds 2d6-2 --needs 8        one throw
    skirmish odds rifle helmet torso=2   what a hit does
    skirmish odds rifle --dm 2           what a shot does
    """
    spec = _spec(source, settings)
    target = spec.rules.throws.attack if needs is None else _whole(needs, "--needs")
    bonus = None if dm is None else _whole(dm, "--dm")
    if catalogue:
        _show_catalogue(spec, as_json)
    elif what is None and bonus is None:
        _show_each_dm(target, as_json)
    elif what is None or _is_throw(what, spec):
        if armour:
            raise BadInput(Problem(f"'{armour[0]}' follows a throw.", "Write it as 2d6+1 --needs 8, with no spaces."))
        _show_throw(what or "2d6", bonus or 0, target, as_json)
    else:
        _show_wounds(spec, what, armour or [], None if bonus is None else (bonus, target), as_json)


def chart_command(
    name: Annotated[
        str | None, typer.Argument(metavar="CHART", help="d66, d100, d66_simple or exact. Left out, all four.")
    ] = None,
    source: Source = None,
    settings: Settings = None,
    as_json: Json = False,
) -> None:
    """Print the wound charts."""
    from skirmish.output.charts import CHARTS, COLUMNS, chart_rows, estimates_note

    rules = _spec(source, settings).rules
    chosen = list(CHARTS) if name is None else [_named(name, {chart: chart for chart in CHARTS}, "chart")[0]]
    charts = {chart: chart_rows(rules.wounds.model_copy(update={"chart": chart})) for chart in chosen}
    if as_json:
        tables = {chart: [dict(zip(COLUMNS, row, strict=True)) for row in rows] for chart, rows in charts.items()}
        return say_json({"charts": tables, "estimates": estimates_note(rules)})
    for chart, rows in charts.items():
        say(f"{chart}: {CHARTS[chart]}")
        say_table(COLUMNS, rows, indent=2)
        say()
    say_wrapped("Armour works only where its rating is at least the weapon's. A blunt weapon's KIA is INC instead.")
    say_wrapped(estimates_note(rules))


def _spec(source: str | None, settings: list[str] | None) -> "Spec":
    from skirmish.scenario.document import document_from_data, parse_setting, read_document
    from skirmish.scenario.resolve import resolve

    nobody_much = {"sides": {side: {"members": [side[0]]} for side in ("red", "blue")}}
    document = read_document(source) if source else document_from_data(nobody_much, "the usual rules")
    return resolve(document.changed(dict(map(parse_setting, settings or ())))).spec


def _whole(text: str, where: str) -> int:
    from skirmish.scenario.values import Refusal, parse_whole

    try:
        return parse_whole(text)
    except Refusal as refusal:
        raise BadInput(Problem(refusal.cause, refusal.remedy, where)) from None


def _named(name: str, choices: dict[str, T], kind: str) -> tuple[str, T]:
    from skirmish.scenario.spelling import keyword, quoted

    if found := name if name in choices else keyword(name, choices):
        return found, choices[found]
    raise BadInput(Problem(f"There is no {kind} called {quoted(name)}.", did_you_mean(name, choices)))


def _is_throw(what: str, spec: "Spec") -> bool:
    from skirmish.scenario import catalogue
    from skirmish.scenario.spelling import keyword
    from skirmish.scenario.values import is_dice, is_whole

    # A scenario's own weapon may have a name such as `D-30` or `MG 3d`.
    return is_dice(what) or is_whole(what) or (looks_like_dice(what) and not keyword(what, catalogue.weapons(spec)))


def _chance(fraction: Fraction) -> dict[str, Any]:
    return {"chance": float(fraction), "fraction": str(fraction)}


def _show_throw(written: str, dm: int, needs: int, as_json: bool) -> None:
    from skirmish.scenario.values import tidy_number

    if looks_like_dice(written):
        throw = read_throw(written)
    elif tidy_number(written).startswith(("+", "-", "0")):
        throw = Throw(plus=_whole(written, "The DM"))
    else:
        number = written.strip("+ ")
        remedy = f"Write --needs {number} for what the throw needs, or --dm {number} for its DM."
        raise BadInput(Problem(f"'{written}' could be a target or a DM.", remedy))
    throw = replace(throw, plus=throw.plus + dm)
    name, (ways, every) = str(throw), throw.ways(needs)
    if as_json:
        return say_json({"throw": name, "needs": needs} | _chance(Fraction(ways, every)))
    say(f"{name} makes {needs} or more in {ways:,} of {every:,} throws: {percent(Fraction(ways, every))}.")


def _show_each_dm(needs: int, as_json: bool) -> None:
    ways = {dm: Throw(plus=dm).ways(needs)[0] for dm in range(needs - 13, needs - 1)}
    if as_json:
        return say_json({"needs": needs, "by_dm": {dm: _chance(Fraction(count, 36)) for dm, count in ways.items()}})
    say(f"2d6, needing {needs} or more")
    rows = [(f"{dm:+}", f"{count} in 36", percent(Fraction(count, 36))) for dm, count in ways.items()]
    say_table(("DM", "throws", "chance"), rows, ">>>", indent=2)


def _armour(spec: "Spec", pieces: list[str]) -> "Armour":
    from skirmish.scenario import catalogue
    from skirmish.scenario.model.kit import Armour

    ratings = Armour().model_dump()
    for piece in (part.strip() for written in pieces for part in written.split(",")):
        region, equals, rating = piece.replace(":", "=").rpartition("=")
        if equals or rating.isdecimal():
            regions = [_named(region, ratings, "region")[0]] if equals else list(ratings)
            given = dict.fromkeys(regions, _whole(rating, piece))
            if not all(0 <= value <= 3 for value in given.values()):
                raise BadInput(Problem(f"'{piece}' is no armour rating.", "Ratings run from 0 to 3."))
        elif piece.casefold() in ("", "none", "v", "vs", "against"):
            continue
        else:
            given = _named(piece, catalogue.armour(spec), "armour")[1].model_dump()
        ratings = {region: max(value, given.get(region, 0)) for region, value in ratings.items()}
    return Armour(**ratings)


def _show_wounds(spec: "Spec", name: str, pieces: list[str], attack: tuple[int, int] | None, as_json: bool) -> None:
    from skirmish.output.charts import estimates_note
    from skirmish.prepare.charts import wound_odds
    from skirmish.scenario import catalogue

    name, weapon = _named(name, catalogue.weapons(spec), "weapon")
    armour = _armour(spec, pieces)
    hit = Fraction(1) if attack is None else Fraction(*Throw(plus=attack[0]).ways(attack[1]))
    odds = {key: chance * hit for key, chance in wound_odds(spec.rules.wounds, weapon, armour).items()}
    effects = ("KIA", "INC", "WIA", "stopped")
    totals = {e: sum((chance for key, chance in odds.items() if key[1] == e), Fraction()) for e in effects}
    locations = list(dict.fromkeys(location for location, _ in odds))
    table = {location: {e: odds.get((location, e), Fraction()) for e in effects} for location in locations}
    if as_json:
        return say_json(
            {
                "weapon": name,
                "armour": armour.model_dump(),
                "chart": spec.rules.wounds.chart,
                "hit": _chance(hit),
                "effects": {effect: _chance(chance) for effect, chance in totals.items()},
                "locations": {place: {e: _chance(chance) for e, chance in row.items()} for place, row in table.items()},
                "estimates": estimates_note(spec.rules),
            }
        )
    worn = listed(f"{region} {rating}" for region, rating in armour.model_dump().items() if rating)
    deed = "A hit" if attack is None else f"An attack at DM {attack[0]:+}, which hits {percent(hit)} of the time,"
    say_wrapped(
        f"{deed} with the {name} ({weapon.harm}, rating {weapon.rating}) against "
        f"{f'armour of {worn}' if worn else 'no armour'}, on the {spec.rules.wounds.chart} chart:"
    )
    rows = [(place, *(percent(chance) if chance else "-" for chance in row.values())) for place, row in table.items()]
    say_table(("location", *effects), [*rows, ("in all", *map(percent, totals.values()))], "<>>>>", indent=2)
    say_wrapped(estimates_note(spec.rules))


def _show_catalogue(spec: "Spec", as_json: bool) -> None:
    from skirmish.scenario import catalogue

    weapons, armour = catalogue.weapons(spec), catalogue.armour(spec)
    if as_json:
        kinds = {"weapons": weapons.items(), "armour": armour.items()}
        return say_json({kind: {name: item.model_dump() for name, item in items} for kind, items in kinds.items()})
    rows = []
    for name, weapon in weapons.items():
        given = weapon.model_dump(exclude_defaults=True, exclude={"attack", "harm", "rating", "range", "share"})
        notes = (key if value is True else f"{key} {value}".removesuffix(".0") for key, value in given.items())
        reach = f"{weapon.range:g} m" if weapon.attack == "fire" else ""
        rows.append((name, weapon.attack, weapon.harm, weapon.rating, reach, ", ".join(notes)))
    say_table(("weapon", "attack", "harm", "rating", "range", "also"), rows, "<<<>>")
    say()
    say_table(("armour", "head", "torso", "limbs"), ((n, a.head, a.torso, a.limbs) for n, a in armour.items()), "<>>>")
    say("", "The built-in figures are house estimates, not the game's own.")
