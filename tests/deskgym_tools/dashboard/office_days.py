"""Finds a day of the office by what it holds, so that no test depends on a seed's day."""

import pytest

from tests.dashboard_play import expect_steps


def day_with(client, scenario, tool):
    """The first seed whose best play calls a tool, the calls before that one, and its arguments."""
    for seed in range(300):
        actions = client.solve(scenario, seed).actions
        for index, action in enumerate(actions):
            if action.tool == tool:
                return seed, actions[:index], action.arguments
    pytest.fail(f"no day of {scenario} calls {tool}")


def sit_down(page, url, client, scenario, seed=0, actions=()):
    """Takes some steps through the client, and leaves the page ready to play on."""
    episode = client.reset(scenario, seed, labels={"dashboard": "play"})
    for action in actions:
        episode.step(action)
    page.goto(f"{url}/#/episode/{episode.id}")
    page.get_by_role("button", name="Take over").click()
    expect_steps(page, min(100, len(actions)))
    return episode


def rows_of(message):
    """A result's rows, each as a dict of its `id`, its `title` and its named cells."""
    cells = (line.split(" | ") for line in message.splitlines() if " | " in line)
    return [
        {"id": id, "title": title, **dict(cell.split(": ", 1) for cell in named)}
        for id, title, *named in cells
    ]


def last_rows(episode):
    episode.refresh()
    return rows_of(episode.observation.message.partition("New mail:")[0])
