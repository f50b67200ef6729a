"""What people do, in words. Each sentence can tell several like actions at once."""

from collections.abc import Sequence
from itertools import pairwise

from skirmish import events as ev
from skirmish.output.story.phrases import (
    a,
    ahead,
    area,
    as_named,
    is_square,
    is_waypoint,
    metres_between,
    names,
    place,
    the,
)
from skirmish.output.text import listed

LEAVING = {"withdrew": "withdraw", "fled": "flee", "surrendered": "surrender"}
ON_A_ROUND = "on their round"
MOST_NAMED = 40
"""The longest list of hearers that is spelt out, in letters."""


class Subject:
    """One person or several, with verbs that agree."""

    def __init__(self, people: Sequence[str]) -> None:
        self.name = names(people)
        self.several = len(set(people)) > 1

    def verb(self, verb: str) -> str:
        if self.several:
            return verb
        irregular = {"are": "is", "have": "has", "try": "tries"}
        return irregular.get(verb) or verb + ("es" if verb.endswith(("s", "ch", "o")) else "s")

    def does(self, verb: str, rest: str = "") -> str:
        return f"{self.name} {self.verb(verb)} {rest}".rstrip()


def tell_actions(events: Sequence[ev.Event]) -> str:
    """Like actions, and whatever came of them that belongs in the same sentence."""
    deed = _deed([event for event in events if isinstance(event, ev.Action)])
    if isinstance(last := events[-1], ev.Suppressed):
        only_target = isinstance(events[0], ev.Attacked) and last.who == (events[0].target,)
        return f"{deed}, suppressing {'them' if only_target else names(last.who)}"
    doors = [the(event.door) for event in events if isinstance(event, ev.DoorOpened)]
    return f"{deed}, opening {listed(doors)}" if doors and not isinstance(events[0], ev.WorkedOnLock) else deed


def _deed(actions: Sequence[ev.Action]) -> str:
    who = Subject([action.who for action in actions])
    match action := actions[0]:
        case ev.Attacked():
            return _attack(who, action, [other.target for other in actions if isinstance(other, ev.Attacked)])
        case ev.Moved():
            return _move(who, [move for move in actions if isinstance(move, ev.Moved)])
        case ev.FiredOn():
            return who.does("lay", f"suppressing fire {place(action.target_at, 'on')} with {the(action.weapon)}")
        case ev.Threw():
            thrown = who.does("throw", f"{a(action.weapon)} {place(action.target_at, 'toward')}")
            if action.landed is None:
                return f"{thrown}, and it falls wide"
            timing = ", too well timed to run from" if action.timed else ""
            return f"{thrown}, and it lands {_landing(action.landed, action.target_at)}{timing}"
        case ev.OverwatchSet() if action.by_hand:
            return who.does("stand", "ready to strike")
        case ev.OverwatchSet():
            return who.does("keep", f"overwatch {place(action.place, 'on') if action.place else ''}")
        case ev.Searched():
            found = listed(map(the, action.found)) or "nothing"
            where = place(action.at).removeprefix("at ")
            return who.does("search", f"{where} and {who.verb('find')} {found}")
        case ev.Watched():
            return who.does("watch", f"and {who.verb('spot')} {names(action.found) or 'nobody'}")
        case ev.Reloaded():
            return who.does("reload")
        case ev.ChangedWeapon():
            return who.does("change", f"to {the(action.weapon)}")
        case ev.PickedUp():
            return who.does("pick", f"up {the(action.item)}")
        case ev.GaveFirstAid():
            patient = "their own wounds" if action.patient == action.who else action.patient
            return who.does("treat", patient) if action.treated else who.does("try", f"to treat {patient}, in vain")
        case ev.UsedDoor():
            return who.does("open" if action.open else "close", the(action.door))
        case ev.WorkedOnLock():
            deed = f"force {the(action.door)}" if action.by_force else f"pick the lock of {the(action.door)}"
            return who.does(*deed.split(" ", 1)) if action.gives else who.does("try", f"to {deed}, in vain")
        case ev.Lifted():
            return (
                who.does("take", f"hold of {action.load}")
                if action.led
                else who.does("lift", f"{action.load}, to carry them")
            )
        case ev.PutDown():
            return who.does("let", f"go of {action.load}") if action.led else who.does("put", f"{action.load} down")
        case ev.Freed():
            return who.does("free", action.prisoner)
        case ev.CalledFire():
            due = "this round" if action.lands_in == action.round else f"round {action.lands_in}"
            how = "" if action.well_called else ", but is out in their reckoning"
            return who.does("call", f"{action.weapon} fire {place(action.target_at, 'on')} for the end of {due}{how}")
        case ev.GaveOrders():
            hearers = names(action.to) or "nobody"
            brief = hearers if len(hearers) <= MOST_NAMED else f"{len(action.to)} allies"
            return who.does("give", f"orders to {brief}")
        case ev.Boosted():
            return who.does("seize", "the initiative")
        case ev.Recovered():
            return who.does("spend", "the round getting over the surprise")
        case ev.Left():
            how = LEAVING.get(action.how, "leave")
            if how == "flee":
                return f"{who.does(how)}, last seen {place(action.at)}"
            return who.does(how, place(action.at, "at" if how == "surrender" else "by way of"))
    raise NotImplementedError(type(action).__name__)


