"""Everything that goes into a report, read from a folder of results."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path

from skirmish.batch.intervals import Json
from skirmish.batch.results import doubt_in, log_folder, read_examples, read_summary
from skirmish.batch.wording import percent, winning
from skirmish.ground.battlefield import Drawing
from skirmish.output.fight import command_to_repeat, read_chances, read_logs
from skirmish.output.folder import Manifest, read_manifest, read_map
from skirmish.output.origins import Setting
from skirmish.output.text import counted
from skirmish.report.of_fight import Shown
from skirmish.report.parts import Chart, Section, Table, charts_in
from skirmish.report.sides import colour_of

CREDIT = (
    "Made with Skirmish. The rules follow Kyle Schuant's Conflict, and graded surprise follows Samuel Penn's YAGS. "
    "House rules and estimates are not theirs."
)
_KINDS = {
    "batch": "The odds", "compare": "A comparison", "what-if": "What if", "sweep": "A sweep", "solve": "A search",
    "sensitivity": "Sensitivity", "sobol": "Sensitivity", "turning-points": "Turning points",
}  # fmt: skip


@dataclass(frozen=True)
class Report:
    manifest: Manifest
    drawing: Drawing
    kind: str
    answer: str
    fights: list[Shown]
    sections: list[Section] = field(default_factory=list)
    summary: Json = field(default_factory=dict)
    """Of a batch or a study."""

    @property
    def charts(self) -> dict[str, Chart]:
        return charts_in([*self.sections, *(section for fight in self.fights for section in fight.sections())])

    @property
    def doubt(self) -> str:
        return doubt_in(self.summary)

    @property
    def shares(self) -> list[Json]:
        """The outcomes of a batch, for its masthead."""
        return [
            {"name": winning(name), "share": figure["share"], "percent": percent(figure["share"], self.manifest.runs)}
            | {"colour": colour_of(name, self.summary["sides"])}
            for name, figure in self.summary.get("outcomes", {}).items()
            if figure["count"]
        ]

    @property
    def facts(self) -> list[str]:
        manifest = self.manifest
        if not self.summary:
            fight = self.fights[0].summary
            played = "A replay of its script" if fight["replayed"] else f"Run {fight['run']}"
        else:
            played = counted(manifest.runs, "fight") + ("" if manifest.kind == "batch" else " each")
        steps = (self.summary or self.fights[0].summary).get("from_step")
        played += f", from step {steps} of the script" if steps else ""
        intervals = ["Brackets hold 95% intervals"] if self.summary else []
        return [played, f"Seed {manifest.seed}", f"Skirmish {manifest.version}", *intervals]

    @property
    def provenance(self) -> list[tuple[str, str]]:
        manifest = self.manifest
        rows = {
            "Scenario": f"{manifest.title} ({manifest.name})",
            "Played": self.facts[0],
            "Seed": str(manifest.seed),
            "Version": f"Skirmish {manifest.version}",
            "Kit": "The figures of any built-in weapons and armour are estimates.",
        }
        return list(rows.items())

    @property
    def rules(self) -> Iterator[Table]:
        manifest = self.manifest
        if changed := manifest.changed_rules:
            rows = [(*_setting(each)[:2], _value(each.usual), each.meaning) for each in changed]
            yield Table("Rules that this scenario changes", ("Setting", "Value", "Usually", "Meaning"), rows)
        for title, settings in (
            ("House rules in force", manifest.house_rules),
            ("Estimates in force", manifest.estimates),
        ):
            if settings:
                yield Table(title, ("Setting", "Value", "Meaning"), list(map(_setting, settings)))


def _setting(setting: Setting) -> tuple[str, str, str]:
    return setting.path.removeprefix("rules."), _value(setting.value), setting.meaning


def _value(value: str | float | bool) -> str:
    return ("yes" if value else "no") if isinstance(value, bool) else value if isinstance(value, str) else f"{value:g}"


def read_report(folder: Path) -> Report:
    manifest, drawing = read_manifest(folder), read_map(folder)
    if manifest.kind == "fight":
        logs = read_logs(folder)
        fight = Shown(logs, drawing, "", command_to_repeat(logs.summary), read_chances(folder))
        return Report(manifest, drawing, "After-action report", fight.answer, [fight])
    summary = read_summary(folder)
    own = summary if summary["kind"] == "turning-points" else None
    fights = [
        Shown(each.logs, drawing, each.label, each.command, own or read_chances(log_folder(folder, each.run)))
        for each in read_examples(folder)
    ]
    sections = [] if own else sections_of(summary, drawing)
    return Report(manifest, drawing, _KINDS[summary["kind"]], summary["answer"], fights, sections, summary)


def sections_of(summary: Json, drawing: Drawing | None = None) -> list[Section]:
    """The charts and tables of a batch or a study."""
    from skirmish.report.of_batch import batch_sections
    from skirmish.report.of_study import study_sections

    return batch_sections(summary, drawing) if summary["kind"] == "batch" else study_sections(summary)
