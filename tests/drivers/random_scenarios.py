"""Random valid scenarios that use every feature. The first of each choice is the plainest, so failures shrink."""

from typing import get_args

from skirmish.prepare.orders import AS_NEEDED
from skirmish.scenario import catalogue
from skirmish.scenario.model.orders import Verb
from skirmish.scenario.model.people import SKILLS

VERBS = get_args(Verb)
DOCTRINES = tuple(map(str, catalogue.written_doctrines()))
WEAPONS = (
    "rifle", "pistol", "machine gun", "submachine gun", "musket", "shotgun", "knife", "club", "stone", "bow", "grenade",
    "smoke grenade", "gadget", "mortar", "silenced pistol",
)  # fmt: skip
LOCATIONS = ("head", "torso", "right arm", "left arm", "right leg", "left leg")
NAMES = ("Ann", "Bob", "Cal", "Dee", "Eli", "Fay", "Gus", "Hal", "Ivy", "Jon", "Kit", "Lou")
PLACES = ("barn", "yard", "gate", "ditch", "loft")
SQUARES = "." * 14 + "####==--^_%&*~@:13>"
READINGS = {
    "surprise.system": ("graded",),
    "readiness.penalties": ("next_turn",),
    "round.results": ("simultaneous",),
    "initiative.die": ("per_person",),
    "initiative.throw": ("every_round",),
    "wounds.chart": ("d100", "d66_simple", "exact"),
    "wounds.stack": (True,),
    "wounds.add_up": (2, 1, 3),
    "surprise.observation": ("scouting",),
    "morale.enabled": (True,),
    "throws.attack": (7, 4),
}
FIGURES = {
    "readiness.calm": (0, 2),
    "readiness.orders_reach": (0, 5),
    "readiness.wounded": (0, -2),
    "round.seconds": (0.5, 10),
    "suppression.shooters": (1, 2),
    "suppression.area": (0, 12),
    "surprise.overwatch": (1, 3),
    "falls.metres": (1,),
    "fire.reach": (0, 6),
    "fire.doublings": (0, 1),
    "fire.stray": (100,),
    "movement.metres": (3, 25),
    "movement.breaking_away": (False,),
    "movement.leg_wound": (0, 100),
    "morale.needs": (11,),
    "morale.overrun": (False,),
    "darkness.sight": (0, 8),
    "round.lull": (1, 3),
    "noise.shot": (0, 10),
    "noise.shout": (0, 8),
    "noise.walls": (0,),
    "guards.felled": (False,),
    "guards.waking": (0, 3),
    "carrying.pace": (0, 100),
    "care.dead_at_once": (0, 30),
    "care.dead_in_ten_minutes": (57, 80),
    "care.dead_in_an_hour": (80, 100),
    "care.KIA_held_hours": (0, 48),
    "care.INC_hours": (0, 6),
    "care.INC_held_hours": (6, 100),
    "care.WIA_hours": (0,),
    "care.WIA_held_hours": (24,),
    "care.WIA_needs": (9,),
    "care.INC_needs": (2, 11),
    "care.KIA_needs": (5,),
    "care.first_aid": (0, 2),
    "care.physician": (2, 6),
    "care.blunt": (0,),
    "care.patients": (0, 1),
    "care.help_minutes": (0, 600),
    "care.lost_field_hours": (0, 100),
    "care.fewest_days": (1, 8),
    "care.most_days": (8, 30),
    "care.medic_risk": (0, 100),
}


