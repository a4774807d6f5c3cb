"""A Valkey cluster on loopback, and what an operator or a fault does to one."""

from contextlib import suppress

from redis import Redis
from redis.backoff import NoBackoff
from redis.crc import REDIS_CLUSTER_HASH_SLOTS as SLOTS
from redis.exceptions import RedisError
from redis.retry import Retry

from harness.processes import eventually, free_port


def ask(server, *command):
    """One command on a connection of its own, with the server's plain reply."""
    retry = Retry(NoBackoff(), 0)
    with Redis("127.0.0.1", server.port, protocol=2, socket_timeout=30, retry=retry) as client:
        client.response_callbacks.clear()
        return client.execute_command(*command)


def info(server, *command):
    lines = ask(server, *command or ["INFO"]).decode().splitlines()
    return dict(line.split(":", 1) for line in lines if ":" in line)


def is_linked(replica):
    return info(replica).get("master_link_status") == "up"


class Cluster:
    """Its `shards` are lists of servers. Which of a shard's servers is the primary may change."""

    def __init__(self, processes, shards=3, replicas=1, node_timeout=1000, ports=(), **options):
        ports = iter(ports)

        def server():
            port = {"port": port} if (port := next(ports, None)) else {}
            return processes.valkey(
                cluster_enabled="yes",
                cluster_port=free_port(),
                cluster_node_timeout=node_timeout,
                cluster_require_full_coverage="no",
                cluster_allow_replica_migration="no",
                cluster_replica_validity_factor=0,
                repl_diskless_sync_delay=0,
                **port | options,
            )

        self.shards = [[server() for _ in range(1 + replicas)] for _ in range(shards)]
        self.servers = [server for shard in self.shards for server in shard]
        self.url = "redis+cluster://" + ",".join(shard[0].address for shard in self.shards)
        for number, server in enumerate(self.servers):
            server.id = ask(server, "CLUSTER", "MYID").decode()
            ask(server, "CLUSTER", "SET-CONFIG-EPOCH", number + 1)
        for number, (primary, *_) in enumerate(self.shards):
            slots = number * SLOTS // shards, (number + 1) * SLOTS // shards - 1
            ask(primary, "CLUSTER", "ADDSLOTSRANGE", *slots)
        for number, server in enumerate(self.servers):
            bus = ask(server, "CONFIG", "GET", "cluster-port")[1]
            for other in self.servers[:number]:
                ask(other, "CLUSTER", "MEET", "127.0.0.1", server.port, bus)
        for primary, *others in self.shards:
            for replica in others:
                eventually(lambda: primary.id.encode() in ask(replica, "CLUSTER", "NODES"))  # noqa: B023
                ask(replica, "CLUSTER", "REPLICATE", primary.id)
        self.settle()

    def primary_of(self, shard):
        return next(server for server in shard if _is_primary(server))

    def replica_of(self, shard):
        return next(server for server in shard if not _is_primary(server))

    def shard_of(self, slot):
        for first, last, (_, port, *_), *_ in ask(self.servers[0], "CLUSTER", "SLOTS"):
            if first <= slot <= last:
                return next(shard for shard in self.shards if port in [s.port for s in shard])
        raise LookupError(slot)

    def settle(self):
        """Waits until all agree on the slots, and each shard has one primary and its replicas."""
        eventually(self._is_settled, 120)

    def lose_primary(self, shard, while_behind=None):
        """Kills a primary for good, until its replica has taken over. Then it joins again.

        While `while_behind` runs before that, the replica gets nothing, as on a network that lags.
        """
        primary, replica = self.primary_of(shard), self.replica_of(shard)
        if while_behind:
            replica.freeze()
            ask(primary, "CLIENT", "KILL", "TYPE", "replica")
            while_behind()
        primary.kill()
        replica.thaw()
        self.replace(primary)

    def replace(self, killed):
        """Waits until a killed primary's replica has taken over, then starts it as a replica."""
        shard = next(shard for shard in self.shards if killed in shard)
        eventually(lambda: any(_is_primary(other) for other in shard if other is not killed), 120)
        killed.start()
        self.settle()

    def freeze_primary(self, shard):
        """It wakes up after its replica has taken over, and takes itself for the primary still."""
        primary, replica = self.primary_of(shard), self.replica_of(shard)
        primary.freeze()
        try:
            eventually(lambda: _is_primary(replica), 120)
        finally:
            primary.thaw()
        self.settle()

    def move_slot(self, slot, shard, meanwhile=lambda: None, first=None):
        """Key by key, as `valkey-cli --cluster reshard` does. `meanwhile` runs after the first."""
        source, target = self.primary_of(self.shard_of(slot)), self.primary_of(shard)
        ask(target, "CLUSTER", "SETSLOT", slot, "IMPORTING", source.id)
        ask(source, "CLUSTER", "SETSLOT", slot, "MIGRATING", target.id)

        def move(keys):
            ask(source, "MIGRATE", "127.0.0.1", target.port, "", 0, 30_000, "KEYS", *keys)

        if keys := [first] if first else ask(source, "CLUSTER", "GETKEYSINSLOT", slot, 1):
            move(keys)
            meanwhile()
        while keys := ask(source, "CLUSTER", "GETKEYSINSLOT", slot, 500):
            move(keys)
        ask(target, "CLUSTER", "SETSLOT", slot, "NODE", target.id)
        ask(source, "CLUSTER", "SETSLOT", slot, "NODE", target.id)
        self.settle()

    def _is_settled(self):
        with suppress(RedisError):
            maps = [
                sorted(
                    (first, last, primary[1])
                    for first, last, primary, *_ in ask(server, "CLUSTER", "SLOTS")
                )
                for server in self.servers
            ]
            return (
                all(slots == maps[0] for slots in maps)
                and all(_sees_no_fault(server) for server in self.servers)
                and all(map(_has_its_replicas, self.shards))
            )
        return False


def _is_primary(server):
    return ask(server, "ROLE")[0] == b"master"


def _sees_no_fault(server):
    is_up = info(server, "CLUSTER", "INFO")["cluster_state"] == "ok"
    return is_up and b",fail" not in ask(server, "CLUSTER", "NODES")


def _has_its_replicas(shard):
    replicas = [server for server in shard if not _is_primary(server)]
    return len(replicas) == len(shard) - 1 and all(map(is_linked, replicas))
