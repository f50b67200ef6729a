"""Any fight as a script, to edit and replay."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace

from skirmish import events
from skirmish.engine.state.log import Chosen
from skirmish.engine.vocabulary import NOTHING, TOWARD, Purpose, Stage
from skirmish.errors import BadInput, Problem
from skirmish.play.journal import BetweenTurns, Interlude, Moment, OnAction, Throws, Written
from skirmish.play.openings import Stretch
from skirmish.play.record import Record
from skirmish.prepare import Prepared
from skirmish.prepare.script import action_called
from skirmish.scenario.document import Document
from skirmish.scenario.model.scenario import FORMAT, Spec
from skirmish.scenario.tree import listed, plain

SURPRISE = events.SurpriseThrown | events.AmbushLaid | events.AmbushChecked


def as_script(record: Record, marked: bool = True) -> Document:
    """The main dice are written out. The script names the fight's seed, from which the rest fall as they did.

    That of an unfinished fight ends by saying how far it has got, unless it is not to be `marked`.
    """
    prepared = record.prepared
    if record.replayed:
        return prepared.document.changed({"seed": record.seed})
    if record.start.before is not None:
        cause = "A fight whose scenario changes part-way cannot be saved as a script."
        raise BadInput(Problem(cause, "Save the fight that it branches from."))
    script, keys = script_of(record, marked)
    return with_script(prepared, script, **keys)


def script_of(record: Record, marked: bool = True) -> tuple[list[Written], dict[str, int]]:
    """The steps, and the `seed` and `run` that go with them."""
    prepared = record.prepared
    script, kept = first_steps(prepared, record.start.steps), prepared.spec.script[: record.start.steps]
    last_stage = next((index for index in reversed(range(len(kept))) if kept[index].ends_turns), None)
    in_hand = None if last_stage is None or kept[last_stage].end else script[last_stage]
    steps = _Writer(record, in_hand).written(marked)
    if next((step.format for step in reversed(kept) if step.format), prepared.spec.plays_as) < FORMAT:
        steps[0]["format"] = FORMAT
    script += steps
    first, *later = [*record.stretches, Stretch(record.start.steps, record.seed, record.run)]
    for stretch in later:
        script[stretch.step] |= {"seed": stretch.seed, "run": stretch.run}
    return script, {"seed": first.seed, "run": first.run}


def first_steps(prepared: Prepared, count: int) -> list[Written]:
    return [plain(step) for step in listed(prepared.document.tree.get("script"))[:count]]


def with_script(prepared: Prepared, script: list[Written], **keys: int) -> Document:
    """In the format that the fight began in."""
    return prepared.document.in_format(prepared.spec.plays_as).changed({**keys, "script": script})


def step_at_round(spec: Spec, round: int) -> int:
    """How many steps of the script come before a round begins."""
    for index, step in enumerate(spec.script):
        if step.round is not None and step.round >= round:
            return index if round > 0 else 0
    last = max((step.round or 0 for step in spec.script), default=0)
    raise BadInput(Problem(f"This fight has no round {round}.", f"Its last is round {last}."))


class _Writer:
    """Goes through the log once, and puts in the journal's entries where they fall."""

    def __init__(self, record: Record, in_hand: Written | None) -> None:
        self.record, self.log, self.steps = record, record.events, list[Written]()
        self.in_hand = in_hand
        """The step that began the round."""
        self.reached: Moment | None = record.began
        """Where the steps so far are known to leave the fight."""
        self.acting = ""
        self.thrown: Throws = {}
        """The table's dice that wait for a step."""

    def written(self, marked: bool) -> list[Written]:
        record, log, choices = self.record, self.log, self.record.fight.log.choices
        on_actions = {entry.choice: entry for entry in record.journal if isinstance(entry, OnAction)}
        entries: dict[int, list[Interlude | BetweenTurns]] = defaultdict(list)
        for entry in record.journal:
            if not isinstance(entry, OnAction):
                entries[entry.moment.position if isinstance(entry, Interlude) else entry.position].append(entry)
        chosen = {choice.position: number for number, choice in enumerate(choices)}
        idle = set(record.fight.log.idle)
        for position in range(record.began.position, len(log) + 1):
            self._enter_all(entries.get(position, []), position)
            if (number := chosen.get(position)) is not None:
                after = choices[number + 1].position if number + 1 < len(choices) else len(log)
                self._add_action(choices[number], log[position:after], on_actions.get(number))
            event = log[position] if position < len(log) else None
            if isinstance(event, events.RoundBegan) and not event.surprise:
                self._begin(_round(event.round, log, position))
            elif position in idle and isinstance(event, events.Idled) and self.in_hand is not None:
                self.in_hand["idle"] = [*listed(self.in_hand.get("idle")), event.who]
        if record.outcome is not None:
            self._add(
                {"end": "stalemate" if record.fight.stalemate else "round", "expect": {"outcome": record.outcome}}
            )
            self.steps += [entry.step for entry in self._afterwords() if entry.step]
        elif marked:
            self._reach(Moment.of(record.fight), insist=not self.steps)
        elif self.thrown or not self.steps or self.reached is not None:
            self._add({"end": "round"})
        return self.steps

    def _afterwords(self) -> list[Interlude]:
        entries = (entry for entry in self.record.journal if isinstance(entry, Interlude))
        return [entry for entry in entries if entry.moment.stage == Stage.OVER]

    def _enter_all(self, entries: list[Interlude | BetweenTurns], position: int) -> None:
        early = [each for each in entries if isinstance(each, Interlude) and each.moment.stage == Stage.SURPRISE]
        for entry in early:
            self._enter(entry)
        if position in self.record.fight.log.surprises:
            self._begin({"surprise": _surprise(self.log[position:])})
        for later in (each for each in entries if each not in early):
            self._enter(later)

    def _enter(self, entry: Interlude | BetweenTurns) -> None:
        if isinstance(entry, BetweenTurns):
            if entry.then.grenades:
                self._reach(entry.then, short_by=1)
            _merge(self.thrown, entry.throws)
            if entry.then.grenades:
                self._reach(entry.then)
        elif entry.moment.stage != Stage.OVER:
            self._reach(entry.moment)
            if entry.step is not None:
                self.steps.append(dict(entry.step))

    def _add(self, step: Written) -> None:
        """Initiative, surprise and the counts of those who arrive have keys of their own."""
        for who, throws in self.thrown.items():
            for purpose, faces in throws.items():
                if purpose not in ("initiative", "surprise") and not (
                    purpose == "count" and who in step.get("count", ())
                ):
                    step.setdefault("throws", {}).setdefault(who, {})[purpose] = faces
        self.steps.append(step)
        self.thrown, self.reached, self.acting = {}, None, ""

    def _begin(self, step: Written) -> None:
        self.in_hand = step
        self._add(step)

    def _reach(self, moment: Moment, insist: bool = False, short_by: int = 0) -> None:
        """Add whatever steps take the fight on to a moment, with nobody acting."""
        was = self.reached
        same = was is not None and (was.stage, was.rounds_past) == (moment.stage, moment.rounds_past)
        if moment.stage == Stage.TURNS:
            there = self.acting == moment.turn_of and not insist
            marks: list[Written] = [] if there else [{"turn": moment.turn_of}]
        elif moment.stage == Stage.CLOSING:
            due = moment.grenades - short_by - (was.grenades if was and same else 0)
            marks = [{"end": "grenade"} for _ in range(due)] or [{"end": "turns"}] * (insist or not (same or short_by))
        else:
            there = (same or moment.rounds_past == 0) and not self.thrown and bool(self.steps)
            there = (there or moment.stage == Stage.MUSTER) and not insist
            marks = [] if there else [{"end": "waiting" if moment.stage == Stage.SURPRISE else "round"}]
        for mark in marks:
            self._add(mark)
        self.reached, self.acting = replace(moment, grenades=moment.grenades - short_by), moment.turn_of

    def _add_action(self, chosen: Chosen, log: Sequence[events.Event], ruled: OnAction | None) -> None:
        walked = next((event for event in log if isinstance(event, events.Moved)), None)
        # `move` to the foot of a drop is a jump, and `toward` goes round.
        if chosen.verb == "move" and self.record.battlefield.one_way and walked and len(walked.through) > 2:
            chosen = chosen._replace(verb=TOWARD)
        step = _action(chosen, log)
        if ruled is not None:
            step |= ruled.keys
            _add_throws(step, chosen, ruled.throws)
        self._add(step)
        self.acting = "" if chosen.verb == "delay" else chosen.who


