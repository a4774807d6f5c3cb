"""Moved to `agent_client.families`. This goes when its last importer has moved too."""

from agent_client.families import *  # noqa: F403
