"""Actions that are thrown away, or left unused, with something plain to spend them on."""

from collections import Counter

from benchmarks.sense.umpire.judge import Judge
from benchmarks.sense.umpire.table import BEST_THROW, needed
from skirmish import events

NEAR = 30
"""Metres."""
FAIR_SHOT = 10
TURNS = 4
EQUIPPING = (events.GaveFirstAid, events.Reloaded, events.ChangedWeapon, events.PickedUp)
USEFUL = (*EQUIPPING, events.Moved, events.Attacked, events.Threw, events.GaveOrders)


class Waste(Judge):
    kinds = ("neglects a wound", "gives orders for a blow", "fires to no purpose", "plinks with a move to spare")

    def __init__(self, table, faults):
        super().__init__(table, faults)
        self.hopeless, self.pinned = [], set()
        """In this round: the single shots that could not hit, and those who were suppressed."""
        self.wasted = Counter()

    def see(self, event):
        match event:
            case events.Attacked(how="fire", overwatch=False, burst=False) if needed(event) > BEST_THROW:
                if self.table.figures[event.who].doctrine == "default":
                    self.hopeless.append(event)
            case events.Suppressed():
                self.pinned.update(event.who)

    def end_round(self):
        for shot in [each for each in self.hopeless if each.target not in self.pinned]:
            self.wasted[shot.who] += 1
            if self.wasted[shot.who] == 2:
                self.call("fires to no purpose", shot.who)
        self.hopeless, self.pinned = [], set()

    def end_turn(self, turn):
        table, figure, name = self.table, turn.figure, turn.figure.name
        if figure.doctrine != "default":
            return
        attacks, moves = turn.did(events.Attacked), turn.did(events.Moved)
        has_spare = len(turn.did(*USEFUL)) < figure.readiness
        self.keep_count("neglects a wound", name, figure.wounded and has_spare and not turn.did(*EQUIPPING), TURNS)
        if turn.did(events.GaveOrders) and moves and not attacks and not turn.beside and table.beside(figure):
            self.call("gives orders for a blow", name)
        shots = [each for each in attacks if each.how == "fire" and not each.burst and needed(each) >= BEST_THROW]
        is_near = any(table.metres(figure.spot, table.number[each.target_at.name]) <= NEAR for each in shots)
        could_do_well = any(table.needs_at_best(figure, arm.weapon) <= FAIR_SHOT for arm in figure.weapons())
        plinks = is_near and could_do_well and has_spare and not moves
        self.keep_count("plinks with a move to spare", name, plinks, TURNS)
