"""`deskgym check FILE.py`: plays an author's classes in real workers, and says what is wrong."""

import asyncio
import sys
import textwrap
from contextlib import AsyncExitStack, closing
from pathlib import Path

import structlog

from deskgym.runtime.code import Plugin
from deskgym.runtime.host import Host
from deskgym.runtime.live.launching import Processes
from deskgym.settings import ServiceSettings
from deskgym.supervision import require_unix
from deskgym_tools.checking.checks import Checks
from deskgym_tools.checking.findings import Finding
from deskgym_tools.checking.player import Player


def check_environments(path: Path) -> bool:
    """Checks every class in a source, and prints the findings.

    Args:
        path: A file or a folder, as `--environments` takes it.

    Returns:
        Whether no problem was found.

    Raises:
        SetupError: A mistake keeps a class from loading.
    """
    require_unix()
    # What a service would log is shown here with the call that led to it.
    structlog.configure(logger_factory=structlog.ReturnLoggerFactory())
    return asyncio.run(_check(path))


async def _check(path: Path) -> bool:
    settings = ServiceSettings(listen="", environments=str(path))
    async with AsyncExitStack() as cleanup:
        # As in a stack, the first player's `grade` sees nothing that its other calls have left.
        first, grader = (Host("check", settings, is_careful=True) for _ in range(2))
        second = Host("check", settings)
        hosts = first, grader, second
        for host in hosts:
            cleanup.push_async_callback(host.close)
        for started in await asyncio.gather(*(it.start() for it in hosts), return_exceptions=True):
            if started:
                raise started
        processes = Processes()
        cleanup.push_async_callback(processes.close)
        graders, twins = await _by_version(grader), await _by_version(second)
        problems = 0
        for plugin in await first.plugins():
            print(f"{plugin.name}, version {plugin.version} ({plugin.place})", flush=True)
            key = plugin.name, plugin.version
            with (
                closing(Player(plugin, graders[key], processes)) as player,
                closing(Player(twins[key], twins[key], processes)) as second_player,
            ):
                async for finding in Checks(player, second_player).run():
                    problems += finding.level == "problem"
                    _print(finding)
    if problems:
        print(f"{path}: {problems} problem{'s' * (problems > 1)}", file=sys.stderr)
    return not problems


async def _by_version(host: Host) -> dict[tuple[str, int], Plugin]:
    return {(each.name, each.version): each for each in await host.plugins()}


def _print(finding: Finding) -> None:
    print(f"  {finding.level:8} {finding.text}", flush=True)
    if finding.detail:
        print(textwrap.indent(finding.detail.rstrip(), " " * 13))
