"""Shows an episode of any family as tools that a model calls.

Prompts, the reader of replies, rollouts and adapters ask an `Offer`, and never look at the family.
"""

from collections.abc import Sequence
from typing import Any

from agent_client._async import AsyncEpisode
from agent_client._sync import Episode
from agent_client.families import BUILT_IN, OBSERVATIONS
from agent_client.models.base import Observation
from agent_client.models.results import Scenario
from agent_client.models.tools import Tool, ToolObservation
from agent_client.offers.offer import Offer
from agent_client.offers.typed import TYPED_OFFERS
from deskgym.errors import InvalidRequest, quoted

OfFamily = (
    str | Scenario | Episode[Any, Any] | AsyncEpisode[Any, Any] | Observation | Sequence[Tool]
)


def offer_of(source: OfFamily) -> Offer:
    """What an episode, an observation, a `Scenario` or some `Tool`s offer a model.

    A typed family always offers the same, so its name will do, or that of a built-in scenario of
    it. Any other name raises `InvalidRequest`.
    """
    if isinstance(source, Episode | AsyncEpisode):
        source = source.observation
    if isinstance(source, ToolObservation):
        return Offer(source.tools)
    if isinstance(source, Observation):
        family = next(name for name, kind in OBSERVATIONS.items() if isinstance(source, kind))
        return TYPED_OFFERS[family]()
    if isinstance(source, Scenario):
        return Offer(source.tools) if source.family == "tools" else TYPED_OFFERS[source.family]()
    if not isinstance(source, str):
        return Offer(tuple(source))
    name = source.strip().lower()
    typed = TYPED_OFFERS.get(BUILT_IN.get(name, name))
    if typed is None:
        raise InvalidRequest(
            f"the name {quoted(source)} tells no tools: pass an episode or an entry of"
            " client.scenarios(), or use inbox, tasks or life"
        )
    return typed()
