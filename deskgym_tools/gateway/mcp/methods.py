"""What the methods do, in every revision and over both HTTP and OpenEnv's WebSocket."""

from agent_client import InvalidRequest
from deskgym import __version__
from deskgym.errors import quoted
from deskgym_tools.gateway import tools
from deskgym_tools.gateway.callers import Episode
from deskgym_tools.gateway.episodes import explanation
from deskgym_tools.gateway.inputs import Fields
from deskgym_tools.gateway.mcp.messages import NO_SUCH_METHOD, Params, Refusal

STATELESS_VERSION = "2026-07-28"
SESSION_VERSIONS = ("2025-11-25", "2025-06-18", "2025-03-26")
ON_AN_EPISODE = ("initialize", "ping", "tools/list", "tools/call")


def server_info(name: str) -> Fields:
    """The server's name and version."""
    return {"name": name, "version": __version__}


def introduction(observer: str) -> Fields:
    """The capabilities, and instructions that send the model to the tool `observer`."""
    return {
        "capabilities": {"tools": {}},
        "instructions": f"Call {observer} to read your task, then act until the episode is over.",
    }


def unknown_method(method: str, known: tuple[str, ...], status: int) -> Refusal:
    """The refusal of a method, with this HTTP status. It lists the known ones."""
    message = f"unknown method {quoted(method)}: use {', '.join(known)}"
    return Refusal(NO_SUCH_METHOD, message, status)


async def answer(
    method: str, params: Params, episode: Episode, server: str, repair: bool = True
) -> Fields:
    """The result of one of the methods `ON_AN_EPISODE`."""
    match method:
        case "initialize":
            wanted = params.protocolVersion
            return introduction(tools.observer(episode)) | {
                "protocolVersion": wanted if wanted in SESSION_VERSIONS else SESSION_VERSIONS[0],
                "serverInfo": server_info(server),
            }
        case "tools/list":
            return {"tools": tools.offered(episode)}
        case "tools/call":
            return await _call_tool(params, episode, repair)
    return {}


def tool_name(params: Params) -> str:
    """The tool that a `tools/call` names. Raises `InvalidRequest` if it names none."""
    if params.name is None:
        raise InvalidRequest("name: missing: send the tool's name")
    return params.name


async def _call_tool(params: Params, episode: Episode, repair: bool) -> Fields:
    outcome = await tools.call(episode, tool_name(params), params.arguments, repair)
    meta: Fields = {"episode_id": episode.id}
    if step := outcome.step:
        meta |= {"reward": step.reward, "done": step.done} | explanation(step)
    if outcome.crash:
        meta["crash"] = outcome.crash
    if outcome.repairs:
        meta["repairs"] = outcome.repairs
    # `_meta` is for the program around the model, which is shown only the content.
    return outcome.as_result() | {"_meta": meta}
