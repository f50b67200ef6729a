"""Saving a scenario as a file that runs where it is put."""

from pathlib import Path, PureWindowsPath

from skirmish.errors import BadInput, Problem
from skirmish.output.files import refuse_to_replace, write_bytes, write_text, writing
from skirmish.scenario.document import Document


def save_scenario(document: Document, path: Path, overwrite: bool = False) -> None:
    if not overwrite:
        refuse_to_replace(path)
    save_maps(document, path.parent)
    write_text(path, document.to_yaml())


def map_files(document: Document) -> dict[str, bytes]:
    """Each map by where it goes in the scenario's folder. One from outside is looked for beside the scenario."""
    paths = ((PureWindowsPath(name), content) for name, content in document.attachments.items())
    return {path.name if path.anchor or ".." in path.parts else path.as_posix(): content for path, content in paths}


def save_maps(document: Document, folder: Path) -> None:
    """Write any map file that the scenario needs and that is not there already."""
    for name, content in map_files(document).items():
        with writing(file := folder / name):
            if not file.exists():
                write_bytes(file, content)
            elif file.read_bytes() != content:
                raise BadInput(Problem("The scenario needs another map of this name.", "Save it elsewhere.", str(file)))
