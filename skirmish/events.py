"""What happens in a fight, as typed records. The story, the logs and the viewer are all made from these."""

from dataclasses import dataclass, field


@dataclass(slots=True)
class Spot:
    """A position, waypoint or square. `x` and `y` are metres."""

    name: str
    label: str
    x: float
    y: float


@dataclass(slots=True)
class Modifier:
    name: str
    value: int
    waived: bool = False
    """The referee has ruled that it does not count."""


@dataclass(slots=True)
class Throw:
    """Dice and modifiers, which add up to `total`."""

    dice: tuple[int, ...]
    sides: int
    modifiers: tuple[Modifier, ...]
    total: int
    needs: int | None = None

    @property
    def dm(self) -> int:
        return self.total - sum(self.dice)


@dataclass(slots=True)
class Event:
    """`round` is 0 before round 1; `seconds` is simulated time from the start."""

    round: int = field(default=0, kw_only=True)
    seconds: float = field(default=0.0, kw_only=True)


@dataclass(slots=True)
class Action(Event):
    """Something that a person spent an action on. A fight's `actions` is the number of these."""

    who: str
    order: str = field(default="", kw_only=True)
    """The order behind it, or `script`, `tactic`, `player`, `referee`, `overwatch` or `broken`."""


# Setting up


@dataclass(slots=True)
class Drawn(Event):
    """Values that the scenario left to chance, by path. `who` is empty for those drawn once a fight."""

    who: str
    values: dict[str, str]


@dataclass(slots=True)
class Counted(Event):
    """The size of a group whose `count` is dice. `dice` is empty when a script gives the size."""

    group: str
    dice: tuple[int, ...]
    count: int


@dataclass(slots=True)
class Entered(Event):
    """Someone is on the field, from the start or as a reinforcement."""

    who: str
    side: str
    team: str
    at: Spot
    readiness: int
    weapons: tuple[str, ...]
    orders: tuple[str, ...]
    hidden: bool
    wounds: tuple[str, ...]
    """The locations of wounds that they bring with them."""
    pinned: bool
    reinforcement: bool
    state: str = ""
    """`unaware`, `asleep` or `captive`, if they are."""
    carries: tuple[str, ...] = ()


@dataclass(slots=True)
class TookCommand(Event):
    who: str
    unit: str
    """A side or a team."""
    after: str
    """The leader who was lost or is outranked, or empty for the first."""


@dataclass(slots=True)
class Joined(Event):
    """Bystanders take a side."""

    side: str
    joins: str


# Surprise


@dataclass(slots=True)
class SurpriseThrown(Event):
    """One side's opposed throw, with the modifiers of the person whose total counts."""

    side: str
    who: str
    throw: Throw


@dataclass(slots=True)
class SurpriseSettled(Event):
    """`side` is empty on a tie."""

    side: str
    free_actions: int


@dataclass(slots=True)
class AmbushLaid(Event):
    """The check that sets the difficulty under graded surprise."""

    side: str
    who: str
    method: str
    throw: Throw
    difficulty: int


@dataclass(slots=True)
class AmbushChecked(Event):
    """A target's check. `result` is `surprised`, `slowed` or `ready`."""

    who: str
    throw: Throw
    alertness: str
    difficulty: int
    result: str


@dataclass(slots=True)
class AmbushBlown(Event):
    """The ambushers were found before their trigger, so there is no surprise."""

    side: str


@dataclass(slots=True)
class StealthChecked(Event):
    """A hidden person against a cautious one, under graded surprise."""

    who: str
    watcher: str
    stealth: Throw
    awareness: Throw
    noticed: bool


# A round


@dataclass(slots=True)
class RoundBegan(Event):
    surprise: bool


@dataclass(slots=True)
class InitiativeThrown(Event):
    """`who` is a side, or a person when each throws their own."""

    who: str
    die: int
    sides: int


