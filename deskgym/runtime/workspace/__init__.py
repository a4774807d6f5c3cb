"""The folder of a class with a `Workspace`, and the sandbox in which its commands run.

A folder's state is a tree of chunks, each named by its hash, so one digest names the whole folder.
The folders on disk and the chunks beside them are only caches of what the store has.
"""
