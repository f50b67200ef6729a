"""The players' screen. All that it has of the other sides comes through `Viewpoint`."""

import json
from typing import Any

from skirmish import events as ev
from skirmish.api import Game
from skirmish.app.aims import aims_of
from skirmish.app.explored import Explored
from skirmish.app.picture import Picture, carries_on
from skirmish.app.scripts import digest
from skirmish.output.viewpoint import Viewpoint
from skirmish.play.situation import Situation
from skirmish.report.sides import looks

Json = dict[str, Any]


class PlayersScreen:
    def __init__(self, camp: str) -> None:
        self.camp, self._picture = camp, Picture()
        self._view: Viewpoint | None = None
        self._explored: Explored | None = None
        self._read = 0
        self._last: ev.Event | None = None
        self._shown: tuple[Game, bool, Json] | None = None

    def viewpoint(self, game: Game) -> Viewpoint:
        log = game.events
        if self._view is None or not carries_on(log, self._read, self._last):
            self._view = Viewpoint(Situation(game).camp_of, self.camp)
        self._read, self._last = len(log), log[-1] if log else None
        return self._view.read(log)

    def of(self, game: Game, whole: bool = False) -> Json:
        """It has a digest in place of a revision, which would count the steps that were not seen."""
        if self._shown is None or self._shown[0] is not game or self._shown[1] != whole:
            screen = self._made(game, whole)
            self._shown = game, whole, screen | {"digest": digest(json.dumps(screen))}
        return self._shown[2]

    def _made(self, game: Game, whole: bool) -> Json:
        now, view = Situation(game), self.viewpoint(game)
        picture = self._picture.of(view.events, (), _last_deed(view.events), whole)
        sheets = {view.names.get(who, who): now.sheet(who) for who in game.people() if view.is_own(who)}
        for turn in now.turns():
            # It lapses when their turn comes, and that moment would tell who else has had one.
            if turn["who"] in sheets and not turn["actions"]:
                sheets[turn["who"]]["overwatch"] = False
        sides, field = looks(now.camp_of), now.play.tables.battlefield
        self._explored = self._explored or Explored(field)
        sight = now.spots_in_sight(self.camp) if field.square else []
        return picture | {
            "camp": self.camp,
            "looks": {person["side"]: sides[person["side"]] for person in picture["people"]},
            "turns": _turns_in_view(now, view),
            "sheets": sheets,
            "sight": sight if field.square and not game.outcome else None,
            "explored": sorted(self._explored.by(view).union(sight)) if field.square else None,
            "aims": aims_of(now.play.tables.edition.spec, [s for s, camp in now.camp_of.items() if camp == self.camp]),
            "over": game.outcome is not None,
        }


def _turns_in_view(now: Situation, view: Viewpoint) -> list[Json]:
    """The first of them who can act is shown as next, whether or not someone unseen comes before."""
    turns, done = [], True
    for turn in now.turns():
        if view.sees(who := turn["who"]):
            done = done and (turn["done"] or not turn["actions"])
            turns.append((turn if view.is_own(who) else {"who": view.names[who]}) | {"done": done})
    return turns


def _last_deed(events: list[ev.Event]) -> int:
    """One from before the last round is old news."""
    deeds = (
        place
        for place in reversed(range(len(events)))
        if isinstance(events[place], ev.Action | ev.Exploded | ev.ShellFell)
    )
    return next((place for place in deeds if events[place].round >= events[-1].round - 1), len(events))
