"""Bytes into text. Most of the files are short, because those are the ones that a guess gets wrong."""

import gzip

import pytest

from skirmish.errors import BadInput
from skirmish.scenario import bundled
from skirmish.scenario.text import read_text

UNICODE = ["utf-8", "utf-16-le", "utf-16-be", "utf-32-le", "utf-32-be"]
WESTERN = ["Ann", "Zoë", "É", "Ø", "ça", "Ñandú", "Šimon Žák", "Größe", "£5 ½ 30°", "• x", "“Go” \u2013 now…"]
OTHER = ["Łukasz", "Ян", "Засада", "Αλέξης", "李", "山田太郎は橋で待つ。" * 40, "김철수", "محمد", "😀", "┌──┐"]
SHAPES = [
    "title: {}",
    "title: {}\n\x1a",
    "# {}\r\nsides:\r\n  red:\r\n    members: Bob\r\n",
    "# coding: cp1252\ntitle: {}\n",
    "#" * 300_000 + "\ntitle: {}\n",
]
REFUSED = {
    "Windows Cyrillic": "title: Засада".encode("cp1251"),
    "Windows Greek": "title: Αλέξης".encode("cp1253"),
    "Shift JIS": "title: 山田、一郎".encode("shift_jis"),
    "UTF-8 mixed with Windows Western": "title: Zoë\n".encode() + "# José".encode("cp1252"),
    "UTF-16 cut short": "title: Zoë".encode("utf-16")[:-1],
    "a picture": b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR",
    "an archive": gzip.compress(b"title: Ann", mtime=0),
}


@pytest.fixture
def read(tmp_path):
    def text_of(content):
        (tmp_path / "a.yaml").write_bytes(content)
        return read_text(tmp_path / "a.yaml")

    return text_of


def texts(names):
    short = [shape.format(name) for name in names for shape in SHAPES]
    return ["", "a", *short, *(bundled.find(name).read_text("utf-8") for name in bundled.names())]


@pytest.mark.parametrize("mark", ["", "\ufeff"], ids=["unmarked", "marked"])
@pytest.mark.parametrize("encoding", UNICODE)
def test_unicode_is_read_as_written(read, encoding, mark):
    for text in texts(WESTERN + OTHER):
        assert read((mark + text).encode(encoding)) == text


def test_windows_western_is_read_as_written(read):
    for text in texts(WESTERN):
        assert read(text.encode("cp1252")) == text


@pytest.mark.parametrize("kind", REFUSED)
def test_what_would_be_garbled_is_refused(read, kind):
    with pytest.raises(BadInput, match=r"a\.yaml.*Save it as UTF-8"):
        read(REFUSED[kind])
