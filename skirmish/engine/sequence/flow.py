"""The order of a fight, a step at a time."""

from mypy_extensions import i64

from skirmish.engine.rules import (
    arrivals,
    blasts,
    command,
    ending,
    graded,
    guards,
    initiative,
    lulls,
    morale,
    noticing,
    readiness,
    shelling,
    surprise,
    wounds,
)
from skirmish.engine.sequence import stalemate, turns
from skirmish.engine.state.fight import Fight
from skirmish.engine.state.person import Person
from skirmish.engine.tactics import choosing
from skirmish.engine.vocabulary import NOTHING, NOWHERE, Ambushed, Reason, Stage
from skirmish.events import Readied, RoundBegan


def step(fight: Fight) -> None:
    stage = fight.stage
    if stage == Stage.TURNS:
        turns.take_step(fight)
    elif stage == Stage.OPENING:
        open_round(fight)
    elif stage == Stage.CLOSING:
        close_round(fight)
    elif stage == Stage.SURPRISE:
        throw_surprise(fight)
    elif stage == Stage.MUSTER:
        muster(fight)


def play_out(fight: Fight) -> None:
    """The batch loop."""
    while fight.stage != Stage.OVER:
        step(fight)


def muster(fight: Fight) -> None:
    arrivals.muster(fight)
    ending.check(fight, False)
    if fight.stage == Stage.OVER:
        return
    if fight.waiting:
        turns.check_trigger(fight)
    fight.stage = Stage.SURPRISE if fight.setup.ambush is not None and not fight.waiting else Stage.OPENING


def throw_surprise(fight: Fight) -> None:
    """Free actions make a round of their own: round 0, or the next one if the fight is already under way."""
    ambush = fight.setup.ambush
    assert ambush is not None
    if fight.logging:
        fight.log.surprises.append(len(fight.log.events))
    fight.sprung = False
    fight.ambush_fate = Ambushed.SPRUNG
    winner = surprise.throw(fight, ambush)
    if fight.setup.guarded:
        guards.meet_surprise(fight)
    if winner == NOTHING:
        fight.stage = Stage.OPENING
        return
    begin_round(fight, fight.round + 1 if fight.round > 0 else fight.round, True)
    call_roll(fight)
    fight.turns = 0
    for person in fight.people:
        if person.in_action() and person.side.index == winner:
            person.initiative = person.profile.readiness
            fight.agenda[fight.turns] = person.index
            fight.turns += 1
    begin_turns(fight)


def open_round(fight: Fight) -> None:
    begin_round(fight, fight.round + 1, False)
    arrivals.arrive(fight)
    call_roll(fight)
    if fight.rules.morale:
        morale.test_all(fight)
    if fight.leader_lost or fight.newcomers:
        command.appoint_leaders(fight)
        fight.leader_lost = False
    if fight.rules.graded:
        graded.check_stealth(fight)
    initiative.throw(fight)
    for rank in range(fight.turns):
        make_ready(fight, fight.people[fight.agenda[rank]])
    if fight.setup.guarded:
        guards.keep_watch(fight)
    if fight.waiting:
        turns.check_trigger(fight)
    ending.check(fight, False)
    if fight.stage != Stage.OVER:
        begin_turns(fight)


def make_ready(fight: Fight, person: Person) -> None:
    readiness.fix_for_round(fight, person)
    readiness_parts = fight.scratch.task.parts
    if fight.rules.graded:
        person.opening_spot = person.spot
        person.opening_hidden = person.hidden
        person.opening_cautious = graded.is_cautious(person)
    boosted = fight.rules.graded and choosing.wants_boost(fight, person)
    if boosted:
        initiative.boost(fight, person)
    initiative.work_out(fight, person, boosted)
    if fight.logging:
        parts = tuple(fight.scratch.task.parts)
        fight.tell(Readied(person.name, person.readiness, tuple(readiness_parts), person.initiative, parts))


