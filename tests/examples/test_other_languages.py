"""The commands of docs/other-languages.md, run as written against real services."""

import asyncio
import functools
import json
import os
import re
import shutil
import subprocess
from pathlib import Path

import pytest

from agent_client import AsyncClient, Client, InboxObservation, TasksObservation, ToolObservation
from agent_client._connection import _RETRIED
from deskgym_tools.load.driver import Plan
from deskgym_tools.load.scripts import record
from harness.go_driver import drive
from harness.measuring import System
from harness.processes import Processes, program
from tests.examples.lossy_route import LossyRoute
from tests.examples.moody_front import HINT_SECONDS, MoodyFront
from tests.operations.test_tls import Identity

ROOT = Path(__file__).parents[2]
PAGE = (ROOT / "docs/other-languages.md").read_text()
NEEDS = {"Go": ["go", "buf"], "TypeScript": ["node", "npm"], "Java": ["java", "mvn"]}
# The agents run for a moment, so optimising them would cost more than it saves.
QUICK_BUILDS = {
    "CGO_ENABLED": "0",
    "GOFLAGS": "-buildvcs=false '-gcflags=all=-N -l -dwarf=false'",
    "GOGC": "400",
    "MAVEN_OPTS": "-XX:TieredStopAtLevel=1 -XX:+UseSerialGC",
}
SCENARIOS = [
    "classic/inbox-hard",
    "gen/tasks-easy",
    "shop/refunds",
    "shop/refunds",
    "gen/life-week",
]

pytestmark = pytest.mark.timeout(900)  # The first build downloads and compiles gRPC.


def commands_under(heading):
    return re.search(rf"^#+ {heading}$.*?```sh\n(.*?)```", PAGE, re.M | re.S)[1]


def shell(commands, folder, **variables):
    return subprocess.run(
        ["bash", "-ec", commands],
        cwd=folder,
        env=os.environ | variables,
        capture_output=True,
        text=True,
    )


@pytest.fixture(scope="module")
def stack(tmp_path_factory):
    """Gives a way to start environment services, which share a grader and a store."""
    shared = {
        "operator_token": "operator",
        "environments": ROOT / "examples/environments/refunds.py",
    }
    with Processes(tmp_path_factory.mktemp("stack")) as processes:
        grader = processes.grader(wait=False, **shared)
        yield functools.partial(processes.env, grader, agent_token="agent", **shared)


@pytest.fixture(scope="module")
def service(stack):
    return stack()


@pytest.fixture(scope="module")
def over_tls(stack, tmp_path_factory):
    """The variables that reach a service with mutual TLS."""
    folder = tmp_path_factory.mktemp("tls")
    ca = Identity(folder, "ca")
    server, caller = Identity(folder, "server", ca), Identity(folder, "caller", ca)
    port = stack(tls_cert=server.cert, tls_key=server.key, tls_client_ca=ca.cert).port
    return {"address": f"localhost:{port}", "ca": ca.cert, "cert": caller.cert, "key": caller.key}


@pytest.fixture(scope="module")
def built(tmp_path_factory):
    """Builds an example once, outside the checkout, from its sources alone. Gives its folder."""

    @functools.cache
    def build(language):
        for name in NEEDS[language]:
            program(name)
        enter, command, _ = commands_under(language).splitlines()
        example = enter.removeprefix("cd ")
        folder = tmp_path_factory.mktemp("example")
        outputs = (ROOT / example / ".gitignore").read_text().replace("/", "").split()
        shutil.copytree(ROOT / "protos", folder / "protos")
        shutil.copytree(
            ROOT / example,
            folder / example,
            ignore=lambda at, _: outputs if Path(at) == ROOT / example else [],
        )
        result = shell(command, folder / example, **QUICK_BUILDS)
        assert result.returncode == 0, result.stdout + result.stderr
        return folder / example

    return build


@pytest.fixture(params=NEEDS)
def agent(request, built):
    """Gives a way to run an example, with settings such as `token` for DESKGYM_TOKEN."""
    folder, command = built(request.param), commands_under(request.param).splitlines()[-1]

    def run(address, token="agent", **settings):
        settings |= {"address": address, "token": token}
        variables = {f"DESKGYM_{name.upper()}": str(value) for name, value in settings.items()}
        return shell(command, folder, JAVA_TOOL_OPTIONS=QUICK_BUILDS["MAVEN_OPTS"], **variables)

    return run


def act(seen):
    """The examples' policy."""
    if isinstance(seen, InboxObservation):
        return {"type": "reply", "email_id": next(e.id for e in seen.inbox if not e.handled)}
    if isinstance(seen, TasksObservation):
        titles = re.findall(r'"([^"]+)"', seen.request)[seen.step :]
        return {"command": "add", "title": titles[0]} if titles else {"command": "list"}
    if isinstance(seen, ToolObservation):
        if not seen.step:
            return {"tool": "look_up", "arguments": {"order_id": seen.instructions.split()[1]}}
        cents, days = map(int, re.findall(r"\d+", seen.message))
        return {"tool": "settle", "arguments": {"cents": cents}} if days <= 30 else None
    return {
        "content": "Here is the plan. Keep Sunday evening free to rest.",
        "scheduled_tasks": [
            {"task_id": task.task_id, "day": block.day, "time_block": block.time_block}
            for task, block in zip(seen.pending_tasks, seen.available_time_blocks, strict=False)
        ],
    }


