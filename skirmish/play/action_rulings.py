"""The referee's rulings on one action or fall."""

from collections.abc import Sequence

from skirmish import events
from skirmish.engine.state.fight import Fight
from skirmish.engine.state.person import Person
from skirmish.engine.vocabulary import NOTHING, Effect, Location
from skirmish.scenario.model.script import ChosenWound, Step
from skirmish.scenario.spelling import fold, quoted


def rule(fight: Fight, step: Step, person: Person) -> None:
    """Put the rulings in force for one action, and mark them in the log."""
    ruling, chosen = fight.directions.ruling, step.wound if isinstance(step.wound, ChosenWound) else None
    ruling.who, ruling.dm = person.index, step.dm
    ruling.waived = _waived(fight, step, person) if step.waive else []
    ruling.location = Location.NAMES.index(chosen.location.replace("_", " ")) if chosen else NOTHING
    ruling.effect = Effect.NAMES.index(chosen.effect) if chosen else NOTHING
    if said := words(step):
        fight.tell(events.Ruled(person.name, "; ".join(said.values())))


def _waived(fight: Fight, step: Step, person: Person) -> list[str]:
    """As the script spells them, and as the rules do."""
    named = [*fight.setup.skill_names, *person.profile.conditions, *(each.name for each in fight.setup.weapons)]
    waived = set(map(fold, step.waive))
    return [name.casefold() for name in (*step.waive, *named) if fold(name) in waived]


def words(step: Step) -> dict[str, str]:
    """For each ruling that it has, by key."""
    chosen = step.wound if isinstance(step.wound, ChosenWound) else None
    said = {
        "note": step.note,
        "extra_action": "an extra action" if step.extra_action else "",
        "dm": f"DM {step.dm:+}" if step.dm else "",
        "waive": f"waives {', '.join(step.waive)}" if step.waive else "",
        "wound": f"any wound is {chosen.effect} in the {chosen.location.replace('_', ' ')}" if chosen else "",
        "fall": f"a fall of {step.fall:g} m" if step.fall is not None else "",
    }
    return {key: text for key, text in said.items() if text}


def idle_ruling(step: Step, actors: Sequence[str], happened: Sequence[events.Event]) -> tuple[str, str] | None:
    """Why a ruling changed nothing, and the remedy. Such a ruling is most likely a slip."""
    return idle_dm(step, actors, happened) or idle_wound(step, happened)


def idle_dm(step: Step, actors: Sequence[str], happened: Sequence[events.Event]) -> tuple[str, str] | None:
    throws = [
        throw
        for event in happened
        if getattr(event, "who", None) in actors and isinstance(event, events.Action | events.Fell)
        if (throw := getattr(event, "throw", None) or getattr(event, "breakfall", None))
    ]
    if (step.dm or step.waive) and not throws:
        return f"it rules on a throw with `{'dm' if step.dm else 'waive'}`, and none is made", "Take the ruling out."
    modifiers = [modifier for throw in throws for modifier in throw.modifiers]
    for name in step.waive:
        if not any(each.waived and fold(each.name) == fold(name) for each in modifiers):
            has = ", ".join(dict.fromkeys(each.name for each in modifiers))
            remedy = f"Its modifiers are: {has}." if has else "It has none."
            return f"it waives {quoted(name)}, and the throw has no such modifier", remedy
    return None


def idle_wound(step: Step, happened: Sequence[events.Event]) -> tuple[str, str] | None:
    if isinstance(step.wound, ChosenWound) and not any(isinstance(e, events.Hit) and not e.dice for e in happened):
        return "it chooses a wound, and nobody is hit", "Take `wound` out, or give dice or a `dm` that hit."
    return None
