"""Checking a script step's `expect` against what happened."""

from collections.abc import Iterator, Sequence
from typing import Any

from skirmish import events
from skirmish.engine.state.fight import Fight
from skirmish.engine.state.person import Person
from skirmish.engine.vocabulary import Stage
from skirmish.prepare.names import Names
from skirmish.scenario.model.script import Expect
from skirmish.scenario.spelling import fold

Finding = tuple[str, Any, Any]
"""What was checked, what the script expected, and what the rules gave."""


def first_mismatch(
    expect: Expect, fight: Fight, names: Names, person: Person | None, happened: Sequence[events.Event]
) -> str:
    """Empty if everything is as expected."""
    throw = next((e.throw for e in happened if _is_own(e, person) and hasattr(e, "throw")), None)
    findings = [*_of_action(expect, fight, names, person, happened, throw), *_of_fight(expect, fight, names, happened)]
    for what, expected, got in findings:
        if expected is not None and _plain(expected) != _plain(got):
            working = f" ({_working(throw)})" if throw and what in ("dm", "total", "hit") else ""
            return f"it expects {what} to be {_shown(expected)}, and the rules give {_shown(got)}{working}"
    return ""


def _is_own(event: events.Event, person: Person | None) -> bool:
    return person is not None and isinstance(event, events.Action) and event.who == person.name


def _of_action(
    expect: Expect,
    fight: Fight,
    names: Names,
    person: Person | None,
    happened: Sequence[events.Event],
    throw: events.Throw | None,
) -> Iterator[Finding]:
    own = next((index for index, event in enumerate(happened) if _is_own(event, person)), 0)
    hit = next((event for event in happened[own:] if isinstance(event, events.Hit)), None)
    found = next((event.found for event in happened if isinstance(event, events.Searched | events.Watched)), None)
    succeeded = throw and (bool(found) if throw.needs is None else throw.total >= throw.needs)
    yield "actions", expect.actions, person and fight.turn.allowance
    yield "dm", expect.dm, throw and throw.dm
    yield "total", expect.total, throw and throw.total
    yield "hit", expect.hit, succeeded
    yield "location", expect.location, hit and hit.location
    yield "effect", expect.effect, hit and hit.effect
    yield "found", expect.found, found
    if expect.at is not None and (place := names.find_place(expect.at)):
        there = person is not None and place.holds[person.spot]
        yield "at", expect.at, expect.at if there else person and fight.where(person).name


def _of_fight(expect: Expect, fight: Fight, names: Names, happened: Sequence[events.Event]) -> Iterator[Finding]:
    def people(name: str) -> list[Person]:
        party = names.find_party(name)
        return [fight.people[each] for each in (party.members if party else ()) if fight.people[each].in_action()]

    settled = next((event for event in happened if isinstance(event, events.SurpriseSettled)), None)
    yield "free actions", expect.free_actions, settled and settled.free_actions
    results = {event.who: event.result for event in happened if isinstance(event, events.AmbushChecked)}
    for what, expected, value in (
        ("surprise", expect.surprised, lambda person: results.get(person.name, "ready")),
        ("initiative", expect.initiative, lambda person: person.initiative),
        ("Readiness", expect.readiness, lambda person: person.readiness),
    ):
        for name, wanted in expected.items():
            yield from ((f"the {what} of {person.name}", wanted, value(person)) for person in people(name))
            if not people(name):
                yield f"the {what} of {name}", wanted, None
    if expect.suppressed is not None:
        wanted_names = tuple(person.name for name in expect.suppressed for person in people(name))
        yield (
            "suppressed",
            wanted_names,
            tuple(each.name for each in fight.people if each.in_action() and each.suppressed),
        )
    outcome = [*fight.setup.camps, "draw"][fight.outcome] if fight.stage == Stage.OVER else "undecided"
    # Naming any one of the allies who won will do.
    allies = [side.name for side in fight.sides if fight.stage == Stage.OVER and side.camp == fight.outcome]
    if outcome == "draw" or _plain(expect.outcome) not in map(fold, allies):
        yield "the outcome", expect.outcome, outcome


def _plain(value: Any) -> Any:
    if isinstance(value, tuple):
        return set(map(_plain, value))
    return fold(value) if isinstance(value, str) else value


def _shown(value: Any) -> str:
    if isinstance(value, tuple):
        return ", ".join(value) or "none"
    if isinstance(value, bool):
        return str(value).lower()
    return "none" if value is None else str(value).replace("_", " ")


def _working(throw: events.Throw) -> str:
    parts = [f"{each.name} {each.value:+}" for each in throw.modifiers if not each.waived]
    return ", ".join([f"dice {' and '.join(map(str, throw.dice))}", *parts])
