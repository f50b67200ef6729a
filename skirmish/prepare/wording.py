"""Orders and conditions in words, for the log."""

from collections.abc import Iterator

from skirmish.scenario.model.orders import ME, Condition, Order
from skirmish.scenario.values import duration


def order_text(order: Order, with_conditions: bool = True) -> str:
    words = [order.verb.replace("_", " "), ", ".join(order.objects)]
    if order.with_:
        words += ["with", order.with_]
    if order.needs is not None:
        words.append(f"(needs {order.needs} or less)")
    if order.within is not None:
        words.append(f"(within {order.within:g} m)")
    if with_conditions:
        for word, test in (("if", order.if_), ("unless", order.unless), ("once", order.once), ("until", order.until)):
            if test is not None:
                words += [word, condition_text(test)]
    return " ".join(filter(None, words))


def condition_text(condition: Condition) -> str:
    return " and ".join(_tests(condition)) or "always"


def _tests(condition: Condition) -> Iterator[str]:
    for name in Condition.model_fields:
        value, words = getattr(condition, name), name.replace("_", " ")
        if value is None or value == ():
            continue
        if name == "all":
            yield from map(condition_text, value)
        elif name == "any":
            yield f"({' or '.join(map(condition_text, value))})"
        elif name == "not_":
            text = condition_text(value)
            yield f"not ({text})" if " and " in text else f"not {text}"
        elif isinstance(value, bool):
            yield words if value else f"not {words}"
        elif name == "losses":
            yield f"{value.of} has lost {value.people if value.share is None else f'{value.share:.0f}%'}"
        elif name in ("after", "after_alarm"):
            yield f"after {duration(value)}" if name == "after" else f"{duration(value)} after the alarm"
        elif name == "arrived":
            yield f"{value} is there"
        elif name == "at":
            yield f"{'' if value.who == ME else f'{value.who} '}at {value.place}"
        elif name in ("wounded", "suppressed", "down", "treated"):
            yield words if value == ME else f"{value} {words}"
        else:
            unit = {"chance": "%", "enemy_within": " m"}.get(name, "")
            yield f"{words} {value if isinstance(value, str) else f'{value:g}'}{unit}"
