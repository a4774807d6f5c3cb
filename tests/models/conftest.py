import pytest

from harness.processes import free_port, program
from harness.small_model import serving


@pytest.fixture(scope="session")
def model_server():
    """A real small model behind a real OpenAI-compatible server: its `url` and `model`."""
    program("llama-server")
    with serving(free_port()) as server:
        yield server
