"""Whatever the engine keeps for speed is what it would work out afresh.

- An `Outlook`, which is what a camp sees from one spot, is kept until `fight.people_changed` or `sight_changed`.
- Someone's best shot is kept until `fight.aim_changed`.
- Their own DMs with a weapon are kept until they are wounded or treated.
- A `Shortlist` of the orders that could apply, for each sum of `Fact`s, is kept until the scenario is dropped.
- The harm that could be done from each spot is kept while `weighing.harm_fingerprint` is the same.
- A move on a map of positions, and the `Zone`s of like spots from an origin, are kept until the rows are thrown away.
"""

from skirmish.engine.rules import attacks, conditions, routing, sight, targets
from skirmish.engine.scratch.outlook import Outlook
from skirmish.engine.state.fight import Fight
from skirmish.engine.tables.orders import Verb
from skirmish.engine.tactics import choosing, exposure, prospects, shortlists, threats, weighing


def seen(outlook):
    sighted = [(each.spot, each.camp, each.count, each.gap2, each.cover) for each in outlook.sighted]
    return outlook.alike, outlook.nearest, outlook.gap2, outlook.cover, outlook.facts, sighted[: outlook.size]


def check_outlook(fight, person):
    fresh = Outlook()
    sight.look_out(fight, person.camp, person.spot, fresh)
    assert seen(sight.outlook(fight, person)) == seen(fresh), "the outlook is out of date"
    arms = [person.fists, *person.arms]
    for arm in arms:
        assert attacks.own_dm(fight, person, arm.weapon) == attacks.begin_attack(fight, person, arm.weapon).dm
    assert targets.best_needs(fight, person) == min(targets.needs_with(fight, person, fresh, arm) for arm in arms)


def check_shortlist(fight, person):
    """It leaves out only orders that would come to nothing, and what it asks of the rest has the same answer."""
    outlook = sight.outlook(fight, person)
    shortlist = shortlists.shortlist(fight, person, outlook)
    listed, option = {}, shortlist.first
    while option is not None:
        listed[option.order.index], option = option, option.next
    assert list(listed) == sorted(listed)
    for order in person.order_list.orders:
        if not shortlists.is_allowed(person.order_list, order.verb, shortlist.situation):
            assert order.index not in listed
        elif shortlists.has_chance(order.guard):
            assert listed[order.index].guard is order.guard
        elif order.index in listed:
            left = listed[order.index].guard
            assert conditions.holds(fight, person, left) == conditions.holds(fight, person, order.guard), order.text
        else:
            assert not order.gated
            if conditions.holds(fight, person, order.guard):
                assert order.verb in (
                    Verb.ATTACK,
                    Verb.RELOAD,
                    Verb.PICK_UP,
                    Verb.MAKE_WAY,
                    Verb.PULL_BACK,
                    Verb.SURRENDER,
                ), order.text
                assert not choosing.follow(fight, person, outlook, order.verb, order), order.text


def check_walk(fight, person):
    for goal in (0, fight.ground.size // 2):
        routes = fight.ground.routes_to(goal)
        kept = routing.walk(fight, person, routes).copy()
        fresh = routing.lay_out(fight, person, routes)
        assert list(kept.hops) == list(fresh.hops)[: fresh.size], "a move was kept that is not always the same"


def check_weighing(fight, person):
    """On a copy, since taking in the enemy can change what a camp knows."""
    copy = Fight(fight.setup, False)
    copy.copy_from(fight)
    person, spots = copy.people[person.index], range(copy.ground.size)
    picture = threats.take_in(copy, person)
    prospects.list_means(copy, person, sight.outlook(copy, person), 10)
    one_by_one = [(exposure.danger_at(copy, spot), prospects.harm_at(copy, spot)) for spot in spots]
    weighing.weigh_danger(copy, person)
    weighing.weigh_harm(copy, person)
    assert [(exposure.danger_at(copy, spot), picture.harms[spot]) for spot in spots] == one_by_one


def check(fight, person):
    check_outlook(fight, person)
    check_shortlist(fight, person)
    check_walk(fight, person)
    if fight.actions % 8 == 0:
        check_weighing(fight, person)
