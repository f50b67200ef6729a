"""`Game.advice`: the choices that are open now, ranked by the odds after each."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from math import ceil, comb

from skirmish.batch.chunks import Matchup, Tactics, Wants, chunks_of
from skirmish.batch.figures import Array
from skirmish.batch.intervals import Json, Z
from skirmish.batch.job import Job, run_job
from skirmish.batch.measures import Measure, parse_measure
from skirmish.batch.options import Options
from skirmish.batch.trials import runs_for
from skirmish.batch.wording import change, level
from skirmish.errors import concerning
from skirmish.output.text import counted
from skirmish.play import Start
from skirmish.play.alternatives import HOLD, Alternatives
from skirmish.play.decisions import Decision
from skirmish.play.openings import Openings
from skirmish.play.questions import BOOSTING
from skirmish.prepare import Prepared
from skirmish.studies.results import Study
from skirmish.studies.weighing import Scales, described, dice_for, usual_measure

USUAL_RUNS = 1000
FINALISTS = 4
"""Besides what their orders would do, doing nothing, and the worst choice."""
SEARCH = 12
"""Fights spent on the search, for each run of the trial."""
CHUNK = 200
"""Few enough that a hint can be dropped at once."""
BEST, CLOSE, WORSE, SAME = "best", "too close to call", "worse", "no difference"


class Adviser:
    """`scripts` is the game so far. For a question of boosting, it is the game after each of the two answers."""

    def __init__(
        self, job: Job, who: str, scripts: Sequence[Prepared], measure: Measure, tactics: Tactics = None
    ) -> None:
        self._job, self._who, self._boosting = job, who, len(scripts) > 1
        self.matchups = [_from_the_end(each, tactics) for each in scripts]
        self._scales = Scales(self._play, scripts[0].cast, who, measure, job.seed)
        job.runner.bench.set_up(self.matchups[0], scripts[0])
        self._by_orders: Decision | None = None
        self._all = self._tried = list(BOOSTING)
        if not self._boosting:
            opening = Openings(scripts[0], self.matchups[0].start).opening(job.seed, 0)
            options = Alternatives(scripts[0].editions[opening.edition], opening.fight, dice_for(job.seed, "orders"))
            self._all, self._tried, self._by_orders = options.all, options.worth_trying(), options.by_orders

    def _play(
        self, wanted: Sequence[tuple[Decision, range]], seed: int, measures: tuple[Measure, ...]
    ) -> Iterator[tuple[Decision, Array]]:
        job, wants = self._job, Wants(measures=measures)
        chunks = [
            (choice, chunk if self._boosting else replace(chunk, choice=choice))
            for choice, runs in wanted
            for matchup in [self.matchups[BOOSTING.index(choice) if self._boosting else 0]]
            for chunk in chunks_of(matchup, job.options.engine, seed, runs, wants, ceil(len(runs) / CHUNK))
        ]
        played = job.runner.play((chunk for _, chunk in chunks), sum(len(runs) for _, runs in wanted))
        for (choice, _), (_, harvest) in zip(chunks, played, strict=True):
            yield choice, harvest["scores"]["all"]

    def advise(self, runs: int) -> Json:
        """Among those too close to call, their orders come first and the search settles the rest.

        So the first figure is not merely the luckiest, and neither is the first choice.
        """
        scales, yardsticks = self._scales, list(dict.fromkeys(filter(None, [self._by_orders, HOLD])))
        searched = scales.search(self._tried, min(SEARCH, len(self._tried)) * runs, FINALISTS, yardsticks)
        # Without the worst, there would be no telling whether any choice matters.
        finalists = list(dict.fromkeys(filter(None, [self._by_orders, *searched.best, searched.worst])))
        scores, pairs = scales.trial(finalists, runs), comb(len(finalists), 2)
        worse = [each for each in finalists if any(self._beats(scores[other], scores[each], pairs) for other in scores)]
        worse.sort(key=lambda each: -scales.way * int(scores[each].sum()))
        first, *close = (each for each in finalists if each not in worse)
        choices = [
            described(each, self._boosting)
            | {
                "level": scales.level(scores[each]),
                "gap": None if each == first else scales.gap(scores[each], scores[first], pairs),
                "verdict": WORSE if each in worse else CLOSE if close else BEST,
                "by_orders": each == self._by_orders,
            }
            for each in (first, *close, *worse)
        ]
        found = {
            "runs": runs,
            "who": self._who,
            "measure": scales.measure.described(),
            "wanted": "highest" if scales.way > 0 else "lowest",
            "verdict": SAME if not worse else CLOSE if close else BEST,
            "choices": choices,
            "outplayed": [described(each) for each in searched.dropped if each not in scores],
            "untried": [described(each) for each in self._all if each not in self._tried],
            "fights": scales.fights,
        }
        return {"answer": _answer(found)} | found

    def _beats(self, scores: Array, others: Array, among: int) -> bool:
        gap = self._scales.gap(scores, others, among)
        return bool(gap["clear"] and gap["value"] * self._scales.way > 0)


def _from_the_end(script: Prepared, tactics: Tactics) -> Matchup:
    return Matchup.of(script, Start(len(script.spec.script)), tactics)


def advice(who: str, scripts: Sequence[Prepared], options: Options, measure: str | None, tactics: Tactics) -> Study:
    cast = scripts[0].cast
    with concerning("measure"):
        measured = usual_measure(cast, who) if measure is None else parse_measure(measure, cast)

    def work(job: Job) -> Json:
        adviser = Adviser(job, who, scripts, measured, tactics)
        if options.precision and measured.is_chance:
            # However lopsided the fight is now, some choice may make it even.
            return adviser.advise(ceil((Z / 2 / options.precision) ** 2))
        return adviser.advise(runs_for(job, adviser.matchups, [measured], usual=USUAL_RUNS))

    question = {"who": who, "measure": measured.described()["name"]}
    return Study(
        run_job("advice", question, scripts[0], _from_the_end(scripts[0], tactics), options, work), options.out
    )


def _answer(found: Json) -> str:
    who, measure, runs, (first, *rest) = found["who"], found["measure"], found["runs"], found["choices"]
    odds = level(first["level"], measure, runs)
    if found["verdict"] == SAME:
        clear = "a clear difference" if any(each["gap"]["changed"] for each in rest) else "any difference"
        return f"No choice of {who}'s makes {clear} in {counted(runs, 'fight')}: {measure['phrase']} is {odds}."
    if found["verdict"] == BEST:
        behind = f"The next best is to {rest[0]['text']}: {change(rest[0]['gap'], measure)}."
        lead = f"{measure['phrase']} is then {odds}, the {found['wanted']} found"
        return f"{who} does best to {first['text']}: {lead}. {behind}"
    close = [first, *(each for each in rest if each["verdict"] == CLOSE)][:3]
    ways = "; ".join(f"to {each['text']}, {level(each['level'], measure, runs)}" for each in close)
    doubt = f"It is too close to call in {counted(runs, 'fight')}, and a better figure may be only luck."
    return f"{doubt} For each choice of {who}'s, {measure['phrase']} is: {ways}."
