"""An action as a value, for a player or a Python tactic to choose."""

from dataclasses import dataclass, field

from skirmish.engine.state.fight import Fight
from skirmish.engine.state.person import Person
from skirmish.engine.tables.orders import Party
from skirmish.engine.vocabulary import EVERYWHERE, TOWARD
from skirmish.errors import BadInput, Problem, did_you_mean
from skirmish.events import Modifier
from skirmish.play import choices
from skirmish.prepare.names import Names
from skirmish.scenario.spelling import quoted


@dataclass(frozen=True)
class Decision:
    """One action, such as `Decision("attack", "Bob")`, `Decision("move", "barn")` or `Decision("hold")`.

    A move goes as far toward its place as one move allows. `hold` ends the turn.
    """

    verb: str
    target: str = ""
    weapon: str | None = None
    needs: int | None = field(default=None, kw_only=True, compare=False, repr=False)
    """Among a question's choices: what the two dice must come to, if it is a throw against a known number."""
    modifiers: tuple[Modifier, ...] = field(default=(), kw_only=True, compare=False, repr=False)
    """Those that `needs` allows for."""

    @property
    def chance(self) -> float | None:
        """Of throwing what it `needs`, from 0 to 1."""
        return None if self.needs is None else chance_of(self.needs)


def chance_of(needs: int) -> float:
    return sum(first + second >= needs for first in range(1, 7) for second in range(1, 7)) / 36


def put(fight: Fight, names: Names, person: Person, decision: Decision) -> None:
    """Fill in `fight.choice`, or raise Objection."""
    verb = TOWARD if decision.verb == "move" else decision.verb
    target = decision.target or {"overwatch": EVERYWHERE, "treat": person.name}.get(verb, "")
    choices.choose(fight, names, person, verb, target, decision.weapon, False)


def party_called(names: Names, name: str, purpose: str) -> Party:
    if not isinstance(name, str) or (party := names.find_party(name)) is None:
        cause = f"There is no person, group, team or side called {quoted(name)} {purpose}."
        raise BadInput(Problem(cause, did_you_mean(str(name), names.party_names())))
    return party
