"""The faults in a script that show without playing it."""

from skirmish.errors import Location
from skirmish.prepare.names import Names, find
from skirmish.scenario.model.scenario import Spec
from skirmish.scenario.model.script import Step
from skirmish.scenario.words import fold

EVERYWHERE = "everywhere"
THROWS_2D6 = ("attack", "throw", "watch", "treat", "fall")


def check_script(spec: Spec, names: Names) -> None:
    for index, step in enumerate(spec.script):
        _check_names(step, names, ("script", index))
        _check_dice(step, names, ("script", index), f"Step {index + 1}")


def _check_names(step: Step, names: Names, location: Location) -> None:
    expect = step.expect
    if step.who is not None:
        names.party(step.who, (*location, "who"))
    for key in ("attack", "treat"):
        if (name := getattr(step, key)) is not None:
            names.index("person", name, names.people, (*location, key))
    for key in ("suppress", "throw", "move", "toward", "overwatch"):
        if (name := getattr(step, key)) is not None and (key, fold(name)) != ("overwatch", EVERYWHERE):
            names.place(name, (*location, key))
    for key, name in (("ready", step.ready), ("with", step.with_)):
        if name is not None:
            names.weapon(name, (*location, key))
    for key in ("open", "close"):
        if (name := getattr(step, key)) is not None:
            names.index("door", name, names.doors, (*location, key))
    for name in step.count:
        if find(name, names.groups) is None:
            names.unknown((*location, "count", name), "group", name, names.groups)
    for key in ("surprise", "initiative", "throws", "boost"):
        for name in getattr(step, key) or ():
            names.party(name, (*location, key))
    for key in ("surprised", "initiative", "readiness", "suppressed"):
        for name in getattr(expect, key) or ():
            names.party(name, (*location, "expect", key))
    if expect.at is not None:
        names.place(expect.at, (*location, "expect", "at"))


def _check_dice(step: Step, names: Names, location: Location, title: str) -> None:
    if step.round is None and (step.initiative or step.boost):
        cause = f"{title} gives initiative, but does not begin a round."
        names.refuse(location, cause, "Put it in a step such as `{round: 1, initiative: ...}`.")
    if step.do == "recover" or not step.dice:
        return
    party = None if step.who is None else names.find_party(step.who)
    most = 2 * len(party.members) if party and any(getattr(step, key) is not None for key in THROWS_2D6) else 0
    if len(step.dice) > most:
        cause = f"{title} has {len(step.dice) - most} more dice than it throws."
        names.refuse((*location, "dice"), cause, "Take out what is left over. Wound dice go under `wound`.")
    elif len(step.dice) % 2:
        names.refuse((*location, "dice"), f"{title} is a die short.", "Give both dice of each throw, as in [3, 4].")
    for face in step.dice:
        if not 1 <= face <= 6:
            names.refuse((*location, "dice"), f"{title} has a {face} on a d6.", "Give each die as it fell, 1 to 6.")
