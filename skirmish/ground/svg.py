"""Just enough to write SVG safely. Whatever comes from a user goes through `tag` or `text`, which escape it."""

import re
from collections.abc import Iterable, Sequence
from html import escape
from typing import Final

INK: Final = "#2b2a28"
FAINT: Final = "#6f6a60"
PAPER: Final = "#f7f3e8"
FONT: Final = "'Segoe UI', 'Helvetica Neue', Helvetica, Arial, 'DejaVu Sans', 'Liberation Sans', sans-serif"
_NOT_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")


def number(value: float) -> str:
    return f"{round(value, 2):g}"


def _escaped(value: object) -> str:
    return number(value) if isinstance(value, float) else escape(_NOT_XML.sub("\ufffd", str(value)))


def tag(name: str, *children: str, **attributes: object) -> str:
    """An element round children that are already markup. `stroke_width` is written `stroke-width`."""
    written = "".join(
        f' {key.strip("_").replace("_", "-")}="{_escaped(value)}"'
        for key, value in attributes.items()
        if value is not None
    )
    return f"<{name}{written}>{''.join(children)}</{name}>" if children else f"<{name}{written}/>"


def text(words: object, x: float, y: float, size: float = 13, anchor: str = "middle", **style: object) -> str:
    """Words whose middle is at height y."""
    return tag("text", _escaped(words), x=x, y=y + size * 0.35, font_size=size, text_anchor=anchor, **style)


def label(words: object, x: float, y: float, size: float = 13, anchor: str = "middle", **style: object) -> str:
    """Words with a halo, to be read over anything."""
    halo = {"stroke": PAPER, "stroke_width": 3.5, "stroke_linejoin": "round", "paint_order": "stroke"}
    return text(words, x, y, size, anchor, **halo, **style)


def width_of(words: object, size: float) -> float:
    """A generous guess, as the font is not known."""
    return sum(0.6 if ord(letter) < 0x2E80 else 1 for letter in str(words)) * size


def strokes(lines: Iterable[Sequence[float]], zoom: float, colour: str, width: float, **style: object) -> str:
    d = "".join("M{} {}L{} {}".format(*(number(part * zoom) for part in line)) for line in lines)
    return tag("path", d=d, fill="none", stroke=colour, stroke_width=width, **style) if d else ""


def boxes(rectangles: Iterable[Sequence[float]], zoom: float, fill: str, **style: object) -> str:
    d = "".join(
        "M{0} {1}H{2}V{3}H{0}z".format(*(number(part * zoom) for part in (x, y, x + width, y + height)))
        for x, y, width, height in rectangles
    )
    return tag("path", d=d, fill=fill, **style) if d else ""
