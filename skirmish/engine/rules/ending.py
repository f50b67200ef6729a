"""How a fight ends: the last side standing, an objective, the round limit or a stalemate."""

from mypy_extensions import i64

from skirmish.engine.rules import care, conditions, dying, fetching, loads, noticing, presence, routing, rulings, wounds
from skirmish.engine.rules.readiness import allowance
from skirmish.engine.state.camp import Camp
from skirmish.engine.state.fight import Fight
from skirmish.engine.state.person import Person
from skirmish.engine.tables.orders import Goal, Objective, Prize
from skirmish.engine.terrain.ground import Place
from skirmish.engine.vocabulary import NOTHING, Out, Presence, Purpose, Reason, Stage
from skirmish.events import Ended, Escaped, ExperienceThrown, Released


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
        if not camp.beaten and has_failed(fight, camp, objective):
            camp.beaten = True
            text = f"failed: {objective.text}"
    if text:
        check_standing(fight, True, Reason.OBJECTIVE, text)
        if fight.stage == Stage.OVER:
            return
    for objective in fight.setup.objectives:
        camp = fight.camps[fight.sides[objective.side].camp]
        if not camp.beaten and is_met(fight, objective, round_over and is_due(fight, objective)):
            # Enemies who meet their objectives at the same moment draw.
            winner = camp.index if winner == NOTHING or winner == camp.index else fight.fighting_camps
            text = objective.text
    if winner != NOTHING:
        finish(fight, winner, Reason.OBJECTIVE, text)


def is_due(fight: Fight, objective: Objective) -> bool:
    return fight.round == objective.until or (objective.after != NOTHING and fight.clock() >= objective.after)


def has_failed(fight: Fight, camp: Camp, objective: Objective) -> bool:
    if objective.goal == Goal.PROTECT:
        return has_lost_a_ward(fight, objective)
    if not is_past_hope(fight, camp, objective):
        return False
    for other in fight.setup.objectives:
        can_win = other.goal != Goal.PROTECT or other.until != NOTHING or other.after != NOTHING
        if can_win and fight.sides[other.side].camp == camp.index and not is_past_hope(fight, camp, other):
            return False
    return True


def is_past_hope(fight: Fight, camp: Camp, objective: Objective) -> bool:
    prize = objective.prize
    return prize is not None and fetching.is_lost(fight, camp, prize)


def has_lost_a_ward(fight: Fight, objective: Objective) -> bool:
    for member in objective.party.members:
        person = fight.people[member]
        state = person.presence
        if state == Presence.DOWN or (state == Presence.SURRENDERED and not person.captive):
            return True
        if state == Presence.ABSENT and person.past().out >= Out.PRISONER:
            return True
    return False


def is_met(fight: Fight, objective: Objective, time_is_up: bool) -> bool:
    condition, place = objective.condition, objective.place
    if condition is not None and (place is None or fight.format_1):
        return conditions.holds_for_side(fight, objective.side, condition)
    if place is None:
        return time_is_up
    if objective.goal == Goal.HOLD and not time_is_up:
        return False
    prize = objective.prize
    if prize is not None:
        return is_brought(fight, objective, prize)
    count: i64 = 0
    if objective.goal == Goal.WHEN:
        for member in objective.party.members:
            count += i64(fight.people[member].can_fight() and is_at(fight, fight.people[member], place))
        return count >= objective.count
    for person in fight.people:
        if objective.goal == Goal.HOLD:
            there = person.in_action() and place.holds[person.spot]
            if there and person.camp.opposes(fight.camps[fight.sides[objective.side].camp]):
                return False
            count += 1 if there and objective.party.holds[person.index] else 0
        elif objective.party.holds[person.index]:
            if person.in_action() and is_at(fight, person, place):
                if fight.logging:
                    fight.tell(Escaped(person.name, fight.where(person)))
                presence.take_out(fight, person, Presence.ESCAPED)
            count += 1 if person.presence == Presence.ESCAPED else 0
    if objective.count == 0:
        left = [fight.people[each] for each in objective.party.members]
        return count > 0 and not any([each.in_action() for each in left])
    return count + (carried_out(fight, objective) if objective.goal == Goal.ESCAPE else i64(0)) >= objective.count


def is_brought(fight: Fight, objective: Objective, prize: Prize) -> bool:
    camp = fight.camps[fight.sides[objective.side].camp]
    there = [each for each in fight.people if fetching.is_one_of(each, camp) and is_at(fight, each, prize.to)]
    bringers = [each for each in there if objective.party.holds[each.index]]
    if prize.thing or len(bringers) == 0:
        return any([prize.thing in each.carried for each in bringers])
    count: i64 = 0
    for member in prize.people:
        wanted = fight.people[member]
        keeper = fetching.keeper_of(fight, camp, wanted)
        count += i64(fetching.is_delivered(fight, camp, prize, wanted) or any([each.index == keeper for each in there]))
    return count >= fetching.needed(fight, prize)


def is_at(fight: Fight, person: Person, place: Place) -> bool:
    """With no enemy to stop them. If friends have filled the place, close behind them will do."""
    if place.holds[person.spot]:
        is_barred = not fight.format_1 and routing.is_barred(fight, person, person.spot)
        return not is_barred and not fight.around.is_vacant(person.spot)
    if fight.format_1 or not routing.is_crowded_out(fight, person, place) or fight.around.is_vacant(place.spots[0]):
        return False
    for spot in place.spots:
        if not person.camp.holds(spot):
            return False
    return True


def carried_out(fight: Fight, objective: Objective) -> i64:
    """Those of the living whom a friend has escaped with."""
    count: i64 = 0
    for member in objective.party.members:
        person = fight.people[member]
        if loads.is_with_friends(fight, person) and not dying.is_dead(fight, person):
            count += i64(fight.people[person.bearer].presence == Presence.ESCAPED)
    return count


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
    free_captives(fight)
    if fight.logging:
        noticing.tell_sightings(fight)
    fight.ended_at = fight.now()
    fight.stage = Stage.OVER
    fight.outcome = outcome
    fight.reason = reason
    if fight.setup.has_care:
        care.settle(fight)
    gain_experience(fight)
    if fight.logging:
        name = fight.setup.camps[outcome] if outcome < fight.fighting_camps else "draw"
        fight.tell(Ended(name, Reason.NAMES[reason], objective))


def free_captives(fight: Fight) -> None:
    """Those whose friends have the field to themselves."""
    for person in fight.people:
        camp = person.camp
        if person.captive and camp.standing > 0 and not any([fight.camps[foe].standing > 0 for foe in camp.foes]):
            if fight.logging:
                fight.tell(Released(person.name))
            rulings.bring_back(fight, person, Place("", [person.spot], fight.ground.size))


def gain_experience(fight: Fight) -> None:
    """Someone without it who attacked, gave an order or gave first aid, and lived, gains it on a 6."""
    for person in fight.people:
        if person.profile.green and person.useful and not dying.is_dead(fight, person):
            face = fight.dice.throw(person.key, Purpose.EXPERIENCE, 0, 6)
            person.gained = face >= fight.rules.experience_needs
            if fight.logging:
                fight.tell(ExperienceThrown(person.name, face, person.gained))
