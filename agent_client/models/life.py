"""The life family: the agent is one person's chief of staff."""

from itertools import groupby
from typing import Annotated, Self

from pydantic import Field

from agent_client.models.base import Action, Label, Model, Observation, Text, any_case
from deskgym.families.life import (
    ACTION_TYPE_NAMES,
    ACTION_TYPES,
    BLOCK_NAMES,
    BLOCKS,
    DAY_NAMES,
    DAYS,
    DOMAIN_NAMES,
    DOMAINS,
    MODE_NAMES,
    MODES,
    PRIORITY_NAMES,
    ActionTypeName,
    BlockName,
    DayName,
    DomainName,
    ModeName,
    PriorityName,
)
from deskgym.limits import MAX_LIST
from deskgym.v1 import life_pb2 as pb


class ScheduledTask(Model, extra="forbid"):
    """A task put in a time block."""

    task_id: Label
    """The `task_id` of a pending task."""
    day: Annotated[DayName, any_case(DayName)]
    """The day of an available time block."""
    time_block: Annotated[BlockName, any_case(BlockName)]
    """The part of that day. It holds one task."""


class LifeAction(Action):
    """Say something to the person, and put tasks in their week if they need a plan."""

    action_type: Annotated[ActionTypeName, any_case(ActionTypeName)] | None = None
    """What kind of reply this is. It has no effect on the reward, and may be left out."""
    content: Text
    """What you say to the person, in full sentences."""
    target_domains: list[Annotated[DomainName, any_case(DomainName)]] = Field(
        default_factory=list, max_length=MAX_LIST
    )
    """The domains that you attend to."""
    scheduled_tasks: list[ScheduledTask] = Field(default_factory=list, max_length=MAX_LIST)
    """Tasks to place in available time blocks. A placed task can't be moved."""
    emotional_mode: Annotated[ModeName, any_case(ModeName)] | None = None
    """The way in which `content` speaks. A briefing or a reply to a low point needs one."""

    def _to_wire(self) -> pb.LifeAction:
        message = pb.LifeAction(
            action_type=ACTION_TYPES.get(self.action_type, 0),
            content=self.content,
            target_domains=[DOMAINS[domain] for domain in self.target_domains],
            emotional_mode=MODES.get(self.emotional_mode, 0),
        )
        add = message.scheduled_tasks.add
        for entry in self.scheduled_tasks:
            add(task_id=entry.task_id, day=DAYS[entry.day], time_block=BLOCKS[entry.time_block])
        return message

    @classmethod
    def _from_wire(cls, message: pb.LifeAction) -> Self:
        return cls(
            action_type=ACTION_TYPE_NAMES.get(message.action_type),
            content=message.content,
            target_domains=[DOMAIN_NAMES[domain] for domain in message.target_domains],
            scheduled_tasks=[
                ScheduledTask(
                    task_id=entry.task_id,
                    day=DAY_NAMES[entry.day],
                    time_block=BLOCK_NAMES[entry.time_block],
                )
                for entry in message.scheduled_tasks
            ],
            emotional_mode=MODE_NAMES.get(message.emotional_mode),
        )


class DomainState(Model):
    """How one part of the person's life stands."""

    name: DomainName
    """The domain."""
    status: str
    """How it is going."""
    critical_flag: bool
    """Whether it is in trouble."""
    days_neglected: int
    """The days for which it has had no attention."""

    def _line(self) -> str:
        flag = " [critical]" if self.critical_flag else ""
        return f"- {self.name}{flag}: {self.status} (days neglected: {self.days_neglected})"


