"""The SimPy driver: a process for each combatant, and one for the referee."""

from collections.abc import Generator, Iterator, Mapping
from contextlib import suppress
from typing import Any, Self

import simpy

from skirmish.engine.sequence import flow, turns
from skirmish.engine.sequence.party import Party
from skirmish.engine.state.fight import Fight
from skirmish.engine.state.person import Person
from skirmish.engine.vocabulary import NOBODY, Presence, Stage
from skirmish.errors import BadInput, Problem, SkirmishError
from skirmish.events import Event
from skirmish.ground.battlefield import Battlefield, Graph
from skirmish.play.decisions import Decision
from skirmish.play.legal import carry_out
from skirmish.play.openings import Openings, Start
from skirmish.play.playthrough import Playthrough
from skirmish.play.record import Fate, Record, fates
from skirmish.play.referee import Word
from skirmish.play.script import ScriptPlayer
from skirmish.play.tactics import Tactic, give_tactics
from skirmish.prepare import Prepared

Process = Generator[simpy.Event, None, None]
FROM_THE_MUSTER = Start()
REFEREE = NOBODY
LOOK_AGAIN = object()
"""The cause of an interruption that only wakes a process."""


class Combatant(simpy.Process):
    """It ends when its person is out of the fight."""

    def interrupt(self, cause: Any | None = None) -> None:
        """They lose a turn. SimPy would raise an error for someone who is out, and whoever asks need not know."""
        if self.is_alive:
            super().interrupt(cause)


