"""Talking to the servers of language models, as the `llm` agent and the judge both do."""
