"""What a batch keeps of each fight: rows of whole numbers, laid end to end."""

from typing import Final

from librt.vecs import append, extend, vec
from mypy_extensions import i32, i64

from skirmish.engine.sequence import flow
from skirmish.engine.sequence.party import Party
from skirmish.engine.state.fight import Fight
from skirmish.engine.state.numbers import filled
from skirmish.engine.vocabulary import NOTHING

FIGHT_COLUMNS: Final = (
    "outcome",
    "reason",
    "rounds",
    "actions",
    "milliseconds",
    "wounds",
    "ambush",
    "alarm",
    "turned",
    "fought",
)
PERSON_COLUMNS: Final = ("status", "presence", "entered", "left", "spot", "shots", "gained", "healed_in")
WOUND_COLUMNS: Final = ("round", "milliseconds", "victim", "attacker", "weapon", "location", "effect", "spot")


class Ledger:
    def __init__(self, written_orders: i64) -> None:
        self.fired: Final = filled(written_orders, 0)
        self.fights = vec[i32]()
        self.people = vec[i32]()
        self.wounds = vec[i32]()
        self.row = vec[i32]()

    def play(self, fight: Fight, origin: Fight, seed: i64, first: i64, count: i64, party: Party | None = None) -> None:
        """Play fights from one origin, each on its own dice, using `fight` over and over."""
        for run in range(first, first + count):
            fight.copy_from(origin)
            flow.rekey(fight, seed, run)
            if party is not None:
                party.send(fight, run)
            flow.play_out(fight)
            if party is not None:
                party.take_back(fight, run)
            self.enter(fight)

    def enter(self, fight: Fight) -> None:
        wounds: i64 = len(fight.casualties) // len(WOUND_COLUMNS)
        sums = append(append(append(self.fights, i32(fight.outcome)), i32(fight.reason)), i32(fight.round))
        sums = append(append(append(sums, i32(fight.actions)), i32(fight.milliseconds())), i32(wounds))
        sums = append(append(sums, i32(fight.ambush_fate)), i32(0 if fight.around.alarm_at == NOTHING else 1))
        self.fights = append(append(sums, i32(1 if fight.ambush_turned else 0)), i32(1 if fight.fighting else 0))
        if len(self.row) == 0:
            self.row = vec[i32]([0] * (len(PERSON_COLUMNS) * len(fight.people)))
        row, at = self.row, i64(0)
        for person in fight.people:
            row[at], row[at + 1], row[at + 2] = i32(person.status), i32(person.listed_as()), i32(person.entered)
            row[at + 3], row[at + 4], row[at + 5] = i32(person.left), i32(person.spot), i32(person.shots)
            row[at + 6], row[at + 7] = i32(1 if person.gained else 0), i32(person.healed_in)
            at += len(PERSON_COLUMNS)
        self.people = extend(self.people, row)
        self.wounds = extend(self.wounds, fight.casualties)
        for order in range(len(fight.log.fired)):
            self.fired[order] += fight.log.fired[order]
            fight.log.fired[order] = 0
