"""The unit of work: some consecutive fights of one scenario, and what is kept of them."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, field, replace
from functools import lru_cache
from typing import TYPE_CHECKING, Any, Literal, Protocol
from uuid import uuid4

import numpy as np

from skirmish.batch.figures import Array, Figures, figures_of
from skirmish.batch.measures import Measure
from skirmish.batch.tally import brief_tally, full_tally
from skirmish.engine import COMPILED
from skirmish.errors import Disagreement, Problem
from skirmish.play import Start
from skirmish.play.decisions import Decision
from skirmish.play.openings import Bookmark
from skirmish.play.player import Player
from skirmish.prepare import Cast, Prepared, prepare, prepare_again
from skirmish.scenario.document import Document
from skirmish.scenario.tree import is_choice

if TYPE_CHECKING:
    from skirmish.play.tactics import Tactic

Engine = Literal["fast", "simpy"]
Tactics = Mapping[str, "Tactic"] | None
Harvest = dict[str, dict[str, Array]]
"""What a chunk gives: any of `tally`, `scores`, `fights` and `wounds`, each a set of named arrays."""


class Series(Protocol):
    """Several fights to each run, as in a campaign. It must pickle."""

    def fingerprint(self) -> str: ...

    def player(self, engine: Engine) -> "Callable[[Chunk], Harvest]": ...


@dataclass(frozen=True)
class Matchup:
    """One thing to be played many times: a scenario, where its fights begin, and any tactics written in Python."""

    document: Document
    cast: Cast
    start: Start
    tactics: Tactics
    key: str = field(default_factory=lambda: uuid4().hex)
    """By which a worker knows the scenario again."""
    varied: bool = False
    """It is one of a study's changes to the scenario that was asked about."""
    changes: Mapping[str, Any] = field(default_factory=dict)
    """Still to be made, by whoever plays it. `cast` is from before them."""
    series: Series | None = None
    """It is played in place of the scenario, which is only its first fight."""

    @classmethod
    def of(cls, prepared: Prepared, start: Start | None = None, tactics: Tactics = None) -> "Matchup":
        return cls(prepared.document, prepared.cast, start or Start(), tactics)

    def of_document(self, document: Document, beside: Prepared) -> "Matchup":
        """Another scenario, begun and played in the same way."""
        other = Matchup.of(prepare_beside(beside, document), self.start, self.tactics)
        return replace(other, varied=document is not self.document)

    def with_changes(self, changes: Mapping[str, Any]) -> "Matchup":
        """Unchecked, so that a search need not prepare each of its many candidates twice."""
        return replace(self, key=uuid4().hex, changes=changes)

    def light(self) -> "Matchup":
        """The same fights, for sending to a worker."""
        before = self.start.before and lightened(self.start.before)
        return replace(self, document=lightened(self.document), start=replace(self.start, before=before))

    def at_step(self, steps: int) -> "Matchup":
        return replace(self, start=replace(self.start, steps=steps))


@dataclass(frozen=True)
class Wants:
    tally: Literal["none", "brief", "full"] = "none"
    measures: tuple[Measure, ...] = ()
    """Each is scored for every fight."""
    rows: bool = False


@dataclass(frozen=True)
class Chunk:
    matchup: Matchup
    engine: Engine
    seed: int
    first: int
    count: int
    wants: Wants
    choice: Decision | None = None
    """The first action of each fight."""


