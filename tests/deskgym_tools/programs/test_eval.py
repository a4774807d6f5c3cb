"""`deskgym eval --agent command`: what a program is given, what it can do, and how it ends."""

import json
import shlex
import subprocess
import sys
from pathlib import Path

import psutil
import pytest

from harness.environments import REFUNDS
from harness.processes import eventually
from tests.deskgym_tools.programs.puppets import AGENT_TOKEN, OPERATOR_TOKEN, puppet, shown
from tests.evaluations import deskgym, episodes, exported

# One child stays in the program's group. Another leaves its session, and ignores SIGTERM.
LEAVES_PROCESSES = """
    plain = subprocess.Popen(["sleep", "300"])
    script = "trap '' TERM; sleep 300 >/dev/null 2>&1 & echo $!"
    daemon = subprocess.check_output(["sh", "-c", script], start_new_session=True)
    left = {"pids": [os.getpid(), plain.pid, int(daemon)], "folder": os.getcwd()}
    Path(os.environ["NOTE"] + ".new").write_text(json.dumps(left))
    os.rename(os.environ["NOTE"] + ".new", os.environ["NOTE"])
"""


@pytest.fixture
def note(tmp_path, monkeypatch):
    monkeypatch.setenv("NOTE", str(tmp_path / "note.json"))
    return tmp_path / "note.json"


def is_all_gone(note):
    left = json.loads(note.read_text())
    return (
        not any(map(psutil.pid_exists, left["pids"])) and not Path(left["folder"]).parent.exists()
    )


def test_many_programs_play_at_once_and_a_run_keeps_their_steps(evaluate, run):
    result = evaluate(puppet("show(os.listdir()); open('mine', 'w'); win()"), "--seeds", "0-15")
    lines = episodes(run)
    assert (result.code, [line["score"] for line in lines]) == (0, [1] * 16)
    assert {line["program"]["output"] for line in lines} == {"[]\n"}
    assert lines[0]["actions"] == lines[0]["best"]["actions"]
    assert (lines[0]["program"]["exit_code"], lines[0]["transcript"]) == (0, None)


def test_a_typed_family_is_played_too(evaluate, run):
    code = "show(call('handle_email', type='reply', email_id='e1'))"
    assert evaluate(puppet(code), scenario="classic/inbox-easy").code == 0
    [line] = episodes(run)
    assert (line["end"], line["rewards"]) == ("stopped", [pytest.approx(0.5, abs=0.01)])
    text = line["observations"][1]
    assert shown(line["program"]["output"]) == [
        {"content": [{"type": "text", "text": text}], "isError": False}
    ]


def test_the_task_is_in_a_file_on_stdin_and_behind_observe(evaluate, run):
    evaluate(puppet("show([task(), sys.stdin.read(), call('observe')['content'][0]['text']])"))
    [line] = episodes(run)
    assert shown(line["program"]["output"]) == [line["observations"][:1] * 3]


def test_the_url_can_step_its_episode_and_do_nothing_else(evaluate, run):
    code = """
        url = os.environ["DESKGYM_MCP_URL"]
        show([tool["name"] for tool in rpc("tools/list")["result"]["tools"]])
        show([rpc(method)["error"]["code"] for method in ("openenv/session/create", "fork")])
        show([call(name)["isError"] for name in ("reset", "<finish>", "finish_episode")])
        others = ("/reset", "/state", "x/mcp", "/v1/models")
        show([post(url.replace("/mcp", path), {})[0] for path in others])
        rpc("initialize", "?scenario=classic/inbox-easy&seed=5&episode_id=other")
        show(post(url, {}, method="DELETE"))
        show(call("observe")["content"][0]["text"] == task())
        show(win())
        show(call("settle", cents=1))
    """
    evaluate(puppet(code))
    [line] = episodes(run)
    over = "Error: the episode is over. Make no more tool calls."
    assert shown(line["program"]["output"]) == [
        ["observe", "look_up", "settle"],
        [-32601] * 2,
        [True] * 3,
        [404] * 4,
        [204, ""],
        True,
        {"content": [{"type": "text", "text": "Closed."}], "isError": False},
        {"content": [{"type": "text", "text": over}], "isError": True},
    ]
    assert (line["score"], len(line["actions"]), len(line["refusals"])) == (1, 2, 3)


