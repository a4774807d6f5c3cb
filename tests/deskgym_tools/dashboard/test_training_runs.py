"""What a person does in the dashboard never becomes part of a training run."""

import json

import pytest
from playwright.sync_api import expect

from agent_client import Client, local_stack
from deskgym.limits import MAX_EPISODE_LABELS
from tests.dashboard_play import expect_steps, play, press, shown_id, start
from tests.deskgym_tools.dashboard.commands import deskgym
from tests.evaluations import episodes

SCENARIO = "gen/inbox-easy"


@pytest.fixture(scope="module")
def address():
    with local_stack(keep_closed=600) as address:
        yield address


@pytest.fixture(scope="module")
def client(address):
    with Client(address) as client:
        yield client


def collected(address, run, *flags):
    result = deskgym("collect", "--address", address, "--out", run, *flags)
    assert result.returncode == 0, result.stderr
    return sorted(line["episode_id"] for line in episodes(run))


def test_forks_best_plays_and_a_persons_own_episodes_are_left_out(
    page, url, address, client, tmp_path
):
    best = [action.model_dump() for action in client.solve(SCENARIO).actions]
    own = start(page, url, SCENARIO)
    play(page, "inbox", best)
    trained = client.reset(SCENARIO, labels={"run": "exp7"})
    for action in best:
        trained.step(action | {"type": "ignore"})

    page.goto(f"{url}/#/episode/{trained.id}?step=0")
    press(page, "Best play")
    expect(page.locator(".comparison")).to_be_visible()
    press(page, "Fork from here")
    expect(page.get_by_text("Your move")).to_be_visible()
    play(page, "inbox", best)
    fork = shown_id(page)
    assert client.episode(fork).score() > trained.score()

    run = tmp_path / "exp7"
    assert collected(address, run, "--label", "run=exp7") == [trained.id]
    for form, count in (("chat", 1), ("pairs", 0)):
        assert deskgym("report", run, "--format", form).returncode == 0
        assert len((run / f"{form}.jsonl").read_text().splitlines()) == count
    assert collected(address, tmp_path / "all") == [trained.id]
    assert collected(address, tmp_path / "people", "--label", "dashboard=play") == [own]


def test_a_programs_episode_can_be_forked_but_not_played(page, url, client):
    labels = {f"key{number}": "value" for number in range(MAX_EPISODE_LABELS)}
    episode = client.reset(SCENARIO, labels=labels)
    page.goto(f"{url}/#/episode/{episode.id}")
    expect(page.get_by_text("Following, read-only")).to_be_visible()
    expect(page.get_by_role("button", name="Take over")).to_have_count(0)
    move = json.dumps({"index": 0, "agent": "random"})
    assert (
        "fork it"
        in page.request.post(f"{url}/web/api/episodes/{episode.id}/steps", data=move).text()
    )

    press(page, "Play a fork")
    expect(page.get_by_text("Your move")).to_be_visible()
    press(page, "Reply")
    expect_steps(page, 1)
    assert episode.history().steps == []
