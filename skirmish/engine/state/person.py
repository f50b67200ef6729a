"""The state of one combatant."""

from typing import Final

from librt.vecs import append, vec
from mypy_extensions import i64

from skirmish.engine.state.camp import Camp, Side, copy_into, filled
from skirmish.engine.state.course import Course
from skirmish.engine.tables.kit import Arm, Weapon
from skirmish.engine.tables.setup import Profile, Role
from skirmish.engine.terrain.ground import Place
from skirmish.engine.vocabulary import NOBODY, NOTHING, NOWHERE, Effect, Presence

NEVER: Final = -9


class Gate:
    """Where an order with `once` or `until` stands."""

    WAITING: Final = 0
    OPEN: Final = 1
    SHUT: Final = 2


class Person:
    def __init__(self, index: i64, role: Role, side: Side, camp: Camp, fists: Arm, shooters: i64) -> None:
        self.index: Final = index
        self.role: Final = role
        self.name: Final = role.name
        self.key: Final = role.key
        self.side: Final = side
        self.fists: Final = fists
        self.camp = camp
        self.drew: i64 = 0
        self.profile: Profile = role.profiles[0]
        self.plan = role.profiles[0].plan
        self.presence: i64 = Presence.AWAITED
        self.entered: i64 = -1
        self.left: i64 = -1

        self.spot: i64 = NOWHERE
        self.next_here: i64 = NOBODY
        self.crossing: i64 = NOWHERE
        self.crossed: i64 = 0
        """Moves made along a path of several, toward `crossing`."""
        self.came_from: i64 = NOWHERE
        """The spot from which they walked in among the enemy, and so their only way out."""
        self.hidden = False
        self.overlooked: tuple[tuple[int, int, int], ...] = ()
        """For each camp that has failed to spot them here: what its best look needed on the dice, and its round."""

        self.arms = vec[Arm]()
        self.arm = fists
        self.carried: tuple[str, ...] = ()
        """Things picked up that are not weapons."""

        self.status: i64 = Effect.UNHURT
        self.untreated: i64 = 0
        self.lame = False
        self.broken = False

        # What has happened since Readiness was last fixed, and then what counted when it was.
        self.wounded = False
        self.suppressed = False
        self.ordered = False
        self.suppressed_by: i64 = NOBODY
        self.was_wounded = False
        self.was_suppressed = False
        self.was_ordered = False
        self.heartened = False
        self.was_suppressed_by: i64 = NOBODY
        self.readiness: i64 = 0

        self.die: i64 = 0
        self.initiative: i64 = 0
        self.precedence: i64 = 0
        self.rank: i64 = NOTHING
        self.delayed = False
        self.boost_cost: i64 = 0
        self.slowed = False
        self.surprised_in: i64 = NEVER
        self.fighting = False
        self.opening_spot: i64 = NOWHERE
        self.opening_hidden = False
        self.opening_cautious = False

        self.attacks: i64 = 0
        self.throws: i64 = 0
        """Attacks and other throws this round, which number their dice."""
        self.shooters: Final = filled(shooters, NOBODY)
        self.shooter_count: i64 = 0
        self.attacked_in: i64 = NEVER
        self.on_overwatch = False
        self.watched_place: Place | None = None

        self.shots: i64 = 0
        self.useful = False
        self.gained = False

        most_orders = max([len(profile.plan.orders) for profile in role.profiles])
        self.gates: Final = filled(most_orders, Gate.WAITING)
        self.legs: Final = filled(most_orders, 0)
        self.course: Course | None = None
        self.stayed_for: i64 = 0
        self.settled_for: i64 = 0
        """Fingerprints of how things stood when they last weighed moving, and stayed: in full, and at a glance."""
        self.just_arrived = False
        """They have moved since they last attacked."""
        self.running = False
        """Their last move was to get away."""
        self.post: i64 = NOWHERE
        self.goal: i64 = NOWHERE
        self.advanced_in: i64 = NEVER
        """The spot that they last chose to fight from, and the last round in which they had an order to advance."""
        self.waiting_since: i64 = NEVER
        self.guide: i64 = NOBODY
        """Whom they follow in a search."""
        self.searched_in: i64 = NEVER
        self.sweeps: i64 = 0
        self.sweep_began: i64 = 0
        self.had_spare_actions = False
        self.hopeless = False
        """Their last attack could not have hit."""
        self.failed_aid: i64 = 0
        self.gave_aid_in: i64 = NEVER
        """How many of their tries at first aid have failed in a row, and the round of the last."""

        # Not part of the state: their own DMs for an attack, and the weapon and wounds that those were for.
        self.dm: i64 = 0
        self.dm_with: i64 = NOTHING
        self.dm_wounds: i64 = 0
        self.outlook = camp.outlooks[0]
        """The one that they last used."""
        self.kit: list[Arm] | None = None
        self.kit_copies = vec[Arm]()
        """The weapons that they last began a fight with, and their own copies of them, which are used again."""

    def in_action(self) -> bool:
        return self.presence == Presence.IN_ACTION

    def can_fight(self) -> bool:
        return self.presence == Presence.IN_ACTION and not self.broken

    def listed_as(self) -> i64:
        """Their presence in the results. Someone whose group's count was never thrown was not in the fight."""
        if self.presence == Presence.AWAITED and self.role.group.dice > 0:
            return Presence.ABSENT
        return self.presence

    def draw(self, number: i64) -> None:
        if number != self.drew:
            self.drew = number
            self.profile = self.role.profiles[number]
            self.plan = self.profile.plan

    def next_throw(self) -> i64:
        self.throws += 1
        return self.throws

    def take_arms(self, arms: list[Arm], weapons: list[Weapon]) -> None:
        """Carry copies of these, with the first that is not a grenade in hand."""
        if arms is not self.kit:
            self.kit, self.kit_copies = arms, vec[Arm]([arm.copy(weapons) for arm in arms])
        self.arms = self.kit_copies
        self.arm = self.fists
        for index in range(len(self.kit_copies)):
            arm = self.kit_copies[index]
            arm.fill(arms[index].rounds)
            if self.arm is self.fists and not arm.weapon.grenade:
                self.arm = arm

    def copy_from(self, other: "Person", camps: vec[Camp], weapons: list[Weapon]) -> None:
        self.camp = camps[other.camp.index]
        self.draw(other.drew if other.drew < len(self.role.profiles) else i64(0))
        self.presence = other.presence
        self.entered = other.entered
        self.left = other.left
        self.spot = other.spot
        self.next_here = other.next_here
        self.crossing = other.crossing
        self.crossed = other.crossed
        self.came_from = other.came_from
        self.hidden = other.hidden
        self.overlooked = other.overlooked
        self.arms = vec[Arm]()
        self.arm = self.fists
        for theirs in other.arms:
            arm = theirs.copy(weapons)
            self.arms = append(self.arms, arm)
            if theirs is other.arm:
                self.arm = arm
        self.carried = other.carried
        self.status = other.status
        self.untreated = other.untreated
        self.lame = other.lame
        self.broken = other.broken
        self.wounded = other.wounded
        self.suppressed = other.suppressed
        self.ordered = other.ordered
        self.suppressed_by = other.suppressed_by
        self.was_wounded = other.was_wounded
        self.was_suppressed = other.was_suppressed
        self.was_ordered = other.was_ordered
        self.heartened = other.heartened
        self.was_suppressed_by = other.was_suppressed_by
        self.readiness = other.readiness
        self.die = other.die
        self.initiative = other.initiative
        self.precedence = other.precedence
        self.rank = other.rank
        self.delayed = other.delayed
        self.boost_cost = other.boost_cost
        self.slowed = other.slowed
        self.surprised_in = other.surprised_in
        self.fighting = other.fighting
        self.opening_spot = other.opening_spot
        self.opening_hidden = other.opening_hidden
        self.opening_cautious = other.opening_cautious
        self.attacks = other.attacks
        self.throws = other.throws
        self.shooter_count = min(other.shooter_count, i64(len(self.shooters)))
        for index in range(self.shooter_count):
            self.shooters[index] = other.shooters[index]
        self.attacked_in = other.attacked_in
        self.on_overwatch = other.on_overwatch
        self.watched_place = other.watched_place
        self.shots = other.shots
        self.useful = other.useful
        self.gained = other.gained
        if len(self.gates) == len(other.gates):
            copy_into(self.gates, other.gates)
            copy_into(self.legs, other.legs)
        self.course = other.course
        self.stayed_for = other.stayed_for
        self.settled_for = other.settled_for
        self.just_arrived = other.just_arrived
        self.running = other.running
        self.post = other.post
        self.goal = other.goal
        self.advanced_in = other.advanced_in
        self.waiting_since = other.waiting_since
        self.guide = other.guide
        self.searched_in = other.searched_in
        self.sweeps = other.sweeps
        self.sweep_began = other.sweep_began
        self.had_spare_actions = other.had_spare_actions
        self.hopeless = other.hopeless
        self.failed_aid = other.failed_aid
        self.gave_aid_in = other.gave_aid_in
        self.dm_with = NOTHING
