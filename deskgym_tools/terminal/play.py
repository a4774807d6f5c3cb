"""The loop that shows an episode and reads a person's lines."""

import json
import re
import tempfile
from contextlib import suppress
from pathlib import Path
from typing import Any

from rich.console import Console

from agent_client import (
    DeskgymError,
    EnvironmentFailed,
    Episode,
    Image,
    InvalidAction,
    Observation,
    Step,
    ToolObservation,
)
from agent_client.crashes import is_crash
from agent_client.tools import message_action
from deskgym.instance_hash import hash_of
from deskgym_tools.terminal import actions, calls

_CONTROLS = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f]")


def play_in_terminal(episode: Episode[Any, Any]) -> None:
    """Plays an episode by the lines that a person types, and prints its score.

    Each picture is written to a file, which lasts until the play ends.

    Raises:
        DeskgymError: The episode was lost, or a service stayed down.
    """
    with tempfile.TemporaryDirectory(prefix="deskgym-pictures-") as folder:
        _play(episode, Path(folder))


def _play(episode: Episode[Any, Any], pictures: Path) -> None:
    console = Console(markup=False, emoji=False, highlight=False)
    first = episode.observation
    reader = calls if isinstance(first, ToolObservation) else actions
    hint = f"{reader.hint(first)} JSON works too. `show` shows everything again, and `quit` stops."
    with suppress(ImportError):  # Not every build of Python has it.
        import readline  # noqa: F401 - gives `input` the arrow keys

    def show(text: str, style: str = "") -> None:
        console.print(_CONTROLS.sub("", text), style=style)

    def show_parts(parts: list[str | Image]) -> None:
        for part in parts:
            if isinstance(part, str):
                show(part)
            else:  # On one line however long it is, so that it can be opened.
                console.print(f"[image: {_saved(part, pictures).as_uri()}]", soft_wrap=True)

    def ask(prompt: str) -> str:
        return input(_CONTROLS.sub("", prompt)).strip()

    def show_step(step: Step[Any] | None, before: Observation) -> None:
        if step:
            show_parts(step.observation.to_parts(since=before))
            show(_verdict(step), "green" if step.reward > 0 else "yellow")

    show_parts(first.to_parts())
    show(f"\n{hint}", "dim")
    with suppress(EOFError, KeyboardInterrupt):
        while not episode.done:
            line, before = ask("> "), episode.observation
            command, tool = _command(line, before)
            if command in ("quit", "exit"):
                break
            if command in ("show", "help", "?", ""):
                show_parts(before.to_parts() if command == "show" else [tool or hint])
                continue
            try:
                action = json.loads(line) if line[0] == "{" else reader.read_line(line, before, ask)
                show_step(episode.step(action), before)
            except (InvalidAction, EnvironmentFailed, json.JSONDecodeError) as error:
                show(f"No step used: {error}", "red")
            except DeskgymError as error:
                if not is_crash(error):
                    raise
                show(f"No step used: {error}", "red")
    before = episode.observation
    show_step(episode.finish(), before)
    show(f"\nScore: {episode.score():.3f}", "bold")


def _saved(image: Image, folder: Path) -> Path:
    file = folder / f"{hash_of(image.data)[:8]}.{image.media_type.removeprefix('image/')}"
    file.write_bytes(image.data)
    return file


def _command(line: str, seen: Observation) -> tuple[str | None, str | None]:
    """The line as a command, and for `help TOOL` the answer. A tool hides `quit`, not `/quit`."""
    if isinstance(seen, ToolObservation):
        word, _, rest = line.partition(" ")
        if calls.named(word, seen):
            return None, None
        tool = calls.named(rest.strip(), seen)
        if word.lower().lstrip("/") == "help" and (tool or not message_action(seen, "")):
            return "help", calls.description(tool) if tool else None
    return line.lower().removeprefix("/"), None


def _verdict(step: Step[Any]) -> str:
    if isinstance(step.observation, ToolObservation):  # Its components are parts of the score.
        parts = ", ".join(f"{name} {value:z.2f}" for name, value in step.components.items())
        detail = f" ({parts})" if parts and (step.reward or step.done) else ""
        return f"Reward {step.reward:+z.2f}, score {step.score:.2f}{detail}. {step.feedback}"
    parts = ", ".join(f"{name} {value:+z.2f}" for name, value in step.components.items())
    return f"Reward {step.reward:+z.2f}{f' ({parts})' if parts else ''}. {step.feedback}"
