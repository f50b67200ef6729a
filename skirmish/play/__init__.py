"""The three drivers, and scripts. Internal, apart from what `skirmish` exports.

- `simulation` gives each combatant, and the referee, a SimPy process. Who acts next is a rule, so SimPy never decides
  it: `engine/state/moments.py` gives each step a time that no other has.
- `game` stops to ask, and keeps copies to go back to.
- `player` plays a batch in a compiled loop, on one `Fight` that it uses again and again.

A script hands in choices and dice, and the engine resolves them. It does have rules of its own for the order of steps
(`script_order`), and it does not keep the tactics' memory. What was ruled or thrown at the table is kept in a
`journal`, from which `transcript` writes it back as steps.
"""

from skirmish.play.openings import Start
from skirmish.play.record import Fate, Record
from skirmish.play.simulation import Simulation

__all__ = ["Fate", "Record", "Simulation", "Start"]
