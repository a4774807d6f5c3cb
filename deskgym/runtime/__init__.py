"""Runs users' environments, and keeps their results right whatever their code does.

`host` is a service's side. `__main__` is the template and its workers, where `runner` takes the
`jobs` and `play` calls the author's methods. docs/architecture.md has the design.
"""
