"""The client's HTTP/2, against real gRPC and against peers that frame things otherwise."""

import asyncio
import logging
from contextlib import asynccontextmanager, suppress

import hpack
import pytest

from agent_client import AsyncClient, DeskgymError, NotAllowed, Unavailable
from deskgym.limits import MAX_LABEL
from deskgym.rpc import http2
from harness.proxy import Proxy

DATA, HEADERS, RST_STREAM, SETTINGS, PING, GOAWAY, WINDOW_UPDATE, CONTINUATION = (
    0, 1, 3, 4, 6, 7, 8, 9,
)  # fmt: skip


def frame(kind, payload=b"", flags=0, stream=1):
    return len(payload).to_bytes(3) + bytes([kind, flags]) + stream.to_bytes(4) + payload


def headers(**fields):
    return hpack.Encoder().encode({k.replace("_", "-"): v for k, v in fields.items()})


GREETING = frame(SETTINGS, stream=0)


class Ends:
    """Both ends of an `Http2Call`: what it writes, and what it tells its listener."""

    def __init__(self):
        self.written, self.events = [], []
        self.call = http2.Http2Call([], self)
        self.call.connection_made(self)
        self.written.clear()

    def write(self, data):
        self.written.append(data)

    def is_closing(self):
        return False

    def on_message(self, message):
        self.events.append(message)

    def on_room(self):
        self.events.append("room")

    def on_goaway(self):
        self.events.append("goaway")

    def on_end(self, *cause):
        self.events.append(cause)

    def sent(self):
        return b"".join(data[9:] for data in self.written if data[3] == DATA)


@pytest.mark.parametrize("size", [1, 7, 1000])
def test_frames_may_be_padded_continued_split_and_follow_a_goaway(size):
    trailers = headers(grpc_status="14", grpc_message="caf%C3%A9 closed")
    stream = b"".join([
        GREETING,
        frame(HEADERS, b"\x01" + bytes(5) + b"\x88" + b"\0", flags=0x4 | 0x8 | 0x20),
        frame(DATA, b"\x02" + b"\0\0\0\0\x03on" + b"\0\0", flags=0x8),
        frame(0xEE, b"an extension"),
        frame(PING, b"12345678", stream=0),
        frame(GOAWAY, (1).to_bytes(4) + bytes(4), stream=0),
        frame(DATA, b"e" + b"\0\0\0\0\0" + b"\0\0\0\0\x03two"),
        frame(HEADERS, trailers[:4], flags=0x1),
        frame(CONTINUATION, trailers[4:], flags=0x4),
    ])  # fmt: skip
    ends = Ends()
    for start in range(0, len(stream), size):
        ends.call.data_received(stream[start : start + size])
    assert ends.events == ["goaway", b"one", b"", b"two", ("café closed", "14")]
    assert ends.written == [frame(SETTINGS, b"", 1, 0), frame(PING, b"12345678", 1, 0)]


def test_it_sends_no_more_than_both_windows_allow():
    ends, message = Ends(), bytes(range(256)) * 400
    ends.call.data_received(frame(SETTINGS, b"\0\x04" + (10).to_bytes(4), stream=0))
    ends.call.send(message)
    assert len(ends.sent()) == 10
    ends.call.data_received(frame(WINDOW_UPDATE, (10**6).to_bytes(4)))
    assert (len(ends.sent()), ends.events) == (65_535, [])
    ends.call.data_received(frame(WINDOW_UPDATE, (10**6).to_bytes(4), stream=0))
    assert (ends.sent()[5:], ends.events) == (message, ["room"])
    assert max(map(len, ends.written)) == 9 + 16_384


async def test_megabytes_flow_both_ways_through_small_windows(address, monkeypatch):
    monkeypatch.setattr(http2, "_OUR_WINDOW", 2**17)
    monkeypatch.setitem(http2._OUR_SETTINGS, http2._INITIAL_WINDOW_SIZE, 2**17)
    long = {"command": "add", "title": "🙂" * MAX_LABEL}

    async def play():
        async with await client.reset("classic/tasks-easy") as episode:
            await episode.step(long)
            return (await episode.history()).actions[0].title

    with Proxy(int(address.rpartition(":")[2])) as proxy:
        async with AsyncClient(proxy.address) as client:
            assert set(await asyncio.gather(*(play() for _ in range(1000)))) == {long["title"]}
        assert proxy.connections == 1


@asynccontextmanager
async def peer(answer):
    async def serve(reader, writer):
        with suppress(OSError):
            writer.write(answer)
            await reader.read()
        writer.close()

    async with await asyncio.start_server(serve, "127.0.0.1", 0) as server:
        yield f"127.0.0.1:{server.sockets[0].getsockname()[1]}"


def ending(**fields):
    return GREETING + frame(HEADERS, b"\x88" + headers(**fields), flags=0x5)


@pytest.mark.parametrize(
    ("answer", "kind", "cause"),
    [
        (b"HTTP/1.1 400 Bad Request\r\n\r\n", Unavailable, "does not speak gRPC"),
        (GREETING + frame(HEADERS, headers(**{":status": "502"}), 0x5), Unavailable, "status 502"),
        (GREETING + frame(GOAWAY, bytes(8), stream=0), Unavailable, "no new stream"),
        (ending(grpc_status="7", grpc_message="not you"), NotAllowed, "not you"),
        (GREETING + frame(RST_STREAM, bytes(4)), Unavailable, "reset the stream"),
        (GREETING + frame(DATA, b"\0\0\0\0\x01\xff"), Unavailable, "can't be read"),
        (GREETING + frame(DATA, b"\0\xff\xff\xff\xff"), Unavailable, "too large"),
        (ending(grpc_status="12"), Unavailable, "no Deskgym environment service"),
        (ending(grpc_status="16", grpc_message="who?"), NotAllowed, "who"),
    ],
    ids=[
        "web server",
        "gateway",
        "goaway",
        "role",
        "reset",
        "garbage",
        "huge",
        "other service",
        "refusal",
    ],
)
async def test_a_wrong_peer_is_named_and_the_token_is_never_logged(answer, kind, cause, caplog):
    caplog.set_level(logging.DEBUG)
    async with (
        asyncio.timeout(60),
        peer(answer) as address,
        AsyncClient(address, "a-secret-token", timeout=0.05) as client,
    ):
        error = None
        while cause not in str(error):
            with pytest.raises(DeskgymError) as caught:
                await client.scenarios()
            error = caught.value
    assert isinstance(error, kind)
    assert "a-secret-token" not in caplog.text
