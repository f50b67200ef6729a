"""Other files that a scenario brings in: house rules, rosters and maps.

A scenario may come from a stranger. So it reaches only scenario files in its own folder, and those elsewhere that say
`shared: true`, and no error repeats anything from a file that is not a scenario or a roster.
"""

import re
import unicodedata
from pathlib import Path, PureWindowsPath
from typing import Any, get_args, get_origin

from skirmish.errors import BadInput, did_you_mean
from skirmish.scenario import limits
from skirmish.scenario.model.base import is_section
from skirmish.scenario.model.map import Symbol
from skirmish.scenario.model.orders import Condition
from skirmish.scenario.model.people import Member, Side
from skirmish.scenario.model.scenario import FORMAT, Spec
from skirmish.scenario.reader import TOO_MANY, parse_yaml
from skirmish.scenario.shapes import entry, keys_of, kind_under, opened, opened_or_refused, refused, spellings_of
from skirmish.scenario.sheets import SHEET_SUFFIXES, read_sheet
from skirmish.scenario.spelling import fold, printable, quoted, snake_case
from skirmish.scenario.templates import inherit
from skirmish.scenario.text import MAP_SUFFIXES, is_file, read_bytes, read_text
from skirmish.scenario.tree import Keys, Origin, is_choice, listed, options, origin_of, overlaid, respelt, size, without
from skirmish.scenario.values import is_whole, parse_whole

_ROSTER_BRINGS = ("weapons", "armour", "doctrines", "templates")


def merged(under: Any, over: Any, kind: Any) -> Any:
    """Keys are merged at every depth. Anything else, and any condition, is replaced whole."""
    if over is None:
        return under
    if under is None or is_choice(under) or is_choice(over):
        return over
    (lower, lower_kind), (upper, kind) = opened(under, kind), opened(over, kind)
    keyed = (is_section(kind) and kind is not Condition) or get_origin(kind) is dict
    if not (keyed and kind == lower_kind and isinstance(lower, dict) and isinstance(upper, dict)):
        return over
    if get_origin(kind) is dict and Symbol not in get_args(kind):
        upper = _spelt_as(lower, upper)
    both = {key: merged(lower.get(key), value, kind_under(kind, key)) for key, value in upper.items()}
    return (inherit if kind in (Member, Side) else overlaid)(lower, Keys(origin_of(upper), both))


def _laid_over(under: Any, tree: Any) -> Any:
    """One file over those that it includes. The `format` goes with the script, whose house rules it names."""
    if under is not None and "script" in tree:
        under = without(under, "format")
    elif under is not None and "script" in under:
        tree = without(tree, "format")
    return merged(under, tree, Spec)


def _spelt_as(lower: dict[str, Any], upper: dict[str, Any]) -> Keys:
    """`ann` in a scenario is the roster's `Ann`, and not somebody new."""
    unmatched = {snake_case(name): name for name in lower if name not in upper}
    result = Keys(origin_of(upper))
    for name, value in upper.items():
        result[name if name in lower else respelt(name, unmatched.pop(snake_case(name), name))] = value
    return result


