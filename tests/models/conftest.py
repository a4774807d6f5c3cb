import pytest

from benchmarks.small_model import serving
from tests.processes import free_port, program


@pytest.fixture(scope="session")
def model_server():
    """A real small model behind a real OpenAI-compatible server: its `url` and `model`."""
    program("llama-server")
    with serving(free_port()) as server:
        yield server
