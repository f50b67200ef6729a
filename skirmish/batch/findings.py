"""The rows and sentences about a batch that the terminal and the report both show."""

from collections import Counter, defaultdict
from collections.abc import Sequence

from skirmish.batch.intervals import Json, share
from skirmish.batch.wording import amount, chance, percent, risk, winning

FATES = {"unhurt": "unhurt", "WIA": "wounded (WIA)", "INC": "out of the fight (INC)", "KIA": "killed (KIA)"}
HISTORY_HEADER = ("", "recorded", "middling fight", "19 fights in 20", "had fewer", "had the same", "had more")
HISTORY_NOTE = (
    "The middling fight has as many fights above it as below. The last three columns are the shares of the simulated"
    " fights that had fewer than the record, the same and more. A record is unusual if it lies outside what 19 fights"
    " in 20 gave."
)
CARE_TITLE = "After the fight"
CARE_HEADER = ("", "dies", "KIA, but saved", "hurt, and recovers", "days to heal")
CARE_NOTE = (
    "With care, some of the KIA are saved, and some of the WIA and INC die of their wounds. The days are the middling"
    " figure of those who recover, with the range of 19 in 20."
)
STUCK_TITLE = "Who was left where, in those fights"
MOST_STUCK = 4
"""Rows for each side."""
SELDOM = 0.1
"""Below this share, only a side's first row is shown."""
_AMBUSHED = {"found out": "found out first"}
_WOUNDED = "wounded (WIA or INC)"
_AVERAGED = {
    "killed": FATES["KIA"], "wounded": _WOUNDED, "losses": "losses (INC or KIA)", "deaths": "deaths, then or after",
    "recovered": "hurt, and recovered", "hits": "hits taken", "captured": "taken prisoner",
    "fled": "fled", "withdrew": "withdrew", "escaped": "escaped", "shots": "shots fired", "gained": "gained experience",
}  # fmt: skip
_RECORDED = {
    "seconds": "length in seconds", "shots": "shots fired", "fled": "fled or withdrew", "wounded": _WOUNDED,
    "casualties": "killed or wounded", "recovered": "hurt, and recovered", "hits": "hits taken",
}  # fmt: skip


def averages(batch: Json) -> list[tuple[str, ...]]:
    """A row for each thing that befell anyone, with a column for each side."""
    sides = batch["sides"].values()
    return [
        (label, *(amount(side[figure]["mean"]) for side in sides))
        for figure, label in _AVERAGED.items()
        if figure == "losses" or any(figure in side and side[figure]["mean"]["value"] for side in sides)
    ]


def fates_of(batch: Json, names: Sequence[str]) -> tuple[dict[str, Json], int]:
    """The share of each fate among some people, and the fights that each was in on average."""
    fights = sum(batch["people"][name]["fights"] for name in names)
    counts = {fate: sum(batch["combatants"][name][fate]["count"] for name in names) for fate in FATES}
    return {fate: share(count, fights) for fate, count in counts.items()}, fights // len(names)


def cared_for(batch: Json, side: str | None = None) -> list[str]:
    """Those who were in any fight, on that side or any, and whose deaths are told apart from KIA."""
    people = batch["people"].items()
    return [name for name, each in people if "saved" in each and each["fights"] and side in (None, each["side"])]


def deaths_of(batch: Json, names: Sequence[str]) -> Json:
    fights = sum(batch["people"][name]["fights"] for name in names)
    return share(sum(batch["combatants"][name]["dies"]["count"] for name in names), fights)


def care_row(batch: Json, name: str) -> tuple[str, ...]:
    """Under CARE_HEADER."""
    person = batch["people"][name]
    shares = batch["combatants"][name]["dies"], person["saved"], person["recovers"]
    days = "{median} ({middle[0]} to {middle[1]})".format(**person["healed_in"]) if person["healed_in"] else "-"
    return name, *(risk(each, person["fights"]) for each in shares), days


def ambush_rows(batch: Json) -> list[tuple[str, str]]:
    fates = batch.get("ambush") or {}
    rows = [(_AMBUSHED.get(fate, fate), chance(figure, batch["runs"])) for fate, figure in fates.items()]
    if (turned := batch.get("ambush_turned")) and turned["count"]:
        rows.insert(1, ("sprung, but the enemy won the surprise", chance(turned, batch["runs"])))
    return rows


def alarm_rows(batch: Json) -> list[tuple[str, str]]:
    return [("raised", chance(batch["alarm"], batch["runs"]))] if batch.get("alarm") else []


def stuck_rows(doubt: Json) -> list[tuple[str, str, str, str]]:
    """A side, who, where and how often. People of a group who were left in one place share a row."""
    fights = doubt["undecided"]["count"]
    groups: dict[tuple[str, str, str | None], list[Json]] = defaultdict(list)
    for person in doubt["stuck"]:
        groups[person["side"], person["member"], person["place"]].append(person)
    rows, shown = [], Counter[str]()
    for (side, member, place), people in groups.items():
        shown[side] += 1
        often = sum(person["count"] for person in people) / len(people) / fights
        if shown[side] == 1 or (shown[side] <= MOST_STUCK and often >= SELDOM):
            who = people[0]["name"] if len(people) == 1 else f"{member} ({len(people)} of them)"
            rows.append((side, who, "never arrived" if place is None else f"at {place}", percent(often, fights)))
    return sorted(rows, key=lambda row: list(shown).index(row[0]))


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
