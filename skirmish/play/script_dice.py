"""Handing a script's dice to the engine, and checking that each one was thrown."""

from collections.abc import Iterable, Mapping

from skirmish.engine.dice import key_of
from skirmish.engine.state.fight import Fight
from skirmish.engine.tables.setup import side_key
from skirmish.engine.vocabulary import Purpose
from skirmish.prepare.names import Names
from skirmish.scenario.spelling import find

ONE_DIE = (Purpose.SURPRISE, Purpose.INITIATIVE, Purpose.STEALTH, Purpose.AWARENESS, Purpose.DYING, Purpose.HEALING)


class ScriptDice:
    def __init__(self, fight: Fight, names: Names) -> None:
        self.fight, self.names = fight, names
        self.owners: dict[int, str] = {}

    def give(self, key: int, owner: str, purpose: int, faces: Iterable[int]) -> None:
        self.owners[key] = owner
        self.fight.dice.given.setdefault((key, purpose), []).extend(faces)

    def give_by_name(self, purpose: int, dice: Mapping[str, tuple[int, ...]]) -> None:
        for name, faces in dice.items():
            for key, owner, share in self._throwers(name, purpose, faces):
                self.give(key, owner, purpose, share)

    def _throwers(self, name: str, purpose: int, faces: tuple[int, ...]) -> list[tuple[int, str, tuple[int, ...]]]:
        """A side throws as one where the rules say so. Otherwise the dice are dealt among the people named."""
        rules, names = self.fight.rules, self.names
        by_side = not rules.graded and (
            purpose == Purpose.SURPRISE or (purpose == Purpose.INITIATIVE and not rules.die_per_person)
        )
        if by_side and (side := find(name, {each: each for each in names.sides})) is not None:
            return [(side_key(side), side, faces)]
        if purpose == Purpose.COUNT:
            return [(key_of(find(name, {each: each for each in names.groups}) or name), name, faces)]
        party = names.find_party(name)
        people = [self.fight.people[each] for each in (party.members if party else ())]
        if len(people) == 1:
            return [(people[0].key, people[0].name, faces)]
        each = 1 if purpose in ONE_DIE else 2
        dealt = [(person.key, person.name, faces[n * each : (n + 1) * each]) for n, person in enumerate(people)]
        return [*dealt, (0, name, faces[len(people) * each :])]

    def take_back(self, key: int, purpose: int) -> list[int]:
        return self.fight.dice.given.pop((key, purpose), [])

    def misfit(self) -> str:
        """A face that its die does not have, if any was given."""
        misfits = self.fight.dice.misfits
        return f"has a {misfits[0][0]} on a d{misfits[0][1]}" if misfits else ""

    def left_over(self) -> tuple[str, str] | None:
        """Dice that were given and not thrown, if any, and the remedy."""
        given, self.fight.dice.given = self.fight.dice.given, {}
        for (key, purpose), faces in given.items():
            if faces:
                what = f"{Purpose.NAMES[purpose].replace('_', ' ')} {'die' if len(faces) == 1 else 'dice'}"
                shown = ", ".join(map(str, faces))
                why = f"the rules throw no more for {self.owners[key]} here, so the {what} ({shown}) would be left over"
                return why, self._who_throws() if purpose == Purpose.INITIATIVE else "Take out what is left over."
        return None

    def _who_throws(self) -> str:
        rules = self.fight.rules
        who = "person" if rules.graded or rules.die_per_person else "side"
        again = "" if rules.graded else " until someone arrives"
        return f"Each {who} throws one die " + ("a round." if rules.throw_every_round else f"and keeps it{again}.")
