"""One fight, once it is over."""

from skirmish.play import Simulation


class Fight:
    def __init__(self, simulation: Simulation) -> None:
        self._record = simulation.finish()
