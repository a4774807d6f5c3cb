"""Gymnasium environments. Importing this registers them, such as `deskgym/gen-inbox-easy-v1`."""

from deskgym.extras import needs_extra

with needs_extra("gym", "Gymnasium's interface"):
    from agent_client.adapters.gymnasium._registration import register
    from agent_client.adapters.gymnasium._single import DeskgymEnv
    from agent_client.adapters.gymnasium._spaces import ActionSpace, AnyText
    from agent_client.adapters.gymnasium._vector import DeskgymVectorEnv

__all__ = ["ActionSpace", "AnyText", "DeskgymEnv", "DeskgymVectorEnv"]

register()
