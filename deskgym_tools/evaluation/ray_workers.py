"""`--ray`: episodes are played by Ray actors, and only the command itself writes the run.

Each episode is one call, which Ray sends again if its actor or node dies. So none is lost, and
none is written twice.
"""

import asyncio
import logging
import math
import socket
from collections.abc import AsyncIterator, Iterator
from contextlib import AsyncExitStack, ExitStack, asynccontextmanager, contextmanager
from importlib import import_module
from typing import Any, NamedTuple

from agent_client import Image
from deskgym.errors import DeskgymError, SetupError
from deskgym.extras import needs_extra
from deskgym.rpc.address import Address
from deskgym_tools.evaluation.assignment import Assignment, Play
from deskgym_tools.evaluation.plan import Job
from deskgym_tools.evaluation.record import Fault, Record
from deskgym_tools.local_ray import local_ray

# An episode that outlives this many workers is probably what kills them. Ray may spend seven
# tries on one dead node before it gives the node up.
_RETRIES = 20
_PLACEMENTS = 5


class _Sent(NamedTuple):
    """An episode on its way from a worker."""

    line: str
    images: dict[str, Image]


class _Worker:
    def __init__(self, assignment: Assignment) -> None:
        self._assignment = assignment
        self._starting: asyncio.Future[Play] | None = None
        self._held = AsyncExitStack()

    async def node(self) -> str:
        return str(import_module("ray").get_runtime_context().get_node_id())

    async def play(self, job: Job | None) -> _Sent | DeskgymError | None:
        """Plays an episode. With no job it only gets ready, as it also does after a restart.

        An error that stops the run comes as a value, since Ray would wrap one that is raised.
        """
        self._starting = self._starting or asyncio.ensure_future(
            self._held.enter_async_context(self._assignment.playing())
        )
        try:
            play = await self._starting
            if job is None:
                return None
            record = await play(job)
            return _Sent(record.model_dump_json(), record.unsaved_images)
        except DeskgymError as error:
            return error


async def _ask(ray: Any, worker: Any, job: Job | None) -> Any:
    try:
        result = await worker.play.remote(job)
    except ray.exceptions.RayTaskError as error:
        raise SetupError(f"a Ray worker failed: {error}") from None
    if isinstance(result, DeskgymError):
        raise result
    return result


async def _worker_on(ray: Any, node_id: str, assignment: Assignment) -> Any:
    """A worker that is ready to play. It moves only if its node is lost."""
    actor = ray.remote(_Worker).options(
        num_cpus=0,  # Otherwise those of a lost node would wait for ever for a free CPU.
        scheduling_strategy=ray.util.scheduling_strategies.NodeAffinitySchedulingStrategy(
            node_id, soft=True
        ),
        max_restarts=-1,
        max_task_retries=_RETRIES,
        max_concurrency=assignment.concurrency,
    )
    worker = actor.remote(assignment)
    # A wish that is soft may be passed over at the start too, as when a node has just joined.
    for pause in range(1, _PLACEMENTS):
        if await worker.node.remote() == node_id:
            break
        ray.kill(worker)
        await asyncio.sleep(pause)
        worker = actor.remote(assignment)
    await _ask(ray, worker, None)
    return worker


@asynccontextmanager
async def playing_on_ray(address: str, assignment: Assignment) -> AsyncIterator[Play]:
    """Starts workers on the cluster at `address`, and gives the function that plays a job on them.

    Raises:
        SetupError: The cluster can't be joined, or its workers can't start or reach the stack.
    """
    with _connected(address) as ray:
        nodes = [node for node in ray.nodes() if node["Alive"]]
        _check_reachable(assignment.connection["address"], nodes)
        places = _places(nodes)[: assignment.concurrency]
        try:
            workers = await asyncio.gather(*(_worker_on(ray, at, assignment) for at in places))
        except ray.exceptions.RayError as error:
            raise SetupError(
                f"a Ray worker did not start: is deskgym installed on every node? {error}"
            ) from None
        busy = [0] * len(workers)

        async def play(job: Job) -> Record:
            number = busy.index(min(busy))
            busy[number] += 1
            try:
                sent: _Sent = await _ask(ray, workers[number], job)
                record = Record.model_validate_json(sent.line)
                record.unsaved_images = sent.images
                return record
            except ray.exceptions.RayError as error:
                fault = Fault(cause="worker_lost", message=str(error)[-1000:])
                return Record(**job._asdict(), split=assignment.split, fault=fault)
            finally:
                busy[number] -= 1

        yield play


@contextmanager
def _connected(address: str) -> Iterator[Any]:
    """Gives the `ray` module, which a local cluster's guard must be the first to import."""
    # The workers' prints stay in Ray's logs, since stdout is for results.
    quiet: dict[str, Any] = {"logging_level": logging.ERROR, "log_to_driver": False}
    with ExitStack() as cleanup:
        try:
            if address == "local":
                ray = cleanup.enter_context(local_ray(**quiet))
            else:
                with needs_extra("ray", "--ray"):
                    ray = import_module("ray")
                ray.init(address, **quiet)
                cleanup.callback(ray.shutdown)
        except (ConnectionError, ValueError) as error:
            raise SetupError(f"--ray: can't join a cluster at {address}: {error}") from None
        yield ray


def _places(nodes: list[dict[str, Any]]) -> list[str]:
    """A node's id for each CPU, taking the nodes in turn."""
    cpus = sorted(
        (number, node["NodeID"])
        for node in nodes
        for number in range(math.ceil(node["Resources"].get("CPU", 0)))
    )
    if not cpus:
        raise SetupError("--ray: the cluster has no CPU: start a worker node first")
    return [node_id for _, node_id in cpus]


def _check_reachable(stack: str, nodes: list[dict[str, Any]]) -> None:
    others = {node["NodeManagerHostname"] for node in nodes} - {socket.gethostname()}
    if others and any(address.is_local for address in Address.parse_all(stack)):
        raise SetupError(
            f"Ray's workers on {min(others)} can't reach a stack at {stack}: give --address, with"
            " a stack that every node can reach"
        )
