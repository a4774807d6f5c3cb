"""Keeps a program from the stack: the stack must ask for a token, and the program gets none."""

import os
import re
from collections.abc import Iterable

from agent_client import AsyncClient, NotAllowed, SetupError
from deskgym.limits import DEFAULT_TIMEOUT
from deskgym.rpc.tls import Tls

_OURS = ("DESKGYM_", "ENV_URL", "RAY_AUTH_")
_BETWEEN_WORDS = re.compile(r"""[\s,;"']+""")

# The addresses of the stacks that have refused a caller with no token.
_guarded: set[str] = set()


async def require_tokens(address: str, tls: Tls | None, timeout: float = DEFAULT_TIMEOUT) -> None:
    """Checks, once for each stack, that it refuses a caller with no token.

    Raises:
        SetupError: It serves anyone, so a program could ask it for the answers.
        Unavailable: It is down.
    """
    if address in _guarded:
        return
    async with AsyncClient(address, timeout=timeout, tls=tls) as anonymous:
        try:
            await anonymous.scenarios()
        except NotAllowed:
            _guarded.add(address)
            return
    raise SetupError(
        f"the stack at {address} asks for no token, so a program could read the answers from it:"
        " start it with an --operator-token, and connect with a token"
    )


def variables_without(secrets: Iterable[str | None]) -> dict[str, str]:
    """This process's variables, but for Deskgym's own and any that holds a token or a secret."""
    hidden = {secret for secret in secrets if secret}
    for name, value in os.environ.items():
        if name.startswith("DESKGYM_") and name.endswith("TOKEN"):
            hidden.update(filter(None, _BETWEEN_WORDS.split(value)))
    return {
        name: value
        for name, value in os.environ.items()
        if not name.startswith(_OURS) and hidden.isdisjoint([value, *_BETWEEN_WORDS.split(value)])
    }
