"""What a report says of one fight."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import accumulate, pairwise
from string import ascii_uppercase

from skirmish import events as ev
from skirmish.batch.intervals import Json
from skirmish.batch.wording import amount, change, percent, winning
from skirmish.output.aftermath import fates, length
from skirmish.output.fight import Logs, casualties
from skirmish.output.story import story
from skirmish.output.story.happenings import people_in
from skirmish.report.of_advice import Slip, how_judged, slip
from skirmish.report.parts import MARGINS, Panel, Section, Table
from skirmish.report.scenes import frames_of_events, scene
from skirmish.report.sides import DRAW, colour_of


@dataclass(frozen=True)
class Turn:
    """A turning point. `x` and `y` are its place on the timeline, in per cent."""

    letter: str
    frame: int
    x: float
    y: float
    when: str
    swing: str
    text: str


class Shown:
    """A fight, ready to lay out. `chances` has the `steps` and `turning_points` of a study of it."""

    WOUNDS_NOTE = (
        "WIA is wounded but can fight on, INC is out of the fight, and KIA is killed, or on a side with care may be"
        " dying. Round 0 is before round 1."
    )

    def __init__(self, logs: Logs, label: str, command: str, chances: Json | None) -> None:
        self.camp = ""
        """Whose knowledge it shows, if not the referee's."""
        self.logs, self.summary, self.label, self.command, self.chances = logs, logs.summary, label, command, chances
        self.lines = story(logs.events)
        self._frames = frames_of_events(logs.events, self.lines)
        self.speed = 1 if len(self.lines) < 80 else 2 if len(self.lines) < 300 else 4
        self.colour = colour_of(chances["measure"]["who"], self.summary["sides"]) if chances else DRAW

    @property
    def gist(self) -> str:
        outcome = self.summary["outcome"]
        return f"{'undecided' if outcome is None else winning(outcome)} in round {self.summary['rounds']}"

    @property
    def answer(self) -> str:
        ended = next((line.text for line in self.lines if line.kind == "outcome"), None)
        return f"{ended or 'The script ends with the fight undecided.'} It took {self._length}."

    @property
    def _length(self) -> str:
        return length(self.summary)

    @cached_property
    def scene(self) -> Json:
        """`sources` has where each line comes in the log, by which one view finds the same moment in another."""
        return self._scene | {
            "chances": [{"frame": frame, "words": self._level(step)} for frame, step in self._steps],
            "seconds": [round(self.logs.events[line.event].seconds) for line in self.lines],
            "sources": [line.event for line in self.lines],
        }

    @property
    def _scene(self) -> Json:
        return scene(self.logs.events, self.lines)

    @cached_property
    def casualties(self) -> list[tuple[int, Json]]:
        """Each wound, with the frame that shows it."""
        hits = ((frame, event) for frame, event in zip(self._frames, self.logs.events, strict=True))
        return [(frame, wound) for frame, event in hits if isinstance(event, ev.Hit) for wound in casualties([event])]

    @property
    def fates(self) -> Panel:
        return Panel(table=Table("At the end", ("Side", "Fate", "Who"), fates(self.summary)))

    @property
    def wounds(self) -> Table:
        columns = "round", "victim", "side", "location", "effect", "attacker", "weapon"
        rows = [[wound[column] for column in columns] for _, wound in self.casualties]
        return Table("Casualties", [column.capitalize() for column in columns], rows)

    @property
    def wounds_on_the_page(self) -> Table:
        """To size them by. The page puts two of their columns in each of its own."""
        rows = [
            (w["round"], f"{w['victim']} {w['side']}", w["location"], f"{w['attacker']} {w['weapon']}")
            for _, w in self.casualties
        ]
        return Table("", ("Round",), rows)

    def sections(self) -> list[Section]:
        """Without the viewer."""
        wounds = [Panel(table=self.wounds, note=self.WOUNDS_NOTE)] * bool(self.casualties)
        return [Section("", [*filter(None, [self.chance]), *wounds, self.fates])]

    @property
    def ticks(self) -> Iterator[tuple[float, int]]:
        """Where rounds begin on the timeline, as far as there is room."""
        last = -100.0
        for frame, line in enumerate(self.lines):
            if line.kind == "heading" and line.round and last + 7 <= self._x(frame) < 96:
                yield (last := self._x(frame)), line.round

    @cached_property
    def chance(self) -> Panel | None:
        if not self.chances:
            return None
        from skirmish.report.charts.studies import through_a_fight

        name = "-".join(["chances", *self.label.casefold().split()[:1], *[str(self.summary["run"])] * bool(self.label)])
        note = f"Each point is from {self.chances['runs']:,} fights played on from there. {MARGINS}"
        return Panel(through_a_fight(name, self.chances, self.colour), note=note)

    @property
    def curve(self) -> str:
        """An SVG path in a box 100 square."""
        points = [(self._x(frame), self._y(step)) for frame, step in self._steps]
        return (
            "M" + "L".join(f"{x} {y}" for x, y in [(0, points[0][1]), *points, (100, points[-1][1])]) if points else ""
        )

    @cached_property
    def turns(self) -> list[Turn]:
        """The largest first."""
        if not self.chances:
            return []
        steps = {step["step"]: (before, step) for before, step in pairwise(self.chances["steps"])}
        turns = []
        for letter, number in zip(ascii_uppercase, self.chances["turning_points"], strict=False):
            before, step = steps[number]
            frame = self._deciding_frame(range(before["events"], step["events"]), step["swing"]["value"] > 0)
            stretch = number > before["step"] + 1 and before["round"] < step["round"]
            when = f"rounds {before['round']} to {step['round']}" if stretch else f"round {step['round']}"
            swing = change(step["swing"], self.chances["measure"])
            turns.append(Turn(letter, frame, self._x(frame), self._y(step), when, swing, step["text"]))
        return turns

    @cached_property
    def slips(self) -> list[Slip]:
        """The players' choices that cost most, the worst first."""
        costly = (self.chances or {}).get("choices", {}).get("costly", ())
        # Ending a turn has no line of its own, so it goes with the line before.
        events = [each["event"] - (each["chosen"]["verb"] == "hold") for each in costly]
        frames = [self._frames[max(0, event)] for event in events]
        return [slip(each, frame, self._x(frame)) for each, frame in zip(costly, frames, strict=True)]

    @property
    def how_judged(self) -> str:
        """Nothing, unless players made choices in it."""
        return how_judged(self.chances["choices"]) if self.chances and "choices" in self.chances else ""

    def _deciding_frame(self, stretch: range, rose: bool) -> int:
        """The gravest blow to whoever lost by the stretch, or else its first action."""
        assert self.chances
        camp_of, events = self.summary["sides"], self.logs.events
        measured = self.chances["measure"]["who"]
        camp = camp_of.get(measured, measured) if self.chances["measure"]["name"] == winning(measured) else None

        def weight(place: int) -> tuple[bool, int]:
            gravity = _gravity(event := events[place])
            if gravity < 2:
                return False, gravity
            theirs = camp_of[self.summary["combatants"][people_in(event)[0]]["side"]]
            return camp is None or (theirs == camp) != rose, gravity

        return self._frames[max(stretch, key=weight, default=max(0, stretch.stop - 1))]

    @cached_property
    def _steps(self) -> list[tuple[int, Json]]:
        """Each step, with the frame by which it is over."""
        reached = [0, *accumulate(self._frames, max)]
        steps = self.chances["steps"] if self.chances else []
        return [(reached[step["events"]] if step["step"] else 0, step) for step in steps]

    def _level(self, step: Json) -> str:
        assert self.chances
        measure, level = self.chances["measure"], step["level"]
        shown = percent(level["value"], self.chances["runs"]) if measure["chance"] else amount(level, bounds=False)
        return f"{measure['name']}: {shown}"

    def _x(self, frame: int) -> float:
        return round(100 * frame / max(1, len(self.lines) - 1), 2)

    def _y(self, step: Json) -> float:
        return round(100 - 100 * float(step["level"]["value"]) / self._top, 2)

    @cached_property
    def _top(self) -> float:
        return max(1.0, *(float(step["level"]["value"]) for _, step in self._steps))


def _gravity(event: ev.Event) -> int:
    """From 2 up, it befalls someone."""
    match event:
        case ev.Hit() if event.effect != "stopped":
            return 2 if event.effect == "WIA" else 4
        case ev.Left() | ev.TakenOut() | ev.MoraleTested(held=False):
            return 3
    return int(isinstance(event, ev.Action | ev.InitiativeThrown | ev.SurpriseSettled))
