"""What must hold in every fight. The tests and benchmarks/soak.py both use these."""

from collections import Counter
from itertools import pairwise

from drivers import kept_answers

from skirmish import events as ev
from skirmish.engine.actions import table
from skirmish.engine.sequence import flow, turns
from skirmish.engine.sequence.ledger import Ledger
from skirmish.engine.state.fight import Fight
from skirmish.engine.terrain.survey import NO_LINE
from skirmish.engine.vocabulary import Stage
from skirmish.play import Simulation, Start
from skirmish.play.decisions import Decision
from skirmish.play.player import Player
from skirmish.play.tactics import VERBS
from skirmish.play.transcript import as_script
from skirmish.prepare import prepare

KINDS = {
    "attack": (ev.Attacked, ev.FiredOn, ev.Threw, ev.OverwatchSet, ev.CalledFire),
    "equip": (
        ev.Reloaded,
        ev.ChangedWeapon,
        ev.PickedUp,
        ev.GaveFirstAid,
        ev.UsedDoor,
        ev.WorkedOnLock,
        ev.Lifted,
        ev.PutDown,
        ev.Freed,
    ),
    "watch": (ev.Watched, ev.Searched),
    "give orders": (ev.GaveOrders,),
}
KIND_OF = {event: kind for kind, events in KINDS.items() for event in events}
WORSE = ("unhurt", "WIA", "INC", "KIA").index


def row_of(fight):
    ledger = Ledger(len(fight.log.fired))
    ledger.enter(fight)
    return list(ledger.fights), list(ledger.people), list(ledger.wounds)


def new_fight(prepared, seed, run, logging):
    fight = Fight(prepared.editions[prepared.edition_of(seed, run)].setup, logging)
    flow.rekey(fight, seed, run)
    return fight


def audited_step(fight):
    """`flow.step`, with each choice that orders make put to the rules first."""
    if fight.stage != Stage.TURNS:
        return flow.step(fight)
    person = fight.people[fight.due()]
    if not fight.turn.begun:
        turns.begin(fight, person)
    if person.in_action():
        kept_answers.check(fight, person)
    if decided := turns.decide(fight, person):
        action = table.ACTIONS[fight.choice.act]
        objection = table.objection_to_kind(fight, person, action, False) or action.objection(fight, person)
        assert not objection, f"orders chose to {action.name}, but {objection}"
        if action.armed:
            arm = fight.choice.arm
            assert arm is person.arm or arm is person.fists or arm.weapon.grenade, "attacked with a stowed weapon"
    return turns.carry_on(fight, person, decided)


def check_state(fight):
    """The engine's counts and lists agree with a plain look at everyone."""
    standing = [person for person in fight.people if person.in_action()]
    if fight.ground.square:
        assert len({person.spot for person in standing}) == min(len(standing), fight.ground.size), "a shared square"
    assert fight.watchers == sum(person.on_overwatch for person in standing)
    for camp in fight.camps:
        own = [person for person in standing if person.camp is camp]
        assert camp.standing == len(own)
        assert camp.hidden == sum(person.hidden for person in own)
        assert camp.unaware == sum(not person.is_aware() for person in own)
        assert camp.untreated == sum(person.untreated > 0 for person in own)
        listed = []
        for slot in range(camp.occupied.size):
            assert camp.occupied.slots[camp.occupied.spots[slot]] == slot
            listed += [(each, camp.occupied.spots[slot]) for each in camp.people_at(camp.occupied.spots[slot])]
        assert sorted(listed) == [(person.index, person.spot) for person in own]
    for person in standing:
        if person.load >= 0:
            load = fight.people[person.load]
            assert (load.bearer, load.spot, load.in_action()) == (person.index, person.spot, False)
        assert 0 <= person.arm.loaded <= person.arm.rounds


def audited_fight(prepared, seed, run):
    """Play one fight a step at a time, checking as it goes."""
    fight, last = new_fight(prepared, seed, run, True), -1.0
    while fight.stage != Stage.OVER:
        assert fight.moment() > last, f"the clock did not move on from {last}"
        last, taken = fight.moment(), fight.actions
        audited_step(fight)
        flow.tell_sightings(fight)
        if fight.actions != taken or fight.stage != Stage.TURNS:
            check_state(fight)
    return fight


