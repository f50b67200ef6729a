"""Falls."""

from mypy_extensions import i64

from skirmish.engine.rules.throws import begin_task, throw_task
from skirmish.engine.rules.wounds import hit_unaimed
from skirmish.engine.state.fight import Fight
from skirmish.engine.state.person import Person
from skirmish.engine.vocabulary import NOBODY, Purpose, Skill
from skirmish.events import Fell


def fall(fight: Fight, person: Person, height: i64, surface: i64) -> None:
    """A blunt wound for each 3 m. `surface` is 1 for hard, 0 for ordinary and -1 for soft."""
    rules = fight.rules
    if height < rules.fall_per_wound:
        return
    task = begin_task(fight, person, Skill.BREAKFALL)
    broken = (
        throw_task(fight, person, Purpose.BREAKFALL, person.next_throw(), rules.breakfall_needs)
        >= rules.breakfall_needs
    )
    breakfall = task.record(rules.breakfall_needs) if fight.logging else None
    task = fight.begin_sum()
    task.add("height", height // rules.fall_per_wound)
    task.add("hard surface" if surface > 0 else "soft surface", surface)
    task.add("drunk", -1 if person.profile.drunk else 0)
    task.add("Breakfall", -1 if broken else 0)
    wounds = task.dm if task.dm > 0 else 0
    if breakfall is not None:
        fight.tell(Fell(person.name, int(height) / 100, breakfall, wounds, tuple(task.parts)))
    for _ in range(wounds):
        hit_unaimed(fight, person, NOBODY, fight.setup.fall)
