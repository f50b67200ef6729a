"""Guards take the windows and keep the door shut, rescuers get on with it, and nobody gives up too soon."""

from orders.drill import deeds, stops
from orders.fights import fight, stories, told
from orders.yard import HARMLESS

from skirmish import events as ev
from skirmish.play import Simulation

BARE = f"sides: {{red: {{}}, blue: {{skills: {HARMLESS}}}}}"
NOBODY_FALLS = {"rules__wounds": {effect: {"head": 0, "torso": 0, "limbs": 0} for effect in ("KIA", "INC")}}
FETCHING = "but first for what they came to fetch"


def set_up(ground, red, blue, rounds, **changes):
    return fight(BARE, map=ground, sides__red__members=red, sides__blue__members=blue, end__rounds=rounds, **changes)


def played(*parts, **changes):
    return stories(set_up(*parts, **changes), 5)


def house(*rows):
    """It stands in a field, with its north-west corner at B4."""
    field = ["." * 24] * 3
    return {"scale": 2, "grid": "\n".join([*field, *(f".{row}".ljust(24, ".") for row in rows), *field])}


def places(**spots):
    """Each is x, y and cover."""
    return {"positions": {name: {"at": [x, y], "cover": cover} for name, (x, y, cover) in spots.items()}}


def armed(at, *weapons, firearms=None, **more):
    skills = {} if firearms is None else {"skills": {"firearms": firearms}}
    return {"at": at, "weapons": list(weapons)} | skills | more


def riflemen(at, count=1, order="attack", **more):
    return armed(at, "rifle", count=count, orders=[order], **{"readiness": 3} | more)


def opened_by_blue(fights):
    chosen = [story for story in fights if told([story], ev.Action)[0].who.startswith(("Bob", "Dan"))]
    assert chosen
    return chosen


def surrenders(story):
    return any(each.how == "surrendered" for each in told([story], ev.Left, "Ann"))


def test_a_holder_put_in_a_room_goes_to_the_window_and_one_put_on_a_square_stays():
    def walks(at):
        cottage = house("#######", "#.....#", "+.....=", "#.....#", "#######")
        red = {"Ann": armed(at, "rifle", readiness=2, doctrine="hold")}
        return {tuple(stops(story)) for story in played(cottage, red, {"Bob": riflemen("A1", order="hold")}, 3)}

    assert walks("C5:E7") == {("H6",)}
    assert walks("D6") == {()}


def test_a_holder_who_is_out_of_sight_takes_the_window_and_not_the_middle_of_the_room():
    hall = house("###=###", "#.....#", "#.....#", "+.....=", "#.....#", "#.....#", "###=###")
    red = {
        "Ann": armed("G9", "rifle", firearms=1, readiness=2, doctrine="hold"),
        "Cy": armed("X13", armour=["plate carrier"], orders=["hold"]),
    }
    for story in played(hall, red, {"Bob": riflemen("X5", 3, readiness=1)}, 2):
        assert stops(story) == ["H7"]


def test_a_guard_with_one_action_does_not_open_the_door_on_several_guns():
    # Cy, who is outside, tells Ann who is there. Di's being asleep makes them guards.
    hut = house("#######", "#.....#", "#.....+", "#.....#", "#######")
    red = {
        "Ann": armed("H6", "pistol", readiness=1),
        "Cy": armed("N9", "pistol", readiness=1, orders=["hold"]),
        "Di": armed("C5", asleep=True, orders=["hold"]),
    }
    for story in played(hut, red, {"Bob": armed("J5:K7", "submachine gun", count=3, readiness=2, orders=["hold"])}, 2):
        assert not deeds(story, kind=ev.UsedDoor)
        assert deeds(story)[0].order.endswith("covering the door")


def test_an_escort_stays_and_shoots_while_their_ward_is_pinned():
    road = places(road=(0, 0, 2), bend=(10, 0, 0), out=(50, 0, 0), hill=(0, 30, 2))
    road |= {"paths": [["road", "bend"], ["bend", "out"]], "lines": [["road", "hill"]]}
    red = {"Ann": armed("road", "rifle", firearms=0, readiness=2), "Vip": armed("road", readiness=1)}
    blue = {"Bob": armed("hill", "machine gun", count=2, readiness=3, orders=[{"attack": "Vip"}])}
    escape = [{"side": "red", "escape": "out", "who": "Vip"}]
    for story in opened_by_blue(played(road, red, blue, 2, end__objectives=escape, **NOBODY_FALLS)):
        assert [move.round for move in deeds(story, "Vip", ev.Moved)] == [1]
        assert [(type(each), each.round) for each in deeds(story)] == [(ev.Attacked, 1), (ev.Attacked, 2)]


