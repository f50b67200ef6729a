"""The hint on the game master's page: what the reckoner is asked, and what it sends back."""

from collections.abc import Iterator, Sequence
from math import ceil
from time import perf_counter
from typing import Any

from skirmish.app.lines import Line
from skirmish.app.saved import GameFolder
from skirmish.app.scripts import digest
from skirmish.batch.job import Job
from skirmish.batch.options import Options
from skirmish.batch.runner import Progress, Runner
from skirmish.batch.wording import percent
from skirmish.play.situation import Situation
from skirmish.prepare import Prepared
from skirmish.scenario.writer import to_yaml

Json = dict[str, Any]
SEED = 0
"""Whatever the game's own is, so that the hint can owe nothing to it."""
RUNS = 60, 180, 540, 1620, 4860
"""Each look keeps the fights of the last."""
MOST_SECONDS = 12.0
"""After that, no further look is begun."""


def request_for(line: Line, files: GameFolder) -> Json:
    """Writing YAML is slow, and play must not wait for it, so the saved script is sent wherever it will do."""
    game = line.game
    assert game.question
    boosting = Situation(game).asks_to_boost
    scripts = [to_yaml(each.written) for each in game._crossroads()[1]] if boosting else [files.script(line)]
    about = digest("\n".join([game.question.who, *scripts]))
    return {"advise": game.question.who, "scripts": scripts, "about": about, "folder": str(files.folder), "seed": SEED}


def sharpening(who: str, scripts: Sequence[Prepared], progress: Progress) -> Iterator[Json]:
    from skirmish.studies.advice import Adviser
    from skirmish.studies.weighing import usual_measure

    job, began = Job(Options(workers=1), SEED, Runner(1, None, None, progress)), perf_counter()
    adviser = Adviser(job, who, scripts, usual_measure(scripts[0].cast, who))
    for runs in RUNS:
        found = adviser.advise(runs)
        more = runs < RUNS[-1] and perf_counter() - began < MOST_SECONDS
        levels = [each["level"] for each in found["choices"]]
        yield {
            "runs": runs,
            "sharpening": more,
            "verdict": found["verdict"],
            "phrase": found["measure"]["phrase"],
            "margin": ceil(50 * max(each["high"] - each["low"] for each in levels)),
            "choices": [
                each | {"words": percent(each["level"]["value"], min(runs, 1000))} for each in found["choices"]
            ],
        }
        if not more:
            return
