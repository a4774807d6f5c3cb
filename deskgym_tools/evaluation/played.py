"""An episode as a stack kept it, turned into a line of a run."""

import re
from typing import Any

from agent_client import Played
from agent_client.crashes import CAUSED_BY_ACTION
from deskgym_tools.evaluation.record import End, Fault, Record, end_of

_CLOSING_ERROR = re.compile(r"([a-z][a-z0-9_]{0,63})(?:: (.*))?", re.DOTALL)


def record_of(played: Played[Any, Any]) -> Record:
    """It is scored only if its player met no outage, and it has the grade that counts."""
    record = Record(
        **played.model_dump(include={"scenario", "seed", "split", "forked_from", "forked_at"}),
        repeat=0,
        episode_id=played.id,
        labels=dict(sorted(played.labels.items())),
        trainer=played.record,
        is_open=not played.is_closed,
    )
    record.note_versions(played)
    record.note_fields_and_answers(played)
    record.take_images_out_of_messages()
    told = record.trainers_account()
    record.refusals, record.crashes = told.refusals, told.crashes
    seen, last = played.history.first_observation, None
    record.begin(seen)
    end: End | None = None
    for action, step in zip(played.history.actions, played.history.steps, strict=True):
        record.add_step(action, seen, step, last)
        seen, last, end = step.observation, step, end_of(action, step)

    fault = _fault_in(played.error) if played.error else None
    if fault and fault.cause not in CAUSED_BY_ACTION:
        record.fault = fault
    elif fault and end is None:
        if not record.crashes:
            record.add_crash(fault.cause, fault.message, None)
        record.forfeit()
    elif end is None and record.is_graded_whole:
        record.fault = Fault(cause="unfinished", message="it was closed before its last grade")
    else:
        record.settle(last, end or "closed")
    return record


def _fault_in(error: str) -> Fault:
    """Our own players write `REASON: MESSAGE`, and others may write anything."""
    if match := _CLOSING_ERROR.fullmatch(error):
        return Fault(cause=match[1], message=match[2] or match[1])
    return Fault(cause="player_error", message=error)
