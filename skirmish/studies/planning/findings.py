"""The sentences and rows about plans that the answer, the terminal and the report all show."""

from collections.abc import Iterator

from skirmish.batch.doubts import ONE_IN
from skirmish.batch.intervals import Json, direction
from skirmish.batch.wording import amount, chance, level, percent, verdict, winning
from skirmish.output.text import counted, listed
from skirmish.studies.findings import Rows

WRITTEN = "as written"
REPLY = "The enemy's best reply to"


def title_of(plan: Json) -> str:
    return str(plan["name"]).capitalize()


def answer(data: Json) -> str:
    measure, runs, best = data["measure"], data["runs"], data["plans"][0]
    base, found = (level(figure, measure, runs) for figure in (data["base"], best["level"]))
    limits = list(zip(data["limits"], best["limits"], data["written"]["limits"], strict=True))
    missed = [limit["text"] for limit, kept, _ in limits if not kept["met"]]
    sentences = [f"No plan was found that keeps to your limit ({'; '.join(missed)})."] if missed else []
    if best["better"]:
        lead = "The nearest" if missed else "The best plan found"
        sentences += [f"{lead} takes {measure['phrase']} from {base} to {found}.", best["text"]]
    else:
        sentences.append(f"Nothing clearly better than your orders was found for {data['side']}. Try more fights.")
        sentences.append(f"As written, {measure['phrase']} is {base}.")
        if best["set"]:
            sentences += [f"One plan gave {found}, which is too close to call.", best["text"]]
    sentences += [_keeping(*each, runs, bool(best["set"])) for each in limits]
    if best["set"] and (clock := _clock(data, best)):
        sentences.append(f"It {clock}")
    if "reply" in best:
        against, as_written = (level(each["reply"]["level"], measure, runs) for each in (best, data["written"]))
        beside = f" with this plan, and {as_written} as written" if best["set"] else ""
        sentences.append(f"Against the enemy's best reply, {measure['phrase']} is {against}{beside}.")
        if not _tells(data, best["reply"]):
            sentences.append(
                "No reply that was found did clearly better than their own orders. More fights may find one."
            )
    if cost := _gives_up_wins(data, best):
        sentences.append(f"But it {cost}")
    if measure["kind"] == "wins" and data["wanted"] == "highest" and best["gain"]["high"] < 0 and limits and not missed:
        sentences.append("It gives up wins to do so. A looser limit would leave more of them.")
    if data["sites"]:
        starts = (f"{level(site['level'], measure, runs)} from {_site(site)}" for site in data["sites"])
        sentences.append(f"With only the starting place changed, {measure['phrase']} is {listed(starts)}.")
    return " ".join(sentences)


def headline(data: Json) -> str:
    """The answer without the best plan's orders, for above a list of the plans."""
    best = data["plans"][0]
    return str(data["answer"].replace(f" {best['text']}", "") if best["set"] else data["answer"])


def _keeping(limit: Json, kept: Json, written: Json, runs: int, is_new: bool) -> str:
    reached, before = (level(each["level"], limit["measure"], runs) for each in (kept, written))
    subject, verb = "It" if is_new else "What you wrote", "keeps to" if kept["met"] else "misses"
    which = f"your limit ({limit['text']})" if kept["met"] else f"the limit on '{limit['measure']['name']}'"
    beside = f", against {before} as written" if is_new and not written["met"] else ""
    if kept["sure"]:
        return f"{subject} {verb} {which}, with {reached}{beside}."
    doubt = f"It is too close to call whether {subject.lower()} keeps to your limit ({limit['text']})"
    return f"{doubt}, with {reached}{beside}. More fights would tell."


def _tells(data: Json, reply: Json) -> bool:
    """It clearly moves the measure the enemy's way."""
    return direction(reply["change"]) == (-1 if data["wanted"] == "highest" else 1)


def _site(site: Json) -> str:
    alone = site["site"].casefold() == site["place"].casefold()
    return str(site["site"]) if alone else f"{site['site']} in {site['place']}"


def _clock(data: Json, plan: Json) -> str:
    """If most of its wins come that way, or clearly more than as written."""
    clock = plan["clock"]
    if 2 * clock["value"] <= plan["wins"]["value"] and clock["low"] <= data["written"]["clock"]["high"]:
        return ""
    now, was = (_often(each["clock"], data["runs"]) for each in (plan, data["written"]))
    return f"wins by running out the clock in {now} of its fights, against {was} as written."


