"""How a fight left each side, from its summary."""

from collections import defaultdict
from typing import Any

from skirmish.output.story.phrases import mending, names
from skirmish.output.text import counted

_STATUSES = {"KIA": "killed", "INC": "out of the fight", "WIA": "wounded", "unhurt": "unhurt"}
_PRESENCES = {
    "awaited": "not yet arrived",
    "fled": "fled",
    "surrendered": "surrendered",
    "withdrew": "withdrew",
    "escaped": "escaped",
}


def length(summary: dict[str, Any]) -> str:
    """`4 rounds, 11 actions, 27 seconds`."""
    figures = (summary["rounds"], "round"), (summary["actions"], "action"), (round(summary["seconds"]), "second")
    return ", ".join(counted(*figure) for figure in figures)


def fates(summary: dict[str, Any]) -> list[tuple[str, str, str]]:
    """Rows of side, fate and who met it, the worst fate first."""
    people: dict[tuple[str, str], list[str]] = defaultdict(list)
    combatants = summary["combatants"]
    sides = list(dict.fromkeys(person["side"] for person in combatants.values()))
    worst_first = list(_STATUSES)
    order = {name: (not each.get("dies"), worst_first.index(each["status"])) for name, each in combatants.items()}
    for name in sorted(combatants, key=order.__getitem__):
        person = combatants[name]
        fate, gone = _fate(person), _PRESENCES.get(person["presence"])
        people[person["side"], (gone if fate == "unhurt" else f"{fate}, {gone}") if gone else fate].append(name)
    rows = [(side, fate, names(who)) for (side, fate), who in people.items()]
    return sorted(rows, key=lambda row: sides.index(row[0]))


def _fate(person: dict[str, Any]) -> str:
    """Only a side with care has `dies`."""
    status = person["status"]
    if "dies" not in person or status == "unhurt":
        return _STATUSES[status]
    if person["dies"]:
        return "killed" if status == "KIA" else f"died of wounds ({status})"
    if not person["healed_in"]:
        return "dying" if status == "KIA" else _STATUSES[status]
    state = "saved from dying" if status == "KIA" else _STATUSES[status]
    return f"{state}, {mending(person['fit_in'], person['healed_in'])}"
