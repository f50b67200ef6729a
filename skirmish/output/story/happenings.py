"""Everything but actions, in words: the set-up, surprise, each round's opening, and consequences."""

import re
from collections.abc import Sequence
from typing import TypeVar

from skirmish import events as ev
from skirmish.output.glimpses import Appeared, DoorSeen, Vanished
from skirmish.output.story.actions import LEAVING, Subject
from skirmish.output.story.care import tell_care
from skirmish.output.story.phrases import a, area, names, place, the
from skirmish.output.story.raids import tell_raid
from skirmish.output.text import counted, listed

E = TypeVar("E", bound=ev.Event)

_OWNER = re.compile(r"^sides\..+?\.members\.")
_START = re.compile(r"sides\..+?\.members\..+\.at")
_MOST_DICE_TOLD = 4
_AMBUSHED = {"surprised": "taken by surprise", "slowed": "slow to react", "ready": "not surprised"}


def people_in(event: ev.Event) -> tuple[str, ...]:
    """Whom an event is about."""
    who = event.victim if isinstance(event, ev.Hit) else getattr(event, "who", "")
    return who if isinstance(who, tuple) else (who,) if who else ()


def tell_happenings(events: Sequence[ev.Event], dying: bool = False) -> str:
    """`dying` if they tell of a KIA who is not dead yet."""
    who = Subject([person for event in events for person in people_in(event)])
    text = _setting_up(events, who) or _surprise(events, who) or _round(events, who)
    text = text or _consequence(events[0], who, dying) or _by_ruling(events[0], who) or _glimpse(events[0], who)
    text = text or tell_care(events[0], who) or tell_raid(events[0], who)
    if not text:
        raise NotImplementedError(type(events[0]).__name__)
    return text


def _like(first: E, events: Sequence[ev.Event]) -> list[E]:
    return [event for event in events if isinstance(event, type(first))]


def _setting_up(events: Sequence[ev.Event], who: Subject) -> str:
    match event := events[0]:
        case ev.Drawn():
            values = "; ".join(f"{_drawn(path)} is {value}" for path, value in event.values.items())
            return f"By chance{f', for {who.name}' if event.who else ''}: {values}"
        case ev.Counted():
            return f"The count for {event.group} comes to {event.count}"
        case ev.Entered():
            return _entrance(event, who)
        case ev.TookCommand():
            if event.after:
                return who.does("take", f"over from {event.after} as leader of {event.unit}")
            return who.does("are", f"the leader of {event.unit}")
        case ev.Joined():
            return f"The fight draws in {event.side}, on the side of {event.joins}"
    return ""


def _entrance(event: ev.Entered, who: Subject) -> str:
    weapons = [weapon for weapon in event.weapons if weapon != "unarmed"]
    facts = [f"Readiness {event.readiness}", listed(weapons) or "unarmed"]
    facts += ["hidden"] * event.hidden + ["suppressed"] * event.pinned + [event.state] * bool(event.state)
    facts += [f"with {listed(map(the, event.carries))}"] if event.carries else []
    facts += [f"wounded in {listed(map(the, event.wounds))}"] if event.wounds else []
    side = "" if who.name.startswith(event.side) else f" ({event.side})"
    verb = who.verb("arrive" if event.reinforcement else "are")
    return f"{who.name}{side} {verb} {place(area(event.at) if who.several else event.at)}: {', '.join(facts)}"


def _surprise(events: Sequence[ev.Event], who: Subject) -> str:
    match event := events[0]:
        case ev.SurpriseThrown():
            return "Surprise totals: " + ", ".join(f"{e.throw.total} for {e.side}" for e in _like(event, events))
        case ev.SurpriseSettled():
            if not event.side:
                return "It is a tie, so nobody is surprised"
            return f"That gives {event.side} {counted(event.free_actions, 'free action')}"
        case ev.AmbushLaid():
            return who.does("set", f"the difficulty of the ambush by {event.side}, at {event.difficulty}")
        case ev.AmbushChecked():
            return who.does("are", _AMBUSHED[event.result])
        case ev.AmbushBlown():
            return f"The ambush by {event.side} is found out, so there is no surprise"
        case ev.StealthChecked():
            return f"{event.watcher} {'notices' if event.noticed else 'fails to notice'} {event.who}"
        case ev.Glanced():
            return who.does("notice", event.hider) if event.noticed else who.does("fail", f"to notice {event.hider}")
        case ev.Revealed():
            cause = {
                "ruling": "no longer hidden",
                "attacked": "given away by the attack",
                "spotted": f"spotted by {event.by}" if event.by else "spotted",
                "stumbled on": f"stumbled on by {event.by}" if event.by else "stumbled on",
            }
            return who.does("are", cause[event.cause]) if event.cause in cause else who.does("spring", "the ambush")
    return ""


