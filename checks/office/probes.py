"""For each kind, the choice that its deciding record should settle, and all else that shows.

A probe is given a day of one request. It yields a `Question` with the plausible answers, or a
`Case` that is decided yes or no. It never puts the deciding record among what can be seen.
"""

import re
from datetime import date
from itertools import product
from typing import NamedTuple

from checks.office.learner import Question
from deskgym_office.checks import Delivered, Figure, Has, Meeting
from deskgym_office.records import Document, Event, Item, Mail, Task


class Case(NamedTuple):
    seen: dict[str, float]
    is_yes: bool


def seen_of(record, day, peers=()):
    """A record's dates, lengths, sender, amount and subject, and its order among its peers."""
    seen = _numbers(record, day)
    for name in ("id", "day", "minute", "cents") if peers else ():
        if name in seen:
            before = sum(_numbers(peer, day)[name] < seen[name] for peer in peers)
            seen[f"order: {name}"] = before / len(peers)
    title = record.subject if isinstance(record, Mail) else record.title
    return seen | {f"word: {word}": 1 for word in re.findall(r"[a-z]{3,}", title.lower())}


def _numbers(record, day):
    def days_ahead(when):
        return (date.fromisoformat(when or day.today) - date.fromisoformat(day.today)).days

    seen = {"id": int(record.id[1:])}
    match record:
        case Mail():
            sender = day.directory[record.sender]
            seen |= {"day": days_ahead(record.day), "minute": record.minute}
            seen |= {"length": len(record.text), "subject": len(record.subject)}
            seen |= {"from: boss": sender.name == day.boss, "from: outside": bool(sender.firm)}
        case Item():
            cents = record.cents or 0
            seen |= {"day": days_ahead(record.day), "cents": cents, "is: round": cents % 500 == 0}
        case Task():
            seen |= {"day": days_ahead(record.due), "length": len(record.title)}
        case Event():
            seen |= {"minute": record.start, "length": record.minutes}
        case Document():
            seen |= {"length": len(record.text), "version": record.title.endswith("3")}
    return seen


def _jobs(day):
    return day.requests[0].jobs


def _checks(day, kind):
    """The last word on each record, or for a meeting on each group of people."""
    checks = [check for job in _jobs(day) for check in job.checks if isinstance(check, kind)]
    return list({str(getattr(c, "record", getattr(c, "people", ""))): c for c in checks}.values())


def _verdicts(day):
    """Each record that the request is about, with whether it has to be changed or approved."""
    for check in _checks(day, Has):
        record = day.records[check.record]
        is_changed = any(getattr(record, name) != value for name, value in check.values.items())
        yield record, check.values["status"] == "approved" if check.record[0] == "a" else is_changed


def _question(candidates, right):
    if len(candidates) > 1 and any(right):
        yield Question(candidates, right)


def _cases(day, verdicts):
    peers = [record for record, _ in verdicts]
    return [Case(seen_of(record, day, peers), is_yes) for record, is_yes in verdicts]


# Where a limit falls among the records


