"""The office's desk shows all that the agent would see, and what was done for each request."""

import re

from playwright.sync_api import expect

from tests.dashboard_play import expect_steps, press, start
from tests.deskgym_tools.dashboard.office_days import day_with, last_rows, sit_down
from tests.deskgym_tools.dashboard.office_play import make, open_mail, turn_to


def test_a_mail_shows_its_folder_in_the_list_and_when_it_is_open(page, url, client):
    seed, before, filing = day_with(client, "office/level-3", "file_mail")
    mail, folder = filing["mail"], filing["folder"]
    listing = {"tool": "list_mail", "arguments": {"folder": folder}}
    episode = sit_down(page, url, client, "office/level-3", seed, [*before, listing])
    filed = last_rows(episode)[0]["id"]
    expect(page.locator(f".mail-row[data-key={filed}]")).to_contain_text(folder)

    open_mail(page, mail)
    expect_steps(page, len(before) + 2)
    expect(page.locator(".mail-reader .folder")).to_have_text("Folder: inbox")
    make(page, "file_mail", filing)
    expect(page.locator(".mail-reader .folder")).to_have_text(f"Folder: {folder}")


def test_the_first_level_shows_its_briefing_with_the_request(page, url, client):
    episode = client.episode(start(page, url, "office/level-1"))
    rules, request = re.split(r"\n\n(?=m\d+ \| )", episode.observation.instructions, maxsplit=1)
    expect(page.locator(".mail-reader h2")).to_have_text(request.split(" | ")[1])
    expect(page.locator(".briefing p:visible")).to_have_text(rules.splitlines())


def test_every_lane_follows_a_meeting_that_is_moved_or_cancelled(page, url, client):
    seed, _, asked = day_with(client, "office/level-4", "busy_times")
    guest, day = asked["people"][0], asked["day"]
    meeting = {"title": "Early talk", "day": day, "start": "07:00", "minutes": 20}
    episode = sit_down(page, url, client, "office/level-4", seed)
    make(page, "book_event", meeting | {"people": [guest]})
    expect_steps(page, 1)
    event = last_rows(episode)[0]["id"]
    make(page, "busy_times", {"day": day, "people": [guest]})
    lanes = page.locator(".lanes")
    expect(lanes.get_by_title("07:00-07:20")).to_have_count(2)

    make(page, "move_event", {"event": event, "start": "07:30"})
    expect(lanes.get_by_title("07:30-07:50")).to_have_count(2)
    expect(lanes.get_by_title("07:00-07:20")).to_have_count(0)
    expect(lanes).not_to_contain_text("07:00-07:20")
    make(page, "cancel_event", {"event": event})
    expect_steps(page, 4)
    turn_to(page, day)
    expect(lanes.get_by_title("07:30-07:50")).to_have_count(0)


def test_a_reply_does_not_hide_that_a_request_was_declined(page, url, client):
    seed, before, declining = day_with(client, "office/level-2", "decline")
    mail = declining["mail"]
    decline = {"tool": "decline", "arguments": declining}
    reply = {"tool": "reply", "arguments": {"mail": mail, "text": "Sorry."}}
    sit_down(page, url, client, "office/level-2", seed, [*before, decline, reply])
    open_mail(page, mail)
    for place in (f".mail-row[data-key={mail}]", ".mail-reader .letter"):
        expect(page.locator(place)).to_contain_text("DeclinedReplied")


def test_a_refusal_is_in_sight_of_its_form_on_a_phone(page, url, client):
    page.set_viewport_size({"width": 375, "height": 667})
    sit_down(page, url, client, "office/level-4", actions=[{"tool": "list_mail"}])
    make(page, "add_task", {"title": "Tidy", "owner": "Nobody Known", "due": "2030-01-07"})
    expect(page.locator(".status .refusal")).to_be_in_viewport(ratio=1)
    expect(page.locator(".office-form:visible")).to_be_in_viewport()


def test_each_request_has_its_calls_in_the_outcome_and_beside_the_best_play(page, url, client):
    seed, before, approving = day_with(client, "office/level-3", "approve")
    episode = client.reset("office/level-3", seed)
    for action in before:
        episode.step(action)
    episode.step({"tool": "approve", "arguments": approving})
    (item,) = last_rows(episode)
    approval = f"approve {item['id']} “{item['title']}”"
    lines = [line for line in episode.finish().feedback.splitlines() if " | kind: " in line]
    mail, subject = next(line.split(" | ")[1:3] for line in lines if _names(line, item["id"]))
    page.goto(f"{url}/#/episode/{episode.id}")

    press(page, "Best play")
    topics = page.locator(".by-topic tbody tr")
    topic = topics.filter(has=page.get_by_role("rowheader", name=f"{subject} {mail}"))
    for play in ("This episode", "Best play"):
        calls = topic.locator(f"[data-play='{play}']")
        expect(calls).to_contain_text(f"read_mail {mail} “{subject}”")
        expect(calls).to_contain_text(approval)
    expect(topics.filter(has_text=approval)).to_have_count(1)
    press(page, "Best play")

    request = page.locator(".outcome > ol > li").filter(has_text=approval)
    expect(request.locator("header strong")).to_have_text(subject)
    request.locator("details").evaluate("calls => (calls.open = true)")
    request.get_by_role("button", name=approval).click()
    expect(page.locator(".notice.past")).to_contain_text(f"After step {len(before) + 1} of")
    expect(page.locator(".entry.touched")).to_contain_text(item["title"])


def test_every_action_of_a_best_play_is_linked_to_a_request(page, url, client):
    page.goto(f"{url}/#/episode/{client.reset('office/level-10').id}")
    press(page, "Best play")
    others = page.locator(".by-topic tbody tr").last.locator("[data-play='Best play'] li strong")
    expect(others.first).to_be_attached()
    looks = re.compile(r"(list|search|read|find)_\w+|busy_times|wait|finish")
    assert [tool for tool in others.all_text_contents() if not looks.fullmatch(tool)] == []


def _names(line, record):
    return re.search(rf"\b{record}\b", line)
