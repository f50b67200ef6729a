"""Taking a side from a finished game into its next fight."""

import pytest
from app.hands import Mouse, window
from app.served import AtTheDesk

from skirmish import BadInput, load
from skirmish.app.builder.cupboard import Cupboard
from skirmish.app.builder.sequel import Sequel
from skirmish.app.shelf import Shelf
from skirmish.scenario import bundled

NEXT = """
weapons: {pistol: {attack: fire, harm: bullet, rating: 1}}
map: {positions: {gate: [0, 0], loft: [5, 5], road: [30, 0]}}
sides:
  heroes:
    care: physician
    at: gate
    armour: [helmet]
    members:
      Ann: {at: loft, doctrine: hold, weapons: [sword]}
      Cy: {readiness: 3}
  ogres: {at: road, members: {Bo: {}}}
"""
ENDING = (
    {"who": "Ann", "wound": {"location": "left leg", "effect": "WIA"}},
    {"who": "Bo", "wound": {"location": "head", "effect": "INC"}},
    {"who": "guard", "wound": {"location": "head", "effect": "KIA"}},
)


def carried(record, folder, **request):
    key = Cupboard(Shelf(folder)).keep_sequel(record, Sequel(**request))
    return load(folder / key.removeprefix("folder/"))


@pytest.fixture
def carry(tmp_path):
    table = AtTheDesk(tmp_path, dice="none")
    (tmp_path / "next.yaml").write_text(NEXT, "utf-8")

    def heroes(**more):
        request = {"side": "raiders", "scenario": "folder/next.yaml", "into": "heroes"} | more
        return carried(table.desk.record(table.name), tmp_path, **request)._prepared.spec.sides["heroes"]

    with pytest.raises(BadInput, match="not over"):
        heroes()
    for step in ENDING:
        table.rule(**step)
    return heroes


def test_the_party_brings_its_own_sheets_and_takes_the_places_of_the_next_fight(carry):
    side = carry()
    ann, bo = side.members["Ann"], side.members["Bo B"]
    assert (list(side.members), side.care) == (["Ann", "Bo B"], "physician")
    assert (ann.at, ann.doctrine, ann.wounds, ann.readiness) == ("loft", "hold", ("left_leg",), 3)
    assert "sword" not in ann.weapons
    assert "helmet" not in ann.armour
    assert (bo.at, bo.out) == ("gate", "INC")
    assert carry(beside=True).members["Cy"].armour == ("helmet",)


def test_days_between_heal_wounds(carry):
    members = carry(days=20).members
    assert [(each.out, each.wounds, each.healed_in) for each in members.values()] == [
        (None, (), 0),
        (None, ("head",), 8),
    ]


def test_a_resupply_gives_back_what_was_fired(tmp_path):
    fights = map(load("ok-corral").run, range(1, 20))
    fight, left = next(each for each in fights if each.people["Wyatt Earp"].status == "unhurt"), {}
    for resupply in False, True:
        request = {"side": "lawmen", "into": "lawmen", "scenario": "bundled/ok-corral", "resupply": resupply}
        lawmen = carried(fight._record, tmp_path, **request)._prepared.spec.sides["lawmen"]
        left[resupply] = lawmen.members["Wyatt Earp"].ammunition["revolver"]
    assert left == {False: 12 - fight.people["Wyatt Earp"].shots, True: 12}
    assert left[False] < 12


@pytest.mark.parametrize("name", bundled.names())
def test_the_first_side_of_any_bundled_fight_can_be_taken_into_it_again(tmp_path, name):
    fight = load(name, {"end.rounds": 4}).run(1)
    side = next(iter(fight.summary()["sides"]))
    again = carried(fight._record, tmp_path, side=side, into=side, scenario=f"bundled/{name}", days=30, resupply=True)
    living = {who for who, fate in fight.people.items() if fate.side == side and not fate.dies}
    assert living <= again._prepared.spec.sides[side].members.keys()


def test_the_page_goes_from_the_end_of_one_game_to_the_start_of_the_next(browser, served):
    (served.folder / "next.yaml").write_text(NEXT, "utf-8")
    name = served.begin(dice="none")
    for step in ENDING:
        revision = served.json(f"/api/games/{name}")["revision"]
        served.json(f"/api/games/{name}", {"do": "rule", "revision": revision, "step": step})
    with window(browser, served) as context:
        page = Mouse(context, served, name).page
        page.get_by_role("button", name="On to the next fight").click()
        page.select_option("select[name=scenario]", "folder/next.yaml")
        page.select_option("select[name=into]", "heroes")
        page.fill("input[name=days]", "3")
        page.get_by_role("button", name="Take them there").click()
        page.get_by_role("button", name="Begin the fight").click()
        page.wait_for_url("**/game/next-with-raiders*")
        page.wait_for_selector("body[data-revision]")
    assert "healed_in: 11" in (served.folder / "next-with-raiders.yaml").read_text("utf-8")
