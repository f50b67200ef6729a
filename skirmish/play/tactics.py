"""Tactics written in Python: a function from what a person's side knows to their next action."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import partial

from skirmish.engine.actions.table import BY_NAME
from skirmish.engine.rules import knowledge, sight
from skirmish.engine.state.fight import Fight
from skirmish.engine.state.person import Person
from skirmish.engine.vocabulary import NOWHERE, Effect
from skirmish.errors import BadInput, Problem, did_you_mean
from skirmish.play import choices
from skirmish.play.decisions import Decision, party_called, put
from skirmish.prepare.names import Names

VERBS = tuple(verb for verb in BY_NAME if verb != "flee")
"""Only the broken flee, and they heed no tactic."""


@dataclass(frozen=True)
class Ally:
    name: str
    at: str
    status: str
    readiness: int
    suppressed: bool
    hidden: bool
    weapon: str
    ammunition: int | None
    """Rounds left for the weapon in hand, or None when there is no end to them."""


@dataclass(frozen=True)
class Enemy:
    name: str
    at: str
    """Where they are, or were last seen."""
    metres: float
    in_sight: bool
    """Someone on this side can see them now."""
    cover: int | None
    """Their cover against this person, or None unless this person can see them."""


class View:
    """What one person's side knows, as they choose an action. It is good only until the tactic returns."""

    def __init__(self, fight: Fight, names: Names, person: Person) -> None:
        self._fight, self._names, self._person = fight, names, person

    @property
    def round(self) -> int:
        return self._fight.round

    @property
    def actions_left(self) -> int:
        return self._fight.turn.allowance - self._fight.turn.taken

    @property
    def me(self) -> Ally:
        return self._ally(self._person)

    @property
    def allies(self) -> list[Ally]:
        """Everyone else on this side, or allied to it, who is in action."""
        me = self._person
        others = [each for each in self._fight.people if each.camp is me.camp and each is not me]
        return [self._ally(each) for each in others if each.in_action()]

    @property
    def enemies(self) -> list[Enemy]:
        """Those who are in sight or have been, nearest first."""
        camp = self._person.camp
        known = [each for each in self._fight.people if camp.last_seen[each.index] != NOWHERE]
        enemies = [self._enemy(each) for each in known if camp.opposes(each.camp)]
        return sorted(enemies, key=lambda enemy: (enemy.metres, enemy.name))

    def can(self, decision: Decision) -> bool:
        """Whether the rules allow it now."""
        try:
            _put(self._fight, self._names, self._person, decision)
        except choices.Objection:
            return False
        return True

    def _ally(self, person: Person) -> Ally:
        return Ally(
            name=person.name,
            at=self._fight.where(person).name,
            status=Effect.NAMES[person.status],
            readiness=person.readiness,
            suppressed=person.suppressed or person.was_suppressed,
            hidden=person.hidden,
            weapon=person.arm.weapon.name,
            ammunition=person.arm.rounds if person.arm.counted() else None,
        )

    def _enemy(self, enemy: Person) -> Enemy:
        fight, me = self._fight, self._person
        in_sight = knowledge.in_sight_of(fight, me.camp, enemy)
        spot = enemy.spot if in_sight else me.camp.last_seen[enemy.index]
        lines, gap2 = fight.ground.lines(me.spot), fight.ground.gap2(me.spot, spot)
        cover = sight.cover_against(fight, lines, spot, gap2) if in_sight and sight.sees(fight, lines, spot) else None
        metres = int(gap2) ** 0.5 / 100
        return Enemy(enemy.name, fight.ground.describe(spot).name, metres, in_sight, cover)


Tactic = Callable[[View], Decision | None]
"""Called for each action. None leaves that action to the person's orders."""


def give_tactics(fight: Fight, names: Names, tactics: Mapping[str, Tactic] | None) -> None:
    """One that is given to a person beats one given to their side."""
    parties = [(party_called(names, name, "to give a tactic to"), each) for name, each in (tactics or {}).items()]
    parties.sort(key=lambda pair: -len(pair[0].members))
    obeyed: dict[int, Callable[[], bool]] = {
        member: partial(_obey, tactic, names, fight, fight.people[member])
        for party, tactic in parties
        for member in party.members
    }
    fight.directions.tactics, fight.directions.open_ended = obeyed or None, bool(obeyed)


def _obey(tactic: Tactic, names: Names, fight: Fight, person: Person) -> bool:
    decision = tactic(View(fight, names, person))
    if decision is None:
        return False
    try:
        _put(fight, names, person, decision)
    except choices.Objection as objection:
        cause = f"In round {fight.round}, the tactic of {person.name} chose {decision}, but {objection}."
        raise BadInput(Problem(cause, "Ask `view.can(decision)` first.")) from None
    fight.choice.order = "tactic"
    return True


def _put(fight: Fight, names: Names, person: Person, decision: Decision) -> None:
    if not isinstance(decision, Decision):
        raise BadInput(Problem(f"The tactic of {person.name} returned {decision!r}.", "Return a Decision, or None."))
    if decision.verb not in VERBS:
        cause = f"The tactic of {person.name} chose to '{decision.verb}'."
        raise BadInput(Problem(cause, did_you_mean(str(decision.verb), VERBS)))
    put(fight, names, person, decision)
