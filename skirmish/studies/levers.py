"""The changes that `sensitivity` tries: those asked for, or else ones that a game master would think of."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial
from typing import TypeVar

from skirmish.batch.measures import Measure
from skirmish.output.origins import estimates
from skirmish.prepare import Prepared
from skirmish.prepare.people import readiness_of, skill_dm
from skirmish.scenario.document import Document
from skirmish.scenario.model.people import Member
from skirmish.scenario.phrasing import change_in_words, path_in_words
from skirmish.scenario.resolve import resolve
from skirmish.studies.factors import Changes, Factor, shown

Value = TypeVar("Value")
BEST = 3
"""The most Readiness, and the best armour."""
EXACT = {"rules.wounds.chart": "exact"}


@dataclass(frozen=True)
class Lever:
    name: str
    settings: dict[str, Changes]
    """Each way to set it, by its label."""
    exact: bool = False
    """It moves a wound figure, which a dice chart would round."""
    factor: Factor | None = None

    @classmethod
    def of(cls, factor: Factor) -> "Lever":
        values = (factor.at(0), factor.at(1)) if factor.span else factor.values
        settings = {shown({factor.path: value}): {factor.path: value} for value in values}
        return cls(factor.path, settings, factor.is_wound_figure, factor)

    def labels(self, document: Document) -> dict[str, str]:
        """Its name and those of its settings in words, where they are paths."""
        labels: dict[str, str] = {}
        for name, changes in self.settings.items():
            if name == shown(changes):
                ((path, value),) = changes.items()
                labels |= {str(path): path_in_words(document, path), name: change_in_words(document, path, value)}
        return labels

    def at(self, fraction: float) -> Changes:
        """For a design: somewhere in its range, or else one of its settings or none."""
        if self.factor and len(self.settings) > 1:
            return {self.factor.path: self.factor.at(fraction)}
        choices: list[Changes] = [{}, *self.settings.values()]
        return choices[min(len(choices) - 1, int(fraction * len(choices)))]


def usual_levers(prepared: Prepared, measure: Measure) -> list[Lever]:
    """For the side that the measure is about, against its enemies, and then of the rules."""
    cast, rules = prepared.cast, prepared.spec.rules
    side = next(number for number, outcome in enumerate(cast.outcome_of) if outcome is not None)
    if measure.who:
        person = measure.kind == "survives"
        side = cast.side_of[cast.people.index(measure.who)] if person else cast.sides.index(measure.who)
    changes = dict(_Side(prepared, cast.sides[side]).gains())
    for name, outcome in zip(cast.sides, cast.outcome_of, strict=True):
        if outcome not in (None, cast.outcome_of[side]):
            changes.update(_Side(prepared, name).setbacks())
    for path, now, readings in (
        ("rules.initiative.throw", rules.initiative.throw, ("once", "every_round")),
        ("rules.readiness.penalties", rules.readiness.penalties, ("next_round", "next_turn")),
        ("rules.round.results", rules.round.results, ("at_once", "simultaneous")),
    ):
        other = {path: readings[now == readings[0]]}
        changes[shown(other)] = other
    levers = [Lever(name, {name: change}) for name, change in changes.items() if change]
    for estimate in estimates(rules):
        settings = [{estimate.path: f"{float(estimate.value) * times:g}%"} for times in (0.5, 1.5)]
        levers.append(Lever(estimate.path, {shown(setting): setting for setting in settings}, exact=True))
    return levers


class _Side:
    def __init__(self, prepared: Prepared, name: str) -> None:
        self._name, self._rules = name, prepared.spec.rules
        self._members: dict[str, list[Member]] = {}
        """Each way that each can turn out."""
        for edition in resolve(prepared.document).editions:
            for member, usual in edition.spec.sides[name].members.items():
                drawn = (draw.member for draw in edition.draws.get(member, ()))
                self._members.setdefault(member, []).extend([usual, *drawn])

    def gains(self) -> Iterator[tuple[str, Changes]]:
        name = self._name
        yield f"{name}: Readiness +1", self._each("readiness", readiness_of, lambda now: min(BEST, now + 1))
        skills: Changes = {}
        for skill in ("firearms", "melee", "brawling", "throwing"):
            skills |= self._each(
                f"skills.{skill}", partial(skill_dm, rules=self._rules, skill=skill), lambda now: now + 1
            )
        yield f"{name}: fighting skills +1", skills
        best = {"head": BEST, "torso": BEST}
        armour = {f"{self._path(member)}.armour.{part}": BEST for member in self._members for part in best}
        yield f"{name}: the best helmets and body armour", armour
        if group := self._largest_group(1):
            yield f"{name}: one more {group[0]}", {f"{self._path(group[0])}.count": group[1] + 1}

    def setbacks(self) -> Iterator[tuple[str, Changes]]:
        yield f"{self._name}: Readiness -1", self._each("readiness", readiness_of, lambda now: max(0, now - 1))
        if group := self._largest_group(2):
            yield f"{self._name}: one fewer {group[0]}", {f"{self._path(group[0])}.count": group[1] - 1}

    def _path(self, member: str) -> str:
        return f"sides.{self._name}.members.{member}"

    def _fixed(self, value_of: Callable[[Member], Value]) -> dict[str, Value]:
        """By member, leaving out any whose value is left to chance."""
        found = {member: set(map(value_of, ways)) for member, ways in self._members.items()}
        return {member: values.pop() for member, values in found.items() if len(values) == 1}

    def _each(self, key: str, value_of: Callable[[Member], int], changed: Callable[[int], int]) -> Changes:
        fixed = self._fixed(value_of).items()
        return {f"{self._path(member)}.{key}": changed(now) for member, now in fixed if changed(now) != now}

    def _largest_group(self, least: int) -> tuple[str, int] | None:
        counts = self._fixed(lambda member: member.count).items()
        groups = [(member, count) for member, count in counts if isinstance(count, int) and count >= least]
        return max(groups, key=lambda group: group[1], default=None)
