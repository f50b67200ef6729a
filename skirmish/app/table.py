"""One game at the table, with the other lines that have been tried. A change is on disk before anyone is shown it."""

from dataclasses import replace
from pathlib import Path
from secrets import token_urlsafe
from threading import RLock

from skirmish.api import Scenario
from skirmish.app import commands
from skirmish.app.commands import AnyCommand, Branch, Dice, NewGame, OnLine, Rewind, Seat, Seats
from skirmish.app.lines import Line, Taking, from_script
from skirmish.app.saved import GAME, SCENARIO, GameFolder, State
from skirmish.batch.options import new_seed
from skirmish.errors import BadInput, Problem, did_you_mean
from skirmish.play.situation import Situation
from skirmish.prepare import Cast
from skirmish.scenario.spelling import quoted

THE_TABLE = "The table"
MOST_LINES = 30


class Stale(Exception):
    """The command was given on a page that no longer shows the game as it is."""


class Table:
    def __init__(self, folder: Path) -> None:
        self.files, self.lock = GameFolder(folder), RLock()
        self._state: State | None = None

    @property
    def state(self) -> State:
        with self.lock:
            if self._state is None or self.files.changed_elsewhere:
                self._state = self.files.read()
            return self._state

    def begin(self, state: State) -> None:
        state.line.scenario.save(self.files.folder / SCENARIO)
        self._keep(state)

    def carry_out(self, command: AnyCommand) -> None:
        with self.lock:
            state = self.state
            if command.revision != state.revision:
                raise Stale
            self._keep(replace(self._after(state, command), revision=state.revision + 1))

    def _keep(self, state: State) -> None:
        self.files.write(state)
        self._state = state

    def _after(self, state: State, command: AnyCommand) -> State:
        line = state.line
        match command:
            case Rewind():
                at = line.at + (command.steps if command.do == "redo" else -command.steps)
                return state.with_line(replace(line, at=max(1, min(len(line.steps), at))))
            case Branch():
                tried = replace(line, steps=line.steps[: line.at])
                return replace(self._with_copy(state, tried, "Tried"), shown=len(state.lines))
            case OnLine():
                return _on_line(state, command)
            case Seat():
                return replace(state, table=_seated(command, _cast(line)), dice=command.dice)
        taking = Taking(line, line.game, _throwers(state.table, state.dice, _cast(line)))
        commands.play(taking, command, state.table)
        after = _with_newcomers(state.with_line(line.then(taking.step)), _cast(line))
        # One step taken back is a slip. More may be wanted again, so they are kept as a line of their own.
        if len(line.steps) - line.at > 1 and len(state.lines) < MOST_LINES:
            return self._with_copy(after, replace(line, at=len(line.steps)), "Taken back")
        return after

    def _with_copy(self, state: State, line: Line, why: str) -> State:
        if len(state.lines) >= MOST_LINES:
            raise BadInput(Problem(f"This game has {MOST_LINES} lines, which is the limit.", "Drop one of them."))
        file = self.files.free_name("line")
        name = f"{why} in round {Situation(line.game).round} ({file.removesuffix('.yaml').replace('-', ' ')})"
        return replace(state, lines=(*state.lines, replace(line, name=name, file=file)))


def new_game(scenario: Scenario, request: NewGame) -> State:
    cast = scenario._prepared.cast
    table = _seated(request, cast)
    throwers = _throwers(table, request.dice, cast)
    *steps, last = from_script(scenario.steps * request.from_script, throwers)
    line = Line(THE_TABLE, GAME, SCENARIO, scenario, new_seed() if request.seed is None else request.seed, (), 0)
    taking = Taking(line, None, throwers)
    taking.make(last.moves[0])
    commands.pass_boosts(taking, table)
    line = replace(line, steps=(*steps, taking.step), at=len(steps) + 1)
    title = scenario.title + ("" if request.variant == "base" else f" ({request.variant})")
    return State(1, title, (line,), 0, table, request.dice, {camp: token_urlsafe(12) for camp in cast.outcomes[:-1]})


def _cast(line: Line) -> Cast:
    return Situation(line.game).play.prepared.cast


def _seated(seats: Seats, cast: Cast) -> tuple[str, ...]:
    if strangers := [who for who in seats.table if who not in cast.people]:
        raise BadInput(
            Problem(f"There is nobody called {quoted(strangers[0])}.", did_you_mean(strangers[0], cast.people))
        )
    return tuple(who for who in cast.people if who in seats.table)


def _throwers(table: tuple[str, ...], dice: Dice, cast: Cast) -> tuple[str, ...]:
    return {"none": (), "table": table, "all": cast.people}[dice]


def _with_newcomers(state: State, before: Cast) -> State:
    """Someone whom the referee adds to a side that is all at the table is at the table too."""
    cast = _cast(state.line)
    mixed = {side for who, side in zip(before.people, before.side_of, strict=True) if who not in state.table}
    people, known = zip(cast.people, cast.side_of, strict=True), {*before.people, *state.table}
    new = [who for who, side in people if who not in known and side not in mixed]
    return replace(state, table=(*state.table, *new))


def _on_line(state: State, command: OnLine) -> State:
    lines = list(state.lines)
    number = next((n for n, line in enumerate(lines) if line.file == command.line), None)
    if number is None or (number == 0 and command.do != "show"):
        raise BadInput(Problem("That is none of the lines that have been tried.", "Choose one from the list."))
    if command.do == "show":
        return replace(state, shown=number)
    if command.do == "drop":
        del lines[number]
    else:
        table, other = lines[0], lines[number]
        name = f"The table as it was in round {Situation(table.game).round}"
        lines[0], lines[number] = replace(other, name=THE_TABLE, file=GAME), replace(table, name=name, file=other.file)
    return replace(state, lines=tuple(lines), shown=0)