def _round(events: Sequence[ev.Event], who: Subject) -> str:
    match event := events[0]:
        case ev.InitiativeThrown():
            if len(events) > _MOST_DICE_TOLD:
                return f"{len(events)} people throw initiative"
            return "Initiative dice: " + ", ".join(f"{e.die} for {e.who}" for e in _like(event, events))
        case ev.Readied():
            return who.does("have", f"Readiness {event.readiness} and initiative {event.initiative}")
        case ev.Idled():
            return who.does("do", f"nothing: {event.reason}")
        case ev.Delayed():
            return who.does("wait", "until the end of the round")
        case ev.Ruled():
            return f"Referee{f', on {who.name}' if event.who else ''}: {event.ruling}"
        case ev.Sighting():
            sides = listed(event.sides)
            return who.does("are", f"{'in sight of' if event.in_sight else 'out of sight of'} {sides}")
        case ev.ExperienceThrown():
            return who.does("gain", "experience" if event.gained else "no experience")
        case ev.Ended():
            why = f"an objective decided it ({event.objective})" if event.objective else event.reason
            return f"{'It is a draw' if event.outcome == 'draw' else f'Victory goes to {event.outcome}'}: {why}"
    return ""


def _drawn(path: str) -> str:
    return "the starting place" if _START.fullmatch(path) else _OWNER.sub("", path)


def _consequence(event: ev.Event, who: Subject, dying: bool) -> str:
    match event:
        case ev.Hit():
            return _wound(event, dying)
        case ev.WentDown():
            return who.does("fall", ("dead " if event.effect == "KIA" and not dying else "") + place(event.at))
        case ev.Dropped():
            return who.does("drop", the(event.weapon))
        case ev.Suppressed():
            cause = {"burst": f" by {event.by}", "blast": " by the blast"}
            return who.does("are", f"suppressed{cause.get(event.cause, '')}")
        case ev.DoorOpened():
            return who.does("open", f"{the(event.door)} in passing")
        case ev.Fell():
            return who.does("fall", f"{event.metres:g} m{'' if event.wounds > 0 else ', unhurt'}")
        case ev.MinesFound():
            return f"{who.name} has found a minefield, and their side will keep out of it if they can"
        case ev.Exploded():
            if event.mine:
                return f"{event.by} sets off {a(event.weapon)} {place(event.at)}"
            return f"The {event.weapon.removeprefix('the ')} goes off {place(event.at)}"
        case ev.CaughtInBlast():
            return who.does("are", "caught by the blast") if event.hit else who.does("escape", "the blast")
        case ev.Strayed():
            result = f"strays and hits {event.victim}" if event.victim else "hits no bystander"
            return f"The shot by {event.who} {result}"
        case ev.SmokeRose():
            return f"Smoke rises {place(event.at)}"
        case ev.SmokeCleared():
            return f"The smoke clears {place(event.at)}"
        case ev.MoraleTested():
            blow = {"losses": "the losses", "overrun": "being overrun"}.get(event.cause, "the loss of the leader")
            return who.does("stand", f"firm despite {blow}") if event.held else who.does("break", f"at {blow}")
        case ev.Escaped():
            return who.does("escape", place(event.at, "by way of"))
    return ""


def _by_ruling(event: ev.Event, who: Subject) -> str:
    match event:
        case ev.Healed():
            return who.does("have", "no wounds now")
        case ev.Rallied():
            return who.does("take", "heart again")
        case ev.Placed():
            return who.does("are", f"{'back in the fight,' if event.returns else 'now'} {place(event.at)}")
        case ev.TakenOut():
            return who.does(LEAVING.get(event.how, "leave"))
        case ev.Rearmed():
            return who.does("have", "empty hands" if event.in_hand == "unarmed" else f"{the(event.in_hand)} in hand")
        case ev.DoorSwung():
            return f"{the(event.door)} {'opens' if event.open else 'closes'}"
    return ""


def _glimpse(event: ev.Event, who: Subject) -> str:
    match event:
        case Appeared():
            where = place(area(event.at) if who.several else event.at)
            if event.presence == "down":
                return who.does("lie", f"{'dead' if event.status == 'KIA' else 'out of the fight'} {where}")
            state = ", a prisoner" if event.presence == "surrendered" else ", wounded" * (event.status == "WIA")
            state += f", {event.state}" * bool(event.state)
            return who.does("are", f"seen {where}{state}")
        case Vanished():
            return who.does("are", "out of sight")
        case DoorSeen():
            return f"{the(event.door)} is {'open' if event.open else 'shut'}"
    return ""


def _wound(hit: ev.Hit, dying: bool) -> str:
    victim, where = names([hit.victim]), the(hit.location)
    if hit.effect == "stopped":
        return f"{victim} is hit in {where}, but armour stops it"
    if hit.effect == "WIA":
        return f"{victim} is wounded in {where} (WIA)"
    fate = "killed" if hit.effect == "KIA" else "knocked out" if hit.knocked_out else "put out of the fight"
    unawares = "taken unawares, " * hit.felled
    return f"{victim} is {unawares}hit in {where} and {'gravely wounded' if dying else fate} ({hit.effect})"
