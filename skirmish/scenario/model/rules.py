"""Every number and reading in the rules. Each description starts with the mark of its origin."""

from typing import Annotated, Any, Literal, Self

from pydantic import AfterValidator, model_validator

from skirmish.scenario import limits
from skirmish.scenario.model.base import Section, fields
from skirmish.scenario.tree import is_choice, overlaid
from skirmish.scenario.values import (
    DM,
    Between,
    Days,
    Distance,
    Flag,
    Headcount,
    Length,
    Level,
    Metres,
    Number,
    Percent,
    Refusal,
    Seconds,
    Whole,
    refuse_bare_fraction,
)

Target = Annotated[Whole, Between(-limits.DM, limits.DM)]
Score = Annotated[Whole, Between(0, 100)]
Factor = Annotated[Whole, Between(1, 100)]
Hours = Annotated[Number, Between(0, 24 * limits.DAYS)]
Stride = Annotated[Metres, Between(0.1, limits.METRES)]


class Throws(Section):
    attack: Target = 10
    """[C] What an attack needs on 2d6."""
    familiarity: DM = 1
    """[C] The DM of a familiarity."""
    expertise: DM = 3
    """[R] The DM of an expertise."""
    first_aid: Target = 8
    """[H] What first aid needs on 2d6."""


class Readiness(Section):
    wounded: DM = -1
    """[C] The change for being wounded."""
    suppressed: DM = -1
    """[C] The change for being suppressed."""
    orders: DM = 1
    """[H] The change for being given orders."""
    orders_reach: Distance = 30
    """[H] How far orders carry."""
    esprit: DM = 1
    """[H] The change for esprit de corps."""
    esprit_reach: Distance = 30
    """[H] How near another with esprit de corps must be."""
    penalties: Literal["next_round", "next_turn"] = "next_round"
    """[R] When wounds and suppression lower Readiness."""
    calm: Level = 1
    """[H] The fewest actions that anyone has before the stress begins."""
    experience: Target = 6
    """[C] What gaining experience needs on a d6."""


class Round(Section):
    seconds: Annotated[Seconds, Between(0, limits.ROUND_SECONDS, above=True)] = 6
    """[H] The length of a round."""
    results: Literal["at_once", "simultaneous"] = "at_once"
    """[R] When wounds take effect."""
    lull: Factor = 20
    """[H] After this many rounds with nobody moved or hurt, the clock passes on to the next time that is awaited."""


class Initiative(Section):
    die: Literal["per_side", "per_person"] = "per_side"
    """[R] Who throws."""
    throw: Literal["once", "every_round"] = "once"
    """[R] How often. `once` throws again whenever anyone arrives."""


class Suppression(Section):
    shooters: Headcount = 3
    """[C] How many shooters it takes without an automatic weapon."""
    area: Distance = 3
    """[R] How far from the position fired at it reaches."""


class Alertness(Section):
    """DMs to the opposed surprise throw, and to spotting."""

    cautious: DM = 1
    """[C] The DM of someone who is watching for danger."""
    alert: DM = 0
    """[H] The DM of someone who is paying attention."""
    unready: DM = -1
    """[H] The DM of someone whose mind is elsewhere."""
    relaxed: DM = -2
    """[H] The DM of someone who feels safe."""


class Graded(Section):
    attribute: Score = 3
    """[Y] Agility, Perception and Intelligence, unless given."""
    awareness: Score = 2
    """[Y] Awareness, unless given."""
    stealth: Score = 2
    """[Y] Stealth, unless given."""
    tactics: Score = 0
    """[Y] Tactics, unless given."""
    familiarity: Score = 4
    """[H] The skill that a familiarity counts as."""
    expertise: Score = 7
    """[H] The skill that an expertise counts as."""
    dm: DM = 3
    """[R] What a point of conditions or of surprise DMs is worth on a check."""
    agility: Score = 4
    """[Y] Initiative is Agility times this, plus a d20."""
    unready: Factor = 2
    """[Y] An unready target's check is divided by this."""
    relaxed: Factor = 5
    """[Y] A relaxed target's check is divided by this."""
    margin: Score = 10
    """[Y] How far above the difficulty a target is not surprised at all."""
    slowed: Factor = 2
    """[Y] A slowed person's initiative is divided by this."""
    boost: Factor = 2
    """[H] A boost multiplies initiative by this."""
    ambusher_actions: Level = 1
    """[R] The fewest actions of an ambusher when anyone is surprised."""


