"""A person plays an episode in the terminal."""

import json
import re
from collections.abc import Callable
from contextlib import suppress
from typing import Any

from rich.console import Console

from agent_client import Episode, InvalidAction, Step

Ask = Callable[[str], str]

_CONTROLS = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f]")


def _inbox(line: str, ask: Ask) -> dict[str, Any]:
    kind, _, email_id = line.partition(" ")
    return {"type": kind, "email_id": email_id.strip()}


def _tasks(line: str, ask: Ask) -> dict[str, Any]:
    command, _, rest = line.partition(" ")
    parts = zip(("title", "priority", "deadline"), rest.split(";", 2), strict=False)
    return {"command": command} | {name: text.strip() for name, text in parts if text.strip()}


def _life(line: str, ask: Ask) -> dict[str, Any]:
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


_FAMILIES = {
    "inbox": (_inbox, "Type an action and an email, such as: reply e1"),
    "tasks": (_tasks, "Type: add TITLE; PRIORITY; DEADLINE, or complete TITLE, or list"),
    "life": (_life, "Type what you say to the person, on one line"),
}


def play_in_terminal(episode: Episode[Any, Any]) -> None:
    console = Console(markup=False, emoji=False, highlight=False)
    read, hint = _FAMILIES[episode.family]

    def show(text: str, style: str = "") -> None:
        console.print(_CONTROLS.sub("", text), style=style)

    def ask(prompt: str) -> str:
        return input(prompt).strip()

    show(episode.observation.to_text())
    show(f"\n{hint}. JSON works too. `show` shows everything again, and `quit` stops.", "dim")
    with suppress(EOFError, KeyboardInterrupt):
        while not episode.done and (line := ask("> ")).lower() != "quit":
            before = episode.observation
            if line.lower() in ("show", ""):
                show(before.to_text() if line else hint)
                continue
            try:
                step = episode.step(json.loads(line) if line[0] == "{" else read(line, ask))
            except (InvalidAction, json.JSONDecodeError) as error:
                show(f"No step used: {error}", "red")
                continue
            show(step.observation.to_text(since=before))
            show(_verdict(step), "green" if step.reward > 0 else "yellow")
    show(f"\nScore: {episode.score():.3f}", "bold")


def _verdict(step: Step[Any]) -> str:
    parts = ", ".join(f"{name} {value:+.2f}" for name, value in step.components.items())
    return f"Reward {step.reward:+.2f}{f' ({parts})' if parts else ''}. {step.feedback}"