def _landing(landed: ev.Spot, target: ev.Spot) -> str:
    if landed.name == target.name:
        return "on target"
    return f"{metres_between(landed, target):.0f} m wide, {place(landed)}"


def _attack(who: Subject, attack: ev.Attacked, targets: list[str]) -> str:
    result = who.verb("hit" if attack.hit else "miss")
    whom = names(targets)
    if attack.how == "fire":
        burst = ("bursts " if who.several else "a burst ") if attack.burst else ""
        thrown = any(modifier.name.casefold() == "throwing" for modifier in attack.throw.modifiers)
        deed = who.does("throw", f"{the(attack.weapon)} at {whom}") if thrown else who.does("fire", f"{burst}at {whom}")
    else:
        deed = who.does("attack", f"{whom} {'unarmed' if attack.weapon == 'unarmed' else f'with {the(attack.weapon)}'}")
    pause = "," if " and " in whom or attack.overwatch else ""
    return f"{deed}{' from overwatch' if attack.overwatch else ''}{pause} and {result}"


def _move(who: Subject, moves: list[ev.Moved]) -> str:
    last = moves[-1]
    if last.crossing and last.crossing[0] < last.crossing[1]:
        made, needed = last.crossing
        return who.does("work", f"{place(last.toward, 'toward')} (move {made} of {needed})")
    latest = {move.who: move for move in moves}
    ends = [latest[person] for person in as_named(latest)]
    if is_search(last):
        guides = [move for move in ends if move.order.endswith("searching")] or ends[:1]
        reached = dict.fromkeys(place(move.through[-1], "") for move in guides)
        return who.does("search", f"as far as {listed(list(reached))}")
    if last.order == ON_A_ROUND:
        return who.does("walk", f"their round, {place(last.toward, 'to' if arrived(last) else 'toward')}")
    if any(move.breaks_away for move in moves):
        return who.does("break", f"away {place(last.toward, 'to' if arrived(last) else 'toward')}")
    if all(map(is_a_shift, moves)):
        squares = listed(list(dict.fromkeys(move.toward.name for move in ends)))
        return who.does("shift", f"to {squares} {place(area(last.toward), 'in')}")
    goal: ev.Spot | str = heading(last) if who.several or is_waypoint(last.toward) else last.toward
    if not heading(last):
        goal = listed(list(dict.fromkeys(move.toward.name for move in ends)))
    if arrived(last) and not is_waypoint(last.toward):
        return who.does("move", place(goal, "to"))
    metres = sum(metres_between(*step) for move in moves for step in pairwise(move.through))
    distance = f"{metres:.0f} m " if metres >= 1 and not who.several else ""
    return who.does("move", distance + place(goal, "toward"))


def heading(move: ev.Moved) -> str:
    """The place that a move is bound for: for a waypoint, the position ahead. A square with no other name has none."""
    if is_waypoint(move.toward):
        return ahead(*move.through[-2:]) if len(move.through) > 1 else move.toward.label
    return "" if move.toward.label == move.toward.name and is_square(move.toward) else area(move.toward)


def is_search(move: ev.Moved) -> bool:
    return move.order.endswith(("searching", "search party"))


def is_a_shift(move: ev.Moved) -> bool:
    """A few steps, from one square of a named area to another."""
    return arrived(move) and len(move.through) <= 3 and move.toward.label != area(move.toward) == area(move.through[0])


def arrived(move: ev.Moved) -> bool:
    return move.through[-1].name == move.toward.name
