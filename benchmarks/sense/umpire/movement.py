"""Moves that make no sense."""

from collections import defaultdict

from benchmarks.sense.umpire.judge import Judge, getting_away
from skirmish import events


class Movement(Judge):
    kinds = ("paces", "walks past an enemy", "passes through an enemy")

    def __init__(self, table, faults):
        super().__init__(table, faults)
        self.moves = defaultdict(list)
        """Each person's moves since the enemy last changed anything."""
        self.came_from = {}
        """Where each person's last move began, unless they have attacked since."""
        self.goals = {}
        """Where those who are withdrawing are bound."""
        self.went_past = None

    def see(self, event):
        figures = self.table.figures
        match event:
            case events.Moved() if len(event.through) > 1:
                self.moved(figures[event.who], event)
            case events.Attacked():
                self.came_from.pop(figures[event.who], None)
            case events.GaveFirstAid():
                # To duck out, bandage and come back is not pacing.
                self.moves.pop(figures[event.who], None)
            case events.Exploded():
                self.moves.clear()
            case events.WentDown() | events.Left() | events.Escaped() if figure := figures.get(event.who):
                self.things_changed(figure)
                if isinstance(event, events.Left) and event.how != "surrendered" and self.is_barred(figure):
                    self.call("passes through an enemy", figure.name)

    def is_barred(self, figure):
        """An enemy stands where they leave the field, or on the spot that they were making for and have not reached."""
        held, goal = [each.spot for each in self.table.enemies(figure)], self.goals.get(figure)
        return goal is not None and (
            figure.spot in held or (goal in held and self.table.metres(figure.spot, goal) <= 10)
        )

    def things_changed(self, cause):
        for figure in self.table.figures.values():
            if figure.side != cause.side:
                self.moves[figure].clear()

    def moved(self, figure, event):
        table, moves = self.table, self.moves[figure]
        *way, end = [table.number[spot.name] for spot in event.through]
        self.goals[figure] = table.number[event.toward.name] if getting_away(event) else None
        self.things_changed(figure)
        moves.append((way[0], end))
        if moves.count(moves[-1]) == 2 == moves[-4:].count(moves[-1]):
            self.call("paces", figure.name)
        if any(each.spot in way[1:] for each in table.enemies(figure)):
            self.call("passes through an enemy", figure.name)
        origin, self.came_from[figure] = self.came_from.get(figure, way[0]), way[0]
        seen = [each.spot for each in table.in_sight(figure)]
        if getting_away(event) or figure.hidden or any(table.metres(end, enemy) <= 5 for enemy in seen):
            return
        met = [enemy for enemy in seen if any(table.touches(spot, enemy) for spot in way)]
        if any(self.lies_between(enemy, origin, end) for enemy in met):
            self.went_past = figure, event.round

    def lies_between(self, spot, start, end):
        """Backing off from someone is not walking past them."""
        axes = self.table.ground.x, self.table.ground.y
        return sum((axis[start] - axis[spot]) * (axis[end] - axis[spot]) for axis in axes) < 0

    def end_turn(self, turn):
        # Whoever goes by to shoot from further off has not overlooked anyone.
        if self.went_past == (turn.figure, self.table.round) and not turn.did(events.Attacked):
            self.call("walks past an enemy", turn.figure.name)
