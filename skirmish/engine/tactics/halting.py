"""People look as they go, and stop when they come upon an enemy."""

from typing import Final

from mypy_extensions import i64

from skirmish.engine.rules.presence import is_free
from skirmish.engine.rules.sight import sees
from skirmish.engine.state.fight import Fight
from skirmish.engine.state.person import Person
from skirmish.engine.tactics import courses
from skirmish.engine.terrain.rows import Trail
from skirmish.engine.vocabulary import NOTHING

ANYONE: Final[i64] = NOTHING


def on_sight(fight: Fight, person: Person, trail: Trail, within: i64) -> None:
    """At the first spot with room from which one shows: ANYONE, or one `within` so far whom they did not expect."""
    steps = trail.size - 1
    for foe in person.camp.foes:
        camp = fight.camps[foe]
        for slot in range(camp.occupied.size):
            there = camp.occupied.spots[slot]
            if within != ANYONE and person.camp.reported.count[there] > 0:
                continue
            if any([not fight.people[each].hidden and not fight.people[each].broken for each in camp.people_at(there)]):
                steps = steps_before(fight, trail, steps, there, within)
    if steps < trail.size - 1:
        courses.cut_short(fight, trail, steps + 1)


def steps_before(fight: Fight, trail: Trail, most: i64, enemy_at: i64, within: i64) -> i64:
    for index in range(most):
        spot = trail.hops[index].to
        is_near = within == ANYONE or fight.ground.gap2(spot, enemy_at) <= within * within
        if is_near and is_free(fight, spot) and sees(fight, fight.ground.lines(enemy_at), spot):
            return index
    return most
