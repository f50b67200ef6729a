"""The whole state of a fight. It can be copied between any two actions, and carried on by either driver."""

from typing import Final

from librt.vecs import extend, vec
from mypy_extensions import i32, i64

from skirmish.engine.dice import Dice
from skirmish.engine.scratch.choice import Choice
from skirmish.engine.scratch.kept import KeptForFight
from skirmish.engine.scratch.paper import Scratch
from skirmish.engine.scratch.task import Task
from skirmish.engine.state import moments
from skirmish.engine.state.camp import Camp, Side
from skirmish.engine.state.directions import Directions
from skirmish.engine.state.log import Log
from skirmish.engine.state.numbers import copy_into, filled
from skirmish.engine.state.person import Person
from skirmish.engine.state.surroundings import Surroundings
from skirmish.engine.state.turn import Turn
from skirmish.engine.tables.kit import ENDLESS, Arm, Cloud, Fuse, Item, Mine
from skirmish.engine.tables.setup import Setup
from skirmish.engine.vocabulary import NEVER, NOBODY, NOTHING, Ambushed, Stage
from skirmish.events import Action, Event, Spot

SHUT: Final[i64] = 1_000_000_000
"""The round in which a closed door was opened: not yet."""
MOST_ROUNDS: Final[i64] = 10_000


class Quiet:
    """What `sequence/stalemate.py` goes by."""

    def __init__(self) -> None:
        self.chances: i64 = 0
        """Counts what could have gone another way: a throw with some hope, or a choice that no order made."""
        self.goings_on: i64 = 0
        self.things: i64 = 0
        """A count and a fingerprint of the fight, as the last round ended."""
        self.rounds: i64 = 0
        """For how many they have been the same."""
        self.ends_in: i64 = NEVER
        """The round in which a look ahead last found that it would change."""

    def copy_from(self, other: "Quiet") -> None:
        self.chances = other.chances
        self.goings_on = other.goings_on
        self.things = other.things
        self.rounds = other.rounds
        self.ends_in = other.ends_in


