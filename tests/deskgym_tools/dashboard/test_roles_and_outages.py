"""The dashboard in Chromium, on a stack of its own that has tokens and a user's scenario."""

import json
import re
from pathlib import Path

import pytest
from playwright.sync_api import expect

from agent_client import Client
from harness.processes import Processes
from tests.dashboard_play import box, expect_steps, press, shown_id, start
from tests.gateways import TOKENS, gateway_to

MARKUP = "<img src=x onerror=alert(1)><b>bold</b>"
TITLES = ['Order a 27" monitor', "Clear room 12", 'Swap the 24" for a 32"']
SHOPPING = 'The 19" rack is full. Add "{}", "{}" and "{}".'.format(*TITLES)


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
    for name in ("markup", "inbox-markup"):
        (scenarios / f"{name}.json").write_text(json.dumps(file))
    shopping = {"family": "tasks", "rules": "gen", "max_steps": 4, "request": SHOPPING}
    shopping["to_add"] = [{"title": title} for title in TITLES]
    (scenarios / "shopping.json").write_text(json.dumps(shopping))
    with Processes(tmp_path_factory.mktemp("stack")) as processes:
        grader = processes.grader(wait=False, operator_token=TOKENS["operator_token"])
        env = processes.env(grader, scenario_dir=scenarios, keep_closed=600, **TOKENS)
        with Client(env.address, TOKENS["agent_token"], timeout=200) as client:
            client.scenarios()  # On a busy machine, loading them outlasts a page's patience.
        with gateway_to(env.address) as url:
            yield url, env


def sign_in(page, token):
    page.get_by_label("token").fill(token)
    press(page, "Sign in")


def test_an_agents_token_plays_but_sees_neither_the_best_play_nor_the_live_list(page, stack):
    url, _ = stack
    page.goto(url + "/#/live")
    sign_in(page, "wrong")
    expect(page.get_by_role("alert")).to_contain_text("The token is wrong")
    sign_in(page, f" Bearer {TOKENS['agent_token']} ")
    expect(page.get_by_role("heading", name="This is for operators")).to_be_visible()
    expect(page.get_by_role("link", name="Live")).to_be_hidden()
    page.goto(url + "/#/")
    press(page, "Play gen/inbox-easy")
    expect(page.get_by_role("button", name="Fork")).to_be_visible()
    expect(page.get_by_role("button", name="Best play")).to_have_count(0)

    press(page, "Sign out (agent)")
    sign_in(page, TOKENS["operator_token"])
    press(page, "Best play")
    expect(page.locator(".comparison")).to_be_visible()
    expect(page.get_by_role("link", name="Live")).to_be_visible()


def test_an_overlong_token_is_refused_and_any_token_can_be_dropped(page, stack):
    page.goto(stack[0])
    sign_in(page, "x" * 100_000)
    expect(page.get_by_role("alert")).to_contain_text("at most 4,096 characters")

    # A proxy may have a lower limit, and then refuses in its own words.
    page.route("**/session", lambda route: route.fulfill(status=431, body="<h1>Too large</h1>"))
    sign_in(page, "x" * 4096)
    expect(page.get_by_role("heading", name="Deskgym can't be reached")).to_be_visible()
    page.unroute_all()
    press(page, "Sign out")
    sign_in(page, TOKENS["agent_token"])
    expect(page.get_by_role("button", name="Sign out (agent)")).to_be_visible()


def test_a_forks_original_is_named_to_its_maker_and_to_operators_alone(page, stack):
    url, env = stack
    with Client(env.address, TOKENS["agent_token"]) as client:
        original = client.reset("classic/inbox-hard")
        original.step({"type": "reply", "email_id": "e1"})
        fork = original.fork()
    answers = []
    page.on("response", lambda answer: fork.id in answer.url and answers.append(answer))
    page.goto(f"{url}/#/episode/{fork.id}")
    sign_in(page, TOKENS["agent_token"])
    expect(page.get_by_text("Forked at step 1 of another episode")).to_be_visible()
    assert answers
    assert all(original.id not in answer.text() for answer in list(answers))

    origin = page.get_by_role("link", name="Forked at step 1")
    press(page, "Fork")
    expect(origin).to_have_attribute("href", f"#/episode/{fork.id}?step=1")
    origin.click()
    press(page, "Sign out (agent)")
    sign_in(page, TOKENS["operator_token"])
    expect(origin).to_have_attribute("href", f"#/episode/{original.id}?step=1")


