"""What a command can't do. Each try aims at a file or a server of the test's own, and is finite."""

import asyncio
import json
import os
import py_compile
import shlex
import socket
import sys
from pathlib import Path

import pytest
import yaml

from agent_client import AsyncClient
from deskgym.authoring import LocalEpisode, Workspace
from deskgym.runtime.sources import Source
from deskgym.runtime.workspace import view
from tests.plugins.careless import call, said, served, write
from tests.workspaces import shells
from tests.workspaces.shells import Shell, is_running, needs_sandbox, sleeper

pytestmark = needs_sandbox


def python(code):
    return f"python -Sc {shlex.quote(code)}"


FORKS = """
import os, time
count = 0
try:
    for count in range(100):
        if not os.fork():
            time.sleep(20)
            os._exit(0)
except BlockingIOError:
    print("refused", count < 16)
"""
SHARED_MEMORY = """
import mmap, time
memory = mmap.mmap(-1, 160 * 2**20)
memory[::4096] = b"x" * (len(memory) // 4096)
time.sleep(20)
"""
DELETED_FILES = """
import tempfile, time
files = [tempfile.TemporaryFile(dir=".") for _ in range(12)]
for file in files:
    file.write(b"x" * 7 * 2**20)
time.sleep(20)
"""
HOLD_50_MB = python("import time; kept = b'x' * 50 * 2**20; time.sleep(20)")
# For each flood: the command, how its result starts, and what it says.
FLOODS = {
    "processes": (python(FORKS), "0 None", "refused True"),
    "memory of one process": (python("b'x' * 200 * 2**20"), "1 None", "MemoryError"),
    "memory of several": (f"for n in 1 2 3; do {HOLD_50_MB} & done; wait", "137 memory", "128 MB"),
    "shared memory": (python(SHARED_MEMORY), "137 memory", "128 MB"),
    "output": ("yes | head -c 30000000; sleep 20", "137 output", "bytes are left out"),
    "one file": ("trap '' XFSZ; truncate -s 20M big; rm big", "0 None", "File too large"),
    "files together": (
        "for n in 1 2 3; do head -c 4000000 /dev/zero > $n; done; sleep 20",
        "137 size",
        "undone: the folder may hold 8 MB in 200 files",
    ),
    "many files": ("touch {1..300}; sleep 20", "137 size", "undone"),
    "/tmp": ("for n in 1 2 3; do head -c 4000000 /dev/zero > /tmp/$n; done", "1 None", "No space"),
    "files in /tmp": ("touch /tmp/{1..300}; sleep 20", "137 size", "200 files"),
}


@pytest.fixture
def episode():
    return LocalEpisode(Shell)


@pytest.fixture
def secret(tmp_path):
    (file := tmp_path / "secret").write_text("the answer")
    return file


class TestWhatItSees:
    def test_no_file_outside(self, episode, secret):
        other = LocalEpisode(Shell).folder / "seed"
        result = episode.call("sh", command=f"cat {secret} ../..{secret} {other} {shells.__file__}")
        assert result.count("No such file") == 4

    def test_nothing_to_write_but_its_folders(self, episode):
        places = ["/new", "/usr/new", "/dev/new", "/etc/new", f"{sys.prefix}/lib/new"]
        result = episode.call("sh", command=f"for it in {' '.join(places)}; do touch $it; done")
        assert result.count("cannot touch") == len(places)

    def test_nothing_that_an_earlier_command_left_outside_the_folder(self, episode):
        assert episode.call("sh", command="touch /tmp/left /dev/shm/left") == "0 None\n"
        assert episode.call("sh", command="ls /tmp/left /dev/shm/left").count("No such file") == 2

    def test_no_server_of_ours(self, episode):
        name = f"\0deskgym-test-{os.getpid()}"
        with socket.create_server(("127.0.0.1", 0)) as tcp, socket.socket(socket.AF_UNIX) as unix:
            unix.bind(name)
            unix.listen()
            for family, address in ("AF_INET", tcp.getsockname()), ("AF_UNIX", name):
                code = f"import socket; socket.socket(socket.{family}).connect({address!r})"
                assert "ConnectionRefusedError" in episode.call("sh", command=python(code))

    def test_no_variable_or_process_of_ours(self, monkeypatch):
        monkeypatch.setenv("A_TOKEN", "the-secret")
        episode = LocalEpisode(Shell)
        command = "(env; cat /proc/*/environ) 2>&1 | grep -ac -e the-[s]ecret; echo /proc/[0-9]*"
        assert episode.call("sh", command=command) == "0 None\n0\n/proc/1 /proc/2\n"

    def test_no_privilege(self, episode):
        result = episode.call("sh", command="id -u; grep CapEff /proc/self/status; unshare -U true")
        _, user, capabilities, unshared = result.splitlines()
        assert int(user) != 0
        assert capabilities == "CapEff:\t0000000000000000"
        assert "Operation not permitted" in unshared

    def test_no_installed_source_or_part_of_deskgym(self, monkeypatch):
        """Two packages that really are installed stand in for those."""
        monkeypatch.setattr(view, "_OUR_PACKAGES", ("yaml",))
        monkeypatch.setattr(view, "installed_sources", lambda: [Source("installed", "hpack", "")])
        monkeypatch.setattr(view, "_installed_paths", view._installed_paths.__wrapped__)
        packages = Path(yaml.__file__).parents[1]
        command = f"cd {packages}; ls -A yaml hpack; ls psutil/__init__.py"
        assert LocalEpisode(Shell).call("sh", command=command).split() == [
            *("0", "None", "hpack:", "yaml:", "psutil/__init__.py")
        ]

    def test_no_served_source_even_in_a_folder_that_is_shown(self, tmp_path):
        members = """
        workspace = Workspace(read_only={"/data": HERE})
        @tool
        async def sh(self, command: str) -> str:
            return (await self.workspace.run(command)).output
        """
        folder = tmp_path / "sources"
        own = write(folder / "own.py", members, top="from deskgym.authoring import Workspace")
        other = write(folder / "other.py", name="other")
        (folder / "rates.txt").write_text("public")
        with served(own, other) as client:
            py_compile.compile(other, folder / "__pycache__" / "other.late.pyc")
            command = "cat /data/*.* /data/__pycache__/* 2>/dev/null"
            assert said(client.reset("case"), "sh", command=command) == "public"


