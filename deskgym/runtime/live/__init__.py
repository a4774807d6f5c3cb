"""Runs a `LiveEnvironment`: one process for each episode, which is only a cache of its log.

`seat` matches a process to a log, and replays. `lives` bounds a service's processes, and `remote`
is the service's side of one. Inside it, `serving` takes the jobs, and `living` runs them.
"""
