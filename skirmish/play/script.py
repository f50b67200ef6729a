"""Playing a script through the engine, holding each step to the rules."""

from collections.abc import Iterator
from itertools import accumulate
from typing import NoReturn

from skirmish.engine.actions import objections
from skirmish.engine.rules import falls, initiative, surprise
from skirmish.engine.sequence import flow, turns
from skirmish.engine.state.fight import Fight
from skirmish.engine.state.person import Person
from skirmish.engine.tables.settings import centimetres
from skirmish.engine.vocabulary import NOBODY, NOTHING, Purpose, Reason, Stage
from skirmish.errors import BadInput, Disagreement, Fault
from skirmish.events import Counted, Event, Ruled
from skirmish.ground.battlefield import SURFACES
from skirmish.play import choices, rulings, script_order
from skirmish.play.expectations import first_mismatch
from skirmish.play.script_dice import ScriptDice
from skirmish.prepare import Prepared, Tables
from skirmish.prepare.names import find
from skirmish.scenario.model.script import ACTIONS, ChosenWound, Step

DICE_ARE_FOR = {
    "watch": Purpose.WATCH,
    "search": Purpose.WATCH,
    "treat": Purpose.FIRST_AID,
    "fall": Purpose.BREAKFALL,
    "recover": Purpose.INITIATIVE,
}


