"""One person's turn, an action at a time. Whoever chooses it, every action goes through `act`."""

from mypy_extensions import i64

from skirmish.engine.actions import table
from skirmish.engine.rules import conditions, ending, guards, noticing, presence, readiness, rulings, surprise
from skirmish.engine.sequence import noting
from skirmish.engine.state.fight import Fight
from skirmish.engine.state.person import Person
from skirmish.engine.tactics import choosing, travel
from skirmish.engine.vocabulary import NOTHING, Act, Stage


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
    fight.turn.was_on_overwatch = person.on_overwatch
    presence.stand_down(fight, person)
    if fight.setup.guarded:
        guards.raise_alarm(fight, person)
        if fight.logging:
            # A game may stop here for a player's choice, with the alarm already heard.
            noticing.tell_sightings(fight)
    fight.turn.begin(readiness.allowance(fight, person), person.boost_cost)
    is_pinned = fight.turn.allowance == 0 and person.was_suppressed
    person.memory.pinned_for = person.memory.pinned_for + 1 if is_pinned else i64(0)
    if person.loses_turn:
        rulings.cut_turn_short(fight, person)
    if person.order_list.latches:
        choosing.update_gates(fight, person)


def can_act(fight: Fight, person: Person) -> bool:
    return fight.turn.left() > 0 and person.in_action() and not fight.sprung and not fight.turn.held


def act(fight: Fight, person: Person, free: bool) -> None:
    if fight.choice.act == Act.HOLD:
        # Nothing has happened, so there is nothing to note or to take stock of.
        table.perform(fight, person, free)
        return
    if fight.logging:
        noting.note_choice(fight, person)
    table.perform(fight, person, free)
    if person.order_list.routed and fight.choice.act == Act.MOVE:
        travel.tick_off_routes(fight, person)
    take_stock(fight)


def take_stock(fight: Fight) -> None:
    """After anything has happened: is the fight over, or is an ambush sprung?"""
    if fight.setup.guarded:
        guards.keep_watch(fight)
    ending.check(fight, False)
    fight.beat += 1
    if fight.waiting:
        check_trigger(fight)


def take_stock_of_ruling(fight: Fight) -> None:
    """It takes no time, and no order foresaw it."""
    fight.quiet.chances += 1
    if fight.setup.guarded:
        guards.keep_watch(fight)
    ending.check(fight, False)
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
    if fight.logging and not turn.acted and person.in_action():
        noting.note_idling(fight, person)
    turn.begun = False
    fight.beat = 0
    fight.cursor += 1
    # An ambush does not wait for the rest of the round.
    if fight.cursor == fight.turns or fight.sprung:
        fight.stage = Stage.CLOSING
