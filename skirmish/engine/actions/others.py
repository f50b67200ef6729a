"""Actions that take only eyes, voice or time."""

from skirmish.engine.actions.action import Action
from skirmish.engine.rules import command, initiative, watching
from skirmish.engine.state.fight import Fight
from skirmish.engine.state.person import Person


class Watch(Action):
    def perform(self, fight: Fight, person: Person) -> None:
        watching.watch(fight, person)


class Search(Action):
    def perform(self, fight: Fight, person: Person) -> None:
        watching.search(fight, person)


class GiveOrders(Action):
    def objection(self, fight: Fight, person: Person) -> str:
        if not person.order_list.commands:
            return f"{person.name} has neither Leadership nor an expertise in Presence"
        return "" if command.would_be_heard(fight, person) else f"no ally is near enough to hear {person.name}"

    def perform(self, fight: Fight, person: Person) -> None:
        command.give_orders(fight, person)


class Recover(Action):
    def objection(self, fight: Fight, person: Person) -> str:
        if initiative.can_recover(fight, person):
            return ""
        return f"{person.name} can recover only when slowed by surprise, and it takes the whole round"

    def perform(self, fight: Fight, person: Person) -> None:
        initiative.recover(fight, person)


class Delay(Action):
    def objection(self, fight: Fight, person: Person) -> str:
        if initiative.can_delay(fight, person):
            return ""
        return f"{person.name} can delay only once in a round, and only before acting"

    def perform(self, fight: Fight, person: Person) -> None:
        initiative.delay(fight, person)


class Hold(Action):
    def perform(self, fight: Fight, person: Person) -> None:
        fight.turn.held = True
