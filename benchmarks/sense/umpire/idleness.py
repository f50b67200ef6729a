"""Standing about when there is something plain to do."""

from benchmarks.sense.umpire.judge import Judge, getting_away
from benchmarks.sense.umpire.table import BEST_THROW, is_covered
from skirmish import events

FIGHTING = (events.Attacked, events.FiredOn, events.Threw, events.Reloaded, events.ChangedWeapon, events.PickedUp)
LONG_WAIT = 8


class Idleness(Judge):
    kinds = ("ignores an enemy at arm's length", "stands in the open beside cover", "jams", "sits out the fight")

    def __init__(self, table, faults):
        super().__init__(table, faults)
        self.shot_at_from = {}
        """For each person who is being shot at with no cover, while nobody has moved."""
        self.fought_in = {}

    def see(self, event):
        figures = self.table.figures
        match event:
            case events.Attacked() if target := figures.get(event.target):
                self.fought_in[target.side] = self.fought_in[figures[event.who].side] = event.round
                if event.how == "fire":
                    self.shot_at_from[target] = None if is_covered(event) else self.table.number[event.at.name]
            case events.Exploded():
                self.shot_at_from.clear()
            case events.Moved() | events.WentDown() | events.Left() | events.Escaped() if event.who in figures:
                cause = figures[event.who]
                for figure in figures.values():
                    if figure is cause or figure.side != cause.side:
                        self.shot_at_from[figure] = None

    def end_turn(self, turn):
        table, figure = self.table, turn.figure
        if figure.hidden or table.smoke:
            return
        holds_fire = any("give up" in each or "surrender" in each for each in turn.reasons)
        busy = holds_fire or turn.did(*FIGHTING, events.GaveOrders) or any(map(getting_away, turn.acts))
        if turn.did(events.GaveFirstAid) and self.needs_a_double_six(figure):
            busy = True
        # Whoever steps back out of reach has not ignored them.
        if not busy and any(each in turn.beside for each in table.beside(figure)):
            self.call("ignores an enemy at arm's length", figure.name)
        still = not turn.did(events.Moved)
        self.keep_count("stands in the open beside cover", figure.name, still and self.has_better_place(figure))
        is_stuck = not turn.acts and not holds_fire and figure.presses_on
        self.keep_count("jams", figure.name, is_stuck and self.has_way_in(figure))
        idle = turn.acts == turn.did(events.Watched) and figure.presses_on and not figure.wounded
        needed = self.fought_in.get(figure.side, -2) >= table.round - 1
        self.keep_count("sits out the fight", figure.name, idle and needed and not self.is_queueing(figure), LONG_WAIT)

    def needs_a_double_six(self, figure):
        """With every weapon, while wounded. First aid is then the better chance, whoever is beside them."""
        table = self.table
        best = min((table.needs_at_best(figure, arm.weapon) for arm in figure.weapons()), default=BEST_THROW)
        return best - (0 if figure.wounded else table.spec.rules.wounds.dm) >= BEST_THROW

    def is_queueing(self, figure):
        """Behind a friend who is hand to hand, as in a corridor, there may be nothing to do but wait."""
        table = self.table
        return any(
            table.beside(each) and table.metres(each.spot, figure.spot) <= 20 for each in table.people(figure.side)
        )

    def has_better_place(self, figure):
        """Free cover from whoever is shooting at them, within a move, from which they can see as much, and no more.

        Cover that comes only from the edge of a doorway further off does not count: `take cover` does not look for it.
        """
        table, shooter = self.table, self.shot_at_from.get(figure)
        if shooter is None or figure.doctrine not in ("default", "hold", "ambush", "patrol"):
            return False
        if any(table.metres(figure.spot, each.spot) <= 10 for each in table.enemies(figure)):
            return False
        seen = [each.spot for each in table.in_sight(figure)]
        if not seen or any(table.cover(enemy, figure.spot) for enemy in seen):
            return False
        return any(
            table.is_free(spot)
            and all(table.cover(enemy, spot) for enemy in (shooter, *seen))
            and all(table.cover(spot, enemy) <= table.cover(figure.spot, enemy) for enemy in seen)
            and all(table.metres(spot, enemy) <= table.metres(figure.spot, enemy) for enemy in seen)
            and all(each.spot in seen or table.cover(each.spot, spot) is None for each in table.enemies(figure))
            for spot, cost in enumerate(table.ground.costs_from(figure.spot))
            if cost <= figure.stride and table.ground.shelter[spot] > 0
        )

    def has_way_in(self, figure):
        """A free square beside an enemy that they could walk to in one move, past friends who are not hand to hand."""
        table = self.table
        enemies = [each.spot for each in table.enemies(figure)]
        costs, edge = {figure.spot: 0}, [figure.spot]
        for spot in edge:
            if any(table.touches(spot, enemy) for enemy in enemies):
                continue
            for way in table.ground.ways(spot):
                cost = costs[spot] + way.length
                if way.to not in enemies and not way.moves and cost < costs.get(way.to, figure.stride):
                    costs[way.to] = cost
                    edge.append(way.to)
        return any(table.is_free(spot) and table.touches(spot, enemy) for spot in costs for enemy in enemies)
