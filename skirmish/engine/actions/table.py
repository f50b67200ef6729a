"""The table of actions. Each kind can be taken once in a turn, and only moving may repeat.

In a surprise round every kind may.
"""

from typing import Final

from librt.vecs import vec
from mypy_extensions import i64

from skirmish.engine.actions.action import Action, Target
from skirmish.engine.actions.attacking import Attack, CallFire, KeepOverwatch, Suppress, ThrowGrenade
from skirmish.engine.actions.going import GoOut, Move
from skirmish.engine.actions.handling import PickUp, Ready, Reload, Treat, UseDoor, WorkOnLock
from skirmish.engine.actions.helping import Carry, Free, PutDown
from skirmish.engine.actions.others import Delay, GiveOrders, Hold, Recover, Search, Watch
from skirmish.engine.actions.wording import why_no_actions, why_out
from skirmish.engine.rules import melee
from skirmish.engine.state.fight import Fight
from skirmish.engine.state.person import Person
from skirmish.engine.vocabulary import Act, Fact, Presence, Purpose

ROWS: Final[list[Action]] = [
    Hold(Act.HOLD, "hold", Target.NONE, 0),
    Attack(Act.ATTACK, "attack", Target.PERSON, Fact.ATTACKED, Purpose.ATTACK, armed=True),
    Suppress(Act.SUPPRESS, "suppress", Target.SPOT, Fact.ATTACKED, armed=True),
    ThrowGrenade(Act.THROW, "throw", Target.SPOT, Fact.ATTACKED, Purpose.ATTACK, armed=True),
    KeepOverwatch(Act.OVERWATCH, "overwatch", Target.PLACE, Fact.ATTACKED, armed=True),
    Move(Act.MOVE, "move", Target.SPOT, 0),
    Watch(Act.WATCH, "watch", Target.NONE, Fact.WATCHED, Purpose.WATCH),
    Search(Act.SEARCH, "search", Target.NONE, Fact.WATCHED, Purpose.WATCH),
    Reload(Act.RELOAD, "reload", Target.NONE, Fact.EQUIPPED, armed=True),
    Ready(Act.READY, "ready", Target.WEAPON, Fact.EQUIPPED),
    PickUp(Act.PICK_UP, "pick_up", Target.ITEM, Fact.EQUIPPED),
    Treat(Act.TREAT, "treat", Target.PERSON, Fact.EQUIPPED, Purpose.FIRST_AID),
    UseDoor(Act.OPEN, "open", Target.DOOR, Fact.EQUIPPED),
    UseDoor(Act.CLOSE, "close", Target.DOOR, Fact.EQUIPPED),
    GiveOrders(Act.GIVE_ORDERS, "give_orders", Target.NONE, Fact.GAVE_ORDERS),
    Delay(Act.DELAY, "delay", Target.NONE, 0),
    Recover(Act.RECOVER, "recover", Target.NONE, 0, Purpose.INITIATIVE),
    GoOut(Act.SURRENDER, "surrender", Presence.SURRENDERED),
    GoOut(Act.LEAVE, "leave", Presence.WITHDREW),
    GoOut(Act.FLEE, "flee", Presence.FLED),
    CallFire(Act.CALL_FIRE, "call_fire", Target.SPOT, Fact.ATTACKED, Purpose.ATTACK, armed=True),
    WorkOnLock(Act.PICK_LOCK, "pick_lock", Target.DOOR, Fact.EQUIPPED, Purpose.LOCK),
    WorkOnLock(Act.FORCE, "force", Target.DOOR, Fact.EQUIPPED, Purpose.LOCK),
    Carry(Act.CARRY, "carry", Target.PERSON, Fact.EQUIPPED),
    PutDown(Act.PUT_DOWN, "put_down", Target.NONE, Fact.EQUIPPED),
    Free(Act.FREE, "free", Target.PERSON, Fact.EQUIPPED),
]
ACTIONS: Final = vec[Action](ROWS)
"""By `Act`."""
BY_NAME: Final = {action.name: action for action in ROWS}
KINDS: Final = {Fact.ATTACKED: "attack", Fact.EQUIPPED: "equip", Fact.WATCHED: "watch", Fact.GAVE_ORDERS: "give orders"}
OF_THE_BROKEN: Final = (Act.HOLD, Act.MOVE, Act.FLEE, Act.SURRENDER)
OF_THE_UNAWARE: Final = (Act.HOLD, Act.MOVE, Act.OPEN, Act.CLOSE)


def objection_to_kind(fight: Fight, person: Person, action: Action, free: bool) -> str:
    """Empty if they may take such an action now. A `free` one ignores the allowance, and kinds already used."""
    turn = fight.turn
    if not person.in_action():
        return why_out(person)
    if free or action.act == Act.HOLD:
        return ""
    if turn.allowance == 0:
        return f"{person.name} has no actions in this round ({why_no_actions(fight, person)})"
    if turn.taken >= turn.allowance or turn.held:
        count = "1 action" if turn.allowance == 1 else f"{turn.allowance} actions"
        return f"{person.name} has {count} in this round, and none is left"
    if person.broken and action.act not in OF_THE_BROKEN:
        return f"{person.name} has broken, and can only move, flee or surrender"
    if not person.is_aware() and action.act not in OF_THE_UNAWARE:
        return f"{person.name} suspects nothing, and can only move or use a door"
    if action.act == Act.MOVE and melee.is_held(fight, person):
        return f"{person.name} is in a melee and has used this round's attack, which it takes to break away"
    if turn.has_used(action.kind):
        if action.kind == Fact.ATTACKED and turn.broke_away:
            return f"{person.name} has given up this round's attack to break away from a melee"
        kind = KINDS[action.kind]
        return f"{person.name} has already taken the '{kind}' action in this round, and only moving may repeat"
    return ""


def perform(fight: Fight, person: Person, free: bool) -> None:
    """Do what `fight.choice` says. A `free` action is the referee's gift."""
    action, turn = ACTIONS[fight.choice.act], fight.turn
    turn.acted = turn.acted or action.act != Act.HOLD
    if action.counts and not free:
        turn.taken += 1
        turn.used |= i64(0) if fight.surprise_round else action.kind
        if action.act == Act.MOVE:
            melee.break_away(fight, person)
    if action.goes_ahead(fight, person):
        fight.actions += 1 if action.counts else 0
        action.perform(fight, person)
