"""Actions that are thrown away, or left unused, with something plain to spend them on."""

from collections import Counter

from benchmarks.sense.umpire.judge import Judge, getting_away
from benchmarks.sense.umpire.table import BEST_THROW, needed
from skirmish import events

NEAR = 30
"""Metres."""
USEFUL = (events.Moved, events.Attacked, events.GaveFirstAid, events.Reloaded, events.ChangedWeapon, events.Threw)


class Waste(Judge):
    kinds = (
        "neglects a wound",
        "gives orders in place of a blow",
        "fires to no purpose",
        "plinks with a move to spare",
        "waits in the open",
        "crawls on under fire",
    )

    def __init__(self, table, faults):
        super().__init__(table, faults)
        self.hopeless, self.pinned, self.wasted = [], set(), Counter()
        self.shot_at, self.in_the_open = set(), set()
        """Those who have been attacked since their last turn, with some hope; and with no cover."""

    def see(self, event):
        match event:
            case events.Attacked(how="fire") if target := self.table.figures.get(event.target):
                if needed(event) <= BEST_THROW:
                    self.shot_at.add(target)
                    if not any(each.name == "cover" and each.value for each in event.throw.modifiers):
                        self.in_the_open.add(target)
                elif not event.overwatch and not event.burst:
                    self.hopeless.append(event)
            case events.Suppressed():
                self.pinned.update(event.who)

    def end_round(self):
        for shot in self.hopeless:
            self.wasted[shot.who] += shot.target not in self.pinned
            if shot.target not in self.pinned and self.wasted[shot.who] == 2:
                self.call("fires to no purpose", shot.who)
        self.hopeless, self.pinned = [], set()

    def end_turn(self, turn):
        table, figure, name = self.table, turn.figure, turn.figure.name
        is_shot_at, is_in_the_open = figure in self.shot_at, figure in self.in_the_open
        self.shot_at.discard(figure)
        self.in_the_open.discard(figure)
        if figure.doctrine != "default" or (any(map(getting_away, turn.acts)) and not turn.did(events.Moved)):
            return
        attacks, moves, aid = turn.did(events.Attacked), turn.did(events.Moved), turn.did(events.GaveFirstAid)
        has_spare = len(turn.did(*USEFUL, events.GaveOrders)) < figure.readiness
        equipped = aid or turn.did(events.Reloaded, events.ChangedWeapon, events.PickedUp)
        self.keep_count("neglects a wound", name, figure.wounded and has_spare and not equipped, 4)
        if turn.did(events.GaveOrders) and moves and not attacks and not turn.beside and table.beside(figure):
            self.call("gives orders in place of a blow", name)
        shots = [each for each in attacks if each.how == "fire" and not each.burst and needed(each) >= BEST_THROW]
        is_near = any(table.metres(figure.spot, table.number[each.target_at.name]) <= NEAR for each in shots)
        could_do_well = any(table.needs_at_best(figure, arm.weapon) < 11 for arm in figure.weapons())
        self.keep_count("plinks with a move to spare", name, is_near and could_do_well and has_spare and not moves, 4)
        self.keep_count("waits in the open", name, is_in_the_open and not turn.did(*USEFUL, events.PickedUp), 2)
        crawls = figure.wounded and is_shot_at and moves and not (attacks or aid)
        self.keep_count("crawls on under fire", name, crawls and not any("withdraw" in each.order for each in moves))
