"""Odds are in doubt when many fights never came to a decision."""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence

from skirmish.batch.figures import Array
from skirmish.batch.intervals import Json, share
from skirmish.batch.tally import UNDECIDED, Tally
from skirmish.batch.wording import percent
from skirmish.engine.vocabulary import NOWHERE, Reason
from skirmish.output.text import counted, listed
from skirmish.prepare import Prepared

ONE_IN = 10
"""So many undecided fights, or more, put the odds in doubt."""
MOST_NAMED = 4


def doubt_of(tally: Tally) -> Json | None:
    """The run to read is the first that ended in the commonest way."""
    runs, draws = int(tally["endings"].sum()), tally["endings"][-1].tolist()
    count = sum(draws[reason] for reason in UNDECIDED)
    if count * ONE_IN < runs:
        return None
    commonest = max(UNDECIDED, key=draws.__getitem__)
    cut_short = draws[Reason.ROUND_LIMIT]
    ways = {"ran into the round limit": cut_short, "ground to a halt": count - cut_short}
    found = listed(f"{percent(fights / runs, runs)} {way}" for way, fights in ways.items() if fights)
    return {
        "text": f"Treat these odds with doubt. Of all the fights, {found}.",
        "undecided": share(count, runs),
        "reason": Reason.NAMES[commonest],
        "run": int(tally["first undecided"][UNDECIDED.index(commonest)]),
    }


def without_a_fight(no_attack: Json, runs: int, which: str) -> list[str]:
    """A sentence, if there were many. It is no doubt, since a raid may be meant to go so."""
    is_common = no_attack["count"] * ONE_IN >= runs
    return [f"Nobody attacks at all in {percent(no_attack['share'], runs)} {which}."] if is_common else []


def stuck(rows: Array, prepared: Prepared, fights: int) -> list[Json]:
    """Where each person was most often left in the undecided fights, from the most often to the least."""
    cast, ground = prepared.cast, prepared.battlefield
    labels = {spot: ground.label(spot) for spot in set(rows[:, 1].tolist()) - {NOWHERE}}
    places: dict[int, Counter[str | None]] = defaultdict(Counter)
    for person, spot, count in rows.tolist():
        places[person][None if spot == NOWHERE else _place(labels[spot], ground.names[spot], ground.places)] += count
    found = [
        {"name": cast.people[person], "member": cast.member_of[person], "side": cast.sides[cast.side_of[person]]}
        | {"place": place}
        | share(count, fights)
        for person, counts in places.items()
        for place, count in counts.most_common(1)
        if cast.outcome_of[cast.side_of[person]] is not None
    ]
    return sorted(found, key=lambda each: -each["count"])


def _place(label: str, spot: str, named: Mapping[str, object]) -> str:
    """The squares of a named area count as one place. Those of a terrain do not, as they may lie far apart."""
    area = label.removesuffix(f" ({spot})")
    return area if area in named else label


def doubt_among(batches: Sequence[Json], names: Sequence[str], kind: str) -> Json | None:
    """The doubt of a study's `worst` batch. Each is named as a sentence would name it, such as "in 'base'"."""
    doubts = {index: batch["doubt"] for index, batch in enumerate(batches) if batch["doubt"]}
    if not doubts:
        return None
    ranked = sorted(doubts, key=lambda index: -doubts[index]["undecided"]["count"])
    runs = batches[0]["runs"]
    named = [f"{percent(doubts[each]['undecided']['share'], runs)} {names[each]}" for each in ranked[:MOST_NAMED]]
    if more := len(ranked) - len(named):
        named.append(f"a tenth or more in {counted(more, f'other {kind}')}")
    text = f"Treat these odds with doubt. Many fights ground to a halt or ran into the round limit: {listed(named)}."
    return dict(doubts[ranked[0]]) | {"text": text, "worst": ranked[0]}
