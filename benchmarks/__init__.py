"""Measurements and long checks that are run by hand, outside the tests."""
