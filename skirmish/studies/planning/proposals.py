"""Plans worth trying: the ones in any manual, and small changes to those that are doing well."""

from collections.abc import Callable, Sequence
from itertools import zip_longest
from random import Random

from skirmish.studies.planning.choices import WORN_DOWN, Choices, once_lost
from skirmish.studies.planning.tasks import AS_WRITTEN, Part, Plan, changed, steps_of, teams, without
from skirmish.studies.planning.units import Unit

KINDS = {"start": 8, "team": 0.5, "wait": 2, "via": 1.5, "post": 4, "pace": 1, "fire": 3, "doctrine": 4, "retreat": 0.3}
"""How often each part of a task is the one to change."""
MAINSTAYS = ("default", "hold", "assault")


class Proposals:
    def __init__(self, choices: Choices, seed: int, careful: bool) -> None:
        """`careful` is for an aim that pulling back might serve."""
        self.choices, self.dice = choices, Random(seed)
        self.everyone = tuple(range(len(choices.units)))
        self.kinds = {kind: weight for kind, weight in KINDS.items() if choices.parts[kind]}
        self.kinds["retreat"] *= 8 if careful else 1
        traits: list[Callable[[Unit], object]] = [
            lambda unit: unit.automatic,
            lambda unit: bool(unit.member.weapons),
            lambda unit: unit.member.at,
            lambda unit: unit.member.team,
            lambda unit: unit.name,
        ]
        alike = (
            tuple(place for place, other in enumerate(choices.units) if trait(other) == trait(unit))
            for trait in traits
            for unit in choices.units
        )
        self.parties = list(dict.fromkeys(alike))
        """Units that belong together."""

    def doctrines(self) -> list[Plan]:
        """The whole side on each ready-made list."""
        return [self._for_all({"doctrine": part}) for part in self.choices.parts["doctrine"]]

    def counter_attacks(self) -> list[Plan]:
        """The whole side holds until the enemy are worn down, and then goes in."""
        choices = self.choices
        signals = (once_lost(enemy, share) for enemy in choices.enemies[:1] for share in WORN_DOWN)
        default = choices.part("doctrine", "default")
        return [self._for_all({"wait": choices.part("wait", signal), "doctrine": default}) for signal in signals]

    def textbook(self) -> list[Plan]:
        """Starting places, firing positions, ways in and covering fire, with the likeliest of each kind first."""
        choices = self.choices
        default, hold, assault = (choices.part("doctrine", name) for name in MAINSTAYS)
        goal = choices.part("post", choices.goals[0]) if choices.goals else None
        shoot, posts = choices.part("fire", {"attack": "dangerous"}), choices.parts["post"]
        waits = self._once_pinned(), None, choices.part("wait", "round 2")
        kinds = (
            [self._for_all({"start": part}) for part in choices.parts["start"]],
            [self._for_all({"via": via, "post": goal}) for via in choices.parts["via"] if goal],
            [
                changed(choices.as_written, choices.runners, {"via": via, "post": goal})
                for via in choices.parts["via"]
                if goal and choices.runners
            ],
            [self._for_all({"post": post, "doctrine": default}) for post in posts],
            [self._for_all({"post": post, "doctrine": hold}) for post in posts],
            [self._covered({"post": post, "doctrine": assault}) for post in posts],
            [self._covered({"post": goal, "doctrine": assault, "wait": wait}) for wait in waits],
            [self._for_all({"fire": shoot, "doctrine": part}) for part in choices.parts["doctrine"]],
            [self._for_all({"fire": part}) for part in choices.parts["fire"][:3]],
        )
        return [plan for row in zip_longest(*kinds) for plan in row if plan]

    def fresh(self) -> Plan:
        """A new start, so that the search is not held to its first ideas."""
        throw = self.dice.random()
        if throw < 0.25:
            return changed(self._for_all({"doctrine": self._mainstay()}), self._a_few(), self._errand())
        if throw < 0.65:
            # Some orders work only together, and no chain of single changes leads to them.
            plan = self._for_all(self._anything())
            return changed(plan, self._some(plan), self._anything()) if self.dice.random() < 0.4 else plan
        plan = self._for_all({"doctrine": self._mainstay()})
        if self.dice.random() < 0.4:
            plan = self._covered({"doctrine": self._mainstay(), "wait": self.dice.choice([None, self._once_pinned()])})
        extras = {kind: self._any(kind) for kind in ("wait", "fire") if self.dice.random() < 0.3}
        return changed(plan, self._some(plan), self._errand() | extras)

    def near(self, plan: Plan, others: Sequence[Plan]) -> Plan:
        """One change, or now and then two. It may be borrowed from `others`."""
        plan = self._changed(plan, others)
        return self._changed(plan, others) if self.dice.random() < 0.2 else plan

    def _changed(self, plan: Plan, others: Sequence[Plan]) -> Plan:
        throw, units = self.dice.random(), self._some(plan)
        if throw < 0.1 and (steps := steps_of(plan)):
            return without(plan, [self.dice.choice(steps)])
        if throw < 0.2:
            return changed(plan, units, self.dice.choice([*plan, AS_WRITTEN])._asdict())
        if throw < 0.35:
            other = self.dice.choice(others)
            if steps := steps_of(other):
                units, kind = self.dice.choice(steps)
                task = other[units[0]]
                return changed(plan, units, self.dice.choice([task._asdict(), {kind: task.parts[kind]}]))
        if throw < 0.5:
            return changed(plan, units, self._errand())
        (kind,) = self.dice.choices(list(self.kinds), list(self.kinds.values()))
        if kind == "via" and not plan[units[0]].post:
            return changed(plan, units, self._errand() | {"via": self._any("via")})
        return changed(plan, units, {kind: self._any(kind)})

    def _some(self, plan: Plan) -> Sequence[int]:
        throw = self.dice.random()
        if throw < 0.25:
            return self.everyone
        if throw < 0.45:
            return self.dice.choice(list(teams(plan).values()))
        if throw < 0.7:
            return self.dice.choice(self.parties)
        return self._a_few() if throw < 0.88 else [self.dice.choice(self.everyone)]

    def _a_few(self) -> Sequence[int]:
        """About half of the side, or of a party. Two may do together what neither could alone, nor all."""
        party = self.dice.choice([self.everyone, *(party for party in self.parties if len(party) > 2)])
        return self.dice.sample(party, max(1, (len(party) + self.dice.randrange(2)) // 2))

    def _any(self, kind: str) -> Part | None:
        """Earlier ones are likelier."""
        parts = self.choices.parts[kind]
        return parts[int(len(parts) * self.dice.random() ** 1.4)] if parts else None

    def _anything(self) -> dict[str, Part | None]:
        most = max(self.kinds.values())
        chances = {kind: 0.8 if kind == "doctrine" else 0.15 + weight / most / 2 for kind, weight in self.kinds.items()}
        return {kind: self._any(kind) if self.dice.random() < chance else None for kind, chance in chances.items()}

    def _mainstay(self) -> Part | None:
        return self.choices.part("doctrine", self.dice.choice(MAINSTAYS))

    def _errand(self) -> dict[str, Part | None]:
        pace = self._any("pace") if self.dice.random() < 0.35 else None
        return {"via": None, "post": self._any("post"), "pace": pace, "doctrine": self._mainstay()}

    def _once_pinned(self) -> Part | None:
        return self.choices.part("wait", {"pinned": next(iter(self.choices.enemies), None)})

    def _for_all(self, parts: dict[str, Part | None]) -> Plan:
        return changed(self.choices.as_written, self.everyone, parts)

    def _covered(self, parts: dict[str, Part | None]) -> Plan:
        """The machine guns keep the enemy down for the rest. With none, or nothing else, the first unit does."""
        guns = [place for place, unit in enumerate(self.choices.units) if unit.automatic]
        guns = guns if 0 < len(guns) < len(self.everyone) else [0]
        hold, fire = self.choices.part("doctrine", "hold"), self.choices.part("fire", "suppress")
        return changed(self._for_all(parts), guns, AS_WRITTEN._replace(doctrine=hold, fire=fire)._asdict())
