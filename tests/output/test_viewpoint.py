"""What a side knows of a fight: all that it saw, and nothing else."""

import pytest
from forced_dice import BLUE_FIRST, MISS, RED_FIRST, replay

from skirmish import events as ev
from skirmish import load
from skirmish.output.story import story
from skirmish.output.viewpoint import Viewpoint

CAMPS = {"red": "red", "blue": "blue", "crowd": None}
HOUSE = """grid: "....#....\\n....#....\\n....+....\\n....#....\\n....#....", scale: 2 """


def told(events, camp, camps=CAMPS):
    """With all that a line opens to."""
    lines = story(Viewpoint(camps, camp).read(events).events, explain=True)
    return [" ".join([line.text, line.dice, *line.explanation]) for line in lines]


def noticed(fight):
    return {(each.kind, each.name) for each in fight.all(ev.Noticed, sides=("red",), seen=True)}


def in_the_house(*steps, **people):
    return replay(*steps, map=HOUSE, **{"Ann": "at: D3", "Bob": "at: I1"} | people)


@pytest.mark.parametrize("seed", range(12))
def test_the_sentry_is_told_of_no_commando_before_he_sees_them(seed):
    events = load("sentry").run(seed).events
    for who in "Sergeant Okafor", "Private Lindqvist":
        seen = (
            n for n, each in enumerate(events) if isinstance(each, ev.Sighting) and each.who == who and each.in_sight
        )
        view = Viewpoint({"commandos": "commandos", "camp": "camp"}, "camp").read(events)
        first = next(seen, len(events))
        began = max(n for n, each in enumerate(events[:first]) if isinstance(each, ev.Action | ev.RoundBegan))
        assert all(source >= began for each, source in zip(view.events, view.sources, strict=True) if who in repr(each))
        assert not any(isinstance(each, ev.InitiativeThrown | ev.Readied) and who in repr(each) for each in view.events)


def test_a_bystander_is_not_seen_through_a_wall_and_is_once_the_door_opens():
    shut, opened = (
        in_the_house(RED_FIRST, *more, Hal="at: G3, weapons: []") for more in ([], ["who: Ann, open: door at E3"])
    )
    assert "Hal" not in " ".join(told(shut.events, "red"))
    assert "Hal" in " ".join(told(opened.events, "red"))
    assert (noticed(shut), noticed(opened)) == (set(), {("person", "Hal"), ("open door", "door at E3")})


def test_the_fallen_are_noticed_when_they_come_into_sight():
    fight = in_the_house(
        RED_FIRST, "who: Dee, wound: {location: head, effect: KIA}", "who: Ann, open: door at E3", Dee="at: G3"
    )
    assert ("person", "Dee") in noticed(fight)
    assert Viewpoint(CAMPS, "red").read(fight.events).picture["Dee"].status == "KIA"


def test_an_enemy_in_sight_shows_no_orders_or_dice():
    scenario = load("coaching-inn", {"end.rounds": 3})
    camps = {side: side for side in scenario._prepared.cast.sides}
    for camp in camps:
        view = Viewpoint(camps, camp).read(scenario.run(1).events)
        theirs = [each for each in view.events if isinstance(each, ev.Action) and not view.is_own(each.who)]
        assert not any(each.order for each in theirs)
        assert not any(each.orders for each in view.events if isinstance(each, ev.Entered))
    fight = replay(BLUE_FIRST, "who: Bob, attack: Ann, dice: [2, 1]")
    assert fight.one(ev.Attacked).throw.dice == (2, 1)
    (known,) = [each for each in Viewpoint(CAMPS, "red").read(fight.events).events if isinstance(each, ev.Attacked)]
    assert (known.who, known.throw.dice) == ("Bob", ())


def test_someone_shot_from_overwatch_in_a_doorway_is_seen_to_fall():
    fight = in_the_house(
        BLUE_FIRST,
        "open: door at E3",
        "who: Bob, overwatch: E3",
        "who: Ann, move: F2, throws: {Bob: {attack: [6, 6], wound: [1, 1]}}",
        Ann="at: D1",
        Cal="at: A1",
        Bob="at: I3",
    )
    assert fight.one(ev.Attacked).overwatch
    ann = Viewpoint(CAMPS, "blue").read(fight.events).picture["Ann"]
    assert (ann.status, ann.at) == ("KIA", fight.one(ev.Attacked).target_at)
    assert not any("nseen" in line for line in told(fight.events, "blue"))


def test_a_rally_is_logged_and_seen():
    fight = replay(
        RED_FIRST, f"who: Ann, attack: Bob, {MISS}", "who: Bob, out: surrendered", "who: Bob, rally: true", Dee=""
    )
    assert fight.actors(ev.Rallied) == ["Bob"]
    assert any(isinstance(each, ev.Rallied) for each in Viewpoint(CAMPS, "red").read(fight.events).events)


def test_whoever_fells_the_only_witness_was_seen_to_do_it():
    steps = BLUE_FIRST, "open: door at E3", "who: Bob, attack: Ann, dice: [6, 6], wound: [1, 1]"
    fight = in_the_house(*steps, Cal="at: A1", Bob="at: I3, hidden: true")
    assert any(line.startswith("Bob fires at Ann") for line in told(fight.events, "red"))
