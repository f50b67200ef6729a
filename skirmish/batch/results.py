"""The result of a batch or a study, fresh or read back from its folder."""

import json
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from skirmish.batch.fingerprints import digest
from skirmish.batch.intervals import Json
from skirmish.errors import BadInput, Problem
from skirmish.output.alterations import Altered
from skirmish.output.fight import Logs, read_logs
from skirmish.output.files import damaged, read_json, reading
from skirmish.output.folder import CHANCES, CHUNKS, LOGS, MANIFEST, REPORT, SUMMARY, own_files, read_manifest
from skirmish.output.lock import refuse_if_running
from skirmish.output.shapes import ANY_SUMMARY, SUMMARY_SHAPES, check_shape

FORMAT = 1

Table = list[dict[str, Any]]
"""Flat rows with the same keys, as `pandas.DataFrame` and `polars.DataFrame` take them."""


@dataclass(frozen=True)
class Example:
    label: str
    run: int
    command: str
    """Plays it again, when given in the folder of results."""
    logs: Logs
    plan: str | None = None
    """The variant of the folder's plans under which it was played."""


def doubt_in(summary: Json) -> str:
    """Older results, and some studies, have no such key."""
    return str(summary["doubt"]["text"]) if summary.get("doubt") else ""


class Result:
    def __init__(self, data: Json, folder: Path | None = None, altered: Altered = ()) -> None:
        self.data = data
        """What `--json` prints. `result["runs"]` is short for `result.data["runs"]`."""
        self.folder = folder
        """Where it is kept, if it is."""
        self._altered = altered

    def __getitem__(self, key: str) -> Any:
        return self.data[key]

    def __repr__(self) -> str:
        return f"<{type(self).__name__}: {self}>"

    def __str__(self) -> str:
        return f"{self.doubt} {self.answer}".lstrip()

    @property
    def doubt(self) -> str:
        """Why the answer should not be taken as it stands, or nothing."""
        return doubt_in(self.data)

    @property
    def answer(self) -> str:
        """In a sentence or two."""
        return str(self.data["answer"])


class Batch(Result):
    """The odds of a scenario, from many fights."""

    @property
    def tables(self) -> dict[str, Table]:
        """Each is a list of rows, for `pandas.DataFrame` or `polars.DataFrame`."""
        data, strength = self.data, self.data["strength"]
        figures = [(side, *figure) for side, named in data["sides"].items() for figure in named.items()]
        spreads = [*figures, (None, "rounds", data["rounds"]), (None, "seconds", data["seconds"])]
        return {
            "outcomes": [{"outcome": name} | figure for name, figure in data["outcomes"].items()],
            "draws": [{"reason": reason} | figure for reason, figure in data["draws"].items()],
            "combatants": list(self._fates()),
            "means": [{"side": side, "figure": name} | spread["mean"] for side, name, spread in spreads],
            "spreads": [
                {"side": side, "figure": name, "value": value, "fights": fights}
                for side, name, spread in spreads
                for value, fights in spread["counts"]
            ],
            "strength": [
                {"round": number, "side": side, "in_action": mean, "fighting": strength["fighting"][number]}
                for side, means in strength["sides"].items()
                for number, mean in enumerate(means)
            ],
            "locations": [{"location": name} | counts for name, counts in data["wounds"]["by_location"].items()],
            "weapons": [{"weapon": name} | counts for name, counts in data["wounds"]["by_weapon"].items()],
            "falls": [
                {"spot": fall["spot"], "x": fall["x"], "y": fall["y"], "side": side, "count": count}
                for fall in data["falls"]
                for side, count in fall["sides"].items()
            ],
            "orders": [dict(order) for order in data["orders"]],
            "history": [
                {key: figure[key] for key in ("measure", "side", "recorded", "median", "within")}
                | {key: figure[key]["share"] for key in ("below", "equal", "above")}
                for figure in (data["history"] or {}).get("figures", ())
            ],
            "ambush": [{"fate": fate} | figure for fate, figure in (data.get("ambush") or {}).items()],
            "stuck": [dict(person) for person in (data.get("doubt") or {}).get("stuck", ())],
        }

    def _fates(self) -> Iterator[Json]:
        for name, person in self.data["people"].items():
            for fate, figure in (self.data["combatants"][name] | person).items():
                if isinstance(figure, dict) and "share" in figure:
                    yield {"name": name, "side": person["side"], "fate": fate, "fights": person["fights"]} | figure


def row_file_names(form: str) -> tuple[str, ...]:
    return () if form == "none" else (f"fights.{form}", f"casualties.{form}")


def log_folder(folder: Path, run: int) -> Path:
    """Where stored results keep the logs of one of their fights."""
    return folder / LOGS / f"run-{run:d}"


def read_summary(folder: Path) -> Json:
    manifest = read_manifest(folder)
    if manifest.kind == "fight":
        remedy = "Name the folder of a batch or a study."
        raise BadInput(Problem("This folder holds the logs of one fight.", remedy, str(folder)))
    with reading(folder / MANIFEST):
        finished = manifest.details["finished"]
    if not finished:
        refuse_if_running(folder)
        raise BadInput(Problem("These results are unfinished.", "Run the command again with --resume.", str(folder)))
    summary = read_json(folder / SUMMARY, FORMAT, shape=ANY_SUMMARY)
    with reading(folder / SUMMARY):
        check_shape(summary, SUMMARY_SHAPES.get(summary["kind"]))
    is_theirs = manifest.details.get("summary") in (None, _seal(summary))
    if not is_theirs or (summary["seed"], summary["runs"]) != (manifest.seed, manifest.runs):
        raise damaged(folder / SUMMARY, f"These results are damaged: this summary and their {MANIFEST} disagree.")
    return summary


def seals(folder: Path) -> Json:
    """For the manifest of results that are now whole: how to know their summary, and each file, again."""
    files = (
        path
        for path in own_files(folder)
        if path.parent.name != CHUNKS and path.name not in (MANIFEST, REPORT, CHANCES)
    )
    sizes = {path.relative_to(folder).as_posix(): path.stat().st_size for path in files}
    return {"summary": _seal(read_json(folder / SUMMARY, FORMAT)), "sizes": dict(sorted(sizes.items()))}


def _seal(summary: Json) -> str:
    """Of what it says, since a copy may change its line ends."""
    return digest([json.dumps(summary, sort_keys=True).encode()])


def check_sizes(folder: Path) -> None:
    """A report needs none of the rows, but finished results are not called whole without them."""
    with reading(folder / MANIFEST):
        for name, size in read_manifest(folder).details.get("sizes", {}).items():
            if not (file := folder / name).is_file() or file.stat().st_size != size:
                raise damaged(file, "This has been changed, cut short or removed since the results were finished.")


def plans_of_examples(folder: Path) -> dict[Path, str | None]:
    """The folder of each fight that is kept in full, and its plan. Its log, which may be long, is not read."""
    examples = read_manifest(folder).details.get("examples", ())
    with reading(folder / MANIFEST):
        return {log_folder(folder, each["run"]): each.get("plan") for each in examples}


def read_examples(folder: Path) -> list[Example]:
    """The fights that stored results keep in full: of a batch, a typical one each side's best, and any undecided."""
    examples = read_manifest(folder).details.get("examples", ())
    with reading(folder / MANIFEST):
        return [
            Example(e["label"], e["run"], e["command"], read_logs(log_folder(folder, e["run"])), e.get("plan"))
            for e in examples
        ]
