"""Facts that a mail mentions in passing, so that not every day or name in it is the one meant."""

from collections.abc import Callable
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from deskgym_office.making.writer import RequestWriter


def _other_minutes(writer: "RequestWriter") -> int:
    lengths = (30, 45, 60, 90, 120)
    return writer.draws.pick([each for each in lengths if each != writer.facts.get("minutes", 60)])


_DRAWN: dict[str, Callable[["RequestWriter"], Any]] = {
    "bystander": lambda writer: writer.colleague(),
    "other_day": lambda writer: writer.draft.idle_day(but=writer.facts.values()),
    "past_day": lambda writer: writer.draft.past(2, 12),
    "other_minutes": _other_minutes,
    "other_time": lambda writer: 30 * writer.draws.between(28, 33),
    "other_money": lambda writer: 500 * writer.draws.between(6, 90),
    "other_number": lambda writer: writer.draws.between(21, 40),
    "other_project": lambda writer: writer.draft.idle_project,
    "other_firm": lambda writer: writer.draft.idle_firm,
}


class Facts(dict[str, Any]):
    """A request's facts. Those of asides are drawn only when a wording names them."""

    def __init__(self, writer: "RequestWriter", more: dict[str, Any]) -> None:
        super().__init__(writer.facts, **more)
        self._writer = writer

    def __missing__(self, name: str) -> Any:
        self[name] = _DRAWN[name](self._writer)
        return self[name]
