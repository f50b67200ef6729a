"""A campaign as it is written, and the scenario of each of its fights."""

from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Annotated, Any, ClassVar

from skirmish.errors import BadInput, Location, Problem, did_you_mean
from skirmish.output.files import check_version, write_text
from skirmish.output.folder import SCENARIO
from skirmish.output.scenarios import map_files, save_scenario
from skirmish.scenario import bundled, limits
from skirmish.scenario.document import Document
from skirmish.scenario.model.base import Section, fields
from skirmish.scenario.reader import read_yaml
from skirmish.scenario.shapes import entry, find, opened, refused
from skirmish.scenario.spelling import fold, printable, quoted
from skirmish.scenario.text import is_file, is_folder, with_ending
from skirmish.scenario.tree import Origin, listed, scalar
from skirmish.scenario.validation import all_of, validate
from skirmish.scenario.values import Between, Days, Flag, Name, Text, Whole
from skirmish.scenario.writer import in_block
from skirmish.studies.study_file import scenario_beside

FORMAT = 1


class WrittenFight(Section):
    scenario: Text
    title: Text = ""
    variant: Name | None = None
    set: dict[str, Any] = {}
    days: Days = 0
    resupply: Flag = False

    synonyms: ClassVar[dict[str, str]] = {"file": "scenario"}

    @classmethod
    def spelt_out(cls, written: Any) -> Any:
        return {"scenario": written} if isinstance(written, str) else written


class WrittenCampaign(Section):
    format: Annotated[Whole, Between(1, FORMAT)] = FORMAT
    title: Text = ""
    description: Text = ""
    party: Name
    set: dict[str, Any] = {}
    fights: tuple[WrittenFight, ...]


@dataclass(frozen=True)
class Leg:
    """One fight, and what comes before it."""

    document: Document
    title: str
    """If it is not to be the scenario's own."""
    days: int
    resupply: bool
    origin: Origin


@dataclass(frozen=True)
class Itinerary:
    name: str
    title: str
    description: str
    party: str
    legs: tuple[Leg, ...]

    def variant(self, name: str) -> "Itinerary":
        """With that variant of each fight that has one."""
        known = [each for leg in self.legs for each in leg.document.variants]
        if fold(name) not in map(fold, ("base", *known)):
            remedy = did_you_mean(name, map(printable, known))
            raise BadInput(Problem(f"No fight of this campaign has a variant {quoted(name)}.", remedy))
        documents = [leg.document for leg in self.legs]
        return self._of([each.variant(name) if entry(each.variants, name) else each for each in documents])

    def altered(self, changes: Mapping[str, Any]) -> "Itinerary":
        return self._of(_altered([leg.document for leg in self.legs], changes))

    def _of(self, documents: list[Document]) -> "Itinerary":
        return replace(self, legs=tuple(replace(a, document=b) for a, b in zip(self.legs, documents, strict=True)))

    def files(self) -> list[str]:
        """Those that `save` writes."""
        own = ((number, (SCENARIO, *map_files(leg.document))) for number, leg in enumerate(self.legs, 1))
        return [bundled.CAMPAIGN, *(f"{_folder_of(number)}/{name}" for number, names in own for name in names)]

    def save(self, folder: Path) -> None:
        """A campaign that needs nothing outside the folder."""
        fights = []
        for number, leg in enumerate(self.legs, 1):
            file = f"{_folder_of(number)}/{SCENARIO}"
            save_scenario(leg.document, folder / file, overwrite=True)
            title = leg.title or ("" if leg.document.tree.get("title") else leg.document.name)
            fights.append(_given(scenario=file, title=title, days=leg.days, resupply=leg.resupply))
        written = _given(format=FORMAT, title=self.title, description=self.description, party=self.party, fights=fights)
        write_text(folder / bundled.CAMPAIGN, "\n".join([*in_block(written), ""]))


def _folder_of(number: int) -> str:
    return f"fights/{number}"


def _given(**keys: Any) -> dict[str, Any]:
    return {key: value for key, value in keys.items() if value}


def _altered(documents: list[Document], changes: Mapping[str, Any]) -> list[Document]:
    """Each change is made in every fight in which its path names something."""
    for path, value in changes.items():
        named = [document.has(path) for document in documents]
        if not any(named):
            # To say what there is instead.
            documents[0].altered({path: value})
        documents = [each.altered({path: value}) if has else each for each, has in zip(documents, named, strict=True)]
    return documents


