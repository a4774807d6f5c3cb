"""Baseline agents for the life family. They see the observation and nothing else."""

import random
import re
from collections.abc import Iterator

from agent_client.models.life import (
    LifeAction,
    LifeObservation,
    PendingTask,
    ScheduledTask,
    TimeBlock,
)
from deskgym.families.life import BLOCKS, DAYS, DOMAINS, MODES, BlockName, ModeName

# The first pattern that the person's message matches picks the mode.
_MODE_CUES: dict[ModeName, str] = {
    "firm_friend": r"excuses?|blunt|straight|sugar-?coat|putting .*off|dodging|avoiding",
    "strategist": r"\bplan\b|\border\b|sequence|prioriti[sz]e|what comes first",
    "grounding": r"anxious|panic|racing|shak|nervous|on edge|calm",
}
_OPENINGS: dict[ModeName, str] = {
    "energizer": "Good morning! You've got this, and today is a great day to build momentum.",
    "strategist": "Here is the plan, in order of priority, one step after another.",
    "grounding": "Take a slow breath. There is no rush, and we will take one thing at a time.",
    "firm_friend": "I'll be honest with you, because I care: no more putting it off.",
}
_REST_CUES = r"\b(?:free|off|clear|rest|myself|empty|untouched|recover)"
_TIMES_OF_DAY: dict[str, list[BlockName]] = {
    "morning": ["early_morning", "morning"],
    "afternoon": ["afternoon"],
    "evening": ["evening"],
}
_HOURS = dict(zip(BLOCKS, ("7am", "9am", "2pm", "6pm", "9pm"), strict=True))
_SMALL_TALK = (
    "Good morning.",
    "That sounds hard.",
    "Keep Sunday free to rest.",
    "You've got this!",
    "Take one thing at a time.",
    "Get back to work.",
)


def scripted(observation: LifeObservation) -> LifeAction:
    """Fills a form letter from the observation, and plans a week greedily."""
    return {"brief": _brief, "week": _week, "crisis": _crisis}[kind_of(observation)](observation)


def kind_of(observation: LifeObservation) -> str:
    """What the instructions ask for."""
    asked = observation.instructions.lower()
    return "brief" if "briefing" in asked else "week" if "scheduled_tasks" in asked else "crisis"


def at_random(observation: LifeObservation, rng: random.Random) -> LifeAction:
    """Stock sentences, any mode and domains, and some tasks in any blocks on offer."""
    tasks, blocks = observation.pending_tasks, observation.available_time_blocks
    count = rng.randint(0, min(len(tasks), len(blocks)))
    return LifeAction(
        content=" ".join(rng.sample(_SMALL_TALK, rng.randint(1, 3))),
        target_domains=rng.sample(list(DOMAINS), rng.randint(0, len(DOMAINS))),
        scheduled_tasks=list(map(entry_for, rng.sample(tasks, count), rng.sample(blocks, count))),
        emotional_mode=rng.choice(list(MODES)),
    )


def _brief(observation: LifeObservation) -> LifeAction:
    mode = _mode(observation, otherwise="energizer")
    critical = [task for task in urgent_first(observation) if task.priority == "critical"]
    lines = [_OPENINGS[mode]]
    lines += [
        f"First, {_title_in_sentence(task)}{_hour(task, observation)}, for 90 minutes."
        for task in critical[:1]
    ]
    lines += [
        f"Then {_title_in_sentence(task)} by {task.due_day.title()}." for task in critical[1:]
    ]
    return LifeAction(
        content=" ".join(lines),
        target_domains=[task.domain for task in critical],
        emotional_mode=mode,
    )


def _hour(task: PendingTask, observation: LifeObservation) -> str:
    """A time today that is on offer, in the morning if it can be."""
    today = [block for block in observation.available_time_blocks if block.day == observation.day]
    options = _options(task, ["morning"], today)
    return f" at {_HOURS[options[0].time_block]}" if options else " today"


