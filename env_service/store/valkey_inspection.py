"""What a Valkey primary says of itself: whether it may lose steps, and whether it has replicas."""

from typing import NamedTuple

from env_service.store.valkey_connection import Connection


class Inspection(NamedTuple):
    risk: str
    """How it may lose what it has acknowledged, and the setting that stops that. Empty if not."""
    has_replicas: bool


async def inspect(connection: Connection) -> Inspection:
    """A hosted server may forbid any of these commands. What it doesn't tell counts as safe.

    The connection must never write, since `WAIT` then counts every replica that is linked.
    """
    *sections, syncing, replicas = await connection.ask(
        ("INFO", "persistence"),
        ("INFO", "memory"),
        ("CONFIG", "GET", "appendfsync"),
        ("WAIT", 0, 0),
    )
    told = b"".join(section for section in sections if isinstance(section, bytes))
    info = dict(line.split(":", 1) for line in told.decode().splitlines() if ":" in line)
    risks = []
    if info.get("aof_enabled") == "0":
        risks.append("loses its steps if it restarts (set appendonly yes)")
    if isinstance(syncing, list) and syncing[1:] not in ([], [b"always"]):
        risks.append("may lose its last steps (set appendfsync always)")
    if info.get("maxmemory_policy", "noeviction") != "noeviction":
        risks.append("may evict episodes (set maxmemory-policy noeviction)")
    risk = f"the store {' and '.join(risks)}. --allow-lossy-store accepts that" if risks else ""
    return Inspection(risk, isinstance(replicas, int) and replicas > 0)
