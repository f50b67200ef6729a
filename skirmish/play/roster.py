"""A fight's survivors, as a roster for the next scenario to include."""

from typing import Any

from skirmish.engine.state.person import Person
from skirmish.engine.vocabulary import Effect, Location, Presence
from skirmish.play.record import Record
from skirmish.prepare.people import readiness_of
from skirmish.prepare.tables import draws_of
from skirmish.scenario.model.people import Member
from skirmish.scenario.model.scenario import FORMAT, Spec
from skirmish.scenario.spelling import fold
from skirmish.scenario.writer import one_line, to_yaml

LASTING = {
    "readiness",
    "background",
    "training",
    "experience",
    "skills",
    "conditions",
    "armour",
    "graded",
    "team",
    "leader",
}
"""What belongs to a person, and not to one fight."""
HIGHEST_READINESS = 3


def as_roster(record: Record) -> str:
    """Everyone who is fit to fight and free. The dead, the INC and prisoners are listed in a comment."""
    edition = record.prepared.editions[record.edition].edition
    spec = edition.spec
    sides: dict[str, dict[str, Any]] = {}
    lost: list[str] = []
    for person in record.fight.people:
        if (fate := record.people.get(person.name)) is None:
            continue
        if person.status > Effect.WIA or person.presence == Presence.SURRENDERED:
            lost.append(f"#   {one_line(person.name)}: {fate.status if person.status > Effect.WIA else 'prisoner'}\n")
            continue
        name = person.role.group.name
        member = draws_of(edition, name, spec.sides[fate.side].members[name])[person.drew].member
        sides.setdefault(fate.side, {"members": {}})["members"][person.name] = _survivor(person, member, fate.wounds)
    roster = {"format": FORMAT, **_own_kit(spec, sides), "sides": sides}
    heading = f"# The survivors of fight {record.run} of seed {record.seed}.\n"
    return heading + ("# Not fit to fight again, or not free to:\n" if lost else "") + "".join(lost) + to_yaml(roster)


def _survivor(person: Person, member: Member, wounds: tuple[str, ...]) -> dict[str, Any]:
    written: dict[str, Any] = member.model_dump(mode="json", include=LASTING, exclude_defaults=True)
    if len(person.given_armour):
        written["armour"] = armour_of(person)
    if person.gained:
        written["experience"] = True
        if member.readiness is not None:
            written["readiness"] = min(HIGHEST_READINESS, readiness_of(member) + 1)
    if not written.keys() & {"readiness", "background", "training", "experience"}:
        written["readiness"] = readiness_of(member)
    arms = [*person.arms] if person.entered >= 0 else person.profile.arms
    arms = sorted((arm for arm in arms if arm.rounds or not arm.weapon.grenade), key=lambda arm: arm is not person.arm)
    if arms:
        written["weapons"] = list(dict.fromkeys(arm.weapon.name for arm in arms))
    for arm in arms:
        if arm.counted():
            rounds = written.setdefault("ammunition", {})
            rounds[arm.weapon.name] = rounds.get(arm.weapon.name, 0) + arm.rounds
    if wounds:
        written["wounds"] = list(wounds)
        if person.untreated == 0 and (person.entered >= 0 or member.treated):
            written["treated"] = True
    return written


def armour_of(person: Person) -> dict[str, int]:
    parts = ("head", Location.HEAD), ("torso", Location.TORSO), ("limbs", Location.LEFT_LEG)
    return {part: person.armour_at(location) for part, location in parts}


def _own_kit(spec: Spec, sides: dict[str, dict[str, Any]]) -> dict[str, Any]:
    """The scenario's own weapons and armour, where a survivor has them."""
    members = [member for side in sides.values() for member in side["members"].values()]
    kit: dict[str, Any] = {}
    for key, defined in (("weapons", spec.weapons), ("armour", spec.armour)):
        for name, piece in defined.items():
            if any(fold(name) in map(fold, member.get(key, ())) for member in members):
                kit.setdefault(key, {})[name] = piece.model_dump(mode="json", exclude_defaults=True)
    return kit
