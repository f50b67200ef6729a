"""Walking on into a minefield that has shown itself."""

from collections import Counter
from heapq import heappop, heappush

from benchmarks.sense.umpire.judge import Judge
from skirmish import events

WARNINGS = 2
"""One blast may be a lone mine. Two are a field."""
DETOUR = 4000
"""Centimetres further that anyone would go to keep out of it."""


class Mines(Judge):
    kinds = ("treads on mine after mine",)

    def __init__(self, table, faults):
        super().__init__(table, faults)
        self.fields = (
            [frozenset(table.ground.place(mine.at)) for mine in table.spec.map.mines] if table.spec.map else []
        )
        self.blasts, self.move = Counter(), None

    def see(self, event):
        table = self.table
        if isinstance(event, events.Moved):
            self.move = event
        elif isinstance(event, events.Exploded) and event.mine:
            start, goal = table.number[self.move.through[0].name], table.number[self.move.toward.name]
            for field in (each for each in self.fields if table.number[event.at.name] in each):
                key = field, table.figures[event.by].side
                if self.blasts[key] >= WARNINGS and self.has_way_round(start, goal, field):
                    self.call("treads on mine after mine", event.by)
                self.blasts[key] += 1

    def has_way_round(self, start, goal, field):
        ground = self.table.ground
        longest = list(ground.costs_from(start))[goal] + DETOUR
        done, edge = set(field), [(0, start)]
        while edge:
            cost, spot = heappop(edge)
            if spot not in done and cost <= longest:
                if spot == goal:
                    return True
                done.add(spot)
                for way in ground.ways(spot):
                    heappush(edge, (cost + way.cost, way.to))
        return False
