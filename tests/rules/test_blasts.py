import pytest
from forced_dice import BLUE_FIRST, RED_FIRST, objection, replay

from skirmish import events as ev

GRENADIER = "weapons: [gun, grenade], skills: {throwing: 1}"
THROW = "who: Ann, throw: east, dice: [3, 4]"
NEAR = "east: [10, 0]"


def grenade(fuse):
    return f"grenade: {{attack: fire, harm: fragment, rating: 2, range: 15, blast: 6, fuse: {fuse}}}"


def test_a_grenade_needs_7_with_throwing_and_range_and_goes_off_as_the_round_ends():
    fight = replay(RED_FIRST, THROW, "who: Bob, watch: enemy", "end: round", Ann=GRENADIER)
    assert (fight.dms(ev.Threw), fight.one(ev.Threw).landed.name) == ({"Throwing": 1, "range": -1}, "east")
    assert fight.one(ev.Watched).seconds < fight.one(ev.Exploded).seconds < 6


@pytest.mark.parametrize(("fuse", "round", "at_once"), [(0, 1, True), (1, 1, False), (2, 2, False)])
def test_a_fuse_burns_for_its_rounds(fuse, round, at_once):
    steps = RED_FIRST, THROW, "round: 3, throws: {Bob: {blast: [1, 1]}}"
    steps = (RED_FIRST, THROW) if at_once else steps
    fight = replay(*steps, Ann=GRENADIER, weapons=grenade(fuse), positions=NEAR)
    blast = fight.one(ev.Exploded)
    assert (blast.round, blast.seconds == fight.one(ev.Threw).seconds) == (round, at_once)


def test_a_blast_hits_friend_and_foe_within_it_on_7_less_cover_and_suppresses_them_all():
    dice = "Bob: {blast: [3, 4], wound: [3, 1]}, Cal: {blast: [3, 3]}, Dee: {blast: [4, 4]}"
    fight = replay(
        RED_FIRST, THROW, f"end: round, throws: {{{dice}}}", Ann=GRENADIER, Cal="at: east", Dee="at: wall",
        Fay="at: far", positions="wall: {at: [26, 0], cover: 2}, far: [20, 6.1]",
    )  # fmt: skip
    assert {each.who: each.hit for each in fight.all(ev.CaughtInBlast)} == {"Cal": False, "Bob": True, "Dee": False}
    assert (fight.one(ev.Hit).attacker, sorted(fight.suppressed())) == ("Ann", ["Bob", "Cal", "Dee"])


def test_a_blast_is_on_the_fragment_column():
    steps = RED_FIRST, THROW, "end: round, throws: {Bob: {blast: [6, 6], wound: [2, 4]}}"
    assert replay(*steps, Ann=GRENADIER, Bob="armour: {torso: 2}").one(ev.Hit).effect == "stopped"


def test_a_blast_does_not_reach_where_there_is_no_line():
    parts = {"Dee": "at: cellar", "positions": "cellar: [22, 0]", "map": "lines: [[west, east]]"}
    assert replay(RED_FIRST, THROW, "end: round", Ann=GRENADIER, **parts).actors(ev.CaughtInBlast) == ["Bob"]


def test_one_can_run_from_a_grenade():
    fight = replay(RED_FIRST, THROW, "who: Bob, toward: west", "end: round", Ann=GRENADIER)
    assert (len(fight.all(ev.Exploded)), fight.all(ev.CaughtInBlast), fight.suppressed()) == (1, [], [])


def test_a_missed_grenade_lands_on_another_spot_within_6_m_or_is_lost():
    miss = "who: Ann, throw: east, dice: [3, 3]"
    assert replay(RED_FIRST, f"{miss}, throws: {{Ann: {{scatter: 1}}}}", Ann=GRENADIER).one(ev.Threw).landed.x == 15
    fight = replay(RED_FIRST, miss, "end: round", Ann=GRENADIER, map="paths: []")
    assert (fight.one(ev.Threw).landed, fight.all(ev.Exploded)) == (None, [])


def test_a_grenade_is_used_up():
    steps = RED_FIRST, THROW, "who: Bob, toward: west", "round: 2", THROW
    assert "grenade has nothing left" in objection(*steps, Ann=GRENADIER)
    assert len(replay(*steps, Ann=f"{GRENADIER}, ammunition: {{grenade: 2}}").all(ev.Threw)) == 2


def test_only_a_grenade_is_thrown_and_only_so_far():
    assert "Ann has nothing to throw" in objection(RED_FIRST, THROW)
    assert "can only be thrown" in objection(RED_FIRST, "who: Ann, attack: Bob, with: grenade", Ann=GRENADIER)
    assert "the reach of 'grenade' is 35 m" in objection(RED_FIRST, THROW, Ann=GRENADIER, positions="east: [36, 0]")


