"""A tree as YAML that reads back the same, here and in any other YAML reader."""

import re
from typing import Any

import yaml

from skirmish.scenario.tree import plain

_NUMBER_OR_FLAG = re.compile(r"0|-?[1-9]\d{0,17}|-?(?:0|[1-9]\d*)\.\d+|true|false", re.ASCII)
_TIDIED_AWAY = re.compile(r"[\xad\u200b\u200e\u200f\u2060\ufeff\xa0\u1680\u2000-\u200a\u202f\u205f\u3000]")
_PASTED = re.compile(r"(?m)^ *[\u2010-\u2015\u2212\u2022]|[\u2018\u201c\u201d\u201e\t\x85\u2028\u2029]")
_ONE_LINE = 100


class _Dumper(yaml.SafeDumper):
    def increase_indent(self, flow: bool = False, indentless: bool = False) -> None:
        super().increase_indent(flow, False)

    def ignore_aliases(self, data: Any) -> bool:
        return True


def _text(dumper: _Dumper, text: str) -> yaml.Node:
    # A name may look like a number, so only what would be spelt the same again goes bare: 1.1, but not 1.10.
    if _NUMBER_OR_FLAG.fullmatch(text) and ("." not in text or repr(float(text)) == text):
        kind = "bool" if text.isalpha() else "float" if "." in text else "int"
        return dumper.represent_scalar(f"tag:yaml.org,2002:{kind}", text)
    escaped = _TIDIED_AWAY.search(text) or _PASTED.search(text)
    return dumper.represent_scalar("tag:yaml.org,2002:str", text, '"' if escaped else "|" if "\n" in text else None)


def _fits_a_line(node: Any) -> bool:
    text = repr(node)
    return len(text.replace("'", "")) <= _ONE_LINE and "\\n" not in text


# What PyYAML takes for text and other readers do not, so that it is quoted too.
_Dumper.add_implicit_resolver(
    "tag:yaml.org,2002:float", re.compile(r"[-+]?(?:(?:\.\d+|\d[\d_]*\.?\d*)(?:[eE][-+]?\d+)?|0o[0-7]+)$"), None
)
_Dumper.add_representer(str, _text)
_Dumper.add_representer(
    list, lambda dumper, node: dumper.represent_sequence("tag:yaml.org,2002:seq", node, _fits_a_line(node))
)
_Dumper.add_representer(
    dict, lambda dumper, node: dumper.represent_mapping("tag:yaml.org,2002:map", node, _fits_a_line(node))
)


def _dump(node: Any, flow: bool) -> str:
    dumper = _Dumper(None, sort_keys=False)  # type: ignore[arg-type]
    top = dumper.represent_data(plain(node))
    if isinstance(top, yaml.CollectionNode):
        top.flow_style = flow
    text = str(yaml.serialize(top, Dumper=_Dumper, allow_unicode=True, width=10**9))
    return _TIDIED_AWAY.sub(lambda match: f"\\u{ord(match[0]):04x}", text)


def to_yaml(tree: Any) -> str:
    return _dump(tree, flow=False)


def one_line(node: Any) -> str:
    """A value as it would be written after a key."""
    if isinstance(node, dict | list | tuple):
        return _dump(node, flow=True).strip()
    return "" if node is None else str(node)


def in_flow(node: Any) -> str:
    """A value as it would be written between brackets."""
    return _dump([node], flow=True).strip()[1:-1]


def in_block(node: dict[str, Any] | list[Any]) -> list[str]:
    """The lines of keys or items. A set of things gets a line for each, so that more can be added under them."""
    lines = []
    for key, value in node.items() if isinstance(node, dict) else ((None, item) for item in node):
        parts = list(value.values()) if isinstance(value, dict) else value if isinstance(value, list) else []
        things = key is not None and all(isinstance(part, dict | type(value)) for part in parts)
        if not parts or (_fits_a_line(value) and not things):
            lines += to_yaml([value] if key is None else {key: value}).removesuffix("\n...\n").splitlines()
            continue
        inner = [f"  {line}" if line else "" for line in in_block(value)]
        lines += [f"-{inner[0][1:]}", *inner[1:]] if key is None else [f"{in_flow(key)}:", *inner]
    return lines
