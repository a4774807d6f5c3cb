"""The revision of 2026-07-28, which has no sessions: the URL or an argument names the episode."""

from base64 import b64encode
from collections.abc import Mapping

from agent_client import DeskgymError, EpisodeNotFound, InvalidRequest, NotAllowed, Scenario
from deskgym.errors import quoted
from deskgym_tools.gateway import episodes, tools
from deskgym_tools.gateway.inputs import Fields, checked
from deskgym_tools.gateway.mcp import methods
from deskgym_tools.gateway.mcp.messages import (
    HEADER_MISMATCH,
    INTERNAL_ERROR,
    INVALID_PARAMS,
    Message,
    Params,
    Refusal,
)
from deskgym_tools.gateway.mcp.methods import SESSION_VERSIONS, STATELESS_VERSION
from deskgym_tools.gateway.mcp.target import Target

_PREFIX = "io.modelcontextprotocol/"
_METHODS = ("server/discover", "tools/list", "tools/call")
_NOT_CACHED = {"ttlMs": 0, "cacheScope": "private"}
_HANDLE = "deskgym_episode"


def version_in(message: Message) -> object:
    """The protocol version that a request's `_meta` names, if it names one."""
    return _meta(message).get(_PREFIX + "protocolVersion")


async def answer(message: Message, target: Target) -> Fields:
    """The result of a request that has passed `check`. Raises `Refusal` or `NotAllowed`."""
    try:
        result = await _result(message.method, checked(Params, message.params or {}), target)
    except NotAllowed:
        raise
    except DeskgymError as error:
        raise Refusal.of(error, ours=INTERNAL_ERROR) from None
    meta = result.get("_meta", {}) | {_PREFIX + "serverInfo": methods.server_info(target.server)}
    return result | {"_meta": meta}


def _meta(message: Message) -> Fields:
    meta = (message.params or {}).get("_meta")
    return meta if isinstance(meta, dict) else {}


def check(message: Message, headers: Mapping[str, str]) -> None:
    """Raises `Refusal` unless the request has a known method, and all that this revision asks."""
    for key in (_PREFIX + "protocolVersion", _PREFIX + "clientCapabilities"):
        if key not in _meta(message):
            raise Refusal(INVALID_PARAMS, f"params._meta: missing {key}")
    mirrored = {"MCP-Protocol-Version": version_in(message), "Mcp-Method": message.method}
    if message.method == "tools/call":
        name = (message.params or {}).get("name")
        encoded = f"=?base64?{b64encode(str(name).encode()).decode()}?="
        mirrored["Mcp-Name"] = encoded if headers.get("Mcp-Name") == encoded else name
    for header, value in mirrored.items():
        if headers.get(header) != value:
            raise Refusal(HEADER_MISMATCH, f"{header}: the body says {quoted(value)}: send that")
    if message.method not in _METHODS:
        raise methods.unknown_method(message.method, _METHODS, 404)


async def _result(method: str, params: Params, target: Target) -> Fields:
    if method == "tools/call":
        if target.named:
            return await target.answer(method, params, target.named)
        return await _call_with_handle(params, target)
    if target.named:
        listed: list[Fields] = (await target.answer("tools/list", params, target.named))["tools"]
    else:
        listed = _with_handles(await episodes.scenario(target.caller, target.asked().scenario))
    return listing(method, listed, is_one_episode=bool(target.named))


def listing(method: str, listed: list[Fields], *, is_one_episode: bool) -> Fields:
    """The result of `tools/list` or of `server/discover`, at a URL that has these tools."""
    if method == "tools/list":
        return {"tools": listed} | _NOT_CACHED
    # With handles a model can start again, so a client that has the choice should take a session.
    versions = [STATELESS_VERSION, *SESSION_VERSIONS] if is_one_episode else [*SESSION_VERSIONS]
    return {"supportedVersions": versions} | methods.introduction(listed[0]["name"]) | _NOT_CACHED


def _with_handles(scenario: Scenario) -> list[Fields]:
    listed = tools.offered(scenario)
    looking = listed[0]
    looking["description"] += f" Without {_HANDLE} it starts an episode, and gives that value."
    del looking["annotations"]
    for tool in listed:
        schema = tool["inputSchema"]
        handle = {"type": "string", "description": f"The value that {looking['name']} gave."}
        schema["properties"] = schema.get("properties", {}) | {_HANDLE: handle}
        if tool is not looking:
            schema["required"] = [*schema.get("required", ()), _HANDLE]
    return listed


async def _call_with_handle(params: Params, target: Target) -> Fields:
    arguments = dict(params.arguments) if isinstance(params.arguments, dict) else {}
    handle = arguments.pop(_HANDLE, None)
    if handle and isinstance(handle, str):
        try:
            own = Params(name=params.name, arguments=arguments)
            return await target.answer("tools/call", own, handle)
        except (EpisodeNotFound, InvalidRequest) as error:
            return tools.Outcome(f"Error: {_HANDLE}: {error}.", is_error=True).as_result()
    scenario = await episodes.scenario(target.caller, target.asked().scenario)
    if params.name != (observer := tools.observer(scenario)):
        advice = f"Error: {_HANDLE} is missing: call {observer} first. No step was used."
        return tools.Outcome(advice, is_error=True).as_result()
    episode = await target.start()
    task = tools.showing(episode.observation)
    opening = task.after(f"{_HANDLE}: {episode.id}\n\n")
    return opening.as_result() | {"_meta": {"episode_id": episode.id}}
