import os
import signal

import pytest
from hypothesis import settings

from agent_client import Client, local_stack
from harness.environments import ENVIRONMENTS
from harness.processes import Processes
from tests.episodes import SCENARIO, finish

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")

# The developer's own settings must not reach the services and commands under test.
for name in [name for name in os.environ if name.startswith("DESKGYM_") or name == "ENV_URL"]:
    del os.environ[name]
# A shell's background job ignores Ctrl-C, and the commands under test would inherit that.
signal.signal(signal.SIGINT, signal.default_int_handler)
# Ray gives its workers a low priority, at which the other tests would starve them.
os.environ["RAY_worker_niceness"] = "0"  # noqa: SIM112


@pytest.fixture(scope="session")
def address():
    """A real stack that the tests share."""
    with local_stack() as address:
        yield address


@pytest.fixture(scope="session")
def client(address):
    with Client(address) as client:
        yield client


@pytest.fixture(scope="session")
def plugin_address():
    """Another, which also has the environments of harness/environments and the refund shop."""
    with local_stack(environments=ENVIRONMENTS) as address:
        yield address


@pytest.fixture(scope="session")
def plugin_client(plugin_address):
    with Client(plugin_address) as client:
        yield client


@pytest.fixture(scope="session")
def undisturbed(client):
    """The history of the episode of tests/episodes.py, when nothing goes wrong."""
    return finish(client.reset(SCENARIO))


@pytest.fixture
def processes(tmp_path):
    """Starts services for one test to stop, kill or freeze."""
    with Processes(tmp_path) as processes:
        yield processes


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport():
    return _no_skips_in_ci((yield))


@pytest.hookimpl(wrapper=True)
def pytest_make_collect_report():
    return _no_skips_in_ci((yield))


def _no_skips_in_ci(report):
    if report.skipped and os.environ.get("CI"):
        report.outcome = "failed"
        report.longrepr = f"CI must run every test, and this one skipped: {report.longrepr[-1]}"
    return report
