"""Logging what each camp knows, so that a side's view of a fight needs nothing but the log."""

from typing import Final

from mypy_extensions import i64

from skirmish.engine.rules.equipping import is_open
from skirmish.engine.rules.knowledge import in_sight_of, overlooks
from skirmish.engine.rules.loads import is_carried_off
from skirmish.engine.rules.sight import has_line, is_too_dark
from skirmish.engine.state.camp import Camp
from skirmish.engine.state.fight import Fight
from skirmish.engine.state.person import Person
from skirmish.engine.vocabulary import NOWHERE, Presence
from skirmish.events import Noticed, Sighting

IN_SIGHT: Final[i64] = -2


def tell_sightings(fight: Fight) -> None:
    """Log whatever each camp has learnt or lost track of since this was last called."""
    if fight.kept.changes_logged == fight.kept.changes:
        return
    fight.kept.changes_logged = fight.kept.changes
    for index in range(fight.fighting_camps):
        camp = fight.camps[index]
        sides = tuple([side.name for side in fight.sides if side.camp == index])
        tell_of_enemies(fight, camp, sides)
        tell_of_the_rest(fight, camp, sides)


def tell_of_enemies(fight: Fight, camp: Camp, sides: tuple[str, ...]) -> None:
    for enemy in fight.people:
        if not camp.opposes(enemy.camp):
            continue
        in_sight = in_sight_of(fight, camp, enemy)
        spot = enemy.spot if in_sight else camp.last_seen[enemy.index]
        known = IN_SIGHT if in_sight else spot
        if known != camp.logged[enemy.index]:
            camp.logged[enemy.index] = known
            at = None if spot == NOWHERE else fight.ground.describe(spot)
            fight.tell(Sighting(sides, enemy.name, in_sight, at))


def tell_of_the_rest(fight: Fight, camp: Camp, sides: tuple[str, ...]) -> None:
    before = camp.noticed
    now = {("person", person.name) for person in fight.people if shows_to(fight, camp, person)}
    now |= open_doors(fight, camp) | smoke(fight, camp)
    if now != before:
        camp.noticed = now
        for kind, name in sorted(now ^ before):
            fight.tell(Noticed(sides, kind, name, (kind, name) in now))


def shows_to(fight: Fight, camp: Camp, person: Person) -> bool:
    """Of bystanders, the fallen and prisoners, whom the rules do not keep track of."""
    if person.camp is camp:
        return False
    if person.presence == Presence.DOWN or person.presence == Presence.SURRENDERED:
        return not is_carried_off(fight, person) and overlooks(fight, camp, person.spot)
    return person.camp.neutral and in_sight_of(fight, camp, person)


def open_doors(fight: Fight, camp: Camp) -> set[tuple[str, str]]:
    """A door is as it was when they last saw a square beside it, and until then is taken to be shut."""
    doors: set[tuple[str, str]] = set()
    for number, door in enumerate(fight.ground.survey.doors):
        thing = "open door", door.name
        believed = thing in camp.noticed
        if believed != is_open(fight, number) and any([overlooks(fight, camp, spot) for spot in door.spots]):
            believed = not believed
        if believed:
            doors.add(thing)
    return doors


def smoke(fight: Fight, camp: Camp) -> set[tuple[str, str]]:
    """By the spot at its middle. It is known once seen, until it clears."""
    clouds: set[tuple[str, str]] = set()
    for cloud in fight.clouds:
        thing = "smoke", fight.ground.survey.names[cloud.spot]
        if thing in camp.noticed or sees_smoke(fight, camp, cloud.spot, cloud.radius):
            clouds.add(thing)
    return clouds


def sees_smoke(fight: Fight, camp: Camp, middle: i64, radius: i64) -> bool:
    """Any part of it will do, so long as no wall stands between that and its middle."""
    ground = fight.ground
    for end in ground.ends_of(ground.lines(middle)):
        part = i64(end)
        if ground.gap2(middle, part) > radius * radius or not has_line(fight, ground.lines(middle), part):
            continue
        for slot in range(camp.occupied.size):
            spot = camp.occupied.spots[slot]
            if not is_too_dark(fight, spot, part, ground.gap2(spot, part)) and has_line(
                fight, ground.lines(spot), part
            ):
                return True
    return False
