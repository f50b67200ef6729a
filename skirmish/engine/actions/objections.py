"""Why the rules forbid a choice, in words. Scripts and Python tactics are held to this; orders never need it."""

from typing import Final

from mypy_extensions import i64

from skirmish.engine.actions import table as actions
from skirmish.engine.rules import attacks, command, equipping, graded, routing, sight, suppression, targets, watching
from skirmish.engine.state.fight import Fight
from skirmish.engine.state.person import Person
from skirmish.engine.tables.kit import Arm
from skirmish.engine.vocabulary import NOWHERE, Act, Fact

OUT: Final = (
    "is not in this fight", "has not arrived", "is in action", "is down", "has fled", "has surrendered",
    "has withdrawn", "has escaped",
)  # fmt: skip
"""By `Presence`."""
KINDS: Final = {Fact.ATTACKED: "attack", Fact.EQUIPPED: "equip", Fact.WATCHED: "watch", Fact.GAVE_ORDERS: "give orders"}


def to_actor(fight: Fight, person: Person, free: bool) -> str:
    """Empty if they may take an action of this kind. A `free` one ignores the allowance, and kinds already used."""
    if not person.in_action():
        return why_out(person)
    return "" if free else to_acting(fight, person, fight.choice.act)


def to_choice(fight: Fight, person: Person) -> str:
    """Empty if the rest of `fight.choice` is allowed."""
    act = fight.choice.act
    if actions.is_attack(act):
        return to_attack(fight, person, act)
    if actions.is_equip(act):
        return to_equipping(fight, person, act)
    if act == Act.MOVE and fight.trail.size == 0:
        return (
            f"{person.name} has no way from {spot_name(fight, person.spot)} to {spot_name(fight, fight.choice.target)}"
        )
    if act == Act.GIVE_ORDERS and not person.plan.commands:
        return f"{person.name} has neither Leadership nor an expertise in Presence"
    if act == Act.GIVE_ORDERS and not command.would_be_heard(fight, person):
        return f"no ally is near enough to hear {person.name}"
    if act == Act.DELAY and not actions.can_delay(fight, person):
        return f"{person.name} can delay only once in a round, and only before acting"
    if act == Act.RECOVER and not actions.can_recover(fight, person):
        return f"{person.name} can recover only when slowed by surprise, and it takes the whole round"
    return ""


def to_acting(fight: Fight, person: Person, act: i64) -> str:
    turn = fight.turn
    if turn.allowance == 0:
        return f"{person.name} has no actions in this round ({why_no_actions(fight, person)})"
    if turn.taken >= turn.allowance:
        count = "1 action" if turn.allowance == 1 else f"{turn.allowance} actions"
        return f"{person.name} has {count} in this round, and none is left"
    if person.broken and act != Act.MOVE and act != Act.FLEE and act != Act.SURRENDER:
        return f"{person.name} has broken, and can only move, flee or surrender"
    if turn.has_used(actions.kind_of(act)):
        kind = KINDS[actions.kind_of(act)]
        return f"{person.name} has already taken the '{kind}' action in this round, and only moving may repeat"
    return ""


def to_attack(fight: Fight, person: Person, act: i64) -> str:
    choice = fight.choice
    weapon = choice.arm.weapon
    if weapon.grenade != (act == Act.THROW):
        return f"the {weapon.name} {'can only be' if weapon.grenade else 'is not a grenade, and cannot be'} thrown"
    if not choice.arm.is_loaded():
        return f"{person.name}'s {weapon.name} {'needs reloading' if choice.arm.rounds > 0 else 'has nothing left'}"
    if act == Act.OVERWATCH:
        return ""
    if act != Act.ATTACK:
        return to_aiming(fight, person, choice.arm, choice.target) if weapon.fires else f"the {weapon.name} cannot fire"
    target = fight.people[choice.target]
    if not target.in_action():
        return why_out(target)
    if target is person:
        return f"{person.name} is both attacker and target"
    if target.hidden:
        return f"{target.name} is hidden"
    if objection := to_aiming(fight, person, choice.arm, target.spot):
        return objection
    if not sight.sees(fight, fight.ground.lines(person.spot), target.spot):
        return f"{person.name} cannot see {target.name} for smoke or darkness"
    if graded.caught_out(fight, person, target):
        return f"{target.name} has surprised {person.name} for this round"
    return ""


