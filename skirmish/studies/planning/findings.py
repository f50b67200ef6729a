"""The sentences and rows about plans that the answer, the terminal and the report all show."""

from collections.abc import Iterator

from skirmish.batch.doubts import ONE_IN
from skirmish.batch.intervals import Json
from skirmish.batch.wording import amount, chance, change, level, percent, verdict, winning
from skirmish.output.text import counted, listed
from skirmish.studies.findings import Rows

WORTH = "Each figure is the plan less the same plan without that order, so they need not add up to its gain."
WRITTEN = "as written"


def title_of(plan: Json) -> str:
    return str(plan["name"]).capitalize()


def answer(data: Json) -> str:
    measure, runs, best = data["measure"], data["runs"], data["plans"][0]
    base, found = (level(figure, measure, runs) for figure in (data["base"], best["level"]))
    gain = change(best["gain"], measure)
    if not best["set"]:
        sentences = [f"No better orders were found for {data['side']}. As written, {measure['phrase']} is {base}."]
    elif best["gain"]["clear"]:
        sentences = [f"The best plan found takes {measure['phrase']} from {base} to {found}.", best["text"]]
    else:
        close = f"The best plan found is too close to call against the written orders: {gain}."
        sentences = [close, f"With it, {measure['phrase']} is {found}.", best["text"]]
    for limit, kept in zip(data["limits"], best["limits"], strict=True):
        reached = level(kept["level"], limit["measure"], runs)
        lead = "It keeps to your limit" if kept["met"] else "Nothing was found that keeps to your limit"
        sentences.append(f"{lead} ({limit['text']}), with {reached}.")
    if "reply" in best:
        against = level(best["reply"]["level"], measure, runs)
        sentences.append(f"Against the enemy's best reply, {measure['phrase']} is {against}.")
    if _gives_up_wins(data, best):
        sentences.append(f"But it wins only {percent(best['wins']['value'], runs)} of its fights.")
    return " ".join(sentences)


def doubt(data: Json) -> Json | None:
    """Of the best plan."""
    stalls = _stalling(data["plans"][0], data["runs"])
    return {"text": f"Treat these odds with doubt. {stalls}", "run": None} if stalls else None


def _stalling(plan: Json, runs: int) -> str:
    if (undecided := plan["undecided"]["value"]) * ONE_IN < 1:
        return ""
    under = f"Under {plan['name']}" if plan["set"] else "As written"
    return f"{under}, {percent(undecided, runs)} of fights ground to a halt or ran into the round limit."


def warnings(data: Json) -> Iterator[str]:
    """Ways in which a plan may look better than it is."""
    runs, side, written = data["runs"], data["side"], data["written"]
    for plan in data["plans"]:
        if plan is not data["plans"][0] and (stalls := _stalling(plan, runs)):
            yield stalls
        if _gives_up_wins(data, plan):
            was, now = (percent(each["wins"]["value"], runs) for each in (written, plan))
            remedy = "" if data["limits"] else f" To rule that out, set a limit: '{winning(side)} at least {was}'."
            yield f"{title_of(plan)} gives up wins for it: {now}, against {was} as written.{remedy}"

    if not data["replies"] and (waiting := [plan["name"] for plan in data["plans"] if plan["waits"]]):
        remedy = "To see whether they need to, add --replies 1."
        yield f"Waiting, as in {listed(waiting)}, pays only if the enemy comes on. {remedy}"


def _gives_up_wins(data: Json, plan: Json) -> bool:
    return bool(data["measure"]["kind"] != "wins" and plan["wins"]["high"] < data["written"]["wins"]["low"])


def learnt(hidden: list[str]) -> str:
    return (
        f"The scenario always hides {listed(hidden)} in the same place, so these plans have learnt where the enemy "
        "is. For a plan that does not know, give them `at: {one_of: [...]}`."
    )


def method(data: Json) -> str:
    return (
        f"{counted(data['tried'], 'plan')} were tried in {counted(data['fights'], 'fight')}. The figures are from "
        "fresh dice, which the search never saw."
    )


def ranking(data: Json) -> Rows:
    measure, runs, side = data["measure"], data["runs"], data["side"]
    plans = [plan for plan in data["plans"] if plan["set"]]
    rows = []
    for plan in (*plans, data["written"] | {"name": WRITTEN}):
        cells = {"": plan["name"], measure["name"]: level(plan["level"], measure, runs)}
        cells["gain"] = " ".join(verdict(plan["gain"], measure)).strip() if "gain" in plan else ""
        if any("reply" in each for each in plans):
            cells["against their reply"] = level(plan["reply"]["level"], measure, runs) if "reply" in plan else ""
        cells |= {winning(side): chance(plan["wins"], runs), f"losses of {side}": amount(plan["losses"])}
        for limit, kept in zip(data["limits"], plan["limits"], strict=True):
            missed = "" if kept["met"] else ", outside the limit"
            cells[limit["measure"]["name"]] = level(kept["level"], limit["measure"], runs) + missed
        rows.append(cells)
    return Rows(
        "The plans, the best first", list(rows[0]), [list(row.values()) for row in rows], "<" + ">" * (len(rows[0]) - 1)
    )


def worth(data: Json, plan: Json) -> Rows:
    rows = [(order["who"], order["text"], *verdict(order["worth"], data["measure"])) for order in plan["orders"]]
    return Rows(f"What each order of {plan['name']} is worth", ("who", "order", "worth", ""), rows, "<<>")
