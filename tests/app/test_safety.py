"""Who may ask the app, and what they may ask for. Every request goes to the test's own server, on loopback."""

import json
import shutil
import time

import pytest
from app.served import NEW_GAME, YARD, AtTheDesk
from command_line import skirmish

from skirmish import BadInput, load
from skirmish.app.desk import Desk
from skirmish.app.routes import Routes
from skirmish.app.shelf import Shelf, shelf_for


def test_the_first_line_has_the_address_and_the_scenarios_need_its_token(served):
    assert served.first_line.startswith(f"Skirmish is at http://127.0.0.1:{served.port}/?token=")
    listed = json.loads(served.request(f"/api/scenarios?token={served.token}", token=False).text)
    assert {"folder/yard.yaml", "bundled/squads"} <= {each["id"] for each in listed["scenarios"]}


def test_every_address_but_the_players_needs_the_token(served):
    name = served.begin()
    routes = Routes(Desk(Shelf(served.folder)), []).application().routes
    guarded = [route for route in routes if not route.path.startswith(("/static/", "/watch/"))]
    assert len(guarded) > 10
    for route in guarded:
        path, body = route.path.format(name=name), {} if "POST" in route.methods else None
        for address in path, f"{path}?token=wrong", f"{path}?token=%C3%A9":
            assert served.request(address, body, token=False).status == 401, address


@pytest.mark.parametrize(
    "headers", [{"Host": "elsewhere.invalid"}, {"Origin": "http://elsewhere.invalid"}, {"Origin": "null"}]
)
def test_another_host_or_origin_is_refused_even_with_the_token(served, headers):
    before = served.json("/api/scenarios")["games"]
    assert served.request("/api/scenarios", **headers).status == 403
    assert served.request("/api/games", NEW_GAME, **headers).status == 403
    assert served.json("/api/scenarios")["games"] == before


def test_the_players_key_opens_their_screen_and_nothing_else(served):
    name = served.begin()
    key = served.json(f"/api/games/{name}")["screens"]["raiders"]
    page, screen = (served.request(f"/watch/{key}{more}", token=False) for more in ("", "/screen"))
    assert (page.status, screen.status) == (200, 200)
    assert not any(word in page.text + screen.text for word in (served.token, "guard", name))
    assert served.request(f"/api/games/{name}?token={key}", token=False).status == 401
    assert served.request(f"/watch/{key}/screen", {"do": "on"}, token=False).status == 405
    assert served.request("/watch/guess", token=False).status == 404


def test_the_players_are_not_told_what_is_wrong_with_a_game(served):
    name = served.begin()
    key = served.json(f"/api/games/{name}")["screens"]["raiders"]
    with (served.folder / "games" / name / "game.yaml").open("a") as script:
        script.write("  - {who: the traitor, do: reload}\n")
    assert "traitor" in served.request(f"/api/games/{name}").text
    theirs = served.request(f"/watch/{key}/screen", token=False)
    assert (theirs.status, theirs.text) == (404, served.request("/watch/guess/screen", token=False).text)


def test_a_browser_can_name_only_what_is_listed(served, tmp_path):
    outside = shutil.copy(YARD, tmp_path)
    for name in outside, f"folder/{outside}", f"folder/../{tmp_path.name}/yard.yaml", "bundled/../README":
        assert served.request("/api/games", NEW_GAME | {"scenario": name}).status == 404
    for path in "/static/..%2Fdesk.py", "/static/desk.py", "/game/..", "/api/games/..%2F..":
        assert served.request(path).status == 404


@pytest.mark.parametrize(
    "body",
    [b"\x80\x04not json", b"[" * 100_000, b" " * 300_000, [], NEW_GAME | {"set": {"map.file": "other"}}],
    ids=range(5),
)
def test_a_request_that_is_unreadable_too_large_or_brings_changes_is_refused(served, body):
    reply = served.request("/api/games", body)
    assert (reply.status, len(json.loads(reply.text)["problems"])) == (400, 1)


@pytest.mark.parametrize(
    "step",
    [
        {"include": "yard.yaml"},
        {"add": "Eve", "side": "guards", "as": {"at": "gate", "include": "yard.yaml"}},
        {"add": "Eve", "side": "guards", "as": {"at": "gate", "count": 10**9}},
        {"who": {"deep": [[]]}, "put": 5},
        {"who": "Ann", "fall": "NaN"},
    ],
)
def test_a_ruling_can_bring_in_no_file_and_no_crowd(served, step):
    name = served.begin()
    assert list(served.json(f"/api/games/{name}", {"do": "rule", "step": step, "revision": 1})) == ["problems"]


def test_a_link_out_of_the_folder_is_not_followed(tmp_path):
    inside, outside = tmp_path / "inside", tmp_path / "outside"
    inside.mkdir(), outside.mkdir()
    try:
        (inside / "linked.yaml").symlink_to(shutil.copy(YARD, outside))
        (inside / "games").symlink_to(outside)
    except OSError:
        pytest.skip("This system does not let us make links.")
    assert "folder/linked.yaml" not in Shelf(inside).files()
    with pytest.raises(BadInput, match="leads out"):
        AtTheDesk(inside)
    assert [path.name for path in outside.iterdir()] == ["yard.yaml"]


def test_a_game_from_someone_else_can_name_no_file_outside_its_folder(tmp_path):
    table = AtTheDesk(tmp_path)
    stored = table.folder / "table.json"
    stored.write_text(stored.read_text("utf-8").replace('"game.yaml"', '"../../yard.yaml"'), "utf-8")
    with pytest.raises(BadInput, match="damaged"):
        table.restart()
    assert (tmp_path / "yard.yaml").read_bytes() == YARD.read_bytes()


def test_a_broken_scenario_is_listed_with_its_fault(tmp_path):
    (tmp_path / "typo.yaml").write_text("sides: [", "utf-8")
    first = Desk(Shelf(tmp_path)).scenarios()["scenarios"][0]
    assert first["problems"][0].startswith("typo.yaml")


def test_the_command_opens_a_file_a_folder_or_a_bundled_name(empty_folder):
    shutil.copy(YARD, empty_folder)
    for given, opened in ("yard.yaml", "folder/yard.yaml"), ("yard", "folder/yard.yaml"), ("squads", "bundled/squads"):
        shelf, key = shelf_for(empty_folder.joinpath(given).relative_to(empty_folder))
        assert (shelf.folder, key, key in shelf.files()) == (empty_folder.resolve(), opened, True)
    done = skirmish("app", "yrad.yaml", "--no-browser")
    assert (done.status, "yard.yaml" in done.err) == (2, True)


def test_a_port_that_is_taken_is_named_with_a_remedy(served):
    done = skirmish("app", served.folder, "--port", served.port, "--no-browser")
    assert (done.status, f"port {served.port}" in done.err, "--port" in done.err) == (2, True, True)


def test_the_odds_are_those_of_a_batch_from_the_saved_script_and_stop_at_their_limit(served):
    name = served.begin(dice="none")
    for _ in range(1200):
        if (odds := served.json(f"/api/games/{name}/news?odds=1")["odds"]) and not odds["sharpening"]:
            break
        time.sleep(0.1)
    assert odds["runs"] <= 4000
    batch = load(served.folder / "games" / name / "game.yaml").batch(
        runs=odds["runs"], seed=2, from_step="end", workers=1
    )
    assert odds["cells"][0]["outcomes"]["raiders"]["share"] == batch["outcomes"]["raiders"]["share"]
    assert odds["cells"][0]["killed"]["Bo"]["share"] == batch["combatants"]["Bo"]["KIA"]["share"]