@dataclass(slots=True)
class Readied(Event):
    """A person's current Readiness and initiative, each with its parts."""

    who: str
    readiness: int
    readiness_parts: tuple[Modifier, ...]
    initiative: int
    initiative_parts: tuple[Modifier, ...]


@dataclass(slots=True)
class Idled(Event):
    """Someone did nothing in their turn, such as for `Readiness 1 down to 0, suppressed by the gunner`."""

    who: str
    reason: str


@dataclass(slots=True)
class Delayed(Event):
    who: str
    order: str


@dataclass(slots=True)
class Ruled(Event):
    """A referee's ruling or note. What it leads to comes next. `who` is empty unless it is about one person."""

    who: str
    ruling: str


# Rulings. Each comes after its `Ruled`.


@dataclass(slots=True)
class Healed(Event):
    """Of every wound. Someone who was down is then `Placed`."""

    who: str


@dataclass(slots=True)
class Rallied(Event):
    who: str


@dataclass(slots=True)
class Placed(Event):
    """The referee puts someone on a spot. `returns` if they were out of action, and are now back in it."""

    who: str
    at: Spot
    returns: bool


@dataclass(slots=True)
class TakenOut(Event):
    """By the referee. `how` is `withdrew`, `fled` or `surrendered`."""

    who: str
    at: Spot
    how: str


@dataclass(slots=True)
class Rearmed(Event):
    """All that they now carry."""

    who: str
    weapons: tuple[str, ...]
    in_hand: str


@dataclass(slots=True)
class DoorSwung(Event):
    """By the referee."""

    door: str
    open: bool


# Actions


@dataclass(slots=True)
class Attacked(Action):
    """`how` is `brawl`, `melee` or `fire`. A hit is followed by `Hit`."""

    target: str
    weapon: str
    how: str
    at: Spot
    target_at: Spot
    throw: Throw
    hit: bool
    burst: bool
    overwatch: bool


@dataclass(slots=True)
class FiredOn(Action):
    """Suppressing fire on a spot, with no throw."""

    weapon: str
    at: Spot
    target_at: Spot


@dataclass(slots=True)
class Threw(Action):
    """A grenade. `landed` is None when it falls wide of everything. One that is well `timed` goes off at once."""

    weapon: str
    at: Spot
    target_at: Spot
    landed: Spot | None
    throw: Throw
    timed: bool = False


@dataclass(slots=True)
class OverwatchSet(Action):
    """`place` is empty for everything in sight. `by_hand` when they have nothing in hand that shoots."""

    place: str
    by_hand: bool = False


@dataclass(slots=True)
class Moved(Action):
    """`through` runs from where they stood to where they stopped. Anything that interrupted it is logged next."""

    through: list[Spot]
    toward: Spot
    crossing: tuple[int, int] | None = None
    """Moves made and moves needed, part-way along a path that takes several."""
    breaks_away: bool = False
    """From a melee."""


@dataclass(slots=True)
class Searched(Action):
    at: Spot
    throw: Throw
    found: tuple[str, ...]


@dataclass(slots=True)
class Watched(Action):
    """A watch for hidden enemies. Each one spotted is then `Revealed`."""

    throw: Throw
    found: tuple[str, ...]


@dataclass(slots=True)
class Reloaded(Action):
    weapon: str


@dataclass(slots=True)
class ChangedWeapon(Action):
    weapon: str


@dataclass(slots=True)
class PickedUp(Action):
    item: str


@dataclass(slots=True)
class GaveFirstAid(Action):
    patient: str
    throw: Throw
    treated: bool


@dataclass(slots=True)
class UsedDoor(Action):
    door: str
    open: bool


@dataclass(slots=True)
class WorkedOnLock(Action):
    """A try at picking it, or at forcing the door. If that `gives`, `DoorOpened` comes next."""

    door: str
    by_force: bool
    throw: Throw
    gives: bool


@dataclass(slots=True)
class Lifted(Action):
    """One of the fallen, or a prisoner who is `led`. `Borne` then says wherever they go."""

    load: str
    led: bool


@dataclass(slots=True)
class PutDown(Action):
    load: str
    led: bool


