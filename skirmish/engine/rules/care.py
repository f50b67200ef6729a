"""After the fight: first aid from friends, and then each wound either mends or worsens.

Better care only ever adds to a throw, or to the time before it is made, and no die depends on the care. So whoever
lives under worse care lives under better, in the very same fight.
"""

from mypy_extensions import i64

from skirmish.engine.rules import dying
from skirmish.engine.rules.equipping import begin_first_aid
from skirmish.engine.rules.loads import is_with_friends
from skirmish.engine.rules.throws import throw_task
from skirmish.engine.state.camp import Camp, Side
from skirmish.engine.state.fight import Fight
from skirmish.engine.state.person import Person
from skirmish.engine.tables.orders import Goal
from skirmish.engine.vocabulary import DIED, NOBODY, NOTHING, Care, Effect, Harmed, Presence, Purpose, Skill
from skirmish.events import CareBegan, Died, Recovering, RecoveryThrown, Tended


def settle(fight: Fight) -> None:
    # A ruling on the last blow has no say in what comes after it.
    fight.directions.ruling.who = NOBODY
    chances = fight.quiet.chances
    for camp in fight.camps:
        settle_camp(fight, camp)
    # Or a copy that looks ahead for a stalemate, and reaches the end, would take these throws for signs of life.
    fight.quiet.chances = chances


def settle_camp(fight: Fight, camp: Camp) -> None:
    patients: list[Person] = []
    for person in fight.people:
        if person.camp is camp and person.status != Effect.UNHURT:
            if dying.is_dead(fight, person):
                person.healed_in = DIED
            elif person.harmed != Harmed.NOT:
                patients.append(person)
            else:
                person.healed_in = person.past().healed_in
    if not any([has_care(each) for each in patients]):
        return
    lost = has_lost_the_field(fight, camp)
    helpers = [each for each in fight.people if each.camp is camp and is_on_their_feet(each)]
    physician = any([each.profile.skills[Skill.PHYSICIAN] > 0 for each in helpers])
    if fight.logging:
        for side in fight.sides:
            if any([each.side is side and has_care(each) for each in patients]):
                tell_care(fight, side, lost, physician)
    tend(fight, helpers, [each for each in patients if each.untreated > 0 and not is_left_behind(fight, each, lost)])
    for person in patients:
        if has_care(person):
            recover(fight, person, wait_for_help(fight, person.side, is_left_behind(fight, person, lost), physician))


def has_care(person: Person) -> bool:
    return person.side.setup.care != NOTHING


def has_lost_the_field(fight: Fight, camp: Camp) -> bool:
    """To an enemy who is still on it, and who has it to themselves or has won what they came to take or hold."""
    for foe in camp.foes:
        if fight.camps[foe].standing > 0 and (camp.standing == 0 or (not camp.beaten and has_won_ground(fight, foe))):
            return True
    return False


def has_won_ground(fight: Fight, camp: i64) -> bool:
    own = [each.goal for each in fight.setup.objectives if fight.sides[each.side].camp == camp]
    return fight.outcome == camp and (Goal.WHEN in own or Goal.HOLD in own)


def is_on_their_feet(person: Person) -> bool:
    return person.entered >= 0 and person.status < Effect.INC and person.presence != Presence.SURRENDERED


def is_left_behind(fight: Fight, person: Person, field_lost: bool) -> bool:
    return (field_lost or person.captive) and not is_on_their_feet(person) and not is_with_friends(fight, person)


def wait_for_help(fight: Fight, side: Side, left_behind: bool, own_physician: bool) -> i64:
    if left_behind:
        return side.setup.help + fight.rules.care.lost_field
    return i64(0) if own_physician and side.setup.care == Care.PHYSICIAN else side.setup.help


