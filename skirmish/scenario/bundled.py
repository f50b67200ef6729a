"""The scenarios that come with Skirmish."""

from pathlib import Path

from skirmish.scenario.spelling import fold


def folder() -> Path:
    """Inside the package when it is installed, and beside it in a checkout."""
    package = Path(__file__).parent.parent
    installed = package / "scenarios"
    return installed if installed.is_dir() else package.parent / "scenarios"


def names() -> list[str]:
    return sorted(path.stem for path in folder().glob("*.yaml"))


def find(name: str) -> Path | None:
    wanted = fold(name)
    return next((folder() / f"{known}.yaml" for known in names() if fold(known) == wanted), None)
