"""Any fight as a script, to edit and replay."""

from collections.abc import Iterator, Sequence
from typing import Any

from skirmish import events
from skirmish.errors import BadInput, Problem
from skirmish.play.openings import Stretch
from skirmish.play.record import Record
from skirmish.scenario.document import Document
from skirmish.scenario.model.scenario import FORMAT, Spec

Written = dict[str, Any]
SURPRISE = events.SurpriseThrown | events.AmbushLaid | events.AmbushChecked


def as_script(record: Record) -> Document:
    """The main dice are written out. The script names the fight's seed, from which the rest fall as they did."""
    document = record.prepared.document
    if record.replayed:
        return document.changed({"seed": record.seed})
    if record.start.before is not None:
        cause = "A fight whose scenario changes part-way cannot be saved as a script."
        raise BadInput(Problem(cause, "Save the fight that it branches from."))
    written = document.data.get("script", [])
    script = [dict(step) for step in (written if isinstance(written, list) else [written])[: record.start.steps]]
    steps, plays_as = list(_steps(record)), record.prepared.spec.plays_as
    kept = record.prepared.spec.script[: record.start.steps]
    if next((step.format for step in reversed(kept) if step.format), plays_as) < FORMAT:
        steps[0]["format"] = FORMAT
    script += steps
    first, *later = [*record.stretches, Stretch(record.start.steps, record.seed, record.run)]
    for stretch in later:
        script[stretch.step] |= {"seed": stretch.seed, "run": stretch.run}
    return document.changed({"seed": first.seed, "run": first.run, "script": script}).in_format(plays_as)


def step_at_round(spec: Spec, round: int) -> int:
    """How many steps of the script come before a round begins."""
    for index, step in enumerate(spec.script):
        if step.round is not None and step.round >= round:
            return index if round > 0 else 0
    last = max((step.round or 0 for step in spec.script), default=0)
    raise BadInput(Problem(f"This fight has no round {round}.", f"Its last is round {last}."))


def _steps(record: Record) -> Iterator[Written]:
    log = record.events
    chosen: dict[int, list[tuple[str, str, str, str, list[str]]]] = {}
    for choice in record.fight.choices:
        chosen.setdefault(choice[0], []).append(choice[1:])
    ends = sorted([*chosen, len(log)])
    surprise: Written | None = None
    for position in range(record.scripted_events, len(log) + 1):
        for who, verb, target, weapon, via in chosen.get(position, ()):
            after = next((end for end in ends if end > position), len(log))
            walked = next((e for e in log[position:after] if isinstance(e, events.Moved)), None)
            # `move` to the foot of a drop is a jump, and `toward` goes round.
            if verb == "move" and record.battlefield.one_way and walked and len(walked.through) > 2:
                verb = "toward"
            yield _action(who, verb, target, weapon, log[position:after]) | ({"via": via} if via else {})
        event = log[position] if position < len(log) else None
        if isinstance(event, SURPRISE) and surprise is None:
            throws = [each for each in log[position:] if isinstance(each, SURPRISE)]
            surprise = {
                each.side if isinstance(each, events.SurpriseThrown) else each.who: each.throw.dice[0]
                for each in throws
            }
            yield {"surprise": surprise}
        elif isinstance(event, events.RoundBegan) and not event.surprise:
            yield _round(event.round, log, position)
    stalemate = record.fight.stalemate
    yield {"end": "stalemate" if stalemate else "round", "expect": {"outcome": record.outcome}}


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


def _action(who: str, verb: str, target: str, weapon: str, log: Sequence[events.Event]) -> Written:
    step: Written = {"who": who}
    if verb in ("watch", "search"):
        step["watch"] = "search" if verb == "search" else "enemy"
    else:
        step |= {verb: target} if target else {"do": verb}
    if weapon:
        step["with"] = weapon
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
    if isinstance(action, events.Attacked) and action.hit and isinstance(following[0], events.Hit):
        step["wound"] = list(following[0].dice)
    return step
