"""How a fight ends: the last side standing, an objective, the round limit or a stalemate."""

from mypy_extensions import i64

from skirmish.engine.rules import conditions, noticing, presence, routing, wounds
from skirmish.engine.rules.readiness import allowance
from skirmish.engine.state.fight import Fight
from skirmish.engine.tables.orders import Goal, Objective
from skirmish.engine.vocabulary import NOTHING, Effect, Presence, Purpose, Reason, Stage
from skirmish.events import Ended, Escaped, ExperienceThrown


def check(fight: Fight, round_over: bool) -> None:
    if len(fight.setup.objectives) > 0:
        check_objectives(fight, round_over)
    # Under simultaneous results, nobody has won while wounds are still to take effect.
    if fight.thinned and fight.stage != Stage.OVER and len(fight.pending) == 0:
        fight.thinned = False
        check_standing(fight, True, Reason.LAST_STANDING, "")


def check_standing(fight: Fight, count_awaited: bool, reason: i64, objective: str) -> None:
    left: i64 = 0
    last: i64 = NOTHING
    for index in range(fight.fighting_camps):
        camp = fight.camps[index]
        if not camp.beaten and (camp.standing > 0 or (count_awaited and camp.awaited > 0)):
            left += 1
            last = index
    if left > 1:
        return
    if count_awaited and is_help_coming(fight):
        fight.thinned = True
        return
    if left == 0:
        finish(
            fight, fight.fighting_camps, i64(Reason.ALL_OUT) if reason == Reason.LAST_STANDING else reason, objective
        )
    elif fight.fighting_camps > 1:
        finish(fight, last, reason, objective)


def is_help_coming(fight: Fight) -> bool:
    """Whether bystanders are about to join a camp that has nobody left."""
    for side in fight.sides:
        when = side.setup.joins_when
        if when is not None and side.standing > 0 and fight.camps[side.camp].neutral:
            host = fight.camps[fight.sides[side.setup.joins].camp]
            if host.standing == 0 and not host.beaten and conditions.holds_for_side(fight, side.index, when):
                return True
    return False


def check_objectives(fight: Fight, round_over: bool) -> None:
    winner: i64 = NOTHING
    text = ""
    # Every failure is counted before any decides the fight, so that their order in the file gives no edge.
    for objective in fight.setup.objectives:
        camp = fight.camps[fight.sides[objective.side].camp]
        if objective.goal == Goal.PROTECT and not camp.beaten and has_failed(fight, objective):
            camp.beaten = True
            text = f"failed: {objective.text}"
    if text:
        check_standing(fight, True, Reason.OBJECTIVE, text)
        if fight.stage == Stage.OVER:
            return
    for objective in fight.setup.objectives:
        camp = fight.camps[fight.sides[objective.side].camp]
        if not camp.beaten and is_met(fight, objective, round_over and fight.round == objective.until):
            # Enemies who meet their objectives at the same moment draw.
            winner = camp.index if winner == NOTHING or winner == camp.index else fight.fighting_camps
            text = objective.text
    if winner != NOTHING:
        finish(fight, winner, Reason.OBJECTIVE, text)


def has_failed(fight: Fight, objective: Objective) -> bool:
    for member in objective.party.members:
        state = fight.people[member].presence
        if state == Presence.DOWN or state == Presence.SURRENDERED:
            return True
    return False


def is_met(fight: Fight, objective: Objective, time_is_up: bool) -> bool:
    condition, place = objective.condition, objective.place
    if condition is not None:
        return conditions.holds_for_side(fight, objective.side, condition)
    if place is None:
        return time_is_up
    if objective.goal == Goal.HOLD and not time_is_up:
        return False
    count: i64 = 0
    for person in fight.people:
        there = person.in_action() and place.holds[person.spot]
        if objective.goal == Goal.HOLD:
            if there and person.camp.opposes(fight.camps[fight.sides[objective.side].camp]):
                return False
            count += 1 if there and objective.party.holds[person.index] else 0
        elif objective.party.holds[person.index]:
            if there and (fight.format_1 or not routing.is_barred(fight, person, person.spot)):
                if fight.logging:
                    fight.tell(Escaped(person.name, fight.where(person)))
                presence.take_out(fight, person, Presence.ESCAPED)
            count += 1 if person.presence == Presence.ESCAPED else 0
    return count >= objective.count


def call_stalemate(fight: Fight) -> None:
    fight.stalemate = True
    # Whoever has not come by now never will.
    check_standing(fight, False, Reason.LAST_STANDING, "")
    if fight.stage == Stage.OVER:
        return
    reason: i64 = Reason.NOBODY_CAN_ACT
    for person in fight.people:
        if person.in_action() and allowance(fight, person) > 0:
            reason = Reason.NOBODY_CAN_HIT if fight.last_shot_in >= fight.round - 1 else Reason.STAND_OFF
    finish(fight, fight.fighting_camps, reason, "")


def finish(fight: Fight, outcome: i64, reason: i64, objective: str) -> None:
    wounds.settle_pending(fight)
    if fight.logging:
        noticing.tell_sightings(fight)
    fight.ended_at = fight.now()
    fight.stage = Stage.OVER
    fight.outcome = outcome
    fight.reason = reason
    gain_experience(fight)
    if fight.logging:
        name = fight.setup.camps[outcome] if outcome < fight.fighting_camps else "draw"
        fight.tell(Ended(name, Reason.NAMES[reason], objective))


def gain_experience(fight: Fight) -> None:
    """Someone without it who attacked, gave an order or gave first aid, and lived, gains it on a 6."""
    for person in fight.people:
        if person.profile.green and person.useful and person.status != Effect.KIA:
            face = fight.dice.throw(person.key, Purpose.EXPERIENCE, 0, 6)
            person.gained = face >= fight.rules.experience_needs
            if fight.logging:
                fight.tell(ExperienceThrown(person.name, face, person.gained))
