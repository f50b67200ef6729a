"""The next fight: a copy of a scenario, with one side of a finished game in it as that game left them."""

from pathlib import Path
from typing import Annotated, Any

from pydantic import Field

from skirmish.app.builder.naming import is_mentioned
from skirmish.app.builder.parties import OF_ONE_FIGHT, bring_kit, with_kit_renamed
from skirmish.app.builder.people import free_name
from skirmish.app.builder.sketch import Sketch
from skirmish.app.commands import Name, Request
from skirmish.engine.vocabulary import Out
from skirmish.errors import BadInput, Problem, did_you_mean
from skirmish.play import Record
from skirmish.play.roster import own_kit, sheets
from skirmish.prepare.names import people_of
from skirmish.scenario import limits
from skirmish.scenario.document import Document
from skirmish.scenario.model.base import fields
from skirmish.scenario.model.people import Member, Side
from skirmish.scenario.model.scenario import FORMAT, Spec
from skirmish.scenario.spelling import fold, quoted
from skirmish.scenario.tree import plain, without
from skirmish.scenario.writer import in_block, to_yaml

Json = dict[str, Any]
_OF_ITS_OWN_PEOPLE = "format", "script", "seed", "run", "variants", "history"
_DEAD = {"out": Out.NAMES[Out.DEAD]}


class Sequel(Request):
    side: Name
    scenario: Annotated[str, Field(max_length=1000)]
    into: Name
    """The side of that scenario that they are to be."""
    days: Annotated[int, Field(ge=0, le=limits.DAYS)] = 0
    resupply: bool = False
    beside: bool = False
    """Those whom the scenario has on that side stay, unless one of the party has the same name."""


def sequel_of(record: Record, document: Document, file: Path, request: Sequel) -> str:
    """The text of the next scenario, without those of its parts that were written for its own people."""
    sketch = Sketch(to_yaml(without(document.written, *_OF_ITS_OWN_PEOPLE)), file)
    if record.outcome is None:
        raise BadInput(Problem("This fight is not over.", "Play it out, or end it from the Game menu."))
    if sketch.scenario is None:
        raise BadInput(*sketch.problems)
    spec, before = sketch.scenario._prepared.spec, record.prepared.editions[record.edition].edition.spec
    for side, sides in (request.side, before.sides), (request.into, spec.sides):
        if side not in sides:
            raise BadInput(Problem(f"There is no side {quoted(side)}.", did_you_mean(side, sides)))
    everyone = sheets(record, request.days, request.resupply)
    party = {person.name: sheet for person, sheet in everyone if person.side.name == request.side}
    if all("out" in sheet for sheet in party.values()) and not request.beside:
        remedy = "Let more days pass, or keep the people whom the next fight has already."
        raise BadInput(Problem(f"Nobody on {quoted(request.side)} can fight.", remedy))
    written = sketch.written()
    renamed = {fold(old): new for old, new in bring_kit(written, sketch, own_kit(before, list(party.values())))}
    party = {name: with_kit_renamed(sheet, renamed) for name, sheet in party.items()}
    # The side's defaults have been handed to its people, and must not reach the party's sheets.
    standing = {key: value for key, value in sketch.sides[request.into].items() if key in fields(Side)}
    written.put(("sides", request.into), plain(standing) | {"members": _members(party, sketch, spec, request)})
    written.put(("title",), f"{sketch.scenario.title}, with {request.side} from {before.title or 'the last fight'}")
    return "\n".join([*in_block({"format": FORMAT} | written.data), ""])


def _members(party: dict[str, Json], sketch: Sketch, spec: Spec, request: Sequel) -> Json:
    """Each takes the place and orders of their namesake. The rest start where the side's first member does."""
    own = plain(sketch.members(request.into))
    groups = {
        fold(who): name for name, each in spec.sides[request.into].members.items() for who in people_of(name, each)
    }
    replaced = {groups[fold(name)] for name in party if fold(name) in groups}
    members = {name: member for name, member in own.items() if request.beside and name not in replaced}
    staying = [(side, name, each) for side, name, each in spec.members() if side != request.into or name in members]
    taken = {fold(called) for side, name, each in staying for called in (side, name, *people_of(name, each))}
    defaults = {key: value for key, value in plain(sketch.sides[request.into]).items() if key in fields(Member)}
    usual = {key: value for key, value in next(iter(own.values()), {}).items() if key in ("at", "exit")} | defaults
    for name, sheet in party.items():
        group = groups.get(fold(name))
        part = own[group] if group else usual
        if sheet.get("out") == _DEAD["out"]:
            if not group or not is_mentioned(sketch, group):
                continue
            sheet = _DEAD
        if request.resupply and group:
            sheet = _topped_up(sheet, spec.sides[request.into].members[group])
        member = sheet | {key: part[key] for key in (*OF_ONE_FIGHT, "team") if part.get(key) is not None}
        if group and fold(group) != fold(name) and is_mentioned(sketch, group):
            # Their group is now so many people, and whatever names it needs something to mean.
            member.setdefault("team", group)
        taken.add(fold(called := free_name(name, taken)))
        members[called] = member
    return members


def _topped_up(sheet: Json, namesake: Member) -> Json:
    """To what the next scenario would have given them, if that is more."""
    given = namesake.ammunition
    if not isinstance(given, dict):
        given = dict.fromkeys(namesake.weapons[:1], given or 0)
    more = {fold(weapon): rounds for weapon, rounds in given.items()}
    rounds = {weapon: max(left, more.get(fold(weapon), 0)) for weapon, left in sheet.get("ammunition", {}).items()}
    return sheet | ({"ammunition": rounds} if rounds else {})
