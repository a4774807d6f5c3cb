"""The user's own agent: `--agent module:name`."""

import asyncio
import hashlib
import importlib
import inspect
import os
import site
import sys
import sysconfig
import traceback
from collections.abc import Callable
from concurrent.futures import Executor
from contextlib import redirect_stdout
from functools import cache
from pathlib import Path
from typing import Any

import agent_client
import deskgym
import deskgym_tools
from agent_client import Observation
from deskgym.errors import SetupError, quoted
from deskgym_tools.agents.player import Outage, Player
from deskgym_tools.agents.protocol import Turn

_OURS = tuple(each.__path__[0] + os.sep for each in (agent_client, deskgym, deskgym_tools))
_INSTALLED = (*site.getsitepackages(), site.getusersitepackages())
_STANDARD = sysconfig.get_path("stdlib")


def import_agent(path: str, folder: str) -> Callable[..., Any]:
    """The function or class at `module:name`, looked for in `folder` first."""
    module_name, _, name = path.partition(":")
    sys.path.insert(0, folder)
    try:
        with redirect_stdout(sys.stderr):
            module = importlib.import_module(_module_name(path))
    except Exception as error:
        raise SetupError(f"--agent: can't import {quoted(module_name)}: {_told(error)}") from None
    finally:
        # Left in front, a user's email.py or random.py would hide what we import later.
        sys.path.remove(folder)
        sys.path += [folder] * (folder not in sys.path)
    agent: Callable[..., Any] | None = getattr(module, name, None)
    if agent is None:
        raise SetupError(f"--agent: {module_name} has no {quoted(name)}")
    if not callable(getattr(agent, "act", None) if inspect.isclass(agent) else agent):
        raise SetupError(
            f"--agent: {path} must be a function of the observation, or a class with `act`"
        )
    return agent


def code_hash(path: str, folder: str) -> str:
    """A hash of the agent's module, and of the user's other modules that importing it loads."""
    digest = hashlib.sha256()
    for file in _files_of(path, folder):
        digest.update(hashlib.sha256(Path(file).read_bytes()).digest())
    return digest.hexdigest()[:16]


@cache  # A second import would load nothing.
def _files_of(path: str, folder: str) -> list[str]:
    before = set(sys.modules)
    import_agent(path, folder)
    own_module = _module_name(path)
    files = []
    for name in sorted({own_module, *sys.modules.keys() - before}):
        file = getattr(sys.modules[name], "__file__", None) or ""
        is_library = file.startswith((*_OURS, *_INSTALLED, _STANDARD))
        is_agents = name.partition(".")[0] == own_module.partition(".")[0]
        if os.path.isfile(file) and (is_agents or not is_library):
            files.append(file)
    return files


def _module_name(path: str) -> str:
    return path.partition(":")[0].removesuffix(".py").replace("/", ".")


class OwnPlayer(Player):
    """Sync code runs in threads, so that a slow agent does not hold up the other episodes."""

    def __init__(self, agent: Any, threads: Executor) -> None:
        self._agent = agent
        self._threads = threads
        self._takes_turn: bool | None = None

    async def act(self, observation: Observation, turn: Turn) -> object:
        """What the user's code gives. Raises `Outage` if that code raises anything."""
        try:
            if self._takes_turn is None:
                is_class = inspect.isclass(self._agent)
                self._agent = self._agent().act if is_class else self._agent
                self._takes_turn = _takes_turn(self._agent)
            arguments = (observation, turn) if self._takes_turn else (observation,)
            answer = await asyncio.wrap_future(self._threads.submit(self._call, *arguments))
            return await answer if inspect.isawaitable(answer) else answer
        except (Exception, SystemExit) as error:
            # It may be a bug, or the outage of a server that it calls. Neither is a score.
            raise Outage("agent_error", _told(error)) from None

    def _call(self, *arguments: object) -> object:
        try:
            return self._agent(*arguments)
        except StopIteration as error:  # A future can't carry this one.
            raise RuntimeError("the agent raised StopIteration: return None to stop") from error


def _takes_turn(act: Callable[..., Any]) -> bool:
    second = list(inspect.signature(act).parameters.values())[1:2]
    return any(each.default is each.empty or each.name == "turn" for each in second)


def _told(error: BaseException) -> str:
    """The place is the innermost one in the user's own code, if there is any."""
    if isinstance(error, SyntaxError) and error.filename and os.path.isfile(error.filename):
        return f"{type(error).__name__}: {error.msg} ({error.filename}, line {error.lineno})"
    frames = traceback.extract_tb(error.__traceback__)
    theirs = [each for each in frames if not each.filename.startswith(("<", *_OURS))]
    # An agent that is installed has all its frames among the libraries, and its own come first.
    installed = [each for each in theirs if each.filename.startswith(_INSTALLED)][:1]
    own = [each for each in theirs if not each.filename.startswith((*_INSTALLED, _STANDARD))]
    place = "".join(f" ({each.filename}, line {each.lineno})" for each in own[-1:] or installed)
    return f"{type(error).__name__}: {error}{place}"
