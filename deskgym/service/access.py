"""Who may call: bearer tokens, in two roles."""

import hmac
from enum import Enum

from pydantic import SecretStr

from deskgym.errors import NotAllowed
from deskgym.settings import tokens_in


class Role(Enum):
    AGENT = "agent"
    OPERATOR = "operator"


class Access:
    """With no tokens at all, every caller is an operator."""

    def __init__(self, operator: SecretStr | None, agent: SecretStr | None = None) -> None:
        self._roles = {token.encode(): Role.OPERATOR for token in tokens_in(operator)}
        self._roles |= {token.encode(): Role.AGENT for token in tokens_in(agent)}

    @property
    def is_open(self) -> bool:
        return not self._roles

    def role_of(self, authorization: str) -> Role:
        if self.is_open:
            return Role.OPERATOR
        scheme, _, given = authorization.partition(" ")
        if scheme.lower() != "bearer":
            raise NotAllowed("this service needs a bearer token, and none was sent")
        for token, role in self._roles.items():
            if hmac.compare_digest(token, given.strip().encode()):
                return role
        raise NotAllowed("the token is wrong")
