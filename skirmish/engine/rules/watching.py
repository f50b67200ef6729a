"""Observation: searching a position, and spotting the hidden."""

from mypy_extensions import i64

from skirmish.engine.rules import surprise
from skirmish.engine.rules.knowledge import reveal
from skirmish.engine.rules.sight import cover_left, light_at, sees, within_reach
from skirmish.engine.rules.throws import begin_task, throw_task
from skirmish.engine.scratch.task import Task
from skirmish.engine.state.fight import Fight
from skirmish.engine.state.person import Person
from skirmish.engine.tables.kit import Item
from skirmish.engine.vocabulary import NO_HOPE, Alertness, Purpose, Skill
from skirmish.events import Glanced, Searched, Watched


def knows_of(person: Person, item: Item) -> bool:
    return item.known_to & (1 << person.camp.index) != 0


def unfound_here(fight: Fight, person: Person) -> list[Item]:
    return [item for item in fight.items if not knows_of(person, item) and within_reach(fight, person.spot, item.spot)]


def search(fight: Fight, person: Person) -> None:
    """One throw finds every item whose `find` it reaches."""
    task = begin_task(fight, person, Skill.OBSERVATION)
    unfound = unfound_here(fight, person)
    easiest = min([item.find for item in unfound]) if unfound else NO_HOPE
    total = throw_task(fight, person, Purpose.WATCH, person.next_throw(), easiest)
    found: list[str] = []
    for item in unfound:
        if total >= item.find:
            item.known_to |= 1 << person.camp.index
            found.append(item.name)
    if fight.logging:
        fight.tell_action(Searched(person.name, fight.where(person), task.record(None), tuple(found)))


def begin_spotting(fight: Fight, person: Person, glancing: bool) -> Task:
    task = begin_task(fight, person, Skill.OBSERVATION)
    if fight.setup.dark:
        task.add("darkness", fight.setup.dark_dm)
    if glancing or not fight.format_1:
        task.add("alertness", fight.rules.alertness_dm[person.profile.alertness])
    return task


def spotting_needs(fight: Fight, watcher: Person, hider: Person) -> i64:
    needs = fight.rules.spotting_needs + fight.ground.concealment[hider.spot]
    needs += hider.profile.skills[Skill.STEALTH] if hider.in_action() else i64(0)
    # The throw has the DM for the light that most of the map is in.
    needs += fight.setup.dark_dm - fight.rules.light_dm[light_at(fight, hider.spot)]
    gap2, limit2 = fight.ground.gap2(watcher.spot, hider.spot), fight.rules.spotting_range2
    while gap2 > limit2 and not fight.format_1:
        needs, limit2 = needs + 1, limit2 * 4
    return needs


def hidden_enemies(fight: Fight, person: Person) -> list[Person]:
    """Those whom they would see, if they were not hidden."""
    lines = fight.ground.lines(person.spot)
    return [
        other
        for other in fight.people
        if other.hidden and other.in_action() and other.camp.opposes(person.camp) and sees(fight, lines, other.spot)
    ]


def watch(fight: Fight, person: Person) -> None:
    task = begin_spotting(fight, person, False)
    found = spotted(fight, person, hidden_enemies(fight, person), task.dm)
    if fight.logging:
        fight.tell_action(Watched(person.name, task.record(None), tuple([hider.name for hider in found])))
    for hider in found:
        reveal(fight, hider, "spotted", person.index)


def is_fresh_look(fight: Fight, watcher: Person, hider: Person, on_dice: i64) -> bool:
    """A look that failed stands for the whole side until someone has a better chance. So more eyes are no surer."""
    for camp, needed, round in hider.overlooked:
        if camp == watcher.camp.index:
            return on_dice < needed or fight.round >= round + fight.rules.spotting_again
    return True


