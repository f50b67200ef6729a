"""The names behind the numbers in a batch's rows."""

from collections.abc import Sequence
from dataclasses import dataclass

from skirmish.engine.tables.setup import Setup
from skirmish.engine.vocabulary import NOTHING
from skirmish.scenario.model.scenario import History


@dataclass(frozen=True)
class Cast:
    people: tuple[str, ...]
    """Everyone who can be in a fight."""
    side_of: tuple[int, ...]
    member_of: tuple[str, ...]
    sides: tuple[str, ...]
    outcomes: tuple[str, ...]
    """Each side, or alliance of sides, that can win, and then `draw`."""
    outcome_of: tuple[int | None, ...]
    """By side. Bystanders have none."""
    weapons: tuple[str, ...]
    orders: tuple[tuple[str, str], ...]
    """The member and the text of each order that the user wrote."""
    cared: tuple[bool, ...]
    """By side: whether its deaths are told apart from its KIA."""
    wounds_add_up: bool
    recorded: tuple[str, ...]
    """The figures of people that its history asks for."""

    @classmethod
    def of(cls, setups: Sequence[Setup], orders: tuple[tuple[str, str], ...], history: History | None) -> "Cast":
        setup, asked = setups[0], [figure.measure for figure in history.figures] if history else []
        return cls(
            people=tuple(role.name for role in setup.roles),
            side_of=tuple(role.side for role in setup.roles),
            member_of=tuple(role.group.name for role in setup.roles),
            sides=tuple(side.name for side in setup.sides),
            outcomes=(*setup.camps, "draw"),
            outcome_of=tuple(side.camp if side.camp < len(setup.camps) else None for side in setup.sides),
            weapons=tuple(weapon.name for weapon in setup.weapons),
            orders=orders,
            cared=tuple(any(each.sides[n].care != NOTHING for each in setups) for n in range(len(setup.sides))),
            wounds_add_up=any(each.rules.wounds_add_up for each in setups),
            recorded=tuple(measure for measure in asked if measure != "seconds"),
        )
