"""The people of a side, armed alike for their period, as a game master would list them."""

from random import Random

NAMES = {
    "red": ["Ann", "Bob", "Cy", "Di", "Ed", "Flo", "Gus", "Hal", "Ida", "Jo"],
    "blue": ["Quin", "Ray", "Sal", "Tom", "Una", "Vic", "Wyn", "Xan", "Yul", "Zed"],
}
SOLDIERS = ["rifle", "assault rifle", "carbine, knife", "bolt-action rifle, bayonet", "rifle, pistol", "machine gun"]
GANG = ["pistol", "revolver", "pistol, knife", "shotgun", "pistol, carbine", "submachine gun"]
POWDER = ["musket, sword", "musket, bayonet", "crossbow, sword", "crossbow, knife", "bow, axe", "sword"]
BLADES = ["sword", "spear", "axe", "knife", "club", "spear, knife"]
PERIODS = [
    (SOLDIERS, SOLDIERS), (SOLDIERS, SOLDIERS), (SOLDIERS, GANG), (GANG, GANG), (GANG, GANG), (GANG, BLADES),
    (POWDER, POWDER), (POWDER, POWDER), (POWDER, BLADES), (BLADES, BLADES),
]  # fmt: skip
ARMOUR = [["steel helmet", "flak jacket"], ["ballistic vest"], ["heavy clothing"]]


def forces(rng: Random) -> dict[str, list[dict]]:
    """Each side's people, one by one."""
    size = rng.choice([1, 2, 2, 3, 3, 4, 4, 5, 6, 7, 8, 10])
    sizes = [size, min(10, max(1, size + rng.randint(-2, 2)))]
    kits = rng.sample(rng.choice(PERIODS), 2)
    return {side: _force(rng, kit, count) for side, kit, count in zip(NAMES, kits, sizes, strict=True)}


def _force(rng, kits, size):
    # The last kit of each list is a specialist's.
    usual, readiness, skill = rng.choice(kits[:-1]), rng.choice([1, 1, 2, 2, 3]), rng.choice([0, 1, 1, 2])
    mixed, led, teams = rng.random() < 0.4, size > 1 and rng.random() < 0.5, size > 3 and rng.random() < 0.4
    armour = rng.choice(ARMOUR if kits in (SOLDIERS, GANG) else ARMOUR[-1:]) if rng.random() < 0.3 else []
    grenades = ["grenade"] if kits is SOLDIERS and rng.random() < 0.4 else []
    people = []
    for index in range(size):
        odd = rng.random() < (0.7 if mixed else 0.1)
        weapons = (rng.choice(kits) if odd else usual).split(", ") + grenades
        own = rng.choice([0, 1, 3]) if odd else skill
        skills = {"melee": own if kits in (POWDER, BLADES) else 0, "throwing": min(own, len(grenades))}
        if kits is not BLADES:
            skills["archery" if "bow" in weapons else "firearms"] = own
        person = {"readiness": rng.randint(1, 3) if odd else readiness, "weapons": weapons}
        if led and index == 0:
            person |= {"leader": True, "readiness": max(2, person["readiness"])}
            skills["leadership"] = rng.choice([1, 1, 3])
        extras = {
            "skills": {name: dm for name, dm in skills.items() if dm},
            "armour": armour,
            "team": teams and ("first" if index < size / 2 else "second"),
        }
        people.append(person | {key: value for key, value in extras.items() if value})
    return people


def members(side: str, people: list[dict], places: list[str]) -> dict[str, dict]:
    """Those who are alike and start in one place are written as a group."""
    placed = [person | {"at": place} for person, place in zip(people, places, strict=True)]
    return {
        NAMES[side][index]: person | ({"count": placed.count(person)} if placed.count(person) > 1 else {})
        for index, person in enumerate(placed)
        if placed.index(person) == index
    }
