"""The class to extend when an episode's state is a live object, and not a little JSON."""

from collections.abc import Awaitable

from deskgym.authoring.environment import Environment, InstanceT, StateT


class ProcessDied(Exception):
    """A program that a live episode relies on has died, such as a server that `start` began.

    It counts as the death of the episode's own process. A deterministic class is started again,
    and its calls are replayed. For any other class the episode is lost.
    """


class LiveEnvironment(Environment[InstanceT, StateT]):
    """An environment whose episodes each have one object, in a process and a folder of their own.

    Anything on `self` lasts for the episode, and so do module-level data, threads and child
    processes. `self.state` is still JSON. It is all that `grade` is told, since `grade` runs in the
    grader, on a new object that has only `instance` and `state`.

    After a crash, on another replica and for a fork, a new process runs `start` and the earlier
    calls again. Each must give what it gave before, or the caller gets `EpisodeLost`. With
    `deterministic = False` no call is ever run again, so forks are refused.

    A `ToolError` rolls nothing back here. The process is no sandbox.
    """

    def on_close(self) -> Awaitable[None] | None:
        """Frees what `start` opened. It runs at the end, on close, on expiry and on eviction.

        It also runs after a call has raised, even `start`, so what it frees may not be there.
        """
        return None
