"""Brings each step of an episode that can't be replayed to the one service that has its process."""

import asyncio
import os
import secrets
import socket
import time
from weakref import WeakValueDictionary

from deskgym.errors import EpisodeLost, NotAllowed, Unavailable
from deskgym.rpc.address import Address
from deskgym.rpc.contract import ENV
from deskgym.rpc.link import Link
from deskgym.rpc.tls import Tls, client_credentials
from deskgym.settings import EnvSettings, tokens_in
from deskgym.supervision import Supervisor
from deskgym.v1 import env_service_pb2 as pb
from deskgym.v1.log_pb2 import Holder

# Seconds for which a holder may be out of reach before the caller hears that the episode is lost.
_PATIENCE = 5.0
# A link that no step has used for this many seconds is closed, since its holder may be gone.
_IDLE_LINK = 60.0
_EVERY_INTERFACE = ("0.0.0.0", "::")


class Holders:
    def __init__(self, settings: EnvSettings) -> None:
        self._settings = settings
        if settings.advertise:
            Address.parse(settings.advertise)
        supervisor = Supervisor.of_this_process()
        own_socket = supervisor.socket_of(os.getpid()) if supervisor else ""
        self.own = Holder(id=secrets.token_hex(8), socket=own_socket)
        """This service. It has its address once it listens."""
        self._links: dict[str, tuple[Link, float]] = {}  # with the latest deadline of its calls
        self._turns: WeakValueDictionary[str, asyncio.Lock] = WeakValueDictionary()

    def on_listening(self, address: Address) -> None:
        if address.host in _EVERY_INTERFACE:
            address = Address(socket.gethostname(), address.port)
        self.own.address = self._settings.advertise or str(address)

    def turn_of(self, episode_id: str) -> asyncio.Lock:
        """Held from playing a step to committing it, since a call that has run can't be undone."""
        return self._turns.setdefault(episode_id, asyncio.Lock())

    async def pass_on(
        self, holder: Holder, request: pb.StepRequest, deadline: float
    ) -> pb.StepResponse:
        """Has the holder take the step. Raises `EpisodeLost` if that service is gone."""
        # The workers of one stack share a port, so a step may reach a neighbour of the holder.
        if holder.socket and os.path.exists(Address.parse(holder.socket).host):
            address, most_hops = holder.socket, 2
        else:
            address, most_hops = holder.address, 1
        if request.passed_on >= most_hops or address == self.own.address:
            raise _lost(request, "has stopped")
        request.passed_on += 1
        link = self._link_to(address, deadline)
        try:
            response: pb.StepResponse = await link.call(
                "step", request, 0.9 * (deadline - time.monotonic())
            )
        except NotAllowed as error:
            raise Unavailable(f"the replica at {address} refused this one: {error}") from None
        except Unavailable:
            if link.is_up:
                raise
            raise _lost(request, f"can't be reached at {address} (--advertise)") from None
        return response

    async def close(self) -> None:
        await asyncio.gather(*(link.close() for link, _ in self._links.values()))

    def _link_to(self, address: str, deadline: float) -> Link:
        for other, (link, used_until) in list(self._links.items()):
            if time.monotonic() > used_until + _IDLE_LINK:
                link.abort()
                del self._links[other]
        link, used_until = self._links.get(address) or (self._new_link(address), deadline)
        self._links[address] = link, max(used_until, deadline)
        return link

    def _new_link(self, address: str) -> Link:
        settings, credentials = self._settings, None
        if settings.tls_cert and not address.startswith("unix:"):
            authority = settings.tls_client_ca or settings.grader_tls_ca
            credentials = client_credentials(Tls(authority, settings.tls_cert, settings.tls_key))
            credentials.load_verify_locations(settings.tls_cert)  # Replicas may share their own.
        return Link(
            ENV,
            [Address.parse(address)],
            token=next(iter(tokens_in(settings.operator_token)), None),
            credentials=credentials,
            retried=(),
            patience=_PATIENCE,
        )


def _lost(request: pb.StepRequest, what_of_it: str) -> EpisodeLost:
    return EpisodeLost(
        f"the episode is lost at step {request.index + 1}: its class is not deterministic, and the"
        f" service that has its process {what_of_it}"
    )
