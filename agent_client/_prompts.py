"""Moved to `agent_client.prompts`. This goes when its last importer has moved too."""

from agent_client.prompts import *  # noqa: F403
