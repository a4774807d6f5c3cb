"""The Model Context Protocol. The model can only look and act."""
