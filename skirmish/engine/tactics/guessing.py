"""Where a side supposes an enemy to be, once it has seen that they are not where they were last seen."""

from typing import Final

from librt.vecs import append, vec
from mypy_extensions import i64

from skirmish.engine.rules import knowledge
from skirmish.engine.state.camp import Camp
from skirmish.engine.state.fight import Fight
from skirmish.engine.vocabulary import NOTHING, NOWHERE

FRESH: Final[i64] = 3
"""Rounds for which they go by a guess. After that they search."""
NEARBY: Final[i64] = 1500
"""Centimetres within which an enemy who has slipped out of sight is looked for again."""
MOST_SPOTS: Final[i64] = 120


def lose(fight: Fight, camp: Camp, enemy: i64) -> None:
    memory, last_seen = camp.memory, camp.last_seen[enemy]
    memory.gone[enemy], memory.lost_in[enemy], memory.guess[enemy] = last_seen, fight.round, last_seen
    if memory.searched:
        for spot in range(fight.ground.size):
            if fight.ground.gap2(spot, last_seen) <= NEARBY * NEARBY:
                memory.looked[spot] = NOTHING


def whereabouts(fight: Fight, camp: Camp, enemy: i64) -> i64:
    """Of one who has been lost: just out of sight, by the shortest way from where they were. Or NOWHERE."""
    memory = camp.memory
    if fight.round >= memory.lost_in[enemy] + FRESH or memory.seen_broken[enemy] > 0:
        return NOWHERE
    if memory.guess[enemy] != NOWHERE and knowledge.overlooks(fight, camp, memory.guess[enemy]):
        # Each wrong guess wears it out, or they would go round and round a pillar.
        memory.lost_in[enemy] -= i64(memory.guess[enemy] != camp.last_seen[enemy])
        memory.guess[enemy] = nearest_unseen(fight, camp, memory.guess[enemy])
    return memory.guess[enemy]


def nearest_unseen(fight: Fight, camp: Camp, start: i64) -> i64:
    """It has a queue of its own, since a search for a way may be in hand."""
    queue, place = append(vec[i64](), start), i64(0)
    while place < len(queue) < MOST_SPOTS:
        for hop in fight.ground.junction(queue[place]).hops:
            if hop.to not in queue and fight.ground.gap(start, hop.to) <= NEARBY and not camp.holds(hop.to):
                if not knowledge.overlooks(fight, camp, hop.to):
                    return hop.to
                queue = append(queue, hop.to)
        place += 1
    return NOWHERE
