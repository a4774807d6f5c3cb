"""What code leaves in a worker, and what the machine does to one, changes no result."""

import asyncio
import os
import subprocess
import sys

import psutil
import pytest

from agent_client import AsyncClient, Client, EnvironmentFailed, UnknownScenario
from deskgym.runtime.workers.cores import usable_cores
from harness.processes import eventually, flags, free_port, program
from tests.plugins.careless import call, said, served, write

LEAKS = """
@tool
def leak(self, what: str) -> int:
    if what == "descriptors":
        KEPT.extend(open(os.devnull) for _ in range(100))
    elif what == "threads":
        for _ in range(50):
            threading.Thread(target=time.sleep, args=[60], daemon=True).start()
    else:
        os.chdir("/")
    time.sleep(0.002)
    return os.getpid()

@tool
def folder(self) -> str:
    return os.getcwd()

@tool
def poison(self) -> int:
    KEPT.append("poison")
    return os.getpid()

@tool
def suffer(self) -> int:
    assert "poison" not in KEPT
    return os.getpid()
"""


@pytest.fixture(scope="module")
def leaky(tmp_path_factory):
    folder = tmp_path_factory.mktemp("leaks")
    files = write(folder / "a.py", LEAKS, "KEPT = []"), write(folder / "b.py", name="other")
    with served(*files) as client:
        yield client


@pytest.mark.parametrize("what", ["descriptors", "threads", "folder"])
def test_a_worker_that_leaks_is_replaced_and_others_are_untouched(leaky, what):
    episode, other = leaky.reset("case"), leaky.reset("other")
    others_worker, first = said(other, "pid"), said(episode, "leak", what=what)
    for _ in range(30):
        said(episode, "leak", what=what)
    eventually(lambda: not psutil.pid_exists(int(first)))
    assert said(episode, "folder") == os.getcwd()
    assert psutil.pid_exists(int(others_worker))
    assert leaky.reset("office/level-1").finish().done


def test_a_call_that_fails_for_what_others_left_is_tried_in_a_new_worker(leaky):
    episode = leaky.reset("case")
    poisoned = said(episode, "poison")
    assert said(episode, "suffer") != poisoned


WORK = """
timeout = 1.5

@tool
def compute(self, seconds: float, where: str) -> None:
    if where == "here":
        exec(SPIN.format(seconds))
    else:
        subprocess.run([sys.executable, "-Ic", SPIN.format(seconds)], start_new_session=True)

@tool
async def wait_for(self, seconds: float, where: str) -> None:
    if where == "here":
        exec(SPIN.format(seconds))
    else:
        child = await asyncio.create_subprocess_exec(sys.executable, "-Ic", SPIN.format(seconds))
        await child.wait()
"""
NAP = """
max_steps = 300

@tool
def nap(self) -> None:
    time.sleep(0.012)
"""
SPIN = """
SPIN = "import time\\nuntil = time.process_time() + {}\\nwhile time.process_time() < until: pass"
"""


@pytest.fixture(scope="module")
def on_one_core(tmp_path_factory):
    work = write(tmp_path_factory.mktemp("load") / "work.py", WORK, SPIN)
    file = tmp_path_factory.mktemp("load") / "homed.py"
    homed = write(file, NAP, name="homed", instance="list[int]", made="[seed] * 20_000")
    cores = os.sched_getaffinity(0)
    os.sched_setaffinity(0, {max(cores)})  # The services inherit it.
    try:
        with served(work, homed) as client:
            os.sched_setaffinity(0, cores)
            yield client
    finally:
        os.sched_setaffinity(0, cores)


@pytest.mark.parametrize("where", ["here", "in a child"])
@pytest.mark.parametrize("tool", ["compute", "wait_for"])
async def test_waiting_for_a_core_uses_none_of_a_timeout(on_one_core, tool, where):
    async with AsyncClient(on_one_core.address, timeout=250) as client:
        episodes = [await client.reset("case") for _ in range(16)]
        action = call(tool, seconds=0.25, where=where)
        steps = await asyncio.gather(*(episode.step(action) for episode in episodes))
    assert [step.observation.message for step in steps] == ["Done."] * 16


@pytest.mark.parametrize("tool", ["compute", "wait_for"])
def test_a_childs_cpu_time_counts(on_one_core, tool):
    with pytest.raises(EnvironmentFailed, match=r"ran past its timeout of 1\.5 s"):
        on_one_core.reset("case").step(call(tool, seconds=6, where="in a child"))


def test_the_client_waits_for_a_class_whose_timeout_is_longer_than_its_own(tmp_path):
    members = "timeout = 200\n@tool\ndef slow(self) -> None:\n    time.sleep(2)"
    with served(write(tmp_path / "slow.py", members)) as patient:
        episode = patient.reset("case")
        with Client(patient.address, timeout=0.5) as hasty:
            episode._connection = hasty._connection
            assert said(episode, "slow") == "Done."


