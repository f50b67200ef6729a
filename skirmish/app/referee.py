"""The game master's screen."""

from dataclasses import replace
from typing import Any

from skirmish.api import Game
from skirmish.app.aims import ways_to_win
from skirmish.app.picture import Picture
from skirmish.app.saved import State
from skirmish.output.story import latest
from skirmish.play.decisions import Decision
from skirmish.play.questions import Question
from skirmish.play.situation import Situation
from skirmish.prepare import Cast
from skirmish.report.sides import looks
from skirmish.scenario import catalogue

Json = dict[str, Any]


def referees_screen(state: State, picture: Picture, whole: bool) -> Json:
    line = state.line
    game, now = line.game, Situation(line.game)
    asked, cast = game.question, now.play.prepared.cast
    before = replace(line, at=line.at - 1).game.events if line.at > 1 and not line.steps[line.at - 1].loads else None
    log = game.events
    screen = picture.of(log, asked.so_far if asked else (), len(log if before is None else before), whole)
    return screen | {
        "revision": state.revision,
        "title": state.title,
        "looks": looks(cast.sides),
        "camps": now.camp_of,
        "cast": cast_of(cast),
        "table": state.table,
        "dice": state.dice,
        "screens": state.screens,
        "turns": now.turns(),
        "turn": now.turn(),
        "sheets": {person["name"]: now.sheet(person["name"]) for person in screen["people"]},
        "awaited": now.awaited(),
        "aims": ways_to_win(now.play.tables.edition.spec),
        "things": now.things(),
        "question": asked and (_dice(game, asked) if asked.kind == "dice" else _action(game, asked)),
        "outcome": game.outcome and latest(log, 1)[0][-1].text,
        "lines": [{"name": each.name, "file": each.file} for each in state.lines],
        "line": line.file,
        "undo": line.at - 1,
        "redo": len(line.steps) - line.at,
    }


def cast_of(cast: Cast) -> list[Json]:
    people = list(zip(cast.people, cast.side_of, strict=True))
    return [
        {"side": side, "fights": cast.outcome_of[number] is not None}
        | {"people": [who for who, theirs in people if theirs == number]}
        for number, side in enumerate(cast.sides)
    ]


def kit_of(game: Game) -> Json:
    """What the referee can hand out."""
    spec = Situation(game).play.tables.edition.spec
    return {"weapons": list(catalogue.weapons(spec)), "armour": list(catalogue.armour(spec))}


def _dice(game: Game, asked: Question) -> Json:
    waiting = game._pause.answers.action
    return _odds(asked) | {
        "kind": "dice",
        "who": asked.who,
        "purpose": asked.purpose,
        "dice": asked.dice,
        "takes_total": asked.takes_total,
        "action": _choice(waiting) if isinstance(waiting, Decision) else None,
    }


def _action(game: Game, asked: Question) -> Json:
    now, choices = Situation(game), asked.choices
    question = {"kind": "boost" if now.asks_to_boost else "action", "who": asked.who, "left": asked.actions_left}
    if now.asks_to_boost:
        return question | {"choices": list(map(_choice, choices))}
    field = now.play.tables.battlefield
    listed = [_choice(each) | _odds(each) for each in choices]
    for choice, each in zip(listed, choices, strict=True):
        if each.verb == "move" and (not field.square or each.target in field.places):
            choice["ends"] = now.end_of_move(each)
    others = (who for who, fate in game.people().items() if fate.presence == "in action" and who != asked.who)
    objections = {who: now.objection_to(Decision("attack", who)) for who in others}
    return question | {"choices": listed, "no_attack": {who: why for who, why in objections.items() if why}}


def _choice(decision: Decision) -> Json:
    return {"verb": decision.verb, "target": decision.target} | ({"weapon": decision.weapon} if decision.weapon else {})


def _odds(throw: Decision | Question) -> Json:
    modifiers = [[part.name, part.value] for part in throw.modifiers if not part.waived]
    if throw.needs is None:
        return {"modifiers": modifiers} if modifiers else {}
    return {"needs": throw.needs, "chance": round(throw.chance or 0, 3), "modifiers": modifiers}