@dataclass(slots=True)
class Freed(Action):
    """The prisoner is then `Placed`."""

    prisoner: str


@dataclass(slots=True)
class CalledFire(Action):
    """The shells come down as round `lands_in` ends, and closer together if it is `well_called`."""

    weapon: str
    target_at: Spot
    throw: Throw
    well_called: bool
    lands_in: int


@dataclass(slots=True)
class GaveOrders(Action):
    to: tuple[str, ...]


@dataclass(slots=True)
class Boosted(Action):
    """Initiative is doubled for the round. `free` when it cost no action."""

    free: bool


@dataclass(slots=True)
class Recovered(Action):
    """A whole round spent to throw initiative again, not halved."""

    die: int


@dataclass(slots=True)
class Left(Action):
    """Someone is out of the fight on their feet. `how` is `withdrew`, `fled` or `surrendered`."""

    at: Spot
    how: str


# Consequences


@dataclass(slots=True)
class Hit(Event):
    """A throw on the wound chart. `effect` is `KIA`, `INC`, `WIA`, or `stopped` by armour, which is no wound."""

    victim: str
    side: str
    attacker: str
    """Empty for a fall, a mine or a ruling."""
    weapon: str
    at: Spot
    chart: str
    dice: tuple[int, ...]
    """Empty when the referee chose the wound."""
    location: str
    effect: str
    knocked_out: bool
    """The chart gave KIA, and a blunt blow made it INC."""
    felled: bool = False
    """The chart gave WIA, and being taken unawares made it INC."""


@dataclass(slots=True)
class WentDown(Event):
    """A KIA or INC takes effect: at once, or under simultaneous results as the round ends."""

    who: str
    at: Spot
    effect: str


@dataclass(slots=True)
class MortalWound(Event):
    """It follows a KIA on a side that has care. `minutes` is how long they will last untreated: 0 if dead at once."""

    who: str
    die: int
    minutes: int


@dataclass(slots=True)
class Overcome(Event):
    """Their wounds add up, and they are INC. `WentDown` comes next."""

    who: str
    wounds: int


@dataclass(slots=True)
class Dropped(Event):
    who: str
    weapon: str
    at: Spot
    is_a_thing: bool = False
    """`weapon` then names a thing, such as a key."""


@dataclass(slots=True)
class Borne(Event):
    """Someone who is carried or led is now here, or has been taken `off` the field from here."""

    who: str
    by: str
    at: Spot
    off: bool


@dataclass(slots=True)
class Roused(Event):
    """`cause` is `saw`, `found` or `heard`, with `by` for whom or what; or else `attacked` or `ruling`."""

    who: str
    cause: str
    by: str
    was_asleep: bool


@dataclass(slots=True)
class Released(Event):
    """A captive is let out as the fight ends, since no enemy is left."""

    who: str


@dataclass(slots=True)
class RanOut(Event):
    """They have fired a weapon's last round."""

    who: str
    weapon: str


@dataclass(slots=True)
class RaisedAlarm(Event):
    """A shout, which takes no action. All but the `first` pass it on."""

    who: str
    at: Spot
    first: bool


@dataclass(slots=True)
class Drove(Event):
    """A vehicle comes or goes. `lights` is the place that its headlights fall on, if any."""

    vehicle: str
    at: Spot
    comes: bool
    lights: str


@dataclass(slots=True)
class Lull(Event):
    """So many seconds pass before the next round."""

    length: float


@dataclass(slots=True)
class ShellFell(Event):
    """`at` has the names of the nearest spot, and the very point. `dice` say which way it strayed, and how far."""

    weapon: str
    by: str
    at: Spot
    radius: float
    mark: Spot
    dice: tuple[int, ...]


@dataclass(slots=True)
class Suppressed(Event):
    """People newly suppressed. `cause` is `burst`, `shooters` or `blast`."""

    who: tuple[str, ...]
    by: str
    cause: str
    at: Spot
    radius: float


