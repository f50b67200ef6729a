"""Sides, their alliances, and what they are fighting for."""

from collections.abc import Iterable, Iterator, Mapping

from skirmish.engine.tables.orders import Condition, Goal, Objective, Test
from skirmish.engine.tables.setup import Ambush, SideSetup
from skirmish.engine.vocabulary import NOTHING
from skirmish.errors import Location
from skirmish.prepare.conditions import Conditions, Viewpoint
from skirmish.prepare.names import Names
from skirmish.prepare.wording import condition_text
from skirmish.scenario.model import scenario
from skirmish.scenario.model.scenario import Spec
from skirmish.scenario.spelling import fold, quoted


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
        yield SideSetup(name, camp_of.get(name, len(camps)), surprise_dms.get(index, 0), joins, when)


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
    until = written.until or (spec.end.rounds if written.hold else NOTHING)
    conditions.last_timer = max(conditions.last_timer, until)
    whom = party.name if written.count == 1 else f"{written.count} of {party.name}"
    ending = "" if until == NOTHING else f" until round {until}"
    place, condition = None, None
    if written.when is not None:
        goal, text = Goal.WHEN, condition_text(written.when)
        condition = conditions.build(written.when, Viewpoint(side, None, written.side, False), (*location, "when"))
    elif written.reach is not None:
        goal, text = Goal.WHEN, f"{whom} to reach {written.reach}"
        reached = names.place(written.reach, (*location, "reach"))
        condition = Condition(Test.AT, written.count, party=party, place=reached)
    elif written.hold is not None:
        goal, text = Goal.HOLD, f"{whom} to hold {written.hold}{ending}"
        place = names.place(written.hold, (*location, "hold"))
    elif written.escape is not None:
        goal, text = Goal.ESCAPE, f"{whom} to escape by {written.escape}"
        place = names.place(written.escape, (*location, "escape"))
    else:
        goal, text = Goal.PROTECT, f"{written.side} to protect {party.name}{ending}"
    if written.until is not None and goal in (Goal.WHEN, Goal.ESCAPE):
        names.refuse(
            (*location, "until"), "`until` goes only with `hold` or `protect`.", "For a deadline, use `rounds`."
        )
    return Objective(goal, text, side, party, place, written.count, until, condition)