def _often(figure: Json, runs: int) -> str:
    return percent(figure["value"], runs) if figure["value"] else "none"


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
    runs, plans = data["runs"], [plan for plan in data["plans"] if plan["set"]]
    # The answer has told of the first.
    for plan in plans[1:]:
        if stalls := _stalling(plan, runs):
            yield stalls
        for words in filter(None, (_clock(data, plan), _gives_up_wins(data, plan))):
            yield f"{title_of(plan)} {words}"
    if not data["limits"] and any(_gives_up_wins(data, plan) for plan in plans):
        limit = f"{winning(data['side'])} at least {percent(data['written']['wins']['value'], runs)}"
        yield f"To rule out plans that give up wins, set a limit: '{limit}'."
    if any(_clock(data, plan) for plan in plans):
        yield "If merely lasting is not to count, make sure that the side's objective names a place to `hold`."
    if not data["replies"] and (waiting := [plan["name"] for plan in plans if plan["waits"] or _clock(data, plan)]):
        remedy = "To see what they could do about it, add --replies 1."
        yield f"Waiting, as in {listed(waiting)}, may pay only against the orders that the enemy has now. {remedy}"


def _gives_up_wins(data: Json, plan: Json) -> str:
    if data["measure"]["kind"] == "wins" or plan["wins"]["high"] >= data["written"]["wins"]["low"]:
        return ""
    now, was = (_often(each["wins"], data["runs"]) for each in (plan, data["written"]))
    return f"gives up wins to get there: it won {now} of its fights, against {was} as written."


def on_the_way(data: Json) -> list[str]:
    moves = any(arrow["kind"] == "move" for plan in data["plans"] if plan["set"] for arrow in plan["arrows"])
    note = "Those who are sent somewhere take the shortest way, and do not fire on it unless they 'stop to fight'."
    return [note] if moves else []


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


def weighed(data: Json, difference: Json) -> tuple[str, str]:
    """As `verdict`. Where less is wanted, the sign alone would mislead."""
    figure, remark = verdict(difference, data["measure"])
    if data["wanted"] == "lowest" and not remark:
        remark = "better" if difference["value"] < 0 else "worse"
    return figure, remark


def ranking(data: Json) -> Rows:
    plans = [(plan["name"], plan) for plan in data["plans"] if plan["set"]]
    if data["plans"][0]["better"]:
        return _side_by_side(data, "The plans, the best first", [*plans, (WRITTEN, data["written"])])
    return _side_by_side(data, "No plan was clearly better", [(WRITTEN, data["written"]), *plans])


def sites(data: Json) -> Rows:
    people = data["sites"][0]["who"]
    title = f"The best start in each place, with the orders otherwise as written. Who starts there: {people}"
    return _side_by_side(data, title, [*((_site(site), site) for site in data["sites"]), (WRITTEN, data["written"])])


def _side_by_side(data: Json, title: str, plans: list[tuple[str, Json]]) -> Rows:
    measure, runs, side = data["measure"], data["runs"], data["side"]
    rows = []
    for name, plan in plans:
        cells = {"": name, measure["name"]: level(plan["level"], measure, runs)}
        if len(plans) > 1:
            gain = " ".join(weighed(data, plan["gain"])).strip() if "gain" in plan else ""
            cells["change" if data["wanted"] == "lowest" else "gain"] = gain
        if all("reply" in each for _, each in plans):
            cells["against their reply"] = level(plan["reply"]["level"], measure, runs)
        cells |= {winning(side): chance(plan["wins"], runs), f"losses of {side}": amount(plan["losses"])}
        for limit, kept in zip(data["limits"], plan["limits"], strict=True):
            missed = ", too close to call" if not kept["sure"] else "" if kept["met"] else ", outside the limit"
            cells[limit["measure"]["name"]] = level(kept["level"], limit["measure"], runs) + missed
        rows.append(cells)
    return Rows(title, list(rows[0]), [list(row.values()) for row in rows], "<" + ">" * (len(rows[0]) - 1))


def worth_of(data: Json, order: Json) -> tuple[str, str]:
    """An order that changed nothing at all has been taken out, unless the plan was fitted to replies."""
    if order["worth"]["changed"]:
        return weighed(data, order["worth"])
    return "0", "kept for the enemy's replies" if data["replies"] > 1 else "kept for the other figures"


def worth(data: Json, plan: Json) -> Rows:
    rows = [(each["who"], each["text"], each["runs"], *worth_of(data, each)) for each in plan["orders"]]
    figure = f"change in {data['measure']['name']}" if data["wanted"] == "lowest" else "worth"
    return Rows(f"What each order of {plan['name']} is worth", ("who", "order", "fights", figure, ""), rows, "<<>>")


def worth_note(data: Json) -> str:
    note = "An order's figure is the plan less the same plan without it, so they need not add up to the plan's."
    return f"{note} Lower is better here, so a good order has a minus." if data["wanted"] == "lowest" else note


def replies(data: Json) -> Iterator[tuple[str, Json]]:
    """Each with what it replies to."""
    rows = [*((plan["name"], plan) for plan in data["plans"] if plan["set"]), ("the written orders", data["written"])]
    return ((name, plan["reply"]) for name, plan in rows if "reply" in plan)
