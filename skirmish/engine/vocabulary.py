"""The game's words, as small whole numbers. `NAMES` gives each its name in the logs."""

from typing import Final

from mypy_extensions import i64

NOBODY: Final[i64] = -1
NOWHERE: Final[i64] = -1
NOTHING: Final[i64] = -1
NEVER: Final[i64] = -9
"""As a round: long enough ago for nothing to remember it."""
MILLION: Final[i64] = 1_000_000
BEST_2D6: Final[i64] = 12
NO_HOPE: Final[i64] = 1_000_000
"""What a throw needs when there is nothing that it could do."""
DIED: Final[i64] = -1
"""As the days that someone takes to heal."""
EVERYWHERE: Final = "everywhere"
"""What overwatch covers when no place is named."""
TOWARD: Final = "toward"
"""A move that need not get there."""


class Effect:
    """What a hit does, and so the state that a person is in. Worse is higher."""

    UNHURT: Final = 0
    WIA: Final = 1
    INC: Final = 2
    KIA: Final = 3
    NAMES: Final = ("unhurt", "WIA", "INC", "KIA")


class Location:
    HEAD: Final = 0
    TORSO: Final = 1
    RIGHT_ARM: Final = 2
    LEFT_ARM: Final = 3
    RIGHT_LEG: Final = 4
    LEFT_LEG: Final = 5
    NAMES: Final = ("head", "torso", "right arm", "left arm", "right leg", "left leg")


class Presence:
    ABSENT: Final = 0
    """Not in this fight: the dice for their group's count came up short, or were never thrown."""
    AWAITED: Final = 1
    IN_ACTION: Final = 2
    DOWN: Final = 3
    FLED: Final = 4
    SURRENDERED: Final = 5
    WITHDREW: Final = 6
    ESCAPED: Final = 7
    NAMES: Final = ("absent", "awaited", "in action", "down", "fled", "surrendered", "withdrew", "escaped")


class Care:
    """The best that a side's wounded get after a fight. Better is higher, and a side that does not say has NOTHING."""

    NONE: Final = 0
    FIRST_AID: Final = 1
    PHYSICIAN: Final = 2
    NAMES: Final = ("none", "first aid", "physician")


class Harmed:
    """The worst kind of wound that someone has, of those that no care has settled."""

    NOT: Final = 0
    BRUISED: Final = 1
    BLEEDING: Final = 2


class Out:
    """Why someone takes no part in a fight."""

    NOT: Final = 0
    INC: Final = 1
    PRISONER: Final = 2
    DEAD: Final = 3
    NAMES: Final = ("", "INC", "prisoner", "dead")


class Attack:
    BRAWL: Final = 0
    MELEE: Final = 1
    FIRE: Final = 2
    NAMES: Final = ("brawl", "melee", "fire")


class Harm:
    BLUNT: Final = 0
    BLADE: Final = 1
    BULLET: Final = 2
    FRAGMENT: Final = 3
    NAMES: Final = ("blunt", "blade", "bullet", "fragment")


class Skill:
    """Skills that only a weapon names are numbered after these."""

    BRAWLING: Final = 0
    MELEE: Final = 1
    FIREARMS: Final = 2
    THROWING: Final = 3
    STRENGTH: Final = 4
    STEALTH: Final = 5
    OBSERVATION: Final = 6
    TACTICS: Final = 7
    LEADERSHIP: Final = 8
    PRESENCE: Final = 9
    ESPRIT: Final = 10
    FIRST_AID: Final = 11
    PHYSICIAN: Final = 12
    BREAKFALL: Final = 13
    LOCKPICKING: Final = 14
    NAMES: Final = (
        "brawling", "melee", "firearms", "throwing", "strength", "stealth", "observation", "tactics", "leadership",
        "presence", "esprit_de_corps", "first_aid", "physician", "breakfall", "lockpicking",
    )  # fmt: skip


class Alertness:
    CAUTIOUS: Final = 0
    ALERT: Final = 1
    UNREADY: Final = 2
    RELAXED: Final = 3
    NAMES: Final = ("cautious", "alert", "unready", "relaxed")


class Awareness:
    """Whether someone knows that anything is amiss."""

    AWARE: Final = 0
    UNAWARE: Final = 1
    ASLEEP: Final = 2
    NAMES: Final = ("", "unaware", "asleep")


