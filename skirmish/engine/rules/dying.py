"""On a side that has care, KIA means dying: some are dead at once, and the rest have minutes or hours."""

from mypy_extensions import i64

from skirmish.engine.state.fight import Fight
from skirmish.engine.state.person import Person
from skirmish.engine.vocabulary import DIED, NOTHING, Effect, Purpose
from skirmish.events import MortalWound


def elapsed(fight: Fight) -> i64:
    """Seconds, by whole rounds, so that the order of turns costs nobody their life."""
    return i64(float(fight.round + fight.around.rounds_skipped) * fight.rules.round_seconds)


def throw_for_life(fight: Fight, victim: Person) -> None:
    """Of several such wounds, the worst counts."""
    face = fight.dice.throw(victim.key, Purpose.DYING, victim.wounds + i64(victim.dies_at != NOTHING), 100)
    minutes = minutes_left(fight, face)
    dies_at = elapsed(fight) + 60 * minutes
    victim.dies_at = dies_at if victim.dies_at == NOTHING else min(victim.dies_at, dies_at)
    if fight.logging:
        fight.tell(MortalWound(victim.name, face, max(i64(0), (victim.dies_at - elapsed(fight) + 59) // 60)))


def minutes_left(fight: Fight, face: i64) -> i64:
    """The faces between two of the known figures share the time between them evenly, rounded up."""
    faces, seconds = fight.rules.care.dead_by, fight.rules.care.dead_after
    band: i64 = 0
    while face > faces[band]:
        band += 1
    if band == 0:
        return 0
    width = faces[band] - faces[band - 1]
    scaled = seconds[band - 1] * width + (seconds[band] - seconds[band - 1]) * (face - faces[band - 1])
    return (scaled + 60 * width - 1) // (60 * width)


def is_dead(fight: Fight, person: Person) -> bool:
    return person.healed_in == DIED or (person.status == Effect.KIA and person.dies_at <= elapsed(fight))


def is_dying(fight: Fight, person: Person) -> bool:
    return person.status == Effect.KIA and not is_dead(fight, person)


def keep_alive(fight: Fight, patient: Person) -> None:
    """First aid stretches minutes to hours."""
    if patient.status == Effect.KIA:
        patient.dies_at = max(patient.dies_at, elapsed(fight) + fight.rules.care.held[Effect.KIA])
