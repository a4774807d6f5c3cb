from pathlib import Path

import pytest

from agent_client import Client, local_stack
from tests.plugins.careless import served


@pytest.fixture(scope="module")
def fragile_address():
    """A stack that keeps closed episodes, and has the environment of fragile.py."""
    file = Path(__file__).with_name("fragile.py")
    with local_stack(environments=str(file), keep_closed=3600) as address:
        yield address


@pytest.fixture(scope="module")
def fragile_client(fragile_address):
    with Client(fragile_address) as client:
        yield client


@pytest.fixture(scope="module")
def galleries():
    """A client of a stack that serves `galleries.py`, and keeps closed episodes."""
    with served(Path(__file__).with_name("galleries.py"), keep_closed=3600) as client:
        yield client
