"""What a plan is: a task for each unit, made of parts that can be put in and taken out."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple


@dataclass(frozen=True)
class Part:
    words: str
    value: Any = field(default=None, compare=False)
    """As a scenario would have it."""
    near: frozenset[str] = field(default=frozenset(), compare=False)
    """Of a place: those that are as good as the same one, itself among them."""


class Task(NamedTuple):
    """In the order in which they are told. With no parts, people keep the orders that were written for them."""

    start: Part | None = None
    team: Part | None = None
    wait: Part | None = None
    via: Part | None = None
    post: Part | None = None
    pace: Part | None = None
    fire: Part | None = None
    doctrine: Part | None = None
    retreat: Part | None = None

    @property
    def parts(self) -> dict[str, Part]:
        return {kind: part for kind, part in zip(self._fields, self, strict=True) if part}

    @property
    def route(self) -> list[str]:
        return [part.value for part in (self.via, self.post) if part]

    def with_parts(self, parts: dict[str, Part | None]) -> "Task":
        """Without any that then mean nothing, so that equal tasks compare equal."""
        task = self._replace(**parts)
        if task.via and (not task.post or task.via.value == task.post.value):
            task = task._replace(via=None)
        return task if task.post else task._replace(pace=None)


AS_WRITTEN = Task()
Plan = tuple[Task, ...]


class Step(NamedTuple):
    """One part of the task that some units share."""

    units: tuple[int, ...]
    kind: str


def changed(plan: Plan, units: Iterable[int], parts: dict[str, Part | None]) -> Plan:
    chosen = set(units)
    return tuple(task.with_parts(parts) if unit in chosen else task for unit, task in enumerate(plan))


def without(plan: Plan, steps: Iterable[Step]) -> Plan:
    for step in steps:
        plan = changed(plan, step.units, {step.kind: None})
    return plan


def teams(plan: Plan) -> dict[Task, tuple[int, ...]]:
    """The units that share each task."""
    return {task: tuple(unit for unit, own in enumerate(plan) if own == task) for task in dict.fromkeys(plan)}


def steps_of(plan: Plan) -> list[Step]:
    return [Step(units, kind) for task, units in teams(plan).items() for kind in task.parts]


def length_of(plan: Plan) -> int:
    """A wait counts double, as it is also an order to hold."""
    return sum(2 if step.kind == "wait" else 1 for step in steps_of(plan))


def really_differ(one: Plan, other: Plan, sizes: Sequence[int]) -> bool:
    """A third of the people go somewhere else, or fight in another way. Timing and targets are details."""
    return 3 * sum(size for a, b, size in zip(one, other, sizes, strict=True) if not _alike(a, b)) >= sum(sizes)


def _alike(one: Task, other: Task) -> bool:
    def by_way_of(task: Task) -> Part | None:
        return None if _same_place(task.via, task.post) else task.via

    places = (one.start, other.start), (one.post, other.post), (by_way_of(one), by_way_of(other))
    return all(_same_place(*pair) for pair in places) and bool(one.post or one.doctrine == other.doctrine)


def _same_place(one: Part | None, other: Part | None) -> bool:
    return other.value in one.near if one and other else one is other
