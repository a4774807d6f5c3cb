"""An entry of a log is stored as a mark, a CRC-32 and its bytes.

The checksum also covers the episode's id and the entry's place, so an entry that is whole but in
the wrong log or at the wrong step fails too. A record's place is its index.
"""

from zlib import crc32

from deskgym.errors import EpisodeDamaged

HEAD, INSTANCE, CLOSING, INSTANCE_DIGEST = -1, -2, -3, -4
_PARTS = {HEAD: "head", INSTANCE: "instance", CLOSING: "closing", INSTANCE_DIGEST: "instance"}
_MARK = b"\xf7"
# Format 1 had no checksums. Its heads and records start with these, many bits away from the mark.
_UNCHECKED_STARTS = (b"\x08", b"\x0a")


def with_checksum(episode_id: str, place: int, data: bytes) -> bytes:
    return _MARK + crc32(data, crc32(episode_id.encode()) + place).to_bytes(4) + data


def verified(episode_id: str, place: int, entry: bytes) -> bytes:
    """The entry's own bytes. Raises `EpisodeDamaged`."""
    if entry.startswith(_UNCHECKED_STARTS):
        return entry
    data = entry[5:]
    if entry != with_checksum(episode_id, place, data):
        part = _PARTS.get(place, f"step {place + 1}")
        raise damaged(episode_id, f"its {part} fails its checksum")
    return data


def damaged(episode_id: str, fault: str) -> EpisodeDamaged:
    return EpisodeDamaged(f"episode {episode_id} is damaged in the store: {fault}")
