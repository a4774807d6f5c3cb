"""The instructions that a tasks instance has unless its file gives others."""

from functools import cache
from pathlib import Path

import yaml


@cache
def standard_instructions(goal: str | None) -> str:
    """For one of the classic goals or, with none, for the gen rules."""
    parts = yaml.load(Path(__file__).with_suffix(".yaml").read_bytes(), yaml.CSafeLoader)
    return f"{parts['commands']}\n\n{parts[goal or 'gen']}"