class Simulation:
    """One fight on SimPy. Step `env`, or add processes of your own to it; its clock is the log's, in seconds.

    It comes from `Scenario.simulation`. `env`, `done`, `events`, `processes`, `paths`, `lines`, `people` and `rule`
    are public. The rest is internal.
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
        choice: Decision | None = None,
        party: Party | None = None,
    ) -> None:
        self._play, self._tactics = Playthrough(prepared, seed, run, start, openings), tactics
        give_tactics(self._fight, self._play.tables.names, tactics)
        if party is not None:
            party.send(self._fight, run)
        if choice is not None:
            carry_out(self._fight, self._play.tables.names, choice)
        self._script: Iterator[None] | None = None
        self._left_out: dict[str, list[int]] | None = None
        self._calls: dict[int, simpy.Event] = {}
        """What each process that is not due waits for."""
        self._headcount = self._count_heads()
        self._mid_step = False

        self.env = simpy.Environment(self._fight.moment())
        self.done = self.env.event()
        """Succeeds when the fight is over, or a replayed script runs out."""
        self.processes: dict[str, simpy.Process] = {
            person.name: Combatant(self.env, self._combatant(person.index)) for person in self._fight.people
        }
        """Each combatant's process, by name."""
        self.env.process(self._referee())
        if self._fight.stage == Stage.OVER:
            self.done.succeed()

    @classmethod
    def of_script(cls, prepared: Prepared, seed: int | None = None) -> Self:
        """A fight that plays its script and then stops."""
        spec = prepared.spec
        if not spec.script:
            remedy = "Write one, or save a fight as one with `skirmish run --save-script`."
            raise BadInput(Problem("There is no script to replay.", remedy, prepared.document.source))
        simulation = cls(prepared, (spec.seed or 0) if seed is None else seed, spec.run)
        player = ScriptPlayer(prepared, simulation._play.tables, simulation._fight, carried_on=False)
        simulation._script, simulation._left_out = player.play(0, len(spec.script)), player.left_out
        next(simulation._script)
        return simulation

    @property
    def _fight(self) -> Fight:
        return self._play.fight

    @property
    def events(self) -> list[Event]:
        """The log so far."""
        return self._fight.log.events

    @property
    def battlefield(self) -> Battlefield:
        return self._play.tables.battlefield

    @property
    def paths(self) -> Graph:
        """Where one can walk, as a networkx graph."""
        from skirmish.ground.graphs import paths_of

        return paths_of(self.battlefield)

    @property
    def lines(self) -> Graph:
        """The lines of fire, as a networkx graph."""
        from skirmish.ground.graphs import lines_of

        return lines_of(self.battlefield)

    def people(self) -> dict[str, Fate]:
        """How everyone stands now."""
        return fates(self._fight)

    def rule(self, step: Mapping[str, Any]) -> None:
        """The referee's word, written as a step of a script. It takes effect now, or raises and changes nothing."""
        if self._mid_step:
            raise BadInput(Problem("A tactic cannot make a ruling.", "Make it from a SimPy process."))
        log = self.events
        self._play = self._play.ruled(Word.read(step), self.env.now)
        # Whoever holds the list of events goes on seeing it grow.
        log[:], self._fight.log.events = self.events, log
        give_tactics(self._fight, self._play.tables.names, self._tactics)
        self._call_roll()
        self._hand_over(self._fight.stage == Stage.OVER)

    def finish(self) -> Record:
        try:
            # `env.run(done)` would stop before waking any process that waits for the end.
            while not self.done.processed:
                self.env.step()
        except SkirmishError as copy:
            # SimPy raises a copy of whatever a process raised.
            raise (copy.__cause__ or copy) from None
        return self._play.record(self.env.now, self._left_out)

    def _combatant(self, index: int) -> Process:
        """Sleeps until each moment that the engine gives this person, and then decides and acts."""
        while self._fight.people[index].presence in (Presence.AWAITED, Presence.IN_ACTION):
            try:
                if (yield from self._until_due(index)):
                    self._act(self._fight.people[index])
            except simpy.Interrupt as interrupt:
                self._lose_turn(self._fight.people[index], interrupt.cause)

    def _act(self, person: Person) -> None:
        if self._script is not None:
            return self._follow_script(self._script)
        self._mid_step = True
        decided = turns.decide(self._fight, person)
        self._mid_step = False
        turns.carry_on(self._fight, person, decided)
        self._end_step()

    def _lose_turn(self, person: Person, cause: object) -> None:
        if cause is not LOOK_AGAIN:
            # It is refused for someone who is not in action, which before the muster nobody can tell.
            with suppress(BadInput):
                self.rule({"who": person.name, "interrupt": True, "note": None if cause is None else str(cause)})

    def _referee(self) -> Process:
        """Opens and closes each round, and passes over the turns of those who are out of the fight."""
        while not self.done.triggered:
            if not (yield from self._until_due(REFEREE)):
                continue
            if self._script is not None:
                self._follow_script(self._script)
            else:
                flow.step(self._fight)
                self._end_step()

    def _follow_script(self, script: Iterator[None]) -> None:
        ran_out = next(script, "ran out") is not None
        while self._fight.stage == Stage.OVER and not ran_out:
            ran_out = next(script, "ran out") is not None
        self._end_step(ran_out)

    def _due(self) -> int:
        due = self._fight.due()
        return due if due != NOBODY and self._fight.people[due].in_action() else REFEREE

    def _until_due(self, index: int) -> Generator[simpy.Event, None, bool]:
        """Sleep once. False if the next step is not theirs to take after all."""
        if self.done.triggered or self._due() != index:
            self._calls[index] = self.env.event()
            yield self._calls[index]
            return False
        moment = self._fight.moment()
        yield self.env.timeout(max(0.0, moment - self.env.now))
        return not self.done.triggered and self._due() == index and self._fight.moment() == moment

    def _end_step(self, stops: bool = False) -> None:
        flow.tell_sightings(self._fight)
        if self._count_heads() != self._headcount or not self._has_a_process(self._due()):
            self._call_roll()
        self._hand_over(stops or self._fight.stage == Stage.OVER)

    def _hand_over(self, stops: bool) -> None:
        if not stops:
            if (call := self._calls.pop(self._due(), None)) is not None:
                call.succeed()
        elif not self.done.triggered:
            self.done.succeed()

    def _has_a_process(self, index: int) -> bool:
        return index == REFEREE or self.processes[self._fight.name_of(index)].is_alive

    def _count_heads(self) -> int:
        return sum(camp.standing + camp.awaited for camp in self._fight.camps)

    def _call_roll(self) -> None:
        """The processes of those who have gone end, and anyone who has been added or brought back has a new one."""
        self._headcount = self._count_heads()
        for person in self._fight.people:
            process = self.processes.get(person.name)
            if person.presence in (Presence.AWAITED, Presence.IN_ACTION):
                if process is None or not process.is_alive:
                    self.processes[person.name] = Combatant(self.env, self._combatant(person.index))
            elif process is not None and process is not self.env.active_process:
                process.interrupt(LOOK_AGAIN)