def test_an_operator_sees_the_last_steps_of_an_episode_that_was_closed_and_kept(page, stack):
    url, env = stack
    with Client(env.address, TOKENS["agent_token"]) as client:
        episode = client.reset("classic/inbox-hard")
        page.goto(f"{url}/#/episode/{episode.id}")
        sign_in(page, TOKENS["operator_token"])
        expect(page.get_by_text("Following, read-only")).to_be_visible()
        page.route("**/steps?*", lambda route: route.abort())
        episode.step({"type": "reply", "email_id": "e1"})
        episode.close()
    page.unroute_all()
    expect(page.locator(".status")).to_contain_text("Closed after 1 step")
    expect_steps(page, 1)

    press(page, "Sign out (operator)")
    sign_in(page, TOKENS["agent_token"])
    expect(page.get_by_role("heading", name="There is no such episode")).to_be_visible()


def test_markup_in_a_users_scenario_stays_text(page, stack):
    page.goto(stack[0])
    sign_in(page, TOKENS["agent_token"])
    press(page, "Play custom/markup")
    press(page, "Reply")
    expect_steps(page, 1)
    for place in (".reader h2", ".reader .prose", ".mail-top p", ".title p", ".goals"):
        expect(page.locator(place)).to_contain_text(MARKUP)
    expect(page.locator("main img, main b")).to_have_count(0)


def test_a_users_scenarios_keep_their_names_and_titles_may_hold_inch_marks(page, stack):
    page.goto(stack[0])
    sign_in(page, TOKENS["agent_token"])
    names = page.locator("[data-view=inbox] ul").last.locator("strong")
    expect(names).to_have_text(["inbox-markup2 steps", "markup2 steps"])
    press(page, "Play custom/shopping")
    expect(page.locator(".quote")).to_have_count(len(TITLES))
    for quote, title in zip(page.locator(".quote").all(), TITLES, strict=True):
        quote.click()
        expect(box(page, "New task")).to_have_value(title)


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
    expect(page.get_by_role("alert")).to_contain_text("did not answer")
    expect_steps(page, 0)
    page.reload()
    expect(page.get_by_role("heading", name="Deskgym can't be reached")).to_be_visible()
    expect(page.locator("#outage")).not_to_be_empty()

    env.start()
    press(page, "Reply")
    expect_steps(page, 1)
    assert shown_id(page) == episode_id


@pytest.mark.parametrize("call", ["session", "episodes/*"])
def test_a_page_recovers_from_an_outage_that_no_health_check_saw(page, url, call):
    start(page, url, "classic/inbox-easy")
    expect(page.get_by_text("No steps yet")).to_be_visible()
    page.route(f"**/web/api/{call}", lambda route: route.abort())
    page.reload()
    expect(page.get_by_role("heading", name="Deskgym can't be reached")).to_be_visible()
    expect(page.locator(".health")).to_have_text("Healthy")
    page.unroute_all()
    expect(page.get_by_text("No steps yet")).to_be_visible()


def test_a_gateway_that_hangs_is_not_healthy_and_its_step_is_given_up(page, url):
    start(page, url, "classic/inbox-easy")
    hanging = []
    page.route(re.compile("/health|/web/api/"), lambda route: hanging.append(route))
    press(page, "Reply")
    expect(page.locator(".health")).to_have_text("Offline")
    expect(page.get_by_role("alert")).to_contain_text("Not confirmed: Reply")

    for route in hanging:
        route.abort()
    page.unroute_all()
    expect(page.get_by_role("alert")).to_contain_text("Deskgym answers again.Not sent: Reply")
    expect(page.locator("#outage")).to_be_empty()
    press(page, "Send again")
    expect_steps(page, 1)
    expect(page.get_by_role("alert")).to_have_count(0)


def test_new_scenarios_and_a_changed_token_are_noticed(page, stack):
    url, env = stack
    page.goto(url)
    sign_in(page, TOKENS["agent_token"])
    box(page, "Seed").fill("41")
    folder = Path(env.command[env.command.index("--scenario-dir") + 1])
    (folder / "newer.json").write_text((folder / "shopping.json").read_text())
    env.kill()
    env.start()
    expect(page.get_by_role("button", name="Play custom/newer", exact=True)).to_be_visible()
    expect(box(page, "Seed")).to_have_value("41")

    press(page, "Play custom/newer")
    box(page, "New task").fill("Half a thought")
    env.kill()
    env.command[env.command.index(TOKENS["agent_token"])] = "another-secret"
    env.start()
    expect(page.get_by_role("alert")).to_contain_text("has been changed")
    sign_in(page, "another-secret")
    expect(box(page, "New task")).to_have_value("Half a thought")
