"""The best play of an instance, for each family."""
