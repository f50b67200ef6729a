"""Drawing much more fire than they give, by staying where they are or by where they go."""

from collections import Counter

from benchmarks.sense.umpire.judge import Judge
from benchmarks.sense.umpire.table import BEST_THROW, chance, needed
from skirmish import events

FAIR = 1 / 6
VOLLEY = 0.75
"""Hits that they could expect to take between one turn and the next."""
FOR_A_SHOT = ("a shot", "better shot", "the enemy", "close in", "deadlock", "the others")
ANSWERS = (events.Moved, events.Left, events.Threw, events.Reloaded, events.ChangedWeapon, events.PickedUp)


class Exposure(Judge):
    kinds = ("takes it lying down", "walks into their guns", "ignores a grenade")

    def __init__(self, table, faults):
        super().__init__(table, faults)
        self.drawn, self.before = Counter(), Counter()
        """The hits that each could expect of the attacks on them since their turn began, and in the round before."""
        self.foreseen, self.side_drew = Counter(), Counter()
        """The part of `drawn` from enemies who have kept still since their last move. And all on each side."""
        self.moves = Counter()
        """When each last moved, by a count of moves."""
        self.stepped_out = {}
        """For each who moved in their last turn: the chance of their own attack, and `side_drew` as the turn began."""
        self.acting, self.began_with, self.has_set_out = None, 0, False
        self.stayed_by = {}
        """Those who have had a turn to get away from a grenade, and did not move."""
        self.grenades = []

    def see(self, event):
        figures = self.table.figures
        own_turn = isinstance(event, events.Action | events.Idled) and not getattr(event, "overwatch", False)
        if isinstance(event, events.RoundBegan):
            self.acting = None
        elif own_turn and (figure := figures[event.who]) is not self.acting:
            self.judge_their_move(figure)
            self.acting, self.began_with, self.has_set_out = figure, self.side_drew[figure.side], False
            self.before[figure], self.drawn[figure], self.foreseen[figure] = self.drawn[figure], 0, 0
        match event:
            case events.Moved():
                self.moves[figures[event.who]] = max(self.moves.values(), default=0) + 1
                self.has_set_out |= event.order.endswith(FOR_A_SHOT) and not self.table.beside(figures[event.who])
            case events.Attacked() if target := figures.get(event.target):
                self.drawn[target] += chance(needed(event))
                is_foreseen = self.moves[figures[event.who]] < self.moves[target]
                self.foreseen[target] += chance(needed(event)) if is_foreseen else 0
                self.side_drew[target.side] += chance(needed(event))
            case events.WentDown() if figure := figures.get(event.who):
                if figure is self.acting and self.has_set_out:
                    self.stepped_out.setdefault(figure, (0, self.began_with))
                self.judge_their_move(figure)
            case events.Threw() if event.landed and self.table.weapons[event.weapon].blast:
                self.grenades.append(self.table.number[event.landed.name])
            case events.Exploded() if (spot := self.table.number[event.at.name]) in self.grenades:
                self.grenades.remove(spot)
                for figure in [each for each, at in self.stayed_by.items() if at == spot]:
                    del self.stayed_by[figure]
                    self.call("ignores a grenade", figure.name)

    def judge_their_move(self, figure):
        """They drew a volley, and most of all the fire on their side, for much less than that in return."""
        if (move := self.stepped_out.pop(figure, None)) is not None:
            (own, began_with), drawn = move, self.foreseen[figure]
            is_most = 2 * drawn > self.side_drew[figure.side] - began_with
            if is_most and drawn >= max(VOLLEY, 3 * self.before[figure], 4 * own):
                self.faults.append(("walks into their guns", figure.name, figure.moved_in))

    def end_turn(self, turn):
        table, figure = self.table, turn.figure
        attacks, moves = turn.did(events.Attacked), turn.did(events.Moved)
        if self.has_set_out and figure.holds_a_gun():
            self.stepped_out[figure] = sum(chance(needed(each)) for each in attacks), self.began_with
        answers = turn.did(*ANSWERS) or any(each.burst or needed(each) < BEST_THROW for each in attacks)
        is_free = figure.doctrine == "default" and not turn.beside
        self.keep_count("takes it lying down", figure.name, is_free and self.before[figure] >= FAIR and not answers)
        self.stayed_by.pop(figure, None)
        is_running = turn.acts == moves and len(moves) == figure.readiness
        for spot in self.grenades if not is_running and not turn.beside else ():
            if table.metres(spot, figure.spot) <= 3 and table.cover(spot, figure.spot) is not None:
                self.stayed_by[figure] = spot
