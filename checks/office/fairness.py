"""The reference play succeeds, with time to spare, on nothing but what tools have shown it."""

import re

from checks.office.playing import ACTIONS, LADDER, SPLITS, label, played, table
from deskgym_office.apps.clock import CLOSES, OPENS
from deskgym_office.units import clock, minute_of

_ID = re.compile(r"\b[madet]\d{3,}\b")
_TARGETS = ("mail", "item", "task", "event", "attach", "owner", "day")
_LATEST = CLOSES - (CLOSES - OPENS) // 5


def minutes(episode):
    """When each call was made, by the clocks in the results."""
    after = [minute_of(step.result.rpartition("[")[2][:5]) for step in episode.history]
    return [OPENS, *after[:-1]]


def last_action(episode):
    steps = zip(episode.history, minutes(episode), strict=True)
    return max(minute for step, minute in steps if step.call.tool in ACTIONS)


def faults(episode):
    day, times = episode.instance, minutes(episode)
    if not (episode.score.success and episode.score.value == 1):
        yield episode.score.feedback
    if last_action(episode) > _LATEST:
        yield f"the last action comes at {clock(last_action(episode))}"
    seen = set(_ID.findall(episode.instructions))
    for step in episode.history:
        if step.is_error:
            yield f"{step.call} was refused: {step.result}"
        if unseen := set(_ID.findall(str(step.call.arguments))) - seen:
            yield f"{step.call} names {unseen}, which no result has shown"
        seen.update(_ID.findall(step.result))

    def shown_at(record, in_full):
        """The number of the first step that shows the record."""
        text = day.records[record].text if in_full else record
        if text in episode.instructions:
            return -1
        found = (n for n, step in enumerate(episode.history) if text in step.result)
        return next(found, len(times))

    for request in day.requests:
        for job in request.jobs:
            acted = _first_action(episode, job, shown_at(job.mail, True))
            needs = [(r, look.tool.startswith("read_")) for look in job.looks for r in look.records]
            for record, in_full in ((job.mail, True), *needs):
                step = shown_at(record, in_full)
                if step >= min(acted, len(times)) or (step >= 0 and times[step] > job.due):
                    yield f"{request.kind}: {record} was not read in time"


def _first_action(episode, job, since):
    """The first step after the job's mail was read that acts on what its checks name."""
    fields = ("record", "thread", "owner", "day")
    named = {
        getattr(check, field) for check in job.checks for field in fields if hasattr(check, field)
    }
    for number, step in enumerate(episode.history):
        if number > since and step.call.tool in ACTIONS - {"ask"}:
            arguments = step.call.arguments
            if named & {arguments.get(name) for name in _TARGETS}:
                return number
    return len(episode.history)


def run(seeds):
    rows, found = [], []
    for level in LADDER:
        calls, latest, failed = [], OPENS, 0
        for split in SPLITS:
            for seed in seeds:
                episode = played(level, seed, split)
                wrong = [f"{level.name} {split} {seed}: {fault}" for fault in faults(episode)]
                found, failed = found + wrong, failed + bool(wrong)
                calls.append(len(episode.history))
                latest = max(latest, last_action(episode))
        spread = f"{sum(calls) / len(calls):.0f} ({min(calls)}–{max(calls)})"
        rows.append([label(level), len(calls), failed, spread, clock(latest)])
    return table(["scenario", "days", "with a fault", "calls", "latest action"], rows), found
