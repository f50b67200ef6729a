"""Playing a script through the engine, holding each step to the rules."""

from collections.abc import Iterator, Sequence
from typing import NoReturn

from skirmish.engine.actions.wording import why_out
from skirmish.engine.rules import falls, initiative, surprise
from skirmish.engine.sequence import flow, turns
from skirmish.engine.state.fight import Fight
from skirmish.engine.state.person import Person
from skirmish.engine.tables.settings import centimetres
from skirmish.engine.vocabulary import NOBODY, NOTHING, Purpose, Reason, Stage
from skirmish.errors import BadInput, Disagreement, Fault
from skirmish.events import Counted, Event, Ruled
from skirmish.ground.battlefield import SURFACES
from skirmish.play import action_rulings, choices, rulings, script_order
from skirmish.play.expectations import first_mismatch
from skirmish.play.script_dice import ScriptDice
from skirmish.prepare import Prepared, Tables
from skirmish.prepare.names import find
from skirmish.prepare.script import dice_are_for
from skirmish.scenario.model.script import ChosenWound, Step


class ScriptPlayer:
    """`play` yields before each step of the engine, so that either driver can pace it. The fight must be logging."""

    order = "script"
    """What the log gives as the order behind each action."""

    def __init__(self, prepared: Prepared, tables: Tables, fight: Fight, carried_on: bool = True) -> None:
        self.document, self.tables, self.names = prepared.document, tables, tables.names
        self.steps: Sequence[Step] = tables.edition.spec.script
        self.fight, self.carried_on = fight, carried_on
        self.dice = ScriptDice(fight, self.names)
        self.index = self.stop = 0
        self.first_open: int | None = None
        """The first step that left any dice to the seed."""
        self.boosters: list[int] = []
        self.idlers: set[int] = set()
        self.left_out: dict[str, list[int]] = {}
        """Those who could have acted and are not in the script, with the rounds."""

    def play(self, first: int, stop: int, resumed: bool = False) -> Iterator[None]:
        """It is `resumed` if the steps before the first were played on these same dice, and stopped at a round."""
        fight, directions = self.fight, self.fight.directions
        fight.dice.scripted, fight.dice.left_out, fight.dice.given, fight.dice.misfits = True, 0, {}, []
        # A script's silence is not a stalemate.
        directions.boosts, directions.open_ended = lambda person: person in self.boosters, True
        self.stop, self.idlers = stop, script_order.idlers(self.steps, self.names, first - 1)
        for passage in script_order.passages(self.steps, self.names, first, stop):
            self.index = passage[0]
            step = self.steps[self.index]
            fight.format_1 = self.tables.formats[self.index] == 1
            if step.seed is not None:
                flow.rekey(fight, step.seed, step.run)
            if step.seed is not None or (self.index == first and not resumed):
                script_order.arrange_again(fight, self.names, self.steps, self.index, stop)
            try:
                yield from self.people(passage) if script_order.is_dealt(step) else self.referee(step)
            finally:
                if fight.dice.left_out and self.first_open is None:
                    self.first_open = passage[0]
        fight.dice.scripted, directions.boosts, directions.open_ended, fight.format_1 = False, None, False, False

    def refuse(self, cause: str, remedy: str) -> NoReturn:
        raise BadInput(self.document.problem(Fault(("script", self.index), f"Step {self.index + 1} {cause}.", remedy)))

    def disagree(self, why: str, remedy: str = "") -> NoReturn:
        self.check_faces()
        fault = Fault(("script", self.index), f"Step {self.index + 1} disagrees with the rules: {why}.", remedy)
        raise Disagreement(self.document.problem(fault), events=self.fight.log.events)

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
            turn = fight.turn
            if turns.can_act(fight, person) and not turn.acted and person.index not in self.idlers:
                self.left_out.setdefault(person.name, []).append(fight.round)
            turn.held = turn.held or (person.index in self.idlers and not fight.sprung)
            fight.choice.order = self.order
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
        if mismatch := first_mismatch(step.expect, self.fight, self.names, person, self.fight.log.events[since:]):
            self.disagree(mismatch)

    def check_left_over(self) -> None:
        if left_over := self.dice.left_over():
            self.disagree(*left_over)

    def referee(self, step: Step) -> Iterator[None]:
        fight, since = self.fight, len(self.fight.log.events)
        if step.job not in ("end", "note"):
            self.require_unfinished()
        self.begin_step(step)
        if step.is_ruling:
            yield from self.rule(step)
        else:
            yield from self.go_on(step)
        named = script_order.members(self.names, step.who or "")
        self.end_step(step, fight.people[named[0]] if len(named) == 1 else None, since)
        self.check_left_over()

    def rule(self, step: Step) -> Iterator[None]:
        if self.fight.stage == Stage.MUSTER:
            yield from self.advance()
        yield
        if step.job != "note":
            self.require_unfinished()
        try:
            rulings.make(self.fight, self.tables, step)
        except choices.Objection as objection:
            self.disagree(str(objection))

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
            self.idlers = script_order.idlers(self.steps, self.names, self.index)
            script_order.arrange(self.fight, self.names, self.steps, self.index + 1)

    def reach_the_turns(self) -> Iterator[None]:
        while self.fight.stage in (Stage.MUSTER, Stage.SURPRISE, Stage.OPENING):
            yield from self.advance()
            self.idlers = set()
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

    def stop_waiting(self) -> None:
        """The referee need not wait for the sides to meet."""
        if self.fight.stage == Stage.OPENING and surprise.is_held(self.fight):
            surprise.spring(self.fight)
            self.fight.stage = Stage.SURPRISE

    def people(self, passage: range) -> Iterator[None]:
        """The steps of one person, or of a group whose members each take all of them in turn."""
        fight, step = self.fight, self.steps[passage[0]]
        self.require_unfinished()
        for index in passage:
            self.index = index
            self.begin_step(self.steps[index])
        self.index = passage[0]
        if not step.at_once:
            yield from self.reach_the_turns()
        elif fight.stage == Stage.MUSTER:
            yield from self.advance()
        people = [fight.people[each] for each in script_order.members(self.names, step.who or "")]
        alone = len(people) == 1
        dice = {index: list(self.steps[index].dice) for index in passage}
        wounds = {
            index: [] if isinstance(wound := self.steps[index].wound, ChosenWound) else list(wound) for index in passage
        }
        taken: dict[int, list[Event]] = {}
        for person in sorted(people, key=lambda person: person.rank):
            for self.index in passage:
                has_a_turn = fight.stage == Stage.TURNS and person.rank >= fight.cursor
                if alone or (person.in_action() and (has_a_turn or step.at_once) and fight.stage != Stage.OVER):
                    yield from self.act(
                        self.steps[self.index], person, alone, dice[self.index], wounds[self.index], taken
                    )
        for self.index in passage:
            if self.index not in taken:
                self.disagree(f"nobody in {step.who} has an action left to take")
            if idle := action_rulings.idle_ruling(
                self.steps[self.index], [each.name for each in people], taken[self.index]
            ):
                self.disagree(*idle)
            self.dice.give(0, step.who or "", dice_are_for(self.steps[self.index]), dice[self.index])
            self.dice.give(0, step.who or "", Purpose.WOUND, wounds[self.index])
            self.check_left_over()

    def act(
        self, step: Step, person: Person, alone: bool, dice: list[int], wound: list[int], taken: dict[int, list[Event]]
    ) -> Iterator[None]:
        fight = self.fight
        verb, target = step.action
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
            fight.choice.order = self.order
            turns.end(fight, person)
            return
        since, purpose = len(fight.log.events), dice_are_for(step)
        share = len(dice) if alone else 2
        self.dice.give(person.key, person.name, purpose, dice[:share])
        self.dice.give(person.key, person.name, Purpose.WOUND, wound)
        action_rulings.rule(fight, step, person)
        self.perform(step, person, verb, target)
        fight.directions.ruling.who = NOBODY
        dice[:share] = self.dice.take_back(person.key, purpose) if dice else []
        wound[:] = self.dice.take_back(person.key, Purpose.WOUND) if wound else []
        taken.setdefault(self.index, []).extend(fight.log.events[since:])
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
            if not (unfinished and fight.due() not in self.idlers and script_order.give_way(fight, person)):
                yield from self.advance()

    def perform(self, step: Step, person: Person, verb: str, target: str) -> None:
        fight = self.fight
        if step.fall is not None:
            if not person.in_action():
                self.disagree(why_out(person))
            falls.fall(fight, person, centimetres(step.fall), SURFACES[step.surface])
            (turns.take_stock_of_ruling if step.at_once else turns.take_stock)(fight)
            return
        try:
            choices.choose(fight, self.names, person, verb, target, step.with_, step.extra_action, step.via)
        except choices.Objection as objection:
            self.disagree(str(objection))
        fight.choice.order = self.order
        turns.act(fight, person, step.extra_action)
