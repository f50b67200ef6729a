"""What the tactics remember. The rules tell it what has happened, and only a condition of an order reads it."""

from typing import Final

from mypy_extensions import i64

from skirmish.engine.state.course import Course
from skirmish.engine.state.numbers import copy_into, filled
from skirmish.engine.vocabulary import NEVER, NOBODY, NOTHING, NOWHERE

FAIR_SHOT: Final[i64] = 10
"""On the dice. It is what a plain `advance` looks for."""
POOR_SHOTS: Final[i64] = 5
"""As `Memory.poor_shots` counts them. After so many, someone wants to try something else."""
WORST_OF_IT: Final[i64] = 250
"""As `Memory.fire_drawn` counts it. The unhurt who can hit back at all will put up with twice as much."""
SPELL_OF_AID: Final[i64] = 12
"""Rounds after which failures at first aid are forgotten."""


class Gate:
    """Where an order with `once` or `until` stands."""

    WAITING: Final = 0
    OPEN: Final = 1
    SHUT: Final = 2


class Memory:
    """One person's."""

    def __init__(self, most_orders: i64) -> None:
        self.gates: Final = filled(most_orders, Gate.WAITING)
        self.legs: Final = filled(most_orders, 0)
        self.course: Course | None = None
        self.stayed_for: i64 = 0
        self.settled_for: i64 = 0
        """Fingerprints of how things stood when they last weighed moving, and stayed: in full, and at a glance."""
        self.just_arrived = False
        """They have moved since they last attacked."""
        self.set_off_in: i64 = NEVER
        self.attacked_in: i64 = NEVER
        """The last rounds in which they moved along a course, and attacked."""
        self.drew_in: i64 = NEVER
        """And in which they changed weapon."""
        self.aimed_at: i64 = NOWHERE
        """The spot of the last whom they chose to attack."""
        self.poor_shots: i64 = 0
        """Since their last fair one. Each that needed 11 counts once, and each that needed more twice."""
        self.goes_on_at: i64 = NEVER
        """The action for which they stopped to attack, and then found nobody worth it."""
        self.stopped_at: i64 = NEVER
        """How many actions the fight had had when they last broke off a move to attack."""
        self.hits: i64 = 0
        """That they have scored, for anyone to see."""
        self.changes_of_mind: i64 = 0
        """How often they have turned back, or come to a spot and left it, since they last attacked."""
        self.closed_in: i64 = NEVER
        """The last in which anyone watching saw them make for the enemy."""
        self.went_for_it_in: i64 = NEVER
        """And in which they moved toward a spot to fight from."""
        self.stormed_in: i64 = NEVER
        """And in which they gave up closing in, to make for cover."""
        self.called_in: i64 = NEVER
        self.leads_in: i64 = NEVER
        """And in which they called for a rush, and led one or are to."""
        self.keen_in: i64 = NEVER
        self.made_way_in: i64 = NEVER
        self.made_for_aim_in: i64 = NEVER
        """And in which they would have gone out under fire, made way for a friend, and kept to their objective."""
        self.held_back_in: i64 = NEVER
        """And in which they thought better of going out."""
        self.held_back_for: i64 = 0
        """The rounds in which they have kept out of the fight since they last attacked."""
        self.shut_out_in: i64 = NEVER
        """The last in which they looked for a way into the fight, and found none."""
        self.took_cover_in: i64 = NEVER
        self.ducked_in: i64 = NEVER
        """The last rounds in which they made for cover, and got out of sight to see to their wounds."""
        self.fire: i64 = 0
        self.fire_in: i64 = NEVER
        """What `fire_drawn` came to in the last round in which an attack could have hit them, and that round."""
        self.pinned_for: i64 = 0
        """How many turns running suppression has left them with no action."""
        self.cornered_in: i64 = NEVER
        """The last round in which they would have pulled back, and found nowhere to go."""
        self.fetching: i64 = NOTHING
        """The weapon that they last went to pick up."""
        self.began_at: i64 = NOWHERE
        self.driven_from: i64 = NOWHERE
        """The spot that they left for a grenade, until they are back there or have attacked from another."""
        self.gave_up: i64 = NOWHERE
        """The spot from which they last set out for a better one."""
        self.last_step_from: i64 = NOWHERE
        self.turned_back_in: i64 = NEVER
        """Where their last move along a course began, and the last round in which they chose to undo one."""
        self.running = False
        """Their last move was to get away."""
        self.leaving = ""
        """Why they have given up the fight and are leaving it, if they are."""
        self.fought_on_in: i64 = NEVER
        """The last round in which all of their side were riddled, and they did not give up."""
        self.post: i64 = NOWHERE
        self.goal: i64 = NOWHERE
        self.advanced_in: i64 = NEVER
        """The spot that they last chose to fight from, and the last round in which they had an order to advance."""
        self.waiting_since: i64 = NEVER
        self.guide: i64 = NOBODY
        """Whom they follow in a search."""
        self.searched_in: i64 = NEVER
        self.beat_leg: i64 = 0
        """The next place on their round."""
        self.at_a_lock_since: i64 = NEVER
        self.at_a_lock_in: i64 = NEVER
        """The first and the last round in which they waited for a friend to open one."""
        self.balked_in: i64 = NEVER
        """The last round in which they could not get at a guard whom they were stalking."""
        self.blocked_in: i64 = NEVER
        """The last round in which they could not move for the press of people."""
        self.sweeps: i64 = 0
        self.sweep_began: i64 = 0
        self.failed_aid: i64 = 0
        self.began_aid_in: i64 = NEVER
        """How many of their tries at first aid have failed in a row, in one spell, and the round of the first."""

    def moved(self) -> None:
        self.just_arrived = True

    def attacked(self, round: i64) -> None:
        self.just_arrived, self.running, self.attacked_in = False, False, round
        self.changes_of_mind, self.held_back_for, self.driven_from = 0, 0, NOWHERE

    def aimed(self, needs: i64) -> None:
        self.poor_shots = self.poor_shots + min(i64(2), needs - FAIR_SHOT) if needs > FAIR_SHOT else i64(0)

    def fire_drawn(self, round: i64) -> i64:
        """The hits to be expected of recent attacks on them, less three times those of their own, in thousandths.

        It fades by a third in each round, and is forgotten after two with none.
        """
        return self.fire if self.fire_in >= round - 1 else self.fire * 2 // 3 if self.fire_in == round - 2 else i64(0)

    def drew_fire(self, round: i64, chance: i64) -> None:
        before = self.fire if self.fire_in == round else self.fire_drawn(round) * 2 // 3
        self.fire, self.fire_in = before + chance, round

    def hit_back(self, chance: i64) -> None:
        self.fire = max(i64(0), self.fire - 3 * chance)

    def has_no_way_out(self, round: i64) -> bool:
        return self.cornered_in >= round - 1 and self.fire_drawn(round) >= WORST_OF_IT

    def gave_aid(self, round: i64, treated: bool) -> None:
        if self.failed_aid == 0 or round >= self.began_aid_in + SPELL_OF_AID:
            self.failed_aid, self.began_aid_in = 0, round
        self.failed_aid = i64(0) if treated else self.failed_aid + 1

    def was_first_hurt(self) -> None:
        """Their failures so far were on other people's wounds."""
        self.failed_aid = 0

    def shut_out(self, round: i64) -> None:
        if self.shut_out_in < round:
            self.shut_out_in, self.held_back_for = round, self.held_back_for + 1

    def is_kept_out(self, round: i64) -> bool:
        """They have held back in this round, or found no way in."""
        return max(self.held_back_in, self.shut_out_in) == round

    def has_only_paused(self, action: i64) -> bool:
        """On their way, to make an attack with this action."""
        return self.goes_on_at < self.stopped_at == action

    def rounds_waited(self, round: i64) -> i64:
        return max(self.held_back_for, i64(0) if self.waiting_since == NEVER else round - self.waiting_since)

    def lost_their_way(self) -> None:
        self.course, self.just_arrived = None, False

    def copy_from(self, other: "Memory") -> None:
        if len(self.gates) == len(other.gates):
            copy_into(self.gates, other.gates)
            copy_into(self.legs, other.legs)
        self.course = other.course
        self.stayed_for = other.stayed_for
        self.settled_for = other.settled_for
        self.just_arrived = other.just_arrived
        self.set_off_in = other.set_off_in
        self.attacked_in = other.attacked_in
        self.drew_in = other.drew_in
        self.aimed_at = other.aimed_at
        self.poor_shots = other.poor_shots
        self.goes_on_at = other.goes_on_at
        self.stopped_at = other.stopped_at
        self.hits = other.hits
        self.changes_of_mind = other.changes_of_mind
        self.closed_in = other.closed_in
        self.went_for_it_in = other.went_for_it_in
        self.stormed_in = other.stormed_in
        self.called_in = other.called_in
        self.leads_in = other.leads_in
        self.keen_in = other.keen_in
        self.made_way_in = other.made_way_in
        self.made_for_aim_in = other.made_for_aim_in
        self.held_back_in = other.held_back_in
        self.held_back_for = other.held_back_for
        self.shut_out_in = other.shut_out_in
        self.took_cover_in = other.took_cover_in
        self.ducked_in = other.ducked_in
        self.fire = other.fire
        self.fire_in = other.fire_in
        self.pinned_for = other.pinned_for
        self.cornered_in = other.cornered_in
        self.fetching = other.fetching
        self.driven_from = other.driven_from
        self.gave_up = other.gave_up
        self.began_at = other.began_at
        self.last_step_from = other.last_step_from
        self.turned_back_in = other.turned_back_in
        self.running = other.running
        self.leaving = other.leaving
        self.fought_on_in = other.fought_on_in
        self.post = other.post
        self.goal = other.goal
        self.advanced_in = other.advanced_in
        self.waiting_since = other.waiting_since
        self.guide = other.guide
        self.searched_in = other.searched_in
        self.beat_leg = other.beat_leg
        self.at_a_lock_in = other.at_a_lock_in
        self.balked_in = other.balked_in
        self.blocked_in = other.blocked_in
        self.at_a_lock_since = other.at_a_lock_since
        self.sweeps = other.sweeps
        self.sweep_began = other.sweep_began
        self.failed_aid = other.failed_aid
        self.began_aid_in = other.began_aid_in