def chunks_of(matchup: Matchup, engine: Engine, seed: int, runs: range, wants: Wants, parts: int) -> Iterator[Chunk]:
    """Chunks of about a tenth of a second, and about `parts` of them if that makes them smaller.

    Their size never depends on the clock, so an interrupted job finds the same ones again.
    """
    people = len(matchup.cast.people)
    size = min(20_000, 850_000 // (people * (people + 20) + 1))
    if engine == "simpy" or not COMPILED:
        size //= 20
    size = max(1, min(size, max(50, -(-len(runs) // parts))))
    for first in runs[::size]:
        yield Chunk(matchup, engine, seed, first, min(size, runs.stop - first), wants)


def prepare_beside(other: Prepared | None, document: Document) -> Prepared:
    """On the other's ground if it is the same, with all that has been worked out about it."""
    # A map is known by its text, which leaves out the content of its file and, with no map, the sides' names.
    if other and _same_maps(other.document, document) and _sides(other.document) == _sides(document):
        return prepare_again(other, document)
    return prepare(document)


def _same_maps(one: Document, other: Document) -> bool:
    """A forked worker begins with the pictures, and is sent scenarios that lack them."""
    return one.attachments == other.attachments or lightened(one).attachments == other.attachments


def lightened(document: Document) -> Document:
    """Without the pictures in its maps, which decide nothing."""
    return replace(document, attachments=_without_pictures(*document.attachments.items()), overrides=None)


@lru_cache(maxsize=2)
def _without_pictures(*maps: tuple[str, bytes]) -> dict[str, bytes]:
    if not maps:
        return {}
    from skirmish.ground.vtt import without_picture

    return {name: without_picture(name, content) for name, content in maps}


def _sides(document: Document) -> object:
    sides = document.tree.get("sides")
    return list(sides) if isinstance(sides, dict) and not is_choice(sides) else document


class Bench:
    """Plays chunks, and keeps the last scenario's tables for the next one. Jobs play each scenario at a stretch."""

    def __init__(self) -> None:
        self._prepared: tuple[str, Prepared] | None = None
        self._player: tuple[object, Player] | None = None
        self._series: tuple[object, Callable[[Chunk], Harvest]] | None = None
        self._bookmark = Bookmark()

    def set_up(self, matchup: Matchup, prepared: Prepared) -> None:
        self._prepared, self._bookmark = (matchup.key, prepared), Bookmark()

    def player(self, chunk: Chunk) -> Player:
        matchup = chunk.matchup
        key = matchup.key, matchup.start.steps, chunk.engine
        if self._player is None or self._player[0] != key:
            self._player = None
            if self._prepared is None or self._prepared[0] != matchup.key:
                document = matchup.document.changed(matchup.changes) if matchup.changes else matchup.document
                self.set_up(matchup, prepare_beside(self._prepared[1] if self._prepared else None, document))
            assert self._prepared is not None
            start, tactics, bookmark = matchup.start, matchup.tactics, None if matchup.start.before else self._bookmark
            player = Player(self._prepared[1], start=start, tactics=tactics, engine=chunk.engine, bookmark=bookmark)
            self._player = key, player
        return self._player[1]

    def play(self, chunk: Chunk) -> Harvest:
        if series := chunk.matchup.series:
            if self._series is None or self._series[0] != (chunk.matchup.key, chunk.engine):
                self._series = (chunk.matchup.key, chunk.engine), series.player(chunk.engine)
            return self._series[1](chunk)
        try:
            return self._play(chunk)
        except Disagreement as error:
            if not chunk.matchup.varied:
                raise
            cause = "That is under one of the changes that this study tries, which count from the start of the fight."
            remedy = "To make a change part-way, use `what-if` with --change."
            raise Disagreement(*error.problems, Problem(cause, remedy), events=error.events) from None

    def _play(self, chunk: Chunk) -> Harvest:
        player, kept = self.player(chunk), self._player
        # A fight cut short by an error may leave the player half-way through it.
        self._player = None
        rows = player.play(chunk.seed, chunk.first, chunk.count, chunk.choice)
        self._player = kept
        return harvest(Figures(rows, player.prepared.cast), chunk)


def harvest(figures: Figures, chunk: Chunk) -> Harvest:
    wants = chunk.wants
    kept: Harvest = {}
    if wants.tally == "brief":
        kept["tally"] = brief_tally(figures, chunk.first)
    elif wants.tally == "full":
        kept["tally"] = full_tally(figures, chunk.first)
    if wants.measures:
        kept["scores"] = {"all": _narrowed(np.stack([measure.scores(figures) for measure in wants.measures]))}
    if wants.rows:
        fights = figures.fights | {f"side {figure}": figures.by_side(figure) for figure in figures_of(figures.cast)}
        kept["fights"] = {name: _narrowed(column) for name, column in fights.items()}
        kept["wounds"] = {name: _narrowed(column) for name, column in figures.wounds.items()}
    return kept


def _narrowed(column: Array) -> Array:
    """In the fewest bytes, for the pipe and the disk."""
    return column.astype(np.min_scalar_type(-int(column.max(initial=0)) - 1))
