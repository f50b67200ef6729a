"""Changes laid over a map once it has been worked out, as `Scenario.with_graphs` writes them."""

from typing import Annotated, Self

from pydantic import Field, model_validator

from skirmish.scenario import limits
from skirmish.scenario.model.base import Section
from skirmish.scenario.values import Between, Concealment, Flag, Length, Level, Metres, Refusal, Text, Whole

Spots = tuple[Text, ...]
"""A waypoint is named after both ends of its path, and so may be longer than a Name."""


class SpotEdit(Section):
    at: Spots
    """Positions, waypoints, squares, or blocks such as `C4:F9`."""
    cover: Level | None = None
    """The cover of anyone there, from every direction."""
    concealment: Concealment | None = None
    """Added to what it takes to spot someone hidden there."""


class EdgeEdit(Section):
    remove: Flag = False
    """Take these away. Otherwise they are added or changed."""
    from_: Spots | None = Field(None, alias="from")
    """Positions, waypoints, squares or blocks. Left out of a removal, it is everywhere."""
    to: Spots | None = None
    """The same, for the other end."""

    @model_validator(mode="after")
    def _removes_or_sets(self) -> Self:
        if not self.remove and (self.from_ is None or self.to is None):
            raise Refusal("This needs both `from` and `to`.", "Only `remove: true` can leave an end out.")
        for key, field in type(self).model_fields.items():
            if self.remove and key not in EdgeEdit.model_fields and getattr(self, key) != field.default:
                raise Refusal(f"What is removed cannot have `{key}`.", "Take out one or the other.", (key,))
        return self


class LineEdit(EdgeEdit):
    cover: Level = 0
    """The cover of someone at `to` on this line."""
    cover_back: Level = 0
    """The cover of someone at `from` on this line."""


class PathEdit(EdgeEdit):
    metres: Length | None = None
    """How much of a move the step uses."""
    moves: Annotated[Whole, Between(0, 100)] | None = None
    """Above 0, it takes exactly this many moves."""
    fall: Annotated[Metres, Between(0, 1000)] | None = None
    """Above 0, it is a drop of this height."""
    cost: Annotated[Whole, Between(1, 100 * limits.METRES)] | None = None
    """What routes weigh it as, in centimetres."""

    @model_validator(mode="after")
    def _falls_in_one_move(self) -> Self:
        if self.fall and self.moves not in (None, 1):
            raise Refusal("A fall always takes one move.", "Leave `moves` out, or make it 1.", ("moves",))
        return self


class Edits(Section):
    """Each list is applied in order."""

    spots: tuple[SpotEdit, ...] = ()
    """New cover or concealment."""
    lines: tuple[LineEdit, ...] = ()
    """Lines of fire to remove, add or change. Each works both ways."""
    paths: tuple[PathEdit, ...] = ()
    """Steps to remove, add or change. Each goes one way."""
