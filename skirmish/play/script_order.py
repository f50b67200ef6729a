"""Whose turn it is in a script: initiative order, but any order among ties and within a group."""

from collections.abc import Callable, Iterator, Mapping, Sequence

from skirmish.engine.actions.wording import why_out
from skirmish.engine.rules import graded
from skirmish.engine.sequence import flow
from skirmish.engine.state.fight import Fight
from skirmish.engine.state.person import Person
from skirmish.engine.vocabulary import NOTHING, Stage
from skirmish.prepare.names import Names
from skirmish.scenario.model.script import Step


def members(names: Names, who: str) -> list[int]:
    party = names.find_party(who)
    return list(party.members) if party else []


def passages(steps: Sequence[Step], names: Names, first: int, stop: int) -> Iterator[range]:
    """Each step alone, except that a run of actions and falls for one group stays together."""
    while first < stop:
        who, after = steps[first].who, first + 1
        if who is not None and is_dealt(steps[first]) and len(members(names, who)) > 1:
            while after < stop and steps[after].who == who and is_dealt(steps[after]) and steps[after].seed is None:
                after += 1
        yield range(first, after)
        first = after


def is_dealt(step: Step) -> bool:
    """Whether it has dice to deal to each person in turn."""
    return step.is_action or step.job == "fall"


def rest_of_round(steps: Sequence[Step], first: int) -> range:
    after = first
    while after < len(steps) and not steps[after].ends_turns:
        after += 1
    return range(first, after)


def idlers(steps: Sequence[Step], names: Names, index: int) -> set[int]:
    """Those whom the script says are idle in the round that this step is in."""
    while index >= 0 and not steps[index].ends_turns:
        index -= 1
    return {each for name in (steps[index].idle if index >= 0 else ()) for each in members(names, name)}


def arrange(fight: Fight, names: Names, steps: Sequence[Step], first: int) -> None:
    """Among those whose turns are still to come, deal the places of those it mentions in the order that it does."""
    if fight.stage != Stage.TURNS:
        return
    to_come = fight.cursor + fight.turn.begun
    mentioned: dict[int, None] = {}
    for step in (steps[index] for index in rest_of_round(steps, first)):
        if step.is_action or step.turn:
            named = members(names, step.who or step.turn or "")
            people = [fight.people[each] for each in named if fight.people[each].rank >= to_come]
            if len({person.role.group.index for person in people}) > 1:
                people.sort(key=lambda person: -person.initiative)
            mentioned |= {person.index: None for person in people}
    for rank, each in zip(sorted(fight.people[each].rank for each in mentioned), mentioned, strict=True):
        fight.agenda[rank] = each
        fight.people[each].rank = rank


def stretch_end(steps: Sequence[Step], first: int, stop: int) -> int:
    """The next step that ends the round's turns or changes the dice, or else `stop`."""
    ends = (n for n in range(first, stop) if steps[n].ends_turns or (n > first and steps[n].seed is not None))
    return next(ends, stop)


def is_cut_short(steps: Sequence[Step], first: int, end: int, stop: int) -> bool:
    """Whether the script stops or changes its dice at that `end`, before the round in hand is over."""
    return end == stop or (end > first and steps[end].seed is not None)


def give_way(fight: Fight, person: Person) -> bool:
    """Whoever is due waits until after this person, if the two are tied and they have something to do.

    One whose orders would leave them idle keeps their place, as they did in a fight that was saved as a script.
    """
    due = fight.people[fight.due()]
    if fight.turn.begun or person.delayed or due.initiative != person.initiative:
        return False
    trial = Fight(fight.setup, False)
    trial.copy_from(fight)
    flow.step(trial)
    if trial.actions == fight.actions:
        return False
    last = person.rank
    for rank in range(fight.cursor, last + 1):
        each = fight.agenda[rank + 1] if rank < last else due.index
        fight.agenda[rank], fight.people[each].rank = each, rank
    return True


def arrange_again(fight: Fight, names: Names, steps: Sequence[Step], first: int, stop: int) -> None:
    """After ties have been drawn afresh in mid-round.

    If these dice give out before the round does, those who act on them go ahead of their ties. Any whom the new lots
    had put earlier would otherwise lose their turns.
    """
    end = stretch_end(steps, first, stop)
    if fight.stage == Stage.TURNS and is_cut_short(steps, first, end, stop):
        steps = steps[:end]
        named = (step.who if step.is_action else step.turn for step in steps[first:])
        acting = {each for name in named for each in members(names, name or "")} | idlers(steps, names, first)
        ranks = range(fight.cursor + fight.turn.begun, fight.on_time)
        waiting = [fight.people[fight.agenda[rank]] for rank in ranks]
        waiting.sort(key=lambda person: (-person.initiative, person.index not in acting))
        for rank, person in zip(ranks, waiting, strict=True):
            fight.agenda[rank], person.rank = person.index, rank
    arrange(fight, names, steps, first)


def why_no_turn(fight: Fight, person: Person) -> str:
    """Empty if their turn in this round is in hand, or still to come."""
    if person.rank == NOTHING and fight.surprise_round:
        return f"{person.name}'s side has no free actions in the surprise round"
    if person.rank == NOTHING:
        return f"{person.name} was not in action as round {fight.round} began, and so has no turn in it"
    if person.rank < fight.cursor or fight.stage != Stage.TURNS:
        return f"{person.name}'s turn in round {fight.round} is over, and a person takes all of their actions together"
    return ""


def objection(fight: Fight, names: Names, steps: Sequence[Step], index: int, person: Person, slowest: float) -> str:
    """Why someone cannot take their turn at this step. Nobody who has acted in the round is slower than `slowest`."""
    if not person.in_action():
        return why_out(person)
    if fight.sprung:
        return "the ambush has been sprung, so surprise comes next"
    if passed := why_no_turn(fight, person):
        return passed
    if person.delayed or (person.rank == fight.cursor and fight.turn.begun):
        return ""
    own = _standing(fight, names, steps[index].who or "", min)
    while own > slowest and index > 0 and not steps[index - 1].ends_turns:
        index -= 1
        who = steps[index].who or ""
        others = [fight.people[each] for each in members(names, who)] if steps[index].is_action else []
        if all(other.role.group is person.role.group for other in others):
            continue
        if person not in others and (theirs := _standing(fight, names, who, max)) < own:
            score = "Readiness" if fight.surprise_round else "initiative"
            return f"{person.name} has {score} {own}, so goes before {who}, who has {theirs}"
    return ""


def _standing(fight: Fight, names: Names, who: str, pick: Callable[..., int]) -> int:
    """A group goes as one, at whichever of its members' initiatives suits the script."""
    people = [fight.people[each] for each in members(names, who)]
    return pick((person.initiative for person in people if person.rank != NOTHING), default=0)


def by_thrower(fight: Fight, names: Names, dice: Mapping[str, tuple[int, ...]]) -> dict[str, tuple[int, ...]]:
    """Under graded surprise, a die given to the ambushing side is that of whoever checks for it."""
    ambush = fight.setup.ambush
    if not fight.rules.graded or ambush is None or ambush.side == NOTHING or not fight.sides[ambush.side].standing:
        return dict(dice)
    checker = graded.ambush_checker(fight, fight.sides[ambush.side], ambush.by_tactics).name
    parties = {name: names.find_party(name) for name in dice}
    return {checker if (party := parties[name]) and party.side == ambush.side else name: dice[name] for name in dice}
