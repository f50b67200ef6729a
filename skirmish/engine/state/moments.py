"""When things happen within a round. No two steps share a moment, so neither driver ever breaks a tie."""

from typing import Final

from mypy_extensions import i64

from skirmish.engine.vocabulary import Stage

SURPRISE: Final = 0.005
OPENING: Final = 0.01
TURNS: Final = 0.02
DELAYED_TURNS: Final = 0.85
CLOSING: Final = 0.95


def part(stage: i64, rank: i64, beat: i64, on_time: i64) -> float:
    """How far through its round a step falls. `beat` counts the steps already taken in a turn, or in the closing."""
    within = float(beat) / float(beat + 3)
    if stage == Stage.TURNS:
        if rank < on_time:
            return TURNS + (DELAYED_TURNS - TURNS) * (float(rank) + within) / float(on_time)
        return DELAYED_TURNS + (CLOSING - DELAYED_TURNS) * (float(rank - on_time) + within) / float(on_time)
    if stage == Stage.CLOSING:
        return CLOSING + (1.0 - CLOSING) * within
    if stage == Stage.OPENING:
        return OPENING
    return SURPRISE if stage == Stage.SURPRISE else 0.0
