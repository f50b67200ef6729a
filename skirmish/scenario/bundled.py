"""The scenarios and campaigns that come with Skirmish. A campaign has a folder to itself."""

from collections.abc import Iterable
from pathlib import Path

from skirmish.scenario.spelling import fold

CAMPAIGN = "campaign.yaml"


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


def campaigns() -> list[str]:
    return sorted(path.parent.name for path in folder().glob(f"*/{CAMPAIGN}"))


def find_campaign(name: str) -> Path | None:
    return next((folder() / known / CAMPAIGN for known in campaigns() if fold(known) == fold(name)), None)


def is_campaign(keys: Iterable[str]) -> bool:
    """Of any file, by its keys. A study can have `fights` too."""
    folded = set(map(fold, keys))
    return bool(folded & {"party", "fights"}) and not folded & {"sides", "question"}
