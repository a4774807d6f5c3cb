"""Runs the drivers, each in a process of its own, and adds up what they counted."""

import multiprocessing
import threading
from collections.abc import Callable, Sequence
from concurrent.futures import ProcessPoolExecutor
from contextlib import suppress

from deskgym.loops import run_on_new_loop
from deskgym_tools.load.driver import Driver, Plan
from deskgym_tools.load.players import Connect
from deskgym_tools.load.scripts import Script
from deskgym_tools.load.tally import Tally


def run_load(
    plan: Plan,
    scripts: Sequence[Script],
    connect: Connect,
    meanwhile: Callable[[], None] = lambda: None,
) -> Tally:
    """`meanwhile` is called when every driver has opened its episodes, and the warm-up begins."""
    context = multiprocessing.get_context("spawn")
    with context.Manager() as manager, ProcessPoolExecutor(plan.drivers, context) as pool:
        ready = manager.Barrier(plan.drivers + 1)
        jobs = [
            pool.submit(_drive, plan, scripts, number, connect, ready)
            for number in range(plan.drivers)
        ]
        for job in jobs:
            job.add_done_callback(lambda done: ready.abort() if done.exception() else None)
        with suppress(threading.BrokenBarrierError):  # the driver that failed says why, below
            ready.wait()
            meanwhile()
        return sum((job.result() for job in jobs), Tally())


def _drive(
    plan: Plan, scripts: Sequence[Script], number: int, connect: Connect, ready: threading.Barrier
) -> Tally:
    try:
        return run_on_new_loop(Driver(plan, scripts, number).run(connect, ready.wait))
    except threading.BrokenBarrierError:
        return Tally()
