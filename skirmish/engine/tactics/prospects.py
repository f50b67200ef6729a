"""The harm that someone could do from a spot, and how much fire they will draw to do it."""

from typing import Final

from mypy_extensions import i64

from skirmish.engine.rules import knowledge, targets
from skirmish.engine.rules.attacks import cover_dm, light_dm, own_dm, range_dm
from skirmish.engine.rules.sight import outlook, people_in, sees, stands_over
from skirmish.engine.rules.targets import can_attack_with
from skirmish.engine.scratch.outlook import CLOSE, Outlook
from skirmish.engine.scratch.paths import DEAREST
from skirmish.engine.scratch.picture import Means, Picture, Threat
from skirmish.engine.state.fight import Fight
from skirmish.engine.state.memory import FAIR_SHOT, POOR_SHOTS
from skirmish.engine.state.person import Person
from skirmish.engine.tables.kit import Weapon
from skirmish.engine.tactics import exposure, stakes, threats, weapons
from skirmish.engine.vocabulary import BEST_2D6, NOWHERE

NO_AIM: Final[i64] = 1000
"""As a `good_dm`: the order asks for no shot in particular."""
AS_ORDERED: Final[i64] = 1000
"""Added to the harm of a shot as good as the order asks for, so that it outweighs any that is not."""
SECOND_CHOICE: Final[i64] = 60
"""How well someone with a gun likes a hand weapon, out of 100, unless they are much better with it."""
CAN_WAIT: Final[i64] = 45
UNSEEN: Final[i64] = 60
ELSEWHERE: Final[i64] = 25
"""A hit's worth, out of 100: on the wounded or pinned, and the unseen, while others press on; and on those far off."""
CRAMPED: Final[i64] = 50
"""How well they like a shot from within reach of an enemy who is free to hit back."""
OVERRUNNING: Final[i64] = 200
"""And one from on top of an enemy who is pinned behind cover, which may make them give up."""
CAUTION: Final[i64] = 125
"""Between equals, a hit taken counts for this many hundredths of a hit given. So an even trade is not worth a move."""
LEAST_CAUTION: Final[i64] = 45
"""However many friends share the fire, it may still be they who are hit."""
MOST_ODDS: Final[i64] = 150
"""Being outnumbered by more than this, in hundredths, makes nobody more careful."""
HORIZON: Final[i64] = 6
LONG_SHOT: Final[i64] = 90
PATIENCE: Final[i64] = 4
OUTNUMBERED_PATIENCE: Final[i64] = 6
"""Rounds of a lull that anyone will bear, and how many more in shelter, at odds of two to three."""
NO_HEADWAY: Final[i64] = 12
"""Rounds with no enemy put out of the fight, after which mere wounds no longer end a lull for the larger side."""
RESOLVE: Final[i64] = 2
"""Rounds for which a side that has tired of waiting keeps its nerve."""
MOST_IMPATIENCE: Final[i64] = 3
"""Each step halves their caution. With more, they would walk to their deaths rather than wait."""
DUG_IN: Final[i64] = 2
STORMING: Final[i64] = 10_000
"""Cover that is worth storming, and the centimetres within which it is."""
CLOSE_QUARTERS: Final[i64] = 4000
AT_HAND: Final[i64] = 1500
"""Centimetres within which a friend who cannot see the enemy still shares the fire."""


def list_means(fight: Fight, person: Person, seen: Outlook, needs: i64) -> None:
    """What they could attack with. `needs` is the shot that their order asks for, or NO_AIM."""
    picture = fight.scratch.picture
    picture.committed = is_committed(fight, seen)
    has_numbers = threats.has_the_numbers(fight, person)
    picture.presses_home = picture.committed or has_numbers or impatience(fight, person) > i64(picture.enemies > 1)
    picture.presses_home = picture.presses_home or is_getting_nowhere(fight, person)
    weigh_urgency(fight, person)
    for index in range(picture.size if is_stuck_in_the_open(fight, person, seen) else 0):
        picture.threats[index].too_many = False
    # With a hand weapon out and the enemy at hand, the gun is the second choice.
    has_drawn = (
        weapons.holds_a_blade(person) and needs == NO_AIM and threats.nearest_threat(fight, person.spot) <= CLOSE
    )
    gun_dm, liking = -NO_AIM, SECOND_CHOICE if has_drawn else i64(100)
    for arm in person.arms:
        if weapons.keeps_blade(fight, person, seen, arm) or weapons.would_keep_blade(fight, person, arm):
            continue
        if arm.weapon.fires and can_attack_with(arm) and add_means(fight, person, arm.weapon, liking, needs):
            picture.has_gun, gun_dm = True, max(gun_dm, own_dm(fight, person, arm.weapon))
    if picture.has_gun and needs != NO_AIM:
        return
    for arm in person.arms:
        if not arm.weapon.fires and can_attack_with(arm):
            better = has_drawn or own_dm(fight, person, arm.weapon) >= gun_dm + weapons.MUCH_BETTER
            add_means(fight, person, arm.weapon, i64(100) if better else SECOND_CHOICE, needs)
    for arm in person.arms:
        if picture.ways == 0 and arm.weapon.blast > 0 and arm.rounds > 0:
            worst = fight.rules.throw_needs - weapons.WORTH_THROWING - weapons.throw_dm(fight, person, arm.weapon)
            if worst <= 0:
                picture.add_means(arm.weapon, 100, worst, NO_AIM if needs == NO_AIM else worst)
    if picture.ways == 0:
        add_means(fight, person, person.fists.weapon, 100, needs)


