"""Dying, and what comes after the fight, in words."""

from collections.abc import Sequence

from skirmish import events as ev
from skirmish.output.story.actions import Subject
from skirmish.output.story.phrases import mending
from skirmish.output.text import counted
from skirmish.scenario.values import duration

_HELP = {"first aid": "first aid comes", "physician": "a physician comes"}
_WITH = {"none": "with no care", "first aid": "with first aid alone", "physician": "under a physician"}
_TURNS = {"WIA": "grows worse {}, and is laid low (INC)", "INC": "grows worse {}, and is dying (KIA)"}
_DEATHS = {"no physician": "for want of a physician", "too late": "before the physician comes"}


def is_dying(log: Sequence[ev.Event], place: int) -> bool:
    """Whether this is the hit or the fall of someone who was not killed outright. The throw comes between the two."""
    match log[place]:
        case ev.Hit(effect="KIA", victim=who):
            near: Sequence[ev.Event] = log[place + 1 : place + 2]
        case ev.WentDown(effect="KIA", who=who):
            near = log[:place]
        case _:
            return False
    throws = [each for each in near if isinstance(each, ev.MortalWound) and each.who == who]
    return bool(throws) and throws[-1].minutes > 0


def tell_care(event: ev.Event, who: Subject) -> str:
    match event:
        case ev.MortalWound() if event.minutes:
            return who.does("are", f"dying, and will last {duration(60 * event.minutes)} without first aid")
        case ev.MortalWound():
            return who.does("die", "at once")
        case ev.Overcome():
            return who.does("are", f"overcome by {counted(event.wounds, 'wound')}, and out of the fight (INC)")
        case ev.CareBegan():
            return f"After the fight, {_prospects(event)}"
        case ev.Tended():
            patient = "their own wounds" if event.patient == event.who else event.patient
            return who.does("tend", patient) if event.treated else who.does("try", f"to tend {patient}, in vain")
        case ev.RecoveryThrown() if event.state == "KIA":
            return f"The physician {'saves' if event.mends else 'cannot save'} {who.name}"
        case ev.RecoveryThrown():
            turn = "mends {}" if event.mends else _TURNS[event.state]
            return f"{who.name} {turn.format(_WITH[event.care])}"
        case ev.Recovering():
            loss = ", but loses a point of Health for good" * event.saved
            return f"{who.name} will be {mending(event.fit_in, event.healed_in)}{loss}"
        case ev.Died():
            return who.does("die", _DEATHS.get(event.cause, "of their wounds"))
    return ""


def _prospects(event: ev.CareBegan) -> str:
    if event.care == "none":
        return f"there is no care for the wounded of {event.side}"
    soon = f"in {duration(event.wait)}" if event.wait else "at once"
    if event.wait_if_left is None:
        return f"{_HELP[event.care]} to {event.side} {soon}"
    later = f", and to any who are left there in {duration(event.wait_if_left)}" * (event.wait_if_left > event.wait)
    return f"the enemy holds the field, and {_HELP[event.care]} to {event.side} {soon}{later}"
