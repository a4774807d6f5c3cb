"""Episode ids."""

import os
import re
import time

from deskgym.errors import InvalidRequest, quoted

_ID = re.compile(r"[A-Za-z0-9_.-]{1,128}")


def new_episode_id() -> str:
    """96 random bits, after the time: a store's index then grows at one end, which is cheap."""
    return f"{time.time_ns() // 1_000_000:011x}{os.urandom(12).hex()}"


def checked_episode_id(episode_id: str) -> str:
    if not isinstance(episode_id, str) or not _ID.fullmatch(episode_id):
        raise InvalidRequest(
            f"{quoted(episode_id)} is not an episode id: use 1 to 128 letters, digits, -, _ and ."
        )
    return episode_id
