"""A person plays an episode in the terminal."""

import json
import re
from collections.abc import Callable
from contextlib import suppress
from typing import Any

from rich.console import Console

from agent_client import (
    EnvironmentFailed,
    Episode,
    InboxObservation,
    InvalidAction,
    Observation,
    Step,
    ToolObservation,
)
from agent_client.tools import message_action
from deskgym_tools import terminal_calls

Ask = Callable[[str], str]

_CONTROLS = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f]")
_QUOTED = re.compile(r'\A["“]([^"“”]+)["”]\Z')


def _inbox(line: str, seen: InboxObservation, ask: Ask) -> dict[str, Any]:
    kind, _, typed = line.partition(" ")
    typed = typed.strip()
    # The service matches ids exactly, and a person shouldn't lose a step to `E2`, `[e2]` or `2`.
    ids = {email.id for email in seen.inbox}
    meant = (typed, typed.strip("[]"), typed.strip("[]").lower(), f"e{typed}")
    return {"type": kind, "email_id": next((each for each in meant if each in ids), typed)}


def _tasks(line: str, seen: Observation, ask: Ask) -> dict[str, Any]:
    command, _, rest = line.partition(" ")
    parts = zip(("title", "priority", "deadline"), rest.split(";", 2), strict=False)
    # The list and the message show titles in quotes, which are no part of them.
    fields = {name: _QUOTED.sub(r"\1", text.strip()) for name, text in parts if text.strip()}
    return {"command": command} | fields


def _life(line: str, seen: Observation, ask: Ask) -> dict[str, Any]:
    mode = ask("mode (energizer, strategist, grounding, firm_friend, or nothing)> ")
    domains = ask("domains (such as exam, work; or nothing)> ")
    plan = ask("plan (such as exam thursday morning, gym friday evening; or nothing)> ")
    return {
        "content": line,
        "emotional_mode": mode or None,
        "target_domains": domains.replace(",", " ").split(),
        "scheduled_tasks": [
            dict(zip(("task_id", "day", "time_block"), entry.split(None, 2), strict=False))
            for entry in plan.split(",")
            if entry.strip()
        ],
    }


# The typed families have a shorthand each. Any other is played by its tools.
_SHORTHANDS: dict[str, tuple[Callable[[str, Any, Ask], object], str]] = {
    "inbox": (_inbox, "Type reply, schedule, delegate or ignore, and an email, such as: reply e1"),
    "tasks": (_tasks, "Type: add TITLE; PRIORITY; DEADLINE, or complete TITLE, or list"),
    "life": (_life, "Type what you say to the person, on one line"),
}


def play_in_terminal(episode: Episode[Any, Any]) -> None:
    console = Console(markup=False, emoji=False, highlight=False)
    read, hint = _SHORTHANDS.get(episode.family, (terminal_calls.read_line, terminal_calls.HINT))
    hint += ". JSON works too. `show` shows everything again, and `quit` stops."
    first = episode.observation
    if isinstance(first, ToolObservation):
        hint = f"{terminal_calls.listing(first)}\n\n{hint}"
    with suppress(ImportError):  # Not every build of Python has it.
        import readline  # noqa: F401 - gives `input` the arrow keys

    def show(text: str, style: str = "") -> None:
        console.print(_CONTROLS.sub("", text), style=style)

    def ask(prompt: str) -> str:
        return input(_CONTROLS.sub("", prompt)).strip()

    def show_step(step: Step[Any] | None, before: Observation) -> None:
        if step:
            show(step.observation.to_text(since=before))
            show(_verdict(step), "green" if step.reward > 0 else "yellow")

    show(first.to_text())
    show(f"\n{hint}", "dim")
    with suppress(EOFError, KeyboardInterrupt):
        while not episode.done:
            line, before = ask("> "), episode.observation
            command, tool = _command(line, before)
            if command in ("quit", "exit"):
                break
            if command in ("show", "help", "?", ""):
                show(before.to_text() if command == "show" else tool or hint)
                continue
            try:
                action = json.loads(line) if line[0] == "{" else read(line, before, ask)
                show_step(episode.step(action), before)
            except (InvalidAction, EnvironmentFailed, json.JSONDecodeError) as error:
                show(f"No step used: {error}", "red")
    before = episode.observation
    show_step(episode.finish(), before)
    show(f"\nScore: {episode.score():.3f}", "bold")


def _command(line: str, seen: Observation) -> tuple[str | None, str | None]:
    """The line as a command, and for `help TOOL` the answer. A tool hides `quit`, not `/quit`."""
    if isinstance(seen, ToolObservation):
        word, _, rest = line.partition(" ")
        if terminal_calls.named(word, seen):
            return None, None
        tool = terminal_calls.named(rest.strip(), seen)
        if word.lower().lstrip("/") == "help" and (tool or not message_action(seen, "")):
            return "help", terminal_calls.description(tool) if tool else None
    return line.lower().removeprefix("/"), None


def _verdict(step: Step[Any]) -> str:
    if isinstance(step.observation, ToolObservation):  # Its components are parts of the score.
        parts = ", ".join(f"{name} {value:.2f}" for name, value in step.components.items())
        detail = f" ({parts})" if parts and (step.reward or step.done) else ""
        return f"Reward {step.reward:+.2f}, score {step.score:.2f}{detail}. {step.feedback}"
    parts = ", ".join(f"{name} {value:+.2f}" for name, value in step.components.items())
    return f"Reward {step.reward:+.2f}{f' ({parts})' if parts else ''}. {step.feedback}"