class Builder:
    """`random` is a `random.Random`, or the one that Hypothesis controls."""

    def __init__(self, random):
        self.pick, self.between = random.choice, random.randint
        self.fighters = ["red", "blue", *(["green"] if self.maybe(25) else [])]
        self.sides = [*self.fighters, *(["crowd"] if self.maybe(20) else [])]
        names = iter(NAMES)
        self.members = {side: [next(names) for _ in range(self.pick((1, 2, 2, 3)))] for side in self.sides}
        self.parties = [*self.sides, *(name for names in self.members.values() for name in names)]
        self.singles = [names[0] for names in self.members.values() if self.maybe(30)]
        self.places, self.doors, self.things, self.vehicles = self.sides, [], [], []
        ground = self.pick((None, self.positions, self.positions, self.positions, self.grid, self.grid))
        self.map = {"map": ground() | self.hazards() | self.scenery()} if ground else {}

    def maybe(self, percent):
        return self.between(1, 100) > 100 - percent

    def some(self, percent, **options):
        """Each of these keys, or not. A value is a tuple to pick from, or a function to call."""
        return {
            key: self.pick(option) if isinstance(option, tuple) else option()
            for key, option in options.items()
            if self.maybe(percent)
        }

    def several(self, make, most):
        return [make() for _ in range(self.between(1, most))]

    def place(self):
        return self.pick(self.places)

    def party(self):
        return self.pick(self.parties)

    def scenario(self):
        """The data that its YAML would give. One builder's scenarios all have the same map and names."""
        scenario = self.map | {"rules": self.rules(), "weapons": {"gadget": self.gadget()}}
        scenario["sides"] = {side: self.side(side) for side in self.sides}
        scenario["end"] = {"rounds": self.pick((3, 6, 10, 20))}
        scenario["end"] |= self.some(25, objectives=lambda: self.several(self.objective, 2))
        scenario |= self.some(45, surprise=self.surprise) | self.some(12, darkness=(True,))
        scenario |= self.some(8, light=("dusk", "pitch black"))
        if "darkness" not in scenario and self.maybe(3):
            scenario["darkness"] = {"one_of": [False, True]}
        return scenario

    def rules(self):
        rules = {}
        for path, value in (self.some(30, **READINGS) | self.some(6, **FIGURES)).items():
            section, name = path.split(".")
            rules.setdefault(section, {})[name] = value
        return rules

    def gadget(self):
        weapon = {"attack": "fire", "harm": self.pick(("bullet", "blunt", "blade", "fragment"))}
        weapon |= {"rating": self.between(1, 4), **self.some(40, range=(3, 50), dm=(4, 8, -6))}
        if self.maybe(40):
            return (
                weapon
                | {"blast": self.pick((2, 8)), **self.some(50, fuse=(1, 2), smoke=(4,), legs=(90,))}
                | self.some(20, indirect=(True,), scatter=(0, 5), shells=(2,))
            )
        return weapon | self.some(40, automatic=(True,), magazine=(1, 7), skill=("throwing", "gadgetry"))

    def positions(self):
        self.places = places = PLACES[: self.between(2, 5)]

        def position(index):
            at = [index * self.pick((8, 2, 15)), self.pick((0, 1, 6, 14))]
            return {"at": at, **self.some(40, cover=(1, 2, 3), concealment=(1, 3))}

        def pairs(percent):
            return [[a, b] for index, a in enumerate(places) for b in places[:index] if self.maybe(percent)]

        def path(pair):
            kind = self.pick(({}, {}, {}, {"moves": 1}, {"moves": 2}, {"metres": 12}, {"fall": 4}, {"fall": 7}))
            return {"between": pair, **kind, **(self.some(50, surface=("hard", "soft")) if "fall" in kind else {})}

        def line(pair):
            return {"between": pair, **self.some(30, cover=({pair[0]: 0}, {pair[1]: 3}))}

        ground = {"positions": {name: position(index) for index, name in enumerate(places)}}
        return ground | self.some(
            65, paths=lambda: [path(pair) for pair in pairs(70)], lines=lambda: [line(pair) for pair in pairs(60)]
        )

    def grid(self):
        """Rough ground, on either side of a wall with a door in it."""
        width, height = self.between(6, 9), self.between(4, 5)
        rows = [[self.pick(SQUARES) for _ in range(width)] for _ in range(height)]
        wall, door = self.between(2, width - 3), self.between(0, height - 1)
        for y, row in enumerate(rows):
            row[wall] = "D" if y == door else self.pick("###=.")
        rows[door][wall - 1] = rows[door][wall + 1] = "."
        for symbol, x, y in (("B", 0, 0), ("B", 0, 1), ("Y", -1, -1), ("Y", -1, -2), ("G", -1, 0), ("L", 0, -1)):
            rows[y][x] = symbol
        self.places, self.doors = ("barn", "yard", "gate", "loft"), ["hatch"]
        legend = {"B": "barn", "Y": "yard", "G": "gate", "L": {"name": "loft", "height": self.pick((0, 1, 4))}}
        legend["D"] = {"terrain": self.pick(("door", "open_door")), "name": "hatch"}
        return {"grid": "\n".join(map("".join, rows)), "legend": legend, **self.some(30, scale=(1, 5))}

    def hazards(self):
        def item():
            return {self.pick(("key", *WEAPONS)): self.some(50, find=(6, 10), ammunition=(0, 3))}

        return self.some(
            20,
            items=lambda: {self.place(): item() | item()},
            mines=lambda: [{"at": self.place(), **self.some(40, laid_by=tuple(self.fighters))}],
            smoke=lambda: [{"at": self.place(), "radius": self.pick((2, 6)), **self.some(60, rounds=(1, 3))}],
        )

    def scenery(self):
        scenery = self.some(15, light=lambda: {self.place(): self.pick(("lit", "dusk", "dark", "pitch black"))})
        if self.maybe(35):
            self.things = ["plans"]
            scenery["items"] = {self.place(): {"plans": self.some(40, find=(8,))}}
        if self.doors and self.maybe(50):
            keys = {"key": tuple(self.things)} if self.things else {}
            scenery["locks"] = {"hatch": self.some(40, pick=(4, "never"), force=(5, "never"), **keys)}
        if self.maybe(20):
            self.vehicles, times = [self.place()], (1, 2, 4, "fighting", "alarm", "5 minutes")
            scenery["vehicles"] = {self.vehicles[0]: self.some(60, arrives=times, leaves=times, headlights=self.place)}
        return scenery

    def side(self, name):
        home = {} if self.places is self.sides else {"at": self.place()}
        side = {**home, "members": {each: self.member() for each in self.members[name]}}
        for each in side["members"].keys() & self.singles:
            side["members"][each].pop("count", None)
        side |= self.some(45, care=("physician", "first aid", "none")) | self.some(20, help=("0", "5 min", "3 days"))
        side |= self.some(18, unaware=(True,))
        if name == "crowd":
            joins = self.some(50, joins=lambda: {"side": self.pick(self.fighters), "when": self.condition()})
            return side | {"neutral": True} | joins
        return side | (self.some(40, allies=(["red"], ["blue"])) if name == "green" else {})

    def member(self):
        member = self.pick(
            (
                *({"readiness": level} for level in (1, 2, 2, 3, 3, 0)),
                {"background": "underclass", "training": "combat"},
                {"training": "physician", "experience": True},
            )
        )
        member = member | self.some(85, weapons=lambda: self.several(lambda: self.pick(WEAPONS), 3))
        member |= self.some(60, skills=lambda: dict(self.several(self.skill, 4)))
        member |= self.some(45, doctrine=DOCTRINES, orders=lambda: self.several(self.order, 4))
        member |= self.some(22, count=(2, 3, "1d3", "1d2-1"), team=("alpha", "bravo"), at=self.place)
        member |= self.some(
            12,
            alertness=("cautious", "unready", "relaxed"),
            ammunition=(1, 7, 0),
            armour=({"torso": 3}, ["bomb suit"], ["helmet", "flak jacket"]),
            arrives=lambda: self.between(1, 4) if self.maybe(50) else self.condition(),
            conditions=({"drunk": -3}, {"keen": 2}),
            exit=self.place,
            graded=({"tactics": 3}, {"agility": 6, "stealth": 0}, {"perception": 6}),
            hidden=(True,),
            leader=(True,),
            pinned=(True,),
            route=lambda: self.several(self.place, 3),
            treated=(True,),
            wounds=lambda: self.several(lambda: self.pick(LOCATIONS), 2),
        )
        member |= self.some(6, asleep=(True,), captive=(True,), **({"carries": (self.things,)} if self.things else {}))
        member |= self.some(3, out=("INC", "prisoner", "dead"), fit_in=(3,), healed_in=(5,), health_lost=(1,))
        if self.maybe(6):
            member |= self.pick(({"readiness": "1d3"}, {"weapons": {"one_of": [["rifle"], ["knife", "grenade"]]}}))
        return member

    def skill(self):
        skill = self.pick(("firearms", "leadership", "firearms", "tactics", "esprit_de_corps", *SKILLS))
        return skill, self.pick(("familiarity", "expertise", 5, -1))

    def order(self):
        verb = self.pick(("attack", "attack", "move", "overwatch", *VERBS))
        objects = {
            "attack": lambda: self.pick((None, "nearest", "leader", "gunner", "dangerous", self.party(), self.place())),
            "suppress": lambda: self.pick((None, self.party(), self.place())),
            "throw": lambda: self.pick((None, self.place(), "smoke grenade")),
            "move": lambda: self.several(self.place, 3),
            "call_fire": lambda: self.pick((None, self.place())),
            **dict.fromkeys(("carry", "free"), lambda: self.pick((None, self.party()))),
            "treat": lambda: self.pick((None, self.party(), "dying")),
            "pick_up": lambda: self.pick((None, *WEAPONS[:3])),
            "doctrine": lambda: self.pick(DOCTRINES),
            **dict.fromkeys(("open", "close"), lambda: self.pick((None, *self.doors))),
            **dict.fromkeys(AS_NEEDED, lambda: self.pick((None, "as needed"))),
            **dict.fromkeys(("overwatch", "withdraw"), lambda: self.pick((None, "as needed", self.place()))),
            "search": lambda: self.pick((None, self.place())),
        }
        order = {verb: objects[verb]() if verb in objects else None}
        if verb in ("attack", "suppress", "throw", "overwatch"):
            order |= self.some(10, **{"with": WEAPONS})
        if verb in ("attack", "advance", "take_cover"):
            order |= self.some(25, needs=(8, 12))
        if verb == "advance":
            order |= self.some(25, within=(0, 10))
        if verb == "move":
            order |= self.some(30, loop=(True,))
        return order | self.some(10, **dict.fromkeys(("if", "unless", "once", "until"), lambda: self.condition(True)))

    def condition(self, personal=False, depth=0):
        def who():
            return self.pick(("me", "my team", "my side")) if personal and self.maybe(50) else self.party()

        tests = {
            "round": (2, 4),
            "lull": (1, 3),
            "seconds": (3, 14),
            "after": ("10 s", "1 hour"),
            "alarm": (True, False),
            "after_alarm": ("12 s", "10 minutes"),
            **({"has": tuple(self.things)} if self.things else {}),
            **({"arrived": tuple(self.vehicles)} if self.vehicles else {}),
            "chance": ("50%", "10%"),
            "wounded": who,
            "suppressed": lambda: self.pick((who(), self.place())),
            "down": who,
            "treated": who,
            "losses": lambda: {"of": self.party(), "at_least": self.pick((1, "1/3"))},
            "at": lambda: {"who": who(), "place": self.place()},
            "enemy_at": self.place,
            "enemy_seen": (True, False),
            "fighting": (True, False),
        }
        if personal:
            tests |= dict.fromkeys(
                (
                    "enemy_in_sight",
                    "in_cover",
                    "hidden",
                    "under_fire",
                    "my_bound",
                    "moved",
                    "attacked",
                    "on_guard",
                    "has_gun",
                    "closing_in",
                    "outnumbering",
                ),
                (True, False),
            )
            tests |= {"enemy_within": (3, 20), "ammunition": (0, 5), "shot": (8, 12), "actions": (1, 2)}
            tests["enemy_pinned"] = (1, 3)
            tests["near"] = self.place
        if depth < 2:
            tests["not"] = lambda: self.condition(personal, depth + 1)
            tests |= dict.fromkeys(("all", "any"), lambda: self.several(tests["not"], 2))
        name = self.pick(tuple(tests))
        return {name: self.pick(tests[name]) if isinstance(tests[name], tuple) else tests[name]()}

    def surprise(self):
        return {
            "by": self.pick((*self.fighters, "chance")),
            **self.some(35, method=("tactics",), dm=({"red": 3}, {"blue": 2}), when=self.condition),
        }

    def objective(self):
        side = self.pick(self.fighters)
        own = tuple(self.members[side])
        prizes = [*self.things * 2, *self.singles]
        aims = (
            lambda: {"reach": self.place(), **self.some(30, who=own, count=(2,))},
            lambda: {"escape": self.place(), **self.some(30, who=own, count=(2,))},
            lambda: {"hold": self.place(), **self.some(60, until=(2, 3, "1 hour"))},
            lambda: {"protect": self.party(), **self.some(60, until=(2, 3))},
            lambda: {"when": self.condition()},
            lambda: {"fetch": self.pick(prizes), "to": self.place()} if prizes else {"reach": self.place()},
        )
        return {"side": side, **self.pick(aims)()}