class TestWhatItLeaves:
    @pytest.mark.parametrize(
        ("command", "reason"),
        [
            ("ln -s {secret} out", "a link must"),
            ("ln -s ../../../../../../../..{secret} out", "a link must"),
            ("ln -s . here; ln -s here/../passwd out", "a link must"),
            ("ln -s loop loop", "a link must"),
            ("mkfifo pipe", "pipes and sockets"),
            (python("from socket import *; socket(AF_UNIX).bind('it')"), "pipes and sockets"),
            ("touch $'\\xff' $'a\\nb'", "a name must be UTF-8"),
            (python("import os\nfor _ in range(1100): os.mkdir('d'); os.chdir('d')"), "32 levels"),
            (f"mkdir -p {'/'.join(['n' * 250] * 5)}", "at most 1024 bytes"),
            ("truncate -s 7M a b", "undone"),
        ],
    )
    def test_what_could_harm_a_reader_goes_before_it_reads(self, secret, command, reason):
        class Roomy(Shell):
            workspace = Workspace(size_mb=8)

        episode, command = LocalEpisode(Roomy), command.format(secret=secret)
        assert json.loads(episode.call("read_all", command=command)) == {"seed": "0"}
        assert reason in episode.call("sh", command=command)
        assert secret.read_text() == "the answer"

    def test_a_link_stays_only_while_it_leads_to_a_file_inside(self, episode):
        files = episode.call("read_all", command="mkdir a; ln -s ../seed a/link")
        assert json.loads(files) == {"a/link": "0", "seed": "0"}
        assert "removed 'link'" in episode.call("sh", command="mv a/link .")

    def test_any_mode_can_be_read(self, episode):
        command = "mkdir a; echo 1 > a/b; chmod 4777 seed; chmod 000 a/b a ."
        assert json.loads(episode.call("read_all", command=command)) == {"a/b": "1\n", "seed": "0"}
        modes = episode.call("sh", command="stat -c %a . a a/b seed")
        assert modes.split() == ["0", "None", "755", "755", "644", "755"]

    def test_a_hard_link_becomes_a_copy(self, episode):
        episode.call("sh", command="ln seed twin")
        files = episode.call("read_all", command="echo 1 >> twin")
        assert json.loads(files) == {"seed": "0", "twin": "01\n"}

    def test_a_change_that_keeps_the_size_and_the_time_is_kept(self, episode):
        episode.call("sh", command="cp -p seed /tmp; printf 9 > seed; touch -r /tmp/seed seed")
        assert (episode.folder / "seed").read_text() == "9"

    def test_no_attribute_that_another_episode_could_find(self, episode):
        command = python("import os; os.setxattr('seed', 'user.note', b'x')")
        assert "Operation not supported" in episode.call("sh", command=command)

    @pytest.mark.parametrize("rest", ["sleep 0.1", "sleep 20"])
    def test_no_process(self, episode, rest):
        sleep = sleeper()
        result = episode.call("sh", command=f"(setsid {sleep} &); echo begun; {rest}", timeout=2)
        timed_out = "137 time\nbegun\n[stopped after 2 seconds]"
        assert result == (timed_out if rest == "sleep 20" else "0 None\nbegun\n")
        assert not is_running(sleep)


class TestLimits:
    def test_a_command_that_only_computes_is_stopped_too(self, episode):
        command = "for ((n = 0; n < 20000000; n++)); do :; done"
        assert episode.call("sh", command=command, timeout=0.2).startswith("137 time")

    def test_files_that_are_deleted_but_open_count(self, episode):
        if "tmpfs" in os.popen(f"stat -fc %T {episode.folder}").read():
            pytest.skip("temporary files are in memory here, so no bytes are written to a disk")
        assert episode.call("sh", command=python(DELETED_FILES)).startswith("137 size")

    def test_room_on_the_disk_cannot_be_reserved(self, episode):
        assert "fallocate failed" in episode.call("sh", command="touch a; fallocate -nl 20M a")

    async def test_many_callers_meet_each_limit_and_a_bystander_notices_nothing(self, processes):
        grader = processes.grader(environments=shells.__file__, wait=False)
        service = processes.env(grader, environments=shells.__file__)
        grader.wait()

        async def flood(name):
            command, start, words = FLOODS[name]
            episode = await client.reset("test/shell")
            result = await say(episode, command)
            assert result.startswith(start), (name, result)
            assert words in result, (name, result)
            assert await say(episode, "ls") == "0 None\nseed\n"

        async def say(episode, command):
            return (await episode.step(call("sh", command=command))).observation.message

        async with AsyncClient(service.address, timeout=300) as client:
            bystander = await client.reset("test/shell")
            floods = asyncio.gather(*map(flood, [*FLOODS] * 3))
            for count in range(1, Shell.max_steps):
                command = "echo >> lines; for n in {1..8}; do true & done; wait; wc -l < lines"
                assert await say(bystander, command) == f"0 None\n{count}\n"
                if floods.done():
                    break
                await asyncio.sleep(0.3)
            await floods
