"""A fight that stops and asks."""

from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from copy import copy
from dataclasses import dataclass, replace
from functools import partial
from typing import Any, Self

from skirmish.engine.sequence import turns
from skirmish.engine.vocabulary import NOBODY, TOWARD, Stage
from skirmish.errors import BadInput, Problem
from skirmish.events import Event
from skirmish.play.choices import Objection
from skirmish.play.decisions import Decision
from skirmish.play.legal import Legal
from skirmish.play.openings import Start
from skirmish.play.pauses import Answers, Pause, Seating, TableDice, as_far_as_it_goes, play_on, take_step
from skirmish.play.playthrough import Playthrough
from skirmish.play.questions import BOOSTING, Question, faces_of
from skirmish.play.record import Fate, fates
from skirmish.play.referee import Word
from skirmish.play.transcript import as_script
from skirmish.prepare import Prepared
from skirmish.scenario.document import Document

KEPT = 16
"""Copies of the fight are kept for so many of the last pauses, and for one in so many of the rest."""


class History:
    """A pause and all that led to it. It never changes, so copies of a game share it."""

    def __init__(self, before: "History | None", play: Callable[..., Pause], chosen: Decision | None = None) -> None:
        self.before, self._play = before, play
        self.chosen = chosen
        """The action that led here, if a player chose it."""
        self.length: int = 0 if before is None else before.length + 1
        self._pause: Pause | None = None

    @property
    def pause(self) -> Pause:
        if self._pause is None:
            self._pause = self._play() if self.before is None else self._play(self.before.pause)
        return self._pause

    def then(self, play: Callable[[Pause], Pause], chosen: Decision | None = None) -> "History":
        after = History(self, play, chosen)
        after._pause = play(self.pause)
        old: History | None = after
        for _ in range(KEPT):
            old = old and old.before
        if old is not None and old.length % KEPT:
            old._pause = None
        return after


@dataclass(frozen=True)
class Made:
    """A choice that a player made."""

    decision: Decision
    play: Playthrough
    """As it stood. It is shared, so copy it before playing on."""
    event: int
    """How many events came before it."""


class GameInPlay:
    """All of a `Game` that needs nothing above this layer."""

    def __init__(
        self, prepared: Prepared, seed: int, start: Start, players: str | Iterable[str], table_dice: TableDice
    ) -> None:
        self._seating = Seating.of(players, table_dice)
        first = play_on(Playthrough(prepared, seed, 0, start), self._seating, Answers())
        self._history = History(None, lambda: first)
        self.seed: int = seed

    @property
    def _pause(self) -> Pause:
        return self._history.pause

    @property
    def question(self) -> Question | None:
        """None once the fight is over."""
        return self._pause.question

    @property
    def events(self) -> list[Event]:
        """The log so far."""
        return self._pause.play.fight.log.events.copy()

    @property
    def outcome(self) -> str | None:
        """The winner, `draw`, or None until it is over."""
        return self._pause.play.outcome

    def people(self) -> dict[str, Fate]:
        """How everyone stands now."""
        return fates(self._pause.play.fight)

    def answer(self, answer: Decision | Sequence[int] | int | None) -> None:
        """A decision, or dice, or None to leave it to the orders or the seed. Play runs on to the next question."""
        answers = _with(self._pause, answer)
        chosen = answer if isinstance(answer, Decision) and self._pause.booster == NOBODY else None
        self._history = self._history.then(partial(_answered, self._seating, answers), chosen)

    def rule(self, step: Mapping[str, Any]) -> None:
        """The referee's word, written as a step of a script. It comes before any step that is waiting for dice."""
        word = Word.read(step)
        # This is how a player makes for a square that one move does not reach.
        chosen = Decision("move", str(step["toward"])) if word.written.keys() == {"who", "toward"} else None
        self._history = self._history.then(partial(_ruled, self._seating, word), chosen)

    def seat(self, players: str | Iterable[str], table_dice: TableDice = False) -> None:
        """Change who is asked, from the next question on. `undo` leaves this as it is."""
        seating = Seating.of(players, table_dice)
        seating.check(self._pause.play)
        self._seating = seating

    def undo(self) -> None:
        """Take back the last answer or ruling."""
        if self._history.before is None:
            raise BadInput(Problem("There is nothing to take back.", "No answer or ruling has been given."))
        self._history = self._history.before

    def copy(self) -> Self:
        """A game of its own from here, with the same past and the same dice."""
        return copy(self)

    def __deepcopy__(self, memo: object) -> Self:
        return self.copy()

    def _from_here(self) -> tuple[Document, bool]:
        """A script, and whether its last step is one whose dice are still being thrown."""
        if self._pause.call is None:
            return as_script(self._pause.play.record()), False
        return as_script(as_far_as_it_goes(self._pause, self._seating).record(), marked=False), True

    def _crossroads(self) -> tuple[str, list[Document]]:
        """Who is to choose, and the script so far. A script cannot stop at a boost, so that has one for each answer."""
        pause, question = self._pause, self.question
        if question is None:
            raise BadInput(Problem("The fight is over, so there is nothing to choose.", "`undo` goes back."))
        if question.kind == "dice":
            cause = f"{question.who} is to throw dice, so there is nothing to choose."
            raise BadInput(Problem(cause, "Answer that first, or ask for the `odds`."))
        if pause.booster == NOBODY:
            return question.who, [as_script(pause.play.record())]
        plays = [pause.play.copy() for _ in BOOSTING]
        for play, answer in zip(plays, BOOSTING, strict=True):
            take_step(play, frozenset(), frozenset(), _with(pause, answer))
        return question.who, [as_script(play.record(), marked=False) for play in plays]

    def _choices_made(self, by: Collection[str] | None = None) -> list[Made]:
        """In order, but for any that still waits for its dice or that a ruling forestalled."""
        made: dict[tuple[int, int, str], Made] = {}
        logged, link = self._pause.play.fight.log.choices, self._history
        while (before := link.before) is not None:
            if link.chosen is not None:
                play = before.pause.play
                fight, log = play.fight, play.fight.log
                who, holds = fight.name_of(fight.due()), link.chosen.verb == "hold"
                following = logged[len(log.choices)] if len(logged) > len(log.choices) else None
                verbs = ("move", TOWARD) if link.chosen.verb == "move" else (link.chosen.verb,)
                done = following is not None and following.who == who and following.verb in verbs
                if (holds or done) and (by is None or who in by):
                    event = following.position if following and not holds else len(log.events)
                    made.setdefault((len(log.choices), fight.round, who), Made(link.chosen, play, event))
            link = before
        return list(made.values())[::-1]


