"""The client that OpenEnv expects of every environment."""

from openenv.core import GenericEnvClient


class DeskgymEnv(GenericEnvClient):
    """Actions and observations are dicts. `reset` takes `scenario`, `seed` and `split`."""
