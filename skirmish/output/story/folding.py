"""Which events a story leaves out, and which it tells together in one sentence."""

from collections.abc import Hashable, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import takewhile

from skirmish import events as ev
from skirmish.output.glimpses import Appeared, Heard, Vanished
from skirmish.output.story.actions import ON_A_ROUND, arrived, heading, is_a_shift, is_search
from skirmish.output.story.happenings import people_in
from skirmish.output.story.phrases import area, is_waypoint

_RULED = ev.Healed | ev.Rallied | ev.Rearmed | ev.DoorSwung | ev.TakenOut | ev.Placed
_BY_HAND = "player", "referee"


@dataclass
class Fold:
    """Events to tell in one sentence, by their places in the log."""

    likeness: Hashable
    indexes: list[int]
    people: set[str] = field(default_factory=set)


def folds(events: Sequence[ev.Event], explain: bool) -> Iterator[list[int]]:
    """Like events are gathered until something else happens, and never past another event of the same person."""
    sides = {event.who: event.side for event in events if isinstance(event, ev.Entered)}
    gathering: list[Fold] = []
    for indexes in _steps(events, explain):
        event = events[indexes[-1]]
        people = set(people_in(event))
        shared = _alike_in_full(event) or (None if explain else _alike_in_brief(event))
        if _suppresses(events[indexes[0]], event):
            event, shared = events[indexes[0]], tuple(indexes)
            people = set(people_in(event))
        if shared is None:
            yield from _in_order(gathering, events)
            gathering = []
            yield indexes
            continue
        both_sides = isinstance(event, ev.SurpriseThrown | ev.InitiativeThrown)
        likeness = type(event).__name__, shared, None if both_sides else sides.get(min(people, default=""))
        if fold := _fold_for(gathering, likeness, people):
            fold.indexes += indexes
        else:
            gathering.append(fold := Fold(likeness, indexes))
        if not isinstance(event, ev.Suppressed):
            fold.people |= people
    yield from _in_order(gathering, events)


def _fold_for(gathering: list[Fold], likeness: Hashable, people: set[str]) -> Fold | None:
    for fold in reversed(gathering):
        if not people.isdisjoint(fold.people):
            return None
        if fold.likeness == likeness:
            return fold
    return None


def _in_order(gathering: list[Fold], events: Sequence[ev.Event]) -> list[list[int]]:
    """Suppression is told after the last shot that brought it."""

    def moment(fold: Fold) -> int:
        return fold.indexes[-1 if isinstance(events[fold.indexes[0]], ev.Suppressed) else 0]

    return [fold.indexes for fold in sorted(gathering, key=moment)]


def _steps(events: Sequence[ev.Event], explain: bool) -> list[list[int]]:
    """In brief, the moves of one dash go together, as do a burst and whom it suppresses."""
    steps: list[list[int]] = []
    for index in _worth_telling(events, explain):
        if not explain and steps and _carries_on(events[steps[-1][-1]], events[index]):
            steps[-1].append(index)
        elif isinstance(events[index], ev.RoundBegan):
            # Reinforcements are counted just before their round begins, and belong under its heading.
            counts = takewhile(lambda step: isinstance(events[step[0]], ev.Counted), reversed(steps))
            steps.insert(len(steps) - len(list(counts)), [index])
        else:
            steps.append([index])
    return steps


def _worth_telling(events: Sequence[ev.Event], explain: bool) -> Iterator[int]:
    down: set[str] = set()
    struck: tuple[str, float] | None = None
    on_overwatch: dict[str, str | None] = {}
    readied: dict[str, object] = {}
    ruled = False
    for index, event in enumerate(events):
        known, minor = False, _is_noise(event)
        if isinstance(event, _RULED):
            # The ruling has just said so, but a side's own log has no rulings.
            minor = ruled and not (isinstance(event, ev.Placed) and event.returns)
        match event:
            case ev.Ruled():
                ruled = True
            case ev.Placed() if isinstance(events[index - 1], ev.Freed | ev.Released):
                known = True
            case ev.Borne():
                known = not event.off
            case ev.Noticed() | Heard():
                known = True
            case Vanished():
                known = event.at is None
            case ev.Hit():
                struck = event.victim, event.seconds
            case ev.Overcome():
                struck = event.who, event.seconds
            case ev.WentDown():
                down.add(event.who)
                known = struck == (event.who, event.seconds)
            case ev.Placed() if event.returns:
                down.discard(event.who)
            case ev.Sighting():
                # With no spot, they have just been seen to leave the fight.
                known = event.who in down or event.at is None
            case ev.Readied():
                state = event.readiness_parts, event.initiative_parts
                known, readied[event.who] = readied.get(event.who) == state, state
            case ev.Glanced() if event.noticed:
                minor = any(isinstance(each, ev.Roused) for each in events[index + 1 : index + 4])
            case ev.Dropped():
                minor = event.who in down and not event.is_a_thing
            case ev.OverwatchSet():
                minor = on_overwatch.get(event.who) == event.place and event.order not in _BY_HAND
                on_overwatch[event.who] = event.place
            case ev.Action() if not minor:
                on_overwatch[event.who] = None
        if not known and (explain or not minor):
            yield index


