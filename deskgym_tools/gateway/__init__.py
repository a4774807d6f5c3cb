"""The HTTP gateway: OpenEnv, MCP, three older interfaces and the dashboard.

It is only a client of the environment service, and holds no token of its own.
"""
