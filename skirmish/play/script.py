"""Playing a script through the engine, holding each step to the rules."""

from collections.abc import Iterator
from math import inf

from skirmish.engine.actions.wording import why_out
from skirmish.engine.rules import falls
from skirmish.engine.sequence import flow, turns
from skirmish.engine.state.person import Person
from skirmish.engine.tables.settings import centimetres
from skirmish.engine.vocabulary import NOBODY, NOTHING, Purpose, Stage
from skirmish.events import Counted, Event
from skirmish.ground.battlefield import SURFACES
from skirmish.play import action_rulings, choices, rulings, script_order
from skirmish.play.expectations import first_mismatch
from skirmish.play.script_stages import StagePlayer
from skirmish.prepare.script import dice_are_for
from skirmish.scenario.model.script import ChosenWound, Step
from skirmish.scenario.spelling import find


class ScriptPlayer(StagePlayer):
    """The fight must be logging."""

    def play(self, first: int, stop: int, resumed: bool = False) -> Iterator[None]:
        """It is `resumed` if the steps before the first were played on these same dice, and stopped at a round."""
        fight, directions = self.fight, self.fight.directions
        fight.dice.scripted, fight.dice.left_out, fight.dice.given, fight.dice.misfits = True, 0, {}, []
        # A script's silence is not a stalemate.
        directions.boosts, directions.open_ended = lambda person: person in self.boosters, True
        self.stop, self.idlers = stop, script_order.idlers(self.steps, self.names, first - 1)
        self.slowest = inf if first == 0 or self.steps[first - 1].ends_turns else -inf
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
        if objection := script_order.objection(fight, self.names, self.steps, self.index, person, self.slowest):
            self.disagree(objection)
        self.slowest = min(self.slowest, int(person.initiative))
        if self.stretch_end <= self.index:
            self.stretch_end = script_order.stretch_end(self.steps, self.index, self.stop)
        cut_short = script_order.is_cut_short(self.steps, self.index, self.stretch_end, self.stop)
        goes_on = cut_short and (self.stretch_end < self.stop or self.carried_on)
        while fight.cursor < person.rank:
            due = fight.people[fight.due()]
            if goes_on and due.index not in self.idlers and script_order.give_way(fight, person):
                continue
            # A tie may be yet to act when the script stops, and then has not been left out.
            yield from self.advance(excused=cut_short and due.initiative == person.initiative)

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