def is_getting_nowhere(fight: Fight, person: Person) -> bool:
    """They are unhurt, their side is the stronger, and they have had a few poor shots or none."""
    picture, own = fight.scratch.picture, threats.own_strength(fight, person)
    if person.untreated > 0 or person.memory.poor_shots + 2 * person.memory.held_back_for < 4:
        return False
    is_stronger = own > picture.enemies or (own - person.camp.untreated) * threats.FIT >= 2 * threats.total_weight(
        picture
    )
    return is_stronger and targets.best_needs(fight, person) > FAIR_SHOT


def weigh_urgency(fight: Fight, person: Person) -> None:
    """Those who press on come first, if they are about as near. Nobody walks off to one who is twice as far away."""
    picture, nearest, pressing, able = fight.scratch.picture, i64(DEAREST), i64(DEAREST), i64(DEAREST)
    for index in range(picture.size):
        threat = picture.threats[index]
        gap = fight.ground.gap(person.spot, threat.spot)
        nearest = min(nearest, gap) if threat.seen and threat.worth >= threats.FIT else nearest
        pressing = min(pressing, gap) if presses(picture, threat) else pressing
        able = min(able, gap) if threat.seen and threat.worth >= threats.FIT and not threat.is_spent else able
    for index in range(picture.size):
        threat = picture.threats[index]
        gap = fight.ground.gap(person.spot, threat.spot)
        is_far = gap > 2 * nearest + fight.rules.move and threat.worth == threats.FIT
        is_done_for = threat.is_spent and threat.worth == threats.FIT and able <= gap + fight.rules.move
        if is_done_for or (is_far and not sees(fight, threat.lines, person.spot)) or is_seen_to(fight, person, threat):
            threat.urgency = ELSEWHERE
        elif presses(picture, threat) or pressing > gap + (gap >> 1) + fight.rules.move:
            threat.urgency = 100
        else:
            threat.urgency = CAN_WAIT if threat.seen else UNSEEN


def presses(picture: Picture, threat: Threat) -> bool:
    """If none of them is fit, then the wounded who still fight come before the pinned."""
    return threat.presses if picture.is_pressed else threat.seen and threat.hits_back and picture.pinned > 0


def is_seen_to(fight: Fight, person: Person, threat: Threat) -> bool:
    """They are hurt or pinned while others press on, and two friends who are nearer are attacking them."""
    if threat.presses or not threat.seen or not fight.scratch.picture.is_pressed:
        return False
    return threats.is_left_to_others(fight, person, threat.spot)


def is_committed(fight: Fight, seen: Outlook) -> bool:
    """A map of positions has no way round a wall, so the open ground before one is no place to stop.

    But they would sooner make for any cover that is on the way, and less than half as far.
    """
    if fight.ground.square > 0 or seen.gap2 > STORMING * STORMING:
        return False
    ground = fight.ground
    if seen.cover > 0 or ground.shelter[seen.nearest] < DUG_IN:
        return False
    for end in ground.ends_of(ground.lines(seen.nearest)):
        spot = i64(end)
        if (
            ground.shelter[spot] > 0
            and 4 * ground.gap2(seen.spot, spot) < seen.gap2
            and ground.gap2(spot, seen.nearest) < seen.gap2
        ):
            return False
    return True


def add_means(fight: Fight, person: Person, weapon: Weapon, liking: i64, needs: i64) -> bool:
    """The wounded and the unskilled settle for the best that they can do, since going closer will not improve it."""
    at_best = fight.rules.attack_needs - own_dm(fight, person, weapon)
    closest = range_dm(fight, weapon, 0)
    if at_best - closest > BEST_2D6:
        return False
    good = NO_AIM if needs == NO_AIM else min(closest, at_best - needs)
    edge = own_dm(fight, person, weapon) - exposure.ordinary_dm(fight, weapon)
    fight.scratch.picture.add_means(weapon, liking, at_best - BEST_2D6, good, edge)
    return True


