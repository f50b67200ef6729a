"""The names behind the numbers in a batch's rows."""

from dataclasses import dataclass

from skirmish.engine.tables.setup import Setup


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

    @classmethod
    def of(cls, setup: Setup, orders: tuple[tuple[str, str], ...]) -> "Cast":
        return cls(
            people=tuple(role.name for role in setup.roles),
            side_of=tuple(role.side for role in setup.roles),
            member_of=tuple(role.group.name for role in setup.roles),
            sides=tuple(side.name for side in setup.sides),
            outcomes=(*setup.camps, "draw"),
            outcome_of=tuple(side.camp if side.camp < len(setup.camps) else None for side in setup.sides),
            weapons=tuple(weapon.name for weapon in setup.weapons),
            orders=orders,
        )
