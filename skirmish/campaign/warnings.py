"""Likely slips in a campaign: those of each fight, and those between one and the next."""

from collections.abc import Iterator
from difflib import get_close_matches

from skirmish.campaign.stages import Stage, Stages
from skirmish.engine.tables.setup import Role
from skirmish.errors import Fault, Problem
from skirmish.prepare.warnings import warnings as of_a_fight
from skirmish.scenario.spelling import quoted


def warnings(stages: Stages) -> list[Problem]:
    own = (problem for stage in stages.all for problem in of_a_fight(stage.prepared))
    return list(dict.fromkeys([*own, *between_fights(stages)]))


def between_fights(stages: Stages) -> list[Problem]:
    """In each of these, something is quietly lost or ignored."""
    found = (
        stage.leg.document.problem(fault)
        for stage in stages.all
        for fault in (*_changed_sheets(stages, stage), *_misspelt(stages, stage))
    )
    return list(dict.fromkeys(found))


def _changed_sheets(stages: Stages, stage: Stage) -> Iterator[Fault]:
    for member in range(len(stages.names)):
        first, role = stages.first_role(member), stage.role(member)
        if role is None or role is first:
            continue
        where = ("sides", stage.prepared.cast.sides[stage.side], "members", role.group.name)
        who = quoted(role.group.name)
        if _is_armed(first) and not _is_armed(role):
            cause = f"{who} began the campaign armed, and has no weapons in fight {stage.number}."
            yield Fault(where, cause, "Each fight gives its own sheets, so `include` one roster in them all.")
        if any(_state(role)) and _state(role) != _state(first):
            key = "out" if _state(role)[0] else "wounds"
            cause = f"In fight {stage.number}, {who} is as the earlier fights left them, so `{key}` is ignored."
            yield Fault(where, cause, "Take it out. To have them miss a fight, write `count: 0`.")


def _misspelt(stages: Stages, stage: Stage) -> Iterator[Fault]:
    """A newcomer whose name is nearly that of someone who is missing."""
    earlier = stages.all[: stage.number - 1]
    known = [member for member in range(len(stages.names)) if any(each.role(member) for each in earlier)]
    missing = {stages.first_role(member).group.name for member in known if stage.role(member) is None}
    for member in set(range(len(stages.names))).difference(known):
        role = stage.role(member)
        # Names that differ by a number are those of different people.
        others = [name for name in missing if role and _letters(name) != _letters(role.group.name)]
        if role and (near := get_close_matches(role.group.name, sorted(others), 1, 0.75)):
            where = ("sides", stage.prepared.cast.sides[stage.side], "members", role.group.name)
            cause = f"{quoted(role.group.name)} is new in fight {stage.number}, and {quoted(near[0])} is not in it."
            yield Fault(where, cause, "If they are one person, spell the name the same way in each.")


def _letters(name: str) -> str:
    return "".join(filter(str.isalpha, name))


def _is_armed(role: Role) -> bool:
    return any(profile.arms for profile in role.profiles)


def _state(role: Role) -> tuple[int, list[int]]:
    past = role.profiles[0].past
    return past.out, list(past.wounds)
