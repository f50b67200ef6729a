"""The logs of one fight: writing them, and reading them back with no need of the engine."""

from collections.abc import Callable, Iterable
from contextlib import nullcontext
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Any

from skirmish import events as ev
from skirmish.output.files import damaged, read_json, write_csv, write_json
from skirmish.output.folder import (
    CASUALTIES,
    CHANCES,
    EVENTS,
    FIGHT_LOGS,
    PLANS,
    RESULTS,
    SCENARIO,
    SUMMARY,
    Manifest,
    new_folder,
    write_folder,
)
from skirmish.output.log import read_events, write_events
from skirmish.output.replacing import new_results
from skirmish.output.shapes import CHANCES_SHAPE, FIGHT_SHAPE

if TYPE_CHECKING:
    from skirmish.play import Record

FORMAT = 1
COLUMNS = ("round", "seconds", "victim", "side", "attacker", "weapon", "location", "effect", "position")


@dataclass(frozen=True)
class Logs:
    summary: dict[str, Any]
    events: list[ev.Event]


def summary(record: "Record") -> dict[str, Any]:
    """What summary.json holds and `--json` prints. `sides` has the outcome that each fights for, if any."""
    cast = record.prepared.cast
    cared = dict(zip(cast.sides, cast.cared, strict=True))
    return {
        "format": FORMAT,
        "title": record.prepared.spec.title or record.prepared.document.name,
        "seed": record.seed,
        "run": record.run,
        "replayed": record.replayed,
        "from_step": 0 if record.replayed else record.start.steps,
        "outcome": record.outcome,
        "reason": record.reason,
        "rounds": record.rounds,
        "actions": record.actions,
        "seconds": record.seconds,
        **({"left_out": record.left_out} if record.replayed else {}),
        **({"in_campaign": True} if record.in_campaign else {}),
        "sides": {
            side: None if outcome is None else cast.outcomes[outcome]
            for side, outcome in zip(cast.sides, cast.outcome_of, strict=True)
        },
        "combatants": {
            name: {
                "side": fate.side,
                "status": fate.status,
                "presence": fate.presence,
                "at": fate.at,
                "wounds": list(fate.wounds),
                "shots": fate.shots,
                "gained_experience": fate.gained,
            }
            | ({"dies": fate.dies, "fit_in": fate.fit_in, "healed_in": fate.healed_in} if cared[fate.side] else {})
            for name, fate in record.people.items()
        },
    }


def casualties(events: Iterable[ev.Event]) -> list[dict[str, Any]]:
    """A row for each wound. A hit that armour stops is none."""
    return [
        {column: hit.at.name if column == "position" else getattr(hit, column) for column in COLUMNS}
        for hit in events
        if isinstance(hit, ev.Hit) and hit.effect != "stopped"
    ]


def write_logs(folder: Path, record: "Record", **more: Any) -> None:
    """The three logs alone, as a batch keeps them for the fights that it shows."""
    write_events(folder / EVENTS, record.events)
    write_json(folder / SUMMARY, summary(record) | more)
    write_csv(folder / CASUALTIES, COLUMNS, (list(row.values()) for row in casualties(record.events)))


def read_told(folder: Path) -> dict[str, Any]:
    """A fight's summary alone."""
    return read_json(folder / SUMMARY, FORMAT, shape=FIGHT_SHAPE)


def read_logs(folder: Path) -> Logs:
    told, events = read_told(folder), read_events(folder / EVENTS)
    # Older logs do not say how long they are, and any log may have strayed from another fight.
    actions = sum(isinstance(event, ev.Action) for event in events)
    outcome = next((event.outcome for event in reversed(events) if isinstance(event, ev.Ended)), None)
    people = {event.who for event in events if isinstance(event, ev.Entered)}
    if (actions, outcome) != (told["actions"], told["outcome"]) or not people <= told["combatants"].keys():
        raise damaged(folder / EVENTS, f"These results are damaged: this log and its {SUMMARY} disagree.")
    return Logs(told, events)


def read_chances(folder: Path) -> dict[str, Any] | None:
    """The chance of winning through a fight, if it is kept beside the logs."""
    return read_json(folder / CHANCES, FORMAT, shape=CHANCES_SHAPE) if (folder / CHANCES).exists() else None


def command_to_repeat(summary: dict[str, Any], plan: str | None = None) -> str:
    """Plays a stored fight again, when given in its folder of results."""
    if summary.get("in_campaign"):
        return ""
    if summary["replayed"]:
        return f"skirmish replay {SCENARIO}" + (f" --seed {summary['seed']:d}" if summary["seed"] else "")
    start = f" --from-step {summary['from_step']:d}" if summary["from_step"] else ""
    scenario = f'{PLANS} --variant "{plan}"' if plan else SCENARIO
    return f"skirmish run {scenario} --seed {summary['seed']:d} --run {summary['run']:d}{start}"


def save_fight(
    record: "Record",
    out: Path | None = None,
    overwrite: bool = False,
    chosen: bool = False,
    add: Callable[[Path], None] | None = None,
) -> Path:
    """Write a whole folder of results, and say where. `chosen` if players made choices in it.

    `add` writes more in the folder that it is given, before the results count as whole.
    """
    from skirmish.play.transcript import as_script

    document, more = record.prepared.document, {}
    if record.journal or chosen:
        # Its seed alone would not give it again.
        document = as_script(record)
        more = {"from_step": len(document.tree["script"]), "ruled": True}
    manifest = Manifest.of("fight", document, record.prepared.spec, record.seed, 1, FIGHT_LOGS)
    which = "replay" if record.replayed else f"seed-{record.seed}" + (f"-run-{record.run}" if record.run else "")
    # A new folder has nothing to lose, and nobody else knows of it.
    home = out.expanduser() if out else new_folder(RESULTS, f"{document.name}-{which}")
    with nullcontext(home) if out is None else new_results(home, (*manifest.files, CHANCES), overwrite) as folder:
        write_folder(folder, manifest, document, record.battlefield)
        write_logs(folder, record, **more)
        if add:
            add(folder)
    return home
