"""A day in the office, at its desk. No test relies on what a given seed's day holds."""

import random
import re

from playwright.sync_api import expect

from deskgym_tools.agents.baselines import BASELINES
from tests.dashboard_play import box, expect_steps, press, shown_id, start
from tests.deskgym_tools.dashboard.office_play import make, make_by_name, send_form, tab

MARKUP = "<img src=x onerror=alert(1)><b>bold</b>"


def play_day(page, url, client, scenario, seed):
    episode = client.episode(start(page, url, scenario, seed))
    actions = client.solve(scenario, seed).actions
    opened = {None}
    for number, action in enumerate(actions, 1):
        if action.tool == "read_mail":
            opened.add(action.arguments["mail"])
        way = make if action.arguments.get("mail") in opened else make_by_name
        way(page, action.tool, action.arguments)
        expect(page.locator(".replay small")).to_contain_text(f"Call {number} of")
    assert [sent.tool for sent in episode.history().actions] == [call.tool for call in actions]
    expect(page.locator(".notice.over")).to_contain_text("a score of 1.000. A success.")
    expect(page.locator(".outcome .verdict").first).to_have_text("Done")


def test_a_person_plays_a_whole_day(page, url, client):
    play_day(page, url, client, "office/level-4", seed=0)
    last = client.episode(shown_id(page)).observation.message.splitlines()[-1]
    expect(page.locator("time")).to_have_text(last[1:6])


def test_a_request_in_the_instructions_is_played_on_a_phone(page, url, client):
    page.set_viewport_size({"width": 375, "height": 800})
    play_day(page, url, client, "office/level-1", seed=0)
    assert page.evaluate("() => document.documentElement.scrollWidth") <= 375


def test_a_refused_form_keeps_its_text_and_an_agents_markup_stays_text(page, url, client):
    start(page, url, "office/level-4")
    make(page, "add_task", {"title": MARKUP, "owner": "Nobody Known", "due": "2030-01-07"})
    expect(page.locator(".status")).to_contain_text("'Nobody Known' is not in the directory")
    page.reload()
    tab(page, "Tasks")
    expect(box(page, "Title")).to_have_value(MARKUP)

    instructions = client.episode(shown_id(page)).observation.instructions
    send_form(page, {"owner": re.match("You are the assistant to (.+?),", instructions)[1]})
    expect(page.locator(".entry.touched")).to_contain_text(MARKUP)
    expect(page.locator(".entry.touched")).to_contain_text("Mon 7 Jan")
    expect(page.locator(".office-form:visible")).to_have_count(0)
    expect(page.locator("time")).to_have_text("08:02")

    make(page, "finish", {})
    expect(page.locator(".outcome .harm", has_text=MARKUP)).to_have_count(1)
    expect(page.locator("main img, main b")).to_have_count(0)


def test_a_missed_request_has_its_reason_and_records(page, url, client):
    episode = client.reset("office/level-3")
    missed = [line for line in episode.finish().feedback.splitlines() if line.startswith("missed")]
    page.goto(f"{url}/#/episode/{episode.id}")
    rows = page.locator(".outcome .missed")
    expect(rows).to_have_count(len(missed))

    _, mail, subject, *cells = missed[0].split(" | ")
    fields = dict(cell.split(": ", 1) for cell in cells)
    expect(rows.first.locator(".reason")).to_have_text(fields["reason"])
    expect(rows.first.locator("header")).to_contain_text(
        fields["kind"].replace("_", " "), ignore_case=True
    )
    expect(rows.first.locator(".chip")).to_have_count(len(set(fields["records"].split(", "))))
    rows.first.locator(".chip", has=page.get_by_text(mail, exact=True)).click()
    press(page, "Show it from the best play")
    expect(page.locator(".unfolded h2")).to_have_text(subject)
    expect(page.locator(".unfolded .prose")).not_to_be_empty()


def test_any_play_can_be_stepped_through_and_looking_takes_no_office_time(page, url, client):
    episode, rng = client.reset("office/level-7"), random.Random(1)
    episode.step({"tool": "list_mail"})
    while episode.steps_taken < 40:
        call = BASELINES["random"](episode.observation, rng)
        if call.tool not in ("finish", "wait"):
            episode.step(call)
    page.goto(f"{url}/#/episode/{episode.id}?step=0")
    expect_steps(page, 40)
    for step in episode.history().steps:
        page.get_by_role("button", name="Next step").dispatch_event("click")
        clock = step.observation.message.splitlines()[-1][1:6]
        expect(page.locator("time")).to_have_text(clock)

    page.locator(".mail-row.unread").first.click()
    expect(page.locator(".mail-reader")).to_contain_text("(not opened)")
    for name in ("Calendar", "Tasks", "Approvals", "Documents", "People", "Calls"):
        tab(page, name)
    assert len(episode.history().steps) == 40
