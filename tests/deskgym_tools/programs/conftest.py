import pytest

from agent_client import AsyncClient, local_stack
from harness.environments import REFUNDS
from tests.agent_client import galleries
from tests.deskgym_tools.programs.puppets import AGENT_TOKEN, OPERATOR_TOKEN
from tests.deskgym_tools.programs.shopkeeper import shopkeeper
from tests.evaluations import deskgym
from tests.mock_model import MockModel


@pytest.fixture(autouse=True)
def own_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name in ("API_BASE_URL", "MODEL_NAME", "OPENAI_API_KEY", "OPENAI_BASE_URL", "HF_TOKEN"):
        monkeypatch.delenv(name, raising=False)


@pytest.fixture(scope="module")
def guarded_address():
    """A stack that asks for tokens, and keeps closed episodes."""
    tokens = {"operator_token": OPERATOR_TOKEN, "agent_token": AGENT_TOKEN}
    environments = [REFUNDS, galleries.__file__]
    with local_stack(environments=environments, keep_closed=3600, **tokens) as address:
        yield address


@pytest.fixture
async def trainer(guarded_address):
    async with AsyncClient(guarded_address, OPERATOR_TOKEN) as client:
        yield client


@pytest.fixture
def model():
    with MockModel() as model:
        model.will(shopkeeper)
        yield model


@pytest.fixture
def run(tmp_path):
    return tmp_path / "run"


@pytest.fixture
def evaluate(guarded_address, run):
    """`deskgym eval --agent command` on that stack."""

    def evaluate(command, *flags, scenario="shop/refunds"):
        where = ("--address", guarded_address, "--token", OPERATOR_TOKEN, "--out", run)
        what = ("--scenario", scenario, "--agent", "command", "--command", command)
        return deskgym("eval", *where, *what, *flags)

    return evaluate
