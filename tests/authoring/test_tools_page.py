"""docs/tools.md shows what its example prints."""

import re
from pathlib import Path

import pytest

from deskgym.authoring import LocalEpisode
from deskgym.errors import InvalidAction

PAGE = (Path(__file__).parents[2] / "docs" / "tools.md").read_text("utf-8")


def test_the_example_prints_and_refuses_as_the_page_says(capsys):
    names = {}
    exec(re.search(r"```python\n(.*?)```", PAGE, re.DOTALL)[1], names)
    assert f"```\n{capsys.readouterr().out}```" in PAGE
    with pytest.raises(InvalidAction) as refusal:
        LocalEpisode(names["Rooms"]).call("book", day="20270414")
    assert f"`{refusal.value}`" in PAGE
