"""docs/workspaces.md."""

import re
import textwrap
from pathlib import Path

from harness.environments import EXAMPLES
from tests.workspaces.shells import needs_sandbox

PAGE = (Path(__file__).parents[2] / "docs" / "workspaces.md").read_text("utf-8")


def blocks(language):
    return re.findall(rf"^```{language}\n(.*?)^```", PAGE, re.M | re.S)


@needs_sandbox
def test_the_first_workspace_prints_what_the_page_shows(capsys):
    exec(blocks("python")[0], {"__name__": "manual"})
    assert capsys.readouterr().out == blocks("text")[0]


def test_the_grade_that_is_shown_is_the_examples():
    assert textwrap.indent(blocks("python")[1], "    ") in (EXAMPLES / "coding.py").read_text()