def test_the_revision_with_no_sessions_gets_no_meta_either(evaluate, run):
    code = """
        prefix = "io.modelcontextprotocol/"
        meta = {prefix + "protocolVersion": "2026-07-28", prefix + "clientCapabilities": {}}
        params = {"name": "settle", "arguments": {"cents": 1}, "_meta": meta}
        headers = {"MCP-Protocol-Version": "2026-07-28", "Mcp-Name": "settle"}
        for method in ("server/discover", "tools/call"):
            message = {"jsonrpc": "2.0", "id": 1, "method": method, "params": params}
            headers["Mcp-Method"] = method
            _, answer = post(os.environ["DESKGYM_MCP_URL"], message, headers=headers)
            show(json.loads(answer)["result"])
    """
    evaluate(puppet(code))
    discovered, called = shown(episodes(run)[0]["program"]["output"])
    assert "2026-07-28" in discovered["supportedVersions"]
    assert set(called) == {"content", "isError", "resultType"}


def test_pictures_reach_the_program_under_an_agents_token(evaluate, run):
    code = "show([[part['type'] for part in call(t)['content']] for t in ('observe', 'look')])"
    evaluate(puppet(code), "--token", AGENT_TOKEN, scenario="gallery")
    [kinds] = shown(episodes(run)[0]["program"]["output"])
    assert kinds == [["text", "image", "text"], ["text", "image"]]


def test_a_program_gets_no_token_and_no_key(evaluate, run, model, monkeypatch):
    monkeypatch.setenv("DESKGYM_SPLIT_SECRET", "hidden-split")
    monkeypatch.setenv("MY_HEADER", f"Bearer {OPERATOR_TOKEN}")
    monkeypatch.setenv("HF_TOKEN", "hidden-key")
    monkeypatch.setenv("MY_SETTING", "passed on")
    code = """
        values = " ".join(os.environ.values())
        show([word for word in ("hidden-", "operators-" + "token") if word in values])
        show([os.environ["MY_SETTING"], sorted(name for name in os.environ if "DESKGYM" in name)])
        ask()
    """
    evaluate(puppet(code), "--base-url", model.url)
    found, given = shown(episodes(run)[0]["program"]["output"])
    assert (found, given) == ([], ["passed on", ["DESKGYM_MCP_URL", "DESKGYM_TASK_FILE"]])
    assert model.keys == ["Bearer hidden-key"]
    assert not [file for file in run.iterdir() if b"hidden-key" in file.read_bytes()]


def test_a_stack_that_asks_for_no_token_is_refused(address, run):
    result = deskgym(
        "eval", "--address", address, "--out", run, "--agent", "command", "--command", "true"
    )
    assert (result.code, run.exists()) == (1, False)
    assert "asks for no token" in result.err


@pytest.mark.parametrize(
    ("ending", "flags", "end", "exit_code"),
    [
        ("sys.exit('out of ideas')", (), "program_failed", 1),
        ("os.kill(os.getpid(), 9)", (), "program_failed", 137),
        ("time.sleep(300)", ("--time-limit", 8), "timed_out", None),
        ("while True: call('no_such_tool')", (), "unparsed", None),
    ],
)
def test_a_program_that_fails_is_scored_as_it_stands(evaluate, run, ending, flags, end, exit_code):
    result = evaluate(puppet(f"call('earn', points=-3)\n{ending}"), *flags, scenario="debts")
    [line] = episodes(run)
    assert (line["score"], line["end"], line["program"]["exit_code"]) == (-3, end, exit_code)
    assert result.code == (end == "program_failed")


def test_a_mistyped_script_leaves_its_episodes_unscored(evaluate, run):
    result = evaluate(f"{sys.executable} no_such_agent.py")
    [line] = episodes(run)
    assert (line.get("score"), line["fault"]["cause"], result.code) == (None, "program_broken", 1)
    assert "no_such_agent.py" in result.err