def tend(fight: Fight, helpers: list[Person], patients: list[Person]) -> None:
    """The most skilled take the worst hurt. Allies without care keep their places, so that theirs moves nobody's."""
    if not patients:
        return
    most = fight.rules.care.patients
    skilled = sorted([(-begin_first_aid(fight, each).dm, lot_of(fight, each), each.index) for each in helpers])
    worst = sorted([(-each.status, lot_of(fight, each), each.index) for each in patients])
    for place in range(min(len(worst), most * len(skilled))):
        patient = fight.people[worst[place][2]]
        if patient.side.setup.care >= Care.FIRST_AID:
            give_first_aid(fight, fight.people[skilled[place // most][2]], patient, place % most)


def lot_of(fight: Fight, person: Person) -> i64:
    return fight.dice.lot(person.key, Purpose.TENDING, NOTHING)


def give_first_aid(fight: Fight, helper: Person, patient: Person, nth: i64) -> None:
    task, needs = begin_first_aid(fight, helper), fight.rules.first_aid_needs
    patient.tended = throw_task(fight, helper, Purpose.TENDING, nth, needs) >= needs
    if patient.tended:
        dying.keep_alive(fight, patient)
    if fight.logging:
        fight.tell(Tended(helper.name, patient.name, task.record(needs), patient.tended))


def recover(fight: Fight, person: Person, help_in: i64) -> None:
    """Each state lasts a while, and is then thrown for with whatever care has come. A failure brings the next."""
    rules, offered = fight.rules.care, person.side.setup.care
    care: i64 = Care.FIRST_AID if person.tended or person.untreated == 0 else Care.NONE
    turns_in = person.dies_at - dying.elapsed(fight) if person.status == Effect.KIA else i64(0)
    for state in range(person.status, i64(Effect.KIA + 1)):
        if help_in <= turns_in + rules.lasts[state]:
            care = max(care, min(offered, i64(Care.FIRST_AID)))
        if state != Effect.KIA:
            turns_in += rules.lasts[state] if care == Care.NONE else rules.held[state]
        if help_in <= turns_in:
            care = max(care, offered)
        person.tended = care != Care.NONE
        if state == Effect.KIA and care != Care.PHYSICIAN:
            die(fight, person, "too late" if offered == Care.PHYSICIAN else "no physician")
            return
        if pulls_through(fight, person, state, care):
            mend(fight, person, state)
            return
    die(fight, person, "care failed")


def pulls_through(fight: Fight, person: Person, state: i64, care: i64) -> bool:
    rules, task = fight.rules.care, fight.begin_sum()
    task.add(Care.NAMES[care], rules.dm[care])
    task.add_if(person.harmed == Harmed.BRUISED, "blunt wounds", rules.blunt_dm)
    needs = rules.needs[state]
    mends = throw_task(fight, person, Purpose.RECOVERY, state, needs) >= needs
    if fight.logging:
        fight.tell(RecoveryThrown(person.name, Effect.NAMES[state], Care.NAMES[care], task.record(needs), mends))
    return mends


def mend(fight: Fight, person: Person, state: i64) -> None:
    """From INC to WIA takes a week or two, and from WIA to health as long again."""
    if state >= Effect.INC:
        person.fit_in = days_for(fight, person, Effect.INC)
    person.healed_in = max(person.fit_in + days_for(fight, person, Effect.WIA), person.past().healed_in)
    person.saved = state == Effect.KIA
    if fight.logging:
        fight.tell(Recovering(person.name, person.fit_in, person.healed_in, person.saved))


def days_for(fight: Fight, person: Person, state: i64) -> i64:
    rules = fight.rules.care
    sides = rules.most_days - rules.fewest_days + 1
    return rules.fewest_days - 1 + fight.dice.throw(person.key, Purpose.HEALING, state, sides)


def die(fight: Fight, person: Person, cause: str) -> None:
    person.healed_in = DIED
    if fight.logging:
        fight.tell(Died(person.name, cause))


def tell_care(fight: Fight, side: Side, lost: bool, physician: bool) -> None:
    wait, longer = wait_for_help(fight, side, False, physician), wait_for_help(fight, side, True, physician)
    fight.tell(CareBegan(side.name, Care.NAMES[side.setup.care], wait, longer if lost else None))
