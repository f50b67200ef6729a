"""The rule settings as whole numbers: centimetres for lengths, and millionths for shares."""

from collections.abc import Mapping
from typing import Any, Final

from librt.vecs import vec
from mypy_extensions import i64

from skirmish.engine.vocabulary import Alertness


def centimetres(metres: float) -> int:
    return round(metres * 100)


def millionths(percent: float) -> int:
    """Rounded down, so that three of nine reaches a third."""
    return int(percent * 10_000 + 1e-6)


class Settings:
    """Built from the scenario's `rules`, by path. A length that ends in 2 is squared."""

    def __init__(self, rules: Mapping[str, Any]) -> None:
        self.attack_needs: Final[i64] = rules["throws.attack"]
        self.first_aid_needs: Final[i64] = rules["throws.first_aid"]

        self.wounded_readiness: Final[i64] = rules["readiness.wounded"]
        self.suppressed_readiness: Final[i64] = rules["readiness.suppressed"]
        self.orders_readiness: Final[i64] = rules["readiness.orders"]
        self.orders_reach2: Final[i64] = centimetres(rules["readiness.orders_reach"]) ** 2
        self.esprit_readiness: Final[i64] = rules["readiness.esprit"]
        self.esprit_reach2: Final[i64] = centimetres(rules["readiness.esprit_reach"]) ** 2
        self.penalties_next_turn: Final[bool] = rules["readiness.penalties"] == "next_turn"
        self.calm_actions: Final[i64] = rules["readiness.calm"]
        self.experience_needs: Final[i64] = rules["readiness.experience"]

        self.round_seconds: Final[float] = float(rules["round.seconds"])
        self.simultaneous: Final[bool] = rules["round.results"] == "simultaneous"
        self.die_per_person: Final[bool] = rules["initiative.die"] == "per_person"
        self.throw_every_round: Final[bool] = rules["initiative.throw"] == "every_round"

        self.shooters: Final[i64] = rules["suppression.shooters"]
        self.area: Final[i64] = centimetres(rules["suppression.area"])

        self.graded: Final[bool] = rules["surprise.system"] == "graded"
        self.alertness_dm: Final = vec[i64]([rules[f"surprise.alertness.{name}"] for name in Alertness.NAMES])
        self.spotting_needs: Final[i64] = rules["surprise.spotting"]
        self.spotting_range2: Final[i64] = max(1, centimetres(rules["surprise.spotting_range"])) ** 2
        self.spotting_again: Final[i64] = rules["surprise.spotting_again"]
        self.scouts_only: Final[bool] = rules["surprise.observation"] == "scouting"
        self.cautious_pace: Final[i64] = 100 if self.graded else round(rules["surprise.cautious_pace"])
        self.overwatch_factor: Final[i64] = rules["surprise.overwatch"]
        self.check_dm: Final[i64] = rules["surprise.graded.dm"]
        self.agility_factor: Final[i64] = rules["surprise.graded.agility"]
        self.unready_divisor: Final[i64] = rules["surprise.graded.unready"]
        self.relaxed_divisor: Final[i64] = rules["surprise.graded.relaxed"]
        self.ready_margin: Final[i64] = rules["surprise.graded.margin"]
        self.slowed_divisor: Final[i64] = rules["surprise.graded.slowed"]
        self.boost_factor: Final[i64] = rules["surprise.graded.boost"]
        self.ambusher_actions: Final[i64] = rules["surprise.graded.ambusher_actions"]

        self.wound_dm: Final[i64] = rules["wounds.dm"]
        self.wounds_stack: Final[bool] = rules["wounds.stack"]
        self.fall_per_wound: Final[i64] = max(1, centimetres(rules["falls.metres"]))
        self.breakfall_needs: Final[i64] = rules["falls.breakfall"]

        self.range_dm: Final[i64] = rules["fire.range_dm"]
        self.stray_at_most: Final[i64] = round(rules["fire.stray"])
        self.move: Final[i64] = centimetres(rules["movement.metres"])
        self.limp: Final[i64] = centimetres(rules["movement.metres"] * rules["movement.leg_wound"] / 100)

        self.morale: Final[bool] = rules["morale.enabled"]
        self.morale_losses: Final[i64] = millionths(rules["morale.losses"])
        self.morale_needs: Final[i64] = rules["morale.needs"]
        self.morale_suppressed: Final[i64] = rules["morale.suppressed"]
        self.morale_winning: Final[i64] = rules["morale.winning"]
        self.morale_overrun: Final[bool] = rules["morale.overrun"]
        self.surrender_reach2: Final[i64] = centimetres(rules["morale.surrender"]) ** 2

        self.throw_needs: Final[i64] = rules["blast.throw"]
        self.scatter2: Final[i64] = centimetres(rules["blast.scatter"]) ** 2
        self.blast_needs: Final[i64] = rules["blast.hit"]
        self.dark_sight2: Final[i64] = centimetres(rules["darkness.sight"]) ** 2
        self.dark_near2: Final[i64] = centimetres(rules["darkness.near"]) ** 2
        self.dark_dm: Final[i64] = rules["darkness.dm"]
