"""Shows that a run which is killed twice, or loses a Ray node, equals an undisturbed one.

    python -m checks.evaluation.interruptions [--episodes 100000] [--only kill|ray]

It also gives the command's peak memory at a tenth of the size and at the whole.
"""

import argparse
import hashlib
import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import NamedTuple
from unittest.mock import patch

import psutil

from agent_client import local_stack
from deskgym_tools.local_ray import head_variables, private_variables, start_node

SCENARIOS = ("gen/inbox-easy", "gen/tasks-easy", "classic/inbox-easy", "classic/life-crisis")
REPEATS = 5
_MAX_SECONDS = 3600
# On a busy machine Ray's own limits give up on processes that are only slow to start.
_RAY_SETTINGS = {
    "RAY_worker_register_timeout_seconds": "240",
    "RAY_agent_register_timeout_ms": "240000",
    "RAY_enable_worker_prestart": "0",
    "RAY_health_check_period_ms": "500",  # A killed node refuses the check, so this is safe.
}


class Cost(NamedTuple):
    megabytes: float
    cpu_seconds: float


class Command:
    """A command that writes a run, and can be started any number of times."""

    def __init__(self, name: str, address: str, out: Path, *flags: str) -> None:
        self.out = out
        self._command = [sys.executable, "-m", "deskgym_tools", name]
        self._command += ["--address", address, "--out", str(out), *flags]

    @property
    def size(self) -> int:
        file = self.out / "episodes.jsonl"
        return file.stat().st_size if file.exists() else 0

    def run(
        self,
        at_size: float = 0,
        disturb: Callable[[subprocess.Popen], None] | None = None,
        *flags: str,
    ) -> Cost:
        """Runs it until it exits, and disturbs it once its episodes fill `at_size` bytes."""
        cost, deadline = Cost(0, 0), time.monotonic() + _MAX_SECONDS
        process = subprocess.Popen([*self._command, *flags], stdout=subprocess.DEVNULL)
        try:
            watched = psutil.Process(process.pid)
            while process.poll() is None and time.monotonic() < deadline:
                megabytes = max(cost.megabytes, watched.memory_info().rss / 1e6)
                cost = Cost(megabytes, sum(watched.cpu_times()[:2]))
                if disturb and self.size >= at_size:
                    disturb(process)
                    disturb = None
                time.sleep(0.05)
        finally:
            process.kill()
            process.wait()
        assert disturb is None, "the run ended before it could be disturbed"
        return cost

    def digest(self) -> tuple[int, str]:
        """The number of lines, and a hash of the summary and of the lines in any order."""
        with (self.out / "episodes.jsonl").open("rb") as lines:
            hashes = sorted(hashlib.sha256(line).digest() for line in lines)
        whole = b"".join(hashes) + (self.out / "summary.json").read_bytes()
        return len(hashes), hashlib.sha256(whole).hexdigest()[:16]


class Evaluation(Command):
    """A `deskgym eval` of the random agent."""

    def __init__(self, address: str, episodes: int, out: Path, *flags: str) -> None:
        which = ["--agent", "random", "--scenario", ",".join(SCENARIOS), "--repeats", str(REPEATS)]
        which += ["--seeds", f"1-{episodes // REPEATS // len(SCENARIOS)}"]
        super().__init__("eval", address, out, *which, *flags)


def killed_twice(command: Command, full_size: int) -> Cost:
    for share in (0.25, 0.5):
        command.run(share * full_size, subprocess.Popen.kill)
        assert not (command.out / "summary.json").exists(), "it finished before it was killed"
        os.truncate(command.out / "episodes.jsonl", command.size - 100)  # a torn last line
    return command.run()


def with_a_lost_node(evaluation: Evaluation, full_size: int) -> Cost:
    with _two_nodes() as (cluster, lose_a_node):
        return evaluation.run(full_size / 3, lose_a_node, "--ray", cluster)


@contextmanager
def _two_nodes() -> Iterator[tuple[str, Callable[[object], None]]]:
    """A Ray cluster on loopback: its address, and a way to kill its second node outright."""
    with (
        private_variables(),
        patch.dict(os.environ, _RAY_SETTINGS),
        tempfile.TemporaryDirectory() as scratch,
    ):
        from ray.cluster_utils import Cluster

        cluster = Cluster()
        node = {"num_cpus": 1, "object_store_memory": 100 * 2**20, "include_dashboard": False}
        try:
            # With a folder of its own, it does not become the machine's default cluster.
            with head_variables(Path(scratch)), patch.dict(os.environ, RAY_TMPDIR=scratch):
                _, second = (start_node(lambda: cluster.add_node(**node)) for _ in range(2))

            def lose_a_node(_: object) -> None:
                raylet = psutil.Process(second.all_processes["raylet"][0].process.pid)
                doomed = [raylet, *raylet.children(recursive=True)]
                titles = [" ".join(_command_of(process)) for process in doomed]
                assert any("_Worker" in title for title in titles), f"no worker among {titles}"
                for process in doomed:
                    with suppress(psutil.NoSuchProcess):
                        process.kill()

            yield cluster.address, lose_a_node
        finally:
            cluster.shutdown()


def _command_of(process: psutil.Process) -> list[str]:
    with suppress(psutil.NoSuchProcess):  # Ray's idle workers come and go.
        return process.cmdline()
    return []


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--episodes", type=int, default=100_000)
    parser.add_argument("--only", choices=("kill", "ray"))
    parser.add_argument("--out", type=Path, help="a folder to keep the runs in")
    given = parser.parse_args()

    with local_stack() as address, tempfile.TemporaryDirectory() as scratch:
        folder = given.out or Path(scratch)

        def show(evaluation: Evaluation, cost: Cost) -> tuple[int, str]:
            lines, digest = evaluation.digest()
            print(
                f"{evaluation.out.name:14}{lines:9,} episodes  {digest}  {cost.megabytes:4.0f} MB"
                f" peak  {cost.cpu_seconds:4.0f} s of CPU",
                flush=True,
            )
            return lines, digest

        tenth = Evaluation(address, given.episodes // 10, folder / "a-tenth")
        show(tenth, tenth.run())
        calm = Evaluation(address, given.episodes, folder / "undisturbed")
        digests = {show(calm, calm.run())}
        if given.only != "ray":
            killed = Evaluation(address, given.episodes, folder / "killed-twice")
            digests.add(show(killed, killed_twice(killed, calm.size)))
        if given.only != "kill":
            spread = Evaluation(address, given.episodes, folder / "lost-a-node")
            digests.add(show(spread, with_a_lost_node(spread, calm.size)))
    if len(digests) > 1:
        sys.exit("The runs differ.")
    print("The runs are equal, line for line.")


if __name__ == "__main__":
    main()
