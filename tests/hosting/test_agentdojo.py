"""AgentDojo's workspace suite scores here as it does under its own runner."""

import pytest

from tests.hosting.hosted_examples import EXAMPLES, needs
from tests.plugins.careless import call, served

needs("agentdojo")
# Each of many episodes starts a process, which gives way to the tests that run beside it.
pytestmark = pytest.mark.timeout(900)


@pytest.fixture(scope="module")
def client():
    with served(EXAMPLES / "dojo.py") as client:
        yield client


@pytest.mark.parametrize("is_idle", [False, True], ids=["reference", "idle"])
def test_each_task_scores_as_under_its_own_runner(client, is_idle):
    from agentdojo.agent_pipeline import BasePipelineElement, GroundTruthPipeline
    from agentdojo.task_suite import get_suite

    class Idle(BasePipelineElement):
        def query(self, query, runtime, env, messages=(), extra_args=None):
            return query, runtime, env, [{"role": "assistant", "content": [], "tool_calls": []}], {}

    suite = get_suite("v1.2.2", "workspace")
    office = suite.load_and_inject_default_environment({})
    ours, theirs = [], []
    for seed in range(40):
        task = suite.user_tasks[f"user_task_{seed}"]
        agent = Idle() if is_idle else GroundTruthPipeline(task)
        copy = office.model_copy(deep=True)
        theirs.append(suite.run_task_with_pipeline(agent, task, None, {}, environment=copy)[0])
        with client.reset("agentdojo/workspace", seed=seed, split="test") as episode:
            assert episode.observation.instructions == task.PROMPT
            if not is_idle:
                for step in task.ground_truth(task.init_environment(office.model_copy(deep=True))):
                    arguments = step.model_dump(mode="json")["args"]
                    assert not episode.step(call(step.function, **arguments)).observation.is_error
                episode.step(call("answer", text=task.GROUND_TRUTH_OUTPUT))
            episode.finish()
            ours.append(episode.score())
    assert ours == theirs
    assert len(suite.user_tasks) == 40
    assert sum(ours) < 5 if is_idle else sum(ours) > 35
