"""What a trainer saw and was paid is stored with its episode."""

import json

import pytest

from agent_client.adapters.gymnasium import DeskgymEnv
from agent_client.adapters.trl import environment_factory, log_counts, reward_function
from agent_client.rollouts import Rollout
from deskgym.limits import MAX_CLOSING_RECORD_BYTES

NAME = "test/fragile"


def calling(name, **fields):
    call = {"id": "c1", "function": {"name": name, "arguments": "{}"}}
    return {"role": "assistant", "tool_calls": [call], **fields}


def test_a_rollout_keeps_its_conversation_its_mistakes_and_its_reward(fragile_client):
    replies = [calling("WORK", reasoning_content="Hm."), calling("nope"), calling("crash")]
    with Rollout(fragile_client.reset(NAME), reward=lambda outcome: 7 * outcome.score) as rollout:
        messages = rollout.opening()
        for reply in replies:
            messages += [reply, *rollout.reply(reply)]
        rollout.finish()
    record = fragile_client.played(rollout.episode.id).record
    assert record["messages"] == messages
    assert (record["reward"], record["repairs"], record["error"]) == (3.5, {"tool_name": 1}, None)
    assert [(each["step"], "nope" in each["reason"]) for each in record["refusals"]] == [(2, True)]
    assert [(each["step"], each["cause"]) for each in record["crashes"]] == [
        (2, "environment_failed")
    ]
    assert not record["is_cut"]


@pytest.mark.parametrize(
    "middle",
    [["é" * 500_000] * 3, ["word " * 100] * 5000, [list(range(200_000))]],
    ids=["long texts", "many messages", "one long list"],
)
def test_a_record_is_cut_to_fit(fragile_client, middle):
    with Rollout(fragile_client.reset(NAME)) as rollout:
        rollout.call("work", {})
        rollout.messages[1:1] = [{"role": "user", "content": each} for each in middle]
        rollout.finish()
    record = fragile_client.played(rollout.episode.id).record
    assert (record["is_cut"], record["reward"]) == (True, 0.5)
    assert (
        len(json.dumps(record, ensure_ascii=False, separators=",:").encode())
        <= MAX_CLOSING_RECORD_BYTES
    )
    assert [record["messages"][at]["content"] for at in (0, -1)] == ["Work twice.", "1"]


def test_a_message_that_json_cannot_hold_never_fails_a_rollout(fragile_client):
    endless = {"role": "user"}
    endless["content"] = endless
    records = []
    for message in ({"role": "user", "content": ["\ud800", b"x", float("nan")]}, endless):
        with Rollout(fragile_client.reset(NAME)) as rollout:
            rollout.messages.append(message)
            assert rollout.finish().reward == 0
        played = fragile_client.played(rollout.episode.id)
        assert played.is_closed
        records.append(played.record)
    assert (records[0]["messages"][-1]["content"], records[1]) == (["?", "b'x'", None], None)


@pytest.mark.parametrize("is_logged", [False, True])
def test_trl_stores_an_episode_once_it_is_paid(fragile_client, is_logged):
    environment = environment_factory(fragile_client, NAME)[NAME]()
    prompt = [{"role": "user", "content": environment.reset(NAME)}]
    completion = [calling("work", content="I will work."), {"role": "tool", "content": "1"}]
    environment.work()
    if is_logged:
        log_counts([environment], lambda *each: None, prompts=[prompt], completions=[completion])
    assert environment.get_reward() == environment.get_reward() == 0.5
    record = fragile_client.played(environment.episode.id).record
    assert [each["role"] for each in record["messages"]] == ["user", "assistant", "tool"]
    assert (record["messages"] == prompt + completion, record["reward"]) == (is_logged, 0.5)


def test_trls_one_step_keeps_the_prompt_and_the_reasoning(fragile_client):
    prompt, text = [{"role": "user", "content": "Help."}], "<think>Hm.</think>I am here."
    reward = reward_function(fragile_client, labels={"run": "one step"})
    (paid,) = reward([text], ["gen/life-crisis"], [0], prompts=[prompt])
    (episode_id,) = set(fragile_client.list_played(labels={"run": "one step"}).episode_ids)
    record = fragile_client.played(episode_id).record
    assert record["messages"][:2] == [*prompt, {"role": "assistant", "content": text}]
    assert record["reward"] == paid


def test_gymnasium_keeps_its_calls_and_its_return(fragile_address, fragile_client):
    with DeskgymEnv(NAME, address=fragile_address, labels={"run": "gym"}) as env:
        env.reset(seed=0)
        for tool in ("work", "crash", "work"):
            env.step({"tool": tool})
    (episode_id,) = set(fragile_client.list_played(labels={"run": "gym"}).episode_ids)
    record = fragile_client.played(episode_id).record
    assert (len(record["messages"]), len(record["crashes"]), record["reward"]) == (7, 1, 1)
