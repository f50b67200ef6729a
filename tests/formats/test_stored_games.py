"""A game of the app, and a log of format 2, must open in every later release. Never edit the folder `2`."""

import shutil
from pathlib import Path

import pytest
from app.served import state_of, story_of

from skirmish import events, load
from skirmish.app.desk import Desk
from skirmish.app.shelf import Shelf
from skirmish.output.fight import read_logs


@pytest.fixture(autouse=True)
def _a_copy(empty_folder):
    shutil.copytree(Path(__file__).with_name("2"), empty_folder, dirs_exist_ok=True)


def test_a_game_opens_with_its_seats_lines_and_story():
    screen = Desk(Shelf(Path())).screen("yard", whole=True)
    assert (screen["table"], len(screen["lines"])) == (("Ann", "Bo"), 2)
    assert state_of(screen, "guard 2")["status"] == "KIA"
    assert "behind the barrel" in " ".join(story_of(screen))
    assert load("games/yard/game.yaml").replay().people["guard 2"].status == "KIA"


def test_a_log_keeps_what_each_side_noticed():
    noticed = {(each.sides, each.kind) for each in read_logs(Path("fight")).events if isinstance(each, events.Noticed)}
    assert {(("hosts",), "open door"), (("callers",), "smoke")} <= noticed
