"""Notices when a job that comes again has another outcome, as a group's rollouts make it do.

A variable that starts empty may be a cache or a ledger, and only its effect tells which.
"""

from msgspec import msgpack
from msgspec.structs import replace

from deskgym.authoring.definition import Definition
from deskgym.runtime import jobs

_JOBS_REMEMBERED = 20_000


class Repeats:
    def __init__(self) -> None:
        self._outcomes: dict[int, int] = {}  # by hash, both

    def went_otherwise(self, definition: Definition, job: jobs.Job, outcome: jobs.Outcome) -> bool:
        """Whether the very same job has had another outcome, though nothing else should count."""
        if definition.roles or definition.workspace or not definition.cls.deterministic:
            return False
        if not isinstance(outcome, jobs.Done):
            return False
        if isinstance(job, jobs.OnEpisode):
            if job.history is not None:  # It may bring only the end of that history.
                return False
            job = replace(job, instance=None)
        if len(self._outcomes) > _JOBS_REMEMBERED:
            self._outcomes.clear()
        mark = hash(msgpack.encode(_what_counts_in(outcome)))
        return self._outcomes.setdefault(hash(msgpack.encode(job)), mark) != mark


def _what_counts_in(outcome: jobs.Done) -> object:
    """Not the text, which may harmlessly hold a temporary path or the time that a test took."""
    match outcome:
        case jobs.Played():
            return outcome.state, outcome.is_error, outcome.ended
        case jobs.Graded():
            return outcome.score
        case jobs.Begun():
            return outcome.task_hash
    return outcome