def spotted(fight: Fight, watcher: Person, hiders: list[Person], dm: i64) -> list[Person]:
    """Of those whom one throw reaches, only the easiest to see, with ties by lot. Format 1 finds them all."""
    easiest = min([spotting_needs(fight, watcher, hider) for hider in hiders]) if hiders else NO_HOPE
    total = throw_task(fight, watcher, Purpose.WATCH, watcher.next_throw(), easiest)
    reached: list[tuple[int, int, int]] = []
    for hider in hiders:
        needs = spotting_needs(fight, watcher, hider)
        if not fight.format_1 and not is_fresh_look(fight, watcher, hider, needs - dm):
            continue
        if total >= needs:
            reached.append((needs, fight.dice.lot(watcher.key, Purpose.TARGET, hider.key), hider.index))
        else:
            others = [look for look in hider.overlooked if look[0] != watcher.camp.index]
            hider.overlooked = ((watcher.camp.index, needs - dm, fight.round), *others)
    if not fight.format_1:
        reached = sorted(reached)[:1]
    return [fight.people[index] for _, _, index in reached]


def after_moving(fight: Fight, mover: Person) -> None:
    """Nobody stays hidden from someone who walks up to them, and the open is a poor place to hide."""
    ground = fight.ground
    for foe in mover.camp.foes:
        if fight.camps[foe].hidden > 0 and mover.is_aware():
            come_upon(fight, mover)
            break
    exposed = (
        mover.hidden
        and ground.concealment[mover.spot] == 0
        and cover_left(fight, mover.spot, ground.shelter[mover.spot]) == 0
    )
    if exposed and not springs_on_meeting(fight, mover):
        glance(fight, mover)


def springs_on_meeting(fight: Fight, hider: Person) -> bool:
    """Then the surprise throw says who saw whom first."""
    ambush = fight.setup.ambush
    return ambush is not None and ambush.on_contact and fight.lies_in_wait(hider) and not fight.format_1


def come_upon(fight: Fight, mover: Person) -> None:
    for hider in hidden_enemies(fight, mover):
        if fight.ground.gap2(mover.spot, hider.spot) <= fight.ground.reach2 and not springs_on_meeting(fight, hider):
            if fight.lies_in_wait(hider) and not fight.format_1:
                # They have seen them coming, and do not wait for the signal.
                surprise.spring(fight)
                return
            reveal(fight, hider, "stumbled on", mover.index)
    if mover.profile.alertness == Alertness.CAUTIOUS and not fight.rules.graded and not fight.format_1:
        scout(fight, mover)


def scout(fight: Fight, person: Person) -> None:
    """The cautious look about them as they go, at no cost."""
    task = begin_spotting(fight, person, True)
    hiders = [
        hider
        for hider in hidden_enemies(fight, person)
        if is_fresh_look(fight, person, hider, spotting_needs(fight, person, hider) - task.dm)
        and not springs_on_meeting(fight, hider)
    ]
    if not hiders:
        return
    found = spotted(fight, person, hiders, task.dm)
    easiest = min([(spotting_needs(fight, person, hider), hider.index) for hider in found or hiders])
    notice(fight, person, fight.people[easiest[1]], task, len(found) > 0)


def glance(fight: Fight, hider: Person) -> None:
    """The enemy in sight who has the best chance gets a free throw."""
    lines = fight.ground.lines(hider.spot)
    sharpest: Person | None = None
    best: i64 = 0
    for enemy in fight.people:
        looks = enemy.in_action() and enemy.is_aware() and enemy.camp.opposes(hider.camp)
        if looks and sees(fight, lines, enemy.spot):
            edge = begin_spotting(fight, enemy, True).dm - spotting_needs(fight, enemy, hider)
            if sharpest is None or edge > best:
                sharpest, best = enemy, edge
    if sharpest is not None:
        task = begin_spotting(fight, sharpest, True)
        needs = spotting_needs(fight, sharpest, hider)
        total = throw_task(fight, sharpest, Purpose.WATCH, sharpest.next_throw(), needs)
        notice(fight, sharpest, hider, task, total >= needs)


def notice(fight: Fight, watcher: Person, hider: Person, task: Task, noticed: bool) -> None:
    if fight.logging:
        fight.tell(Glanced(watcher.name, hider.name, task.record(spotting_needs(fight, watcher, hider)), noticed))
    if noticed:
        reveal(fight, hider, "spotted", watcher.index)
