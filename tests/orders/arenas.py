"""Small fights that put each doctrine to work, on a position map and on grids, against several kinds of enemy."""

from functools import cache

from skirmish.prepare import prepare
from skirmish.scenario.document import document_from_data

DOCTRINES = (
    "default", "hold", "assault", "fire and movement", "ambush", "patrol", "break contact", "brawl", "bystander",
)  # fmt: skip

FARM = {
    "positions": {
        "home": [-25, 0],
        "west": [0, 0],
        "wall": {"at": [5, 6], "cover": 2},
        "middle": [22, 0],
        "copse": {"at": [20, -14], "cover": 1, "concealment": 2},
        "shed": {"at": [38, -12], "cover": 1},
        "east": {"at": [45, 0], "cover": 2},
        "rear": [60, 0],
    },
    "paths": [
        ["home", "west"], ["west", "wall"], ["west", "middle"], ["wall", "middle"], ["middle", "east"],
        ["west", "copse"], ["copse", "shed"], ["shed", "east"], ["east", "rear"],
    ],
    "lines": [
        ["west", "middle"], ["west", "east"], ["wall", "middle"], ["wall", "east"], ["middle", "east"],
        ["west", "wall"], ["east", "rear"], {"between": ["shed", "east"], "cover": {"east": 0}},
    ],
}  # fmt: skip

LETTERS = {"H": "home", "W": "west", "M": "middle", "E": "east", "R": "rear"}

HAMLET = {
    "legend": LETTERS,
    "grid": """
........................
....################....
........................
H.......%...........|...
H..WW.......MM......|E.R
H..WW..|....MM......|E.R
.......|............|E..
..............##=##.....
....&&........=...#.....
....&&...___..##+##.....
........................
""".strip(),
}

HOUSE = {
    "legend": LETTERS,
    "grid": """
H...................
H...####=#######=##.
....#....#...#.EE.#.
.WW.+....#.M.+.EE.+R
.WW.#....+.M.#....#R
....=..%.#...####+#.
....#....#...+....#.
....###########=###.
....................
""".strip(),
}

MAPS = {"farm": FARM, "hamlet": HAMLET, "house": HOUSE}

ENEMIES = {
    "dug in": {"doctrine": "hold", "weapons": ["rifle"]},
    "sensible": {"doctrine": "default", "weapons": ["pistol", "grenade"]},
    "knives": {"doctrine": "brawl", "weapons": ["knife"]},
    "gunner": {"doctrine": "assault", "weapons": ["submachine gun"]},
}

KIT = {
    "assault": {"weapons": ["carbine", "grenade"]},
    "ambush": {"hidden": True, "skills": {"firearms": 1, "stealth": 1}},
    "patrol": {"route": ["middle", "east", "rear"]},
    "break contact": {"at": "middle", "weapons": ["carbine", "smoke grenade"]},
    "brawl": {"weapons": ["club"], "skills": {"melee": 2}},
}


def scenario(doctrine, ground, enemy):
    """Ann, Bob and Cy follow the doctrine. Bystanders are caught in the middle of a fight between others."""
    skills = {"firearms": 1, "melee": 1}
    red = {"at": "east", "readiness": 2, "skills": skills, **ENEMIES[enemy], "members": {"Xan": {}, "Yul": {}}}
    blue = {"at": "west", "readiness": 2, "skills": skills, "weapons": ["carbine"]}
    trio = {"Ann": {"readiness": 3}, "Bob": {}, "Cy": {"readiness": 1}}
    if doctrine == "bystander":
        way_out = {"exit": "home"} if enemy in ("dug in", "knives") else {}
        crowd = {"neutral": True, "at": "middle", "readiness": 2, **way_out, "members": trio}
        sides = {"crowd": crowd, "blue": blue | {"members": {"Vic": {}, "Wyn": {}}}, "red": red}
    else:
        way_out = {"exit": "home"} if enemy != "sensible" else {}
        sides = {"blue": blue | {"doctrine": doctrine, **way_out, "members": trio} | KIT.get(doctrine, {}), "red": red}
    return {"map": MAPS[ground], "sides": sides}


@cache
def arena(doctrine, ground, enemy):
    return prepare(document_from_data(scenario(doctrine, ground, enemy)))
