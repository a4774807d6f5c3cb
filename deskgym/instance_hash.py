"""What names an instance's content, in results, caches and stores."""

import hashlib

from deskgym.v1.episode_pb2 import Instance


def hashed(instance: Instance) -> tuple[str, bytes]:
    """Its hash, and the bytes that were hashed, which are those that a store keeps."""
    data = instance.SerializeToString(deterministic=True)
    return hash_of(data), data


def hash_of(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()[:32]