class Surprise(Section):
    system: Literal["opposed", "graded"] = "opposed"
    """[C] `opposed`, or [Y] `graded`."""
    alertness: Alertness = Alertness.model_construct()
    """DMs to the opposed surprise throw."""
    spotting: Target = 8
    """[H] What spotting needs, before the hider's Stealth and concealment."""
    spotting_range: Length = 20
    """[H] Spotting needs 1 more beyond this, and 1 more again for each doubling of it."""
    spotting_again: Factor = 10
    """[H] The rounds after which a look that failed can be tried again with no better chance."""
    observation: Literal["always", "scouting"] = "always"
    """[R] Whether Observation counts in the opposed throw for everyone, or only for the cautious."""
    cautious_pace: Percent = 50
    """[C] How much of a move the cautious make until the fighting starts."""
    overwatch: Factor = 2
    """[Y] Overwatch multiplies initiative by this."""
    graded: Graded = Graded.model_construct()
    """The figures of graded surprise."""

    @classmethod
    def spelt_out(cls, written: Any) -> Any:
        return {"system": written} if isinstance(written, str) else written


class Regions(Section):
    """Percentages by region. A region that is left out keeps its usual figure."""

    head: Percent
    """The percentage for the head."""
    torso: Percent
    """The percentage for the torso."""
    limbs: Percent
    """The percentage for the arms and legs."""

    def under(self, written: Any) -> Any:
        """What was written, with these figures for the regions that it leaves out."""
        if not isinstance(written, dict) or is_choice(written):
            return written
        given = {region: figure for region, figure in self.opened(written).items() if figure is not None}
        return overlaid({"head": self.head, "torso": self.torso, "limbs": self.limbs}, given)


def _regions(head: float, torso: float, limbs: float) -> Regions:
    return Regions.model_construct(head=float(head), torso=float(torso), limbs=float(limbs))


def _some_share(share: Regions) -> Regions:
    if share.head + share.torso + share.limbs <= 0:
        raise Refusal("Every share is 0, so a wound could fall nowhere.", "Raise one of them.")
    return share


Shares = Annotated[Regions, AfterValidator(_some_share)]


class Wounds(Section):
    chart: Literal["d66", "d100", "d66_simple", "exact"] = "d66"
    """[C] The chart that a hit throws on; `exact` is [H]."""
    dm: DM = -2
    """[C] The DM to tasks while wounded and untreated."""
    stack: Flag = False
    """[R] Whether each further wound adds its DM again."""
    add_up: Score = 0
    """[H] How many wounds put someone out of the fight, however slight. With 0 they never do."""
    share: Shares = _regions(21, 21, 58)
    """[C] Where wounds fall."""
    KIA: Regions = _regions(44, 40, 3)
    """[C] for the head; torso and limbs are estimates."""
    INC: Regions = _regions(14, 14, 14)
    """[C] for the torso; head and limbs are estimates."""
    stops_fragments: Regions = _regions(25, 75, 37.5)
    """[C] How often armour stops fragments and blunt blows."""
    stops_bullets: Regions = _regions(4, 25, 12.5)
    """[C] How often armour stops bullets and blades."""

    @classmethod
    def spelt_out(cls, written: Any) -> Any:
        if not isinstance(written, dict):
            return written
        usual = {key: cls.model_fields[key].default for key in written if fields(cls).get(key) is Regions}
        return overlaid(written, {key: usual[key].under(written[key]) for key in written if key in usual})

    @model_validator(mode="after")
    def _effects_fit(self) -> Self:
        for region in fields(Regions):
            killed, incapacitated = getattr(self.KIA, region), getattr(self.INC, region)
            if killed + incapacitated > 100 + 1e-9:
                cause = f"KIA {killed:g}% and INC {incapacitated:g}% come to more than 100%."
                raise Refusal(cause, "Lower one of them.", ("KIA" if "KIA" in self.model_fields_set else "INC", region))
        return self


