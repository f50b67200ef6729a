"""Each move of an advance: when to shoot instead, when to wait for the others, and where to stop."""

from mypy_extensions import i64

from skirmish.engine.rules import melee, routing, targets
from skirmish.engine.rules.attacks import can_aim
from skirmish.engine.rules.presence import is_free
from skirmish.engine.rules.sight import outlook, people_in
from skirmish.engine.scratch.outlook import CLOSE, Outlook
from skirmish.engine.state.course import Course, Motive
from skirmish.engine.state.fight import Fight
from skirmish.engine.state.memory import FAIR_SHOT
from skirmish.engine.state.person import Person
from skirmish.engine.tactics import (
    awaiting,
    breaching,
    brink,
    company,
    courses,
    exposure,
    firing,
    first_aid,
    forecast,
    halting,
    misgivings,
    prospects,
    rushing,
    sheltering,
    sorties,
    spacing,
    teamwork,
    threats,
    weapons,
)
from skirmish.engine.terrain.rows import Trail
from skirmish.engine.vocabulary import BEST_2D6, NOWHERE, Fact


def go_on(fight: Fight, person: Person, seen: Outlook, course: Course, as_needed: bool) -> bool:
    to_go = course.length_from(person.spot)
    if as_needed and loads_first(fight, person, seen, course):
        return False
    if as_needed and seen.nearest == NOWHERE and firing.takes_up_their_gun(fight, person, course):
        return fight.because("before stepping out")
    trail = courses.lay_out(fight, person, course)
    if as_needed and seen.nearest != NOWHERE:
        may_stop = person.memory.goes_on_at != fight.actions and not dashes(fight, person, course, trail)
        if may_stop and fires_instead(fight, person, course, to_go):
            person.memory.stopped_at = fight.actions
            return False
        if would_be_stranded(fight, person, course, trail):
            person.memory.course = None
            return False
    is_on = as_needed and rushing.is_on(fight, person, course)
    if as_needed and (
        company.runs_ahead(fight, person, course) or company.leaves_them_behind(fight, person, course, trail)
    ):
        return teamwork.wait(fight, person, "waiting for the others")
    as_needed, leads = as_needed and not is_on, as_needed and course.motive != Motive.SAFETY
    if as_needed and would_arrive_spent(fight, person, course, trail):
        return teamwork.wait(fight, person, "waiting to go with a shot in hand")
    if as_needed and company.would_fall_alone(fight, person, course):
        if not sheltering.is_under_guns(fight, person.spot):
            return teamwork.wait(fight, person, "waiting for the others")
        if sheltering.hide(fight, person):
            person.memory.held_back_in = fight.round
            return not teamwork.wait(fight, person, "to wait for the others")
        trail = courses.lay_out(fight, person, course)
    # With no gun, to wait in the open is only to be shot at.
    may_wait = as_needed and (fight.scratch.picture.has_gun or not sheltering.is_a_mark(fight, person))
    if may_wait and ends_among_blades(fight, person, course, trail):
        return teamwork.wait(fight, person, "letting the enemy come")
    if not fight.scratch.picture.engaged and not fight.surprise_round and not is_on:
        if fight.turn.moved and teamwork.has_stragglers(fight, person, to_go, teamwork.STRUNG_OUT):
            return teamwork.wait(fight, person, "waiting for the others")
        hops = brink.hops_before(fight, person, trail)
        if hops < trail.size and not goes_in(fight, person, to_go):
            courses.cut_short(fight, trail, hops)
            if trail.size == 0:
                return teamwork.wait(fight, person, "getting ready")
    elif may_wait and (
        outruns_the_others(fight, person, to_go)
        or company.would_arrive_early(fight, person, trail)
        or draws_ahead_on_the_march(fight, person, to_go)
        or teamwork.would_arrive_alone(fight, person, course, trail)
    ):
        return teamwork.wait(fight, person, "waiting for the others")
    elif as_needed and leads_into_a_melee(fight, person, trail):
        return teamwork.wait(fight, person, "letting the others go first")
    elif as_needed and lets_them_come(fight, person, trail):
        return teamwork.wait(fight, person, "letting the enemy come")
    elif fight.turn.left() == 1 and trail.size > 1 and trail.end != course.end:
        end_in_cover(fight, trail)
    if as_needed and (why := brink.reason_to_stop(fight, person, course, trail)):
        courses.cut_short(fight, trail, brink.hops_before(fight, person, trail))
        if trail.size == 0:
            return teamwork.wait(fight, person, why)
    # Whoever has no gun and is about to strike gains nothing by stopping.
    strikes = trail.end == course.end and fight.scratch.picture.engaged and not fight.scratch.picture.has_gun
    if fight.ground.square > 0 and not strikes:
        halting.on_sight(fight, person, trail, CLOSE)
    is_a_plunge = leads and trail.size > 0 and rushing.is_a_plunge(fight, person, course)
    if is_a_plunge and not is_on and rushing.calls_for_it(fight, person, course):
        return teamwork.wait(fight, person, rushing.READY)
    if courses.set_off(fight, person, course, trail):
        if is_a_plunge or (leads and course.is_a_sortie):
            rushing.take_the_lead(fight, person, course)
        person.memory.went_for_it_in = fight.round
        if trail.size > 0 and spacing.closes(fight, person.spot, trail.end):
            person.memory.closed_in = fight.round
        if course.motive == Motive.SAFETY:
            person.memory.took_cover_in = fight.round
        return fight.because(course.why)
    # Friends or an enemy are in the way, so they look for another next time.
    person.memory.course = None
    person.memory.shut_out(fight.round)
    return False


