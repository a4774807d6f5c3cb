"""What a check finds, and the failures of an author's code that it meets on the way."""

import re
from collections.abc import Awaitable
from typing import Literal, NamedTuple, TypeVar

from deskgym.errors import EnvironmentFailed, EpisodeLost, InvalidAction, Unavailable

T = TypeVar("T")

_WENT_OTHERWISE = re.compile(r"since (.*) went otherwise in a new process: (.*)")
LIVE_ADVICE = (
    "keep clocks, unseeded generators and new ids out of results and of `self.state`, or set"
    " `deterministic = False`"
)


class Finding(NamedTuple):
    """One line of a check's report, with any lines of detail below it."""

    level: Literal["ok", "note", "problem"]
    text: str
    detail: str = ""


def counted(number: int, noun: str) -> str:
    """Such as "1 seed" or "12 seeds"."""
    return f"{number} {noun}" if number == 1 else f"{number} {noun}s"


class Failures:
    """Keeps one failure for each place in the author's code."""

    def __init__(self) -> None:
        self._by_cause: dict[tuple[str, str], Finding] = {}
        self.count = 0
        """How many calls have failed, however many of them failed alike."""
        self.hanging: set[str] = set()
        """The tools that ran out of time or met an outage, and are not worth calling again."""

    @property
    def findings(self) -> list[Finding]:
        """The failures so far, in the order in which they were first met."""
        return list(self._by_cause.values())

    async def tried(self, work: Awaitable[T], where: str, tool: str = "") -> T | None:
        """Awaits a call of the author's code.

        Args:
            work: The call.
            where: Its seed, step and arguments, in words.
            tool: The tool's name, if it is a step.

        Returns:
            Its outcome, or None if it failed or its arguments were refused.
        """
        try:
            return await work
        except InvalidAction:
            return None
        except Unavailable as error:
            self.hanging.add(tool)
            outage = Finding("note", f"an outage, at {where}: {error}")
            self._by_cause.setdefault((tool, ""), outage)
        except (EnvironmentFailed, EpisodeLost) as error:
            self._keep(error, where, tool)
        self.count += 1
        return None

    def keep_difference(self, text: str) -> None:
        """Notes a replay that went otherwise. The first is enough, since one cause makes many."""
        self.count += 1
        self._by_cause.setdefault(("replay", ""), Finding("problem", text))

    def _keep(self, error: Exception, where: str, tool: str) -> None:
        detail = "\n".join(getattr(error, "__notes__", ()))
        text = re.sub(r"^\S+ | \(see the .*", "", str(error))
        if replayed := _WENT_OTHERWISE.search(text):
            step, how = replayed.groups()
            seed = "".join(re.findall(r" of seed \d+", where)[:1])
            self.keep_difference(f"{step}{seed} goes otherwise in a replay ({how}): {LIVE_ADVICE}")
            return
        if "timeout" in text:
            self.hanging.add(tool)
        place = "".join(re.findall(r'File ".*", line \d+', detail)[-1:])
        cause = re.sub(r"\d{3,}|at step \d+", "", text.rpartition("`")[2] if place else text)
        self._by_cause.setdefault((cause, place), Finding("problem", f"{text}, at {where}", detail))
