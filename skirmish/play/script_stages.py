"""The steps of a script that take a fight on to some moment, with nobody acting on the way."""

from collections.abc import Iterator, Sequence
from math import inf
from typing import NoReturn

from skirmish.engine.rules import initiative, surprise
from skirmish.engine.sequence import flow, turns
from skirmish.engine.state.fight import Fight
from skirmish.engine.state.person import Person
from skirmish.engine.vocabulary import Purpose, Reason, Stage
from skirmish.errors import BadInput, Disagreement, Fault
from skirmish.events import Ruled
from skirmish.play import script_order
from skirmish.play.script_dice import ScriptDice
from skirmish.prepare import Prepared, Tables
from skirmish.scenario.model.script import Step


class StagePlayer:
    """Its generators yield before each step of the engine, so that either driver can pace them."""

    order = "script"
    """What the log gives as the order behind each action."""

    def __init__(self, prepared: Prepared, tables: Tables, fight: Fight, carried_on: bool = True) -> None:
        self.document, self.tables, self.names = prepared.document, tables, tables.names
        self.steps: Sequence[Step] = tables.edition.spec.script
        self.fight, self.carried_on = fight, carried_on
        self.dice = ScriptDice(fight, self.names)
        self.index = self.stop = self.stretch_end = 0
        self.slowest = -inf
        """The lowest initiative of those who have acted in this round, if all of it has been played here."""
        self.first_open: int | None = None
        """The first step that left any dice to the seed."""
        self.boosters: list[int] = []
        self.idlers: set[int] = set()
        self.left_out: dict[str, list[int]] = {}
        """Those who could have acted and are not in the script, with the rounds."""

    def refuse(self, cause: str, remedy: str) -> NoReturn:
        raise BadInput(self.document.problem(Fault(("script", self.index), f"Step {self.index + 1} {cause}.", remedy)))

    def disagree(self, why: str, remedy: str = "") -> NoReturn:
        self.check_faces()
        fault = Fault(("script", self.index), f"Step {self.index + 1} disagrees with the rules: {why}.", remedy)
        raise Disagreement(self.document.problem(fault), events=self.fight.log.events)

    def check_faces(self) -> None:
        if misfit := self.dice.misfit():
            self.refuse(misfit, "Give each die as it fell, one number for each.")

    def require_unfinished(self) -> None:
        if self.fight.stage == Stage.OVER:
            self.disagree(f"the fight ended in round {self.fight.round}, as {Reason.NAMES[self.fight.reason]}")

    def advance(self, excused: bool = False) -> Iterator[None]:
        """One step of the engine in which the script has no say. If it is someone's turn, they do nothing more."""
        fight = self.fight
        yield
        if fight.stage != Stage.TURNS:
            self.idlers, self.slowest = set(), inf
            flow.step(fight)
        else:
            person = fight.people[fight.due()]
            if not fight.turn.begun:
                turns.begin(fight, person)
            turn = fight.turn
            if turns.can_act(fight, person) and not (turn.acted or excused or person.index in self.idlers):
                self.left_out.setdefault(person.name, []).append(fight.round)
            turn.held = turn.held or (person.index in self.idlers and not fight.sprung)
            fight.choice.order = self.order
            turns.end(fight, person)

    def go_on(self, step: Step) -> Iterator[None]:
        if step.surprise is not None:
            yield from self.throw_surprise(step)
        elif step.round is not None:
            yield from self.begin_round(step, step.round)
        elif step.turn is not None:
            yield from self.begin_turn(self.fight.people[script_order.members(self.names, step.turn)[0]])
        else:
            yield from self.end_round(step)
        if step.note:
            self.fight.tell(Ruled("", step.note))
        if step.ends_turns:
            self.idlers, self.slowest = script_order.idlers(self.steps, self.names, self.index), inf
            script_order.arrange(self.fight, self.names, self.steps, self.index + 1)

    def throw_surprise(self, step: Step) -> Iterator[None]:
        fight = self.fight
        self.stop_waiting()
        while fight.stage != Stage.SURPRISE:
            self.require_unfinished()
            if fight.stage == Stage.OPENING:
                self.disagree("the scenario has no surprise to throw here", "Add `surprise`, or wait for its trigger.")
            yield from self.advance()
            self.stop_waiting()
        dice = script_order.by_thrower(fight, self.names, step.surprise or {})
        self.dice.give_by_name(Purpose.SURPRISE, dice)
        yield from self.advance()

    def stop_waiting(self) -> None:
        """The referee need not wait for the sides to meet."""
        if self.fight.stage == Stage.OPENING and surprise.is_held(self.fight):
            surprise.spring(self.fight)
            self.fight.stage = Stage.SURPRISE

    def begin_round(self, step: Step, number: int) -> Iterator[None]:
        fight = self.fight
        while not (fight.stage == Stage.OPENING and fight.round + 1 == number):
            self.require_unfinished()
            if fight.round >= number:
                self.disagree(f"round {number} has begun already", f"The next is round {fight.round + 1}.")
            yield from self.advance()
        self.dice.give_by_name(Purpose.INITIATIVE, step.initiative)
        boosters = self.boosters = [each for name in step.boost for each in script_order.members(self.names, name)]
        yield from self.advance()
        self.boosters = []
        for person in (fight.people[each] for each in boosters):
            if person.in_action() and not initiative.can_boost(fight, person):
                self.disagree(f"{person.name} needs graded surprise, Tactics and an action to boost initiative")

    def reach_the_turns(self) -> Iterator[None]:
        while self.fight.stage in (Stage.MUSTER, Stage.SURPRISE, Stage.OPENING):
            yield from self.advance()
            script_order.arrange(self.fight, self.names, self.steps, self.index)

    def begin_turn(self, person: Person) -> Iterator[None]:
        fight = self.fight
        yield from self.reach_the_turns()
        self.require_unfinished()
        if objection := script_order.why_no_turn(fight, person):
            self.disagree(objection)
        while fight.stage == Stage.TURNS and fight.cursor < person.rank:
            yield from self.advance()
        if objection := script_order.why_no_turn(fight, person):
            self.disagree(objection)
        yield
        if not fight.turn.begun:
            turns.begin(fight, person)

    def end_round(self, step: Step) -> Iterator[None]:
        fight = self.fight
        if fight.stage == Stage.MUSTER:
            yield from self.advance()
        while fight.stage == Stage.TURNS:
            yield from self.advance()
        while fight.stage == Stage.CLOSING and step.end != "turns":
            if any(fuse.round <= fight.round for fuse in fight.fuses):
                yield from self.advance()
                if step.end == "grenade":
                    return
            elif step.end != "grenade":
                yield
                flow.end_round(fight, step.end == "stalemate")
            else:
                break
        if step.end == "grenade":
            self.disagree("no grenade is due to go off")
        if step.end == "waiting":
            self.stop_waiting()