def test_a_smoke_grenade_hurts_nobody_and_blinds_for_five_rounds():
    steps, parts = (RED_FIRST, THROW), {"Ann": "weapons: [smoke grenade]", "positions": NEAR}
    assert "for smoke" in objection(*steps, "round: 6", "who: Bob, attack: Ann", **parts)
    fight = replay(*steps, "round: 7", "who: Bob, attack: Ann", **parts)
    assert (fight.all(ev.Exploded), fight.one(ev.SmokeRose).radius) == ([], 8)


MINEFIELD = {"positions": "gate: [4, 0], lane: [8, 0]"}
LANE = "paths: [[west, gate], [gate, lane], [lane, east]]"


def test_a_mine_always_hits_whoever_steps_on_it_and_stops_them_and_goes_off_once():
    steps = RED_FIRST, "who: Ann, move: lane, wound: [6, 6]", "who: Cal, move: lane"
    fight = replay(*steps, Cal="", map=f"{LANE}, mines: [gate]", **MINEFIELD)
    hit = fight.one(ev.Hit)
    assert (hit.victim, hit.attacker, hit.weapon, hit.location) == ("Ann", "", "mine", "left leg")
    assert (fight.one(ev.Exploded).mine, fight.people["Ann"].at, fight.people["Cal"].at) == (True, "gate", "lane")


def test_the_side_that_laid_a_mine_never_sets_it_off():
    # Bob crosses the mine into a bay, so that he does not bar Ann's way to it.
    ground = "paths: [[west, gate], [gate, lane], [lane, east], [lane, bay]], mines: [{at: lane, laid_by: blue}]"
    steps = BLUE_FIRST, "who: Bob, toward: lane", "who: Bob, move: bay", "who: Ann, move: lane"
    fight = replay(*steps, map=ground, positions="gate: [4, 0], lane: [8, 0], bay: [8, 2]")
    assert "lane" in [spot.name for move in fight.all(ev.Moved, who="Bob") for spot in move.through]
    assert fight.one(ev.Exploded).by == "Ann"


ROWS = 'grid: "......\\n......\\n......"'
SAPPERS = {"Ann": "at: A1", "Cal": "at: A2", "Bob": "at: C3"}
ANN_TREADS = RED_FIRST, "who: Ann, move: B1, wound: [3, 1]"


def mines_found(fight):
    return [(event.who, {spot.name for spot in event.mined}) for event in fight.all(ev.MinesFound)]


def test_one_mine_gives_away_the_rest_of_its_field_and_no_other_once_to_each_side():
    steps = *ANN_TREADS, "who: Cal, move: B2, wound: [3, 1]", "who: Bob, move: C2, wound: [3, 1]"
    fight = replay(*steps, map=f'{ROWS}, mines: ["B1:C2", "E1:E2"]', **SAPPERS)
    assert [event.by for event in fight.all(ev.Exploded)] == ["Ann", "Cal", "Bob"]
    assert mines_found(fight) == [("Ann", {"B2", "C1", "C2"}), ("Bob", {"C1"})]


def test_a_lone_mine_gives_nothing_away():
    fight = replay(*ANN_TREADS, map=f"{ROWS}, mines: [B1, B2]", **SAPPERS)
    assert (fight.one(ev.Exploded).by, mines_found(fight)) == ("Ann", [])


@pytest.mark.parametrize(
    ("dice", "timed"), [("dice: [4, 4]", False), ("dice: [4, 5], throws: {Bob: {blast: [1, 1]}}", True)]
)
def test_a_throw_that_is_made_by_2_goes_off_at_once(dice, timed):
    fight = replay(RED_FIRST, f"who: Ann, throw: east, {dice}", Ann=GRENADIER)
    assert (fight.one(ev.Threw).timed, len(fight.all(ev.Exploded))) == (timed, int(timed))


def test_someone_who_has_had_their_turn_gets_another_in_which_to_run():
    steps = BLUE_FIRST, "who: Bob, watch: enemy", THROW, "round: 2"
    fight = replay(*steps, "who: Bob, toward: west", "end: round", Ann=GRENADIER)
    assert (fight.one(ev.Exploded).round, fight.all(ev.CaughtInBlast)) == (2, [])


def test_a_script_of_format_1_keeps_its_fuses():
    steps = BLUE_FIRST, "who: Bob, watch: enemy", "who: Ann, throw: east, dice: [6, 6]"
    fight = replay(*steps, "end: round, throws: {Bob: {blast: [1, 1]}}", Ann=GRENADIER, format=1)
    assert (fight.one(ev.Threw).timed, fight.one(ev.Exploded).round) == (False, 1)
