"""`--agent llm`: a model behind any OpenAI-compatible server."""
