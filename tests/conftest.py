"""What every test shares."""

import pytest

from skirmish.cli.notice import say_once_if_interpreted


@pytest.fixture(autouse=True, scope="session")
def _cache_of_its_own(tmp_path_factory):
    """Tests leave the user's cache alone, and do not depend on whether the engine is compiled."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("XDG_CACHE_HOME", str(tmp_path_factory.mktemp("cache")))
        say_once_if_interpreted()
        yield


@pytest.fixture
def empty_folder(tmp_path, monkeypatch):
    """Stand in an empty folder, away from the checkout."""
    monkeypatch.chdir(tmp_path)
    return tmp_path
