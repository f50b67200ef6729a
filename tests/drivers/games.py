"""What must hold of every game, whatever is answered and ruled. The tests and benchmarks/soak.py both use these."""

from contextlib import suppress
from dataclasses import replace

import pytest
from drivers.invariants import check_state, rebuilt
from drivers.random_scenarios import LOCATIONS, WEAPONS

from skirmish import BadInput, Decision, Fight
from skirmish import events as ev
from skirmish.engine.actions.table import BY_NAME

GOING = ("surrender", "leave")
UNSCRIPTED = (ev.Idled, ev.Sighting, ev.Noticed)
"""A replay gives other reasons for idling, and may tell of two changes in what a side knows as one."""


def standing(game):
    return game.question, game.events, game.people(), game.outcome


def check_left_to_itself(scenario, seed):
    game = scenario.game(seed, players=scenario._prepared.cast.sides, table_dice=True)
    while game.question:
        game.answer(None)
    fight = scenario.run(seed)
    assert game.events == fight.events, "a game that is left to itself is not the fight of its seed"
    assert (game.outcome, game.people()) == (fight.outcome, fight.people)
    check_saved(game)


def legal_answer(question, random):
    if random.random() < 0.3:
        return None
    if question.kind == "dice":
        faces = [random.randint(1, sides) for sides in question.dice]
        return sum(faces) if question.takes_total and random.random() < 0.3 else faces
    by_verb = {}
    for choice in question.choices:
        by_verb.setdefault(choice.verb, []).append(choice)
    verb = random.choices(list(by_verb), [0.05 if verb in GOING else 4 if verb == "attack" else 1 for verb in by_verb])
    return random.choice(by_verb[verb[0]])


def names_in(game):
    field = game._pause.play.tables.battlefield
    return list(game.people()) or ["Ann"], [*field.place_names, *field.names], [door.name for door in field.doors]


def check_refusals(game, random):
    """An answer is taken if it is listed, or else only if it does just what one that is listed does."""
    question, before = game.question, standing(game)
    people, places, doors = names_in(game)
    if question.kind == "dice":
        bad = [[0] * len(question.dice), [1] * (len(question.dice) + 1), 0, sum(question.dice) + 1, True, "3"]
        for answer in (*bad, Decision("hold")):
            with pytest.raises(BadInput):
                game.answer(answer)
    else:
        listed = list(question.choices)
        assert len(set(listed)) == len(listed)
        for _ in range(25):
            target = random.choice(random.choice([[""], people, places, [*doors, *WEAPONS, "unarmed"]]))
            weapon = random.choice([None, None, "unarmed", *WEAPONS[:4]])
            decision = Decision(random.choice(list(BY_NAME)), target, weapon)
            try:
                game.copy().answer(decision)
            except BadInput:
                assert decision not in listed, f"{decision} is listed, and refused"
                assert decision not in question.choices
            else:
                assert question._take(decision) in listed, f"{decision} is left out, and taken"
    assert standing(game) == before, "a refusal changed the game"


def any_ruling(game, random):
    people, places, doors = names_in(game)
    sides = game._pause.play.prepared.cast.sides
    who = random.choice([*people, *people, *sides])
    wound = {"location": random.choice(LOCATIONS), "effect": random.choice(["WIA", "WIA", "INC", "KIA"])}
    member = {"at": random.choice(places), "readiness": random.choice([2, "1d3"]), "weapons": [random.choice(WEAPONS)]}
    member |= random.choice([{}, {"count": 2}, {"team": "late"}, {"hidden": True}, {"count": "1d2"}])
    kit = random.choice([{"weapons": random.sample(WEAPONS, 2)}, {"ammunition": 3}, {"armour": {"torso": 3}}])
    acting = game.question.who if game.question else who
    gift = random.choice([{"dm": 3}, {"extra_action": True}, {"wound": wound}, {"dice": [6, 6]}, {"waive": ["range"]}])
    return random.choice(
        [
            {"who": who, "wound": wound},
            {"who": who, "heal": True},
            {"who": who, "rally": True},
            {"who": who, "put": random.choice(places)},
            {"who": random.choice(people), "out": random.choice(["surrendered", "fled", "removed"])},
            {"who": who, "kit": kit},
            {"who": who, "reveal": True},
            {"who": who, "interrupt": True},
            {"who": who, "fall": 4},
            {"add": f"New{random.randrange(1000)}", "side": random.choice(sides), "as": member},
            {random.choice(["open", "close"]): random.choice(doors or ["hatch"])},
            {"note": "It begins to rain."},
            {"who": acting, "attack": random.choice(people), **gift},
            {"who": acting, "attack": random.choice(people), **gift},
        ]
    )


