"""Graded surprise, from YAGS: checks of attribute x skill + d20."""

from mypy_extensions import i64

from skirmish.engine.rules.command import leader_of
from skirmish.engine.rules.knowledge import reveal
from skirmish.engine.rules.sight import saw_as_round_began, sees
from skirmish.engine.rules.throws import add_conditions, throw_die
from skirmish.engine.state.camp import Side
from skirmish.engine.state.fight import Fight
from skirmish.engine.state.person import Person
from skirmish.engine.vocabulary import NOBODY, NOWHERE, Alertness, Purpose
from skirmish.events import AmbushChecked, AmbushLaid, StealthChecked, Throw


class Check:
    def __init__(
        self, fight: Fight, person: Person, purpose: i64, name: str, attribute: i64, skill: i64, dm: i64, divisor: i64
    ) -> None:
        task = fight.begin_sum()
        face = throw_die(fight, person.key, purpose, 0, 20)
        task.add(name, attribute * skill)
        if skill == 0:
            task.add("unskilled: half the die", face // 2 - face)
        add_conditions(task, person, fight.rules.check_dm)
        task.add("scenario", dm * fight.rules.check_dm)
        if divisor != 1:
            total = face + task.dm
            task.add(Alertness.NAMES[person.profile.alertness], total // divisor - total)
        self.fumbled: bool = face == 1
        self.total: i64 = face + task.dm
        self.throw: Throw | None = task.record_die(face, 20) if fight.logging else None


def is_cautious(person: Person) -> bool:
    return person.fighting or person.profile.alertness == Alertness.CAUTIOUS


def spring_ambush(fight: Fight, ambushers: Side, by_tactics: bool) -> bool:
    """Every target who is not cautious checks against the ambush. True if there was anyone to check."""
    targets = [
        person for person in fight.people if person.in_action() and person.camp.opposes(fight.camps[ambushers.camp])
    ]
    unwary = [person for person in targets if not is_cautious(person)]
    if not unwary:
        return False
    difficulty = lay_ambush(fight, ambushers, by_tactics)
    surprised = len([person for person in unwary if check_target(fight, person, difficulty)])
    if surprised > 0:
        fight.ambush_round = fight.round + 1
    if surprised == len(targets):
        fight.free_boost_round = fight.round + 1
    return True


def lay_ambush(fight: Fight, side: Side, by_tactics: bool) -> i64:
    person = ambush_checker(fight, side, by_tactics)
    scores, dm = person.profile.scores, side.setup.surprise_dm
    if by_tactics:
        name, attribute, skill = "Intelligence x Tactics", scores.intelligence, scores.tactics
    else:
        name, attribute, skill = "Agility x Stealth", scores.agility, scores.stealth
    check = Check(fight, person, Purpose.SURPRISE, name, attribute, skill, dm, 1)
    difficulty = 0 if check.fumbled else check.total
    if check.throw is not None:
        method = "tactics" if by_tactics else "sneak"
        fight.tell(AmbushLaid(side.name, person.name, method, check.throw, difficulty))
    return difficulty


def ambush_checker(fight: Fight, side: Side, by_tactics: bool) -> Person:
    """The leader, or for a sneak the clumsiest."""
    if by_tactics and leader_of(fight, side.index) != NOBODY:
        return fight.people[leader_of(fight, side.index)]
    chosen: i64 = NOBODY
    lowest: i64 = 0
    for member in fight.setup.units[side.index].members:
        person = fight.people[member]
        scores = person.profile.scores
        score = scores.agility * scores.stealth + person.profile.conditions_dm * fight.rules.check_dm
        if person.in_action() and (chosen == NOBODY or score < lowest or (score == lowest and scores.stealth == 0)):
            chosen, lowest = member, score
    return fight.people[chosen]


def check_target(fight: Fight, person: Person, difficulty: i64) -> bool:
    """True if they are surprised."""
    rules, scores, alertness = fight.rules, person.profile.scores, person.profile.alertness
    divisor: i64 = 1
    if alertness != Alertness.ALERT:
        divisor = rules.unready_divisor if alertness == Alertness.UNREADY else rules.relaxed_divisor
    name = "Perception x Tactics" if scores.tactics > scores.awareness else "Perception x Awareness"
    skill, dm = max(scores.awareness, scores.tactics), person.side.setup.surprise_dm
    check = Check(fight, person, Purpose.SURPRISE, name, scores.perception, skill, dm, divisor)
    surprised = check.fumbled or check.total < difficulty
    person.slowed = surprised or check.total < difficulty + rules.ready_margin
    if surprised:
        person.surprised_in = fight.round + 1
    if check.throw is not None:
        result = "surprised" if surprised else "slowed" if person.slowed else "ready"
        fight.tell(AmbushChecked(person.name, check.throw, Alertness.NAMES[alertness], difficulty, result))
    return surprised


def check_stealth(fight: Fight) -> None:
    """As a round starts, each hidden person checks against every cautious enemy who could see them."""
    hidden = [person for person in fight.people if person.hidden and person.in_action()]
    awareness: dict[int, Check] = {}
    for hider in hidden:
        stealth: Check | None = None
        lines = fight.ground.lines(hider.spot)
        for watcher in fight.people:
            if not (hider.hidden and watcher.in_action() and watcher.is_aware() and watcher.camp.opposes(hider.camp)):
                continue
            if not is_cautious(watcher) or not sees(fight, lines, watcher.spot):
                continue
            if stealth is None:
                own = hider.profile.scores
                stealth = Check(fight, hider, Purpose.STEALTH, "Agility x Stealth", own.agility, own.stealth, 0, 1)
            if watcher.index not in awareness:
                theirs = watcher.profile.scores
                name = "Perception x Awareness"
                awareness[watcher.index] = Check(
                    fight, watcher, Purpose.AWARENESS, name, theirs.perception, theirs.awareness, 0, 1
                )
            contest(fight, hider, stealth, watcher, awareness[watcher.index])


def contest(fight: Fight, hider: Person, stealth: Check, watcher: Person, awareness: Check) -> None:
    noticed = not awareness.fumbled and (stealth.fumbled or awareness.total > stealth.total)
    if stealth.throw is not None and awareness.throw is not None:
        fight.tell(StealthChecked(hider.name, watcher.name, stealth.throw, awareness.throw, noticed))
    if noticed:
        reveal(fight, hider, "spotted", watcher.index)


def caught_out(fight: Fight, person: Person, enemy: Person) -> bool:
    """A cautious person is surprised, for the round, by a quicker enemy who was hidden or out of sight as it began."""
    if not fight.rules.graded or enemy.initiative <= person.initiative or person.opening_spot == NOWHERE:
        return False
    if not person.opening_cautious:
        return False
    return enemy.opening_hidden or not saw_as_round_began(
        fight, fight.ground.lines(person.opening_spot), enemy.opening_spot
    )


def has_no_defence(fight: Fight, target: Person, attacker: Person) -> bool:
    return target.surprised_in == fight.round or caught_out(fight, target, attacker)
