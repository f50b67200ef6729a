"""A game as the text of an ordinary script, quickly enough to write after every step."""

from functools import lru_cache
from hashlib import sha256

from skirmish.api import Game
from skirmish.play.situation import Situation
from skirmish.play.transcript import script_of, with_script
from skirmish.scenario.tree import without
from skirmish.scenario.writer import one_line, to_yaml


class Scribe:
    """For the games of one scenario. Writing YAML is slow, so each piece is written once."""

    def __init__(self) -> None:
        self._heads: dict[tuple[int, ...], str] = {}
        self._steps: dict[str, str] = {}

    def text(self, game: Game) -> str:
        play = Situation(game).play
        steps, keys = script_of(play.record())
        if (head := tuple(keys.values())) not in self._heads:
            self._heads[head] = to_yaml(without(with_script(play.prepared, [], **keys).written, "script"))
        lines = [self._heads[head], "script:\n"]
        for step in steps:
            if (key := repr(step)) not in self._steps:
                self._steps[key] = f"  - {one_line(step)}\n"
            lines.append(self._steps[key])
        return "".join(lines)


def steps_in(text: str) -> str:
    """Without the scenario above them, which may be laid out otherwise when it has been read back."""
    return text.rpartition("\nscript:\n")[2]


@lru_cache(maxsize=8)
def digest(text: str) -> str:
    return sha256(text.encode("utf-8", "backslashreplace")).hexdigest()[:20]
