"""Agents that don't read, played against the optimum: `python -m benchmarks.blind`."""
