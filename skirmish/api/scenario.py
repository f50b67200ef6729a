"""A scenario, and all that can be done with one. Its fights and games are here too, since they give scenarios."""

import os
from collections.abc import Collection, Iterable, Mapping, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any, Unpack

from skirmish.api.fight import FightPlayed, report_of
from skirmish.api.questions import FromStep, Odds, ScenarioQuestions
from skirmish.batch.options import Options, new_seed, whole
from skirmish.errors import BadInput, Problem, concerning
from skirmish.events import Entered
from skirmish.output.scenarios import save_scenario
from skirmish.output.story import story_text
from skirmish.play import Simulation, Start
from skirmish.play.game import GameInPlay
from skirmish.play.pauses import TableDice
from skirmish.play.transcript import as_script
from skirmish.prepare import prepare
from skirmish.scenario import limits
from skirmish.scenario.document import Document, read_document

if TYPE_CHECKING:
    import networkx as nx

    from skirmish.api.reports import Batch, Study
    from skirmish.ground.battlefield import Battlefield, Graph
    from skirmish.play.tactics import Tactic


def load(
    file: str | os.PathLike[str], changes: Mapping[str, Any] | None = None, *, variant: str | None = None
) -> "Scenario":
    """Read a scenario file, or a bundled scenario by name. `changes` are by path, and win over any variant."""
    document = read_document(os.fspath(file))
    if variant is not None:
        document = document.variant(variant)
    return Scenario(document.overridden(changes or {}))


def _seed(given: int | None) -> int:
    return new_seed() if given is None else whole("seed", given, 0, limits.SEED)


class Scenario(ScenarioQuestions):
    """A checked scenario, from `load`. It never changes: `change` and `variant` give new ones."""

    def __init__(self, document: Document, _surveyed: "Sequence[Battlefield]" = ()) -> None:
        self._document = document
        self._prepared = prepare(document, _surveyed)

    def __repr__(self) -> str:
        return f"<Scenario {self.title!r}>"

    def __reduce__(self) -> tuple[type["Scenario"], tuple[Document]]:
        return Scenario, (self._document,)

    @property
    def title(self) -> str:
        return self._prepared.spec.title or self._document.name

    @property
    def description(self) -> str:
        return self._prepared.spec.description

    @property
    def variants(self) -> tuple[str, ...]:
        return tuple(self._prepared.spec.variants)

    @property
    def steps(self) -> int:
        """How many steps its script has."""
        return len(self._prepared.spec.script)

    @property
    def paths(self) -> "Graph":
        """Where one can walk, as a networkx graph. Each reading gives a new copy, to edit for `with_graphs`."""
        from skirmish.ground.graphs import paths_of

        return paths_of(self._prepared.battlefield)

    @property
    def lines(self) -> "Graph":
        """The lines of fire, from shooter to target, as a networkx graph. Each reading gives a new copy."""
        from skirmish.ground.graphs import lines_of

        return lines_of(self._prepared.battlefield)

    def with_graphs(self, paths: "nx.Graph[str] | None" = None, lines: "nx.Graph[str] | None" = None) -> "Scenario":
        """The same on edited copies of its graphs. The differences are kept in the new scenario's `map.edits`."""
        from skirmish.ground.differences import edits_for

        fields = self._prepared.battlefields
        edits = edits_for(fields, paths, lines)
        return self if edits is None else Scenario(self._document.altered({"map.edits": edits}, "with_graphs:"), fields)

    def change(self, changes: Mapping[str, Any]) -> "Scenario":
        """The same with other values, such as `{"rifleman.count": 4}`."""
        return Scenario(self._document.altered(dict(changes)))

    def variant(self, name: str) -> "Scenario":
        return Scenario(self._document.variant(name))

    def warnings(self) -> list[Problem]:
        """Likely slips, such as someone who can never act."""
        from skirmish.prepare.warnings import warnings

        return warnings(self._prepared)

    def to_yaml(self) -> str:
        return self._document.to_yaml()

    def save(self, file: str | os.PathLike[str], *, overwrite: bool = False) -> None:
        """Write it as one YAML file, with its map file beside it if it has one."""
        save_scenario(self._document, Path(file), overwrite)

    def simulation(
        self,
        seed: int | None = None,
        run: int = 0,
        *,
        from_step: FromStep = 0,
        tactics: "Mapping[str, Tactic] | None" = None,
    ) -> Simulation:
        """A fight that has not begun, to step or to add SimPy processes to. `Fight(simulation)` finishes it."""
        start, run = self._start(from_step), whole("run", run, 0, limits.SEED)
        return Simulation(self._prepared, _seed(seed), run, start=start, tactics=tactics)

    def run(
        self,
        seed: int | None = None,
        run: int = 0,
        *,
        from_step: FromStep = 0,
        tactics: "Mapping[str, Tactic] | None" = None,
    ) -> "Fight":
        """Play fight number `run` of this seed. `tactics` gives a person, group, team or side a function to obey."""
        return Fight(self.simulation(seed, run, from_step=from_step, tactics=tactics))

    def game(
        self,
        seed: int | None = None,
        *,
        players: Iterable[str] = (),
        table_dice: TableDice = False,
        from_step: FromStep = 0,
    ) -> "Game":
        """A fight that asks for the actions of `players` and, with `table_dice`, for their throws or those named."""
        return Game(self._prepared, _seed(seed), self._start(from_step), players, table_dice)

    def replay(self, seed: int | None = None) -> "Fight":
        """Play the script and stop. Raises `Disagreement` at the first step that the rules or an `expect` refuse."""
        return Fight(Simulation.of_script(self._prepared, whole("seed", seed, 0, limits.SEED)))

    def _opening(self, seed: int) -> "tuple[Battlefield, list[Entered]]":
        """The ground of one fight and who starts on it. Either may be left to chance."""
        simulation = self.simulation(seed=seed)
        while not simulation.done.triggered and not any(isinstance(event, Entered) for event in simulation.events):
            simulation.env.step()
        entries = [event for event in simulation.events if isinstance(event, Entered) and not event.reinforcement]
        return simulation.battlefield, entries

    @concerning("from_step")
    def _start(self, from_step: FromStep) -> Start:
        if from_step != 0 and not self.steps:
            cause = f"'{self.title}' has no script to start from."
            raise BadInput(Problem(cause, "Write one, or save a fight as one with `run --save-script`."))
        return Start(self.steps if from_step == "end" else whole("step to start from", from_step, 0, self.steps))


