"""Every action that the rules allow someone now, as a player is offered them.

A player is held to a little more than a script is. They attack only with what is in hand, their fists or a grenade.
They keep overwatch only where they have a line of fire, with any door open.
On a grid they name a square that this move reaches, or an area to make for.
"""

from collections.abc import Iterable, Iterator
from dataclasses import replace

from skirmish.engine.actions import going, table
from skirmish.engine.actions.action import Action, Target
from skirmish.engine.rules import routing
from skirmish.engine.sequence import noting, turns
from skirmish.engine.state.fight import Fight
from skirmish.engine.state.person import Person
from skirmish.engine.tables.kit import Arm
from skirmish.engine.terrain.survey import NO_LINE
from skirmish.engine.vocabulary import EVERYWHERE, NOTHING, Act
from skirmish.errors import did_you_mean
from skirmish.play.choices import Objection
from skirmish.play.decisions import Decision, put
from skirmish.prepare.names import Names
from skirmish.scenario.spelling import fold, quoted


def carry_out(fight: Fight, names: Names, decision: Decision) -> None:
    """For whoever is due, or raise Objection."""
    person = fight.people[fight.due()]
    Legal(fight, names, person).take(decision)
    fight.choice.order = "player"
    fight.quiet.chances += 1
    turns.carry_on(fight, person, True)


