"""What a client does. The async and sync clients are thin covers over it."""

from collections.abc import Collection, Mapping, Sequence
from typing import Any, TypedDict

from agent_client import _wire
from agent_client._connection import Connection
from agent_client._history import read_history
from agent_client.families import OBSERVATIONS
from agent_client.models.base import Observation
from agent_client.models.results import (
    Activity,
    Answers,
    ModelAnswer,
    Played,
    PlayedPage,
    Scenario,
    Solution,
    Split,
)
from deskgym.episode_ids import checked_episode_id, new_episode_id
from deskgym.errors import InvalidRequest
from deskgym.labels import checked_labels
from deskgym.limits import DEFAULT_TIMEOUT
from deskgym.rpc.tls import Tls
from deskgym.v1 import env_service_pb2 as pb


class ResetOptions(TypedDict, total=False):
    """The keyword arguments of `reset`."""

    split: Split
    """`test` draws on situations and wordings that `train`, the default, never uses."""
    episode_id: str | None
    """An id of your own, which makes the reset safe to repeat from any process."""
    labels: Mapping[str, str] | None
    """Tags of your own, such as a run and its step, which `deskgym collect` selects by."""
    answers: Answers | None
    """For operators: an earlier play's `first_answers`, so that `start` asks no model."""


class Calls:
    """The calls that `Client` and `AsyncClient` share."""

    def __init__(
        self,
        address: str | Sequence[str],
        token: str | None = None,
        timeout: float = DEFAULT_TIMEOUT,
        *,
        tls: Tls | None = None,
    ) -> None:
        """Checks the settings, and opens no connection yet.

        Args:
            address: `HOST:PORT`, or several in a list or with commas between them. A name
                that stands for several replicas reaches them all.
            token: The bearer token, if the service has any.
            timeout: The seconds for which one call keeps retrying.
            tls: Connect with TLS. `Tls()` trusts the usual public authorities.

        Raises:
            SetupError: The address, the token or the timeout is malformed.
        """
        self._connection = Connection(address, token, timeout, tls)

    async def _scenarios(self) -> list[Scenario]:
        request = pb.ListScenariosRequest(families=_wire.KNOWN_FAMILIES)
        response = await self._connection.call("list_scenarios", request)
        return [_wire.scenario(scenario) for scenario in response.scenarios]

    async def _reset(
        self,
        scenario: str,
        seed: int,
        split: str = "train",
        episode_id: str | None = None,
        labels: Mapping[str, str] | None = None,
        answers: Answers | None = None,
    ) -> pb.Episode:
        episode_id = new_episode_id() if episode_id is None else checked_episode_id(episode_id)
        request = pb.ResetRequest(
            episode_id=episode_id, **_wire.instance_fields(scenario, seed, split)
        )
        if labels:
            request.labels.update(checked_labels(labels))
        if answers is not None:
            _wire.supply(answers, request)
        response: pb.ResetResponse = await self._connection.call("reset", request, episode_id)
        return response.episode

    async def _episode(self, episode_id: str) -> pb.Episode:
        request = pb.GetEpisodeRequest(episode_id=checked_episode_id(episode_id))
        found: pb.GetEpisodeResponse = await self._connection.call(
            "get_episode", request, episode_id
        )
        return found.episode

    async def _solve(self, scenario: str, seed: int, split: str) -> Solution[Any]:
        request = pb.SolveRequest(**_wire.instance_fields(scenario, seed, split))
        return _wire.solution((await self._connection.call("solve", request)).solution)

    async def _instance(self, episode_id: str) -> dict[str, Any]:
        from google.protobuf.json_format import MessageToDict

        request = pb.GetInstanceRequest(episode_id=checked_episode_id(episode_id))
        response = await self._connection.call("get_instance", request, episode_id)
        return MessageToDict(response.instance, preserving_proto_field_name=True)

    async def _activity(self, limit: int) -> Activity:
        request = pb.ListEpisodesRequest(
            limit=_wire.whole("limit", limit), families=_wire.KNOWN_FAMILIES
        )
        return _wire.activity(await self._connection.call("list_episodes", request))

    async def _list_played(
        self,
        cursor: str,
        labels: Mapping[str, str] | None,
        without: Collection[str],
        with_total: bool,
    ) -> PlayedPage:
        request = pb.ListPlayedRequest(
            cursor=cursor,
            labels=checked_labels(labels or {}),
            without=list(without),
            with_total=with_total,
        )
        page = await self._connection.call("list_played", request)
        return PlayedPage(
            episode_ids=list(page.episode_ids),
            cursor=page.cursor,
            has_more=page.has_more,
            total=page.total if with_total else None,
            keep_closed=page.keep_closed_seconds,
        )

    async def _played(self, episode_id: str, start: int, stop: int | None) -> Played[Any, Any]:
        last_page = pb.GetPlayedResponse()
        answers: list[tuple[ModelAnswer, ...]] = []
        grade_answers: list[tuple[ModelAnswer, ...]] = []

        async def page(request: pb.GetEpisodeRequest) -> Any:
            nonlocal last_page
            wrapped = pb.GetPlayedRequest(request=request)
            last_page = await self._connection.call("get_played", wrapped, episode_id)
            return last_page.response

        def keep_answers(past: pb.PastStep) -> None:
            answers.append(_wire.answers(past.answers))
            grade_answers.append(_wire.answers(past.grade_answers))

        checked_episode_id(episode_id)
        _, history = await read_history(episode_id, page, start, stop, keep_answers)
        return _wire.played(last_page, history, answers, grade_answers)


def expected(episode: pb.Episode, expect: type[Observation] | None) -> pb.Episode:
    """The episode, if its observations are of the type that the caller expects."""
    if expect and not issubclass(kind := OBSERVATIONS[_wire.family(episode.family)], expect):
        raise InvalidRequest(
            f"expect: {episode.scenario} gives {kind.__name__}, not {expect.__name__}"
        )
    return episode
