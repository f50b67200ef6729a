"""The rows and sentences about a batch that the terminal and the report both show."""

from skirmish.batch.intervals import Json
from skirmish.batch.wording import amount, chance, percent, winning

HISTORY_HEADER = ("", "recorded", "median", "95% of fights", "fewer", "the same", "more")
_AVERAGED = {
    "killed": "killed", "wounded": "wounded", "losses": "losses (INC or KIA)", "captured": "taken prisoner",
    "fled": "fled", "withdrew": "withdrew", "escaped": "escaped", "shots": "shots fired", "gained": "gained experience",
}  # fmt: skip
_RECORDED = {"seconds": "length in seconds", "shots": "shots fired", "fled": "fled or withdrew"}


def averages(batch: Json) -> list[tuple[str, ...]]:
    """A row for each thing that befell anyone, with a column for each side."""
    sides = batch["sides"].values()
    return [
        (label, *(amount(side[figure]["mean"]) for side in sides))
        for figure, label in _AVERAGED.items()
        if figure == "losses" or any(side[figure]["mean"]["value"] for side in sides)
    ]


def idle_orders(batch: Json) -> list[tuple[str, str]]:
    return [(order["member"], order["order"]) for order in batch["orders"] if not order["fired"]]


def recorded_outcome(history: Json, runs: int) -> str:
    return f"The recorded outcome, a {winning(history['winner'])}, comes about in {chance(history['chance'], runs)}."


def history_row(figure: Json, runs: int) -> tuple[str, ...]:
    """Under HISTORY_HEADER."""
    what = str(_RECORDED.get(figure["measure"], figure["measure"]))
    return (
        f"{figure['side']}: {what}" if figure["side"] else what,
        f"{'about ' * figure['about']}{figure['recorded']}",
        str(figure["median"]),
        "{} to {}".format(*figure["middle"]),
        *(percent(figure[way]["share"], runs) for way in ("below", "equal", "above")),
    )
