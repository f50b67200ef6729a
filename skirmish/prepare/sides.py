"""Sides, their alliances, and what they are fighting for."""

from collections.abc import Iterable, Iterator, Mapping

from skirmish.engine.tables.orders import Condition, Goal, Objective, Party, Prize, Test
from skirmish.engine.tables.setup import Ambush, SideSetup
from skirmish.engine.terrain.ground import Place
from skirmish.engine.vocabulary import NOTHING, Care
from skirmish.errors import Location
from skirmish.prepare.conditions import Conditions, Viewpoint
from skirmish.prepare.names import Names
from skirmish.prepare.objectives import prize_of
from skirmish.prepare.wording import condition_text
from skirmish.scenario.model import scenario
from skirmish.scenario.model.scenario import Spec
from skirmish.scenario.spelling import find, fold, quoted
from skirmish.scenario.values import duration


def alliances(spec: Spec, names: Names) -> list[list[str]]:
    """The sides that fight together, in the order of the file. An ally's ally is an ally."""
    sides = list(spec.sides)
    allies: dict[str, list[str]] = {name: [] for name, side in spec.sides.items() if not side.neutral}
    for name, side in spec.sides.items():
        for index, written in enumerate(side.allies):
            location = ("sides", name, "allies", index)
            if (number := names.index("side", written, names.sides, location)) == NOTHING:
                continue
            ally = sides[number]
            if name in allies and ally in allies:
                allies[name].append(ally)
            else:
                names.refuse(location, "Neutral bystanders have no allies.", "Use `joins`, or take out `neutral`.")
    camps = sorted(
        (sorted(camp, key=sides.index) for camp in _joined(allies)),
        key=lambda camp: sides.index(camp[0]),
    )
    if not camps or (len(camps) == 1 and not spec.end.objectives):
        remedy = "Add a side that is neither neutral nor an ally, or give `end` an objective."
        names.refuse(("sides",), "Nobody has an enemy to fight.", remedy)
    if spec.plays_as > 1:
        _name_apart(camps, names)
    return camps


def _name_apart(camps: list[list[str]], names: Names) -> None:
    """Allies a and b are called `a + b`. If that name is taken, their wins are kept apart as those of `b + a`."""
    taken = set(names.sides)
    for camp in (camp for camp in camps if len(camp) > 1):
        orders = (camp[first:] + camp[:first] for first in range(len(camp)))
        if free := next((order for order in orders if " + ".join(order) not in taken), None):
            camp[:] = free
        else:
            cause = f"These allies are called {quoted(' + '.join(camp))} in results, but others have that name too."
            names.refuse(("sides", camp[0]), cause, "Rename the side that has + in its name.")
        taken.add(" + ".join(camp))


def _joined(allies: Mapping[str, Iterable[str]]) -> list[set[str]]:
    if not any(allies.values()):
        return [{name} for name in allies]
    # A fight on a grid needs networkx for nothing else, and it is slow to import.
    import networkx as nx

    return list(nx.connected_components(nx.from_dict_of_lists(dict(allies))))


def side_setups(spec: Spec, camps: list[list[str]], conditions: Conditions) -> Iterator[SideSetup]:
    names = conditions.names
    camp_of = {side: index for index, camp in enumerate(camps) for side in camp}
    dms = spec.surprise.dm if spec.surprise else {}
    surprise_dms = {names.side(side, ("surprise", "dm", side)): dm for side, dm in dms.items()}
    for index, (name, side) in enumerate(spec.sides.items()):
        joins, when = NOTHING, None
        if side.joins is not None:
            location = ("sides", name, "joins")
            joins = names.side(side.joins.side, (*location, "side"))
            when = conditions.build(side.joins.when, Viewpoint(index, None, name, False), (*location, "when"))
            if not side.neutral or list(spec.sides)[joins] not in camp_of:
                remedy = "Mark this side `neutral: true`, and name one that is not."
                names.refuse(location, "Only bystanders can join in, and only with a side that fights.", remedy)
        care = NOTHING if side.care is None else Care.NAMES.index(side.care)
        wait = round(60 * spec.rules.care.help_minutes if side.help is None else side.help)
        yield SideSetup(name, camp_of.get(name, len(camps)), surprise_dms.get(index, 0), joins, when, care, wait)


def fighting_side(spec: Spec, names: Names, name: str, location: Location) -> int:
    side = names.side(name, location)
    if list(spec.sides.values())[side].neutral:
        names.refuse(location, f"{quoted(name)} is neutral.", "Name a side that fights.")
    return side


