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


class Position(NamedTuple):
    """An episode as a worker needs it. The instance and the history are sent only if needed."""

    instance_hash: str
    instance: bytes | None
    state: bytes
    draws_key: bytes
    history: Past | None
