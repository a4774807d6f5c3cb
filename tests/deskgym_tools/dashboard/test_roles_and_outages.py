"""The dashboard in Chromium, on a stack of its own that has tokens and a user's scenario."""

import json

import pytest
from playwright.sync_api import expect

from tests.dashboard_play import expect_steps, press, shown_id
from tests.gateways import TOKENS, gateway_to
from tests.processes import Processes

MARKUP = "<img src=x onerror=alert(1)><b>bold</b>"


@pytest.fixture(scope="module")
def stack(tmp_path_factory):
    scenarios = tmp_path_factory.mktemp("scenarios")
    email = {"id": "e1", "priority": 3, "urgency": 0.5}
    email["goal"] = {"action": "reply", "description": MARKUP}
    file = {
        "family": "inbox",
        "description": MARKUP,
        "company": MARKUP,
        "max_steps": 2,
        "emails": [email | dict.fromkeys(("sender", "subject", "body"), MARKUP)],
    }
    (scenarios / "markup.json").write_text(json.dumps(file))
    with Processes(tmp_path_factory.mktemp("stack")) as processes:
        grader = processes.grader(wait=False, operator_token=TOKENS["operator_token"])
        env = processes.env(grader, scenario_dir=scenarios, **TOKENS)
        with gateway_to(env.address) as url:
            yield url, env


def sign_in(page, token):
    page.get_by_label("token").fill(token)
    press(page, "Sign in")


def test_an_agents_token_plays_but_sees_neither_the_best_play_nor_the_live_list(page, stack):
    url, _ = stack
    page.goto(url + "/#/live")
    sign_in(page, "wrong")
    expect(page.get_by_role("alert")).to_have_text("The token is wrong.")
    sign_in(page, TOKENS["agent_token"])
    expect(page.get_by_role("heading", name="This is for operators")).to_be_visible()
    page.goto(url + "/#/")
    press(page, "Play gen/inbox-easy")
    expect(page.get_by_role("button", name="Fork")).to_be_visible()
    expect(page.get_by_role("button", name="Best play")).to_have_count(0)

    press(page, "Sign out (agent)")
    sign_in(page, TOKENS["operator_token"])
    press(page, "Best play")
    expect(page.locator(".comparison")).to_be_visible()


def test_markup_in_a_users_scenario_stays_text(page, stack):
    page.goto(stack[0])
    sign_in(page, TOKENS["agent_token"])
    press(page, "Play custom/markup")
    press(page, "Reply")
    expect_steps(page, 1)
    for place in (".reader h2", ".reader .prose", ".mail-top p", ".title p", ".goals"):
        expect(page.locator(place)).to_contain_text(MARKUP)
    expect(page.locator("main img, main b")).to_have_count(0)


def test_with_the_service_down_it_says_so_and_goes_on_when_it_is_back(page, stack):
    url, env = stack
    page.goto(url + "/#/episode/unknown")
    sign_in(page, TOKENS["agent_token"])
    expect(page.get_by_role("heading", name="There is no such episode")).to_be_visible()
    page.get_by_role("link", name="All scenarios").click()
    press(page, "Play classic/inbox-easy")
    expect(page.get_by_text("No steps yet")).to_be_visible()
    episode_id = shown_id(page)

    env.kill()
    expect(page.locator("#outage")).to_contain_text("The environment service is down")
    press(page, "Reply")
    expect(page.get_by_role("alert")).to_contain_text("does not answer")
    expect_steps(page, 0)
    page.reload()
    expect(page.get_by_role("heading", name="Deskgym can't be reached")).to_be_visible()
    expect(page.locator("#outage")).not_to_be_empty()

    env.start()
    press(page, "Reply")
    expect_steps(page, 1)
    assert shown_id(page) == episode_id
