"""Equip actions on the fallen and on prisoners."""

from skirmish.engine.actions.action import Action
from skirmish.engine.actions.wording import why_out
from skirmish.engine.rules import loads, rulings, sight
from skirmish.engine.state.fight import Fight
from skirmish.engine.state.person import Person
from skirmish.engine.terrain.ground import Place
from skirmish.engine.vocabulary import NOBODY, Presence
from skirmish.events import Freed


class Carry(Action):
    def objection(self, fight: Fight, person: Person) -> str:
        load = fight.people[fight.choice.target]
        if person.load != NOBODY:
            return f"{person.name} has {fight.name_of(person.load)} already"
        if load.bearer != NOBODY:
            return f"{fight.name_of(load.bearer)} has {load.name} already"
        if not loads.can_be_lifted(load):
            return f"only the fallen and prisoners can be taken along, and {why_out(load)}"
        return to_reaching(fight, person, load)

    def perform(self, fight: Fight, person: Person) -> None:
        loads.lift(fight, person, fight.people[fight.choice.target])


class PutDown(Action):
    def objection(self, fight: Fight, person: Person) -> str:
        return f"{person.name} is carrying nobody" if person.load == NOBODY else ""

    def perform(self, fight: Fight, person: Person) -> None:
        loads.put_down(fight, person)


class Free(Action):
    def objection(self, fight: Fight, person: Person) -> str:
        prisoner = fight.people[fight.choice.target]
        if prisoner.presence != Presence.SURRENDERED or prisoner.camp is not person.camp:
            return f"{prisoner.name} is not a friend who is held prisoner"
        if prisoner.bearer != NOBODY and prisoner.bearer != person.index:
            return f"{fight.name_of(prisoner.bearer)} has hold of {prisoner.name}"
        return to_reaching(fight, person, prisoner)

    def perform(self, fight: Fight, person: Person) -> None:
        prisoner = fight.people[fight.choice.target]
        if fight.logging:
            fight.tell_action(Freed(person.name, prisoner.name))
        rulings.bring_back(fight, prisoner, Place("", [prisoner.spot], fight.ground.size))


def to_reaching(fight: Fight, person: Person, other: Person) -> str:
    return "" if sight.within_reach(fight, person.spot, other.spot) else f"{other.name} is out of {person.name}'s reach"
