"""A short name for each setting of the rules, to label it with."""

_NAMES = {
    "throws.attack": "throw needed to hit",
    "throws.familiarity": "DM of a familiarity",
    "throws.expertise": "DM of an expertise",
    "throws.first_aid": "throw needed for first aid",
    "readiness.wounded": "Readiness change for a wound",
    "readiness.suppressed": "Readiness change for being suppressed",
    "readiness.orders": "Readiness change for being given orders",
    "readiness.orders_reach": "reach of orders",
    "readiness.esprit": "Readiness change for esprit de corps",
    "readiness.esprit_reach": "reach of esprit de corps",
    "readiness.penalties": "when Readiness is lowered",
    "readiness.calm": "fewest actions before the stress",
    "readiness.experience": "throw needed for experience",
    "round.seconds": "seconds in a round",
    "round.results": "when wounds take effect",
    "initiative.die": "who throws initiative",
    "initiative.throw": "when initiative is thrown",
    "suppression.shooters": "shooters needed to suppress",
    "suppression.area": "reach of suppression",
    "surprise.system": "system of surprise",
    "surprise.spotting": "throw needed to spot",
    "surprise.spotting_range": "range of easy spotting",
    "surprise.spotting_again": "rounds before looking again",
    "surprise.observation": "when Observation counts in surprise",
    "surprise.cautious_pace": "pace of the cautious",
    "surprise.overwatch": "initiative multiplier for overwatch",
    "wounds.chart": "wound chart",
    "wounds.dm": "DM for being wounded",
    "wounds.stack": "wound DMs add up",
    "falls.metres": "drop that gives a wound",
    "falls.breakfall": "throw needed for Breakfall",
    "fire.range_dm": "DM for each doubling of range",
    "fire.doublings": "most doublings of range",
    "fire.burst": "rounds in a burst",
    "fire.reach": "reach of hand to hand",
    "fire.stray": "misses that hit a bystander",
    "movement.metres": "length of a move",
    "movement.leg_wound": "pace with a leg wound",
    "movement.waypoints": "gap between waypoints",
    "morale.enabled": "morale",
    "morale.losses": "losses before morale is tested",
    "morale.needs": "throw needed for morale",
    "morale.suppressed": "morale DM for being suppressed",
    "morale.winning": "morale DM for winning",
    "morale.overrun": "morale tested when overrun",
    "morale.surrender": "range of surrender",
    "blast.throw": "throw needed to land a grenade",
    "blast.scatter": "scatter of a grenade",
    "blast.hit": "throw needed for a blast to hit",
    "darkness.sight": "range of sight in the dark",
    "darkness.dm": "DM for darkness",
    "darkness.near": "range with no DM for darkness",
}
_FAMILIES = {
    "surprise.alertness": "surprise DM for being {}",
    "surprise.graded": "{} in graded surprise",
    "wounds.share": "share of wounds to the {}",
    "wounds.KIA": "wounds to the {} that kill",
    "wounds.INC": "wounds to the {} that incapacitate",
    "wounds.stops_fragments": "fragments stopped by armour on the {}",
    "wounds.stops_bullets": "bullets stopped by armour on the {}",
}


def rule_in_words(path: str) -> str:
    """`path` is from within `rules`, as `wounds.chart`. A whole section reads "morale rules"."""
    family, _, last = path.rpartition(".")
    if family in _FAMILIES:
        return _FAMILIES[family].format(last.replace("_", " "))
    return _NAMES.get(path) or f"{path.replace('.', ' ').replace('_', ' ')} rules".lstrip()