@pytest.fixture(scope="module")
def expected(service):
    """Every step of the same episodes, played in Python."""
    played, finished = [], 0
    with Client(service.address, "agent") as client:
        for seed, scenario in enumerate(SCENARIOS):
            episode, steps = client.reset(scenario, seed=seed), []
            while not (steps and steps[-1].done):
                action = act(episode.observation)
                steps.append(episode.step(action) if action else episode.finish())
                finished += not action
            episode.close()
            played += [(scenario, seed, n, step.reward, step.score) for n, step in enumerate(steps)]
    rewarded = {scenario for scenario, _, _, reward, _ in played if reward}
    assert (rewarded, finished) == (set(SCENARIOS), 1), "these episodes would prove too little"
    return sorted(played)


def steps_of(result):
    assert result.returncode == 0, result.stderr
    lines = [line.split()[::2] for line in result.stdout.splitlines()]
    return sorted((name, int(seed), int(n), float(r), float(s)) for name, seed, n, r, s in lines)


def test_an_agent_earns_pythons_rewards_through_lost_replies_and_a_crash(agent, service, expected):
    with Client(service.address, "operator") as client:
        before = client.activity()
        # The first resets' reply is lost. The service dies with steps stored and unanswered. Then
        # five more replies are lost, which gRPC's own retries would not outlast.
        with LossyRoute(service, lose={0, *range(7, 12)}, crash=6) as route:
            result = agent(route.address)
        after = client.activity()

    assert steps_of(result) == expected
    assert route.turned_away.is_set()
    assert result.stderr.count("retrying") >= 7
    assert after.total_steps - before.total_steps == len(expected)
    assert after.live_episodes == before.live_episodes


def test_an_agent_batches_and_outlasts_refusals_and_draining(agent, service, expected):
    with MoodyFront(service, refusals=sorted(_RETRIED), drains_after=15) as front:
        result = agent(front.address)

    assert steps_of(result) == expected
    assert all(f"ERROR_REASON_{reason.upper()}" in result.stderr for reason in _RETRIED)
    assert front.waited_after_overload >= HINT_SECONDS
    assert front.streams == 2
    assert front.largest_batch > 1


def test_an_agent_stops_at_once_at_a_lasting_failure(agent, service):
    with MoodyFront(service, refusals=["judge_refused"]) as front:
        result = agent(front.address)
    assert result.returncode == 1
    assert "ERROR_REASON_JUDGE_REFUSED" in result.stderr
    assert "retrying" not in result.stderr


def test_an_agent_plays_over_mutual_tls(agent, over_tls, expected):
    assert steps_of(agent(**over_tls)) == expected


def test_an_agent_gives_up_in_time_on_a_service_that_it_cannot_trust(agent, over_tls, tmp_path):
    result = agent(**over_tls | {"ca": Identity(tmp_path, "other").cert}, timeout=1)
    assert (result.returncode, result.stdout) == (1, "")
    assert "no answer in time" in result.stderr


@pytest.mark.parametrize(("token", "cause"), [("other", "the token is wrong"), ("", "token")])
def test_an_agent_stops_at_once_without_the_right_token(agent, service, token, cause):
    result = agent(service.address, token)
    assert (result.returncode, result.stdout) == (1, "")
    assert cause in result.stderr
    assert "retrying" not in result.stderr


def test_the_go_driver_counts_steps_and_catches_a_wrong_reward(built, service, monkeypatch, capfd):
    async def recorded():
        async with AsyncClient(service.address, "operator") as client:
            return await record(client, ["classic/inbox-hard", "gen/inbox-hard"], 4)

    monkeypatch.setenv("DESKGYM_TOKEN", "agent")
    scripts, plan = asyncio.run(recorded()), Plan(agents=8, seconds=1, warm_up=0)
    run = functools.partial(drive, built("Go") / "load", System(service.address, None, {}))
    with Client(service.address, "operator") as client:
        before = client.activity()
        sample = run(scripts, plan)
        after = client.activity()
    assert 0 < sample.steps_per_second < after.total_steps - before.total_steps
    assert after.live_episodes == before.live_episodes

    scripts[0].rewards[-1] += 0.001
    with pytest.raises(RuntimeError):
        run(scripts, plan)
    assert "wrong reward" in capfd.readouterr().err


def test_grpcurl_plays_a_whole_episode(service, tmp_path):
    program("grpcurl")
    with Client(service.address, "agent") as client:
        client.reset("classic/tasks-easy").close()  # grpcurl would not wait for the grader.
    commands = commands_under("An episode in grpcurl")
    result = shell(commands, tmp_path, DESKGYM_ADDRESS=service.address, DESKGYM_TOKEN="agent")

    assert result.returncode == 0, result.stderr
    _, *steps, score, closed = json.loads("[" + result.stdout.replace("}\n{", "},{") + "]")
    assert [step["grade"]["reward"] for step in steps] == pytest.approx([0.4, 0.4, 0.2])
    assert steps[-1]["grade"]["terminated"]
    assert (score, closed) == ({"score": 1}, {})
