"""The `[START]`, `[STEP]` and `[END]` lines of `--log-steps`."""

from collections.abc import Mapping
from typing import Any

from deskgym_tools.evaluation.record import Record, is_finish


def episode_lines(record: Record, model: str) -> str:
    """All the lines of one episode. `model` names who played it."""
    lines = [f"[START] task={_word(record.scenario)} env=deskgym model={_word(model)}"]
    errors = {refusal.step: one_line(refusal.reason) for refusal in record.refusals}
    for step, (action, reward) in enumerate(zip(record.actions, record.rewards, strict=True), 1):
        has_ended = record.end in ("terminated", "truncated") or is_finish(action)
        done = step == len(record.actions) and has_ended
        lines.append(
            f"[STEP] step={step} action={action_text(action)} reward={reward:z.2f}"
            f" done={_truth(done)} error={errors.get(step, 'null')}"
        )
    score = "null" if record.score is None else f"{record.score:z.3f}"
    rewards = ",".join(f"{reward:z.2f}" for reward in record.rewards)
    lines.append(
        f"[END] success={_truth(record.is_win)} steps={len(record.rewards)} score={score}"
        f" rewards={rewards}"
    )
    return "\n".join(lines)


def action_text(action: Mapping[str, Any]) -> str:
    """An action on one line. Whatever an agent wrote is quoted, as Python would."""
    match action:
        case {"tool": tool}:
            given = action.get("arguments", {}).items()
            pairs = (f"{name if name.isidentifier() else repr(name)}={x!r}" for name, x in given)
            return f"{_word(tool)}({', '.join(pairs)})"
        case {"type": kind, "email_id": email_id}:
            return f"{kind}({email_id!r})"
        case {"command": "add", "title": title}:
            details = [f", {n}={action[n]!r}" for n in ("priority", "deadline") if n in action]
            return f"add({title!r}{''.join(details)})"
        case {"command": "complete", "title": title}:
            return f"complete({title!r})"
        case {"command": command}:
            return f"{command}()"
    return repr(action["content"])


def one_line(text: str) -> str:
    """Someone else's text, with nothing in it that could start a line or drive a terminal."""
    return "".join(char if char.isprintable() else " " for char in text)


def _word(text: str) -> str:
    return "_".join(one_line(text).split())


def _truth(value: bool) -> str:
    return "true" if value else "false"
