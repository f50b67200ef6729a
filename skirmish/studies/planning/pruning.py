"""Taking out of plans the orders that add nothing, and dropping the plans that add nothing."""

from collections.abc import Mapping, Sequence
from itertools import accumulate
from typing import NamedTuple

from skirmish.studies.planning.aims import CHOOSING, JUDGING, Scores
from skirmish.studies.planning.evidence import Evidence
from skirmish.studies.planning.tasks import Part, Plan, changed, length_of, really_differ, steps_of, teams

TOO_LITTLE = 0.015
"""What an order must seem to be worth. Any less, and luck would save many that are idle."""
FEWEST_RUNS = 10


class Cut(NamedTuple):
    """A way to make some units' task shorter."""

    units: tuple[int, ...]
    parts: dict[str, Part | None]


def pruned(evidence: Evidence, plans: Sequence[Plan], fights: int) -> list[Plan]:
    """The first plan, which is the best, gets the most care: an idle order must be lucky twice."""
    kept: list[Plan] = []
    shares = [3, *[1] * (len(plans) - 1)]
    for plan, share in zip(plans, shares, strict=False):
        bar, passes = (TOO_LITTLE, 1) if kept else (TOO_LITTLE * evidence.play_in_it(), 2)
        short: Plan | None = plan
        for _ in range(passes):
            short = short and _shortened(evidence, short, fights * share // (passes * sum(shares)), bar)
        if short and all(really_differ(short, other, evidence.arena.choices.sizes) for other in kept):
            kept.append(short)
    return kept


def _shortened(evidence: Evidence, plan: Plan, fights: int, bar: float) -> Plan | None:
    choices = evidence.arena.choices
    if plan == (written := choices.as_written):
        return None
    holds = _holding(plan, choices.part("doctrine", "hold"))
    cuts = [Cut(units, {kind: None}) for units, kind in steps_of(plan)]
    merits = _tried(evidence, [plan, *(changed(plan, *cut) for cut in (*holds, *cuts))], fights // 2, bar)

    def gain(cut: Cut) -> float:
        return merits[changed(plan, *cut)] - merits[plan]

    holds = [cut for cut in holds if gain(cut) > 0]
    cuts = [cut for cut in cuts if all(cut.units != hold.units or cut.parts.keys() - hold.parts for hold in holds)]
    idle = sorted((cut for cut in (*holds, *cuts) if gain(cut) > 0), key=gain, reverse=True)
    # Two orders may each stand in for the other, so they are taken out one after another.
    shorter = list(accumulate(idle, lambda each, cut: changed(each, *cut), initial=plan))
    merits = _tried(evidence, [*shorter, written], fights // 2, bar)
    best = max(shorter, key=merits.__getitem__)
    # By the measure itself: to lose less badly is no gain.
    with_it, as_written = evidence.expected([best, written], JUDGING).round(6)
    return best if with_it > as_written else None


def _holding(plan: Plan, hold: Part | None) -> list[Cut]:
    """To wait for what comes too late, or never, is only to hold."""
    parts = dict.fromkeys(("wait", "via", "post", "pace", "fire")) | {"doctrine": hold}
    return [Cut(units, parts) for task, units in teams(plan).items() if task.wait and hold]


def _tried(evidence: Evidence, plans: Sequence[Plan], fights: int, bar: float) -> dict[Plan, float]:
    """The score to expect of each after so many more fights in all, less `bar` for each order."""
    plans = list(dict.fromkeys(plans))
    played = evidence.play(plans, max(FEWEST_RUNS, fights // len(plans)))
    expected = dict(zip(plans, evidence.expected(plans, CHOOSING).tolist(), strict=True))
    # Those that had the very same fights are as good as each other, whatever else suggests.
    return {
        plan: round(max(expected[each] for each in _same_as(plan, played)) - bar * length_of(plan), 6) for plan in plans
    }


def _same_as(plan: Plan, played: Mapping[Plan, Scores]) -> list[Plan]:
    return [other for other, scores in played.items() if (scores == played[plan]).all()]
