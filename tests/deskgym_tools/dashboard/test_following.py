"""Looking at an episode never changes it, and the page says truly how it stands."""

import pytest
from playwright.sync_api import expect

from agent_client import StepConflict
from tests.dashboard_play import expect_steps, press, shown_id, start, wait_for_a_poll


def reply(number):
    return {"type": "reply", "email_id": f"e{number}"}


def follow(page, url, episode):
    page.goto(f"{url}/#/episode/{episode.id}")
    expect(page.get_by_text("Following, read-only")).to_be_visible()


def test_anothers_episode_is_read_only_until_it_is_taken_over(page, url, client):
    episode = client.reset("classic/inbox-hard")
    follow(page, url, episode)
    page.locator(".mail-row").first.click()
    page.keyboard.press("r")
    for name in ("Watch", "Reply"):
        expect(page.get_by_role("button", name=name, exact=True)).to_be_disabled()
    episode.step(reply(2))
    expect_steps(page, 1)

    press(page, "Take over")
    page.reload()
    page.locator(".mail-row").first.click()
    page.keyboard.press("r")
    expect_steps(page, 2)
    with pytest.raises(StepConflict):
        episode.step(reply(3))

    episode.refresh()
    episode.step(reply(3))
    expect(page.get_by_text("Following, read-only")).to_be_visible()


@pytest.mark.parametrize("scenario", ["classic/tasks-easy", "classic/life-week"])
def test_no_view_offers_a_way_to_play_anothers_episode(page, url, client, scenario):
    follow(page, url, client.reset(scenario))
    expect(page.locator(".stage > :last-child :is(button, input):enabled:visible")).to_have_count(0)


def test_after_a_failed_step_the_page_goes_on_following(page, url, client):
    episode = client.episode(start(page, url, "classic/inbox-hard"))
    page.route("**/steps", lambda route: route.abort(), times=1)
    press(page, "Reply")
    expect(page.get_by_role("alert")).to_be_visible()
    episode.step(reply(2))
    expect_steps(page, 1)
    expect(page.get_by_role("alert")).to_contain_text("Another action had already taken that step")
    expect(page.get_by_text("Following, read-only")).to_be_visible()


def test_a_closed_episode_says_that_steps_may_be_missing(page, url, client):
    episode = client.reset("classic/inbox-hard")
    episode.step(reply(1))
    follow(page, url, episode)
    episode.close()
    expect(page.locator(".status")).to_contain_text("saw 1 step, and there may have been more")
    expect(page.get_by_role("button", name="Take over")).to_have_count(0)
    expect(page.get_by_role("button", name="Fork")).to_be_disabled()


def test_the_newest_step_has_a_link_that_stays_on_it(page, url, client):
    episode = client.reset("classic/inbox-hard")
    episode.step(reply(1))
    follow(page, url, episode)
    page.context.grant_permissions(["clipboard-read", "clipboard-write"])
    press(page, "Copy a link to this step")
    expect(page.get_by_text("Link copied")).to_be_visible()
    link = page.evaluate("() => navigator.clipboard.readText()")
    assert link == f"{url}/#/episode/{episode.id}?step=1"

    page.goto(link)
    wait_for_a_poll(page)
    episode.step(reply(2))
    expect(page.locator(".notice.past")).to_contain_text("After step 1 of 2")
    assert page.url == link
    press(page, "Latest")
    press(page, "Play a fork")
    expect(page.get_by_text("Your move")).to_be_visible()
    assert shown_id(page) != episode.id
