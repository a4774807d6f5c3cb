"""The environment service. It holds episodes and asks the grader for every reward."""
