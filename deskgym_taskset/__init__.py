"""The task set for verifiers, which can only load one from a top-level package."""

from agent_client.adapters.verifiers import DeskgymEnv, DeskgymHarness, DeskgymTaskset

__all__ = ["DeskgymEnv", "DeskgymHarness", "DeskgymTaskset"]
