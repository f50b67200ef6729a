"""Phrases for saying why someone cannot act."""

from typing import Final

from mypy_extensions import i64

from skirmish.engine.rules import suppression
from skirmish.engine.state.fight import Fight
from skirmish.engine.state.person import Person
from skirmish.engine.vocabulary import Awareness

OUT: Final = (
    "is not in this fight", "has not arrived", "is in action", "is down", "has fled", "has surrendered",
    "has withdrawn", "has escaped",
)  # fmt: skip
"""By `Presence`."""


def why_out(person: Person) -> str:
    return f"{person.name} {OUT[person.presence]}"


def why_no_actions(fight: Fight, person: Person) -> str:
    usual = person.profile.readiness
    parts = [f"Readiness {usual}" + (f" down to {person.readiness}" if person.readiness < usual else "")]
    if not person.is_aware():
        return Awareness.NAMES[person.awareness]
    if fight.round <= person.vigil.up_after:
        return "getting up"
    if person.surprised_in == fight.round:
        return "surprised"
    if person.interrupted_in == fight.round:
        return "interrupted"
    if person.boost_cost > 0:
        parts.append("spent on initiative")
    if person.was_wounded:
        parts.append("wounded")
    if person.was_suppressed:
        by = person.was_suppressed_by
        if by == suppression.BY_SHOOTERS:
            parts.append(f"suppressed by {fight.rules.shooters} or more shooters")
        elif by == suppression.BY_BLAST:
            parts.append("suppressed by a blast")
        else:
            parts.append(f"suppressed by {fight.name_of(by)}" if by >= 0 else "suppressed")
    return ", ".join(parts)


def spot_name(fight: Fight, spot: i64) -> str:
    return f"'{fight.ground.survey.names[spot]}'"


def metres(gap2: int) -> str:
    return f"{round(gap2**0.5 / 100, 1):g} m"
