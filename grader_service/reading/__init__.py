"""Reads the free text of a life action: offline, deterministic, and by what its sentences say."""

from grader_service.reading.findings import Reading, Rest

__all__ = ["Reading", "Rest"]
