"""One plug-in through each interface that users call, against the async client in the same run."""

import asyncio
import itertools
import json
import sys
import time
from collections.abc import Awaitable, Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import AsyncExitStack
from statistics import median
from typing import Any, NamedTuple

import aiohttp
import grpc
from openenv.core.generic_client import GenericEnvClient

from agent_client import AsyncClient, Client, ToolCall
from agent_client.adapters.gymnasium import DeskgymVectorEnv
from agent_client.rollouts import AsyncRollout
from benchmarks.speed.players import UnaryPlayer
from benchmarks.speed.systems import deskgym, server
from benchmarks.speed.tables import print_table
from deskgym.loops import run_on_new_loop
from deskgym.v1.env_service_pb2_grpc import EnvServiceStub
from harness.processes import free_port

_AGENTS, _STEPS, _SECONDS, _ROUNDS = 64, 12, 2.0, 3
_ARGUMENTS = {"line": 7, "cents": 250}
_CALL = ToolCall(tool="post", arguments=_ARGUMENTS)
_seeds = itertools.count()


class Target(NamedTuple):
    address: str
    url: str
    scenario: str


def _for_a_while() -> Iterator[int]:
    """Seeds that no other episode has had, until the time is up."""
    ends = time.monotonic() + _SECONDS
    return itertools.takewhile(lambda _: time.monotonic() < ends, _seeds)


def _checked(score: Any) -> int:
    if abs(score - 1) > 1e-9:
        raise RuntimeError(f"an episode scored {score}")
    return _STEPS


async def _crowd(play: Callable[[int], Awaitable[Any]]) -> int:
    async def agent() -> int:
        return sum([_checked(await play(seed)) for seed in _for_a_while()])

    return sum(await asyncio.gather(*(agent() for _ in range(_AGENTS))))


async def async_client(target: Target) -> int:
    async def play(seed: int) -> float:
        async with await client.reset(target.scenario, seed) as episode:
            return sum([(await episode.step(_CALL)).reward for _ in range(_STEPS)])

    async with AsyncClient(target.address) as client:
        return await _crowd(play)


async def threads(target: Target) -> int:
    def agent(_: int) -> int:
        steps = 0
        for seed in _for_a_while():
            with client.reset(target.scenario, seed) as episode:
                steps += _checked(sum(episode.step(_CALL).reward for _ in range(_STEPS)))
        return steps

    with Client(target.address) as client, ThreadPoolExecutor(_AGENTS) as pool:
        return sum(pool.map(agent, range(_AGENTS)))


async def rollouts(target: Target) -> int:
    function = {"name": "post", "arguments": json.dumps(_ARGUMENTS)}
    calls = [{"id": "1", "type": "function", "function": function}]

    async def play(seed: int) -> float | None:
        async with AsyncRollout(await client.reset(target.scenario, seed)) as rollout:
            rollout.opening()
            while not rollout.done:
                await rollout.reply({"role": "assistant", "content": None, "tool_calls": calls})
            return (await rollout.finish()).reward

    async with AsyncClient(target.address) as client:
        return await _crowd(play)


async def vector(target: Target) -> int:
    envs = DeskgymVectorEnv(target.scenario, num_envs=_AGENTS, address=target.address)
    actions, steps = [_CALL.model_dump()] * _AGENTS, 0
    for _ in _for_a_while():
        envs.reset()
        steps += sum(map(_checked, sum(envs.step(actions)[1] for _ in range(_STEPS))))
    envs.close()
    return steps


async def unary(target: Target) -> int:
    async def play(seed: int) -> float:
        player = UnaryPlayer(stub)
        await player.reset(target.scenario, seed)
        score = sum([await player.step(_CALL) for _ in range(_STEPS)])
        await player.leave()
        return score

    async with grpc.aio.insecure_channel(target.address) as channel:
        stub = EnvServiceStub(channel)
        return await _crowd(play)


async def mcp(target: Target) -> int:
    """By plain HTTP, since the `mcp` package's client would be measured more than the gateway."""
    hello = {"protocolVersion": "2025-06-18", "capabilities": {}}
    hello["clientInfo"] = {"name": "benchmark", "version": "1"}

    async def play(seed: int) -> float:
        url = f"{target.url}/mcp?scenario={target.scenario}&seed={seed}"
        headers = {"Accept": "application/json, text/event-stream"}

        async def ask(method: str, params: dict[str, Any]) -> Any:
            request = {"jsonrpc": "2.0", "id": 1, "method": method, "params": params}
            async with http.post(url, json=request, headers=headers) as response:
                headers.setdefault("Mcp-Session-Id", response.headers.get("Mcp-Session-Id", ""))
                return (await response.json())["result"]

        await ask("initialize", hello)
        for _ in range(_STEPS):
            result = await ask("tools/call", {"name": "post", "arguments": _ARGUMENTS})
        (await http.delete(url, headers=headers)).release()
        return float(result["_meta"]["score"])

    async with aiohttp.ClientSession() as http:
        return await _crowd(play)


async def websocket(target: Target) -> int:
    action = _CALL.model_dump()

    async def play(seed: int) -> float:
        session = idle.pop()
        await session.reset(scenario=target.scenario, seed=seed)
        score = sum([(await session.step(action)).reward for _ in range(_STEPS)])
        idle.append(session)
        return float(score)

    async with AsyncExitStack() as sessions:
        idle = [
            await sessions.enter_async_context(GenericEnvClient(target.url)) for _ in range(_AGENTS)
        ]
        return await _crowd(play)


_WAYS = {
    "the async client": async_client,
    "the sync client, with threads": threads,
    "`AsyncRollout`": rollouts,
    "Gymnasium's vector": vector,
    "unary calls": unary,
    "MCP": mcp,
    "OpenEnv's WebSocket": websocket,
}
_SCENARIOS = ("bench/ledger-small", "bench/ledger-large")


def _rate(way: str, target: Target) -> float:
    began = time.monotonic()
    return run_on_new_loop(_WAYS[way](target)) / (time.monotonic() - began)


def ways_in() -> None:
    port = free_port()
    with deskgym(environments="benchmarks/speed/ledger.py") as system:
        command = [sys.executable, "-m", "deskgym_tools", "gateway", "--address", system.address]
        with server([*command, "--http", f"127.0.0.1:{port}"], port):
            rates: dict[tuple[str, str], list[float]] = {}
            for _, scenario, way in itertools.product(range(_ROUNDS), _SCENARIOS, _WAYS):
                target = Target(system.address, f"http://127.0.0.1:{port}", scenario)
                rates.setdefault((way, scenario), []).append(_rate(way, target))

    def cells(way: str, scenario: str) -> tuple[str, str]:
        rate = median(rates[way, scenario])
        return f"{rate:,.0f}", f"{rate / median(rates['the async client', scenario]):.2f}"

    header = ("way in", "steps/s, state of 400 B", "× async", "steps/s, state of 50 kB", "× async")
    rows = [(way, *cells(way, _SCENARIOS[0]), *cells(way, _SCENARIOS[1])) for way in _WAYS]
    print_table(f"Every way in, {_AGENTS} agents", header, rows)
