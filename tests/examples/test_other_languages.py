"""The commands of docs/other-languages.md, run as written against real services."""

import json
import os
import re
import shutil
import subprocess
from pathlib import Path

import pytest

from agent_client import Client, InboxObservation, TasksObservation
from tests.examples.lossy_route import LossyRoute
from tests.processes import Processes, program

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
def service(tmp_path_factory):
    with Processes(tmp_path_factory.mktemp("stack")) as processes:
        grader = processes.grader(wait=False, operator_token="operator")
        yield processes.env(grader, operator_token="operator", agent_token="agent")


@pytest.fixture(scope="module", params=NEEDS)
def agent(request, tmp_path_factory):
    """Builds an example outside the checkout, from its sources alone. Gives a way to run it."""
    for name in NEEDS[request.param]:
        program(name)
    enter, build, run = commands_under(request.param).splitlines()
    example = enter.removeprefix("cd ")
    built = (ROOT / example / ".gitignore").read_text().replace("/", "").split()
    folder = tmp_path_factory.mktemp("example")
    shutil.copytree(ROOT / "protos", folder / "protos")
    shutil.copytree(ROOT / example, folder / example, ignore=shutil.ignore_patterns(*built))
    result = shell(build, folder / example, **QUICK_BUILDS)
    assert result.returncode == 0, result.stdout + result.stderr
    return lambda address, token: shell(
        run, folder / example, DESKGYM_ADDRESS=address, DESKGYM_TOKEN=token
    )


def act(seen):
    """The examples' policy."""
    if isinstance(seen, InboxObservation):
        return {"type": "reply", "email_id": next(e.id for e in seen.inbox if not e.handled)}
    if isinstance(seen, TasksObservation):
        titles = re.findall(r'"([^"]+)"', seen.request)[seen.step :]
        return {"command": "add", "title": titles[0]} if titles else {"command": "list"}
    return {
        "content": "Here is the plan. Keep Sunday evening free to rest.",
        "scheduled_tasks": [
            {"task_id": task.task_id, "day": block.day, "time_block": block.time_block}
            for task, block in zip(seen.pending_tasks, seen.available_time_blocks, strict=False)
        ],
    }


def played_in_python(client, scenario):
    episode, steps = client.reset(scenario, seed=7), []
    while not (steps and steps[-1].done):
        steps.append(episode.step(act(episode.observation)))
    episode.close()
    assert any(step.reward for step in steps), "rewards of 0 would prove nothing"
    return [(scenario, index, step.reward, step.score) for index, step in enumerate(steps)]


def test_an_agent_earns_pythons_rewards_through_lost_replies_and_a_crash(agent, service):
    with Client(service.address, "operator") as client:
        expected = [
            step
            for scenario in ("gen/inbox-easy", "gen/tasks-easy", "gen/life-week")
            for step in played_in_python(client, scenario)
        ]
        before = client.activity()
        # The reset's reply is lost. The service dies with step 1 stored and unanswered. Then that
        # answer is lost five more times, which gRPC's own retries would not outlast.
        with LossyRoute(service, lose={0, *range(4, 9)}, crash=3) as route:
            result = agent(route.address, "agent")
        after = client.activity()

    assert result.returncode == 0, result.stderr
    assert route.turned_away.is_set()
    assert result.stderr.count("retrying") >= 7
    lines = [line.split()[::2] for line in result.stdout.splitlines()]
    assert [(name, int(n), float(r), float(s)) for name, n, r, s in lines] == expected
    assert after.total_steps - before.total_steps == len(expected)
    assert after.live_episodes == before.live_episodes


@pytest.mark.parametrize(("token", "cause"), [("other", "the token is wrong"), ("", "token")])
def test_an_agent_stops_at_once_without_the_right_token(agent, service, token, cause):
    result = agent(service.address, token)
    assert (result.returncode, result.stdout) == (1, "")
    assert cause in result.stderr
    assert "retrying" not in result.stderr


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
