"""Guards, loads, vehicles, shells and lulls, in words."""

from skirmish import events as ev
from skirmish.output.story.actions import Subject
from skirmish.output.story.phrases import a, metres_between, place, the
from skirmish.scenario.values import duration


def tell_raid(event: ev.Event, who: Subject) -> str:
    match event:
        case ev.Roused():
            return _roused(event, who)
        case ev.RaisedAlarm():
            return who.does("raise", "the alarm") if event.first else who.does("pass", "on the alarm")
        case ev.Released():
            return who.does("are", "set free")
        case ev.RanOut():
            return who.does("run", f"out of ammunition for {the(event.weapon)}")
        case ev.Borne() if event.off:
            return f"{event.by} takes {who.name} with them"
        case ev.Borne():
            return who.does("are", f"now {place(event.at)}, with {event.by}")
        case ev.Drove() if event.comes:
            return f"{the(event.vehicle)} pulls up" + f", and lights up {the(event.lights)}" * bool(event.lights)
        case ev.Drove():
            return f"{the(event.vehicle)} drives off"
        case ev.Lull():
            return (
                f"There is a lull of {duration(event.length if event.length < 600 else 60 * round(event.length / 60))}"
            )
        case ev.ShellFell() if len(event.dice) != 2:
            return f"{a(event.weapon)} shell lands {place(event.at, 'near')}"
        case ev.ShellFell():
            off = metres_between(event.at, event.mark)
            return f"{a(event.weapon)} shell lands {f'{off:.0f} m from' if off >= 1 else 'on'} {place(event.mark, '')}"
    return ""


def _roused(event: ev.Roused, who: Subject) -> str:
    if event.was_asleep:
        return who.does("wake", f"at the sound of {event.by}" if event.cause == "heard" else "")
    if event.cause == "found":
        return who.does("find", f"{event.by} lying there")
    if event.cause in ("saw", "heard"):
        return who.does("see" if event.cause == "saw" else "hear", event.by)
    return who.does("are", "now on their guard")
