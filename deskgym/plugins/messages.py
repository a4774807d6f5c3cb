"""What a service and its workers say of environments. They travel as plain tuples."""

from typing import NamedTuple

# A call, its arguments, its result and whether the tool refused.
Past = list[tuple[str, str, str, bool]]

# A job's reply is one of these, and a value.
DONE, REFUSED, NEEDS_INSTANCE, NEEDS_HISTORY = range(4)
# Besides the tools, a job is one of these. No tool can have such a name.
BEGIN, GRADE, SOLVE = "<start>", "<grade>", "<solve>"


class Plugin(NamedTuple):
    """A scenario's class, as the service knows it."""

    name: str
    version: int
    timeout: float
    # The jobs that run `async` code.
    waits: frozenset[str]
    # A serialized `Scenario`.
    listing: bytes
    is_installed: bool
    # The file and line of the class.
    place: str


# An episode as a worker needs it: the instance's hash, the instance, the state, the step's key for
# draws, and the history. The instance and the history are sent only if needed.
Position = tuple[str, bytes | None, bytes, bytes, Past | None]