class Includer:
    """Works the includes into the tree of one scenario."""

    def __init__(self, folder: Path) -> None:
        self.root = folder.resolve()
        self.folders: dict[str, Path] = {}
        """The folder of each included file, by the name that its values carry."""
        self.files = self.values = 0

    def whole(self, tree: Any, folder: Path, chain: tuple[Path, ...]) -> Keys:
        tree = opened_or_refused(tree, Spec)
        _check_format(tree.get("format"))
        under: Any = None
        for name in listed(tree.get("include")):
            under = _laid_over(under, without(self.read(name, folder, chain), "title", "description"))
        tree = without(tree, "include", "shared")
        sides, _ = opened(tree.get("sides"), keys_of(Spec)["sides"])
        if isinstance(sides, dict) and not is_choice(sides):
            for name, side in sides.items():
                if isinstance(side, dict) and "include" in (side := opened_or_refused(side, Side)):
                    side, brought = self.with_rosters(name, side, folder, chain)
                    tree["sides"] = overlaid(opened(tree["sides"], keys_of(Spec)["sides"])[0], {name: side})
                    under = merged(under, brought, Spec)
        return Keys(origin_of(tree), _laid_over(under, tree))

    def with_rosters(self, name: str, side: dict[str, Any], folder: Path, chain: tuple[Path, ...]) -> tuple[Any, Any]:
        """A side with the people of its rosters, and the kit and templates that come with them."""
        rosters = listed(side["include"])
        under: Any = None
        brought: Any = None
        for roster in rosters:
            file, wanted = roster, None
            if isinstance(roster, dict):
                roster = Keys(origin_of(roster), {fold(key): value for key, value in roster.items()})
                if "file" not in roster or roster.keys() - {"file", "side"}:
                    raise refused(roster, "This include is not understood.", "Write {file: roster.yaml, side: red}.")
                file, wanted = roster["file"], roster.get("side")
            tree = self.read(file, folder, chain, str(wanted or name))
            taken = _side_of(tree, file, wanted, name)
            under = merged(under, _with_own_defaults(taken, side) if len(rosters) > 1 else taken, Side)
            brought = merged(brought, {key: value for key, value in tree.items() if key in _ROSTER_BRINGS}, Spec)
        return merged(under, without(side, "include"), Side), brought

    def read(self, name: Any, folder: Path, chain: tuple[Path, ...], side: str | None = None) -> Keys:
        """`side` is the one that is wanted of it, if it is included inside a side."""
        if not isinstance(name, str):
            remedy = "To take one side of a roster, write the include inside a side."
            raise refused(name, f"`include` needs the name of a file, not {quoted(name)}.", remedy)
        path, real = _located(name, folder, (".yaml", ".yml", *SHEET_SUFFIXES))
        if real in chain:
            raise refused(name, f"{quoted(name)} ends up including itself.", "Take out one of the includes.")
        self.files += 1
        if len(chain) > limits.INCLUDE_DEPTH or self.files > limits.INCLUDES:
            remedy = f"The limit is {limits.INCLUDES} files, {limits.INCLUDE_DEPTH} deep."
            raise refused(name, "There are too many includes.", remedy)
        is_sheet = real.suffix.lower() in SHEET_SUFFIXES
        text = read_text(path) if is_file(real) and not is_sheet else None
        # The same answer whether or not the file is there, so that nothing is learnt of other folders.
        if _written_in_a_file(name) and not real.is_relative_to(self.root) and not _says_shared(text):
            remedy = "Move it there." if is_sheet else "Move it there, or write `shared: true` in it."
            raise refused(name, f"{quoted(name)} is not in the scenario's folder, nor a shared file.", remedy)
        if not is_file(real):
            raise refused(name, f"There is no file '{printable(str(path))}'.", "Check its name, and its capitals.")
        file = printable(str(path))
        tree = _sheet_part(real, file, side) if text is None else _scenario_part(text, file)
        self.values += size(tree, limits.VALUES) + len(text or "") // 50
        if self.values > limits.VALUES:
            raise refused(name, *TOO_MANY)
        self.folders[file] = path.parent
        return self.whole(tree, path.parent, (*chain, real))


def _written_in_a_file(name: str) -> bool:
    """What the user gave on the command line or from Python is their own wish, and may be anywhere."""
    origin = origin_of(name)
    return origin is not None and origin.line is not None


def _located(name: str, folder: Path, suffixes: tuple[str, ...]) -> tuple[Path, Path]:
    """The path as it is shown, and with its links followed."""
    if _written_in_a_file(name) and PureWindowsPath(name).anchor:
        raise refused(name, f"{quoted(name)} is a full path.", "Give it from the folder of the file that names it.")
    path = folder / name.strip().replace("\\", "/")
    try:
        # macOS stores the accents in a file's name apart from their letters.
        if not is_file(path) and is_file(apart := folder / unicodedata.normalize("NFD", name)):
            path = apart
        real = path.resolve()
    except (OSError, ValueError, RuntimeError):
        raise refused(name, f"{quoted(name)} cannot be the name of a file.") from None
    if path.suffix.lower() not in suffixes or real.suffix.lower() not in suffixes:
        raise refused(name, f"{quoted(name)} is the wrong kind of file.", f"It must end in {' or '.join(suffixes)}.")
    return path, real


def _says_shared(text: str | None) -> bool:
    return bool(text and re.search(r"(?im)^\ufeff?shared *:[ \t\xa0]+(true|yes)\b", text))


def _scenario_part(text: str, file: str) -> Any:
    known = spellings_of(Spec)
    try:
        tree = parse_yaml(text, file)
    except BadInput as error:
        if any(fold(key) in ("sides", "rules", *_ROSTER_BRINGS) for key in re.findall(r"(?m)^(\w+) *:", text)):
            raise
        raise refused(Origin(file, error.problems[0].line), "This cannot be read as part of a scenario.") from None
    if tree is not None and not isinstance(tree, dict):
        raise refused(Origin(file), "This is not part of a scenario.", "It needs keys such as `sides` or `rules`.")
    for key in tree or ():
        if fold(key) not in known:
            raise refused(key, "The key on this line is no part of a scenario.", did_you_mean(key, keys_of(Spec)))
    return tree


