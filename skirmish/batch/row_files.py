"""A row for each fight and for each wound, streamed to Parquet or CSV."""

import codecs
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from typing import Any, BinaryIO

import numpy as np
import pyarrow as pa

from skirmish.batch.chunks import Chunk, Harvest
from skirmish.batch.figures import Array, figures_of
from skirmish.batch.results import FORMAT, row_file_names
from skirmish.engine.vocabulary import Ambushed, Effect, Location, Reason
from skirmish.output.files import safe_cell, writing
from skirmish.prepare import Prepared

GROUP = 16_384
"""Fights written at once. Parquet holds notes on every group until the end, so small ones would use more memory."""
MOST_WOUNDS_A_FIGHT = 16
"""A group of wounds has room for one for each person in each fight, up to this."""

Numbers = dict[str, Array]


class _Stream:
    """Rows wait as narrow whole numbers, and go out in groups of one size, so the bytes do not depend on the chunks."""

    def __init__(self, file: BinaryIO, form: str, group: int, columns: Callable[[Numbers], dict[str, Any]]) -> None:
        self._file, self._form, self._group, self._columns = file, form, group, columns
        self._writer: Any = None
        self._waiting: list[Numbers] = []
        self._rows = 0

    def write(self, numbers: Numbers) -> None:
        self._waiting.append(numbers)
        self._rows += len(numbers["run"])
        while self._rows >= self._group:
            self.flush()

    def flush(self) -> None:
        joined = {name: np.concatenate([part[name] for part in self._waiting], axis=-1) for name in self._waiting[0]}
        self._waiting = [{name: column[..., self._group :].copy() for name, column in joined.items()}]
        self._rows = len(self._waiting[0]["run"])
        columns = self._columns({name: column[..., : self._group] for name, column in joined.items()})
        table = pa.table(columns, metadata={"skirmish_format": str(FORMAT)})
        self._writer = self._writer or self._open(table.schema)
        if len(table):
            self._writer.write_table(table)

    def close(self) -> None:
        writer, self._writer = self._writer, None
        if writer:
            writer.close()

    def abandon(self) -> None:
        with suppress(OSError, pa.ArrowException):
            self.close()

    def _open(self, schema: Any) -> Any:
        if self._form == "parquet":
            from pyarrow.parquet import ParquetWriter

            return ParquetWriter(self._file, schema, compression="zstd")
        from pyarrow.csv import CSVWriter

        self._file.write(codecs.BOM_UTF8)
        return CSVWriter(self._file, schema)


class _Columns:
    """The engine's numbers as the columns of the two files."""

    def __init__(self, prepared: Prepared, form: str) -> None:
        self._text = safe_cell if form == "csv" else str
        cast, ground = prepared.cast, prepared.battlefield
        self._sides, self._side_of = cast.sides, np.array(cast.side_of)
        self._figures = figures_of(cast)
        self._has_surprise = any(tables.setup.ambush for tables in prepared.editions)
        self._x, self._y = np.array(ground.x) / 100, np.array(ground.y) / 100
        names: dict[str, Sequence[str]] = {
            "outcome": cast.outcomes, "reason": Reason.NAMES, "person": cast.people, "side": cast.sides,
            "weapon": cast.weapons, "location": Location.NAMES, "effect": Effect.NAMES, "spot": ground.names,
            "ambush": Ambushed.NAMES,
        }  # fmt: skip
        self._names = {kind: pa.array(list(map(self._text, words)), pa.string()) for kind, words in names.items()}

    def of_fights(self, fights: Numbers) -> dict[str, Any]:
        return {
            "run": fights["run"].astype(np.int64),
            **{name: self._named(name, fights[name]) for name in ("outcome", "reason")},
            **{name: fights[name].astype(np.int32) for name in ("rounds", "actions")},
            "seconds": fights["milliseconds"] / 1000,
            **{
                self._text(f"{name} {figure}"): fights[f"side {figure}"][side].astype(np.int32)
                for side, name in enumerate(self._sides)
                for figure in self._figures
            },
            **({"ambush": self._named("ambush", fights["ambush"])} if self._has_surprise else {}),
            **({"ambush turned": fights["turned"].astype(bool)} if self._has_surprise else {}),
        }

    def of_wounds(self, wounds: Numbers) -> dict[str, Any]:
        spot = wounds["spot"]
        return {
            "run": wounds["run"].astype(np.int64),
            "round": wounds["round"].astype(np.int32),
            "seconds": wounds["milliseconds"] / 1000,
            "victim": self._named("person", wounds["victim"]),
            "side": self._named("side", self._side_of[wounds["victim"]]),
            "attacker": self._named("person", wounds["attacker"]),
            **{name: self._named(name, wounds[name]) for name in ("weapon", "location", "effect")},
            "position": self._named("spot", spot),
            "x": pa.array(self._x[spot], mask=spot < 0),
            "y": pa.array(self._y[spot], mask=spot < 0),
        }

    def _named(self, kind: str, numbers: Array) -> Any:
        return pa.DictionaryArray.from_arrays(numbers.astype(np.int32), self._names[kind], mask=numbers < 0)


@contextmanager
def row_files(folder: Path, drafts: Path, prepared: Prepared, form: str) -> Iterator[Callable[[Chunk, Harvest], None]]:
    """Gives a function that adds a chunk. The files grow in `drafts`, and appear in `folder` only when whole."""
    names, columns = row_file_names(form), _Columns(prepared, form)
    growing = [drafts / f".{name}.part" for name in names]
    wound_group = GROUP * min(len(prepared.cast.people), MOST_WOUNDS_A_FIGHT)

    def add(chunk: Chunk, harvest: Harvest) -> None:
        runs = np.arange(chunk.first, chunk.first + chunk.count, dtype=np.int32)
        fights.write(harvest["fights"] | {"run": runs})
        wounds.write(harvest["wounds"] | {"run": np.repeat(runs, harvest["fights"]["wounds"])})

    with writing(folder):
        drafts.mkdir(exist_ok=True)
        with ExitStack() as stack:
            fight_file, wound_file = (stack.enter_context(draft.open("wb")) for draft in growing)
            fights = _Stream(fight_file, form, GROUP, columns.of_fights)
            wounds = _Stream(wound_file, form, wound_group, columns.of_wounds)
            for stream in fights, wounds:
                stack.callback(stream.abandon)
            yield add
            for stream in fights, wounds:
                stream.flush()
                stream.close()
        for draft, name in zip(growing, names, strict=True):
            draft.replace(folder / name)
