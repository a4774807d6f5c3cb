"""How `deskgym play` reads a person's lines. test_commands.py runs the command itself."""

import io

import pytest

from agent_client import InvalidAction
from deskgym_tools.terminal import actions
from deskgym_tools.terminal.calls import read_line
from deskgym_tools.terminal.play import play_in_terminal


@pytest.fixture(scope="module")
def kinds(plugin_client):
    with plugin_client.reset("test/kinds") as episode:
        return episode.observation


@pytest.mark.parametrize(
    ("line", "arguments"),
    [
        ("add 5", {"amount": 5}),
        ("ADD\t-5  2", {"amount": -5, "times": 2}),
        ("add times=2 amount = 5", {"amount": 5, "times": 2}),
        ('add {"amount": 5}', {"amount": 5}),
        ("search Ana's 2 notes limit=1", {"query": "Ana's 2 notes", "limit": 1}),
        ("search “limit=1” 4", {"query": "limit=1", "limit": 4}),
        ("search 007", {"query": "007"}),
        ("setnote why null", {"key": "why", "value": None}),
        ('setNote why "5"', {"key": "why", "value": "5"}),
        ('draw [{"x": 1, "y": 2}] closed=true', {"points": [{"x": 1, "y": 2}], "closed": True}),
        ("add", {"amount": 7}),
    ],
)
def test_a_call_is_read_as_people_type_it(kinds, line, arguments):
    answers = iter(["7", ""])
    assert read_line(line, kinds, lambda prompt: next(answers)).arguments == arguments


@pytest.mark.parametrize(
    ("line", "said"),
    [("add 1 2 3", "one value too many"), ("add much=1", "unknown argument"), ("go", "use add,")],
)
def test_a_slip_is_named(kinds, line, said):
    with pytest.raises(InvalidAction, match=said):
        read_line(line, kinds, input)


@pytest.mark.parametrize(
    ("scenario", "lines", "action"),
    [
        *(
            ("classic/inbox-easy", [f"reply {typed}"], {"type": "reply", "email_id": "e2"})
            for typed in ("e2", "E2", "[e2]", " 2")
        ),
        ("classic/inbox-easy", ["ignore a;b"], {"type": "ignore", "email_id": "a;b"}),
        ("classic/tasks-easy", ["list"], {"command": "list"}),
        (
            "classic/tasks-easy",
            ["add “Pay rent”; ; noon; or later"],
            {"command": "add", "title": "Pay rent", "deadline": "noon; or later"},
        ),
        ("classic/life-week", ["Rest; then work.", "", "", ""], {"content": "Rest; then work."}),
        (
            "classic/life-week",
            ["Hello.", "grounding", "exam, work health", "gym friday early morning,"],
            {
                "content": "Hello.",
                "emotional_mode": "grounding",
                "target_domains": ["exam", "work", "health"],
                "scheduled_tasks": [
                    {"task_id": "gym", "day": "friday", "time_block": "early morning"}
                ],
            },
        ),
    ],
)
def test_a_typed_familys_action_is_read_from_its_shorthand(client, scenario, lines, action):
    line, *answers = lines
    with client.reset(scenario) as episode:
        assert actions.read_line(line, episode.observation, lambda _: answers.pop(0)) == action
    assert answers == []


@pytest.fixture
def play(plugin_client, monkeypatch, capsys):
    def play(episode, *lines):
        monkeypatch.setattr("sys.stdin", io.StringIO("".join(f"{line}\n" for line in lines)))
        with episode:
            play_in_terminal(episode)
        return " ".join(capsys.readouterr().out.split())

    return play


def test_a_plain_line_is_said_and_quitting_gets_the_last_grade(plugin_client, play):
    episode = plugin_client.reset("test/chat")
    name = episode.fork().step({"tool": "who"}).observation.message.split()[0]
    shown = play(episode, "help say", "Who is it?", f"Hello, {name}!", "quit")
    assert "text (string)" in shown
    assert shown.count("Go on.") == 2
    assert shown.endswith("Score: 1.000")


def test_a_crash_uses_no_step_and_play_goes_on(plugin_client, play):
    shown = play(plugin_client.reset("test/faults"), "fail", "ok", "ok", "ok")
    assert "No step used" in shown
    assert shown.endswith("Score: 1.000")
