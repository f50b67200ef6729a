"""Where fights begin: at the muster, or part-way through a script.

Dice that a script leaves out differ from fight to fight, unless it names a seed. If they fall so that the script cannot
be followed, they are thrown again, so the odds are those given that everything went as written.
"""

from collections.abc import Iterator
from dataclasses import dataclass

from skirmish.engine.sequence import flow
from skirmish.engine.state.fight import Fight
from skirmish.engine.state.memory import Gate
from skirmish.engine.state.person import Person
from skirmish.errors import BadInput, Disagreement, Problem
from skirmish.play.script import ScriptPlayer
from skirmish.prepare import Prepared, Tables, prepare
from skirmish.scenario.document import Document

ATTEMPTS = 2000
RUNS_APART = 2**40
"""Each attempt at a script borrows the dice of a run far beyond any batch."""


@dataclass(frozen=True)
class Start:
    steps: int = 0
    """Play this many steps of the script, and then carry on by tactics."""
    before: Document | None = None
    """Play those steps under this scenario instead, so that a value changes in mid-fight."""
    afresh: bool = False
    """Dice that the last of those steps leaves out are each fight's own, even if the script names a seed."""


@dataclass(frozen=True)
class Stretch:
    """From this step on, the script's missing dice are those of this fight."""

    step: int
    seed: int
    run: int


@dataclass(frozen=True)
class Opening:
    edition: int
    fight: Fight
    """Copy it before playing on: it may be shared."""
    stretches: tuple[Stretch, ...] = ()


def new_fight(tables: Tables, seed: int, run: int) -> Fight:
    fight = Fight(tables.setup, True)
    fight.dice.rekey(seed, run, 0)
    return fight


def carried_on(tables: Tables, other: Fight) -> Fight:
    """A copy to play on, log and all."""
    fight = Fight(tables.setup, True)
    fight.carry_on_from(other)
    fight.log.copy_from(other.log)
    return fight


def play_through(steps: Iterator[None], fight: Fight) -> None:
    for _ in steps:
        flow.tell_sightings(fight)
    flow.tell_sightings(fight)


class Bookmark:
    """How far one script has been played on its own dice, so that a later step need not be reached from the first."""

    def __init__(self) -> None:
        self.step = 0
        self.fight: Fight | None = None
        self.first_open: int | None = None
        """The first of those steps that left dice to the seed."""

    def play(self, prepared: Prepared, tables: Tables, stretch: Stretch, stop: int) -> Fight:
        """It moves up to the last round that begins before `stop`. Within a round, the order of ties depends on it."""
        steps = tables.edition.spec.script
        mark = next((step for step in range(stop, 0, -1) if steps[step - 1].ends_turns), 0)
        marked, self.fight = self.fight, None
        if marked is None or self.step > mark:
            self.step, self.first_open, marked = 0, None, new_fight(tables, stretch.seed, stretch.run)
        self._play(prepared, tables, marked, mark)
        self.step, self.fight = mark, marked
        fight = carried_on(tables, marked)
        self._play(prepared, tables, fight, stop)
        return fight

    def _play(self, prepared: Prepared, tables: Tables, fight: Fight, stop: int) -> None:
        player = ScriptPlayer(prepared, tables, fight)
        try:
            play_through(player.play(self.step, stop, resumed=True), fight)
        finally:
            opens = [each for each in (self.first_open, player.first_open) if each is not None]
            self.first_open = min(opens, default=None)


