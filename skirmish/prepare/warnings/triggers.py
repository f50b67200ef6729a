"""Triggers that cannot fire, and objectives that are met at once or never."""

from collections.abc import Iterator

from skirmish.engine.rules import ending
from skirmish.engine.tables.orders import Condition, Goal, Objective, Test
from skirmish.engine.tables.setup import Role
from skirmish.engine.vocabulary import NOTHING, Presence, Reason, Stage
from skirmish.errors import Fault
from skirmish.prepare.warnings.haunts import Haunts, Mood
from skirmish.prepare.warnings.prospects import Obstacle, Prospects
from skirmish.prepare.warnings.scene import Scene
from skirmish.scenario.spelling import printable, quoted


def met_at_once(scene: Scene) -> Iterator[Fault]:
    for index, objective in enumerate(scene.setup.objectives):
        where, written = ("end", "objectives", index), scene.spec.end.objectives[index]
        if objective.condition is not None and Test.CHANCE in _tests(objective.condition):
            continue
        place = written.reach or written.escape
        decided = (fight for fight in scene.openings if fight.stage == Stage.OVER and fight.reason == Reason.OBJECTIVE)
        if any(ending.is_met(fight, objective, False) for fight in decided):
            cause = f"This objective is met before anyone acts: {printable(objective.text)}."
            remedy = _start_elsewhere(place) if place else "Name something that has yet to happen."
            yield Fault(where, cause, remedy)
        elif objective.goal == Goal.ESCAPE and place and objective.place:
            people = (fight.people[each] for fight in scene.openings for each in objective.party.members)
            gone = (each for each in people if each.presence == Presence.ESCAPED and objective.place.holds[each.spot])
            if person := next(gone, None):
                cause = f"{quoted(person.name)} starts at {quoted(place)}, and so escapes before anyone acts."
                yield Fault(where, cause, _start_elsewhere(place))


def _start_elsewhere(place: str) -> str:
    return f"Start them away from {quoted(place)}, or name another place. No objective means going in and coming back."


def dead(scene: Scene) -> Iterator[Fault]:
    haunts, limit = Haunts(scene), scene.setup.round_limit
    prospects = Prospects(scene, haunts, _who_comes(scene, haunts))
    for role in scene.members:
        if found := _keeps_away(prospects, role):
            arrives = role.profiles[0].arrives
            late = arrives is not None and arrives.test == Test.ROUND
            fate = "arrives after the last round" if late else "can never arrive"
            yield Fault(
                (*scene.where(role), "arrives"), f"{quoted(role.group.name)} {fate}: {found.cause}.", found.remedy
            )
    for side, setup in enumerate(scene.setup.sides):
        if (when := setup.joins_when) is None:
            continue
        if found := _needs_enemies(when) or prospects.obstacle(when, side, limit):
            cause = f"{quoted(setup.name)} will never join in: {found.cause}."
            yield Fault(("sides", setup.name, "joins", "when"), cause, found.remedy)
    if found := _never_sprung(prospects):
        yield Fault(
            ("surprise", "when"), f"The ambush will never be sprung by its trigger: {found.cause}.", found.remedy
        )
    for index, objective in enumerate(scene.setup.objectives):
        if objective.until > limit:
            cause = f"This objective is judged after the last round, which is {limit}."
            yield Fault(("end", "objectives", index, "until"), cause, "Raise `end.rounds`.")
        elif found := _never_met(prospects, objective):
            yield Fault(("end", "objectives", index), f"This objective will never be met: {found.cause}.", found.remedy)


def _who_comes(scene: Scene, haunts: Haunts) -> list[Role]:
    """Those who start on the field, and then those whom they can bring on, and so on."""
    present = [role for role in scene.members if any(profile.arrives is None for profile in role.profiles)]
    prospects = Prospects(scene, haunts, present)
    while coming := [role for role in scene.members if role not in present and not _keeps_away(prospects, role)]:
        present += coming
    return present


def _keeps_away(prospects: Prospects, role: Role) -> Obstacle | None:
    scene, limit = prospects.scene, prospects.scene.setup.round_limit
    found = [
        None if when is None else prospects.obstacle(when, role.side, limit) or _too_late(scene, when)
        for when in (profile.arrives for profile in role.profiles)
    ]
    return found[0] if all(found) else None


def _never_sprung(prospects: Prospects) -> Obstacle | None:
    scene, ambush = prospects.scene, prospects.scene.setup.ambush
    if ambush is None or not ambush.written_trigger:
        return None
    when, sides = ambush.trigger, [ambush.side]
    if ambush.side == NOTHING:
        sides = list(dict.fromkeys(role.side for role in scene.members))
    else:
        mood = Mood.STALKING if ambush.on_contact else Mood.WAITING
        prospects = Prospects(scene, prospects.haunts, prospects.present, mood)
    # The trigger ends its round, and surprise is thrown in the next.
    found = [prospects.obstacle(when, side, scene.setup.round_limit - 1) for side in sides]
    return found[0] if found and all(found) else _too_late(scene, when)


def _never_met(prospects: Prospects, objective: Objective) -> Obstacle | None:
    roles = [prospects.scene.setup.roles[each] for each in objective.prize.people] if objective.prize else []
    if roles and all(each.past.out and not each.captive for role in roles for each in role.profiles):
        cause = f"{quoted(roles[0].group.name)} is `out`, and so not on the field"
        return Obstacle(cause, "Take out `out`. For someone who must be rescued, write `captive: true`.")
    if objective.condition is not None:
        return prospects.obstacle(objective.condition, objective.side, prospects.scene.setup.round_limit)
    if objective.place is None:
        return None
    if objective.goal == Goal.HOLD:
        held = Condition(Test.AT, objective.count, party=objective.party, place=objective.place)
        return prospects.obstacle(held, objective.side, objective.until)
    return prospects.way_there(objective.party, objective.place, max(1, objective.count))


def _too_late(scene: Scene, when: Condition) -> Obstacle | None:
    """A trigger that holds only once one of two camps has nobody left."""
    setup, party = scene.setup, when.party
    if len(setup.camps) != 2 or any(side.joins_when for side in setup.sides) or party is None or not when.wanted:
        return None
    if when.test == Test.DOWN or (when.test == Test.LOSSES and when.value == len(party.members)):
        for camp in range(2):
            people = [index for index, role in enumerate(setup.roles) if scene.camp(role) == camp]
            if people and all(party.holds[index] for index in people):
                cause = f"the fight is over once all of {quoted(party.name)} are down"
                return Obstacle(cause, "Use a condition that comes sooner, such as `fighting`.")
    return None


def _needs_enemies(when: Condition) -> Obstacle | None:
    if when.test in (Test.ALL, Test.ANY):
        found = [_needs_enemies(part) for part in when.parts]
        return None if when.test == Test.ANY and None in found else next(filter(None, found), None)
    if when.wanted and when.test in (Test.ENEMY_SEEN, Test.PLACE_SUPPRESSED):
        return Obstacle("bystanders have no enemies until they do", "Use `fighting`, or name people with `at`.")
    return None


def _tests(condition: Condition) -> set[int]:
    return {condition.test}.union(*map(_tests, condition.parts))
