"""`deskgym check FILE.py`: plays an author's classes in real workers, and says what is wrong."""

import asyncio
import sys
import textwrap
from contextlib import AsyncExitStack, closing
from pathlib import Path

import structlog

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
        first, second = Host("check", settings, is_careful=True), Host("check", settings)
        for host in (first, second):
            cleanup.push_async_callback(host.close)
        for started in await asyncio.gather(first.start(), second.start(), return_exceptions=True):
            if started:
                raise started
        processes = Processes()
        cleanup.push_async_callback(processes.close)
        twins = {(each.name, each.version): each for each in await second.plugins()}
        problems = 0
        for plugin in await first.plugins():
            print(f"{plugin.name}, version {plugin.version} ({plugin.place})", flush=True)
            twin = twins[plugin.name, plugin.version]
            with (
                closing(Player(plugin, processes)) as player,
                closing(Player(twin, processes)) as second_player,
            ):
                async for finding in Checks(player, second_player).run():
                    problems += finding.level == "problem"
                    _print(finding)
    if problems:
        print(f"{path}: {problems} problem{'s' * (problems > 1)}", file=sys.stderr)
    return not problems


def _print(finding: Finding) -> None:
    print(f"  {finding.level:8} {finding.text}", flush=True)
    if finding.detail:
        print(textwrap.indent(finding.detail.rstrip(), " " * 13))