class Fight:
    def __init__(self, setup: Setup, logging: bool) -> None:
        ground = setup.ground
        cast_size = len(setup.roles)
        fists = Arm(setup.unarmed, ENDLESS)
        camps = vec[Camp]([Camp(index, setup) for index in range(len(setup.camps) + 1)])
        sides = vec[Side]([Side(index, setup) for index, setup in enumerate(setup.sides)])
        people = [
            Person(index, role, sides[role.side], camps[sides[role.side].camp], fists, setup.rules.shooters)
            for index, role in enumerate(setup.roles)
        ]
        self.setup: Final = setup
        self.rules: Final = setup.rules
        self.ground: Final = ground
        self.camps: Final = camps
        self.fighting_camps: Final[i64] = len(setup.camps)
        """Every camp but the last, which is the bystanders'."""
        self.sides: Final = sides
        self.people: Final = vec[Person](people)

        # These are not copied with the state.
        self.dice: Final = Dice()
        self.logging: Final = logging
        self.log: Final = Log(setup.written_orders)
        self.directions: Final = Directions()
        self.format_1 = False
        """A script of format 1 is being played, under the house rules that it was written for."""
        self.choice: Final = Choice(fists)
        self.scratch: Final = Scratch(setup)
        self.kept: Final = KeptForFight()
        self.spare: Fight | None = None
        """For looking ahead."""

        self.stage: i64 = Stage.MUSTER
        self.round: i64 = 0
        self.rounds_past: i64 = 0
        self.surprise_round = False
        self.free_actions: i64 = 0
        self.agenda: Final = filled(2 * cast_size, NOBODY)
        """Whose turns come in this round: the `on_time` ones, then those that were delayed."""
        self.on_time: i64 = 0
        self.turns: i64 = 0
        self.cursor: i64 = 0
        self.beat: i64 = 0
        self.turn: Final = Turn()

        self.stress = False
        self.fighting = False
        self.waiting = False
        """Surprise has a trigger that has not come."""
        self.in_the_trap: tuple[int, ...] = ()
        """Those whom the ambush waits for, and who have set foot in its place."""
        self.sprung = False
        self.ambush_fate: i64 = Ambushed.NEVER
        self.ambush_turned = False
        """It was sprung, and the enemy won the surprise."""
        self.ambush_round: i64 = NEVER
        self.free_boost_round: i64 = NEVER
        self.newcomers = False
        self.thinned = True
        """A camp may have no one left."""
        self.watchers: i64 = 0
        self.sizes: Final = filled(len(setup.groups), NOTHING)
        self.leaders: Final = filled(len(setup.units), NOBODY)
        self.leader_lost = False

        self.opened_in: Final = vec[i64]([NEVER if door.open else SHUT for door in ground.survey.doors])
        self.around: Final = Surroundings(setup)
        for locked in self.around.locked:
            self.opened_in[locked] = SHUT
        self.obscured: bool = setup.dark or setup.patchy or len(setup.smoke) > 0 or len(ground.survey.doors) > 0
        self.clouds: list[Cloud] = list(setup.smoke)
        self.fuses: list[Fuse] = []
        self.mines: list[Mine] = list(setup.mines)
        self.items: list[Item] = [item.copy(setup.weapons) for item in setup.items]
        self.pending: list[tuple[int, int, int]] = []
        """Victim, location and effect of each wound that waits for the round to end."""

        self.quiet: Final = Quiet()
        self.last_shot_in: i64 = NEVER
        self.lull_began: i64 = 0
        """The round of the last wound, or before that of the first attack."""
        self.actions: i64 = 0
        self.moves: i64 = 0
        self.casualties = vec[i32]()
        self.outcome: i64 = NOTHING
        self.reason: i64 = NOTHING
        self.stalemate = False
        self.ended_at = 0.0

    def copy_from(self, other: "Fight") -> None:
        """Take on the state of a fight on the same ground, but not its dice or its log.

        Either may have people whom the referee has yet to add. They come last, and are left as they are.
        """
        weapons = self.setup.weapons
        for index in range(len(self.camps)):
            self.camps[index].copy_from(other.camps[index])
        for index in range(len(self.sides)):
            self.sides[index].copy_from(other.sides[index])
        for index in range(min(len(self.people), len(other.people))):
            self.people[index].copy_from(other.people[index], self.camps, weapons)
        self.sight_changed()
        self.stage = other.stage
        self.round = other.round
        self.rounds_past = other.rounds_past
        self.surprise_round = other.surprise_round
        self.free_actions = other.free_actions
        copy_into(self.agenda, other.agenda)
        self.on_time = other.on_time
        self.turns = other.turns
        self.cursor = other.cursor
        self.beat = other.beat
        self.turn.copy_from(other.turn)
        self.stress = other.stress
        self.fighting = other.fighting
        self.waiting = other.waiting
        self.in_the_trap = other.in_the_trap
        self.sprung = other.sprung
        self.ambush_fate = other.ambush_fate
        self.ambush_turned = other.ambush_turned
        self.ambush_round = other.ambush_round
        self.free_boost_round = other.free_boost_round
        self.newcomers = other.newcomers
        self.thinned = other.thinned
        self.watchers = other.watchers
        copy_into(self.sizes, other.sizes)
        copy_into(self.leaders, other.leaders)
        self.leader_lost = other.leader_lost
        copy_into(self.opened_in, other.opened_in)
        self.around.copy_from(other.around)
        self.obscured = other.obscured or self.setup.dark
        self.clouds = other.clouds.copy()
        self.fuses = [Fuse(weapons[f.weapon.index], f.spot, f.thrower, f.round, f.scatter) for f in other.fuses]
        self.mines = other.mines.copy()
        if other.setup is not self.setup:
            self.mines = [Mine(m.spot, weapons[m.weapon.index], m.laid_by, m.field) for m in other.mines]
        self.items = [item.copy(weapons) for item in other.items]
        self.pending = other.pending.copy()
        self.quiet.copy_from(other.quiet)
        self.last_shot_in = other.last_shot_in
        self.lull_began = other.lull_began
        self.actions = other.actions
        self.moves = other.moves
        self.casualties = extend(vec[i32](capacity=256), other.casualties)
        self.outcome = other.outcome
        self.reason = other.reason
        self.stalemate = other.stalemate
        self.ended_at = other.ended_at

    def carry_on_from(self, other: "Fight") -> None:
        """Take on its state and its dice, so as to play on exactly as it would."""
        self.copy_from(other)
        self.dice.key_from(other.dice)
        self.choice.order, self.choice.why = other.choice.order, other.choice.why
        if other.kept.changes_logged == other.kept.changes:
            self.kept.changes_logged = self.kept.changes

    def break_out(self) -> None:
        """There has been an attack, which may be the first."""
        if not self.fighting:
            self.lull_began = self.round
            for camp in self.camps:
                camp.memory.gained_in = self.round
        self.stress, self.fighting = True, True

    def aim_changed(self) -> None:
        """Someone may have another best shot, or know something else of the enemy."""
        self.kept.changes += 1

    def people_changed(self, camp: Camp) -> None:
        """One of a camp's people has come, gone or been revealed."""
        for foe in camp.foes:
            self.camps[foe].kept.sight_version += 1

    def sight_changed(self) -> None:
        """A door has swung, or smoke has risen or cleared."""
        self.aim_changed()
        for camp in self.camps:
            camp.kept.sight_version += 1

    def due(self) -> i64:
        """Whose moment is next: a person, or NOBODY for the referee."""
        return self.agenda[self.cursor] if self.stage == Stage.TURNS else NOBODY

    def lies_in_wait(self, person: Person) -> bool:
        return self.waiting and person.side.index == self.setup.ambushers

    def moment(self) -> float:
        """When the next step falls, in seconds. During a step, that is now."""
        if self.stage == Stage.OVER:
            return self.ended_at
        return self.moment_of(self.stage, self.cursor, self.beat)

    def moment_of(self, stage: i64, rank: i64, beat: i64) -> float:
        return (float(self.rounds_past) + moments.part(stage, rank, beat, self.on_time)) * self.rules.round_seconds

    def clock(self) -> i64:
        """The second at which this round began."""
        return i64(float(self.rounds_past) * self.rules.round_seconds + 1e-6)

    def last_round(self) -> i64:
        """The round limit counts from the last lull."""
        return min(self.setup.round_limit + self.around.skipped_in, MOST_ROUNDS)

    def now(self) -> float:
        """For the record."""
        return self.moment() if self.log.clock < 0.0 else self.log.clock

    def milliseconds(self) -> i64:
        return i64(self.now() * 1000.0 + 0.5)

    def begin_sum(self) -> Task:
        self.scratch.task.begin(self.logging)
        return self.scratch.task

    def tell(self, event: Event) -> None:
        event.round = self.round
        event.seconds = int(self.milliseconds()) / 1000
        self.log.events.append(event)

    def tell_action(self, action: Action) -> None:
        action.order = self.choice.order
        self.tell(action)

    def because(self, why: str) -> bool:
        """Add to the log's account of the order that is being tried. Always true."""
        if self.logging:
            self.choice.why = why
        return True

    def where(self, person: Person) -> Spot:
        return self.ground.describe(person.spot)

    def name_of(self, person: i64) -> str:
        return "" if person == NOBODY else self.people[person].name
