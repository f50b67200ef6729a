"""One scenario's file while it is being built. A change is on disk before anyone is shown it."""

import os
from pathlib import Path
from threading import RLock

from skirmish.app.builder.sketch import Sketch
from skirmish.app.scripts import digest
from skirmish.app.table import Stale
from skirmish.errors import BadInput, Problem
from skirmish.output.files import write_text
from skirmish.scenario import limits
from skirmish.scenario.text import read_text

MOST_UNDONE = 500


class Draft:
    def __init__(self, file: Path) -> None:
        self.file, self.lock = file, RLock()
        self._sketch: Sketch | None = None
        self.earlier: list[str] = []
        self.later: list[str] = []

    @property
    def sketch(self) -> Sketch:
        """Of the file as it is now."""
        text = read_text(self.file)
        if self._sketch is None or text != self._sketch.text:
            # To undo now would be to overwrite what another editor has saved.
            self.earlier, self.later = [], []
            return self._take(text)
        return self._sketch

    def afresh(self) -> Sketch:
        """The files that it includes may have changed, though it has not."""
        return self._take(self.sketch.text)

    def _take(self, text: str) -> Sketch:
        field = self._sketch and self._sketch.field
        self._sketch = Sketch(text, self.file, [field] if field else [])
        return self._sketch

    def as_seen(self, seen: str) -> Sketch:
        """Raises Stale unless the file is as the page last saw it."""
        if digest((sketch := self.sketch).text) != seen:
            raise Stale
        return sketch

    def save(self, text: str, before: Sketch) -> None:
        if text != before.text:
            self._write(text, before)
            self.earlier, self.later = [*self.earlier[-MOST_UNDONE:], before.text], []

    def step(self, back: bool, before: Sketch) -> None:
        source, other = (self.earlier, self.later) if back else (self.later, self.earlier)
        if source:
            self._write(source[-1], before)
            source.pop()
            other.append(before.text)

    def _write(self, text: str, before: Sketch) -> None:
        name, content = self.file.name, text.encode("utf-8", "replace")
        if len(content) > limits.FILE_BYTES or b"\0" in content:
            remedy = f"A scenario is plain text, of up to {limits.FILE_BYTES // 10**6} MB."
            raise BadInput(Problem("That cannot be saved.", remedy, name))
        if not os.access(self.file, os.W_OK):
            raise BadInput(Problem("This file is read-only.", "Allow it to be changed, or edit a copy.", name))
        # Working out an edit takes time, in which another editor may have saved.
        if read_text(self.file) != before.text:
            raise Stale
        write_text(self.file, content.decode())
        self._take(read_text(self.file))
