"""Checks that the office rewards what it should, and measures what it costs."""
