"""A row for each fight and for each wound, streamed to Parquet or CSV."""

import codecs
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from typing import Any, BinaryIO

import numpy as np
import pyarrow as pa

from skirmish.batch.chunks import Chunk, Harvest
from skirmish.batch.figures import FIGURES, Array
from skirmish.batch.results import FORMAT, row_file_names
from skirmish.engine.words import Effect, Location, Reason
from skirmish.output.files import safe_cell, writing
from skirmish.prepare import Prepared

GROUP = 8192
"""Rows written at once. It is fixed, so that the bytes do not depend on the chunks."""


class _Stream:
    def __init__(self, file: BinaryIO, form: str) -> None:
        self._file, self._form = file, form
        self._writer: Any = None
        self._waiting: Any = None

    def write(self, columns: dict[str, Any]) -> None:
        table = pa.table(columns, metadata={"skirmish_format": str(FORMAT)})
        self._writer = self._writer or self._open(table.schema)
        self._waiting = table if self._waiting is None else pa.concat_tables([self._waiting, table])
        while len(self._waiting) >= GROUP:
            self.flush()

    def flush(self) -> None:
        if len(self._waiting):
            self._writer.write_table(self._waiting.slice(0, GROUP).combine_chunks())
            self._waiting = self._waiting.slice(min(GROUP, len(self._waiting)))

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


class RowFiles:
    def __init__(self, prepared: Prepared, form: str, fights: _Stream, casualties: _Stream) -> None:
        self._fights, self._casualties = fights, casualties
        self._text = safe_cell if form == "csv" else str
        cast, ground = prepared.cast, prepared.battlefield
        self._sides, self._side_of = cast.sides, np.array(cast.side_of)
        self._x, self._y = np.array(ground.x) / 100, np.array(ground.y) / 100
        names: dict[str, Sequence[str]] = {
            "outcome": cast.outcomes, "reason": Reason.NAMES, "person": cast.people, "side": cast.sides,
            "weapon": cast.weapons, "location": Location.NAMES, "effect": Effect.NAMES, "spot": ground.names,
        }  # fmt: skip
        self._names = {kind: pa.array(list(map(self._text, words)), pa.string()) for kind, words in names.items()}

    def add(self, chunk: Chunk, harvest: Harvest) -> None:
        fights, wounds = harvest["fights"], harvest["wounds"]
        runs = np.arange(chunk.first, chunk.first + chunk.count, dtype=np.int64)
        self._fights.write(
            {
                "run": runs,
                **{name: self._named(name, fights[name]) for name in ("outcome", "reason")},
                **{name: fights[name].astype(np.int32) for name in ("rounds", "actions")},
                "seconds": fights["milliseconds"] / 1000,
                **{
                    self._text(f"{name} {figure}"): fights[f"side {figure}"][side].astype(np.int32)
                    for side, name in enumerate(self._sides)
                    for figure in FIGURES
                },
            }
        )
        spot = wounds["spot"]
        self._casualties.write(
            {
                "run": np.repeat(runs, fights["wounds"]),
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
        )

    def _named(self, kind: str, numbers: Array) -> Any:
        return pa.DictionaryArray.from_arrays(numbers.astype(np.int32), self._names[kind], mask=numbers < 0)


@contextmanager
def row_files(folder: Path, drafts: Path, prepared: Prepared, form: str) -> Iterator[RowFiles]:
    """They grow in `drafts`, and appear in `folder` only when they are whole."""
    names = row_file_names(form)
    with writing(folder):
        drafts.mkdir(exist_ok=True)
        with ExitStack() as stack:
            streams = [_Stream(stack.enter_context((drafts / name).open("wb")), form) for name in names]
            for stream in streams:
                stack.callback(stream.abandon)
            yield RowFiles(prepared, form, *streams)
            for stream in streams:
                stream.flush()
                stream.close()
        for name in names:
            (drafts / name).replace(folder / name)
