"""The dice and modifiers behind an event: in brief, and with every part named."""

from collections.abc import Iterable

from skirmish import events as ev
from skirmish.output.story.actions import MOST_NAMED
from skirmish.output.story.phrases import metres_between, names, place, the

_NOT_ORDERS = {
    "": "",
    "script": "",
    "player": "",
    "referee": "",
    "tactic": "Chosen by a tactic written in Python.",
    "overwatch": "Set off by overwatch.",
    "on their round": "They suspect nothing.",
    "broken": "Their morale has broken.",
}
_SUPPRESSORS = {"burst": "Automatic fire", "shooters": "Fire from enough shooters", "blast": "A blast"}


def in_brief(event: ev.Event) -> str:
    """Such as `6+4 -1 = 9, needs 10`. Empty when no dice were thrown."""
    match event:
        case ev.Hit():
            return f"{_chart_throw(event)} on the wound chart" if event.dice else "the referee's choice"
        case ev.Counted():
            return "+".join(map(str, event.dice))
        case ev.MortalWound():
            return f"{event.die} on a d100"
        case ev.SurpriseThrown() | ev.AmbushLaid():
            return ""
        case ev.AmbushChecked():
            return "a natural 1" if event.throw.dice == (1,) else f"{event.throw.total} against {event.difficulty}"
    throw = getattr(event, "throw", None)
    if not isinstance(throw, ev.Throw) or not throw.dice:
        return ""
    dice = "+".join(map(str, throw.dice)) + (f" {throw.dm:+}" if throw.dm else "")
    return f"{dice} = {throw.total}" + ("" if throw.needs is None else f", needs {throw.needs}")


def in_full(event: ev.Event) -> list[str]:
    lines = _workings(event)
    order = event.order if isinstance(event, ev.Action | ev.Delayed) else ""
    return [line for line in (*lines, _NOT_ORDERS.get(order, f"Order: {order}")) if line]


def _workings(event: ev.Event) -> list[str]:
    match event:
        case ev.Attacked():
            metres = metres_between(event.at, event.target_at)
            target = f"The target is {metres:.0f} m away, {place(event.target_at)}"
            shot = f"With {the(event.weapon)}, {place(event.at, 'from')}. {target}."
            return [shot if event.how == "fire" else "", _throw("Attack", event.throw)]
        case ev.Hit():
            return [_wound(event)]
        case ev.Moved():
            return [f"Now {place(event.through[-1])}." if event.through[-1].name != event.toward.name else ""]
        case ev.FiredOn():
            return ["It counts as a shot, and throws no dice."]
        case ev.GaveOrders():
            return [f"Heard by {hearers}." if len(hearers := names(event.to)) > MOST_NAMED else ""]
        case ev.Boosted():
            return [f"Initiative is raised for the round, {'at no cost' if event.free else 'for an action'}."]
        case ev.Recovered():
            return [f"The new initiative die is {event.die}."]
        case ev.Counted():
            return [f"Dice: {_faces(event.dice)}." if event.dice else "The script gives the number."]
        case ev.Entered():
            return [f"Orders: {'; '.join(event.orders)}" if event.orders not in ((), ("doctrine default",)) else ""]
        case ev.SurpriseThrown():
            return [_throw(f"{event.who}, for {event.side}", event.throw)]
        case ev.AmbushLaid():
            return [_throw(f"By {event.method}", event.throw)]
        case ev.AmbushChecked():
            return [f"{_throw(f'Check when {event.alertness}', event.throw)} The difficulty is {event.difficulty}."]
        case ev.StealthChecked():
            return [
                _throw(f"Stealth of {event.who}", event.stealth),
                _throw(f"Awareness of {event.watcher}", event.awareness),
            ]
        case ev.Readied():
            return [
                _readiness(event),
                _sum("Initiative", event.initiative_parts, event.initiative),
            ]
        case ev.Suppressed():
            return [f"{_SUPPRESSORS.get(event.cause, 'Fire')} covers {event.radius:g} m {place(event.at, 'round')}."]
        case ev.Fell():
            return [_throw("Breakfall", event.breakfall), _sum("Wounds", event.wound_parts, event.wounds)]
        case ev.Exploded():
            return [f"It reaches {event.radius:g} m." if event.radius else ""]
        case ev.ShellFell():
            strays = (
                "It strays toward {} o'clock, by {} in 10 of its scatter.".format(*event.dice)
                if len(event.dice) == 2
                else ""
            )
            return [strays, f"It reaches {event.radius:g} m." if event.radius else ""]
        case ev.SmokeRose():
            until = "" if event.until is None else f", until round {event.until} ends"
            return [f"It covers {event.radius:g} m{until}."]
        case ev.Strayed():
            return [f"The die is {event.die:,}, and {event.at_most:,} or less hits a bystander."]
        case ev.ExperienceThrown() | ev.MortalWound():
            return [f"The die is {event.die}."]
    throw = getattr(event, "throw", None)
    return [_throw(_THROWN_FOR.get(type(event), "Throw"), throw)] if isinstance(throw, ev.Throw) else []


_THROWN_FOR: dict[type[ev.Event], str] = {
    ev.Searched: "Search",
    ev.WorkedOnLock: "The lock",
    ev.CalledFire: "The call",
    ev.Watched: "Watch",
    ev.Glanced: "Glance",
    ev.GaveFirstAid: "First aid",
    ev.Tended: "First aid",
    ev.RecoveryThrown: "Recovery",
    ev.CaughtInBlast: "Blast",
    ev.MoraleTested: "Morale",
}


def _throw(purpose: str, throw: ev.Throw) -> str:
    if not throw.dice:
        return ""
    dice = f"{len(throw.dice) if len(throw.dice) > 1 else ''}d{throw.sides} gives {_faces(throw.dice)}"
    needs = "" if throw.needs is None else f", needing {throw.needs}"
    fumble = " A natural 1 fails." if (throw.sides, throw.dice) == (20, (1,)) else ""
    return f"{purpose}: {', '.join([dice, *_parts(throw.modifiers)])}. Total {throw.total}{needs}.{fumble}"


def _readiness(readied: ev.Readied) -> str:
    changes = [part for part in readied.readiness_parts if part.name != "Readiness"]
    usual = sum(part.value for part in readied.readiness_parts if part.name == "Readiness")
    return f"Readiness: usually {usual}, {', '.join(_parts(changes))}." if changes else ""


def _sum(name: str, parts: Iterable[ev.Modifier], total: int) -> str:
    named = _parts(parts)
    return f"{name}: {', '.join(named)}. Total {total}." if named else ""


def _parts(modifiers: Iterable[ev.Modifier]) -> list[str]:
    signed = ((part, f"{part.value}" if part.name == "die" else f"{part.value:+}") for part in modifiers)
    return [f"{part.name} {value}{' (waived)' if part.waived else ''}" for part, value in signed]


def _faces(dice: Iterable[int]) -> str:
    return " and ".join(map(str, dice))


def _chart_throw(hit: ev.Hit) -> str:
    return "".join(map(str, hit.dice)) if hit.chart.startswith("d66") else ", ".join(f"{die:,}" for die in hit.dice)


def _wound(hit: ev.Hit) -> str:
    if not hit.dice:
        return "The referee chose the wound."
    result = "KIA, which a blunt blow makes INC" if hit.knocked_out else hit.effect
    result = "WIA, which being taken unawares makes INC" if hit.felled else result
    result = "stopped by armour" if hit.effect == "stopped" else result
    return f"Wound: {_chart_throw(hit)} on the {hit.chart} chart is {hit.location}, {result}."
