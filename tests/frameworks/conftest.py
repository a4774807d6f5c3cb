"""Each framework has an environment and a make target of its own, such as `make test-verl`."""

from importlib.util import find_spec
from pathlib import Path

import pytest

from agent_client import local_stack
from tests.agent_client import galleries
from tests.mock_model import MockModel

_NEEDS = {"inspect": "inspect_ai", "skyrl": "skyrl", "verifiers": "verifiers", "verl": "verl"}
collect_ignore = [f"test_{name}.py" for name, module in _NEEDS.items() if not find_spec(module)]


@pytest.fixture
def model():
    with MockModel() as model:
        yield model


@pytest.fixture(scope="session")
def gallery_address():
    with local_stack(environments=str(Path(galleries.__file__))) as address:
        yield address


@pytest.fixture(scope="session")
def tokenizer_folder(tmp_path_factory):
    """SmolLM2's tokenizer and configuration, with a chat template that has tools."""
    from transformers import AutoConfig

    from harness.tokenizer import MODEL, load_tokenizer

    folder = tmp_path_factory.mktemp("tokenizer")
    load_tokenizer().save_pretrained(folder)
    AutoConfig.from_pretrained(MODEL).save_pretrained(folder)
    return str(folder)
