"""The errors that the services raise and the client raises again, and their form on the wire."""

import reprlib
from typing import ClassVar

from deskgym.v1.error_pb2 import Error, ErrorReason

_PREFIX = "ERROR_REASON_"
# gRPC turns a status text past about 8 KB into RESOURCE_EXHAUSTED, and escapes each byte to three.
_MAX_MESSAGE_BYTES = 2000


class DeskgymError(Exception):
    """A call failed. `reason` names the cause for programs, such as `store_unavailable`."""

    _reasons: ClassVar[dict[str, str]] = {"internal": "INTERNAL"}  # reason -> gRPC status

    def __init__(
        self, message: str, reason: str | None = None, retry_after: float | None = None
    ) -> None:
        super().__init__(message)
        self.reason = reason or next(iter(self._reasons))
        self.retry_after = retry_after


class InvalidAction(DeskgymError):
    """The action is malformed, over a limit or of another family. No step was used."""

    _reasons: ClassVar = {"invalid_action": "INVALID_ARGUMENT"}


class InvalidRequest(DeskgymError):
    """An argument other than the action is wrong, or the id belongs to another episode."""

    _reasons: ClassVar = {"invalid_request": "INVALID_ARGUMENT", "episode_exists": "ALREADY_EXISTS"}


class UnknownScenario(DeskgymError):
    """No scenario has that name."""

    _reasons: ClassVar = {"unknown_scenario": "NOT_FOUND"}


class EpisodeNotFound(DeskgymError):
    """The episode is unknown, closed or expired."""

    _reasons: ClassVar = {"episode_not_found": "NOT_FOUND"}


class EpisodeOver(DeskgymError):
    """The episode has ended, and takes no more steps."""

    _reasons: ClassVar = {"episode_over": "FAILED_PRECONDITION"}


class StepConflict(DeskgymError):
    """Another action already took that step."""

    _reasons: ClassVar = {"step_conflict": "ABORTED"}


class Unavailable(DeskgymError):
    """A service, the store or the judge is down. Repeating the call later settles it."""

    _reasons: ClassVar = dict.fromkeys(
        (
            "service_unavailable",
            "grader_unavailable",
            "grader_mismatch",
            "store_unavailable",
            "judge_unavailable",
            "judge_garbled",
            "judge_refused",
            "environment_unavailable",
        ),
        "UNAVAILABLE",
    )


class EnvironmentFailed(DeskgymError):
    """An environment's own code crashed, hung or broke a limit. No step was used.

    With the reason `environment_refused`, the action is not to blame: the code is not loaded, or it
    was caught changing data that episodes share.
    """

    _reasons: ClassVar = dict.fromkeys(
        ("environment_failed", "environment_refused"), "FAILED_PRECONDITION"
    )


class EpisodeDamaged(DeskgymError):
    """What the store holds of this episode is damaged. Other episodes are not affected."""

    _reasons: ClassVar = {"episode_damaged": "DATA_LOSS"}


class EpisodeLost(DeskgymError):
    """A live episode's process is gone, and could not be brought back as it was.

    The episode can still be read, and has no final score. The message names the step at which a
    replay went otherwise. A call that was given models' answers, and asks for another, raises it
    too.
    """

    _reasons: ClassVar = {"episode_lost": "DATA_LOSS"}


class Overloaded(DeskgymError):
    """The service refused more work. `retry_after` is its hint, in seconds."""

    _reasons: ClassVar = {"overloaded": "RESOURCE_EXHAUSTED"}


class NotAllowed(DeskgymError):
    """The token is wrong, or its role may not make this call."""

    _reasons: ClassVar = {
        "unauthenticated": "UNAUTHENTICATED",
        "permission_denied": "PERMISSION_DENIED",
    }


_KINDS: list[type[DeskgymError]] = [DeskgymError, *DeskgymError.__subclasses__()]
_BY_REASON = {reason: kind for kind in _KINDS for reason in kind._reasons}


class SetupError(DeskgymError):
    """Something can't start as it is set up: a wrong setting, a taken port, a missing extra."""


_short = reprlib.Repr()
_short.maxstring = _short.maxother = 60


def quoted(value: object) -> str:
    """Someone's input as it may stand in a message: short, escaped and on one line."""
    return _short.repr(value)


def status_name(error: DeskgymError) -> str:
    """The name of the gRPC status code that stands for this error."""
    return error._reasons[error.reason]


def to_wire(error: DeskgymError) -> Error:
    message = str(error).encode(errors="replace")[:_MAX_MESSAGE_BYTES].decode(errors="ignore")
    wait = None if error.retry_after is None else round(error.retry_after * 1000)
    return Error(
        reason=ErrorReason.Value(_PREFIX + error.reason.upper()),
        message=message,
        retry_after_ms=wait,
    )


def from_wire(error: Error) -> DeskgymError:
    if not error.reason or error.reason not in ErrorReason.values():  # from a newer service
        return DeskgymError(error.message)
    reason = ErrorReason.Name(error.reason).removeprefix(_PREFIX).lower()
    wait = error.retry_after_ms / 1000 if error.HasField("retry_after_ms") else None
    return _BY_REASON[reason](error.message, reason, wait)
