"""Tactics written in Python: a function from what a person's side knows to their next action."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import partial

from skirmish.engine.rules import knowledge, sight
from skirmish.engine.state.fight import Fight
from skirmish.engine.state.person import Person
from skirmish.engine.vocabulary import NOTHING, NOWHERE, Act, Effect
from skirmish.errors import BadInput, Problem, did_you_mean
from skirmish.play import choices
from skirmish.prepare.names import Names
from skirmish.prepare.script import EVERYWHERE

VERBS = (*(verb for verb in Act.NAMES if verb not in ("pass", "flee")), "hold")


@dataclass(frozen=True)
class Decision:
    """One action, such as `Decision("attack", "Bob")`, `Decision("move", "barn")` or `Decision("hold")`.

    A move goes as far toward its place as one move allows. `hold` ends the turn.
    """

    verb: str
    target: str = ""
    weapon: str | None = None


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
        lines = fight.ground.lines(me.spot)
        cover = lines.cover[spot] if in_sight and sight.sees(fight, lines, spot) else None
        metres = int(fight.ground.gap2(me.spot, spot)) ** 0.5 / 100
        return Enemy(enemy.name, fight.ground.describe(spot).name, metres, in_sight, cover)


Tactic = Callable[[View], Decision | None]
"""Called for each action. None leaves that action to the person's orders."""


def minds(names: Names, tactics: Mapping[str, Tactic] | None) -> dict[int, Callable[[Fight, Person], bool]] | None:
    """Each person's tactic, as the engine calls it. One given to a person beats one given to their side."""
    parties = []
    for name, tactic in (tactics or {}).items():
        if (party := names.find_party(name)) is None:
            cause = f"There is no person, group, team or side called '{name}' to give a tactic to."
            raise BadInput(Problem(cause, did_you_mean(name, names.party_names())))
        parties.append((party, partial(_obey, tactic, names)))
    parties.sort(key=lambda pair: -len(pair[0].members))
    return {member: mind for party, mind in parties for member in party.members} or None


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
    verb = decision.verb
    if verb not in VERBS:
        raise BadInput(Problem(f"The tactic of {person.name} chose to '{verb}'.", did_you_mean(str(verb), VERBS)))
    if verb == "hold":
        fight.choice.take(Act.PASS, NOTHING)
        return
    target = decision.target or {"overwatch": EVERYWHERE, "treat": person.name}.get(verb, "")
    choices.choose(fight, names, person, choices.TOWARD if verb == "move" else verb, target, decision.weapon, False)
