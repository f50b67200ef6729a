"""The variants and changes with which a scenario was played, so that its results never pass for the plain one's."""

from typing import Any

from skirmish.errors import Location
from skirmish.scenario.document import Document, Setting
from skirmish.scenario.phrasing import setting_in_words
from skirmish.scenario.tree import plain

Altered = tuple[dict[str, Any], ...]
"""In the order made. Each has a `variant` or None, what it `set`, and the same in `words`."""


def alterations(document: Document, since: Document | None = None) -> Altered:
    """Without any value that a later change replaced, nor what the document has in common with `since`."""
    found: list[dict[str, Any]] = []
    replaced: set[Location] = set()
    for alteration in reversed(document.alterations):
        standing: list[Setting] = []
        for setting in reversed(alteration.settings):
            if not any(setting.location[: length + 1] in replaced for length in range(len(setting.location))):
                standing.insert(0, setting)
            # Taking an item out of a list gives its place to the next.
            if setting.value is not None or not isinstance(setting.location[-1], int):
                replaced.add(setting.location)
        if (standing or alteration.variant) and not (since and alteration in since.alterations):
            values = {each.path: plain(each.value) for each in standing}
            words = [setting_in_words(document, each.location, each.value) for each in standing]
            found.insert(0, {"variant": alteration.variant, "set": values, "words": words})
    return tuple(found)


def in_sentences(altered: Altered) -> list[str]:
    sentences = []
    for each in altered:
        words = "; ".join(each["words"])
        if each["variant"] is not None:
            words = f"the variant '{each['variant']}'" + (f" ({words})" if words else "")
        sentences.append(f"With {words}.")
    return sentences
