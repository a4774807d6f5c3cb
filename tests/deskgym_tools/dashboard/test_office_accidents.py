"""At the office's desk, nothing is done by accident, and the keyboard keeps its place."""

import re
from datetime import date, timedelta

import pytest
from playwright.sync_api import expect

from tests.dashboard_play import box, expect_steps, hold_next_step, press, wait_for_a_poll
from tests.deskgym_tools.dashboard.office_days import last_rows, sit_down
from tests.deskgym_tools.dashboard.office_play import find_button, make, open_mail, tab, turn_to

LEVEL = "office/level-7"


def open_form(page):
    return page.locator(".office-form:visible")


def today_of(episode):
    return date.fromisoformat(
        re.search(r"Today is \w+ (\S+)\.", episode.observation.instructions)[1]
    )


def two_mails(page, url, client):
    episode = sit_down(page, url, client, LEVEL, actions=[{"tool": "list_mail"}])
    mails = [row["id"] for row in last_rows(episode)[:2]]
    for number, mail in enumerate(mails, 2):
        open_mail(page, mail)
        expect_steps(page, number)
    return episode, mails


@pytest.mark.parametrize(
    ("listing", "tool", "argument"),
    [("list_events", "cancel_event", "event"), ("list_tasks", "complete_task", "task")],
)
def test_a_second_key_press_does_not_act_on_another_record(
    page, url, client, listing, tool, argument
):
    episode = sit_down(page, url, client, LEVEL)
    if tool == "cancel_event":  # Two events of one day, so that one is still in sight.
        day = str(today_of(episode) + timedelta(60))
        for number, start in enumerate(("09:00", "11:00"), 1):
            make(page, "book_event", {"title": "Talk", "day": day, "start": start})
            expect_steps(page, number)
        make(page, listing, {"day": day})
        taken = 3
    else:
        make(page, listing, {"query": "open"})
        taken = 1
    expect_steps(page, taken)
    *others, record = (row["id"] for row in last_rows(episode))
    assert others

    find_button(page, tool, {argument: record}).press("Space")
    expect_steps(page, taken + 1)
    expect(page.locator(f"[data-record={record}]")).to_be_focused()
    page.keyboard.press("Space")
    wait_for_a_poll(page)
    assert len(episode.history().steps) == taken + 1


def test_a_form_shows_only_with_its_own_mail(page, url, client):
    episode, (first, second) = two_mails(page, url, client)
    find_button(page, "forward", {"mail": first}).click()
    page.get_by_label("To, with commas between").fill("Somebody")
    open_mail(page, second)
    expect(open_form(page)).to_have_count(0)

    page.reload()
    expect(page.locator(".mail-row[aria-current=true]")).to_have_attribute("data-key", first)
    expect(page.get_by_label("To, with commas between")).to_have_value("Somebody")
    open_mail(page, second)
    make(page, "forward", {"mail": second, "to": ["Nobody"]})
    expect_steps(page, 4)
    assert episode.history().actions[-1].arguments == {"mail": second, "to": ["Nobody"]}


def test_the_calendars_forms_are_for_the_day_that_shows(page, url, client):
    today = today_of(sit_down(page, url, client, LEVEL))
    day, other = str(today), str(today + timedelta(1))
    make(page, "list_events", {"day": day})
    page.locator(".lane").first.click(position={"x": 3, "y": 5})
    expect(open_form(page).get_by_label("Start")).to_have_value("07:00")
    page.keyboard.press("Escape")

    turn_to(page, other)
    press(page, "Book")
    expect(open_form(page).get_by_label("Day")).to_have_value(other)
    expect(open_form(page).get_by_label("Start")).to_be_empty()

    find_button(page, "busy_times", {"day": other}).click()
    turn_to(page, day)
    expect(open_form(page)).to_have_count(0)


def test_the_focus_returns_to_a_forms_button_when_it_is_sent_or_closed(page, url, client):
    _, (mail, _) = two_mails(page, url, client)
    reply = find_button(page, "reply", {"mail": mail})
    reply.press("Enter")
    page.keyboard.type("On it.")
    page.keyboard.press("Escape")
    expect(open_form(page)).to_have_count(0)
    expect(reply).to_be_focused()

    page.keyboard.press("Enter")
    expect(box(page, "Text")).to_have_value("On it.")
    page.keyboard.press("Control+Enter")
    expect_steps(page, 4)
    expect(open_form(page)).to_have_count(0)
    expect(reply).to_be_focused()

    tab(page, "Tasks")
    press(page, "Add a task")
    press(page, "Close the form")
    expect(page.get_by_role("button", name="Add a task")).to_be_focused()


def test_a_form_whose_step_was_taken_is_closed_after_a_reload(page, url, client):
    _, (_, mail) = two_mails(page, url, client)
    route = hold_next_step(page)
    make(page, "reply", {"mail": mail, "text": "On it."})
    route().fetch()
    page.reload()
    expect_steps(page, 4)
    expect(open_form(page)).to_have_count(0)


def test_nothing_ends_the_day_without_a_warning(page, url, client):
    episode = sit_down(page, url, client, LEVEL)
    for name in ("Wait for mail", "Finish the day"):
        press(page, name)
        expect(page.get_by_role("alertdialog")).to_contain_text("ends and is graded")
        page.keyboard.press("Escape")
        expect(page.get_by_role("button", name=name)).to_be_focused()
    press(page, "Wait 15 min")
    expect_steps(page, 1)

    episode.refresh()
    while (minutes := _minutes_until(episode, 17 * 60 + 50)) > 0:
        episode.step({"tool": "wait", "arguments": {"minutes": minutes}})
    expect(page.locator("time")).to_have_text("17:50")
    press(page, "Take over")
    press(page, "Wait 15 min")
    press(page, "Keep playing")
    wait_for_a_poll(page)
    expect(page.locator("time")).to_have_text("17:50")


def _minutes_until(episode, minute):
    hours, minutes = re.findall(r"\[(\d\d):(\d\d)", episode.observation.message)[-1]
    return minute - 60 * int(hours) - int(minutes)
