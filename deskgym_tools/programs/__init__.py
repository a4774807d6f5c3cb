"""Agents that are programs with a loop of their own. docs/harnesses.md describes what is public."""

from deskgym_tools.programs.recording import ModelCall
from deskgym_tools.programs.rollout import ProgramResult, run_program

__all__ = ["ModelCall", "ProgramResult", "run_program"]
