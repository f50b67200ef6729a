"""The doors and smoke that each camp knows of. The log does not say, so it is judged from the stored map."""

from collections.abc import Collection, Sequence
from functools import cached_property
from typing import Any

import numpy as np

from skirmish.ground.barriers import Barriers
from skirmish.ground.battlefield import Drawing
from skirmish.ground.floor_plan import Barrier, Kind
from skirmish.ground.footing import touching

Json = dict[str, Any]
Point = Sequence[float]
_MIDDLE_AND_RIM = (0, 0), (1, 0), (0, 1), (-1, 0), (0, -1)


class Fog:
    """Only walls and shut doors hide anything here. Height, darkness and smoke itself do not."""

    def __init__(self, drawing: Drawing, camps: Sequence[str]) -> None:
        self._drawing = drawing
        self._at_first: dict[str, bool] = {door["name"]: door["open"] for door in drawing["doors"]}
        self._known: dict[str, Json] = {camp: {"doors": {}, "smoke": []} for camp in camps}

    def look(self, camp: str, eyes: Sequence[Point], field: Json, handled: Collection[str]) -> Json:
        """What changes in a camp's idea of the field, when it looks from these points and has `handled` some doors."""
        known, doors = self._known[camp], self._at_first | field["doors"]
        noticed = {
            name: is_open
            for name, is_open in field["doors"].items()
            if is_open != known["doors"].get(name, self._at_first.get(name))
            and (name in handled or self._in_sight(eyes, self._middles(name), doors | {name: True}))
        }
        smoke = [
            cloud for cloud in field["smoke"] if cloud in known["smoke"] or self._in_sight(eyes, _outline(cloud), doors)
        ]
        now = {"doors": known["doors"] | noticed, "smoke": smoke}
        self._known[camp] = now
        return {key: value for key, value in now.items() if value != known[key]}

    def _middles(self, name: str) -> list[Point]:
        lines = (door["line"] for door in self._drawing["doors"] if door["name"] == name)
        return [((x0 + x1) / 2, (y0 + y1) / 2) for x0, y0, x1, y1 in lines]

    def _in_sight(self, eyes: Sequence[Point], targets: Sequence[Point], doors: dict[str, bool]) -> bool:
        if not eyes:
            return False
        shut = _barriers([door["line"] for door in self._drawing["doors"] if not doors[door["name"]]])
        x0, y0 = _centimetres(eyes).T[..., None]
        return any(
            not np.hstack([touching(x0, y0, x1, y1, each)[0] for each in (self._walls, shut)]).any(axis=1).all()
            for x1, y1 in _centimetres(targets)
        )

    @cached_property
    def _walls(self) -> Barriers:
        lines = list(self._drawing["walls"])
        for ground in self._drawing["terrain"]:
            for x, y, wide, high in ground["boxes"] if ground["terrain"] == "wall" else ():
                right, bottom = x + wide, y + high
                lines += [(x, y, right, y), (right, y, right, bottom), (right, bottom, x, bottom), (x, bottom, x, y)]
        return _barriers(lines)


def _outline(cloud: Json) -> list[Point]:
    (x, y), radius = cloud["at"], cloud["radius"]
    return [(x + across * radius, y + down * radius) for across, down in _MIDDLE_AND_RIM]


def _centimetres(metres: Sequence[Sequence[float]]) -> Any:
    return np.rint(np.array(metres) * 100).astype(np.int64)


def _barriers(lines: Sequence[Sequence[float]]) -> Barriers:
    return Barriers([Barrier(x0, y0, x1, y1, Kind.WALL) for x0, y0, x1, y1 in _centimetres(lines).tolist()])