def check_allowances(record):
    """From the log alone: nobody takes more actions than the rules give, or any kind twice but moving."""
    rules = record.prepared.editions[record.edition].edition.spec.rules
    least = max(1, rules.readiness.calm, rules.surprise.graded.ambusher_actions)
    taken, kinds, allowed, free, surprise, gone = Counter(), set(), {}, 0, False, set()
    for event in record.events:
        if isinstance(event, ev.SurpriseSettled):
            free = event.free_actions
        elif isinstance(event, ev.RoundBegan):
            taken, kinds, surprise = Counter(), set(), event.surprise
        elif isinstance(event, ev.Readied):
            allowed[event.who] = max(event.readiness, least)
        elif isinstance(event, ev.Action):
            assert event.who not in gone, f"{event.who} acted when out of the fight"
            if getattr(event, "overwatch", False) or getattr(event, "free", False):
                continue
            taken[event.who] += 1
            if not isinstance(event, ev.Boosted):
                assert taken[event.who] <= (free if surprise else allowed[event.who]), f"too many actions: {event}"
            if not surprise and (kind := KIND_OF.get(type(event))):
                assert (event.who, kind) not in kinds, f"a kind of action twice: {event}"
                kinds.add((event.who, kind))
        if isinstance(event, ev.WentDown | ev.Left | ev.Escaped | ev.TakenOut):
            gone.add(event.who)
        elif isinstance(event, ev.Placed) and event.returns:
            gone.discard(event.who)


def rebuilt(events):
    """Each person's status, presence, place and wounds, from the log alone."""
    people = {}
    for event in events:
        if isinstance(event, ev.Entered):
            presence = "surrendered" if event.state == "captive" else "in action"
            people[event.who] = ["WIA" if event.wounds else "unhurt", presence, event.at.name, event.wounds]
        elif isinstance(event, ev.Borne):
            people[event.who][2] = event.at.name
        elif isinstance(event, ev.Moved):
            assert event.through[0].name == people[event.who][2], f"a move from somewhere else: {event}"
            people[event.who][2] = event.through[-1].name
        elif isinstance(event, ev.Hit) and event.effect != "stopped":
            victim = people[event.victim]
            victim[0], victim[3] = max(victim[0], event.effect, key=WORSE), (*victim[3], event.location)
        elif isinstance(event, ev.Overcome):
            people[event.who][0] = max(people[event.who][0], "INC", key=WORSE)
        elif isinstance(event, ev.WentDown) and people[event.who][1] == "in action":
            people[event.who][1] = "down"
        elif isinstance(event, ev.Left | ev.Escaped | ev.TakenOut):
            people[event.who][1] = getattr(event, "how", "escaped")
        elif isinstance(event, ev.Healed):
            people[event.who][0], people[event.who][3] = "unhurt", ()
        elif isinstance(event, ev.Placed):
            people[event.who][1:3] = "in action" if event.returns else people[event.who][1], event.at.name
    return people


def check_log(record):
    log = record.events
    assert record.actions == sum(isinstance(event, ev.Action) for event in log), "`actions` is not the log's count"
    assert all(a.seconds <= b.seconds and a.round <= b.round for a, b in pairwise(log)), "the log is out of order"
    assert [type(event) for event in log if isinstance(event, ev.Ended)] == [type(log[-1])], "the end is not last"
    assert (log[-1].outcome, log[-1].reason) == (record.outcome, record.reason)
    fates = {
        name: [fate.status, fate.presence, fate.at, fate.wounds] for name, fate in record.people.items() if fate.at
    }
    assert rebuilt(log) == fates, "the log does not give the final state"
    check_allowances(record)


def check_drivers(prepared, seed, run):
    """The audited steps, SimPy and the batch loop all give one fight. Returns its record."""
    audited = audited_fight(prepared, seed, run)
    record = Simulation(prepared, seed, run).finish()
    assert record.events == audited.log.events, "SimPy's log differs"
    check_log(record)
    # The batch loop uses one Fight over and over, so another goes first, to leave its mess behind.
    fight = new_fight(prepared, seed, run, False)
    origin, ledger = Fight(fight.setup, False), Ledger(len(fight.log.fired))
    ledger.play(fight, origin, seed + 1, run, 1)
    ledger.play(fight, origin, seed, run, 1)
    assert row_of(fight) == row_of(record.fight), "the batch loop and SimPy differ"
    return record


