"""`run_program`, and the calls that a program makes through `OPENAI_BASE_URL`."""

import asyncio
import json
import re
import threading
from pathlib import Path

import psutil
import pytest

from agent_client import AsyncClient, SetupError, local_stack
from deskgym_tools.programs import run_program
from harness.processes import eventually
from tests.deskgym_tools.programs.puppets import OPERATOR_TOKEN, puppet, shown
from tests.deskgym_tools.programs.shopkeeper import PROMPT_TOKEN_IDS, events, shopkeeper
from tests.evaluations import episodes
from tests.mock_model import HANG_UP, STALL, fails, says

MANUAL = Path(__file__).parents[3] / "docs" / "harnesses.md"
BEGUN = {"choices": [{"index": 0, "delta": {"content": "Let me"}}]}
SPOKEN = "{'role': 'assistant', 'content': 'Hm.'}"
OVERFLOW = fails(400, "This model's maximum context length is 10 tokens")


@pytest.fixture
def play(trainer, model):
    async def play(code, **options):
        episode = await trainer.reset("shop/refunds")
        return await run_program(episode, puppet(code), **{"base_url": model.url} | options)

    return play


@pytest.mark.parametrize("stream", [False, True])
async def test_a_trainer_gets_the_reward_and_the_tokens(play, model, trainer, stream):
    asking = {"logprobs": True, "return_token_ids": True}
    result = await play(
        f"show(ask(stream={stream})); win()",
        extra_body=asking,
        model="policy",
        reward=lambda outcome: 2 * outcome.score,
    )
    [call] = result.calls
    assert (result.outcome.score, result.outcome.reward, result.exit_code) == (1, 2, 0)
    assert (call.request, call.request["model"]) == (model.requests[0], "policy")
    assert (call.reply["content"], call.reply["finish_reason"]) == ("All done.", "stop")
    assert (call.prompt_token_ids, bytes(call.token_ids)) == (PROMPT_TOKEN_IDS, b"All done.")
    assert call.logprobs == [-byte / 128 for byte in b"All done."]
    assert shown(result.output) == [[200, shopkeeper(call.request)[2]]]
    record = (await trainer.played(result.outcome.episode_id)).record
    assert (record["reward"], record["messages"][-1]["content"]) == (2, "All done.")


@pytest.mark.parametrize("stream", [False, True])
async def test_the_responses_api_is_recorded_too(play, stream):
    [call] = (await play(f"ask(path='/responses', stream={stream})")).calls
    assert (call.reply["content"], call.logprobs, call.token_ids) == ("All done.", [-0.5], None)


@pytest.mark.parametrize("second_index", [1, 0])
async def test_the_calls_and_the_reasoning_of_a_stream_are_put_together(play, model, second_index):
    def piece(index, text, **first):
        return {"tool_calls": [{"index": index, "function": {"arguments": text}, **first}]}

    deltas = [
        *({"role": "assistant", "reasoning_content": word} for word in ("Two ", "calls.")),
        *(piece(0, "[1", id="a"), piece(0, "]")),
        *(piece(second_index, "[2", id="b"), piece(second_index, "]", id="b")),
    ]
    model.will(events(*({"choices": [{"delta": delta}]} for delta in deltas), "[DONE]"))
    [call] = (await play("ask()")).calls
    made = {each["id"]: each["function"]["arguments"] for each in call.reply["tool_calls"]}
    assert (made, call.reply["reasoning_content"]) == ({"a": "[1]", "b": "[2]"}, "Two calls.")


async def test_a_stream_reaches_the_program_while_the_server_writes_it(trainer):
    """The server holds its last chunk back until the program has acted on its first."""
    episode = await trainer.reset("shop/refunds")

    async def serve(reader, writer):
        length = re.search(rb"length: (\d+)", await reader.readuntil(b"\r\n\r\n"), re.I)[1]
        await reader.readexactly(int(length))
        writer.write(b"HTTP/1.0 200 OK\r\ncontent-type: text/event-stream\r\n\r\n")
        writer.write(events(BEGUN)[2].encode())
        while not episode.steps_taken:
            await asyncio.sleep(0.01)
        writer.write(events(BEGUN, "[DONE]")[2].encode())
        writer.close()

    code = """
        url = os.environ["OPENAI_BASE_URL"] + "/chat/completions"
        stream = urllib.request.urlopen(url, b'{"messages": []}')
        stream.readline(), look_up(), stream.read()
    """
    async with await asyncio.start_server(serve, "127.0.0.1", 0) as server:
        url = f"http://127.0.0.1:{server.sockets[0].getsockname()[1]}/v1"
        result = await run_program(episode, puppet(code), base_url=url, model_timeout=60)
    assert result.calls[0].reply["content"] == "Let meLet me"


