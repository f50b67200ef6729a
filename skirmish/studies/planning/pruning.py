"""Taking out of plans the orders that add nothing, and dropping the plans that add nothing."""

from collections.abc import Mapping, Sequence

import numpy as np

from skirmish.studies.planning.aims import JUDGING, Scores
from skirmish.studies.planning.arena import Arena
from skirmish.studies.planning.tasks import Plan, really_differ, steps_of, without

TOO_LITTLE = 0.005
"""An order must seem to be worth half a point."""
FEWEST_RUNS = 10


def pruned(arena: Arena, plans: Sequence[Plan], earlier: Mapping[Plan, Scores], fights: int) -> list[Plan]:
    """The first plan, which is the best, gets the most care. `earlier` is how they did in the search."""
    kept: list[Plan] = []
    shares = [3, *[1] * (len(plans) - 1)]
    for plan, share in zip(plans, shares, strict=False):
        short = _shortened(arena, plan, earlier, fights * share // sum(shares))
        if short and all(really_differ(short, other, arena.choices.sizes) for other in kept):
            kept.append(short)
    return kept


def _shortened(arena: Arena, plan: Plan, earlier: Mapping[Plan, Scores], fights: int) -> Plan | None:
    aim, written, steps = arena.aim, arena.choices.as_written, steps_of(plan)
    if not steps:
        return None
    runs = arena.new_dice(max(FEWEST_RUNS, int(fights / (2 + 1.4 * len(steps)))))
    played = arena.play([plan, written, *(without(plan, [step]) for step in steps)], runs)
    worth = {step: aim.score(played[plan]) - aim.score(played[without(plan, [step])]) for step in steps}
    idle = sorted((step for step in steps if worth[step] < TOO_LITTLE), key=worth.__getitem__)
    # Two orders may each stand in for the other, so they are taken out one after another.
    shorter = [without(plan, idle[:count]) for count in range(len(idle) + 1)]
    played |= arena.play([each for each in shorter if each not in played], runs)
    best = max(shorter, key=lambda each: aim.score(played[each]) - TOO_LITTLE * len(steps_of(each)))
    with_it, as_written = np.hstack([earlier[plan], played[best]]), np.hstack([earlier[written], played[written]])
    # By the measure itself: to lose less badly is no gain.
    return best if best != written and aim.score(with_it, JUDGING) > aim.score(as_written, JUDGING) else None
