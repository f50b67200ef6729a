"""The faults in a script that show without playing it."""

from skirmish.errors import Location
from skirmish.prepare.names import Names, find
from skirmish.scenario.model.scenario import Spec
from skirmish.scenario.model.script import Step
from skirmish.scenario.spelling import fold

EVERYWHERE = "everywhere"
THROWS_2D6 = ("attack", "throw", "watch", "treat", "fall")
IN_PAIRS = ("attack", "watch", "first_aid", "breakfall", "morale", "blast")
OF_AN_ACTION = ("with_", "wound", "dm", "waive", "extra_action")


def check_script(spec: Spec, names: Names) -> None:
    for index, step in enumerate(spec.script):
        _check_names(step, names, ("script", index))
        _check_dice(step, names, ("script", index), f"Step {index + 1}")
        _check_pairs(step, names, ("script", index), f"Step {index + 1}", spec.rules.wounds.chart.startswith("d66"))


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
    for index, name in enumerate(step.via):
        names.place(name, (*location, "via", index))
    if step.via and step.move is None and step.toward is None:
        names.refuse((*location, "via"), "`via` belongs with `move` or `toward`.", "Take it out.")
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
    if expect.outcome is not None and fold(expect.outcome) != "draw" and find(expect.outcome, names.sides) is None:
        for side in expect.outcome.split(" + "):
            names.side(side, (*location, "expect", "outcome"))


def _check_dice(step: Step, names: Names, location: Location, title: str) -> None:
    if step.round is None and (step.initiative or step.boost):
        cause = f"{title} gives initiative, but does not begin a round."
        names.refuse(location, cause, "Put it in a step such as `{round: 1, initiative: ...}`.")
    for key in (key.rstrip("_") for key in OF_AN_ACTION if step.who is None and getattr(step, key)):
        cause = f"{title} has `{key}`, which belongs with an action."
        names.refuse((*location, key), cause, "Move it to a step that has `who`.")
    if step.do == "recover" or not step.dice:
        return
    party = None if step.who is None else names.find_party(step.who)
    most = 2 * len(party.members) if party and any(getattr(step, key) is not None for key in THROWS_2D6) else 0
    if (spare := len(step.dice) - most) > 0:
        cause = f"{title} has {spare} more {'die' if spare == 1 else 'dice'} than it throws."
        names.refuse((*location, "dice"), cause, "Take out what is left over. Wound dice go under `wound`.")
    else:
        _check_2d6(step.dice, names, (*location, "dice"), title)


def _check_pairs(step: Step, names: Names, location: Location, title: str, d66: bool) -> None:
    """Half a throw is a slip, and must not be made up from the seed."""
    if d66 and isinstance(step.wound, tuple):
        _check_2d6(step.wound, names, (*location, "wound"), title)
    for name, throws in step.throws.items():
        for purpose, faces in throws.items():
            if purpose in IN_PAIRS or (purpose == "wound" and d66):
                _check_2d6(faces, names, (*location, "throws", name, purpose), title)


def _check_2d6(faces: tuple[int, ...], names: Names, location: Location, title: str) -> None:
    if misfits := [face for face in faces if not 1 <= face <= 6]:
        names.refuse(location, f"{title} has a {misfits[0]} on a d6.", "Give each die as it fell, as in [3, 4].")
    elif len(faces) % 2:
        names.refuse(location, f"{title} is a die short.", "Give both dice of each throw, as in [3, 4].")
