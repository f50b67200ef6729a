"""One person's turn, an action at a time."""

from skirmish.engine.actions import objections
from skirmish.engine.actions import table as actions
from skirmish.engine.rules import conditions, ending, presence, readiness, routing, surprise
from skirmish.engine.state.fight import Fight
from skirmish.engine.state.person import Person
from skirmish.engine.tactics import choosing, travel
from skirmish.engine.vocabulary import NOTHING, Act, Stage
from skirmish.events import Idled


def take_step(fight: Fight) -> None:
    """The next action of whoever is due, and the end of their turn if that was the last."""
    person = fight.people[fight.agenda[fight.cursor]]
    carry_on(fight, person, decide(fight, person))


def decide(fight: Fight, person: Person) -> bool:
    if not fight.turn.begun:
        begin(fight, person)
    return can_act(fight, person) and choosing.choose(fight, person)


def carry_on(fight: Fight, person: Person, decided: bool) -> None:
    if decided:
        act(fight, person, False)
        if fight.stage != Stage.TURNS or can_act(fight, person):
            return
    end(fight, person)


def begin(fight: Fight, person: Person) -> None:
    if not person.in_action():
        fight.turn.begin(0, 0)
        return
    if not person.delayed and not fight.surprise_round:
        readiness.fix_for_turn(fight, person)
    presence.stand_down(fight, person)
    fight.turn.begin(readiness.allowance(fight, person), person.boost_cost)
    if person.plan.latches:
        choosing.update_gates(fight, person)


def can_act(fight: Fight, person: Person) -> bool:
    return fight.turn.taken < fight.turn.allowance and person.in_action() and not fight.sprung


def act(fight: Fight, person: Person, free: bool) -> None:
    if fight.logging:
        note_choice(fight, person)
    actions.perform(fight, person, free)
    if person.plan.routed and fight.choice.act == Act.MOVE:
        travel.tick_off_routes(fight, person)
    take_stock(fight)


def note_choice(fight: Fight, person: Person) -> None:
    choice, survey = fight.choice, fight.ground.survey
    act, place = choice.act, choice.place
    verb, target, weapon = Act.NAMES[act], "", ""
    if act == Act.ATTACK or act == Act.TREAT:
        target = fight.name_of(choice.target)
    elif act == Act.MOVE or act == Act.SUPPRESS or act == Act.THROW:
        target = survey.names[choice.target]
    elif act == Act.OVERWATCH:
        target = "everywhere" if place is None else place.name
    elif act == Act.READY:
        target = choice.arm.weapon.name
    elif act == Act.PICK_UP:
        target = fight.items[choice.target].name
    elif act == Act.OPEN or act == Act.CLOSE:
        target = survey.doors[choice.target].name
    if act == Act.MOVE and fight.trail.end != choice.target:
        verb = "toward"
    if (actions.is_attack(act) or act == Act.RELOAD) and choice.arm is not person.arm:
        weapon = choice.arm.weapon.name
    via = own_way(fight, person) if act == Act.MOVE else []
    fight.choices.append((len(fight.events), person.name, verb, target, weapon, via))


def own_way(fight: Fight, person: Person) -> list[str]:
    """The spots of the move that is planned, unless it is the one that its destination alone would give."""
    trail = fight.trail
    if trail is not fight.own_trail:
        return []
    routing.plan(fight, person, fight.choice.target)
    usual, fight.trail = fight.trail, trail
    same = usual.size == trail.size and all([usual.steps[n] is trail.steps[n] for n in range(trail.size)])
    return (
        []
        if same and not fight.ground.one_way
        else [fight.ground.survey.names[trail.steps[n].to] for n in range(trail.size)]
    )


def take_stock(fight: Fight) -> None:
    """After anything has happened: is the fight over, or is an ambush sprung?"""
    ending.check(fight, False)
    fight.beat += 1
    if fight.waiting:
        check_trigger(fight)


def check_trigger(fight: Fight) -> None:
    ambush = fight.setup.ambush
    assert ambush is not None
    for side in fight.sides:
        # Either side can bring on a chance meeting.
        asks = side.index == fight.setup.ambushers or fight.setup.ambushers == NOTHING
        if asks and side.standing > 0 and conditions.holds_for_side(fight, side.index, ambush.trigger):
            surprise.spring(fight)


def end(fight: Fight, person: Person) -> None:
    turn = fight.turn
    person.had_spare_actions = turn.taken < turn.allowance
    if fight.logging and not turn.acted and person.in_action():
        fight.tell(Idled(person.name, objections.why_idle(fight, person)))
    turn.begun = False
    fight.beat = 0
    fight.cursor += 1
    # An ambush does not wait for the rest of the round.
    if fight.cursor == fight.turns or fight.sprung:
        fight.stage = Stage.CLOSING
