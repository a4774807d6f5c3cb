"""Offers the tools that an MCP server lists as those of a class."""

from collections.abc import Callable, Mapping
from typing import Any

from deskgym.authoring.arguments import SchemaArguments
from deskgym.authoring.environment import SUBCLASSES
from deskgym.authoring.hosted import HostedTool
from deskgym.authoring.tools import allowed_name, as_mistake


def listed_tool(
    cls: type,
    name: str,
    description: str | None,
    schema: Mapping[str, Any],
    method: Callable[..., Any],
) -> HostedTool:
    """A server's tool, under the nearest name that models' servers allow.

    Args:
        cls: The class that offers it.
        name: Its name on the server.
        description: What it does. MCP allows a tool to have none.
        schema: Its input schema.
        method: Calls it, given the environment and the call's arguments as keywords.

    Raises:
        Mistake: The schema is not valid.
    """
    with as_mistake(name, SUBCLASSES[cls]):
        return HostedTool(allowed_name(name), description or name, SchemaArguments(schema), method)
