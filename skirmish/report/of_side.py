"""What a report says of a fight as one camp saw it."""

from functools import cached_property

from skirmish import events as ev
from skirmish.batch.intervals import Json
from skirmish.errors import BadInput, Problem, did_you_mean
from skirmish.output.fight import Logs
from skirmish.output.text import counted
from skirmish.output.viewpoint import Viewpoint
from skirmish.report.of_fight import Shown
from skirmish.scenario.spelling import fold, quoted

AFTER_CARE = "dies", "fit_in", "healed_in"


class AsSeen(Shown):
    """One that is `alone` goes to the players, so it does not say where its lines come in the whole fight."""

    def __init__(self, whole: Logs, camp: str, alone: bool = False) -> None:
        view = Viewpoint(whole.summary["sides"], camp).read(whole.events)
        ended = next((event for event in view.events if isinstance(event, ev.Ended)), None)
        summary = {
            "outcome": ended and ended.outcome,
            "rounds": whole.summary["rounds"],
            "sides": {each.side: None for each in view.picture.values()},
            "combatants": {
                who: {"side": each.side, "status": each.status, "presence": each.presence}
                for who, each in view.picture.items()
            },
        }
        for who, own in whole.summary["combatants"].items():
            if view.is_own(who) and "dies" in own:
                summary["combatants"][view.names.get(who, who)] |= {key: own[key] for key in AFTER_CARE}
        # A side that has yet to arrive knows nothing, and a story needs a line.
        super().__init__(Logs(summary, view.events or [ev.RoundBegan(False, round=1)]), "", "", None)
        self.camp, self._sources = camp, None if alone else view.sources or [0]

    @property
    def _length(self) -> str:
        return counted(self.summary["rounds"], "round")

    @cached_property
    def scene(self) -> Json:
        sources = self._sources and [self._sources[line.event] for line in self.lines]
        return self._scene | {"camp": self.camp, "chances": [], "seconds": [], "sources": sources}


def camps_of(summary: Json) -> list[str]:
    return [camp for camp in dict.fromkeys(summary["sides"].values()) if camp]


def camp_called(name: str, camp_of: dict[str, str | None]) -> str:
    """By its own name, or that of any of its sides."""
    camps = {called: camp for side, camp in camp_of.items() if camp for called in (side, camp)}
    if found := next((camp for called, camp in camps.items() if fold(called) == fold(str(name))), None):
        return found
    raise BadInput(Problem(f"There is no fighting side called {quoted(name)}.", did_you_mean(str(name), camps)))
