"""Changes to a generated fight: those that should help a side, and those that should make no difference."""

from copy import deepcopy

from benchmarks.sense.fights import Fight


def readier(members, spare):
    for member in members.values():
        member["readiness"] = min(3, member["readiness"] + 1)


def better_led(members, spare):
    """The leader is listed first. With none, one person of the first group is picked out."""
    name, leader = next(iter(members.items()))
    if leader.get("count", 1) > 1:
        # Under the name that they had in the group, they keep their dice.
        alone = dict(leader)
        members[f"{name} {alone.pop('count')}"] = alone
        leader["count"] -= 1
        leader = alone
    _raise(leader, "leadership")


def more_skilled(members, spare):
    for member in members.values():
        for skill in ("firearms", "melee", *(["archery"] if "bow" in member["weapons"] else [])):
            _raise(member, skill)


def armoured(members, spare):
    for member in members.values():
        member["armour"] = {"head": 3, "torso": 3, "limbs": 1}


def one_more(members, spare):
    recruit = {key: value for key, value in list(members.values())[-1].items() if key not in ("count", "leader")}
    members["recruit"] = recruit | {"at": spare}


def _raise(member, skill):
    skills = member.get("skills", {})
    member["skills"] = skills | {skill: skills.get(skill, 0) + 1}


ADVANTAGES = {
    "readiness": readier,
    "leadership": better_led,
    "skill": more_skilled,
    "armour": armoured,
    "people": one_more,
}


def with_advantage(fight: Fight, side: str, advantage: str) -> dict:
    scenario = deepcopy(fight.scenario)
    ADVANTAGES[advantage](scenario["sides"][side]["members"], fight.spare[side])
    return scenario


def rewritten(scenario: dict) -> dict[str, dict]:
    """The same fight, written in other ways."""
    sides = scenario["sides"]

    def with_members(change):
        return {name: side | {"members": dict(change(side["members"].items()))} for name, side in sides.items()}

    ways = {
        "members reordered": with_members(reversed),
        "members renamed": with_members(lambda members: ((name[::-1].title(), each) for name, each in members)),
        "sides reordered": dict(reversed(sides.items())),
    }
    return {way: scenario | {"sides": each} for way, each in ways.items()}