class Openings:
    def __init__(self, prepared: Prepared, start: Start, bookmark: Bookmark | None = None) -> None:
        self.prepared, self.steps, self.bookmark = prepared, start.steps, bookmark or Bookmark()
        self.scripted = prepared if start.before is None or not start.steps else prepare(start.before)
        self.shared: Opening | None = None
        self.first_open = start.steps - start.afresh
        self.musters: dict[int, Opening] = {}
        self.scratch: Fight | None = None
        if self.scripted is not prepared:
            _require_same_shape(self.scripted, prepared)
        if start.steps:
            self._find_shared_steps()

    def _find_shared_steps(self) -> None:
        spec = self.scripted.spec
        stretch = Stretch(0, spec.seed or 0, spec.run)
        if spec.seed is None:
            self.first_open = 0 if len(self.scripted.editions) > 1 else min(self.first_open, self._first_open(stretch))
        if self.first_open:
            edition = self.scripted.edition_of(stretch.seed, stretch.run)
            fight = self.bookmark.play(self.scripted, self.scripted.editions[edition], stretch, self.first_open)
            self.shared = Opening(edition, fight, (stretch,))
            if self.first_open == self.steps:
                self.shared = self._switched(self.shared)

    def _first_open(self, stretch: Stretch) -> int:
        try:
            self.bookmark.play(self.scripted, self.scripted.editions[0], stretch, self.steps)
        except Disagreement:
            if self.bookmark.first_open is None:
                raise
        return self.steps if self.bookmark.first_open is None else min(self.steps, self.bookmark.first_open)

    def _play(self, stretch: Stretch, stop: int) -> Opening:
        shared = self.shared
        edition = shared.edition if shared else self.scripted.edition_of(stretch.seed, stretch.run)
        tables = self.scripted.editions[edition]
        if shared is None:
            fight = new_fight(tables, stretch.seed, stretch.run)
        else:
            fight = self.scratch = self.scratch or Fight(tables.setup, True)
            fight.copy_from(shared.fight)
            fight.log.events = shared.fight.log.events.copy()
            flow.rekey(fight, stretch.seed, stretch.run)
        play_through(ScriptPlayer(self.scripted, tables, fight).play(stretch.step, stop), fight)
        return Opening(edition, fight, (*(shared.stretches if shared else ()), stretch))

    @property
    def fixed(self) -> Opening | None:
        """The opening of every fight, if they all have the same."""
        if self.steps == 0:
            return self._muster(0) if len(self.prepared.editions) == 1 else None
        return self.shared if self.first_open == self.steps else None

    def opening(self, seed: int, run: int) -> Opening:
        if fixed := self.fixed:
            return fixed
        if self.steps == 0:
            return self._muster(self.prepared.edition_of(seed, run))
        for attempt in range(ATTEMPTS):
            try:
                stretch = Stretch(self.first_open, seed, (run + attempt * RUNS_APART) % 2**63)
                return self._switched(self._play(stretch, self.steps))
            except Disagreement:
                if attempt == ATTEMPTS - 1:
                    raise
        raise AssertionError

    def _muster(self, edition: int) -> Opening:
        if edition not in self.musters:
            self.musters[edition] = Opening(edition, Fight(self.prepared.editions[edition].setup, False))
        return self.musters[edition]

    def _switched(self, opening: Opening) -> Opening:
        """The same moment under the changed scenario. Anyone whose weapons it changes is handed the new ones."""
        if self.scripted is self.prepared:
            return opening
        fight = Fight(self.prepared.editions[opening.edition].setup, True)
        fight.copy_from(opening.fight)
        fight.log.events = opening.fight.log.events
        for person, before in zip(fight.people, opening.fight.people, strict=True):
            issued, was = ([(arm.weapon.name, arm.rounds) for arm in each.profile.arms] for each in (person, before))
            if person.in_action() and issued != was:
                person.take_arms(person.profile.arms, fight.setup.weapons)
        keep_progress(fight, opening.fight)
        return Opening(opening.edition, fight, opening.stretches)


def keep_progress(fight: Fight, before: Fight) -> None:
    """After a copy from a fight under other orders."""
    for person, was in zip(fight.people, before.people, strict=False):
        _keep_progress(person, was)


def _keep_progress(person: Person, before: Person) -> None:
    """An order that they had already stands where it stood, wherever it now comes in the list. A new one begins."""
    had, has = (
        [(order.text, [place.name for place in order.route]) for order in each.order_list.orders]
        for each in (before, person)
    )
    unmatched = dict(enumerate(had))
    for index, order in enumerate(has):
        was = next((number for number, old in unmatched.items() if old == order), None)
        if was is None:
            person.memory.gates[index], person.memory.legs[index] = Gate.WAITING, 0
        else:
            person.memory.gates[index], person.memory.legs[index] = before.memory.gates[was], before.memory.legs[was]
            del unmatched[was]


def _require_same_shape(before: Prepared, after: Prepared) -> None:
    def shape(prepared: Prepared) -> object:
        cast = prepared.cast
        grounds = [
            (list(each.battlefield.names), list(each.names.units), each.names.doors) for each in prepared.editions
        ]
        return cast.people, cast.side_of, cast.outcomes, grounds, [len(each.setup.groups) for each in prepared.editions]

    weapons = before.cast.weapons
    if shape(before) != shape(after) or after.cast.weapons[: len(weapons)] != weapons:
        cause = "Who is in a fight, and the layout of its map, cannot change once it has begun."
        raise BadInput(Problem(cause, "Make that change from the start, with `compare`.", after.document.source))
