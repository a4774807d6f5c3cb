"""Gymnasium environments. Importing this registers them, such as `deskgym/gen-inbox-easy-v1`."""

from deskgym.extras import needs_extra

with needs_extra("gym", "Gymnasium's interface"):
    from agent_client.adapters.gymnasium import _registration, _shared_memory
    from agent_client.adapters.gymnasium._single import DeskgymEnv
    from agent_client.adapters.gymnasium._spaces import ActionSpace, AnyText
    from agent_client.adapters.gymnasium._vector import DeskgymVectorEnv

__all__ = ["ActionSpace", "AnyText", "DeskgymEnv", "DeskgymVectorEnv"]

_registration.register()
_shared_memory.register()
