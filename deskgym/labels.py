"""The tags that a caller puts on an episode."""

from collections.abc import Mapping

from deskgym.errors import InvalidRequest, quoted
from deskgym.limits import MAX_EPISODE_LABEL, MAX_EPISODE_LABELS


def checked_labels(labels: Mapping[str, object]) -> dict[str, str]:
    """A number, such as a training step, is taken as its text."""
    if not isinstance(labels, Mapping) or len(labels) > MAX_EPISODE_LABELS:
        raise InvalidRequest(f"labels: use a mapping with at most {MAX_EPISODE_LABELS} entries")
    for key, value in labels.items():
        if not (_fits(key) and key and "=" not in key):
            raise InvalidRequest(
                f"labels: {quoted(key)} is no key: use 1 to {MAX_EPISODE_LABEL} printable"
                " characters, without ="
            )
        if not (isinstance(value, str | int | float) and _fits(str(value))):
            raise InvalidRequest(
                f"labels: {quoted(value)} is no value for {key}: use a number, or up to"
                f" {MAX_EPISODE_LABEL} printable characters"
            )
    return {key: str(value) for key, value in labels.items()}


def _fits(text: object) -> bool:
    return isinstance(text, str) and len(text) <= MAX_EPISODE_LABEL and text.isprintable()
