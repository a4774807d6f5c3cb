"""What a player does when an action crashes the environment. A crash must never help a policy.

If such an episode went unscored, a policy could crash on just the instances that it would fail. So
the model is told that the call failed, and the episode goes on. If its last grade then fails too,
the episode is forfeited, and gets the lowest score. That holds even if no step was taken, since to
stop is also a choice. A live episode that is lost right after a crash is forfeited too, since the
crash is what cost it its process.
"""

from typing import TypeGuard

from deskgym.errors import DeskgymError, EpisodeLost

CAUSED_BY_ACTION = ("environment_failed", "judge_garbled")
"""The reasons for which a step may fail because of what the action was."""
CALL_FAILED = "the call failed inside the environment"
"""All that the model is told. The error's own text is for the environment's author."""
IDLE_TRIES = 3
"""After this many tries in a row that take no step, an episode is scored as it stands."""

_MAX_CLOSING_ERROR = 500


def is_crash(error: BaseException) -> TypeGuard[DeskgymError]:
    """Whether the action may have caused this error of `step` or `finish`."""
    return isinstance(error, DeskgymError) and error.reason in CAUSED_BY_ACTION


def is_lost_by_crash(error: BaseException, last_crash: DeskgymError | None) -> bool:
    """Whether an error of `step` or `finish` is a loss of the episode that the agent brought about.

    Such an episode is forfeited. One that is lost in any other way has no score.

    Args:
        error: What the call raised.
        last_crash: The episode's `last_crash`.
    """
    return isinstance(error, EpisodeLost) and last_crash is not None


def closing_error(error: BaseException) -> str:
    """The error as `REASON: MESSAGE`, for `episode.close(error=...)`.

    Another library's error is given by its type alone, since its text may quote a key.
    """
    if not isinstance(error, DeskgymError):
        return f"agent_error: {type(error).__name__}"
    return f"{error.reason}: {error}".encode(errors="replace").decode()[:_MAX_CLOSING_ERROR]
