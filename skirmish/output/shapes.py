"""The keys that stored JSON must have, so that a damaged file is refused as it is read.

Only keys that every release has written are required. One that was added later has a default where it is read.
"""

from typing import Any, TypeAlias

Shape: TypeAlias = "dict[str, Shape] | list[Shape] | None"
"""An object with those keys, a list of items like its one, or anything."""
EACH = "*"
"""As a key: all of them, whatever they are called."""


def check_shape(data: Any, shape: Shape) -> None:
    """Raises `KeyError` or `TypeError`."""
    if isinstance(shape, list) and isinstance(data, list):
        for item in data:
            check_shape(item, shape[0])
    elif isinstance(shape, dict) and isinstance(data, dict):
        for key, inner in shape.items():
            name = key.removesuffix("?")
            if name == key or data.get(name) is not None:
                for value in data.values() if key == EACH else [data[name]]:
                    check_shape(value, inner)
    elif shape is not None:
        raise TypeError


def _keys(plain: str = "", **shaped: Shape) -> dict[str, Shape]:
    return dict.fromkeys(plain.split()) | shaped


def _all(names: str, shape: Shape) -> dict[str, Shape]:
    return dict.fromkeys(names.split(), shape)


def _or_null(name: str, shape: Shape) -> dict[str, Shape]:
    return {name: None} | _if_there(name, shape)


def _if_there(name: str, shape: Shape) -> dict[str, Shape]:
    return {f"{name}?": shape}


_SHARE = _keys("count share low high")
_ESTIMATE = _keys("value low high")
_DIFFERENCE = _ESTIMATE | _keys("clear changed")
_BRIEF_SPREAD = _keys("median middle", mean=_ESTIMATE)
_SPREAD = _BRIEF_SPREAD | _keys(counts=[None])
_MEASURED = _keys(measure=_keys("name phrase kind who chance"))
_CELL = _keys("set", level=_ESTIMATE)
_STEPS = _keys(
    "turning_points", steps=[_keys("step round events text", level=_ESTIMATE) | _or_null("swing", _DIFFERENCE)]
)
_PICKED = _keys("run outcome rounds losses")

_BRIEF_BATCH = _keys(
    "answer runs seed actions",
    outcomes={EACH: _SHARE, "draw": _SHARE},
    draws={EACH: _SHARE},
    combatants={EACH: _all("unhurt WIA INC KIA", _SHARE)},
    sides={EACH: _keys(losses=_BRIEF_SPREAD)},
    rounds=_BRIEF_SPREAD,
)
_BATCH = _BRIEF_BATCH | _keys(
    "from_step",
    sides={EACH: _all("people killed wounded casualties losses captured fled withdrew escaped shots gained", _SPREAD)},
    rounds=_SPREAD,
    seconds=_SPREAD,
    wins={EACH: {EACH: _SHARE}},
    people={EACH: _keys("side member fights") | _all("fled surrendered withdrew escaped gained", _SHARE)},
    strength=_keys(fighting=[None], sides={EACH: [None]}),
    wounds=_all("by_location by_weapon", {EACH: _keys("WIA INC KIA")}),
    falls=[_keys("spot label x y count sides")],
    orders=[_keys("member order fired")],
    typical=_PICKED,
    best={EACH: _PICKED},
)
_RECORDED = _SPREAD | _keys("measure side recorded within") | _all("below equal above", _SHARE)
_COMPARISON = _MEASURED | _keys(
    "from_step base",
    levels={EACH: _ESTIMATE},
    effects={EACH: _DIFFERENCE},
    differences={EACH: {EACH: _DIFFERENCE}},
    losses={EACH: {EACH: _DIFFERENCE}},
    variants={EACH: _BRIEF_BATCH},
)
_CHANGE = _keys("name set exact_chart", base=_ESTIMATE, level=_ESTIMATE, effect=_DIFFERENCE)
_JUDGED = _keys("limits") | _all("level wins losses undecided", _ESTIMATE)
_PLAN = _JUDGED | _keys("name text set arrows starts run", gain=_DIFFERENCE, orders=[_keys("who text worth")])
_CHOICE = _keys("verb target weapon text")
_DOUBT = _keys("text run") | _if_there("stuck", [_SHARE | _keys("name member side place")])

ANY_SUMMARY = _keys("kind title answer runs seed") | _if_there("doubt", _DOUBT)
SUMMARY_SHAPES: dict[str, Shape] = {
    "batch": _BATCH
    | _or_null("history", _keys("source winner chance", figures=[_RECORDED]))
    | _if_there("ambush", {EACH: _SHARE})
    | _if_there("ambush_turned", _SHARE)
    | _if_there("alarm", _SHARE),
    "campaign": _keys(
        "party killer typical",
        combatants={EACH: _all("dies lives fit INC prisoner gained saved", _SHARE) | _keys(dies_in=[_SHARE])},
        deaths=_SPREAD,
        fights=[_BATCH | _keys("title days resupply", party=_all("nobody_fit wins any_death", _SHARE))],
    )
    | _all("all_live all_die wins_all", _SHARE)
    | _all("best worst", _keys("run deaths")),
    "compare": _COMPARISON | _keys("changed_run"),
    "what-if": _COMPARISON | _keys("moment change"),
    "sweep": _MEASURED | _keys("from_step design factors notes", cells=[_CELL | _BRIEF_BATCH]),
    "sensitivity": _MEASURED | _keys("from_step notes", level=_ESTIMATE, changes=[_CHANGE]),
    "sobol": _MEASURED
    | _keys("from_step notes samples cells", indices=[_keys("name") | _all("first total", _ESTIMATE)]),
    "solve": _MEASURED
    | _keys("from_step notes path target value nearest bracket confirmed search_runs")
    | _all("confirmation search", [_CELL]),
    "turning-points": _MEASURED | _STEPS | _keys("notes luck", fight=_keys("seed run replayed outcome")),
    "plan": _MEASURED
    | _keys(
        "side wanted limits fixed start_in replies tried fights notes", base=_ESTIMATE, written=_JUDGED, plans=[_PLAN]
    )
    | _keys(sites=[_JUDGED | _keys("place site who", gain=_DIFFERENCE)]),
    "advice": _MEASURED
    | _keys("who verdict fights", choices=[_CHOICE | _keys("verdict by_orders gap", level=_ESTIMATE)])
    | _all("outplayed untried", [_CHOICE]),
}
FIGHT_SHAPE = _keys(
    "title seed run replayed from_step outcome reason rounds actions seconds",
    sides={},
    combatants={EACH: _keys("side status presence at wounds shots gained_experience")},
)
CHANCES_SHAPE = _MEASURED | _STEPS | _keys("runs")
MAP_SHAPE = _keys("square image bounds") | _all(
    "positions paths lines terrain heights cliffs walls low_walls windows doors areas", [None]
)
