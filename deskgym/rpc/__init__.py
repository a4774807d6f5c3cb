"""The calling side of a batch stream, and what both sides agree on."""
