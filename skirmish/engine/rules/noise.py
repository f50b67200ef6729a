"""Noise carries by distance, and less far through walls and to sleepers. Only guards need to be within earshot."""

from typing import Final

from mypy_extensions import i64

from skirmish.engine.rules.sight import has_line
from skirmish.engine.state.fight import Fight
from skirmish.engine.state.person import Person
from skirmish.engine.tables.kit import Noise
from skirmish.engine.vocabulary import Awareness

LOUD: Final[i64] = 2000
"""Centimetres. Whoever makes a noise that carries farther takes it that they have been heard."""


def make(fight: Fight, what: str, maker: Person, carries: i64) -> None:
    """It is heard when the step is over, by those who are still on their feet."""
    fight.around.noises.append(Noise(what, maker.spot, carries, maker.index))
    maker.camp.memory.was_loud = maker.camp.memory.was_loud or carries > LOUD


def hears(fight: Fight, person: Person, spot: i64, carries: i64) -> bool:
    if person.awareness == Awareness.ASLEEP:
        carries = carries * fight.rules.to_sleepers // 100
    if not has_line(fight, fight.ground.lines(spot), person.spot):
        carries = carries * fight.rules.through_walls // 100
    return carries > 0 and fight.ground.gap2(spot, person.spot) <= carries * carries
