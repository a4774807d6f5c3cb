"""The reference play fails with any one action left out, or any one argument made wrong."""

from datetime import date, timedelta
from typing import get_args

from checks.office.playing import ACTIONS, LADDER, SPLITS, label, played, replayed, table
from deskgym_office import records
from deskgym_tools.checking.slips import slips_of

_PROSE = ("text", "title", "subject")
_CHOICES = {
    "reject.reason": records.Rejection,
    "ask.missing": records.Missing,
    "change_task.priority": records.Priority,
    "file_mail.folder": records.Folder,
}


def _wrong_values(day, tool, name, arguments):
    value = arguments[name]
    if choices := _CHOICES.get(f"{tool}.{name}"):
        return [next(choice for choice in get_args(choices) if choice != value)]
    named = str(arguments)
    stranger = next(p.name for p in day.people if p.name not in named and p.name != day.boss)
    match name:
        case "mail" | "item" | "task" | "event" | "attach":
            # Another record of the type; not mail of the same thread, which would do as well.
            thread = getattr(day.records.get(value), "thread", value)
            others = (r for id, r in day.records.items() if id[0] == value[0] and id != value)
            return [r.id for r in others if getattr(r, "thread", "") != thread][:1]
        case "to" | "people":
            return [[*value, stranger], [*value[1:], stranger]]
        case "owner" | "person":
            return [stranger]
        case "day" | "due":
            return [(date.fromisoformat(value) + timedelta(1)).isoformat()]
        case "start":
            # `alternatives` tries the times in between.
            return ["08:00", "16:45"]
        case "minutes":
            return [value - 15, value + 15]
        case "amount" | "figure":
            return [value + 0.01]
        case "room":
            return ["", day.rooms[0].name if value != day.rooms[0].name else day.rooms[1].name]
        case "reason":
            return ["impossible" if value == "not_genuine" else "not_genuine"]
        case "status":
            return ["open"]
        case "code":
            return ["", "C1"]
    raise ValueError(f"no wrong value is known for {tool}.{name}")


def passing_slips(level, seed, split, every=1):
    """Gives how many slips were tried, and those that still succeeded."""
    reference = played(level, seed, split)
    calls = [step.call for step in reference.history]

    def wrong_values(call, name):
        if call.tool not in ACTIONS or name in _PROSE:
            return []
        return _wrong_values(reference.instance, call.tool, name, call.arguments)

    tries = [slip for slip in slips_of(calls, wrong_values) if slip.right.tool in ACTIONS]
    tries = tries[seed % every :: every]
    # The first call only looks. It takes a missing action's minute, so all else stays the same.
    passed = [
        f"{level.name} {split} {seed}: {slip}"
        for slip in tries
        if replayed(level, seed, split, slip.applied(calls, filler=calls[0])).score.success
    ]
    if not replayed(level, seed, split, calls).score.success:
        passed.append(f"{level.name} {split} {seed}: the replay fails even with no slip")
    return len(tries), passed


def run(seeds):
    rows, found = [], []
    for level in LADDER:
        # Each try plays the day again, so a long day gets only some of them.
        every = max(1, level.max_steps**2 // 200**2)
        results = [passing_slips(level, seed, split, every) for split in SPLITS for seed in seeds]
        passed = [line for _, lines in results for line in lines]
        rows.append([label(level), len(results), sum(tried for tried, _ in results), len(passed)])
        found += passed
    return table(["scenario", "days", "slips", "that succeeded"], rows), found
