from dataclasses import fields

import pytest
from forced_dice import RED_FIRST, replay
from hypothesis import given, settings
from hypothesis import strategies as st

from skirmish import events as ev
from skirmish.output.log import KINDS, read_events, write_events
from skirmish.output.story import story
from skirmish.output.story.phrases import names, place

BARN, YARD = ev.Spot("barn", "barn", 0, 0), ev.Spot("yard", "yard", 30, 40)
WORDS = {
    "result": ["surprised", "slowed", "ready"],
    "effect": ["KIA", "INC", "WIA", "stopped"],
    "how": ["fire", "melee", "brawl", "fled", "withdrew", "surrendered"],
    "care": ["none", "first aid", "physician"],
    "state": ["WIA", "INC", "KIA"],
}


def shot(who, target="Bob", hit=False, **more):
    throw = ev.Throw((3, 4), 6, (ev.Modifier("cover", -1), ev.Modifier("wound", -2, waived=True)), 6, 10)
    return ev.Attacked(who, target, "rifle", "fire", BARN, YARD, throw, hit, False, False, round=1, **more)


def wound(victim, effect="WIA"):
    return ev.Hit(victim, "blue", "Ann", "rifle", YARD, "d66", (3, 1), "torso", effect, False, round=1)


def told(*events, explain=False):
    return [line.text for line in story([ev.RoundBegan(False, round=1), *events], explain)[1:]]


def any_event(kind):
    text = st.text(st.characters(exclude_categories=["Cs"]), min_size=1, max_size=5)
    spots = st.sampled_from([BARN, YARD])
    by_type = {
        str: text,
        float: st.floats(0, 99),
        int: st.integers(0, 99),
        ev.Spot: spots,
        ev.Spot | None: spots | st.none(),
        list[ev.Spot]: st.lists(spots, min_size=1, max_size=3),
        tuple[ev.Spot, ...]: st.tuples(spots),
        tuple[str, ...]: st.tuples(text),
        dict[str, str]: st.dictionaries(text, text, max_size=2),
        ev.Throw: st.just(shot("").throw),
        tuple[ev.Modifier, ...]: st.just(shot("").throw.modifiers),
    }
    parts = {part.name: by_type.get(part.type, st.from_type(part.type)) for part in fields(kind)}
    return st.builds(kind, **parts | {name: st.sampled_from(WORDS[name]) for name in WORDS if name in parts})


@pytest.mark.parametrize("kind", KINDS.values(), ids=KINDS)
@settings(max_examples=8, deadline=None, derandomize=True)
@given(data=st.data())
def test_every_kind_of_event_is_told_and_reads_back_from_the_log(kind, data, tmp_path_factory):
    event = data.draw(any_event(kind))
    # What a side notices is told in its own view of the fight, and not in the referee's.
    # Nor is it news that someone who has left the field is no longer seen.
    untold = kind is ev.Noticed or (kind is ev.Sighting and event.at is None)
    # Where a load has got to goes without saying.
    untold = untold or (kind is ev.Borne and not event.off)
    assert any(line.text and 0 in line.events for line in story([event], explain=True)) != untold
    log = tmp_path_factory.getbasetemp() / "events.jsonl"
    write_events(log, [event])
    assert read_events(log) == [event]


def test_a_groups_misses_are_one_sentence():
    shots = [shot("rifleman 2"), shot("rifleman 1", "Cy"), shot("rifleman 3")]
    assert told(*shots) == ["Rifleman 1-3 fire at Bob and Cy, and miss."]
    assert len(told(*shots, explain=True)) == 3


def test_nothing_is_told_before_a_wound_that_came_first():
    assert told(shot("Ann"), shot("Di", hit=True), wound("Bob"), shot("Ed")) == [
        "Ann fires at Bob and misses.",
        "Di fires at Bob and hits.",
        "Bob is wounded in the torso (WIA).",
        "Ed fires at Bob and misses.",
    ]


def test_a_persons_actions_keep_their_order():
    assert told(shot("Ann"), ev.Reloaded("Di", "rifle"), shot("Di")) == [
        "Ann fires at Bob and misses.",
        "Di reloads.",
        "Di fires at Bob and misses.",
    ]


def test_moves_toward_one_place_add_up():
    stops = [ev.Spot(f"barn to yard {n}/10", "", 3 * n, 4 * n) for n in (2, 4)]
    moves = ev.Moved("Ann", [BARN, stops[0]], YARD), ev.Moved("Ann", stops, YARD)
    assert told(*moves) == ["Ann moves 20 m toward the yard."]


