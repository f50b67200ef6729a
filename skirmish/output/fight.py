"""The logs of one fight: writing them, and reading them back with no need of the engine."""

from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Any

from skirmish import events as ev
from skirmish.output.files import read_json, write_csv, write_json
from skirmish.output.folder import CHANCES, PLANS, SCENARIO, Manifest, claim_folder, write_folder
from skirmish.output.log import read_events, write_events

if TYPE_CHECKING:
    from skirmish.play import Record

FORMAT = 1
EVENTS, SUMMARY, CASUALTIES = LOGS = ("events.jsonl", "summary.json", "casualties.csv")
COLUMNS = ("round", "seconds", "victim", "side", "attacker", "weapon", "location", "effect", "position")


@dataclass(frozen=True)
class Logs:
    summary: dict[str, Any]
    events: list[ev.Event]


def summary(record: "Record") -> dict[str, Any]:
    """What summary.json holds and `--json` prints. `sides` has the outcome that each fights for, if any."""
    cast = record.prepared.cast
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


def read_logs(folder: Path) -> Logs:
    return Logs(read_json(folder / SUMMARY, FORMAT), read_events(folder / EVENTS))


def read_chances(folder: Path) -> dict[str, Any] | None:
    """The chance of winning through a fight, if it is kept beside the logs."""
    return read_json(folder / CHANCES, FORMAT) if (folder / CHANCES).exists() else None


def command_to_repeat(summary: dict[str, Any], plan: str | None = None) -> str:
    """Plays a stored fight again, when given in its folder of results."""
    if summary["replayed"]:
        return f"skirmish replay {SCENARIO}" + (f" --seed {summary['seed']:d}" if summary["seed"] else "")
    start = f" --from-step {summary['from_step']:d}" if summary["from_step"] else ""
    scenario = f'{PLANS} --variant "{plan}"' if plan else SCENARIO
    return f"skirmish run {scenario} --seed {summary['seed']:d} --run {summary['run']:d}{start}"


def save_fight(record: "Record", out: Path | None = None, overwrite: bool = False, chosen: bool = False) -> Path:
    """Write a whole folder of results, and say where. `chosen` if players made choices in it."""
    from skirmish.play.transcript import as_script

    document, more = record.prepared.document, {}
    if record.journal or chosen:
        # Its seed alone would not give it again.
        document = as_script(record)
        more = {"from_step": len(document.tree["script"]), "ruled": True}
    manifest = Manifest.of("fight", document, record.prepared.spec, record.seed, 1, LOGS)
    which = "replay" if record.replayed else f"seed-{record.seed}" + (f"-run-{record.run}" if record.run else "")
    folder = claim_folder(out, f"{document.name}-{which}", manifest.files, overwrite)
    write_folder(folder, manifest, document, record.battlefield)
    write_logs(folder, record, **more)
    return folder