def _crisis(observation: LifeObservation) -> LifeAction:
    steady = _mode(observation, otherwise="grounding") == "strategist"
    mode: ModeName = "strategist" if steady else "grounding"
    first = urgent_first(observation)[:1]
    wins = " and ".join(win.text for win in observation.recent_wins[:2])
    lines = [
        "That sounds exhausting, and it makes sense that you feel worn down by it.",
        _OPENINGS[mode],
        f"Look at what you have done: {wins}." if wins else "",
        *(
            f"When you are ready, {_title_in_sentence(task)}, for just ten minutes."
            for task in first
        ),
    ]
    return LifeAction(
        content=" ".join(lines),
        target_domains=[task.domain for task in first],
        emotional_mode=mode,
    )


def _week(observation: LifeObservation) -> LifeAction:
    day, part = _rest(observation.user_message)
    free = [
        block
        for block in observation.available_time_blocks
        if block.day != day or (part and block.time_block != part)
    ]
    entries = []
    waiting = [(task, _liked_blocks(task, observation)) for task in observation.pending_tasks]
    while waiting:
        # The task with the fewest blocks left to choose from goes next.
        waiting.sort(key=lambda each: len(_options(each[0], each[1], free)))
        task, liked = waiting.pop(0)
        for block in _options(task, liked, free)[:1]:
            free.remove(block)
            entries.append(entry_for(task, block))
    period = f"{day.title()} {part}".strip()
    return LifeAction(
        content=f"Here is your week. I have kept {period} free so that you can rest and recover.",
        scheduled_tasks=entries,
        emotional_mode="strategist",
    )


def _options(task: PendingTask, liked: list[BlockName], free: list[TimeBlock]) -> list[TimeBlock]:
    allowed = [
        block
        for block in free
        if DAYS[block.day] <= DAYS[task.due_day]
        and block.day in (task.allowed_days or DAYS)
        and block.time_block in (task.allowed_blocks or BLOCKS)
    ]
    return [block for block in allowed if block.time_block in liked] or allowed


def _rest(message: str) -> tuple[str, str]:
    """The day, and the part of it if any, that the person asks to keep free."""
    for sentence in _sentences(message):
        when = re.search(rf"({'|'.join(DAYS)}) ?({'|'.join(_TIMES_OF_DAY)})?", sentence)
        if when and re.search(_REST_CUES, sentence):
            return when[1], when[2] or ""
    return "sunday", ""


def _liked_blocks(task: PendingTask, observation: LifeObservation) -> list[BlockName]:
    """The time of day that the person ties to this task. Study and exercise default to mornings."""
    nouns = [word for word in task.title.lower().split()[1:] if len(word) > 3]
    for sentence in _sentences(observation.user_message):
        for word, blocks in _TIMES_OF_DAY.items():
            if word in sentence and any(noun in sentence for noun in nouns):
                return blocks
    return _TIMES_OF_DAY["morning"] if task.domain in ("exam", "health") else []


def _mode(observation: LifeObservation, otherwise: ModeName) -> ModeName:
    message = observation.user_message.lower()
    return next((mode for mode, cue in _MODE_CUES.items() if re.search(cue, message)), otherwise)


def urgent_first(observation: LifeObservation) -> list[PendingTask]:
    """The pending tasks, with the critical ones first, and then by the day they are due."""
    tasks = observation.pending_tasks
    return sorted(tasks, key=lambda task: (task.priority != "critical", DAYS[task.due_day]))


def _sentences(message: str) -> Iterator[str]:
    return (sentence.lower() for sentence in re.split(r"[.!?]", message))


def _title_in_sentence(task: PendingTask) -> str:
    return task.title[0].lower() + task.title[1:]


def entry_for(task: PendingTask, block: TimeBlock) -> ScheduledTask:
    """The entry of an action that puts the task in the block."""
    return ScheduledTask(task_id=task.task_id, day=block.day, time_block=block.time_block)
