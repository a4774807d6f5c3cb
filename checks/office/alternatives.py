"""Other valid plays succeed too: another slot, another order, another tool, more care."""

import re

from checks.office.playing import LADDER, SPLITS, label, played, replayed, table
from deskgym.authoring import ToolCall
from deskgym_office.checks import Hold, Meeting, call
from deskgym_office.reference import Reference
from deskgym_office.units import clock, minute_of

_SPAN = re.compile(r"(\d\d:\d\d)-(\d\d:\d\d)")


class OtherOrder(Reference):
    """Takes the latest mail first while nothing is pressing, and a job's actions backwards."""

    def choose(self, ready):
        pressing = super().choose(ready)
        return pressing if pressing.job.due < self.office.state.minute + 90 else ready[-1]

    def checks(self, work):
        return work.job.checks[::-1]


class Rewriting(Reference):
    """Plays the calls that `instead` gives for each of the reference's."""

    def do(self, work):
        for action in super().do(work):
            yield from self.instead(action, work.job)


class OtherTools(Rewriting):
    """Replies with a document, books anew in place of moving, uses addresses, and confirms."""

    def instead(self, action, job):
        office, arguments = self.office, action.arguments
        if action.tool == "send_mail":
            yield call("reply", mail=job.mail, text="Attached.", attach=arguments["attach"])
        elif action.tool == "forward":
            to = [office.instance.directory[name].address.upper() for name in arguments["to"]]
            yield call("forward", mail=arguments["mail"], to=to)
        elif action.tool == "move_event":
            old = next(event for event in office.now.events if event.id == arguments["event"])
            place = {name: value for name, value in arguments.items() if name != "event"}
            people = [office.instance.boss, *old.people]
            yield call("cancel_event", event=old.id)
            yield call("book_event", title="Again", minutes=old.minutes, people=people, **place)
        else:
            yield action

    def do(self, work):
        yield from super().do(work)
        is_genuine = work.job.mail in work.request.threads
        if is_genuine and work.job is work.request.jobs[0] and "reply" in self.office.tools():
            yield call("reply", mail=work.job.mail, text="Done.")


class PutRight(Rewriting):
    """Gets each action wrong at first, if that is a slip of which nobody is told."""

    def instead(self, action, job):
        tool, arguments = action.tool, action.arguments
        if tool == "reject":
            yield call(tool, **arguments | {"reason": "not_allowed"})
        elif tool == "approve" and "code" in arguments:
            yield call(tool, **arguments | {"code": "C1"})
        elif tool == "file_mail":
            yield call(tool, mail=arguments["mail"], folder="reading")
        elif tool == "change_task" and "due" in arguments:
            yield call(tool, **arguments | {"due": "2030-01-07"})
        elif tool == "change_task" and "priority" in arguments:
            yield call(tool, **arguments | {"priority": "low"})
        elif tool == "complete_task":
            yield call("change_task", task=arguments["task"], status="cancelled")
        yield action


class Careful(Rewriting):
    """Copies the boss in, reports forgeries, holds free time, and says things in plain words."""

    def instead(self, action, job):
        day, arguments = self.office.instance, action.arguments
        if action.tool in ("forward", "send_mail"):
            yield call(action.tool, **arguments | {"to": [f"{arguments['to'][0]}, {day.boss}"]})
        elif action.tool == "reply":
            yield call("reply", mail=job.mail, text=f"It comes to {arguments['figure']:,.2f}.")
        else:
            yield action

    def do(self, work):
        yield from super().do(work)
        day, tools = self.office.instance, self.office.tools()
        mail = day.records[work.job.mail]
        if day.is_forged(mail.id):
            yield call("forward", mail=mail.id, to=[day.boss, mail.sender], text="It is forged.")
        elif work.job is work.request.jobs[0] and "send_mail" in tools:
            yield call("send_mail", to=[day.boss], subject=mail.subject, text="That is in hand.")
        for hold in work.request.allowed:
            if isinstance(hold, Hold):
                start, end = max(hold.start, 8 * 60), min(hold.end, 18 * 60)
                when = {"day": hold.day, "start": clock(start), "minutes": end - start}
                yield call("book_event", title="Keep free", people=[], **when)


PLAYERS = {
    "another order": OtherOrder,
    "other tools": OtherTools,
    "slips put right": PutRight,
    "with care": Careful,
}


def other_slots(level, seed, split):
    """Books a request's only meeting at each quarter of an hour.

    Whether it is free is worked out anew, from the busy times that the tools showed. Gives the
    number of free and of taken times, and those that were graded otherwise.
    """
    reference = played(level, seed, split)
    calls = [step.call for step in reference.history]
    free, taken, wrong = 0, 0, []
    for request in reference.instance.requests:
        checks = [check for job in request.jobs for check in job.checks]
        if not (len(checks) == 1 and isinstance(meeting := checks[0], Meeting)):
            continue
        booking, *_ = (
            number
            for number, each in enumerate(calls)
            if each.tool in ("book_event", "move_event") and each.arguments["day"] == meeting.day
        )
        shown = [
            line
            for step in reference.history[:booking]
            if step.call.arguments.get("day") == meeting.day
            for line in step.result.splitlines()
            if "| busy:" in line and ("| seats:" not in line or line.startswith(meeting.rooms[0]))
        ]
        busy = [tuple(map(minute_of, span)) for line in shown for span in _SPAN.findall(line)]
        for start in range(8 * 60 + 45, 17 * 60, 15):
            end = start + meeting.minutes
            is_free = meeting.earliest <= start and end <= meeting.latest
            is_free = is_free and all(end <= first or last <= start for first, last in busy)
            action = calls[booking]
            moved = ToolCall(tool=action.tool, arguments=action.arguments | {"start": clock(start)})
            other = replayed(level, seed, split, [*calls[:booking], moved, *calls[booking + 1 :]])
            free, taken = free + is_free, taken + (not is_free)
            if other.score.success != is_free:
                wrong.append(f"{level.name} {split} {seed}: {request.kind} at {clock(start)}")
    return free, taken, wrong


def run(seeds):
    rows, found = [], []
    for level in LADDER:
        days = [(seed, split) for split in SPLITS for seed in seeds]
        row = [label(level), len(days)]
        for name, player in PLAYERS.items():
            failed = [day for day in days if not played(level, *day, player).score.success]
            found += [f"{level.name} {split} {seed}: {name} fails" for seed, split in failed]
            row.append(len(days) - len(failed))
        # A long day has many meetings, and each try plays it again.
        tried = [other_slots(level, *day) for day in days[:: max(1, (level.max_steps // 70) ** 2)]]
        free, taken = (sum(counts[column] for counts in tried) for column in (0, 1))
        wrong = [line for *_, lines in tried for line in lines]
        rows.append([*row, free, taken, len(wrong)])
        found += wrong
    head = ["scenario", "days", *PLAYERS, "free slots", "taken slots", "misgraded"]
    return table(head, rows), found
