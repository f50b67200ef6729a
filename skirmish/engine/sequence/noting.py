"""Writing down what someone chose, or why they did nothing."""

from skirmish.engine.actions.action import Target
from skirmish.engine.actions.table import ACTIONS
from skirmish.engine.actions.wording import why_no_actions
from skirmish.engine.rules import routing, sight, targets
from skirmish.engine.state.fight import Fight
from skirmish.engine.state.log import Chosen
from skirmish.engine.state.person import Person
from skirmish.engine.vocabulary import BEST_2D6, EVERYWHERE, NOWHERE, TOWARD, Act
from skirmish.events import Idled


def note_choice(fight: Fight, person: Person) -> None:
    choice = fight.choice
    action = ACTIONS[choice.act]
    moves = choice.act == Act.MOVE
    verb = TOWARD if moves and choice.trail.end != choice.target else action.name
    weapon = choice.arm.weapon.name if action.armed and choice.arm is not person.arm else ""
    via = own_way(fight, person) if moves else []
    fight.log.choices.append(Chosen(len(fight.log.events), person.name, verb, target_name(fight), weapon, via))


def target_name(fight: Fight) -> str:
    choice, survey = fight.choice, fight.ground.survey
    target, place = ACTIONS[choice.act].target, choice.place
    if target == Target.PERSON:
        return fight.name_of(choice.target)
    if target == Target.SPOT:
        return survey.names[choice.target]
    if target == Target.PLACE:
        return EVERYWHERE if place is None else place.name
    if target == Target.WEAPON:
        return choice.arm.weapon.name
    if target == Target.ITEM:
        return fight.items[choice.target].name
    if target == Target.DOOR:
        return survey.doors[choice.target].name
    assert target == Target.NONE
    return ""


def own_way(fight: Fight, person: Person) -> list[str]:
    """The spots of the move that is planned, unless it is the one that its destination alone would give."""
    trail = fight.choice.trail
    if trail is not fight.scratch.own_trail:
        return []
    routing.plan(fight, person, fight.choice.target)
    usual, fight.choice.trail = fight.choice.trail, trail
    same = usual.size == trail.size and all([usual.hops[n] is trail.hops[n] for n in range(trail.size)])
    return (
        []
        if same and not fight.ground.one_way
        else [fight.ground.survey.names[trail.hops[n].to] for n in range(trail.size)]
    )


def note_idling(fight: Fight, person: Person) -> None:
    """A script lists the idle, so that they keep their place. Under one reading even an empty turn spends penalties."""
    if (fight.turn.left() > 0 or fight.rules.penalties_next_turn) and not fight.sprung:
        fight.log.idle.append(len(fight.log.events))
    fight.tell(Idled(person.name, why_idle(fight, person)))


def why_idle(fight: Fight, person: Person) -> str:
    """Why someone did nothing in their turn."""
    if fight.turn.allowance <= fight.turn.taken:
        return why_no_actions(fight, person)
    if fight.turn.held:
        why = fight.choice.why
        return why if why and fight.choice.order.endswith(why) else "chose to hold"
    if not person.is_aware():
        return "suspecting nothing"
    if fight.choice.order == "script":
        return "not in the script"
    if fight.lies_in_wait(person):
        return "lying in wait"
    if person.broken:
        return fight.choice.order
    if fight.choice.order.startswith("objective: hold"):
        return "keeping their place, for the sake of the objective"
    if fight.choice.order:
        return f"order: {fight.choice.order}"
    if fight.choice.why:
        return fight.choice.why
    if sight.outlook(fight, person).nearest == NOWHERE:
        return "no enemy in sight, and no other order is possible"
    if targets.best_needs(fight, person) == targets.NO_SHOT:
        return "nothing to reach the enemy with, and no other order is possible"
    if targets.best_needs(fight, person) > BEST_2D6:
        return "no attack that could hit, and no other order is possible"
    return "none of their orders is possible"
