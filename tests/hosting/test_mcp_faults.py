"""A server that fails to start, hangs, dies or prints junk gives one clear error, and no reward."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from deskgym.authoring import Image, LocalEpisode
from deskgym.errors import EnvironmentFailed, EpisodeLost, SetupError
from deskgym.hosting import McpHost
from tests.hosting.hosted_examples import ROOT, side_folder
from tests.plugins.careless import call, said, served

SERVER = Path(__file__).with_name("faulty_server.py")
SOURCE = '''
import sys
from pathlib import Path
from deskgym.hosting import McpHost

class Faulty(McpHost[int, None]):
    """A case. Some seeds keep its server from starting."""
    name = "faulty"
    command = [sys.executable, str(Path(__file__).parent.parent / "server" / "main.py")]
    deterministic = True
    timeout = 3
    @classmethod
    def generate(cls, seed, split, draws):
        return seed
    def start(self):
        self.command = [*self.command, ["", "die", "hang", "junk"][self.instance]]
        return "Go."
    def grade(self):
        return 1

class Outside(Faulty):
    name = "outside"
    deterministic = False
    async def start(self):
        return super().start() + await self.call("count.up")
'''


class Case(McpHost[int, None]):
    """A case."""

    command = (sys.executable, SERVER)

    @classmethod
    def generate(cls, seed, split, draws):
        return seed

    def start(self):
        return "Go."

    def grade(self):
        return 0


def host(**members):
    return type("Case", (Case,), {"name": "case"} | members)


def write_source(folder):
    for name in ("server", "source"):
        (folder / name).mkdir()
    shutil.copy(SERVER, folder / "server" / "faults.py")
    (folder / "server" / "main.py").write_text("import faults\n")
    (folder / "source" / "faulty.py").write_text(SOURCE)
    return folder / "source" / "faulty.py"


@pytest.fixture(scope="module")
def client(tmp_path_factory):
    with served(write_source(tmp_path_factory.mktemp("mcp"))) as client:
        yield client


def test_local_every_page_of_tools_is_offered_and_results_keep_their_kind():
    with LocalEpisode(host(variables={"GIVEN": "yes"})) as episode:
        assert episode.tools[-3:] == ["picture", "count_up", "variable"]
        assert [episode.call(tool) for tool in ("count_up", "blank", "variable")] == [
            *("1", "1", "yes")
        ]
        assert episode.call("picture") == "1\n[audio/wav content, which can't be shown]"
        assert episode.images == [Image(b"GIF89a", "image/gif")]
        assert episode.step(call("refuse"))[1:] == ("1", True)
        assert episode.step(call("error"))[1:] == ("Not today.", True)


@pytest.mark.parametrize(
    ("command", "message"),
    [
        ("python server.py", "needs `command` to be a list"),
        (["no-such-server"], "no-such-server can't be run: No such file or directory"),
        ([sys.executable, "server.py"], "server ended: .*can't open file .* give absolute paths"),
        ([sys.executable, SERVER, "die"], "server ended: the secret is 42"),
        ([sys.executable, SERVER, "junk"], "not MCP: Listening on stdio"),
        ([sys.executable, SERVER, "hang"], "no answer within the class's timeout of 1 s"),
    ],
)
def test_local_a_server_that_never_starts_is_one_line_at_loading(command, message, capfd, caplog):
    with pytest.raises(SetupError, match=rf"faults.py:\d+: Case .*{message}") as raised:
        LocalEpisode(host(command=command, timeout=1 if "hang" in command else 60))
    assert "\n" not in str(raised.value)
    assert (capfd.readouterr().err, caplog.text) == ("", "")


@pytest.mark.parametrize(("tool", "error"), [("die", EpisodeLost), ("junk", EnvironmentFailed)])
def test_local_a_fault_in_a_call_raises(tool, error):
    with LocalEpisode(host()) as episode, pytest.raises(error, match="the MCP server"):
        episode.call(tool)


def test_grade_is_told_that_it_has_no_server():
    async def grade(self):
        return int(await self.call("count.up"))

    with pytest.raises(EnvironmentFailed, match="can't be reached from `grade`"):
        LocalEpisode(host(grade=grade)).finish()


def test_the_client_of_mcp_2_does_the_same():
    packages = side_folder(".venv-mcp2/lib/*/site-packages")
    script = f"""if True:
        import importlib.metadata, pytest
        assert importlib.metadata.version("mcp").startswith("2.")
        raise SystemExit(pytest.main([{__file__!r}, "-qk", "test_local", "-pno:cacheprovider"]))
    """
    variables = os.environ | {"PYTHONPATH": str(packages)}
    command = [sys.executable, "-c", script]
    ended = subprocess.run(command, cwd=ROOT, env=variables, capture_output=True, text=True)
    assert "9 passed" in ended.stdout, ended.stdout + ended.stderr


@pytest.mark.parametrize(
    ("seed", "message"),
    [(1, "the MCP server ended"), (2, "past its timeout of 3 s"), (3, "something that is not MCP")],
)
def test_a_server_that_does_not_start_fails_the_reset(client, seed, message):
    with pytest.raises(EnvironmentFailed, match=f"`start` .*{message}") as raised:
        client.reset("faulty", seed=seed)
    assert "secret" not in str(raised.value)


@pytest.mark.parametrize(
    ("tool", "message"),
    [("die", "the MCP server ended"), ("hang", "past its timeout"), ("junk", "that is not MCP")],
)
def test_a_call_that_breaks_the_server_pays_nothing_and_the_episode_goes_on(client, tool, message):
    episode = client.reset("faulty")
    with pytest.raises(EnvironmentFailed, match=f"`{tool}` .*{message}"):
        episode.step(call(tool))
    assert episode.score() == 0
    assert said(episode, "count_up") == "1"


def test_without_determinism_a_dead_server_loses_the_episode(client):
    episode = client.reset("outside")
    assert (episode.observation.instructions, said(episode, "count_up")) == ("Go.1", "2")
    with pytest.raises(EpisodeLost, match="the MCP server ended"):
        episode.step(call("die"))


def test_the_hash_covers_the_servers_code_and_no_episode_runs_other_code_under_it(client, tmp_path):
    def version(client):
        return next(it.rules_version for it in client.scenarios() if it.name == "faulty")

    with served(write_source(tmp_path)) as other:
        assert version(other) == version(client)
        module = tmp_path / "server" / "faults.py"
        module.write_text(module.read_text().replace("count = 0", "count = 10"))
        episode = other.reset("faulty")
        assert version(other) != version(client)
        assert episode.rules_version == version(other)