def loads_first(fight: Fight, person: Person, seen: Outlook, course: Course) -> bool:
    """Nobody goes on toward the enemy with an empty magazine, nor steps out on them with an empty musket."""
    is_worth_it = seen.nearest == NOWHERE or not weapons.is_slow_to_load(person.arm)
    is_empty = person.arm.must_reload() and is_worth_it and fight.turn.can_equip()
    return is_empty and fight.scratch.picture.has_gun and course.motive != Motive.SAFETY


def is_exposed(fight: Fight, spot: i64, course: Course) -> bool:
    """At close quarters a shot comes before a dash."""
    worse = 2 * exposure.danger_at(fight, spot) > 3 * exposure.danger_at(fight, course.end)
    return worse and threats.nearest_threat(fight, spot) > CLOSE


def dashes(fight: Fight, person: Person, course: Course, trail: Trail) -> bool:
    """Nobody stops in the open for a poor shot if the whole turn would take them across it."""
    left = fight.turn.left()
    if trail.size == 0 or courses.moves_to_go(fight, person, course) != left:
        return False
    shot = prospects.harm_at(fight, person.spot) % prospects.AS_ORDERED
    return forecast.is_worth_a_dash(fight, shot, fight.scratch.picture.halts[left - 1], course.end)


def would_be_stranded(fight: Fight, person: Person, course: Course, trail: Trail) -> bool:
    """Nor do they begin with their last action what they could cross in one dash."""
    turn = fight.turn
    if turn.left() > 1 or turn.moved or not turn.has_used(Fact.ATTACKED) or trail.size == 0:
        return False
    if not courses.is_within(fight, person, course, turn.allowance):
        return False
    worse = exposure.danger_at(fight, trail.end) > exposure.danger_at(fight, person.spot)
    return worse and is_exposed(fight, trail.end, course)


def would_arrive_spent(fight: Fight, person: Person, course: Course, trail: Trail) -> bool:
    """With no attack to follow it, they put off a move into worse fire. Next turn they can make it and still attack."""
    turn = fight.turn
    if (
        not fight.scratch.picture.has_gun
        or fight.surprise_round
        or trail.size == 0
        or teamwork.has_waited(fight, person)
    ):
        return False
    if not turn.has_used(Fact.ATTACKED) and (turn.left() > 1 or turn.taken == 0):
        return False
    if not courses.is_within(fight, person, course, turn.allowance - 1):
        return False
    return 2 * exposure.danger_at(fight, course.end) > 3 * exposure.danger_at(fight, person.spot)


