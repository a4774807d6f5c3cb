import pytest

from agent_client import local_stack
from tests import hosted_runs
from tests.deskgym_tools.evaluation import flawed, hosted_agents
from tests.evaluations import deskgym
from tests.mock_model import MockModel


@pytest.fixture(autouse=True)
def own_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name in ("API_BASE_URL", "MODEL_NAME", "OPENAI_API_KEY", "HF_TOKEN"):
        monkeypatch.delenv(name, raising=False)


@pytest.fixture
def run(tmp_path):
    return tmp_path / "run"


@pytest.fixture
def evaluate(address, run):
    """`deskgym eval` on the shared stack. A flag that is given again takes the later value."""

    def evaluate(*flags, scenario="classic/inbox-easy"):
        return deskgym("eval", "--address", address, "--out", run, "--scenario", scenario, *flags)

    return evaluate


@pytest.fixture
def mock():
    with MockModel() as mock:
        yield mock


@pytest.fixture
def evaluate_plugin(plugin_address, run):
    """The same on the stack that has the tests' environments."""

    def evaluate(scenario, *flags):
        where = ("--address", plugin_address, "--out", run)
        return deskgym("eval", *where, "--scenario", scenario, *flags)

    return evaluate


@pytest.fixture(scope="module")
def flawed_address():
    with local_stack(environments=flawed.__file__, keep_closed=3600) as address:
        yield address


@pytest.fixture
def evaluate_flawed(flawed_address, run):
    """The same on one of the environments of flawed.py, with one of its agents."""

    def evaluate(scenario, agent, *flags):
        where = ("--address", flawed_address, "--out", run, "--scenario", f"flawed/{scenario}")
        return deskgym("eval", *where, "--agent", f"{flawed.__name__}:{agent}", *flags)

    return evaluate


@pytest.fixture(scope="module")
def hosted_address():
    with local_stack(environments=hosted_runs.__file__, keep_closed=3600) as address:
        yield address


@pytest.fixture
def evaluate_hosted(hosted_address, run):
    """The same on tests/hosted_runs.py, with a built-in agent or one of hosted_agents.py."""

    def evaluate(scenario, agent, *flags):
        if hasattr(hosted_agents, agent):
            agent = f"{hosted_agents.__name__}:{agent}"
        where = ("--address", hosted_address, "--out", run, "--scenario", scenario)
        return deskgym("eval", *where, "--agent", agent, *flags)

    return evaluate
