"""The rules from which the priorities of new tasks follow in a hard message."""

from collections.abc import Callable

from deskgym.authoring import Draws
from env_service.scenarios.tasks.message import DAYS, Message

PRIORITIES = ("Low", "Normal", "High")

# From a new task's due day to its priority, and the details from which a reader can tell it.
Ranking = Callable[[int | None], tuple[str, dict[str, object]]]


def no_rule(message: Message, draws: Draws) -> Ranking:
    def rank(day: int | None) -> tuple[str, dict[str, object]]:
        priority = draws.pick(PRIORITIES)
        goes_unsaid = priority == "Normal" and draws.chance(0.6)
        return priority, {} if goes_unsaid else {"priority": priority.lower()}

    return rank


def _by_day(message: Message, draws: Draws) -> Ranking:
    last_urgent = draws.between(message.today, len(DAYS) - 2)
    message.rule = message.say("day_rule", day=message.day(last_urgent))
    return lambda day: ("Low" if day is None else "High" if day <= last_urgent else "Normal", {})


def _by_person(message: Message, draws: Draws) -> Ranking:
    people = dict(zip(PRIORITIES, message.colleagues, strict=False))
    message.rule = message.say("person_rule", high=people["High"], low=people["Low"])

    def rank(day: int | None) -> tuple[str, dict[str, object]]:
        priority = draws.pick(PRIORITIES)
        return priority, {"person": people[priority]}

    return rank


def _by_minutes(message: Message, draws: Draws) -> Ranking:
    short, long = draws.pick((20, 30, 45)), draws.pick((60, 90, 120))
    if_short, if_long = draws.shuffled(("High", "Low"))
    message.rule = message.say(
        "minutes_rule", short=short, long=long, if_short=if_short, if_long=if_long
    )
    # No estimate falls on a boundary, where readers could differ.
    spans = {if_short: (10, short - 5), "Normal": (short + 5, long - 5), if_long: (long + 5, 180)}

    def rank(day: int | None) -> tuple[str, dict[str, object]]:
        priority = draws.pick(PRIORITIES)
        least, most = spans[priority]
        return priority, {"minutes": 5 * draws.between(least // 5, most // 5)}

    return rank


RULES = (_by_day, _by_person, _by_minutes)
