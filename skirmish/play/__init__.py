"""The two drivers, and scripts. Internal, apart from what `skirmish` exports."""

from skirmish.play.openings import Start
from skirmish.play.record import Fate, Record
from skirmish.play.simulation import Simulation

__all__ = ["Fate", "Record", "Simulation", "Start"]
