"""The chosen plans as results, each beside the written orders."""

from collections.abc import Mapping, Sequence

from skirmish.batch.intervals import Json, direction
from skirmish.studies.planning.figures import Figures, described
from skirmish.studies.planning.shortlist import clearly_better, merit
from skirmish.studies.planning.tasks import Plan
from skirmish.studies.planning.writing import as_changes, waits_for_the_enemy, who


def told(
    figures: Figures, plans: Sequence[Plan], for_worth: int, replies: Mapping[Plan, Json], sites: Mapping[str, Plan]
) -> Json:
    """`replies` has the enemy's worst for each plan and for the written orders, or is empty."""
    choices, written = figures.choices, figures.choices.as_written
    played = figures.of([written, *plans, *sites.values()])
    arms = [as_changes(plan, choices) | reply["set"] for plan, reply in replies.items()]
    answered = dict(zip(replies, figures.play(arms), strict=True))
    trials = [played, answered] if answered else [played]

    def judged(plan: Plan) -> Json:
        about = figures.levels(played[plan])
        if plan in replies:
            change = figures.difference(answered[plan], played[plan])
            about["reply"] = replies[plan] | figures.levels(answered[plan]) | {"change": change}
        return about

    def beside_written(plan: Plan) -> Json:
        return described(plan, choices, {}) | judged(plan) | {"gain": figures.difference(played[plan], played[written])}

    def is_better(plan: Plan) -> bool:
        return any(clearly_better(figures, each[plan], each[written]) for each in trials)

    def leads_in_a_trial(plan: Plan) -> bool:
        return any(merit(figures, each[plan]) > merit(figures, each[written]) for each in trials)

    def pays_for_the_limits(plan: Plan) -> bool:
        return direction(figures.difference(played[plan], played[written])) == -figures.aim.way

    found: list[Json] = []
    chosen = list(filter(is_better, plans)) or list(filter(leads_in_a_trial, plans))[:1] or [written]
    if figures.aim.limits and not pays_for_the_limits(chosen[0]):
        # Running away keeps to most limits, but is no second choice to a plan that keeps to them and wins.
        chosen = [plan for plan in chosen if not pays_for_the_limits(plan)]
    for number, plan in enumerate(chosen, 1):
        about = {"name": f"plan {number}"} | beside_written(plan) | {"better": is_better(plan)}
        about["orders"] = figures.worth(plan, for_worth)
        about["run"] = figures.typical_run(played[plan], [each["run"] for each in found])
        about["waits"] = waits_for_the_enemy(plan, choices)
        found.append(about)
    starts = [
        {"place": name, "site": start.value, "who": who(range(len(plan)), plan, choices)} | beside_written(plan)
        for name, plan in sites.items()
        if (start := plan[0].start)
    ]
    base = judged(written)
    return {"runs": figures.runs, "base": base["level"], "written": base, "plans": found, "sites": starts}
