"""Shows that `deskgym collect` writes each episode once, in flat memory, though it is killed twice.

python -m checks.evaluation.collecting [--episodes 100000]
"""

import argparse
import asyncio
import json
import sys
import tempfile
from collections.abc import Mapping
from pathlib import Path

from agent_client import AsyncClient, local_stack
from checks.evaluation.interruptions import Command, Cost, killed_twice

_AT_ONCE = 64
_GROUP = 8


def play_many(address: str, count: int, labels: Mapping[str, str]) -> list[str]:
    """Plays short episodes in groups as a trainer would, closes them, and gives their ids."""
    numbers, ids = iter(range(count)), []

    async def play(client: AsyncClient) -> None:
        for number in numbers:
            tags = {**labels, "step": str(number // _AT_ONCE)}
            async with await client.reset("gen/tasks-easy", number // _GROUP, labels=tags) as one:
                await one.step(
                    {"command": "complete", "title": one.observation.tasks[number % 3].title}
                )
                ids.append(one.id)

    async def play_all() -> None:
        async with AsyncClient(address) as client:
            await asyncio.gather(*(play(client) for _ in range(_AT_ONCE)))

    asyncio.run(play_all())
    return ids


def _check(command: Command, cost: Cost, ids: list[str]) -> None:
    with (command.out / "episodes.jsonl").open("rb") as lines:
        found = sorted(json.loads(line)["episode_id"] for line in lines)
    print(
        f"{command.out.name:14}{len(found):9,} episodes  {cost.megabytes:4.0f} MB peak"
        f"  {cost.cpu_seconds:4.0f} s of CPU",
        flush=True,
    )
    if found != sorted(ids):
        sys.exit("An episode is missing, or there twice.")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--episodes", type=int, default=100_000)
    count = parser.parse_args().episodes
    stack = local_stack(keep_closed=86_400, max_episodes=2 * count)
    with stack as address, tempfile.TemporaryDirectory() as scratch:
        ids = play_many(address, count // 10, {})
        tenth = Command("collect", address, Path(scratch, "a-tenth"))
        _check(tenth, tenth.run(), ids)
        ids += play_many(address, count - len(ids), {})
        whole = Command("collect", address, Path(scratch, "undisturbed"))
        _check(whole, whole.run(), ids)
        killed = Command("collect", address, Path(scratch, "killed-twice"))
        _check(killed, killed_twice(killed, whole.size), ids)
    print("Each episode is there once.")


if __name__ == "__main__":
    main()
