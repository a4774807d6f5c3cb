"""Reads the YAML and JSON files that users write, and words what is wrong with them."""
