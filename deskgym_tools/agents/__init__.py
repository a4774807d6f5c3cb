"""Agents that `deskgym eval` can run."""
