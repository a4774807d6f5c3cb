"""What the loopback model answers, and how a trainer's token engine reaches it."""

import json
from contextlib import contextmanager

import httpx
import pytest

from agent_client import Client, local_stack
from agent_client.tools import as_tool_call
from tests.mock_model import says

FIRST_EMAIL = ("handle_email", {"type": "reply", "email_id": "e1"})
REWARD = "tests.frameworks.plays:tenfold"
# What `mangled_play` leads to.
with_and_without_repair = pytest.mark.parametrize(
    ("repair", "score", "repairs"), [(True, 1, 2), (False, 0.25, 0)]
)


def tenfold(outcome):
    return 10 * outcome.score + (outcome.labels.get("run") == "exp7")


def step_label(outcome):
    return int(outcome.labels["step"])


def whole(answer):
    """With the fields that a strict client wants."""
    status, headers, body = answer
    made = {"id": "1", "object": "chat.completion", "created": 0, "model": "m"} | json.loads(body)
    made["choices"][0]["index"] = 0
    made["usage"]["total_tokens"] = 110
    return status, headers, json.dumps(made)


def calling(tool, arguments=None, **message):
    text = arguments if isinstance(arguments, str) else json.dumps(arguments or {})
    call = {"id": f"c{tool}", "type": "function", "function": {"name": tool, "arguments": text}}
    return whole(says(finish="tool_calls", tool_calls=[call], **message))


def writing(tool, arguments=None):
    call = json.dumps({"name": tool, "arguments": arguments or {}})
    return says(f"<tool_call>\n{call}\n</tool_call>")


def best_play(client, scenario, form, split="train"):
    """Of seed 0: its answers, each made by `calling` or `writing`, and its score."""
    best = client.solve(scenario, 0, split=split)
    calls = [as_tool_call(action) for action in best.actions]
    return [form(call.tool, call.arguments) for call in calls], best.score


def mangled_play(client, form, split="train"):
    """The best play of `test/kinds`, whose first call needs two repairs."""
    answers, _ = best_play(client, "test/kinds", form, split)
    amount = client.solve("test/kinds", 0, split=split).actions[0].arguments["amount"]
    return [form("add<|channel|>commentary", {"amount": str(amount)}), *answers[1:]]


async def generated(model, tokenizer, ids):
    """The text of the model's next turn, and its tokens."""
    async with httpx.AsyncClient(headers={"authorization": "none"}, trust_env=False) as http:
        answer = await http.post(f"{model.url}/completions", json={"prompt": tokenizer.decode(ids)})
    text = answer.json()["choices"][0]["message"]["content"]
    return text, [*tokenizer.encode(text), tokenizer.eos_token_id]


@contextmanager
def kept_record():
    """Gives a stack's address and a dict, which holds the record of its one episode afterwards."""
    record = {}
    with local_stack(keep_closed=60) as address, Client(address) as client:
        yield address, record
        (episode_id,) = set(client.list_played().episode_ids)
        record.update(client.played(episode_id).record)
