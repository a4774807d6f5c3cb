"""The dashboard in Chromium, on a stack with no tokens."""

import pytest
from playwright.sync_api import expect

from harness.processes import eventually
from tests.dashboard_play import expect_steps, play, press, shown_id, start
from tests.gateways import best_play, gateway_to

MARKUP = '<img src=x onerror=alert(1)><b>bold</b> &amp; "quoted"'
REPLY = {"type": "reply", "email_id": "e1"}


def score(page):
    return page.locator(".figure.own strong")


@pytest.mark.parametrize(
    ("scenario", "width"),
    [("gen/inbox-easy", 1280), ("gen/tasks-easy", 375), ("gen/life-week", 1280)],
)
def test_a_person_plays_each_family_to_the_end(page, url, client, scenario, width):
    actions, expected = best_play(client, scenario, seed=4)
    page.set_viewport_size({"width": width, "height": 800})
    episode = client.episode(start(page, url, scenario, seed=4))

    play(page, episode.family, actions)

    last = expected[-1]
    assert [step.reward for step in episode.history().steps] == [step.reward for step in expected]
    expect(page.locator(".notice.over")).to_contain_text(f"a score of {last.score:.3f}")
    expect(page.locator(".history .feedback")).to_have_text(last.feedback)
    for name in last.components:
        expect(page.locator(".components")).to_contain_text(name.replace("_", " ").capitalize())
    assert page.evaluate("() => document.documentElement.scrollWidth") <= width


def test_the_keyboard_is_enough(page, url):
    page.goto(url + "/web")
    page.get_by_role("button", name="Play classic/inbox-easy", exact=True).press("Enter")
    expect(score(page)).to_be_visible()
    for number, keys in enumerate([["r"], ["ArrowDown", "ArrowUp", "r"], ["d"]], 1):
        for key in keys:
            page.keyboard.press(key)
        expect_steps(page, number)
    expect(score(page)).to_have_text("0.906")


def test_stepping_back_forking_and_the_best_play(page, url, client):
    episode = client.reset("classic/inbox-easy")
    episode.step(REPLY)
    episode.step({"type": "ignore", "email_id": "e2"})
    page.goto(f"{url}/#/episode/{episode.id}")

    press(page, "Best play")
    expect(page.get_by_role("columnheader", name="Best play")).to_contain_text("0.906")
    expect(page.locator(".comparison tbody tr").nth(1)).to_contain_text("−0.270")
    press(page, "Best play")

    press(page, "Previous step")
    assert page.url.endswith("?step=1")
    page.reload()
    expect(page.locator(".notice.past")).to_contain_text("After step 1 of 2")
    press(page, "Fork from here")
    expect_steps(page, 1)
    fork = client.episode(shown_id(page))
    assert (fork.steps_taken, len(episode.history().steps)) == (1, 2)

    fork.step({"type": "reply", "email_id": "e2"})  # The page follows other clients' steps.
    expect_steps(page, 2)


def test_a_baseline_agent_plays_to_the_end(page, url, client):
    page.goto(url)
    press(page, "Watch an agent play classic/inbox-easy")
    expect(page.locator(".notice.over")).to_be_visible()
    assert client.episode(shown_id(page)).done


def test_an_operator_sees_live_episodes_and_opens_one(page, url, client):
    episode = client.reset("gen/life-brief", 2**64 - 1)
    page.goto(url + "/#/live")
    row = page.get_by_role("row").filter(has_text=episode.id)
    expect(row).to_contain_text(str(2**64 - 1))
    eventually(lambda: _steps_are_counted(page, client))
    page.goto(url)
    page.get_by_role("textbox", name="Open an episode").fill(f" {url}/#/episode/{episode.id} ")
    press(page, "Open")
    expect(page.get_by_text(f"seed {2**64 - 1}")).to_be_visible()


def _steps_are_counted(page, client):
    with client.reset("classic/inbox-easy") as episode:
        episode.step(REPLY)
    return page.locator(".tile strong").first.inner_text() not in ("…", "0.0")


@pytest.mark.parametrize(
    ("scenario", "action", "place"),
    [
        ("classic/tasks-easy", {"command": "add", "title": MARKUP}, ".task-title"),
        ("classic/life-brief", {"content": MARKUP}, ".sent p"),
    ],
    ids=["tasks", "life"],
)
def test_markup_that_an_agent_writes_stays_text(page, url, client, scenario, action, place):
    episode = client.reset(scenario)
    episode.step(action)
    page.goto(f"{url}/#/episode/{episode.id}")
    expect(page.locator(place)).to_have_text(MARKUP)
    press(page, "Best play")
    expect(page.locator(".comparison")).to_contain_text(MARKUP)
    expect(page.locator("main img, main b")).to_have_count(0)


def test_the_theme_follows_the_system_until_it_is_chosen(page, url):
    def is_dark():
        return page.evaluate("() => getComputedStyle(document.body).color") == "rgb(236, 237, 244)"

    page.emulate_media(color_scheme="dark")
    page.goto(url)
    assert is_dark()
    press(page, "Switch between light and dark")
    page.reload()
    assert not is_dark()


def test_a_page_on_another_port_can_start_nothing(browser, url, client, address):
    before = client.activity(0).live_episodes
    attempts = """async (url) => {
        await fetch(url + "/inbox/reset", {mode: "no-cors"}).catch(() => {});
        await fetch(url + "/reset", {method: "POST", mode: "no-cors"}).catch(() => {});
        const socket = new WebSocket(url.replace("http", "ws") + "/ws");
        return new Promise((done) => {
            socket.onopen = () => done("open");
            socket.onerror = () => done("refused");
        });
    }"""
    with browser.new_context(bypass_csp=True) as context, gateway_to(address) as other:
        page = context.new_page()
        page.goto(other + "/metadata")
        assert page.evaluate(attempts, url) == "refused"
        assert client.activity(0).live_episodes == before
        page.goto(url + "/metadata")
        assert page.evaluate(attempts, url) == "open"
        assert client.activity(0).live_episodes == before + 2
