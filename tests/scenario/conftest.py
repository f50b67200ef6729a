from textwrap import dedent

import pytest

from skirmish.errors import BadInput
from skirmish.scenario.document import parse_document, read_document
from skirmish.scenario.resolve import resolve


@pytest.fixture
def document():
    """From indented text, whose first line is line 1."""
    return lambda text: parse_document(dedent(text).lstrip("\n"), "fight.yaml")


@pytest.fixture
def spec(document):
    return lambda text: resolve(document(text)).spec


@pytest.fixture
def member(spec):
    """From the keys of one member."""
    return lambda keys: spec(f"sides: {{red: {{members: {{Ann: {{{keys}}}}}}}}}").sides["red"].members["Ann"]


@pytest.fixture
def problems(document):
    def problems_of(text):
        with pytest.raises(BadInput) as caught:
            resolve(document(text))
        return [str(problem) for problem in caught.value.problems]

    return problems_of


@pytest.fixture
def files(tmp_path):
    """Writes files by name, and reads the first."""

    def write(contents):
        for name, text in contents.items():
            (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
            (tmp_path / name).write_bytes(text if isinstance(text, bytes) else dedent(text).lstrip("\n").encode())
        return read_document(tmp_path / next(iter(contents)))

    return write