def test_a_program_that_fails_after_it_has_seen_the_tools_is_scored(evaluate, run):
    result = evaluate(puppet("call('observe'); import no_such_module"))
    assert (episodes(run)[0]["score"], result.code) == (0, 1)
    assert "No module named 'no_such_module'" in result.err


def test_a_crash_of_the_environment_is_told_as_no_more_than_that(evaluate, run):
    evaluate(puppet("show(call('crash')); call('earn', points=2)"), scenario="debts")
    [line] = episodes(run)
    [told] = shown(line["program"]["output"])
    assert (told["isError"], "secret" in str(told)) == (True, False)
    assert (line["score"], len(line["crashes"])) == (2, 1)


def test_a_flood_of_output_is_cut_to_its_end(evaluate, run):
    evaluate(puppet("sys.stdout.buffer.write(bytes([255]) * 30_000_000 + b'the end')"))
    output = episodes(run)[0]["program"]["output"]
    assert (len(output), output[-7:]) == (16 * 1024, "the end")


def test_no_process_or_folder_outlives_its_episode(evaluate, note):
    assert evaluate(puppet(LEAVES_PROCESSES)).code == 0
    assert is_all_gone(note)


@pytest.mark.parametrize("how", ["terminate", "kill"])
def test_none_outlives_the_command_which_starts_a_stack_with_a_token(note, how):
    command = puppet(f"{LEAVES_PROCESSES}    time.sleep(300)")
    words = ["eval", "--environments", REFUNDS, "--agent", "command", "--command", command]
    with subprocess.Popen([sys.executable, "-m", "deskgym_tools", *words]) as evaluation:
        try:
            eventually(note.exists)
        finally:
            getattr(evaluation, how)()
    eventually(lambda: is_all_gone(note))


def test_a_run_resumes_only_with_the_same_program(evaluate, run):
    script = Path("my agent.sh")
    script.write_text(f"exec {puppet('win()')}")
    assert evaluate("sh 'my agent.sh'", "--seeds", "0-2").code == 0
    whole = episodes(run)
    first_line = (run / "episodes.jsonl").read_text().splitlines(keepends=True)[0]
    (run / "episodes.jsonl").write_text(first_line)
    assert "time_limit" in evaluate("sh 'my agent.sh'", "--seeds", "0-2", "--time-limit", 9).err
    assert "1 of 3 are scored" in evaluate("sh 'my agent.sh'", "--seeds", "0-2").err
    assert episodes(run) == whole
    script.write_text("true")
    assert evaluate("sh 'my agent.sh'", "--seeds", "0-2").code == 1


def test_a_programs_run_is_rescored_and_exported(evaluate, run, model, guarded_address):
    evaluate(puppet("ask(); look_up(); sys.exit(3)"), "--base-url", model.url)
    stack = ("--address", guarded_address, "--token", OPERATOR_TOKEN)
    deskgym("rescore", run, "--out", "again", *stack)
    assert episodes(Path("again")) == episodes(run)
    [chat] = exported(run, "chat")
    assert chat["messages"][2]["tool_calls"][0]["function"]["name"] == "look_up"


@pytest.mark.parametrize(
    ("flags", "message"),
    [
        ("--agent command", "needs --command"),
        ("--agent random --command true", "need --agent command"),
        ("--agent command --command ' '", "name a program"),
        ("--agent command --command no-such-program", "no program on PATH"),
        ("""--agent command --command "sh 'open" """, "no closing quotation"),
        ("--agent command --command 'true | true'", "no shell reads '|'"),
        ("--agent command --command true --time-limit 0", "above 0"),
        ("--agent command --command true --time-limit nan", "above 0"),
        ("--agent command --command true --model small", "need --base-url"),
        ("--agent command --command true --system-prompt Hi", "makes its own requests"),
    ],
)
def test_wrong_flags_are_named(flags, message):
    result = deskgym("eval", *shlex.split(flags))
    assert (result.code, message in result.err) == (1, True), result.err
