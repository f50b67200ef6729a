"""One app and one browser for each file of tests."""

import pytest
from app.served import Served
from browser import launched


@pytest.fixture(scope="module")
def served(tmp_path_factory):
    running = Served(tmp_path_factory.mktemp("app"))
    yield running
    assert "Traceback" not in running.kill()


@pytest.fixture(scope="module")
def browser():
    with launched() as running:
        yield running