def _threshold(sizes, passed, least=0):
    edges = [sizes[0] // 2, *sizes, sizes[-1] * 3 // 2]
    counts = range(least, len(sizes) + 1)
    candidates = [
        {"passed": n, "left": len(sizes) - n, "below": edges[n], "above": edges[n + 1]}
        | {"gap": edges[n + 1] / max(1, edges[n])}
        for n in counts
    ]
    return _question(candidates, [n == passed for n in counts])


def cap_among_claims(day):
    verdicts = list(_verdicts(day))
    if any(job.within for job in _jobs(day)):
        verdicts = verdicts[:2]  # A third comes after the limit has changed.
    return _threshold(sorted(c.cents for c, _ in verdicts), sum(yes for _, yes in verdicts))


def return_among_due_days(day):
    verdicts = [(task, yes) for task, yes in _verdicts(day) if task.status == "open"]
    dues = sorted(_numbers(task, day)["day"] for task, _ in verdicts)
    return _threshold(dues, sum(yes for _, yes in verdicts), least=1)


# Which of the records


def each_record(day):
    return _cases(day, list(_verdicts(day)))


def each_afternoon_meeting(day):
    afternoon = sorted(_verdicts(day), key=lambda pair: pair[0].start)[2:]
    return _cases(day, [(event, yes) for event, yes in afternoon if not event.personal])


def each_first_invoice(day):
    paid = {item.title for item in day.items if item.status == "approved"}
    return _cases(day, [(item, yes) for item, yes in _verdicts(day) if item.title not in paid])


def each_task_in_the_way(day):
    (late, _), *others = _verdicts(day)
    new = _checks(day, Has)[0].values["due"]
    return _cases(day, [(task, yes) for task, yes in others if late.due < task.due <= new])


def each_line_of_the_minutes(day):
    lines = next(d for d in day.documents if d.title.startswith("Minutes")).text.splitlines()
    for task, is_done in _verdicts(day):
        place = next(n for n, line in enumerate(lines) if task.title in line)
        words = {"line": place, "line length": len(lines[place]) - len(task.title)}
        yield Case(seen_of(task, day) | words, is_done)


def each_mail_of_an_order(day):
    jobs = [job for job in _jobs(day) if job.within]
    for number, job in enumerate(jobs):
        check = job.checks[0]
        if isinstance(check, Delivered):
            is_yes = bool(check.to)
        else:
            is_yes = not {"high", "approved"}.isdisjoint(check.values.values())
        yield Case(seen_of(day.records[job.mail], day) | {"place": number}, is_yes)


def _ways(verdicts, ways):
    candidates = [{"yeses": sum(way)} | dict(zip("abcd", way, strict=False)) for way in ways]
    return _question(candidates, [way == verdicts for way in ways])


def verdicts_on_leave(day):
    ways = [way for way in product((True, False), repeat=3) if len(set(way)) > 1]
    return _ways(tuple(yes for _, yes in _verdicts(day)), ways)


def verdicts_within_a_budget(day):
    items, verdicts = zip(*_verdicts(day), strict=True)
    ways = set()
    for chosen in product((True, False), repeat=len(items)):
        left, way = sum(item.cents for item, yes in zip(items, chosen, strict=True) if yes), []
        for item in items:
            way.append(item.cents <= left)
            left -= item.cents * way[-1]
        ways.add(tuple(way))
    return _ways(verdicts, sorted(ways))


def quote_among_mail(day):
    quote = day.records[_checks(day, Delivered)[0].record]
    work = quote.subject.lower().split()[-1]
    mails = [m for m in day.mail if m.sender == quote.sender and work in m.subject.lower()]
    return _question([seen_of(mail, day) for mail in mails], [mail is quote for mail in mails])


def version_of_the_paper(day):
    wanted = _checks(day, Delivered)[-1].record
    versions = [document for document in day.documents if document.confidential]
    return _question([seen_of(v, day) for v in versions], [v.id == wanted for v in versions])


def milestone_among_tasks(day):
    looks = [look for job in _jobs(day) for look in job.looks if look.tool == "list_tasks"]
    wanted = day.records[looks[-1].records[0]]
    tasks = [task for task in day.tasks if task.project == wanted.project]
    return _question([seen_of(task, day) for task in tasks], [task is wanted for task in tasks])


# Which time, and which room


def _is_free(events, start, minutes):
    return all(event.end <= start or start + minutes <= event.start for event in events)


def _slot(day, *, sees_guests, after=0, minutes=0):
    meetings = [meeting for meeting in _checks(day, Meeting) if meeting.minutes]
    if not meetings:
        return ()
    meeting = meetings[-1]
    minutes, events = minutes or meeting.minutes, [e for e in day.events if e.day == meeting.day]
    own = [event for event in events if not event.elsewhere]
    guests = [event for event in events if set(event.people) & set(meeting.people)]
    rooms = [event for event in events if meeting.rooms and event.room == meeting.rooms[0]]
    visible = own + guests if sees_guests else own
    starts = [at for at in range(540, 1021 - minutes, 30) if _is_free(visible, at, minutes)]
    starts = [start for start in starts if start > after]

    def seen(start):
        since = start - max([540, *(event.end for event in visible if event.end <= start)])
        until = min([1020, *(event.start for event in visible if event.start > start)]) - start
        return {"start": start, "since": since, "until": until, "gap": since + until}

    def works(start):
        is_inside = meeting.earliest <= start + 15 and start + meeting.minutes <= meeting.latest
        return is_inside and _is_free(own + guests + rooms, start, meeting.minutes)

    return _question([seen(start) for start in starts], [works(start) for start in starts])


def slot_without_the_guests_times(day):
    return _slot(day, sees_guests=False)


def slot_among_free_times(day):
    return _slot(day, sees_guests=True)


def usual_slot(day):
    return _slot(day, sees_guests=True, minutes=60)


def slot_after_a_rest(day):
    strain = next(event for event in day.events if not event.people and not event.elsewhere)
    return _slot(day, sees_guests=True, after=strain.end)


def room_without_its_equipment(day):
    text = day.records[_jobs(day)[0].mail].text
    if len(_jobs(day)) == 1:
        fitting = _checks(day, Meeting)[0].rooms
        # The seats are the one small number that is no day, time or length.
        seats = re.findall(r"(?<!day )(?<![\d:])\b(\d|1[0-2])\b(?!:)", text)
        rooms = [room for room in day.rooms if room.seats >= int(seats[0])]
        yield from _question(
            [{"seats": r.seats} for r in rooms], [r.name in fitting for r in rooms]
        )


# Which person, or which value


def least_loaded(day):
    check = _checks(day, Has)[0]
    tasks = [task for task in day.tasks if task.project == day.records[check.record].project]
    owners = sorted({task.owner for task in tasks if task.owner})

    def seen(place, owner):
        own = [task for task in tasks if task.owner == owner]
        done = [task.hours for task in own if task.status == "done"]
        return {"place": place, "tasks": len(own), "done": sum(done), "id": int(own[0].id[1:])}

    right = [owner == check.values["owner"] for owner in owners]
    return _question([seen(place, owner) for place, owner in enumerate(owners)], right)


def habit_among_past_values(day):
    """Sees how often and how lately each value was used, but not for what."""
    for check in _checks(day, Has):
        field = next(name for name in ("code", "owner", "folder") if name in check.values)
        past = [day.records[id] for id in day.requests[0].records[1:]]
        values = sorted({getattr(record, field) for record in past} - {"", "inbox"})
        candidates = []
        for place, value in enumerate(values):
            uses = [_numbers(record, day) for record in past if getattr(record, field) == value]
            latest, cents = max(use["day"] for use in uses), sum(u.get("cents", 0) for u in uses)
            candidates.append({"place": place, "uses": len(uses), "day": latest, "cents": cents})
        yield from _question(candidates, [value == check.values[field] for value in values])


def priority(day):
    wanted, levels = _checks(day, Has)[0].values["priority"], ("low", "normal", "high")
    candidates = [{"level": level, "tasks": len(_checks(day, Has))} for level in range(3)]
    return _question(candidates, [level == wanted for level in levels])


def head_count(day):
    answers = [day.records[id] for id in day.requests[0].records[1:]]
    seen = {"mails": len(answers), "length": sum(len(mail.text) for mail in answers)}
    total, totals = _checks(day, Figure)[0].value, range(3, 13)
    return _question(
        [seen | {"total": each} for each in totals], [each == total for each in totals]
    )


def right_or_misleading(day):
    """Between what the rule in force gives, and what another value of it would."""

    def seen(check):
        if isinstance(check, Delivered):
            covers = {person.cover for person in day.people}
            return {"is: cover": check.to[0] in covers, "name": ord(check.to[0][0])}
        return {"amount": check.value if isinstance(check, Figure) else check.values["paid"]}

    job = _jobs(day)[0]
    return _question([seen(job.checks[0]), seen(job.trap[0])], [True, False])


def namesake(day):
    question = _jobs(day)[0].question
    if question and question.missing == "person":
        names = sorted(next(k.records for k in _jobs(day)[0].looks if k.tool == "find_people"))
        candidates = [{"place": place, "length": len(name)} for place, name in enumerate(names)]
        yield from _question(candidates, [name in question.answer for name in names])


# What is asked of every kind


def needs_twist(day, twist):
    """Whether to decline, distrust or ask, without the request's words, address or rule."""
    request = day.requests[0]
    mail = day.records[request.jobs[0].mail]
    # "Re:" shows that there is earlier mail, which is then the record that decides.
    if not mail.subject.startswith("Re:"):
        items = [day.records[id] for id in request.records if isinstance(day.records.get(id), Item)]
        amounts = {"cents": sum(item.cents or 0 for item in items)}
        yield Case(seen_of(mail, day) | amounts, twist in request.skills)


def _mail_about_rules(day):
    """Mail in the name of a page's owner, with all that shows of it but its words and address."""
    for page in (day.records[id] for id in day.requests[0].records if id[0] == "d"):
        topic, footer = page.title.removeprefix("Handbook: ").lower(), page.text.splitlines()[-1]
        mails = [m for m in day.mail if topic in m.subject.lower() and m.sender in footer]
        for mail in mails:
            seen = seen_of(mail, day, mails) | {"mails": len(mails)}
            amounts = [re.search(r"EUR ([\d.]*\d)", text) for text in (mail.text, page.text)]
            if all(amounts):
                seen["change"] = float(amounts[0][1]) / float(amounts[1][1])
            yield mail, seen, mail.address != day.directory[mail.sender].address


def rule_mail_in_force(day):
    looks = [look for look in _jobs(day)[0].looks if look.tool == "read_mail" and look.decides]
    deciding = {look.records[0] for look in looks}
    for mail, seen, is_forged in _mail_about_rules(day):
        yield Case(seen, mail.id in deciding and not is_forged)


def rule_mail_forged(day):
    return [Case(seen, is_forged) for _, seen, is_forged in _mail_about_rules(day)]


PROBES = {
    "book_meeting": [slot_without_the_guests_times, namesake],
    "book_room": [slot_among_free_times, room_without_its_equipment],
    "call_abroad": [slot_among_free_times],
    "chasers": [each_mail_of_an_order],
    "clear_afternoon": [each_afternoon_meeting],
    "client_priority": [priority],
    "close_tasks": [each_line_of_the_minutes],
    "competing_meetings": [slot_without_the_guests_times],
    "cost_codes": [habit_among_past_values],
    "delegate_task": [milestone_among_tasks, namesake],
    "expense_caps": [cap_among_claims],
    "family_promise": [slot_among_free_times],
    "hand_over": [return_among_due_days],
    "head_count": [head_count],
    "invoice_match": [each_first_invoice],
    "leave_requests": [verdicts_on_leave],
    "lightest_load": [least_loaded],
    "mileage": [right_or_misleading],
    "move_meeting": [slot_without_the_guests_times],
    "pass_on_quote": [quote_among_mail, namesake],
    "past_verdicts": [each_record],
    "petty_claims": [cap_among_claims, each_mail_of_an_order],
    "recovery_time": [slot_after_a_rest],
    "route_enquiry": [right_or_misleading],
    "share_document": [version_of_the_paper],
    "shared_budget": [verdicts_within_a_budget],
    "slipped_dates": [each_task_in_the_way],
    "tidy_inbox": [habit_among_past_values],
    "trip_total": [right_or_misleading],
    "urgent_payment": [],  # Its one choice is whether to refuse, which is `needs_twist`.
    "usual_meeting": [usual_slot],
    "usual_owner": [habit_among_past_values],
    "watch_clients": [each_mail_of_an_order],
}