class CampMemory:
    """What a camp's people share."""

    def __init__(self, ground_size: i64, cast_size: i64) -> None:
        self.mixed = False
        """Some of its people may be no danger to anyone: broken, running or unarmed."""
        self.threatened_in: i64 = -2
        self.threatened_by: i64 = NOBODY
        """The last round in which one of its people made an attack that could have hit, and who."""
        self.another_threatened_in: i64 = -2
        self.fair_in: i64 = 0
        """The last in which one of them had a fair attack."""
        self.gone: Final = filled(cast_size, NOWHERE)
        """Where each enemy was last seen, if that spot has since been seen to be empty."""
        self.lost_in: Final = filled(cast_size, NEVER)
        self.guess: Final = filled(cast_size, NOWHERE)
        """For each of those: the round in which that was seen, and where they are now supposed to be."""
        self.contact_in: i64 = 0
        self.contact_at: i64 = NOWHERE
        """The last round in which it knew where to find an enemy, and where."""
        self.went_in: i64 = NEVER
        """The last round in which one of its people set out toward the enemy under fire."""
        self.gained_in: i64 = 0
        """The last in which the enemy lost anyone, or else the first of the fighting."""
        self.resolve: i64 = 0
        self.resolved_in: i64 = NEVER
        """How weary of waiting its people were when that last drove one of them forward, and the round."""
        self.rallied_in: i64 = NEVER
        """The round in which its people last began to gather."""
        self.made_way_in: i64 = NEVER
        """The last in which one of them made way for a friend."""
        self.made_way_at: i64 = NOWHERE
        self.made_way_for: i64 = NOBODY
        """The spot that they left, and who is to take it."""
        self.gave_aid_in: i64 = NEVER
        self.tried_a_lock_in: i64 = NEVER
        self.slipped_by_in: i64 = NEVER
        """The last in which one of them had a clear way past the guards, to a prize or with it."""
        self.quarry: i64 = NOBODY
        """The guard whom it is stalking."""
        self.has_called = False
        """It has seen the spot where someone whom it is to fetch began."""
        self.was_loud = False
        """One of them has made a noise that ends all hope of stealth."""
        self.raided: i64 = NOTHING
        """Whether it defends a building, once that has been worked out."""
        self.seen_broken: Final = filled(cast_size, 0)
        self.seen_hurt_in: Final = filled(cast_size, NEVER)
        """The last round in which each enemy was seen with a wound that was not bandaged."""
        self.exploring = False
        """It has been searching since it last knew where to find an enemy."""
        self.searched = False
        """Until then there is no need to copy `looked`."""
        self.looked: Final = filled(ground_size, -1)
        """The round in which its searchers last saw each spot."""
        self.chose: Course | None = None
        self.chose_for: i64 = 0
        """What the last of its people to weigh moving chose, and a fingerprint of how things stood."""

    def met(self, round: i64, spot: i64) -> None:
        self.contact_in, self.contact_at = round, spot

    def threatened(self, person: i64, round: i64) -> None:
        if person != self.threatened_by:
            self.another_threatened_in, self.threatened_by = self.threatened_in, person
        self.threatened_in = round

    def copy_from(self, other: "CampMemory") -> None:
        self.mixed = other.mixed
        self.threatened_in = other.threatened_in
        self.threatened_by = other.threatened_by
        self.another_threatened_in = other.another_threatened_in
        self.fair_in = other.fair_in
        copy_into(self.gone, other.gone)
        copy_into(self.lost_in, other.lost_in)
        copy_into(self.guess, other.guess)
        self.contact_in = other.contact_in
        self.contact_at = other.contact_at
        self.went_in = other.went_in
        self.gained_in = other.gained_in
        self.resolve = other.resolve
        self.resolved_in = other.resolved_in
        self.rallied_in = other.rallied_in
        self.made_way_in = other.made_way_in
        self.made_way_at = other.made_way_at
        self.made_way_for = other.made_way_for
        self.gave_aid_in = other.gave_aid_in
        self.tried_a_lock_in = other.tried_a_lock_in
        self.slipped_by_in = other.slipped_by_in
        self.quarry = other.quarry
        self.has_called = other.has_called
        self.was_loud = other.was_loud
        self.raided = other.raided
        copy_into(self.seen_broken, other.seen_broken)
        copy_into(self.seen_hurt_in, other.seen_hurt_in)
        self.exploring = other.exploring
        if self.searched or other.searched:
            copy_into(self.looked, other.looked)
        self.searched = other.searched
        self.chose = other.chose
        self.chose_for = other.chose_for
