"""The tasks family: its file format, its classic scenarios and its generator."""