@dataclass(slots=True)
class Glanced(Event):
    """A free chance to notice a hidden enemy: one who has stopped in the open, or any after a cautious move."""

    who: str
    hider: str
    throw: Throw
    noticed: bool


@dataclass(slots=True)
class Revealed(Event):
    """Someone is no longer hidden. `cause` is `attacked`, `spotted`, `stumbled on`, `ambush` or `ruling`."""

    who: str
    cause: str
    by: str


@dataclass(slots=True)
class Sighting(Event):
    """A change in what allied sides know of an enemy. Out of sight, `at` is where last seen, or None if forgotten."""

    sides: tuple[str, ...]
    who: str
    in_sight: bool
    at: Spot | None


@dataclass(slots=True)
class Noticed(Event):
    """A change in what allied sides can see, other than of the enemy in action.

    `kind` is `person` for a bystander, a prisoner or one of the fallen; `open door`; or `smoke`, named by its spot.
    """

    sides: tuple[str, ...]
    kind: str
    name: str
    seen: bool


@dataclass(slots=True)
class DoorOpened(Event):
    """A door is opened in passing."""

    who: str
    door: str


@dataclass(slots=True)
class Fell(Event):
    who: str
    metres: float
    breakfall: Throw
    wounds: int
    wound_parts: tuple[Modifier, ...]


@dataclass(slots=True)
class Exploded(Event):
    """`by` is who threw it, or who stepped on a mine."""

    weapon: str
    by: str
    at: Spot
    radius: float
    mine: bool


@dataclass(slots=True)
class MinesFound(Event):
    """Someone has set off a mine, and their side now knows where the rest of its field lies."""

    who: str
    mined: tuple[Spot, ...]


@dataclass(slots=True)
class CaughtInBlast(Event):
    who: str
    throw: Throw
    hit: bool


@dataclass(slots=True)
class Strayed(Event):
    """A missed shot among bystanders. `victim` is empty when it hits none of them."""

    who: str
    die: int
    at_most: int
    victim: str


@dataclass(slots=True)
class SmokeRose(Event):
    """It clears as round `until` ends, or never."""

    at: Spot
    radius: float
    until: int | None


@dataclass(slots=True)
class SmokeCleared(Event):
    at: Spot


@dataclass(slots=True)
class MoraleTested(Event):
    """`cause` is `losses`, `leader lost` or `overrun`."""

    who: str
    cause: str
    throw: Throw
    held: bool


@dataclass(slots=True)
class Escaped(Event):
    """Someone leaves by the place that an objective names."""

    who: str
    at: Spot


# After the fight. These come before `Ended`, which is always last.


@dataclass(slots=True)
class CareBegan(Event):
    """A side has wounded to see to. Its `care` comes in `wait` seconds."""

    side: str
    care: str
    wait: int
    wait_if_left: int | None
    """For its fallen and prisoners, if the enemy holds the field."""


@dataclass(slots=True)
class Tended(Event):
    """First aid from a friend."""

    who: str
    patient: str
    throw: Throw
    treated: bool


@dataclass(slots=True)
class RecoveryThrown(Event):
    """For someone whose `state` is `WIA`, `INC` or `KIA`, with the `care` that came in time. A failure worsens it."""

    who: str
    state: str
    care: str
    throw: Throw
    mends: bool


@dataclass(slots=True)
class Recovering(Event):
    """Days until they can fight, and until their wounds are gone. Whoever is `saved` from dying loses Health."""

    who: str
    fit_in: int
    healed_in: int
    saved: bool


@dataclass(slots=True)
class Died(Event):
    """Of their wounds. `cause` is `no physician`, `too late` or `care failed`."""

    who: str
    cause: str


@dataclass(slots=True)
class ExperienceThrown(Event):
    who: str
    die: int
    gained: bool


@dataclass(slots=True)
class Ended(Event):
    """`outcome` is the winning side, allied sides joined by ` + `, or `draw`."""

    outcome: str
    reason: str
    objective: str
    """The objective that decided it, if one did."""
