"""The odds of a campaign, as the JSON that `campaign` prints and stores."""

from dataclasses import replace
from functools import partial
from math import ceil

from skirmish.batch.chunks import Harvest, Matchup, Wants, chunks_of
from skirmish.batch.intervals import Json, Spread, Z, share
from skirmish.batch.job import Job, run_job
from skirmish.batch.options import Options
from skirmish.batch.results import FORMAT
from skirmish.batch.summary import full_summary
from skirmish.batch.trials import USUAL_RUNS
from skirmish.campaign.findings import answer
from skirmish.campaign.run import Run
from skirmish.campaign.stages import Stage, Stages
from skirmish.campaign.tally import EXAMPLES, WHOLE, Tour, add_harvest
from skirmish.engine.vocabulary import NOBODY, Out
from skirmish.output.alterations import Altered, alterations
from skirmish.output.folder import Manifest
from skirmish.output.origins import changed_rules, estimates, house_rules


def play_campaign(stages: Stages, options: Options) -> Json:
    itinerary, first = stages.itinerary, stages.all[0].prepared
    largest = max((stage.prepared.cast for stage in stages.all), key=lambda cast: len(cast.people))
    matchup = replace(Matchup.of(first), cast=largest, series=Tour(itinerary, stages))

    def work(job: Job) -> Json:
        runs, total = _runs(options), Harvest()
        chunks = chunks_of(matchup, options.engine, job.seed, range(runs), Wants("full"), job.parts)
        for _, harvest in job.runner.play(chunks, runs):
            add_harvest(total, harvest)
        if job.options.out:
            itinerary.save(job.options.out)
        return _summary(stages, total, job.seed, runs)

    return run_job("campaign", {}, first, matchup, options, work, itinerary.files(), partial(_labelled, stages))


def _runs(options: Options) -> int:
    """With so many chances to report, one of them is likely to be near a half, which needs the most runs."""
    if options.precision is None:
        return options.runs or USUAL_RUNS
    return 100 * ceil(0.25 * (Z / options.precision) ** 2 / 100)


def altered(stages: Stages) -> Altered:
    """How the user has made it differ from its file."""
    found = [change for stage in stages.all for change in alterations(stage.leg.document)]
    return tuple(change for place, change in enumerate(found) if change not in found[:place])


def _labelled(stages: Stages, manifest: Manifest) -> Manifest:
    """A job's manifest is made from one scenario, and this one is to speak for them all."""
    itinerary, specs = stages.itinerary, [stage.prepared.spec for stage in stages.all]
    return replace(
        manifest,
        name=itinerary.name,
        title=itinerary.title,
        description=itinerary.description,
        changed_rules=tuple(dict.fromkeys(rule for spec in specs for rule in changed_rules(spec.rules))),
        house_rules=tuple(dict.fromkeys(rule for spec in specs for rule in house_rules(spec))),
        estimates=tuple(dict.fromkeys(rule for spec in specs for rule in estimates(spec.rules))),
        altered=altered(stages),
    )


def _summary(stages: Stages, total: Harvest, seed: int, runs: int) -> Json:
    fights = [_fight(stage, total, seed) for stage in stages.all]
    deaths = Spread.of(total[WHOLE]["deaths"].tolist())
    tolls = [fight["party"]["deaths"]["mean"]["value"] for fight in fights]
    first_with = total[EXAMPLES]["runs"].tolist()
    summary = {
        "title": stages.itinerary.title,
        "doubt": _doubt(fights),
        "runs": runs,
        "party": stages.all[0].prepared.cast.sides[stages.all[0].side],
        "combatants": {stages.names[member]: _person(stages, member, total, runs) for member in stages.living},
        "all_live": share(deaths[0], runs),
        "all_die": share(deaths[len(stages.living)], runs),
        "wins_all": share(int(total[WHOLE]["wins"][-1]), runs),
        "deaths": deaths.described(),
        "killer": tolls.index(max(tolls)) + 1 if any(tolls) else None,
        "fights": fights,
        "typical": Run(stages, seed, first_with[deaths.quantile(0.5)]).summary(),
        "best": {"run": first_with[min(deaths)], "deaths": min(deaths)},
        "worst": {"run": first_with[max(deaths)], "deaths": max(deaths)},
    }
    return summary | {"answer": answer(summary)}


def _fight(stage: Stage, total: Harvest, seed: int) -> Json:
    """A batch of all the runs, with the party as each brought it."""
    cast, came = stage.prepared.cast, total[f"party {stage.number}"]
    batch = full_summary(total[f"fight {stage.number}"], stage.prepared, stage.seed(seed))
    runs, outcome = batch["runs"], cast.outcome_of[stage.side]
    assert outcome is not None
    deaths = batch["sides"][cast.sides[stage.side]]["deaths"]
    party = {name: Spread.of(counts.tolist()).described() for name, counts in came.items()} | {
        "nobody_fit": share(int(came["fit"][0]), runs),
        "wins": batch["outcomes"][cast.outcomes[outcome]],
        "deaths": deaths,
        "any_death": share(runs - dict(deaths["counts"]).get(0, 0), runs),
    }
    about = {"format": FORMAT, "kind": "batch", "title": stage.title, "from_step": 0}
    return about | batch | {"days": stage.leg.days, "resupply": stage.leg.resupply, "party": party}


def _person(stages: Stages, member: int, total: Harvest, runs: int) -> Json:
    whole = total[WHOLE]
    out = whole["out"][member].tolist()
    places = [(total[f"fight {stage.number}"]["dies"], stage.places[member]) for stage in stages.all]
    dies_in = [0 if place == NOBODY else int(dies[place]) for dies, place in places]
    counts = {
        "dies": out[Out.DEAD],
        "lives": runs - out[Out.DEAD],
        "fit": out[Out.NOT],
        "INC": out[Out.INC],
        "prisoner": out[Out.PRISONER],
        "gained": int(whole["seasoned"][member]),
        "saved": int(whole["saved"][member]),
    }
    return {name: share(count, runs) for name, count in counts.items()} | {"dies_in": [share(n, runs) for n in dies_in]}


def _doubt(fights: list[Json]) -> Json | None:
    """That of the first fight that has any."""
    for number, fight in enumerate(fights, 1):
        if doubt := fight["doubt"]:
            return {"text": f"{doubt['text']} That is in fight {number}, {fight['title']}.", "run": doubt["run"]}
    return None
