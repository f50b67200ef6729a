"""Which of the search's plans are worth telling."""

from collections.abc import Sequence

from skirmish.batch.intervals import direction
from skirmish.batch.measures import Measure
from skirmish.studies.planning.aims import JUDGING, UNDECIDED, Scores
from skirmish.studies.planning.choices import Choices
from skirmish.studies.planning.evidence import Evidence
from skirmish.studies.planning.figures import FEWEST_RUNS, Figures
from skirmish.studies.planning.tasks import Plan, length_of, really_differ, steps_of, without
from skirmish.studies.planning.writing import as_changes

MOST_PLANS = 3
AS_GOOD = 0.005
"""Between plans that are so close on all of the evidence, the fresh dice may choose."""
ALL_BUT_THE_SAME = 0.95
"""Two plans are one if this share of their fights end alike, to the second."""


def merit(figures: Figures, scores: Scores) -> tuple[bool, float]:
    """Higher is better, and the limits come first."""
    aim, met = figures.aim, all(limit["met"] for limit in figures.levels(scores)["limits"])
    return met, float(aim.each_fight(scores, JUDGING).mean()) if met else aim.score(scores, JUDGING)


def clearly_better(figures: Figures, scores: Scores, other: Scores) -> bool:
    """By the measure, or by a limit that the other misses."""
    aim = figures.aim
    missed = (limit for limit, kept in zip(aim.limits, figures.levels(other)["limits"], strict=True) if not kept["met"])
    ways = [(aim.measure, aim.way), *((limit.measure, limit.way) for limit in missed)]
    gains = any(direction(figures.difference(scores, other, measure)) == way for measure, way in ways)
    return gains and merit(figures, scores) > merit(figures, other)


def ranked(figures: Figures, plans: Sequence[Plan], evidence: Evidence | None) -> list[Plan]:
    """The best first, without any that is only an earlier one again.

    The fresh fights are few beside the search's, so they are pooled with its `evidence`. One that is ahead on them
    alone, and behind on the whole, is left out: it would be shown as the better.
    """
    played, kept = figures.of([figures.choices.as_written, *plans]), list[Plan]()
    fresh = {plan: merit(figures, played[plan]) for plan in plans}
    pooled = evidence.pooled_with(played) if evidence else {plan: fresh[plan][1] for plan in plans}

    def repeats(plan: Plan, other: Plan) -> bool:
        alike = (played[plan] == played[other]).all(axis=0).mean()
        return alike >= ALL_BUT_THE_SAME or not really_differ(plan, other, figures.choices.sizes)

    for plan in sorted(fresh, key=lambda plan: (fresh[plan][0], pooled[plan], -length_of(plan)), reverse=True):
        was_lucky = bool(kept) and fresh[plan] > fresh[kept[0]] and pooled[plan] < pooled[kept[0]] - AS_GOOD
        if not was_lucky and not any(repeats(plan, other) for other in kept):
            kept.append(plan)
    return kept


def is_ahead(figures: Figures, plan: Plan, evidence: Evidence | None) -> bool:
    """Of the written orders, and not only by the luck of the fresh dice."""
    played = figures.of([written := figures.choices.as_written, plan])
    pooled = evidence.pooled_with(played) if evidence else dict.fromkeys(played, 0.0)
    return merit(figures, played[plan]) > merit(figures, played[written]) and pooled[plan] >= pooled[written]


def in_order(figures: Figures, plans: Sequence[Plan]) -> list[Plan]:
    """Of the figures that will be shown."""
    played = figures.of(plans)
    return sorted(plans, key=lambda plan: merit(figures, played[plan]), reverse=True)


def without_idle_orders(figures: Figures, plan: Plan, runs: int) -> Plan:
    """An order is idle if it changes nothing that was asked about, in `runs` fights and then in all of them."""
    aim = figures.aim
    asked = [aim.measure, *(limit.measure for limit in aim.limits)]
    asked += [] if aim.measure.kind == "wins" else [Measure("wins", aim.side), UNDECIDED]
    rows, scores = [aim.measures.index(measure) for measure in asked], figures.of([plan])[plan]

    def same(other: Scores) -> bool:
        return bool((other[rows] == scores[rows, : other.shape[1]]).all())

    # A few fights show that most orders do something.
    figures.of([without(plan, [step]) for step in steps_of(plan)], FEWEST_RUNS)
    short = plan
    # Two orders may each stand in for the other, so they are taken out one after another.
    for step in steps_of(plan):
        shorter = without(short, [step])
        if all(same(figures.of([shorter], each)[shorter]) for each in (FEWEST_RUNS, runs, figures.runs)):
            short = shorter
    return plan if short == plan else without_idle_orders(figures, short, runs)


def without_repeats(plan: Plan, choices: Choices) -> Plan:
    """Of the orders that people have already."""
    for step in steps_of(plan):
        if as_changes(shorter := without(plan, [step]), choices) == as_changes(plan, choices):
            plan = shorter
    return plan