class Care(Section):
    """These count only for a side that has `care`."""

    dead_at_once: Score = 57
    """[H] How many in 100 of the KIA die at once."""
    dead_in_ten_minutes: Score = 68
    """[H] How many in 100 are dead within ten minutes, without first aid."""
    dead_in_an_hour: Score = 91
    """[H] How many in 100 are dead within the hour, without first aid."""
    KIA_held_hours: Hours = 4
    """[H] How long first aid keeps the dying alive."""
    INC_hours: Hours = 1
    """[H] How long an INC lasts before it may worsen."""
    INC_held_hours: Hours = 6
    """[H] How long first aid holds an INC."""
    WIA_hours: Hours = 24
    """[H] How long a WIA lasts before it may worsen."""
    WIA_held_hours: Hours = 168
    """[R] How long first aid holds a WIA."""
    WIA_needs: Target = 4
    """[H] What a WIA needs on 2d6 to mend."""
    INC_needs: Target = 7
    """[H] What an INC needs on 2d6 to mend."""
    KIA_needs: Target = 10
    """[H] What the dying need on 2d6 to be saved by a physician."""
    first_aid: Score = 1
    """[H] The DM to those throws for first aid."""
    physician: Score = 3
    """[H] The DM to those throws for a physician."""
    blunt: DM = 3
    """[H] The DM to those throws for someone whose wounds are all from blunt blows or falls."""
    patients: Score = 2
    """[H] To how many each person on their feet can give first aid after the fight."""
    help_minutes: Hours = 30
    """[H] How long a side's care takes to come, unless it gives its own `help`."""
    lost_field_hours: Hours = 2
    """[H] How much longer it takes to reach those who are left on a field that the enemy holds."""
    fewest_days: Annotated[Days, Between(1, limits.DAYS)] = 7
    """[C] The least time to mend from INC to WIA, or from WIA to health."""
    most_days: Annotated[Days, Between(1, limits.DAYS)] = 14
    """[C] The most time to do so."""
    medic_risk: Percent = 15
    """[H] The chance of being hit in a round that someone will run, to reach the dying."""

    @model_validator(mode="after")
    def _in_order(self) -> Self:
        for less, more in (
            ("dead_at_once", "dead_in_ten_minutes"),
            ("dead_in_ten_minutes", "dead_in_an_hour"),
            ("INC_hours", "INC_held_hours"),
            ("WIA_hours", "WIA_held_hours"),
            ("first_aid", "physician"),
            ("fewest_days", "most_days"),
        ):
            if (low := getattr(self, less)) > (high := getattr(self, more)):
                cause = f"`{less}` is {low:g}, which is more than the {high:g} of `{more}`."
                at = less if less in self.model_fields_set else more
                raise Refusal(cause, f"Lower `{less}`, or raise `{more}`.", (at,))
        return self


class Falls(Section):
    metres: Length = 3
    """[C] The drop that gives one wound."""
    breakfall: Target = 10
    """[C] What a Breakfall throw needs."""


class Fire(Section):
    range_dm: DM = -1
    """[H] The DM for each doubling of a weapon's range."""
    doublings: Annotated[Whole, Between(0, 20)] = 3
    """[H] How many times the range doubles before a target is out of reach."""
    burst: Factor = 5
    """[H] The rounds in a burst."""
    reach: Distance = 2
    """[H] The reach of a brawl, a melee attack or first aid."""
    stray: Percent = 100 / 6
    """[H] How often a missed shot hits a bystander in the area fired on."""


class Movement(Section):
    metres: Stride = 10
    """[H] The length of a move."""
    leg_wound: Percent = 50
    """[H] How much of a move is left with a leg wound."""
    waypoints: Stride = 5
    """[H] The greatest gap between waypoints."""
    breaking_away: Flag = True
    """[H] Whether a move out of a melee takes the round's attack."""


class Morale(Section):
    """`morale: true` is short for `{enabled: true}`. Giving any other setting turns it on too."""

    enabled: Flag = False
    """[H] Whether people test their morale."""
    losses: Percent = 100 / 3
    """[H] The share of a side that must be lost before each further loss brings a test."""
    needs: Target = 7
    """[H] What the test needs on 2d6 + Readiness + the leader's Leadership."""
    suppressed: DM = -1
    """[H] The DM for being suppressed."""
    winning: DM = 1
    """[H] The DM for each step by which their side is winning, up to two. Losing takes it off."""
    overrun: Flag = True
    """[H] Whether someone who is pinned, with a stronger enemy near enough to surrender to, tests in every round."""
    surrender: Distance = 10
    """[H] Someone who has broken can surrender to an enemy this near."""

    @classmethod
    def spelt_out(cls, written: Any) -> Any:
        if isinstance(written, str | bool):
            return {"enabled": written}
        if not isinstance(written, dict):
            return written
        refuse_bare_fraction(written, "losses")
        return overlaid(written, {"enabled": True}) if written and "enabled" not in written else written


