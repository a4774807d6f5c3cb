"""Makes one of the office's calls as a person does, with the desk's own controls."""

import json
import re
from datetime import date

from tests.dashboard_play import box, press

SEARCHES = {
    "list_events": ("Calendar", "events"),
    "list_tasks": ("Tasks", "tasks"),
    "list_approvals": ("Approvals", "approvals"),
    "search_documents": ("Documents", "documents"),
    "find_people": ("People", "people"),
}
ON_MAIL = {
    "reply": "Reply",
    "forward": "Forward",
    "file_mail": "File",
    "ask": "Ask",
    "decline": "Decline",
}
ON_A_RECORD = {
    "approve": ("Approvals", "item", "Approve"),
    "reject": ("Approvals", "item", "Reject"),
    "assign_task": ("Tasks", "task", "Assign"),
    "change_task": ("Tasks", "task", "Change"),
    "complete_task": ("Tasks", "task", "Complete"),
    "move_event": ("Calendar", "event", "Move"),
    "cancel_event": ("Calendar", "event", "Cancel"),
}
OF_A_DAY = {"list_events": "List events", "list_rooms": "Rooms", "busy_times": "Busy times"}
WITH_NO_FORM = {"complete_task", "cancel_event", "list_events", "list_rooms"}


def make(page, tool, given):
    given = dict(given)
    if given.get("page", 1) > 1:
        pane = ".mailbox" if tool.endswith("_mail") else ".apps"
        page.locator(pane).get_by_role("button", name="Next page").click()
    elif tool in ("wait", "finish"):
        press(page, "Wait for mail" if tool == "wait" else "Finish the day")
        press(page, "Wait" if tool == "wait" else "End the day")
    elif tool == "list_mail":
        page.get_by_role("combobox", name="Folder").select_option(given.get("folder", "unread"))
        press(page, "List")
    elif tool == "search_mail":
        search(page, "mail", given["query"])
    elif tool == "read_mail":
        open_mail(page, given["mail"])
    elif tool == "read_document":
        tab(page, "Documents")
        press_if_there(page, "All documents")
        page.locator(f".apps [data-key={given['document']}]").click()
    elif tool in SEARCHES and "day" not in given:
        tab(page, SEARCHES[tool][0])
        search(page, SEARCHES[tool][1], given.get("query", ""))
    else:
        find_button(page, tool, given).click()
        if tool not in WITH_NO_FORM:
            send_form(page, given)


def make_by_name(page, tool, given):
    """The only way to act on a mail without first opening it."""
    tab(page, "Calls")
    if not page.locator(".toolbox").is_visible():
        page.get_by_text("Call any tool").click()
    press(page, tool)
    press(page, "Write JSON")
    box(page, "Arguments").fill(json.dumps(given))
    press(page, f"Call {tool}")


def find_button(page, tool, given):
    """Takes from `given` what the button stands for."""
    place = page.locator(".office")
    if tool in ON_MAIL:
        open_mail(page, given.pop("mail"))
        place, name = page.locator(".mail-reader .buttons"), ON_MAIL[tool]
    elif tool in ON_A_RECORD:
        app, argument, name = ON_A_RECORD[tool]
        tab(page, app)
        record = given.pop(argument)
        place = page.locator(f".apps [data-record={record}]")
        if app == "Calendar" and not place.count():
            turn_to(page, day_of(page, record))
    elif tool in OF_A_DAY:
        turn_to(page, given.pop("day"))
        name = OF_A_DAY[tool]
    elif tool == "send_mail":
        name = "Write"
    else:
        app, name = {"add_task": ("Tasks", "Add a task"), "book_event": ("Calendar", "Book")}[tool]
        tab(page, app)
        if app == "Calendar":
            turn_to(page, given["day"])
    return place.get_by_role("button", name=re.compile(f"^{name}(:|$)"))


def day_of(page, event):
    """The day on which the episode's results last showed an event."""
    steps = page.url.replace("/#/episode/", "/web/api/episodes/") + "/steps?start=0"
    return re.findall(rf"{event} \| [^|]* \| at: (\S+)", page.request.get(steps).text())[-1]


def tab(page, name):
    page.get_by_role("tab", name=name).click()


def search(page, what, words):
    box(page, f"Search the {what}").fill(words)
    page.keyboard.press("Enter")


def press_if_there(page, name):
    if page.get_by_role("button", name=name).count():
        press(page, name)


def open_mail(page, mail):
    row = page.locator(f".mail-row[data-key={mail}]")
    if not row.count():
        press_if_there(page, "Close the results")
    row.click()


def turn_to(page, day):
    tab(page, "Calendar")
    monday = date.fromisoformat(page.locator(".day").first.get_attribute("data-key"))
    weeks = (date.fromisoformat(day) - monday).days // 7
    for _ in range(abs(weeks)):
        press(page, "The week after" if weeks > 0 else "The week before")
    page.locator(f".day[data-key='{day}']").click()


def send_form(page, given):
    form = page.locator(".office-form:visible")
    for name, value in given.items():
        control = form.locator(f"[name={name}]")
        if form.locator(f"select[name={name}]").count():
            control.select_option(value)
        else:
            control.fill(", ".join(value) if isinstance(value, list) else str(value))
    form.locator("[type=submit]").click()
