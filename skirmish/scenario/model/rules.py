"""Every number and reading in the rules. Each description starts with the mark of its origin."""

from typing import Literal

from skirmish.scenario.model.base import Section
from skirmish.scenario.values import Flag, Metres, Percent, Seconds, Whole


class Throws(Section):
    attack: Whole = 10
    """[C] What an attack needs on 2d6."""
    familiarity: Whole = 1
    """[C] The DM of a familiarity."""
    expertise: Whole = 3
    """[R] The DM of an expertise."""
    first_aid: Whole = 8
    """[H] What first aid needs on 2d6."""


class Readiness(Section):
    wounded: Whole = -1
    """[C] The change for being wounded."""
    suppressed: Whole = -1
    """[C] The change for being suppressed."""
    orders: Whole = 1
    """[H] The change for being given orders."""
    orders_reach: Metres = 30
    """[H] How far orders carry."""
    esprit: Whole = 1
    """[H] The change for esprit de corps."""
    esprit_reach: Metres = 30
    """[H] How near another with esprit de corps must be."""
    penalties: Literal["next_round", "next_turn"] = "next_round"
    """[R] When wounds and suppression lower Readiness."""
    calm: Whole = 1
    """[H] The fewest actions that anyone has before the stress begins."""
    experience: Whole = 6
    """[C] What gaining experience needs on a d6."""


class Round(Section):
    seconds: Seconds = 6
    """[H] The length of a round."""
    results: Literal["at_once", "simultaneous"] = "at_once"
    """[R] When wounds take effect."""


class Initiative(Section):
    die: Literal["per_side", "per_person"] = "per_side"
    """[R] Who throws."""
    throw: Literal["once", "every_round"] = "once"
    """[R] How often. `once` throws again whenever anyone arrives."""


class Suppression(Section):
    shooters: Whole = 3
    """[C] How many shooters it takes without an automatic weapon."""
    area: Metres = 3
    """[R] How far from the position fired at it reaches."""


class Alertness(Section):
    """[H] DMs to the opposed surprise throw."""

    cautious: Whole = 1
    alert: Whole = 0
    unready: Whole = -1
    relaxed: Whole = -2


class Graded(Section):
    attribute: Whole = 3
    """[Y] Agility, Perception and Intelligence, unless given."""
    awareness: Whole = 2
    """[Y] Awareness, unless given."""
    stealth: Whole = 2
    """[Y] Stealth, unless given."""
    tactics: Whole = 0
    """[Y] Tactics, unless given."""
    familiarity: Whole = 4
    """[H] The skill that a familiarity counts as."""
    expertise: Whole = 7
    """[H] The skill that an expertise counts as."""
    dm: Whole = 3
    """[R] What a point of conditions or of surprise DMs is worth on a check."""
    agility: Whole = 4
    """[Y] Initiative is Agility times this, plus a d20."""
    unready: Whole = 2
    """[Y] An unready target's check is divided by this."""
    relaxed: Whole = 5
    """[Y] A relaxed target's check is divided by this."""
    margin: Whole = 10
    """[Y] How far above the difficulty a target is not surprised at all."""
    slowed: Whole = 2
    """[Y] A slowed person's initiative is divided by this."""
    boost: Whole = 2
    """[H] A boost multiplies initiative by this."""
    ambusher_actions: Whole = 1
    """[R] The fewest actions of an ambusher when anyone is surprised."""


class Surprise(Section):
    system: Literal["opposed", "graded"] = "opposed"
    """[C] `opposed`, or [Y] `graded`."""
    alertness: Alertness = Alertness()
    spotting: Whole = 8
    """[H] What spotting needs, before the hider's Stealth and concealment."""
    overwatch: Whole = 2
    """[Y] Overwatch multiplies initiative by this."""
    graded: Graded = Graded()


class Regions(Section):
    """Percentages by region. A region that is left out keeps its usual figure."""

    head: Percent
    torso: Percent
    limbs: Percent


class Wounds(Section):
    chart: Literal["d66", "d100", "d66_simple", "exact"] = "d66"
    """[C] The chart that a hit throws on; `exact` is [H]."""
    dm: Whole = -2
    """[C] The DM to tasks while wounded and untreated."""
    stack: Flag = False
    """[R] Whether each further wound adds its DM again."""
    share: Regions = Regions(head=21, torso=21, limbs=58)
    """[C] Where wounds fall."""
    KIA: Regions = Regions(head=44, torso=40, limbs=3)
    """[C] for the head; torso and limbs are estimates."""
    INC: Regions = Regions(head=14, torso=14, limbs=14)
    """[C] for the torso; head and limbs are estimates."""
    stops_fragments: Regions = Regions(head=25, torso=75, limbs=37.5)
    """[C] How often armour stops fragments and blunt blows."""
    stops_bullets: Regions = Regions(head=4, torso=25, limbs=12.5)
    """[C] How often armour stops bullets and blades."""


class Falls(Section):
    metres: Metres = 3
    """[C] The drop that gives one wound."""
    breakfall: Whole = 10
    """[C] What a Breakfall throw needs."""


class Fire(Section):
    range_dm: Whole = -1
    """[H] The DM for each doubling of a weapon's range."""
    doublings: Whole = 3
    """[H] How many times the range doubles before a target is out of reach."""
    burst: Whole = 5
    """[H] The rounds in a burst."""
    reach: Metres = 2
    """[H] The reach of a brawl, a melee attack or first aid."""
    stray: Percent = 100 / 6
    """[H] How often a missed shot hits a bystander in the area fired on."""


class Movement(Section):
    metres: Metres = 10
    """[H] The length of a move."""
    leg_wound: Percent = 50
    """[H] How much of a move is left with a leg wound."""
    waypoints: Metres = 5
    """[H] The greatest gap between waypoints."""


class Morale(Section):
    """`morale: true` is short for `{enabled: true}`. Giving any other setting turns it on too."""

    enabled: Flag = False
    """[H] Whether people test their morale."""
    losses: Percent = 100 / 3
    """[H] The share of a side that must be lost before each further loss brings a test."""
    needs: Whole = 7
    """[H] What the test needs on 2d6 + Readiness + the leader's Leadership."""
    suppressed: Whole = -1
    """[H] The DM for being suppressed."""
    surrender: Metres = 10
    """[H] Someone who has broken surrenders to an enemy this near."""


class Blast(Section):
    throw: Whole = 7
    """[H] What a grenade needs on 2d6 to land where it is aimed."""
    scatter: Metres = 6
    """[H] How far off a missed grenade can land."""
    hit: Whole = 7
    """[H] What a blast needs on 2d6, less cover, to hit each person within it."""


class Darkness(Section):
    sight: Metres = 30
    """[H] How far anyone can see in the dark."""
    dm: Whole = -2
    """[H] The DM in the dark to shots and to spotting."""


class Rules(Section):
    throws: Throws = Throws()
    readiness: Readiness = Readiness()
    round: Round = Round()
    initiative: Initiative = Initiative()
    suppression: Suppression = Suppression()
    surprise: Surprise = Surprise()
    wounds: Wounds = Wounds()
    falls: Falls = Falls()
    fire: Fire = Fire()
    movement: Movement = Movement()
    morale: Morale = Morale()
    blast: Blast = Blast()
    darkness: Darkness = Darkness()
