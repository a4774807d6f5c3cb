"""Measurements of speed, size and learning. Nothing here passes or fails."""
