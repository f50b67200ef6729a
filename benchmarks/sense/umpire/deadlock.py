"""A side that was told to press on, and lets the fight go nowhere."""

from benchmarks.sense.umpire.judge import Judge
from benchmarks.sense.umpire.table import BEST_THROW, needed
from skirmish import events
from skirmish.engine.terrain.survey import NO_ROUTE

MANY_ROUNDS = 6
AGES = 15
LONG_FIGHT = 30
"""A limit of fewer rounds may simply be too short."""
POOR_SHOT = 11


class Deadlock(Judge):
    kinds = ("stalls", "keeps up hopeless fire", "settles for long shots", "never closes on the pinned")

    def __init__(self, table, faults):
        super().__init__(table, faults)
        self.shots = []

    def see(self, event):
        table = self.table
        if isinstance(event, events.Attacked) and event.target in table.figures:
            self.shots.append((table.figures[event.who], table.figures[event.target], needed(event)))
        elif isinstance(event, events.Ended) and event.outcome == "draw" and not event.objective:
            cut_short = event.round == table.spec.end.rounds < LONG_FIGHT
            able = [each.side for each in table.figures.values() if self.could_settle_it(each)]
            if able and not cut_short:
                self.call("stalls", able[0])

    def best_shot(self, figure):
        table = self.table
        weapons = [arm.weapon for arm in figure.arms.values() if arm.rounds and not arm.weapon.grenade]
        return min(table.needs_at_best(figure, weapon) for weapon in weapons or [table.setup.unarmed])

    def could_settle_it(self, figure):
        table = self.table
        best = min(self.best_shot(figure), table.needs_at_best(figure, table.setup.unarmed))
        if not figure.presses_on or not figure.profile.readiness or best > BEST_THROW:
            return False
        walks = list(table.ground.costs_from(figure.spot))
        return any(walks[each.spot] < NO_ROUTE for each in table.figures.values() if table.opposed(figure, each))

    def end_round(self):
        table = self.table
        for side in table.camps:
            people, shots = table.people(side), [shot for shot in self.shots if shot[0].side == side]
            able = [each for each in people if each.presses_on and each.readiness > 0]
            moved = any(each.moved_in == table.round for each in people)
            if not shots and not moved:
                # A round spent reloading or pinned neither counts nor clears the count.
                continue
            rooted = bool(able) and not moved
            best = min((needs for _, _, needs in shots), default=0)
            hopeless = rooted and best > BEST_THROW and any(map(self.could_settle_it, able))
            self.keep_count("keeps up hopeless fire", side, hopeless, MANY_ROUNDS)
            idle = rooted and best >= BEST_THROW and any(self.best_shot(each) < POOR_SHOT for each in able)
            self.keep_count("settles for long shots", side, idle, AGES)
            pinned = rooted and all(enemy.readiness == 0 for each in able for enemy in table.in_sight(each))
            far = pinned and not any(self.is_point_blank(shooter.spot, target.spot) for shooter, target, _ in shots)
            timid = far and best >= POOR_SHOT and self.can_spare_someone(able)
            self.keep_count("never closes on the pinned", side, timid, MANY_ROUNDS)
        self.shots = []

    def is_point_blank(self, shooter, target):
        return self.table.metres(shooter, target) <= 3 and not self.table.cover(shooter, target)

    def can_spare_someone(self, able):
        """Someone could go forward, and the enemy still be kept down."""
        automatic = any(arm.weapon.automatic for each in able for arm in each.weapons())
        firing = 1 if automatic else self.table.spec.rules.suppression.shooters
        return len(able) > firing or any(each.readiness > 1 for each in able)
