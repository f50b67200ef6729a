"""The question, checked, and its answer."""

from collections.abc import Iterable, Sequence

from skirmish.batch.chunks import Matchup
from skirmish.batch.intervals import Json
from skirmish.batch.job import Job, run_job
from skirmish.batch.options import MOST_RUNS, Options, whole
from skirmish.errors import BadInput, Problem, concerning, did_you_mean
from skirmish.output.files import write_text
from skirmish.output.folder import PLANS
from skirmish.play import Simulation
from skirmish.prepare import Prepared, prepare_again
from skirmish.scenario.spelling import find, quoted
from skirmish.studies.planning import findings
from skirmish.studies.planning.aims import read_aim
from skirmish.studies.planning.choices import Choices, enemies_of
from skirmish.studies.planning.contest import Contest
from skirmish.studies.planning.places import starts_of
from skirmish.studies.planning.saving import copy_with_plans
from skirmish.studies.planning.units import units_of
from skirmish.studies.results import Study

FEWEST_FIGHTS, MOST_TURNS = 1000, 5
Texts = str | Iterable[str]


def usual_fights(people: int) -> int:
    """Fewer of a large fight, each of which takes longer."""
    return max(10, min(32, 576 // people)) * 1000


def plan(
    prepared: Prepared,
    matchup: Matchup,
    options: Options,
    side: str | None,
    fights: int | None,
    measure: str | None,
    limits: Texts,
    fixed: Texts,
    start_in: Texts,
    replies: int,
) -> Study:
    if options.runs or options.precision:
        with concerning("runs" if options.runs else "precision"):
            raise BadInput(Problem("A search for a plan shares out its own runs.", "Give --fights N, for all of it."))
    side, fixed, start_in = _side(prepared, side), _texts(fixed), _texts(start_in)
    with concerning("replies"):
        turns = whole("number of replies", replies, 0, MOST_TURNS)
    with concerning("fights"):
        usual = usual_fights(len(prepared.cast.people)) * (1 + turns)
        budget = whole("number of fights", usual if fights is None else fights, FEWEST_FIGHTS, MOST_RUNS)
    aim = read_aim(prepared.cast, side, measure, _texts(limits))
    named = [*(each.who for each in aim.measures), *(matchup.tactics or ())]
    with concerning("fixed"):
        own = _choices(prepared, [side], fixed, named, start_in)
        _check_fixed(prepared, side, () if turns else fixed)
    with concerning("replies"):
        enemy = _choices(prepared, _foes(prepared, side), fixed, named, ()) if turns else None
    asked: Json = {
        "side": side,
        "measure": aim.measure.described(),
        "wanted": "highest" if aim.way > 0 else "lowest",
        "limits": [limit.described() for limit in aim.limits],
        "fixed": fixed,
        "start_in": start_in,
        "replies": turns,
    }

    def work(job: Job) -> Json:
        job.runner.expect(budget)
        found: Json = asked | Contest(job, matchup, aim, own, enemy, turns).found(budget) | {"fights": job.runner.done}
        job.runner.expect(0)
        hidden = _hidden_in_one_place(prepared, side) if found["plans"][0]["set"] else []
        learnt = [findings.learnt(hidden)] if hidden else []
        found["notes"] = [*findings.on_the_way(found), *findings.warnings(found), *learnt]
        _keep_fights(job, prepared, matchup, found["plans"])
        return {"answer": findings.answer(found), "doubt": findings.doubt(found)} | found

    question = asked | {"fights": budget, "measure": asked["measure"]["name"]}
    question["limits"] = [limit["text"] for limit in asked["limits"]]
    return Study(run_job("plan", question, prepared, matchup, options, work, [PLANS]), options.out)


def _texts(given: Texts) -> list[str]:
    return [given] if isinstance(given, str) else list(map(str, given))


@concerning("side")
def _side(prepared: Prepared, name: str | None) -> str:
    cast = prepared.cast
    fighting = {side: side for side, camp in zip(cast.sides, cast.outcome_of, strict=True) if camp is not None}
    if name is None:
        raise BadInput(Problem("There is no telling whose plan is wanted.", f"Give --side: {', '.join(fighting)}."))
    if (side := find(str(name), fighting)) is None:
        raise BadInput(Problem(f"No side that fights is called {quoted(name)}.", did_you_mean(str(name), fighting)))
    return side


def _foes(prepared: Prepared, side: str) -> list[str]:
    """The first of the side's enemies, with their allies."""
    if not (enemies := enemies_of(prepared, side)):
        raise BadInput(Problem(f"{quoted(side)} has no enemy to reply.", "Leave out --replies."))
    return [each for each in enemies if each not in enemies_of(prepared, enemies[0])]


def _choices(
    prepared: Prepared, sides: list[str], fixed: Sequence[str], named: Sequence[str], start_in: Sequence[str]
) -> Choices:
    if not (units := units_of(prepared, sides, fixed, named)):
        remedy = "Leave someone out of --fixed." if fixed else "Give it some members."
        raise BadInput(Problem(f"There is nobody on {quoted(sides[0])} to give orders to.", remedy))
    return Choices(prepared, units, start_in)


def _check_fixed(prepared: Prepared, side: str, fixed: Sequence[str]) -> None:
    """With no replies, nobody else's orders are searched."""
    names = prepared.editions[0].names
    for name in fixed:
        party = names.find_party(name, names.sides[side])
        if party and all(prepared.cast.side_of[member] != names.sides[side] for member in party.members):
            cause = f"{quoted(name)} is not on {quoted(side)}, and so keeps their orders anyway."
            raise BadInput(Problem(cause, "Take them out of --fixed."))


def _hidden_in_one_place(prepared: Prepared, side: str) -> list[str]:
    spec, enemies = prepared.spec, enemies_of(prepared, side)
    ambushers = spec.surprise and find(spec.surprise.by, {each: each for each in enemies})
    starts = starts_of(prepared, enemies)
    hidden = (name for own, name, member in spec.members() if own in enemies and (member.hidden or own == ambushers))
    return [name for name in hidden if len(starts[name]) == 1]


def _keep_fights(job: Job, prepared: Prepared, matchup: Matchup, plans: Sequence[Json]) -> None:
    if job.options.out is None:
        return
    text, variants = copy_with_plans(prepared.document, plans)
    write_text(job.options.out / PLANS, text)
    names = iter(variants)
    for each in plans:
        changed = prepare_again(prepared, prepared.document.changed(each["set"]))
        fight = Simulation(changed, job.seed, each["run"], tactics=matchup.tactics).finish()
        job.keep(findings.title_of(each), fight, next(names) if each["set"] else None)
