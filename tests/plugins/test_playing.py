import asyncio
import json
import pickle
import subprocess

import pytest

from agent_client import (
    AsyncClient,
    Client,
    EnvironmentFailed,
    EpisodeOver,
    InvalidAction,
    InvalidRequest,
    StepConflict,
    ToolCall,
    ToolObservation,
    Unavailable,
    UnknownScenario,
    local_stack,
)
from deskgym.authoring import LocalEpisode
from harness.environments import ENVIRONMENTS
from harness.environments.kinds import Kinds
from harness.environments.long import Long
from harness.processes import program

TICK = ToolCall(tool="tick")


def call(tool, **arguments):
    return ToolCall(tool=tool, arguments=arguments)


def test_plug_ins_are_listed_with_what_is_known_of_them(plugin_client):
    listed = {scenario.name: scenario for scenario in plugin_client.scenarios()}
    shop = listed["shop/refunds"]
    assert (shop.family, shop.max_steps, shop.seeded, shop.reference) == (
        "tools",
        5,
        True,
        "optimum",
    )
    assert shop.description == "Refund an order, if the shop's policy allows."
    assert [tool.name for tool in shop.tools] == ["look_up", "settle"]
    assert shop.rules_version.startswith("1+")
    assert listed["test/dataset"].sizes == {"train": 3, "test": 2}
    assert listed["test/chat"].reference == "none"
    assert (listed["gen/life-week"].seeded, listed["classic/life-week"].seeded) == (True, False)
    assert len(set(listed.values())) == len(listed)
    with pytest.raises(UnknownScenario, match="try shop/refunds"):
        plugin_client.reset("shop/refund")


def test_the_services_play_a_class_as_it_plays_in_process(plugin_client):
    local = LocalEpisode(Kinds, 5, "test")
    episode = plugin_client.reset("test/kinds", 5, split="test", expect=ToolObservation)
    assert episode.observation.instructions == local.instructions
    calls = [call("add", amount=-1), *plugin_client.solve("test/kinds", 5, split="test").actions]
    steps = []
    for action in calls:
        steps.append(step := episode.step(action))
        _, result, is_error = local.step(action)
        assert (step.observation.message, step.observation.is_error) == (result, is_error)
        assert (step.score, step.components) == (local.score.value, local.score.components)
    assert [step.reward for step in steps] == [0, 0.75, 0.25, 0]
    assert [step.success for step in steps] == [False, False, True, True]
    assert (episode.terminated, episode.score(), episode.finish()) == (True, 1, None)
    assert (episode.history().actions, episode.history().steps) == (calls, steps)
    assert plugin_client.episode(episode.id).observation == steps[-1].observation
    with pytest.raises(EpisodeOver):
        episode.step(call("observe"))


def test_a_wrong_call_uses_no_step(plugin_client):
    episode = plugin_client.reset("shop/refunds")
    for action in (call("refund"), call("settle"), call("<start>"), {"type": "reply"}):
        with pytest.raises(InvalidAction):
            episode.step(action)
    assert plugin_client.episode(episode.id).steps_taken == 0


def test_stopping_or_running_out_of_steps_gives_the_last_grade(plugin_client):
    stops = plugin_client.reset("test/chat")
    name = stops.step(call("who")).observation.message.split()[0]
    assert stops.step(call("say", text=name)).score == 0
    runs_out = stops.fork()
    last = stops.finish()
    assert (last.reward, last.terminated, stops.history().actions[-1].is_finish) == (1, True, True)
    runs_out.step(call("who"))
    last = runs_out.step(call("who"))
    assert (last.reward, last.terminated, last.truncated) == (1, False, True)
    assert plugin_client.reset("classic/inbox-easy").finish() is None
    with pytest.raises(InvalidRequest, match="has no `solve`"):
        plugin_client.solve("test/chat")


def test_a_repeat_gets_the_first_answer_whatever_the_order_of_its_arguments(plugin_client):
    episode = plugin_client.reset("test/kinds")
    again, other = (pickle.loads(pickle.dumps(episode)) for _ in range(2))
    first = episode.step(call("add", amount=1, times=2))
    assert again.step(call("add", times=2, amount=1)) == first
    with pytest.raises(StepConflict):
        other.step(call("add", amount=True, times=2))


def test_a_data_sets_repeats_are_the_same_instance(plugin_client):
    hashes = [plugin_client.reset("test/dataset", seed).instance_hash for seed in range(4)]
    assert (len(set(hashes)), hashes[0]) == (3, hashes[3])


def test_an_outage_is_retried_until_it_is_over(plugin_address, tmp_path):
    action = call("outage", until_file=str(tmp_path / "up"))
    with Client(plugin_address) as patient, Client(plugin_address, timeout=2) as hasty:
        episode = patient.reset("test/faults")
        with pytest.raises(Unavailable, match="the warehouse is down") as raised:
            hasty.episode(episode.id).step(action)
        assert raised.value.reason == "environment_unavailable"
        (tmp_path / "up").touch()
        assert episode.step(action).observation.step == 1


