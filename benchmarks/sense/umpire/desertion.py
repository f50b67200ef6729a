"""Leaving friends to fight, by standing by or by walking off."""

from benchmarks.sense.umpire.judge import Judge, getting_away
from skirmish import events

STANDING_BY = (events.Watched, events.OverwatchSet, events.GaveOrders, events.Delayed)
ROUNDS = 4
AT_HAND = 5
LONG_WALK = 40
"""Metres."""


class Desertion(Judge):
    kinds = ("looks on", "goes the long way round")

    def __init__(self, table, faults):
        super().__init__(table, faults)
        self.attacked_in = {}
        self.walks = {}
        """For each: where they were when they last had no friend under attack, or attacked, and the metres since."""

    def see(self, event):
        table = self.table
        match event:
            case events.Attacked() if target := table.figures.get(event.target):
                self.attacked_in[target] = event.round
                self.walks.pop(table.figures[event.who], None)
                self.runs["looks on", event.who] = 0
            case events.Moved() if len(event.through) > 1:
                self.moved(table.figures[event.who], event)

    def friends_in_need(self, figure):
        friends = [each for each in self.table.people(figure.side) if each is not figure and not each.broken]
        return [each for each in friends if self.attacked_in.get(each, -2) >= self.table.round - 1]

    def moved(self, figure, move):
        table, spots = self.table, [self.table.number[spot.name] for spot in move.through]
        if getting_away(move) or not self.friends_in_need(figure):
            self.walks.pop(figure, None)
            return
        start, walked = self.walks.get(figure, (spots[0], 0))
        walked += sum(map(table.metres, spots, spots[1:]))
        self.walks[figure] = start, walked
        if walked > max(LONG_WALK, 3 * table.metres(start, spots[-1])):
            del self.walks[figure]
            self.call("goes the long way round", figure.name)

    def end_turn(self, turn):
        table, figure = self.table, turn.figure
        in_need = self.friends_in_need(figure)
        is_next = any(table.metres(figure.spot, each.spot) <= AT_HAND for each in in_need)
        is_able = figure.presses_on and not figure.wounded and not figure.hidden
        is_idle = is_able and turn.acts == turn.did(*STANDING_BY)
        self.keep_count("looks on", figure.name, is_idle and in_need and not is_next, ROUNDS)
