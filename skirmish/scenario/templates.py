"""What a member takes from templates and from their side."""

from typing import Any

from skirmish.errors import BadInput, Problem, did_you_mean
from skirmish.scenario import limits
from skirmish.scenario.model.people import READINESS_PARTS, Member, Side
from skirmish.scenario.model.scenario import Spec
from skirmish.scenario.reader import TOO_MANY
from skirmish.scenario.shapes import entry, keys_of, opened, opened_or_refused, refused
from skirmish.scenario.spelling import printable, quoted
from skirmish.scenario.tree import Keys, each_option, is_choice, listed, origin_of, overlaid, size, without
from skirmish.scenario.validation import all_of
from skirmish.scenario.writer import one_line


def inherit(under: dict[str, Any], own: dict[str, Any]) -> Keys:
    """Own values replace inherited ones, and a background of one's own replaces an inherited Readiness."""
    if any(part in own for part in READINESS_PARTS):
        under = without(under, "readiness")
    return overlaid(under, own)


def _combined(under: dict[str, Any], own: dict[str, Any]) -> Keys:
    result = inherit(under, own)
    skills = under.get("skills"), own.get("skills")
    if all(isinstance(part, dict) and not is_choice(part) for part in skills):
        result["skills"] = overlaid(under["skills"], own["skills"])
    return result


class Templates:
    def __init__(self, tree: Keys) -> None:
        self.written, _ = opened(tree.get("templates"), keys_of(Spec)["templates"])
        if not isinstance(self.written, dict):
            raise refused(self.written, "`templates` needs names, each with a member's keys under it.")
        self.done: dict[str, Any] = {}
        self.problems: list[Problem] = []
        self.values = 0

    def worked_in(self, tree: Keys) -> Keys:
        """The tree with every `like` replaced by its keys, and its sides and members in their long forms."""
        for name in self.written:
            self.named(name, ())
        result = without(tree, "templates")
        if "sides" in tree:
            result["sides"] = self._each(tree["sides"], keys_of(Spec)["sides"], Side)
        if self.problems:
            raise all_of(self.problems)
        if size(result, limits.VALUES) > limits.VALUES:
            raise refused(tree, *TOO_MANY)
        return result

    def _each(self, node: Any, kind: Any, section: type[Member | Side]) -> Any:
        def of_each(named: Any) -> Any:
            named, _ = opened(named, kind)
            if not isinstance(named, dict):
                return named
            return Keys(origin_of(named), {name: self.apply(value, section, ()) for name, value in named.items()})

        return each_option(node, of_each)

    def apply(self, node: Any, section: type[Member | Side], chain: tuple[str, ...]) -> Any:
        if len(self.problems) > limits.PROBLEMS:
            raise all_of(self.problems)
        if is_choice(node):
            return each_option(node, lambda option: self.apply(option, section, chain))
        try:
            own = opened_or_refused(node, section)
        except BadInput as error:
            self.problems += error.problems
            return Keys()
        if not isinstance(own, dict):
            return own
        if "include" in own and section is Side:
            raise refused(own["include"], "An include cannot be set or left to chance.", "Write it in the side itself.")
        likes = listed(own.get("like"))
        if (lot := next((index for index, like in enumerate(likes) if is_choice(like)), None)) is not None:
            return each_option(likes[lot], lambda option: self._drawn(own, lot, option, section, chain))
        if section is Side and "members" in own:
            own["members"] = self._each(own["members"], keys_of(Side)["members"], Member)
        under = Keys()
        for like in likes:
            template = self.named(like, chain) if isinstance(like, str) else self.apply(like, Member, chain)
            if isinstance(template, dict) and not is_choice(template):
                self.values += size(template, limits.VALUES)
                if self.values > limits.VALUES:
                    raise refused(like, *TOO_MANY)
                under = _combined(under, template)
            else:
                remedy = "A template is a member's keys. To draw one by lot, write `like: {one_of: [a, b]}`."
                self.problems += refused(like, f"{quoted(like)} cannot be used as a template.", remedy).problems
        return _combined(under, without(own, "like"))

    def _drawn(self, own: Any, lot: int, option: Any, section: type[Member | Side], chain: tuple[str, ...]) -> Any:
        likes = listed(own["like"])
        self.values += size(own, limits.VALUES)
        if self.values > limits.VALUES or len(likes) > limits.TEMPLATE_DEPTH:
            raise refused(option, *TOO_MANY)
        result = self.apply(overlaid(own, {"like": [*likes[:lot], *listed(option), *likes[lot + 1 :]]}), section, chain)
        result.label = one_line(option)
        return result

    def named(self, name: str, chain: tuple[str, ...]) -> Any:
        if (found := entry(self.written, name)) is None:
            remedy = did_you_mean(name, map(printable, self.written))
            self.problems += refused(name, f"There is no template {quoted(name)}.", remedy).problems
            return Keys()
        key, template = found
        if key in chain:
            raise refused(name, f"The template {quoted(name)} ends up being like itself.", "Take out one `like`.")
        if len(chain) >= limits.TEMPLATE_DEPTH:
            raise refused(name, "Too many templates are like one another.", f"The limit is {limits.TEMPLATE_DEPTH}.")
        if key not in self.done:
            self.done[key] = self.apply(template, Member, (*chain, key))
        return self.done[key]
