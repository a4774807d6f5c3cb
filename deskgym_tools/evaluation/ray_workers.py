"""`--ray`: episodes are played by Ray actors, and only the command itself writes the run.

Each episode is one call, which Ray sends again if its actor or node dies. So none is lost, and
none is written twice.
"""

import asyncio
import logging
import math
import os
import socket
import tempfile
from collections.abc import AsyncIterator, Iterator
from contextlib import AsyncExitStack, asynccontextmanager, contextmanager
from pathlib import Path
from typing import Any

import ray
from ray.exceptions import RayError, RayTaskError
from ray.util.scheduling_strategies import NodeAffinitySchedulingStrategy

from deskgym.errors import DeskgymError, SetupError
from deskgym.rpc.address import Address
from deskgym_tools.evaluation.assignment import Assignment, Play
from deskgym_tools.evaluation.local_ray import head_variables
from deskgym_tools.evaluation.plan import Job
from deskgym_tools.evaluation.record import Fault, Record

# An episode that outlives this many workers is probably what kills them. Ray may spend seven
# tries on one dead node before it gives the node up.
_RETRIES = 20
_LOCAL_STORE_BYTES = 100 * 2**20


class _Worker:
    def __init__(self, assignment: Assignment) -> None:
        self._assignment = assignment
        self._starting: asyncio.Future[Play] | None = None
        self._held = AsyncExitStack()

    async def play(self, job: Job | None) -> str | DeskgymError:
        """The episode's line. With no job it only gets ready, as it also does after a restart.

        An error that stops the run comes as a value, since Ray would wrap one that is raised.
        """
        self._starting = self._starting or asyncio.ensure_future(
            self._held.enter_async_context(self._assignment.playing())
        )
        try:
            play = await self._starting
            return (await play(job)).model_dump_json() if job else ""
        except DeskgymError as error:
            return error


async def _ask(worker: Any, job: Job | None) -> str:
    try:
        result: str | DeskgymError = await worker.play.remote(job)
    except RayTaskError as error:
        raise SetupError(f"a Ray worker failed: {error}") from None
    if isinstance(result, DeskgymError):
        raise result
    return result


@asynccontextmanager
async def playing_on_ray(address: str, assignment: Assignment) -> AsyncIterator[Play]:
    with _connected(address):
        nodes = [node for node in ray.nodes() if node["Alive"]]  # type: ignore[no-untyped-call]
        _check_reachable(assignment.connection["address"], nodes)
        actor = ray.remote(_Worker)
        workers = [
            actor.options(
                num_cpus=0,  # Otherwise those of a lost node would wait for ever for a free CPU.
                scheduling_strategy=place,
                max_restarts=-1,
                max_task_retries=_RETRIES,
                max_concurrency=assignment.concurrency,
            ).remote(assignment)
            for place in _places(nodes)[: assignment.concurrency]
        ]
        try:
            await asyncio.gather(*(_ask(worker, None) for worker in workers))
        except RayError as error:
            raise SetupError(
                f"a Ray worker did not start: is deskgym installed on every node? {error}"
            ) from None
        busy = [0] * len(workers)

        async def play(job: Job) -> Record:
            number = busy.index(min(busy))
            busy[number] += 1
            try:
                return Record.model_validate_json(await _ask(workers[number], job))
            except RayError as error:
                split = assignment.manifest.settings.split
                fault = Fault(cause="worker_lost", message=str(error)[-1000:])
                return Record(**job._asdict(), split=split, fault=fault)
            finally:
                busy[number] -= 1

        yield play


@contextmanager
def _connected(address: str) -> Iterator[None]:
    # The workers' prints stay in Ray's logs, since stdout is for results.
    quiet: dict[str, Any] = {"logging_level": logging.ERROR, "log_to_driver": False}
    with tempfile.TemporaryDirectory(prefix="deskgym-") as scratch:
        try:
            if address == "local":
                _start_local(Path(scratch), quiet)
            else:
                ray.init(address, **quiet)
        except (ConnectionError, ValueError) as error:
            raise SetupError(f"--ray: can't join a cluster at {address}: {error}") from None
        try:
            yield
        finally:
            ray.shutdown()


def _start_local(scratch: Path, options: dict[str, Any]) -> None:
    home = {"HOME": str(Path.home())}
    os.environ.update(head_variables(scratch))
    try:
        ray.init(
            "local",
            include_dashboard=False,
            object_store_memory=_LOCAL_STORE_BYTES,
            runtime_env={"env_vars": home},  # Users' agents keep caches and keys there.
            **options,
        )
    finally:
        os.environ.update(home)


def _places(nodes: list[dict[str, Any]]) -> list[NodeAffinitySchedulingStrategy]:
    """One for each CPU, taking the nodes in turn. A worker moves only if its node is lost."""
    cpus = sorted(
        (number, node["NodeID"])
        for node in nodes
        for number in range(math.ceil(node["Resources"].get("CPU", 0)))
    )
    if not cpus:
        raise SetupError("--ray: the cluster has no CPU: start a worker node first")
    return [NodeAffinitySchedulingStrategy(node_id, soft=True) for _, node_id in cpus]


def _check_reachable(stack: str, nodes: list[dict[str, Any]]) -> None:
    others = {node["NodeManagerHostname"] for node in nodes} - {socket.gethostname()}
    if others and any(address.is_local for address in Address.parse_all(stack)):
        raise SetupError(
            f"Ray's workers on {min(others)} can't reach a stack at {stack}: give --address, with"
            " a stack that every node can reach"
        )
