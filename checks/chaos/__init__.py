"""Breaks a running stack on purpose, and checks that no step is lost, doubled or invented."""
