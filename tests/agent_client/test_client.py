import asyncio
import pickle
import random
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest

import agent_client
from agent_client import (
    AsyncClient,
    Client,
    DeskgymError,
    EpisodeNotFound,
    EpisodeOver,
    InboxAction,
    InboxObservation,
    InvalidAction,
    InvalidRequest,
    SetupError,
    StepConflict,
    TasksAction,
    Unavailable,
    UnknownScenario,
)
from deskgym_tools.agents.baselines import BASELINES
from harness.processes import free_port

EASY = "classic/inbox-easy"
BEST = [
    InboxAction(type="reply", email_id="e1"),
    InboxAction(type="reply", email_id="e2"),
    InboxAction(type="delegate", email_id="e3"),
]
REWARDS = pytest.approx([0.5, 0.41, 0.26])


def test_it_lists_the_built_in_suites(client):
    scenarios = client.scenarios()
    suites = [each.name.split("/")[0] for each in scenarios]
    assert suites == ["classic"] * 9 + ["gen"] * 9 + ["books"] * 5 + ["office"] * 11
    assert all(each.description and each.max_steps and each.rules_version for each in scenarios)


def test_an_episode_from_reset_to_close(client):
    episode = client.reset(EASY)
    assert episode.score() == 0
    steps = [episode.step(action) for action in BEST]
    assert [step.reward for step in steps] == REWARDS
    assert [step.done for step in steps] == [False, False, True]
    assert sum(steps[1].components.values()) == pytest.approx(steps[1].reward)
    assert episode.observation is steps[-1].observation
    assert episode.score() == steps[-1].score
    assert (episode.history().actions, episode.history().steps) == (BEST, steps)
    with pytest.raises(EpisodeOver):
        episode.step(BEST[0])
    episode.close()
    episode.close()
    with pytest.raises(EpisodeNotFound):
        episode.score()


def test_a_fork_goes_its_own_way(client):
    episode = client.reset(EASY)
    steps = [episode.step(action) for action in BEST]
    fork = episode.fork(at_step=1)
    assert fork.id != episode.id
    assert fork.observation == steps[0].observation
    assert fork.step({"type": "ignore", "email_id": "e2"}).reward < 0
    assert episode.history().steps == steps
    assert episode.fork().done
    with pytest.raises(InvalidRequest, match="at_step"):
        episode.fork(at_step=4)


def test_a_second_handle_conflicts_until_it_is_refreshed(client):
    episode = client.reset(EASY)
    other = pickle.loads(pickle.dumps(episode))
    episode.step(BEST[0])
    with pytest.raises(StepConflict):
        other.step(BEST[1])
    other.refresh()
    assert other.step(BEST[1]).reward == pytest.approx(0.41)


@pytest.mark.parametrize("scenario", ["classic/inbox-hard", "gen/inbox-medium", "gen/inbox-hard"])
def test_observations_built_from_changes_equal_the_whole_ones(client, scenario):
    for seed in range(15):
        rng, episode, seen = random.Random(seed), client.reset(scenario, seed), []
        while not episode.done:
            observation = episode.step(BASELINES["random"](episode.observation, rng)).observation
            seen.append(observation.model_dump_json())
            assert InboxObservation.model_validate_json(seen[-1]) == observation
            # What an agent does to its lists must not reach the next observation.
            rng.shuffle(observation.inbox)
            observation.goals.clear()
            observation.calendar.clear()
        assert seen == [step.observation.model_dump_json() for step in episode.history().steps]


BAD = [
    (EASY, {"type": "forward", "email_id": "e1"}, "type: .*reply, schedule, delegate or ignore"),
    (EASY, {"type": "reply"}, "email_id"),
    (EASY, {"type": "reply", "email_id": float("nan")}, "email_id"),
    (EASY, {"type": "reply", "email_id": "\ud800"}, "email_id"),
    (EASY, {"type": "reply", "email_id": "e1", "\ud800": 1}, "action|unknown field"),
    (EASY, {"command": "list"}, "command"),
    (EASY, TasksAction(command="list"), "InboxAction"),
    (EASY, None, "InboxAction"),
    ("classic/tasks-easy", {"command": "add"}, "title"),
    ("classic/life-brief", {"content": "x" * 10_000_000}, "content"),
    ("classic/life-week", {"content": "", "scheduled_tasks": [{"task_id": "gym"}]}, "day"),
]


