"""The manual's snippets run, its links resolve, and it names all that the client exports."""

import re
import shlex
from contextlib import nullcontext
from pathlib import Path

import pytest
from typer.testing import CliRunner

import agent_client
from deskgym import authoring
from deskgym_tools.cli import app
from env_service.scenarios.catalog import Catalog
from harness.environments import REFUNDS

ROOT = Path(__file__).parents[1]


def text_of(page):
    return (ROOT / "docs" / page).read_text("utf-8")


def blocks(page, language):
    found = re.findall(rf"^```{language}\n(.*?)^```", text_of(page), re.M | re.S)
    assert found, f"{page} has no {language} block"
    return found


def test_the_clients_snippets_run(address, monkeypatch):
    # The shared stack is as real as one for each snippet, and saves seconds.
    monkeypatch.setattr(agent_client, "local_stack", lambda: nullcontext(address))
    for snippet in blocks("client.md", "python"):
        exec(compile(snippet, "client.md", "exec"), {"__name__": "__main__"})


def test_a_custom_scenario_is_made_and_played_as_the_manual_says(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    mkdir, *commands = (
        shlex.split(line, comments=True)
        for line in blocks("custom-scenarios.md", "sh")[0].splitlines()
    )
    Path(mkdir[1]).mkdir()
    for command in commands:
        assert CliRunner().invoke(app, command[1:]).exit_code == 0
    assert "custom/board-week" in next(Path("runs").glob("*/summary.json")).read_text()


def test_the_readme_shows_the_refund_shop_whole_and_the_guide_plays_it(
    plugin_address, monkeypatch, capsys
):
    assert REFUNDS.read_text() in blocks("../README.md", "python")
    monkeypatch.setattr(agent_client, "local_stack", lambda **_: nullcontext(plugin_address))
    exec(blocks("environments.md", "python")[0], {})
    assert capsys.readouterr().out.endswith("45 days ago 0.0 0.0\nClosed.\n")


def test_the_readmes_day_at_the_office_runs(address, monkeypatch, capsys):
    monkeypatch.setattr(agent_client, "local_stack", lambda: nullcontext(address))
    exec(blocks("../README.md", "python")[-1], {})
    assert "missed" in capsys.readouterr().out


def test_the_readme_hosts_an_openenv_class_as_the_tested_page_does():
    assert blocks("../README.md", "python")[:2] == blocks("hosting.md", "python")[:2]


def test_the_guide_names_all_of_the_authors_interface():
    page = text_of("environments.md")
    assert [name for name in authoring.__all__ if not re.search(rf"`@?{name}\b", page)] == []


@pytest.mark.parametrize(
    ("name", "text"), [("gen/tasks-hard", b"Sweep the yard"), ("gen/inbox-hard", b"Warranty")]
)
def test_the_example_situations_join_the_generated_scenarios(name, text):
    scenario = Catalog(ROOT / "examples" / "scenarios").get(name)
    assert any(text in scenario.draw(seed, "train").data for seed in range(200))


def test_the_clients_page_names_every_export():
    page = text_of("client.md")
    assert [name for name in agent_client.__all__ if not re.search(rf"`{name}\b", page)] == []


def prose(path):
    return re.sub(r"^```.*?^```", "", path.read_text("utf-8"), flags=re.M | re.S)


def anchors(path):
    """As GitHub makes them."""
    headings = re.findall(r"^#+ (.*)", prose(path), re.M)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


def test_every_relative_link_leads_somewhere():
    broken = []
    for page in ROOT / "README.md", *(ROOT / "docs").rglob("*.md"):
        for link in re.findall(r"\]\((?!https?:)([^)\s]+)\)", prose(page)):
            name, _, anchor = link.partition("#")
            target = page.parent / name if name else page
            if not target.exists() or (anchor and anchor not in anchors(target)):
                broken.append(f"{page.relative_to(ROOT)}: {link}")
    assert not broken, "\n".join(broken)