def _located(source: str | Path) -> Path | None:
    """A file, the campaign in a folder, or else the bundled campaign of that name."""
    path = Path(source)
    files = (path, with_ending(path), path / bundled.CAMPAIGN)
    return next(filter(is_file, files), None) or bundled.find_campaign(str(source))


def is_campaign(source: str | Path) -> bool:
    """Whether it is meant as one, however wrong it may be."""
    with suppress(BadInput):
        tree = read_yaml(path) if (path := _located(source)) else None
        return isinstance(tree, dict) and bundled.is_campaign(tree)
    return False


def read_campaign(source: str | Path) -> Itinerary:
    if (path := _located(source)) is None:
        if bundled.find(str(source)):
            raise _not_a_campaign(source)
        near = map(str, sorted(Path(source).parent.glob("*.y*ml"))) if is_folder(Path(source).parent) else ()
        remedy = did_you_mean(str(source), map(printable, [*bundled.campaigns(), *near]))
        raise BadInput(Problem(f"There is no file or bundled campaign '{printable(str(source))}'.", remedy))
    tree = read_yaml(path)
    if not isinstance(tree, dict) or not bundled.is_campaign(tree):
        raise _not_a_campaign(source)
    if (version := entry(tree, "format")) and str(version[1]).isdecimal():
        check_version(int(version[1][:9]), FORMAT, path)
    return _Reader(path, tree).itinerary()


def _not_a_campaign(source: str | Path) -> BadInput:
    remedy = "A campaign has `party:` and a list of `fights:`. For the odds of one scenario, use `skirmish batch`."
    return BadInput(Problem("This is not a campaign.", remedy, printable(str(source))))


class _Reader:
    def __init__(self, path: Path, tree: Any) -> None:
        self.path, self.tree = path, tree
        self.campaign = validate(WrittenCampaign, tree)

    def origin(self, *location: str | int) -> Origin:
        return find(self.tree, WrittenCampaign, location) or Origin(printable(str(self.path)))

    def itinerary(self) -> Itinerary:
        campaign, documents, problems = self.campaign, list[Document](), list[Problem]()
        if not 1 <= len(campaign.fights) <= limits.FIGHTS:
            cause = f"This campaign has {len(campaign.fights):,} fights."
            raise refused(self.origin("fights"), cause, f"List from 1 to {limits.FIGHTS} scenario files.")
        for index, fight in enumerate(campaign.fights):
            try:
                documents.append(self.document(fight, ("fights", index)))
            except BadInput as error:
                problems += error.problems
        for key in (key for key in ("days", "resupply") if getattr(campaign.fights[0], key)):
            cause = f"`{key}` is what comes before a fight, and nothing comes before the first."
            problems += refused(self.origin("fights", 0, key), cause, "Move it to the next fight.").problems
        if problems:
            raise all_of(problems)
        # As they were written, paths and values still know their lines.
        written = opened(self.tree, WrittenCampaign)[0]
        documents = _altered(documents, _changes(written))
        legs = []
        for index, own in enumerate(listed(opened(written["fights"], fields(WrittenCampaign)["fights"])[0])):
            fight, document = campaign.fights[index], documents[index].altered(_changes(opened(own, WrittenFight)[0]))
            document = replace(document, alterations=())
            legs.append(Leg(document, fight.title, fight.days, fight.resupply, self.origin("fights", index)))
        name = self.path.resolve().parent.name if self.path.name == bundled.CAMPAIGN else self.path.stem
        party = scalar(campaign.party, self.origin("party"))
        return Itinerary(name, campaign.title or name, campaign.description, party, tuple(legs))

    def document(self, fight: WrittenFight, location: Location) -> Document:
        document = scenario_beside(self.path.parent, scalar(fight.scenario, self.origin(*location, "scenario")))
        if fight.variant and fold(fight.variant) != "base" and not entry(document.variants, fight.variant):
            cause = f"{quoted(fight.scenario)} has no variant {quoted(fight.variant)}."
            remedy = did_you_mean(fight.variant, map(printable, document.variants))
            raise refused(self.origin(*location, "variant"), cause, remedy)
        return document.variant(fight.variant or "base")


def _changes(written: dict[str, Any]) -> dict[str, Any]:
    return dict(opened(written.get("set"), dict[str, Any])[0] or {})
