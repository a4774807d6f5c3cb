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


def test_another_tabs_episode_is_read_only_until_it_is_taken_over(page, url, client):
    episode = client.reset("classic/inbox-hard", labels={"dashboard": "play"})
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
    expect(page.locator(".status")).to_contain_text("A closed episode can't be forked")


def test_an_ended_episode_that_was_closed_offers_its_seed_in_place_of_a_fork(page, url, client):
    episode = client.reset("gen/inbox-easy", 41, split="test")
    for action in client.solve("gen/inbox-easy", 41, split="test").actions:
        episode.step(action)
    page.goto(f"{url}/#/episode/{episode.id}?step=1")
    expect(page.locator(".notice.past")).to_be_visible()
    episode.close()
    press(page, "Fork")
    expect(page.locator(".notice.past")).to_contain_text("A closed episode can't be forked")
    press(page, "Latest")
    expect(page.locator(".notice.over")).to_contain_text("A closed episode can't be forked")
    press(page, "Play this seed")
    expect(page.get_by_text("Your move")).to_be_visible()
    assert client.episode(shown_id(page)).instance_hash == episode.instance_hash


def test_an_email_that_was_picked_stays_open_while_another_plays(page, url, client):
    episode = client.reset("classic/inbox-hard")
    subjects = [email.subject for email in episode.observation.inbox]
    follow(page, url, episode)
    episode.step(reply(2))
    expect(page.locator(".reader h2")).to_have_text(subjects[1])

    page.locator(".mail-row").nth(3).click()
    episode.step(reply(3))
    expect_steps(page, 2)
    expect(page.locator(".reader h2")).to_have_text(subjects[3])
    press(page, "Follow the play")
    expect(page.locator(".reader h2")).to_have_text(subjects[2])


def test_the_offices_mail_and_app_stay_as_they_were_picked(page, url, client):
    episode = client.reset("office/level-7")
    rows = episode.step({"tool": "list_mail"}).observation.message.splitlines()[1:3]
    (picked, picked_title, *_), (read, read_title, *_) = (row.split(" | ") for row in rows)
    follow(page, url, episode)
    page.locator(f".mail-row[data-key={picked}]").click()
    page.get_by_role("tab", name="People").click()
    episode.step({"tool": "list_tasks"})
    episode.step({"tool": "read_mail", "arguments": {"mail": read}})
    expect_steps(page, 3)
    expect(page.locator(".mail-reader h2")).to_have_text(picked_title)
    expect(page.get_by_role("tab", selected=True)).to_have_text("People")
    press(page, "Follow the play")
    expect(page.locator(".mail-reader h2")).to_have_text(read_title)


def test_the_id_can_be_copied_and_so_can_a_link_that_stays_on_the_newest_step(page, url, client):
    episode = client.reset("classic/inbox-hard")
    episode.step(reply(1))
    follow(page, url, episode)
    page.context.grant_permissions(["clipboard-read", "clipboard-write"])
    press(page, "Copy a link to this step")
    expect(page.get_by_text("Link copied")).to_be_visible()
    link = page.evaluate("() => navigator.clipboard.readText()")
    assert link == f"{url}/#/episode/{episode.id}?step=1"

    press(page, "Copy the id")
    expect(page.get_by_text("Id copied")).to_be_visible()
    assert page.evaluate("() => navigator.clipboard.readText()") == episode.id

    page.goto(link)
    wait_for_a_poll(page)
    episode.step(reply(2))
    expect(page.locator(".notice.past")).to_contain_text("After step 1 of 2")
    assert page.url == link
    press(page, "Latest")
    press(page, "Play a fork")
    expect(page.get_by_text("Your move")).to_be_visible()
    assert shown_id(page) != episode.id