class Blast(Section):
    throw: Target = 7
    """[H] What a grenade needs on 2d6 to land where it is aimed."""
    timed: Annotated[Whole, Between(0, 99)] = 2
    """[H] By how much more it must be made for a grenade with a `fuse` of 1 to go off at once."""
    scatter: Distance = 6
    """[H] How far off a missed grenade can land."""
    hit: Target = 7
    """[H] What a blast needs on 2d6, less cover, to hit each person within it."""
    call: Target = 8
    """[H] What a call for indirect fire needs on 2d6 to be well called."""
    well_called: Percent = 50
    """[H] How much of its scatter is then left."""


class Darkness(Section):
    sight: Distance = 30
    """[H] How far anyone can see in the dark."""
    dm: DM = -2
    """[H] The DM in the dark to shots and to spotting."""
    near: Distance = 5
    """[H] Darkness does not hinder a shot from this near."""
    dusk_sight: Distance = 100
    """[H] How far anyone can see at dusk."""
    dusk_dm: DM = -1
    """[H] The DM at dusk to shots and to spotting."""
    black_sight: Distance = 8
    """[H] How far anyone can see where it is pitch black."""
    black_dm: DM = -4
    """[H] The DM there to shots and to spotting."""


class Noise(Section):
    """How far guards hear things, in the open and awake."""

    shot: Distance = 400
    """[H] How far a gun or a blast is heard."""
    quiet: Distance = 3
    """[H] How far any other attack is heard."""
    forcing: Distance = 50
    """[H] How far a try at forcing a door is heard."""
    shout: Distance = 100
    """[H] How far the alarm is heard."""
    walls: Percent = 50
    """[H] How much of that is left with a wall or a shut door in between."""
    asleep: Percent = 50
    """[H] How much of that is left for someone asleep."""


class Guards(Section):
    unawares: DM = 4
    """[H] The DM to an attack from close by on someone who is unaware or asleep."""
    close: Distance = 5
    """[H] How close that is."""
    felled: Flag = True
    """[H] Whether a wound from such an attack is at least INC."""
    waking: Score = 1
    """[H] The rounds that a sleeper takes to get up, after the one in which they wake."""


class Locks(Section):
    pick: Target = 10
    """[H] What picking a lock needs on 2d6 + Lockpicking."""
    force: Target = 9
    """[H] What forcing a locked door needs on 2d6 + Strength."""
    barred: Target = 11
    """[H] What forcing a barred door needs."""


class Carrying(Section):
    pace: Percent = 50
    """[H] How much of a move is left to someone who carries one of the fallen."""
    dm: DM = -2
    """[H] Their DM to tasks."""


class Rules(Section):
    throws: Throws = Throws.model_construct()
    """What throws need, and what skills add."""
    readiness: Readiness = Readiness.model_construct()
    """What raises and lowers Readiness."""
    round: Round = Round.model_construct()
    """The length of a round, and when its results fall."""
    initiative: Initiative = Initiative.model_construct()
    """Who throws initiative, and how often."""
    suppression: Suppression = Suppression.model_construct()
    """What it takes to suppress."""
    surprise: Surprise = Surprise.model_construct()
    """Surprise, spotting and overwatch."""
    wounds: Wounds = Wounds.model_construct()
    """The wound charts and armour."""
    care: Care = Care.model_construct()
    """Dying and recovering, on a side that has `care`."""
    falls: Falls = Falls.model_construct()
    """Falling."""
    fire: Fire = Fire.model_construct()
    """Range, bursts and reach."""
    movement: Movement = Movement.model_construct()
    """The length of a move."""
    morale: Morale = Morale.model_construct()
    """Breaking, flight and surrender. It is off unless given."""
    blast: Blast = Blast.model_construct()
    """Grenades and mines."""
    darkness: Darkness = Darkness.model_construct()
    """Fighting in the dark."""
    noise: Noise = Noise.model_construct()
    """What guards hear."""
    guards: Guards = Guards.model_construct()
    """People who are unaware or asleep."""
    locks: Locks = Locks.model_construct()
    """Locked and barred doors."""
    carrying: Carrying = Carrying.model_construct()
    """Carrying the fallen."""
