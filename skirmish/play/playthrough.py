"""One logged fight under way, with all that it takes to rule on it and to save it. Both live drivers hold one."""

from copy import copy

from skirmish.engine.sequence import flow, turns
from skirmish.engine.state.fight import Fight
from skirmish.engine.vocabulary import Reason, Stage
from skirmish.errors import BadInput, Problem
from skirmish.play.journal import BetweenTurns, Entry, Interlude, Moment, OnAction, Throws, Written
from skirmish.play.openings import Openings, Start, carried_on, keep_progress
from skirmish.play.record import Record, fates
from skirmish.play.referee import Referee, Word
from skirmish.play.table_dice import table_dice
from skirmish.play.transcript import first_steps, with_script
from skirmish.prepare import Prepared, Tables, prepare_again


class Playthrough:
    def __init__(self, prepared: Prepared, seed: int, run: int, start: Start, openings: Openings | None = None) -> None:
        opening = (openings or Openings(prepared, start)).opening(seed, run)
        self.prepared, self.seed, self.run, self.start = prepared, seed, run, start
        self.edition, self.stretches = opening.edition, opening.stretches
        self.fight = Fight(self.tables.setup, True)
        self.fight.copy_from(opening.fight)
        self.fight.log.events = opening.fight.log.events.copy()
        flow.rekey(self.fight, seed, run)
        self.began = Moment.of(self.fight)
        self.journal: tuple[Entry, ...] = ()
        self.prepared_for: tuple[Written, ...] = ()
        """The rulings that called for new tables."""

    @property
    def tables(self) -> Tables:
        return self.prepared.editions[self.edition]

    def copy(self) -> "Playthrough":
        return self._on(self.prepared)

    def _on(self, prepared: Prepared) -> "Playthrough":
        other = copy(self)
        other.prepared = prepared
        other.fight = carried_on(other.tables, self.fight)
        return other

    def begin_turn(self) -> None:
        """A script can mark the moment when a turn has begun, but not the one just before."""
        fight = self.fight
        if fight.stage == Stage.TURNS and not fight.turn.begun:
            turns.begin(fight, fight.people[fight.due()])

    def ruled(self, word: Word, clock: float = -1.0) -> "Playthrough":
        """A copy in which the referee has spoken, at a time on the `clock` or else at that of the next step."""
        play = self._prepared_for(word) if word.changes_tables else self.copy()
        fight = play.fight
        word.check(play.tables)
        if fight.stage == Stage.MUSTER:
            flow.step(fight)
            flow.tell_sightings(fight)
        play.begin_turn()
        if clock >= 0:
            # What a step leads to is logged at the time of the next.
            fight.log.clock = max(clock, fight.log.events[-1].seconds if fight.log.events else 0.0)
        with table_dice(fight, (), {}) as thrown:
            if word.step.is_action:
                play.note_action(play.take_action(word), thrown, len(self.fight.log.choices))
            else:
                play.journal += (Interlude(Moment.of(fight), word.written),)
                Referee(play.prepared, play.tables, fight, word).make_ruling()
        flow.tell_sightings(fight)
        fight.log.clock = -1.0
        return play

    def _prepared_for(self, word: Word) -> "Playthrough":
        steps = (*self.prepared_for, word.written)
        script = [*first_steps(self.prepared, self.start.steps), *steps]
        try:
            play = self._on(prepare_again(self.prepared, with_script(self.prepared, script)))
        except BadInput as error:
            # The ruling is in no file.
            raise BadInput(*(Problem(each.cause, each.remedy) for each in error.problems)) from None
        keep_progress(play.fight, self.fight)
        play.prepared_for = steps
        return play

    def take_action(self, word: Word) -> Written:
        fight = self.fight
        fight.quiet.chances += 1
        moment, choices = Moment.of(fight), len(fight.log.choices)
        rulings = Referee(self.prepared, self.tables, fight, word).take_action()
        if rulings and len(fight.log.choices) == choices:
            # Holding is not among the log's choices, so there is nothing else to hang its note on.
            self.journal += (Interlude(moment, word.written),)
        return rulings

    def note_action(self, keys: Written, thrown: Throws, choice: int) -> None:
        """`choice` is the number that the action has in the log, if it got there."""
        if (keys or thrown) and len(self.fight.log.choices) > choice:
            self.journal += (OnAction(choice, keys, thrown),)

    def note_between_turns(self, thrown: Throws, position: int) -> None:
        if thrown:
            self.journal += (BetweenTurns(position, thrown, Moment.of(self.fight)),)

    def record(self, seconds: float | None = None, left_out: dict[str, list[int]] | None = None) -> Record:
        """Only a replay has `left_out`."""
        fight = self.fight
        over = fight.stage == Stage.OVER
        return Record(
            prepared=self.prepared,
            edition=self.edition,
            fight=fight,
            seed=self.seed,
            run=self.run,
            start=self.start,
            stretches=self.stretches,
            replayed=left_out is not None,
            outcome=self.outcome,
            reason=Reason.NAMES[fight.reason] if over else "the script ends here",
            rounds=fight.round,
            actions=fight.actions,
            seconds=fight.milliseconds() / 1000 if over or seconds is None else round(seconds, 3),
            people=fates(fight),
            began=self.began,
            journal=self.journal,
            left_out=left_out or {},
        )

    @property
    def outcome(self) -> str | None:
        return self.prepared.cast.outcomes[self.fight.outcome] if self.fight.stage == Stage.OVER else None
