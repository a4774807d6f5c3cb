"""The agents that `deskgym eval` can run. `Agent` and `Turn` are public: see docs/agents.md."""

from deskgym_tools.agents.protocol import Agent, Turn

__all__ = ["Agent", "Turn"]
