"""One combatant, as the rules see them."""

from typing import Final

from librt.vecs import append, vec
from mypy_extensions import i64

from skirmish.engine.scratch.kept import KeptForPerson
from skirmish.engine.state.camp import Camp, Side
from skirmish.engine.state.memory import Memory
from skirmish.engine.state.numbers import filled
from skirmish.engine.state.surroundings import Vigil
from skirmish.engine.tables.kit import Arm, Weapon
from skirmish.engine.tables.past import Past
from skirmish.engine.tables.setup import Profile, Role
from skirmish.engine.terrain.ground import Place
from skirmish.engine.vocabulary import NEVER, NOBODY, NOTHING, NOWHERE, Awareness, Effect, Harmed, Presence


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
        self.order_list = role.profiles[0].order_list
        self.brought: Past | None = None
        """From the earlier fights of a campaign, in place of what their profile says."""
        self.presence: i64 = Presence.ABSENT if role.group.added else Presence.AWAITED
        self.entered: i64 = -1
        self.left: i64 = -1

        self.spot: i64 = NOWHERE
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
        self.given_armour = vec[i64]()
        """What the referee has given them in place of their own, if anything."""
        self.carried: tuple[str, ...] = ()
        """Things that are not weapons."""
        self.load: i64 = NOBODY
        self.bearer: i64 = NOBODY
        """Whom they carry or lead, and who carries or leads them. Both stand when the two have left the field."""
        self.captive = False
        """They began as a prisoner, and are one still."""
        self.awareness: i64 = Awareness.AWARE
        self.vigil: Final = Vigil()

        self.status: i64 = Effect.UNHURT
        self.untreated: i64 = 0
        self.wounds: i64 = 0
        self.harmed: i64 = Harmed.NOT
        self.dies_at: i64 = NOTHING
        """For the KIA of a side with care: the second of the fight."""
        self.lame = False
        self.healed_after: i64 = NOTHING
        """How many wounds there had been in the fight when the referee last healed them."""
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
        self.loses_turn = False
        self.interrupted_in: i64 = NEVER
        """They have been interrupted, and the round in which that last cost them a turn."""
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
        self.set_upon_in: i64 = NEVER
        """The last round in which they were attacked, or fired on."""
        self.on_overwatch = False
        self.watched_place: Place | None = None

        self.shots: i64 = 0
        self.useful = False
        self.gained = False
        self.tended = False
        """Their wounds have had care since the fight ended."""
        self.saved = False
        """They were dying, and a physician brought them back."""
        self.fit_in: i64 = 0
        self.healed_in: i64 = 0
        """Days, once care has settled their wounds. The second may be DIED."""

        self.memory: Final = Memory(max([len(profile.order_list.orders) for profile in role.profiles]))
        self.kept: Final = KeptForPerson(camp.kept.outlook_for(0))

    def in_action(self) -> bool:
        return self.presence == Presence.IN_ACTION

    def is_aware(self) -> bool:
        return self.awareness == Awareness.AWARE

    def is_set_upon(self, round: i64) -> bool:
        """In this round or the last."""
        return self.set_upon_in >= round - 1

    def can_fight(self) -> bool:
        return self.presence == Presence.IN_ACTION and not self.broken

    def listed_as(self) -> i64:
        """Their presence in the results. Someone whose group's count was never thrown was not in the fight."""
        if self.presence == Presence.AWAITED and self.role.group.dice > 0:
            return Presence.ABSENT
        return self.presence

    def armour_at(self, location: i64) -> i64:
        return self.given_armour[location] if len(self.given_armour) > 0 else self.profile.armour[location]

    def draw(self, number: i64) -> None:
        if number != self.drew:
            self.drew = number
            self.bring(self.brought)

    def bring(self, past: Past | None) -> None:
        profile = self.role.profiles[self.drew]
        seasoned = profile.seasoned
        self.brought = past
        self.profile = seasoned if past is not None and past.seasoned and seasoned is not None else profile
        self.order_list = profile.order_list

    def past(self) -> Past:
        brought = self.brought
        return self.profile.past if brought is None else brought

    def next_throw(self) -> i64:
        self.throws += 1
        return self.throws

    def take_arms(self, arms: list[Arm], weapons: list[Weapon]) -> None:
        """Carry copies of these, with the first that is not a grenade in hand."""
        if arms is not self.kept.issued:
            self.kept.issued, self.kept.arms = arms, vec[Arm]([arm.copy(weapons) for arm in arms])
        self.arms = self.kept.arms
        self.arm = self.fists
        for index in range(len(self.kept.arms)):
            arm = self.kept.arms[index]
            arm.fill(arms[index].rounds)
            if self.arm is self.fists and not arm.weapon.grenade:
                self.arm = arm

    def copy_from(self, other: "Person", camps: vec[Camp], weapons: list[Weapon]) -> None:
        self.camp = camps[other.camp.index]
        self.draw(other.drew if other.drew < len(self.role.profiles) else i64(0))
        if self.brought is not other.brought:
            self.bring(other.brought)
        self.presence = other.presence
        self.entered = other.entered
        self.left = other.left
        self.spot = other.spot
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
        self.given_armour = other.given_armour
        self.carried = other.carried
        self.load = other.load
        self.bearer = other.bearer
        self.captive = other.captive
        self.awareness = other.awareness
        self.vigil.copy_from(other.vigil)
        self.status = other.status
        self.untreated = other.untreated
        self.wounds = other.wounds
        self.harmed = other.harmed
        self.dies_at = other.dies_at
        self.lame = other.lame
        self.healed_after = other.healed_after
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
        self.loses_turn = other.loses_turn
        self.interrupted_in = other.interrupted_in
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
        self.set_upon_in = other.set_upon_in
        self.on_overwatch = other.on_overwatch
        self.watched_place = other.watched_place
        self.shots = other.shots
        self.useful = other.useful
        self.gained = other.gained
        self.tended = other.tended
        self.saved = other.saved
        self.fit_in = other.fit_in
        self.healed_in = other.healed_in
        self.memory.copy_from(other.memory)
        self.kept.dm_wounds = NOTHING
