"""How a person's week moves: entries take tasks and blocks, and domains left out are neglected."""

from collections.abc import Mapping
from typing import NamedTuple

from deskgym.errors import InvalidAction
from deskgym.families.life import (
    ACTION_TYPE_NAMES,
    BLOCK_NAMES,
    DAY_NAMES,
    DOMAIN_NAMES,
    MODE_NAMES,
    Slot,
)
from deskgym.limits import MAX_LABEL, MAX_LIST, MAX_TEXT
from deskgym.v1.episode_pb2 import Instance
from deskgym.v1.life_pb2 import LifeAction, LifeMove, LifeObservation
from env_service.worlds.world import TypedWorld

_WAITING = "They are waiting for your reply."


class LifeState(NamedTuple):
    step: int
    placed: tuple[tuple[int, Slot], ...]  # each task by its index
    conflicts: int
    neglect: tuple[int, ...]  # the days added to each domain
    message: str
    earlier_message: str
    action: bytes  # The message itself would keep its whole batch in memory.


class LifeWorld(TypedWorld[LifeState]):
    def __init__(self, instance: Instance) -> None:
        super().__init__(instance)
        life = self._life = instance.life
        tasks = life.tasks
        self._ids = [task.task_id for task in tasks]
        self._index = {task_id: index for index, task_id in enumerate(self._ids)}
        self._task_domains = [task.domain for task in tasks]
        self._domains = [domain.name for domain in life.domains]
        self._blocks = {(b.day, b.time_block): index for index, b in enumerate(life.blocks)}
        self._first = LifeObservation(
            instructions=life.instructions,
            day=life.day,
            user_message=life.user_message,
            emotional_state=life.emotional_state,
            max_steps=instance.max_steps,
            domains=life.domains,
            available_time_blocks=life.blocks,
            recent_wins=life.wins,
        )
        for task in tasks:
            self._first.pending_tasks.add(
                task_id=task.task_id,
                title=task.title,
                domain=task.domain,
                priority=task.priority,
                due_day=task.due_day,
                allowed_days=task.allowed_days,
                allowed_blocks=task.allowed_blocks,
            )
        self.start = LifeState(0, (), 0, (0,) * len(self._domains), _WAITING, "", b"")

    def check(self, action: LifeAction) -> None:
        if not action.HasField("content"):
            raise InvalidAction("content: missing; give what you say to the person")
        _check_size("content", len(action.content), MAX_TEXT, "characters")
        _check_size("target_domains", len(action.target_domains), MAX_LIST, "entries")
        _check_size("scheduled_tasks", len(action.scheduled_tasks), MAX_LIST, "entries")
        if action.action_type:
            _check_value("action_type", action.action_type, ACTION_TYPE_NAMES)
        if action.emotional_mode:
            _check_value("emotional_mode", action.emotional_mode, MODE_NAMES)
        for index, domain in enumerate(action.target_domains):
            _check_value(f"target_domains.{index}", domain, DOMAIN_NAMES)
        for index, entry in enumerate(action.scheduled_tasks):
            field = f"scheduled_tasks.{index}"
            _check_size(f"{field}.task_id", len(entry.task_id), MAX_LABEL, "characters")
            _check_value(f"{field}.day", entry.day, DAY_NAMES)
            _check_value(f"{field}.time_block", entry.time_block, BLOCK_NAMES)

    def advance(self, state: LifeState, action: LifeAction) -> LifeState:
        placed = dict(state.placed)
        attended = set(action.target_domains)
        conflicts = dropped = 0
        for entry in action.scheduled_tasks:
            task = self._index.get(entry.task_id)
            slot = (entry.day, entry.time_block)
            # The task comes first, so that sending a whole plan again is no conflict with itself.
            if task is None or task in placed:
                dropped += 1
            elif slot not in self._blocks or slot in placed.values():
                conflicts += 1
            else:
                placed[task] = slot
                attended.add(self._task_domains[task])
        return LifeState(
            step=state.step + 1,
            placed=tuple(placed.items()),
            conflicts=state.conflicts + conflicts,
            neglect=tuple(
                days + (domain not in attended)
                for domain, days in zip(self._domains, state.neglect, strict=True)
            ),
            message=_outcome(len(placed) - len(state.placed), conflicts, dropped),
            earlier_message=state.message,
            action=action.SerializeToString(),
        )

    def move(self, state: LifeState) -> LifeMove:
        move = LifeMove(message=state.earlier_message, conflicts=state.conflicts)
        move.instance.CopyFrom(self._life)
        move.action.MergeFromString(state.action)
        move.action.ClearField("scheduled_tasks")
        for task, (day, block) in state.placed:
            move.placed.add(task_id=self._ids[task], day=day, time_block=block)
        return move

    def observe(self, state: LifeState, total_reward: float, done: bool) -> LifeObservation:
        seen = LifeObservation(message=state.message, step=state.step, done=done)
        seen.MergeFrom(self._first)
        if state.step:
            for domain, days in zip(seen.domains, state.neglect, strict=True):
                domain.days_neglected += days
            for task, _ in sorted(state.placed, reverse=True):
                del seen.pending_tasks[task]
            for index in sorted((self._blocks[slot] for _, slot in state.placed), reverse=True):
                del seen.available_time_blocks[index]
        return seen


def _check_size(field: str, size: int, limit: int, unit: str) -> None:
    if size > limit:
        raise InvalidAction(f"{field}: {size:,} {unit}; the limit is {limit:,}")


def _check_value(field: str, value: int, names: Mapping[int, str]) -> None:
    if value not in names:
        *others, last = names.values()
        fault = f"unknown value {value}" if value else "missing"
        raise InvalidAction(f"{field}: {fault}; use {', '.join(others)} or {last}")


def _outcome(placed: int, conflicts: int, dropped: int) -> str:
    counts = {
        "Entries placed": placed,
        "In conflict (block taken or not on offer)": conflicts,
        "Dropped (task unknown or already placed)": dropped,
    }
    return " ".join(["Your reply was sent.", *(f"{what}: {n}." for what, n in counts.items() if n)])
