"""A batch, as the terminal shows it."""

from collections import defaultdict

from skirmish.batch.findings import (
    CARE_HEADER,
    CARE_NOTE,
    CARE_TITLE,
    FATES,
    HISTORY_HEADER,
    HISTORY_NOTE,
    alarm_rows,
    ambush_rows,
    averages,
    care_row,
    cared_for,
    deaths_of,
    fates_of,
    history_row,
    idle_orders,
    recorded_outcome,
)
from skirmish.batch.intervals import Json
from skirmish.batch.run import examples
from skirmish.batch.wording import amount, chance, percent, risk
from skirmish.cli.playing import Playing
from skirmish.cli.terminal import say, say_table, say_wrapped
from skirmish.output.text import counted

MOST_PEOPLE = 30
"""With more than this, a group gets one line."""


def tell_batch(batch: Json, playing: Playing) -> None:
    runs = batch["runs"]
    if batch["draws"]:
        say("", "Why draws were draws")
        say_table((), ((reason, chance(share, runs)) for reason, share in batch["draws"].items()), indent=2)
    if fates := ambush_rows(batch):
        say("", "The ambush")
        say_table((), fates, indent=2)
    if raised := alarm_rows(batch):
        say("", "The alarm")
        say_table((), raised, indent=2)
    _fates(batch)
    _care(batch)
    say("", "In the average fight")
    say_table(("", *batch["sides"]), averages(batch), indent=2)
    rounds, (shortest, longest) = batch["rounds"], batch["rounds"]["middle"]
    say()
    say_wrapped(
        f"The middling fight lasts {counted(rounds['median'], 'round')} ({batch['seconds']['median']} seconds). "
        f"The average is {amount(rounds['mean'])}, and 19 fights in 20 last from {shortest} to {longest}."
    )
    if unused := idle_orders(batch):
        say("", "Orders that never fired")
        say_table((), unused, indent=2)
    if batch["history"]:
        _history(batch["history"], runs)
    say("", "Fights worth reading")
    fights = zip(examples(batch), (batch["typical"], *batch["best"].values()), strict=True)
    say_table((), ((label, f"run {run}", _gist(fight)) for (label, run), fight in fights), indent=2)
    if playing.of_scenario:
        say(f"To read one: {playing.command(batch['seed'], batch['typical']['run'], batch['from_step'])}")


def _gist(fight: Json) -> str:
    result = "a draw" if fight["outcome"] == "draw" else f"won by {fight['outcome']}"
    return f"{result} in round {fight['rounds']}"


def _fates(batch: Json) -> None:
    people, runs = batch["people"], batch["runs"]
    sometimes = any(person["fights"] < runs for person in people.values())
    grouped = len(people) > MOST_PEOPLE
    groups: dict[str, list[str]] = defaultdict(list)
    for name, person in people.items():
        if person["fights"]:
            groups[person["member"] if grouped else name].append(name)
    rows = []
    for label, names in groups.items():
        fates, each = fates_of(batch, names)
        shares = [risk(figure, each, bounds=len(names) == 1) for figure in fates.values()]
        fights = sum(people[name]["fights"] for name in names)
        there = [percent(fights / len(names) / runs, runs)] if sometimes else []
        rows.append([names[0] if len(names) == 1 else f"{label} (each of {len(names)})", *shares, *there])
    say("", "Fates, in the fights that each was in" if sometimes else "Fates")
    say_table(("", *FATES.values(), *(["in"] if sometimes else [])), rows, indent=2)
    if any(len(names) > 1 for names in groups.values()):
        say("  --json has each person of a group, with the figures in brackets.")


def _care(batch: Json) -> None:
    if not (names := cared_for(batch)):
        return
    say("", CARE_TITLE)
    if len(names) <= MOST_PEOPLE:
        say_table(CARE_HEADER, (care_row(batch, name) for name in names), indent=2)
        return say_wrapped(CARE_NOTE, indent=2)
    groups: dict[str, list[str]] = defaultdict(list)
    for name in names:
        groups[batch["people"][name]["member"]].append(name)
    rows = [
        (
            own[0] if len(own) == 1 else f"{group} (each of {len(own)})",
            risk(deaths_of(batch, own), batch["runs"], False),
        )
        for group, own in groups.items()
    ]
    say_table(CARE_HEADER[:2], rows, indent=2)


def _history(history: Json, runs: int) -> None:
    say("", "Against the record")
    if history["chance"]:
        say(f"  {recorded_outcome(history, runs)}")
    rows = [(*history_row(figure, runs), "" if figure["within"] else "unusual") for figure in history["figures"]]
    if rows:
        say_table((*HISTORY_HEADER, ""), rows, "<>>>>>>", indent=2)
        say_wrapped(HISTORY_NOTE, indent=2)
