"""Whole-number counts of some fights. They add up the same way however the fights were divided."""

from math import prod

import numpy as np

from skirmish.batch.figures import FIGURES, Array, Figures
from skirmish.engine.words import Effect, Location, Presence, Reason

Tally = dict[str, Array]
"""Each is a histogram as long as its largest value needs, apart from `kinds` and `best`."""

EFFECTS, PRESENCES, LOCATIONS = len(Effect.NAMES), len(Presence.NAMES), len(Location.NAMES)
WON, DREW, LOST = range(3)


def brief_tally(figures: Figures) -> Tally:
    """Outcomes, fates and length: small enough to keep for each cell of a large sweep."""
    cast, fights = figures.cast, figures.fights
    fate = figures.by_person("presence") * EFFECTS + figures.by_person("status")
    return {
        "actions": np.array([fights["actions"].sum(dtype=np.int64)]),
        "endings": _crossed((fights["outcome"], fights["reason"]), (len(cast.outcomes), len(Reason.NAMES))),
        "fates": _by_row(fate, PRESENCES * EFFECTS).reshape(-1, PRESENCES, EFFECTS),
        "rounds": np.bincount(fights["rounds"]),
        "losses": _by_side_and_all(figures, "losses"),
    }


def full_tally(figures: Figures) -> Tally:
    cast, wounds, side_of = figures.cast, figures.wounds, figures.side_of
    sides = len(cast.sides)
    falls = _falls(figures)
    spots = wounds["spot"][falls]
    by_weapon = (wounds["weapon"], wounds["location"], wounds["effect"])
    return {
        **brief_tally(figures),
        **{figure: _by_side_and_all(figures, figure) for figure in (*FIGURES, "ran")},
        "seconds": np.bincount(figures.seconds),
        "experience": figures.by_person("gained").sum(axis=1, dtype=np.int64),
        "entered": _by_round(figures, "entered"),
        "left": _by_round(figures, "left"),
        "wounds": _crossed(by_weapon, (len(cast.weapons), LOCATIONS, EFFECTS)),
        "falls": _crossed((side_of[wounds["victim"][falls]], spots), (sides, int(spots.max(initial=0)) + 1)),
        "fired": figures.fired.astype(np.int64),
    }


def examples(figures: Figures, first: int) -> Tally:
    """What is needed to name a typical fight, and each side's best, without keeping every fight."""
    outcome, rounds, losses = figures.fights["outcome"], figures.fights["rounds"], figures.by_side("losses")
    cast, runs = figures.cast, np.arange(first, first + figures.count)
    best = []
    for side, own in enumerate(cast.outcome_of):
        enemies = [other for other, theirs in enumerate(cast.outcome_of) if theirs not in (own, None)]
        result = np.where(outcome == own, WON, np.where(outcome == len(cast.outcomes) - 1, DREW, LOST))
        merits = (result, losses[side], figures.by_side("casualties")[side], -losses[enemies].sum(axis=0), rounds, runs)
        rivals = np.arange(figures.count)
        for merit in merits:
            rivals = rivals[merit[rivals] == merit[rivals].min()]
        best.append([*(merit[rivals[0]] for merit in merits), outcome[rivals[0]]])
    kinds = np.column_stack((outcome, rounds, losses.sum(axis=0), runs, np.ones_like(runs)))
    return {"kinds": _distinct(kinds), "best": np.array(best, np.int64)}


def add(total: Tally, later: Tally) -> None:
    """Add the tally of later fights into `total`."""
    for name, counts in later.items():
        if name not in total:
            total[name] = counts.astype(np.int64)
        elif name == "kinds":
            total[name] = _distinct(np.concatenate((total[name], counts)))
        elif name == "best":
            total[name] = np.array(list(map(min, total[name].tolist(), counts.tolist())))
        else:
            if (more := counts.shape[-1] - total[name].shape[-1]) > 0:
                total[name] = np.pad(total[name], [(0, 0)] * (counts.ndim - 1) + [(0, more)])
            total[name][..., : counts.shape[-1]] += counts


def _falls(figures: Figures) -> Array:
    """The wounds that put someone down on the map."""
    wounds = figures.wounds
    grave = np.flatnonzero(wounds["effect"] >= Effect.INC)
    fight = np.repeat(np.arange(figures.count, dtype=np.int32), figures.fights["wounds"])[grave]
    # Under simultaneous results, or in a blast, one person can take several such wounds. The first counts.
    falls = grave[np.unique(fight * len(figures.cast.people) + wounds["victim"][grave], return_index=True)[1]]
    on_the_map: Array = falls[wounds["spot"][falls] >= 0]
    return on_the_map


def _distinct(kinds: Array) -> Array:
    """One row for each outcome, length and loss: those three, its first run, and how many fights were like it."""
    keys = np.ravel_multi_index(tuple(kinds[:, :3].T), tuple(kinds[:, :3].max(axis=0) + 1))
    _, firsts, which = np.unique(keys, return_index=True, return_inverse=True)
    distinct: Array = kinds[firsts]
    distinct[:, 4] = np.bincount(which, kinds[:, 4])
    return distinct


def _crossed(columns: tuple[Array, ...], shape: tuple[int, ...]) -> Array:
    # ravel_multi_index takes several times as long.
    cells = columns[0].astype(np.intp)
    for column, size in zip(columns[1:], shape[1:], strict=True):
        cells *= size
        cells += column
    return np.bincount(cells, minlength=prod(shape)).reshape(shape)


def _by_row(values: Array, width: int = 0) -> Array:
    """A histogram of each row."""
    width = width or int(values.max(initial=0)) + 1
    places = values + np.arange(len(values))[:, None] * width
    return np.bincount(places.ravel(), minlength=len(values) * width).reshape(-1, width)


def _by_side_and_all(figures: Figures, figure: str) -> Array:
    by_side = figures.by_side(figure)
    return _by_row(np.vstack((by_side, by_side.sum(axis=0))))


def _by_round(figures: Figures, column: str) -> Array:
    """By side. The first column counts those to whom it never happened, and the second is round 0."""
    by_person = _by_row(figures.by_person(column) + 1)
    return np.stack([by_person[figures.side_of == side].sum(axis=0) for side in range(len(figures.cast.sides))])
