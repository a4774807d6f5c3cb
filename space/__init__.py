"""Deskgym's client for OpenEnv, which installs from the Space as `deskgym_env`."""

from .client import DeskgymEnv

__all__ = ["DeskgymEnv"]