def _with(pause: Pause, answer: object) -> Answers:
    question, answers = pause.question, pause.answers
    if question is None:
        raise BadInput(Problem("The fight is over, so there is nothing to answer.", "`undo` goes back."))
    if pause.call is not None:
        faces = pause.seeds_faces if answer is None else faces_of(question, answer)
        return replace(answers, throws={**answers.throws, pause.call: faces})
    if answer is not None and not isinstance(answer, Decision):
        cause = f"{question.who} is to act, and {answer!r} is no decision."
        raise BadInput(Problem(cause, "Give one of the question's `choices`, or None to leave it to their orders."))
    try:
        if answer is not None:
            question._take(answer)
    except Objection as objection:
        remedy = objection.remedy or "The question's `choices` has all that they can do."
        raise BadInput(Problem(f"{question.who} cannot do that: {objection}.", remedy)) from None
    if pause.booster != NOBODY:
        boosts = None if answer is None else answer.verb == "boost"
        return replace(answers, boosts={**answers.boosts, pause.booster: boosts})
    return replace(answers, actor=pause.play.fight.due(), action=answer)


def _answered(seating: Seating, answers: Answers, pause: Pause) -> Pause:
    return play_on(pause.play.copy(), seating, answers)


def _ruled(seating: Seating, word: Word, pause: Pause) -> Pause:
    play, answers = pause.play, pause.answers
    if play.fight.stage == Stage.MUSTER:
        # There is nobody to rule on until the counts are thrown, so those that are left come from the seed.
        take_step(play := play.copy(), frozenset(), frozenset(), answers)
        answers = Answers()
    # Even an action is first tried here, so that it cannot be refused after its dice have been asked for.
    ruled = play.ruled(word)
    if word.step.is_action:
        return play_on(play.copy(), seating, Answers(play.fight.due(), word))
    return play_on(ruled, seating, answers if _still_stands(ruled, answers) else Answers())


def _still_stands(play: Playthrough, answers: Answers) -> bool:
    """Whether an action that was waiting for its dice is still allowed."""
    fight, action = play.fight, answers.action
    if action is None:
        return True
    try:
        if isinstance(action, Word):
            play.ruled(action)
            return True
        person = fight.people[answers.actor]
        return turns.can_act(fight, person) and Legal(fight, play.tables.names, person).take(action) is not None
    except (BadInput, Objection):
        return False
