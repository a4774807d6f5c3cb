import os
import pty
import re
import subprocess
import sys
from contextlib import suppress

import pytest

from agent_client import Client, local_stack
from deskgym_tools.cli.options import Target
from deskgym_tools.evaluation.plan import Seeds
from harness.processes import free_port
from tests.evaluations import deskgym, episodes, report_of, summary
from tests.gateways import TOKENS, gateway_to
from tests.own_agents import MARKUP


def test_with_no_flags_it_plays_every_built_in_scenario_on_a_stack_of_its_own(tmp_path):
    result = deskgym("eval")
    assert result.code == 0
    assert "Left out books/level-1" in result.err
    assert len(re.findall(r"^(classic|gen)/", result.out, re.MULTILINE)) == 18
    assert (
        len(re.findall(r"^office/\S+ +random +1 +0\.\d+ +[01]\.", result.out, re.MULTILINE)) == 11
    )
    assert re.search(r"classic/inbox-medium +scripted +1 +0\.866 +0\.869", result.out)
    [run] = tmp_path.glob("runs/scripted-*")
    assert {episode["status"] for episode in episodes(run)} == {"scored"}


def test_the_reference_play_is_named_as_such_and_its_report_opens_on_a_day(evaluate, run):
    result = evaluate("--agent", "optimal", scenario="office/level-1,office/level-2")
    assert "This is the reference play" in result.out
    with report_of(run) as page:
        assert page.locator("h1").inner_text() == "The reference play"
        assert page.locator("section").nth(1).get_attribute("id") == "best"
        assert set(page.locator("#best .findings th").all_inner_texts()) == {"done"}


@pytest.mark.parametrize(("agent", "count"), [("tests.own_agents:marked_up", 29), ("scripted", 18)])
def test_with_no_scenario_an_agent_gets_all_that_it_can_play(address, run, agent, count):
    result = deskgym("eval", "--address", address, "--agent", agent, "--out", run)
    assert (result.code, len(episodes(run))) == (0, count)
    assert ("Left out office/level-1" in result.err) == (agent == "scripted")


def test_the_optimal_agent_reaches_the_optimum_on_the_test_split(evaluate, run, client):
    assert evaluate("--agent", "Optimal", "--split", "TEST", scenario="gen/*").code == 0
    assert len(episodes(run)) == 9
    for episode in episodes(run):
        assert episode["score"] == pytest.approx(episode["optimum"])
        with client.reset(episode["scenario"], 0, split="test") as again:
            assert again.instance_hash == episode["instance_hash"]


def test_it_leaves_no_episode_open(evaluate, client):
    before = client.activity().live_episodes
    evaluate("--agent", "random", "--seeds", "0-9", scenario="gen/tasks-easy")
    assert client.activity().live_episodes == before


def test_log_lines_are_all_that_stdout_holds(evaluate):
    assert evaluate("--log-steps").out.splitlines() == [
        "[START] task=classic/inbox-easy env=deskgym model=scripted",
        "[STEP] step=1 action=reply('e1') reward=0.50 done=false error=null",
        "[STEP] step=2 action=reply('e2') reward=0.41 done=false error=null",
        "[STEP] step=3 action=delegate('e3') reward=0.26 done=true error=null",
        "[END] success=true steps=3 score=0.906 rewards=0.50,0.41,0.26",
    ]


def test_an_episodes_lines_stay_together_whatever_the_agent_writes(evaluate):
    flags = ("--agent", "tests.own_agents:marked_up", "--seeds", "0-2", "--log-steps")
    out = evaluate(*flags, scenario="classic/*-easy,classic/life-crisis").out
    assert re.fullmatch(r"(\[START\].*\n(\[STEP\].*\n)+\[END\].*\n){9}", out)
    assert f"action={MARKUP!r} reward=" in out


