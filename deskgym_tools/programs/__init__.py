"""Agents that are programs with a loop of their own."""
