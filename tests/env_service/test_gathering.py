"""Unary calls of a crowd go on together, and no other call waits for that."""

import asyncio
from types import SimpleNamespace

import pytest

from deskgym.service import gathering
from deskgym.service.gathering import Gathering


@pytest.fixture
def clock(monkeypatch):
    """Stands still until a test moves it, so that a busy machine changes nothing."""
    clock = SimpleNamespace(now=100.0)
    monkeypatch.setattr(gathering, "time", SimpleNamespace(monotonic=lambda: clock.now))
    return clock


async def arrive(crowd, others_in_flight):
    call = asyncio.create_task(crowd.join(others_in_flight))
    await asyncio.sleep(0)
    return call


@pytest.mark.parametrize(("others_in_flight", "apart"), [(0, 0), (3, 0), (500, 0.01)])
async def test_a_call_that_is_in_no_crowd_does_not_wait(clock, others_in_flight, apart):
    crowd = Gathering()
    for _ in range(10):
        clock.now += apart
        assert (await arrive(crowd, others_in_flight)).done()


@pytest.mark.parametrize(("apart", "count"), [(0, 20), (0.0009, 5)])
async def test_a_crowd_goes_on_together_after_a_gap_or_the_longest_wait(clock, apart, count):
    crowd, calls = Gathering(), []
    await crowd.join(10)
    for _ in range(count):
        calls.append(await arrive(crowd, 10))
        await asyncio.sleep(0.002)
        assert not any(call.done() for call in calls)
        clock.now += apart
    calls.append(await arrive(crowd, 10))
    assert crowd.calls_held == count + 1  # A service that is stopping waits for these too.
    calls.pop(0).cancel()  # A caller that has gone takes no other with it.
    clock.now += apart or 0.002
    _, waiting = await asyncio.wait(calls, timeout=30, return_when=asyncio.FIRST_COMPLETED)
    assert (waiting, crowd.calls_held) == (set(), 0)
