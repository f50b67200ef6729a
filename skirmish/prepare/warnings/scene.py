"""One edition of a scenario as the checks see it: who is on which side, and where they stand as it opens."""

from collections import defaultdict
from collections.abc import Iterable
from functools import cached_property

from skirmish.engine.sequence import flow
from skirmish.engine.state.fight import Fight
from skirmish.engine.tables.setup import Role
from skirmish.engine.vocabulary import Stage
from skirmish.errors import Location
from skirmish.prepare import Tables
from skirmish.prepare.warnings.reach import Reach, Spots
from skirmish.scenario.model.people import Member

OPENINGS = 12
"""How many fights are set up, when people's numbers or profiles are left to chance."""


class Scene:
    def __init__(self, tables: Tables, reach: Reach) -> None:
        self.spec, self.setup, self.field, self.reach = tables.edition.spec, tables.setup, tables.battlefield, reach
        self.groups: dict[str, list[Role]] = defaultdict(list)
        for role in self.setup.roles:
            self.groups[role.group.name].append(role)
        self.members = [roles[0] for roles in self.groups.values()]
        """The first person of each."""

    def where(self, role: Role) -> Location:
        return ("sides", self.setup.sides[role.side].name, "members", role.group.name)

    def written(self, role: Role) -> Member:
        return self.spec.sides[self.setup.sides[role.side].name].members[role.group.name]

    def camp(self, role: Role) -> int:
        return self.setup.sides[role.side].camp

    def fights(self, role: Role) -> bool:
        return self.camp(role) < len(self.setup.camps)

    def final_camp(self, side: int) -> int:
        """Once bystanders have joined in."""
        setup = self.setup.sides[side]
        return setup.camp if setup.joins_when is None else self.setup.sides[setup.joins].camp

    def enemies(self, side: int) -> list[Role]:
        """The members that a side may come to fight."""
        camps = set(range(len(self.setup.camps)))
        hostile = camps - {self.final_camp(side)} if self.final_camp(side) in camps else set()
        return [role for role in self.members if self.final_camp(role.side) in hostile]

    @cached_property
    def openings(self) -> list[Fight]:
        """Fights played up to the first action, so that it is the rules themselves that place people."""
        varies = any(role.group.dice or len(role.profiles) > 1 for role in self.members)
        fights = [Fight(self.setup, False) for _ in range(OPENINGS if varies else 1)]
        for run, fight in enumerate(fights):
            flow.rekey(fight, 0, run)
            while fight.stage in (Stage.MUSTER, Stage.SURPRISE, Stage.OPENING):
                flow.step(fight)
        return fights

    @cached_property
    def stands(self) -> dict[str, set[int]]:
        """The spots on which each person may start. Those who come later are taken to find their place empty."""
        stands = {}
        for index, role in enumerate(self.setup.roles):
            people = (fight.people[index] for fight in self.openings)
            places = {profile.start for profile in role.profiles}
            spots = {place.spots[min(role.number, len(place.spots)) - 1] for place in places}
            placed = {person.spot for person in people if person.entered >= 0}
            stands[role.name] = placed if placed and len(places) == 1 else placed | spots
        return stands

    def starts(self, members: Iterable[Role]) -> Spots:
        """Of all the people of these members."""
        roles = (role for member in members for role in self.groups[member.group.name])
        return self.reach.only(spot for role in roles for spot in self.stands[role.name])

    def range_of(self, members: Iterable[Role]) -> Spots:
        return self.reach.on_foot(self.starts(members))
