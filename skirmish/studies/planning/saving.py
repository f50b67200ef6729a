"""Plans as variants in a scenario file, which keeps its comments."""

import os
import shutil
from collections.abc import Sequence
from itertools import count
from pathlib import Path
from typing import Any

from skirmish.batch.intervals import Json
from skirmish.errors import BadInput
from skirmish.output.files import atomic, refuse_to_replace, write_text
from skirmish.output.scenarios import save_maps
from skirmish.output.text import listed
from skirmish.prepare import prepare
from skirmish.scenario import bundled, writer
from skirmish.scenario.document import Document, parse_document
from skirmish.scenario.editing import Written
from skirmish.scenario.reader import parse_yaml
from skirmish.scenario.spelling import fold, quoted
from skirmish.scenario.splice import rewritten
from skirmish.scenario.text import is_file, read_text, with_ending
from skirmish.scenario.tree import plain


def check_place(document: Document, file: Path) -> None:
    """Before the search, so that its answer has somewhere to go."""
    if not _is_own(document, file):
        refuse_to_replace(file, "Name a new file, or the scenario's own to add the plans to it.")


def save_plans(document: Document, plans: Sequence[Json], file: Path) -> list[str]:
    """In the scenario's own file, or in a new copy of it. Returns their names, which no earlier variant had."""
    check_place(document, file)
    if not _is_own(document, file):
        text, names = copy_with_plans(document, plans)
        save_maps(document, file.parent)
        write_text(file, text)
        return names
    # It is read again, as it may have been edited during the search.
    file, text = file.resolve(), read_text(file)
    written = Written(parse_yaml(text, str(file)))
    # The file lacks whatever --set and --variant changed, and the plans were made for that.
    asked = {each.path: plain(each.value) for made in document.alterations for each in made.settings}
    names = add_plans(written, parse_document(text, str(file), file.parent), plans, asked)
    text = rewritten(text, str(file), written.data)
    for name in names:
        prepare(parse_document(text, str(file), file.parent).variant(name))
    if names:
        with atomic(file) as draft:
            draft.write_bytes(text.encode())
            shutil.copymode(file, draft)
    return names


def worked_in(document: Document, file: Path, any_plans: bool) -> str:
    """Where the changes of --variant and --set have gone, if there were any."""
    made = dict.fromkeys(
        f"the variant {quoted(each.variant)}" if each.variant else "your --set"
        for each in document.alterations
        if each.settings
    )
    if made and not _is_own(document, file):
        return (
            f"That copy has the changes of {listed(made)} worked into the scenario itself, and so into every variant."
        )
    return f"Each of them includes the changes of {listed(made)}." if made and any_plans else ""


def copy_with_plans(document: Document, plans: Sequence[Json]) -> tuple[str, list[str]]:
    """The whole scenario as it was searched, and the names of the new variants."""
    written = Written(document.written)
    names = add_plans(written, document, plans, {})
    try:
        if source := _file_of(document) or bundled.find(document.source):
            return rewritten(read_text(source), str(source), written.data), names
    except BadInput:
        pass  # Only its comments are lost, and the original has them.
    return writer.to_yaml(written.data), names


def add_plans(written: Written, document: Document, plans: Sequence[Json], asked: dict[str, Any]) -> list[str]:
    taken = set(map(fold, document.variants))
    free = (name for number in count(1) if fold(name := f"plan {number}") not in taken)
    variants = dict(zip(free, (plan["set"] for plan in plans if plan["set"]), strict=False))
    for name, changes in variants.items():
        written.put(("variants", name), {path: asked[path] for path in asked if path not in changes} | changes)
    return list(variants)


def _file_of(document: Document) -> Path | None:
    path = Path(document.source)
    if not is_file(path) and bundled.find(document.source):
        return None
    return path if is_file(path := with_ending(path)) else None


def _is_own(document: Document, file: Path) -> bool:
    own = _file_of(document)
    return own is not None and is_file(file) and os.path.samefile(own, file)
