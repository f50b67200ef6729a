"""Scratch paper: the enemy as one person pictures them while choosing where to go."""

from typing import Final

from librt.vecs import append, vec
from mypy_extensions import i64

from skirmish.engine.tables.kit import Weapon
from skirmish.engine.terrain.rows import Lines, Rings
from skirmish.engine.vocabulary import NOWHERE

CHANCES: Final = (1000, 1000, 1000, 972, 917, 833, 722, 583, 417, 278, 167, 90, 45, 22, 10, 5)
"""By what the dice need. It tails off rather than stopping at 12, since an enemy may be better than ordinary."""


class Threat:
    """The enemies who are thought to be at one spot with one kind of weapon."""

    def __init__(self, lines: Lines, weapon: Weapon) -> None:
        self.lines = lines
        self.weapon = weapon
        self.spot: i64 = 0
        self.seen = False
        self.kept_down = False
        self.too_many = False
        """There are more on that spot than the whole of this side."""
        self.hits_back = False
        """Some of them are neither pinned nor broken."""
        self.is_tied_up = False
        """They have another of this side at arm's length, and will attack them first."""
        self.is_spent = False
        """All of them are seen to have been hurt again and again."""
        self.is_quick = False
        """Some of them have been seen to have actions enough to move and attack."""
        self.weight: i64 = 0
        """Their fire, with 100 for each who is fit and free to shoot."""
        self.watching: i64 = 0
        """The part of that which is thought to be on overwatch."""
        self.edge: i64 = 0
        """By how much the best of them has shown themselves better than an ordinary fighter."""
        self.worth: i64 = 0
        """Of a hit on them, out of 100."""
        self.presses = False
        """Some of them are in sight, and are neither wounded, pinned nor running."""
        self.urgency: i64 = 100
        """Of dealing with them before the others, out of 100."""


class Means:
    """One way in which the person could attack."""

    def __init__(self, weapon: Weapon) -> None:
        self.weapon = weapon
        self.liking: i64 = 0
        """Out of 100."""
        self.edge: i64 = 0
        """By how much they are better with it than an ordinary fighter."""
        self.least_dm: i64 = 0
        self.good_dm: i64 = 0
        """Of range and cover: the worst with which they can hit, and the worst that their order asks for."""


