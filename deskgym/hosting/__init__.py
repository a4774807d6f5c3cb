"""Serves environments that were written for OpenEnv, Gymnasium or MCP, with their code unchanged.

docs/hosting.md is the guide. Each host needs the extra of its library, and only that one.
"""

from importlib import import_module
from typing import TYPE_CHECKING

from deskgym.extras import needs_extra
from deskgym.hosting.rewards import ResetArguments, RewardHost, Rewards

if TYPE_CHECKING:
    from deskgym.hosting.gymnasium_host import GymnasiumHost
    from deskgym.hosting.mcp_host import McpHost
    from deskgym.hosting.openenv_host import OpenEnvHost

__all__ = ["GymnasiumHost", "McpHost", "OpenEnvHost", "ResetArguments", "RewardHost", "Rewards"]

# For each host, its module and its extra.
_HOSTS = {
    "GymnasiumHost": ("gymnasium_host", "gym"),
    "McpHost": ("mcp_host", "mcp"),
    "OpenEnvHost": ("openenv_host", "openenv"),
}


def __getattr__(name: str) -> object:
    if name not in _HOSTS:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    module, extra = _HOSTS[name]
    with needs_extra(extra, name):
        return getattr(import_module(f"{__name__}.{module}"), name)