def check_players(prepared, seed, first, count, **options):
    fast, slow = (Player(prepared, engine=engine, **options).play(seed, first, count) for engine in ("fast", "simpy"))
    for column in ("fights", "people", "wounds", "fired"):
        assert getattr(fast, column).tolist() == getattr(slow, column).tolist(), f"the drivers' {column} differ"


def check_copies(record, step):
    """A copy made after this many steps, into a Fight that has been used, ends as the original does."""
    fight = new_fight(record.prepared, record.seed, record.run, False)
    copy = Fight(fight.setup, False)
    flow.rekey(copy, record.seed + 1, 0)
    flow.play_out(copy)
    for _ in range(step):
        flow.step(fight)
    copy.copy_from(fight)
    copy.dice.rekey(record.seed, record.run, copy.round)
    # Whatever the copy shares with the original is spoilt by playing that first.
    flow.play_out(fight)
    flow.play_out(copy)
    assert row_of(copy) == row_of(fight) == row_of(record.fight), f"a copy made at step {step} ends differently"


def check_stalemate(record):
    """A fight that was called off because nothing could change sees nobody else hurt if it is played on."""
    if record.fight.stalemate:
        fight = new_fight(record.prepared, record.seed, record.run, False)
        # An earlier standstill may have sprung an ambush, which it would not do in a fight with no end.
        while fight.round < record.fight.round:
            flow.step(fight)
        fight.directions.open_ended = True
        flow.play_out(fight)
        assert list(fight.casualties) == list(record.fight.casualties), "it was not a stalemate"


def ending(record):
    return record.outcome, record.reason, record.rounds, record.actions, record.people


def check_saved(record):
    """Saved as a script, it replays to the same end. Returns the script, prepared."""
    saved = prepare(as_script(record))
    again = Simulation.of_script(saved).finish()
    assert ending(again) == ending(record), "the saved script ends differently"
    return saved


def check_branch(saved, share, seed):
    """A fight that branches from part of a script obeys the rules, is the same on both drivers, and can be saved."""
    start = Start(steps=round(share * len(saved.spec.script)))
    record = Simulation(saved, seed, 1, start=start).finish()
    check_log(record)
    check_players(saved, seed, 1, 1, start=start)
    check_saved(record)


def check_tactics(prepared, seed, random):
    """Red does whatever the rules allow, at random, and is told nothing that the log does not say it knows."""
    places = prepared.battlefield.place_names

    def tactic(view):
        check_view(view, simulation)
        targets = ["", *places, *prepared.cast.people, "rifle", "hatch"]
        decisions = (Decision(random.choice(VERBS), random.choice(targets)) for _ in range(6))
        return next((each for each in decisions if each.verb not in ("surrender", "leave") and view.can(each)), None)

    simulation = Simulation(prepared, seed, tactics={"red": tactic})
    record = simulation.finish()
    check_log(record)
    return record


def check_view(view, simulation):
    field, truth = simulation.battlefield, simulation.people()
    hidden, been = set(), set()
    for event in simulation.events:
        if isinstance(event, ev.Entered) and event.hidden:
            hidden.add(event.who)
        elif isinstance(event, ev.Revealed):
            hidden.remove(event.who)
        if isinstance(event, ev.Entered | ev.Moved):
            been.update((event.who, spot.name) for spot in getattr(event, "through", None) or [event.at])
    eyes = [field.view(field.names.index(ally.at)).cover for ally in (view.me, *view.allies)]
    for enemy in view.enemies:
        assert enemy.name not in hidden, f"{enemy.name} is hidden, and known"
        assert (enemy.name, enemy.at) in been
        if enemy.in_sight:
            assert enemy.at == truth[enemy.name].at
            assert any(cover[field.names.index(enemy.at)] != NO_LINE for cover in eyes), f"{enemy.name} is unseen"
