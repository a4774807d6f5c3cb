"""An optional model that reads a life action's text in place of the rules."""

from grader_service.judge.client import Judge

__all__ = ["Judge"]
