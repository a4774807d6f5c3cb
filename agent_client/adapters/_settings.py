"""The settings of an adapter that its framework builds, from flags or a configuration file."""

import atexit
import pkgutil
import runpy
from contextlib import ExitStack
from functools import cache
from pathlib import Path
from typing import Any, TypeVar

from pydantic import BaseModel, FiniteFloat, field_validator
from pydantic_settings import BaseSettings

from agent_client import AsyncClient, Client, SetupError, Split, Tls, local_stack
from agent_client.rollouts import AsyncRollout, RewardFunction, RolloutOptions
from deskgym.errors import quoted
from deskgym.labels import checked_labels
from deskgym.limits import DEFAULT_TIMEOUT

ClientT = TypeVar("ClientT", Client, AsyncClient)


class Settings(BaseModel, extra="forbid", use_attribute_docstrings=True):
    """What every adapter takes that a framework builds from its own configuration."""

    address: str | None = None
    """The service's HOST:PORT, or else DESKGYM_ADDRESS. With neither, a stack is started."""
    timeout: float = DEFAULT_TIMEOUT
    """The seconds for which one call keeps retrying."""
    labels: dict[str, str] = {}
    """Tags for every episode, which `deskgym collect` selects by."""
    reward: Any = None
    """Your own function of an `Outcome`: `FILE.py:NAME` or `MODULE:NAME`."""
    repair: bool = True
    """Whether to put right what model servers do to a call."""
    failure_reward: FiniteFloat | None = None
    """The reward of a forfeited episode. By default it is the lowest score, if there is one."""

    @field_validator("labels", mode="before")
    @classmethod
    def _labels_as_text(cls, labels: Any) -> dict[str, str]:
        return checked_labels(labels)

    @field_validator("reward")
    @classmethod
    def _reward_is_found(cls, reward: Any) -> Any:
        _function(reward)
        return reward

    def client(self, kind: type[ClientT]) -> ClientT:
        """The process's one client of that kind for this address. It may start a stack."""
        client: ClientT = _clients(self.address, self.timeout)[kind]
        return client

    def rollout_options(self) -> RolloutOptions:
        """The keyword arguments for a rollout, with `reward` imported."""
        reward = _function(self.reward)
        return {"reward": reward, "repair": self.repair, "failure_reward": self.failure_reward}

    async def start(self, scenario: str, seed: int, split: Split, **labels: str) -> AsyncRollout:
        """Resets an episode, with `labels` beside the settings' own, and gives its rollout."""
        client = self.client(AsyncClient)
        episode = await client.reset(scenario, seed, split=split, labels=labels | self.labels)
        return AsyncRollout(episode, **self.rollout_options())


class _Variables(BaseSettings, env_prefix="DESKGYM_", env_ignore_empty=True):
    """As the command line takes them. A token is no setting, since frameworks log those."""

    address: str | None = None
    token: str | None = None
    tls: bool = False
    ca: Path | None = None
    cert: Path | None = None
    key: Path | None = None


@cache
def _clients(address: str | None, timeout: float) -> dict[type, Any]:
    given = _Variables()
    address = address or given.address
    has_tls = address and (given.tls or given.ca or given.cert or given.key)
    tls = Tls(given.ca, given.cert, given.key) if has_tls else None
    address = address or _own_stack()
    return {kind: kind(address, given.token, timeout, tls=tls) for kind in (Client, AsyncClient)}


@cache
def _own_stack() -> str:
    until_exit = ExitStack()
    atexit.register(until_exit.close)
    return until_exit.enter_context(local_stack())


def _function(reward: object) -> RewardFunction | None:
    found = _imported(reward) if isinstance(reward, str) else reward
    if found is None or callable(found):
        return found
    raise SetupError(f"reward: {quoted(reward)} is no function")


@cache
def _imported(path: str) -> object:
    file, _, name = path.rpartition(":")
    try:
        return runpy.run_path(file)[name] if file.endswith(".py") else pkgutil.resolve_name(path)
    except (OSError, ImportError, LookupError, AttributeError, ValueError) as error:
        raise SetupError(
            f"reward: can't load {quoted(path)} ({error!r}): use FILE.py:NAME or MODULE:NAME"
        ) from None
