"""`what-if`: the odds from a moment in one fight, with one thing changed, beside the original's."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any, Literal

from skirmish.batch.chunks import Matchup, Tactics
from skirmish.batch.intervals import Json
from skirmish.batch.job import Job, run_job
from skirmish.batch.measures import parse_measure
from skirmish.batch.options import Options, whole
from skirmish.engine.vocabulary import NOTHING
from skirmish.errors import BadInput, Disagreement, Problem, concerning
from skirmish.play import Record, Simulation, Start
from skirmish.play.transcript import step_at_round
from skirmish.prepare import Prepared, prepare
from skirmish.prepare.script import dice_are_for
from skirmish.scenario.document import Document
from skirmish.scenario.model.script import STAGES
from skirmish.scenario.phrasing import path_in_words
from skirmish.scenario.reader import parse_yaml
from skirmish.scenario.spelling import keyword
from skirmish.scenario.tree import Origin, plain, scalar
from skirmish.scenario.writer import one_line
from skirmish.studies.compare import compared
from skirmish.studies.results import Study
from skirmish.studies.steps import scripted, step_ends, told

ORIGINAL, WHAT_IF = "original", "what if"
AMENDMENTS = ("throws", "dm", "waive")
"""With only these, `instead` keeps the action."""


@dataclass(frozen=True)
class Branch:
    """When the fight goes another way, and how."""

    step: int | None
    dice: Sequence[int] | None
    wound: Any
    instead: Mapping[str, Any] | str | None
    from_step: int | Literal["end"] | None
    round: int | None
    change: Mapping[str, Any] | None

    @property
    def moment(self) -> str:
        """The argument that says when."""
        return "step" if self.step is not None else "round" if self.round is not None else "from_step"

    @property
    def edit(self) -> str:
        """The argument that says how a step changes, if one does."""
        return next((name for name in ("instead", "dice", "wound") if getattr(self, name) is not None), "")

    def steps(self, prepared: Prepared) -> int:
        """How many steps are played, the changed one included."""
        script = prepared.spec.script
        if not self.edit and not self.change:
            remedy = "Give --step N with --dice, --wound or --instead; or --change PATH=VALUE with --round R."
            raise BadInput(Problem("Nothing is changed.", remedy))
        if self.edit and self.step is None:
            raise BadInput(Problem("Which step is to change?", "Give --step N. `turning-points` lists them."))
        if sum(moment is not None for moment in (self.step, self.from_step, self.round)) != 1:
            raise BadInput(Problem("This needs one moment to branch at.", "Give --step, --from-step or --round."))
        if self.round is not None:
            whole("round", self.round, 1, max((step.round or 0 for step in script), default=0))
            return step_at_round(prepared.spec, self.round)
        if self.step is not None:
            return whole("step", self.step, 1, len(script))
        return len(script) if self.from_step == "end" else whole("step", self.from_step, 0, len(script)) or 0


def what_if(record: Record, options: Options, branch: Branch, measure: str | None, tactics: Tactics = None) -> Study:
    prepared = scripted(record)
    with concerning(branch.moment):
        steps = branch.steps(prepared)
    edited, moment = prepared, {ORIGINAL: _last_step(prepared, steps, record)}
    if branch.edit:
        with concerning(branch.edit):
            edited = prepare(_edited(prepared, steps, branch))
            moment[WHAT_IF] = _last_step(edited, steps, _replayed(edited, record.seed))
    other = Matchup.of(edited, Start(steps, afresh=bool(branch.edit)), tactics)
    if branch.change:
        changed = prepare(edited.document.changed(branch.change, "--change"))
        other = Matchup.of(changed, replace(other.start, before=edited.document), tactics)
    matchups = {ORIGINAL: Matchup.of(prepared, Start(steps), tactics), WHAT_IF: other}
    with concerning("measure"):
        measured = parse_measure(measure, prepared.cast)
        measured.check(other.cast, "the changed scenario")
    change = plain(dict(branch.change or {}))
    labels = {path: path_in_words(edited.document, path) for path in change}
    about = {"moment": moment, "change": change, "labels": labels}

    def work(job: Job) -> Json:
        found = compared(job, matchups, measured, job.other_seed("continuations"), about)
        # The continuations are not runs that `run` can name.
        del found["changed_run"]
        if found["doubt"]:
            found["doubt"]["run"] = None
        job.keep("The fight", record)
        return found

    question = plain(vars(branch)) | {"measure": measured.described()["name"]}
    return Study(run_job("what-if", question, prepared, matchups[ORIGINAL], options, work), options.out)


def _edited(prepared: Prepared, number: int, branch: Branch) -> Document:
    """The script as far as that step. What followed from the step as it was is left to be thrown afresh."""
    original = prepared.spec.script[number - 1]
    step = original.model_dump(
        by_alias=True, exclude_unset=True, exclude_none=True, exclude={"expect", "note", "seed", "run"}
    )
    if branch.instead is not None:
        instead = _keys(branch.instead, "--instead")
        amends = original.job in STAGES or (original.is_action and all(keyword(key, AMENDMENTS) for key in instead))
        if amends:
            step = {key: value for key, value in step.items() if key != "throws" or original.job in STAGES} | instead
        else:
            step = ({"who": original.who} if original.who else {}) | instead
    else:
        if not original.is_action and original.job != "fall":
            remedy = "Give the new dice with --instead, such as 'initiative: {red: 6}' or 'surprise: {red: 6}'."
            raise BadInput(Problem(f"Step {number} is not a person's action.", remedy))
        if original.throws and dice_are_for(original) == NOTHING:
            example = f"--instead 'throws: {one_line(plain(step['throws']))}'"
            raise BadInput(Problem(f"The dice of step {number} are not its own.", f"Change them in {example}."))
        step = {key: value for key, value in step.items() if key not in ("wound", "throws")}
    if branch.dice is not None:
        step["dice"] = list(branch.dice)
    if branch.wound is not None:
        step["wound"] = _keys(branch.wound, "--wound") if isinstance(branch.wound, str) else branch.wound
    script = [*prepared.document.data["script"][: number - 1], step]
    return prepared.document.changed({scalar("script", Origin(f"--{branch.edit}")): script})


def _keys(written: Mapping[str, Any] | str, option: str) -> dict[str, Any]:
    if isinstance(written, str):
        text = written.strip()
        written = parse_yaml(text if text.startswith("{") else f"{{{text}}}", option, numbered=False)
    return dict(written)


def _replayed(prepared: Prepared, seed: int) -> Record:
    try:
        return Simulation.of_script(prepared, seed).finish()
    except Disagreement as error:
        raise BadInput(
            *(Problem(f"It could not have gone that way. {p.cause}", p.remedy) for p in error.problems)
        ) from None


def _last_step(prepared: Prepared, steps: int, record: Record) -> str:
    if not steps:
        return "Start."
    ends = step_ends(prepared.spec.script, record.events, prepared.cast)
    return told(prepared.spec.script[steps - 1], record.events[ends[steps - 1] : ends[steps]])