@pytest.mark.parametrize(
    ("files", "cores"),
    [
        ({"cpu.max": "max 100000", "a/cpu.max": "50000 100000", "a/b/cpu.max": "max 100000"}, 1),
        ({"cpu/cpu.cfs_quota_us": "250000", "cpu/cpu.cfs_period_us": "100000"}, 3),
        ({"cpu/cpu.cfs_quota_us": "-1", "cpu.max": "max 100000"}, 64),
    ],
)
def test_cores_are_counted_from_the_cgroups_quota(tmp_path, monkeypatch, files, cores):
    monkeypatch.setattr(os, "sched_getaffinity", lambda _: range(64))
    for name, text in {**files, "own": "0::/a/b\n"}.items():
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_text(text)
    assert usable_cores(tmp_path, tmp_path / "own") == cores


def test_an_import_that_starts_openmp_leaves_workers_that_can_use_it(tmp_path, monkeypatch):
    monkeypatch.setenv("OMP_NUM_THREADS", "2")
    top = """
        from sklearn.cluster import KMeans
        POINTS = [[n % 2 * 100 + n / 1000] for n in range(2000)]
        MODEL = KMeans(2, n_init=1, random_state=0).fit(POINTS)
    """
    members = "@tool\ndef groups(self) -> int:\n    return len(set(MODEL.predict(POINTS)))"
    with served(write(tmp_path / "groups.py", members, top)) as client:
        assert said(client.reset("case"), "groups") == "2"


def test_workers_run_where_scheduling_calls_are_refused(tmp_path):
    top = """
        def refuse(*_):
            raise PermissionError
        os.sched_setscheduler = os.nice = refuse
    """
    with served(write(tmp_path / "sandboxed.py", top=top)) as client:
        assert said(client.reset("case"), "pid").isdigit()


STARTS = """
timeout = 1

@tool
def hang(self) -> None:
    subprocess.Popen(SLEEP)
    subprocess.run(SLEEP, start_new_session=True)
"""
STARTS_AT_IMPORT = """
SLEEP = ["sleep", "299.{}"]
CHILDREN = subprocess.Popen(SLEEP), subprocess.Popen(SLEEP, start_new_session=True)
"""


def sleepers(mark):
    found = psutil.process_iter(["cmdline"])
    return [each for each in found if each.info["cmdline"] == ["sleep", f"299.{mark}"]]


@pytest.mark.parametrize("end", ["stop", "kill"])
def test_no_program_that_an_import_or_a_tool_starts_outlives_its_service(processes, tmp_path, end):
    mark = free_port()
    file = write(tmp_path / "starts.py", STARTS, STARTS_AT_IMPORT.format(mark))
    env = processes.env(processes.grader(), environments=file)
    with Client(env.address) as client, pytest.raises(EnvironmentFailed, match="timeout"):
        client.reset("case").step(call("hang"))
    eventually(lambda: len(sleepers(mark)) == 2)
    getattr(env, end)()
    eventually(lambda: not sleepers(mark))


def test_a_service_that_is_a_containers_first_process_leaves_no_zombie(processes, tmp_path):
    contained = [program("unshare"), "--map-root-user", "--pid", "--kill-child", "--mount-proc"]
    if subprocess.run([*contained, "true"]).returncode:
        pytest.skip("needs namespaces for users and processes")
    port, grader = free_port(), processes.grader()
    file = write(tmp_path / "starts.py", STARTS, STARTS_AT_IMPORT.format(port))
    options = {"listen": f"127.0.0.1:{port}", "grader": grader.address, "environments": file}
    options["store"] = f"sqlite:///{tmp_path}/s.db"
    env = processes.start([*contained, sys.executable, "-m", "env_service", *flags(options)], port)
    (service,) = psutil.Process(env.pid).children()

    def has_zombies():
        everyone = psutil.process_iter(["status"])  # It leaves out those that end meanwhile.
        zombies = {each.pid for each in everyone if each.info["status"] == psutil.STATUS_ZOMBIE}
        return any(each.pid in zombies for each in service.children(recursive=True))

    with Client(env.address) as client:
        with pytest.raises(EnvironmentFailed, match="timeout"):
            client.reset("case").step(call("hang"))
        eventually(lambda: len(sleepers(port)) == 2 and not has_zombies())
        (template,) = service.children()
        template.kill()
        eventually(lambda: not template.is_running() and not has_zombies())


def test_an_episode_of_the_office_loads_no_other_package_of_ours(processes):
    services = processes.pair()
    with Client(services[0].address) as client:
        client.reset("office/level-1").finish()
        assert [len(psutil.Process(it.pid).children()) for it in services] == [1, 1]
        with pytest.raises(UnknownScenario, match="try books/level-1"):
            client.reset("book/level-1")


async def test_episodes_that_keep_their_worker_busy_do_not_starve_a_newcomer(on_one_core):
    """Their calls prefer the worker that has their instance, and a reset prefers none."""
    steps, overtaken_by = 0, []

    async def play(episode):
        nonlocal steps
        while len(overtaken_by) < 10 and not episode.done:
            await episode.step(call("nap"))
            steps += 1

    async with AsyncClient(on_one_core.address, timeout=250) as client:
        players = [asyncio.create_task(play(await client.reset("homed", n))) for n in range(4)]
        for seed in range(100, 110):
            await asyncio.sleep(0.2)
            before = steps
            await client.reset("homed", seed)
            overtaken_by.append(steps - before)
        await asyncio.gather(*players)
    assert max(overtaken_by) < 600  # of their 1,200 steps