def has_an_aim(picture: Picture) -> bool:
    return picture.ways > 0 and picture.means[0].good_dm != NO_AIM


def is_free_to_stay(fight: Fight, person: Person) -> bool:
    """They have a gun and a shot, and their order asks for no better. The harms must have been weighed."""
    picture = fight.scratch.picture
    return picture.harms[person.spot] > 0 and picture.has_gun and not has_an_aim(picture)


def harm_at(fight: Fight, spot: i64) -> i64:
    """Of their best attack on any known enemy, or 0 if they could not hit."""
    picture = fight.scratch.picture
    return picture.harms[spot] if picture.harms_weighed else harm_with(fight, spot, None)


def harm_with(fight: Fight, spot: i64, weapon: Weapon | None) -> i64:
    """With None, whichever is best."""
    picture, best = fight.scratch.picture, i64(0)
    for index in range(picture.size):
        threat = picture.threats[index]
        if exposure.is_open_to(fight, threat.lines, spot):
            gap2, cover = fight.ground.gap2_from(threat.lines, spot), i64(threat.lines.own_cover[spot])
            for way in range(picture.ways):
                if weapon is None or picture.means[way].weapon is weapon:
                    best = max(best, harm_to(fight, threat, picture.means[way], gap2, cover))
    return best


def harm_to(fight: Fight, threat: Threat, means: Means, gap2: i64, cover: i64) -> i64:
    weapon = means.weapon
    if gap2 > weapon.longest2 or (weapon.blast > 0 and gap2 <= weapon.blast * weapon.blast):
        return 0
    if threat.worth == threats.BEATEN and fight.scratch.picture.enemies > 0:
        return 0
    dm = range_dm(fight, weapon, gap2)
    if weapon.blast == 0:
        dm += cover_dm(weapon, i64(0) if stands_over(fight, gap2) else cover) + light_dm(
            fight, weapon, gap2, threat.spot
        )
    needs = fight.rules.attack_needs - dm - means.edge - exposure.ordinary_dm(fight, weapon)
    if dm < means.least_dm or (threat.is_tied_up and threats.is_a_wild_burst(weapon, gap2, needs)):
        return 0
    picture = fight.scratch.picture
    harm = exposure.chance(fight, weapon, dm + means.edge) * means.liking * threat.worth // 10_000
    harm = harm * threat.urgency // 100
    # Only bursts would keep a crowd down from in among them.
    is_swamped = threat.too_many and (threat.hits_back or not weapon.automatic)
    if is_swamped and picture.has_gun and gap2 <= fight.ground.reach2:
        # It is a last resort, whatever their order asks for.
        return 1
    if weapon.fires and gap2 <= fight.ground.reach2 and threat.hits_back and not storms(fight, threat):
        harm = harm * CRAMPED // 100
    elif weapon.fires and gap2 <= fight.ground.reach2 and not threat.hits_back and cover >= DUG_IN:
        harm = harm * OVERRUNNING // 100
    harm = max(i64(1), min(harm, AS_ORDERED - 1))
    return harm + AS_ORDERED if dm >= means.good_dm else harm


def storms(fight: Fight, threat: Threat) -> bool:
    """Only from arm's length may there be a fair shot at a gunman who is dug in, or in the dark."""
    return fight.scratch.picture.presses_home and threat.weapon.fires


def impatience(fight: Fight, person: Person) -> i64:
    """Each step halves their caution."""
    return min(MOST_IMPATIENCE, max(weariness(fight, person), frustration(fight, person)))


def frustration(fight: Fight, person: Person) -> i64:
    """It grows with poor shots, unless the enemy are the more.

    The wounded and those in cover feel it only at close quarters, and later.
    """
    poor = person.memory.poor_shots - POOR_SHOTS
    if poor < 0:
        return 0
    enemies, seen = knowledge.known_enemies(person.camp), outlook(fight, person)
    enemies = max(i64(1), enemies - pinned_in_sight(fight, seen))
    if enemies >= 2 * threats.own_strength(fight, person):
        return 0
    # While a crowd of them are still being hit, it is no deadlock.
    is_telling = enemies > 2 and fight.round <= fight.lull_began + 1
    if (enemies > person.camp.standing or is_telling) and not is_stuck_in_the_open(fight, person, seen):
        return 0
    has_cover = seen.cover > 0 or (seen.nearest == NOWHERE and fight.ground.shelter[person.spot] > 0)
    if has_cover or person.untreated > 0:
        poor = poor - POOR_SHOTS if seen.gap2 <= AT_HAND * AT_HAND else i64(-1)
    if poor < 0:
        return 0
    # Only a true lull makes people reckless who are not the stronger.
    is_stronger = person.camp.standing - person.camp.untreated >= enemies
    is_driven = enemies <= 2 and is_stuck_in_the_open(fight, person, seen)
    return 1 + poor // 2 if is_stronger or is_driven else i64(1)


