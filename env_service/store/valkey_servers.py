"""Where a store's primaries are: one server, or the shards of a cluster."""

import asyncio
import random
from contextlib import suppress
from itertools import count
from typing import Any
from urllib.parse import urlsplit

import structlog
from redis import exceptions
from redis.asyncio import ConnectionPool, Redis
from redis.asyncio.cluster import ClusterNode, RedisCluster
from redis.asyncio.connection import parse_url
from redis.crc import REDIS_CLUSTER_HASH_SLOTS, key_slot

from deskgym.errors import SetupError
from env_service.store.base import outage

log = structlog.get_logger()

IS_A_CLUSTER = "--store: this is a cluster: use redis+cluster://HOST:PORT, or rediss+cluster://"
_IS_NO_CLUSTER = "--store: this is no cluster: use redis://HOST:PORT, or rediss://"
_FORMS = "--store: use redis://[:PASSWORD@]HOST:PORT[/DB], or redis+cluster://HOST:PORT[,...]"
_TIMEOUT = 5
_LOOKING_TIMEOUT = 1
_PAUSE_BETWEEN_LOOKS = 0.2
# A script runs in one slot, so a cluster's episodes are kept in few of them: then writes still
# commit together. Twelve divide evenly among 1, 2, 3, 4, 6 or 12 shards. It is part of the format.
CLUSTER_PARTITIONS = 12

Address = tuple[str, int]


class Servers:
    """One primary, whose name may come to stand for another machine. It is one partition."""

    def __init__(self, url: str) -> None:
        self._options = _options_in(url)
        self.prefixes = ["deskgym:"]
        self._address = _address_in(self._options)

    def address_of(self, partition: int) -> Address:
        return self._address

    def connection_to(self, address: Address) -> Any:
        return self._pool_for(address).make_connection()

    def look_again(self) -> None:
        """Says that a call failed, so the primaries may have changed."""

    async def start(self) -> None:
        """A server that is down is no error here: the service is unhealthy until it is back."""
        await self._check_address(self._address, is_cluster=False)

    def close(self) -> None:
        """Stops looking for the primaries."""

    def _pool_for(self, address: Address) -> Any:
        options: dict[str, Any] = self._options | {"host": address[0], "port": address[1]}
        return ConnectionPool(**options)

    async def _check_address(self, address: Address, is_cluster: bool) -> bool:
        """Refuses a wrong address, and gives whether it answered."""
        try:
            async with Redis.from_pool(self._pool_for(address)) as server:
                with suppress(exceptions.ResponseError):  # A hosted server may forbid INFO.
                    if bool((await server.info("cluster")).get("cluster_enabled")) != is_cluster:
                        raise SetupError(_IS_NO_CLUSTER if is_cluster else IS_A_CLUSTER)
        except TypeError:  # The client takes the URL's query as arguments when it connects.
            raise SetupError("--store: the URL's query has an unknown option") from None
        except exceptions.AuthenticationError:
            raise SetupError("the store refused its user name or password") from None
        except (exceptions.RedisError, OSError) as error:
            log.warning("can't reach the store", error=str(error))
            return False
        return True


class ClusterServers(Servers):
    """redis-py's cluster client says which primary has each partition's slot."""

    def __init__(self, url: str) -> None:
        scheme, _, rest = url.replace("+cluster", "", 1).partition("://")
        authority = rest.replace("?", "/").partition("/")[0]
        login, at, hosts = authority.rpartition("@")
        tail = rest.removeprefix(authority)
        urls = [f"{scheme}://{login}{at}{host.strip()}{tail}" for host in hosts.split(",")]
        super().__init__(urls[0])
        if self._options.pop("db", 0):
            raise SetupError("--store: a cluster has no numbered databases: leave /DB out")
        self.prefixes = [_prefix(partition) for partition in range(CLUSTER_PARTITIONS)]
        self._seeds = [_address_in(_options_in(url)) for url in urls]
        self._nodes: list[Address] = []
        self._primaries: dict[int, Address] = {}
        self._fault = "no node of the cluster has answered"
        self._in_doubt = asyncio.Event()
        self._is_closed = False
        self._watcher: asyncio.Task[None] | None = None

    def address_of(self, partition: int) -> Address:
        if partition not in self._primaries:
            self.look_again()
            raise outage(self._fault)
        return self._primaries[partition]

    def look_again(self) -> None:
        self._in_doubt.set()

    async def start(self) -> None:
        for seed in self._seeds:
            if await self._check_address(seed, is_cluster=True):
                await self._look()
                break
        self._watcher = asyncio.create_task(self._watch())

    def close(self) -> None:
        self._is_closed = True
        if self._watcher:
            self._watcher.cancel()

    async def _watch(self) -> None:
        while not self._is_closed:  # redis-py can swallow the cancellation.
            await self._in_doubt.wait()
            self._in_doubt.clear()
            await self._look()
            await asyncio.sleep(_PAUSE_BETWEEN_LOOKS)

    async def _look(self) -> None:
        # A node that is cut off keeps an old map, so each look starts at another.
        known = list({*self._seeds, *self._nodes})
        random.shuffle(known)
        options = {
            name: value
            for name, value in self._options.items()
            if name not in ("host", "port", "connection_class")
        }
        options["socket_timeout"] = options["socket_connect_timeout"] = _LOOKING_TIMEOUT
        try:
            cluster: Any = RedisCluster(
                startup_nodes=[ClusterNode(*address) for address in known],
                require_full_coverage=False,
                ssl="connection_class" in self._options,
                **options,
            )
            async with cluster:
                self._nodes = [(node.host, node.port) for node in cluster.get_nodes()]
                for partition, prefix in enumerate(self.prefixes):
                    node = cluster.get_node_from_key(prefix)
                    self._primaries[partition] = node.host, node.port
        except Exception as error:  # A cluster with no slots yet is an IndexError.
            self._fault = f"can't find the cluster's primaries: {error}"


def _options_in(url: str) -> dict[str, Any]:
    try:
        if not urlsplit(url).hostname:
            raise ValueError
        defaults = {"socket_timeout": _TIMEOUT, "socket_connect_timeout": _TIMEOUT, "protocol": 2}
        return defaults | dict(parse_url(url))
    except ValueError:
        raise SetupError(_FORMS) from None


def _address_in(options: dict[str, Any]) -> Address:
    return options["host"], options.get("port", 6379)


def _prefix(partition: int) -> str:
    """The start of a partition's keys. Its hash tag puts it in the middle of its share of slots."""
    middle = (partition + 0.5) * REDIS_CLUSTER_HASH_SLOTS / CLUSTER_PARTITIONS
    tag = next(tag for tag in count() if abs(key_slot(b"%d" % tag) - middle) < 100)
    return f"deskgym:{{{tag}}}:"
