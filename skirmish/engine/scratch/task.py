"""Adding up a throw. The modifiers keep their names only when someone will read them."""

from mypy_extensions import i64

from skirmish.events import Modifier, Throw


class Task:
    """One sum at a time: a fight has a single Task, which each throw begins afresh."""

    def __init__(self) -> None:
        self.dm: i64 = 0
        self.needs: i64 = 0
        self.first: i64 = 0
        self.second: i64 = 0
        self.named = False
        self.parts: list[Modifier] = []
        self.waived: list[str] = []

    def begin(self, named: bool) -> None:
        self.dm = 0
        self.named = named
        if named:
            self.forget_parts()

    def resume(self, dm: i64) -> None:
        """Go on from a sum that was worked out before."""
        self.dm = dm
        self.named = False

    def forget_parts(self) -> None:
        self.parts = []
        self.waived = []

    def begin_ruled(self, dm: i64, waived: list[str]) -> None:
        self.begin(True)
        self.waived = waived
        self.add("referee", dm)

    def add(self, name: str, value: i64) -> None:
        if not self.named:
            self.dm += value
        elif value != 0:
            self.add_by_name(name, value)

    def add_if(self, applies: bool, name: str, value: i64) -> None:
        # A product is quicker than a branch that goes either way.
        self.add(name, value * i64(applies))

    def add_by_name(self, name: str, value: i64) -> None:
        waived = len(self.waived) > 0 and name.casefold() in self.waived
        self.parts.append(Modifier(name, value, waived))
        if not waived:
            self.dm += value

    def record(self, needs: int | None) -> Throw:
        return Throw((self.first, self.second), 6, tuple(self.parts), self.first + self.second + self.dm, needs)

    def record_die(self, face: i64, sides: i64) -> Throw:
        return Throw((face,), sides, tuple(self.parts), face + self.dm)