@pytest.mark.parametrize(
    "answer",
    [
        fails(503),
        fails(429),
        HANG_UP,
        STALL,
        (200, {}, "<html>"),
        says("Let me", finish="abort"),
        events(BEGUN),
        events(BEGUN, {"error": {"message": "the engine is dead"}}, "[DONE]"),
        events({"type": "response.failed", "response": {"error": {"code": "server_error"}}}),
    ],
)
async def test_an_outage_leaves_no_score_though_the_program_plays_on(play, model, answer):
    model.will(answer)
    outcome = (await play("ask(); win()", retry_seconds=0.1, model_timeout=1)).outcome
    assert (outcome.score, outcome.reward, outcome.error.reason) == (
        None,
        None,
        "model_unavailable",
    )


@pytest.mark.parametrize("then", ["pass", "sys.exit(1)", "win()"])
async def test_so_does_one_that_the_program_gave_up_on_first(play, model, trainer, then):
    model.will(STALL)
    outcome = (await play(f"ask(timeout=1); {then}", model_timeout=3)).outcome
    assert (outcome.reward, outcome.error.reason) == (None, "model_unavailable")
    assert (await trainer.played(outcome.episode_id)).error.startswith("model_unavailable")


async def test_a_short_outage_is_ridden_out_and_costs_the_program_no_time(play, model):
    model.will(fails(503, headers={"retry-after": "9"}), shopkeeper)
    result = await play("show(ask()[0]); win()", time_limit=8)
    assert (result.outcome.score, shown(result.output), len(result.calls)) == (1, [200], 1)


async def test_an_outage_after_the_last_step_changes_nothing(play, model):
    model.will(fails(503))
    assert (await play("win(); ask()", retry_seconds=0.1)).outcome.score == 1


async def test_a_time_out_while_the_model_writes_on_is_scored(play, model):
    def slowly(request):
        threading.Event().wait(4)
        return shopkeeper(request)

    model.will(slowly)
    result = await play("ask(); win()", time_limit=2)
    assert (result.outcome.score, result.timed_out, result.exit_code) == (0, True, None)


@pytest.mark.parametrize("answer", [OVERFLOW, fails(400), fails(500, "failed to parse tool call")])
async def test_an_error_that_the_model_may_have_caused_is_passed_on_and_scored(play, model, answer):
    model.will(answer)
    result = await play(f"show(ask({SPOKEN})[0]); sys.exit(1)")
    assert (result.outcome.score, shown(result.output)) == (0, [answer[0]])
    assert f"HTTP {answer[0]}" in result.calls[0].reply["error"]


async def test_a_rejected_opening_is_no_fault_of_the_models(play, model):
    model.will(OVERFLOW)
    assert (await play("ask(); sys.exit(1)")).outcome.error.reason == "model_rejected"


async def test_a_wrong_key_raises_and_is_not_quoted(play, model):
    model.will(fails(401, "wrong key sk-12345"))
    with pytest.raises(SetupError, match=r"wrong key \[key\]"):
        await play("ask(); win()", api_key="sk-12345")


async def test_only_calls_for_a_reply_are_passed_on(play, model):
    code = """
        url = os.environ["OPENAI_BASE_URL"]
        show([post(url + "/load_lora_adapter", {})[0], post(url + "/responses", [1])[0]])
        show(json.load(urllib.request.urlopen(url + "/models"))["data"][0]["id"])
    """
    assert shown((await play(code, model="policy")).output) == [[404, 400], "policy"]
    assert model.requests == []


