"""A workspace in `LocalEpisode`: the folder is state."""

import gc
import json

import pytest

from deskgym.authoring import Environment, LiveEnvironment, LocalEpisode, Workspace, tool
from deskgym.errors import EnvironmentFailed, SetupError
from tests.workspaces.shells import Shell, is_running, needs_sandbox, sleeper


@needs_sandbox
class TestTheFolder:
    def test_it_lasts_from_step_to_step_and_is_graded(self):
        episode = LocalEpisode(Shell, seed=7)
        assert episode.call("sh", command="cat seed; pwd; exit 3") == "3 None\n7/workspace\n"
        assert episode.score.value == 0
        episode.call("sh", command="echo 42 > answer")
        assert episode.score.value == 1
        assert (episode.folder / "answer").read_text() == "42\n"

    def test_commands_run_on_a_python_that_lacks_linuxs_newer_calls(self, monkeypatch):
        for name in "os.memfd_create", "os.pidfd_open", "signal.pidfd_send_signal":
            monkeypatch.delattr(name, raising=False)
        sleep = sleeper()
        assert LocalEpisode(Shell).call("sh", command=f"{sleep} & echo 1") == "0 None\n1\n"
        assert not is_running(sleep)

    def test_what_grade_does_is_thrown_away(self):
        episode = LocalEpisode(Shell)
        for _ in range(2):
            assert episode.call("sh", command="ls") == "0 None\nseed\n"
            assert episode.score.feedback == "seed\n"

    def test_a_refusal_or_a_crash_puts_it_back(self):
        episode = LocalEpisode(Shell)
        episode.call("sh", command="mkdir -p a/b; echo 1 > a/b/c")
        listing = "ls -lR --time-style=full-iso; cat seed a/b/c"
        before = episode.call("sh", command=listing)
        spoil = "rm -r a; echo 2 > a; echo 3 >> seed; mkdir new"
        assert episode.call("sh", command=spoil, then="refuse") == "refused"
        assert episode.call("sh", command=listing) == before
        with pytest.raises(RuntimeError, match="crashed"):
            episode.call("sh", command=spoil, then="crash")
        assert episode.call("sh", command=listing) == before

    def test_commands_can_change_what_the_class_wrote(self):
        episode = LocalEpisode(Shell)
        episode.call("write", name="note", text="a")
        assert episode.call("sh", command="echo b >> note; cat note") == "0 None\nab\n"

    def test_a_later_change_has_a_later_time(self):
        episode = LocalEpisode(Shell)
        episode.call("sh", command="touch old")
        episode.call("sh", command="touch new")
        assert episode.call("sh", command="ls -t") == "0 None\nnew\nold\nseed\n"

    def test_solve_plays_as_the_calls_would(self):
        episode = LocalEpisode(Shell)
        assert episode.solve().value == 1
        assert (episode.folder / "answer").read_text() == "42\n"

    def test_a_connection_that_was_left_open_loses_nothing(self):
        episode = LocalEpisode(Shell)
        episode.call("sql", statement="CREATE TABLE t AS SELECT 5")
        assert sorted(path.name for path in episode.folder.iterdir()) == ["db", "seed"]
        assert episode.call("sql", statement="SELECT * FROM t") == "[(5,)]"

    def test_the_class_cannot_overfill_it(self):
        episode = LocalEpisode(Shell)
        with pytest.raises(EnvironmentFailed, match="may hold 8 MB in 200 files"):
            episode.call("write", name="big", text="x", times=9 * 2**20)
        assert json.loads(episode.call("read_all")) == {"seed": "0"}

    def test_it_goes_with_the_episode(self):
        episode = LocalEpisode(Shell)
        folder = episode.folder
        del episode
        gc.collect()
        assert not folder.parents[2].exists()


@needs_sandbox
class TestCommands:
    def test_python_is_ours_with_its_packages(self):
        command = "python -c 'import yaml, sys; print(sys.version_info >= (3, 11))'; whoami"
        assert LocalEpisode(Shell).call("sh", command=command) == "0 None\nTrue\nagent\n"

    def test_errors_come_with_the_output(self):
        command = "echo a; echo b >&2; echo c > /dev/stderr; printf '\\xff'; kill -9 $$"
        assert LocalEpisode(Shell).call("sh", command=command) == "137 None\na\nb\nc\n\ufffd"

    @pytest.mark.parametrize("command", ["echo \0", "#" * 200_000])
    def test_one_that_cannot_be_run_is_a_result(self, command):
        assert LocalEpisode(Shell).call("sh", command=command).startswith("126 None\n[not run")

    def test_a_timeout_must_be_within_that_of_the_call(self):
        with pytest.raises(EnvironmentFailed, match="below the class's `timeout`, which is 30"):
            LocalEpisode(Shell).call("sh", command="true", timeout=30)

    def test_input_arguments_and_more_folders(self, tmp_path):
        (data := tmp_path / "data").mkdir()
        (data / "rates").write_text("1.5\n")

        class Rates(Shell):
            workspace = Workspace(read_only={"/data": data})

            @tool
            async def cat(self) -> str:
                """Reads its input and the rates."""
                return (await self.workspace.run(["cat", "-", "/data/rates"], stdin="é ")).output

        episode = LocalEpisode(Rates)
        assert episode.call("cat") == "é 1.5\n"
        assert "Read-only file system" in episode.call("sh", command="touch /data/new")


class TestMistakes:
    @pytest.mark.parametrize(
        ("options", "message"),
        [
            ({"size_mb": 0}, "size_mb is 0: use a whole number from 1 to 1024"),
            ({"processes": "9"}, "use a whole number from 4"),
            ({"read_only": ["/srv"]}, "say where each folder appears"),
            ({"read_only": {"/workspace/in": "."}}, "nothing can appear at"),
            ({"read_only": {"/data": "no-such-folder"}}, "there is no folder"),
        ],
    )
    def test_wrong_options(self, options, message):
        with pytest.raises(ValueError, match=message):
            Workspace(**options)

    def test_a_missing_module_refuses_the_scenario(self):
        class Needy(Shell):
            workspace = Workspace(needs={"no_such_module": "pip install it"})

        with pytest.raises(SetupError, match=r"refused: .* no_such_module: pip install it"):
            LocalEpisode(Needy)

    def test_a_live_environment_has_none(self):
        class Both(Shell, LiveEnvironment):
            pass

        with pytest.raises(SetupError, match="is a LiveEnvironment with a Workspace"):
            LocalEpisode(Both)

    def test_the_name_is_not_reserved(self):
        class Own(Environment[int, None]):
            """Has a tool named workspace."""

            name = "test/own"
            generate, start, grade = classmethod(lambda *_: 0), lambda _: "Go.", lambda _: 0

            @tool
            def workspace(self) -> str:
                """Names it."""
                return "sales"

        assert LocalEpisode(Own).call("workspace") == "sales"
