"""The command line, and the tools that it runs on top of the client."""
