"""What the builder's page can ask for."""

from typing import Annotated, Any, Literal

from pydantic import Field

from skirmish.app.commands import Name, Request
from skirmish.ground.floor_plan import LONGEST_SIDE, MOST_SQUARES
from skirmish.scenario.model.map import TerrainWord

Where = Annotated[list[Name | Annotated[int, Field(ge=0)]], Field(min_length=1, max_length=12)]
Squares = Annotated[list[Name], Field(max_length=MOST_SQUARES)]
Length = Annotated[int, Field(ge=2, le=LONGEST_SIDE)]


class Edit(Request):
    seen: str
    """The digest of the text as the page shows it. If the file has changed since, nothing is done."""


class Rewind(Edit):
    do: Literal["undo", "redo"]


class Retype(Edit):
    do: Literal["text"]
    text: str


class Put(Edit):
    """Each change is a location in the long forms, and its value. None takes it out."""

    do: Literal["put"]
    changes: Annotated[list[Annotated[tuple[Where, Any], Field(strict=False)]], Field(max_length=50)]


class Named(Edit):
    kind: Literal["side", "member", "place"]
    name: Name


class Rename(Named):
    do: Literal["rename"]
    to: Name


class Remove(Named):
    do: Literal["remove"]


class Paint(Edit):
    """With no terrain, cover or concealment, it rubs out."""

    do: Literal["paint"]
    squares: Squares
    terrain: TerrainWord | None = None
    cover: int | None = None
    concealment: int | None = None


class Mark(Edit):
    """Add squares to a named place, or take them out of it."""

    do: Literal["mark", "unmark"]
    name: Name
    squares: Squares


class Ground(Request):
    """A new map: a file that has been uploaded, or else a blank grid if it has a size, or else two positions."""

    file: Name | None = None
    size: Annotated[list[Annotated[float, Field(ge=1, le=LONGEST_SIDE)]], Field(min_length=2, max_length=2)] | None = (
        None
    )
    scale: Name | None = None


class Lay(Edit, Ground):
    do: Literal["lay"]


class Resize(Edit):
    do: Literal["resize"]
    across: Length
    down: Length


class AddSide(Edit):
    do: Literal["side"]
    name: Name


class AddType(Edit):
    do: Literal["add"]
    side: Name
    type: Name
    at: Name | None = None


class Place(Edit):
    do: Literal["place"]
    name: Name
    at: Name
    only_one: bool = False
    """One of a group leaves it."""


class Bring(Edit):
    """The people of a party or a sheet."""

    do: Literal["bring"]
    side: Name
    roster: dict[str, Any]


class Adopt(Edit):
    """A plan's changes, by their paths."""

    do: Literal["adopt"]
    changes: Annotated[dict[Name, Any], Field(max_length=500)]
    as_variant: bool = False


class NewScenario(Ground):
    title: Name


Change = Put | Rename | Remove | Paint | Mark | Lay | Resize | AddSide | AddType | Place | Bring | Adopt
AnyEdit = Annotated[Rewind | Retype | Change, Field(discriminator="do")]
