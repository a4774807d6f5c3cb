"""Reads the free text of a life action: offline, deterministic, and by what its sentences say."""

from grader_service.reading.findings import Reading, Rest
from grader_service.reading.reader import addresses_grader, read

__all__ = ["Reading", "Rest", "addresses_grader", "read"]
