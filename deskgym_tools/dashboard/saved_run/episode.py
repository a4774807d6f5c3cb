"""A saved episode, in the form in which the page gets a live one."""

from typing import Any

from deskgym_tools.evaluation.record import Record, Trace
from deskgym_tools.evaluation.score_parts import score_parts

Fields = dict[str, Any]

_AS_SAVED = {
    *("scenario", "split", "family", "labels", "score", "optimum", "success", "end"),
    *("fault", "refusals", "crashes", "transcript", "forked_from", "forked_at"),
    *("score_range", "models", "answers"),
}


def shown_episode(record: Record) -> Fields:
    """A run keeps observations as text, so every family is shown as calls and their results."""
    opening = record.observations[0] if record.observations else ""
    parts = {} if record.score is None else score_parts(record, record.score, record.family)
    return record.model_dump(mode="json", include=_AS_SAVED) | {
        "id": record.id,
        "seed": str(record.seed),  # A JavaScript number would round it.
        "fields": record.field_texts(),
        "is_saved": True,
        "max_steps": None,
        "score_parts": parts,
        "first_observation": {
            "instructions": opening,
            "instruction_images": _images(record, 0),
            "message": "",
            "tools": [tool.model_dump() for tool in record.tools or ()],
        },
        "steps": _own_steps(record),
        "best": _best_steps(record, record.best) if record.best else None,
    }


def _images(record: Record, step: int) -> list[Fields]:
    return [
        {"offset": each.offset, "path": each.file} for each in record.images if each.step == step
    ]


def _own_steps(record: Record) -> list[Fields]:
    steps = _steps(record, record, record.score)
    refused = set(record.tool_errors or ())
    for number, step in enumerate(steps, 1):
        step["observation"] = {
            "message": record.observations[number],
            "images": _images(record, number),
            "is_error": number in refused,
        }
        step["feedback"] = record.feedback[number - 1]
    if steps:
        steps[-1]["done"] = record.end in ("terminated", "truncated") or _was_finished(record)
    return steps


def _was_finished(record: Record) -> bool:
    return len(record.chosen_actions) < len(record.actions)


def _best_steps(record: Record, best: Trace) -> list[Fields]:
    """A run keeps the best play's actions and rewards, and not what it saw."""
    steps = _steps(record, best, record.optimum)
    if steps:
        steps[-1]["done"] = True
    return steps


def _steps(record: Record, play: Trace, last_score: float | None) -> list[Fields]:
    steps = []
    score = 0.0
    totals: dict[str, float] = {}
    for index, call in enumerate(record.calls(play)):
        # A best play has no rewards if its environment can't replay it.
        is_graded = index < len(play.rewards)
        components = play.components[index] if is_graded else {}
        score += play.rewards[index] if is_graded else 0
        if record.family == "tools":  # A run keeps each step's change, and the page shows the sum.
            for name, change in components.items():
                totals[name] = totals.get(name, 0) + change
            components = dict(totals)
        steps.append(
            {
                "action": call.model_dump(),
                "reward": play.rewards[index] if is_graded else None,
                "score": score,
                "components": components,
                "observation": {"message": "", "is_error": False},
                "feedback": "",
                "done": False,
            }
        )
    if steps and last_score is not None:
        steps[-1]["score"] = last_score
    return steps