class Legal:
    """It uses the fight's scratch paper, and changes nothing else."""

    def __init__(self, fight: Fight, names: Names, person: Person) -> None:
        self.fight, self.names, self.person = fight, names, person
        self.spots = names.battlefield.names

    def take(self, decision: Decision) -> Decision:
        """Fill in `fight.choice`, or raise Objection. Returns the decision as `all` lists it."""
        fight, person = self.fight, self.person
        if not isinstance(decision.verb, str) or (action := table.BY_NAME.get(decision.verb)) is None:
            raise Objection(
                f"there is no action {quoted(decision.verb)}", did_you_mean(str(decision.verb), table.BY_NAME)
            )
        if not isinstance(decision.target, str) or not isinstance(decision.weapon, str | None):
            raise Objection("a target and a weapon are given by their names")
        if objection := self._objection_to_kind(action):
            raise Objection(objection)
        if decision.target and action.target == Target.NONE:
            raise Objection(f"'{action.name}' takes no target")
        if decision.weapon is not None and not action.armed:
            raise Objection(f"'{action.name}' takes no weapon")
        target = self._place(decision.target, action) if action.target in (Target.SPOT, Target.PLACE) else None
        if action.act == Act.MOVE and fight.ground.square > 0 and target not in self.names.battlefield.place_names:
            self._move_to_square(decision.target)
        else:
            put(fight, self.names, person, decision if target is None else replace(decision, target=target))
        place, cover = fight.choice.place, fight.ground.lines(person.spot).cover
        if action.target == Target.PLACE and place and all(cover[spot] == NO_LINE for spot in place.spots):
            raise Objection(f"there is no line of fire from where {person.name} is to {quoted(place.name)}")
        if action.armed and not self._is_ready(fight.choice.arm):
            raise Objection(f"the {fight.choice.arm.weapon.name} is not in {person.name}'s hand", "First `ready` it.")
        return self._as_listed(action, noting.target_name(fight) if target is None else target)

    def all(self) -> list[Decision]:
        """In the order of the table of actions, with `hold` last."""
        actions = (action for action in (*table.ROWS[1:], table.ROWS[0]) if not self._objection_to_kind(action))
        return list(dict.fromkeys(decision for action in actions for decision in self._of_kind(action)))

    def _objection_to_kind(self, action: Action) -> str:
        if action.act == Act.FLEE and not self.person.broken:
            return f"{self.person.name} has not broken, and so would `leave` and not flee"
        return table.objection_to_kind(self.fight, self.person, action, False)

    def _is_ready(self, arm: Arm) -> bool:
        return arm is self.person.arm or arm is self.person.fists or arm.weapon.grenade

    def _of_kind(self, action: Action) -> Iterator[Decision]:
        person = self.person
        ready = [arm.weapon.name for arm in (person.arm, person.fists, *person.arms) if self._is_ready(arm)]
        for weapon in dict.fromkeys(ready) if action.armed else [None]:
            for target in self._targets(action):
                try:
                    yield self.take(Decision(action.name, target, weapon))
                except Objection:
                    continue
            yield from self._on_squares(action, weapon)

    def _targets(self, action: Action) -> Iterable[str]:
        """All but the squares of a grid."""
        fight, field = self.fight, self.names.battlefield
        places = [*field.place_names, *(() if field.square else self.spots)]
        targets: dict[int, Iterable[str]] = {
            Target.NONE: [""],
            Target.PERSON: (each.name for each in sorted(fight.people, key=self._is_no_enemy)),
            Target.SPOT: places,
            Target.PLACE: ["", *places],
            Target.WEAPON: (arm.weapon.name for arm in (*self.person.arms, self.person.fists)),
            Target.ITEM: (item.name for item in fight.items),
            Target.DOOR: self.names.doors,
        }
        return targets[action.target]

    def _is_no_enemy(self, other: Person) -> bool:
        return not other.camp.opposes(self.person.camp)

    def _on_squares(self, action: Action, weapon: str | None) -> Iterator[Decision]:
        """There are too many to look each one up by its name."""
        fight, person, choice = self.fight, self.person, self.fight.choice
        if fight.ground.square == 0 or action.target not in (Target.SPOT, Target.PLACE):
            return
        if action.act == Act.MOVE:
            yield from (Decision("move", self.spots[spot]) for spot in going.within_a_move(fight, person))
            return
        try:
            # Anyone can aim at their own square, so only the weapon can be at fault.
            self.take(Decision(action.name, self.spots[person.spot], weapon))
        except Objection:
            return
        for spot in map(int, fight.ground.ends_of(fight.ground.lines(person.spot))):
            choice.target = spot
            if not action.objection(fight, person):
                yield self._as_listed(action, self.spots[spot])

    def _place(self, name: str, action: Action) -> str:
        """As the map spells it."""
        field = self.names.battlefield
        if action.target == Target.PLACE and fold(name) in ("", EVERYWHERE):
            return ""
        if (spots := field.place(name)) is None:
            raise Objection(f"there is no place called {quoted(name)}", did_you_mean(name, field.place_names))
        named = [each for each in field.place_names if each.casefold() == name.casefold()]
        if not named and len(spots) > 1:
            raise Objection(f"{quoted(name)} is more than one square", "Name one of them.")
        return name if name in named else named[0] if named else self.spots[spots[0]]

    def _move_to_square(self, name: str) -> None:
        """By the shortest way if that gets there, as a script would take it, and otherwise round whoever is in it."""
        fight, person = self.fight, self.person
        (spot,) = self.names.battlefield.place(name) or ()
        if spot not in going.within_a_move(fight, person):
            here = f"{person.name} is at {quoted(name)} already"
            raise Objection(here if spot == person.spot else f"one move cannot take {person.name} to {quoted(name)}")
        fight.choice.use(Act.MOVE, spot, person.arm)
        if not routing.plan(fight, person, spot) or fight.choice.trail.end != spot:
            going.lay_out_to(fight, person, spot)

    def _as_listed(self, action: Action, target: str) -> Decision:
        fight, arm = self.fight, self.fight.choice.arm
        weapon = arm.weapon.name if action.armed and arm is not self.person.arm else None
        if (needs := action.needs(fight, self.person)) == NOTHING:
            return Decision(action.name, target, weapon)
        task = fight.scratch.task
        return Decision(action.name, target, weapon, needs=needs - task.dm, modifiers=tuple(task.parts))