class Light:
    """Darker is higher."""

    DAY: Final = 0
    DUSK: Final = 1
    NIGHT: Final = 2
    PITCH_BLACK: Final = 3


class Purpose:
    """What a die is thrown for, or a lot is drawn for. The number is part of its key, so a new one goes at the end."""

    COUNT: Final = 0
    SURPRISE: Final = 1
    INITIATIVE: Final = 2
    ATTACK: Final = 3
    WOUND: Final = 4
    WATCH: Final = 5
    FIRST_AID: Final = 6
    BREAKFALL: Final = 7
    MORALE: Final = 8
    STEALTH: Final = 9
    AWARENESS: Final = 10
    BLAST: Final = 11
    STRAY: Final = 12
    SCATTER: Final = 13
    EXPERIENCE: Final = 14
    DRAW: Final = 15
    CHANCE: Final = 16
    TURN: Final = 17
    TARGET: Final = 18
    ROUTE: Final = 19
    COMMAND: Final = 20
    DYING: Final = 21
    TENDING: Final = 22
    RECOVERY: Final = 23
    HEALING: Final = 24
    LOCK: Final = 25
    NAMES: Final = (
        "count", "surprise", "initiative", "attack", "wound", "watch", "first_aid", "breakfall", "morale", "stealth",
        "awareness", "blast", "stray", "scatter", "experience", "draw", "chance", "turn", "target", "route", "command",
        "dying", "tending", "recovery", "healing", "lock",
    )  # fmt: skip


class Stage:
    """What a fight does next."""

    MUSTER: Final = 0
    SURPRISE: Final = 1
    OPENING: Final = 2
    TURNS: Final = 3
    CLOSING: Final = 4
    OVER: Final = 5


class Ambushed:
    """What came of the scenario's surprise."""

    NEVER: Final = 0
    SPRUNG: Final = 1
    FOUND_OUT: Final = 2
    NAMES: Final = ("never sprung", "sprung", "found out")


class Reason:
    """Why a fight ended. The first two are wins."""

    LAST_STANDING: Final = 0
    OBJECTIVE: Final = 1
    ROUND_LIMIT: Final = 2
    ALL_OUT: Final = 3
    NOBODY_CAN_ACT: Final = 4
    NOBODY_CAN_HIT: Final = 5
    STAND_OFF: Final = 6
    NAMES: Final = (
        "no enemy is left in action",
        "an objective decided it",
        "the round limit was reached",
        "no side is left in action",
        "nobody can act",
        "nobody can hit",
        "nobody can or will attack",
    )


class Fact:
    """What may be true of someone as they choose an action. Their `situation` is the sum of those that are."""

    ATTACKED: Final = 1
    IN_SIGHT: Final = 2
    """They can see an enemy."""
    IN_COVER: Final = 4
    ENEMY_CLOSE: Final = 8
    """Seen or not. It only spares the work of asking what their side knows."""
    MUST_RELOAD: Final = 16
    GAVE_ORDERS: Final = 32
    EQUIPPED: Final = 64
    WATCHED: Final = 128
    HIDDEN: Final = 256
    IN_WAIT: Final = 512
    GRENADE_DOWN: Final = 1024
    ARMED: Final = 2048
    """With a firearm in hand, and rounds for it."""


class Act:
    """What a person can choose to do. Each is a row of `actions/table.py`."""

    HOLD: Final = 0
    ATTACK: Final = 1
    SUPPRESS: Final = 2
    THROW: Final = 3
    OVERWATCH: Final = 4
    MOVE: Final = 5
    WATCH: Final = 6
    SEARCH: Final = 7
    RELOAD: Final = 8
    READY: Final = 9
    PICK_UP: Final = 10
    TREAT: Final = 11
    OPEN: Final = 12
    CLOSE: Final = 13
    GIVE_ORDERS: Final = 14
    DELAY: Final = 15
    RECOVER: Final = 16
    SURRENDER: Final = 17
    LEAVE: Final = 18
    FLEE: Final = 19
    CALL_FIRE: Final = 20
    PICK_LOCK: Final = 21
    FORCE: Final = 22
    CARRY: Final = 23
    PUT_DOWN: Final = 24
    FREE: Final = 25
