"""A search for plans, as the builder's page is told of it."""

from collections.abc import Callable
from time import perf_counter
from typing import Any

from skirmish.batch.chunks import Matchup
from skirmish.batch.options import Options
from skirmish.batch.wording import level
from skirmish.prepare import Prepared
from skirmish.studies.planning import findings
from skirmish.studies.planning.study import plan

Json = dict[str, Any]
SECONDS_BETWEEN_NEWS = 0.4


class _Progress:
    def __init__(self, say: Callable[[Json], None], check: Callable[[], None]) -> None:
        self._say, self._check, self._best, self._last = say, check, "", 0.0

    def __call__(self, done: int, wanted: int) -> None:
        self._check()
        if perf_counter() - self._last > SECONDS_BETWEEN_NEWS:
            self._last = perf_counter()
            self._say({"runs": done, "sharpening": True, "of": max(done, wanted), "best": self._best})

    def tell(self, news: str) -> None:
        self._best = news


def search(prepared: Prepared, request: Json, say: Callable[[Json], None], check: Callable[[], None]) -> None:
    """`check` is called often, and stops the search by raising."""
    asked, options = request["plan"], Options(seed=request["seed"], progress=_Progress(say, check))
    side, fights, measure, limits, fixed, start_in, replies = (
        asked[key] for key in ("side", "fights", "measure", "limits", "fixed", "start_in", "replies")
    )
    found = plan(prepared, Matchup.of(prepared), options, side, fights, measure, limits, fixed, start_in, replies).data
    plans = [_told(each, found) for each in found["plans"] if each["set"]]
    answer, notes = findings.headline(found), [*found["notes"], findings.method(found)]
    if reply := found["written"].get("reply"):
        notes.insert(0, f"{findings.REPLY} the written orders. {reply['text']}")
    told = {"doubt": found["doubt"] and found["doubt"]["text"], "answer": answer, "plans": plans, "notes": notes}
    say({"runs": found["fights"], "sharpening": False, "seed": found["seed"]} | told)


def _told(each: Json, found: Json) -> Json:
    measure, runs, reply = found["measure"], found["runs"], each.get("reply")
    return {key: each[key] for key in ("text", "set", "arrows", "run")} | {
        "title": findings.title_of(each),
        "level": level(each["level"], measure, runs),
        "orders": [
            {
                "who": order["who"],
                "text": order["text"],
                "worth": ", ".join(filter(None, [*findings.worth_of(found, order), f"from {order['runs']:,} fights"])),
            }
            for order in each["orders"]
        ],
        "reply": reply and {"text": reply["text"], "level": level(reply["level"], measure, runs)},
    }
