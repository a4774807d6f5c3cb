"""The store for replicas: Valkey or Redis. `commit.lua` describes what it keeps there."""

import secrets
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from importlib.resources import files
from typing import Any, Self

import structlog
from redis import exceptions
from redis.asyncio import BlockingConnectionPool, Redis
from redis.asyncio.retry import Retry
from redis.backoff import NoBackoff

from deskgym.errors import SetupError, Unavailable
from deskgym.service.metrics import Metrics
from env_service.store.base import (
    FORMAT_VERSION,
    Append,
    Census,
    Create,
    Log,
    Refusal,
    Results,
    Retention,
    Store,
    too_new,
)

log = structlog.get_logger()

_TOTALS = "deskgym:totals"
_LIVE = "deskgym:live"
_LOG = "deskgym:log:"
_TIMEOUT = 5
_CONNECTIONS = 32
_REFUSALS = {0: Refusal.EXISTS, -1: Refusal.FULL}


class ValkeyStore(Store):
    def __init__(self, server: Redis, retention: Retention, metrics: Metrics | None) -> None:
        super().__init__(retention, metrics)
        self._server: Any = server
        self._script = server.register_script((files(__package__) / "commit.lua").read_text())

    @classmethod
    async def open(cls, url: str, retention: Retention, metrics: Metrics | None) -> Self:
        """A server that is down is no error here: the service is unhealthy until it is back."""
        try:
            pool = BlockingConnectionPool.from_url(
                url,
                max_connections=_CONNECTIONS,
                timeout=_TIMEOUT,
                socket_timeout=_TIMEOUT,
                socket_connect_timeout=_TIMEOUT,
                # Once more on a connection that a restart left stale. Every write is conditional.
                retry=Retry(NoBackoff(), 1, (exceptions.ConnectionError,)),
            )
        except ValueError:
            raise SetupError("--store: use redis://[:PASSWORD@]HOST:PORT[/DB]") from None
        store = cls(Redis.from_pool(pool), retention, metrics)
        try:
            await store._inspect()
        except TypeError:  # The client takes the URL's query as arguments when it connects.
            raise SetupError("--store: the URL's query has an unknown option") from None
        except exceptions.AuthenticationError:
            raise SetupError("the store refused its user name or password") from None
        except (exceptions.RedisError, OSError) as error:
            log.warning("can't inspect the store", error=str(error))
        return store

    async def _inspect(self) -> None:
        version = int(await self._server.hget(_TOTALS, "format") or FORMAT_VERSION)
        if version > FORMAT_VERSION:
            raise SetupError(too_new(version))
        info = await self._server.info()
        if not info.get("aof_enabled"):
            log.warning("the store will lose steps if it restarts: set appendonly yes")
        if info.get("maxmemory_policy", "noeviction") != "noeviction":
            log.warning("the store may evict live episodes: set maxmemory-policy noeviction")
        with suppress(exceptions.ResponseError):  # Hosted servers forbid CONFIG.
            if (await self._server.config_get("appendfsync")).get("appendfsync") != "always":
                log.warning("the store may lose its last steps: set appendfsync always")

    async def load(self, episode_id: str) -> Log | None:
        with _failures():
            entries = await self._server.lrange(_LOG + episode_id, 0, -1)
        return Log(int(entries[0]), entries[1], entries[2:]) if len(entries) > 1 else None

    async def census(self, limit: int) -> Census:
        with _failures():
            now = await self._now()
            batch = self._server.pipeline(transaction=False)
            batch.zcount(_LIVE, now, "+inf").hget(_TOTALS, "steps")
            batch.zrevrangebyscore(_LIVE, "+inf", now, start=0, num=limit)
            live, steps, keys = await batch.execute()
        return Census(live, int(steps or 0), [key.decode().removeprefix(_LOG) for key in keys])

    async def sweep(self) -> None:
        # The server expires the logs by itself. An empty commit checks the store's format.
        await self._commit([], [], [])
        with _failures():
            now = await self._now()
            await self._server.zremrangebyscore(_LIVE, "-inf", now)
            await self._server.hset(_TOTALS, "swept", now)

    async def _now(self) -> int:
        seconds, microseconds = await self._server.time()
        return int(seconds * 1000 + microseconds // 1000)

    async def _commit(
        self, creates: list[Create], appends: list[Append], closes: list[str]
    ) -> Results:
        expiry_ms = max(1, round(self.retention.expiry_seconds * 1000))
        keys = [_TOTALS, _LIVE]
        fields: list[int | bytes] = [FORMAT_VERSION, expiry_ms, self.retention.max_episodes]
        fields += (len(creates), len(appends))
        serials = [secrets.randbits(62) for _ in creates]
        for (episode_id, head, records), serial in zip(creates, serials, strict=True):
            keys.append(_LOG + episode_id)
            fields += (2 + len(records), serial, head, *records)
        for episode_id, serial, index, record in appends:
            keys.append(_LOG + episode_id)
            fields += (serial, index, record)
        keys += [_LOG + episode_id for episode_id in closes]
        with _failures():
            codes = await self._script(keys, fields)
        created = [_REFUSALS.get(codes[i], serial) for i, serial in enumerate(serials)]
        return created, [code == 1 for code in codes[len(creates) :]]

    async def close(self) -> None:
        await super().close()
        await self._server.aclose()


@contextmanager
def _failures() -> Iterator[None]:
    try:
        yield
    except (exceptions.RedisError, OSError) as error:
        kind, _, version = str(error).partition(" ")
        message = too_new(version) if kind == "FORMAT" else f"the store failed: {error}"
        raise Unavailable(message, "store_unavailable") from None