def test_labels_follow_an_episode_into_its_forks_and_only_operators_learn_the_original(
    plugin_client,
):
    episode = plugin_client.reset("shop/refunds", labels={"run": "exp7", "step": 120})
    copy = plugin_client.episode(episode.fork().id)
    assert (copy.labels, copy.forked_at) == ({"run": "exp7", "step": "120"}, 0)
    assert episode.id not in str(vars(copy))
    tagged = episode.fork(labels={"step": 121, "by": "me"})
    assert tagged.labels == {"run": "exp7", "step": "121", "by": "me"}
    assert plugin_client.played(copy.id).forked_from == episode.id
    for labels in ({"a=b": "c"}, {"a": "b\n"}, {"a": None}, {str(n): "" for n in range(33)}):
        with pytest.raises(InvalidRequest, match="labels"):
            plugin_client.reset("shop/refunds", labels=labels)


def test_grpcurl_lists_and_plays_one(plugin_address):
    def grpcurl(method, **request):
        command = [program("grpcurl"), "-plaintext", "-d", json.dumps(request), plugin_address]
        return subprocess.check_output([*command, f"deskgym.v1.EnvService/{method}"], text=True)

    assert "office/level-1" in grpcurl("ListScenarios")
    assert "shop/refunds" not in grpcurl("ListScenarios", families=["FAMILY_INBOX"])
    started = json.loads(grpcurl("Reset", scenario="shop/refunds", seed=7))["episode"]
    action = {"tools": {"tool": "settle", "arguments": '{"cents": 0}'}}
    step = json.loads(grpcurl("Step", episode_id=started["id"], index=0, action=action))
    assert (step["grade"]["reward"], step["observation"]["tools"]["message"]) == (1, "Closed.")


@pytest.fixture(scope="module")
def forgetful():
    """A stack that has to build every state from the store."""
    with local_stack(environments=ENVIRONMENTS, cache_mb=0) as address, Client(address) as client:
        yield client


def test_a_growing_state_is_built_from_the_store_at_any_step(forgetful):
    local, episode = LocalEpisode(Long), forgetful.reset("test/long")
    actions = [call("fill", kib=30)]
    actions += [call("write", line=f"line {n}" * 20) if n % 3 else TICK for n in range(130)]
    for action in [*actions, call("recall")]:
        assert episode.step(action).observation.message == local.step(action).result
    for at in (0, 1, 12, 13, 14, 99, 125):
        assert episode.fork(at).step(actions[at]).observation.message == local.history[at].result


def test_two_thousand_steps_and_pages_of_their_history(plugin_client):
    episode = plugin_client.reset("test/long")
    results = [episode.step(TICK).observation.message for _ in range(2000)]
    assert results[-1].startswith("2000: ")
    assert [step.observation.message for step in episode.fork().history().steps] == results
    part = episode.history(1498, 1503)
    assert part.first_observation.message == results[1497]
    assert [step.observation.message for step in part.steps] == results[1498:1503]
    assert episode.history(5000).steps == []


LARGEST = '''
from deskgym.authoring import Environment, tool

class Largest(Environment[str, str]):
    """At every limit."""
    name = "largest"
    @classmethod
    def generate(cls, seed, split, draws):
        return str(seed % 10) * (16 * 2**20 - 2 + seed // 10)
    def start(self):
        return "Go."
    def grade(self):
        return len(self.history) * (self.instance[-1] == self.state[:1]) / 10

for n in range(256):
    def act(self, state: int, result: int) -> str:
        self.state = self.instance[0] * (state - 2)
        return self.instance[:result]
    setattr(Largest, f"tool{n}", tool(description="Acts.")(act))
'''


async def test_several_callers_at_every_limit_at_once_and_one_byte_past_it(tmp_path):
    (tmp_path / "largest.py").write_text(LARGEST)
    most = {"state": 2 * 2**20, "result": 512 * 1024}

    async def play(client, seed):
        episode = await client.reset("largest", seed)
        assert len(episode.observation.tools) == 256
        for _ in range(3):
            step = await episode.step(call("tool255", **most))
        assert (step.observation.message, step.score) == (str(seed) * most["result"], 0.3)
        for name in most:
            with pytest.raises(EnvironmentFailed, match=f"the {name} would take .* limit is"):
                await episode.step(call("tool0", **most | {name: most[name] + 1}))
        assert (await (await episode.fork()).history()).steps[-1] == step
        assert len((await client.instance(episode.id))["tools"]["data"]) == 16 * 2**20

    with local_stack(environments=tmp_path) as address:
        async with AsyncClient(address, timeout=240) as client:
            await asyncio.gather(*(play(client, seed) for seed in range(4)))
            with pytest.raises(EnvironmentFailed, match="the instance would take"):
                await client.reset("largest", 10)