def test_an_agents_token_gives_scores_without_the_optimum(run):
    with local_stack(**TOKENS) as address:
        flags = ("eval", "--address", address, "--scenario", "classic/inbox-easy", "--out", run)
        assert "operator's token" in deskgym(*flags, "--token=agent-secret", "--agent=optimal").err
        assert "token" in deskgym(*flags, "--token", "wrong").err
        result = deskgym(*flags, "--token", "agent-secret", "--repeats", "2")
        with Client(address, "operator-secret") as operator:
            assert operator.activity().live_episodes == 0
    assert result.code == 0
    assert re.match(r"scenario +episodes +score +95% interval +steps\n", result.out)
    overall = summary(run)["overall"]
    assert (overall["optimum"], overall["success_rate"], overall["pass_at_k"]) == (None, None, {})
    assert deskgym("report", run).code == 0
    assert not any(b"agent-secret" in file.read_bytes() for file in run.iterdir())


def test_env_url_may_be_the_gateways(address, monkeypatch):
    with gateway_to(address) as url:
        monkeypatch.setenv("ENV_URL", f"{url}/inbox/")
        assert "0.906" in deskgym("eval", "--scenario", "classic/inbox-easy").out
    monkeypatch.setenv("ENV_URL", f"http://127.0.0.1:{free_port()}")
    assert "use the environment service's gRPC address" in deskgym("eval").err


@pytest.mark.parametrize(
    ("flags", "said"),
    [
        (["--seeds", "9-0"], "'9-0' is no seed or rising range"),
        (["--seeds", ""], "is no seed"),
        (["--seeds", "0-99999999999"], "at most 100,000,000 episodes"),
        (["--scenario", "gen/inbx-*"], "no scenario matches 'gen/inbx-*': try gen/inbox"),
        (["--scenario", "inbox-easy"], "no scenario matches"),
        (["--agent", "best"], "use scripted, random, optimal, llm, command or module:name"),
        (["--agent", "nowhere:agent"], "can't import 'nowhere'"),
        (["--agent", "tests.own_agents:nobody"], "has no 'nobody'"),
        (["--agent", "tests.own_agents:MARKUP"], "must be a function"),
        (["--temperature", "0"], "need --agent llm"),
        (["--out", __file__], "is a file"),
        (["--out", f"{__file__}/run"], "is a file"),
    ],
)
def test_a_wrong_flag_is_named_and_nothing_is_written(evaluate, run, flags, said):
    result = evaluate(*flags)
    assert (result.code, result.out, run.exists()) == (1, "", False)
    assert said in result.err


@pytest.mark.parametrize(
    "flags",
    [["--seeds", "9-0"], ["--agent", "nowhere:act"], ["--no-repair"], ["--out", f"{__file__}/run"]],
)
def test_a_wrong_flag_starts_no_service(flags, monkeypatch):
    monkeypatch.setattr(Target, "starting", lambda _: pytest.fail("the stack was started"))
    assert deskgym("eval", *flags).code == 1


def test_seeds_are_a_set_however_they_are_typed():
    seeds = Seeds(f" 7 , 0 - 3,2–4,,{2**64 - 1},5")
    assert str(seeds) == f"0-5,7,{2**64 - 1}"
    assert [seeds.index(seed) for seed in seeds] == list(range(8))


def test_a_terminal_gets_a_bar_and_the_quick_path_loads_no_extra(address):
    script = (
        "import atexit, sys; from deskgym_tools.cli import main;"
        "heavy = {'numpy', 'openai', 'ray', 'httpx', 'fastapi'};"
        "atexit.register(lambda: print('loaded', heavy & set(sys.modules))); main()"
    )
    ours, theirs = pty.openpty()
    command = [sys.executable, "-c", script, "eval", "--address", address]
    command += ["--scenario", "classic/inbox-easy", "--seeds", "0-4"]
    env = os.environ | {"TERM": "xterm"}
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=theirs, env=env) as process:
        os.close(theirs)
        shown = b""
        with suppress(OSError), open(ours, "rb", buffering=0) as terminal:
            while chunk := terminal.read(4096):
                shown += chunk
        out = process.stdout.read()
    assert b"5/5" in shown
    assert b"0.906" in out
    assert out.endswith(b"loaded set()\n")
