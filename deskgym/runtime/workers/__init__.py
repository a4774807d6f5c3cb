"""Processes that run what may be slow, hang or die, so that a service's event loop never does.

A template process imports the code once, and forks a worker in a few milliseconds whenever its
`Pool` needs one. docs/architecture.md has the design.
"""
