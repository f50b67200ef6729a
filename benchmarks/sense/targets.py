"""What good tactics should meet."""

FOLLIES = {
    # The most fights in 100 that may show it. Those above 0 are matters of judgement, which chance can bring about.
    "stalls": 1,
    "keeps up hopeless fire": 1,
    "settles for long shots": 2,
    "never closes on the pinned": 1,
    "paces": 1,
    "walks past an enemy": 1,
    "passes through an enemy": 0,
    "treads on mine after mine": 0,
    "ignores an enemy at arm's length": 1,
    "stands in the open beside cover": 1,
    "jams": 0,
    "sits out the fight": 1,
    "punches with a loaded gun": 0,
    "reloads in a melee": 0,
    "uses the worse weapon": 1,
    "trades shots at arm's length": 2,
    "keeps changing weapons": 0,
    "attacks the broken first": 0,
    "takes command while broken": 0,
    "flees on the spot": 0,
    "surrenders to the weaker": 1,
    "leads from far away": 1,
    "goes in alone": 2,
    "takes it lying down": 4,
    "waits in the open": 1,
    "crawls on under fire": 2,
    "ignores a grenade": 1,
    "looks on": 4,
    "goes the long way round": 4,
    "neglects a wound": 2,
    "gives orders for a blow": 4,
    "fires to no purpose": 3,
    "plinks with a move to spare": 3,
}
HABITS = {
    # The most times in 100 fights.
    "ends a turn at arm's length": 50,
    "runs past an enemy": 25,
    "goes back to a spot just left": 75,
    "backs away round after round": 6,
    "is shot at, halted in the open": 750,
    "shoots at the broken": 20,
}
FEWEST_FIGHTS = 200
"""A smaller run is allowed as many of each habit as one of this size."""
DRAWS_ON_A_MAP = 2
DRAWS_FROM_A_PLACING = 10
"""Per cent."""
LOSS_FROM_AN_ADVANTAGE = 3
"""Points of wins less losses."""
