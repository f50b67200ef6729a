"""How a fight can be won, in words."""

from collections.abc import Collection

from skirmish.prepare.wording import condition_text
from skirmish.scenario.model.scenario import Objective, Spec
from skirmish.scenario.values import duration

_LIGHTS = {light: f" It is {light}." for light in ("dusk", "dim", "dark", "pitch black")} | {"night": " It is dark."}
_DEEDS = {"reach": "reach", "hold": "hold", "escape": "get away by"}


def ways_to_win(spec: Spec) -> list[str]:
    last = f"The last side standing wins. After round {spec.end.rounds}, it is a draw."
    return [*map(_in_words, spec.end.objectives), last + _LIGHTS.get(spec.usual_light, "")]


def aims_of(spec: Spec, sides: Collection[str]) -> list[str]:
    """Those that its own players may be told. A condition, or someone to protect, could name an enemy."""
    return [_in_words(aim) for aim in spec.end.objectives if aim.side in sides and not (aim.when or aim.protect)]


def _in_words(aim: Objective) -> str:
    until = f" until round {aim.until} ends" if aim.until else ""
    until = until if aim.after is None else f" for {duration(aim.after)}"
    if aim.fetch:
        return f"A win for {aim.side}: bring {' and '.join(aim.wanted)} to {aim.to}."
    if aim.when:
        return f"A win for {aim.side}: {condition_text(aim.when)}."
    if aim.protect:
        return f"{'A win' if until else 'A must'} for {aim.side}: protect {aim.protect}{until}."
    deed, place = next((words, place) for key, words in _DEEDS.items() if (place := getattr(aim, key)))
    who = f"{aim.count} of {aim.who or 'them'}" if aim.count != 1 else aim.who or "any of them"
    return f"A win for {aim.side}: {who} to {deed} {place}{until}."
