"""What the judges of each kind of folly have in common."""

from collections import Counter
from typing import NamedTuple

from benchmarks.sense.umpire.figure import Figure

GETTING_AWAY = ("withdraw", "evade", "broken", "pull back")
PATIENCE = 3
"""How many turns running a thing must go on before it is called stupid."""


class Turn(NamedTuple):
    figure: Figure
    acts: list
    beside: list[Figure]
    """The enemies at arm's length as it began."""
    reasons: list[str]
    """What the story gives for each action, or for taking none."""

    def did(self, *kinds):
        return [act for act in self.acts if isinstance(act, kinds)]


def getting_away(act):
    return any(word in act.order for word in GETTING_AWAY)


class Judge:
    kinds: tuple[str, ...]

    def __init__(self, table, faults):
        self.table, self.faults, self.runs = table, faults, Counter()

    def see(self, event):
        """Called before the event has changed the table."""

    def end_turn(self, turn):
        """Called only for someone who is still fighting, and had an action."""

    def end_round(self):
        pass

    def call(self, kind, who):
        self.faults.append((kind, who, self.table.round))

    def keep_count(self, kind, who, so, patience=PATIENCE):
        self.runs[kind, who] = self.runs[kind, who] + 1 if so else 0
        if self.runs[kind, who] == patience:
            self.call(kind, who)
