"""Things that are sometimes right, and so are no folly, but that look wrong when people keep doing them."""

from collections import Counter

from benchmarks.sense.umpire.table import Table, is_covered
from skirmish import events

KINDS = (
    "ends a turn at arm's length",
    "runs past an enemy",
    "goes back to a spot just left",
    "backs away round after round",
    "is shot at, halted in the open",
    "shoots at the broken",
)
LATELY = 3
"""Rounds."""


def habits_in(prepared, log, edition=0):
    """How often each was seen."""
    watcher = Watcher(Table(prepared, edition))
    for event in log:
        watcher.see(event)
        watcher.table.follow(event)
    return watcher.counts


class Watcher:
    def __init__(self, table):
        self.table, self.counts = table, Counter()
        self.left_in, self.backed_away_in = {}, {}
        self.halted = set()
        """Those whose last move fell short of the spot that they chose."""
        self.closing = None
        """Someone with a gun who has moved in this turn, from out of reach of an enemy in sight."""

    def see(self, event):
        table = self.table
        own_turn = isinstance(event, events.Action) and not getattr(event, "overwatch", False)
        if self.closing and (isinstance(event, events.RoundBegan) or (own_turn and event.who != self.closing.name)):
            met = table.beside(self.closing) if self.closing.name in table.figures else []
            self.note("ends a turn at arm's length", any(each.readiness for each in met))
            self.closing = None
        match event:
            case events.Moved() if len(event.through) > 1:
                self.moved(table.figures[event.who], event)
            case events.Attacked(how="fire") if target := table.figures.get(event.target):
                self.note("is shot at, halted in the open", target in self.halted and not is_covered(event))
                self.note("shoots at the broken", target.broken and table.enemies(table.figures[event.who]))

    def note(self, kind, seen):
        self.counts[kind] += bool(seen)

    def moved(self, figure, move):
        """Only moves that people choose for themselves count, and not those of a search or a route."""
        table = self.table
        chosen = "take cover" in move.order or ("advance" in move.order and "search" not in move.order)
        self.halted.discard(figure)
        if chosen and move.through[-1].name != move.toward.name:
            self.halted.add(figure)
        if not chosen or not figure.holds_a_gun():
            return
        start, *way, end = [table.number[spot.name] for spot in move.through]
        if table.in_sight(figure) and not table.beside(figure):
            self.closing = figure
        able = [each.spot for each in table.enemies(figure) if each.readiness]
        clear = [enemy for enemy in able if not table.touches(start, enemy) and not table.touches(end, enemy)]
        self.note("runs past an enemy", any(table.touches(spot, enemy) for spot in way for enemy in clear))
        left_in = self.left_in.get((figure, end))
        self.note("goes back to a spot just left", left_in is not None and left_in >= move.round - LATELY)
        self.left_in[figure, start] = move.round
        if move.order.endswith("to keep their distance"):
            self.note("backs away round after round", self.backed_away_in.get(figure) == move.round - 1)
            self.backed_away_in[figure] = move.round
