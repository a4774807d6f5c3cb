import asyncio
import json
from pathlib import Path

import grpc
import pytest

from agent_client import AsyncClient
from deskgym.v1 import env_service_pb2 as pb
from deskgym.v1.env_service_pb2_grpc import EnvServiceStub


def peak_megabytes(process):
    status = Path(f"/proc/{process.pid}/status")
    if not status.exists():
        pytest.skip("needs Linux, which keeps a process's peak memory")
    return int(status.read_text().partition("VmHWM:")[2].split()[0]) / 1024


async def test_many_long_histories_at_once_take_bounded_memory(processes, tmp_path):
    email = {
        "sender": "A <a@b.example>",
        "priority": 3,
        "urgency": 0.5,
        "goal": {"action": "reply"},
    }
    emails = [email | {"subject": f"No. {n}", "body": "λόγος " * 830} for n in range(50)]
    (folder := tmp_path / "scenarios").mkdir()
    file = {"family": "inbox", "max_steps": 100, "emails": emails}
    (folder / "large.json").write_text(json.dumps(file))
    env, _ = processes.pair(scenario_dir=folder)

    async def whole(stub):
        """As a released client asks: 46 MB in one reply."""
        request = pb.GetEpisodeRequest(episode_id=episode.id, include_history=True)
        return len((await stub.GetEpisode(request, timeout=240)).history)

    options = [("grpc.max_receive_message_length", -1)]
    async with (
        AsyncClient(env.address, timeout=240) as client,
        grpc.aio.insecure_channel(env.address, options) as channel,
    ):
        episode = await client.reset("custom/large")
        steps = [await episode.step({"type": "reply", "email_id": "none"}) for _ in range(100)]
        wholes = asyncio.gather(*(whole(EnvServiceStub(channel)) for _ in range(12)))
        histories = await asyncio.gather(*(episode.history() for _ in range(32)))
        assert all(history.steps[::33] == steps[::33] for history in histories)
        assert await wholes == [100] * 12
    assert peak_megabytes(env) < 450
