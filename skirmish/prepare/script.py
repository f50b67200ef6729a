"""The faults in a script that show without playing it."""

from skirmish.engine.actions.action import Action, Target
from skirmish.engine.actions.table import BY_NAME
from skirmish.engine.vocabulary import EVERYWHERE, NOTHING, TOWARD, Purpose
from skirmish.errors import Location
from skirmish.prepare.names import Names
from skirmish.prepare.weapons import armour_ratings
from skirmish.scenario.model.scenario import Spec
from skirmish.scenario.model.script import ACTION_KEYS, Step
from skirmish.scenario.spelling import find, fold

IN_PAIRS = ("attack", "watch", "first_aid", "breakfall", "morale", "blast", "tending", "recovery", "lock")
OF_AN_ACTION = ("with_", "wound", "dm", "waive", "extra_action")


def check_script(spec: Spec, names: Names) -> None:
    for index, step in enumerate(spec.script):
        check_step(step, spec, names, ("script", index), f"Step {index + 1}")


def check_step(step: Step, spec: Spec, names: Names, location: Location, title: str) -> None:
    _check_target(step, names, location)
    _check_names(step, names, location)
    _check_kit(step, spec, names, (*location, "kit"))
    _check_dice(step, names, location, title)
    _check_pairs(step, names, location, title, spec.rules.wounds.chart.startswith("d66"))


def action_called(verb: str) -> Action:
    return BY_NAME["move" if verb == TOWARD else verb]


def dice_are_for(step: Step) -> int:
    """The `Purpose` of its `dice`, or NOTHING."""
    if step.is_action:
        return action_called(step.action[0]).dice
    return Purpose.BREAKFALL if step.job == "fall" else NOTHING


def _check_target(step: Step, names: Names, location: Location) -> None:
    if step.job not in ACTION_KEYS:
        return
    (verb, name), at = step.action, (*location, step.job)
    target = action_called(verb).target
    if target == Target.PERSON:
        names.index("person", name, names.people, at)
    elif target == Target.SPOT or (target == Target.PLACE and fold(name) != EVERYWHERE):
        names.place(name, at)
    elif target == Target.WEAPON:
        names.weapon(name, at)
    elif target == Target.DOOR:
        names.index("door", name, names.doors, at)


def _check_kit(step: Step, spec: Spec, names: Names, location: Location) -> None:
    if (kit := step.kit) is None:
        return
    if kit.weapons is None and kit.ammunition is None and kit.armour is None:
        names.refuse(location, "This `kit` changes nothing.", "Give it `weapons`, `ammunition` or `armour`.")
    for index, name in enumerate(kit.weapons or ()):
        names.weapon(name, (*location, "weapons", index))
    for name in kit.ammunition if isinstance(kit.ammunition, dict) else ():
        names.weapon(name, (*location, "ammunition", name))
    armour_ratings(kit.armour or (), spec, names, location)


def _check_names(step: Step, names: Names, location: Location) -> None:
    expect = step.expect
    if step.who is not None:
        names.party(step.who, (*location, "who"))
    for index, name in enumerate(step.via):
        names.place(name, (*location, "via", index))
    if step.via and step.move is None and step.toward is None:
        names.refuse((*location, "via"), "`via` belongs with `move` or `toward`.", "Take it out.")
    if step.with_ is not None:
        names.weapon(step.with_, (*location, "with"))
    if step.put is not None:
        names.place(step.put, (*location, "put"))
    if step.turn is not None:
        names.index("person", step.turn, names.people, (*location, "turn"))
    for name in step.count:
        if find(name, names.groups) is None:
            names.unknown((*location, "count", name), "group", name, names.groups)
    for key in ("surprise", "initiative", "throws", "boost", "idle"):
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
    if step.idle and step.job not in ("round", "surprise"):
        cause = f"{title} has `idle`, but does not begin a round."
        names.refuse((*location, "idle"), cause, "Put it in a step such as `{round: 1, idle: ...}`.")
    for key in () if step.is_action or step.job == "fall" else OF_AN_ACTION:
        if getattr(step, key) and key != step.job:
            cause = f"{title} has `{key.rstrip('_')}`, which belongs with an action."
            names.refuse((*location, key.rstrip("_")), cause, "Move it to a step that has `who` and an action.")
    if dice_are_for(step) == Purpose.INITIATIVE or not step.dice:
        return
    party = None if step.who is None else names.find_party(step.who)
    most = 2 * len(party.members) if party and dice_are_for(step) != NOTHING else 0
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
