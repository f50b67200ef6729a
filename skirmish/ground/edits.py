"""Laying `map.edits` over a battlefield."""

from skirmish.engine.terrain.survey import NO_LINE
from skirmish.errors import Fault, Location, did_you_mean
from skirmish.ground.battlefield import Battlefield, refuse
from skirmish.ground.line_edits import SHELF, LineEdits, Runs
from skirmish.ground.path_edits import edit_paths
from skirmish.scenario import limits
from skirmish.scenario.model.edits import EdgeEdit, Edits, Spots
from skirmish.scenario.spelling import quoted

EDITS = ("map", "edits")


def with_edits(unedited: Battlefield, edits: Edits, move: int) -> Battlefield:
    """`move` is in centimetres."""
    field = unedited.to_edit()
    names = _Names(field)
    spots = [(edit, names.runs(edit.at, ("spots", index, "at"))) for index, edit in enumerate(edits.spots)]
    lines = [(edit, *names.ends(edit, ("lines", index))) for index, edit in enumerate(edits.lines)]
    paths = [(edit, *names.ends(edit, ("paths", index))) for index, edit in enumerate(edits.paths)]
    refuse(names.faults)
    names.spend(sum(_count(runs) for _, runs in spots))
    for edit, starts, ends in paths:
        names.spend(_count(starts) + _count(ends) if edit.remove else _count(starts) * _count(ends))

    field.edits = edits
    field.spot_edits = {
        key: {spot: value for edit, runs in spots if (value := getattr(edit, key)) is not None for spot in _each(runs)}
        for key in field.spot_edits
    }
    cover, concealment = field.spot_edits["cover"], field.spot_edits["concealment"]
    field.shelter = [cover.get(spot, usual) for spot, usual in enumerate(field.shelter)]
    field.concealment = [concealment.get(spot, usual) for spot, usual in enumerate(field.concealment)]
    if cover or lines:
        field.line_edits = LineEdits(cover)
        for line, these, those in lines:
            field.line_edits.add(these, those, *((NO_LINE, NO_LINE) if line.remove else (line.cover, line.cover_back)))
    edit_paths(field, paths, move)
    return field


class _Names:
    def __init__(self, field: Battlefield) -> None:
        self.field, self.work = field, 0
        self.faults: list[Fault] = []

    def spend(self, work: int) -> None:
        self.work += work
        if self.work > limits.EDIT_WORK:
            raise Fault(EDITS, "There are too many edits.", "Make the larger changes in the map itself.")

    def runs(self, names: Spots | None, location: Location) -> Runs:
        runs = [range(len(self.field.names))] if names is None else []
        for name in names or ():
            found = self.field.runs(name)
            if found is None and len(self.faults) <= limits.PROBLEMS:
                cause = f"The map's edits name {quoted(name)}, which is nowhere that one can stand."
                remedy = f"{did_you_mean(name, self.field.names)} If the map has changed, make the edits again."
                self.faults.append(Fault((*EDITS, *location), cause, remedy))
            self.spend(len(found or ()))
            runs += found or ()
        self.spend(_count(runs) // SHELF)
        return runs

    def ends(self, edit: EdgeEdit, location: Location) -> tuple[Runs, Runs]:
        these, those = self.runs(edit.from_, (*location, "from")), self.runs(edit.to, (*location, "to"))
        if not edit.remove and _overlap(these, those):
            remedy = "Name different spots in `from` and `to`."
            self.faults.append(Fault((*EDITS, *location), "This joins a spot to itself.", remedy))
        return these, those


def _overlap(these: Runs, those: Runs) -> bool:
    reached = [0, 0]
    ordered = sorted((run.start, run.stop, end) for end, runs in enumerate((these, those)) for run in runs)
    for start, stop, end in ordered:
        if start < reached[1 - end]:
            return True
        reached[end] = max(reached[end], stop)
    return False


def _count(runs: Runs) -> int:
    return sum(map(len, runs))


def _each(runs: Runs) -> list[int]:
    return [spot for run in runs for spot in run]
