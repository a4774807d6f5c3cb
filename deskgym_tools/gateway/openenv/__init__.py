"""OpenEnv's protocol, as of its release 0.10."""
