"""A connection to one Valkey primary, which runs the store's scripts and waits for replicas."""

import hashlib
from importlib.resources import files
from typing import Any, NamedTuple

import hiredis
from redis import exceptions

from env_service.store.base import STORE_FORMAT, outage, too_new
from env_service.store.valkey_servers import IS_A_CLUSTER, Address, Servers

_REPLICA_MILLISECONDS = 2000
# A new connection cures these: it finds the primary of today, and loads the scripts.
_STALE = (exceptions.ReadOnlyError, exceptions.NoScriptError)
_MOVING = (exceptions.AskError, exceptions.TryAgainError)

_FOLDER = files(__package__) / "scripts"
_SOURCES = {
    name: (_FOLDER / "prelude.lua").read_bytes() + (_FOLDER / f"{name}.lua").read_bytes()
    for name in ("commit", "read", "played", "census", "sweep", "tallies", "replicated", "chunks")
}
_DIGESTS = {
    name: hashlib.sha1(source, usedforsecurity=False).hexdigest()
    for name, source in _SOURCES.items()
}


class Call(NamedTuple):
    script: str
    keys: list[str]
    arguments: list[int | bytes]


class Connection:
    """`WAIT` speaks only for its own connection, so no pool or redirection may come between."""

    def __init__(self, servers: Servers, address: Address) -> None:
        self._servers = servers
        self._socket = servers.connection_to(address)

    async def run(self, calls: list[Call], replicas: int) -> list[Any]:
        """The reply to each call, or the server's error, once that many replicas have the writes.

        Raises `Unavailable` if all fail.
        """
        common = STORE_FORMAT, replicas
        commands: list[tuple[Any, ...]] = [
            ("EVALSHA", _DIGESTS[script], len(keys), *keys, *common, *arguments)
            for script, keys, arguments in calls
        ]
        if replicas:
            commands.append(("WAIT", replicas, _REPLICA_MILLISECONDS))
        try:
            try:
                replies = await self._exchange(commands)
            except (exceptions.ConnectionError, *_STALE):
                replies = await self._exchange(commands)  # Every write is conditional.
        except (exceptions.RedisError, OSError) as error:
            self._servers.look_again()
            raise outage(error) from None
        if any(isinstance(reply, Exception) for reply in replies):
            self._servers.look_again()
        if replicas and isinstance(held := replies.pop(), Exception):
            raise outage(held)
        if replicas and held < replicas:
            self._servers.look_again()
            raise outage(f"{held} of {replicas} replicas answered (--store-replicas)")
        return replies

    async def ask(self, *commands: tuple[Any, ...]) -> list[Any]:
        """The reply to each plain command, or the server's error. Raises `Unavailable`."""
        try:
            try:
                return await self._exchange(list(commands))
            except exceptions.ConnectionError:
                return await self._exchange(list(commands))
        except (exceptions.RedisError, OSError) as error:
            self._servers.look_again()
            raise outage(error) from None

    async def close(self) -> None:
        await self._socket.disconnect(nowait=True)

    async def _exchange(self, commands: list[tuple[Any, ...]]) -> list[Any]:
        socket = self._socket
        loads: list[Any] = []
        try:
            if not socket.is_connected:
                await socket.connect()
                loads = [("SCRIPT", "LOAD", source) for source in _SOURCES.values()]
            packed = b"".join([hiredis.pack_command(command) for command in loads + commands])
            await socket.send_packed_command([packed], check_health=False)
            for _ in loads:
                await socket.read_response()
            return [await self._reply() for _ in commands]
        except BaseException:
            await self.close()
            raise

    async def _reply(self) -> Any:
        try:
            return await self._socket.read_response()
        except exceptions.ResponseError as error:
            # Within a script, some servers give only the text of the error.
            if isinstance(error, _STALE) or "read only replica" in str(error):
                raise exceptions.ReadOnlyError(str(error)) from None
            return error


def cause_of(error: Exception) -> str:
    """A server's error, in the words that tell an operator what to do."""
    kind, _, version = str(error).partition(" ")
    if kind == "FORMAT":
        return too_new(version)
    if "same slot" in str(error) and "rehashing" not in str(error):
        return IS_A_CLUSTER
    # Older versions of redis-py leave these as text.
    is_moving = kind in ("ASK", "TRYAGAIN") or isinstance(error, _MOVING)
    if is_moving or "non local key" in str(error):  # A script has reached for a shared instance.
        return "the episode's slot is moving to another shard"
    return str(error)
