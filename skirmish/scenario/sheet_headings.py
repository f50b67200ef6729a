"""What the heading of a roster's column means."""

import re
from collections import Counter
from difflib import get_close_matches
from functools import cache, lru_cache
from typing import NamedTuple

from skirmish.scenario import catalogue
from skirmish.scenario.model.kit import Armour
from skirmish.scenario.model.people import SKILLS, GradedScores, Member
from skirmish.scenario.shapes import spellings_of
from skirmish.scenario.spelling import fold, snake_case


class Column(NamedTuple):
    key: str
    """A member's key, `name`, `side` or `notes`."""
    part: str = ""
    """The one skill, score or part of the body that it gives."""
    level: str = ""
    """That of every skill that it lists."""
    number: int = 0
    """The 2 of `Weapon 2`."""


NOTES = Column("notes")
_SYNONYMS = {
    "name": "name, character, character name, full name, person, member, combatant, pc, npc, pc name, npc name",
    "side": "side, side name, faction",
    "count": "qty, quantity, how many, headcount",
    "at": "position, location, place, start, starts at, starting position, starting place",
    "team": "squad, fireteam, team name",
    "leader": "is leader, team leader, squad leader",
    "weapons": "gun, main weapon, primary weapon",
    "ammunition": "rounds",
    "armour": "body armour",
    "wounds": "injuries",
    "like": "template",
}
_SPARE_WEAPONS = ("sidearm", "secondary weapon", "other weapons", "melee weapon")
_DOUBTFUL = {"number": "count", "amount": "count", "ready": "readiness", "exp": "experience", "wounded": "wounds"}
_NO_SLIPS = ("health", "wealth", "country", "action", "nickname", "realname", "stats", "str", "con", "xp")
"""Common on character sheets, and only by chance like a known heading."""
_FOR_PEOPLE_ONLY = {"note", "notes", "comment", "comments", "remarks", "description", "player"}
_ASIDE = re.compile(r"\([^()]*\)|\[[^][]*\]")
_SKILL = re.compile(r"skills?_(.+)|(.+)_skill")


@cache
def _known() -> dict[str, Column]:
    """By the words that a message would suggest."""
    skills = {
        *SKILLS,
        *(str(weapon["skill"]) for weapon in catalogue.written()["weapons"].values() if "skill" in weapon),
    }
    known = {word: Column(key) for word, key in spellings_of(Member).items()}
    known |= {word: Column(key) for key, words in _SYNONYMS.items() for word in words.split(", ")}
    known |= dict.fromkeys(_SPARE_WEAPONS, Column("weapons", number=2))
    known |= {level: Column("skills", level=level) for level in ("familiarity", "expertise")}
    known |= {"familiarities": known["familiarity"]}
    for score in GradedScores.model_fields:
        known |= dict.fromkeys((score, f"graded {score}"), Column("graded", score))
    for part in Armour.model_fields:
        known |= dict.fromkeys((part, f"{part} armour", f"armour {part}"), Column("armour", part))
    return known | {skill.replace("_", " "): Column("skills", skill) for skill in sorted(skills)}


@cache
def _by_stem() -> dict[str, Column]:
    return {_stem(word): column for word, column in _known().items()}


def _stem(words: str) -> str:
    return fold(words).removesuffix("s")


def _words(heading: str) -> str:
    return snake_case(re.sub(r"[\W_]+", " ", heading[:100]))


@lru_cache(maxsize=1024)
def column_for(heading: str) -> Column | None:
    """`Armor (head)` is read whole, and `Readiness (0-3)` without its aside."""
    if heading.startswith("#") or _FOR_PEOPLE_ONLY.intersection(_words(heading).split("_")):
        return NOTES
    for text in (heading, _ASIDE.sub("", heading[:100])):
        words = _words(text).rstrip("0123456789")
        if column := _by_stem().get(_stem(words)):
            return column._replace(number=int(_words(text)[len(words) :] or column.number))
    if skill := _SKILL.fullmatch(words):
        return Column("skills", skill[1] or skill[2])
    return None


def likely_meant(heading: str) -> str | None:
    """The known heading that an unknown one is nearly, or has among its words."""
    words = _words(heading).strip("0123456789_")
    if (typed := fold(words)) in _NO_SLIPS:
        return None
    by_folded = {fold(word): word for word in _known()} | _DOUBTFUL
    if len(typed) > 3 and (whole := next((word for word in by_folded if word.startswith(typed)), None)):
        return by_folded[whole]
    for close in get_close_matches(typed, by_folded, n=5, cutoff=0.75):
        # Short words are often one letter apart: Size is no slip for Side, nor Race for Place.
        if min(len(close), len(words)) > 4 or _is_mistyped(typed, close):
            return by_folded[close]
    # `Last name` and `Place of birth` are about something else.
    keys = (column.part or column.key for word in words.split("_") if (column := _by_stem().get(_stem(word))))
    return next((key for key in keys if key not in ("name", "at")), None)


def _is_mistyped(typed: str, word: str) -> bool:
    """Whether it only has letters out of order, left out or added."""
    shorter, longer = sorted((typed, word), key=len)
    return Counter(shorter) <= Counter(longer)