class ScriptPlayer:
    """`play` yields before each step of the engine, so that either driver can pace it. The fight must be logging."""

    def __init__(self, prepared: Prepared, tables: Tables, fight: Fight, carried_on: bool = True) -> None:
        self.document, self.names, self.steps = prepared.document, tables.names, tables.edition.spec.script
        self.fight, self.carried_on, self.format = fight, carried_on, tables.edition.spec.plays_as
        self.dice = ScriptDice(fight, self.names)
        self.index = self.stop = 0
        self.first_open: int | None = None
        """The first step that left any dice to the seed."""

    def play(self, first: int, stop: int) -> Iterator[None]:
        fight = self.fight
        fight.dice.scripted, fight.dice.left_out, fight.dice.given, fight.dice.misfits = True, 0, {}, []
        fight.boosters, self.stop = [], stop
        formats = list(accumulate(self.steps, lambda before, step: step.format or before, initial=self.format))[1:]
        for passage in script_order.passages(self.steps, self.names, first, stop):
            self.index = passage[0]
            step = self.steps[self.index]
            fight.format_1 = formats[self.index] == 1
            if step.seed is not None:
                flow.rekey(fight, step.seed, step.run)
            if step.seed is not None or self.index == first:
                script_order.arrange_again(fight, self.names, self.steps, self.index, stop)
            try:
                yield from self.referee(step) if step.who is None else self.people(passage)
            finally:
                if fight.dice.left_out and self.first_open is None:
                    self.first_open = passage[0]
        fight.dice.scripted, fight.boosters, fight.format_1 = False, None, False

    def refuse(self, cause: str, remedy: str) -> NoReturn:
        raise BadInput(self.document.problem(Fault(("script", self.index), f"Step {self.index + 1} {cause}.", remedy)))

    def disagree(self, why: str, remedy: str = "") -> NoReturn:
        self.check_faces()
        fault = Fault(("script", self.index), f"Step {self.index + 1} disagrees with the rules: {why}.", remedy)
        raise Disagreement(self.document.problem(fault), events=self.fight.events)

    def check_faces(self) -> None:
        if misfit := self.dice.misfit():
            self.refuse(misfit, "Give each die as it fell, one number for each.")

    def advance(self) -> Iterator[None]:
        """One step of the engine in which the script has no say. If it is someone's turn, they do nothing more."""
        fight = self.fight
        yield
        if fight.stage != Stage.TURNS:
            flow.step(fight)
        else:
            person = fight.people[fight.due()]
            if not fight.turn.begun:
                turns.begin(fight, person)
            fight.choice.order = "script"
            turns.end(fight, person)

    def require_unfinished(self) -> None:
        if self.fight.stage == Stage.OVER:
            self.disagree(f"the fight ended in round {self.fight.round}, as {Reason.NAMES[self.fight.reason]}")

    def begin_step(self, step: Step) -> None:
        fight = self.fight
        for name, throws in step.throws.items():
            for purpose, faces in throws.items():
                self.dice.give_by_name(Purpose.NAMES.index(purpose), {name: faces})
        for name, count in step.count.items():
            group = find(name, {group.name: group for group in fight.setup.groups})
            assert group is not None
            if not group.dice + group.plus <= count <= group.dice * group.sides + group.plus:
                self.refuse(
                    f"gives {name} a count of {count}, which its dice cannot", "Change it, or the group's count."
                )
            if fight.sizes[group.index] not in (NOTHING, count):
                self.disagree(
                    f"the count of {name} has been thrown already", "Give it in the step that brings them in."
                )
            fight.sizes[group.index] = count
            fight.tell(Counted(group.name, (), count))

    def end_step(self, step: Step, person: Person | None, since: int) -> None:
        self.check_faces()
        if mismatch := first_mismatch(step.expect, self.fight, self.names, person, self.fight.events[since:]):
            self.disagree(mismatch)

    def check_left_over(self) -> None:
        if left_over := self.dice.left_over():
            self.disagree(*left_over)

    def referee(self, step: Step) -> Iterator[None]:
        fight, since = self.fight, len(self.fight.events)
        if step.end is None:
            self.require_unfinished()
        self.begin_step(step)
        if step.surprise is not None:
            yield from self.throw_surprise(step)
        elif step.round is not None:
            yield from self.begin_round(step, step.round)
        else:
            yield from self.end_round(step)
        if step.note:
            fight.tell(Ruled("", step.note))
        script_order.arrange(fight, self.names, self.steps, self.index + 1)
        self.end_step(step, None, since)
        self.check_left_over()

    def throw_surprise(self, step: Step) -> Iterator[None]:
        fight = self.fight
        while fight.stage != Stage.SURPRISE:
            self.require_unfinished()
            if fight.stage == Stage.OPENING and surprise.is_held(fight):
                # The referee need not wait for the sides to meet.
                surprise.spring(fight)
                fight.stage = Stage.SURPRISE
                break
            if fight.stage == Stage.OPENING:
                self.disagree("the scenario has no surprise to throw here", "Add `surprise`, or wait for its trigger.")
            yield from self.advance()
        dice = script_order.by_thrower(fight, self.names, step.surprise or {})
        self.dice.give_by_name(Purpose.SURPRISE, dice)
        yield from self.advance()

    def begin_round(self, step: Step, number: int) -> Iterator[None]:
        fight = self.fight
        while not (fight.stage == Stage.OPENING and fight.round + 1 == number):
            self.require_unfinished()
            if fight.round >= number:
                self.disagree(f"round {number} has begun already", f"The next is round {fight.round + 1}.")
            yield from self.advance()
        self.dice.give_by_name(Purpose.INITIATIVE, step.initiative)
        boosters = [each for name in step.boost for each in script_order.members(self.names, name)]
        fight.boosters = boosters
        yield from self.advance()
        fight.boosters = []
        for person in (fight.people[each] for each in boosters):
            if person.in_action() and not initiative.can_boost(fight, person):
                self.disagree(f"{person.name} needs graded surprise, Tactics and an action to boost initiative")

    def end_round(self, step: Step) -> Iterator[None]:
        fight = self.fight
        if fight.stage == Stage.MUSTER:
            yield from self.advance()
        while fight.stage in (Stage.TURNS, Stage.CLOSING):
            closing = fight.stage == Stage.CLOSING and not any(fuse.round <= fight.round for fuse in fight.fuses)
            if closing and step.end == "stalemate":
                yield
                flow.end_round(fight, True)
            else:
                yield from self.advance()

    def people(self, passage: range) -> Iterator[None]:
        """The steps of one person, or of a group whose members each take all of them in turn."""
        fight, step = self.fight, self.steps[passage[0]]
        self.require_unfinished()
        for index in passage:
            self.index = index
            self.begin_step(self.steps[index])
        self.index = passage[0]
        while fight.stage in (Stage.MUSTER, Stage.SURPRISE, Stage.OPENING):
            yield from self.advance()
            script_order.arrange(fight, self.names, self.steps, self.index)
        people = [fight.people[each] for each in script_order.members(self.names, step.who or "")]
        alone = len(people) == 1
        dice = {index: list(self.steps[index].dice) for index in passage}
        wounds = {
            index: [] if isinstance(wound := self.steps[index].wound, ChosenWound) else list(wound) for index in passage
        }
        taken: dict[int, list[Event]] = {}
        for person in sorted(people, key=lambda person: person.rank):
            for self.index in passage:
                if alone or (fight.stage == Stage.TURNS and person.in_action() and person.rank >= fight.cursor):
                    yield from self.act(
                        self.steps[self.index], person, alone, dice[self.index], wounds[self.index], taken
                    )
        for self.index in passage:
            if self.index not in taken:
                self.disagree(f"nobody in {step.who} has an action left to take")
            if idle := rulings.idle_ruling(self.steps[self.index], [each.name for each in people], taken[self.index]):
                self.disagree(*idle)
            purpose = DICE_ARE_FOR.get(action_of(self.steps[self.index])[0], Purpose.ATTACK)
            self.dice.give(0, step.who or "", purpose, dice[self.index])
            self.dice.give(0, step.who or "", Purpose.WOUND, wounds[self.index])
            self.check_left_over()

    def act(
        self, step: Step, person: Person, alone: bool, dice: list[int], wound: list[int], taken: dict[int, list[Event]]
    ) -> Iterator[None]:
        fight = self.fight
        verb, target = action_of(step)
        if (
            verb == "attack"
            and self.index in taken
            and not fight.people[script_order.members(self.names, target)[0]].in_action()
        ):
            # One of the group has brought the target down.
            return
        if verb != "fall":
            yield from self.reach_turn(person)
        yield
        if verb != "fall" and not fight.turn.begun:
            turns.begin(fight, person)
        if not alone and not step.extra_action and verb != "fall" and not turns.can_act(fight, person):
            fight.choice.order = "script"
            turns.end(fight, person)
            return
        since, purpose = len(fight.events), DICE_ARE_FOR.get(verb, Purpose.ATTACK)
        share = len(dice) if alone else 2
        self.dice.give(person.key, person.name, purpose, dice[:share])
        self.dice.give(person.key, person.name, Purpose.WOUND, wound)
        rulings.rule(fight, step, person)
        self.perform(step, person, verb, target)
        fight.ruling.who = NOBODY
        dice[:share] = self.dice.take_back(person.key, purpose) if dice else []
        wound[:] = self.dice.take_back(person.key, Purpose.WOUND) if wound else []
        taken.setdefault(self.index, []).extend(fight.events[since:])
        self.end_step(step, person, since)
        if verb == "delay":
            turns.end(fight, person)

    def reach_turn(self, person: Person) -> Iterator[None]:
        fight = self.fight
        self.require_unfinished()
        if objection := script_order.objection(fight, self.names, self.steps, self.index, person):
            self.disagree(objection)
        cut = script_order.cut_short(self.steps, self.index, self.stop)
        unfinished = cut is not None and (cut < self.stop or self.carried_on)
        while fight.cursor < person.rank:
            if not (unfinished and script_order.give_way(fight, person)):
                yield from self.advance()

    def perform(self, step: Step, person: Person, verb: str, target: str) -> None:
        fight = self.fight
        if step.fall is not None:
            if not person.in_action():
                self.disagree(objections.why_out(person))
            falls.fall(fight, person, centimetres(step.fall), SURFACES[step.surface])
            turns.take_stock(fight)
            return
        try:
            choices.choose(fight, self.names, person, verb, target, step.with_, step.extra_action, step.via)
        except choices.Objection as objection:
            self.disagree(str(objection))
        fight.choice.order = "script"
        turns.act(fight, person, step.extra_action)


def action_of(step: Step) -> tuple[str, str]:
    """A step's verb, as `choices.choose` takes it, and its object."""
    key = next(key for key in ACTIONS if getattr(step, key) is not None)
    value = str(getattr(step, key))
    if key == "do":
        return value, ""
    return ("search" if (key, value) == ("watch", "search") else key), value