async def test_a_trainers_stack_must_ask_for_tokens_too(address):
    async with AsyncClient(address) as client:
        with pytest.raises(SetupError, match="asks for no token"):
            await run_program(await client.reset("classic/inbox-easy"), ["true"])


async def test_a_trainers_program_gets_pictures_and_refusals(trainer):
    code = "show([[part['type'] for part in call('look')['content']], call('nothing')['isError']])"
    result = await run_program(await trainer.reset("gallery"), puppet(code))
    assert (shown(result.output), result.outcome.refusals) == ([[["text", "image"], True]], 1)


async def test_a_group_of_forks_plays_at_once(trainer):
    episode = await trainer.reset("shop/refunds", 3)
    commands = [puppet("win()"), puppet("call('settle', cents=1)")] * 4
    results = await asyncio.gather(*[run_program(await episode.fork(), c) for c in commands])
    assert [result.outcome.reward for result in results] == [1, 0] * 4


def test_an_unscored_episode_is_played_again(evaluate, run, model):
    flags = (puppet("ask(); win()"), "--base-url", model.url)
    model.will(fails(400))
    evaluate(puppet("ask()"), *flags[1:], "--out", "rejected")
    assert episodes(Path("rejected"))[0]["fault"]["cause"] == "model_rejected"
    model.will(events(BEGUN))
    assert evaluate(*flags).code == 1
    assert episodes(run)[0]["fault"]["cause"] == "model_unavailable"
    model.will(shopkeeper)
    assert (evaluate(*flags).code, episodes(run)[0]["score"]) == (0, 1)


def test_a_program_that_ends_on_an_overflow_is_saved_as_one(evaluate, run, model):
    model.will(OVERFLOW)
    evaluate(puppet(f"ask({SPOKEN}); sys.exit(1)"), "--base-url", model.url)
    assert [(line["score"], line["end"]) for line in episodes(run)] == [(0, "context_overflow")]


def test_the_manuals_function_restores_each_saved_request(evaluate, run, model):
    code = f"""
        ask(temperature=1), ask(path="/responses"), ask({SPOKEN}, temperature=1)
        ask({SPOKEN}, {SPOKEN}, temperature=0), ask(temperature=1)
    """
    evaluate(puppet(code), "--base-url", model.url)
    [line] = episodes(run)
    manual = MANUAL.read_text()
    exec(re.search(r"```python\n(def whole_requests.*?)```", manual, re.S)[1], names := {})
    assert names["whole_requests"](line["program"]["requests"]) == model.requests
    assert json.dumps(line["program"]["requests"]).count("came back") == 2
    assert len(line["transcript"]["replies"]) == 5
    assert (len(line["transcript"]["messages"]), line["transcript"]["input_tokens"]) == (4, 500)


async def test_the_manuals_trainer_runs(trainer, model):
    exec(re.search(r"```python\n(import asyncio.*?)```", MANUAL.read_text(), re.S)[1], names := {})
    samples = [each async for each in names["group"](trainer, 1, puppet("ask(); win()"), model.url)]
    logprobs = [-byte / 128 for byte in b"All done."]
    assert samples == [(PROMPT_TOKEN_IDS, list(b"All done."), logprobs, 1)] * 8


async def test_an_outage_of_the_stack_ends_the_program_and_leaves_no_score(tmp_path):
    pid_file = tmp_path / "pid"
    code = f"""
        Path({str(pid_file)!r}).write_text(str(os.getpid()))
        while not Path({str(tmp_path / "down")!r}).exists():
            time.sleep(0.05)
        call("handle_email", type="reply", email_id="e1")
        time.sleep(300)
    """
    with local_stack(operator_token=OPERATOR_TOKEN) as address:
        client = AsyncClient(address, OPERATOR_TOKEN, timeout=5)
        episode = await client.reset("classic/inbox-easy")
        playing = asyncio.create_task(run_program(episode, puppet(code)))
        await asyncio.to_thread(eventually, pid_file.exists)
    (tmp_path / "down").touch()
    async with client:
        outcome = (await playing).outcome
    assert (outcome.reward, outcome.error.reason) == (None, "service_unavailable")
    assert not psutil.pid_exists(int(pid_file.read_text()))
