"""A fight's survivors, as a roster for the next scenario to include."""

from collections.abc import Iterable
from typing import Any

from skirmish.engine.rules import carrying
from skirmish.engine.state.fight import Fight
from skirmish.engine.state.person import Person
from skirmish.engine.tables.kit import Arm
from skirmish.engine.tables.past import Past
from skirmish.engine.vocabulary import Location, Out, Presence
from skirmish.play.record import Record
from skirmish.prepare.people import readiness_of, with_experience
from skirmish.prepare.tables import draws_of
from skirmish.scenario.model.people import Member
from skirmish.scenario.model.scenario import FORMAT, Spec
from skirmish.scenario.spelling import fold
from skirmish.scenario.writer import one_line, to_yaml

Sheet = dict[str, Any]
READINESS = {"readiness", "background", "training", "experience"}
LASTING = {*READINESS, "skills", "conditions", "armour", "graded", "team", "leader"}
"""What belongs to a person, and not to one fight."""


def as_roster(record: Record) -> str:
    """Everyone who lives. The dead are listed in a comment."""
    sides: dict[str, Sheet] = {}
    dead: list[str] = []
    for person, sheet in sheets(record):
        if sheet.get("out") == Out.NAMES[Out.DEAD]:
            dead.append(f"#   {one_line(person.name)}\n")
        else:
            sides.setdefault(person.side.name, {"members": {}})["members"][person.name] = sheet
    living = [sheet for side in sides.values() for sheet in side["members"].values()]
    roster = {
        "format": FORMAT,
        **own_kit(record.prepared.editions[record.edition].edition.spec, living),
        "sides": sides,
    }
    heading = f"# The survivors of fight {record.run} of seed {record.seed}.\n"
    return heading + "# The dead:\n" * bool(dead) + "".join(dead) + to_yaml(roster)


def sheets(record: Record, days: int = 0, resupply: bool = False) -> list[tuple[Person, Sheet]]:
    """Everyone who was in the fight or sat it out, as a scenario would write them so many days later."""
    edition, fight = record.prepared.editions[record.edition].edition, record.fight
    found = []
    for person in fight.people:
        if person.name in record.people or person.past().out != Out.NOT:
            name = person.role.group.name
            member = draws_of(edition, name, edition.spec.sides[person.side.name].members[name])[person.drew].member
            past = carrying.rested(carrying.past_after(fight, person), days, resupply, fight.rules.care)
            found.append((person, _sheet(person, member, past) | _kit(fight, person, resupply) | _state(past)))
    return found


def _sheet(person: Person, member: Member, past: Past) -> Sheet:
    member = with_experience(member) if past.seasoned else member
    written: Sheet = member.model_dump(mode="json", include=LASTING, exclude_defaults=True)
    if len(person.given_armour):
        written["armour"] = armour_of(person)
    if not written.keys() & READINESS:
        written["readiness"] = readiness_of(member)
    return written


def _kit(fight: Fight, person: Person, resupply: bool) -> Sheet:
    """A resupply brings each weapon that they began with back to the rounds that it had."""
    arms = sorted(person.arms, key=lambda arm: arm is not person.arm) if person.entered >= 0 else person.profile.arms
    if _was_disarmed(fight, person) and not resupply:
        arms = arms[1:]
    rounds = _rounds(arms)
    if resupply:
        rounds |= {name: max(count, rounds.get(name, 0)) for name, count in _rounds(person.profile.arms).items()}
    names = dict.fromkeys(arm.weapon.name for arm in arms if rounds.get(arm.weapon.name) or not arm.weapon.grenade)
    kit = {"weapons": list(names), "ammunition": {name: count for name, count in rounds.items() if name in names}}
    return {key: value for key, value in kit.items() if value}


def _was_disarmed(fight: Fight, person: Person) -> bool:
    """Someone else has taken the weapon that they dropped."""
    dropped = person.presence in (Presence.DOWN, Presence.SURRENDERED) and person.arm is not person.fists
    return dropped and all(item.dropped_by != person.index for item in fight.items)


def _rounds(arms: Iterable[Arm]) -> dict[str, int]:
    rounds: dict[str, int] = {}
    for arm in arms:
        if arm.counted():
            rounds[arm.weapon.name] = rounds.get(arm.weapon.name, 0) + arm.rounds
    return rounds


def _state(past: Past) -> Sheet:
    state = {
        "wounds": [Location.NAMES[location] for location in past.wounds],
        "treated": past.treated and len(past.wounds) > 0,
        "healed_in": past.healed_in,
        "out": Out.NAMES[past.out],
        "fit_in": past.fit_in,
        "health_lost": past.health_lost,
    }
    return {key: value for key, value in state.items() if value}


def armour_of(person: Person) -> dict[str, int]:
    parts = ("head", Location.HEAD), ("torso", Location.TORSO), ("limbs", Location.LEFT_LEG)
    return {part: person.armour_at(location) for part, location in parts}


def own_kit(spec: Spec, members: list[Sheet]) -> Sheet:
    """The scenario's own weapons and armour, where one of these people has them."""
    kit: Sheet = {}
    for key, defined in (("weapons", spec.weapons), ("armour", spec.armour)):
        for name, piece in defined.items():
            if any(fold(name) in map(fold, member.get(key, ())) for member in members):
                kit.setdefault(key, {})[name] = piece.model_dump(mode="json", exclude_defaults=True)
    return kit
