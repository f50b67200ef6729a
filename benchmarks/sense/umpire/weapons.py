"""The wrong weapon, or the right one in the wrong place."""

from benchmarks.sense.umpire.judge import Judge
from benchmarks.sense.umpire.table import BEST_THROW, needed
from skirmish import events
from skirmish.engine.vocabulary import Harm

CLEARLY = 2
"""On 2d6, this much off a poor shot more than doubles its chance."""


class Weapons(Judge):
    kinds = (
        "punches with a loaded gun",
        "reloads in a melee",
        "uses the worse weapon",
        "trades shots at arm's length",
        "keeps changing weapons",
    )

    def __init__(self, table, faults):
        super().__init__(table, faults)
        self.struck_in = {}
        self.walked_up = {}
        """The enemies in plain sight whom each person's last move ended beside, and where they stood."""

    def see(self, event):
        table = self.table
        match event:
            case events.Attacked() if target := table.figures.get(event.target):
                self.attacked(table.figures[event.who], target, event)
            case events.Reloaded():
                self.reloaded(table.figures[event.who], table.weapons[event.weapon])
            case events.ChangedWeapon():
                self.keep_count("keeps changing weapons", event.who, True, patience=4)
            case events.Moved():
                figure, end = table.figures[event.who], table.number[event.through[-1].name]
                met = [each for each in table.in_sight(figure) if table.touches(end, each.spot)]
                start = table.number[event.through[0].name]
                # Nothing but a rush will do against someone who is dug in.
                self.walked_up[figure] = {each: each.spot for each in met if (table.cover(start, each.spot) or 0) < 2}
                self.keep_count("keeps changing weapons", event.who, False)
            case events.FiredOn():
                self.keep_count("keeps changing weapons", event.who, False)

    def attacked(self, figure, target, attack):
        table, weapon = self.table, self.table.weapons[attack.weapon]
        others = {arm.weapon: table.needs(figure, arm.weapon, target) for arm in figure.weapons()}
        if attack.how != "fire":
            self.struck_in[target] = attack.round
        if attack.weapon == "unarmed" and any(other.fires and needs <= BEST_THROW for other, needs in others.items()):
            self.call("punches with a loaded gun", figure.name)
        # A burst pins whether or not it hits.
        worse = not weapon.automatic and any(
            needs <= min(BEST_THROW, needed(attack) - CLEARLY) and self.hurts_as_much(other, weapon, target)
            for other, needs in others.items()
        )
        self.keep_count("uses the worse weapon", figure.name, worse)
        # Closing is sound on the pinned, at two to one, and when ordered to.
        sound = figure.doctrine in ("assault", "brawl") or len(table.people(figure.side)) >= 2 * len(
            table.enemies(figure)
        )
        chose = self.walked_up.get(figure, {}).get(target) == target.spot and not sound
        answered = target.holds_a_gun() and target.readiness > 0 and not target.broken
        self.keep_count("trades shots at arm's length", figure.name, attack.how == "fire" and chose and answered)
        self.keep_count("keeps changing weapons", figure.name, False)

    def hurts_as_much(self, other, weapon, target):
        deadly = other.harm != Harm.BLUNT or weapon.harm == Harm.BLUNT
        return other is not weapon and deadly and other.rating >= min(weapon.rating, max(target.profile.armour) + 1)

    def reloaded(self, figure, weapon):
        """A fresh magazine is worth a moment, unless someone is hacking at them. A single shot is not."""
        table = self.table
        blades = [arm.weapon for arm in figure.weapons() if not arm.weapon.fires]
        pressed = weapon.magazine == 1 or self.struck_in.get(figure, -2) >= table.round - 1
        # A blade that is two points worse is no match for a gun with a magazine.
        worst = BEST_THROW if weapon.magazine == 1 else min(BEST_THROW, table.needs_at_best(figure, weapon) + 1)
        if pressed and table.beside(figure) and any(table.needs_at_best(figure, each) <= worst for each in blades):
            self.call("reloads in a melee", figure.name)
