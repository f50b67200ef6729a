"""A member's numbers."""

from functools import partial

from librt.vecs import vec
from mypy_extensions import i64

from skirmish.engine.tables.orders import Condition, Test
from skirmish.engine.tables.past import Past
from skirmish.engine.tables.setup import Profile, Scores
from skirmish.engine.vocabulary import Alertness, Awareness, Location, Out
from skirmish.errors import Location as Where
from skirmish.prepare.conditions import Viewpoint
from skirmish.prepare.objectives import MEDIC, SOURCE, Aims, Briefing
from skirmish.prepare.orders import Context, Orders
from skirmish.prepare.starts import Starts
from skirmish.prepare.weapons import Armoury, armour_ratings
from skirmish.prepare.wording import order_text
from skirmish.scenario.model.people import Member
from skirmish.scenario.model.rules import Rules
from skirmish.scenario.model.scenario import Spec
from skirmish.scenario.spelling import find, fold

USUAL_READINESS = 1
HIGHEST_READINESS = 3


def readiness_of(member: Member) -> int:
    """A point each for a hard background, for training and for experience, unless a number is given."""
    if member.readiness is not None:
        return member.readiness
    if member.background is None and member.training is None and member.experience is None:
        return USUAL_READINESS
    hard = member.background in ("underclass", "hard_waged")
    return hard + (member.training in ("combat", "physician")) + bool(member.experience)


def is_green(member: Member) -> bool:
    """Whether they are known to lack experience. A bare Readiness of 1 or more does not say."""
    if member.experience is not None:
        return not member.experience
    return readiness_of(member) == 0 or (member.readiness is None and bool(member.background or member.training))


def with_experience(member: Member) -> Member:
    """It is worth a point of Readiness, even to someone whose Readiness was given as a number."""
    raised = {} if member.readiness is None else {"readiness": min(HIGHEST_READINESS, member.readiness + 1)}
    return member.model_copy(update={"experience": True, **raised})


def past_of(member: Member) -> Past:
    past = Past()
    past.out = Out.NAMES.index(member.out or "")
    past.wounds = vec[i64]([Location.NAMES.index(location.replace("_", " ")) for location in member.wounds])
    past.treated, past.health_lost = member.treated, member.health_lost
    past.fit_in, past.healed_in = member.fit_in if member.out else 0, member.healed_in
    return past


def awareness_of(member: Member) -> int:
    return Awareness.ASLEEP if member.asleep else Awareness.UNAWARE if member.unaware else Awareness.AWARE


def doctrine_of(member: Member, neutral: bool) -> str | None:
    if member.doctrine or member.orders is not None:
        return member.doctrine
    return (
        "bystander" if neutral else "patrol" if member.route and awareness_of(member) == Awareness.AWARE else "default"
    )


def skill_dm(member: Member, rules: Rules, skill: str) -> int:
    level = member.skills.get(skill, 0)
    return level if isinstance(level, int) else getattr(rules.throws, level)


def graded_skill(member: Member, rules: Rules, name: str, skill: str) -> int:
    """As given; or from the Conflict skill, on the line through a familiarity and an expertise; or the usual."""
    settings, throws = rules.surprise.graded, rules.throws
    given, level = getattr(member.graded, name), member.skills.get(skill)
    if given is not None:
        return int(given)
    if not isinstance(level, int):
        return int(getattr(settings, level or name))
    rise, run = settings.expertise - settings.familiarity, throws.expertise - throws.familiarity
    return max(0, settings.familiarity + (level - throws.familiarity) * rise // (run or 1))


def scores_of(member: Member, rules: Rules) -> Scores:
    def attribute(given: int | None) -> int:
        return rules.surprise.graded.attribute if given is None else given

    return Scores(
        agility=attribute(member.graded.agility),
        perception=attribute(member.graded.perception),
        intelligence=attribute(member.graded.intelligence),
        awareness=graded_skill(member, rules, "awareness", "observation"),
        stealth=graded_skill(member, rules, "stealth", "stealth"),
        tactics=graded_skill(member, rules, "tactics", "tactics"),
    )


class Profiles:
    def __init__(self, spec: Spec, armoury: Armoury, orders: Orders, camps: list[list[str]]) -> None:
        self.spec, self.armoury, self.orders, self.names = spec, armoury, orders, orders.names
        self.starts, self.aims = Starts(spec, self.names), Aims(spec, self.names, camps)

    def of(self, name: str, member: Member, side: str, drawn: dict[str, str]) -> Profile:
        names, rules = self.names, self.spec.rules
        where: Where = ("sides", side, "members", name)
        index, neutral = names.sides[side], self.spec.sides[side].neutral
        team = self.spec.sides[side].members[name].team
        if member.team != team:
            names.refuse((*where, "team"), "A team cannot be left to chance.", "Name one.")
        trigger = Viewpoint(index, team, name, personal=False)
        arrives = None
        if member.arrives is not None:
            arrives = self.orders.conditions.build(member.arrives, trigger, (*where, "arrives"))
        elif (vehicle := self.late_vehicle(member.at or side)) is not None:
            arrives = Condition(Test.ARRIVED, vehicle)
        doctrine = doctrine_of(member, neutral)
        is_told_to = fold(doctrine) == SOURCE and find(SOURCE, self.spec.doctrines) is None
        aims = (
            self.aims.of(name, index)
            if is_told_to or (doctrine == "default" and member.doctrine is None)
            else Briefing()
        )
        if fold(doctrine) == MEDIC and find(MEDIC, self.spec.doctrines) is None:
            aims = self.aims.of_a_medic(name, index)
        doctrine = "default" if is_told_to else doctrine
        commands = skill_dm(member, rules, "leadership") > 0 or self.has_presence(member)
        build = partial(
            Profile,
            skills=[skill_dm(member, rules, skill) for skill in self.armoury.skills],
            conditions=dict(member.conditions),
            arms=list(self.armoury.arms_of(member, where)),
            armour=armour_ratings(member.armour, self.spec, names, where),
            alertness=Alertness.NAMES.index(member.alertness),
            scores=scores_of(member, rules),
            leader=member.leader,
            hidden=member.hidden,
            past=past_of(member),
            pinned=member.pinned,
            start=self.starts.of(name, member, side, where),
            exit=None if member.exit is None else names.place(member.exit, (*where, "exit")),
            arrives=arrives,
            order_list=self.orders.of(
                Context(Viewpoint(index, team, name, True), member, commands, where), doctrine, aims
            ),
            written=(*map(order_text, member.orders or ()), *([f"doctrine {doctrine}"] if doctrine else [])),
            drawn=drawn,
            awareness=awareness_of(member),
            beat=[
                names.place(stop, (*where, "route", n)) for n, stop in enumerate(member.route if member.unaware else ())
            ],
            captive=member.captive,
            carries=tuple(names.thing(thing, (*where, "carries", n)) for n, thing in enumerate(member.carries)),
        )
        profile = build(readiness=readiness_of(member), green=is_green(member))
        if profile.green:
            profile.seasoned = build(readiness=readiness_of(with_experience(member)), green=False)
        return profile

    def late_vehicle(self, place: str) -> int | None:
        """The number of the one that stands there, if it has yet to arrive."""
        vehicle = find(place, self.spec.map.vehicles if self.spec.map else {})
        return None if vehicle is None or vehicle.arrives is None else find(place, self.names.vehicles)

    def has_presence(self, member: Member) -> bool:
        return skill_dm(member, self.spec.rules, "presence") >= max(1, self.spec.rules.throws.expertise)
