"""Saving a scenario as a file that runs where it is put."""

from pathlib import Path

from skirmish.errors import BadInput, Problem
from skirmish.output.files import refuse_to_replace, write_bytes, write_text, writing
from skirmish.scenario.document import Document


def save_scenario(document: Document, path: Path, overwrite: bool = False) -> None:
    if not overwrite:
        refuse_to_replace(path)
    save_maps(document, path.parent)
    write_text(path, document.to_yaml())


def save_maps(document: Document, folder: Path) -> None:
    """Write any map file that the scenario needs and that is not there already."""
    for name, content in document.attachments.items():
        with writing(file := folder / name):
            if not file.exists():
                write_bytes(file, content)
            elif file.read_bytes() != content:
                raise BadInput(Problem("The scenario needs another map of this name.", "Save it elsewhere.", str(file)))