def to_aiming(fight: Fight, person: Person, arm: Arm, spot: i64) -> str:
    if attacks.can_aim(fight, person, arm.weapon, spot):
        return ""
    if not sight.has_line(fight, fight.ground.lines(person.spot), spot):
        return f"there is no line of fire from {spot_name(fight, person.spot)} to {spot_name(fight, spot)}"
    away, reach = metres(fight.ground.gap2(person.spot, spot)), metres(arm.weapon.longest2)
    return f"{spot_name(fight, spot)} is {away} away, and the reach of '{arm.weapon.name}' is {reach}"


def to_equipping(fight: Fight, person: Person, act: i64) -> str:
    choice = fight.choice
    if act == Act.RELOAD and not choice.arm.can_reload():
        return f"{person.name}'s {choice.arm.weapon.name} is as full as it can be"
    if act == Act.READY and choice.arm is person.arm:
        return f"the {choice.arm.weapon.name} is in {person.name}'s hand already"
    if act == Act.READY and choice.arm.weapon.grenade:
        return f"the {choice.arm.weapon.name} can be thrown without changing weapon"
    if act == Act.PICK_UP:
        item = fight.items[choice.target]
        if not watching.knows_of(person, item):
            return f"{person.name} has not found the {item.name}"
        if not sight.within_reach(fight, person.spot, item.spot):
            return f"the {item.name} is at {spot_name(fight, item.spot)}, out of {person.name}'s reach"
    if act == Act.TREAT:
        patient = fight.people[choice.target]
        if not equipping.needs_first_aid(patient):
            return f"{patient.name} has no wound that first aid can help"
        if not sight.within_reach(fight, person.spot, patient.spot):
            return f"{patient.name} is out of {person.name}'s reach"
    if act == Act.OPEN or act == Act.CLOSE:
        door = fight.ground.survey.doors[choice.target]
        if person.spot not in door.spots:
            return f"{person.name} is not beside {door.name}"
        if equipping.is_open(fight, choice.target) == (act == Act.OPEN):
            return f"{door.name} is already {'open' if act == Act.OPEN else 'closed'}"
        if act == Act.CLOSE and equipping.is_blocked(fight, choice.target):
            return f"someone is standing in {door.name}"
    return ""


def to_stopping_short(fight: Fight, person: Person, destination: i64) -> str:
    """Empty if the planned move gets all the way, or is one of those that a vault takes."""
    end = fight.trail.end
    if end == destination:
        return ""
    stride = int(routing.stride(fight, person) - routing.ROUNDING) / 100
    stop, goal = spot_name(fight, end), spot_name(fight, destination)
    return f"one move of {stride:g} m takes {person.name} only as far as {stop}, not to {goal}"


def why_out(person: Person) -> str:
    return f"{person.name} {OUT[person.presence]}"


def why_no_actions(fight: Fight, person: Person) -> str:
    parts = [f"Readiness {person.profile.readiness}"]
    if person.surprised_in == fight.round:
        return "surprised"
    if person.boost_cost > 0:
        parts.append("spent on initiative")
    if person.was_wounded:
        parts.append("wounded")
    if person.was_suppressed:
        by = person.was_suppressed_by
        if by == suppression.BY_SHOOTERS:
            parts.append(f"suppressed by {fight.rules.shooters} or more shooters")
        elif by == suppression.BY_BLAST:
            parts.append("suppressed by a blast")
        else:
            parts.append(f"suppressed by {fight.name_of(by)}" if by >= 0 else "suppressed")
    return ", ".join(parts)


def why_idle(fight: Fight, person: Person) -> str:
    """Why someone did nothing in their turn."""
    if fight.turn.allowance <= fight.turn.taken:
        return why_no_actions(fight, person)
    if fight.choice.order == "script":
        return "not in the script"
    if fight.lies_in_wait(person):
        return "lying in wait"
    if fight.choice.order:
        return f"order: {fight.choice.order}"
    if fight.choice.why:
        return fight.choice.why
    if sight.outlook(fight, person).nearest == NOWHERE:
        return "no enemy in sight, and no other order is possible"
    if targets.best_needs(fight, person) == targets.NO_SHOT:
        return "nothing to reach the enemy with, and no other order is possible"
    return "none of their orders is possible"


def spot_name(fight: Fight, spot: i64) -> str:
    return f"'{fight.ground.survey.names[spot]}'"


def metres(gap2: int) -> str:
    return f"{round(gap2**0.5 / 100, 1):g} m"
