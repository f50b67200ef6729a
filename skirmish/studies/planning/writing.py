"""A plan as ordinary changes to its scenario, and as sentences."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from typing import Any

from skirmish.errors import BadInput
from skirmish.output.text import listed
from skirmish.prepare.objectives import SOURCE, is_only_a_time
from skirmish.scenario.document import Document
from skirmish.studies.planning.choices import FAIR_SHOT, STAND_GUARD, Choices
from skirmish.studies.planning.tasks import AS_WRITTEN, Plan, Task, teams
from skirmish.studies.planning.units import Unit

FOLLOW_ROUTES = ("assault", "fire and movement", "patrol")
"""The doctrines that go along a `route` of their own accord, fighting as they go."""
STAY_PUT = ("hold", "ambush", "stand fast", "keep safe")
GOING = ("move", "advance", "charge", "withdraw", "doctrine")
"""The verbs that may take someone away."""


def as_changes(plan: Plan, choices: Choices) -> dict[str, Any]:
    """For `Scenario.change`, or a variant."""
    changes: dict[str, Any] = {}
    numbers = {task: number for number, task in enumerate((task for task in teams(plan) if task.team), 1)}
    for place, (unit, task) in enumerate(zip(choices.units, plan, strict=True)):
        keys = dict(_keys(unit, task))
        if task.team:
            keys["team"] = f"{unit.side} team {numbers[task]}"
        if not unit.detached_as:
            changes |= {f"{unit.path}.{key}": value for key, value in keys.items()}
        elif task != plan[place - 1]:
            changes[f"{unit.path}.count"] = choices.units[place - 1].size
            changes[f"sides.{unit.side}.members.{unit.detached_as}"] = unit.written | {"count": unit.size} | keys
    return changes


def with_short_paths(changes: dict[str, Any], document: Document) -> dict[str, Any]:
    """For people to read. Full ones are quicker to look up, so the search keeps to those."""

    def short(path: str) -> str:
        with suppress(BadInput):
            if document.locate(brief := path.partition(".members.")[2]) == document.locate(path):
                return brief
        return path

    return {short(path): value for path, value in changes.items()}


def _gives_orders(task: Task) -> bool:
    return task._replace(start=None, team=None) != AS_WRITTEN


def _keys(unit: Unit, task: Task) -> Iterator[tuple[str, Any]]:
    """Only those that differ from what is written."""
    member = unit.member
    if task.start:
        yield "at", task.start.value
    if not _gives_orders(task):
        return
    doctrine = task.doctrine.value if task.doctrine else unit.doctrine
    by_doctrine = bool(task.pace) and doctrine in FOLLOW_ROUTES
    orders = [*_orders(task, moves=not by_doctrine), *([] if task.doctrine else unit.orders)]
    in_full = unit.varies and bool(task.doctrine)
    if orders or member.orders or in_full:
        yield "orders", orders
    if doctrine != member.doctrine or in_full:
        yield "doctrine", doctrine
    # Written orders that are kept may need the written route.
    if by_doctrine or (task.post and member.route and (task.doctrine or not unit.orders)):
        yield "route", task.route if by_doctrine else []


def _orders(task: Task, moves: bool) -> Iterator[Any]:
    if task.retreat:
        yield {"withdraw": None, "once": task.retreat.value}
    if task.wait:
        yield {"doctrine": "hold", "until": task.wait.value}
        yield {"hold": None, "until": task.wait.value}
    if task.post and moves:
        yield {"move": task.route if task.via else task.post.value} | (
            {"unless": {"shot": FAIR_SHOT}} if task.pace else {}
        )
    if task.fire:
        yield task.fire.value


def who(units: Sequence[int], plan: Plan, choices: Choices) -> str:
    cast = choices.prepared.cast
    strength = sum(cast.sides[side] in choices.sides for side in cast.side_of)
    if strength > 1 and sum(choices.sizes[place] for place in units) == strength:
        return "everyone"
    return listed(dict.fromkeys(_called(place, plan, choices) for place in units))


def _called(place: int, plan: Plan, choices: Choices) -> str:
    unit = choices.units[place]
    halves = [each for each, other in enumerate(choices.units) if other.name == unit.name]
    whole = sum(choices.sizes[each] for each in halves)
    if plan[halves[0]] == plan[halves[-1]]:
        return unit.name if whole == 1 else f"{unit.name} ({whole} people)"
    if unit.detached_as:
        return f"{unit.detached_as} ({unit.size} split off from {unit.name})"
    return f"{unit.size} of the {whole} called {unit.name}"


def _otherwise(units: Sequence[Unit], choices: Choices) -> str:
    kept = set(map(choices.kept, units))
    part = kept.pop() if len(kept) == 1 else None
    return part.words if part and part.words != STAND_GUARD else "otherwise act as before"


def _habit(unit: Unit, choices: Choices) -> str:
    """What they do as written."""
    if unit.orders or not unit.doctrine:
        return "follow their written orders"
    words = part.words if (part := choices.kept(unit)) else f"follow the doctrine '{unit.doctrine}'"
    return words if unit.member.doctrine else f"{words}, as they do with no orders"


def words_of(units: Sequence[int], plan: Plan, choices: Choices) -> dict[str, str]:
    """For each part of the task that these units share."""
    task, default = plan[units[0]], choices.part("doctrine", "default")
    words = {kind: part.words for kind, part in task.parts.items()}
    if default and task.doctrine == default and not _gives_orders(task._replace(doctrine=None)):
        # Alone, it would read as no change.
        theirs = (choices.units[place] for place in units)
        if habits := dict.fromkeys(_habit(unit, choices) for unit in theirs if choices.kept(unit) != default):
            words["doctrine"] += f" rather than {' or '.join(habits)}"
    return words


def waits_for_the_enemy(plan: Plan, choices: Choices) -> bool:
    """Most of them stay where they are or where they are sent, and some by this plan's orders."""
    arrivals = [each.reach or each.escape for each in choices.objectives]
    holding_out = any(each.when and is_only_a_time(each.when) for each in choices.objectives) and not any(arrivals)

    def stays(unit: Unit, task: Task) -> bool:
        doctrine = task.doctrine.value if task.doctrine else unit.doctrine
        still = doctrine in STAY_PUT or (doctrine == SOURCE and holding_out)
        if not task.doctrine and unit.orders:
            still = (still or not doctrine) and not any(order.verb in GOING for order in unit.member.orders or ())
        return bool(task.wait) or (still and not (task.post and task.post.value in arrivals))

    staying = [(unit.size, task) for unit, task in zip(choices.units, plan, strict=True) if stays(unit, task)]
    return 2 * sum(size for size, _ in staying) > sum(choices.sizes) and any(task.parts for _, task in staying)


def as_text(plan: Plan, choices: Choices) -> str:
    sentences = []
    for task, units in teams(plan).items():
        if task != AS_WRITTEN:
            words = list(words_of(units, plan, choices).values())
            if _gives_orders(task) and not task.doctrine:
                words.append(_otherwise([choices.units[place] for place in units], choices))
            if task.wait:
                after = words.index(task.wait.words) + 1
                # To pull back does not wait its turn.
                after += bool(task.retreat and words[after] == task.retreat.words)
                words[after] = f"then {words[after].removeprefix('otherwise ')}"
            people = who(units, plan, choices)
            sentences.append(
                f"{people[0].upper()}{people[1:]}: {', '.join(words[:-1])}{', and ' * (len(words) > 1)}{words[-1]}."
            )
    if not sentences:
        return "Keep the orders as they are."
    return " ".join(sentences + ["The rest keep their orders."] * (AS_WRITTEN in plan))
