"""The chunks of an unfinished job, on disk. A job that is resumed starts again, and finds these already played."""

from io import BytesIO
from pathlib import Path
from zipfile import BadZipFile

import numpy as np

from skirmish.batch import fingerprints
from skirmish.batch.chunks import Chunk, Harvest
from skirmish.output.files import write_bytes


class ChunkStore:
    def __init__(self, folder: Path) -> None:
        self.folder = folder

    def get(self, chunk: Chunk) -> Harvest | None:
        """Nothing if it is missing or fails its checksum, as it may after a power cut."""
        harvest: Harvest = {}
        try:
            with np.load(BytesIO(self._path(chunk).read_bytes()), allow_pickle=False) as arrays:
                for key in arrays:
                    part, _, name = key.partition(".")
                    harvest.setdefault(part, {})[name] = arrays[key]
        except (OSError, ValueError, EOFError, BadZipFile):
            return None
        return harvest

    def put(self, chunk: Chunk, harvest: Harvest) -> None:
        arrays = {f"{part}.{name}": array for part, named in harvest.items() for name, array in named.items()}
        packed = BytesIO()
        np.savez(packed, **arrays)  # type: ignore[arg-type]
        write_bytes(self._path(chunk), packed.getvalue())

    def _path(self, chunk: Chunk) -> Path:
        return self.folder / f"{fingerprints.of_chunk(chunk)}.npz"
