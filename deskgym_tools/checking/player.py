"""Plays one class in a template's workers, with no services."""

import time
from typing import Any

from deskgym.errors import EnvironmentFailed
from deskgym.runtime import jobs, player
from deskgym.runtime.code import CodeGone, Plugin
from deskgym.runtime.live.launching import PluginLauncher, Processes
from deskgym.runtime.live.seat import Recovery, Seat
from deskgym.runtime.player import STOP, Call, Point
from deskgym.runtime.workspace.chunks import ChunksMissing

__all__ = ["STOP", "Call", "Player", "Point"]


class Player(player.Player):
    """Plays a class. Its calls raise what the services would, such as `EnvironmentFailed`.

    Args:
        plugin: The class, in a template that has loaded it.
        grader: The class in the template that runs `grade`.
        processes: Starts the processes of a live class.
    """

    def __init__(self, plugin: Plugin, grader: Plugin, processes: Processes) -> None:
        self.plugin, self._grader, self.scenario = plugin, grader, plugin.listing
        self.filled: set[str] = set()
        """The variables that were None or empty, and that calls have filled."""
        name, version, max_steps = plugin.name, plugin.version, plugin.listing.max_steps
        seat = None
        if plugin.is_live:
            recovery = Recovery.REPLAY if plugin.can_replay else Recovery.REPLAY_UNCOMPARED
            seat = Seat(name, version, PluginLauncher(processes, plugin), recovery)
        super().__init__(
            self._in_worker, name, version, max_steps, plugin.sizes, plugin.reads_history, seat=seat
        )

    async def _in_worker(self, job: jobs.Job) -> Any:
        plugin = self._grader if isinstance(job, jobs.Grade) else self.plugin
        plugin.refuse("")  # A service would stop here, and a check goes on to find more.
        try:
            while True:
                outcome = await plugin.run(job, time.monotonic() + 4 * plugin.timeout + 60)
                if isinstance(outcome, jobs.Filled):
                    if self.filled.issuperset(outcome.variables):
                        return outcome.outcome
                    self.filled.update(outcome.variables)  # A second run shows whether they count.
                elif isinstance(outcome, jobs.NeedsChunks) and plugin is not self.plugin:
                    plugin.code.add_chunks(
                        map(self.plugin.code.chunk_cache().read, outcome.digests)
                    )
                else:
                    return outcome
        except ChunksMissing as missing:
            return jobs.NeedsChunks(missing.digests)
        except CodeGone:
            raise EnvironmentFailed(
                f"{plugin.name}: one of its files changed, or its template was killed"
            ) from None