def setting_out(rounds, enemies):
    """Ann's first move toward Mara in each fight, while Cy shoots it out with the enemies."""
    ground = places(van=(0, 0, 2), cell=(-20, 0, 0), hill=(50, 0, 3)) | {"paths": [["van", "cell"]]}
    red = {
        "Ann": armed("van", "rifle", firearms=0, readiness=2),
        "Cy": riflemen("van", firearms=2),
        "Mara": armed("cell", captive=True),
    }
    rescue = [{"side": "red", "fetch": "Mara", "to": "van"}]
    fights = played(ground, red, {"Bob": enemies}, rounds, end__objectives=rescue, **NOBODY_FALLS)
    assert all(deeds(story, kind=ev.Freed) for story in fights)
    return [deeds(story, kind=ev.Moved)[0] for story in fights]


def test_a_rescuer_goes_for_the_captive_while_a_friend_keeps_the_last_wounded_enemy_busy():
    for move in setting_out(30, riflemen("hill", readiness=2, wounds=["torso"])):
        assert move.round <= 2
        assert move.order.endswith(FETCHING)


def test_a_rescuer_leaves_a_fight_with_fit_enemies_only_when_time_is_short():
    three = riflemen("hill", 3, readiness=2, armour=["plate carrier"])
    assert {(move.round, move.order.endswith(FETCHING)) for move in setting_out(6, three)} == {(1, True)}
    assert min(move.round for move in setting_out(14, three)) > 2


def wounding(prepared, seed, effects, after_aid=0):
    """The referee wounds people, once Ann has tried first aid so many times."""
    simulation = Simulation(prepared, seed)

    def referee(env):
        while len(deeds(simulation.events, kind=ev.GaveFirstAid)) < after_aid:
            yield env.timeout(0.1)
        for who, effect in effects.items():
            simulation.rule({"who": who, "wound": {"location": "torso", "effect": effect}})

    simulation.env.process(referee(simulation.env))
    return simulation.finish().events


def test_failing_to_bandage_a_friend_is_no_reason_to_surrender_at_ones_own_first_wound():
    orders = [{"surrender": "as needed"}, "treat", "attack"]
    red = {
        "Ann": armed("yard", "rifle", firearms=-1, readiness=2, orders=orders),
        "Cy": armed("yard", wounds=["torso"], orders=["hold"]),
    }
    blue = {"Bob": riflemen("gate", 5, {"attack": "Ann"})}
    yard = set_up(places(yard=(0, 0, 2), gate=(40, 0, 2)), red, blue, 4, rules__throws__first_aid=12)
    fights = [wounding(yard, seed, {"Cy": "KIA", "Ann": "WIA"}, after_aid=2) for seed in range(5)]
    twice_failed = [story for story in fights if len(deeds(story, kind=ev.GaveFirstAid)) == 2]
    assert twice_failed
    assert not any(map(surrenders, twice_failed))


def test_the_last_of_a_side_with_a_loaded_machine_gun_does_not_surrender_to_men_far_off():
    def gives_up(weapon, metres):
        red = {
            "Ann": armed("yard", weapon, firearms=-9, readiness=2, wounds=["torso", "left arm"]),
            "Cy": armed("yard"),
        }
        ground = places(yard=(0, 0, 0), gate=(metres, 0, 2))
        yard = set_up(ground, red, {"Bob": riflemen("gate", 5)}, 2, rules__throws__first_aid=20)
        return {surrenders(wounding(yard, seed, {"Cy": "KIA"})) for seed in range(5)}

    assert gives_up("rifle", 60) == gives_up("machine gun", 20) == {True}
    assert gives_up("machine gun", 60) == {False}


def test_an_unarmed_survivor_surrenders_to_several_guns_though_one_is_at_arms_length():
    def gives_up(**others):
        blue = {"Bob": riflemen("yard"), **others}
        ground = places(yard=(0, 0, 0), gate=(10, 0, 0))
        return set(map(surrenders, opened_by_blue(played(ground, {"Ann": armed("yard", readiness=1)}, blue, 1))))

    assert gives_up() == {False}
    assert gives_up(Dan=riflemen("gate", 2)) == {True}