def begin_round(fight: Fight, number: i64, surprise_round: bool) -> None:
    fight.round = number
    fight.surprise_round = surprise_round
    fight.dice.turn_to(number)
    fight.cursor = 0
    fight.beat = 0
    fight.aim_changed()
    if fight.logging:
        fight.tell(RoundBegan(surprise_round))


def call_roll(fight: Fight) -> None:
    """Everyone starts the round afresh, and those in action have a turn."""
    count: i64 = 0
    for person in fight.people:
        person.rank = NOTHING
        person.delayed = False
        person.boost_cost = 0
        person.attacks = 0
        person.throws = 0
        person.shooter_count = 0
        person.opening_spot = NOWHERE
        fight.agenda[count] = person.index
        count += 1 if person.in_action() else 0
    fight.turns = count


def begin_turns(fight: Fight) -> None:
    fight.on_time = fight.turns
    fight.aim_changed()
    initiative.line_up(fight, 0)
    fight.stage = Stage.TURNS if fight.turns > 0 and not fight.sprung else Stage.CLOSING


def close_round(fight: Fight) -> None:
    """Each grenade or shell goes off in a step of its own, and then the round ends."""
    fuse = blasts.take_a_fuse(fight) if len(fight.fuses) > 0 else None
    if fuse is None:
        end_round(fight, False)
        return
    if fuse.weapon.indirect:
        shelling.land(fight, fuse)
    else:
        blasts.explode(fight, fuse.weapon, fuse.spot, fight.people[fuse.thrower], False)
    turns.take_stock(fight)


def end_round(fight: Fight, called_off: bool) -> None:
    """A script can call a stalemate, which otherwise the fight finds for itself."""
    wounds.settle_pending(fight)
    if len(fight.clouds) > 0:
        blasts.thin_smoke(fight, fight.round)
    ending.check(fight, True)
    if fight.stage == Stage.OVER:
        return
    if (len(fight.setup.timers) > 0 or fight.around.wait > 0) and not called_off:
        lulls.pass_time(fight)
    if fight.round >= fight.last_round():
        ending.finish(fight, fight.fighting_camps, Reason.ROUND_LIMIT, "")
    elif called_off:
        ending.call_stalemate(fight)
    elif stalemate.is_quiet(fight) and stays_quiet(fight):
        if surprise.is_held(fight):
            # The sides are not going to meet, but the ambushers may have orders to fire blind.
            surprise.spring(fight)
        else:
            ending.call_stalemate(fight)
    if fight.stage != Stage.OVER:
        go_to_next_round(fight)


def go_to_next_round(fight: Fight) -> None:
    fight.rounds_past += 1
    fight.stage = Stage.SURPRISE if fight.sprung else Stage.OPENING


def stays_quiet(fight: Fight) -> bool:
    """Whether a copy that plays on, on the same dice, comes to nothing."""
    copy = fight.spare
    if copy is None:
        copy = fight.spare = Fight(fight.setup, False)
        copy.directions.open_ended = True
    copy.copy_from(fight)
    copy.dice.key_from(fight.dice)
    go_to_next_round(copy)
    last = stalemate.last_round_to_try(fight)
    while copy.stage != Stage.OVER and copy.round < last:
        step(copy)
        while copy.stage == Stage.TURNS or copy.stage == Stage.CLOSING:
            step(copy)
        decided = copy.stage == Stage.OVER and copy.reason != Reason.ROUND_LIMIT
        if decided or stalemate.fingerprint(copy) != fight.quiet.things:
            fight.quiet.ends_in = copy.round
            return False
    return True


def rekey(fight: Fight, seed: i64, run: i64) -> None:
    """Carry on with another fight's dice. Ties among those yet to take their turn are drawn again."""
    fight.dice.rekey(seed, run, fight.round)
    if fight.stage == Stage.TURNS:
        initiative.line_up(fight, fight.cursor + 1 if fight.turn.begun else fight.cursor)


def tell_sightings(fight: Fight) -> None:
    if fight.logging and fight.stage != Stage.OVER:
        noticing.tell_sightings(fight)