def _merge(into: Throws, more: Throws) -> None:
    for who, throws in more.items():
        for purpose, faces in throws.items():
            into.setdefault(who, {}).setdefault(purpose, []).extend(faces)


def _add_throws(step: Written, chosen: Chosen, throws: Throws) -> None:
    """Those that the step does not have already as its `dice` or `wound`."""
    purpose = action_called(chosen.verb).dice
    own = {"wound": "wound"} | ({} if purpose == NOTHING else {Purpose.NAMES[purpose]: "dice"})
    for who, thrown in throws.items():
        for name, faces in thrown.items():
            key = own.get(name) if who == chosen.who else None
            if key and listed(step.get(key)) == faces:
                continue
            if key and not isinstance(step.get(key), dict):
                step.pop(key, None)
            step.setdefault("throws", {}).setdefault(who, {})[name] = faces


def _surprise(log: Sequence[events.Event]) -> Written:
    throws = [event for event in log if isinstance(event, SURPRISE)]
    return {each.side if isinstance(each, events.SurpriseThrown) else each.who: each.throw.dice[0] for each in throws}


def _round(number: int, log: Sequence[events.Event], position: int) -> Written:
    step: Written = {"round": number}
    for index in range(position, len(log)):
        event = log[index]
        if event.seconds != log[position].seconds:
            break
        if isinstance(event, events.InitiativeThrown):
            step.setdefault("initiative", {})[event.who] = event.die
        elif isinstance(event, events.Counted):
            step.setdefault("count", {})[event.group] = event.count
        elif isinstance(event, events.Boosted):
            step.setdefault("boost", []).append(event.who)
    return step


def _action(chosen: Chosen, log: Sequence[events.Event]) -> Written:
    _, who, verb, target, weapon, via = chosen
    step: Written = {"who": who}
    if verb in ("watch", "search"):
        step["watch"] = "search" if verb == "search" else "enemy"
    else:
        step |= {verb: target} if target else {"do": verb}
    if weapon:
        step["with"] = weapon
    if via:
        step["via"] = via
    own = next(
        (index for index, event in enumerate(log) if isinstance(event, events.Action) and event.who == who), None
    )
    if own is None or log[own].seconds != log[0].seconds:
        return step
    action, following = log[own], log[own + 1 : own + 2]
    if throw := getattr(action, "throw", None):
        step["dice"] = list(throw.dice)
    elif isinstance(action, events.Recovered):
        step["dice"] = action.die
    if (
        isinstance(action, events.Attacked)
        and action.hit
        and following
        and isinstance(following[0], events.Hit)
        and following[0].dice
    ):
        step["wound"] = list(following[0].dice)
    return step
