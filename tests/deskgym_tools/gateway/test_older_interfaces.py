import pytest
from openenv.core.generic_client import GenericEnvClient

from deskgym_tools.gateway.older.life import SUB_SCORES
from grader_service.rubrics.life import WEIGHTS
from tests.gateways import best_play

REPLY = {"type": "reply", "email_id": "e1"}


@pytest.mark.parametrize(
    ("method", "task", "score"),
    [("GET", "easy", 0.9058), ("POST", "medium", 0.8688), ("GET", " Hard", 0.7393)],
)
def test_inbox_gives_the_rewards_of_grpc(http, client, method, task, score):
    actions, expected = best_play(client, f"classic/inbox-{task.strip().lower()}")
    assert http.request(method, "/inbox/reset", params={"task": task}).json()["step"] == 0
    results = [http.post("/inbox/step", json=action).json() for action in actions]
    assert results[-1].keys() == {"observation", "reward", "done", "info"}
    assert [(r["observation"], r["reward"], r["done"]) for r in results] == [
        (step.observation.model_dump(), step.reward, step.done) for step in expected
    ]
    assert http.get("/inbox/grade").json() == {"score": pytest.approx(score, abs=1e-4)}
    assert http.post("/inbox/step", json=REPLY).json()["reason"] == "episode_over"


def test_inbox_lists_its_tasks_and_names_them_to_a_wrong_one(http):
    listed = [
        (task["name"], task["max_steps"]) for task in http.get("/inbox/tasks").json()["tasks"]
    ]
    assert listed == [("easy", 6), ("medium", 8), ("hard", 8)]
    assert "use easy, medium or hard" in http.get("/inbox/reset?task=tough").json()["detail"]


def test_an_episode_id_allows_many_episodes_and_each_base_keeps_its_own(http):
    first, second = (http.post("/inbox/reset").json()["episode_id"] for _ in range(2))
    life = http.post("/life/reset").json()["episode_id"]
    http.post("/inbox/step", json=REPLY | {"episode_id": first})
    assert http.get("/inbox/state", params={"episode_id": first}).json()["rewards"] == [0.5]
    current = http.get("/inbox/state").json()
    assert (current["episode_id"], current["rewards"]) == (second, [])
    assert http.get("/inbox/state", params={"episode_id": life}).status_code == 422


def test_the_state_holds_nothing_but_what_the_agent_has_seen(http):
    seen = http.post("/life/reset?task_id=task_collision_week").json()
    assert http.get("/life/state").json() == {
        "score_range": [0, 1],
        "episode_id": seen.pop("episode_id"),
        "scenario": "classic/life-week",
        "seed": 42,
        "step_count": 0,
        "observation": seen,
        "rewards": [],
        "score": 0,
        "done": False,
    }


@pytest.mark.parametrize(
    ("task_id", "kind"),
    [
        ("task_morning_brief", "brief"),
        ("task_collision_week", "week"),
        ("task_crisis_triage", "crisis"),
    ],
)
def test_life_gives_the_reward_of_grpc_with_its_old_sub_scores(http, client, task_id, kind):
    [action], [step] = best_play(client, f"classic/life-{kind}")
    http.post("/life/reset", params={"task_id": task_id, "seed": 42})
    result = http.post("/life/step", json=action | {"action_type": "anything at all"}).json()
    assert result["reward"] == {
        "total": step.reward,
        **dict.fromkeys(SUB_SCORES, pytest.approx(0.9, abs=0.1 + 1e-9)),
        "penalty": 0,
        "feedback": step.feedback,
    }
    assert result["info"] == {"step": 1, "episode_rewards": [step.reward], "task_id": task_id}


def test_life_reports_penalties_and_every_reward_so_far(http):
    assert http.get("/life/health").json()["status"] == "healthy"
    http.post("/life/reset")
    for _ in range(2):
        result = http.post("/life/step", json={"content": "Hello.", "emotional_mode": None}).json()
    assert (result["reward"]["penalty"], result["reward"]["domain_coverage"]) == (0.2, 0)
    assert result["info"]["episode_rewards"] == [0.01, 0.01]


def test_lifes_sub_scores_use_each_of_the_rubrics_weights_once():
    pairs = [pair for weights in SUB_SCORES.values() for pair in weights.items()]
    assert sorted(pairs) == sorted(WEIGHTS.items())


def test_tasks_goes_round_its_levels_and_pays_the_cumulative_score(url, client):
    with GenericEnvClient(url + "/tasks").sync() as env:
        for level in ("easy", "medium", "hard", "easy"):
            actions, expected = best_play(client, f"classic/tasks-{level}")
            assert env.reset().observation["message"] == expected[0].observation.request
            assert [env.step(a).reward for a in actions] == [step.score for step in expected]


def test_tasks_answers_a_malformed_command_with_a_message_and_uses_no_step(url):
    with GenericEnvClient(url + "/tasks").sync() as env:
        env.reset()
        env.step({"command": "add", "title": "Milk", "priority": None, "metadata": {}})
        for command, cause in [("add", "title"), ("remove", "use add, complete or list")]:
            result = env.step({"command": command})
            assert (result.observation["success"], result.reward) == (False, 0.4)
            assert cause in result.observation["message"]
        assert env.state()["step_count"] == 1


def test_tasks_goes_round_over_plain_http_too(http):
    resets = [http.post("/tasks/reset", json=body) for body in ({"task": "hard"}, {}, {})]
    assert [reset.json()["observation"]["max_steps"] for reset in resets] == [12, 6, 10]