def told(events):
    """Without what a script does not keep: the orders behind things, and the beats of a turn."""
    kept = (event for event in events if not isinstance(event, UNSCRIPTED))
    plain = (replace(event, seconds=0, **({"order": ""} if hasattr(event, "order") else {})) for event in kept)
    plain = (sorted(event.ruling.split("; ")) if isinstance(event, ev.Ruled) else event for event in plain)
    return [event for event in plain if not isinstance(event, ev.Counted)]


def check_same_story(again, events):
    for own, other in zip(told(again), told(events), strict=False):
        assert own == other, f"the script gives {own} for {other}"
    assert len(told(again)) == len(told(events)), "the script is longer or shorter than the game"


def check_saved(game, **seating):
    """Its script replays with the same events and leaves nobody out, and a game loaded from it asks the same."""
    script = game.as_script()
    if not game.events:
        return script
    again = script.replay()
    check_same_story(again.events, game.events)
    assert (again.outcome, again.people, again.left_out) == (game.outcome, game.people(), {})
    if seating and game.question and game.question.kind == "action" and not game.question.so_far:
        loaded = script.game(game.seed, from_step="end", **seating)
        assert loaded.question == game.question, "a loaded game asks something else"
        assert loaded.question.choices == game.question.choices
    return script


def check_random_play(scenario, seed, random, most=120):
    sides = scenario._prepared.cast.sides
    seating = {"players": random.sample(sides, random.randint(1, len(sides))), "table_dice": random.random() < 0.7}
    game, past = scenario.game(seed, **seating), []
    for _ in range(most):
        if not game.question:
            break
        before, copy = standing(game), game.copy()
        if random.random() < 0.1:
            check_refusals(game, random)
        if random.random() < 0.15:
            give, given = "rule", any_ruling(game, random)
            try:
                game.rule(given)
            except BadInput:
                assert standing(game) == before, "a ruling that was refused changed the game"
                continue
        else:
            give, given = "answer", legal_answer(game.question, random)
            game.answer(given)
        assert game.events[: len(before[1])] == before[1], "the log was rewritten"
        assert standing(copy) == before, "a copy was changed"
        getattr(copy, give)(given)
        assert standing(copy) == standing(game), "a copy plays on differently"
        past.append(before)
        check_state(game._pause.play.fight)
        if random.random() < 0.02:
            script = check_saved(game, **seating)
            game.odds(runs=2, seed=1, workers=1)
            if random.random() < 0.3 and game.events:
                game, past = script.game(seed + random.randrange(2), from_step="end", **seating), []
    fates = {
        name: [each.status, each.presence, each.at, each.wounds] for name, each in game.people().items() if each.at
    }
    if not game._pause.play.fight.pending:
        assert rebuilt(game.events) == fates, "the log does not give the state"
    check_saved(game, **seating)
    for before in reversed(past):
        game.undo()
        assert standing(game) == before, "undo is not exact"
    return len(past)


def check_ruled_simulation(scenario, seed, random):
    """Processes rule and interrupt at any time, and the fight still saves as a script."""
    simulation = scenario.simulation(seed)
    game = scenario.game(seed, players=scenario._prepared.cast.sides)

    def meddler(env):
        for _ in range(8):
            yield env.timeout(random.choice([0, random.random() * 6, 5.75]))
            random.choice(list(simulation.processes.values())).interrupt("a flash")
            with suppress(BadInput):
                simulation.rule(any_ruling(game, random))

    simulation.env.process(meddler(simulation.env))
    fight = Fight(simulation)
    assert [event.seconds for event in fight.events] == sorted(event.seconds for event in fight.events)
    check_state(fight._record.fight)
    check_same_story(fight.as_script().replay().events, fight.events)
    fight.story(explain=True)
