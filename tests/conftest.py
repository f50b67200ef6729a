"""What every test shares.

- rules/, scripts/ and game/ check each rule, ruling and question on forced dice.
- orders/ checks each order on a small map, believable choices case by case, and a small share of the sense benchmark.
- drivers/ checks odds against exact answers, invariants on random scenarios, and that the drivers agree, compiled or
  not.
- batch/ and studies/ check the coverage of intervals, workers, resuming, and a real Dask cluster.
- campaign/ checks what carries from fight to fight, and care and a campaign against exact answers.
- report/ opens each kind of report in Chromium, Chrome or Edge.
- app/ plays whole games through the page, kills a server, tries the guard, and checks that the players are sent nothing
  hidden.
- test_docs.py runs every example in the manual.

With no browser, the tests that need one are skipped with a note. Set SKIRMISH_TEST_BROWSER to a browser's name or path
to choose one, and they fail if it is missing.
"""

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
