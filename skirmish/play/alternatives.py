"""What else someone could do: which of their choices are worth playing out, and what their orders would choose."""

from collections.abc import Iterator
from functools import cached_property

from skirmish.engine.actions import table
from skirmish.engine.rules.sight import has_line
from skirmish.engine.sequence import flow, noting, turns
from skirmish.engine.state.fight import Fight
from skirmish.engine.vocabulary import Act
from skirmish.play.choices import Objection
from skirmish.play.decisions import Decision, put
from skirmish.play.legal import Legal
from skirmish.play.openings import carried_on
from skirmish.prepare import Tables

HOLD = Decision("hold")
AIMS_AT_EACH = {"suppress": 1, "overwatch": 1, "throw": 3, "call_fire": 1}
"""How many of the squares nearest to each enemy are tried. A grenade may do best between two of them."""


class Alternatives:
    """For whoever is due. Routes and targets are settled by lot, so it works on a copy with other dice."""

    def __init__(self, tables: Tables, fight: Fight, seed: int) -> None:
        self._tables, self._fight = tables, carried_on(tables, fight)
        flow.rekey(self._fight, seed, 0)
        self._person = self._fight.people[fight.due()]
        self._legal = Legal(self._fight, tables.names, self._person)
        self._spots = tables.battlefield.names

    @cached_property
    def all(self) -> list[Decision]:
        return self._legal.all()

    @cached_property
    def by_orders(self) -> Decision | None:
        """None if a player could not do the same."""
        fight = carried_on(self._tables, self._fight)
        person = fight.people[self._person.index]
        if not turns.decide(fight, person):
            return HOLD
        action = table.ACTIONS[fight.choice.act]
        target = noting.target_name(fight)
        if action.act == Act.MOVE:
            target = self._spots[fight.choice.trail.end]
            if not fight.ground.square:
                return self._moves.get(target)
        weapon = fight.choice.arm.weapon.name if action.armed else None
        return self.as_listed(Decision(action.name, target, weapon))

    def as_listed(self, decision: Decision) -> Decision | None:
        """A move toward a square that is further off becomes the move that it begins with."""
        try:
            return self._legal.take(decision)
        except Objection:
            pass
        try:
            return self._legal.take(Decision("move", self._end_of(decision))) if decision.verb == "move" else None
        except Objection:
            return None

    def worth_trying(self) -> list[Decision]:
        """All but what is pointless, second ways to one spot, and fire at squares that no enemy is near."""
        squares = set(self._spots) if self._fight.ground.square else set()
        moves = [each for each in self.all if each.verb == "move"]
        aims = [each for each in self.all if each.verb in AIMS_AT_EACH and each.target in squares]
        idle = {*moves, *aims} - {*self._moves.values(), *self._near_enemies(aims)}
        kept = [each for each in self.all if each not in idle and not self._is_pointless(each)]
        return list(dict.fromkeys([*filter(None, [self.by_orders]), *kept]))

    def obvious(self) -> list[Decision]:
        """What their orders say, their best shot, and doing nothing."""
        shots = filter(None, (self.as_listed(Decision("attack", each)) for each in self._enemies))
        best = max(shots, key=lambda shot: shot.chance or 0, default=None)
        return list(dict.fromkeys(filter(None, [self.by_orders, best, HOLD])))

    @property
    def _enemies(self) -> dict[str, int]:
        """Each with their spot."""
        people = (each for each in self._fight.people if each.in_action())
        return {each.name: each.spot for each in people if each.camp.opposes(self._person.camp)}

    @cached_property
    def _moves(self) -> dict[str, Decision]:
        """One for each spot that a move can end on. A waypoint's name says little, so it goes by a place beyond."""
        field, moves = self._tables.battlefield, [each for each in self.all if each.verb == "move"]
        if field.square:
            squares = set(self._spots)
            return {each.target: each for each in moves if each.target in squares}
        by_end = {self._end_of(each): each for each in reversed(moves)}
        there = {each.target: each for each in moves if each.target in by_end and each.target in field.place_names}
        return by_end | there

    def _is_pointless(self, choice: Decision) -> bool:
        return self._is_at_friends(choice) or self._vanishes(choice) or self._blasts_nobody(choice)

    def _blasts_nobody(self, choice: Decision) -> bool:
        """Even if an enemy were to make a move toward it."""
        fight = self._fight
        if choice.verb != "throw":
            return False
        put(fight, self._tables.names, self._person, choice)
        mark, blast = fight.choice.target, fight.choice.arm.weapon.blast
        near = (spot for spot in self._enemies.values() if fight.ground.gap(mark, spot) <= blast + fight.rules.move)
        return blast > 0 and not any(has_line(fight, fight.ground.lines(mark), spot) for spot in near)

    def _is_at_friends(self, choice: Decision) -> bool:
        friends = [each for each in self._fight.people if each.camp is self._person.camp]
        if choice.verb != "suppress":
            return choice.verb == "attack" and any(each.name == choice.target for each in friends)
        spots = set(self._tables.battlefield.place(choice.target) or ())
        return any(each.in_action() and each.spot in spots for each in friends) and spots.isdisjoint(
            self._enemies.values()
        )

    def _vanishes(self, choice: Decision) -> bool:
        """A player may be let leave from anywhere, but it is no move to advise away from an exit or the map's edge."""
        exit, spot = self._person.profile.exit, self._person.spot
        return choice.verb == "leave" and not self._fight.ground.edge[spot] and not (exit and exit.holds[spot])

    def _end_of(self, move: Decision) -> str:
        put(self._fight, self._tables.names, self._person, move)
        return self._spots[self._fight.choice.trail.end]

    def _near_enemies(self, aims: list[Decision]) -> Iterator[Decision]:
        number, gap2 = {name: spot for spot, name in enumerate(self._spots)}, self._fight.ground.gap2
        for verb, weapon in dict.fromkeys((each.verb, each.weapon) for each in aims):
            alike = [each for each in aims if (each.verb, each.weapon) == (verb, weapon)]
            for spot in self._enemies.values():
                yield from sorted(alike, key=lambda aim: gap2(spot, number[aim.target]))[: AIMS_AT_EACH[verb]]