class PendingTask(Model):
    """A task that has no time block yet."""

    task_id: str
    """What `scheduled_tasks` calls it."""
    title: str
    """What is to be done."""
    domain: DomainName
    """The domain that it belongs to."""
    priority: PriorityName
    """How much it matters."""
    due_day: DayName
    """The last day on which it is in time."""
    allowed_days: list[DayName]
    """The only days on which it can happen. Empty means any."""
    allowed_blocks: list[BlockName]
    """The only parts of a day in which it can happen. Empty means any."""

    def _line(self) -> str:
        facts = [self.domain, self.priority, f"due {self.due_day}"]
        for limit in (self.allowed_days, self.allowed_blocks):
            if limit:
                facts.append("only " + " or ".join(limit))
        return f"- {self.task_id}: {self.title} ({', '.join(facts)})"


class TimeBlock(Model):
    """One part of one day, which holds one task."""

    day: DayName
    """The day."""
    time_block: BlockName
    """The part of the day."""


class Win(Model):
    """Something that the person has achieved lately."""

    text: str
    """What it was, with its number."""
    count: int
    """The number."""


class LifeObservation(Observation):
    """The person, what they wrote, and their week."""

    day: DayName
    """Today."""
    user_message: str
    """What the person wrote."""
    emotional_state: str
    """How the person seems."""
    domains: list[DomainState]
    """The seven parts of their life."""
    pending_tasks: list[PendingTask]
    """The tasks that have no time block yet."""
    available_time_blocks: list[TimeBlock]
    """The time blocks that are on offer and still empty."""
    recent_wins: list[Win]
    """What they have achieved lately."""

    def to_text(self, since: Self | None = None) -> str:
        """The task, the person and their week, or only what changed `since` an earlier one."""
        known = since._sections() if since else []
        fresh = [section for section in self._sections() if section not in known]
        progress = f"Steps used: {self.step} of {self.max_steps}."
        if self.done:
            progress += " The episode is over."
        return "\n\n".join([*fresh, f"{self.message} {progress}".strip()])

    def _sections(self) -> list[str]:
        days = groupby(self.available_time_blocks, key=lambda block: block.day)
        lists = {
            "Domains": [domain._line() for domain in self.domains],
            "Pending tasks": [task._line() for task in self.pending_tasks],
            "Available time blocks": [
                f"- {day}: {', '.join(block.time_block for block in blocks)}"
                for day, blocks in days
            ],
            "Recent wins": [f"- {win.text}" for win in self.recent_wins],
        }
        return [
            self.instructions,
            f"Today is {self.day}. Emotional state: {self.emotional_state}. They write:\n"
            + self.user_message,
            *("\n".join([f"{title}:", *(lines or ["none"])]) for title, lines in lists.items()),
        ]

    @classmethod
    def _from_wire(cls, message: pb.LifeObservation) -> Self:
        return cls.model_validate(
            {
                "instructions": message.instructions,
                "message": message.message,
                "step": message.step,
                "max_steps": message.max_steps,
                "done": message.done,
                "day": DAY_NAMES[message.day],
                "user_message": message.user_message,
                "emotional_state": message.emotional_state,
                "domains": [
                    {
                        "name": DOMAIN_NAMES[domain.name],
                        "status": domain.status,
                        "critical_flag": domain.critical_flag,
                        "days_neglected": domain.days_neglected,
                    }
                    for domain in message.domains
                ],
                "pending_tasks": [
                    {
                        "task_id": task.task_id,
                        "title": task.title,
                        "domain": DOMAIN_NAMES[task.domain],
                        "priority": PRIORITY_NAMES[task.priority],
                        "due_day": DAY_NAMES[task.due_day],
                        "allowed_days": [DAY_NAMES[day] for day in task.allowed_days],
                        "allowed_blocks": [BLOCK_NAMES[block] for block in task.allowed_blocks],
                    }
                    for task in message.pending_tasks
                ],
                "available_time_blocks": [
                    {"day": DAY_NAMES[block.day], "time_block": BLOCK_NAMES[block.time_block]}
                    for block in message.available_time_blocks
                ],
                "recent_wins": [
                    {"text": win.text, "count": win.count} for win in message.recent_wins
                ],
            }
        )
