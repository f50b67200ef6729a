"""Dice that depend only on the seed, the run, the round, who throws and what for.

Nothing carries over from one throw to the next, so a change to one person leaves everyone else's dice alone.
"""

from collections.abc import Callable
from hashlib import blake2b
from typing import Final

from mypy_extensions import i64

from skirmish.engine.vocabulary import Purpose

# SplitMix64's constants, as signed numbers, since mypyc has no unsigned 64-bit type.
GOLDEN: Final = -0x61C8864680B583EB
FIRST_MIX: Final = -0x40A7B892E31B1A47
SECOND_MIX: Final = -0x6B2FB644ECCEEE15
PURPOSE_GAP: Final = 0x2545F4914F6CDD1D
LARGEST: Final = 0x7FFFFFFFFFFFFFFF


def wrap(z: i64) -> i64:
    """Overflow as C does. Compiled, it already has, and the test is optimised away."""
    if z > LARGEST or z < -LARGEST - 1:
        return (int(z) + 2**63) % 2**64 - 2**63
    return z


def mix(z: i64) -> i64:
    z = wrap(z)
    z = wrap((z ^ ((z >> 30) & 0x3FFFFFFFF)) * FIRST_MIX)
    z = wrap((z ^ ((z >> 27) & 0x1FFFFFFFFF)) * SECOND_MIX)
    return z ^ ((z >> 31) & 0x1FFFFFFFF)


def key_of(name: str) -> i64:
    """A number for a name that is the same in every process."""
    return int.from_bytes(blake2b(name.encode(), digest_size=8).digest(), "little", signed=True)


class Dice:
    def __init__(self) -> None:
        self.fight: i64 = 0
        self.round: i64 = 0
        self.scripted = False
        self.given: dict[tuple[int, int], list[int]] = {}
        """A script's faces, by thrower's key and purpose."""
        self.misfits: list[tuple[int, int]] = []
        """Each given face that its die does not have, with the die's sides."""
        self.left_out: i64 = 0
        """How many dice a script has left to the seed."""
        self.table: Callable[[int, int, int, int, int], None] | None = None
        """Told of each throw before it is made, so that it can give the faces. It takes the arguments of `announce`."""

    def key_from(self, other: "Dice") -> None:
        """Throw as those dice would."""
        self.fight, self.round = other.fight, other.round

    def rekey(self, seed: i64, run: i64, round: i64) -> None:
        self.fight = mix(mix(seed) + run * GOLDEN)
        self.turn_to(round)

    def turn_to(self, round: i64) -> None:
        self.round = mix(self.fight + round * GOLDEN)

    def lot(self, who: i64, purpose: i64, nth: i64) -> i64:
        """A number of 62 bits, for drawing lots."""
        return (mix(self.round + who + purpose * PURPOSE_GAP + nth * GOLDEN) >> 2) & 0x3FFFFFFFFFFFFFFF

    def lasting_lot(self, who: i64, nth: i64) -> i64:
        """A lot that is the same in every round of the fight."""
        return (mix(mix(self.fight + who) + nth * GOLDEN) >> 2) & 0x3FFFFFFFFFFFFFFF

    def pick(self, who: i64, purpose: i64, nth: i64, among: i64) -> i64:
        """From 1 to `among`. Nobody can give it, as they can the dice below."""
        return ((self.lot(who, purpose, nth) >> 29) * among >> 33) + 1

    def throw(self, who: i64, purpose: i64, nth: i64, sides: i64) -> i64:
        self.announce(who, purpose, nth, 1, sides)
        return self.face(who, purpose, nth, sides)

    def throw_two(self, who: i64, purpose: i64, nth: i64) -> tuple[i64, i64]:
        self.announce(who, purpose, 2 * nth, 2, 6)
        return self.face(who, purpose, 2 * nth, 6), self.face(who, purpose, 2 * nth + 1, 6)

    def throw_many(self, who: i64, purpose: i64, count: i64, sides: i64) -> list[int]:
        self.announce(who, purpose, 0, count, sides)
        return [int(self.face(who, purpose, nth, sides)) for nth in range(count)]

    def announce(self, who: i64, purpose: i64, first: i64, count: i64, sides: i64) -> None:
        table = self.table
        if table is not None:
            table(who, purpose, first, count, sides)

    def face(self, who: i64, purpose: i64, nth: i64, sides: i64) -> i64:
        given = self.take_given(who, purpose, sides) if self.scripted else i64(0)
        return given if given > 0 else self.pick(who, purpose, nth, sides)

    def weighted(self, who: i64, weights: list[int]) -> i64:
        """The index of one of the weights."""
        self.left_out += 1
        left = self.lot(who, Purpose.DRAW, 0) % i64(sum(weights))
        index: i64 = 0
        while left >= weights[index]:
            left -= weights[index]
            index += 1
        return index

    def take_given(self, who: i64, purpose: i64, sides: i64) -> i64:
        faces = self.given.get((who, purpose))
        if not faces:
            self.left_out += 1
            return 0
        face = faces.pop(0)
        if not 1 <= face <= sides:
            self.misfits.append((face, sides))
            return 0
        return face
