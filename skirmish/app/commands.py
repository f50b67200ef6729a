"""What the game master's page can ask of a game, and how the game is played on for each."""

from collections.abc import Callable, Collection
from typing import Annotated, Any, Literal

from pydantic import BaseModel, ConfigDict, Field, TypeAdapter, ValidationError

from skirmish import events as ev
from skirmish.app.lines import Taking
from skirmish.errors import BadInput, Problem
from skirmish.play.questions import Question
from skirmish.play.situation import Situation
from skirmish.scenario import limits

Name = Annotated[str, Field(max_length=2 * limits.NAME_LENGTH)]
Dice = Literal["none", "table", "all"]
"""Whose dice the table throws."""
MOST_TO_FINISH = 5000
MOST_MOVES = 5000
"""In one step."""


class Request(BaseModel):
    model_config = ConfigDict(extra="forbid", strict=True)


def read_request(reader: "TypeAdapter[Any]", body: object) -> Any:
    try:
        return reader.validate_python(body)
    except ValidationError as error:
        fault = error.errors()[0]
        where = ".".join(map(str, fault["loc"]))
        raise BadInput(Problem(f"The request cannot be read ({where}: {fault['msg']}).", "Reload the page.")) from None


class Seats(Request):
    table: list[Name] = []
    """The people whom the table plays."""
    dice: Dice = "table"


class NewGame(Seats):
    scenario: Annotated[str, Field(max_length=1000)]
    variant: Name = "base"
    from_script: bool = False
    seed: Annotated[int, Field(ge=0, le=limits.SEED)] | None = None


class Command(Request):
    revision: int
    """Of the game as the page shows it. If the game has moved on since, nothing is done."""


class Act(Command):
    do: Literal["act"]
    verb: Name
    target: Name = ""
    weapon: Name | None = None
    ruling: dict[Literal["dm", "waive", "extra_action", "wound", "note"], Any] = {}


class Go(Command):
    """Toward a place that one move may not reach."""

    do: Literal["go"]
    to: Name
    all_the_way: bool = False


class Throw(Command):
    do: Literal["throw"]
    dice: list[int] | int | None = None


class Follow(Command):
    """Leave it to the orders, for one action, for the rest of the turn, until the table's turn, or to the end."""

    do: Literal["step", "turn", "on", "finish"]


class Rule(Command):
    do: Literal["rule"]
    step: dict[str, Any]


class Rewind(Command):
    do: Literal["undo", "redo"]
    steps: Annotated[int, Field(ge=1)] = 1


class Branch(Command):
    do: Literal["try"]


class OnLine(Command):
    do: Literal["show", "adopt", "drop"]
    line: Name


class Seat(Command, Seats):
    do: Literal["seat"]


Playing = Act | Go | Throw | Follow | Rule
AnyCommand = Annotated[Playing | Rewind | Branch | OnLine | Seat, Field(discriminator="do")]


def play(taking: Taking, command: Playing, table: Collection[str]) -> None:
    asked = taking.game.question
    if isinstance(command, Rule):
        taking.make({"rule": command.step})
    elif asked is None:
        raise BadInput(Problem("The fight is over.", "Undo goes back."))
    elif isinstance(command, Act):
        taking.make(_action(asked, command))
    elif isinstance(command, Go):
        _go(taking, asked, command)
    elif isinstance(command, Throw):
        taking.make(command.dice)
    elif command.do == "finish":
        while taking.game.question and len(taking.step.moves) < MOST_TO_FINISH:
            taking.make(None)
    else:
        taking.make(None)
        _follow_while(taking, _goes_on(taking, command, asked, table))
    pass_boosts(taking, table)


def pass_boosts(taking: Taking, table: Collection[str]) -> None:
    """Nobody wants to step through the whole enemy's choice of initiative."""
    _follow_while(taking, lambda asked: Situation(taking.game).asks_to_boost and asked.who not in table)


def _follow_while(taking: Taking, goes_on: Callable[[Question], bool]) -> None:
    for _ in range(MOST_MOVES):
        if (asked := taking.game.question) is None or asked.kind == "dice" or not goes_on(asked):
            return
        taking.make(None)


def _goes_on(taking: Taking, command: Follow, first: Question, table: Collection[str]) -> Callable[[Question], bool]:
    if command.do == "step":
        return lambda asked: False
    if command.do == "turn":
        return lambda asked: (asked.who, asked.round) == (first.who, first.round)
    # With nobody at the table able to act, it would run to the end of the fight.
    able = any(turn["who"] in table and turn["actions"] for turn in Situation(taking.game).turns())
    return lambda asked: asked.who not in table and asked.round <= first.round + able


def _action(asked: Question, act: Act) -> dict[str, Any]:
    if not act.ruling:
        return {"verb": act.verb, "target": act.target, "weapon": act.weapon}
    if act.verb in ("watch", "search"):
        deed = {"watch": "search" if act.verb == "search" else "enemy"}
    elif act.target or act.verb == "overwatch":
        deed = {"toward" if act.verb == "move" else act.verb: act.target or "everywhere"}
    else:
        deed = {"do": act.verb}
    return {"rule": {"who": asked.who, **deed, **({"with": act.weapon} if act.weapon else {}), **act.ruling}}


def _go(taking: Taking, first: Question, go: Go) -> None:
    """They stop when they are there, or when anything happens that a player would want to think about."""
    for moves in range(first.actions_left):
        before = len(taking.game.events)
        try:
            taking.make({"rule": {"who": first.who, "toward": go.to}})
        except BadInput:
            if moves == 0:
                raise
            return
        news, asked = taking.game.events[before:], taking.game.question
        there = any(isinstance(event, ev.Moved) and event.through[-1].name == event.toward.name for event in news)
        quiet = all(isinstance(event, ev.Moved | ev.DoorOpened | ev.Noticed) or _lost_sight(event) for event in news)
        same_turn = asked is not None and (asked.kind, asked.who, asked.round) == ("action", first.who, first.round)
        if there or not (go.all_the_way and quiet and same_turn):
            return


def _lost_sight(event: ev.Event) -> bool:
    return isinstance(event, ev.Sighting) and not event.in_sight
