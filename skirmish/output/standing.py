"""Where each person is and how they are, followed through a log."""

from dataclasses import dataclass

from skirmish import events as ev
from skirmish.engine.vocabulary import Effect
from skirmish.output.glimpses import Appeared


@dataclass
class Standing:
    side: str
    at: ev.Spot
    status: str
    presence: str = "in action"
    state: str = ""
    """`unaware` or `asleep`, if they are."""


def follow(people: dict[str, Standing], event: ev.Event) -> str:
    """Returns whom the event has changed, if anyone."""
    match event:
        case ev.Entered():
            people[event.who] = Standing(event.side, event.at, "WIA" if event.wounds else "unhurt")
            if event.state == "captive":
                people[event.who].presence = "surrendered"
            else:
                people[event.who].state = event.state
        case ev.Roused():
            people[event.who].state = ""
        case ev.Borne():
            people[event.who].at = event.at
        case Appeared():
            people[event.who] = Standing(event.side, event.at, event.status, event.presence, event.state)
        case ev.Moved():
            people[event.who].at = event.through[-1]
        case ev.Hit() if event.effect != "stopped":
            victim = people[event.victim]
            victim.status = max(victim.status, event.effect, key=Effect.NAMES.index)
            return event.victim
        case ev.WentDown():
            people[event.who].presence, people[event.who].status = "down", event.effect
        case ev.Healed():
            people[event.who].status = "unhurt"
        case ev.Placed():
            people[event.who].at = event.at
            if event.returns:
                people[event.who].presence = "in action"
        case ev.Left() | ev.TakenOut():
            people[event.who].presence = event.how
        case ev.Escaped():
            people[event.who].presence = "escaped"
        case _:
            return ""
    return event.who
