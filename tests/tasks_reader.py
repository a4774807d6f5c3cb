"""Works out a generated instance's key a second way, from its list and its message alone.

It knows what the wordings and clauses mean, as a reader of English would, and no more.
"""

import re
from functools import cache

from env_service.scenarios.tasks.generator import material
from env_service.scenarios.tasks.message import DAYS

SLOTS = {
    "task": r'"(?P<title>[^"]+)"(?: \((?P<notes>[^)]+)\))?',
    "title": '"(?P<title>[^"]+)"',
    "mistake": '"(?P<mistake>[^"]+)"',
    "other": r"\w+",
}
DETAILS = ("priority", "day", "person", "minutes")
VALUES = {"priority": "low|normal|high", "day": "|".join([*DAYS, "today", "tomorrow"])}
ABOUT_TITLES = ("add", "add_if_absent", "add_finished", "decline", "withdraw")
ABOUT_TITLES += ("change_day", "change_priority", "change_title")


@cache
def patterns(split, key):
    def pattern(wording):
        named = set()

        def slot(match):
            name = match[1]
            if name in named:
                return r"\w+"
            named.add(name)
            return SLOTS.get(name) or f"(?P<{name}>{VALUES.get(name, '[a-z0-9]+')})"

        return re.compile(re.sub(r"\\{(\w+)\\}", slot, re.escape(wording)), re.IGNORECASE)

    return [pattern(wording) for wording in material(split)[1][key]]


def found(split, keys, text):
    matches = [(key, m) for key in keys for p in patterns(split, key) for m in p.finditer(text)]
    return [(key, m.groupdict()) for key, m in sorted(matches, key=lambda pair: pair[1].start())]


def key_of(request, tasks, split):
    """The tasks to add, as title -> (priority, deadline), and the titles to complete."""
    today = DAYS.index(re.search(r"Sent: (\w+)", request)[1])
    days = {"today": DAYS[today], "tomorrow": DAYS[today + 1]} | {day: day for day in DAYS}
    listed = {task.title for task in tasks}
    new, finished, last = {}, set(), {}
    for key, said in found(split, [*ABOUT_TITLES, *(f"{d}_sentence" for d in DETAILS)], request):
        title = said.get("title")
        if key.startswith("add"):
            notes = found(split, [f"{d}_note" for d in DETAILS], said["notes"] or "")
            last = new[title] = {name: v for _, note in notes for name, v in note.items()}
            finished |= {title} if key == "add_finished" else set()
        elif key == "withdraw":
            del new[title]
        elif key == "change_title":
            new[title] = new.pop(said["mistake"])
        elif key != "decline":
            (new[title] if title else last).update(said)
    rules = found(split, ["day_rule", "person_rule", "minutes_rule"], request)
    to_add = {
        title: (priority_of(task, rules, days), days.get(task.get("day"), ""))
        for title, task in new.items()
        if title not in listed
    }
    return to_add, finished | reported_finished(request, listed, split)


def priority_of(task, rules, days):
    if "priority" in task or not rules:
        return task.get("priority", "normal").title()
    [(kind, rule)] = rules
    if kind == "person_rule":
        return {rule["high"]: "High", rule["low"]: "Low"}.get(task["person"], "Normal")
    if kind == "minutes_rule":
        minutes = int(task["minutes"])
        if minutes < int(rule["short"]):
            return rule["if_short"]
        return rule["if_long"] if minutes > int(rule["long"]) else "Normal"
    if "day" not in task:
        return "Low"
    return "High" if DAYS.index(days[task["day"]]) <= DAYS.index(days[rule["day"]]) else "Normal"


def reported_finished(request, listed, split):
    situations, wordings = material(split)
    [team] = [each for each in situations if f", {each.name}\n" in request]
    text, finished = request.lower(), set()
    for job in team.jobs:
        for which, title in zip(job.which, job.titles(), strict=True):
            if title not in listed:
                continue
            done, pending = (c.replace("{which}", which).lower() for c in (job.done, job.pending))
            is_finished = text.rfind(done) > text.rfind(pending)
            for wording in [*wordings["finished_despite"], *wordings["unfinished_despite"]]:
                filled = wording.lower().format(done=done, pending=pending, other="\0")
                is_finished ^= all(part in text for part in filled.split("\0"))
            finished |= {title} if is_finished else set()
    return finished
