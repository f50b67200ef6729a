"""The SimPy driver: a process for each combatant, and one for the referee."""

from collections.abc import Generator, Iterator, Mapping
from typing import Self

import simpy

from skirmish.engine.sequence import flow
from skirmish.engine.state.fight import Fight
from skirmish.engine.state.person import Person
from skirmish.engine.vocabulary import Presence, Reason, Stage
from skirmish.errors import BadInput, Problem, SkirmishError
from skirmish.events import Event
from skirmish.ground.battlefield import Battlefield, Graph
from skirmish.play.openings import Openings, Start
from skirmish.play.record import Fate, Record, fates
from skirmish.play.script import ScriptPlayer
from skirmish.play.tactics import Tactic, minds
from skirmish.prepare import Prepared

Process = Generator[simpy.Event, None, None]
FROM_THE_MUSTER = Start()


class Simulation:
    """One fight on SimPy. Step `env`, or add processes of your own to it; its clock is the log's, in seconds.

    It comes from `Scenario.simulation`. `env`, `done`, `events`, `processes`, `paths`, `lines` and `people` are
    public. The rest is internal.
    """

    def __init__(
        self,
        prepared: Prepared,
        seed: int,
        run: int = 0,
        *,
        start: Start = FROM_THE_MUSTER,
        tactics: Mapping[str, Tactic] | None = None,
        openings: Openings | None = None,
    ) -> None:
        opening = (openings or Openings(prepared, start)).opening(seed, run)
        self._prepared, self._seed, self._run, self._start, self._opening = prepared, seed, run, start, opening
        self._tables = prepared.editions[opening.edition]
        self._fight = fight = Fight(self._tables.setup, True)
        fight.copy_from(opening.fight)
        fight.events = opening.fight.events.copy()
        fight.minds = minds(self._tables.names, tactics)
        flow.rekey(fight, seed, run)
        self._scripted_events = len(fight.events)
        self._script: Iterator[None] | None = None
        self._stopped = fight.stage == Stage.OVER

        self.env = simpy.Environment(fight.moment())
        self.done = self.env.event()
        """Succeeds when the fight is over, or a replayed script runs out."""
        self._turns_begin = self.env.event()
        self.processes = {person.name: self.env.process(self._combatant(person)) for person in fight.people}
        """Each combatant's process, by name."""
        self.env.process(self._referee())
        if self._stopped:
            self.done.succeed()

    @classmethod
    def of_script(cls, prepared: Prepared, seed: int | None = None) -> Self:
        """A fight that plays its script and then stops."""
        spec = prepared.spec
        if not spec.script:
            remedy = "Write one, or save a fight as one with `skirmish run --save-script`."
            raise BadInput(Problem("There is no script to replay.", remedy, prepared.document.source))
        simulation = cls(prepared, (spec.seed or 0) if seed is None else seed, spec.run)
        player = ScriptPlayer(prepared, simulation._tables, simulation._fight, carried_on=False)
        simulation._script = player.play(0, len(spec.script))
        next(simulation._script)
        return simulation

    @property
    def events(self) -> list[Event]:
        """The log so far."""
        return self._fight.events

    @property
    def battlefield(self) -> Battlefield:
        return self._tables.battlefield

    @property
    def paths(self) -> Graph:
        """Where one can walk, as a networkx graph."""
        return self.battlefield.paths

    @property
    def lines(self) -> Graph:
        """The lines of fire, as a networkx graph."""
        return self.battlefield.lines

    def people(self) -> dict[str, Fate]:
        """How everyone stands now."""
        return fates(self._fight)

    def finish(self) -> Record:
        if not self.done.processed:
            try:
                self.env.run(self.done)
            except SkirmishError as copy:
                # SimPy raises a copy of whatever a process raised.
                raise (copy.__cause__ or copy) from None
        fight = self._fight
        over = fight.stage == Stage.OVER
        return Record(
            prepared=self._prepared,
            edition=self._opening.edition,
            fight=fight,
            seed=self._seed,
            run=self._run,
            start=self._start,
            stretches=self._opening.stretches,
            scripted_events=self._scripted_events,
            replayed=self._script is not None,
            outcome=self._prepared.cast.outcomes[fight.outcome] if over else None,
            reason=Reason.NAMES[fight.reason] if over else "the script ends here",
            rounds=fight.round,
            actions=fight.actions,
            seconds=fight.milliseconds() / 1000 if over else round(self.env.now, 3),
            people=self.people(),
        )

    def _step(self) -> None:
        if self._script is None:
            flow.step(self._fight)
            self._stopped = self._fight.stage == Stage.OVER
        else:
            self._step_script(self._script)
        flow.tell_sightings(self._fight)
        if self._stopped:
            self.done.succeed()

    def _step_script(self, script: Iterator[None]) -> None:
        fight = self._fight
        asleep = [(person, person.rank) for person in fight.people] if fight.stage == Stage.TURNS else []
        self._stopped = next(script, "ran out") is not None
        while fight.stage == Stage.OVER and not self._stopped:
            self._stopped = next(script, "ran out") is not None
        # A step with a seed of its own draws the ties again, so some must wake at another moment.
        for person, rank in asleep:
            if person.rank != rank and self.processes[person.name] is not self.env.active_process:
                self.processes[person.name].interrupt()

    def _until(self, moment: float) -> simpy.Event:
        return self.env.timeout(max(0.0, moment - self.env.now))

    def _referee(self) -> Process:
        """Opens and closes each round, and sleeps through the turns."""
        fight = self._fight
        while not self._stopped:
            if fight.stage == Stage.TURNS:
                begun, self._turns_begin = self._turns_begin, self.env.event()
                begun.succeed()
                yield self._until(fight.moment_of(Stage.CLOSING, 0, 0))
                assert self._stopped or fight.stage != Stage.TURNS, "a combatant slept through their turn"
            else:
                yield self._until(fight.moment())
                self._step()

    def _combatant(self, person: Person) -> Process:
        """Sleeps until each moment that the engine gives this person, and then acts."""
        fight = self._fight
        while person.presence in (Presence.AWAITED, Presence.IN_ACTION) or person.rank >= fight.cursor:
            yield self._turns_begin
            # Someone who delays is given a later rank in the same round.
            while not self._stopped and fight.stage == Stage.TURNS and (rank := person.rank) >= fight.cursor:
                try:
                    yield self._until(fight.moment_of(Stage.TURNS, rank, fight.beat if rank == fight.cursor else 0))
                except simpy.Interrupt:
                    continue
                if not self._stopped and fight.stage == Stage.TURNS:
                    assert fight.cursor == rank, "a combatant woke out of turn"
                    self._step()
