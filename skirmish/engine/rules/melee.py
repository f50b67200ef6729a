"""Breaking away from a melee, a house rule. Without it, the quicker could strike and step back for ever, untouched."""

from skirmish.engine.rules.sight import outlook, people_in
from skirmish.engine.state.fight import Fight
from skirmish.engine.state.person import Person
from skirmish.engine.vocabulary import Fact, Skill


def is_engaged(fight: Fight, person: Person) -> bool:
    """At arm's length from an enemy who can act, and has no gun in hand."""
    seen = outlook(fight, person)
    if seen.gap2 > fight.ground.reach2 or not fight.rules.breaking_away or fight.format_1 or person.hidden:
        return False
    for index in range(seen.size):
        if seen.sighted[index].gap2 <= fight.ground.reach2:
            for each in people_in(fight, seen.sighted[index]):
                enemy = fight.people[each]
                has_gun = enemy.arm.weapon.fires and enemy.arm.weapon.skill != Skill.THROWING
                if not has_gun and enemy.readiness > 0 and not enemy.hidden and not enemy.broken and enemy.is_aware():
                    return True
    return False


def break_away(fight: Fight, person: Person) -> None:
    """Called as a move begins. To leave a melee is the turn's attack."""
    if not fight.surprise_round and is_engaged(fight, person):
        fight.turn.used |= Fact.ATTACKED
        fight.turn.broke_away = True


def is_held(fight: Fight, person: Person) -> bool:
    """They have no attack left to give up."""
    return fight.turn.has_used(Fact.ATTACKED) and not fight.turn.broke_away and is_engaged(fight, person)
