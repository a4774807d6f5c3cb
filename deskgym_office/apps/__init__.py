"""The tools, in one class for each app."""
