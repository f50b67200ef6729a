"""Reads a fight's events as a game master would, and lists whatever looks stupid. It never asks the tactics."""

from benchmarks.sense.umpire.deadlock import Deadlock
from benchmarks.sense.umpire.desertion import Desertion
from benchmarks.sense.umpire.exposure import Exposure
from benchmarks.sense.umpire.idleness import Idleness
from benchmarks.sense.umpire.judge import Turn
from benchmarks.sense.umpire.mines import Mines
from benchmarks.sense.umpire.morale import Morale
from benchmarks.sense.umpire.movement import Movement
from benchmarks.sense.umpire.table import Table
from benchmarks.sense.umpire.teamwork import Teamwork
from benchmarks.sense.umpire.waste import Waste
from benchmarks.sense.umpire.weapons import Weapons
from skirmish import events

JUDGES = (Deadlock, Movement, Mines, Idleness, Weapons, Morale, Teamwork, Exposure, Desertion, Waste)
KINDS = tuple(kind for judge in JUDGES for kind in judge.kinds)


def faults_in(record):
    """Each as (what, who, round). `who` is a person or a side."""
    return faults_in_log(record.prepared, record.events, record.edition)


def faults_in_log(prepared, log, edition=0):
    table, faults, turn = Table(prepared, edition), [], None
    judges = [judge(table, faults) for judge in JUDGES]
    for event in log:
        own_turn = isinstance(event, events.Action | events.Idled) and not getattr(event, "overwatch", False)
        if turn and (isinstance(event, events.RoundBegan) or (own_turn and event.who != turn.figure.name)):
            figure = turn.figure
            if figure.name in table.figures and figure.readiness > 0 and not figure.broken:
                for judge in judges:
                    judge.end_turn(turn)
            turn = None
        if isinstance(event, events.RoundBegan):
            for judge in judges:
                judge.end_round()
        if own_turn:
            figure = table.figures[event.who]
            turn = turn or Turn(figure, [], table.beside(figure), [])
            turn.reasons.append(event.reason if isinstance(event, events.Idled) else event.order)
            if isinstance(event, events.Action):
                turn.acts.append(event)
        for judge in judges:
            judge.see(event)
        table.follow(event)
    return faults
