"""95% intervals. Everything is counted in whole numbers, and divided only here."""

from collections import Counter
from collections.abc import Iterable
from itertools import accumulate
from math import sqrt
from typing import Any

Json = dict[str, Any]
Z = 1.959963984540054
_MANY = 1000
"""From this many fights on, Student's t is within 0.13% of Z, which is not worth importing SciPy for."""


def share(count: int, runs: int) -> Json:
    """Wilson's interval, which stays honest at 0 and at 100%. Of no fights at all, nothing is known."""
    if not runs:
        return {"count": 0, "share": 0.0, "low": 0.0, "high": 1.0}
    middle = (count + Z * Z / 2) / (runs + Z * Z)
    margin = Z * sqrt(count * (runs - count) / runs + Z * Z / 4) / (runs + Z * Z)
    low, high = middle - margin if count else 0.0, middle + margin if count < runs else 1.0
    return {"count": count, "share": count / runs, "low": round(low, 12), "high": round(high, 12)}


class Spread(Counter[int]):
    """How many fights gave each value."""

    @classmethod
    def of(cls, counts: Iterable[int]) -> "Spread":
        """From the counts of 0, 1, 2 and so on."""
        return cls({value: count for value, count in enumerate(counts) if count})

    def sum(self, power: int = 1) -> int:
        return sum(int(value**power) * count for value, count in self.items())

    def mean(self) -> float:
        return self.sum() / self.total()

    def variance(self) -> float:
        return (self.total() * self.sum(2) - self.sum() ** 2) / self.total() ** 2

    def quantile(self, fraction: float) -> int:
        values, needed = sorted(self), fraction * self.total()
        return next(v for v, seen in zip(values, accumulate(self[v] for v in values), strict=True) if seen >= needed)

    def reach(self) -> float:
        """How far from the mean the furthest fight fell, and at least 1."""
        mean = self.mean()
        return max(1.0, *(abs(value - mean) for value, count in self.items() if count))

    def estimate(self, reach: float = 1.0) -> Json:
        """The mean, by Student's t as if two more fights had fallen `reach` above it and `reach` below.

        So fights that happen to agree never claim certainty. For paired wins, whose reach is 1, this is close to the
        interval of Bonett and Price.
        """
        runs, mean = self.total(), self.mean()
        margin = _t(runs + 1) * sqrt((runs * self.variance() + 2 * reach**2) / ((runs + 1) * runs))
        return {"value": mean, "low": round(mean - margin, 12), "high": round(mean + margin, 12)}

    def count_reach(self) -> float:
        """If the fights all agree, their value is the only scale that there is."""
        return self.reach() if self.variance() else max(1.0, self.mean())

    def count_estimate(self) -> Json:
        """The mean of something that cannot be negative."""
        estimate = self.estimate(self.count_reach())
        return estimate | {"low": max(0.0, estimate["low"])}

    def described(self, counts: bool = True) -> Json:
        """`middle` is the range that holds 95% of fights, and `counts` is pairs of value and fights."""
        middle = [self.quantile(0.025), self.quantile(0.975)]
        described: Json = {"mean": self.count_estimate(), "median": self.quantile(0.5), "middle": middle}
        return described | ({"counts": [list(pair) for pair in sorted(self.items())]} if counts else {})


def _t(freedom: int) -> float:
    if freedom >= _MANY:
        return Z
    from scipy.special import stdtrit

    return round(float(stdtrit(freedom, 0.975)), 9)


def direction(difference: Json) -> int:
    """1 or -1 when a difference is clear of zero, and 0 when it is too close to call."""
    return int(difference["low"] > 0) - int(difference["high"] < 0)
