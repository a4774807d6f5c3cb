"""Processes that run what may be slow, hang or die, so that a service's event loop never does.

A service has a `Pool`. The pool starts a template process, which imports the code once and forks
a worker in a few milliseconds whenever one is needed. docs/architecture.md has the design.
"""
