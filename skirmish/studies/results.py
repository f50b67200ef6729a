"""The result of a study, and its tables."""

from collections.abc import Callable
from typing import Any

from skirmish.batch.intervals import Json
from skirmish.batch.results import Result, Table
from skirmish.studies.factors import shown_value


class Study(Result):
    """The answer to one question."""

    @property
    def kind(self) -> str:
        """`compare`, `sweep`, `sensitivity`, `sobol`, `solve`, `plan`, `turning-points`, `what-if` or `advice`."""
        return str(self.data["kind"])

    @property
    def tables(self) -> dict[str, Table]:
        """Each is a list of rows, for `pandas.DataFrame` or `polars.DataFrame`."""
        return _TABLES[self.kind](self.data)


def _prefixed(prefix: str, figure: Json | None) -> Json:
    figure = figure or {}
    return {prefix: figure.get("value"), f"{prefix}_low": figure.get("low"), f"{prefix}_high": figure.get("high")}


def _settings(cells: list[Json]) -> list[Json]:
    """A column holds numbers only if all of its values are numbers."""
    columns: dict[str, list[Any]] = {path: [cell["set"][path] for cell in cells] for path in cells[0]["set"]}
    for path, values in columns.items():
        if not all(isinstance(value, int | float) for value in values):
            columns[path] = list(map(shown_value, values))
        elif any(isinstance(value, float) for value in values):
            columns[path] = list(map(float, values))
    return [dict(zip(columns, row, strict=True)) for row in zip(*columns.values(), strict=True)]


def _batches(labelled: list[tuple[Json, Json]]) -> dict[str, Table]:
    return {
        "outcomes": [
            label | {"outcome": name} | figure
            for label, batch in labelled
            for name, figure in batch["outcomes"].items()
        ],
        "combatants": [
            label | {"name": name, "fate": fate} | figure
            for label, batch in labelled
            for name, fates in batch["combatants"].items()
            for fate, figure in fates.items()
        ],
    }


def _compared(data: Json) -> dict[str, Table]:
    def by(key: str, column: str) -> Table:
        return [{"variant": name, column: of} | d for name, each in data[key].items() for of, d in each.items()]

    return {
        "variants": [
            {"variant": name} | level | _prefixed("effect", data["effects"].get(name))
            for name, level in data["levels"].items()
        ],
        "differences": by("differences", "outcome"),
        "losses": by("losses", "side"),
        **_batches([({"variant": name}, batch) for name, batch in data["variants"].items()]),
    }


def _levels(cells: list[Json]) -> Table:
    return [setting | cell["level"] for setting, cell in zip(_settings(cells), cells, strict=True)]


def _swept(data: Json) -> dict[str, Table]:
    cells = data["cells"]
    return {"cells": _levels(cells), **_batches(list(zip(_settings(cells), cells, strict=True)))}


def _ranked(data: Json) -> dict[str, Table]:
    return {
        "changes": [
            {"change": each["name"], "exact_chart": each["exact_chart"], "clear": each["effect"]["clear"]}
            | each["level"]
            | _prefixed("effect", each["effect"])
            for each in data["changes"]
        ]
    }


def _indices(data: Json) -> dict[str, Table]:
    return {
        "indices": [
            {"factor": each["name"]} | _prefixed("first", each["first"]) | _prefixed("total", each["total"])
            for each in data["indices"]
        ]
    }


def _steps(data: Json) -> dict[str, Table]:
    return {
        "steps": [
            {key: step[key] for key in ("step", "round", "text")} | step["level"] | _prefixed("swing", step["swing"])
            for step in data["steps"]
        ]
    }


def _choices(data: Json) -> dict[str, Table]:
    keys = "verb", "target", "weapon", "text", "verdict", "by_orders"
    rows = [
        {key: each[key] for key in keys} | each["level"] | _prefixed("gap", each["gap"]) for each in data["choices"]
    ]
    return {"choices": rows}


def _plans(data: Json) -> dict[str, Table]:
    return {
        "plans": [
            {"plan": plan["name"], "text": plan["text"]}
            | plan["level"]
            | _prefixed("gain", plan["gain"])
            | _prefixed("against_reply", plan.get("reply", {}).get("level"))
            for plan in data["plans"]
        ],
        "orders": [
            {"plan": plan["name"], "who": order["who"], "text": order["text"]} | _prefixed("worth", order["worth"])
            for plan in data["plans"]
            for order in plan["orders"]
        ],
    }


_TABLES: dict[str, Callable[[Json], dict[str, Table]]] = {
    "advice": _choices,
    "compare": _compared,
    "what-if": _compared,
    "sweep": _swept,
    "sensitivity": _ranked,
    "sobol": _indices,
    "solve": lambda data: {name: _levels(data[name]) for name in ("confirmation", "search")},
    "plan": _plans,
    "turning-points": _steps,
}
