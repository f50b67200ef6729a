"""A tally as the JSON that `batch` prints and stores."""

import numpy as np

from skirmish.batch.doubts import doubt_of, stuck, without_a_fight
from skirmish.batch.figures import Array, figures_of
from skirmish.batch.intervals import Json, Spread, share
from skirmish.batch.tally import Tally
from skirmish.batch.wording import chance
from skirmish.engine.vocabulary import Ambushed, Effect, Location, Presence, Reason
from skirmish.output.text import counted, listed
from skirmish.prepare import Cast, Prepared
from skirmish.scenario.model.scenario import History

DEPARTURES = (Presence.FLED, Presence.SURRENDERED, Presence.WITHDREW, Presence.ESCAPED)
WOUNDS = (Effect.WIA, Effect.INC, Effect.KIA)


def brief_summary(tally: Tally, cast: Cast, seed: int) -> Json:
    endings = tally["endings"].tolist()
    runs = sum(map(sum, endings))
    outcomes = {name: share(sum(counts), runs) for name, counts in zip(cast.outcomes, endings, strict=True)}
    no_attack = share(int(tally["fought"][0]), runs)
    return {
        "answer": " ".join([_answer(outcomes, runs), *without_a_fight(no_attack, runs, "of them")]),
        "doubt": doubt_of(tally),
        "no_attack": no_attack,
        "runs": runs,
        "seed": seed,
        "actions": int(tally["actions"][0]),
        "outcomes": outcomes,
        "draws": _reasons(endings[-1], runs),
        "combatants": {name: _fate(tally, person, cast) for person, name in enumerate(cast.people)},
        "sides": {name: {"losses": _described(tally["losses"][side], False)} for side, name in enumerate(cast.sides)},
        "rounds": _described(tally["rounds"], False),
    }


def full_summary(tally: Tally, prepared: Prepared, seed: int) -> Json:
    cast = prepared.cast
    summary = brief_summary(tally, cast, seed)
    runs, sides = summary["runs"], list(enumerate(cast.sides))
    people = {}
    for person, name in enumerate(cast.people):
        presences = tally["fates"][person].sum(axis=1).tolist()
        fights = runs - presences[Presence.ABSENT]
        people[name] = {
            "side": cast.sides[cast.side_of[person]],
            "member": cast.member_of[person],
            "fights": fights,
            **{Presence.NAMES[way]: share(presences[way], fights) for way in DEPARTURES},
            "gained": share(int(tally["experience"][person]), fights),
        }
        if cast.cared[cast.side_of[person]]:
            people[name] |= _mending(tally, person, fights)
    winners = zip(cast.outcomes[:-1], tally["endings"].tolist(), strict=False)
    orders = zip(cast.orders, tally["fired"].tolist(), strict=True)
    history = prepared.spec.history
    if doubt := summary["doubt"]:
        doubt["stuck"] = stuck(tally["stuck"], prepared, doubt["undecided"]["count"])
    ambush = _ambush(tally["ambush"].tolist(), prepared)
    return summary | {
        "ambush": ambush,
        "ambush_turned": ambush and share(int(tally["turned"][1]), runs),
        "alarm": _alarm(tally["alarm"].tolist(), prepared),
        "wins": {name: _reasons(counts, runs) for name, counts in winners},
        "people": people,
        "sides": {name: {each: _described(tally[each][side]) for each in figures_of(cast)} for side, name in sides},
        "rounds": _described(tally["rounds"]),
        "seconds": _described(tally["seconds"]),
        "strength": _strength(tally, cast, runs),
        "wounds": _wounds(tally["wounds"], cast),
        "falls": _falls(tally["falls"], prepared),
        "orders": [{"member": member, "order": order, "fired": fired} for (member, order), fired in orders],
        "history": history and _history(history, tally, cast, summary["outcomes"]),
        "typical": _typical(tally, cast),
        "best": {name: _best(tally["best"][side], cast) for side, name in sides if cast.outcome_of[side] is not None},
    }


def _answer(outcomes: Json, runs: int) -> str:
    *winners, draw = outcomes
    parts = [f"{chance(outcomes[name], runs)} go to {name}" for name in winners]
    if outcomes[draw]["count"] or not parts:
        parts.append(f"{chance(outcomes[draw], runs)} are draws")
    return f"Of {counted(runs, 'fight')}, {listed(parts)}."


def _described(counts: Array, in_full: bool = True) -> Json:
    return Spread.of(counts.tolist()).described(in_full)


def _reasons(counts: list[int], runs: int) -> Json:
    return {reason: share(count, runs) for reason, count in zip(Reason.NAMES, counts, strict=True) if count}


def _ambush(counts: list[int], prepared: Prepared) -> Json | None:
    """Nothing without surprise, or when it has no trigger and was always thrown."""
    ambushes = [tables.setup.ambush for tables in prepared.editions if tables.setup.ambush]
    runs = sum(counts)
    if not ambushes or (counts[Ambushed.SPRUNG] == runs and not any(each.written_trigger for each in ambushes)):
        return None
    fates = Ambushed.SPRUNG, Ambushed.FOUND_OUT, Ambushed.NEVER
    return {Ambushed.NAMES[fate]: share(counts[fate], runs) for fate in fates}


