"""A line of play: the answers given so far, which can be taken back, given again and branched from."""

from dataclasses import dataclass, field, replace
from typing import Any

from skirmish.api import Game, Scenario
from skirmish.play.decisions import Decision
from skirmish.play.situation import Situation

Move = Any
"""As it is stored: None, a total, a list of faces, or a dict with one of `verb`, `rule` and `load`."""


@dataclass(eq=False)
class Step:
    """What one press of a button did. Undo takes back the whole of it."""

    moves: list[Move]
    throwers: tuple[str, ...]
    game: Game | None = field(default=None, repr=False)
    """As the step left it. It is never played on, only copied."""

    @property
    def loads(self) -> bool:
        """It begins from so many steps of the scenario's script, whatever came before it."""
        return isinstance(self.moves[0], dict) and "load" in self.moves[0]


@dataclass(frozen=True)
class Line:
    name: str
    file: str
    """Where its script is kept."""
    start: str
    """The file of the scenario that it begins from."""
    scenario: Scenario
    seed: int
    steps: tuple[Step, ...]
    at: int
    """How many steps stand. The rest have been taken back, and can be done again."""

    @property
    def game(self) -> Game:
        first = next(n for n in reversed(range(self.at)) if self.steps[n].game or self.steps[n].loads)
        game = None
        for step in self.steps[first : self.at]:
            if step.game is None:
                taking = Taking(self, game, step.throwers)
                for move in step.moves:
                    taking.make(move)
                step.game = taking.game
            game = step.game
        assert game is not None
        return game

    def then(self, step: Step) -> "Line":
        return replace(self, steps=(*self.steps[: self.at], step), at=self.at + 1)


class Taking:
    """A step that is being taken. Everyone is a player, so that the game stops before each action of anyone's."""

    def __init__(self, line: Line, before: Game | None, throwers: tuple[str, ...]) -> None:
        self._line, self._throwers, self._moves = line, throwers, list[Move]()
        if before is not None:
            self.game = before.copy()
            self._seat()

    def make(self, move: Move) -> None:
        match move:
            case {"load": int(steps)}:
                people = self._line.scenario._prepared.cast.people
                throwers = [who for who in self._throwers if who in people]
                self.game = self._line.scenario.game(
                    self._line.seed, players=people, table_dice=throwers, from_step=steps
                )
            case {"rule": ruling}:
                self.game.rule(ruling)
                self._seat()
            case {"verb": verb}:
                self.game.answer(Decision(verb, move.get("target", ""), move.get("weapon")))
            case _:
                self.game.answer(move)
        self._moves.append(move)

    def _seat(self) -> None:
        """Someone who is added is unknown in the steps before that."""
        people = Situation(self.game).play.prepared.cast.people
        self.game.seat(people, [who for who in self._throwers if who in people])

    @property
    def step(self) -> Step:
        return Step(self._moves, self._throwers, self.game)


def from_script(steps: int, throwers: tuple[str, ...]) -> tuple[Step, ...]:
    """So that a game that carries on from a script can be taken back through it."""
    return tuple(Step([{"load": number}], throwers) for number in range(steps + 1))
