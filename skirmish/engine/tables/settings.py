"""The rule settings as whole numbers: centimetres for lengths, and millionths for shares."""

from collections.abc import Mapping
from typing import Any, Final

from librt.vecs import vec
from mypy_extensions import i64

from skirmish.engine.vocabulary import Alertness

DEAD_BY: Final = ("at_once", "in_ten_minutes", "in_an_hour")
DARKNESSES: Final = ("dusk_", "", "black_")


def centimetres(metres: float) -> int:
    return round(metres * 100)


def millionths(percent: float) -> int:
    """Rounded down, so that three of nine reaches a third."""
    return int(percent * 10_000 + 1e-6)


def seconds(hours: float) -> int:
    return round(hours * 3600)


class CareSettings:
    """Times are seconds. What is by state has a place for each `Effect`."""

    def __init__(self, rules: Mapping[str, Any]) -> None:
        self.dead_by: Final = vec[i64]([rules[f"care.dead_{when}"] for when in DEAD_BY] + [100])
        self.dead_after: Final = vec[i64]([0, 600, 3600, max(3600, seconds(rules["care.KIA_held_hours"]))])
        """So many in 100 of the KIA are dead after so long."""
        self.needs: Final = vec[i64]([0] + [rules[f"care.{state}_needs"] for state in ("WIA", "INC", "KIA")])
        self.lasts: Final = vec[i64]([0] + [seconds(rules[f"care.{state}_hours"]) for state in ("WIA", "INC")] + [0])
        self.held: Final = vec[i64]([0] + [seconds(rules[f"care.{s}_held_hours"]) for s in ("WIA", "INC", "KIA")])
        """How long a state lasts before it may worsen: by itself, and with first aid."""
        self.dm: Final = vec[i64]([0, rules["care.first_aid"], rules["care.physician"]])
        """By `Care`."""
        self.blunt_dm: Final[i64] = rules["care.blunt"]
        self.lost_field: Final[i64] = seconds(rules["care.lost_field_hours"])
        self.patients: Final[i64] = rules["care.patients"]
        self.fewest_days: Final[i64] = rules["care.fewest_days"]
        self.most_days: Final[i64] = rules["care.most_days"]
        self.medic_risk: Final[i64] = round(10 * rules["care.medic_risk"])
        """In thousandths, as tactics weigh danger."""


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
        self.wounds_add_up: Final[i64] = rules["wounds.add_up"]
        self.care: Final = CareSettings(rules)
        self.fall_per_wound: Final[i64] = max(1, centimetres(rules["falls.metres"]))
        self.breakfall_needs: Final[i64] = rules["falls.breakfall"]

        self.range_dm: Final[i64] = rules["fire.range_dm"]
        self.stray_at_most: Final[i64] = round(rules["fire.stray"])
        self.move: Final[i64] = centimetres(rules["movement.metres"])
        self.breaking_away: Final[bool] = rules["movement.breaking_away"]
        self.limp: Final[i64] = centimetres(rules["movement.metres"] * rules["movement.leg_wound"] / 100)

        self.morale: Final[bool] = rules["morale.enabled"]
        self.morale_losses: Final[i64] = millionths(rules["morale.losses"])
        self.morale_needs: Final[i64] = rules["morale.needs"]
        self.morale_suppressed: Final[i64] = rules["morale.suppressed"]
        self.morale_winning: Final[i64] = rules["morale.winning"]
        self.morale_overrun: Final[bool] = rules["morale.overrun"]
        self.surrender_reach2: Final[i64] = centimetres(rules["morale.surrender"]) ** 2

        self.throw_needs: Final[i64] = rules["blast.throw"]
        self.well_timed: Final[i64] = rules["blast.timed"]
        self.scatter2: Final[i64] = centimetres(rules["blast.scatter"]) ** 2
        self.blast_needs: Final[i64] = rules["blast.hit"]
        sights = [centimetres(rules[f"darkness.{name}sight"]) ** 2 for name in DARKNESSES]
        self.sight2: Final = vec[i64]([1 << 62] + sights)
        self.light_dm: Final = vec[i64]([0] + [rules[f"darkness.{name}dm"] for name in DARKNESSES])
        """Both are by `Light`."""
        self.dark_near2: Final[i64] = centimetres(rules["darkness.near"]) ** 2

        self.shout: Final[i64] = centimetres(rules["noise.shout"])
        self.forcing_noise: Final[i64] = centimetres(rules["noise.forcing"])
        self.quiet_noise: Final[i64] = centimetres(rules["noise.quiet"])
        self.through_walls: Final[i64] = round(rules["noise.walls"])
        self.to_sleepers: Final[i64] = round(rules["noise.asleep"])
        self.unawares_dm: Final[i64] = rules["guards.unawares"]
        self.unawares_range2: Final[i64] = centimetres(rules["guards.close"]) ** 2
        self.fells: Final[bool] = rules["guards.felled"]
        self.waking: Final[i64] = rules["guards.waking"]
        self.load_dm: Final[i64] = rules["carrying.dm"]
        self.load_pace: Final[i64] = round(rules["carrying.pace"])
        self.call_needs: Final[i64] = rules["blast.call"]
        self.close_scatter: Final[i64] = round(rules["blast.well_called"])
        self.lull_after: Final[i64] = rules["round.lull"]