def _alarm(counts: list[int], prepared: Prepared) -> Json | None:
    return share(counts[1], sum(counts)) if any(tables.setup.guarded for tables in prepared.editions) else None


def _fate(tally: Tally, person: int, cast: Cast) -> Json:
    """As shares of the fights that the person was in."""
    counts = np.delete(tally["fates"][person], Presence.ABSENT, axis=0).sum(axis=0).tolist()
    fates = dict(zip(Effect.NAMES, counts, strict=True))
    if cast.cared[cast.side_of[person]]:
        fates["dies"] = int(tally["dies"][person])
    return {fate: share(count, sum(counts)) for fate, count in fates.items()}


def _mending(tally: Tally, person: int, fights: int) -> Json:
    """The days are those of the fights that left them hurt and alive."""
    days = Spread.of([0, *tally["healed in"][person, 1:].tolist()])
    return {
        "saved": share(int(tally["saved"][person]), fights),
        "recovers": share(days.total(), fights),
        "healed_in": days.described(False) if days else None,
    }


def _strength(tally: Tally, cast: Cast, runs: int) -> Json:
    """The mean number in action as each round ends, from round 0. A fight that is over keeps its last figure."""
    rounds = len(tally["rounds"])
    changes = np.zeros((len(cast.sides), rounds), np.int64)
    for name, sign in ("entered", 1), ("left", -1):
        counts = tally[name][:, 1 : rounds + 1]
        changes[:, : counts.shape[1]] += sign * counts
    return {
        "fighting": ((runs - tally["rounds"].cumsum()) / runs).tolist(),
        "sides": dict(zip(cast.sides, (changes.cumsum(axis=1) / runs).tolist(), strict=True)),
    }


def _wounds(wounds: Array, cast: Cast) -> Json:
    def by_effect(counts: Array) -> Json:
        return {Effect.NAMES[effect]: int(counts[effect]) for effect in WOUNDS}

    by_location, by_weapon = wounds.sum(axis=0), wounds.sum(axis=1)
    return {
        "by_location": {name: by_effect(counts) for name, counts in zip(Location.NAMES, by_location, strict=True)},
        "by_weapon": {name: by_effect(row) for name, row in zip(cast.weapons, by_weapon, strict=True) if row.any()},
    }


def _falls(falls: Array, prepared: Prepared) -> list[Json]:
    ground = prepared.battlefield
    return [
        {
            "spot": ground.names[spot],
            "label": ground.label(spot),
            "x": ground.x[spot] / 100,
            "y": ground.y[spot] / 100,
            "count": int(falls[:, spot].sum()),
            "sides": {side: n for side, n in zip(prepared.cast.sides, falls[:, spot].tolist(), strict=True) if n},
        }
        for spot in np.flatnonzero(falls.sum(axis=0)).tolist()
    ]


def _history(history: History, tally: Tally, cast: Cast, outcomes: Json) -> Json:
    figures = []
    for figure in history.figures:
        counts = tally["ran" if figure.measure == "fled" else figure.measure]
        if figure.measure != "seconds":
            counts = counts[-1 if figure.side is None else cast.sides.index(figure.side)]
        spread = Spread.of(counts.tolist())
        runs, below = spread.total(), sum(count for value, count in spread.items() if value < figure.value)
        described = spread.described()
        shares = {"below": below, "equal": spread[figure.value], "above": runs - below - spread[figure.value]}
        figures.append(
            {"measure": figure.measure, "side": figure.side, "recorded": figure.value, "about": figure.about}
            | {name: share(count, runs) for name, count in shares.items()}
            | {"within": described["middle"][0] <= figure.value <= described["middle"][1]}
            | described
        )
    winner = history.winner
    if winner in cast.sides and (outcome := cast.outcome_of[cast.sides.index(winner)]) is not None:
        winner = cast.outcomes[outcome]
    return {"source": history.source, "winner": winner, "chance": outcomes.get(winner or ""), "figures": figures}


def _typical(tally: Tally, cast: Cast) -> Json:
    """Of the fights with the commonest outcome, the first whose length and each side's losses are most middling."""
    sample, counts = tally["sample"], tally["endings"].sum(axis=1).tolist()
    outcome = max(np.unique(sample[1]).tolist(), key=counts.__getitem__)
    alike = sample[:, sample[1] == outcome]
    oddness = np.stack([_oddness(figure) for figure in alike[2:]])
    run, _, rounds, *losses = alike[:, np.lexsort((alike[0], oddness.sum(axis=0), oddness.max(axis=0)))[0]].tolist()
    fight = {"run": run, "outcome": cast.outcomes[outcome], "rounds": rounds, "losses": sum(losses)}
    return fight | {"losses_by_side": dict(zip(cast.sides, losses, strict=True))}


def _oddness(values: Array) -> Array:
    """Twice the number of fights between each value and the median. By rank, so that rounds and people weigh alike."""
    ranked = np.sort(values)
    below, up_to = np.searchsorted(ranked, values, "left"), np.searchsorted(ranked, values, "right")
    oddness: Array = np.maximum(0, np.maximum(2 * below - len(values), len(values) - 2 * up_to))
    return oddness


def _best(best: Array, cast: Cast) -> Json:
    _, losses, _, _, rounds, run, outcome = best.tolist()
    return {"run": run, "outcome": cast.outcomes[outcome], "rounds": rounds, "losses": losses}
