"""Starting places with fewer squares than people."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from skirmish.engine.tables.setup import Role
from skirmish.engine.terrain.ground import Place
from skirmish.errors import Fault
from skirmish.prepare.warnings.scene import Scene
from skirmish.scenario.spelling import quoted


@dataclass(frozen=True, eq=False)
class Claim:
    """So many people of one member, who want a square each."""

    role: Role
    people: int
    place: str
    spots: list[int]


def crowded(scene: Scene) -> Iterator[Fault]:
    if not scene.field.square:
        return
    waves: dict[str, list[Claim]] = defaultdict(list)
    for role in scene.members:
        waves[repr(scene.written(role).arrives)] += _claims(scene, role)
    for claims in waves.values():
        for crowd in _crowds(claims):
            yield _fault(scene, [claim for claim in claims if claim in crowd])


def _claims(scene: Scene, role: Role) -> Iterator[Claim]:
    """A count of dice is taken at its most. People who choose among places are shared out among them."""
    weights: Counter[Place] = Counter()
    for profile, weight in zip(role.profiles, role.weights, strict=True):
        weights[profile.start] += weight
    for place, weight in weights.items():
        people, spots = len(scene.groups[role.group.name]) * weight // weights.total(), list(place.spots)
        if len(scene.field.place(place.name) or spots) == 1:
            # One square is a mark to gather round, so any that can be walked to from it will do.
            spots = np.flatnonzero(scene.reach.on_foot(scene.reach.only(spots))).tolist()
        if people:
            yield Claim(role, people, place.name, spots)


def _crowds(claims: list[Claim]) -> list[set[Claim]]:
    """The sets of claims that cannot all be met, however the people shift to make room."""
    holders: dict[int, Claim] = {}

    def seat(claim: Claim, asked: set[Claim]) -> bool:
        asked.add(claim)
        free = next((spot for spot in claim.spots if spot not in holders), None)
        if free is None:
            free = next((s for s in claim.spots if holders[s] not in asked and seat(holders[s], asked)), None)
        if free is not None:
            holders[free] = claim
        return free is not None

    crowds: list[set[Claim]] = []
    for claim in sorted(claims, key=lambda claim: len(claim.spots)):
        for _ in range(claim.people):
            if not seat(claim, asked := set[Claim]()):
                joined = asked.union(*(crowd for crowd in crowds if crowd & asked))
                crowds = [*(crowd for crowd in crowds if not crowd & asked), joined]
                break
    return crowds


def _fault(scene: Scene, crowd: list[Claim]) -> Fault:
    places = list(dict.fromkeys(quoted(claim.place) for claim in crowd))
    members = ", ".join(dict.fromkeys(quoted(claim.role.group.name) for claim in crowd))
    room, people = len({spot for claim in crowd for spot in claim.spots}), sum(claim.people for claim in crowd)
    has = f"{places[0]} has" if len(places) == 1 else f"Between them, {' and '.join(places)} have"
    most = "up to " if any(claim.role.group.dice for claim in crowd) else ""
    cause = f"{has} room for {room:,}, and {most}{people:,} start there ({members}), so some will be put outside."
    remedy = f"Make it at least {people:,} squares, or start {people - room:,} of them elsewhere."
    return Fault((*scene.where(max(crowd, key=lambda claim: claim.people).role), "at"), cause, remedy)
