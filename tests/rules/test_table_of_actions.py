"""What has to agree with the table of actions, though it is written somewhere else."""

from typing import get_args

import pytest
from command_line import TOP
from forced_dice import RED_FIRST, replay

from skirmish.engine.actions.action import Target
from skirmish.engine.actions.table import ACTIONS, BY_NAME
from skirmish.engine.rules import sight
from skirmish.engine.tables.orders import Condition, Order, Verb
from skirmish.engine.tables.orders import Test as Check
from skirmish.engine.tactics import choosing
from skirmish.engine.vocabulary import NOTHING, Act, Purpose
from skirmish.output.log import KINDS
from skirmish.scenario.model import orders, script


def test_each_act_has_its_row():
    acts = {name.lower(): number for name, number in vars(Act).items() if name.isupper()}
    assert acts == {action.name: number for number, action in enumerate(ACTIONS)}
    assert [action.act for action in ACTIONS] == list(range(len(ACTIONS)))


def test_a_script_can_say_every_action_and_no_other():
    with_a_key = {key for key in script.ACTION_KEYS if key not in ("do", "toward", "watch")}
    assert with_a_key == {action.name for action in ACTIONS if action.target != Target.NONE}
    assert {*get_args(script.Deed), "watch", "search"} == BY_NAME.keys() - with_a_key
    assert set(script.ACTION_KEYS) <= script.Step.model_fields.keys()


@pytest.mark.parametrize("page", ["scripts", "python"])
def test_the_manual_has_every_action(page):
    text = (TOP / f"docs/{page}.md").read_text("utf-8")
    assert [name for name in BY_NAME if not any(form in text for form in (f"`{name}", f": {name}`"))] == []


def test_the_story_has_words_for_every_event():
    source = "".join(path.read_text("utf-8") for path in (TOP / "skirmish/output/story").glob("*.py"))
    assert [kind.__name__ for kind in KINDS.values() if f"ev.{kind.__name__}" not in source] == []


def test_every_verb_of_an_order_is_followed_and_only_one_is_a_surrender():
    assert set(get_args(orders.Verb)) == {*Verb.NAMES, "doctrine"}

    def surrenders(verb):
        fight = replay(RED_FIRST, "turn: Ann").fight
        person, order = fight.people[0], Order(verb, "", Condition(Check.ALL), None, None)
        followed = choosing.follow(fight, person, sight.outlook(fight, person), verb, order)
        return followed and fight.choice.act == Act.SURRENDER

    # A boost is asked about as the round opens, and a move needs a route.
    verbs = [verb for verb in range(len(Verb.NAMES)) if verb not in (Verb.BOOST, Verb.MOVE)]
    assert list(filter(surrenders, verbs)) == [Verb.SURRENDER]
    with pytest.raises(AssertionError, match="no tactic follows"):
        surrenders(len(Verb.NAMES))


def test_each_kind_of_die_keeps_its_number_and_a_script_can_give_those_of_actions():
    first = (
        "count", "surprise", "initiative", "attack", "wound", "watch", "first_aid", "breakfall", "morale", "stealth",
        "awareness", "blast", "stray", "scatter", "experience", "draw", "chance", "turn", "target", "route", "command",
    )  # fmt: skip
    assert Purpose.NAMES[: len(first)] == first
    assert [getattr(Purpose, name.upper()) for name in Purpose.NAMES] == list(range(len(Purpose.NAMES)))
    thrown = {Purpose.NAMES[action.dice] for action in ACTIONS if action.dice != NOTHING}
    assert thrown <= set(get_args(script.Purpose)) <= set(Purpose.NAMES)
