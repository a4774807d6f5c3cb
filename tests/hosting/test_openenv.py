"""A hosted OpenEnv class gives what OpenEnv's own server gives."""

import json
import os
import random
import sys
from contextlib import contextmanager
from pathlib import Path

import pytest
from websockets.sync.client import connect

from deskgym.errors import InvalidAction
from harness.processes import Processes, free_port
from tests.hosting.hosted_examples import EXAMPLES, needs, side_folder
from tests.plugins.careless import call, served

needs("openenv")
# Each of many episodes starts a process, which gives way to the tests that run beside it.
pytestmark = pytest.mark.timeout(900)
PLAYS = 200
# One source, so that each service imports OpenEnv only once.
SOURCE = """
import asyncio
from dipg import Dipg
from guess import Guess, GuessAction, GuessEnvironment
from jugs import Jugs, JugsEnvironment
from fastmcp.utilities.types import Image as McpImage
from deskgym.hosting import ResetArguments

class Awaiting(GuessEnvironment):
    async def reset_async(self, seed, secret):
        self.loop = asyncio.get_running_loop()
        observation = self.reset(seed)
        self.secret = secret
        return observation
    async def step_async(self, action):
        assert asyncio.get_running_loop() is self.loop
        return self.step(action)

class AsyncGuess(Guess):
    name = "async"
    environment = lambda: Awaiting()
    @classmethod
    def generate(cls, seed, split, draws):
        return ResetArguments(seed=seed, options={"secret": 13, "unknown": 1})
    def show(self, observation):
        return observation.hint

def jugs_with_a_camera():
    jugs = JugsEnvironment()
    @jugs.mcp_server.tool(name="camera.look")
    def look():
        return ["Jugs.", McpImage(data=b"GIF89a", format="gif")]
    return jugs

class Camera(Jugs):
    name = "camera"
    environment = jugs_with_a_camera
"""


@pytest.fixture(scope="module")
def peers(tmp_path_factory):
    """A client of Deskgym, and a function that opens a session on OpenEnv's server."""
    folder, port = tmp_path_factory.mktemp("openenv"), free_port()
    (folder / "hosts.py").write_text(SOURCE)
    with pytest.MonkeyPatch.context() as patch, Processes(folder) as processes:
        patch.setenv("PYTHONPATH", f"{EXAMPLES}{os.pathsep}{side_folder('.venv-dipg')}")
        script = Path(__file__).with_name("openenv_servers.py")
        server = processes.start([sys.executable, "-P", script, str(port)], port, wait=False)

        @contextmanager
        def session(path):
            with connect(f"ws://{server.address}/{path}/ws", proxy=None) as socket:

                def ask(kind, data):
                    socket.send(json.dumps({"type": kind, "data": data}))
                    answer = json.loads(socket.recv(60))
                    assert answer["type"] == "observation", answer
                    return answer["data"]

                yield ask
                socket.send(json.dumps({"type": "close"}))
                list(socket)  # The server has room for another session once it has hung up.

        with served(folder / "hosts.py") as client:
            server.wait()
            yield client, session


def guess(rng):
    return "act", {"number": rng.randint(1, 20)}


def answer(rng):
    parts = {
        "think": ["Reading the context."],
        "proof": ["the median survival was 11 months", "all patients were cured", ""],
        "answer": ["11 months", "3 years", "The context does not contain the information."],
    }
    tags = [f"<{tag}>{rng.choice(texts)}</{tag}>" for tag, texts in parts.items()]
    return "act", {"llm_response": "".join(tag for tag in tags if rng.random() < 0.9)}


def move_water(rng):
    first, second = (rng.choice(["small", "large"]) for _ in range(2))
    if rng.random() < 0.5:
        return "pour", {"source": first, "target": second}
    return "fill", {"jug": first, "full": rng.random() < 0.8}


@pytest.mark.parametrize(
    ("scenario", "path", "choose"),
    [
        ("team/guess", "guess", guess),
        ("dipg/safety", "dipg", answer),
        ("team/jugs", "jugs", move_water),
    ],
)
def test_random_plays_equal_those_on_openenvs_server(peers, scenario, path, choose):
    client, session = peers
    rng, rewards = random.Random(0), set()
    for seed in range(PLAYS):
        with session(path) as ask, client.reset(scenario, seed=seed) as episode:
            shown = episode.observation.instructions.rpartition("\n\n")[2]
            assert json.loads(shown) == ask("reset", {"seed": seed})["observation"]
            total = 0.0
            for _ in range(4 if path == "jugs" else 6):
                tool, arguments = choose(rng)
                ours = episode.step(call(tool, **arguments))
                if path == "jugs":
                    action = {"type": "call_tool", "tool_name": tool, "arguments": arguments}
                    theirs = ask("step", action)
                    error, result = (theirs["observation"][key] for key in ("error", "result"))
                    text = error["message"] if error else result["content"][0]["text"]
                    assert ours.observation.message == text
                    assert ours.observation.is_error == bool(error)
                else:
                    theirs = ask("step", arguments)
                    assert json.loads(ours.observation.message) == theirs["observation"]
                total += theirs["reward"]
                rewards.add(ours.reward)
                assert (ours.reward, ours.score) == (theirs["reward"], total)
                assert (ours.terminated, ours.truncated) == (theirs["done"], False)
                if ours.terminated:
                    break
    assert min(rewards) < 0
    assert len(rewards) > 1


def test_the_action_is_the_schema_and_a_wrong_one_uses_no_step(peers):
    episode = peers[0].reset("team/guess")
    (tool,) = episode.observation.tools
    assert (tool.description, list(tool.parameters["properties"])) == (
        "Guesses the number.",
        ["number"],
    )
    with pytest.raises(InvalidAction, match="number: Input should be less than or equal to 20"):
        episode.step(call("act", number=21))
    assert (episode.finish().observation.step, episode.observation.max_steps) == (1, 6)


def test_stopping_pays_what_the_class_says_and_a_fork_goes_its_own_way(peers):
    episode = peers[0].reset("team/jugs", seed=1)
    episode.step(call("fill", jug="small"))
    fork = episode.fork()
    poured = fork.step(call("pour", source="small", target="large"))
    assert poured.observation.message == '{"small":0,"large":3}'
    assert episode.step(call("fill", jug="large")).observation.message == '{"small":3,"large":5}'
    stopped = episode.finish()
    assert (stopped.reward, stopped.score) == (-1, -0.05 - 0.05 - 1)


def test_async_methods_share_a_loop_and_get_the_options_that_they_take(peers):
    episode = peers[0].reset("async")
    said = [episode.step(call("act", number=number)).observation.message for number in (12, 13)]
    assert said == ["Higher.", "Right."]


def test_a_tool_with_a_dot_in_its_name_and_a_picture_in_its_result_is_offered(peers):
    # A picture that was shown as text would stand in the message.
    assert peers[0].reset("camera").step(call("camera_look")).observation.message == "Jugs."
