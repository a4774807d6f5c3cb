"""Each template of `deskgym new` passes its own test and the check."""

import os
import re
import subprocess
import sys
from typing import get_args

import pytest

from deskgym.runtime.workspace.sandbox import sandbox_fault
from deskgym_tools.cli.new import Kind
from tests.mock_model import MockModel, says

# Live processes give way to the tests that run beside these.
pytestmark = pytest.mark.timeout(900)


# tests/authoring/test_new_and_check.py has the plain one.
@pytest.mark.parametrize("kind", [kind for kind in get_args(Kind) if kind != "plain"])
def test_a_template_passes_its_test_and_the_check(kind, tmp_path):
    if kind == "workspace" and (fault := sandbox_fault()):
        pytest.skip(fault)

    def run(*arguments, **variables):
        command, variables = [sys.executable, "-P", "-m", *arguments], os.environ | variables
        ended = subprocess.run(command, cwd=tmp_path, env=variables, capture_output=True, text=True)
        assert (ended.returncode, ended.stderr) == (0, ""), ended.stdout
        return ended.stdout

    assert "deskgym check job.py" in run("deskgym_tools", "new", "acme/job", "--kind", kind)
    assert " passed" in run("pytest", "-q", "-pno:cacheprovider", "-pno:asyncio")
    with MockModel() as model:
        model.will(lambda request: says(f"This is answer {len(model.requests)}."))
        checked = run("deskgym_tools", "check", "job.py", DESKGYM_MODELS=f"customer=m@{model.url}")
    assert re.search("episode(s go| goes) the same in a second process", checked)
    assert bool(model.requests) == (kind == "model")