def _sheet_part(path: Path, file: str, side: str | None) -> Keys:
    tree = read_sheet(path, file, side="")
    if (sideless := tree["sides"].get("")) is None:
        return tree
    if len(tree["sides"]) > 1:
        # It could mean the side of the row above, or whichever side includes the sheet.
        remedy = "Write the side on every row, and start a note with #."
        raise refused(sideless, "This row has no side, though others have.", remedy)
    if side is None:
        remedy = "Give it a Side column, or write the include inside a side."
        raise refused(sideless, "Nobody in this roster has a side.", remedy)
    return overlaid(tree, {"sides": Keys(origin_of(sideless), {side: sideless})})


def _check_format(version: Any) -> None:
    if version is not None and not (is_whole(version) and 1 <= parse_whole(version) <= FORMAT):
        if is_whole(version) and parse_whole(version) > FORMAT:
            cause = f"This is in format {parse_whole(version)}, and this Skirmish reads only up to {FORMAT}."
            raise refused(version, cause, "Install a newer Skirmish.")
        raise refused(version, "`format` is not a version of the scenario format.", f"Write `format: {FORMAT}`.")


def _side_of(roster: Keys, file: str, wanted: Any, name: str) -> Any:
    sides, _ = opened(roster.get("sides"), keys_of(Spec)["sides"])
    if not isinstance(sides, dict) or not sides:
        raise refused(file, f"{quoted(file)} has no sides.", "Name a roster, or include it outside `sides`.")
    if wanted is None and len(sides) == 1:
        return next(iter(sides.values()))
    if (found := entry(sides, str(wanted or name))) is None:
        remedy = f"Name one with {{file: ..., side: ...}}. {did_you_mean(str(wanted or name), map(printable, sides))}"
        raise refused(wanted or file, f"{quoted(file)} has no side {quoted(wanted or name)}.", remedy)
    return found[1]


def _with_own_defaults(roster: Any, side: dict[str, Any]) -> Any:
    """One of several rosters on a side, whose defaults must reach its own people and not the others'."""
    roster = opened_or_refused(roster, Side)
    if not isinstance(roster, dict):
        return roster
    members, _ = opened(roster.get("members"), keys_of(Side)["members"])
    if not isinstance(members, dict):
        return roster
    defaults = Keys(None, {key: value for key, value in roster.items() if key in keys_of(Member) and key not in side})
    handed = Keys(origin_of(members))
    for name, member in members.items():
        member = opened_or_refused(member, Member)
        if isinstance(member, dict) and not is_choice(member) and defaults:
            # Under the member's templates, as a side's defaults are.
            likes = {"like": [defaults, *listed(member.get("like"))]}
            member = overlaid(member, likes) if "like" in member else inherit(defaults, member)
        handed[name] = member
    return overlaid(without(roster, *defaults), {"members": handed})


def map_files(tree: Keys) -> list[str]:
    """Every file that `map.file` names or, through a variant, may name."""
    names = [
        name
        for ground in options(tree.get("map"))
        if (found := entry(ground, "file"))
        for name in options(found[1])
        if isinstance(name, str)
    ]
    waiting = [tree.get("variants")]
    while waiting:
        node = waiting.pop()
        if isinstance(node, dict | list):
            waiting += node.values() if isinstance(node, dict) else node
        elif isinstance(node, str) and node.lower().endswith(MAP_SUFFIXES):
            names.append(node)
    return names


def read_map_file(name: str, folder: Path, root: Path) -> bytes:
    """From where the name leads or else, as with a stored copy of a scenario, from beside the scenario."""
    beside = respelt(name, PureWindowsPath(name).name)
    places = [] if _written_in_a_file(name) and PureWindowsPath(name).anchor else [(name, folder)]
    for file, home in [*places, (beside, root)]:
        path, real = _located(file, home, MAP_SUFFIXES)
        near = real.is_relative_to(root.resolve()) or real.is_relative_to(folder.resolve())
        if (near or not _written_in_a_file(name)) and is_file(real):
            return read_bytes(path, limits.MAP_FILE_BYTES)
    remedy = "Put it there, or in a folder inside it."
    raise refused(name, f"There is no map {quoted(name)} in the scenario's folder.", remedy)
