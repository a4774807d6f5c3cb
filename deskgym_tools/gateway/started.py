"""What the gateway remembers of a reset, and of the connection that it came on."""

from dataclasses import dataclass, field

# The key under which a request's ASGI state holds its `Connection`.
CONNECTION = "connection"


@dataclass(eq=False)
class Started:
    """A reset."""

    id: str | None
    """The episode's id. None if the caller chose it, and so has to send it."""
    scenario: str
    is_private: bool = False
    """Whether it may be current only for the cookie or the connection that started it."""
    holder: "Connection | None" = None
    """The connection that started it, once that has come back for it."""

    @property
    def is_anyones(self) -> bool:
        """Whether a request with no cookie, on a new connection, may be from its owner."""
        return not self.is_private and not (self.holder and self.holder.is_open)


@dataclass(eq=False)
class Connection:
    """One caller's TCP connection."""

    started: dict[str, Started] = field(default_factory=dict)
    """Its latest reset at each base URL."""
    is_open: bool = True
