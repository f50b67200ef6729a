"""The labels, ranks and rows of a study that its answer, the terminal and the report all show."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from skirmish.batch.intervals import Json
from skirmish.batch.measures import TOLLS
from skirmish.batch.wording import amount, chance, level, verdict, winning
from skirmish.scenario.phrasing import value_in_words

CLOSE_RANKS = "Neighbours whose brackets overlap may belong in either order."
SOBOL_NOTE = (
    "Each figure is how much of the rise and fall in the results comes from that factor:"
    " by itself, and with what it does together with the others."
)


class Rows(NamedTuple):
    """`align` has `>` for each column of figures."""

    title: str
    header: Sequence[str]
    rows: Sequence[Sequence[object]]
    align: str


def label(data: Json, name: str) -> str:
    """A path, or the name of a variant or change, in words. Older results have no labels."""
    return str(data.get("labels", {}).get(name, name))


def setting(data: Json, changes: Json) -> str:
    return " and ".join(f"{label(data, path)}: {value_in_words(value)}" for path, value in changes.items())


def first_is(measure: Json) -> str:
    """Which end of a ranking comes first."""
    return "lowest" if measure["kind"] in TOLLS else "highest"


def ranks(levels: Sequence[Json], measure: Json) -> dict[int, int]:
    """The place of each level in the list, in order of rank, to its rank. Equals share one."""
    order = sorted(range(len(levels)), key=lambda place: levels[place]["value"], reverse=first_is(measure) == "highest")
    firsts: dict[float, int] = {}
    return {place: firsts.setdefault(levels[place]["value"], rank) for rank, place in enumerate(order, 1)}


def ranked_variants(data: Json) -> list[str]:
    """A what-if keeps the original first."""
    names = list(data["levels"])
    return names if "moment" in data else [names[n] for n in ranks(list(data["levels"].values()), data["measure"])]


def _ranking(data: Json, headings: Sequence[str], arms: Sequence[tuple[Sequence[str], Json, Json]]) -> Rows:
    """Each arm is its first cells, its level and its batch."""
    measure, runs = data["measure"], data["runs"]
    outcomes = list(dict.fromkeys(name for _, _, batch in arms for name in batch["outcomes"]))
    others = [name for name in outcomes if winning(name) != measure["name"]]
    rows = []
    for place, rank in ranks([found for _, found, _ in arms], measure).items():
        first, found, batch = arms[place]
        chances = (chance(batch["outcomes"][name], runs) if name in batch["outcomes"] else "" for name in others)
        rows.append((*first, rank, level(found, measure, runs), *chances))
    title = f"Ranked by {measure['phrase']}, {first_is(measure)} first"
    header = *headings, "rank", measure["name"], *map(winning, others)
    return Rows(title, header, rows, "<" * len(headings) + ">" * (2 + len(others)))


def variant_ranking(data: Json) -> Rows:
    arms = [((label(data, name),), data["levels"][name], batch) for name, batch in data["variants"].items()]
    return _ranking(data, ("",), arms)


def cell_ranking(data: Json) -> Rows:
    arms = [(list(map(value_in_words, cell["set"].values())), cell["level"], cell) for cell in data["cells"]]
    return _ranking(data, [label(data, path) for path in data["factors"]], arms)


def what_differs(data: Json) -> Rows | None:
    """What each variant changes, or the moment at which a what-if branches."""
    if "moment" in data:
        changes = [("what if", setting(data, {path: value})) for path, value in data["change"].items()]
        return Rows(f"Step {data['from_step']}", (), [*data["moment"].items(), *changes], "")
    changed: Mapping[str, Sequence[Json]] = data.get("altered", {})
    words = {name: "; ".join(words for each in altered for words in each["words"]) for name, altered in changed.items()}
    # One that is named by its change has said it already.
    rows = [(name, words[name] or "nothing") for name in words if name != "base" and label(data, name) == name]
    return Rows("What each variant changes", (), rows, "") if rows else None


def losses(data: Json) -> Rows:
    sides = list(dict.fromkeys(side for batch in data["variants"].values() for side in batch["sides"]))
    rows = []
    for name in ranked_variants(data):
        own = data["variants"][name]["sides"]
        rows.append(
            (label(data, name), *(amount(own[side]["losses"]["mean"]) if side in own else "" for side in sides))
        )
    return Rows("Losses in the average fight (killed or out of the fight)", ("", *sides), rows, "<" + ">" * len(sides))


def effects(data: Json) -> Rows:
    rows = [(label(data, each["name"]), *verdict(each["effect"], data["measure"])) for each in data["changes"]]
    return Rows("Every change, the largest first", ("change", data["measure"]["name"], ""), rows, "<>")


def indices(data: Json) -> Rows:
    rows = [
        (label(data, each["name"]), *(amount(each[index], 100, unit="%") for index in ("first", "total")))
        for each in data["indices"]
    ]
    return Rows("Every factor, the weightiest first", ("factor", "by itself", "with others"), rows, "<>>")


def values_tried(data: Json) -> Rows:
    path, measure = data["path"], data["measure"]
    rows = []
    for each in data["search"]:
        fresh = (level(c["level"], measure, data["runs"]) for c in data["confirmation"] if c["set"] == each["set"])
        rows.append(
            (value_in_words(each["set"][path]), level(each["level"], measure, data["search_runs"]), next(fresh, ""))
        )
    return Rows("The values tried", (label(data, path), measure["name"], "on fresh dice"), rows, "<>>")
