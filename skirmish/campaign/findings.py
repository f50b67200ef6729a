"""The rows and sentences about a campaign that the terminal and the report both show."""

from skirmish.batch.intervals import Json
from skirmish.batch.results import Result, Table
from skirmish.batch.wording import amount, chance, risk
from skirmish.output.story.phrases import mending, the
from skirmish.output.text import counted, listed
from skirmish.studies.findings import Rows

_ENDS = {"lives": "lives", "fit": "fit to fight", "INC": "laid up (INC)", "prisoner": "a prisoner", "dies": "dies"}


class Odds(Result):
    """The odds of a campaign."""

    @property
    def tables(self) -> dict[str, Table]:
        """Each is a list of rows, for `pandas.DataFrame` or `polars.DataFrame`."""
        people, fights = self.data["combatants"].items(), list(enumerate(self.data["fights"], 1))
        return {
            "combatants": [
                {"name": name, "fate": fate} | figure
                for name, person in people
                for fate, figure in person.items()
                if fate != "dies_in"
            ],
            "deaths": [
                {"name": name, "fight": number} | figure
                for name, person in people
                for number, figure in enumerate(person["dies_in"], 1)
            ],
            "outcomes": [
                {"fight": number, "title": fight["title"], "outcome": name} | figure
                for number, fight in fights
                for name, figure in fight["outcomes"].items()
            ],
        }


def answer(data: Json) -> str:
    runs, party = data["runs"], data["party"]
    text = f"Of {counted(runs, 'run')}, {chance(data['all_live'], runs)} end with all of {party} alive."
    if data["killer"] is None or len(data["fights"]) == 1:
        return text
    fight = data["fights"][data["killer"] - 1]
    toll = fight["party"]["deaths"]["mean"]
    text += f" The killer is fight {data['killer']}, {fight['title']}, with {amount(toll)} deaths on average."
    others = (each for each in enumerate(data["fights"], 1) if each[1] is not fight)
    rivals = [f"fight {number}" for number, other in others if other["party"]["deaths"]["mean"]["high"] > toll["low"]]
    return text + (f" More runs might put {listed(rivals, 'or')} ahead of it." if rivals else "")


def label(number: int, fight: Json) -> str:
    return f"{number}. {fight['title']}"


def between(days: int, resupply: bool) -> str:
    later = f"{counted(days, 'day')} later" if days else "the same day"
    return f"{later}, {'after a' if resupply else 'with no'} resupply"


def ends(data: Json) -> Rows:
    people, runs = data["combatants"], data["runs"]
    shown = [end for end in _ENDS if end != "prisoner" or any(each[end]["count"] for each in people.values())]
    rows = [(name, *(risk(person[end], runs) for end in shown)) for name, person in people.items()]
    return Rows("Who sees the end", ("", *(_ENDS[end] for end in shown)), rows, "<" + ">" * len(shown))


def where_they_die(data: Json) -> Rows:
    header = ("", *(f"fight {number}" for number in range(1, len(data["fights"]) + 1)))
    people = data["combatants"].items()
    rows = [(name, *(risk(figure, data["runs"]) for figure in person["dies_in"])) for name, person in people]
    return Rows("The chance of dying in each fight, or of its wounds", header, rows, "<" + ">" * len(data["fights"]))


def tolls(data: Json) -> Rows:
    runs, rows = data["runs"], []
    for number, fight in enumerate(data["fights"], 1):
        party = fight["party"]
        odds = chance(party["wins"], runs), chance(party["any_death"], runs), amount(party["deaths"]["mean"])
        rows.append((label(number, fight), *odds))
    return Rows("How each fight goes", ("", f"win for {data['party']}", "someone dies", "deaths"), rows, "<>>>")


def arrivals(data: Json) -> Rows:
    rows = []
    for number, fight in enumerate(data["fights"], 1):
        party, when = fight["party"], between(fight["days"], fight["resupply"]) if number > 1 else ""
        means = (f"{party[figure]['mean']['value']:.1f}" for figure in ("fit", "wounded", "empty"))
        rows.append((label(number, fight), when, *means, risk(party["nobody_fit"], data["runs"], bounds=False)))
    header = ("", "when", "can fight", "of them wounded", "with an empty gun", "nobody can fight")
    return Rows("How the party comes to each, on average", header, rows, "<<>>>>")


def examples(data: Json) -> list[tuple[str, str, str]]:
    """The runs worth reading."""
    typical = {"run": data["typical"]["run"], "deaths": data["deaths"]["median"]}
    runs = {"Typical": typical, "Best": data["best"], "Worst": data["worst"]}
    return [(name, f"run {each['run']}", counted(each["deaths"], "death")) for name, each in runs.items()]


def condition(state: Json) -> str:
    """How one of the party stands between fights."""
    if state["dies"]:
        return "dead"
    parts = [{"INC": "laid up", "prisoner": "held prisoner"}[state["out"]]] if state["out"] else []
    if state["wounds"]:
        parts.append(f"wounded in {listed(map(the, dict.fromkeys(state['wounds'])))}")
        parts += [mending(state["fit_in"], state["healed_in"])] * (state["healed_in"] > 0)
    parts = parts or ["unhurt"]
    parts += [f"{state['health_lost']} Health lost for good"] * (state["health_lost"] > 0)
    parts += ["has gained experience"] * state["gained_experience"]
    left = listed(f"{weapon} {rounds}" for weapon, rounds in state["ammunition"].items())
    return ", ".join(parts) + (f" (left: {left})" if left and state["out"] != "prisoner" else "")