async def test_bad_input_names_its_field_and_harms_no_other_call(address):
    async with AsyncClient(address) as client:

        async def bad(scenario, action, field):
            episode = await client.reset(scenario)
            with pytest.raises(InvalidAction, match=field) as caught:
                await episode.step(action)
            assert len(str(caught.value).encode()) < 500
            return (await client.episode(episode.id)).steps_taken

        async def good():
            return (await (await client.reset(EASY)).step(BEST[0])).reward

        results = await asyncio.gather(*(call for row in BAD for call in (bad(*row), good())))
    assert results == [0, 0.5] * len(BAD)


def test_enumerated_values_may_be_in_any_case(client):
    assert client.reset(EASY).step({"type": " Reply ", "email_id": "e1"}).reward == 0.5


def test_wrong_arguments_say_what_would_be_right(client):
    with pytest.raises(UnknownScenario, match="classic/inbox-easy"):
        client.reset("inbox-easy")
    with pytest.raises(InvalidRequest, match="seed"):
        client.reset(EASY, seed=-1)
    with pytest.raises(InvalidRequest, match="train or test"):
        client.reset(EASY, split="dev")
    with pytest.raises(InvalidRequest, match="TasksObservation"):
        client.reset("classic/tasks-easy", expect=InboxObservation)
    with pytest.raises(SetupError, match="HOST:PORT"):
        Client("http://localhost")


def test_with_nothing_listening_a_call_names_the_address():
    address = f"127.0.0.1:{free_port()}"
    with Client(address, timeout=0.3) as client, pytest.raises(Unavailable, match=address):
        client.scenarios()


async def test_one_handle_sends_its_steps_in_turn(address):
    async with AsyncClient(address) as client, await client.reset(EASY) as episode:
        steps = await asyncio.gather(*map(episode.step, BEST))
    assert [step.reward for step in steps] == REWARDS


def play(client):
    with client.reset(EASY) as episode:
        return [episode.step(action).reward for action in BEST]


def test_threads_share_a_sync_client(client):
    with ThreadPoolExecutor(32) as pool:
        assert list(pool.map(play, [client] * 128)) == [REWARDS] * 128


async def test_the_sync_client_works_inside_a_running_loop(client):
    assert play(client) == REWARDS


def test_errors_survive_pickling():
    kinds = [getattr(agent_client, name) for name in agent_client.__all__]
    for kind in [k for k in kinds if isinstance(k, type) and issubclass(k, DeskgymError)]:
        copy = pickle.loads(pickle.dumps(kind("why", "a_reason", 1.5)))
        assert (type(copy), str(copy), copy.reason, copy.retry_after) == (
            kind,
            "why",
            "a_reason",
            1.5,
        )


def test_importing_it_loads_no_service_and_no_extra():
    code = "import sys, agent_client; print(*{name.partition('.')[0] for name in sys.modules})"
    loaded = set(subprocess.check_output([sys.executable, "-c", code], text=True).split())
    assert "agent_client" in loaded
    assert not loaded & {"env_service", "grader_service", "deskgym_tools"}
    assert not loaded & {"redis", "openai", "ray", "gymnasium", "fastapi", "opentelemetry", "numpy"}


def test_a_type_checker_knows_an_episodes_family(tmp_path, pytestconfig):
    program = tmp_path / "agent.py"
    program.write_text(
        "from agent_client import AsyncClient, Client, LifeObservation, TasksAction\n"
        "async def play(sync: Client, client: AsyncClient, name: str) -> None:\n"
        "    reveal_type(sync.reset('gen/inbox-hard').step({}).observation.inbox[0].urgency)\n"
        "    reveal_type((await client.reset('classic/tasks-easy', seed=1)).observation)\n"
        "    reveal_type(sync.reset(name, expect=LifeObservation).fork().observation)\n"
        "    sync.reset('gen/inbox-hard').step(TasksAction(command='list'))\n"
    )
    command = [sys.executable, "-m", "mypy", "--follow-imports=silent", program]
    checked = subprocess.run(command, capture_output=True, text=True, cwd=pytestconfig.rootpath)
    urgency, tasks, life, wrong, _ = checked.stdout.splitlines()
    assert "float" in urgency
    assert "TasksObservation" in tasks
    assert "LifeObservation" in life
    assert 'incompatible type "TasksAction"' in wrong
