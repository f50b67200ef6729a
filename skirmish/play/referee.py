"""One step of a script, given while a fight is under way."""

from collections.abc import Collection, Mapping
from contextlib import suppress
from dataclasses import dataclass
from typing import Any, NoReturn

from skirmish import events
from skirmish.engine.sequence import turns
from skirmish.engine.state.fight import Fight
from skirmish.engine.vocabulary import Reason, Stage
from skirmish.errors import BadInput, Problem
from skirmish.play import action_rulings, script_order
from skirmish.play.journal import Written
from skirmish.play.script import ScriptPlayer
from skirmish.prepare import Prepared, Tables
from skirmish.prepare.names import TooManyFaults
from skirmish.prepare.script import check_step
from skirmish.scenario.model.script import ChosenWound, Step
from skirmish.scenario.reader import tree_from_data
from skirmish.scenario.shapes import opened
from skirmish.scenario.tree import Origin, plain
from skirmish.scenario.validation import all_of, validate

FOR_SCRIPTS = ("expect", "seed", "run", "format", "count", "at_once")
OUT_OF_TURN = {
    "move": "To move them all the same, write `put`.",
    "toward": "To move them all the same, write `put`.",
    "surrender": "To have them give up all the same, write `out: surrendered`.",
    "flee": "To take them out all the same, write `out: fled`.",
    "leave": "To take them out all the same, write `out: removed`.",
    "open": "To open it yourself, leave out `who`.",
    "close": "To close it yourself, leave out `who`.",
}


@dataclass(frozen=True)
class Word:
    """The referee's, as it was read and as a script would have it."""

    step: Step
    written: Written

    @classmethod
    def read(cls, given: Mapping[str, Any]) -> "Word":
        if not isinstance(given, Mapping):
            example = "{'who': 'Ann', 'wound': {'location': 'head', 'effect': 'INC'}}"
            raise BadInput(Problem("A ruling is written as a step of a script.", f"Give a dict, such as {example}."))
        tree = tree_from_data(given, Origin(""))
        step = validate(Step, tree)
        if not (step.is_action or step.is_ruling):
            raise BadInput(Problem(f"`{step.job}` is no ruling.", "Play on to that moment instead."))
        for key in FOR_SCRIPTS:
            if key in step.model_fields_set:
                raise BadInput(Problem(f"`{key}` belongs in a script, and not in a ruling.", "Take it out."))
        written = plain(opened(tree, Step)[0])
        if step.job == "fall":
            return cls(step.model_copy(update={"at_once": True}), written | {"at_once": True})
        return cls(step, written)

    def rulings(self, unused: Collection[str]) -> Written:
        """Those on its action. A script would refuse any that came to nothing, so they are kept only as words."""
        words = action_rulings.words(self.step)
        note = "; ".join(text for key, text in words.items() if key == "note" or key in unused)
        return {key: self.written[key] for key in words if key not in unused} | ({"note": note} if note else {})

    @property
    def changes_tables(self) -> bool:
        """It brings in people or weapons that the scenario was not prepared for."""
        return self.step.add is not None or (self.step.kit is not None and bool(self.step.kit.weapons))

    def check(self, tables: Tables) -> None:
        names = tables.names.afresh()
        with suppress(TooManyFaults):
            check_step(self.step, tables.edition.spec, names, (), "This step")
        if names.faults:
            raise all_of(Problem(fault.cause, fault.remedy) for fault in names.faults)


class Referee(ScriptPlayer):
    """The fight is spoilt if this raises, so give it a copy."""

    order = "referee"

    def __init__(self, prepared: Prepared, tables: Tables, fight: Fight, word: Word) -> None:
        super().__init__(prepared, tables, fight)
        self.word, self.steps, self.stop = word, [word.step], 1

    def refuse(self, cause: str, remedy: str) -> NoReturn:
        raise BadInput(Problem(f"This step {cause}.", remedy))

    def disagree(self, why: str, remedy: str = "") -> NoReturn:
        self.check_faces()
        raise BadInput(Problem(f"That cannot be done: {why}.", remedy))

    def require_unfinished(self) -> None:
        if self.fight.stage == Stage.OVER:
            self.disagree(f"the fight is over, as {Reason.NAMES[self.fight.reason]}")

    def make_ruling(self) -> None:
        step = self.word.step
        for _ in self.people(range(1)) if step.job == "fall" else self.referee(step):
            pass

    def take_action(self) -> Written:
        """Returns its rulings, for a script. Dice that turn out not to be needed are dropped."""
        fight, step, since = self.fight, self.word.step, len(self.fight.log.events)
        self.require_unfinished()
        if script_order.members(self.names, step.who or "") != [fight.due()]:
            whose = (
                f"it is {fight.name_of(fight.due())}'s turn" if fight.stage == Stage.TURNS else "it is nobody's turn"
            )
            remedy = OUT_OF_TURN.get(step.action[0], "An action is one person's, in their own turn.")
            self.disagree(f"{whose}, and not {step.who}'s", remedy)
        person = fight.people[fight.due()]
        self.begin_step(step)
        wound = [] if isinstance(step.wound, ChosenWound) else list(step.wound)
        for _ in self.act(step, person, True, list(step.dice), wound, {}):
            pass
        happened = fight.log.events[since:]
        unused = ["wound"] * bool(action_rulings.idle_wound(step, happened))
        if idle := action_rulings.idle_dm(step, [person.name], happened):
            acted = any(isinstance(event, events.Action) and event.who == person.name for event in happened)
            if acted or step.action[0] == "hold":
                self.disagree(*idle)
            # Overwatch came first.
            unused += ["dm", "waive"]
        if fight.stage == Stage.TURNS and fight.turn.begun and not turns.can_act(fight, person):
            turns.end(fight, person)
        return self.word.rulings(unused)
