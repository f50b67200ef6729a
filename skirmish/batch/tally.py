"""Whole-number counts of some fights. They add up the same way however the fights were divided."""

from math import prod

import numpy as np

from skirmish.batch.figures import Array, Figures, figures_of
from skirmish.engine.vocabulary import NOWHERE, Ambushed, Effect, Location, Presence, Reason

Tally = dict[str, Array]
"""Each is a histogram as long as its largest value needs, apart from those that `add` treats by name."""

EFFECTS, PRESENCES, LOCATIONS = len(Effect.NAMES), len(Presence.NAMES), len(Location.NAMES)
WON, DREW, LOST = range(3)
UNDECIDED = (Reason.ROUND_LIMIT, Reason.NOBODY_CAN_ACT, Reason.NOBODY_CAN_HIT, Reason.STAND_OFF)
NO_RUN = 2**62
SAMPLE = 10_000
"""The typical fight is found among the first so many, so that what is kept does not grow with the runs."""


def brief_tally(figures: Figures, first: int) -> Tally:
    """Outcomes, fates and length: small enough to keep for each cell of a large sweep."""
    cast, fights = figures.cast, figures.fights
    fate = figures.by_person("presence") * EFFECTS + figures.by_person("status")
    undecided = (np.flatnonzero(fights["reason"] == reason) for reason in UNDECIDED)
    return {
        **(_after_care(figures) if any(cast.cared) else {}),
        "first undecided": np.array([first + int(runs[0]) if len(runs) else NO_RUN for runs in undecided], np.int64),
        "actions": np.array([fights["actions"].sum(dtype=np.int64)]),
        "fought": np.bincount(fights["fought"], minlength=2),
        "endings": _crossed((fights["outcome"], fights["reason"]), (len(cast.outcomes), len(Reason.NAMES))),
        "fates": _by_row(fate, PRESENCES * EFFECTS).reshape(-1, PRESENCES, EFFECTS),
        "rounds": np.bincount(fights["rounds"]),
        "losses": _by_side_and_all(figures, "losses"),
    }


def _after_care(figures: Figures) -> Tally:
    days = np.maximum(figures.by_person("healed_in"), 0)
    return {
        "dies": figures.dies.sum(axis=1, dtype=np.int64),
        "saved": ((figures.by_person("status") == Effect.KIA) & (days > 0)).sum(axis=1, dtype=np.int64),
        "healed in": _by_row(days),
    }


def full_tally(figures: Figures, first: int) -> Tally:
    cast, wounds, side_of = figures.cast, figures.wounds, figures.side_of
    sides = len(cast.sides)
    falls = _falls(figures)
    spots = wounds["spot"][falls]
    by_weapon = (wounds["weapon"], wounds["location"], wounds["effect"])
    return {
        **brief_tally(figures, first),
        **_examples(figures, first),
        **{
            figure: _by_side_and_all(figures, figure)
            for figure in dict.fromkeys((*figures_of(cast), *cast.recorded, "ran"))
        },
        "seconds": np.bincount(figures.seconds),
        "experience": figures.by_person("gained").sum(axis=1, dtype=np.int64),
        "entered": _by_round(figures, "entered"),
        "left": _by_round(figures, "left"),
        "wounds": _crossed(by_weapon, (len(cast.weapons), LOCATIONS, EFFECTS)),
        "falls": _crossed((side_of[wounds["victim"][falls]], spots), (sides, int(spots.max(initial=0)) + 1)),
        "ambush": np.bincount(figures.fights["ambush"], minlength=len(Ambushed.NAMES)),
        "turned": np.bincount(figures.fights["turned"], minlength=2),
        "alarm": np.bincount(figures.fights["alarm"], minlength=2),
        "stuck": _stuck(figures),
        "fired": figures.fired.astype(np.int64),
    }


def _examples(figures: Figures, first: int) -> Tally:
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
    sample = np.vstack((runs, outcome, rounds, losses))[:, : max(0, SAMPLE - first)]
    return {"sample": sample, "best": np.array(best, np.int64)}


def add(total: Tally, later: Tally) -> None:
    """Add the tally of later fights into `total`."""
    for name, counts in later.items():
        if name not in total:
            total[name] = counts.astype(np.int64)
        elif name == "sample":
            total[name] = np.hstack((total[name], counts))
        elif name == "stuck":
            total[name] = _merged(np.vstack((total[name], counts)))
        elif name == "first undecided":
            total[name] = np.minimum(total[name], counts)
        elif name == "best":
            total[name] = np.array(list(map(min, total[name].tolist(), counts.tolist())))
        else:
            if (more := counts.shape[-1] - total[name].shape[-1]) > 0:
                total[name] = np.pad(total[name], [(0, 0)] * (counts.ndim - 1) + [(0, more)])
            total[name][..., : counts.shape[-1]] += counts


def _falls(figures: Figures) -> Array:
    """The wounds that put someone down on the map."""
    wounds = figures.wounds
    felling = wounds["effect"] >= Effect.INC
    if figures.cast.wounds_add_up:
        felling[_last_wounds_of_the_fallen(figures)] = True
    grave = np.flatnonzero(felling)
    fight = figures.fight_of_wound[grave]
    # Under simultaneous results, or in a blast, one person can take several such wounds. The first counts.
    falls = grave[np.unique(fight * len(figures.cast.people) + wounds["victim"][grave], return_index=True)[1]]
    on_the_map: Array = falls[wounds["spot"][falls] >= 0]
    return on_the_map


def _last_wounds_of_the_fallen(figures: Figures) -> Array:
    fight, victim = figures.fight_of_wound, figures.wounds["victim"]
    last = len(fight) - 1 - np.unique((fight * len(figures.cast.people) + victim)[::-1], return_index=True)[1]
    fallen: Array = last[figures.by_person("presence")[victim[last], fight[last]] == Presence.DOWN]
    return fallen


def _stuck(figures: Figures) -> Array:
    """Rows of a person, a spot, and the undecided fights that left them there. Those still awaited are NOWHERE."""
    undecided = np.isin(figures.fights["reason"], UNDECIDED)
    presence = figures.by_person("presence")[:, undecided]
    awaited = presence == Presence.AWAITED
    left = awaited | (presence == Presence.IN_ACTION)
    spots = np.where(awaited, int(NOWHERE), figures.by_person("spot")[:, undecided])[left]
    return _merged(np.column_stack((np.nonzero(left)[0], spots, np.ones_like(spots))).astype(np.int64))


def _merged(rows: Array) -> Array:
    """In order, with one row for each person and spot."""
    _, firsts, which = np.unique((rows[:, 0] << 32) + rows[:, 1], return_index=True, return_inverse=True)
    merged: Array = rows[firsts]
    merged[:, 2] = np.bincount(which, rows[:, 2])
    return merged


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