def test_someone_out_of_ammunition_fetches_a_gun_under_light_fire_while_a_friend_is_attacked():
    def fetches(enemies):
        ground = places(wall=(0, 0, 2), yard=(0, 12, 0), barn=(0, -20, 2), gate=(40, 0, 2))
        ground["positions"]["yard"]["items"] = {"rifle": {}}
        red = {"Ann": armed("wall", "pistol", ammunition=0, readiness=2), "Cy": riflemen("barn", firearms=1)}
        blue = {"Bob": riflemen("gate", enemies, {"attack": "Cy"}, armour=["plate carrier"])}
        return {bool(deeds(story, kind=ev.PickedUp)) for story in played(ground, red, blue, 7, **NOBODY_FALLS)}

    assert fetches(2) == {True}
    assert fetches(10) == {False}


def steps_over_to_bandage(ann, **ways):
    """Cy lies wounded a few steps from Ann, and Di keeps up the fight from the roof."""
    ground = places(wall=(0, 0, 2), barn=(0, 4, 2), roof=(0, 20, 2), gate=(40, 0, 3)) | ways
    red = {
        "Ann": ann,
        "Cy": armed("barn", "rifle", wounds=["torso"], orders=["hold"]),
        "Di": riflemen("roof", firearms=-9),
    }
    firsts = [deeds(story)[:2] for story in played(ground, red, {"Bob": riflemen("gate", 2)}, 2)]
    return all([type(each) for each in first] == [ev.Moved, ev.GaveFirstAid] for first in firsts)


def test_an_unarmed_medic_steps_over_to_bandage_a_friend():
    assert steps_over_to_bandage(armed("wall", readiness=2))


def test_a_soldier_with_one_action_and_no_shot_steps_over_to_bandage_a_friend():
    out_of_sight = {"paths": [["wall", "barn"]], "lines": [["wall", "barn"], ["roof", "gate"]]}
    assert steps_over_to_bandage(armed("wall", "rifle", readiness=1), **out_of_sight)


def test_nobody_waits_to_go_in_with_a_mate_who_has_already_gone_in():
    red = {"Ann": armed("hedge", "shotgun", readiness=3), "Cy": armed("hedge", "shotgun", readiness=2)}
    blue = {"Bob": armed("bunker", "pistol", count=2, readiness=2, orders=["attack"])}
    for story in played(places(hedge=(0, 0, 0), bunker=(40, 0, 2)), red, blue, 1):
        assert [move.who for move in told([story], ev.Moved)] == ["Ann", "Cy"]


def test_a_third_crossbowman_in_the_open_leaves_a_twice_wounded_enemy_to_two_nearer_friends():
    def does(friends):
        ground = {"scale": 2, "grid": "\n".join(["." * 16, "." * 16, "..." + "#" * 13, "." * 16])}
        red = {
            "Ann": armed("D2", "crossbow", firearms=1, readiness=1),
            "Cy": armed("H1:H2", "crossbow", firearms=-9, count=friends, readiness=3, orders=[{"attack": "Bob"}]),
            "Eve": armed("J4", armour=["plate carrier"], orders=["hold"]),
        }
        blue = {
            "Bob": armed("K1", "sword", wounds=["torso", "left arm"], orders=["hold"]),
            "Dan": armed("P4", "stone", readiness=3, skills={"throwing": 0}, orders=["attack"]),
        }
        lasts = [told([story], ev.Action)[-1] for story in stories(set_up(ground, red, blue, 1))]
        return {type(each) for each in lasts if each.who == "Ann"}

    assert does(1) == {ev.Attacked}
    assert does(2) == {ev.Moved}


def test_a_leader_of_an_assault_with_two_actions_and_a_fair_shot_fires_and_does_not_give_orders():
    skills = {"firearms": 1, "leadership": 2}
    red = {
        "Ann": armed("wall", "rifle", readiness=2, doctrine="assault", leader=True, skills=skills),
        "Cy": riflemen("wall", 2, readiness=1, firearms=-9),
    }
    for story in played(places(wall=(0, 0, 1), gate=(40, 0, 1)), red, {"Bob": riflemen("gate", 2, readiness=2)}, 1):
        assert [type(each) for each in deeds(story)] == [ev.Attacked, ev.Moved]
