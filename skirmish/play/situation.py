"""What a game master can see of a game at a glance, and the log does not say. It is internal, for the app."""

from collections.abc import Iterator
from typing import Any

from skirmish.engine.rules import readiness, sight, watching
from skirmish.engine.state.person import Person
from skirmish.engine.tables.kit import Arm
from skirmish.engine.vocabulary import NOBODY, Effect, Presence, Stage
from skirmish.play.choices import Objection
from skirmish.play.decisions import Decision
from skirmish.play.game import GameInPlay
from skirmish.play.roster import armour_of

Json = dict[str, Any]


class Situation:
    def __init__(self, game: GameInPlay) -> None:
        self._pause = game._pause
        self.play = self._pause.play
        self._fight = self.play.fight

    @property
    def round(self) -> int:
        return self._fight.round

    @property
    def asks_to_boost(self) -> bool:
        return self._pause.booster != NOBODY

    @property
    def camp_of(self) -> dict[str, str | None]:
        """The outcome that each side fights for, as the fight begins."""
        cast = self.play.prepared.cast
        outcomes = zip(cast.sides, cast.outcome_of, strict=True)
        return {side: None if outcome is None else cast.outcomes[outcome] for side, outcome in outcomes}

    def turns(self) -> list[Json]:
        """Those in action, in the order of this round. Someone who has delayed comes where they will act."""
        fight = self._fight
        if fight.stage not in (Stage.TURNS, Stage.CLOSING):
            return []
        ranks = {int(fight.agenda[rank]): rank for rank in range(fight.turns)}
        people = [(rank, fight.people[index]) for index, rank in ranks.items() if fight.people[index].in_action()]
        return [
            {"who": person.name, "initiative": person.initiative, "actions": readiness.allowance(fight, person)}
            | {"done": rank < fight.cursor or fight.stage == Stage.CLOSING}
            for rank, person in sorted(people, key=lambda pair: pair[0])
        ]

    def turn(self) -> Json | None:
        """Of whoever is acting, even while someone else is asked for dice."""
        fight = self._fight
        if fight.stage != Stage.TURNS or self.asks_to_boost:
            return None
        person, turn = fight.people[fight.due()], fight.turn
        return {"who": person.name, "actions": turn.allowance, "left": turn.left(), "why": self._why(person)}

    def _why(self, person: Person) -> str:
        fight, rules = self._fight, self._fight.rules
        if not person.is_aware():
            return "They suspect nothing, and can only move or use a door."
        if fight.surprise_round:
            return "Free actions, won by surprise. Any kind may be repeated."
        changes = (
            (person.was_wounded, "wounded", rules.wounded_readiness),
            (person.was_suppressed, "suppressed", rules.suppressed_readiness),
            (person.was_ordered, "given orders", rules.orders_readiness),
            (person.heartened, "esprit de corps", rules.esprit_readiness),
        )
        parts = [f"Readiness {person.profile.readiness}", *(f"{name} {dm:+}" for due, name, dm in changes if due)]
        if fight.turn.allowance > person.readiness:
            floor = "the broken" if person.broken else "ambushers" if fight.stress else "until the fighting starts, all"
            parts.append(f"but {floor} have at least {fight.turn.allowance}")
        parts += ["one spent on initiative"] * (person.boost_cost > 0)
        return f"{', '.join(parts)}."

    def sheet(self, who: str) -> Json:
        fight = self._fight
        person = fight.people[self.play.tables.names.people[who]]
        profile, place = person.profile, person.watched_place
        skills = zip(fight.setup.skill_names, profile.skills, strict=True)
        return {
            "arms": [_arm(arm) for arm in sorted(person.arms, key=lambda arm: arm is not person.arm)],
            "hand": _arm(person.arm),
            "skills": [f"{name} {dm:+}" for name, dm in (*skills, *profile.conditions.items()) if dm],
            "armour": armour_of(person),
            "carried": [*person.carried, *filter(None, [fight.name_of(person.load)])],
            "treated": person.status != Effect.UNHURT and not person.untreated,
            "overwatch": person.on_overwatch and (place.name if place else "all in sight"),
        }

    def things(self) -> list[Json]:
        """What lies on the ground."""
        fight = self._fight
        # In the eyes of whoever is acting, since the others may know of other things.
        actor = fight.people[fight.due()] if fight.stage == Stage.TURNS else None
        things: list[tuple[int, Json]] = [
            (each.spot, {"kind": "mine", "name": each.weapon.name}) for each in fight.mines
        ]
        for item in fight.items:
            unfound = {"find": item.find} if actor and not watching.knows_of(actor, item) else {}
            things.append((item.spot, {"kind": "item", "name": item.name} | unfound))
        for fuse in fight.fuses:
            facts = {"round": fuse.round, "blast": fuse.weapon.blast / 100}
            things.append((fuse.spot, {"kind": "fuse", "name": fuse.weapon.name} | facts))
        for door in (fight.ground.survey.doors[number] for number in fight.around.locked):
            things += [(spot, {"kind": "lock", "name": f"{door.name}, which is locked"}) for spot in door.spots[:1]]
        return [thing | {"at": fight.ground.survey.names[spot]} for spot, thing in things]

    def awaited(self) -> list[str]:
        """With all that a count in dice could come to."""
        return [person.name for person in self._fight.people if person.presence == Presence.AWAITED]

    def end_of_move(self, move: Decision) -> str:
        """Where one of the question's moves would stop."""
        assert self._pause.question
        self._pause.question._take(move)
        return self._fight.ground.survey.names[self._fight.choice.trail.end]

    def objection_to(self, decision: Decision) -> str:
        assert self._pause.question
        try:
            self._pause.question._take(decision)
        except Objection as objection:
            return str(objection)
        return ""

    def spots_in_sight(self, camp: str) -> list[int]:
        return sorted(set(self._in_sight(self._fight.setup.camps.index(camp))))

    def _in_sight(self, camp: int) -> Iterator[int]:
        fight, occupied = self._fight, self._fight.camps[camp].occupied
        for slot in range(occupied.size):
            lines = fight.ground.lines(occupied.spots[slot])
            yield from (spot for spot in map(int, fight.ground.ends_of(lines)) if sight.sees(fight, lines, spot))


def _arm(arm: Arm) -> Json:
    weapon = arm.weapon
    loaded = {"loaded": arm.loaded, "magazine": weapon.magazine} if weapon.magazine > 0 else {}
    blast = {"blast": weapon.blast / 100} if weapon.blast > 0 else {}
    return {"name": weapon.name, "rounds": arm.rounds if arm.counted() else None} | loaded | blast
