"""Real gateways on loopback, and the best plays to send through them."""

from deskgym.rpc.address import Address
from deskgym_tools.gateway.server import running_gateway
from deskgym_tools.gateway.settings import Settings

TOKENS = {"operator_token": "operator-secret", "agent_token": "agent-secret"}


def gateway_to(address, **settings):
    """A context manager that gives the gateway's URL."""
    service = Address.parse(address)
    return running_gateway(Settings(Address("127.0.0.1", 0), (service,), service, **settings))


def bearer(token):
    return {"Authorization": f"Bearer {token}"}


def best_play(client, scenario, seed=0):
    """The solver's actions as JSON, and the steps that gRPC answers them with."""
    actions = [action.model_dump() for action in client.solve(scenario, seed).actions]
    with client.reset(scenario, seed) as episode:
        return actions, [episode.step(action) for action in actions]