class Picture:
    def __init__(self, size: i64, weapons: i64) -> None:
        self.chances: Final = vec[i64](CHANCES)
        self.threats = vec[Threat]()
        self.size: i64 = 0
        self.means = vec[Means]()
        self.ways: i64 = 0
        """How many of `threats`, and of `means`, are in use."""
        self.enemies: i64 = 0
        self.pinned: i64 = 0
        self.hurt: i64 = 0
        self.coming: i64 = 0
        self.moving: i64 = 0
        self.engaged = False
        """Someone on their side can see an enemy."""
        self.watched = False
        """One who is in sight is on overwatch."""
        self.is_pressed = False
        """By any of `threats`. The rest can then wait."""
        self.has_gun = False
        self.faces_guns = False
        self.committed = False
        """They are storming a position, and it is too late to turn back."""
        self.presses_home = False
        """That, or they have three to one, or the fight has stuck for long."""
        self.outgunned = False
        self.is_fluid = False
        """The enemy will not be where they are for long."""
        self.keeps_post = False
        self.within: i64 = 0
        """As their order says."""
        self.caution: i64 = 0
        """What fire drawn counts for against harm done, out of 100."""
        self.impatience: i64 = 0
        self.horizon: i64 = 0
        """For how many rounds they expect to gain by a better spot."""
        self.number: i64 = 0
        self.weighed_in: Final = vec[i64]([0] * size)
        self.danger: Final = vec[i64]([0] * size)
        """Of each spot that has been weighed in the picture of that number."""
        self.guarded_in: Final = vec[i64]([0] * size)
        """The last picture in which each square was beside an enemy whom they should not run past."""

        # For tactics/spacing.py: how the person stands now, as of the picture of that number.
        self.placed_in: i64 = 0
        self.stays_in = False
        self.own_gap: i64 = 0
        self.own_cut_off: i64 = 0
        self.own_risk: i64 = 0

        # The whole map at once: see tactics/weighing.py.
        self.rings: Final = vec[Rings | None]([None] * weapons)
        self.all_weighed = False
        self.weighed_for: i64 = 0
        self.dangers: Final = vec[i64]([0] * size)
        """In hundredths of `danger`."""
        self.harms_weighed = False
        self.harms_for: i64 = 0
        self.harms: Final = vec[i64]([0] * size)
        self.firing_spots: Final = vec[i64]([0] * size)
        self.firing_count: i64 = 0
        """The spots with any harm."""

        # The terms of tactics/forecast.py.
        self.storms = False
        self.company: i64 = 0
        """Their team would go too, and how many that makes."""
        self.shared: i64 = 0
        self.share: i64 = 0
        self.unshared: i64 = 0
        """The fire that friends already face, and what that counts for, out of 100. And what any more does."""
        self.rounds: i64 = 0
        """For which a spot can be counted on."""

        # For the search in tactics/siting.py.
        self.worths: Final = vec[i64]([0] * size)
        self.worst_danger: i64 = 0
        """That any of their side is in."""
        self.haste: i64 = 0
        self.close = False
        self.must_walk: i64 = 0
        """How far they can go before time counts against a spot."""
        self.any_way: i64 = 0
        self.farthest: i64 = 0
        """How far they will go in any direction, and at all."""
        self.queues = False
        """A search for the nearest shot is in hand, which takes friends in a window to be gone."""
        self.is_choosy = False
        """They may have passed over a spot because of the way to it."""
        self.old_goal: i64 = NOWHERE
        self.halts_at: i64 = 0
        """How far they can go in this turn, if that is to be weighed."""
        self.halts: Final = vec[i64]([0] * 200)
        """Where each move of a way would leave them."""
        self.behind: i64 = NOWHERE
        """The waypoint that they have just come from, on their way to a spot."""
        self.contenders: Final = vec[i64]([0] * size)
        self.contender_count: i64 = 0
        """The firing spots that could still be the best."""
        self.spaced: Final = vec[i64]([0] * size)
        """Whether the worth of each of those has had the cost of its spacing taken off."""
        self.favourite: i64 = 0
        self.ceiling: i64 = 0
        self.best_worth: i64 = 0
        """The most promising of those, its worth after the delay, and the most that any is worth before it."""

    def begin(self) -> None:
        self.number, self.is_fluid, self.is_pressed, self.harms_weighed = self.number + 1, False, False, False
        self.storms, self.impatience, self.keeps_post, self.within, self.hurt = False, 0, False, 0, 0
        self.worst_danger, self.halts_at, self.behind = 1 << 30, 1 << 30, NOWHERE
        self.committed, self.presses_home, self.outgunned, self.watched = False, False, False, False
        self.size, self.ways, self.enemies, self.pinned, self.coming, self.moving = 0, 0, 0, 0, 0, 0
        self.engaged, self.has_gun, self.faces_guns, self.caution, self.all_weighed = False, False, False, 0, False

    def able(self) -> i64:
        """How many of the enemy count in a reckoning of the odds: none of the pinned, and half of the wounded."""
        return self.enemies - self.pinned - (self.hurt >> 1)

    def accept_worse_shots(self, by: i64) -> None:
        for way in range(self.ways):
            self.means[way].least_dm -= by if self.means[way].weapon.fires else i64(0)
        self.harms_weighed = False

    def add_threat(self, lines: Lines, weapon: Weapon) -> Threat:
        if self.size == len(self.threats):
            self.threats = append(self.threats, Threat(lines, weapon))
        self.size += 1
        return self.threats[self.size - 1]

    def add_means(self, weapon: Weapon, liking: i64, least_dm: i64, good_dm: i64, edge: i64 = 0) -> None:
        if self.ways == len(self.means):
            self.means = append(self.means, Means(weapon))
        means = self.means[self.ways]
        means.weapon, means.liking, means.least_dm, means.good_dm = weapon, liking, least_dm, good_dm
        means.edge = edge
        self.ways, self.harms_weighed = self.ways + 1, False
