"""The LLM agent and the terminal show an episode's pictures."""

import json
import random
import re
from pathlib import Path

import pytest
from openai.types.chat import ChatCompletionMessageParam
from openai.types.responses import ResponseInputItemParam
from pydantic import TypeAdapter

from agent_client import SetupError
from deskgym_tools.agents import Turn
from deskgym_tools.agents.llm.conversation import ModelPlayer
from deskgym_tools.agents.llm.server import ModelServer
from deskgym_tools.agents.llm.settings import ModelAccess, ModelSettings
from deskgym_tools.terminal.play import play_in_terminal
from tests.agent_client.galleries import MAP, PHOTO
from tests.mock_model import MockModel, calls, fails, pictures_in, says

LOOK = {"type": "function_call", "call_id": "c0", "name": "look", "arguments": "{}"}


async def last_request(client, *answers, path="", reply_format="tools"):
    """Plays the gallery until the model stops."""
    with MockModel() as model, client.reset("gallery") as episode:
        model.will(*answers)
        options = {"temperature": None, "max_tokens": None, "system_prompt": "", "extra_body": {}}
        url = model.url + path
        settings = ModelSettings(model="m", base_url=url, reply_format=reply_format, **options)
        async with ModelServer(settings, ModelAccess("none", 60, 60)) as server:
            player, turn = ModelPlayer(server, settings), Turn(None, None, random.Random(0))
            while action := await player.act(episode.observation, turn):
                episode.step(action)
        return model.requests[-1]


def read_whole(kind, items):
    """The SDK's types check a list of parts only when it is read."""
    adapter = TypeAdapter(list[kind])  # It must outlive the reading.
    for item in adapter.validate_python(items):
        for value in item.values():
            if not isinstance(value, str | dict):
                list(value)


async def test_chat_completions_get_a_replys_pictures_after_all_its_results(galleries):
    request = await last_request(galleries, calls("look", "{}", "{}"), says("Done."))
    roles = [message["role"] for message in request["messages"]]
    assert roles == ["user", "assistant", "tool", "tool", "user"]
    assert [url for _, url in pictures_in(request)] == [MAP.data_url, *[PHOTO.data_url] * 2]
    assert request["messages"][2]["content"] == "On the wall:\n[image]"


async def test_results_of_calls_in_text_share_a_message_with_their_pictures(galleries):
    twice = says('{"name": "look", "arguments": {}}\n{"name": "look", "arguments": {}}')
    stop = says('{"name": "(stop)", "arguments": {}}')
    request = await last_request(galleries, twice, stop, reply_format="json")
    read_whole(ChatCompletionMessageParam, request["messages"])
    kinds = [part["type"] for part in request["messages"][-1]["content"]]
    assert (len(request["messages"]), kinds) == (3, ["text", "image_url"] * 2)


async def test_the_responses_api_gets_pictures_in_the_result_itself(galleries):
    done = {"type": "message", "content": [{"type": "output_text", "text": "Done."}]}
    answers = [(200, {}, json.dumps({"output": [item]})) for item in (LOOK, done)]
    request = await last_request(galleries, *answers, path="/responses")
    read_whole(ResponseInputItemParam, request["input"])
    opening, _, result = request["input"]
    assert opening["content"][1]["image_url"] == MAP.data_url
    assert [part["type"] for part in result["output"]] == ["input_text", "input_image"]
    assert result["output"][1]["image_url"] == PHOTO.data_url


async def test_a_server_that_takes_no_pictures_stops_the_run_with_its_reason(galleries):
    with pytest.raises(SetupError, match="image input is not supported"):
        await last_request(galleries, fails(500, "image input is not supported - hint: mmproj"))


def test_the_terminal_writes_each_picture_to_a_file(galleries, monkeypatch, capsys):
    lines, seen = iter(["look", "quit"]), []

    def typed(prompt):
        paths = re.findall(r"\[image: file://(.+)\]", capsys.readouterr().out)
        seen.extend(Path(path).read_bytes() for path in paths)
        return next(lines)

    monkeypatch.setattr("builtins.input", typed)
    play_in_terminal(galleries.reset("gallery"))
    assert seen == [MAP.data, PHOTO.data]
