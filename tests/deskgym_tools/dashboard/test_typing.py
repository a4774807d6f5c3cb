"""Nothing that is typed is lost, and nothing is sent by accident."""

import pytest
from playwright.sync_api import expect

from tests.dashboard_play import (
    box,
    expect_steps,
    hold_next_step,
    press,
    shown_id,
    start,
    wait_for_a_poll,
)

GYM = "Wednesday early morning"


def plan_the_gym(page):
    page.locator(".tray [data-key=gym]").dblclick()
    page.get_by_role("button", name=f"{GYM}: free").dblclick()


def test_a_reply_and_its_plan_outlast_a_reload_back_and_a_fork(page, url, client):
    original = start(page, url, "classic/life-week")
    plan_the_gym(page)
    box(page, "Your reply").fill("Saturday stays free.")
    page.get_by_role("checkbox", name="Health").check()

    page.reload()
    page.get_by_role("link", name="Scenarios").click()
    page.go_back()
    press(page, "Fork")
    page.wait_for_url(lambda link: original not in link)
    press(page, "Send")

    expect_steps(page, 1)
    (sent,) = client.episode(shown_id(page)).history().actions
    assert (sent.content, sent.target_domains) == ("Saturday stays free.", ["health"])
    assert [entry.task_id for entry in sent.scheduled_tasks] == ["gym"]

    expect(page.get_by_text("A new reply replaces the words of the last")).to_be_visible()
    page.reload()
    expect(box(page, "Your reply")).to_be_empty()
    press(page, "Copy the last reply")
    expect(box(page, "Your reply")).to_have_value("Saturday stays free.")


def test_text_typed_while_a_step_is_under_way_stays_whole(page, url):
    start(page, url, "classic/tasks-hard")
    route = hold_next_step(page)
    box(page, "New task").fill("Task 1")
    page.keyboard.press("Enter")
    page.keyboard.type("Task 1")
    route().continue_()
    expect_steps(page, 1)
    page.keyboard.type("2")
    expect(box(page, "New task")).to_have_value("Task 12")

    route = hold_next_step(page)
    page.keyboard.press("Enter")
    page.keyboard.type("Task 3")
    route().abort()
    expect(page.get_by_role("alert")).to_contain_text("Add Task 12")
    press(page, "Send again")
    expect(page.locator(".task-title")).to_have_text(["Task 1", "Task 12"])
    expect(box(page, "New task")).to_have_value("Task 3")


def write(page, text):
    box(page, "Your reply").fill(text)
    page.get_by_role("radio", name="Grounding").check()


def lose_the_answer(page):
    """The step is taken. The page hears of it only once the polls get through again."""
    page.route("**/steps?*", lambda route: route.abort())
    page.route("**/steps", lambda route: (route.fetch(), route.abort()), times=1)
    press(page, "Send")
    expect(page.get_by_role("alert")).to_contain_text("It is safe to try again")


def test_a_step_whose_answer_was_lost_counts_once_and_stays_ours(page, url, client):
    episode = client.episode(start(page, url, "classic/life-brief"))
    write(page, "Good morning.")
    lose_the_answer(page)
    expect(box(page, "Your reply")).to_have_value("Good morning.")
    press(page, "Send")
    expect_steps(page, 1)

    write(page, "Good day.")
    lose_the_answer(page)
    page.unroute_all()
    expect_steps(page, 2)
    expect(page.get_by_role("alert")).to_have_count(0)
    expect(box(page, "Your reply")).to_be_hidden()
    assert [sent.content for sent in episode.history().actions] == ["Good morning.", "Good day."]


@pytest.mark.parametrize("arrives", ["before the reload", "after it", "never"])
def test_a_reload_while_a_step_is_on_its_way_never_sends_it_twice(page, url, client, arrives):
    episode = client.episode(start(page, url, "classic/tasks-hard"))
    route = hold_next_step(page)
    box(page, "New task").fill("Task 1")
    page.keyboard.press("Enter")
    sent = route().request
    if arrives == "before the reload":
        route().fetch()
    page.reload()

    if arrives != "before the reload":
        expect(page.get_by_role("alert")).to_contain_text("Not confirmed: Add Task 1")
        expect(box(page, "New task")).to_have_value("Task 1")
    if arrives == "after it":
        page.request.post(sent.url, data=sent.post_data)
    if arrives == "never":
        press(page, "Send again")
    expect_steps(page, 1)
    expect(box(page, "New task")).to_be_empty()
    expect(page.get_by_role("alert")).to_have_count(0)
    expect(page.get_by_text("Your move")).to_be_visible()
    assert len(episode.history().steps) == 1


def test_a_reply_and_its_plan_outlast_a_step_that_fails_after_one_more_key(page, url, client):
    episode = client.episode(start(page, url, "classic/life-week"))
    plan_the_gym(page)
    box(page, "Your reply").fill("Saturday stays free.")
    route = hold_next_step(page)
    page.keyboard.press("Control+Enter")
    page.keyboard.type("x")
    route().abort()
    press(page, "Dismiss")
    page.reload()
    expect(box(page, "Your reply")).to_have_value("x")

    press(page, "Bring it back")
    expect(box(page, "Your reply")).to_have_value("Saturday stays free.")
    expect(page.locator(".asides")).to_contain_text("Kept for you: x")
    press(page, "Discard")
    press(page, "Send")
    expect_steps(page, 1)
    (sent,) = episode.history().actions
    assert [entry.task_id for entry in sent.scheduled_tasks] == ["gym"]
    expect(page.locator(".asides")).to_be_hidden()


def test_an_edited_reply_that_was_refused_does_not_look_sent(page, url):
    start(page, url, "classic/life-crisis")
    write(page, "That is hard.")
    lose_the_answer(page)
    write(page, "That is very hard.")
    press(page, "Send")
    expect(page.get_by_role("alert")).to_contain_text("Not sent: Reply That is very hard.")
    page.unroute_all()

    expect(page.locator(".bubble.sent p")).to_have_text(["That is hard."])
    expect(page.get_by_role("alert")).to_contain_text("Not sent: Reply That is very hard.")
    expect(page.locator(".unsent textarea")).to_have_value("That is very hard.")
    expect(page.locator(".notice.over")).to_contain_text("Episode over")


def test_a_double_click_or_a_held_key_takes_one_step(page, url, client):
    episode = client.episode(start(page, url, "classic/tasks-hard"))
    page.get_by_role("button", name="List tasks").click()
    expect_steps(page, 1)
    page.mouse.down(click_count=2)
    page.mouse.up(click_count=2)
    page.keyboard.down("Enter")
    expect_steps(page, 2)
    page.keyboard.down("Enter")
    wait_for_a_poll(page)
    assert len(episode.history().steps) == 2


def test_a_blank_reply_or_one_without_a_mode_is_not_sent(page, url, client):
    episode = client.episode(start(page, url, "classic/life-brief"))
    box(page, "Your reply").fill("Good morning.")
    press(page, "Send")
    expect(page.get_by_role("radio", name="Energizer")).to_be_focused()
    write(page, " \n ")
    press(page, "Send")
    expect(box(page, "Your reply")).to_be_focused()
    wait_for_a_poll(page)
    assert episode.history().steps == []
