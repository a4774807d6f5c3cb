"""Agents that don't read, played against the optimum: `python -m checks.blind`."""
