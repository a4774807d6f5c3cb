"""The interfaces of the three environments that the classic scenarios come from."""
