"""Typed actions and observations."""