def _carries_on(before: ev.Event, event: ev.Event) -> bool:
    if isinstance(before, ev.Moved) and isinstance(event, ev.Moved):
        return before.who == event.who and (not arrived(before) or is_search(before))
    if isinstance(before, ev.Moved | ev.DoorOpened | ev.WorkedOnLock) and isinstance(event, ev.DoorOpened):
        return before.who == event.who
    return _suppresses(before, event)


def _suppresses(shot: ev.Event, event: ev.Event) -> bool:
    return isinstance(shot, ev.Attacked | ev.FiredOn) and isinstance(event, ev.Suppressed) and event.cause == "burst"


def _is_noise(event: ev.Event) -> bool:
    match event:
        case ev.Sighting() | ev.Readied() | ev.Idled() | ev.Delayed():
            return True
        case ev.Counted():
            return not event.dice
        case ev.Watched():
            return not event.found and event.order not in ("script", *_BY_HAND)
        case ev.Moved():
            return event.order == ON_A_ROUND and not arrived(event)
        case ev.Glanced() | ev.StealthChecked():
            return not event.noticed
        case ev.Revealed():
            return event.cause in ("spotted", "ruling")
        case ev.TookCommand():
            return not event.after
        case ev.Strayed():
            return not event.victim
        case ev.ExperienceThrown():
            return not event.gained
        case ev.MortalWound():
            return not event.minutes
        case ev.RecoveryThrown():
            return event.mends and event.state != "KIA"
    return False


def _alike_in_full(event: ev.Event) -> Hashable:
    """What events share when nothing is lost by explaining them together. None for one that stands alone."""
    match event:
        case ev.Entered():
            state = event.hidden, event.wounds, event.pinned, event.reinforcement, event.state, event.carries
            return area(event.at), event.readiness, event.weapons, event.orders, state
        case ev.SurpriseThrown() | ev.InitiativeThrown():
            return True
        case ev.Readied():
            return repr((event.readiness_parts, event.initiative_parts))
        case ev.Idled():
            return event.reason
        case ev.Sighting():
            return event.sides, event.in_sight
        case ev.Revealed():
            return event.cause, event.by
        case ev.Roused():
            return event.cause, event.by, event.was_asleep
        case Appeared():
            return event.side, area(event.at), event.status, event.presence, event.state
        case Vanished():
            return True
    return None


def _alike_in_brief(event: ev.Event) -> Hashable:
    match event:
        case ev.Attacked() if not event.hit:
            return event.how, event.weapon, event.overwatch
        case ev.Moved() if event.order != ON_A_ROUND:
            there = arrived(event) and not is_waypoint(event.toward)
            return (
                "search"
                if is_search(event)
                else (heading(event), there, is_a_shift(event), event.crossing, event.breaks_away)
            )
        case ev.FiredOn():
            return event.target_at.name, event.weapon
        case ev.OverwatchSet():
            return event.place, event.by_hand
        case ev.Reloaded() | ev.Boosted() | ev.Recovered() | ev.ExperienceThrown():
            return True
        case ev.ChangedWeapon():
            return event.weapon
        case ev.GaveFirstAid() if event.patient == event.who and not event.treated:
            return True
        case ev.Left():
            return event.how, event.at.name
        case ev.Escaped():
            return event.at.name
        case ev.Suppressed():
            return event.cause, event.by if event.cause == "burst" else ""
        case ev.AmbushChecked():
            return event.result
        case ev.MoraleTested():
            return event.cause, event.held
        case ev.CaughtInBlast() if not event.hit:
            return True
    return None
