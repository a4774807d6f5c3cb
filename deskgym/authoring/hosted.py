"""What loading learns about other people's code that a class hosts: its tools and its identity."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from deskgym.authoring.arguments import Arguments


@dataclass(frozen=True)
class HostedTool:
    """A tool that the hosted code describes, so that no method is marked for it."""

    name: str
    description: str
    arguments: Arguments
    method: Callable[..., Any]
    """It is called with the environment and the keywords that `arguments` gives."""
    reply: bool = False


@dataclass(frozen=True)
class Survey:
    """What a host found when it looked at its hosted code."""

    tools: Sequence[HostedTool] = ()
    max_steps: int | None = None
    """The hosted code's own limit, if it states one."""
    modules: Sequence[str] = ()
    """The modules whose installed versions are part of the code's hash."""
    files: Sequence[Path] = ()
    """Scripts that are run and not imported. They are hashed too."""
    facts: Sequence[str] = ()
    """Anything else that tells one version of the hosted code from another."""


_surveys: dict[type, Survey] = {}


def survey_of(cls: type) -> Survey:
    """Surveys a class's hosted code, once. A class that hosts nothing gets an empty survey.

    Raises:
        Mistake: The hosted code is missing, or can't be started.
    """
    take_survey = getattr(cls, "_deskgym_survey", None)
    if take_survey is None:
        return Survey()
    if cls not in _surveys:
        _surveys[cls] = take_survey()
    return _surveys[cls]


def surveys_taken() -> Mapping[type, Survey]:
    """The surveys of the classes that this process has loaded."""
    return _surveys
