"""Any fight as a script, and which part of its log each step accounts for."""

from collections.abc import Sequence
from itertools import islice
from types import UnionType

from skirmish import events as ev
from skirmish.output.story import story
from skirmish.output.story.phrases import names
from skirmish.play import Record
from skirmish.play.transcript import as_script
from skirmish.prepare import Cast, Prepared, prepare
from skirmish.scenario.model.script import Step


def scripted(record: Record) -> Prepared:
    """A written fight keeps its own steps and their numbers. Dice that it leaves out fall as they did in the log."""
    return prepare(as_script(record))


def step_ends(script: Sequence[Step], events: Sequence[ev.Event], cast: Cast) -> list[int]:
    """How many events have happened after no steps, one step, two steps and so on."""
    group_of = dict(zip(cast.people, cast.member_of, strict=True))
    starts: list[int | None] = []
    place = 0
    for step in script:
        found = _events_of(step, events, place, group_of)
        starts.append(found[0] if found else None)
        place = found[-1] + 1 if found else place
    ends = [len(events)]
    for start in reversed(starts):
        ends.append(ends[-1] if start is None else start)
    return ends[::-1]


def _events_of(step: Step, events: Sequence[ev.Event], place: int, group_of: dict[str, str]) -> list[int]:
    """The event with which the step begins, and for a group the same of each member."""
    ahead = range(place, len(events))
    if step.surprise is not None:
        return _first(ev.SurpriseThrown | ev.AmbushLaid, events, ahead)
    if step.round is not None:
        return list(
            islice((n for n in ahead if isinstance(events[n], ev.RoundBegan) and events[n].round == step.round), 1)
        )
    if step.is_ruling and step.job != "fall":
        return _first(ev.Ruled, events, ahead)
    found: dict[str, int] = {}
    for number in ahead if step.who and step.do != "hold" else ():
        event = events[number]
        if isinstance(event, ev.Action | ev.Delayed | ev.Fell) and _is_chosen(event, step):
            if step.who in (event.who, group_of[event.who]) and event.who not in found:
                found[event.who] = number
            elif found:
                break
        elif found and isinstance(event, ev.RoundBegan):
            break
    return list(found.values())


def _first(kind: type | UnionType, events: Sequence[ev.Event], ahead: range) -> list[int]:
    return list(islice((number for number in ahead if isinstance(events[number], kind)), 1))


def _is_chosen(event: ev.Event, step: Step) -> bool:
    if isinstance(event, ev.Fell):
        return step.fall is not None
    return not isinstance(event, ev.Boosted) and not (isinstance(event, ev.Attacked) and event.overwatch)


def told(step: Step, events: Sequence[ev.Event]) -> str:
    """What happened in a step, in a sentence or two."""
    if step.end:
        return {"turns": "Everyone has had their turn.", "grenade": "A grenade goes off."}.get(
            step.end, "The round ends."
        )
    if step.turn or step.do == "hold":
        return f"It is {step.turn}'s turn." if step.turn else f"{step.who} holds."
    lines = story(events)
    if step.is_ruling and step.job != "fall":
        return " ".join(line.text for line in lines if line.kind in ("ruling", "wound"))
    if step.who:
        if not any(line.kind == "action" for line in lines):
            lines = story(events, explain=True)  # The brief story leaves out a watch that sees nothing.
        parts = [line.text for line in lines if line.kind in ("action", "wound")]
        return " ".join(parts or [line.text for line in lines if line.kind == "note"])
    notes = [line.text for line in lines if line.kind in ("note", "wound") and line.text != "Nothing of note happens."]
    return " ".join(notes[:2] if step.round is None else [f"Round {step.round} begins.", *notes[:2]])


def told_in_brief(events: Sequence[ev.Event]) -> str:
    """What mattered in a stretch of many steps: who was hurt, and who left."""
    fates: dict[str, str] = {}
    for event in events:
        if isinstance(event, ev.Hit) and event.effect != "stopped":
            fates.setdefault(event.victim, "wounded")
        elif isinstance(event, ev.WentDown):
            fates[event.who] = "killed" if event.effect == "KIA" else "out of the fight"
        elif isinstance(event, ev.Left | ev.TakenOut):
            fates[event.who] = event.how
    worst_first = "killed", "out of the fight", "surrendered", "fled", "withdrew", "wounded"
    met = {fate: [who for who in fates if fates[who] == fate] for fate in worst_first}
    return " ".join(f"{fate.capitalize()}: {names(who)}." for fate, who in met.items() if who) or "Nobody is hurt."
