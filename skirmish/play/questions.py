"""What a game asks, and which answers it takes."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from numbers import Integral
from typing import Literal

from skirmish.engine.state.fight import Fight
from skirmish.engine.vocabulary import Purpose
from skirmish.errors import BadInput, Problem
from skirmish.events import Event, Modifier
from skirmish.play.choices import Objection
from skirmish.play.decisions import Decision, chance_of
from skirmish.play.table_dice import Call, thrower_name

AGAINST_A_NUMBER = (
    Purpose.ATTACK, Purpose.FIRST_AID, Purpose.BREAKFALL, Purpose.MORALE, Purpose.BLAST, Purpose.TENDING,
    Purpose.RECOVERY, Purpose.LOCK,
)  # fmt: skip
"""What a look needs is left out, since it would tell whether anyone is hiding."""


class Choices(list[Decision]):
    """Each legal decision once. `in` also knows another spelling of one, such as naming the weapon in hand."""

    def __init__(self, decisions: Sequence[Decision], take: Callable[[Decision], object]) -> None:
        super().__init__(decisions)
        self._take = take

    def __contains__(self, decision: object) -> bool:
        try:
            return isinstance(decision, Decision) and self._take(decision) is not None
        except Objection:
            return False


def _nothing(decision: Decision) -> None:
    raise Objection("dice are asked for")


@dataclass(frozen=True)
class Question:
    kind: Literal["action", "dice"]
    who: str
    """A person, or for dice perhaps the side or group that throws as one."""
    round: int
    actions_left: int = 0
    purpose: str = ""
    """What the dice are for, as a script's `throws` calls it."""
    dice: tuple[int, ...] = ()
    """The sides of each."""
    needs: int | None = None
    """What they must come to, if it is a known number."""
    modifiers: tuple[Modifier, ...] = ()
    so_far: tuple[Event, ...] = ()
    """What has happened in the step that this interrupts. It joins the log when the step is over."""
    _list: Callable[[], list[Decision]] = field(default=list, compare=False, repr=False)
    _take: Callable[[Decision], object] = field(default=_nothing, compare=False, repr=False)

    @property
    def choices(self) -> list[Decision]:
        """Every legal decision. They are worked out when first asked for."""
        return Choices(self._choices, self._take)

    @cached_property
    def _choices(self) -> list[Decision]:
        return self._list()

    @property
    def chance(self) -> float | None:
        """That the dice come to what they need."""
        return None if self.needs is None else chance_of(self.needs)

    @property
    def takes_total(self) -> bool:
        """Whether one number will do for the dice. A wound on two dice reads each of them."""
        return self.kind == "dice" and (self.purpose != "wound" or len(self.dice) == 1)


def about_dice(fight: Fight, call: Call, so_far: Sequence[Event]) -> Question:
    task, known = fight.scratch.task, call.purpose in AGAINST_A_NUMBER
    return Question(
        "dice",
        thrower_name(fight, call.thrower),
        fight.round,
        purpose=Purpose.NAMES[call.purpose],
        dice=(call.sides,) * call.dice,
        needs=task.needs - task.dm if known else None,
        modifiers=tuple(task.parts) if known or call.purpose == Purpose.WATCH else (),
        so_far=tuple(so_far),
    )


BOOSTING = Decision("boost"), Decision("hold")


def about_boosting(fight: Fight, person: int, so_far: Sequence[Event]) -> Question:
    def take(decision: Decision) -> Decision:
        if decision not in BOOSTING:
            raise Objection("the round has yet to begin", "Answer `boost` to double their initiative, or `hold`.")
        return decision

    who, actions = fight.name_of(person), fight.people[person].readiness
    return Question("action", who, fight.round, actions, so_far=tuple(so_far), _list=lambda: [*BOOSTING], _take=take)


def faces_of(question: Question, answer: object) -> tuple[int, ...]:
    """A total is shared among the dice as evenly as it goes."""
    count, sides = len(question.dice), question.dice[0]
    asked = f"{question.who} is to throw {count}d{sides} for {question.purpose.replace('_', ' ')}"
    example = list(range(1, count + 1)) if count <= sides else [1] * count
    remedy = f"Give {'each die' if count > 1 else 'the die'} as it fell, as in {example}"
    remedy += ", or the total." if question.takes_total and count > 1 else "."
    if _is_whole(answer) and isinstance(answer, Integral):
        total = int(answer)
        if not question.takes_total:
            raise BadInput(Problem(f"{asked}, and each die matters.", remedy))
        if not count <= total <= count * sides:
            raise BadInput(Problem(f"{asked}, which cannot come to {total}.", remedy))
        return tuple((total + count - 1 - die) // count for die in range(count))
    faces = answer.tolist() if hasattr(answer, "tolist") else answer
    if not isinstance(faces, list | tuple) or len(faces) != count or not all(map(_is_whole, faces)):
        raise BadInput(Problem(f"{asked}, and {answer!r} is not that.", remedy))
    if misfits := [face for face in faces if not 1 <= face <= sides]:
        raise BadInput(Problem(f"{asked}, and a d{sides} has no {misfits[0]}.", remedy))
    return tuple(map(int, faces))


def _is_whole(value: object) -> bool:
    return isinstance(value, Integral) and not isinstance(value, bool)
