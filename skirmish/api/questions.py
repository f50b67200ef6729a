"""The questions that take many fights to answer. They import their work on first use."""

from collections.abc import Iterable, Mapping, Sequence
from typing import TYPE_CHECKING, Any, Literal, Unpack

from skirmish.batch.options import OptionArguments, Options

if TYPE_CHECKING:
    from skirmish.api.reports import Batch, Study
    from skirmish.batch.chunks import Matchup, Tactics
    from skirmish.play import Record, Start
    from skirmish.prepare import Prepared

FromStep = int | Literal["end"]


class Odds(OptionArguments, total=False):
    tactics: "Tactics"


class Playing(Odds, total=False):
    """What every question about a scenario takes."""

    from_step: FromStep


class ScenarioQuestions:
    """Each takes `runs` or `precision`, `seed`, `workers` or `scheduler`, `engine`, `out`, `overwrite`, `resume`,
    `progress`, `from_step` and `tactics`."""

    _prepared: "Prepared"

    if TYPE_CHECKING:

        def _start(self, from_step: FromStep) -> Start: ...

    def batch(self, *, rows: str = "parquet", **playing: Unpack[Playing]) -> "Batch":
        """The odds. With `out`, each fight and each wound is kept as a row of `parquet` or `csv`, or `none` is."""
        return self._batch(self._start(playing.pop("from_step", 0)), rows, playing)

    def _batch(self, start: "Start", rows: str, playing: Odds) -> "Batch":
        from skirmish.api.reports import Batch
        from skirmish.batch.run import run_batch

        return Batch._of(run_batch(*self._subject_from(start, playing), rows), self._prepared)

    def compare(
        self,
        variants: Iterable[str] | Mapping[str, dict[str, Any]] | None = None,
        *,
        base: str | None = None,
        measure: str | None = None,
        **playing: Unpack[Playing],
    ) -> "Study":
        """Variants on the same dice: all of the file's, some by name, or new ones as `{name: {path: value}}`."""
        from skirmish.api.reports import Study
        from skirmish.studies.compare import compare

        return Study._of(compare(*self._subject(playing), variants, base, measure), self._prepared)

    def sweep(
        self,
        vary: Mapping[str, Any],
        *,
        cells: int | None = None,
        measure: str | None = None,
        **playing: Unpack[Playing],
    ) -> "Study":
        """Every combination of `{path: values}`, or a Latin hypercube of that many `cells`."""
        from skirmish.api.reports import Study
        from skirmish.studies.sweep import sweep

        return Study._of(sweep(*self._subject(playing), vary, cells, measure), self._prepared)

    def sensitivity(
        self,
        vary: Mapping[str, Any] | None = None,
        *,
        measure: str | None = None,
        sobol: bool = False,
        samples: int | None = None,
        **playing: Unpack[Playing],
    ) -> "Study":
        """Changes ranked by their effect: the usual ones, or each of `{path: values}`."""
        from skirmish.api.reports import Study
        from skirmish.studies.sensitivity import sensitivity

        return Study._of(sensitivity(*self._subject(playing), vary, measure, sobol, samples), self._prepared)

    def solve(
        self,
        vary: Mapping[str, Any],
        target: float | str = "50%",
        *,
        measure: str | None = None,
        **playing: Unpack[Playing],
    ) -> "Study":
        """The value of one path that brings the measure to the target."""
        from skirmish.api.reports import Study
        from skirmish.studies.solve import solve

        return Study._of(solve(*self._subject(playing), vary, target, measure), self._prepared)

    def plan(
        self,
        side: str,
        *,
        fights: int | None = None,
        measure: str | None = None,
        limits: str | Iterable[str] = (),
        fixed: str | Iterable[str] = (),
        start_in: str | Iterable[str] = (),
        replies: int = 0,
        **playing: Unpack[Odds],
    ) -> "Study":
        """The side's best orders, from a search of about so many `fights`, which takes the place of `runs`."""
        from skirmish.api.reports import Study
        from skirmish.studies.planning.study import plan

        subject = self._subject_from(self._start(0), playing)
        return Study._of(plan(*subject, side, fights, measure, limits, fixed, start_in, replies), self._prepared)

    def _subject(self, playing: Playing) -> tuple["Prepared", "Matchup", Options]:
        return self._subject_from(self._start(playing.pop("from_step", 0)), playing)

    def _subject_from(self, start: "Start", playing: Odds) -> tuple["Prepared", "Matchup", Options]:
        from skirmish.batch.chunks import Matchup

        matchup = Matchup.of(self._prepared, start, playing.pop("tactics", None))
        return self._prepared, matchup, Options.checked(playing)


class FightQuestions:
    """`seed` is for the continuations, and `tactics` are those that they obey."""

    _record: "Record"

    def turning_points(
        self,
        *,
        measure: str | None = None,
        all_steps: bool = False,
        tactics: "Tactics" = None,
        **options: Unpack[OptionArguments],
    ) -> "Study":
        """The chance of winning after each step, and the steps that moved it most."""
        from skirmish.api.reports import Study
        from skirmish.studies.turning_points import turning_points

        study = turning_points(self._record, Options.checked(options), measure, tactics, all_steps=all_steps)
        return Study._of(study, self._record.prepared)

    def what_if(
        self,
        *,
        step: int | None = None,
        dice: Sequence[int] | None = None,
        wound: Any = None,
        instead: Mapping[str, Any] | str | None = None,
        from_step: FromStep | None = None,
        round: int | None = None,
        change: Mapping[str, Any] | None = None,
        measure: str | None = None,
        tactics: "Tactics" = None,
        **options: Unpack[OptionArguments],
    ) -> "Study":
        """The odds had a `step` had other `dice`, another `wound` or another action `instead`; or had values
        undergone a `change` after `from_step` or as a `round` began."""
        from skirmish.api.reports import Study
        from skirmish.studies.what_if import Branch, what_if

        branch = Branch(step, dice, wound, instead, from_step, round, change)
        study = what_if(self._record, Options.checked(options), branch, measure, tactics)
        return Study._of(study, self._record.prepared)
