"""One world for each instance, for as long as any episode in memory plays it."""

from typing import Any
from weakref import WeakValueDictionary

from google.protobuf.message import DecodeError

from deskgym.instance_hash import hashed
from deskgym.v1.episode_pb2 import Instance
from env_service.families import world_class_of
from env_service.worlds.tools import ToolWorld
from env_service.worlds.world import World

_worlds: WeakValueDictionary[str, World[Any]] = WeakValueDictionary()
world_in_memory = _worlds.get


def world_of(instance: Instance) -> World[Any]:
    digest, data = hashed(instance)
    return _worlds.get(digest) or _made(instance, data, digest)


def stored_world(digest: str, data: bytes) -> World[Any]:
    """Raises `DecodeError`."""
    return _worlds.get(digest) or _made(Instance.FromString(data), data, digest)


def _made(instance: Instance, data: bytes, digest: str) -> World[Any]:
    if (family := instance.WhichOneof("family")) is None:
        raise DecodeError
    world = ToolWorld(instance) if family == "tools" else world_class_of(family)(instance)
    world.keep(digest, data)
    _worlds[digest] = world
    return world