def test_a_burst_and_a_door_are_told_with_the_action_that_they_follow():
    assert told(shot("Ann"), ev.Suppressed(("Bob", "Cy"), "Ann", "burst", YARD, 3)) == [
        "Ann fires at Bob and misses, suppressing Bob and Cy."
    ]
    assert told(ev.Moved("Ann", [BARN, YARD], YARD), ev.DoorOpened("Ann", "gate")) == [
        "Ann moves to the yard, opening the gate."
    ]


def test_overwatch_is_told_again_only_after_something_else():
    watch = ev.OverwatchSet("Ann", "yard")
    assert [len(told(watch, watch)), len(told(watch, shot("Ann"), watch))] == [1, 3]


def test_an_explanation_names_each_die_modifier_and_order():
    line = story([shot("Ann", order="attack nearest")], explain=True)[-1]
    assert (line.who, line.event, line.dice) == (("Ann",), 0, "3+4 -1 = 6, needs 10")
    assert line.explanation == (
        "With the rifle, from the barn. The target is 50 m away, at the yard.",
        "Attack: 2d6 gives 3 and 4, cover -1, wound -2 (waived). Total 6, needing 10.",
        "Order: attack nearest",
    )


def test_idle_rounds_are_passed_over_unless_explained():
    log = [e for n in (1, 2, 3) for e in (ev.RoundBegan(False, round=n), ev.Idled("Ann", "Readiness 0", round=n))]
    log.append(ev.Ended("draw", "nobody can act", ""))
    brief = ["Rounds 1 to 3", "Nothing of note happens.", "It is a draw: nobody can act."]
    assert [line.text for line in story(log)] == brief
    assert story(log, explain=True)[1].text == "Ann does nothing: Readiness 0."


def test_a_fall_is_told_only_when_it_comes_later_than_the_hit():
    assert len(told(wound("Bob", "KIA"), ev.WentDown("Bob", YARD, "KIA"))) == 1
    assert told(wound("Bob", "KIA"), ev.WentDown("Bob", YARD, "KIA", seconds=6))[-1] == "Bob falls dead at the yard."


@pytest.mark.parametrize(
    ("people", "phrase"),
    [
        (["gang 2", "gang 1"], "gang 1 and 2"),
        (["gang 5", "Ann", "gang 1", "gang 2", "gang 3"], "gang 1-3, 5 and Ann"),
        (["agent 007", "Ann", "Ann"], "agent 007 and Ann"),
    ],
)
def test_groups_are_named_briefly(people, phrase):
    assert names(people) == phrase


@pytest.mark.parametrize(
    ("name", "preposition", "phrase"),
    [
        ("barn", "to", "to the barn"),
        ("the barn", "at", "at the barn"),
        ("Hill 60", "at", "at Hill 60"),
        ("behind the bar", "to", "behind the bar"),
        ("behind the bar", "toward", "toward the spot behind the bar"),
        ("barn to yard 1/3", "at", "between the barn and the yard"),
    ],
)
def test_places_read_as_english(name, preposition, phrase):
    assert place(name, preposition) == phrase


def test_people_who_move_together_are_named_in_the_order_of_their_squares():
    squares = {"guard 2": "C3", "Ann": "A1", "guard 1": "B2"}
    spots = {who: ev.Spot(name, name, 0, 0) for who, name in squares.items()}
    moves = [ev.Moved(who, [BARN, spot], spot) for who, spot in spots.items()]
    assert told(*moves) == ["Guard 1, 2 and Ann move to B2, C3 and A1."]


@pytest.mark.parametrize(("number", "title"), [(0, "Surprise round"), (3, "Round 3: surprise")])
def test_a_surprise_round_in_the_middle_of_a_fight_keeps_its_number(number, title):
    assert story([ev.RoundBegan(True, round=number), shot("Ann")])[0].text == title


def test_a_grenade_that_misses_is_told_with_how_wide_it_fell():
    def thrown(landed):
        return told(ev.Threw("Ann", "grenade", BARN, YARD, landed, shot("").throw, round=1))[0]

    assert thrown(YARD).endswith("lands on target.")
    assert "lands 5 m wide, " in thrown(ev.Spot("well", "well", 33, 44))


def test_moves_that_are_told_together_open_to_where_the_last_one_ended():
    steps = RED_FIRST, "who: Ann, toward: Z1", "who: Ann, toward: Z1"
    fight = replay(*steps, map=f'grid: "{"." * 26}", scale: 2', Ann="at: A1", Bob="at: Z1")
    halfway, end = (event.through[-1].name for event in fight.all(ev.Moved))
    (opened,) = [" ".join(line.explanation) for line in story(fight.events) if "toward" in line.text]
    assert (f"Now at {end}." in opened, f"Now at {halfway}." in opened) == (True, False)
