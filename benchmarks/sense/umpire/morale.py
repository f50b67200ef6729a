"""What the broken do, and what is done to them."""

from benchmarks.sense.umpire.judge import Judge
from benchmarks.sense.umpire.table import BEST_THROW
from skirmish import events

NEARBY = 20
"""Metres within which friends count in a decision to give up."""


def strength(people):
    return sum(0.5 if each.wounded else 1 for each in people)


class Morale(Judge):
    kinds = ("attacks the broken first", "takes command while broken", "flees on the spot", "surrenders to the weaker")

    def __init__(self, table, faults):
        super().__init__(table, faults)
        self.broke_at = {}

    def see(self, event):
        table, figures = self.table, self.table.figures
        match event:
            case events.MoraleTested(held=False):
                self.broke_at[event.who] = figures[event.who].spot
            case events.TookCommand() if event.who in self.broke_at:
                self.call("takes command while broken", event.who)
            case events.Attacked(overwatch=False) if event.target in self.broke_at:
                figure, weapon = figures[event.who], table.weapons[event.weapon]
                if any(table.needs(figure, weapon, each) <= BEST_THROW for each in table.in_sight(figure)):
                    self.call("attacks the broken first", event.who)
            case events.Left(how="fled") if table.ground.square:
                figure = figures[event.who]
                if figure.spot == self.broke_at.get(event.who) and not self.is_way_out(figure):
                    self.call("flees on the spot", event.who)
            case events.Left(how="surrendered") if self.has_upper_hand(figures[event.who]):
                self.call("surrenders to the weaker", event.who)

    def is_way_out(self, figure):
        """Their exit, or the edge of the map."""
        ground, spot, way_out = self.table.ground, figure.spot, figure.profile.exit
        at_edge = any(
            min(axis[spot] - min(axis), max(axis) - axis[spot]) < ground.square / 2 for axis in (ground.x, ground.y)
        )
        return at_edge or (way_out is not None and way_out.holds[spot])

    def has_upper_hand(self, figure):
        table = self.table
        enemies = [each for each in table.figures.values() if table.opposed(figure, each) and not each.broken]
        friends = [each for each in table.people(figure.side) if table.metres(each.spot, figure.spot) <= NEARBY]
        outgunned = any(each.holds_a_gun() for each in enemies) and not any(each.holds_a_gun() for each in friends)
        return len(friends) > len(enemies) and strength(friends) >= 2 * strength(enemies) and not outgunned