def fires_instead(fight: Fight, person: Person, course: Course, to_go: i64) -> bool:
    """Someone who can both move and attack in a turn does both, and attacks from the better of the two spots."""
    turn = fight.turn
    is_out_of_reach = not fight.scratch.picture.has_gun and outlook(fight, person).gap2 > fight.ground.reach2
    if turn.has_used(Fact.ATTACKED) or is_out_of_reach:
        return False
    if not fight.scratch.picture.has_gun and melee.is_engaged(fight, person):
        # A blow would hold them in a melee that they mean to leave.
        return False
    if turn.left() == 1 and not turn.moved:
        return keeps_a_shot_in_hand(fight, person, course, to_go)
    needs = targets.best_needs(fight, person)
    if needs > BEST_2D6 and (needs == targets.NO_SHOT or not is_worth_pinning(fight, person)):
        return False
    must_stop_to_load = person.arm.weapon.magazine == 1 and turn.allowance < 3
    if must_stop_to_load and (needs > FAIR_SHOT or is_exposed(fight, person.spot, course)):
        # The reloading would take their move, and they would never get there.
        return False
    if not courses.leaves_an_action(fight, person, course):
        # The longest of shots is not worth more time in the open.
        return needs < BEST_2D6 or not is_exposed(fight, person.spot, course) or fight.scratch.picture.pinned > 0
    here, there = prospects.harm_at(fight, person.spot), prospects.harm_at(fight, course.end)
    # On a longer way, much may happen before they get their shot.
    return there < (here if needs > FAIR_SHOT or courses.is_within(fight, person, course, 1) else 3 * here // 2)


def keeps_a_shot_in_hand(fight: Fight, person: Person, course: Course, to_go: i64) -> bool:
    """With one action, each move costs a shot. A fair one is not given up twice, but to get out of heavy fire."""
    picture, needs = fight.scratch.picture, targets.best_needs(fight, person)
    if not picture.has_gun or to_go <= routing.stride(fight, person) or threats.are_pinned(picture):
        return False
    is_pinning = person.arm.weapon.automatic and prospects.impatience(fight, person) < prospects.MOST_IMPATIENCE
    if needs > (BEST_2D6 if is_pinning else FAIR_SHOT) or person.arm.must_reload():
        return False
    return exposure.danger_at(fight, person.spot) <= 2 * exposure.danger_at(fight, course.end)


def is_worth_pinning(fight: Fight, person: Person) -> bool:
    seen = outlook(fight, person)
    for index in range(seen.size):
        if any([fight.people[each].suppressed for each in people_in(fight, seen.sighted[index])]):
            return False
    if not person.arm.weapon.automatic and has_a_gunner_on(fight, person, seen.nearest):
        return False
    return weapons.could_suppress(fight, person, person.arm, seen.nearest)


def has_a_gunner_on(fight: Fight, person: Person, spot: i64) -> bool:
    for friend in fight.people:
        is_firing = friend.camp is person.camp and friend.can_fight() and friend.memory.attacked_in >= fight.round - 1
        if (
            is_firing
            and friend.arm.weapon.automatic
            and friend.readiness > 0
            and can_aim(fight, friend, friend.arm.weapon, spot)
        ):
            return True
    return False


def ends_among_blades(fight: Fight, person: Person, course: Course, trail: Trail) -> bool:
    """Their turn would end on the way: with a gun, a few steps from a hand weapon, and with none, in a crowd."""
    if fight.turn.left() > 1 or trail.size == 0 or trail.end == course.end or awaiting.is_a_stand_off(fight):
        return False
    if not spacing.can_keep_clear(fight):
        return misgivings.would_be_surrounded(fight, person, trail.end)
    if prospects.weariness(fight, person) > 0 or teamwork.has_a_friend_in_a_melee(fight, person):
        return False
    return spacing.is_toward_a_blade(fight, person, trail.end) and spacing.blades_in_reach(fight, trail.end) > 0


def goes_in(fight: Fight, person: Person, to_go: i64) -> bool:
    """Together, and with an action left to attack with if they have more than one."""
    if fight.turn.left() == 1 and fight.turn.moved:
        return False
    is_on = fight.last_shot_in >= fight.round - 1
    # One enemy is not worth waiting for stragglers, once the fight has begun.
    if is_on and fight.scratch.picture.enemies == 1 and person.untreated == 0:
        return True
    is_time = is_on or teamwork.is_our_moment(fight, person)
    return is_time and not teamwork.has_stragglers(fight, person, to_go, teamwork.GATHERED)


def open_up(fight: Fight, person: Person, door: i64) -> bool:
    is_spent = fight.turn.taken > 0 and fight.turn.left() == 1 and not teamwork.has_waited(fight, person)
    is_spent = is_spent and not teamwork.has_a_friend_under_fire(fight, person)
    is_unfit = person.untreated > 0 and fight.scratch.picture.enemies > 1 and prospects.weariness(fight, person) == 0
    if is_unfit and first_aid.treatable_dm(fight, person) > 0:
        return teamwork.wait(fight, person, "seeing to their wounds")
    if not fight.surprise_round and (is_spent or not (fight.scratch.picture.engaged or goes_in(fight, person, 0))):
        return teamwork.wait(fight, person, "getting ready")
    if (
        not fight.surprise_round
        and not teamwork.has_waited(fight, person)
        and teamwork.leads_from_behind(fight, person)
    ):
        return teamwork.wait(fight, person, "letting the others go first")
    return breaching.open_door(fight, person, door) and fight.because("to get at the enemy")


def draws_ahead_on_the_march(fight: Fight, person: Person, to_go: i64) -> bool:
    """In sight of the enemy, but far off and under little fire, the quick keep to the pace of the slow."""
    if not fight.turn.moved or fight.surprise_round or to_go <= sorties.FAR * fight.rules.move:
        return False
    if exposure.danger_at(fight, person.spot) > prospects.LONG_SHOT or teamwork.has_a_friend_under_fire(fight, person):
        return False
    if person.camp.memory.threatened_in >= fight.round - 1:
        return False
    return teamwork.has_stragglers(fight, person, to_go, teamwork.STRUNG_OUT)


def outruns_the_others(fight: Fight, person: Person, to_go: i64) -> bool:
    """With no fire to cross, nothing is gained by reaching a hand-to-hand fight first, and alone."""
    if fight.scratch.picture.faces_guns or not fight.turn.moved or person.camp.memory.threatened_in >= fight.round - 1:
        return False
    if fight.surprise_round or teamwork.has_a_friend_in_a_melee(fight, person):
        return False
    occupied, abreast = person.camp.occupied, i64(0)
    for slot in range(occupied.size):
        spot = occupied.spots[slot]
        abreast += occupied.count[spot] if fight.ground.gap(person.spot, spot) <= fight.rules.move else i64(0)
    is_outnumbered = abreast <= fight.scratch.picture.enemies
    return is_outnumbered and teamwork.has_stragglers(fight, person, to_go, teamwork.GATHERED, True)


def lets_them_come(fight: Fight, person: Person, trail: Trail) -> bool:
    """Before a hand-to-hand fight, a last action that only brings them near gives away the first blow."""
    picture = fight.scratch.picture
    if picture.has_gun or picture.faces_guns or fight.last_shot_in >= fight.round - 1:
        return False
    if trail.size == 0 or fight.turn.left() > 1:
        return False
    is_into_them = threats.nearest_threat(fight, trail.end) <= teamwork.GATHERED and fight.turn.moved
    if is_into_them and company.is_into_a_crowd(fight, trail.end):
        return not fight.surprise_round and not teamwork.has_a_friend_in_a_melee(fight, person)
    near = threats.nearest_threat(fight, trail.end) <= (fight.turn.allowance - 1) * fight.rules.move + 300
    return near and picture.enemies > picture.pinned and not teamwork.is_our_moment(fight, person)


def leads_into_a_melee(fight: Fight, person: Person, trail: Trail) -> bool:
    """Whether a leader would be the first among the enemy, with no action left for a blow."""
    picture = fight.scratch.picture
    if picture.has_gun or picture.faces_guns or trail.size == 0 or fight.turn.left() > 1:
        return False
    if threats.nearest_threat(fight, trail.end) > teamwork.GATHERED or teamwork.has_waited(fight, person):
        return False
    is_followed = teamwork.leads_from_behind(fight, person, teamwork.APART)
    return is_followed and not teamwork.has_a_friend_in_a_melee(fight, person)


def end_in_cover(fight: Fight, trail: Trail) -> None:
    """A turn's last move stops at the safest spot of its second half."""
    best = trail.size
    for hops in range(trail.size - 1, (trail.size - 1) // 2, -1):
        spot = trail.hops[hops - 1].to
        safer = 3 * exposure.danger_at(fight, spot) < 2 * exposure.danger_at(fight, trail.hops[best - 1].to)
        if safer and is_free(fight, spot):
            best = hops
    courses.cut_short(fight, trail, best)
