"""Playing on until there is something to ask."""

from collections.abc import Iterable, Mapping
from contextlib import suppress
from dataclasses import dataclass, field

from skirmish.engine.sequence import flow, turns
from skirmish.engine.state.fight import Fight
from skirmish.engine.vocabulary import NOBODY, Stage
from skirmish.errors import BadInput, Problem
from skirmish.play.decisions import Decision, party_called
from skirmish.play.journal import Interlude, Moment, Written
from skirmish.play.legal import Legal, carry_out
from skirmish.play.playthrough import Playthrough
from skirmish.play.questions import Question, about_boosting, about_dice
from skirmish.play.referee import Word
from skirmish.play.table_dice import Call, Unthrown, from_the_seed, keys_of, table_dice

TableDice = bool | Iterable[str]
"""Whose throws are asked for: nobody's, the players', or those of the people named."""


@dataclass(frozen=True)
class Seating:
    """Who is asked for their actions, and who for their throws."""

    players: tuple[str, ...]
    with_dice: tuple[str, ...]

    @classmethod
    def of(cls, players: str | Iterable[str], table_dice: TableDice) -> "Seating":
        if not isinstance(players, Iterable):
            raise BadInput(Problem(f"{players!r} is not a list of players.", "Give their names, such as ['Ann']."))
        names = _listed(players)
        return cls(names, _listed(table_dice) if isinstance(table_dice, Iterable) else names * bool(table_dice))

    def people(self, play: Playthrough) -> frozenset[int]:
        return _members(play, self.players)

    def throwers(self, play: Playthrough) -> frozenset[int]:
        return keys_of(play.fight, _members(play, self.with_dice))

    def check(self, play: Playthrough) -> None:
        _members(play, (*self.players, *self.with_dice))


def _listed(names: str | Iterable[str]) -> tuple[str, ...]:
    return (names,) if isinstance(names, str) else tuple(names)


def _members(play: Playthrough, names: Iterable[str]) -> frozenset[int]:
    parties = (party_called(play.tables.names, name, "to be a player") for name in names)
    return frozenset(member for party in parties for member in party.members)


@dataclass(frozen=True)
class Answers:
    """Those given so far for one step of the fight."""

    actor: int = NOBODY
    action: Decision | Word | None = None
    """The actor's. None leaves it to their orders."""
    throws: Mapping[Call, tuple[int, ...]] = field(default_factory=dict)
    boosts: Mapping[int, bool | None] = field(default_factory=dict)


@dataclass(frozen=True)
class Pause:
    """Nothing ever changes its fight, which stands at the start of the step that the question is about."""

    play: Playthrough
    answers: Answers
    question: Question | None
    call: Call | None = None
    seeds_faces: tuple[int, ...] = ()
    """For a question of dice: the throw, and how it would fall by itself."""
    booster: int = NOBODY


class Undecided(Exception):
    """Whether a player boosts their initiative."""

    def __init__(self, person: int) -> None:
        self.person = person


def play_on(play: Playthrough, seating: Seating, answers: Answers) -> Pause:
    """`play` is used up. The answers are for its next step."""
    fight, players = play.fight, seating.people(play)
    throwers = seating.throwers(play)
    before = Fight(fight.setup, True) if throwers or (players and fight.rules.graded) else None
    while fight.stage != Stage.OVER:
        play.begin_turn()
        due = fight.due()
        if due != NOBODY and due != answers.actor and due in players and turns.can_act(fight, fight.people[due]):
            return Pause(play, answers, _about_acting(play))
        length, journal = fight.log.length(), play.journal
        if before is not None:
            before.carry_on_from(fight)
        try:
            take_step(play, players, throwers, answers)
        except (Unthrown, Undecided) as stop:
            assert before is not None
            before.log.copy_from(fight.log, length)
            play.fight, play.journal, so_far = before, journal, fight.log.events[length[0] :]
            if isinstance(stop, Undecided):
                return Pause(play, answers, about_boosting(fight, stop.person, so_far), booster=stop.person)
            return Pause(
                play, answers, about_dice(fight, stop.call, so_far), stop.call, from_the_seed(fight, stop.call)
            )
        answers = Answers()
    return Pause(play, Answers(), None)


def _about_acting(play: Playthrough) -> Question:
    fight = play.fight
    person = fight.people[fight.due()]
    legal = Legal(fight, play.tables.names, person)
    return Question("action", person.name, fight.round, fight.turn.left(), _list=legal.all, _take=legal.take)


def take_step(play: Playthrough, players: frozenset[int], throwers: frozenset[int], answers: Answers) -> None:
    """The journal has the step even if a question stops it."""
    fight = play.fight
    (position, choice, *_), due = fight.log.length(), fight.due()
    action, rulings = answers.action if due == answers.actor else None, Written()

    def boosts(person: int) -> bool | None:
        if person in players and person not in answers.boosts:
            raise Undecided(person)
        fight.quiet.chances += answers.boosts.get(person) is not None
        return answers.boosts.get(person)

    if action is None and not throwers and not answers.throws and not fight.rules.graded:
        flow.step(fight)
        return flow.tell_sightings(fight)
    fight.directions.boosts, fight.directions.boost_order = boosts, "player"
    with table_dice(fight, throwers, answers.throws) as thrown:
        try:
            if isinstance(action, Word):
                # Should a question stop it, nothing is known of the wound yet.
                rulings = action.rulings(["wound"])
                rulings = play.take_action(action)
            elif action is not None:
                carry_out(fight, play.tables.names, action)
            else:
                flow.step(fight)
        finally:
            fight.directions.boosts = None
            if due == NOBODY:
                play.note_between_turns(thrown, position)
            else:
                play.note_action(rulings, thrown, choice)
    flow.tell_sightings(fight)


def as_far_as_it_goes(pause: Pause, seating: Seating) -> Playthrough:
    """With the part of its step that the answers so far have settled."""
    play = pause.play.copy()
    players = seating.people(play)
    play.journal += (Interlude(Moment.of(play.fight), None),)
    with suppress(Unthrown):
        take_step(play, players, seating.throwers(play), pause.answers)
    return play
