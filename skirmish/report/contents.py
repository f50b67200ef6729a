"""Everything that goes into a report, read from a folder of results."""

from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from pathlib import Path

from skirmish.batch.intervals import Json
from skirmish.batch.results import doubt_in, log_folder, read_examples, read_summary
from skirmish.batch.wording import BRACKETS, percent, winning
from skirmish.errors import BadInput, Problem
from skirmish.ground.battlefield import Drawing
from skirmish.output.alterations import in_sentences
from skirmish.output.fight import command_to_repeat, read_chances, read_logs
from skirmish.output.folder import Manifest, read_manifest, read_map
from skirmish.output.origins import Setting
from skirmish.output.text import counted
from skirmish.report.ground import with_doors_shut
from skirmish.report.of_fight import Shown
from skirmish.report.of_side import AsSeen, camp_called
from skirmish.report.parts import Chart, Section, Table, charts_in
from skirmish.report.sides import colour_of, looks
from skirmish.scenario.rule_names import rule_in_words
from skirmish.studies.planning.findings import headline

CREDIT = (
    "Made with Skirmish. The rules follow Kyle Schuant's Conflict, and graded surprise follows Samuel Penn's YAGS. "
    "House rules and estimates are not theirs."
)
_KINDS = {
    "advice": "Advice", "campaign": "A campaign",
    "batch": "The odds", "compare": "A comparison", "what-if": "What if", "sweep": "A sweep", "solve": "A search",
    "sensitivity": "Sensitivity", "sobol": "Sensitivity", "turning-points": "Turning points", "plan": "Plans",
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
    looks: Json = field(default_factory=dict)
    """The colour and shape of each side."""
    camp: str = ""
    """If it is for one side alone."""

    def for_side(self, side: str) -> "Report":
        """With nothing that the side does not know: no description, variant, seed, rules in force or odds."""
        if self.manifest.kind != "fight":
            raise BadInput(Problem("Only a single fight has a report for one side.", "Leave out the side."))
        whole = self.fights[0].logs
        fight = AsSeen(whole, camp_called(side, whole.summary["sides"]), alone=True)
        manifest = replace(self.manifest, description="", changed_rules=(), house_rules=(), estimates=(), altered=())
        known = {side: self.looks[side] for side in fight.summary["sides"]}
        kind = f"After-action report for {fight.camp}"
        return Report(manifest, with_doors_shut(self.drawing), kind, fight.answer, [fight], [], {}, known, fight.camp)

    @property
    def charts(self) -> dict[str, Chart]:
        return charts_in([*self.sections, *(section for fight in self.fights for section in fight.sections())])

    @property
    def doubt(self) -> str:
        return doubt_in(self.summary)

    @property
    def altered(self) -> list[str]:
        return in_sentences(self.manifest.altered)

    @property
    def tag(self) -> str:
        """For after the title, where there is no room for more."""
        names = dict.fromkeys(each["variant"] or "changed" for each in self.manifest.altered)
        return f" ({', '.join(names)})" if names else ""

    @property
    def brackets(self) -> str:
        return BRACKETS if self.summary or any(fight.turns or fight.slips for fight in self.fights) else ""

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
        if self.camp:
            return [f"As seen by {self.camp}", f"Skirmish {manifest.version}"]
        if not self.summary:
            fight = self.fights[0].summary
            if fight.get("ruled"):
                return ["As it was played", f"Seed {manifest.seed}", f"Skirmish {manifest.version}"]
            played = "A replay of its script" if fight["replayed"] else f"Run {fight['run']}"
        elif self.summary["kind"] == "campaign":
            played = counted(manifest.runs, "run")
        else:
            played = counted(manifest.runs, "fight") + ("" if manifest.kind == "batch" else " each")
        steps = (self.summary or self.fights[0].summary).get("from_step")
        played += f", from step {steps} of the script" if steps else ""
        return [played, f"Seed {manifest.seed}", f"Skirmish {manifest.version}"]

    @property
    def provenance(self) -> list[tuple[str, str]]:
        manifest = self.manifest
        rows = {
            "Scenario": f"{manifest.title} ({manifest.name})",
            **({"Changes": " ".join(self.altered)} if self.altered else {}),
            "Played": self.facts[0],
            "Seed": str(manifest.seed),
            "Version": f"Skirmish {manifest.version}",
            "Kit": "The figures of any built-in weapons and armour are estimates.",
        }
        return [row for row in rows.items() if not self.camp or row[0] in ("Played", "Version")]

    @property
    def rules(self) -> Iterator[Table]:
        manifest = self.manifest
        if changed := manifest.changed_rules:
            rows = [(*_setting(each)[:2], _value(each.usual), *_setting(each)[2:]) for each in changed]
            yield Table(
                "Rules that this scenario changes", ("Setting", "Value", "Usually", "Meaning", "Written as"), rows
            )
        for title, settings in (
            ("House rules in force", manifest.house_rules),
            ("Estimates in force", manifest.estimates),
        ):
            if settings:
                yield Table(title, ("Setting", "Value", "Meaning", "Written as"), list(map(_setting, settings)))


def _setting(setting: Setting) -> tuple[str, str, str, str]:
    path = setting.path.removeprefix("rules.")
    return rule_in_words(path), _value(setting.value), setting.meaning, path


def _value(value: str | float | bool) -> str:
    return ("yes" if value else "no") if isinstance(value, bool) else value if isinstance(value, str) else f"{value:g}"


def read_report(folder: Path) -> Report:
    manifest, drawing = read_manifest(folder), read_map(folder)
    if manifest.kind == "fight":
        logs = read_logs(folder)
        fight = Shown(logs, "", command_to_repeat(logs.summary), read_chances(folder))
        return Report(
            manifest, drawing, "After-action report", fight.answer, [fight], looks=looks(logs.summary["sides"])
        )
    summary = read_summary(folder)
    own = summary if summary["kind"] == "turning-points" else None
    fights = [
        Shown(each.logs, each.label, each.command, own or read_chances(log_folder(folder, each.run)))
        for each in read_examples(folder)
    ]
    sections = [] if own else sections_of(summary, drawing)
    sides = looks(dict.fromkeys(side for fight in fights for side in fight.summary["sides"]))
    answer = headline(summary) if summary["kind"] == "plan" else summary["answer"]
    return Report(manifest, drawing, _KINDS[summary["kind"]], answer, fights, sections, summary, sides)


def sections_of(summary: Json, drawing: Drawing | None = None) -> list[Section]:
    """The charts and tables of a batch or a study."""
    from skirmish.report.of_batch import batch_sections
    from skirmish.report.of_campaign import campaign_sections
    from skirmish.report.of_plan import plan_sections
    from skirmish.report.of_study import study_sections

    if summary["kind"] == "campaign":
        return campaign_sections(summary)
    if summary["kind"] == "plan":
        return plan_sections(summary, drawing)
    return batch_sections(summary, drawing) if summary["kind"] == "batch" else study_sections(summary)