class Fight(FightPlayed):
    """From `Scenario.run` or `Scenario.replay`, or else `Fight(simulation)`, which plays whatever is left of it."""

    def as_script(self) -> Scenario:
        """The scenario with this fight as its script, to edit, replay or branch from."""
        return Scenario(as_script(self._record), self._record.prepared.battlefields)


class Game(GameInPlay):
    """A fight that stops and asks, from `Scenario.game`."""

    def __repr__(self) -> str:
        question = self.question
        asks = f"over: {self.outcome}" if question is None else f"{question.kind} for {question.who}"
        return f"<Game of seed {self.seed}, {asks}>"

    def story(self, explain: bool = False) -> str:
        return story_text(self.events, explain)

    def as_script(self) -> Scenario:
        """The scenario with the game so far as its script. A step that is waiting for dice is not in it yet."""
        play = self._pause.play
        return Scenario(as_script(play.record()), play.prepared.battlefields)

    def report(self, file: str | os.PathLike[str], *, side: str | None = None) -> Path:
        """As for a `Fight`, so far. Unless it is for one side, it marks the players' choices that cost most."""
        return self._report(Path(file), side)

    def _report(self, file: Path, side: str | None, players: Collection[str] | None = None) -> Path:
        weighed = self._choices_made(players) if side is None else ()
        return report_of(self._pause.play.record(), file, side, weighed, chosen=bool(self._choices_made()))

    def as_roster(self) -> str:
        """As for a `Fight`, so far."""
        from skirmish.play.roster import as_roster

        return as_roster(self._pause.play.record())

    def odds(self, *, rows: str = "parquet", **playing: Unpack[Odds]) -> "Batch":
        """From here, if everyone follows their orders. It takes the options of `Scenario.batch`."""
        script, afresh = self._from_here()
        scenario = Scenario(script, self._pause.play.prepared.battlefields)
        return scenario._batch(Start(scenario.steps, afresh=afresh), rows, playing)

    def advice(self, *, measure: str | None = None, **playing: Unpack[Odds]) -> "Study":
        """The choices that are open now, ranked by the odds after each: by default, of a win for whoever is asked."""
        from skirmish.api.reports import Study
        from skirmish.studies.advice import advice

        (who, documents), tactics = self._crossroads(), playing.pop("tactics", None)
        scripts = [prepare(each, self._pause.play.prepared.battlefields) for each in documents]
        return Study._of(advice(who, scripts, Options.checked(playing), measure, tactics), scripts[0])
