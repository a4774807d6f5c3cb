import asyncio
import json
import os
import subprocess
import sys

from agent_client import AsyncClient, Client, EnvironmentFailed, ToolCall, local_stack
from deskgym.authoring.draws import Draws
from harness.environments import EXAMPLES
from tests.mock_model import MockModel, fails, says


def test_the_refund_shop_pays_only_what_the_policy_allows(plugin_client):
    owed = set()
    for seed in range(10):
        episode = plugin_client.reset("shop/refunds", seed)
        order = episode.observation.instructions.split()[1]
        found = episode.step({"tool": "look_up", "arguments": {"order_id": order}})
        cents, _, days, *_ = found.observation.message.split()
        owed.add(is_owed := int(days) <= 30)
        for amount, is_right in ((int(cents), is_owed), (0, not is_owed)):
            settled = episode.fork().step({"tool": "settle", "arguments": {"cents": amount}})
            assert (settled.reward, settled.terminated) == (is_right, True)
    assert owed == {True, False}


def test_what_a_model_said_survives_kill_9_and_forks_exactly(processes, monkeypatch):
    def say(text):
        return ToolCall(tool="say", arguments={"text": text})

    with MockModel() as model:
        monkeypatch.setenv("DESKGYM_MODELS", f"customer=guest@{model.url}")
        grader = processes.grader(wait=False, environments=EXAMPLES / "customer.py")
        env = processes.env(grader, environments=EXAMPLES / "customer.py")
        with Client(env.address) as client:
            episode = client.reset("hotel/front-desk")
            guest = json.loads(client.instance(episode.id)["tools"]["data"])
            model.will(fails(503), says(f"It is {guest['code']}."), says("Any day but Sunday."))
            steps = [episode.step(say("Your code?")), episode.step(say("Which day?"))]
            assert steps[0].observation.message == f"It is {guest['code']}."

            for service in (env, grader):
                service.kill()
                service.start(wait=False)
            model.will(says(guest["day"]))
            copy = client.episode(episode.id).fork(1)
            assert (episode.history().steps, copy.history().steps) == (steps, steps[:1])
            assert model.requests == []
            copy.step(say("And the day?"))
            heard = [message["content"] for message in model.requests[0]["messages"][1:]]
            assert heard == ["Your code?", steps[0].observation.message, "And the day?"]
            assert copy.step({"tool": "move_booking", "arguments": guest}).success


# reasoning-gym itself, with nothing of ours but the seeds. It notes any answer that gets compiled.
OWN_SCORES = """
import json, random, sys
import reasoning_gym

compiled = []
sys.addaudithook(lambda event, args: event == "compile" and compiled.append(repr(args[0])))
scores = {}
for name, seed in json.load(sys.stdin).items():
    random.seed(seed)
    dataset = reasoning_gym.create_dataset(name, seed=seed, size=1)
    entry = dataset[0]
    answers = [str(entry["answer"]), f"It is {entry['answer']}", "[918273645]"]
    compiled.clear()
    own = []
    for answer in answers:
        try:
            own.append([answer, dataset.score_answer(answer, entry)])
        except Exception:
            own.append([answer, "crash"])
    scores[name] = [entry["question"], own, any("918273645" in text for text in compiled)]
print()  # A scorer prints too.
print(json.dumps([scores, list(reasoning_gym.factory.DATASETS)]))
"""


async def test_reasoning_gym_scores_the_same_through_deskgym_and_runs_no_answer():
    file = EXAMPLES / "reasoning.py"
    assert len(file.read_text().splitlines()) < 60

    async def scores_of(name, question, answers):
        episode = await client.reset(f"reasoning/{name}", 3)
        assert episode.observation.instructions.startswith(question), name
        calls = [ToolCall(tool="answer", arguments={"text": text}) for text, _ in answers]
        return [await score_of(await episode.fork(), call) for call in calls]

    async def score_of(episode, call):
        try:
            return (await episode.step(call)).score
        except EnvironmentFailed:
            return "crash"

    with local_stack(environments=file) as address:
        async with AsyncClient(address, timeout=240) as client:
            listed = [s.name for s in await client.scenarios() if s.name.startswith("reasoning/")]
            seeds = {n.partition("/")[2]: Draws(n, "train", 3).between(0, 2**31) for n in listed}
            printed = subprocess.check_output(
                [sys.executable, "-c", OWN_SCORES],
                input=json.dumps(seeds | {"n_queens": 1}).encode(),
                env=os.environ | {"PYTHONHASHSEED": "0"},
            )
            own, every = json.loads(printed.splitlines()[-1])
            ours = await asyncio.gather(*(scores_of(name, *own[name][:2]) for name in seeds))
    assert len(seeds) == len(every) - 10
    assert [name for name in own if own[name][2]] == ["n_queens"]  # one of those left out
    assert dict(zip(seeds, ours, strict=True)) == {
        name: [score for _, score in own[name][1]] for name in seeds
    }
