"""Staying where they are, when that is plainly the way to be hit."""

from collections import Counter

from benchmarks.sense.umpire.judge import Judge
from benchmarks.sense.umpire.table import BEST_THROW, chance, is_covered, needed
from skirmish import events

FAIR = 1 / 6
"""Hits that they could expect to take between one turn and the next."""
AT_THEIR_FEET = 3
"""Metres."""
ANSWERS = (events.Moved, events.Left, events.Threw, events.Reloaded, events.ChangedWeapon, events.PickedUp)


class Exposure(Judge):
    kinds = ("takes it lying down", "waits in the open", "crawls on under fire", "ignores a grenade")

    def __init__(self, table, faults):
        super().__init__(table, faults)
        self.drawn, self.in_the_open = Counter(), set()
        """Since each one's last turn: the hits that they could expect, and whether any shot met no cover."""
        self.grenades, self.stayed_by = [], {}
        """The spots of the live ones, and those who have had a turn in which to get away from one."""

    def see(self, event):
        table = self.table
        match event:
            case events.Attacked() if (target := table.figures.get(event.target)) and needed(event) <= BEST_THROW:
                self.drawn[target] += chance(needed(event))
                if event.how == "fire" and not is_covered(event):
                    self.in_the_open.add(target)
            case events.Threw() if event.landed and table.weapons[event.weapon].blast:
                self.grenades.append(table.number[event.landed.name])
            case events.Exploded() if (spot := table.number[event.at.name]) in self.grenades:
                self.grenades.remove(spot)
                for figure in [each for each, at in self.stayed_by.items() if at == spot]:
                    del self.stayed_by[figure]
                    self.call("ignores a grenade", figure.name)

    def end_turn(self, turn):
        figure, name = turn.figure, turn.figure.name
        drawn, is_in_the_open = self.drawn.pop(figure, 0), figure in self.in_the_open
        self.in_the_open.discard(figure)
        self.note_grenades(turn)
        if figure.doctrine != "default":
            return
        attacks, aid, moves = turn.did(events.Attacked), turn.did(events.GaveFirstAid), turn.did(events.Moved)
        answers = turn.did(*ANSWERS) or any(each.burst or needed(each) < BEST_THROW for each in attacks)
        self.keep_count("takes it lying down", name, drawn >= FAIR and not answers and not turn.beside)
        self.keep_count("waits in the open", name, is_in_the_open and not (answers or attacks or aid), 2)
        crawls = figure.wounded and drawn and moves and not (attacks or aid)
        self.keep_count("crawls on under fire", name, crawls and not any("withdraw" in each.order for each in moves))

    def note_grenades(self, turn):
        table, figure = self.table, turn.figure
        self.stayed_by.pop(figure, None)
        if not turn.beside and len(turn.did(events.Moved)) < figure.readiness:
            for spot in self.grenades:
                if table.metres(spot, figure.spot) <= AT_THEIR_FEET and table.cover(spot, figure.spot) is not None:
                    self.stayed_by[figure] = spot
