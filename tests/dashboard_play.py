"""Plays in the dashboard as a person does: by what its controls are called."""

import re

from playwright.sync_api import expect


def press(page, name):
    page.get_by_role("button", name=name, exact=True).click()


def start(page, url, scenario, seed=0):
    """Gives the id of the episode that the page then shows."""
    page.goto(url)
    page.get_by_role("textbox", name="Seed").fill(str(seed))
    press(page, f"Play {scenario}")
    expect(page.get_by_role("heading", name=scenario)).to_be_visible()
    return shown_id(page)


def shown_id(page):
    return re.search(r"#/episode/([\w.-]+)", page.url)[1]


def expect_steps(page, count):
    expect(page.locator(".steps > li")).to_have_count(count)


def box(page, name):
    return page.get_by_role("textbox", name=name, exact=True)


def hold_next_step(page):
    """The next step waits in the browser. Gives a function that gives its route."""
    held = []
    page.route("**/steps", lambda route: held.append(route), times=1)

    def route():
        while not held:
            page.wait_for_timeout(20)
        return held[0]

    return route


def wait_for_a_poll(page):
    """Until the page has asked for new steps, and has had time to act on the answer."""
    for _ in range(2):
        page.wait_for_event("request", lambda request: "/steps?" in request.url)


def play(page, family, actions):
    for number, action in enumerate(actions, 1):
        {"inbox": _handle_email, "tasks": _use_list, "life": _reply}[family](page, action)
        expect_steps(page, number)


def _label(name):
    return name.replace("_", " ").capitalize().replace("Ai ", "AI ")


def _handle_email(page, action):
    page.locator(".mail-row", has=page.get_by_text(action["email_id"], exact=True)).click()
    press(page, _label(action["type"]))


def _use_list(page, action):
    if action["command"] == "list":
        press(page, "List tasks")
    elif action["command"] == "complete":
        press(page, f"Complete: {action['title']}")
    else:
        page.get_by_role("textbox", name="New task").fill(action["title"])
        page.get_by_role("radio", name=action.get("priority", "Normal")).check()
        page.get_by_role("textbox", name="Deadline").fill(action.get("deadline") or "")
        press(page, "Add task")


def _reply(page, action):
    for entry in action.get("scheduled_tasks", []):
        page.locator(f".tray [data-key='{entry['task_id']}']").click()
        press(page, _label(f"{entry['day']} {entry['time_block']}: free"))
    page.get_by_role("textbox", name="Your reply").fill(action["content"])
    if page.get_by_role("group", name="Mode").count():
        page.get_by_role("radio", name=_label(action.get("emotional_mode") or "none")).check()
    for domain in action.get("target_domains", []):
        page.get_by_role("checkbox", name=_label(domain)).check()
    press(page, "Send")