def ambush(spec: Spec, conditions: Conditions) -> Ambush | None:
    surprise, names = spec.surprise, conditions.names
    if surprise is None:
        return None
    by_chance = fold(surprise.by) == "chance" and surprise.by not in spec.sides
    side = NOTHING if by_chance else fighting_side(spec, names, surprise.by, ("surprise", "by"))
    view = Viewpoint(max(0, side), None, "\nsurprise", False)
    trigger = None if surprise.when is None else conditions.build(surprise.when, view, ("surprise", "when"))
    return Ambush(side, surprise.method == "tactics", trigger)


def objective(spec: Spec, written: scenario.Objective, conditions: Conditions, location: Location) -> Objective:
    names = conditions.names
    side = fighting_side(spec, names, written.side, (*location, "side"))
    key = "protect" if written.protect else "who"
    who = written.protect or written.who
    party = names.unit(side, None) if who is None else names.party(who, (*location, key), side)
    if who is None and (way_out := written.escape or written.reach or written.to):
        party = _without_crew(spec, names, party, way_out)
    until = written.until or (spec.end.rounds if written.hold and written.after is None else NOTHING)
    after = NOTHING if written.after is None else conditions.timer(Test.AFTER, written.after).value
    conditions.last_timer = max(conditions.last_timer, until)
    whom = party.name if written.count == 1 else f"{written.count} of {party.name}"
    ending = "" if until == NOTHING else f" until round {until}"
    ending = ending if written.after is None else f" for {duration(written.after)}"
    place, condition, prize = None, None, None
    if written.when is not None:
        goal, text = Goal.WHEN, condition_text(written.when)
        condition = conditions.build(written.when, Viewpoint(side, None, written.side, False), (*location, "when"))
    elif written.reach is not None:
        goal, text = Goal.WHEN, f"{whom} to reach {written.reach}"
        place = names.place(written.reach, (*location, "reach"))
        condition = Condition(Test.AT, written.number, party=party, place=place)
    elif written.hold is not None:
        goal, text = Goal.HOLD, f"{whom} to hold {written.hold}{ending}"
        place = names.place(written.hold, (*location, "hold"))
    elif written.escape is not None:
        goal, text = Goal.ESCAPE, f"{whom} to escape by {written.escape}"
        place = names.place(written.escape, (*location, "escape"))
    elif written.fetch is not None and written.to is not None:
        what = f"{written.count} of " * (written.number > 1) + " and ".join(written.wanted)
        goal, text = Goal.FETCH, f"{party.name} to bring {what} to {written.to}"
        place = names.place(written.to, (*location, "to"))
        prize = _checked_prize(names, written, side, place, location)
    else:
        goal, text = Goal.PROTECT, f"{written.side} to protect {party.name}{ending}"
    if ending and goal in (Goal.WHEN, Goal.ESCAPE, Goal.FETCH):
        names.refuse(
            (*location, "until"), "`until` goes only with `hold` or `protect`.", "For a deadline, use `rounds`."
        )
    return Objective(goal, text, side, party, place, written.number, until, condition, after, prize)


def _without_crew(spec: Spec, names: Names, side: Party, place: str) -> Party:
    """Whoever comes with a vehicle has not got to it."""
    if find(place, names.vehicles) is None:
        return side
    aboard = (name for _, name, member in spec.members() if fold(str(member.at)) == fold(place))
    crew = {each for name in aboard for each in names.groups[name]}
    others = [each for each in side.members if each not in crew]
    return Party(side.name, others, len(side.holds), NOTHING) if crew and others else side


def _checked_prize(names: Names, written: scenario.Objective, side: int, to: Place, location: Location) -> Prize | None:
    prize, where = prize_of(names, written, side, to), (*location, "fetch")
    if prize is not None and written.number > max(1, len(prize.people)):
        cause = f"There are not {written.count} of {quoted(' and '.join(written.wanted))} to fetch."
        names.refuse((*location, "count"), cause, "Lower `count`, or take it out.")
    for name in written.wanted if prize is None else ():
        if fold(name) in names.things:
            names.refuse(where, f"{quoted(name)} is a thing, and only people can be listed.", "Fetch it by itself.")
        elif names.find_party(name, side) is None:
            names.unknown(where, "thing or person", name, [*names.things.values(), *names.people])
    return prize