def pinned_in_sight(fight: Fight, seen: Outlook) -> i64:
    """Those who have had no action for two rounds and more."""
    count: i64 = 0
    for index in range(seen.size):
        for each in people_in(fight, seen.sighted[index]):
            count += i64(fight.people[each].memory.pinned_for > 1)
    return count


def is_stuck_in_the_open(fight: Fight, person: Person, seen: Outlook) -> bool:
    """Shot at, with only poor shots to give back. Anything is better than more of that."""
    is_shot_at = seen.nearest != NOWHERE and seen.cover == 0 and person.is_set_upon(fight.round)
    return is_shot_at and person.memory.poor_shots > POOR_SHOTS


def weariness(fight: Fight, person: Person) -> i64:
    """It grows while a fight gets nowhere. Which side tires first goes by lot, and not by skill.

    Once it has driven someone forward, the first wound does not stop the rest from following.
    """
    memory = person.camp.memory
    kept = memory.resolve if fight.round <= memory.resolved_in + RESOLVE else i64(0)
    kept = max(kept, stakes.haste(fight, person))
    began = fight.lull_began
    if fight.round > memory.gained_in + NO_HEADWAY and person.camp.standing > knowledge.known_enemies(person.camp):
        began = min(began, memory.gained_in + NO_HEADWAY)
    lull = fight.round - began - PATIENCE
    if lull < 0 or not fight.fighting:
        return kept
    lull -= fight.dice.lasting_lot(person.side.key, began) % 8
    if 2 * knowledge.known_enemies(person.camp) >= 3 * person.camp.standing:
        seen = outlook(fight, person)
        lull -= OUTNUMBERED_PATIENCE if seen.nearest == NOWHERE or seen.cover > 0 else i64(0)
    return kept if lull < 0 else max(kept, 1 + lull // 3)


def resolve_to_go(fight: Fight, person: Person) -> None:
    memory, weary = person.camp.memory, weariness(fight, person)
    if weary > 0 and (weary > memory.resolve or fight.round > memory.resolved_in + RESOLVE):
        memory.resolve, memory.resolved_in = weary, fight.round


def take_heart(fight: Fight, person: Person, impatient: i64) -> None:
    """The enemy's fire is shared among the friends who face it, so numbers make people bold. So does a pinned enemy."""
    picture = fight.scratch.picture
    company = min(friends_in_the_fight(fight, person), threats.own_strength(fight, person))
    picture.impatience = impatient
    picture.outgunned = impatient == 0 and picture.faces_guns and picture.able() > company
    friends = max(100 * company, 10_000 * picture.enemies // MOST_ODDS)
    are_pinned = threats.are_pinned(picture) and threats.strongest(picture) < threats.AUTOMATIC
    picture.caution = max(i64(0) if are_pinned else LEAST_CAUTION, 100 * CAUTION // friends) >> impatient
    picture.horizon = HORIZON * max(1 + impatient, i64(3) if are_pinned else i64(1))


def allow_for_a_long_fight(fight: Fight, spot: i64) -> bool:
    """The poorer the shot from a spot, the longer a better one would have to pay for itself. True if that is news."""
    picture, harm = fight.scratch.picture, harm_at(fight, spot) % AS_ORDERED
    horizon = HORIZON * (3 if 2 * harm <= LONG_SHOT else 2)
    is_at_close_quarters = (
        picture.is_fluid and threats.nearest_threat(fight, spot) <= AT_HAND and fight.ground.square > 0
    )
    if not 0 < harm <= LONG_SHOT or horizon <= picture.horizon or is_at_close_quarters:
        return False
    picture.horizon = horizon
    return True


def friends_in_the_fight(fight: Fight, person: Person) -> i64:
    picture, occupied = fight.scratch.picture, person.camp.occupied
    count: i64 = 0
    for slot in range(occupied.size):
        spot = occupied.spots[slot]
        shares = fight.ground.gap2(person.spot, spot) <= AT_HAND * AT_HAND
        index: i64 = 0
        while not shares and index < picture.size:
            shares = sees(fight, picture.threats[index].lines, spot)
            index += 1
        count += occupied.count[spot] if shares else i64(0)
    return count
